//! What the search has learnt about moves. A move is known by its *slot*: the number of its piece
//! and target.

/// The most that one record can count for, either way.
pub const MAX_RECORD: i32 = 8_192;
/// Slots beyond these share their records.
const SLOTS: usize = 1 << 13;
const PAIRS: usize = 1 << 18;

/// The slots of the moves one, two and four plies back.
pub type Context = [Option<usize>; 3];

/// What a move is filed under: its slot, and for a quiet move its origin, or else its gain.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filing {
    pub slot: u32,
    pub detail: u16,
    pub is_quiet: bool,
}

pub struct History {
    /// How well a quiet move has done.
    alone: Box<[i16; SLOTS]>,
    /// How well a move has done with each detail, and a quiet one after each other move.
    pairs: Box<[i16; PAIRS]>,
}

impl Default for History {
    fn default() -> History {
        History { alone: zeros(), pairs: zeros() }
    }
}

impl History {
    #[inline(always)]
    pub fn record(&self, context: &Context, filing: Filing) -> i32 {
        let (slot, pairs) = (filing.slot as usize, &*self.pairs);
        let mut record = i32::from(pairs[filing.own_pair()]);
        if filing.is_quiet {
            record = i32::midpoint(record, self.alone[slot % SLOTS].into());
            for (back, earlier) in context.iter().enumerate() {
                let reply = earlier.map_or(0, |earlier| pairs[pair(earlier, slot)]);
                record += i32::from(reply) >> (back / 2);
            }
        }
        record
    }

    /// Notes that a move did well, or badly if the change is below zero.
    #[inline]
    pub fn note(&mut self, context: &Context, filing: Filing, change: i32) {
        let slot = filing.slot as usize;
        nudge(&mut self.pairs[filing.own_pair()], change, MAX_RECORD);
        if filing.is_quiet {
            nudge(&mut self.alone[slot % SLOTS], change, MAX_RECORD);
            for &earlier in context.iter().flatten() {
                nudge(&mut self.pairs[pair(earlier, slot)], change, MAX_RECORD);
            }
        }
    }
}

impl Filing {
    /// Details are numbered after all the slots that a game can have.
    #[inline]
    fn own_pair(self) -> usize {
        let detail = usize::from(self.detail) << 1 | usize::from(self.is_quiet);
        pair(1 << 24 | detail, self.slot as usize)
    }
}

/// What a search so deep makes of a move's success or failure.
#[inline]
pub fn bonus(depth: i32) -> i32 {
    (200 * depth - 60).min(MAX_RECORD / 4)
}

/// The replies to one move lie together, from a scattered start.
#[inline]
fn pair(earlier: usize, slot: usize) -> usize {
    ((earlier.wrapping_mul(0x9e37_79b1) >> 8) + slot) % PAIRS
}

/// The nearer a record is to its limit, the less it moves that way.
#[inline]
pub fn nudge(record: &mut i16, change: i32, limit: i32) {
    *record += (change - i32::from(*record) * change.abs() / limit) as i16;
}

/// A table that is too large to be made on the stack.
pub fn zeros<const N: usize>() -> Box<[i16; N]> {
    vec![0; N].try_into().expect("it has that length")
}
