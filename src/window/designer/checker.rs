//! The thread that compiles the design, so that typing never waits for it.

use std::sync::mpsc::{self, Sender};
use std::thread;

use super::Event;
use crate::design::Draft;
use crate::window::message::{Message, Post};

pub struct Checker {
    drafts: Sender<Draft>,
    /// The text that was last sent.
    sent: String,
}

impl Checker {
    pub fn start(post: &Post) -> Checker {
        let (drafts, inbox) = mpsc::channel::<Draft>();
        let post = post.clone();
        thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                // Drafts that were overtaken while the last was compiled are of no interest.
                let draft = inbox.try_iter().last().unwrap_or(first);
                let checked = draft.check(draft.title());
                post.send(Message::Designer(Event::Checked { text: draft.to_string(), checked }));
            }
        });
        Checker { drafts, sent: String::new() }
    }

    /// Has the draft compiled, if it has changed.
    pub fn watch(&mut self, draft: &Draft) {
        let text = draft.to_string();
        if text != self.sent && self.drafts.send(draft.clone()).is_ok() {
            self.sent = text;
        }
    }

    pub fn is_latest(&self, text: &str) -> bool {
        self.sent == text
    }
}
