//! The thread that compiles the design, so that typing never waits for it.

use std::sync::mpsc::{self, Sender};
use std::thread;

use super::Event;
use crate::design::Version;
use crate::window::input::Courier;

pub struct Checker {
    versions: Sender<Version>,
    /// The text that was last sent.
    sent: Option<String>,
}

impl Checker {
    pub fn start(post: &Courier<Event>) -> Checker {
        let (versions, inbox) = mpsc::channel::<Version>();
        let post = post.clone();
        thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                // Versions that were overtaken while the last was compiled are of no interest.
                let version = inbox.try_iter().last().unwrap_or(first);
                let (text, checked) = (version.text().to_owned(), version.check(version.title()));
                post.send(Event::Checked { text, checked });
            }
        });
        Checker { versions, sent: None }
    }

    /// Has the design compiled, if it has changed.
    pub fn watch(&mut self, version: &Version) {
        if !self.is_latest(version.text()) && self.versions.send(version.clone()).is_ok() {
            self.sent = Some(version.text().to_owned());
        }
    }

    pub fn is_latest(&self, text: &str) -> bool {
        self.sent.as_deref() == Some(text)
    }
}
