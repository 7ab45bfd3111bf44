//! Copying and pasting positions and games.

use std::sync::Arc;

use fltk::app;

use super::{App, visit};
use crate::archive::{self, Source};
use crate::notation::{read_fen, write_fen};
use crate::window::archive::job::Work;
use crate::window::archive::librarian::Topic;
use crate::window::archive::{Action, Event, transfer};
use crate::window::message::Page;
use crate::window::new_game::NewGame;
use crate::window::status::Remark;

/// How long the program that holds the clipboard has to answer, in seconds.
const PATIENCE: f64 = 1.0;

impl App {
    pub(super) fn copy_fen(&mut self) {
        if let Some(fen) = self.desk.as_ref().map(|it| write_fen(it.rules(), &it.moment().setup)) {
            self.copy(&fen, &format!("Copied {fen}"));
        }
    }

    pub(super) fn copy_pgn(&mut self) {
        let Some(id) = self.game_desk().map(|desk| desk.snapshot.id) else { return };
        self.librarian.ask(Topic::Game, move |session| {
            Ok(Event::Copied(archive::pgn_text(session.store(), id)?))
        });
    }

    pub(super) fn copy(&mut self, text: &str, remark: &str) {
        app::copy(text);
        self.show_page(Page::Board);
        self.remark(Remark::note(remark));
    }

    /// The text comes later, as the program that has it must hand it over. If none has, nothing comes.
    pub(super) fn paste(&mut self) {
        self.awaits_paste = true;
        app::paste_text(&self.frame.menus.bar);
        let post = self.post.clone();
        app::add_timeout3(PATIENCE, move |_| post.input(Action::Pasted(String::new()).into()));
    }

    /// A position starts a new game of the kind on show. Anything else is imported and shown.
    pub(super) fn take_pasted(&mut self, text: String) {
        let (Some(game), was_awaited) = (self.snapshot(), std::mem::take(&mut self.awaits_paste))
        else {
            return;
        };
        if text.trim().is_empty() {
            if was_awaited {
                self.complain("The clipboard holds no text: copy a FEN or some PGN first".into());
            }
            return;
        }
        if !looks_like_fen(&text) {
            return self.start_job(Work::Import, move |session, tether| {
                transfer::import(session, &[Source::Text(text)], tether)
            });
        }
        match read_fen(game.rules(), text.trim()) {
            Ok(start) => {
                let players = visit::seats(&game, &start);
                self.start(NewGame { variant: Arc::clone(&game.variant), start, players })
            }
            Err(error) => self
                .complain(format!("That is no position of {}: {error}", game.variant.about.title)),
        }
    }
}

/// One line that begins with ranks.
fn looks_like_fen(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    text.trim().lines().count() == 1
        && first_word.contains('/')
        && !first_word.starts_with(['[', '{'])
}
