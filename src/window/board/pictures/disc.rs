//! Pictures on round wooden pieces, as in xiangqi.

use super::figure::placed;
use super::ink::Ink;
use super::{lettering, standing};
use crate::variant::pictures::{Composition, Part, Subject};

/// Some figures, and their character for the first side and for the other sides.
pub type Characters = (&'static [&'static str], [&'static str; 2]);

const CHARACTERS: [Characters; 7] = [
    (&["king"], ["帥", "將"]),
    (&["guard", "general"], ["仕", "士"]),
    (&["elephant"], ["相", "象"]),
    (&["knight"], ["傌", "馬"]),
    (&["rook", "chariot"], ["俥", "車"]),
    (&["cannon"], ["炮", "砲"]),
    (&["pawn", "soldier"], ["兵", "卒"]),
];

/// It leaves room for the ring of a capture and the points of a check, which lie beneath a piece.
const RADIUS: f32 = 40.0;

/// A disc and whose it is. What it bears is upright from every seat.
pub struct Disc<'a> {
    pub picture: &'a Composition<'a>,
    pub ink: Ink,
    pub is_first_side: bool,
}

impl Disc<'_> {
    /// The disc with its character or its letters, or with its figure if it has neither.
    pub fn with_character(&self) -> String {
        let Some(text) = self.text(&CHARACTERS) else { return self.with_figure() };
        let lacquer = self.lacquer();
        let ring = format!(
            r#"<circle cx="50" cy="50" r="34" fill="none" stroke="{lacquer}" stroke-width="1.8"/>"#
        );
        self.blank() + &ring + &lettering::write(text, (50.0, 50.0), 49.0, 49.0, lacquer)
    }

    /// The disc with a chess figure.
    pub fn with_figure(&self) -> String {
        self.blank() + &placed(&standing::draw(self.picture, ""), (50.0, 47.5), 0.72)
    }

    /// What is written on it, if anything.
    pub fn text(&self, characters: &[Characters]) -> Option<&str> {
        if let Some(text) = self.picture.writable_characters() {
            return Some(text);
        }
        match self.picture.only_part()? {
            Part { upside_down: true, .. } | Part { promoted: true, .. } => None,
            Part { subject: Subject::Letters(text), .. } => Some(text),
            Part { subject, .. } => {
                let is_it = |name: &&'static str| *subject == Subject::Figure(name);
                let (_, pair) = characters.iter().find(|(names, _)| names.iter().any(is_it))?;
                Some(pair[usize::from(!self.is_first_side)])
            }
        }
    }

    pub fn lacquer(&self) -> &'static str {
        self.ink.body[if self.ink.is_light() { 0 } else { 2 }]
    }

    /// The colours of its face and its edge. A light lacquer needs dark wood to show against.
    pub fn wood(&self) -> (&'static str, &'static str) {
        if self.ink.is_light() { ("#7a5230", "#573920") } else { ("#fdf3d8", "#c9a466") }
    }

    fn blank(&self) -> String {
        let (wood, edge) = self.wood();
        let circle = |y: f32, colour: &str| {
            format!(
                r##"<circle cx="50" cy="{y}" r="{RADIUS}" fill="{colour}" stroke="#4b3419" stroke-width="1.6"/>"##
            )
        };
        circle(52.5, edge) + &circle(50.0, wood)
    }
}
