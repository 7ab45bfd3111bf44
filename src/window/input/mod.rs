//! All that a person can ask of the window. Widgets only post it, and the application acts on it.

pub mod archive;
pub mod design;
pub mod list;
mod post;
pub mod practice;
pub mod query;
pub mod tree;

use serde::{Deserialize, Serialize};

pub use self::post::{Courier, Post};
use crate::board::Side;
use crate::notation::pgn::Brush;
use crate::protocol::Protocol;
use crate::session::{NodeId, Player};
use crate::window::geometry::Point;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Pointer(Pointer),
    Key(Key),
    Command(Command),
    /// For the designer that is on show.
    Design(design::Action),
}

impl From<Command> for Input {
    fn from(command: Command) -> Input {
        Input::Command(command)
    }
}

/// The mouse, over the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Moved(Point),
    Pressed(Point),
    Dragged(Point),
    Released(Point),
    /// The right button has been dragged from one point to another, and perhaps let go.
    Drawing {
        from: Point,
        to: Point,
        brush: Brush,
        is_done: bool,
    },
    Left,
}

impl Pointer {
    pub fn point(self) -> Option<Point> {
        match self {
            Pointer::Moved(at)
            | Pointer::Pressed(at)
            | Pointer::Dragged(at)
            | Pointer::Released(at)
            | Pointer::Drawing { to: at, .. } => Some(at),
            Pointer::Left => None,
        }
    }
}

/// The keyboard, while the board has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Arrow(i32, i32),
    /// It has brought the keyboard to the board.
    Tab,
    Enter,
    Escape,
    Backspace,
    Letter(char),
}

/// A menu item or a button.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Show(Page),
    ShowPane(Pane),
    FocusPane,
    /// Hides the pane, or shows it again.
    TogglePane,
    /// A divider has been dragged to this place in the window.
    Divide(Divider, i32),
    Undo,
    Redo,
    Pass,
    /// Offers what the held piece can do where it stands.
    ActInPlace,
    /// Makes the move without its optional follow-up.
    Decline,
    GoOn,
    Pause,
    Resign,
    OfferDraw,
    /// Answers the question in the status bar.
    Answer(bool),
    /// Gives a side to a person, the computer or an outside engine.
    Seat(Side, Player),
    AddEngine(Protocol),
    Aid(Aid),
    Archive(archive::Action),
    Browse(Browse),
    Tree(tree::Action),
    Practise(practice::Action),
    Flip,
    Change(Setting),
    Sql(query::Action),
    SaveAnswer,
    /// Something on the New Game page was changed.
    NewGameEdited,
    ChooseGameFile,
    StartGame,
    /// Starts the game in play again, with the sides changed.
    Rematch,
    /// Starts a game from the moves on show, in which nobody answers.
    AnalysisBoard,
    EnterScoresheet,
    SaveDetails,
    /// Offers to train the game that is chosen there.
    TrainChosen,
    LeaveTraining,
    Quit,
}

/// What a person can ask of the computer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aid {
    Hint,
    MoveNow,
    Why,
}

/// A choice in the menus that is kept for next time. One with no value is switched on or off.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// The name of a set of pieces.
    Set(String),
    /// The title of the board's colours.
    Colours(&'static str),
    Chequers,
    EnglishNames,
    DarkTheme,
    Glide,
    Sound,
    Warnings,
    DangerMarks,
    TraditionalMoves,
    /// The outside engine that analyses and reviews, or else the computer.
    Analyst(Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Divider {
    /// Between the board and the panel.
    Panel,
    /// Between the move list and the pane.
    Pane,
}

/// What fills the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Board,
    NewGame,
    Games,
    /// How the last job went.
    Report,
    Rules,
    Designer,
    /// Setting up a position in the game in play.
    SetUp,
    Training,
    /// The players, the event and the result of the game on show.
    Details,
}

/// The panes under the move list.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pane {
    Table,
    Candidates,
    Sql,
    Analysis,
    Explorer,
    Review,
    Notes,
}

/// A step through the move list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Browse {
    Start,
    Back,
    Forward,
    Present,
    /// To the line so many further down, among those that branch where this one does.
    Branch(isize),
    To(NodeId),
}
