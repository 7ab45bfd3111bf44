//! What the search has found out about positions that it may meet again.

use crate::opponent::score::{self, Bound};
use crate::rules::Move;

/// 32 MB of entries.
const MOST_ENTRIES: u64 = 1 << 20;

/// The result of searching one position.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The move that did best, if one stood out.
    pub best: Option<Move>,
    pub score: i32,
    pub depth: u8,
    pub bound: Bound,
}

impl Entry {
    /// Whether the score makes a search of this depth and window needless.
    pub fn settles(&self, depth: i32, alpha: i32, beta: i32) -> bool {
        i32::from(self.depth) >= depth
            && match self.bound {
                Bound::Exact => true,
                Bound::AtLeast => self.score >= beta,
                Bound::AtMost => self.score <= alpha,
            }
    }
}

pub struct HashTable {
    /// A power of two of them, each with its position's key.
    slots: Vec<Option<(u64, Entry)>>,
}

impl HashTable {
    /// A table no larger than a search of so many nodes can fill.
    pub fn new(nodes: Option<u64>) -> HashTable {
        let entries = nodes.map_or(MOST_ENTRIES, u64::next_power_of_two).min(MOST_ENTRIES);
        HashTable { slots: vec![None; entries as usize] }
    }

    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let (_, entry) = self.slots[self.slot(key)].filter(|&(known, _)| known == key)?;
        Some(Entry { score: brought_nearer(entry.score, -(ply as i32)), ..entry })
    }

    /// The newest entry always wins its slot. A forced result is kept as seen from its own
    /// position, which may come up again at another ply.
    #[inline]
    pub fn put(&mut self, key: u64, ply: usize, entry: Entry) {
        let slot = self.slot(key);
        let score = brought_nearer(entry.score, ply as i32);
        self.slots[slot] = Some((key, Entry { score, ..entry }));
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        key as usize & (self.slots.len() - 1)
    }
}

fn brought_nearer(score: i32, plies: i32) -> i32 {
    if score::is_decisive(score) { score + score.signum() * plies } else { score }
}
