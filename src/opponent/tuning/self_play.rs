//! One game of the computer against itself, kept as what the fit needs.

use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use itertools::Itertools;

use super::Tuning;
use crate::board::Side;
use crate::opponent::scoring::Account;
use crate::opponent::weights::WeightId;
use crate::opponent::{Engine, Level, Limits};
use crate::rules::{Move, Position};
use crate::tables::{Rules, scramble};

/// Games begin with up to so many random moves, and one later move in so many is random. That
/// brings about the uneven positions from which values are learned.
const RANDOM_OPENING: usize = 10;
const ONE_SLIP_IN: u32 = 70;
const LONGEST_GAME: usize = 300;
/// A game is given up once the scores have been this lopsided for so many plies.
const HOPELESS: (i32, u32) = (1_400, 4);

pub struct Record {
    pub game: u32,
    pub plies: Vec<Ply>,
    pub winner: Option<Side>,
}

pub enum Ply {
    /// A random move: what follows says nothing about what went before.
    Slip,
    /// A move that was searched for, with the position if it was quiet.
    Chosen { side: Side, score: i32, features: Option<Features> },
}

/// What counts in a position for the side to move, each weight once.
pub struct Features {
    pub counts: Box<[(WeightId, f32)]>,
    pub phase: f32,
}

impl From<Account> for Features {
    fn from(Account { mut entries, phase, winnable }: Account) -> Features {
        entries.sort_unstable_by_key(|entry| entry.weight);
        let by_weight = entries.chunk_by(|one, other| one.weight == other.weight);
        let net = by_weight
            .map(|same| (same[0].weight, winnable * same.iter().map(|it| it.times).sum::<f32>()));
        Features { counts: net.filter(|&(_, times)| times != 0.0).collect(), phase }
    }
}

/// Plays a game, unless it is stopped.
pub fn play(
    rules: &Rules,
    start: &Position,
    engine: &mut Engine,
    plan: &Tuning,
    game: u32,
    stop: &AtomicBool,
) -> Option<Record> {
    let seed = scramble(plan.seed).wrapping_add(game.into());
    let (mut rng, mut position) = (Rng::with_seed(scramble(seed)), start.clone());
    let limits = Limits {
        level: Level::HIGHEST,
        nodes: Some(plan.nodes),
        seed: Some(seed),
        ..Limits::default()
    };
    let (opening, mut plies, mut lopsided) = (rng.usize(2..=RANDOM_OPENING), Vec::new(), 0);
    engine.new_game();
    while plies.len() < LONGEST_GAME && position.verdict(rules).is_none() {
        if plies.len() < opening || rng.u32(..ONE_SLIP_IN) == 0 {
            let mut legal = Vec::new();
            position.fast_legal_moves(rules, &mut legal);
            position.make(rules, rng.choice(legal.into_iter().sorted())?);
            plies.push(Ply::Slip);
            continue;
        }
        let choice = engine
            .choose(rules, &position, &limits, stop)
            .filter(|_| !stop.load(Ordering::Relaxed))?;
        let (side, score) = (position.side_to_move(), choice.score);
        let is_useful = score.abs() < HOPELESS.0 && is_quiet(rules, &position, choice.mv);
        let features = is_useful.then(|| engine.account(rules, &position, side).into());
        plies.push(Ply::Chosen { side, score, features });
        lopsided = if score.abs() >= HOPELESS.0 { lopsided + 1 } else { 0 };
        if lopsided >= HOPELESS.1 && score > 0 && rules.sides.len() == 2 {
            return Some(Record { game, plies, winner: Some(side) });
        }
        position.make(rules, choice.mv);
    }
    Some(Record { game, plies, winner: position.verdict(rules).and_then(|verdict| verdict.winner) })
}

/// Whether a position can be judged without looking ahead, given its best move.
fn is_quiet(rules: &Rules, position: &Position, best: Move) -> bool {
    let promotes = best.becomes().is_some_and(|kind| rules.kind(kind).facing.is_none());
    !(promotes
        || position.captures(rules, best)
        || position.is_in_check(rules, position.side_to_move()))
}
