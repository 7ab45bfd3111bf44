//! Every colour the window uses, by its role, in a light theme and a dark one.
//!
//! The colours of [`palette`] are entries of FLTK's colour map, so a widget or a pen that keeps one
//! follows a change of theme. What is worked out from them, by [`mix`] or `to_hex_str`, does not:
//! work it out while drawing.

use fltk::app;
use fltk::enums::Color;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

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
    /// What is disabled, and lines that must show on a card.
    pub faint: Color,
    /// Behind a piece that is off the board, so that a black one shows as well as a white.
    pub plinth: Color,
    /// Behind a field that has an error in it.
    pub fault: Color,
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
    faint: Color::from_hex(0x9c968b),
    plinth: Color::from_hex(0xfffefb),
    fault: Color::from_hex(0xf8e5e2),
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

const DARK: Palette = Palette {
    paper: Color::from_hex(0x1f1e1c),
    card: Color::from_hex(0x2b2a27),
    stripe: Color::from_hex(0x32302d),
    line: Color::from_hex(0x494641),
    ink: Color::from_hex(0xece7dc),
    muted: Color::from_hex(0xaaa498),
    faint: Color::from_hex(0x77726a),
    plinth: Color::from_hex(0x9a9488),
    fault: Color::from_hex(0x4d2c28),
    accent: Color::from_hex(0x6cc4ae),
    on_accent: Color::from_hex(0x14201d),
    chosen: Color::from_hex(0x2b4640),
    danger: Color::from_hex(0xf58a80),
    warning: Color::from_hex(0xf0a060),
    lent: Color::from_hex(0xb79cf0),
    ice: Color::from_hex(0x7db8ea),
    healing: Color::from_hex(0x72cf8a),
    aura: Color::from_hex(0xb9a0f5),
    steel: Color::from_hex(0x9db3cb),
    ..LIGHT
};

/// FLTK's own widgets use the named entries, and it leaves those from 16 to 31 to us.
const IN_THE_MAP: Palette = Palette {
    paper: Color::Background,
    card: Color::Background2,
    ink: Color::Foreground,
    muted: Color::Inactive,
    accent: Color::Selection,
    stripe: Color::from_rgbi(16),
    line: Color::from_rgbi(17),
    faint: Color::from_rgbi(18),
    plinth: Color::from_rgbi(19),
    fault: Color::from_rgbi(20),
    on_accent: Color::from_rgbi(21),
    chosen: Color::from_rgbi(22),
    danger: Color::from_rgbi(23),
    warning: Color::from_rgbi(24),
    lent: Color::from_rgbi(25),
    ice: Color::from_rgbi(26),
    healing: Color::from_rgbi(27),
    aura: Color::from_rgbi(28),
    steel: Color::from_rgbi(29),
    ..LIGHT
};

/// The colours of the theme in use, whichever that is or becomes.
pub fn palette() -> &'static Palette {
    &IN_THE_MAP
}

/// The colours for whatever is drawn on a board's cells, which are the same in every theme. Its
/// `card` and `ink` also serve where white and black stand for the sides.
pub fn on_board() -> &'static Palette {
    &LIGHT
}

impl Palette {
    /// The roles that a theme changes.
    #[rustfmt::skip]
    fn themed(&self) -> [Color; 19] {
        [
            self.paper, self.card, self.stripe, self.line, self.ink, self.muted, self.faint,
            self.plinth, self.fault, self.accent, self.on_accent, self.chosen, self.danger,
            self.warning, self.lent, self.ice, self.healing, self.aura, self.steel,
        ]
    }
}

impl Theme {
    /// Fills the colour map, and has every window drawn again.
    pub fn apply(self) {
        let colours = match self {
            Theme::Light => &LIGHT,
            Theme::Dark => &DARK,
        };
        // This sets the whole ramp of greys that FLTK shades its own widgets with.
        let (red, green, blue) = colours.paper.to_rgb();
        app::background(red, green, blue);
        let divider = [(Color::Dark3, colours.line), (Color::Light3, colours.card)];
        for (entry, colour) in IN_THE_MAP.themed().into_iter().zip(colours.themed()).chain(divider)
        {
            let (red, green, blue) = colour.to_rgb();
            app::set_color(entry, red, green, blue);
        }
        app::redraw();
    }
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
