//! The game in play. [`Game`] is a game in memory; [`Session`] keeps one in the database.
//!
//! Every change takes the same way: `outside` takes up what other programs did, `change` alters a
//! copy of the [`Snapshot`], and `save` writes that copy, all in one transaction.

mod change;
mod computer;
mod error;
mod examples;
mod game;
mod load;
mod outside;
mod player;
mod replay;
mod save;
mod snapshot;
mod start;
mod stored;

pub use self::computer::{Computer, Decision};
pub use self::error::{Error, Result};
pub use self::examples::EXAMPLE_QUERIES;
pub use self::game::{Effect, EffectKind, Game, LegalMove};
pub use self::player::Player;
pub use self::replay::{Action, Ply, Replay};
pub use self::snapshot::{Moment, Snapshot};
pub use self::start::fresh_start;
pub use self::stored::{POLL_INTERVAL, Session};
pub use crate::store::{
    Answer, GameId, GameSummary, Interrupter, Outsider, Revision, SCORE_TERMS, ScoredMove,
};
