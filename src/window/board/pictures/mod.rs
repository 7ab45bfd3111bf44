//! The pieces' pictures, as SVG documents on a 100 by 100 canvas.
//!
//! A kind's `picture` is read as a [`Composition`], drawn standing or on a flat piece as the set says,
//! marked with the piece's directions or state, and painted in its side's [`Ink`].

mod bearings;
mod disc;
mod figure;
mod ink;
mod lettering;
mod octagon;
mod own;
mod standing;
mod state;
#[cfg(test)]
mod tests;
mod tile;
mod wedge;

pub use bearings::remoteness;
use disc::Disc;
use fltk::enums::Color;
use ink::Ink;
use wedge::Wedge;

use super::layout::Layout;
use crate::board::{Cell, Side};
use crate::tables::Piece;
use crate::variant::pictures::{Composition, Pictures, SETS, Set};
use crate::variant::{Bitmap, Variant};
use crate::window::geometry::Rect;

/// The pictures that a rule file brings, with ours where it has none.
const AUTHORS: Set = Set { name: "author", title: "The author's" };

/// The sets that a game offers, its default first. There is always one.
pub fn sets(variant: &Variant) -> Vec<Set> {
    if variant.look.scenery.as_ref().is_some_and(|scenery| !scenery.pieces.is_empty()) {
        return vec![AUTHORS, Set { name: "figures", ..SETS[0] }];
    }
    let known = |name: &String| SETS.into_iter().find(|set| set.name == name);
    let offered: Vec<Set> = variant.look.sets.iter().filter_map(known).collect();
    if offered.is_empty() { vec![SETS[0]] } else { offered }
}

/// A piece as it is seen on the board. A flipped board is seen from the second side.
pub fn piece_svg(variant: &Variant, piece: Piece, set: &str, flipped: bool) -> String {
    if let Some(bitmap) = bitmap(variant, piece, set) {
        return own::bitmap(bitmap);
    }
    let rules = &variant.rules;
    let kind = rules.kind(piece.kind);
    let picture =
        Composition::read(&variant.drawn_as[piece.kind.index()], &kind.id, &variant.pictures);
    let side = variant.look.colour(piece.side);
    let heading = bearings::forward(&rules.board, piece.side);
    let (view, is_coloured) = (if flipped { 180.0 } else { 0.0 }, rules.sides.len() > 2);
    let wedge = Wedge { picture: &picture, side, heading, view, is_coloured };
    let is_first_side = piece.side == Side::FIRST;
    let disc = Disc { picture: &picture, ink: Ink::of_side(side), is_first_side };
    let (drawing, ink) = match set {
        "kanji" => (wedge.with_kanji(), wedge.ink()),
        "western" => (wedge.with_figure(), wedge.ink()),
        "diagram" => (wedge.with_moves(&bearings::of(rules, piece), &kind.id), wedge.ink()),
        "hanzi" => (disc.with_character(), disc.ink),
        "discs" => (disc.with_figure(), disc.ink),
        "janggi" => (octagon::draw(&disc), disc.ink),
        // The tile has the side's colour, so its figure is always a light one.
        "tiles" => (
            tile::draw(&picture, Ink::of_side(side), &bearings::of(rules, piece), (heading, view)),
            Ink::of_side(0),
        ),
        _ => (standing::draw(&picture, set), Ink::of_side(side)),
    };
    ink.document(&state::shown_on(drawing, rules, piece, flipped))
}

/// Where a piece on a cell is drawn. An author's picture keeps its size against the board.
pub fn place(variant: &Variant, layout: &Layout, cell: Cell, piece: Piece, set: &str) -> Rect {
    match layout.canvas.zip(bitmap(variant, piece, set)) {
        Some((canvas, bitmap)) => canvas.square_for(bitmap, layout.bounds(cell).centre()),
        None => layout.stand(cell),
    }
}

fn bitmap<'v>(variant: &'v Variant, piece: Piece, set: &str) -> Option<&'v Bitmap> {
    variant.look.scenery.as_ref().filter(|_| set == AUTHORS.name)?.bitmap(piece)
}

/// What a piece whose `picture` is this text would look like, standing, in a side's colour.
pub fn picture_svg(own: &Pictures, picture: &str, letters: &str, side: Side) -> String {
    let drawing = standing::draw(&Composition::read(picture, letters, own), SETS[0].name);
    Ink::of_side(side.index()).document(&drawing)
}

/// A pawn that stands for a side, in the colour that its game gives it.
pub fn side_svg(variant: Option<&Variant>, side: Side) -> String {
    let colour = variant.map_or(side.index(), |variant| variant.look.colour(side));
    Ink::of_side(colour).document(figure::drawing("pawn", SETS[0].name))
}

/// The colour of a side's pieces.
pub fn side_colour(variant: &Variant, side: Side) -> Color {
    Color::from_hex_str(Ink::of_side(variant.look.colour(side)).body[1]).unwrap_or(Color::Black)
}

/// A picture that the board shows through.
pub fn faded(document: &str) -> String {
    document.replacen("<svg ", r#"<svg opacity=".35" "#, 1)
}
