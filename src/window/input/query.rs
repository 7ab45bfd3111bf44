//! What can be done in the SQL pane.

use super::{Command, Input};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    RunOrCancel,
    UseExample(usize),
    Show(Tab),
    Insert(Name),
    /// Chooses this row of the answer.
    Pick(usize),
    /// Chooses the row so many further down.
    Step(isize),
    /// The chart has been given another column.
    Redraw,
}

impl From<Action> for Input {
    fn from(action: Action) -> Input {
        Command::Sql(action).into()
    }
}

/// What is under the query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Rows,
    Chart,
    Tables,
}

/// A name as a query spells it.
#[derive(Clone, Debug, PartialEq)]
pub enum Name {
    Table(String),
    Column(String),
}
