//! A stand-in with the opponent's interface, until the search is written: it takes what it can.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::board::Side;
use crate::rules::{Move, Position};
use crate::tables::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    pub const DEFAULT: Level = Level(5);

    pub fn new(level: u8) -> Option<Level> {
        (1..=10).contains(&level).then_some(Level(level))
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

pub struct Limits {
    pub level: Level,
    pub time: Option<Duration>,
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Default)]
pub struct Terms {
    pub material: i32,
    pub position: i32,
    pub mobility: i32,
    pub danger: i32,
    pub king_safety: i32,
    pub pawns: i32,
}

pub struct Candidate {
    pub mv: Move,
    pub score: i32,
    pub depth: u32,
    pub terms: Terms,
}

pub struct Choice {
    pub mv: Move,
    pub score: i32,
    pub candidates: Vec<Candidate>,
}

pub fn piece_values(rules: &Rules) -> Vec<i32> {
    rules.kinds.iter().map(|kind| kind.value.unwrap_or(400)).collect()
}

fn material(rules: &Rules, position: &Position, side: Side) -> i32 {
    let values = piece_values(rules);
    let sum =
        |side| position.pieces_of(side).map(|(_, piece)| values[piece.kind.index()]).sum::<i32>();
    sum(side) - sum(side.opponent())
}

pub fn choose(
    rules: &Rules,
    position: &Position,
    limits: &Limits,
    _stop: &AtomicBool,
) -> Option<Choice> {
    let (side, mut position, mut moves) = (position.side_to_move(), position.clone(), Vec::new());
    position.legal_moves(rules, &mut moves);
    limits.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed).shuffle(&mut moves);
    let weigh = |mv| {
        position.make(rules, mv);
        let score = material(rules, &position, side);
        position.unmake(rules);
        Candidate { mv, score, depth: 1, terms: Terms { material: score, ..Terms::default() } }
    };
    let mut candidates: Vec<Candidate> = moves.into_iter().map(weigh).collect();
    candidates.sort_by_key(|candidate| -candidate.score);
    Some(Choice { mv: candidates.first()?.mv, score: candidates[0].score, candidates })
}

pub fn accepts_draw(rules: &Rules, position: &Position, side: Side) -> bool {
    material(rules, position, side) <= 0
}
