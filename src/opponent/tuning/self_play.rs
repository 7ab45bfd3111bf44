//! One quick game of the computer against itself.

use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use itertools::Itertools;

use super::record::{Nature, Ply, Record};
use crate::board::Side;
use crate::opponent::search::Signals;
use crate::opponent::{Effort, Engine};
use crate::rules::{Move, Position};
use crate::tables::{Rules, scramble};

/// Games begin with up to so many random moves, and one later move in so many is random. That
/// brings about the uneven positions from which values are learned.
const RANDOM_OPENING: usize = 10;
const ONE_SLIP_IN: u32 = 70;
const LONGEST_GAME: usize = 300;
/// A game is given up once the scores have been this lopsided for so many plies.
const HOPELESS: (i32, u32) = (1_400, 4);
/// But one in so many is played out, lest a lead that cannot win be taken for one that does.
const ONE_PLAYED_OUT_IN: u32 = 6;
/// A search that goes by the time has room in its hash table as for so many nodes.
const TIMED_NODES: u64 = 2_000;

/// The terms of a game.
#[derive(Clone, Copy)]
pub struct Sparring<'a> {
    pub rules: &'a Rules,
    pub start: &'a Position,
    pub effort: Effort,
    pub stop: &'a AtomicBool,
}

impl Sparring<'_> {
    /// Has an engine play every side, unless it is stopped.
    pub fn alone(&self, engine: &mut Engine, seed: u64) -> Option<Record> {
        self.play(&mut [engine], |_| 0, seed)
    }

    /// Has the first engine play one side's team, and the second all others. One seed gives one
    /// opening, and no later move is random.
    pub fn against(&self, mut engines: [&mut Engine; 2], team: Side, seed: u64) -> Option<Record> {
        self.play(&mut engines, |side| usize::from(!self.rules.are_allied(side, team)), seed)
    }

    fn play(
        &self,
        engines: &mut [&mut Engine],
        seat: impl Fn(Side) -> usize,
        seed: u64,
    ) -> Option<Record> {
        let (&Sparring { rules, start, effort, stop }, slips) = (self, engines.len() == 1);
        let (mut rng, mut position) = (Rng::with_seed(scramble(seed)), start.clone());
        let nodes = if let Effort::Nodes(nodes) = effort { nodes } else { TIMED_NODES };
        let signals = Signals::new(stop);
        let mut searches =
            engines.iter_mut().map(|it| it.sparring(rules, start, nodes, &signals)).collect_vec();
        let opening = rng.usize(2..=RANDOM_OPENING);
        let may_give_up = rules.sides.len() == 2 && rng.u32(..ONE_PLAYED_OUT_IN) > 0;
        let (mut plies, mut lopsided) = (Vec::new(), 0);
        let winner = loop {
            let side = position.side_to_move();
            if let Some(verdict) = position.verdict(rules) {
                break verdict.winner;
            } else if plies.len() >= LONGEST_GAME {
                break None;
            }
            let is_slip = plies.len() < opening || slips && rng.u32(..ONE_SLIP_IN) == 0;
            let (mv, score, nature) = if is_slip || rules.is_random(side) {
                let mut legal = Vec::new();
                position.fast_legal_moves(rules, &mut legal);
                let mv = rng.choice(legal.into_iter().sorted())?;
                (mv, 0, if is_slip { Nature::Slip } else { Nature::Loud })
            } else {
                let found = searches[seat(side)].spar(effort);
                let (mv, score) = found.filter(|_| !stop.load(Ordering::Relaxed))?;
                let is_useful = score.abs() < 2 * HOPELESS.0 && is_quiet(rules, &position, mv);
                (mv, score, if is_useful { Nature::Quiet } else { Nature::Loud })
            };
            let stored = score.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            plies.push(Ply { mv, score: stored, side, nature });
            lopsided = if score.abs() >= HOPELESS.0 { lopsided + 1 } else { 0 };
            if lopsided >= HOPELESS.1 && score > 0 && may_give_up {
                break Some(side);
            }
            position.make(rules, mv);
            searches.iter_mut().for_each(|search| search.play(mv));
        };
        Some(Record { plies: plies.into(), winner })
    }
}

/// Whether a position can be judged without looking ahead, given its best move.
fn is_quiet(rules: &Rules, position: &Position, best: Move) -> bool {
    let promotes = best.becomes().is_some_and(|kind| rules.kind(kind).facing.is_none());
    !(promotes
        || position.captures(rules, best)
        || position.is_in_check(rules, position.side_to_move()))
}
