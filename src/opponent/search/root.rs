//! The root of the search: a glance at every legal move, then one ply deeper at a time until the
//! budget runs out.

use std::cmp::Reverse;

use fastrand::Rng;

use super::ordering::Ranked;
use super::picks::differ_only_in_pick;
use super::pruning::root_reduction;
use super::{Halt, MAX_PLY, Node, Search};
use crate::opponent::score::{self, Bound, INFINITE};
use crate::opponent::scoring::Stance;
use crate::opponent::{Candidate, Choice, Line, Progress};
use crate::rules::{Move, Position};
use crate::tables::scramble;

pub(super) const MAX_DEPTH: u32 = MAX_PLY as u32 / 2;
/// Even with no time at all, so many moves are judged, unless that takes more than so much work.
const ALWAYS_GLANCED: (usize, u64) = (128, 10_000_000);
/// Listing a position's terms and looking for a reply take about as long as scoring it so often.
const SCORINGS_A_GLANCE: u64 = 8;
/// The first pass gives this many moves an exact score, for the player to read.
const EXACT_AT_FIRST: usize = 48;
/// From this depth a score is expected within so much of the last.
const ASPIRATION: (u32, i32) = (4, 18);
const PICKS_AT_ROOT: usize = 4;
const ENOUGH_FOR_A_FORCED_MOVE: u32 = 3;

/// A legal move at the root.
#[derive(Clone)]
struct RootMove {
    candidate: Candidate,
    ranked: Ranked,
    /// The play that is expected to follow.
    sequel: Vec<Move>,
    /// A random liking for the move. It sways the choice but is no part of the score.
    fancy: i32,
    /// Whether the move ends the game, so that its score is beyond doubt.
    is_final: bool,
    /// How many nodes have been spent on it.
    effort: u64,
}

impl RootMove {
    fn appeal(&self) -> i32 {
        let score = self.candidate.score;
        if score::is_decisive(score) { score } else { score + self.fancy }
    }

    /// The score that would give this move so much appeal.
    fn score_for(&self, appeal: i32) -> i32 {
        if score::is_decisive(appeal) { appeal } else { appeal - self.fancy }
    }

    /// Notes a deeper search. A bound that says less than the exact score already known is dropped.
    fn record(&mut self, score: i32, bound: Bound, depth: u32) {
        let known = &mut self.candidate;
        if bound != Bound::AtMost || known.bound != Bound::Exact || score < known.score {
            *known = Candidate { score, bound, depth, ..*known };
        }
    }
}

/// A search with its legal moves, the best so far first.
pub struct Root<'a> {
    search: Search<'a>,
    moves: Vec<RootMove>,
    /// Moves with unlikely picks, which get no more than a glance.
    shelved: Vec<RootMove>,
}

