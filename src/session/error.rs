//! Why a change to the stored game was not made.

use std::path::PathBuf;

use super::Forfeit;
use crate::store::{self, GameId};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Open { path: PathBuf, cause: store::Error },
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("there is no current game: start a new one, or open one from the list of games")]
    NoGame,
    #[error("there is no game {0}")]
    NoSuchGame(GameId),
    #[error("game {0} changed while it was being reviewed")]
    ChangedInReview(GameId),
    #[error("game {game} cannot be replayed: {reason}")]
    Broken { game: GameId, reason: String },
    #[error("the game changed before the move could be played")]
    Stale,
    #[error("the game has changed meanwhile")]
    ChangedMeanwhile,
    #[error("the game is over: {0}")]
    Over(String),
    #[error("the position cannot be played: {0}")]
    Unplayable(String),
    #[error("{0}")]
    IllegalMove(String),
    #[error("an edit from outside was thrown out: {0}")]
    EditThrownOut(String),
    #[error("the position cannot be set up: {0}")]
    NotSetUp(String),
    #[error("{0} is already out of the game")]
    AlreadyOut(String),
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("this game needs {0} players")]
    PlayerCount(usize),
    #[error("{0}")]
    Name(String),
    #[error("{0}")]
    Command(String),
    #[error("{player} {forfeit}")]
    Engine { player: String, forfeit: Forfeit },
    #[error("the computer could not find a move")]
    NoDecision,
}

impl Error {
    /// Whether another program holds the write lock, so that trying again may work.
    pub fn is_locked(&self) -> bool {
        matches!(
            self,
            Error::Store(store::Error::Locked) | Error::Open { cause: store::Error::Locked, .. }
        )
    }
}
