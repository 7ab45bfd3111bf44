//! Playing out the captures at the horizon, so that no position is judged in mid-exchange.
//! A capture is any move with a victim, wherever the victim stands.

use super::ordering::{Ranked, Wanted};
use super::{MAX_PLY, Node, Search, Searched};
use crate::opponent::score::{INFINITE, MAX_EVAL};
use crate::rules::Move;
use crate::tables::Hands;

/// What a capture may bring besides its victim.
const CAPTURE_MARGIN: i32 = 170;
/// Blows that only wound can be traded for a long time, so they are followed for this many plies.
const WOUNDING: i32 = 2;
/// An exchange is followed for this many plies at most.
const LONGEST_EXCHANGE: i32 = 20;
/// Once one escape from check is known, this many quiet ones are tried in all.
const QUIET_ESCAPES: usize = 1;
/// Taking one of a side's last pieces can end the game, whatever the piece is worth.
const LAST_PIECES: usize = 2;

impl Search<'_> {
    fn quiescence(&mut self, node: Node) -> Searched {
        let in_check = self.is_in_check();
        self.quiesce(node, in_check)
    }

    pub(super) fn quiesce(&mut self, node: Node, in_check: bool) -> Searched {
        self.budget.visit()?;
        self.frames[node.ply].line.clear();

        // Step 1. The game may be over, or the position known.
        if let Some(score) = self.ending(node) {
            return Ok(score);
        }
        let known = self.table.get(self.key(), node.ply);
        if let Some(entry) =
            known.filter(|it| node.is_narrow() && it.settles(0, node.alpha, node.beta))
        {
            return Ok(entry.score);
        }

        // Step 2. Unless its royal is attacked, a side may leave things as they stand.
        let (mover, horizon) = (self.position.side_to_move(), Node { depth: 0, ..node });
        if node.depth <= -LONGEST_EXCHANGE || node.ply >= MAX_PLY - 1 || self.rules.is_random(mover)
        {
            return Ok(self.evaluate(node));
        }
        let (threatened, was_wide) =
            (in_check || self.is_doomed(), known.is_some_and(|it| it.was_wide));
        let estimate = (!threatened).then(|| self.estimate(node, known));
        let (mut floor, mut wanted) = (-INFINITE, Wanted::All);
        if let Some(static_eval) = estimate.map(|it| it.corrected) {
            if !self.features.may_be_stuck
                && !self.has_commoners(mover, 0)
                && !self.position.has_legal_move(self.rules)
            {
                return Ok(self.score_without_moves(node));
            }
            let expected = known.map_or(static_eval, |entry| entry.corrects(static_eval));
            if expected >= node.beta || self.knowledge.is_giveaway {
                if known.is_none() {
                    self.remember(horizon, (None, expected), estimate, was_wide);
                }
                return Ok(expected);
            }
            let least = self.least_useful_gain(node, static_eval);
            (floor, wanted) =
                (if least > 1 { node.alpha } else { expected }, Wanted::Gaining(least));
        }

        // Step 3. Queue the escapes, or else the captures and promotions that could be enough.
        // An enemy with nothing to take leaves the chance to the next.
        self.queue_moves(node.ply, wanted, known.and_then(|entry| entry.best));
        if !threatened && !self.may_gain() {
            self.frames[node.ply].queue.close();
        }
        let may_hand_over = self.features.has_league && !(threatened || node.is_ours);
        if may_hand_over && self.position.next_side(self.rules, mover) != self.stance.side {
            self.fill_queue(node.ply);
            self.frames[node.ply].queue.push(Ranked::PASS);
        }

        // Step 4. Try them.
        let (best, score) = self.try_captures(node, floor)?;
        if score == -INFINITE
            || self.features.may_be_stuck && !self.frames[node.ply].queue.has_moves
        {
            return Ok(self.score_without_moves(node));
        }
        self.remember(horizon, (best, score), estimate, was_wide);
        Ok(score)
    }

    /// The named terms see whether the mover has anything to take. A network does not look.
    fn may_gain(&mut self) -> bool {
        self.judge.network.is_some() || self.rules.endings.has_goals() || {
            self.judge.terms.survey(&self.position);
            self.judge.terms.army(self.position.side_to_move()).has_tactics
        }
    }

    /// What a capture must win to have a chance of reaching alpha.
    fn least_useful_gain(&self, node: Node, static_eval: i32) -> i32 {
        let enemy = self.stance.target_of(self.position.side_to_move());
        let is_near_the_end = self.rules.script.is_some()
            || !self.has_commoners(enemy, LAST_PIECES)
            || self.position.losses_left(self.rules, enemy).is_some_and(|left| left <= 2);
        // A piece that changes hands counts twice, and a turn of two moves may take two.
        let swing = 1 + i32::from(
            self.rules.hands == Some(Hands::Captor) || self.position.points_left(self.rules) > 1,
        );
        let shortfall = (node.alpha - static_eval - CAPTURE_MARGIN).min(MAX_EVAL / 2);
        if is_near_the_end { 1 } else { (shortfall * 4 / 5 / swing).max(1) }
    }

    /// The best move in this ply's queue and its score, or else the score `best`.
    fn try_captures(
        &mut self,
        mut node: Node,
        mut best: i32,
    ) -> Result<(Option<Move>, i32), super::Halt> {
        let (threatened, mut best_move, mut quiets) = (best == -INFINITE, None, 0);
        node.alpha = node.alpha.max(best);
        while let Some(ranked) = self.next_move(node.ply) {
            let is_needless = match threatened {
                true => best >= -MAX_EVAL && ranked.is_quiet() && quiets >= QUIET_ESCAPES,
                false => self.is_too_late(node, &ranked),
            };
            let is_handover = ranked.mv == Move::PASS && !threatened;
            if !is_handover && (is_needless || !self.is_legal(&ranked)) {
                continue;
            }
            quiets += usize::from(ranked.is_quiet());
            self.frames[node.ply].played = Some(ranked.filing);
            let parent = node.shallower(-i32::from(is_handover));
            let score =
                self.after(ranked.mv, |search| search.descend(parent, Search::quiescence))?;
            if score > best {
                (best_move, best) = (Some(ranked.mv), score);
            }
            if score >= node.beta {
                break;
            }
            if score > node.alpha {
                node.alpha = score;
                self.extend_line(node.ply, ranked.mv);
            }
        }
        Ok((best_move, best))
    }

    fn is_too_late(&self, node: Node, ranked: &Ranked) -> bool {
        let takes_back = || {
            let last = self.position.last_move().and_then(Move::target);
            let landing = self.position.landing(self.rules, ranked.mv);
            last.zip(landing).is_some_and(|(cell, landing)| landing.victims.contains(&cell))
        };
        let goes_on = self.position.state().progress.chain.is_some();
        ranked.only_wounds && node.depth <= -WOUNDING
            || node.depth <= -self.features.free_for_all && !goes_on && !takes_back()
    }
}
