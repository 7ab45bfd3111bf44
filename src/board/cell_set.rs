//! Sets of cells as bits: a zone, or where an army stands.

use super::{Board, Cell};

/// So many words are kept in the set itself, which spares most boards a pointer.
const INLINE: usize = 4;

/// A set of the cells of one board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellSet {
    inline: [u64; INLINE],
    /// All the words, if they do not fit in `inline`.
    spilled: Box<[u64]>,
    words: usize,
}

impl CellSet {
    pub fn empty(board: &Board) -> CellSet {
        let words = board.len().div_ceil(64);
        let spilled = vec![0; if words > INLINE { words } else { 0 }].into();
        CellSet { inline: [0; INLINE], spilled, words }
    }

    /// The cells for which `belongs` holds.
    pub fn matching(board: &Board, belongs: impl Fn(Cell) -> bool) -> CellSet {
        let mut set = CellSet::empty(board);
        board.cells().filter(|&cell| belongs(cell)).for_each(|cell| set.insert(cell));
        set
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let word = cell.index() / 64;
        self.spilled.get(word).unwrap_or(&self.inline[word % INLINE]) >> (cell.index() % 64) & 1
            == 1
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        *self.word_of(cell) |= 1 << (cell.index() % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        *self.word_of(cell) &= !(1 << (cell.index() % 64));
    }

    #[inline(always)]
    fn word_of(&mut self, cell: Cell) -> &mut u64 {
        let word = cell.index() / 64;
        if self.spilled.is_empty() {
            &mut self.inline[word % INLINE]
        } else {
            &mut self.spilled[word]
        }
    }

    #[inline]
    fn words(&self) -> &[u64] {
        self.inline.get(..self.words).unwrap_or(&self.spilled)
    }

    /// All its words, given that its board has no more than `N`.
    #[inline(always)]
    pub(super) fn first_words<const N: usize>(&self) -> [u64; N] {
        let words = if N <= INLINE { &self.inline } else { self.words() };
        std::array::from_fn(|index| words.get(index).copied().unwrap_or(0))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn or(mut self, other: CellSet) -> CellSet {
        other.iter().for_each(|cell| self.insert(cell));
        self
    }

    /// The cells that it has in common with another.
    #[inline]
    pub fn shared<'a>(&'a self, other: &'a CellSet) -> impl Iterator<Item = Cell> {
        other.iter().filter(|&cell| self.contains(cell))
    }

    /// Whether another has all of its cells.
    #[inline]
    pub fn is_within(&self, other: &CellSet) -> bool {
        self.words().iter().zip(other.words()).all(|(own, others)| own & !others == 0)
    }

    /// How many cells it has in common with another.
    #[inline]
    pub fn count_shared(&self, other: &CellSet) -> usize {
        let pairs = self.words().iter().zip(other.words());
        pairs.map(|(one, other)| (one & other).count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.inline == [0; INLINE] && self.spilled.iter().all(|&word| word == 0)
    }

    /// The cells, lowest first.
    #[inline]
    pub fn iter(&self) -> Cells<'_> {
        Cells { words: self.words(), word: 0, bits: self.words()[0] }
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
