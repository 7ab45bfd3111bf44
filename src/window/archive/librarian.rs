//! Reading the archive for the window. Each topic has a thread of its own, so a slow
//! question holds up no other, and of those that wait only the latest is answered.

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use crate::session::Session;
use crate::window::input::Courier;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    List,
    Rows,
    Board,
    Game,
    Correction,
    Review,
    Position,
}

type Question<Event> = Box<dyn FnOnce(&Session) -> Result<Event, Box<dyn Error>> + Send>;

/// Its events are the answers, and can be made of an error.
pub struct Librarian<Event = super::Event> {
    db_path: PathBuf,
    post: Courier<Event>,
    threads: HashMap<Topic, (Sender<Question<Event>>, JoinHandle<()>)>,
}

impl<Event: From<Box<dyn Error>> + 'static> Librarian<Event> {
    pub fn new(db_path: &Path, post: &Courier<Event>) -> Librarian<Event> {
        Librarian { db_path: db_path.to_owned(), post: post.clone(), threads: HashMap::new() }
    }

    pub fn ask(
        &mut self,
        topic: Topic,
        question: impl FnOnce(&Session) -> Result<Event, Box<dyn Error>> + Send + 'static,
    ) {
        let (questions, _) = self.threads.entry(topic).or_insert_with(|| {
            let (questions, inbox) = mpsc::channel();
            let (db_path, post) = (self.db_path.clone(), self.post.clone());
            (questions, thread::spawn(move || answer(&inbox, &db_path, &post)))
        });
        questions.send(Box::new(question)).expect("a topic's thread runs until it is dismissed");
    }

    /// The threads, each of which ends after the question in hand.
    pub fn dismiss(self) -> impl Iterator<Item = JoinHandle<()>> {
        self.threads.into_values().map(|(_, thread)| thread)
    }
}

/// The file is opened afresh each time, as it may have been read-only or locked the last.
fn answer<Event: From<Box<dyn Error>> + 'static>(
    inbox: &Receiver<Question<Event>>,
    db_path: &Path,
    post: &Courier<Event>,
) {
    for first in inbox {
        let (latest, session) = (inbox.try_iter().last().unwrap_or(first), Session::open(db_path));
        let answer = session.as_ref().map_err(|error| error.to_string().into()).and_then(latest);
        post.send(answer.unwrap_or_else(Event::from));
    }
}
