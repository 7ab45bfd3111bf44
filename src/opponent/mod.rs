//! The computer's choice of move, for any game that the rules can describe.
//!
//! [`knowledge`] works out from the move tables what the pieces are worth and where they belong.
//! [`scoring`] judges one position by those [`weights`], [`search`] looks ahead, and [`Limits`] say
//! how far. An [`Engine`] holds them together, and [`tuning`] learns better weights from play.

mod blunder;
mod engine;
mod knowledge;
mod level;
mod limits;
mod mating;
mod network;
mod reason;
mod score;
mod scoring;
mod search;
mod tactics;
mod tuning;
mod weights;

use std::sync::atomic::AtomicBool;

pub use blunder::Blunder;
pub use engine::{Engine, Line, Progress};
pub use knowledge::piece_values;
pub use level::Level;
pub use limits::{Clock, Limits, TimeShare};
pub use mating::{Solution, mate_by_checks};
pub use network::{Found, Network, NetworkError, Relative};
pub use score::{Bound, WIN, moves_to_mate, plies_to_end, score_of_mate};
pub use scoring::Terms;
pub use search::Effort;
pub use tuning::{Record, Sparring, Trainer, Tuned, Tuning, tune};
pub use weights::{MAX_WEIGHT, Term, WeightError, WeightRow, Weights, fingerprint};

use crate::board::Side;
use crate::rules::{Move, Position};
use crate::tables::Rules;

/// The move that the computer would play, and what it thought of the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub mv: Move,
    /// In hundredths of a pawn, for the mover. See [`plies_to_end`] for a forced result.
    pub score: i32,
    /// How many plies ahead the move was searched.
    pub depth: u32,
    /// How many positions the search visited.
    pub nodes: u64,
    /// The move, and the play that is expected to follow.
    pub line: Vec<Move>,
    /// Every legal move, or those that it had looked at when it was stopped: the one chosen, then
    /// the rest by score. A bound, or a shallower score, may be higher than the chosen one's.
    pub candidates: Vec<Candidate>,
}

/// One legal move, as the computer judged it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub mv: Move,
    /// In hundredths of a pawn, for the mover.
    pub score: i32,
    /// A move that cannot be among the best is searched only until that is certain.
    pub bound: Bound,
    /// How many plies ahead the score looks. At 0 it judges the position right after the move.
    pub depth: u32,
    /// The position right after the move, for the mover, with no looking ahead.
    pub terms: Terms,
}

/// Chooses a move, unless there is no legal one. Setting `stop` brings the best found so far.
pub fn choose(
    rules: &Rules,
    position: &Position,
    limits: &Limits,
    stop: &AtomicBool,
) -> Option<Choice> {
    let network = limits.uses_network().then(|| Network::shipped(rules)).flatten();
    Engine::with(rules, None, network).choose(rules, position, limits, stop)
}

/// Whether the computer, playing `side`, takes a draw: when it stands clearly worse, or no better
/// once the game has had time to develop.
pub fn accepts_draw(rules: &Rules, position: &Position, side: Side) -> bool {
    const CLEARLY_WORSE: i32 = -100;
    const NO_BETTER: i32 = 15;
    const DEVELOPED_BY_TURN: u32 = 30;

    let limits = Limits { level: Level::DEFAULT, seed: Some(0), ..Limits::default() };
    let mut engine = Engine::new(rules);
    let Some(choice) = engine.choose(rules, position, &limits, &AtomicBool::new(false)) else {
        return false;
    };
    let score = if side == position.side_to_move() {
        choice.score
    } else if rules.is_duel() && rules.victory.is_none() {
        -choice.score
    } else {
        // The mover's score says little about one of its enemies, so look where its line leads.
        let mut ahead = position.clone();
        choice.line.iter().for_each(|&mv| ahead.make(rules, mv));
        if ahead.is_in(rules, side) { engine.terms(rules, &ahead, side).total() } else { -WIN }
    };
    score <= if position.turn() < DEVELOPED_BY_TURN { CLEARLY_WORSE } else { NO_BETTER }
}
