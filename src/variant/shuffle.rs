//! Numbered start positions, as in Chess960.

use crate::board::{Cell, Side};
use crate::rules::Setup;
use crate::tables::{KindId, Piece, Rules};

/// How the first side's pieces on some cells are dealt afresh. The second side's mirror them.
///
/// Each draw takes a digit off the number. For chess's bishops, queen and knights, in that order,
/// this is Reinhard Scharnagl's numbering.
#[derive(Debug)]
pub struct Shuffle {
    /// The first side's cells, each with the second side's.
    pub cells: Vec<(Cell, Cell)>,
    pub draws: Vec<Draw>,
    /// The other pieces, which fill what is left in the order that they had.
    pub rest: Vec<KindId>,
}

/// So many of a kind, put on any of the cells still free, or on those of one shade.
#[derive(Debug)]
pub struct Draw {
    pub kind: KindId,
    pub count: usize,
    pub shade: Option<u8>,
    /// How many cells it has to choose from.
    pub among: usize,
}

/// The ways to pick `count` of `among`.
fn ways(among: usize, count: usize) -> usize {
    (0..count).fold(1, |ways: usize, taken| {
        ways.saturating_mul(among.saturating_sub(taken)) / (taken + 1)
    })
}

impl Shuffle {
    pub fn count(&self) -> usize {
        self.draws.iter().map(|draw| ways(draw.among, draw.count)).fold(1, usize::saturating_mul)
    }

    pub fn deal(&self, rules: &Rules, start: &Setup, mut number: usize) -> Option<Setup> {
        if number >= self.count() {
            return None;
        }
        let (mut free, mut dealt) = (self.cells.clone(), Vec::new());
        for draw in &self.draws {
            let choices = ways(draw.among, draw.count);
            let (mut pick, mut left, mut among) = (number % choices, draw.count, draw.among);
            number /= choices;
            // Picks are in dictionary order, so those that use a cell come before those that don't.
            let is_picked = |&mut (cell, _): &mut (Cell, Cell)| {
                if left == 0 || draw.shade.is_some_and(|shade| rules.board.shade(cell) != shade) {
                    return false;
                }
                among -= 1;
                let using_it = ways(among, left - 1);
                let picked = pick < using_it;
                if picked {
                    left -= 1
                } else {
                    pick -= using_it
                }
                picked
            };
            dealt.extend(free.extract_if(.., is_picked).map(|cells| (cells, draw.kind)));
        }
        let mut setup = start.clone();
        for ((first, second), kind) in
            dealt.into_iter().chain(free.into_iter().zip(self.rest.iter().copied()))
        {
            for (side, cell) in [(Side::FIRST, first), (Side::SECOND, second)] {
                let unmoved = rules.traits.reads_unmoved.contains(kind);
                setup.cells[cell.index()] = Some(Piece { unmoved, ..Piece::new(side, kind) });
            }
        }
        setup.state.castling = setup.possible_castling(rules);
        Some(setup)
    }
}
