//! Static exchange: what comes of both sides taking on one cell in turn, the cheapest piece first.

use smallvec::{SmallVec, smallvec};

use crate::board::Cell;
use crate::opponent::knowledge::Knowledge;
use crate::rules::Position;
use crate::tables::{Piece, Rules};

/// What the mover loses on `target`, once its piece has come there from `origin`.
pub fn loss(
    rules: &Rules,
    knowledge: &Knowledge,
    position: &Position,
    (piece, origin, target): (Piece, Cell, Cell),
) -> i32 {
    let mut gone: SmallVec<[Cell; 16]> = smallvec![origin];
    let mut stakes: SmallVec<[i32; 16]> = smallvec![knowledge.stake(piece)];
    let mut side = piece.side.opponent();
    loop {
        let occupant = |cell| position.piece_at(cell).filter(|_| !gone.contains(&cell));
        let takers = rules.side(side).attacks.pieces(target, occupant);
        let own = takers.filter(|(_, taker)| taker.side == side);
        let Some((stake, cell)) = own.map(|(cell, taker)| (knowledge.stake(taker), cell)).min()
        else {
            break;
        };
        gone.push(cell);
        stakes.push(stake);
        side = side.opponent();
    }
    // The last piece to arrive is not taken. Before that, either side may stop.
    stakes.iter().rev().skip(1).fold(0, |reply, stake| (stake - reply).max(0))
}
