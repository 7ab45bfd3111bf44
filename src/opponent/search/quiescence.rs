//! Playing out the captures at the horizon, so that no position is judged in mid-exchange.
//! A capture is any move with a victim, wherever the victim stands.

use super::alpha_beta::Node;
use super::ordering::Class;
use super::{MAX_PLY, Search, Searched};

use crate::opponent::score::{INFINITE, MAX_JUDGEMENT};
use crate::rules::Move;
use crate::tables::Hands;

/// What a capture may bring besides its victim.
const CAPTURE_MARGIN: i32 = 200;
/// After this many plies only the piece that moved last may be taken, or a crowded board
/// would swallow the whole budget.
const FREE_FOR_ALL: i32 = 4;
/// An exchange is followed for this many plies at most.
const LONGEST_EXCHANGE: i32 = 20;
/// Once one escape from check is known, this many quiet ones are tried in all.
const QUIET_ESCAPES: usize = 2;
/// Taking one of a side's last pieces can end the game, whatever the piece is worth.
const LAST_PIECES: i32 = 2;

impl Search<'_> {
    pub(super) fn quiescence(&mut self, mut node: Node, threatened: bool) -> Searched {
        self.budget.visit()?;

        // Step 1. The game may be over.
        if let Some(score) = self.ending(node.ply) {
            return Ok(score);
        }

        // Step 2. Unless its royal is attacked, a side may leave things as they stand.
        let judged = self.judge();
        if node.depth <= -LONGEST_EXCHANGE || node.ply >= MAX_PLY - 1 {
            return Ok(judged);
        }
        let (us, survey) = (self.position.side_to_move(), &self.scorer.survey);
        let (own, enemy) = (*survey.army(us), *survey.army(us.opponent()));
        if own.commoners == 0 && !threatened && !self.position.has_legal_move(self.rules) {
            return Ok(self.score_without_moves(node.ply));
        }
        let has_tactics = own.has_tactics || !self.rules.endings.goals.is_empty();
        if !threatened && (judged >= node.beta || !has_tactics || self.scorer.knowledge.is_giveaway)
        {
            return Ok(judged);
        }
        let mut best = if threatened { -INFINITE } else { judged };
        node.alpha = node.alpha.max(best);

        // Step 3. Try the escapes, or else the captures and promotions that could be enough.
        self.queue_moves(node.ply, None, |ranked| threatened || ranked.class == Class::Gaining);
        // A piece that changes hands counts twice.
        let swing = if self.rules.hands == Some(Hands::Captor) { 2 } else { 1 };
        let mut quiets = 0;
        for index in 0..self.queues[node.ply].len() {
            let ranked = self.queues[node.ply][index];
            let at_best = judged + swing * (ranked.gain + ranked.gain / 4) + CAPTURE_MARGIN;
            if !threatened && at_best <= node.alpha && enemy.commoners > LAST_PIECES {
                best = best.max(at_best);
                continue;
            }
            if !threatened && node.depth <= -FREE_FOR_ALL && !self.takes_back(ranked.mv) {
                continue;
            }
            if quiets >= QUIET_ESCAPES && best >= -MAX_JUDGEMENT {
                break;
            }
            if !self.is_legal(ranked.mv, node.ply) {
                continue;
            }
            quiets += usize::from(ranked.gain <= 0);
            let score = -self.after(ranked.mv, |search| {
                let threatened = search.is_threatened();
                search.quiescence(node.child(1), threatened)
            })?;
            best = best.max(score);
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                break;
            }
        }
        Ok(if best == -INFINITE { self.score_without_moves(node.ply) } else { best })
    }

    fn takes_back(&self, mv: Move) -> bool {
        let last = self.position.last_move().and_then(Move::target);
        let landing = self.position.landing(self.rules, mv);
        last.zip(landing).is_some_and(|(cell, landing)| landing.victims.contains(&cell))
    }
}
