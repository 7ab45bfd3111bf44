//! Setting out a tree: the main line as a score sheet, broken off for comments and side lines.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use fltk::enums::Align;

use crate::board::Side;
use crate::notation::pgn;
use crate::opponent::Clock;
use crate::session::{self, NodeId, Ply, Remark, Review, Tree};
use crate::window::geometry::Rect;
use crate::window::input::tree::Action;
use crate::window::input::{Browse, Command};
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::linked_page::Draft;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;

/// The name of the link that keeps room for a comment that is being typed.
pub const EDITOR: &str = "editor";

const ROW: i32 = 21;
const LINE: i32 = 19;
const NUMBER_WIDTH: i32 = 40;
const WIDEST_COLUMN: i32 = 190;
const INDENT: i32 = 12;
const SPACE: i32 = 5;

/// All that the list is made from.
pub struct Score {
    pub tree: Arc<Tree>,
    pub review: Arc<Review>,
    /// The moves that are not written in SAN.
    pub names: Arc<HashMap<NodeId, String>>,
    pub result: Option<String>,
    pub cursor: Rc<Cell<NodeId>>,
    pub edited: Option<NodeId>,
}

struct Typesetter<'a> {
    score: &'a Score,
    tree: &'a Tree,
    draft: &'a mut Draft,
    /// How far the paragraph in hand is indented, and what is left of its line.
    indent: i32,
    line: Rect,
}

impl Score {
    pub fn set_out(&self, draft: &mut Draft) {
        Typesetter { score: self, tree: &self.tree, draft, indent: 0, line: Rect::default() }
            .game();
    }
}

