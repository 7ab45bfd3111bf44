//! Whoever can take a side: a level of the computer, or an outside engine.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Game;
use super::clock::TIME_FORFEIT;
use crate::board::Side;
use crate::opponent::Clock;
use crate::rules::{Move, Outcome, Setup};
use crate::variant::Variant;

pub trait Contestant: Send {
    /// What its games are recorded under.
    fn name(&self) -> String;

    /// Gets ready for a game, off the clock. One that failed in its last game starts afresh.
    fn begin(&mut self, variant: &Variant, side: Side, seed: u64) -> Result<(), Forfeit>;

    /// Chooses a legal move. It gives up with [`Forfeit::Time`] soon after its time is gone.
    fn reply(&mut self, turn: &Turn) -> Result<Reply, Forfeit>;

    /// Hears how the game ended, unless it was given up.
    fn finish(&mut self, _outcome: &Outcome) {}
}

/// All that there is to know when it is one's move.
pub struct Turn<'a> {
    pub game: &'a Game,
    /// Where the game began.
    pub start: &'a Setup,
    /// Every move since, the opening's included, in coordinates.
    pub moves: &'a [String],
    /// By side. A side with no clock takes what it likes.
    pub clocks: &'a [Option<Clock>],
    /// How long after its time is gone a move is still taken. No player is told of it.
    pub margin: Duration,
    /// Once this is set the move is wanted at once.
    pub stop: &'a AtomicBool,
}

impl Turn<'_> {
    /// The clock of the side to move.
    pub fn clock(&self) -> Option<Clock> {
        self.clocks[self.game.position().side_to_move().index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply {
    pub mv: Move,
    /// In hundredths of a pawn, for the mover.
    pub score: Option<i32>,
}

/// Why a contestant loses without the rules saying so. Each reads on from its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Forfeit {
    #[error("resigned")]
    Resignation,
    #[error("ran out of time")]
    Time,
    /// With what is wrong with the move.
    #[error("played an illegal move: {0}")]
    IllegalMove(String),
    /// With what was seen of it, such as its exit status.
    #[error("crashed: {0}")]
    Crash(String),
    /// With what it was asked.
    #[error("did not answer {0}")]
    Silence(String),
    /// With the reason. This ends a match, and nobody loses by it.
    #[error("cannot play this game: {0}")]
    Unable(String),
}

impl Forfeit {
    /// How the game is recorded as having ended.
    pub fn termination(&self) -> &'static str {
        match self {
            Forfeit::Resignation => "resignation",
            Forfeit::Time => TIME_FORFEIT,
            Forfeit::IllegalMove(_) => "illegal move",
            Forfeit::Crash(_) | Forfeit::Unable(_) => "engine crash",
            Forfeit::Silence(_) => "engine hang",
        }
    }
}
