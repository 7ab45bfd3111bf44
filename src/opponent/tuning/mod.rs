//! Learning weights from play.
//!
//! The computer plays itself ([`self_play`]), and the weights are moved until the score of each
//! quiet position foretells how its game went on ([`fit`]). Later rounds play by the new weights.

mod fit;
mod self_play;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;

use super::{Engine, Weights};
use crate::rules::Position;
use crate::tables::Rules;
use self_play::Record;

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
    for round in 1..=ROUNDS {
        let games =
            tuned.games..(u64::from(plan.games) * u64::from(round) / u64::from(ROUNDS)) as u32;
        play_round(rules, start, &tuned.weights, (plan, games), stop, |record| {
            records.push(record);
            progress(records.len() as u32);
        });
        records.sort_by_key(|record| record.game);
        tuned = fit::fit(rules, first, &records);
        if stop.load(Ordering::Relaxed) {
            break;
        }
    }
    if tuned.is_worse() {
        tuned.weights = first.clone();
    }
    tuned
}

fn play_round(
    rules: &Rules,
    start: &Position,
    weights: &Weights,
    (plan, games): (&Tuning, Range<u32>),
    stop: &AtomicBool,
    collect: impl FnMut(Record),
) {
    let (threads, (sender, receiver)) =
        (plan.threads.clamp(1, Engine::MAX_THREADS), mpsc::channel());
    thread::scope(|scope| {
        for worker in 0..threads {
            let (own_games, sender) = (games.clone().skip(worker).step_by(threads), sender.clone());
            scope.spawn(move || {
                let mut engine = Engine::with_weights(rules, weights.clone());
                let play = |game| self_play::play(rules, start, &mut engine, plan, game, stop);
                own_games.map_while(play).try_for_each(|record| sender.send(record)).ok()
            });
        }
        drop(sender);
        receiver.into_iter().for_each(collect);
    });
}
