//! Hash keys. Each is a fixed function of names, so a hash does not depend on table order.

use super::{Kind, KindId, Piece};
use crate::board::{Board, Cell, Side};

/// Spreads a number over all 64 bits (the SplitMix64 finaliser).
#[inline]
pub fn scramble(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

pub fn key_of(name: &str) -> u64 {
    name.bytes().fold(0x9e37_79b9_7f4a_7c15, |key, byte| scramble(key ^ u64::from(byte)))
}

/// A key for the name of each side, kind and cell.
#[derive(Debug)]
pub struct Keys {
    sides: Vec<u64>,
    kinds: Vec<u64>,
    cells: Vec<u64>,
}

impl Keys {
    pub fn new<'a>(board: &Board, codes: impl Iterator<Item = &'a str>, kinds: &[Kind]) -> Keys {
        Keys {
            sides: codes.map(|code| key_of(&format!("side {code}"))).collect(),
            kinds: kinds.iter().map(|kind| key_of(&format!("kind {}", kind.title()))).collect(),
            cells: board.cells().map(|cell| key_of(board.name(cell))).collect(),
        }
    }

    #[inline]
    pub fn side(&self, side: Side) -> u64 {
        self.sides[side.index()]
    }

    #[inline]
    pub fn kind(&self, kind: KindId) -> u64 {
        self.kinds[kind.index()]
    }

    #[inline]
    pub fn cell(&self, cell: Cell) -> u64 {
        self.cells[cell.index()]
    }

    #[inline]
    pub fn piece(&self, piece: Piece, cell: Cell) -> u64 {
        let names = self.side(piece.side) ^ self.kind(piece.kind) ^ self.cell(cell);
        let state = u64::from(piece.wounds) << 1 | u64::from(piece.toggled) << 17;
        scramble(names ^ u64::from(piece.unmoved) ^ state)
    }

    /// The key of holding so many of a kind; holding none has none.
    #[inline]
    pub fn hand(&self, side: Side, kind: KindId, count: u16) -> u64 {
        if count == 0 { 0 } else { scramble(self.side(side) ^ self.kind(kind) ^ u64::from(count)) }
    }
}
