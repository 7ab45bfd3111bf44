//! The marks drawn on cells. Each has a shape of its own, so that none depends on colour.

use fltk::enums::Color;

use crate::window::widgets::palette::on_board;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mark {
    /// The way a track runs, in degrees clockwise from up.
    Heading(i16),
    /// A dotted ring on each cell that an aura reaches.
    Aura,
    /// No drawing, but a faint tint, on the squares of the other moves since the player's own.
    EarlierMove,
    /// A faint cross where a piece has just fallen.
    Fallen,
    /// Corner brackets on the squares of the last move.
    LastMove,
    /// A glow and a spiked ring behind a royal piece.
    Check,
    /// Frost and a snowflake.
    Frozen,
    /// A padlock on a piece that is held for one turn.
    Held,
    /// A chevron pointing up on a piece that an aura helps, or down on one that it hinders.
    Boosted(bool),
    /// A dot on an empty destination.
    Move,
    /// A diamond in place of the dot.
    LentMove,
    /// A warning triangle in place of the dot.
    LosingMove,
    /// A ring round a destination where something is taken.
    Capture,
    /// A ring of dashes round a destination where something is hit and nothing taken.
    Blow,
    /// A double ring and a plus sign on a piece that can be healed.
    Heal,
    /// A broken ring round a piece that is changed places with, or that can act where it stands.
    Meet,
    /// A small diamond in a corner.
    AlsoLent,
    /// A small warning triangle in a corner.
    AlsoLosing,
    /// An arrow that turns back, on a target that would survive and keep the attacker out.
    AlsoRepelled,
    /// Cross-hairs on a target that is struck from where the piece stands.
    AlsoShot,
    /// A cross on a piece that the move under the pointer would take.
    Victim,
    /// Arrows on a piece that the move would shift or change.
    Affected,
    /// A dashed ring and a minus sign on what may be sacrificed.
    Sacrifice,
}

const TRIANGLE: &str = "M50 33 68 64H32Z";
const DIAMOND: &str = "M50 32 68 50 50 68 32 50Z";

impl Mark {
    /// Whether the mark lies under the piece.
    pub fn is_beneath(self) -> bool {
        self <= Mark::Check || matches!(self, Mark::Capture | Mark::Blow | Mark::Meet)
    }

