//! Learning from play.
//!
//! The computer plays itself ([`self_play`]), which gives each quiet position a chance of winning
//! ([`record`]). The named weights ([`fit`]) or a network ([`trainer`]) are then moved until their
//! scores foretell those chances. Later rounds play by what was learned.

mod fit;
mod gradient;
mod record;
mod self_play;
mod trainer;

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};

pub use record::Record;
pub use self_play::Sparring;
pub use trainer::Trainer;

use super::{Effort, Engine, Weights};
use crate::rules::Position;
use crate::tables::{Rules, scramble};
use crate::workers;

/// The weights are fitted again after each of so many equal parts of the games.
const ROUNDS: u32 = 3;

/// How much to learn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    pub games: u32,
    /// For each move.
    pub nodes: u64,
    pub threads: usize,
    /// One seed gives the same weights with any number of threads.
    pub seed: u64,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning { games: 3_000, nodes: 2_000, threads: 1, seed: 0 }
    }
}

/// What was learned.
#[derive(Clone, Debug)]
pub struct Tuned {
    pub weights: Weights,
    pub games: u32,
    pub positions: usize,
    /// The mean squared error of the first weights, and of these, in foretelling the games that
    /// were kept out of the fit: a tenth of them.
    pub errors: Option<[f32; 2]>,
}

impl Tuned {
    /// Whether the games kept out of the fit say that it has done harm.
    pub fn is_worse(&self) -> bool {
        self.errors.is_some_and(|[before, after]| after > before)
    }
}

/// Learns weights for the game that begins at `start`, going on from `first`. `progress` is told
/// on this thread how many games are done. Setting `stop` brings what those have taught.
/// If that is worse than nothing, the weights stay as they were.
pub fn tune(
    rules: &Rules,
    start: &Position,
    first: &Weights,
    plan: &Tuning,
    stop: &AtomicBool,
    mut progress: impl FnMut(u32),
) -> Tuned {
    let mut tuned = Tuned { weights: first.clone(), games: 0, positions: 0, errors: None };
    let mut records = Vec::new();
    let threads = NonZeroUsize::new(plan.threads.min(Engine::MAX_THREADS));
    let threads = threads.unwrap_or(NonZeroUsize::MIN);
    for round in 1..=ROUNDS {
        let due = (u64::from(plan.games) * u64::from(round) / u64::from(ROUNDS)) as u32;
        let (done, weights) = (tuned.games, &tuned.weights);
        let sparring = Sparring { rules, start, effort: Effort::Nodes(plan.nodes), stop };
        let worker = || {
            let mut engine = Engine::with(rules, Some(weights.clone()), None);
            move |game: u32| {
                let seed = scramble(plan.seed).wrapping_add((done + game - 1).into());
                Some((game, sparring.alone(&mut engine, seed)?))
            }
        };
        let mut played = Vec::new();
        let Ok::<_, Infallible>(()) = workers::share(due - done, threads, worker, |game| {
            played.push(game);
            progress((records.len() + played.len()) as u32);
            Ok(())
        });
        played.sort_by_key(|&(number, _)| number);
        records.extend(played.into_iter().map(|(_, record)| record));
        let engine = Engine::with(rules, Some(tuned.weights), None);
        tuned = fit::fit((rules, &mut start.clone()), &engine, first, &records);
        if stop.load(Ordering::Relaxed) {
            break;
        }
    }
    if tuned.is_worse() {
        tuned.weights = first.clone();
    }
    tuned
}
