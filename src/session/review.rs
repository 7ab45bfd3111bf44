//! The computer goes through a game.
