//! Copying and pasting positions and games.

use std::sync::Arc;

use fltk::app;
use itertools::Itertools;

use super::{App, starting};
use crate::archive::{self, Source};
use crate::notation::{read_fen, write_fen};
use crate::window::archive::job::Work;
use crate::window::archive::librarian::Topic;
use crate::window::archive::{Action, Event, transfer};
use crate::window::board::status::Remark;
use crate::window::input::Page;
use crate::window::picker::new_game::NewGame;

/// How long the program that holds the clipboard has to answer, in seconds.
const PATIENCE: f64 = 1.0;

impl App {
    pub(super) fn copy_fen(&mut self) {
        if let Some(fen) = self.state.as_ref().map(|it| write_fen(it.rules(), &it.moment().setup)) {
            self.copy(&fen, &format!("Copied {fen}"));
        }
    }

    pub(super) fn copy_pgn(&mut self) {
        let Some(id) = self.game_state().map(|state| state.snapshot.id) else { return };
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
        let Some(fen) = fen_in(&text) else {
            return self.start_job(Work::Import, move |session, tether| {
                transfer::import(session, &[Source::Text(text)], tether)
            });
        };
        match read_fen(game.rules(), &fen) {
            Ok(start) => {
                let players =
                    starting::seats(&game, game.rules(), &start, self.preferences.level());
                self.start(NewGame { variant: Arc::clone(&game.variant), start, players })
            }
            Err(error) => self
                .complain(format!("That is no position of {}: {error}", game.variant.about.title)),
        }
    }
}

/// The FEN in a short text that begins with ranks, perhaps after a label or broken over lines.
fn fen_in(text: &str) -> Option<String> {
    let is_label = |word: &&str| ["fen", "fen:", "sfen"].contains(&word.to_lowercase().as_str());
    let mut words = text.split_whitespace().skip_while(is_label).peekable();
    let board: String = words.peeking_take_while(|word| word.contains('/')).collect();
    let is_fen =
        !board.is_empty() && !board.starts_with(['[', '{']) && text.trim().lines().count() <= 3;
    is_fen.then(|| [board.as_str()].into_iter().chain(words).join(" "))
}

#[cfg(test)]
mod tests {
    use super::fen_in;

    #[test]
    fn a_fen_is_told_from_a_game_however_it_was_copied() {
        for text in ["k7/8/K7 w - - 0 1\r\n", "FEN: k7/8/K7 w - - 0 1", "k7/\n8/K7 w -\n- 0 1"] {
            assert_eq!(fen_in(text).as_deref(), Some("k7/8/K7 w - - 0 1"));
        }
        assert_eq!(["1. e4 e5 1/2-1/2", "[Site \"a/b\"]"].map(fen_in), [None, None]);
    }
}
