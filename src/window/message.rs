//! Everything that can happen to the window, and the channel it arrives by.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use serde::{Deserialize, Serialize};

use super::adviser::{Advice, Aid};
use super::archive;
use super::catalogue::Compiled;
use super::designer::{self, playtest};
use super::geometry::Point;
use super::worker::Report;
use super::{sql_pane, training};
use crate::board::Side;
use crate::protocol::Protocol;
use crate::session::Player;
use crate::variant::{Variant, VariantError};

pub enum Message {
    /// From the person. These wait their turn while the worker has an order in hand.
    Input(Input),
    Resized,
    Close,
    /// Quit has waited its turn for long enough.
    QuitDue,
    /// From the worker: the game as it now stands.
    Report(Report),
    /// From the worker: another connection has written to the database.
    FileChanged,
    /// From the worker: it has dealt with an order.
    Done(Result<Reply, String>),
    /// From the worker: something that it does unasked has failed.
    Failed(String),
    /// From the worker: what the file of the game in play holds, at first and whenever it is saved.
    FileSaved(Result<Arc<Variant>, VariantError>),
    /// From the adviser's thread, or the worker's look at a move.
    Advice(Advice),
    /// From the SQL pane's thread.
    Sql(sql_pane::Event),
    /// From the thread that compiles a game for its picture in the picker.
    Thumbnail(Compiled),
    Archive(archive::Event),
    Designer(designer::Event),
    Playtest(playtest::Event),
    Training(training::Event),
}

/// What an order to the worker gave.
pub enum Reply {
    Nothing,
    Remark(String),
    /// A game file to show in the picker, or why it may not be read.
    GameFile(Result<PathBuf, String>),
    /// The same, for a file that the designer wants.
    DesignersFile(designer::Wanted, Result<PathBuf, String>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Pointer(Pointer),
    Key(Key),
    Command(Command),
    /// For the designer that is on show.
    Design(designer::Action),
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
    Left,
}

impl Pointer {
    pub fn point(self) -> Option<Point> {
        match self {
            Pointer::Moved(at)
            | Pointer::Pressed(at)
            | Pointer::Dragged(at)
            | Pointer::Released(at) => Some(at),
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
    Flip,
    Change(Setting),
    Sql(sql_pane::Action),
    SaveAnswer,
    /// Something on the New Game page was changed.
    NewGameEdited,
    ChooseGameFile,
    StartGame,
    /// Offers to train the game that is chosen there.
    TrainChosen,
    LeaveTraining,
    Quit,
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
    Entry { row: usize, column: usize },
}

/// Posts messages to the window's loop, from any thread.
#[derive(Clone)]
pub struct Post(Sender<Message>);

impl Post {
    pub fn new() -> (Post, Receiver<Message>) {
        let (sender, receiver) = mpsc::channel();
        (Post(sender), receiver)
    }

    pub fn send(&self, message: Message) {
        // A message for a window that has closed is of no use to anyone.
        if self.0.send(message).is_ok() {
            fltk::app::awake();
        }
    }

    pub fn input(&self, input: Input) {
        self.send(Message::Input(input));
    }

    pub fn command(&self, command: Command) {
        self.input(Input::Command(command));
    }

    /// A widget's callback that posts a command.
    pub fn callback<W, I: Into<Input>>(&self, command: I) -> impl FnMut(&mut W) + use<W, I> {
        let (post, input) = (self.clone(), command.into());
        move |_| post.input(input.clone())
    }
}
