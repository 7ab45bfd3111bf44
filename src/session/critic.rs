//! Holding one move against the best that can be found.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::Itertools;

use super::advice::{described, punishment};
use super::decision::as_logged;
use super::{Analyst, Forfeit, Game, LegalMove, prospects};
use crate::opponent::{self, Engine, Level, Limits, Line, Progress, WIN};
use crate::rules::Move;
use crate::store::{Judgement, MoveReview};

/// In counting what a move loses, no lead is greater than this.
const GREATEST_LEAD: i32 = 1000;

/// The least share of the game that a move throws away to earn each judgement. Shares rather than
/// pawns, since a pawn matters in a level game and not in one that is long decided.
const THRESHOLDS: [(f32, Judgement); 3] =
    [(0.20, Judgement::Blunder), (0.10, Judgement::Mistake), (0.05, Judgement::Inaccuracy)];

/// An outside engine has this long for a position, doubled for each level.
const ANALYSTS_TIME: Duration = Duration::from_millis(3);

pub(super) struct Critic<'a> {
    pub engine: &'a mut Engine,
    pub level: Level,
    pub stop: &'a AtomicBool,
}

impl Critic<'_> {
    /// With an `analyst`, the lines and scores are that engine's.
    pub fn review(
        &mut self,
        analyst: Option<&mut (dyn Analyst + '_)>,
        (ply, game): (u32, &Game),
        played: &LegalMove,
    ) -> Result<Option<MoveReview>, Forfeit> {
        // A search takes any repetition for a draw, but to repeat once gives nothing away. So it
        // is not told the earlier positions, unless this very move ended the game.
        let mut after = game.clone();
        after.play(played.mv);
        let afresh = Game::new(game.variant().clone(), &game.position().setup()).ok();
        let game = afresh.as_ref().filter(|_| after.outcome().is_none()).unwrap_or(game);
        let Ok(mv) = game.find_playing_on(&played.name) else { return Ok(None) };
        let lines = match analyst {
            Some(analyst) => self.consult(analyst, game, mv)?,
            None => self.weigh(game, mv),
        };
        Ok(lines.and_then(|lines| self.verdict(ply, game, lines)))
    }

    /// The best line, if no other first move comes near it.
    pub fn only_way(&mut self, game: &Game) -> Option<Line> {
        let [best, next] = <[Line; 2]>::try_from(self.best_two(game, &[])).ok()?;
        (judge(best.score, next.score) >= Some(Judgement::Mistake)).then_some(best)
    }

    fn verdict(&self, ply: u32, game: &Game, [best, own]: [Line; 2]) -> Option<MoveReview> {
        let (line, score) = (described(game, &best.moves), own.score);
        let judgement = judge(best.score, score);
        let as_logged = |score| as_logged(game.rules(), game.position().side_to_move(), score);
        let lead = |score: i32| score.clamp(-GREATEST_LEAD, GREATEST_LEAD);
        Some(MoveReview {
            ply,
            score: as_logged(score),
            best_score: as_logged(best.score),
            loss: lead(best.score) - lead(score),
            judgement,
            reason: judgement.and_then(|_| self.fault(game, &best, &own)),
            best_move: line.first()?.name.clone(),
            best_san: line.first()?.san.clone(),
            best_line: line.iter().map(|mv| &mv.san).join(" "),
            level: self.level.get(),
        })
    }

    /// What is wrong with a line: how it is punished, or else what the best one would have done.
    fn fault(&self, game: &Game, best: &Line, own: &Line) -> Option<String> {
        let missed = || {
            let merit = self.engine.explain_line(game.rules(), game.position(), best);
            Some(format!(
                "{}{}",
                described(game, &best.moves).first()?.san,
                merit.strip_prefix("It")?
            ))
        };
        self.punishment(game, best, own).or_else(missed)
    }

    /// How a line loses a piece, or a game that the best one does not.
    pub fn punishment(&self, game: &Game, best: &Line, own: &Line) -> Option<String> {
        let is_lost = |line: &Line| line.score < 0 && opponent::plies_to_end(line.score).is_some();
        let is_fatal = is_lost(own) && !is_lost(best);
        punishment(game, &described(game, &own.moves), is_fatal).map(|words| words + ".")
    }

    /// The best line and the played move's, for the mover. Both come from one search, so
    /// that neither has been seen further ahead than the other.
    pub fn weigh(&mut self, game: &Game, played: Move) -> Option<[Line; 2]> {
        let is_played = |line: &&Line| line.moves.first() == Some(&played);
        let mut lines = self.best_two(game, &[]);
        if !lines.iter().any(|line| is_played(&line)) {
            lines = self.best_two(game, &[*lines.first()?.moves.first()?, played]);
        }
        let own = lines.iter().find(is_played)?;
        let better = lines.iter().find(|line| line.score > own.score);
        Some([better.unwrap_or(own).clone(), own.clone()])
    }

    /// The same from an outside engine, which looks at the position and then at the one after the move.
    fn consult(
        &self,
        analyst: &mut dyn Analyst,
        game: &Game,
        played: Move,
    ) -> Result<Option<[Line; 2]>, Forfeit> {
        let mut best_in = |game: &Game| {
            let (time, mut best) = (ANALYSTS_TIME * (1 << self.level.get()), None);
            analyst.analyse(game, time, self.stop, &mut |_, line| best = Some(line)).map(|()| best)
        };
        let Some(best) = best_in(game)? else { return Ok(None) };
        let mut after = game.clone();
        after.play(played);
        let is_own = |side| side == game.position().side_to_move();
        let reply = match after.outcome().map(|outcome| outcome.winner) {
            _ if best.moves.first() == Some(&played) => return Ok(Some([best.clone(), best])),
            Some(winner) => {
                let score = winner.map_or(0, |side| if is_own(side) { -WIN } else { WIN });
                Some(Line { score, moves: Vec::new() })
            }
            None => best_in(&after)?,
        };
        Ok(reply.map(|Line { score, moves }| {
            let longer = opponent::plies_to_end(score).map_or(0, |_| score.signum());
            let own = Line { score: longer - score, moves: [vec![played], moves].concat() };
            [if own.score >= best.score { own.clone() } else { best }, own]
        }))
    }

    /// Of some moves, or of all if none is given. Asked for one line only, the computer would play
    /// with its level's noise.
    fn best_two(&mut self, game: &Game, among: &[Move]) -> Vec<Line> {
        let limits = Limits { level: self.level, lines: 2, seed: Some(0), ..Limits::default() };
        let (rules, position, mut found) = (game.rules(), game.position(), Vec::new());
        let mut note = |now: &Progress| found.clone_from(&now.lines);
        let choice =
            self.engine.analyse_among(rules, position, among, &limits, self.stop, &mut note);
        // A search may end before it has finished any depth.
        if found.is_empty() {
            let candidates = choice.into_iter().flat_map(|choice| choice.candidates);
            found.extend(candidates.map(|it| Line { score: it.score, moves: vec![it.mv] }));
        }
        found
    }
}

pub(super) fn judge(best: i32, played: i32) -> Option<Judgement> {
    let thrown_away = prospects(best) - prospects(played);
    THRESHOLDS.into_iter().find(|&(least, _)| thrown_away >= least).map(|(_, judgement)| judgement)
}

#[cfg(test)]
mod tests {
    use super::{Judgement, judge};
    use crate::opponent::WIN;

    #[test]
    fn a_piece_matters_in_a_level_game_and_not_in_one_that_is_won_anyway() {
        assert_eq!(judge(0, -30), None);
        assert_eq!(judge(0, -80), Some(Judgement::Inaccuracy));
        assert_eq!(judge(0, -150), Some(Judgement::Mistake));
        assert_eq!(judge(0, -300), Some(Judgement::Blunder));
        assert_eq!(judge(1500, 1200), None);
        assert_eq!(judge(WIN - 1, 100), Some(Judgement::Blunder));
    }
}
