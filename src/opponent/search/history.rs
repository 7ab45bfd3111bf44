//! What the search has learnt about quiet moves. A move is known by its *slot*: the number of its
//! piece and target.

use crate::rules::Move;

/// The most that one record can count for, either way.
pub const MAX_RECORD: i32 = 8_192;
/// Slots beyond these share their records.
const SLOTS: usize = 1 << 13;
const PAIRS: usize = 1 << 18;

/// The slots of the last two moves, the later first.
pub type Context = [Option<usize>; 2];

pub struct History {
    /// How well a move has done, and how well it has done after each other move.
    alone: Vec<i16>,
    in_reply: Vec<i16>,
    /// By slot: the move that last refuted it.
    counters: Vec<Move>,
}

impl Default for History {
    fn default() -> History {
        History {
            alone: vec![0; SLOTS],
            in_reply: vec![0; PAIRS],
            counters: vec![Move::PASS; SLOTS],
        }
    }
}

impl History {
    #[inline]
    pub fn record(&self, context: Context, slot: usize) -> i32 {
        let replies =
            context.into_iter().flatten().map(|earlier| self.in_reply[pair(earlier, slot)]);
        i32::from(self.alone[slot % SLOTS]) + replies.map(i32::from).sum::<i32>()
    }

    #[inline]
    pub fn counter(&self, [last, _]: Context) -> Option<Move> {
        last.map(|slot| self.counters[slot % SLOTS])
    }

    /// Notes that a move refuted the last one, after the others `tried` had failed to.
    pub fn reward(
        &mut self,
        context: Context,
        (mv, slot): (Move, usize),
        tried: &[usize],
        depth: i32,
    ) {
        let bonus = (160 * depth - 60).min(MAX_RECORD / 5);
        for (slot, change) in tried.iter().map(|&failed| (failed, -bonus)).chain([(slot, bonus)]) {
            nudge(&mut self.alone[slot % SLOTS], change);
            for earlier in context.into_iter().flatten() {
                nudge(&mut self.in_reply[pair(earlier, slot)], change);
            }
        }
        if let [Some(last), _] = context {
            self.counters[last % SLOTS] = mv;
        }
    }
}

/// The replies to one move lie together, from a scattered start.
#[inline]
fn pair(earlier: usize, slot: usize) -> usize {
    ((earlier.wrapping_mul(0x9e37_79b1) >> 8) + slot) % PAIRS
}

/// The nearer a record is to its limit, the less it moves that way.
fn nudge(record: &mut i16, change: i32) {
    *record += (change - i32::from(*record) * change.abs() / MAX_RECORD) as i16;
}
