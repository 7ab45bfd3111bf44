//! An opponent that keeps what it has worked out from one move to the next.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::knowledge::Knowledge;
use super::weights::Weights;
use super::{Choice, Limits, search};
use crate::rules::{Move, Position};
use crate::tables::Rules;

/// What the search has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// The best first.
    pub lines: Vec<Line>,
}

/// A move and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// For the mover.
    pub score: i32,
    pub moves: Vec<Move>,
}

/// Plays one game's rules, which every call must be given.
pub struct Engine {
    knowledge: Knowledge,
}

impl Engine {
    pub fn new(rules: &Rules) -> Engine {
        Engine { knowledge: Knowledge::new(rules, &Weights::DEFAULT) }
    }

    pub fn new_game(&mut self) {}

    pub fn set_threads(&mut self, _threads: usize) {}

    pub fn set_hash_megabytes(&mut self, _megabytes: usize) {}

    pub fn choose(
        &mut self,
        rules: &Rules,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
    ) -> Option<Choice> {
        let time = limits.time.or(limits.clock.map(|clock| clock.share().usual));
        let time = if limits.infinite { Some(Duration::MAX) } else { time };
        let limits = Limits { time, ..*limits };
        search::choose(rules, position, &Weights::DEFAULT, &self.knowledge, &limits, stop)
    }

    pub fn analyse(
        &mut self,
        rules: &Rules,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        mut report: impl FnMut(&Progress),
    ) -> Option<Choice> {
        let began = Instant::now();
        let choice = self.choose(rules, position, limits, stop)?;
        let lines = vec![Line { score: choice.score, moves: choice.line.clone() }];
        report(&Progress {
            depth: choice.depth,
            nodes: choice.nodes,
            elapsed: began.elapsed(),
            lines,
        });
        Some(choice)
    }
}
