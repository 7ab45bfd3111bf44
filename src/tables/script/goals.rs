//! The conditions that end a scripted game, each spelt out for one side.

use smallvec::SmallVec;

use super::Script;
use crate::board::{Cell, Side};
use crate::tables::{Fate, KindId, Piece};

/// One condition, with the goal as it stands for each side that it names.
#[derive(Debug)]
pub struct Objective {
    pub award: Award,
    pub goals: Vec<(Side, Goal)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Award {
    /// For the side that meets the goal.
    Fate(Fate),
    /// Of the players and any other sides named, the one with most pieces wins.
    Count,
}

#[derive(Debug)]
pub enum Goal {
    Stalemated,
    Checkmated,
    Repetition,
    /// This bit of [`Script::watched`] is set.
    Captured(u8),
    /// There are exactly so many pieces: of a side or of all, of a kind or of any.
    Count {
        side: Option<Side>,
        kind: Option<KindId>,
        count: usize,
    },
    /// Every slot of one of these is filled.
    Pattern(Vec<Vec<Slot>>),
    All(Vec<Goal>),
    Any(Vec<Goal>),
    Not(Box<Goal>),
}

impl Goal {
    /// Whether this goal, or any that it is made of, is such a one.
    pub fn mentions(&self, is_it: &impl Fn(&Goal) -> bool) -> bool {
        match self {
            Goal::All(parts) | Goal::Any(parts) => parts.iter().any(|part| part.mentions(is_it)),
            Goal::Not(part) => part.mentions(is_it),
            simple => is_it(simple),
        }
    }
}

/// A part of a pattern, which any of its occupants fills by standing on any of its cells.
#[derive(Clone, Debug)]
pub struct Slot {
    pub cells: SmallVec<[Cell; 4]>,
    pub occupants: SmallVec<[Occupant; 2]>,
}

impl Slot {
    #[inline]
    pub fn admits(&self, script: &Script, side: Side, piece: Option<Piece>) -> bool {
        self.occupants.iter().any(|occupant| occupant.matches(script, side, piece))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Occupant {
    pub kind: KindId,
    pub owner: Owner,
    /// Whether anything else is meant, an empty cell included.
    pub is_negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Own,
    Opponent,
    Anyone,
}

impl Occupant {
    #[inline]
    fn matches(self, script: &Script, side: Side, piece: Option<Piece>) -> bool {
        let is_such = |piece: Piece| match self.owner {
            _ if piece.kind != self.kind => false,
            Owner::Own => piece.side == side,
            Owner::Opponent => script.is_enemy(side, piece.side),
            Owner::Anyone => true,
        };
        piece.is_some_and(is_such) != self.is_negated
    }
}
