//! The choice of a move by the computer or an engine, and what becomes of it.

use std::sync::atomic::AtomicBool;

use super::{Brain, Error, Forfeit, Reply, Result, Snapshot};
use crate::board::Side;
use crate::opponent::{self, Bound, Candidate, Choice, Limits, Terms};
use crate::store::{Notes, Revision, ScoredMove};
use crate::tables::Rules;

/// What the side to move has answered, good only for the revision that it looked at.
pub struct Decision {
    pub(super) revision: Revision,
    pub(super) answer: Answer,
}

pub(super) enum Answer {
    /// The computer's, with its reason.
    Choice(Choice, String),
    /// An outside engine's.
    Reply(Reply),
    Forfeit(Forfeit),
}

impl Snapshot {
    /// Has the computer choose a move for the side to move, on this thread.
    pub fn decide(&self, limits: &Limits, stop: &AtomicBool) -> Result<Decision> {
        self.decide_with(&Brain::default(), limits, stop)
    }

    pub(super) fn decide_with(
        &self,
        brain: &Brain,
        limits: &Limits,
        stop: &AtomicBool,
    ) -> Result<Decision> {
        let (rules, position) = (self.rules(), self.game_in_play()?.position());
        brain.with(self, |engine| {
            // What earlier searches left behind would keep a seed from repeating its game.
            if limits.seed.is_some() {
                engine.new_game();
            }
            let choice = engine.choose(rules, position, limits, stop).ok_or(Error::NoDecision)?;
            let reason = engine.explain(rules, position, &choice);
            Ok(Decision { revision: self.revision, answer: Answer::Choice(choice, reason) })
        })
    }

    pub(super) fn play_decision(&mut self, Decision { revision, answer }: &Decision) -> Result<()> {
        if *revision != self.revision {
            return Err(Error::Stale);
        }
        let (mv, score, reason, scores) = match answer {
            Answer::Choice(choice, reason) => {
                let scores =
                    choice.candidates.iter().filter_map(|candidate| self.scored(candidate, choice));
                (choice.mv, Some(choice.score), Some(reason.clone()), scores.collect())
            }
            Answer::Reply(reply) => (reply.mv, reply.score, None, Vec::new()),
            Answer::Forfeit(forfeit) => return self.forfeit(forfeit),
        };
        let score = score.map(|score| as_logged(self.rules(), self.setup.side_to_move(), score));
        self.play(*revision, mv, Notes { score, reason, ..Notes::default() })?;
        self.scores = scores;
        Ok(())
    }

    /// An engine that cannot play the game at all loses nothing: the game waits for another player.
    fn forfeit(&mut self, forfeit: &Forfeit) -> Result<()> {
        let side = self.setup.side_to_move();
        match forfeit {
            Forfeit::Unable(_) => self.paused = true,
            Forfeit::Resignation => self.resign(side)?,
            _ => self.put_out(side, Some(forfeit.termination()))?,
        }
        Ok(())
    }

    fn scored(&self, candidate: &Candidate, choice: &Choice) -> Option<ScoredMove> {
        let legal = self.legal_moves.iter().find(|legal| legal.mv == candidate.mv)?;
        let Terms { material, position, mobility, danger, king_safety, pawns, learned } =
            candidate.terms;
        Some(ScoredMove {
            ply: self.log.len() + 1,
            name: legal.name.clone(),
            san: legal.san.clone(),
            chosen: candidate.mv == choice.mv,
            score: candidate.score,
            exact: candidate.bound == Bound::Exact,
            depth: candidate.depth,
            terms: [material, position, mobility, danger, king_safety, pawns, learned],
        })
    }

    /// Whether the computer, on every other side that it has, would take a draw from `offerer`.
    pub(super) fn computer_accepts_draw(&self, offerer: Side) -> Result<bool> {
        let position = self.game_in_play()?.position();
        let mut asked = self.rivals(offerer).filter(|&side| !self.player(side).is_person());
        Ok(asked.all(|side| opponent::accepts_draw(self.rules(), position, side)))
    }
}

/// A mover's own score as the log has it. Among three or more sides one's loss need not be
/// another's gain, so there it stays the mover's own.
pub(super) fn as_logged(rules: &Rules, mover: Side, score: i32) -> i32 {
    if rules.players().count() == 2 && mover != Side::FIRST { -score } else { score }
}