impl<'a> Root<'a> {
    /// Judges the position after each legal move. This much is done at every level, so none misses
    /// a win in one, but for the least promising moves of a game so costly that the work runs out.
    /// Each move is given a liking of up to `root_noise`. If `among` has any moves, only they count.
    pub fn glance(
        mut search: Search<'a>,
        among: &[Move],
        root_noise: i32,
        rng: &mut Rng,
    ) -> Root<'a> {
        let (rules, mut legal, mut moves) = (search.rules, Vec::new(), Vec::new());
        let fair = Stance::fair(rules, search.knowledge, &search.position, search.stance.side);
        search.position.fast_legal_moves(rules, &mut legal);
        legal.retain(|mv| among.is_empty() || among.contains(mv));
        legal.sort_unstable_by_key(|mv| (mv.without_follow_up(), *mv));
        search.frames[0].static_eval = Some(search.judge.score(&search.position, &search.stance));
        let ranks = legal.iter().filter_map(|&mv| search.ranked(mv));
        let mut ranks: Vec<(Ranked, i32)> = ranks.map(|it| (it, rng.i32(0..=root_noise))).collect();
        ranks.sort_by_key(|(ranked, _)| ranked.place());
        let mut work = 0;
        for (ranked, fancy) in ranks {
            let (terms, static_eval, result) = search.after(ranked.mv, |search| {
                let terms = search.judge.terms(&search.position, &fair, &search.knowledge.weights);
                let static_eval = match search.stance.is_eager {
                    true => search.judge.score(&search.position, &search.stance),
                    false => terms.total(),
                };
                let verdict =
                    search.position.verdict_by(rules, Position::seems_to_have_a_move, usize::MAX);
                (terms, static_eval, search.result(verdict, 1))
            });
            let score = result.unwrap_or(static_eval);
            let candidate =
                Candidate { mv: ranked.mv, score, bound: Bound::Exact, depth: 0, terms };
            let is_final = result.is_some();
            moves.push(RootMove {
                candidate,
                ranked,
                sequel: Vec::new(),
                fancy,
                is_final,
                effort: 0,
            });
            work += SCORINGS_A_GLANCE * search.judge.terms.work() + search.new_script_work();
            let may_stop = moves.len() >= ALWAYS_GLANCED.0 || work >= ALWAYS_GLANCED.1;
            let is_spent = work >= search.budget.allowance.glance_work();
            if is_spent || may_stop && search.budget.is_interrupted() {
                break;
            }
        }
        moves.sort_by_key(|it| (Reverse(it.appeal()), it.candidate.mv));
        search.keep_likely_picks(&mut legal, PICKS_AT_ROOT);
        legal.sort_unstable();
        let is_likely =
            |it: &RootMove| legal.binary_search(&it.candidate.mv).is_ok() || it.is_final;
        let (mut moves, mut shelved): (Vec<_>, Vec<_>) = moves.into_iter().partition(is_likely);
        if moves.is_empty() {
            std::mem::swap(&mut moves, &mut shelved);
        }
        Root { search, moves, shelved }
    }

    /// Forgets that the other side gets to reply, as a beginner does, and fails to see so many
    /// captures in a hundred. Which those are depends on `seed`, and not on the position.
    pub fn be_careless(&mut self, blind_spots: u64, seed: u64) {
        self.moves.sort_by_key(|it| {
            let is_unseen =
                !it.ranked.is_quiet() && scramble(it.ranked.mv.bits() ^ seed) % 100 < blind_spots;
            let danger = it.candidate.terms.danger;
            let overlooked = if blind_spots > 0 { danger } else { danger.min(0) };
            match it.is_final {
                true => (false, Reverse(it.appeal())),
                false => (is_unseen, Reverse(it.appeal() - overlooked)),
            }
        });
    }

    /// Chooses among the moves at random, as a script's dice do.
    pub fn draw_lots(&mut self, rng: &mut Rng) {
        rng.shuffle(&mut self.moves);
    }

    /// Searches ever deeper, until the budget runs out or the result is certain. The best `lines`
    /// get exact scores, and are reported after each pass.
    pub fn deepen(&mut self, lines: usize, report: &mut dyn FnMut(&Progress)) {
        let (lines, allowance) = (lines.max(1).min(self.moves.len()), self.search.budget.allowance);
        let mut steady_passes = 0;
        self.search.is_thorough = lines > 1;
        for depth in (1..=allowance.depth.min(MAX_DEPTH)).take_while(|_| lines > 0) {
            let settled = self.moves.clone();
            self.search.root_depth = depth as i32;
            if self.aspire(lines, depth).is_err() {
                // Scores of two depths do not compare, so a part of a pass counts only if it found a better move.
                if self.moves[0].candidate.mv == settled[0].candidate.mv {
                    self.moves = settled;
                }
                return;
            }
            if depth == 1 {
                self.moves[lines..].sort_by_key(|it| Reverse(it.appeal()));
            }
            report(&self.progress(depth, lines));

            let (best, last) = (&self.moves[0].candidate, &settled[0].candidate);
            steady_passes = if best.mv == last.mv { steady_passes + 1 } else { 0 };
            let is_certain = |it: &RootMove| {
                score::plies_to_end(it.candidate.score).is_some_and(|plies| plies <= depth)
            };
            let is_forced = self.moves.len() == 1
                && depth >= ENOUGH_FOR_A_FORCED_MOVE
                && allowance.is_for_play();
            if self.moves[..lines].iter().all(is_certain)
                || is_forced
                || self.has_thought_enough(steady_passes, last.score - best.score)
            {
                return;
            }
        }
    }

    /// On a clock, a choice gets less time the longer it has stood and the more of the search it
    /// has taken, and more if its score is falling.
    fn has_thought_enough(&self, steady_passes: u32, fall: i32) -> bool {
        let budget = &self.search.budget;
        budget.allowance.usual_time.is_some_and(|usual| {
            let doubt = 1.5 - self.moves[0].effort as f64 / budget.nodes().max(1) as f64;
            let unrest = 1.4 - 0.1 * f64::from(steady_passes.min(5));
            let worry = 1.0 + f64::from(fall.clamp(0, 60)) / 100.0;
            budget.elapsed().as_secs_f64() >= usual.as_secs_f64() * doubt * unrest * worry
        })
    }

    /// Makes one pass. A single line is looked for in a window round its last score, which widens
    /// until it holds the new one.
    fn aspire(&mut self, lines: usize, depth: u32) -> Result<(), Halt> {
        let (expected, (from_depth, mut margin)) = (self.moves[0].appeal(), ASPIRATION);
        let bounded = |appeal: i32| {
            if score::is_decisive(appeal) { appeal.signum() * INFINITE } else { appeal }
        };
        let (mut alpha, mut beta) =
            match lines == 1 && depth >= from_depth && !score::is_decisive(expected) {
                true => (bounded(expected - margin), bounded(expected + margin)),
                false => (-INFINITE, INFINITE),
            };
        loop {
            let best = self.search_moves(lines, depth, alpha, beta)?;
            margin = (margin * 2).min(INFINITE);
            match best {
                _ if best <= alpha && alpha > -INFINITE => {
                    alpha = bounded(best - margin).min(best - 1)
                }
                _ if best >= beta && beta < INFINITE => beta = bounded(best + margin).max(best + 1),
                _ => return Ok(()),
            }
        }
    }

    /// Searches every move to one depth, keeping the best `lines` in front. The window and
    /// the result are in terms of appeal.
    fn search_moves(
        &mut self,
        lines: usize,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Halt> {
        let mut best = -INFINITE;
        for index in 0..self.moves.len() {
            let is_open = index < lines || depth == 1 && index < EXACT_AT_FIRST;
            let floor = if is_open { alpha } else { alpha.max(self.moves[lines - 1].appeal()) };
            let reduction = if is_open { 0 } else { self.reduction(index, depth as i32) };
            let (search, it) = (&mut self.search, &mut self.moves[index]);
            let node = Node {
                alpha: it.score_for(floor),
                beta: it.score_for(beta),
                depth: depth as i32,
                ply: 0,
                is_ours: true,
                expects_cut: false,
            };
            let before = search.budget.nodes();
            let score = match it.is_final {
                true => it.candidate.score,
                false => search.search_move(node, &it.ranked, is_open, reduction)?,
            };
            it.effort += search.budget.nodes() - before;
            match score {
                _ if it.is_final => it.record(score, Bound::Exact, depth),
                _ if score <= node.alpha => {
                    it.record(score, Bound::AtMost, depth - reduction as u32)
                }
                _ if score >= node.beta => {
                    it.record(score, Bound::AtLeast, depth);
                    it.sequel.clear();
                }
                _ => {
                    it.record(score, Bound::Exact, depth);
                    it.sequel.clone_from(&search.frames[1].line);
                }
            }
            let appeal = if score::is_decisive(score) { score } else { score + it.fancy };
            best = best.max(appeal);
            if appeal > floor {
                let leaders = &self.moves[..index.min(lines)];
                if let Some(place) = leaders.iter().position(|leader| leader.appeal() < appeal) {
                    self.moves[place..=index].rotate_right(1);
                }
            }
            if appeal >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// How many plies less deeply a move is searched at first, given those that rank above it.
    fn reduction(&self, index: usize, depth: i32) -> i32 {
        let (ranked, better) = (&self.moves[index].ranked, &self.moves[..index]);
        let is_owed = self.search.position.owes_sacrifice(self.search.rules);
        if is_owed && better.iter().any(|other| differ_only_in_pick(ranked.mv, other.ranked.mv)) {
            // An even number of plies, so that the search ends with the same side to move.
            (depth - 1) / 2 * 2
        } else if ranked.is_quiet() && !ranked.gives_check && depth >= 3 {
            root_reduction(depth, better.len() as i32)
        } else {
            0
        }
    }

    fn progress(&mut self, depth: u32, lines: usize) -> Progress {
        let lines = (0..lines).map(|index| Line {
            score: self.moves[index].candidate.score,
            moves: self.line(index),
        });
        let lines = lines.collect();
        let budget = &self.search.budget;
        Progress { depth, nodes: budget.nodes_of_all_threads(), elapsed: budget.elapsed(), lines }
    }

    /// A move and its sequel, as far as that is legal: a bystander's pass is not.
    fn line(&mut self, index: usize) -> Vec<Move> {
        let (it, Search { rules, position, generated, .. }) =
            (&self.moves[index], &mut self.search);
        let mut line = Vec::new();
        for &mv in [it.candidate.mv].iter().chain(&it.sequel) {
            generated.clear();
            if !line.is_empty() {
                position.fast_legal_moves(rules, generated);
                if !generated.contains(&mv) {
                    break;
                }
            }
            position.make(rules, mv);
            line.push(mv);
        }
        line.iter().for_each(|_| _ = position.unmake(rules));
        line
    }

    pub fn into_choice(mut self) -> Option<Choice> {
        let Candidate { mv, score, depth, .. } = self.moves.first()?.candidate;
        let (line, nodes) = (self.line(0), self.search.budget.nodes_of_all_threads());
        let mut candidates: Vec<Candidate> =
            self.moves.into_iter().chain(self.shelved).map(|it| it.candidate).collect();
        candidates[1..].sort_by_key(|candidate| Reverse(candidate.score));
        Some(Choice { mv, score, depth, nodes, line, candidates })
    }
}
