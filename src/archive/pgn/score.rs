//! A stored score as PGN gives it, and back.

use crate::notation::pgn::Eval;
use crate::opponent::{WIN, plies_to_end};

pub(super) fn score(eval: Eval) -> i32 {
    match eval {
        Eval::Centipawns(score) => score,
        Eval::Mate(moves @ 1..) => WIN - (2 * moves - 1),
        Eval::Mate(moves) => -WIN - 2 * moves,
    }
}

pub(super) fn eval(score: i32) -> Eval {
    let mate = |plies: u32| Eval::Mate(plies.div_ceil(2).max(1) as i32 * score.signum());
    plies_to_end(score).map_or(Eval::Centipawns(score), mate)
}
