//! Alpha-beta search to a given depth, with a narrow window for every move after the first.

use smallvec::SmallVec;

use super::hash_table::Entry;
use super::ordering::{Class, Ranked};
use super::{Halt, MAX_PLY, Search, Searched};

use crate::opponent::score::{self, Bound, INFINITE, WIN};
use crate::rules::Move;
use crate::tables::{Fate, Passing};

/// What a quiet move is taken to gain at most, for each ply left: about a pawn.
const MARGIN_PER_PLY: i32 = 110;
/// Only this near the horizon is anything left out on the strength of a margin or a count.
const SHALLOW: i32 = 3;
/// With less than a rook's worth of officers, having to move is often the whole trouble.
const ZUGZWANG_FORCE: i32 = 550;

/// A position to be searched. Only a score between `alpha` and `beta` need be exact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub alpha: i32,
    pub beta: i32,
    /// How many plies are left before quiescence. There it goes on down below zero.
    pub depth: i32,
    /// How many plies the position is from the root.
    pub ply: usize,
}

impl Node {
    /// The node after a move, so many plies shallower.
    pub fn child(self, plies: i32) -> Node {
        Node { alpha: -self.beta, beta: -self.alpha, depth: self.depth - plies, ply: self.ply + 1 }
    }

    /// The same node, asked only whether it beats alpha.
    fn narrowed(self) -> Node {
        Node { beta: self.alpha + 1, ..self }
    }

    fn is_narrow(self) -> bool {
        self.beta == self.alpha + 1
    }
}

/// How a position looks before any move is tried.
#[derive(Clone, Copy)]
struct Outlook {
    judged: i32,
    threatened: bool,
    /// Whether moves may be left out or searched less deeply on a guess.
    may_guess: bool,
}

