//! When to stop thinking.
//!
//! A node budget makes a search repeatable, but a node of a wide game can cost a hundred times one
//! of chess. So the work done is counted too, in steps walked, and a level has a budget of that.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use crate::opponent::{Level, Limits};

/// The work allowed for each node of a level's budget: several times what a node of chess takes.
const WORK_PER_NODE: u64 = 2_000;
/// The least work that a level may spend on its first look at the moves: a fifth of a second or so.
const GLANCE_WORK: u64 = 150_000_000;
/// The clock is read after this much work, which takes well under a millisecond.
const WORK_PER_LOOK: u64 = 40_000;
/// More than one thread can search.
const NODES_PER_MICROSECOND: u128 = 4;

/// The search ran out of its budget, or was told to stop.
#[derive(Clone, Copy, Debug)]
pub struct Halt;

/// All the limits on one search. One that is not set is at its greatest.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub nodes: u64,
    work: u64,
    pub depth: u32,
    /// On a clock, how long a move usually takes.
    pub usual_time: Option<Duration>,
    time: Duration,
}

impl Allowance {
    pub const ENDLESS: Allowance = Allowance {
        nodes: u64::MAX,
        work: u64::MAX,
        depth: u32::MAX,
        usual_time: None,
        time: Duration::MAX,
    };

    pub fn new(limits: &Limits) -> Allowance {
        if limits.infinite {
            return Allowance::ENDLESS;
        }
        let is_told = limits.time.is_some() || limits.depth.is_some() || limits.nodes.is_some();
        let by_level = limits.level.skill().nodes.filter(|_| !is_told || limits.within_level);
        let share = limits.clock.map(|clock| clock.share());
        let is_unlimited = !is_told && by_level.is_none() && share.is_none();
        let times =
            [limits.time, share.map(|it| it.most), is_unlimited.then_some(Level::THINKING_TIME)];
        Allowance {
            nodes: limits.nodes.into_iter().chain(by_level).min().unwrap_or(u64::MAX),
            work: by_level.map_or(u64::MAX, |nodes| nodes * WORK_PER_NODE),
            depth: limits.depth.unwrap_or(u32::MAX),
            usual_time: share.map(|share| share.usual),
            time: times.into_iter().flatten().min().unwrap_or(Duration::MAX),
        }
    }

    /// The most work for the glance at each move, which comes before the search and its budget.
    pub fn glance_work(&self) -> u64 {
        self.work.max(GLANCE_WORK)
    }

    /// Whether the search is for a move to play, rather than for a deep score.
    pub fn is_for_play(&self) -> bool {
        self.nodes != u64::MAX || self.time != Duration::MAX
    }

    /// More nodes than so many threads will visit.
    pub fn most_nodes(&self, threads: usize) -> u64 {
        let by_time = self.time.as_micros().saturating_mul(NODES_PER_MICROSECOND * threads as u128);
        let by_depth = 8_u64.saturating_pow(self.depth.saturating_add(2));
        self.nodes.min(by_depth).min(by_time.try_into().unwrap_or(u64::MAX))
    }
}

/// What the threads of one search tell each other.
pub struct Signals<'a> {
    pub began: Instant,
    /// Set by the caller.
    pub stop: &'a AtomicBool,
    /// Set by the main thread.
    pub finished: AtomicBool,
    /// The nodes that all threads have reported.
    pub nodes: AtomicU64,
}

impl Signals<'_> {
    pub fn new(stop: &AtomicBool) -> Signals<'_> {
        let (finished, nodes) = Default::default();
        Signals { began: Instant::now(), stop, finished, nodes }
    }
}

pub struct Budget<'a> {
    pub allowance: Allowance,
    signals: &'a Signals<'a>,
    nodes: u64,
    reported: u64,
    work: u64,
    next_look: u64,
}

impl<'a> Budget<'a> {
    pub fn new(allowance: Allowance, signals: &'a Signals<'a>) -> Budget<'a> {
        Budget { allowance, signals, nodes: 0, reported: 0, work: 0, next_look: 0 }
    }

    /// The nodes of this thread.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn nodes_of_all_threads(&self) -> u64 {
        self.signals.nodes.load(Relaxed) + self.nodes - self.reported
    }

    pub fn elapsed(&self) -> Duration {
        self.signals.began.elapsed()
    }

    /// Counts one more node, if there is room for it.
    #[inline]
    pub fn visit(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.allowance.nodes || self.work >= self.next_look && self.is_spent() {
            return Err(Halt);
        }
        self.nodes += 1;
        self.work += 1;
        Ok(())
    }

    #[inline]
    pub fn charge(&mut self, work: u64) {
        self.work += work;
    }

    /// Whether the caller wants an answer now.
    pub fn is_interrupted(&self) -> bool {
        self.signals.stop.load(Relaxed)
            || self.signals.finished.load(Relaxed)
            || self.elapsed() >= self.allowance.time
    }

    #[cold]
    fn is_spent(&mut self) -> bool {
        self.signals.nodes.fetch_add(self.nodes - self.reported, Relaxed);
        self.reported = self.nodes;
        self.next_look = self.work + WORK_PER_LOOK;
        self.work >= self.allowance.work || self.is_interrupted()
    }
}
