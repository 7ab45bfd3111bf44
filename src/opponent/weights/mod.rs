//! Every number that a position is weighed by, in one table.
//!
//! A score is a sum of weights, each times a count of something on the board. So the table can be
//! listed and changed by name ([`rows`]), learned from play, and kept in a file ([`shipped`]).

mod names;
mod rows;
mod shipped;

use std::ops::{Add, Index, IndexMut, Mul};

pub use names::{Aspect, Description, Factor, Term};
pub use rows::{WeightError, WeightRow};
pub use shipped::fingerprint;

use crate::board::{Cell, Side};
use crate::tables::{KindId, Piece, Rules};

/// The furthest that a weight may be from zero.
pub const MAX_WEIGHT: i32 = 20_000;

/// A number for the opening and one for the ending, in one word, so that one sum adds up both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapered(i64);

impl Tapered {
    pub const ZERO: Tapered = Tapered(0);

    pub const fn new(opening: i32, ending: i32) -> Tapered {
        Tapered(((ending as i64) << 32) + opening as i64)
    }

    pub const fn level(both: i32) -> Tapered {
        Tapered::new(both, both)
    }

    #[inline]
    pub const fn opening(self) -> i32 {
        self.0 as i32
    }

    #[inline]
    pub const fn ending(self) -> i32 {
        (self.0.wrapping_add(1 << 31) >> 32) as i32
    }

    pub const fn mean(self) -> i32 {
        i32::midpoint(self.opening(), self.ending())
    }

    /// The nearest that a weight may be.
    pub fn bounded(opening: i32, ending: i32) -> Tapered {
        let [opening, ending] = [opening, ending].map(|part| part.clamp(-MAX_WEIGHT, MAX_WEIGHT));
        Tapered::new(opening, ending)
    }
}

impl Add for Tapered {
    type Output = Tapered;

    #[inline]
    fn add(self, other: Tapered) -> Tapered {
        Tapered(self.0.wrapping_add(other.0))
    }
}

impl Mul<i32> for Tapered {
    type Output = Tapered;

    #[inline]
    fn mul(self, times: i32) -> Tapered {
        Tapered(self.0.wrapping_mul(i64::from(times)))
    }
}

/// A weight's place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WeightId(u32);

impl WeightId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<Factor> for WeightId {
    #[inline]
    fn from(factor: Factor) -> WeightId {
        WeightId(factor as u32)
    }
}

impl From<(Aspect, KindId)> for WeightId {
    #[inline]
    fn from((aspect, kind): (Aspect, KindId)) -> WeightId {
        WeightId((Factor::ALL.len() + kind.index() * Aspect::ALL.len() + aspect as usize) as u32)
    }
}

/// What a weight is the weight of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Game(Factor),
    Kind(Aspect, KindId),
    Square(Piece, Cell),
}

impl Subject {
    pub fn kind(self) -> Option<KindId> {
        match self {
            Subject::Game(_) => None,
            Subject::Kind(_, kind) | Subject::Square(Piece { kind, .. }, _) => Some(kind),
        }
    }

    pub fn description(self) -> Description {
        match self {
            Subject::Game(factor) => factor.description(),
            Subject::Kind(aspect, _) => aspect.description(),
            Subject::Square(..) => names::SQUARE,
        }
    }
}

/// The weights of one game: its factors, each kind's aspects, and the square tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    table: Vec<Tapered>,
    kinds: usize,
    cells: usize,
    /// By side and cell: where the first kind's weight for it is. Two sides that face each other
    /// across the same board share the first side's tables.
    squares: Vec<u32>,
    shares_squares: bool,
}

impl Weights {
    /// The usual weights, with empty square tables. `mirror` gives, for each cell, the one that is
    /// to the first side what that is to the second.
    pub(super) fn usual(rules: &Rules, mirror: Option<&[Cell]>) -> Weights {
        let (kinds, cells) = (rules.kinds.len(), rules.board.len());
        let factors = Factor::ALL.iter().map(|factor| factor.description().usual);
        let aspects =
            rules.kinds().flat_map(|_| Aspect::ALL).map(|aspect| aspect.description().usual);
        let mut table: Vec<Tapered> = factors.chain(aspects).collect();
        let place = |(side, cell): (Side, Cell)| match mirror {
            Some(mirror) if side == Side::SECOND => mirror[cell.index()].index(),
            _ => side.index() * kinds * cells + cell.index(),
        };
        let squares = itertools::iproduct!(rules.sides(), rules.board.cells());
        let squares = squares.map(|square| (table.len() + place(square)) as u32).collect();
        let tables = if mirror.is_some() { 1 } else { rules.sides.len() };
        table.resize(table.len() + tables * kinds * cells, Tapered::ZERO);
        Weights { table, kinds, cells, squares, shares_squares: mirror.is_some() }
    }

    #[inline]
    pub(super) fn square(&self, piece: Piece, cell: Cell) -> WeightId {
        let first = self.squares[piece.side.index() * self.cells + cell.index()];
        WeightId(first + (piece.kind.index() * self.cells) as u32)
    }

    /// Whether two sides face each other across the same board.
    pub(super) fn shares_squares(&self) -> bool {
        self.shares_squares
    }

    /// Where they do, the cell that is to the first side what this one is to another.
    pub(super) fn image(&self, side: Side, cell: Cell) -> Cell {
        let place = self.squares[side.index() * self.cells + cell.index()] - self.squares[0];
        Cell::new(place as usize % self.cells)
    }

    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = WeightId> + use<> {
        (0..self.table.len() as u32).map(WeightId)
    }

    pub(super) fn subject(&self, id: WeightId) -> Subject {
        let (aspects, cells) = (Aspect::ALL.len(), self.cells);
        let Some(index) = id.index().checked_sub(Factor::ALL.len()) else {
            return Subject::Game(Factor::ALL[id.index()]);
        };
        let Some(index) = index.checked_sub(self.kinds * aspects) else {
            return Subject::Kind(Aspect::ALL[index % aspects], KindId::new(index / aspects));
        };
        let (side, kind) = (index / cells / self.kinds, index / cells % self.kinds);
        Subject::Square(Piece::new(Side::new(side), KindId::new(kind)), Cell::new(index % cells))
    }
}

impl<Id: Into<WeightId>> Index<Id> for Weights {
    type Output = Tapered;

    #[inline]
    fn index(&self, id: Id) -> &Tapered {
        &self.table[id.into().index()]
    }
}

impl<Id: Into<WeightId>> IndexMut<Id> for Weights {
    fn index_mut(&mut self, id: Id) -> &mut Tapered {
        &mut self.table[id.into().index()]
    }
}
