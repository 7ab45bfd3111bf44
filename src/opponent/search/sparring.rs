//! Playing a whole game with very short searches, as self-play does. Nothing is explained, and one
//! [`Search`] lasts from the first move to the last.

use std::time::{Duration, Instant};

use super::root::MAX_DEPTH;
use super::{Node, Search};
use crate::opponent::score::{self, INFINITE};
use crate::rules::Move;

/// A pass that is under way is given up at so many times the nodes that a move should take.
const OVERRUN: u64 = 6;

/// After how much no deeper pass is begun.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    Nodes(u64),
    Time(Duration),
}

impl Search<'_> {
    /// Goes on to the position after a move.
    pub fn play(&mut self, mv: Move) {
        *self.times_seen() += 1;
        self.position.make(self.rules, mv);
    }

    /// The best move and its score, unless the search is stopped before it has one.
    pub fn spar(&mut self, effort: Effort) -> Option<(Move, i32)> {
        let (began, before, mut found) = (Instant::now(), self.budget.nodes(), None);
        self.take_stance();
        self.table.grow_older();
        self.budget.allowance.nodes = u64::MAX;
        for depth in 1..=MAX_DEPTH as i32 {
            self.root_depth = depth;
            let (alpha, beta) = (-INFINITE, INFINITE);
            let root = Node { alpha, beta, depth, ply: 0, is_ours: true, expects_cut: false };
            let Ok(score) = self.alpha_beta(root) else { break };
            found = self.frames[0].line.first().map(|&mv| (mv, score));
            let is_spent = match effort {
                Effort::Nodes(nodes) => {
                    self.budget.allowance.nodes = before + OVERRUN * nodes;
                    self.budget.nodes() - before >= nodes
                }
                Effort::Time(time) => began.elapsed() >= time,
            };
            if is_spent || score::is_decisive(score) {
                break;
            }
        }
        found
    }
}