impl Typesetter<'_> {
    /// Every side's first move of a turn is in one row, and its further moves are under that.
    fn game(&mut self) {
        let (tree, rules) = (self.tree, self.tree.rules());
        let plies =
            || tree.main_line().iter().filter_map(|&node| Some((node, tree[node].ply.as_ref()?)));
        // A neutral side comes after the players, and has a column only if it has had a ply.
        let last =
            rules.players().chain(plies().map(|(_, ply)| ply.side)).max().unwrap_or(Side::FIRST);
        let whole = self.draft.column;
        let width = ((whole.w - NUMBER_WIDTH) / (last.index() as i32 + 1)).min(WIDEST_COLUMN);
        let cell = |side: Side, y| {
            Rect::new(whole.x + NUMBER_WIDTH + side.index() as i32 * width, y, width, ROW)
        };
        if last > Side::SECOND {
            let y = self.draft.row(ROW).y;
            for side in rules.sides().take(last.index() + 1) {
                self.put(&rules.side(side).name, Pen::muted(12), cell(side, y));
            }
        }
        self.draft.link("start", Rect { h: 0, ..whole }, Command::Browse(Browse::To(Tree::START)));
        self.asides(Tree::START);
        // The last ply and its row, while the sheet runs on, and the first row of its turn.
        let (mut before, mut top): (Option<(&Ply, i32)>, i32) = (None, 0);
        for (node, ply) in plies() {
            let y = match before.filter(|(before, _)| before.turn == ply.turn) {
                Some((before, _)) if before.side < ply.side => top,
                Some((before, y)) if before.side == ply.side => y + ROW,
                _ => {
                    top = self.draft.column.y;
                    self.put(
                        &format!("{}.", ply.turn),
                        Pen::muted(TEXT_SIZE),
                        Rect::new(whole.x, top, NUMBER_WIDTH - 2, ROW),
                    );
                    top
                }
            };
            self.draft.column.y = self.draft.column.y.max(y + ROW);
            self.main_move(node, ply, cell(ply.side, y));
            before = Some((ply, y)).filter(|_| !self.asides(node) && !ply.is_edit());
        }
        if let Some(result) = &self.score.result {
            self.draft.write(result, Pen::bold(TEXT_SIZE).coloured(palette().accent));
        } else if tree.main_line().len() == 1 && self.draft.column.y == whole.y {
            self.draft.write("The moves will be listed here.", Pen::muted(TEXT_SIZE));
        }
    }

    fn main_move(&mut self, node: NodeId, ply: &Ply, place: Rect) {
        let is_undone = self.tree.logged_ply(node).is_none();
        let pen = if is_undone { Pen::muted(TEXT_SIZE) } else { Pen::plain(TEXT_SIZE) };
        let time = |remaining| session::clock_face(Clock { remaining, ..Clock::default() });
        let time = ply.notes.time_left.map(time).filter(|_| place.w >= WIDEST_COLUMN * 2 / 3);
        let (name, signs) = (self.name(node), self.signs(node));
        let number = ply.numbered(self.tree.rules());
        let number = number.strip_suffix(ply.text()).unwrap_or_default();
        let label = format!("{number}{name}{signs} {}", time.as_deref().unwrap_or_default());
        self.put_move(node, (label.trim_end(), name + &signs), pen, place);
        if let Some(time) = time {
            self.draft
                .flow
                .put(place.inset(10, 0), move |at| Pen::muted(10).write(&time, at, Align::Right));
        }
    }

    /// What follows a move of the main line. Returns whether there is anything.
    fn asides(&mut self, node: NodeId) -> bool {
        let (tree, top) = (self.tree, self.draft.column.y);
        self.paragraph(INDENT);
        self.comments(node);
        let is_last = tree.main_line().last() == Some(&node);
        let sequels = if is_last { &tree[node].children[..] } else { &[] };
        for &first in tree.alternatives(node).iter().chain(sequels) {
            self.side_line(first, INDENT);
        }
        self.draft.column.y != top
    }

    fn side_line(&mut self, first: NodeId, indent: i32) {
        let (tree, rules) = (self.tree, self.tree.rules());
        self.paragraph(indent);
        let top = self.draft.column.y;
        self.remarks(&tree[first].lead, first);
        let mut is_running = false;
        for node in tree.line_from(first) {
            let Some(ply) = &tree[node].ply else { continue };
            let numbered = ply.numbered(rules);
            let number = numbered.strip_suffix(ply.text()).unwrap_or_default();
            let name = self.name(node) + &self.signs(node);
            let label = format!("({number}{name})");
            let is_reply = is_running && rules.is_duel() && ply.side != Side::FIRST;
            let text = if is_reply { name } else { format!("{number}{name}") };
            let pen = Pen::plain(TEXT_SIZE).coloured(palette().accent);
            let place = self.room_for(Pen::bold(TEXT_SIZE).width(&text));
            self.put_move(node, (&label, text), pen, place);
            let others = if node == first { &[] } else { tree.alternatives(node) };
            is_running = !self.comments(node) && others.is_empty();
            for &other in others {
                self.side_line(other, (indent + INDENT).min(self.draft.column.w / 2));
                self.paragraph(indent);
            }
        }
        let rule =
            Rect::new(self.draft.column.x + indent - 7, top + 3, 2, self.draft.column.y - top - 6);
        self.draft.flow.put(rule, |rule| paint::fill(rule, palette().line));
    }

    /// Returns whether there are any.
    fn comments(&mut self, node: NodeId) -> bool {
        if self.score.edited != Some(node) {
            return self.remarks(&self.tree[node].remarks, node);
        }
        let place = self.draft.row(3 * LINE + 4).inset(0, 2);
        self.draft.flow.put(place, |_| {});
        self.draft.link(EDITOR, place, Action::EditComment);
        self.paragraph(self.indent);
        true
    }

    /// A side line that cannot be played is only words.
    fn remarks(&mut self, remarks: &[Remark], node: NodeId) -> bool {
        let mut has_words = false;
        for remark in remarks {
            let text = match remark {
                Remark::Glyph(_) => continue,
                Remark::Comment(text) => pgn::words_in(text),
                Remark::SideLine(text) => format!("({text})"),
            };
            for word in text.split_whitespace() {
                let pen = Pen::muted(TEXT_SIZE);
                let place = self.room_for(pen.width(word) - 1);
                self.draft.link(format!("{{{word}}}"), place, Command::Browse(Browse::To(node)));
                self.put(word, pen, place);
                has_words = true;
            }
        }
        has_words
    }

    fn paragraph(&mut self, indent: i32) {
        (self.indent, self.line) = (indent, Rect::default());
    }

    /// The place of the paragraph's next word.
    fn room_for(&mut self, width: i32) -> Rect {
        if self.line.w < width + SPACE {
            self.line = self.draft.row(LINE).split_left(self.indent).1;
        }
        let place;
        (place, self.line) = self.line.split_left((width + SPACE).min(self.line.w));
        place
    }

    fn put(&mut self, text: &str, pen: Pen, place: Rect) {
        let text = text.to_owned();
        self.draft.flow.put(place, move |place| pen.write(&text, place, Align::Left));
    }

    fn put_move(&mut self, node: NodeId, (label, text): (&str, String), pen: Pen, place: Rect) {
        self.draft.link(label, place, Command::Browse(Browse::To(node)));
        let cursor = Rc::clone(&self.score.cursor);
        self.draft.flow.put(place, move |place| {
            let mut pen = pen;
            if cursor.get() == node {
                paint::rounded(Rect { x: place.x - 3, ..place }, 4, palette().chosen);
                pen = Pen::bold(pen.size).coloured(palette().accent);
            }
            pen.shrunk_for(&text, place.w - 3).write(&text, place, Align::Left);
        });
    }

    fn name(&self, node: NodeId) -> String {
        let san = self.tree[node].ply.as_ref().map(Ply::text).unwrap_or_default();
        self.score.names.get(&node).map_or(san, String::as_str).to_owned()
    }

    /// What is written after a move: its annotator's signs, or failing those the review's.
    fn signs(&self, node: NodeId) -> String {
        let sign = |remark: &Remark| {
            let &Remark::Glyph(number) = remark else { return None };
            Some(match pgn::glyph_symbol(number) {
                Some(symbol) if symbol.starts_with(['!', '?']) => symbol.to_owned(),
                Some(symbol) => format!(" {symbol}"),
                None => format!(" ${number}"),
            })
        };
        let own: String = self.tree[node].remarks.iter().filter_map(sign).collect();
        let review = self.tree.logged_ply(node).and_then(|ply| self.score.review.of(ply));
        match review.and_then(|review| review.judgement) {
            Some(judgement) if !own.starts_with(['!', '?']) => format!("{}{own}", judgement.sign()),
            _ => own,
        }
    }
}
