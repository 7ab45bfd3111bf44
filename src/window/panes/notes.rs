//! The Notes pane: a game as a book prints it, with its tags, comments, side lines and clock times.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use fltk::enums::Align;

use crate::board::Side;
use crate::notation::pgn;
use crate::opponent::Clock;
use crate::session::{self, Ply, Remark, Review, Snapshot};
use crate::window::archive::Action;
use crate::window::board::state::{BoardState, Edition};
use crate::window::geometry::Rect;
use crate::window::input::Post;
use crate::window::tree::move_list;
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::linked_page::{Draft, LinkedPage};
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;

const LINE: i32 = 21;
const INDENT: i32 = 14;

pub struct NotesPane {
    pub text: LinkedPage,
    edition: Option<Edition>,
    /// How many plies are on show. Stepping only draws the page again.
    shown: Rc<Cell<usize>>,
}

impl NotesPane {
    pub fn new(post: &Post) -> NotesPane {
        NotesPane { text: LinkedPage::new(post), edition: None, shown: Rc::default() }
    }

    pub fn show(&mut self, state: &BoardState) {
        let has_moved = self.shown.replace(state.plies_shown()) != state.plies_shown();
        let is_new = self.edition.replace(state.edition()) != Some(state.edition());
        if is_new {
            let (game, review) = (Arc::clone(&state.snapshot), Arc::clone(&state.review));
            let shown = Rc::clone(&self.shown);
            self.text.show(move |draft| {
                let rest_of_line = Rect::default();
                Typesetter { draft, shown: &shown, rest_of_line }.game(&game, &review)
            });
        }
        if is_new || has_moved {
            self.text.reveal(Action::GoTo(state.plies_shown()));
        }
    }
}

/// Runs moves on in lines, and breaks off for what is said of them.
struct Typesetter<'a> {
    draft: &'a mut Draft,
    shown: &'a Rc<Cell<usize>>,
    rest_of_line: Rect,
}

impl Typesetter<'_> {
    fn game(&mut self, game: &Snapshot, review: &Review) {
        let rules = game.rules();
        let players = rules.sides().map(|side| (&rules.side(side).name, &game.player(side).name));
        let is_untagged = |(side, _): &(&String, _)| game.tags.iter().all(|tag| tag.0 != **side);
        let tags = game.tags.iter().map(|(name, value)| (name, value));
        let is_known = |(_, value): &(_, &String)| !value.trim_matches(['?', '.', '-']).is_empty();
        self.tags(players.filter(is_untagged).chain(tags).filter(is_known).collect());
        self.remarks(&game.preface, 0);
        for (number, ply) in (1..).zip(&game.log) {
            // A reply that follows its move on the same line needs no number.
            let follows = self.rest_of_line.w > 0 && rules.is_duel() && ply.side != Side::FIRST;
            let name = if follows { ply.text().to_owned() } else { ply.numbered(rules) };
            self.ply(number, name + &move_list::signs(ply, review.of(number)), ply);
            self.remarks(&ply.notes.remarks, number - 1);
        }
        if game.outcome().is_some() {
            self.draft.row(4);
            self.draft.write(&game.status(), Pen::bold(TEXT_SIZE).coloured(palette().accent));
        }
    }

    fn tags(&mut self, tags: Vec<(&String, &String)>) {
        let (pen, top) = (Pen::muted(12), self.draft.column);
        let widest = tags.iter().map(|(name, _)| pen.width(name)).max().unwrap_or(0);
        for (name, value) in tags {
            let (left, right) = self.draft.column.split_left(widest.min(top.w / 3) + 10);
            let name = name.clone();
            self.draft
                .flow
                .put(Rect { h: 18, ..left }, move |at| pen.write(&name, at, Align::Left));
            self.draft.column.y = self.draft.flow.write(value, Pen::plain(12), right).y;
        }
        self.draft.link("start", Rect { h: LINE, ..top }, Action::GoTo(0));
        let rule = self.draft.row(11).inset(0, 5);
        self.draft.flow.put(rule, |rule| paint::fill(rule, palette().line));
    }

    fn ply(&mut self, number: usize, name: String, ply: &Ply) {
        let time = |remaining| session::clock_face(Clock { remaining, ..Clock::default() });
        let time = ply.notes.time_left.map(time).unwrap_or_default();
        let (pen, small) = (Pen::bold(TEXT_SIZE), Pen::muted(10));
        let name_width = pen.width(&name) + 7;
        let width = name_width + if time.is_empty() { 0 } else { small.width(&time) + 6 };
        if self.rest_of_line.w < width {
            self.rest_of_line = self.draft.row(LINE);
        }
        let place;
        (place, self.rest_of_line) = self.rest_of_line.split_left(width);
        self.draft.link(format!("{name} {time}").trim_end(), place, Action::GoTo(number));
        let shown = Rc::clone(self.shown);
        self.draft.flow.put(place, move |place| {
            let (left, right) = place.split_left(name_width);
            let is_shown = shown.get() == number;
            if is_shown {
                paint::rounded(Rect { x: left.x - 3, w: left.w - 1, ..left }, 4, palette().chosen);
            }
            let pen = if is_shown { pen.coloured(palette().accent) } else { pen };
            pen.write(&name, left, Align::Left);
            small.write(&time, right, Align::Left);
        });
    }

    /// A side line takes the place of the ply that it hangs on, and so leaves after `fork` plies.
    fn remarks(&mut self, remarks: &[Remark], fork: usize) {
        for remark in remarks {
            let column = self.draft.column.split_left(INDENT).1;
            let below = match remark {
                Remark::Glyph(_) => continue,
                Remark::Comment(text) => self.draft.flow.write(text, Pen::plain(TEXT_SIZE), column),
                Remark::SideLine(text) => {
                    let pen = Pen::plain(TEXT_SIZE).coloured(palette().accent);
                    let below = self.draft.flow.write(&format!("({text})"), pen, column);
                    let place = Rect { h: below.y - column.y, ..column };
                    self.draft.link(
                        format!("({text})"),
                        place,
                        Action::TryLine(fork, pgn::main_line(text)),
                    );
                    below
                }
            };
            (self.draft.column.y, self.rest_of_line) = (below.y + 2, Rect::default());
        }
    }
}
