//! The card of a piece whose moves are scripts: its pictures, and what its author says of it.

use std::rc::Rc;

use itertools::Itertools;

use super::card::PADDING;
use super::miniature::{Miniature, draw_on_plinth};
use crate::board::Side;
use crate::tables::{KindId, Piece};
use crate::variant::Variant;
use crate::window::geometry::Rect;
use crate::window::widgets::page::Flow;
use crate::window::widgets::paint::Pen;

const PICTURE: i32 = 52;
const TEXT_SIZE: i32 = 13;
const MOST_PICTURES: usize = 2;

/// Every piece but the markers of which nothing is said.
pub fn kinds_to_show(variant: &Variant) -> Vec<KindId> {
    let rules = &variant.rules;
    let is_marker =
        |kind: KindId| rules.script.as_ref().is_some_and(|it| it.kinds[kind.index()].is_dummy);
    rules.kinds().filter(|&kind| !is_marker(kind) || !rules.kind(kind).help.is_empty()).collect()
}

pub fn fill(flow: &mut Flow, look: &Rc<Miniature>, id: KindId, card: Rect) {
    let (variant, inside) = (&look.variant, card.inset(PADDING, PADDING));
    for (side, place) in owners(variant, id).into_iter().zip(0..) {
        let look = Rc::clone(look);
        let area = Rect::new(inside.x + place * PICTURE, inside.y, PICTURE, PICTURE).inset(1, 1);
        flow.put(area, move |area| draw_on_plinth(&look.picture(Piece::new(side, id)), area));
    }
    let kind = variant.rules.kind(id);
    let words = inside.split_left(MOST_PICTURES as i32 * PICTURE + PADDING).1;
    let words = flow.write(&kind.name, Pen::bold(TEXT_SIZE + 2), words);
    let byline = crate::describe::byline(&variant.rules, id).join(" · ");
    let mut words = flow.write(&byline, Pen::muted(TEXT_SIZE - 1), words).split_top(4).1;
    let more = variant.about.pieces.get(id.index()).map_or("", String::as_str);
    // A piece with no line of help has its description for one.
    let help = Some(kind.help.as_str()).filter(|help| *help != more.replace("\n\n", " "));
    let is_news = |paragraph: &&str| !paragraph.is_empty() && *paragraph != kind.name;
    for paragraph in help.into_iter().chain(more.split("\n\n")).filter(is_news) {
        words = flow.write(paragraph, Pen::plain(TEXT_SIZE), words).split_top(4).1;
    }
}

/// The sides that the author has drawn it for, or that start with it, or else the players.
fn owners(variant: &Variant, kind: KindId) -> Vec<Side> {
    let (rules, start) = (&variant.rules, &variant.start);
    let is_drawn = |side: Side| {
        variant.look.scenery.as_ref().is_some_and(|it| it.pieces.contains_key(&(side, kind)))
    };
    let is_there = |side: Side| {
        start.hand(side, kind) > 0
            || start.pieces().any(|(_, it)| (it.side, it.kind) == (side, kind))
    };
    let owners = rules.sides().filter(|&side| is_drawn(side) || is_there(side)).collect_vec();
    let owners = if owners.is_empty() { rules.players().collect() } else { owners };
    owners.into_iter().take(MOST_PICTURES).collect()
}
