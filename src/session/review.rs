//! Review: the computer goes through a game, and holds each move against the best that it finds.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use itertools::Itertools;

use super::advice::{described, punishment};
use super::decision::as_logged;
use super::replay::Replay;
use super::{Error, Game, GameId, LegalMove, POLL_INTERVAL, Result, Session, Snapshot, brain};
use crate::board::Side;
use crate::opponent::{self, Engine, Level, Limits, Line, Progress};
use crate::rules::Move;
use crate::store::{Judgement, MoveReview};

/// A lead of this much, in hundredths of a pawn, is worth about three quarters of the game.
const CLEAR_LEAD: f32 = 300.0;

/// In counting what a move loses, no lead is greater than this.
const GREATEST_LEAD: i32 = 1000;

/// The least share of the game that a move throws away to earn each judgement. Shares rather than
/// pawns, since a pawn matters in a level game and not in one that is long decided.
const THRESHOLDS: [(f32, Judgement); 3] =
    [(0.20, Judgement::Blunder), (0.10, Judgement::Mistake), (0.05, Judgement::Inaccuracy)];

/// The share of the game, from 0 to 1, that a score promises.
pub fn prospects(score: i32) -> f32 {
    1.0 / (1.0 + (-score as f32 / CLEAR_LEAD).exp())
}

/// "+0.35", or "wins" or "loses".
pub fn in_pawns(score: i32) -> String {
    match opponent::plies_to_end(score) {
        Some(_) if score > 0 => "wins".to_owned(),
        Some(_) => "loses".to_owned(),
        None => format!("{:+.2}", f64::from(score) / 100.0),
    }
}

/// What is stored of the review of a game, which may have stopped short.
#[derive(Debug, Default, PartialEq)]
pub struct Review {
    /// In order of ply.
    pub moves: Vec<MoveReview>,
}

impl Review {
    pub fn of(&self, ply: usize) -> Option<&MoveReview> {
        self.moves.iter().find(|review| review.ply as usize == ply)
    }

    /// How one side played: "1 inaccuracy, 0 mistakes, 2 blunders, average loss 0.45".
    pub fn summary(&self, game: &Snapshot, side: Side) -> String {
        let is_own =
            |review: &&MoveReview| game.ply(review.ply).is_some_and(|ply| ply.side == side);
        let own = self.moves.iter().filter(is_own).collect_vec();
        let counts = Judgement::ALL.map(|judgement| {
            match (own.iter().filter(|it| it.judgement == Some(judgement)).count(), judgement) {
                (1, _) => format!("1 {}", judgement.word()),
                (count, Judgement::Inaccuracy) => format!("{count} inaccuracies"),
                (count, _) => format!("{count} {}s", judgement.word()),
            }
        });
        let lost: f64 = own.iter().map(|review| f64::from(review.loss)).sum();
        match own.len() {
            0 => "no move reviewed".to_owned(),
            moves => {
                format!("{}, average loss {:.2}", counts.join(", "), lost / moves as f64 / 100.0)
            }
        }
    }
}

impl Snapshot {
    /// Whose view the score of a side's move is stored from.
    pub fn view_of(&self, mover: Side) -> Side {
        if as_logged(self.rules(), mover, 1) > 0 { mover } else { Side::FIRST }
    }

    /// The scores after the played move and after the best: "+0.35", "White loses".
    pub fn scores_in_words(&self, review: &MoveReview) -> [String; 2] {
        let view = self.ply(review.ply).map_or(Side::FIRST, |ply| self.view_of(ply.side));
        [review.score, review.best_score].map(|score| match opponent::plies_to_end(score) {
            Some(_) => format!("{} {}", self.rules().side(view).name, in_pawns(score)),
            None => in_pawns(score),
        })
    }
}

