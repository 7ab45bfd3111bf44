//! Everything that can happen to the window, and the channel it arrives by.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use super::adviser::Advice;
use super::tree::Sequel;
use super::worker::Report;
use crate::session::{Annotated, Details, Path};
use crate::variant::{Variant, VariantError};
use crate::window::input::{Courier, Input};
use crate::window::panes::sql;
use crate::window::picker::Compiled;
use crate::window::{archive, designer, practice, training};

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
    Sql(sql::Event),
    /// From the thread that compiles a game for its picture in the picker.
    Thumbnail(Compiled),
    Archive(archive::Event),
    Designer(designer::Event),
    Training(training::Event),
    Practice(practice::Event),
    /// A job's notice has been on show for long enough, if it is still the one of this number.
    NoticeDue(u32),
}

/// What an order to the worker gave.
pub enum Reply {
    Nothing,
    Remark(String),
    /// With where the board stood before.
    Annotated(Annotated, Path, Sequel),
    /// Of the game on show.
    Details(Box<Details>),
    DetailsSaved,
    /// A game file to show in the picker, or why it may not be read.
    GameFile(Result<PathBuf, String>),
    /// The same, for a file that the designer wants.
    DesignersFile(designer::Wanted, Result<PathBuf, String>),
}

pub fn channel() -> (Courier<Message>, Receiver<Message>) {
    let (sender, receiver) = mpsc::channel();
    let deliver = move |message| {
        // A message for a window that has closed is of no use to anyone.
        if sender.send(message).is_ok() {
            fltk::app::awake();
        }
    };
    (Courier::new(deliver, Message::Input), receiver)
}
