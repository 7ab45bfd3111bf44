//! Varied openings, for any game: a few random moves that leave nobody much better off.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use crate::opponent::{Engine, Level, Limits};
use crate::rules::{Move, Position};
use crate::tables::Rules;

/// How far, in hundredths of a pawn, an opening may shift the score and still count as fair.
const FAIR: i32 = 60;
/// After this many openings the fairest so far will do.
const TRIES: usize = 30;
/// How many positions the judge of an opening looks at.
const NODES: u64 = 3_000;

/// The same seed gives the same moves. There are none if every try ends the game.
pub(super) fn opening(
    rules: &Rules,
    judge: &mut Engine,
    start: &Position,
    plies: u32,
    seed: u64,
) -> Vec<Move> {
    if plies == 0 {
        return Vec::new();
    }
    let mut random = Rng::with_seed(seed);
    judge.new_game();
    let at_start = score(rules, judge, start).unwrap_or(0);
    let mut fairest = (i32::MAX, Vec::new());
    for _ in 0..TRIES {
        let mut position = start.clone();
        let Some(moves) = wander(rules, &mut position, plies, &mut random) else { continue };
        let Some(score) = score(rules, judge, &position) else { continue };
        let is_same_mover = position.side_to_move() == start.side_to_move();
        let shift = (score - if is_same_mover { at_start } else { -at_start }).abs();
        if shift < fairest.0 {
            fairest = (shift, moves);
        }
        if shift <= FAIR {
            break;
        }
    }
    fairest.1
}

/// Makes random moves, unless they end the game.
fn wander(
    rules: &Rules,
    position: &mut Position,
    plies: u32,
    random: &mut Rng,
) -> Option<Vec<Move>> {
    let step = |_| {
        let mut legal = Vec::new();
        position.legal_moves(rules, &mut legal);
        let mv = random.choice(legal)?;
        position.make(rules, mv);
        position.verdict(rules).is_none().then_some(mv)
    };
    (0..plies).map(step).collect()
}

/// For the side to move.
fn score(rules: &Rules, judge: &mut Engine, position: &Position) -> Option<i32> {
    let limits =
        Limits { level: Level::HIGHEST, nodes: Some(NODES), seed: Some(0), ..Limits::default() };
    Some(judge.choose(rules, position, &limits, &AtomicBool::new(false))?.score)
}