impl Session {
    /// Reviews a game's moves in order, and stores each before `progress` is told how many plies
    /// are done of how many. Setting `stop` ends it, and keeps what is stored.
    pub fn review(
        &self,
        id: GameId,
        level: Level,
        stop: &AtomicBool,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<()> {
        let game = self.look_up(id, None)?;
        let deeds = game.log.iter().map(|ply| ply.deed_text(game.rules()).into()).collect_vec();
        let engine =
            Engine::for_variant(&game.variant, Some(brain::changed(game.rules(), &game.weights)));
        let mut critic = Critic { engine, level, stop };
        let mut replay = Replay::new(game.variant.clone(), &game.start);
        progress(0, game.log.len());
        for (number, ply) in (1..).zip(&game.log) {
            let review = match (replay.game(), ply.played()) {
                (Ok(before), Some(played)) if !game.rules().is_random(ply.side) => {
                    critic.review(number, before, played)
                }
                _ => None,
            };
            if stop.load(Ordering::Relaxed) {
                break;
            }
            if let Some(review) = review {
                self.keep_review(id, &review, &deeds, stop)?;
            }
            replay.advance(&ply.action);
            progress(number as usize, game.log.len());
        }
        Ok(())
    }

    pub fn stored_review(&self, id: GameId) -> Result<Review> {
        Ok(Review { moves: self.store().read()?.move_reviews(id)? })
    }

    /// Stores a review unless the game has meanwhile left the line of `deeds`. A lock is waited
    /// out a few times, as the work would be lost.
    fn keep_review(
        &self,
        id: GameId,
        review: &MoveReview,
        deeds: &[String],
        stop: &AtomicBool,
    ) -> Result<()> {
        const TRIES: usize = 5;
        let keep = || {
            let tables = self.store().write()?;
            if Some(&tables.deeds(id, review.ply)?[..]) != deeds.get(..review.ply as usize) {
                return Err(Error::ChangedInReview(id));
            }
            tables.set_move_review(id, review)?;
            Ok(tables.commit()?)
        };
        for _ in 1..TRIES {
            match keep() {
                Err(error) if error.is_locked() && !stop.load(Ordering::Relaxed) => {
                    thread::sleep(POLL_INTERVAL)
                }
                kept => return kept,
            }
        }
        keep()
    }
}

struct Critic<'a> {
    engine: Engine,
    level: Level,
    stop: &'a AtomicBool,
}

impl Critic<'_> {
    fn review(&mut self, ply: u32, game: &Game, played: &LegalMove) -> Option<MoveReview> {
        // A search takes any repetition for a draw, but to repeat once gives nothing away. So it
        // is not told the earlier positions, unless this very move ended the game.
        let mut after = game.clone();
        after.play(played.mv);
        let afresh = Game::new(game.variant().clone(), &game.position().setup()).ok();
        let game = afresh.as_ref().filter(|_| after.outcome().is_none()).unwrap_or(game);
        let [best, own] = self.weigh(game, game.find_playing_on(&played.name).ok()?)?;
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
        let is_lost = |line: &Line| line.score < 0 && opponent::plies_to_end(line.score).is_some();
        let punished =
            punishment(game, &described(game, &own.moves), is_lost(own) && !is_lost(best));
        let missed = || {
            let merit = self.engine.explain_line(game.rules(), game.position(), best);
            Some(format!(
                "{}{}",
                described(game, &best.moves).first()?.san,
                merit.strip_prefix("It")?
            ))
        };
        punished.map(|words| words + ".").or_else(missed)
    }

    /// The best line and the played move's, for the mover. Both come from one search, so
    /// that neither has been seen further ahead than the other.
    fn weigh(&mut self, game: &Game, played: Move) -> Option<[Line; 2]> {
        let is_played = |line: &&Line| line.moves.first() == Some(&played);
        let mut lines = self.best_two(game, &[]);
        if !lines.iter().any(|line| is_played(&line)) {
            lines = self.best_two(game, &[*lines.first()?.moves.first()?, played]);
        }
        let own = lines.iter().find(is_played)?;
        let better = lines.iter().find(|line| line.score > own.score);
        Some([better.unwrap_or(own).clone(), own.clone()])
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

fn judge(best: i32, played: i32) -> Option<Judgement> {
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
