//! Pictures on wooden wedges that point at the opponent, as in shogi.

use super::bearings::Bearing;
use super::figure::{self, placed, turned};
use super::ink::{self, Ink};
use super::{lettering, standing};
use crate::variant::pictures::{Composition, Part, Subject};

const BLACK_LACQUER: &str = "#1d1611";
const RED_LACQUER: &str = "#c0221a";

/// A figure's wedge: its size, its kanji, and its kanji once promoted.
const CARVINGS: [(&str, f32, &str, &str); 18] = [
    ("king", 1.0, "王", "王"),
    ("rook", 0.98, "飛", "龍"),
    ("bishop", 0.98, "角", "馬"),
    ("gold", 0.95, "金", "金"),
    ("silver", 0.95, "銀", "全"),
    ("knight", 0.92, "桂", "圭"),
    ("lance", 0.89, "香", "杏"),
    ("pawn", 0.86, "歩", "と"),
    ("queen", 1.0, "妃", "妃"),
    ("prince", 1.0, "太", "太"),
    ("elephant", 0.98, "象", "太"),
    ("phoenix", 1.0, "鵬", "鵬"),
    ("hawk", 0.98, "鷹", "鵰"),
    ("stork", 0.95, "鶴", "鶴"),
    ("pheasant", 0.92, "雉", "雉"),
    ("quail", 0.95, "鶉", "鶉"),
    ("swallow", 0.86, "燕", "鴈"),
    ("goose", 0.86, "鴈", "鴈"),
];

/// A wedge and whose it is.
pub struct Wedge<'a> {
    pub picture: &'a Composition<'a>,
    pub side: usize,
    /// The way that its side faces, and how far the board is turned, in degrees clockwise.
    pub heading: f32,
    pub view: f32,
    /// Whether its rim has its side's colour, which it needs among more than two sides.
    pub is_coloured: bool,
}

impl Wedge<'_> {
    /// The colours of a figure on this wedge.
    pub fn ink(&self) -> Ink {
        if self.is_promoted() { ink::RED } else { Ink::of_side(self.side) }
    }

    fn is_promoted(&self) -> bool {
        self.picture.parts.iter().any(|part| part.promoted)
    }

    fn lacquer(&self) -> &'static str {
        if self.is_promoted() { RED_LACQUER } else { BLACK_LACQUER }
    }

    /// The wedge with its kanji or its letters, or with its figure if it has neither.
    pub fn with_kanji(&self) -> String {
        if let Some(characters) = self.picture.writable_characters() {
            return self.with_column(characters);
        }
        let part = self.picture.only_part();
        let text = match (part.and(self.carving()), part) {
            // By custom the first player has the jewelled general, and the second the king.
            (Some(("king", ..)), _) if self.side == 0 => "玉",
            (Some((_, _, _, promoted)), _) if self.is_promoted() => promoted,
            (Some((_, _, plain, _)), _) => plain,
            (None, Some(Part { subject: Subject::Letters(text), .. })) => text,
            _ => return self.with_figure(),
        };
        self.with_line(text)
    }

    fn with_line(&self, text: &str) -> String {
        self.with_face(&lettering::write(text, (50.0, 56.0), 56.0, 56.0, self.lacquer()))
    }

    /// Two characters are written one above the other.
    fn with_column(&self, text: &str) -> String {
        let Some((second, _)) = text.char_indices().nth(1) else { return self.with_line(text) };
        let write = |text, y, size| lettering::write(text, (50.0, y), size, size, self.lacquer());
        self.with_face(&(write(&text[..second], 31.0, 32.0) + &write(&text[second..], 67.5, 42.0)))
    }

    /// The wedge with a chess figure, which stays upright whichever way the wedge points.
    pub fn with_figure(&self) -> String {
        let drawing = match self.picture.only_part() {
            // The red says that it is promoted, so it needs no star.
            Some(Part { subject: Subject::Figure(name), upside_down: false, .. }) => {
                figure::drawing(name, "").to_owned()
            }
            _ => standing::draw(self.picture, ""),
        };
        let (sin, cos) = (self.heading + self.view).to_radians().sin_cos();
        self.with_face("")
            + &placed(&drawing, (50.0 - 6.0 * sin, 50.0 + 6.0 * cos), 0.7 * self.size())
    }

    /// The wedge with the piece's letter, a dot for each step and an arrow for each slide.
    pub fn with_moves(&self, bearings: &[Bearing], id: &str) -> String {
        let bearings: Vec<_> = bearings.iter().map(|way| way.seen_facing(self.heading)).collect();
        let farthest =
            |length: fn(&Bearing) -> f32| bearings.iter().map(length).fold(1.0, f32::max);
        let pitch =
            (21.0 / farthest(|way| way.right.abs())).min(31.0 / farthest(|way| way.up.abs()));
        let mark =
            |way: &Bearing| way.mark((50.0 + way.right * pitch, 56.0 - way.up * pitch * 1.08), 1.0);
        let (marks, lacquer) = (bearings.iter().map(mark).collect::<String>(), self.lacquer());
        let letter =
            lettering::write(id.trim_start_matches('+'), (50.0, 56.0), 26.0, 24.0, lacquer);
        self.with_face(&format!(r#"<g fill="{lacquer}" stroke="none">{marks}</g>{letter}"#))
    }

    /// The wedge with `face` drawn on it as its owner sees it.
    fn with_face(&self, face: &str) -> String {
        let (wood, edge) =
            if self.side == 0 { ("#f9e6b4", "#d9b672") } else { ("#eecb8a", "#c59a55") };
        let colour = Ink::of_side(self.side).body[1];
        let rim = if self.is_coloured { colour } else { "none" };
        let wedge = format!(
            r##"<path d="M50 5 L79 16 L89 94 L11 94 L21 16Z" fill="{edge}" stroke="#4b3419" stroke-width="2"/>
<path d="M50 7 L77.2 17.3 L86.4 89.5 L13.6 89.5 L22.8 17.3Z" fill="{wood}" stroke="{rim}" stroke-width="6"/>{face}"##
        );
        turned(&placed(&wedge, (50.0, 50.0), self.size()), self.heading + self.view)
    }

    fn size(&self) -> f32 {
        self.carving().map_or(0.95, |(_, size, ..)| size)
    }

    fn carving(&self) -> Option<(&'static str, f32, &'static str, &'static str)> {
        let figure = self.picture.figure()?;
        CARVINGS.into_iter().find(|&(name, ..)| name == figure)
    }
}