    /// The mark as a picture the size of a piece.
    pub fn svg(self) -> String {
        let drawing = self.drawing();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100"><g fill="none" stroke-linecap="round" stroke-linejoin="round">{drawing}</g></svg>"#
        )
    }

    fn drawing(self) -> String {
        let colours = on_board();
        let [ink, accent, danger, warning, lent, ice, white, healing, aura] = [
            colours.ink,
            colours.accent,
            colours.danger,
            colours.warning,
            colours.lent,
            colours.ice,
            colours.on_accent,
            colours.healing,
            colours.aura,
        ]
        .map(|colour: Color| colour.to_hex_str());
        match self {
            Mark::Heading(degrees) => format!(
                r#"<path transform="rotate({degrees} 50 50)" d="M36 56 50 42 64 56" stroke="{ink}" stroke-width="6" opacity=".2"/>"#
            ),
            Mark::Aura => format!(
                r#"<circle cx="50" cy="50" r="45" stroke="{aura}" stroke-width="4.5" stroke-dasharray=".1 11.68"/>"#
            ),
            Mark::EarlierMove => String::new(),
            Mark::Fallen => format!(
                r#"<path d="M36 40 64 68M64 40 36 68" stroke="{danger}" stroke-width="7" opacity=".45"/>"#
            ),
            Mark::Boosted(helps) => {
                let (colour, y, chevrons) = match helps {
                    true => (&aura, 2, "M-6 0 0-6 6 0M-6 7 0 1 6 7"),
                    false => (&warning, 28, "M-6 0 0 6 6 0M-6-7 0-1 6-7"),
                };
                let badge = badge(colour, &white, chevrons);
                format!(r#"<g transform="translate(-50 {y}) scale(.8)">{badge}</g>"#)
            }
            Mark::Blow => format!(
                r#"<circle cx="50" cy="50" r="44" stroke="{danger}" stroke-width="7" stroke-dasharray="10 13.04"/>"#
            ),
            Mark::Heal => format!(
                r#"<circle cx="50" cy="50" r="45" stroke="{healing}" stroke-width="9"/><circle cx="50" cy="50" r="45" stroke="{white}" stroke-width="2.5"/>{}"#,
                badge(&healing, &white, "M-8-1H8V1H-8ZM-1-8H1V8H-1Z")
            ),
            Mark::AlsoRepelled => {
                badge(&danger, &white, "M-4 7H2A5.5 5.5 0 0 0 2-4H-7M-3-8-7-4-3 0")
            }
            Mark::AlsoShot => badge(&danger, &white, "M0-10V-4M0 4V10M-10 0H-4M4 0H10M0 0V.1"),
            Mark::LastMove => format!(
                r#"<path d="M7 20V7H20M80 7H93V20M93 80V93H80M20 93H7V80" stroke="{ink}" stroke-width="3" opacity=".5"/>"#
            ),
            Mark::Check => format!(
                r#"<path d="{}" fill="{danger}" fill-opacity=".55" stroke="{danger}" stroke-width="3"/>"#,
                burst()
            ),
            Mark::Frozen => format!(
                r#"<rect x="5" y="5" width="90" height="90" rx="16" fill="{ice}" fill-opacity=".3" stroke="{ice}" stroke-width="2.5"/>{}"#,
                badge(&ice, &white, "M0-9V9M-7.8-4.5 7.8 4.5M-7.8 4.5 7.8-4.5")
            ),
            Mark::Held => format!(
                r#"<rect x="5" y="5" width="90" height="90" rx="16" stroke="{ice}" stroke-width="4"/>{}"#,
                badge(&ice, &white, "M-6-1H6V7H-6ZM-5 2H5M-5 4H5M-4-1V-5A4 4 0 0 1 4-5V-1")
            ),
            Mark::Move => {
                format!(r#"<circle cx="50" cy="50" r="14" fill="{accent}" opacity=".8"/>"#)
            }
            Mark::LentMove => {
                format!(r#"<path d="{DIAMOND}" fill="{lent}" stroke="{white}" stroke-width="3"/>"#)
            }
            Mark::LosingMove => format!(
                r#"<path d="{TRIANGLE}" stroke="{white}" stroke-width="11"/><path d="{TRIANGLE}" fill="{warning}" stroke="{warning}" stroke-width="6"/><path d="M50 43V53M50 60V60.5" stroke="{white}" stroke-width="4.5"/>"#
            ),
            Mark::Capture => format!(
                r#"<circle cx="50" cy="50" r="44" fill="{danger}" fill-opacity=".16" stroke="{danger}" stroke-width="7"/>"#
            ),
            Mark::Meet => format!(
                r#"<circle cx="50" cy="50" r="44" stroke="{accent}" stroke-width="6" stroke-dasharray="21 13.5"/>"#
            ),
            Mark::AlsoLent => in_corner(-30, &Mark::LentMove.drawing()),
            Mark::AlsoLosing => in_corner(29, &Mark::LosingMove.drawing()),
            Mark::Victim => format!(
                r#"<path d="M32 34 68 70M68 34 32 70" stroke="{white}" stroke-width="13"/><path d="M32 34 68 70M68 34 32 70" stroke="{danger}" stroke-width="8"/>"#
            ),
            Mark::Affected => badge(&accent, &white, "M-8-4H8L4-8M8 4H-8L-4 8"),
            Mark::Sacrifice => format!(
                r#"<circle cx="50" cy="50" r="45" stroke="{lent}" stroke-width="4" stroke-dasharray="6 8.1"/>{}"#,
                badge(&lent, &white, "M-8-1H8V1H-8Z")
            ),
        }
    }
}

/// A line drawing on a small disc in the top right corner.
fn badge(disc: &str, ink: &str, path: &str) -> String {
    format!(
        r#"<g transform="translate(81 19)"><circle r="15" fill="{disc}" stroke="{ink}" stroke-width="2"/><path d="{path}" stroke="{ink}" stroke-width="3"/></g>"#
    )
}

/// A drawing made for the middle of the cell, moved to the top and `dx` to the right.
fn in_corner(dx: i32, drawing: &str) -> String {
    format!(
        r#"<g transform="translate({} 20) scale(.8) translate(-50 -50)">{drawing}</g>"#,
        50 + dx
    )
}

/// The outline of a star with twelve points.
fn burst() -> String {
    let corner = |step: u8| {
        let radius = if step.is_multiple_of(2) { 48.0 } else { 38.0 };
        let (sin, cos) = (f32::from(step) * 15.0).to_radians().sin_cos();
        format!("{:.1} {:.1} ", 50.0 + radius * sin, 50.0 - radius * cos)
    };
    format!("M{}Z", (0..24).map(corner).collect::<String>())
}
