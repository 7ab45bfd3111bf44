//! A game's page of rules: how to win, every piece with its moves, history, tips and credit.

use std::rc::Rc;
use std::sync::Arc;

use fltk::enums::Align;
use fltk::group::Scroll;
use itertools::Itertools;

use super::card::{Card, DIAGRAM, PADDING};
use super::diagram::Sign;
use super::miniature::Miniature;
use super::portrait;
use super::reach::Reach;
use crate::board::Board;
use crate::describe;
use crate::prose::all_of;
use crate::rules::Setup;
use crate::tables::{Piece, Rules};
use crate::variant::{Variant, has_built_in_rules};
use crate::window::board::layout::{AXIS_NAMES, coordinates};
use crate::window::geometry::Rect;
use crate::window::widgets::page::{Flow, Page};
use crate::window::widgets::paint::Pen;
use crate::window::widgets::palette::{BoardColours, palette};

const WIDEST_PAGE: i32 = 1060;
/// Lines longer than this are tiring to read.
const WIDEST_TEXT: i32 = 720;
const NARROWEST_CARD: i32 = 440;
const MARGIN: i32 = 28;
const START_POSITION: i32 = 340;
/// How much shows under a start position that fills the view, so that the page is seen to go on.
const GLIMPSE: i32 = 96;
const TEXT_SIZE: i32 = 14;

pub struct RulesPage {
    pub group: Scroll,
    page: Page,
}

impl RulesPage {
    pub fn new() -> RulesPage {
        let page = Page::new();
        RulesPage { group: page.scroll.clone(), page }
    }

    pub fn show(&mut self, variant: &Arc<Variant>, set: &str, colours: &'static BoardColours) {
        self.show_from(variant, variant.start.clone(), set, colours);
    }

    /// The page, with this position pictured as the start.
    pub(super) fn show_from(
        &mut self,
        variant: &Arc<Variant>,
        start: Setup,
        set: &str,
        colours: &'static BoardColours,
    ) {
        let look =
            Rc::new(Miniature { variant: Arc::clone(variant), set: set.to_owned(), colours });
        let explain = |reach| Card::new(&variant.rules, reach);
        let pieces = pieces_to_explain(&variant.rules).into_iter().map(explain).collect_vec();
        self.page.show(move |view| {
            let width = view.w;
            let w = (width - 2 * MARGIN).clamp(DIAGRAM * 3 / 2, WIDEST_PAGE);
            let column = Rect::new(((width - w) / 2).max(0), MARGIN, w, 0);
            Compositor { look: &look, flow: Flow::default(), column }.page(&start, view.h, &pieces)
        });
        self.page.reveal(0, 0);
    }

    /// Says why there is no game to show.
    pub(super) fn tell(&mut self, faults: String) {
        self.page.show(move |view| {
            let (mut flow, pen) =
                (Flow::default(), Pen::plain(TEXT_SIZE).coloured(palette().danger));
            let column = Rect::new(MARGIN, MARGIN, view.w - 2 * MARGIN, 0);
            faults.lines().fold(column, |rest, line| flow.write(line, pen, rest));
            flow
        });
        self.page.reveal(0, 0);
    }
}

/// Every piece, and those of its other forms that have something new to say. A facing has not.
/// A script's moves have no diagrams.
fn pieces_to_explain(rules: &Rules) -> Vec<Reach> {
    let pieces = rules
        .kinds()
        .filter(|_| rules.script.is_none())
        .map(|kind| Piece::new(describe::owner(rules, kind), kind));
    let reaches = pieces.filter_map(|piece| Reach::best(rules, piece));
    let news = |reach: &Reach| {
        let kind = rules.kind(reach.piece.kind);
        let is_idle = kind.state.is_some() && reach.is_idle();
        let moves = kind.facing.is_none().then(|| reach.targets.clone());
        (
            if is_idle { kind.state.clone() } else { Some(kind.name.clone()) },
            kind.help.clone(),
            moves,
            describe::stats(rules, reach.piece.kind),
        )
    };
    reaches.unique_by(news).sorted_by_key(|reach| reach.is_idle()).collect()
}

