//! What the search has found out about positions that it may meet again.
//!
//! An entry is two words, and the check in the first covers the second, so threads share the table
//! with no locks. Its best move is looked for among the legal ones: a false hit plays nothing illegal.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use prefetch_index::prefetch_index;

use crate::board::Cell;
use crate::opponent::score::{self, Bound, INFINITE};
use crate::rules::Move;

/// The fields of an entry's first word, lowest first, by their widths in bits.
const CHECK: Field = Field { shift: 0, width: 32 };
const SCORE: Field = CHECK.next(18);
const DEPTH: Field = SCORE.next(7);
const BOUND: Field = DEPTH.next(2);
const WAS_WIDE: Field = BOUND.next(1);
const AGE: Field = WAS_WIDE.next(4);
/// Those of its second. A move's cells and kind are where the move itself has them.
const EVAL: Field = Field { shift: 0, width: 18 };
const ROUTE: Field = EVAL.next(15);
const CELLS_AND_KIND: Field = ROUTE.next(31);

#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    width: u32,
}

impl Field {
    const fn next(self, width: u32) -> Field {
        Field { shift: self.shift + self.width, width }
    }

    const fn get(self, word: u64) -> u64 {
        word >> self.shift & ((1 << self.width) - 1)
    }

    const fn put(self, value: u64) -> u64 {
        (value & ((1 << self.width) - 1)) << self.shift
    }
}

/// A move, with its ray and its pick cut down to a few bits that nearly always tell it from its twins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(u64);

impl Tag {
    #[inline]
    pub fn of(mv: Move) -> Tag {
        let cells_and_kind = CELLS_AND_KIND.put(CELLS_AND_KIND.get(mv.bits()));
        let route = (mv.bits() ^ cells_and_kind).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Tag(cells_and_kind | ROUTE.put(route >> (64 - ROUTE.width) | 1))
    }

    /// The move's origin and target. A drop is from its own target.
    #[inline]
    pub fn cells(self) -> Option<(Cell, Cell)> {
        let mv = Move::from_bits(self.0);
        mv.target().map(|target| (mv.origin().unwrap_or(target), target))
    }
}

/// The result of searching one position.
#[derive(Clone, Copy, Debug)]
pub struct HashEntry {
    /// The move that did best, if one stood out.
    pub best: Option<Tag>,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
    /// The score with no looking ahead, unless a royal was in danger.
    pub static_eval: Option<i32>,
    /// Whether the position has been searched for an exact score.
    pub was_wide: bool,
}

impl HashEntry {
    /// Whether the score makes a search of this depth and window needless.
    #[inline]
    pub fn settles(&self, depth: i32, alpha: i32, beta: i32) -> bool {
        self.depth >= depth
            && match self.bound {
                Bound::Exact => true,
                Bound::AtLeast => self.score >= beta,
                Bound::AtMost => self.score <= alpha,
            }
    }

    /// A guess at the position's score, bettered by what the entry knows.
    #[inline]
    pub fn corrects(&self, guess: i32) -> i32 {
        match self.bound {
            _ if score::is_decisive(self.score) => guess,
            Bound::Exact => self.score,
            Bound::AtLeast => guess.max(self.score),
            Bound::AtMost => guess.min(self.score),
        }
    }
}

/// As many entries as share a line of the processor's cache.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

#[derive(Default)]
pub struct HashTable {
    buckets: Vec<Bucket>,
    age: AtomicU64,
}

impl HashTable {
    /// Makes ready for a search of at most so many nodes. The table takes no more memory than such
    /// searches can fill, and forgets all if its size changes.
    pub fn prepare(&mut self, nodes: u64, megabytes: usize) {
        let most = (megabytes << 20) / size_of::<Bucket>();
        let wanted = (nodes.clamp(64, most as u64).next_power_of_two() as usize).min(most);
        if !(wanted..=most).contains(&self.buckets.len()) {
            self.buckets = Vec::new();
            self.buckets.resize_with(wanted, Bucket::default);
        }
        self.grow_older();
    }

    /// Marks the start of another search, whose entries are worth more than those before.
    pub fn grow_older(&self) {
        self.age.fetch_add(1, Relaxed);
    }

    /// Has the processor fetch a position's bucket while other work goes on.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index(&self.buckets, self.index(key));
    }

    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<HashEntry> {
        let mut entries = self.buckets[self.index(key)].0.iter().map(load);
        let [first, second] = entries.find(|&words| is_for(key, words))?;
        Some(HashEntry {
            best: best_of(second),
            score: brought_nearer(SCORE.get(first) as i32 - INFINITE, -(ply as i32)),
            depth: DEPTH.get(first) as i32,
            bound: [Bound::Exact, Bound::AtMost, Bound::AtLeast, Bound::Exact]
                [BOUND.get(first) as usize],
            static_eval: (EVAL.get(second) != 0).then(|| EVAL.get(second) as i32 - INFINITE),
            was_wide: WAS_WIDE.get(first) == 1,
        })
    }

    /// Takes the place of the same position's entry, or else of the shallowest and oldest. A forced
    /// result is kept as seen from its own position, which may come up again at another ply.
    #[inline]
    pub fn put(&self, key: u64, ply: usize, entry: HashEntry) {
        let (bucket, age) = (&self.buckets[self.index(key)].0, self.age.load(Relaxed));
        let (mut spare, mut least, mut best) = (&bucket[0], i32::MAX, entry.best);
        for slot in bucket {
            let words @ [first, second] = load(slot);
            let searches_ago = AGE.get(AGE.put(age.wrapping_sub(AGE.get(first)))) as i32;
            let worth = DEPTH.get(first) as i32 - 4 * searches_ago;
            if is_for(key, words) {
                if entry.bound != Bound::Exact && worth > entry.depth + 3 {
                    return;
                }
                (spare, best) = (slot, best.or(best_of(second)));
                break;
            }
            let worth = if first == 0 { i32::MIN } else { worth };
            if worth < least {
                (spare, least) = (slot, worth);
            }
        }
        let second = best.map_or(0, |tag| tag.0)
            | EVAL.put(entry.static_eval.map_or(0, |eval| (eval + INFINITE) as u64));
        let first = check(key, second)
            | SCORE.put((brought_nearer(entry.score, ply as i32) + INFINITE) as u64)
            | DEPTH.put(entry.depth.clamp(0, 127) as u64)
            | BOUND.put(entry.bound as u64)
            | WAS_WIDE.put(entry.was_wide.into())
            | AGE.put(age);
        spare[0].store(first, Relaxed);
        spare[1].store(second, Relaxed);
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }
}

#[inline]
fn load([first, second]: &[AtomicU64; 2]) -> [u64; 2] {
    [first.load(Relaxed), second.load(Relaxed)]
}

#[inline]
fn check(key: u64, second: u64) -> u64 {
    CHECK.put(key ^ second ^ second >> CHECK.width)
}

#[inline]
fn is_for(key: u64, [first, second]: [u64; 2]) -> bool {
    CHECK.get(first) == check(key, second) && first != 0
}

#[inline]
fn best_of(second: u64) -> Option<Tag> {
    (ROUTE.get(second) != 0).then_some(Tag(second ^ EVAL.get(second)))
}

fn brought_nearer(score: i32, plies: i32) -> i32 {
    if score::is_decisive(score) { score + score.signum() * plies } else { score }
}
