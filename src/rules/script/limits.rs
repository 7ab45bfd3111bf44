//! Stopping a script that does not stop by itself.

use crate::tables::Rules;
use crate::tables::script::PlaceId;

/// The most instructions that finding the moves of one position may take.
pub const MAX_STEPS: u64 = 50_000_000;
/// The most moves that the blocks may add in one position.
pub const MAX_MOVES: usize = 50_000;
/// The most segments and changes that one move may have.
pub const MAX_CHANGES: usize = 4_000;

/// A limit that a script has gone past, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runaway {
    pub(super) limit: Limit,
    pub place: PlaceId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    Loop,
    Steps,
    Moves,
    Changes,
}

impl Runaway {
    /// What went wrong, without the place.
    pub fn cause(self) -> String {
        let millions = MAX_STEPS / 1_000_000;
        match self.limit {
            Limit::Loop => {
                format!("this `while` loop has not ended at the limit of {millions} million steps")
            }
            Limit::Steps => {
                format!("finding the moves takes more than the limit of {millions} million steps")
            }
            Limit::Moves => {
                format!("this adds too many moves; the limit is {MAX_MOVES} in a position")
            }
            Limit::Changes => {
                format!("this makes a move of more than the limit of {MAX_CHANGES} changes")
            }
        }
    }

    /// The file, line, cause and macros.
    pub fn message(self, rules: &Rules) -> String {
        let place = rules.script.as_ref().map(|script| &script.places[self.place.0 as usize]);
        place.map_or_else(
            || self.cause(),
            |place| {
                format!("{}, line {}: {}{}", place.file, place.line, self.cause(), place.macros)
            },
        )
    }
}

/// Counts the instructions run for one question about a position.
#[derive(Default)]
pub(super) struct Meter {
    pub steps: u64,
}

impl Meter {
    #[inline]
    pub fn check(&self, place: PlaceId) -> Result<(), Runaway> {
        if self.steps > MAX_STEPS { Err(Runaway { limit: Limit::Steps, place }) } else { Ok(()) }
    }
}