/// Sets a page out from the top down.
struct Compositor<'a> {
    look: &'a Rc<Miniature>,
    flow: Flow,
    /// What is left of the page.
    column: Rect,
}

impl Compositor<'_> {
    fn page(mut self, start: &Setup, view_height: i32, pieces: &[Card]) -> Flow {
        let look = self.look;
        let about = &look.variant.about;
        self.opening(start.clone(), view_height);
        self.heading("The pieces");
        if look.variant.rules.script.is_some() {
            let kinds = portrait::kinds_to_show(&look.variant);
            self.cards(&kinds, |&kind, flow, place| portrait::fill(flow, look, kind, place));
        } else {
            self.key(pieces);
            self.cards(pieces, |card, flow, place| card.fill(flow, look, place));
        }
        if has_built_in_rules(&look.variant.name, &look.variant.text) && !about.rules.is_empty() {
            self.untold();
        } else if !about.rules.is_empty() {
            // Such a text may have come with a copy of a game whose rules were then changed.
            self.particulars("Every way it can end");
        }
        self.section("House rules", &about.house_rules);
        self.section("Tips", &about.tips);
        self.section("History", &about.history);
        self.flow.height += MARGIN;
        self.flow
    }

    /// The title, the start position and how to win. The position is beside the words if there is room.
    fn opening(&mut self, start: Setup, view_height: i32) {
        let (look, whole) = (Rc::clone(self.look), self.column);
        let variant = Arc::clone(&look.variant);
        let is_wide = whole.w >= START_POSITION + NARROWEST_CARD;
        if is_wide {
            self.column.w -= START_POSITION + MARGIN;
        }
        self.write(&variant.about.title, Pen::bold(24), 0);
        self.write(&variant.about.credit, Pen::muted(TEXT_SIZE - 2), 8);
        self.write(&variant.about.summary, Pen::plain(TEXT_SIZE + 1), 0);
        for warning in &variant.warnings {
            self.write(warning, Pen::plain(TEXT_SIZE - 1).coloured(palette().warning), 0);
        }
        let place = if is_wide {
            Rect::new(whole.right() - START_POSITION, whole.y, START_POSITION, START_POSITION)
        } else {
            let top = self.column.y + PADDING;
            self.column.y = top + (view_height - top - GLIMPSE).min(whole.w).max(DIAGRAM);
            Rect { y: top, h: self.column.y - top, ..whole }
        };
        self.flow.put(place, move |area| look.draw_with_seams(&start, area));
        match variant.about.rules.as_str() {
            "" => self.particulars("How to win"),
            rules => self.section("How to play and win", rules),
        }
        self.section("The labels", &labels(&variant.rules.board));
        self.column = Rect { y: self.flow.height, ..whole };
    }

    /// The rules as the tables have them. They follow the pieces if the author has told them too.
    fn particulars(&mut self, title_of_endings: &str) {
        let rules = &self.look.variant.rules;
        self.list(title_of_endings, &describe::endings(rules));
        self.list("Every move", &describe::move_laws(rules));
        self.list("Sides, turns and board", &describe::setting(rules));
        self.list("Blows", &describe::combat(rules));
    }

    /// What a built-in game's own text leaves to the tables: its blows, and its draws if it names none.
    fn untold(&mut self) {
        let Variant { rules, about, .. } = &*self.look.variant;
        let mut draws = describe::endings(rules);
        draws.retain(|sentence| sentence.contains("draw") && !about.rules.contains("draw"));
        self.list("Draws", &draws);
        self.list("Blows", &describe::combat(rules));
    }

    fn list(&mut self, title: &str, sentences: &[String]) {
        if !sentences.is_empty() {
            self.heading(title);
        }
        sentences.iter().for_each(|sentence| self.bullet(sentence));
    }

    fn heading(&mut self, title: &str) {
        self.column.y += 20;
        self.write(title, Pen::bold(17).coloured(palette().accent), 6);
    }

    fn section(&mut self, title: &str, text: &str) {
        if !text.trim().is_empty() {
            self.heading(title);
        }
        for paragraph in paragraphs(text) {
            match paragraph.strip_prefix("- ") {
                Some(item) => self.bullet(item),
                None => self.write(&paragraph, Pen::plain(TEXT_SIZE), 8),
            }
        }
    }

    fn write(&mut self, text: &str, pen: Pen, space_below: i32) {
        let column = Rect { w: self.column.w.min(WIDEST_TEXT), ..self.column };
        self.column.y = self.flow.write(text, pen, column).y + space_below;
    }

    fn bullet(&mut self, text: &str) {
        let column = Rect { w: self.column.w.min(WIDEST_TEXT), ..self.column };
        self.column.y = self.flow.bullet(text, Pen::plain(TEXT_SIZE), column).y + 6;
    }

    /// What the signs in this game's diagrams mean.
    fn key(&mut self, pieces: &[Card]) {
        const LINE: i32 = 22;
        let has_blows = self.look.variant.rules.traits.has_blows;
        let (pen, mut x) = (Pen::muted(TEXT_SIZE - 1), self.column.x);
        for sign in pieces.iter().flat_map(|card| Sign::used_by(&card.reach)).unique().sorted() {
            let width = LINE + pen.width(sign.meaning(has_blows)) + 24;
            if x + width > self.column.right() {
                (x, self.column.y) = (self.column.x, self.column.y + LINE);
            }
            self.flow.put(Rect::new(x, self.column.y, width, LINE), move |area| {
                let (mark, words) = area.split_left(LINE + 4);
                sign.draw_alone(mark.inset(1, 1));
                pen.write(sign.meaning(has_blows), words, Align::Left);
            });
            x += width;
        }
        self.column.y += LINE + PADDING;
    }

    /// A card for each piece, in as many columns as fit.
    fn cards<T>(&mut self, pieces: &[T], fill: impl Fn(&T, &mut Flow, Rect)) {
        let across = (self.column.w / NARROWEST_CARD).max(1);
        let width = (self.column.w + PADDING) / across - PADDING;
        for row in pieces.chunks(across as usize) {
            let first = Rect { w: width, ..self.column };
            self.flow.cards(row, first, PADDING, &fill);
            self.column.y = self.flow.height + PADDING;
        }
    }
}

