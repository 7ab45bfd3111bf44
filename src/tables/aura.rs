//! The cells round a piece in which it freezes, burns, lends moves or changes stats.

use serde::Deserialize;

use super::{KindSet, Sight};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AuraId(u32);

impl AuraId {
    pub const fn new(index: usize) -> AuraId {
        AuraId(index as u32)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// An aura's shape and whom it touches. What it does is said by the rule that names it.
#[derive(Debug)]
pub struct Aura {
    /// The kinds that cast it.
    pub casters: KindSet,
    /// The kinds that it touches.
    pub touches: KindSet,
    pub whose: Whose,
    /// Whether a piece casts it only from its own move until its side's next.
    pub after_moving: bool,
    /// By the caster's side: from the caster's cell to the pieces touched.
    pub reach: Vec<Sight>,
    /// By the caster's side: from a cell back to the casters that reach it.
    pub sources: Vec<Sight>,
}

/// Whose pieces an aura touches, seen from its caster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Whose {
    Friends,
    Enemies,
    Both,
}

impl Whose {
    #[inline]
    pub fn includes(self, is_friend: bool) -> bool {
        match self {
            Whose::Friends => is_friend,
            Whose::Enemies => !is_friend,
            Whose::Both => true,
        }
    }
}
