//! One piece's card on the rules page: its diagram, its portrait, its stats and its rules in words.

use std::rc::Rc;

use fltk::enums::Align;

use super::diagram;
use super::example::Example;
use super::miniature::{Miniature, draw_on_plinth};
use super::reach::Reach;
use crate::board::Compass;
use crate::describe;
use crate::tables::Rules;
use crate::window::geometry::Rect;
use crate::window::widgets::page::Flow;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;

pub const PADDING: i32 = 12;
pub const DIAGRAM: i32 = 196;
const PORTRAIT: i32 = 52;
/// The size of the diagram of a piece's moves, where one of its captures has the place of honour.
const SMALL_DIAGRAM: i32 = 108;
const STAT_HEIGHT: i32 = 22;
const TEXT_SIZE: i32 = 13;
/// With less room than this beside the diagram, a list of rules goes below it.
const NARROWEST_LIST: i32 = 300;

pub struct Card {
    pub reach: Reach,
    /// What is said of it besides the game file's own help.
    sentences: Vec<String>,
    examples: Vec<Example>,
}

impl Card {
    /// The author's help is enough for a piece's moves, except in a battle, where each setting counts.
    pub fn new(rules: &Rules, reach: Reach) -> Card {
        let piece = reach.piece;
        let mut sentences = Vec::new();
        if describe::is_battle(rules) || rules.kind(piece.kind).help.is_empty() {
            sentences = [describe::moves(rules, piece), describe::powers(rules, piece)].concat();
        }
        sentences.extend(describe::changes(rules, piece));
        Card { examples: Example::all(rules, &reach), reach, sentences }
    }

    pub fn fill(&self, flow: &mut Flow, look: &Rc<Miniature>, card: Rect) {
        let (rules, piece) = (&look.variant.rules, self.reach.piece);
        let kind = rules.kind(piece.kind);
        let inside = card.inset(PADDING, PADDING);
        let (left, words) = inside.split_left(DIAGRAM + PADDING);
        let left = Rect { w: DIAGRAM, ..left };
        let under_diagram = match self.examples.first() {
            Some(example) => put_example(flow, look, example, left),
            None => self.put_diagram(flow, look, left),
        };
        flow.put(Rect::new(words.x, words.y, PORTRAIT, PORTRAIT), {
            let look = Rc::clone(look);
            move |area| draw_on_plinth(&look.picture(piece), area)
        });
        let beside = Rect { y: words.y + 4, ..words.split_left(PORTRAIT + 8).1 };
        let beside = flow.write(&describe::full_name(kind), Pen::bold(TEXT_SIZE + 2), beside);
        let byline = describe::byline(rules, piece.kind).join(" · ");
        let beside = flow.write(&byline, Pen::muted(TEXT_SIZE - 1), beside);
        let below = Rect { y: beside.y.max(words.y + PORTRAIT) + 4, ..words };
        let below = put_stats(flow, &describe::stats(rules, piece.kind), below);
        let mut below = flow.write(&kind.help, Pen::plain(TEXT_SIZE), below).split_top(4).1;
        if words.w < NARROWEST_LIST && self.sentences.len() > 1 && !kind.help.is_empty() {
            below = Rect { y: below.y.max(under_diagram.y + 6), ..inside };
        }
        for sentence in &self.sentences {
            below = flow.bullet(sentence, Pen::plain(TEXT_SIZE - 1), below).split_top(3).1;
        }
        let Some(others) = self.examples.get(1..) else { return };
        let below = flow.write("Its moves", Pen::muted(TEXT_SIZE - 1), below);
        let below = self.put_diagram(flow, look, Rect { w: SMALL_DIAGRAM, ..below });
        let (top, across) =
            (below.y.max(under_diagram.y) + 6, ((inside.w + PADDING) / (DIAGRAM + PADDING)).max(1));
        for (index, example) in (0..).zip(others) {
            let x = inside.x + index % across * (DIAGRAM + PADDING);
            let y = top + index / across * (DIAGRAM + STAT_HEIGHT + 6);
            put_example(flow, look, example, Rect::new(x, y, DIAGRAM, 0));
        }
    }

    /// The diagram is the right way up for the board, so it says so if the piece faces another way.
    fn put_diagram(&self, flow: &mut Flow, look: &Rc<Miniature>, column: Rect) -> Rect {
        let (rules, side) = (&look.variant.rules, self.reach.piece.side);
        let (place, below) = column.split_top(column.w);
        flow.put(place, {
            let (look, reach) = (Rc::clone(look), self.reach.clone());
            move |area| diagram::draw(&look, &reach, area)
        });
        if rules.board.forward(side) == Compass::N {
            return below;
        }
        let (name, heading) = (&rules.side(side).name, describe::heading(&rules.board, side));
        flow.write(&format!("{name} faces {heading}."), Pen::muted(TEXT_SIZE - 1), below)
    }
}

/// A capture over its title. Returns the room below.
fn put_example(flow: &mut Flow, look: &Rc<Miniature>, example: &Example, column: Rect) -> Rect {
    let (place, below) = column.split_top(column.w);
    let (look, own) = (Rc::clone(look), example.clone());
    flow.put(place, move |area| diagram::draw_example(&look, &own, area));
    let title = format!("It takes {}.", example.title.to_lowercase());
    flow.write(&title, Pen::muted(TEXT_SIZE - 1), below)
}

/// A row of labels, such as "Health 10". Returns the room below.
fn put_stats(flow: &mut Flow, stats: &[(&str, i32)], column: Rect) -> Rect {
    let (pen, mut place) = (Pen::bold(TEXT_SIZE - 2), Rect { w: 0, h: STAT_HEIGHT, ..column });
    for (name, value) in stats {
        let text = format!("{name} {value}");
        place.w = pen.width(&text) + 14;
        if place.right() > column.right() {
            (place.x, place.y) = (column.x, place.bottom() + 4);
        }
        flow.put(place, move |area| {
            paint::rounded(area, paint::RADIUS, palette().chosen);
            pen.write(&text, area, Align::Center);
        });
        place.x = place.right() + 4;
    }
    if stats.is_empty() { column } else { Rect { y: place.bottom() + 6, ..column } }
}
