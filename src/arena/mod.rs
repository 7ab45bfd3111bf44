//! Games that no person plays: playtests, matches and training.

mod computer;
mod contest;
mod deeds;
mod opening;
mod playtest;
mod referee;
mod report;
mod standing;
mod training;

pub use self::computer::Computer;
pub use self::contest::{Bout, Entrant, Halt, Match, Openings, Summons};
pub use self::deeds::Deeds;
pub use self::playtest::{Plan, playtest};
pub use self::referee::{Record, Rulings};
pub use self::report::{Lengths, Played, Report};
pub use self::standing::{Sprt, Standing, elo};
pub use self::training::{News, Phase, Round, Training, TrainingError};
use crate::tables::scramble;

/// A game that goes on longer is given up, as some rules have no end to aimless play.
pub const MAX_ROUNDS: u32 = 500;

/// One game's seed, so that it plays the same whatever is played beside it.
fn seed_for(seed: u64, game: u32) -> u64 {
    scramble(scramble(seed) ^ u64::from(game))
}
