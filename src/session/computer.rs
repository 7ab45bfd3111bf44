//! When the computer moves. The window and `watch` both leave that to [`Computer`].

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use super::{Error, Result, Session, Snapshot};
use crate::board::Side;
use crate::opponent::{self, Bound, Candidate, Choice, Limits, Terms};
use crate::store::{Revision, ScoredMove};

/// A move that the computer chose, good only for the revision that it looked at.
pub struct Decision {
    revision: Revision,
    choice: Choice,
}

impl Snapshot {
    /// Has the computer choose a move for the side to move, on this thread.
    pub fn decide(&self, limits: &Limits, stop: &AtomicBool) -> Result<Decision> {
        let choice = opponent::choose(self.rules(), self.game_in_play()?.position(), limits, stop);
        Ok(Decision { revision: self.revision, choice: choice.ok_or(Error::NoDecision)? })
    }

    pub(super) fn play_decision(&mut self, Decision { revision, choice }: &Decision) -> Result<()> {
        let first_sides_score =
            if self.setup.side_to_move() == Side::FIRST { choice.score } else { -choice.score };
        let scores = choice
            .candidates
            .iter()
            .filter_map(|candidate| self.scored(candidate, choice))
            .collect();
        self.play(*revision, choice.mv, Some(first_sides_score))?;
        self.scores = scores;
        Ok(())
    }

    fn scored(&self, candidate: &Candidate, choice: &Choice) -> Option<ScoredMove> {
        let legal = self.legal_moves.iter().find(|legal| legal.mv == candidate.mv)?;
        let Terms { material, position, mobility, danger, king_safety, pawns } = candidate.terms;
        Some(ScoredMove {
            ply: self.log.len() + 1,
            name: legal.name.clone(),
            san: legal.san.clone(),
            chosen: candidate.mv == choice.mv,
            score: candidate.score,
            exact: candidate.bound == Bound::Exact,
            depth: candidate.depth,
            terms: [material, position, mobility, danger, king_safety, pawns],
        })
    }

    /// Whether the computer, on every other side that it has, would take a draw from `offerer`.
    pub(super) fn computer_accepts_draw(&self, offerer: Side) -> Result<bool> {
        let position = self.game_in_play()?.position();
        let mut asked =
            self.rules().sides().filter(|&side| side != offerer && !self.player(side).is_person());
        Ok(asked.all(|side| opponent::accepts_draw(self.rules(), position, side)))
    }
}

/// Plays the computer's sides, thinking on a thread of its own.
pub struct Computer {
    seed: Option<u64>,
    search: Option<Search>,
}

impl Computer {
    pub fn new(seed: Option<u64>) -> Computer {
        Computer { seed, search: None }
    }

    /// Never waits for a search: abandons one whose position has passed, commits one that has
    /// finished, and starts the next that is due. Returns whether a move was made. A move that the
    /// database would not take is kept for the next call.
    pub fn attend(&mut self, session: &mut Session) -> Result<bool> {
        self.follow(session.snapshot());
        let Some(search) = &mut self.search else { return Ok(false) };
        let Some(decision) = search.decision()? else { return Ok(false) };
        let moved = match session.commit(decision) {
            Ok(()) => true,
            Err(Error::Stale) => false,
            Err(error) => return Err(error),
        };
        self.follow(session.snapshot());
        Ok(moved)
    }

    pub fn is_thinking(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.thread.is_some())
    }

    fn follow(&mut self, snapshot: Option<Arc<Snapshot>>) {
        if self.search.as_ref().map(|search| search.revision)
            != snapshot.as_ref().map(|snapshot| snapshot.revision)
        {
            self.search = snapshot.and_then(|snapshot| {
                let level = snapshot.computer_to_move()?;
                Some(Search::start(
                    snapshot,
                    Limits { level, seed: self.seed, ..Limits::default() },
                ))
            });
        }
    }
}

/// One move's thinking. Dropping it stops the thread.
struct Search {
    revision: Revision,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<Result<Decision>>>,
    decision: Option<Decision>,
}

impl Search {
    fn start(snapshot: Arc<Snapshot>, limits: Limits) -> Search {
        let (revision, stop) = (snapshot.revision, Arc::new(AtomicBool::new(false)));
        let thread = thread::spawn({
            let stop = stop.clone();
            move || snapshot.decide(&limits, &stop)
        });
        Search { revision, stop, thread: Some(thread), decision: None }
    }

    /// The move, once there is one. A search that failed says so once.
    fn decision(&mut self) -> Result<Option<&Decision>> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            self.decision = Some(thread.join().unwrap_or(Err(Error::NoDecision))?);
        }
        Ok(self.decision.as_ref())
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
