//! The game in play. [`Game`] is a game in memory; [`Session`] keeps one in the database.
//!
//! Every change takes the same way: `outside` takes up what other programs did, `change` alters a
//! copy of the [`Snapshot`], and `save` writes that copy, all in one transaction.
//!
//! A whole game comes and goes as a [`Record`]: a [`Recorder`] makes one, a [`BatchWriter`] stores it,
//! and a [`Reader`] gives it back.

mod advice;
mod amend;
mod analyst;
mod annotate;
mod arrears;
mod batch_writer;
mod brain;
mod change;
mod clock;
mod commands;
mod computer;
mod contestant;
mod critic;
mod decision;
mod effect;
mod error;
mod examples;
mod follower;
mod game;
mod games;
mod guests;
mod kinship;
mod legal_move;
mod lesson;
mod load;
mod merge;
mod openings;
mod outside;
mod peril;
mod played;
mod player;
mod puzzle;
mod reader;
mod record;
mod recorder;
mod replay;
mod review;
mod rows;
mod save;
mod set_up;
mod snapshot;
mod stays;
mod stored;
mod tree;
mod twins;
mod visit;
mod words;

pub use self::advice::{Analysis, Hint, Variation};
pub use self::analyst::Analyst;
pub use self::annotate::Annotated;
pub use self::arrears::{Progress, reindex_block, work_off};
pub use self::batch_writer::{BatchWriter, Taken, Tally};
pub use self::brain::Brain;
pub use self::clock::clock_face;
pub use self::computer::Computer;
pub use self::contestant::{Contestant, Forfeit, Reply, Turn};
pub use self::decision::Decision;
pub use self::effect::{Effect, EffectKind};
pub use self::error::{Error, Result};
pub use self::examples::{example_groups, example_queries};
pub use self::follower::Follower;
pub use self::game::Game;
pub use self::games::fresh_start;
pub use self::legal_move::LegalMove;
pub use self::lesson::{Task, lesson};
pub use self::openings::{Book, position_after};
pub use self::played::Played;
pub use self::player::{Player, side_called};
pub use self::puzzle::{Attempt, Exercise};
pub use self::reader::Reader;
pub use self::record::{Record, recorded};
pub use self::recorder::{MOST_PLIES, Recorder};
pub use self::replay::{Action, Ply, Replay};
pub use self::review::{Review, in_pawns, prospects};
pub use self::snapshot::{Moment, Snapshot};
pub use self::stays::Chronicler;
pub use self::stored::{POLL_INTERVAL, Session};
pub use self::tree::{Annotation, Node, NodeId, Path, Tree};
pub use self::words::{countdown, has_stats, local_day, local_time, narrate};
pub use crate::store::{
    Answer, Details, GameFilter, GameId, GameOrder, GameSummary, Holdings, Interrupter, Judgement,
    ListedGame, MoveReview, Notes, Opening, Outsider, Remark, ResultFilter, Revision, SCORE_TERMS,
    ScoredMove, SortKey, days_of,
};
