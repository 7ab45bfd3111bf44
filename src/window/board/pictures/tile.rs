//! Pictures on square tiles that show the ways in which they move, as in dobutsu shogi.

use super::bearings::Bearing;
use super::figure::{placed, turned};
use super::ink::Ink;
use super::standing;
use crate::variant::pictures::Composition;

/// How far the marks are from the middle of the tile.
const RIM: f32 = 36.5;

/// A tile in its side's colour, with a figure that faces the way that its side does. `heading` is
/// that way, and `view` how far the board is turned, in degrees clockwise.
pub fn draw(
    picture: &Composition<'_>,
    ink: Ink,
    bearings: &[Bearing],
    (heading, view): (f32, f32),
) -> String {
    let mark = |way: &Bearing| {
        let way = way.seen_facing(heading);
        let pitch = RIM / way.right.abs().max(way.up.abs()).max(f32::EPSILON);
        way.mark((50.0 + way.right * pitch, 50.0 - way.up * pitch), 0.75)
    };
    let marks: String = bearings.iter().map(mark).collect();
    let figure = placed(&standing::draw(picture, ""), (50.0, 51.0), 0.68);
    let tile = format!(
        r##"<rect x="5" y="5" width="90" height="90" rx="9" fill="{}" stroke="{}"/>
<g fill="#c0221a" stroke="none">{marks}</g>{figure}"##,
        ink.shine, ink.shadow
    );
    turned(&placed(&tile, (50.0, 50.0), 0.94), heading + view)
}
