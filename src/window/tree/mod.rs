//! The game as a tree of moves.

pub mod move_list;
