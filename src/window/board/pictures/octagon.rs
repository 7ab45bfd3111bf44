//! Pictures on eight-sided pieces of three sizes, as in janggi.

use super::disc::{Characters, Disc};
use super::figure::placed;
use super::{lettering, standing};

/// The first side's are those of Cho, and the other sides' those of Han.
const CHARACTERS: [Characters; 7] = [
    (&["king"], ["楚", "漢"]),
    (&["guard", "general"], ["士", "士"]),
    (&["elephant"], ["象", "象"]),
    (&["knight"], ["馬", "馬"]),
    (&["rook", "chariot"], ["車", "車"]),
    (&["cannon"], ["包", "包"]),
    (&["pawn", "soldier"], ["卒", "兵"]),
];

const SMALL: [&str; 4] = ["guard", "general", "pawn", "soldier"];

/// A disc cut to an octagon, with its character or its letters, or with its figure if it has neither.
pub fn draw(disc: &Disc<'_>) -> String {
    let scale = match disc.picture.figure() {
        Some("king") => 1.0,
        Some(figure) if SMALL.contains(&figure) => 0.7,
        _ => 0.86,
    };
    let (wood, edge) = disc.wood();
    let octagon = |y: f32, colour: &str| {
        format!(
            r##"<path d="M32 {y} h36 l25 25 v36 l-25 25 h-36 l-25 -25 v-36Z" fill="{colour}" stroke="#4b3419" stroke-width="1.8"/>"##
        )
    };
    let face = match disc.text(&CHARACTERS) {
        Some(text) => lettering::write(text, (50.0, 49.0), 62.0, 66.0, disc.lacquer()),
        None => placed(&standing::draw(disc.picture, ""), (50.0, 47.0), 0.76),
    };
    placed(&(octagon(9.5, edge) + &octagon(6.0, wood) + &face), (50.0, 50.0), scale)
}
