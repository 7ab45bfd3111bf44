//! The panel beside the board, and the panes in it.

mod analysis;
mod explorer;
mod graph;
mod notes;
pub mod piece_card;
mod review;
pub mod side_panel;
pub mod sql;
mod table;
