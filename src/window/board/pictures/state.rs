//! Shows which form a piece is in: the way it faces, that it is out of action, or a tag with its state.

use super::bearings::{self, Bearing};
use super::figure::{placed, turned};
use super::lettering;
use crate::tables::{Kind, Piece, Rules};

pub fn shown_on(drawing: String, rules: &Rules, piece: Piece, flipped: bool) -> String {
    let kind = rules.kind(piece.kind);
    let lookalikes: Vec<&Kind> = rules
        .kinds
        .iter()
        .filter(|other| other.picture == kind.picture && other.state != kind.state)
        .collect();
    match &kind.state {
        _ if kind.facing.is_some() => {
            with_directions(&drawing, &bearings::of(rules, piece), flipped)
        }
        Some(_) if rules.move_rules(piece.side, piece.kind).is_empty() => toppled(&drawing),
        Some(state) if !lookalikes.is_empty() => drawing + &tag(&abbreviation(state, &lookalikes)),
        _ => drawing,
    }
}

/// The figure on a turntable, with an arrowhead for each way that it can go.
fn with_directions(drawing: &str, bearings: &[Bearing], flipped: bool) -> String {
    const TURNTABLE: &str = r##"<circle cx="50" cy="50" r="34" fill="#e8590c" fill-opacity=".16" stroke="#e8590c" stroke-width="2"/>"##;
    let arrowhead = |bearing: &Bearing| {
        // A cell has more room towards its corners.
        let tip = if bearing.right == 0.0 || bearing.up == 0.0 { 1.5 } else { -6.0 };
        let shape = format!(
            r##"<path d="M50 {tip} l16 23 l-16 -5 l-16 5Z" fill="#e8590c" stroke-width="2.2"/>"##
        );
        turned(&shape, bearing.degrees() + if flipped { 180.0 } else { 0.0 })
    };
    let arrowheads: String = bearings.iter().map(arrowhead).collect();
    TURNTABLE.to_owned() + &arrowheads + &placed(drawing, (50.0, 50.0), 0.7)
}

/// The figure on its side, seeing stars.
fn toppled(drawing: &str) -> String {
    const STAR: &str =
        r#"<path d="M50 6 L61 39 L94 50 L61 61 L50 94 L39 61 L6 50 L39 39Z" fill="gold"/>"#;
    let stars = [((17.0, 24.0), 0.2), ((34.0, 14.0), 0.16), ((50.0, 21.0), 0.13)];
    let stars: String =
        stars.into_iter().map(|(centre, scale)| placed(STAR, centre, scale)).collect();
    placed(&turned(drawing, -96.0), (50.0, 63.0), 0.86) + &stars
}

fn tag(letters: &str) -> String {
    const DISC: &str = r##"<circle cx="17" cy="17" r="14.5" fill="#dfb860" stroke-width="2"/>"##;
    DISC.to_owned() + &lettering::write(letters, (17.0, 17.0), 24.0, 23.0, "#26201b")
}

/// A state's initial, and its last letter too if another form's state begins the same way.
fn abbreviation(state: &str, lookalikes: &[&Kind]) -> String {
    let mut letters = state.chars();
    let Some(initial) = letters.next() else { return String::new() };
    let mut others = lookalikes.iter().filter_map(|other| other.state.as_deref());
    let is_shared = others.any(|other| other.starts_with(initial));
    initial.to_uppercase().chain(letters.next_back().filter(|_| is_shared)).collect()
}
