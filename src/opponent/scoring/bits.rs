//! Sets of cells in a fixed number of words, so that scoring can treat a whole board at once.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use crate::board::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Bits([0; WORDS]);

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64 % WORDS] >> (cell.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64 % WORDS] |= 1 << (cell.index() % 64);
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline]
    pub fn count(self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    /// The cells, lowest first.
    #[inline]
    pub fn cells(mut self) -> impl Iterator<Item = Cell> + Clone {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let lowest = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(Cell::new(word * 64 + lowest))
        })
    }

    /// Every cell up to the lowest of these, and that one. With none, every cell.
    #[inline]
    pub fn up_to_lowest(self) -> Self {
        let mut open = u64::MAX;
        Bits(self.0.map(|word| {
            let below = (word ^ word.wrapping_sub(1)) & open;
            open &= u64::from(word == 0).wrapping_neg();
            below
        }))
    }

    /// Every cell down to the highest of these, and that one. With none, every cell.
    #[inline]
    pub fn down_to_highest(mut self) -> Self {
        let mut open = u64::MAX;
        for word in self.0.iter_mut().rev() {
            let above = u64::MAX << (*word | 1).ilog2() & open;
            open &= u64::from(*word == 0).wrapping_neg();
            *word = above;
        }
        self
    }
}

impl<const WORDS: usize> Default for Bits<WORDS> {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> FromIterator<Cell> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut bits = Self::EMPTY;
        cells.into_iter().for_each(|cell| bits.insert(cell));
        bits
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Bits(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Bits(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitOrAssign for Bits<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Bits(array::from_fn(|word| !self.0[word]))
    }
}
