//! The pieces' pictures, as SVG documents on a 100 by 100 canvas.

mod figure;
mod ink;
mod lettering;
mod picture;
mod standing;
mod wedge;

use ink::Ink;
use picture::Picture;
use wedge::Wedge;

/// Any picture, in the colours of the side with this index. An unknown set is the Staunton one.
pub fn svg(picture: &str, side: usize, set: &str) -> String {
    let picture = Picture::read(picture, None);
    let wedge = Wedge { picture: &picture, side, points_down: side != 0 };
    let wedge_ink = if wedge.is_promoted() { ink::RED } else { Ink::of_side(side) };
    match set {
        "kanji" | "diagram" => wedge_ink.document(&wedge.with_kanji()),
        "western" => wedge_ink.document(&wedge.with_figure()),
        _ => Ink::of_side(side).document(&standing::draw(&picture, set)),
    }
}