impl Search<'_> {
    pub(super) fn alpha_beta(&mut self, mut node: Node) -> Searched {
        // Step 1. A threat to the royal is followed a ply further. At the horizon, quiescence.
        let threatened = self.is_threatened();
        node.depth = node.depth.max(0) + i32::from(threatened);
        if node.depth == 0 || node.ply >= MAX_PLY / 2 {
            return self.quiescence(Node { depth: 0, ..node }, threatened);
        }
        self.budget.visit()?;

        // Step 2. The game may be over, or a quicker win known than any from here.
        if let Some(score) = self.ending(node.ply) {
            return Ok(score);
        }
        let quickest_win = WIN - node.ply as i32;
        if quickest_win <= node.alpha {
            return Ok(quickest_win);
        }

        // Step 3. The position may have been searched before.
        let key = self.position.key();
        let known = self.table.get(key, node.ply);
        if let Some(entry) = known
            && node.is_narrow()
            && entry.settles(node.depth, node.alpha, node.beta)
        {
            return Ok(entry.score);
        }

        // Step 4. It may be so good that the other side would never allow it.
        let may_guess = !threatened && !self.scorer.knowledge.is_giveaway;
        let outlook = Outlook { judged: self.judge(), threatened, may_guess };
        if let Some(score) = self.stands_above_beta(node, outlook)? {
            return Ok(score);
        }

        // Step 5. Try the moves, the likeliest first.
        self.queue_moves(node.ply, known.and_then(|entry| entry.best), |_| true);
        let Some((best, score)) = self.try_moves(node, outlook)? else {
            return Ok(self.score_without_moves(node.ply));
        };

        // Step 6. Remember the result.
        let (bound, best) = match score {
            _ if score <= node.alpha => (Bound::AtMost, known.and_then(|entry| entry.best)),
            _ if score >= node.beta => (Bound::AtLeast, Some(best)),
            _ => (Bound::Exact, Some(best)),
        };
        self.table.put(key, node.ply, Entry { best, score, depth: node.depth as u8, bound });
        Ok(score)
    }

    /// A score of at least beta, if the side to move keeps one by a wide margin or after passing.
    /// Otherwise the position is again the last one judged.
    fn stands_above_beta(&mut self, node: Node, outlook: Outlook) -> Result<Option<i32>, Halt> {
        if !(outlook.may_guess && node.is_narrow() && outlook.judged >= node.beta)
            || score::is_decisive(node.beta)
            || !self.is_better_off_moving()
        {
            return Ok(None);
        }
        if node.depth <= SHALLOW && outlook.judged - MARGIN_PER_PLY * node.depth >= node.beta {
            return Ok(Some(outlook.judged));
        }
        if node.depth < 2 || self.position.last_move() == Some(Move::PASS) {
            return Ok(None);
        }
        let reply = node.child(3 + node.depth / 4);
        let score = -self.after(Move::PASS, |search| search.alpha_beta(reply))?;
        if score >= node.beta {
            // A win that needs a pass is no proven win.
            return Ok(Some(if score::is_decisive(score) { node.beta } else { score }));
        }
        self.judge();
        Ok(None)
    }

    /// Whether it is safe to assume that some move is at least as good as none.
    fn is_better_off_moving(&self) -> bool {
        let rules = self.rules;
        self.scorer.survey.army(self.position.side_to_move()).force >= ZUGZWANG_FORCE
            && rules.passing == Passing::Never
            && rules.endings.repetition.is_none_or(|rule| rule.fate == Fate::Draw || rule.count > 2)
            && !self.position.state().owes_sacrifice(rules)
    }

    /// The best move in this ply's queue with its score, unless none is legal.
    fn try_moves(&mut self, mut node: Node, outlook: Outlook) -> Result<Option<(Move, i32)>, Halt> {
        let (mut best_move, mut best) = (None, -INFINITE);
        let (mut tried, mut failed_quiets) = (0, SmallVec::<[Move; 32]>::new());
        for index in 0..self.queues[node.ply].len() {
            let ranked = self.queues[node.ply][index];
            // Nothing is left out until some move is known not to lose.
            let is_hopeless =
                best > -score::MAX_JUDGEMENT && is_hopeless(node, outlook, ranked, tried);
            if is_hopeless && !self.is_worth_a_check(node, ranked, tried) {
                best = best.max(outlook.judged.min(node.alpha));
                continue;
            }
            if !self.is_legal(ranked.mv, node.ply) {
                continue;
            }
            let reduction = reduction(node, outlook, ranked, tried);
            let score = self.search_move(node, ranked.mv, tried == 0, reduction)?;
            tried += 1;
            if score > best {
                (best_move, best) = (Some(ranked.mv), score);
                node.alpha = node.alpha.max(score);
            }
            if ranked.gain <= 0 && score >= node.beta {
                self.ordering.reward(
                    &self.position,
                    ranked.mv,
                    &failed_quiets,
                    node.depth,
                    node.ply,
                );
            } else if ranked.gain <= 0 && failed_quiets.len() < failed_quiets.inline_size() {
                failed_quiets.push(ranked.mv);
            }
            if score >= node.beta {
                break;
            }
        }
        Ok(best_move.map(|mv| (mv, best)))
    }

    /// A move that looks hopeless may still give mate, so checks are tried, up to a point.
    fn is_worth_a_check(&mut self, node: Node, ranked: Ranked, tried: i32) -> bool {
        tried < 2 * move_quota(node.depth) && self.after(ranked.mv, Search::is_threatened)
    }

    /// Searches a move. Any but the first is expected to fail, so it is first asked only whether
    /// it beats alpha, and that at a reduced depth.
    pub(super) fn search_move(
        &mut self,
        node: Node,
        mv: Move,
        first: bool,
        reduction: i32,
    ) -> Searched {
        self.after(mv, |search| {
            if !first {
                if reduction > 0 && !search.is_threatened() {
                    let score = -search.alpha_beta(node.narrowed().child(1 + reduction))?;
                    if score <= node.alpha {
                        return Ok(score);
                    }
                }
                let score = -search.alpha_beta(node.narrowed().child(1))?;
                if score <= node.alpha || score >= node.beta {
                    return Ok(score);
                }
            }
            Ok(-search.alpha_beta(node.child(1))?)
        })
    }
}

/// How many moves are tried near the horizon before the quiet ones that remain are given up.
/// This is what keeps a turn with hundreds of choices within the budget.
fn move_quota(depth: i32) -> i32 {
    6 + 3 * depth * depth
}

/// Whether a move near the horizon comes too late in the queue, or gains too little, to matter.
fn is_hopeless(node: Node, outlook: Outlook, ranked: Ranked, tried: i32) -> bool {
    let at_best = outlook.judged + 2 * ranked.gain.max(0) + MARGIN_PER_PLY * node.depth;
    outlook.may_guess
        && node.depth <= SHALLOW
        && ranked.class >= Class::Quiet
        && (tried >= move_quota(node.depth) || at_best <= node.alpha)
}

/// How many plies less deeply a move is searched at first: more, the later it comes.
fn reduction(node: Node, outlook: Outlook, ranked: Ranked, tried: i32) -> i32 {
    if outlook.threatened || ranked.class < Class::Quiet {
        return 0;
    }
    late_move_reduction(node.depth, tried)
}

pub(super) fn late_move_reduction(depth: i32, tried: i32) -> i32 {
    if depth < 3 || tried < 3 {
        return 0;
    }
    ((depth.ilog2() * tried.ilog2()) as i32 / 3).clamp(1, depth - 2)
}
