//! What can be written in the game on show. Each is about the move on show.

use super::{Command, Input};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Plays moves, in coordinates, and shows the last.
    PlayLine(Vec<String>),
    Promote,
    Replace,
    Delete,
    Glyph(u8),
    EditComment,
    /// Closes the comment that is being typed, and keeps it or not.
    CloseComment(bool),
}

/// The signs that a move can be given by a click, as PGN numbers them.
pub const SIGNS: [(u8, &str); 6] = [
    (1, "Good move"),
    (2, "Mistake"),
    (3, "Brilliant move"),
    (4, "Blunder"),
    (5, "Interesting move"),
    (6, "Doubtful move"),
];

impl From<Action> for Command {
    fn from(action: Action) -> Command {
        Command::Tree(action)
    }
}

impl From<Action> for Input {
    fn from(action: Action) -> Input {
        Input::Command(action.into())
    }
}
