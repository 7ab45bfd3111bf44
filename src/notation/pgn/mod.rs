//! Portable Game Notation as text. It is read generously and written in one form.
//!
//! The [`Lexer`] makes tokens, [`scan`] gathers those of one game, and a [`Dialect`] turns the moves
//! of people who write otherwise into SAN. [`Movetext`] writes tokens out again.

mod comment;
mod dialect;
mod escape;
mod glyph;
mod lexer;
mod result;
mod scan;
mod shape;
mod side_line;
mod tag;
mod termination;
mod write;

pub use self::comment::{
    Command, Eval, Figures, MOST_CENTIPAWNS, XBOARD_MATE, elapsed_time, read_time,
    take_elapsed_time,
};
pub use self::dialect::{Dialect, renumbered, with_plus_for_promotion};
pub use self::escape::{escaped, unescaped};
pub use self::glyph::glyph_symbol;
pub use self::lexer::{Lexer, Token};
pub use self::result::GameResult;
pub use self::scan::{GameText, LOOKAHEAD, MAX_TAGS, MAX_TOKENS, Passage, Placed, has_tags, scan};
pub use self::shape::{Brush, Shape, commands_in, with_shape_toggled, words_in};
pub use self::side_line::{MAX_DEPTH, SideLine, main_line};
pub use self::tag::{
    ROSTER, SFEN, TERMINATION_IN_FULL, numbered_names, seat_tag, tag_name, write_tag,
};
pub use self::termination::{known_termination, standard_termination, termination_meant};
pub use self::write::Movetext;
