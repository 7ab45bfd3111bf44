//! UCI and XBoard, both ways: rankfile as an engine for other programs, and their engines as players.

mod dialect;
mod outside;
mod serve;

pub use outside::{Channel, Engine, StartError};
pub use serve::serve;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Xboard,
}
