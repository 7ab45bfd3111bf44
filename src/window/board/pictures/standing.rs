//! Pictures as figures that stand on the board, as in the Staunton set.

use super::figure::{self, placed, turned};
use super::{lettering, own};
use crate::variant::pictures::{Composition, Part, Subject};

/// Where a full-sized figure's foot is, below the middle of the canvas.
const FOOT: f32 = 40.0;

pub fn draw(picture: &Composition, set: &str) -> String {
    let group = side_by_side(&picture.parts, set);
    match &picture.badge {
        None => group,
        // Letters can be read on a small disc, which leaves the side's colour more room.
        Some(Part { subject: Subject::Letters(text), .. }) => {
            let centre = (76.0, 26.0);
            let letters = lettering::write(text, centre, 35.0, 31.0, "#26201b");
            standing_at(&group, 40.0, 0.94) + &disc(centre, 22.0) + &letters
        }
        Some(badge) => {
            let figure = placed(&part(badge, set), (65.0, 41.0), 0.66);
            disc((65.0, 42.0), 33.0) + &figure + &standing_at(&group, 23.0, 0.76)
        }
    }
}

/// The parts overlap, the first in front and on the left.
fn side_by_side(parts: &[Part], set: &str) -> String {
    let (scale, places): (f32, &[f32]) = match parts {
        [only] => return part(only, set),
        [_, _] => (0.74, &[31.0, 69.0]),
        _ => (0.6, &[24.0, 50.0, 76.0]),
    };
    parts
        .iter()
        .zip(places)
        .rev()
        .map(|(each, &x)| standing_at(&part(each, set), x, scale))
        .collect()
}

fn standing_at(drawing: &str, x: f32, scale: f32) -> String {
    placed(drawing, (x, 50.0 + FOOT * (1.0 - scale)), scale)
}

fn part(part: &Part, set: &str) -> String {
    let mut drawing = match &part.subject {
        Subject::Figure(name) => figure::drawing(name, set).to_owned(),
        Subject::Own(picture) => own::medal(picture),
        Subject::Letters(text) => {
            figure::drawing("token", set).to_owned()
                + &lettering::write(text, (50.0, 41.0), 50.0, 46.0, "gray")
        }
    };
    if part.upside_down {
        drawing = turned(&drawing, 180.0);
    }
    if part.promoted {
        drawing += &placed(figure::drawing("star", set), (83.0, 17.0), 0.32);
    }
    drawing
}

/// A badge sits on a disc of its own, so that it reads as a label and not as a second piece.
fn disc((x, y): (f32, f32), radius: f32) -> String {
    format!(r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#dfb860" stroke-width="2"/>"##)
}
