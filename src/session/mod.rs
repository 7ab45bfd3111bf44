//! The game in play. [`Game`] is a game in memory; [`Session`] keeps one in the database.
//!
//! Every change takes the same way: `outside` takes up what other programs did, `change` alters a
//! copy of the [`Snapshot`], and `save` writes that copy, all in one transaction.

mod advice;
mod brain;
mod change;
mod clock;
mod computer;
mod decision;
mod effect;
mod error;
mod examples;
mod game;
mod guests;
mod legal_move;
mod load;
mod outside;
mod peril;
mod played;
mod player;
mod replay;
mod save;
mod snapshot;
mod start;
mod stored;
mod words;

pub use self::advice::{Analysis, Hint, Variation};
pub use self::brain::Brain;
pub use self::clock::clock_face;
pub use self::computer::Computer;
pub use self::decision::Decision;
pub use self::effect::{Effect, EffectKind};
pub use self::error::{Error, Result};
pub use self::examples::EXAMPLE_QUERIES;
pub use self::game::Game;
pub use self::legal_move::LegalMove;
pub use self::played::Played;
pub use self::player::Player;
pub use self::replay::{Action, Ply, Replay};
pub use self::snapshot::{Moment, Snapshot};
pub use self::start::fresh_start;
pub use self::stored::{POLL_INTERVAL, Session};
pub use self::words::{is_battle, listed, losses_left, narrate};
pub use crate::store::{
    Answer, GameId, GameSummary, Interrupter, Outsider, Revision, SCORE_TERMS, ScoredMove,
};
