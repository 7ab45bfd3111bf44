//! A table with an entry for each side's each kind on each cell.

use std::ops::{Index, IndexMut};

use crate::board::Cell;
use crate::tables::{Piece, Rules};

#[derive(Clone, Debug)]
pub struct PieceMap<T> {
    kinds: usize,
    cells: usize,
    entries: Vec<T>,
}

impl<T: Clone + Default> PieceMap<T> {
    pub fn new(rules: &Rules) -> PieceMap<T> {
        let (kinds, cells) = (rules.kinds.len(), rules.board.len());
        PieceMap { kinds, cells, entries: vec![T::default(); rules.sides.len() * kinds * cells] }
    }
}

impl<T> PieceMap<T> {
    #[inline]
    pub fn slot(&self, piece: Piece, cell: Cell) -> usize {
        (piece.side.index() * self.kinds + piece.kind.index()) * self.cells + cell.index()
    }
}

impl<T> Index<(Piece, Cell)> for PieceMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, (piece, cell): (Piece, Cell)) -> &T {
        &self.entries[self.slot(piece, cell)]
    }
}

impl<T> IndexMut<(Piece, Cell)> for PieceMap<T> {
    #[inline]
    fn index_mut(&mut self, (piece, cell): (Piece, Cell)) -> &mut T {
        let slot = self.slot(piece, cell);
        &mut self.entries[slot]
    }
}

/// Each side's each kind.
pub fn all_pieces(rules: &Rules) -> impl Iterator<Item = Piece> + Clone + use<> {
    itertools::iproduct!(rules.sides(), rules.kinds()).map(|(side, kind)| Piece::new(side, kind))
}
