//! Every colour the window uses.

use fltk::enums::Color;

/// The colours of the window around the board, and of the marks on it.
pub struct Palette {
    /// Behind everything.
    pub paper: Color,
    /// Lists, fields and pickers.
    pub card: Color,
    /// Headers and alternate rows.
    pub stripe: Color,
    /// Borders.
    pub line: Color,
    pub ink: Color,
    /// Text that matters less.
    pub muted: Color,
    /// The main button, and the marks of a move.
    pub accent: Color,
    /// Text on `accent`.
    pub on_accent: Color,
    /// Behind a chosen row.
    pub chosen: Color,
    /// Errors, check and victims.
    pub danger: Color,
    /// A square where the piece would be lost.
    pub warning: Color,
    /// The last move.
    pub recent: Color,
    /// A move that another piece lends.
    pub lent: Color,
    /// A frozen piece.
    pub ice: Color,
    /// A health bar.
    pub life: Color,
    /// The part of a bar that a blow would take.
    pub blood: Color,
    /// A heal.
    pub healing: Color,
    /// The reach of an aura, and what it adds.
    pub aura: Color,
    /// Armour.
    pub steel: Color,
}

const LIGHT: Palette = Palette {
    paper: Color::from_hex(0xf4f1ea),
    card: Color::from_hex(0xfffefb),
    stripe: Color::from_hex(0xf7f4ed),
    line: Color::from_hex(0xdcd5c7),
    ink: Color::from_hex(0x2b2926),
    muted: Color::from_hex(0x746e63),
    accent: Color::from_hex(0x25695c),
    on_accent: Color::from_hex(0xffffff),
    chosen: Color::from_hex(0xd8e9e2),
    danger: Color::from_hex(0xb9302a),
    warning: Color::from_hex(0xd2601a),
    recent: Color::from_hex(0xf2d03b),
    lent: Color::from_hex(0x6b44b0),
    ice: Color::from_hex(0x2f7fc1),
    life: Color::from_hex(0x5fc45a),
    blood: Color::from_hex(0xff3b30),
    healing: Color::from_hex(0x1f8a3b),
    aura: Color::from_hex(0x7a4fd0),
    steel: Color::from_hex(0x4a6078),
};

/// The palette in use.
pub fn palette() -> &'static Palette {
    &LIGHT
}

/// The colours of a board's cells.
#[derive(Debug, PartialEq)]
pub struct BoardColours {
    pub title: &'static str,
    light: Color,
    dark: Color,
}

/// The boards to choose from, the default first.
pub static BOARD_COLOURS: [BoardColours; 4] = [
    BoardColours::new("Walnut", 0xf0dfbf, 0xb98d66),
    BoardColours::new("Sage", 0xeeeedb, 0x8fa783),
    BoardColours::new("Slate", 0xe3e8ec, 0x8da1b3),
    BoardColours::new("Rosewood", 0xf3e2d6, 0xba8279),
];

impl BoardColours {
    const fn new(title: &'static str, light: u32, dark: u32) -> BoardColours {
        BoardColours { title, light: Color::from_hex(light), dark: Color::from_hex(dark) }
    }

    /// The colour of a cell of this shade (see `Board::shade`).
    pub fn cell(&self, shade: u8, chequered: bool) -> Color {
        match shade {
            _ if !chequered => mix(self.light, self.dark, 0.25),
            0 => self.dark,
            1 => self.light,
            _ => mix(self.light, self.dark, 0.5),
        }
    }

    /// The rim of the board, and the lines between cells of one colour.
    pub fn edge(&self) -> Color {
        mix(self.dark, LIGHT.ink, 0.45)
    }
}

/// `base` with a `share` of `tint` in it.
pub fn mix(base: Color, tint: Color, share: f32) -> Color {
    Color::color_average(tint, base, share)
}
