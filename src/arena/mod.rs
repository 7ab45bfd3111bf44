//! Games that no person plays: playtests and matches.

mod contestant;
mod deeds;
mod playtest;
mod report;
mod workers;

pub use self::contestant::{Contestant, Forfeit, Reply, Turn};
pub use self::deeds::Deeds;
pub use self::playtest::{Plan, playtest};
pub use self::report::{Lengths, Played, Report};

use crate::tables::scramble;

/// A game that goes on longer is given up, as some rules have no end to aimless play.
pub const MAX_ROUNDS: u32 = 500;

/// One game's seed, so that it plays the same whatever is played beside it.
fn seed_for(seed: u64, game: u32) -> u64 {
    scramble(scramble(seed) ^ u64::from(game))
}
