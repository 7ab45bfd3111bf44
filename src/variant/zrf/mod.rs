//! Zillions of Games rule files: text, to lists, to one game's sections, to compiled rules.

mod album;
mod compile;
mod drawing;
pub mod files;
mod game;
mod gridding;
mod layout;
mod load;
mod look;
mod macros;
mod options;
mod piece;
pub mod syntax;
mod text;

pub use self::game::{Game, Offer};
pub use self::layout::Layout;
pub use self::load::{RuleFile, is_rule_file, pick};
pub use self::options::Options;
pub use self::piece::PieceType;
