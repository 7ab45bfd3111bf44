//! When to stop thinking.
//!
//! A node budget makes a search repeatable, but a node of a wide game can cost a hundred times one
//! of chess. So the work done is counted too, in steps walked, and has a budget in proportion.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::opponent::{Level, Limits};

/// The work allowed for each node of a budget: several times what a node of chess takes.
const WORK_PER_NODE: u64 = 2_000;

/// The search ran out of its budget, or was told to stop.
#[derive(Clone, Copy, Debug)]
pub struct Halt;

enum Allowance {
    Nodes(u64),
    /// No deadline stands for one too far off to name.
    Until(Option<Instant>),
}

pub struct Budget<'a> {
    allowance: Allowance,
    stop: &'a AtomicBool,
    nodes: u64,
    work: u64,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &Limits, stop: &'a AtomicBool) -> Budget<'a> {
        let allowance = match (limits.time, limits.level.skill().nodes) {
            (None, Some(nodes)) => Allowance::Nodes(nodes),
            (time, _) => {
                Allowance::Until(Instant::now().checked_add(time.unwrap_or(Level::THINKING_TIME)))
            }
        };
        Budget { allowance, stop, nodes: 0, work: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The most nodes that will be visited, if that is known.
    pub fn node_limit(&self) -> Option<u64> {
        match self.allowance {
            Allowance::Nodes(nodes) => Some(nodes),
            Allowance::Until(_) => None,
        }
    }

    /// Counts one more node, if there is room for it.
    #[inline]
    pub fn visit(&mut self) -> Result<(), Halt> {
        let is_spent = |nodes| self.nodes >= nodes || self.work >= nodes * WORK_PER_NODE;
        if self.node_limit().is_some_and(is_spent) || self.is_interrupted() {
            return Err(Halt);
        }
        self.nodes += 1;
        Ok(())
    }

    #[inline]
    pub fn charge(&mut self, work: u64) {
        self.work += work;
    }

    /// Whether the caller wants an answer now.
    #[inline]
    pub fn is_interrupted(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
            || matches!(self.allowance, Allowance::Until(Some(end)) if Instant::now() >= end)
    }
}
