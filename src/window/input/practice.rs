//! What can be asked for in practice.

use super::{Command, Input};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Begin(Course),
    /// Sets the position again.
    Again,
    ShowSolution,
    Next,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    /// Those of the game on show.
    Mistakes,
    /// Those of its variant that are due.
    Puzzles,
    Lesson,
}

impl From<Action> for Command {
    fn from(action: Action) -> Command {
        Command::Practise(action)
    }
}

impl From<Action> for Input {
    fn from(action: Action) -> Input {
        Input::Command(action.into())
    }
}
