//! The game in play.

mod game;

pub use game::{Effect, EffectKind, Game, LegalMove};
