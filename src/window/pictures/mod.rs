//! The pieces' pictures, as SVG documents on a 100 by 100 canvas.
//!
//! A kind's `picture` is read as a [`Picture`], drawn standing or on a wedge as the set says, marked with the
//! piece's directions or state, and painted in its side's [`Ink`].

mod bearings;
mod figure;
mod ink;
mod lettering;
mod picture;
mod standing;
mod state;
#[cfg(test)]
mod tests;
mod wedge;

use crate::board::Side;
use crate::tables::{Piece, Rules};
use crate::variant::Variant;
pub use bearings::remoteness;
use ink::Ink;
use picture::Picture;
use wedge::Wedge;

/// A style of pieces that a game can be shown in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set {
    pub name: &'static str,
    pub title: &'static str,
}

const SETS: [Set; 5] = [
    Set { name: "staunton", title: "Staunton" },
    Set { name: "traditional", title: "Traditional" },
    Set { name: "kanji", title: "Kanji" },
    Set { name: "western", title: "Western" },
    Set { name: "diagram", title: "Move diagrams" },
];

/// The sets that a game offers, its default first. There is always one.
pub fn sets(variant: &Variant) -> Vec<Set> {
    let known = |name: &String| SETS.into_iter().find(|set| set.name == name);
    let offered: Vec<Set> = variant.look.sets.iter().filter_map(known).collect();
    if offered.is_empty() { vec![SETS[0]] } else { offered }
}

/// A piece as it is seen on the board. A flipped board is seen from the second side.
pub fn piece_svg(rules: &Rules, piece: Piece, set: &str, flipped: bool) -> String {
    let kind = rules.kind(piece.kind);
    let picture = Picture::read(&kind.picture, &kind.id);
    let side = piece.side.index();
    let wedge =
        Wedge { picture: &picture, side, points_down: (piece.side == Side::FIRST) == flipped };
    let (drawing, ink) = match set {
        "kanji" => (wedge.with_kanji(), wedge.ink()),
        "western" => (wedge.with_figure(), wedge.ink()),
        "diagram" => (wedge.with_moves(&bearings::of(rules, piece), &kind.id), wedge.ink()),
        _ => (standing::draw(&picture, set), Ink::of_side(side)),
    };
    ink.document(&state::shown_on(drawing, rules, piece, flipped))
}
