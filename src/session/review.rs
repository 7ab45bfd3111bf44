//! Review: the computer goes through a game, and holds each move against the best that it finds.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use itertools::Itertools;

use super::critic::Critic;
use super::decision::as_logged;
use super::replay::Replay;
use super::{
    Analyst, Error, GameId, POLL_INTERVAL, Record, Remark, Result, Session, Snapshot, brain,
};
use crate::board::Side;
use crate::notation::pgn::{Dialect, Lexer, SideLine, main_line};
use crate::opponent::{self, Engine, Level};
use crate::prose::capitalised;
use crate::store::{Judgement, MoveReview, Puzzle};

/// A lead of this much, in hundredths of a pawn, is worth about three quarters of the game.
const CLEAR_LEAD: f32 = 300.0;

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
        let index = self.moves.binary_search_by_key(&ply, |review| review.ply as usize);
        self.moves.get(index.ok()?)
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
        progress: impl FnMut(usize, usize),
    ) -> Result<()> {
        self.review_with(None, id, level, stop, progress)
    }

    /// As [`Session::review`], by an outside engine of some name if one is given.
    pub fn review_with(
        &self,
        mut analyst: Option<(&str, &mut dyn Analyst)>,
        id: GameId,
        level: Level,
        stop: &AtomicBool,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<()> {
        let game = self.look_up(id, None)?;
        let deeds = game.log.iter().map(|ply| ply.deed_text(game.rules()).into()).collect_vec();
        let engine = &mut Engine::for_variant(
            &game.variant,
            Some(brain::changed(game.rules(), &game.weights)),
        );
        let mut critic = Critic { engine, level, stop };
        let mut replay = Replay::new(game.variant.clone(), &game.start);
        progress(0, game.log.len());
        for (number, ply) in (1..).zip(&game.log) {
            let is_chosen = !game.rules().is_random(ply.side);
            if let (Ok(before), Some(played), true) = (replay.game(), ply.played(), is_chosen) {
                let (name, analyst) = analyst.as_mut().map(|it| (it.0, &mut *it.1)).unzip();
                let review =
                    critic.review(analyst, (number, before), played).map_err(|forfeit| {
                        Error::Engine { player: name.unwrap_or_default().to_owned(), forfeit }
                    })?;
                let is_bad =
                    review.as_ref().is_some_and(|it| it.judgement >= Some(Judgement::Mistake));
                let puzzle = is_bad.then(|| critic.puzzle(number - 1, before, played)).flatten();
                if stop.load(Ordering::Relaxed) {
                    break;
                }
                if let Some(review) = review {
                    self.keep_review(id, (&review, puzzle.as_ref()), &deeds, stop)?;
                }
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
        (review, puzzle): (&MoveReview, Option<&Puzzle>),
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
            tables.set_puzzle(id, review.ply - 1, puzzle)?;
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

impl Record {
    /// What a review adds to the plies, as an annotator would write it: a sign, what is wrong, and the
    /// better line. The annotator's own sign or line is not given again.
    pub fn remarks_of_review(&self, reviews: &[MoveReview]) -> Vec<(u32, Remark)> {
        let mut mistakes = reviews.iter().filter_map(|it| Some((it, it.judgement?))).peekable();
        if mistakes.peek().is_none() {
            return Vec::new();
        }
        let (mut replay, mut remarks) =
            (Replay::new(self.variant.clone(), &self.start), Vec::new());
        for (number, ply) in (1..).zip(&self.plies) {
            replay.advance(&ply.action);
            let Some((review, judgement)) = mistakes.next_if(|it| it.0.ply == number) else {
                continue;
            };
            let own = &ply.notes.remarks;
            let is_judged = own.iter().any(|it| matches!(it, Remark::Glyph(1..=6)));
            let has_line = own.iter().any(
                |it| matches!(it, Remark::SideLine(text) if main_line(text).first() == Some(&review.best_san)),
            );
            let word = capitalised(judgement.word()) + ".";
            let words = Remark::Comment([&word].into_iter().chain(&review.reason).join(" "));
            let tokens = Lexer::new(&review.best_line).collect_vec();
            let line = replay.position_mut().ok().filter(|_| !has_line).and_then(|position| {
                SideLine::of(&tokens).checked(self.rules(), position, Dialect::Standard).ok()
            });
            let added = [
                (!is_judged).then_some(Remark::Glyph(judgement.glyph())),
                Some(words).filter(|words| !own.contains(words)),
                line.map(Remark::SideLine),
            ];
            remarks.extend(added.into_iter().flatten().map(|remark| (number, remark)));
        }
        remarks
    }

    pub fn with_review(mut self, reviews: &[MoveReview]) -> Record {
        for (ply, remark) in self.remarks_of_review(reviews) {
            let remarks = &mut self.plies[ply as usize - 1].notes.remarks;
            remarks
                .insert(if matches!(remark, Remark::Glyph(_)) { 0 } else { remarks.len() }, remark);
        }
        self
    }
}
