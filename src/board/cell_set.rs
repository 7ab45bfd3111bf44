//! Sets of cells as bits: a zone, or where an army stands.

use super::{Board, Cell};

/// A set of the cells of one board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellSet(Box<[u64]>);

impl CellSet {
    pub fn empty(board: &Board) -> CellSet {
        CellSet(vec![0; board.len().div_ceil(64)].into())
    }

    /// The cells for which `belongs` holds.
    pub fn matching(board: &Board, belongs: impl Fn(Cell) -> bool) -> CellSet {
        let mut set = CellSet::empty(board);
        board.cells().filter(|&cell| belongs(cell)).for_each(|cell| set.insert(cell));
        set
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    #[inline]
    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// The cells, lowest first.
    #[inline]
    pub fn iter(&self) -> Cells<'_> {
        Cells { words: &self.0, word: 0, bits: self.0[0] }
    }
}

/// The cells of a [`CellSet`].
#[derive(Clone)]
pub struct Cells<'a> {
    words: &'a [u64],
    word: usize,
    bits: u64,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.words.get(self.word)?;
        }
        let lowest = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Cell::new(self.word * 64 + lowest))
    }
}
