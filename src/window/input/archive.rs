//! What can be done with stored games.

use super::{Command, Input, list};
use crate::archive::Format;
use crate::session::GameId;

/// A menu item, a button or a link.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    List(list::Action),
    /// Shows a stored game after so many plies.
    Visit(GameId, usize),
    /// Goes back from a stored game, or from practice, to the game in play.
    Leave,
    /// Starts a new game with the plies on show.
    PlayOn,
    /// Shows the game after so many plies of its main line.
    GoTo(usize),
    /// Adds a line after so many of the game's plies, and shows its first move.
    TryLine(usize, Vec<String>),
    /// Plays the move of this name from the position on show.
    Explore(String),
    Review,
    Import,
    /// Saves the game on show.
    Export(Format),
    CopyFen,
    CopyPgn,
    Paste,
    Pasted(String),
    CancelJob,
    DismissJob,
}

impl From<Action> for Command {
    fn from(action: Action) -> Command {
        Command::Archive(action)
    }
}

impl From<Action> for Input {
    fn from(action: Action) -> Input {
        Input::Command(action.into())
    }
}
