//! What the computer made of each move of a game.
