//! By how much searches have found the scoring to be wrong, in positions that look alike: those
//! with the same pawns, with one side's other pieces on the same cells, or after the same two moves.

use super::history::{Context, nudge, zeros};
use crate::board::{Bits, Side};
use crate::rules::Position;
use crate::tables::KindId;

const ENTRIES: usize = 1 << 15;
const LIMIT: i32 = 1_024;
/// An entry is in so many parts of a hundredth of a pawn.
const PARTS: i32 = 20;

/// The entries that a position has.
#[derive(Clone, Copy, Default)]
pub struct Likeness([u16; 4]);

impl Likeness {
    /// Of a large board only the first two words are looked at.
    #[inline(always)]
    pub fn of(position: &Position, pawn_kinds: &[KindId], context: &Context) -> Likeness {
        let pawns = pawn_kinds.iter().fold(Bits::NONE, |all, &kind| all | position.bits_of(kind));
        let (first, second) =
            (position.cells_of(Side::FIRST).into(), position.cells_of(Side::SECOND));
        let word = |cells: Bits<2>| {
            let cells = cells.folded();
            (cells as u64).wrapping_add(((cells >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93))
        };
        let entry = |aspect: u64, word: u64| {
            let mixed =
                (word ^ word >> 29).wrapping_add(aspect).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed >> (64 - ENTRIES.ilog2())) as u16 ^ position.side_to_move().index() as u16
        };
        let moves = context[0].unwrap_or(0) << 20 | context[1].unwrap_or(0);
        Likeness([
            entry(1, word(pawns & first).wrapping_mul(3).wrapping_add(word(pawns))),
            entry(2, word(!pawns & first)),
            entry(3, word(!pawns & second.into())),
            entry(4, moves as u64),
        ])
    }
}

pub struct Corrections(Box<[i16; ENTRIES]>);

impl Default for Corrections {
    fn default() -> Corrections {
        Corrections(zeros())
    }
}

impl Corrections {
    /// What to add to the mover's score.
    #[inline]
    pub fn of(&self, Likeness(entries): Likeness) -> i32 {
        entries.iter().map(|&entry| i32::from(self.0[usize::from(entry) % ENTRIES])).sum::<i32>()
            / PARTS
    }

    /// Notes that a search so deep found the mover better off by so much.
    #[inline]
    pub fn note(&mut self, Likeness(entries): Likeness, error: i32, depth: i32) {
        let change = (error * depth / 4).clamp(-LIMIT / 4, LIMIT / 4);
        for entry in entries {
            nudge(&mut self.0[usize::from(entry) % ENTRIES], change, LIMIT);
        }
    }
}
