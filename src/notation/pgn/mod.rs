//! Portable Game Notation as text. It is read generously and written in one form.
//!
//! The [`Lexer`] makes tokens, [`scan`] gathers those of one game, and a [`Dialect`] turns the moves
//! of people who write otherwise into SAN. [`Movetext`] writes tokens out again.

mod comment;
mod dialect;
mod glyph;
mod lexer;
mod result;
mod scan;
mod side_line;
mod tag;
mod write;

pub use self::comment::{Command, Eval, Figures, MOST_CENTIPAWNS, XBOARD_MATE};
pub use self::dialect::{Dialect, renumbered};
pub use self::glyph::glyph_symbol;
pub use self::lexer::{Lexer, Token};
pub use self::result::GameResult;
pub use self::scan::{GameText, LOOKAHEAD, Passage, Placed, scan};
pub use self::side_line::{SideLine, main_line};
pub use self::tag::{ROSTER, write_tag};
pub use self::write::Movetext;
