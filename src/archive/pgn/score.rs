//! A stored score as PGN gives it, and back.

use crate::notation::pgn::Eval;
use crate::opponent::{moves_to_mate, score_of_mate};

pub(super) fn score(eval: Eval) -> i32 {
    match eval {
        Eval::Centipawns(score) => score,
        Eval::Mate(moves) => score_of_mate(moves),
    }
}

pub(super) fn eval(score: i32) -> Eval {
    moves_to_mate(score).map_or(Eval::Centipawns(score), Eval::Mate)
}
