//! An outside engine that judges positions.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Forfeit, Game};
use crate::opponent::Line;

pub trait Analyst: Send {
    /// Thinks for so long, or until it is stopped. `report` is told each depth and best line.
    fn analyse(
        &mut self,
        game: &Game,
        time: Duration,
        stop: &AtomicBool,
        report: &mut dyn FnMut(u32, Line),
    ) -> Result<(), Forfeit>;
}