/// How a board of more than two axes is labelled. A flat one needs no words.
fn labels(board: &Board) -> String {
    let (further, Some(last)) = (&AXIS_NAMES[2..board.axes().len().max(2)], board.cells().last())
    else {
        return String::new();
    };
    if further.is_empty() {
        return String::new();
    }
    format!(
        "Each small board shows two axes: x across and y up. Its title, such as “{}”, gives its place \
         along {}, counted from 1. The letters and numbers run on from board to board, so that every \
         cell has a name of its own for typing a move. Point at a cell to see its neighbours along each axis.",
        coordinates(board, last, 2),
        all_of(further),
    )
}

/// A game file's lines run on, until an empty one or one that begins an item of a list with `- `.
fn paragraphs(text: &str) -> Vec<String> {
    let lines = text.lines().map(str::trim).collect_vec();
    let runs_on =
        |line: &&str, next: &&str| !line.is_empty() && !next.is_empty() && !next.starts_with("- ");
    lines
        .chunk_by(runs_on)
        .map(|lines| lines.join(" "))
        .filter(|paragraph| !paragraph.is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::{paragraphs, pieces_to_explain};
    use crate::variant::Variant;

    #[test]
    fn lines_run_on_until_a_gap_or_an_item() {
        assert_eq!(
            paragraphs("one\ntwo\n\nthree:\n- four\n  five\n- six\n"),
            ["one two", "three:", "- four five", "- six"]
        );
    }

    #[test]
    fn every_piece_is_explained_once_however_many_ways_it_can_face() {
        let explained = |game| pieces_to_explain(&Variant::load(game).unwrap().rules).len();
        assert_eq!([explained("chess"), explained("rotary"), explained("scirocco")], [6, 7, 36]);
    }
}
