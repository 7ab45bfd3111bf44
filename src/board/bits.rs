//! Sets of cells in a fixed number of words, for boards small enough to be worked on all at once.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use super::{Cell, CellSet};

/// A set of the cells of a board that has at most `64 * N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Bits([0; N]);
    pub const ALL: Self = Bits([!0; N]);

    #[inline(always)]
    pub fn only(cell: Cell) -> Self {
        let (word, bit) = (cell.index() / 64 % N, 1 << (cell.index() % 64));
        Bits(from_fn(|index| if index == word { bit } else { 0 }))
    }

    #[inline(always)]
    pub fn has(self, cell: Cell) -> bool {
        self.0[cell.index() / 64 % N] >> (cell.index() % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64 % N] |= 1 << (cell.index() % 64);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// Whether the two have a cell in common.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Its cells' numbers modulo 128.
    #[inline(always)]
    pub fn folded(self) -> u128 {
        (0..N).fold(0, |all, index| all | u128::from(self.0[index]) << (index % 2 * 64))
    }

    /// Each cell's number plus `by`, modulo the number of bits.
    #[inline(always)]
    pub fn rotated(self, by: isize) -> Self {
        let (words, bits) = (by.div_euclid(64), by.rem_euclid(64));
        let word =
            |index: isize| u128::from(self.0[(index - words).rem_euclid(N as isize) as usize]);
        let pair = |index: isize| word(index) << 64 | word(index - 1);
        Bits(from_fn(|index| match N {
            1 => self.0[0].rotate_left(bits as u32),
            _ => (pair(index as isize) << bits >> 64) as u64,
        }))
    }

    /// Whether it has at most one cell.
    #[inline(always)]
    pub fn is_at_most_one(self) -> bool {
        !self.meets(!self.up_to_lowest())
    }

    /// Every cell up to the lowest of these, and that one. With none, every cell.
    #[inline(always)]
    pub fn up_to_lowest(self) -> Self {
        let mut open = !0;
        Bits(self.0.map(|word| {
            let reached = open & (word ^ word.wrapping_sub(1));
            open = if word == 0 { open } else { 0 };
            reached
        }))
    }

    /// Every cell down to the highest of these, and that one. With none, every cell.
    #[inline(always)]
    pub fn down_to_highest(mut self) -> Self {
        let mut open = !0;
        for word in self.0.iter_mut().rev() {
            let reached = open & (i64::MIN >> (*word | 1).leading_zeros()) as u64;
            open = if *word == 0 { open } else { 0 };
            *word = reached;
        }
        self
    }

    /// The cells, lowest first.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let lowest = word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(Cell::new(index * 64 + lowest))
        })
    }
}

impl<const N: usize> Default for Bits<N> {
    #[inline(always)]
    fn default() -> Self {
        Bits::NONE
    }
}

impl<const N: usize> From<&CellSet> for Bits<N> {
    #[inline(always)]
    fn from(set: &CellSet) -> Self {
        Bits(set.first_words())
    }
}

impl<const N: usize> FromIterator<Cell> for Bits<N> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Bits::NONE;
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Bits(from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Bits(from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const N: usize> BitXor for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Bits(from_fn(|index| self.0[index] ^ other.0[index]))
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Bits(self.0.map(|word| !word))
    }
}
