//! The root of the search: a glance at every legal move, then one ply deeper at a time until the
//! budget runs out.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use super::alpha_beta::{Node, late_move_reduction};
use super::ordering::differ_only_in_sacrifice;
use super::{Budget, Halt, MAX_PLY, Search};
use crate::opponent::knowledge::Knowledge;
use crate::opponent::level::Skill;
use crate::opponent::score::{self, Bound, INFINITE};
use crate::opponent::scoring::Scorer;
use crate::opponent::weights::Weights;
use crate::opponent::{Candidate, Choice, Limits};
use crate::rules::{Move, Position};
use crate::tables::{Rules, scramble};

const MAX_DEPTH: u32 = MAX_PLY as u32 / 3;
/// The first pass gives this many moves an exact score, for the player to read.
const EXACT_AT_FIRST: usize = 48;
/// Games part ways in their first turns. After these, a careful level only breaks near-ties.
const OPENING_TURNS: u32 = 8;

/// A legal move at the root.
#[derive(Clone)]
struct Line {
    candidate: Candidate,
    /// A random liking for the move. It sways the choice but is no part of the score.
    fancy: i32,
    /// Whether the move ends the game, so that its score is beyond doubt.
    is_final: bool,
    is_quiet: bool,
}

impl Line {
    fn appeal(&self) -> i32 {
        let score = self.candidate.score;
        if score::is_decisive(score) { score } else { score + self.fancy }
    }

    /// The score that this move must beat to have more appeal than `rival`.
    fn score_to_beat(&self, rival: &Line) -> i32 {
        let appeal = rival.appeal();
        if score::is_decisive(appeal) { appeal } else { appeal - self.fancy }
    }

    /// Notes a deeper search. A bound that says less than the exact score already known is dropped.
    fn record(&mut self, score: i32, bound: Bound, depth: u32) {
        let known = &mut self.candidate;
        if bound == Bound::Exact || known.bound != Bound::Exact || score < known.score {
            *known = Candidate { score, bound, depth, ..*known };
        }
    }
}

pub fn choose(
    rules: &Rules,
    position: &Position,
    weights: &Weights,
    knowledge: &Knowledge,
    limits: &Limits,
    stop: &AtomicBool,
) -> Option<Choice> {
    let (budget, skill) = (Budget::new(limits, stop), limits.level.skill());
    let scorer = Scorer::new(rules, weights, knowledge);
    let mut search = Search::new(rules, position.clone(), scorer, budget);
    // One seed serves a whole game, so each position draws its own numbers from it.
    let salt = position.key() ^ u64::from(position.turn());
    let mut rng = limits.seed.map_or_else(Rng::new, |seed| Rng::with_seed(scramble(seed) ^ salt));

    let mut lines = search.glance(whim(skill, position), &mut rng);
    let is_careless = rng.u32(..100) < skill.careless_turns;
    if !is_careless && !lines.is_empty() {
        search.deepen(&mut lines);
    }

    let Candidate { mv, score, depth, .. } = lines.first()?.candidate;
    let mut candidates: Vec<Candidate> = lines.into_iter().map(|line| line.candidate).collect();
    candidates[1..].sort_by_key(|candidate| Reverse(candidate.score));
    Some(Choice { mv, score, depth, nodes: search.budget.nodes(), line: vec![mv], candidates })
}

fn whim(skill: Skill, position: &Position) -> i32 {
    let is_settled = position.turn() > OPENING_TURNS && skill.careless_turns == 0;
    if is_settled { skill.whim / 8 } else { skill.whim }
}

/// How many plies less deeply a line is searched at first, given those that rank above it.
fn reduction(line: &Line, better: &[Line], depth: i32) -> i32 {
    let mv = line.candidate.mv;
    if better.iter().any(|other| differ_only_in_sacrifice(mv, other.candidate.mv)) {
        // An even number of plies, so that the search ends with the same side to move.
        (depth - 1) / 2 * 2
    } else if line.is_quiet {
        late_move_reduction(depth, better.len() as i32) / 2
    } else {
        0
    }
}

impl Search<'_> {
    /// Judges the position after each legal move, the most appealing first. This much is done at
    /// every level, so none misses a win in one.
    fn glance(&mut self, whim: i32, rng: &mut Rng) -> Vec<Line> {
        let mut moves = Vec::new();
        self.position.fast_legal_moves(self.rules, &mut moves);
        let mut lines = Vec::with_capacity(moves.len());
        for mv in moves {
            lines.push(self.glance_at(mv, rng.i32(0..=whim)));
            if self.budget.is_interrupted() {
                break;
            }
        }
        lines.sort_by_key(|line| Reverse(line.appeal()));
        lines
    }

    fn glance_at(&mut self, mv: Move, fancy: i32) -> Line {
        let (rules, us) = (self.rules, self.position.side_to_move());
        let is_quiet = !self.position.captures(rules, mv);
        let (terms, verdict) = self.after(mv, |search| {
            (-search.scorer.terms(&search.position), search.position.verdict(rules))
        });
        let score = verdict.map_or(terms.total(), |verdict| score::of_verdict(verdict, us, 1));
        let candidate = Candidate { mv, score, bound: Bound::Exact, depth: 0, terms };
        Line { candidate, fancy, is_final: verdict.is_some(), is_quiet }
    }

    /// Searches ever deeper, until the budget runs out or the result is certain.
    /// The best line ends up first.
    fn deepen(&mut self, lines: &mut [Line]) {
        const ENOUGH_FOR_A_FORCED_MOVE: u32 = 3;
        let deepest = if lines.len() == 1 { ENOUGH_FOR_A_FORCED_MOVE } else { MAX_DEPTH };
        for depth in 1..=deepest {
            let settled = lines.to_vec();
            if self.search_lines(lines, depth).is_err() {
                // Scores of two depths do not compare, so a part of a pass counts only if it found a better move.
                if lines[0].candidate.mv == settled[0].candidate.mv {
                    lines.clone_from_slice(&settled);
                }
                return;
            }
            if score::plies_to_end(lines[0].candidate.score).is_some_and(|plies| plies <= depth) {
                break;
            }
            lines[1..].sort_by_key(|line| Reverse(line.appeal()));
        }
    }

    /// Searches every line to one depth, keeping the best so far in front.
    fn search_lines(&mut self, lines: &mut [Line], depth: u32) -> Result<(), Halt> {
        for index in 0..lines.len() {
            let line = &lines[index];
            let is_open = index == 0 || depth == 1 && index < EXACT_AT_FIRST;
            let alpha = if is_open { -INFINITE } else { line.score_to_beat(&lines[0]) };
            let reduction =
                if is_open { 0 } else { reduction(line, &lines[..index], depth as i32) };
            let (score, bound) = if line.is_final {
                (line.candidate.score, Bound::Exact)
            } else {
                let node = Node { alpha, beta: INFINITE, depth: depth as i32, ply: 0 };

                let score = self.search_move(node, line.candidate.mv, is_open, reduction)?;
                (score, if score > alpha { Bound::Exact } else { Bound::AtMost })
            };
            let searched = if bound == Bound::Exact { depth } else { depth - reduction as u32 };
            lines[index].record(score, bound, searched);
            if bound == Bound::Exact && lines[index].appeal() > lines[0].appeal() {
                lines[..=index].rotate_right(1);
            }
        }
        Ok(())
    }
}
