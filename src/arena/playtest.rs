//! The computer plays itself, to show how a game goes.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::{Deeds, MAX_ROUNDS, Played, Report, deeds, seed_for};
use crate::opponent::{Engine, Level, Limits};
use crate::rules::{Position, Problems};
use crate::session::fresh_start;
use crate::variant::Variant;
use crate::workers;

/// What to play. Below the highest level, the report depends on nothing else but the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub games: u32,
    pub level: Level,
    pub seed: u64,
    /// How many games go on at once. It has no bearing on their moves.
    pub threads: NonZeroUsize,
}

impl Plan {
    pub const MAX_GAMES: u32 = 100_000;
}

impl Default for Plan {
    fn default() -> Plan {
        Plan {
            games: 100,
            level: Level::new(4).expect("there are ten levels"),
            seed: 0,
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        }
    }
}

/// Plays the games, showing `progress` the report so far after each. Setting `stop` brings the
/// report on those that are over.
pub fn playtest(
    variant: &Variant,
    plan: &Plan,
    stop: &AtomicBool,
    mut progress: impl FnMut(&Report),
) -> Result<Report, Problems> {
    let worker = || {
        let mut engine = Engine::for_variant(variant, None);
        move |number| play(variant, plan, &mut engine, number, stop).transpose()
    };
    let mut report = Report::new(&variant.rules);
    workers::share(plan.games, plan.threads, worker, |result| {
        let (played, deeds) = result?;
        report.add(played, &deeds);
        progress(&report);
        Ok(())
    })?;
    Ok(report)
}

/// One game, with each kind's deeds in it, unless it was stopped.
fn play(
    variant: &Variant,
    plan: &Plan,
    engine: &mut Engine,
    number: u32,
    stop: &AtomicBool,
) -> Result<Option<(Played, Vec<Deeds>)>, Problems> {
    let (rules, seed) = (&variant.rules, Some(seed_for(plan.seed, number)));
    let limits = Limits { level: plan.level, seed, ..Limits::default() };
    let mut position = Position::new(rules, &fresh_start(variant, seed))?;
    let mut deeds = vec![Deeds::default(); rules.kinds.len()];
    let (first_round, mut rounds) = (position.turn(), 0);
    engine.new_game();
    let verdict = loop {
        let (verdict, round) = (position.verdict(rules), position.turn() - first_round + 1);
        if verdict.is_some() || round > MAX_ROUNDS {
            break verdict;
        }
        let choice = engine.choose(rules, &position, &limits, stop);
        let Some(choice) = choice.filter(|_| !stop.load(Ordering::Relaxed)) else {
            return Ok(None);
        };
        deeds::make(rules, &mut position, choice.mv, &mut deeds);
        rounds = round;
    };
    let outcome = verdict.map(|verdict| verdict.outcome(rules));
    Ok(Some((Played { number, outcome, rounds, plies: position.plies() as u32 }, deeds)))
}
