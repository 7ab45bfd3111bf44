//! What can be done in the list of games.

use super::Input;
use crate::archive::Format;
use crate::session::SortKey;
use crate::window::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Filter,
    ClearFilters,
    /// Opens or closes the board on which pieces are placed.
    ToggleBoard,
    /// A click on that board, or on the pieces under it.
    Place {
        at: Point,
        erases: bool,
    },
    Sort(SortKey),
    /// As a click on the title so many columns to the right of the one that sorts.
    SortBeside(isize),
    /// On this row of those in view.
    Click(usize, Marking),
    Step(i32, Marking),
    MarkAll,
    Scroll(i32),
    ScrollTo(usize),
    Open,
    /// Makes the selected game the one in play.
    Resume,
    Export(Format),
    AskToDelete,
    Delete,
    Keep,
}

impl From<Action> for Input {
    fn from(action: Action) -> Input {
        super::archive::Action::List(action).into()
    }
}

/// What a click or a key does to the selection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marking {
    Only,
    /// Adds the row, or takes it out.
    Also,
    /// Selects all from the last row that was clicked.
    UpTo,
}
