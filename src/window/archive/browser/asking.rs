//! When the list asks the librarian for its games and its board, and what it does with the answers.

use fltk::prelude::WidgetExt;

use super::listing::{self, Listing, Search};
use super::{Browser, Marking, Marks};
use crate::session::GameId;
use crate::variant;
use crate::window::archive::Event;
use crate::window::archive::librarian::{Librarian, Topic};
use crate::window::geometry::Point;
use crate::window::picker::Miniature;
use crate::window::widgets;

impl Browser {
    /// Reads the list again, and keeps to the selected game, or else goes to `current`.
    pub fn reload(&mut self, current: Option<GameId>, librarian: &mut Librarian) {
        self.sought = self.chosen().or(current);
        (self.complaint, self.is_stale, self.keeps_view) = (None, false, false);
        self.ask_for_list(librarian);
    }

    /// Has the list read again when it is next on show, since the file has changed.
    pub fn forget(&mut self) {
        (self.is_stale, self.reusable) = (true, None);
    }

    pub fn take_board(&mut self, look: Miniature) {
        if self.board_wanted.as_ref() == Some(&look.variant.name) {
            self.pattern.set_board(Some(look));
        }
    }

    pub fn is_searched_by_pieces(&self) -> bool {
        self.found.is_some()
    }

    /// The ply at which a game first had the pieces that were searched for.
    pub fn ply_found(&self, id: GameId) -> Option<usize> {
        self.found.as_ref()?.plies.get(&id).copied()
    }

    pub fn take_list(&mut self, listing: Result<Listing, String>) {
        self.is_listing = false;
        let Listing { ids, holdings, found } = match listing {
            Ok(listing) => listing,
            Err(error) => return self.complain(error),
        };
        if self.titles.is_empty() {
            let titled = |game: variant::Listing| (game.name, game.about.title);
            self.titles = variant::built_in().into_iter().map(titled).collect();
        }
        self.filters.offer(&holdings.variants, &holdings.winners, &self.titles);
        self.reusable = found.clone().filter(|_| !self.is_stale);
        (self.found, self.total, self.asked) = (found, holdings.games, 0..0);
        let old = std::mem::replace(&mut self.ids, ids);
        if self.keeps_view {
            return self.marks.carry_over(&old, &self.ids);
        }
        let sought = self.ids.iter().position(|&id| Some(id) == self.sought);
        let row = sought.unwrap_or(self.marks.cursor).min(self.ids.len().saturating_sub(1));
        self.marks = Marks::default();
        if !self.ids.is_empty() {
            self.go_to(row, Marking::Only);
        }
    }

    fn ask_for_list(&mut self, librarian: &mut Librarian) {
        let (order, pieces, known) = (self.order, self.pattern.pieces(), self.reusable.clone());
        match self.filters.read() {
            Err(complaint) => self.complain(complaint),
            Ok(filter) => {
                self.is_listing = true;
                let search = Search { filter, order, pieces, known };
                librarian.ask(Topic::List, move |session| {
                    Ok(Event::Listed(search.run(session).map_err(|error| error.to_string())))
                });
            }
        }
    }

    /// Lists the games that pass other filters, from the top.
    pub(super) fn search(&mut self, librarian: &mut Librarian) {
        (self.sought, self.marks, self.top) = (None, Marks::default(), 0);
        (self.complaint, self.keeps_view) = (None, false);
        self.fit_board(None, librarian);
        self.pattern.draw();
        self.ask_for_list(librarian);
    }

    /// Opens the board on the variant of the game at the cursor, unless one is chosen. Or closes it.
    pub(super) fn toggle_board(&mut self, librarian: &mut Librarian) {
        let opens = !self.pattern.is_open();
        widgets::set_visible(&mut self.pattern.column, opens);
        self.filters.show_board_is_open(opens);
        self.arrange();
        self.page.redraw();
        if opens {
            let example = self.ids.get(self.marks.cursor).and_then(|id| self.rows.get(id));
            self.filters.settle_on_a_variant(example.map(|game| game.variant.as_str()));
            self.fit_board(example.map(|game| game.id), librarian);
        }
        self.search(librarian);
    }

    pub(super) fn place(&mut self, at: Point, erases: bool, librarian: &mut Librarian) {
        if self.pattern.click(at, erases) {
            self.search(librarian);
        }
    }

    /// Asks for the board of the variant that is chosen. Pieces do not outlast their board.
    fn fit_board(&mut self, example: Option<GameId>, librarian: &mut Librarian) {
        let Some(variant) = self.filters.variant().filter(|_| self.pattern.is_open()) else {
            return;
        };
        let is_another = self.board_wanted.replace(variant.clone()).as_ref() != Some(&variant);
        if is_another {
            self.pattern.clear();
            self.pattern.set_board(None);
        }
        // Two games of one name may differ in their rules.
        if is_another || example.is_some() {
            librarian.ask(Topic::Board, move |session| {
                Ok(Event::Board(listing::rules_of(session, variant, example)?))
            });
        }
    }

    pub(super) fn is_searching(&self) -> bool {
        self.is_listing && !self.keeps_view
    }

    /// A list that is on its way is waited for, so that a busy file does not pile up questions.
    pub(super) fn follow_the_file(&mut self, librarian: &mut Librarian) {
        if !self.is_listing && std::mem::take(&mut self.is_stale) {
            self.keeps_view = true;
            self.ask_for_list(librarian);
        }
    }
}
