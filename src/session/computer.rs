//! When the computer moves. The window and `watch` both leave that to [`Computer`].

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Brain, Error, Result, Session, Snapshot};
use crate::board::Side;
use crate::opponent::{self, Bound, Candidate, Choice, Limits, Terms};
use crate::store::{Notes, Revision, ScoredMove};

/// A move that the computer chose, good only for the revision that it looked at.
pub struct Decision {
    revision: Revision,
    choice: Choice,
    reason: String,
}

impl Snapshot {
    /// Has the computer choose a move for the side to move, on this thread.
    pub fn decide(&self, limits: &Limits, stop: &AtomicBool) -> Result<Decision> {
        self.decide_with(&Brain::default(), limits, stop)
    }

    fn decide_with(&self, brain: &Brain, limits: &Limits, stop: &AtomicBool) -> Result<Decision> {
        let (rules, position) = (self.rules(), self.game_in_play()?.position());
        brain.with(self, |engine| {
            // What earlier searches left behind would keep a seed from repeating its game.
            if limits.seed.is_some() {
                engine.new_game();
            }
            let choice = engine.choose(rules, position, limits, stop).ok_or(Error::NoDecision)?;
            let reason = engine.explain(rules, position, &choice);
            Ok(Decision { revision: self.revision, choice, reason })
        })
    }

    pub(super) fn play_decision(
        &mut self,
        Decision { revision, choice, reason }: &Decision,
    ) -> Result<()> {
        let (score, reason) = (Some(self.as_logged(choice.score)), Some(reason.clone()));
        let scores = choice
            .candidates
            .iter()
            .filter_map(|candidate| self.scored(candidate, choice))
            .collect();
        self.play(*revision, choice.mv, Notes { score, reason, ..Notes::default() })?;
        self.scores = scores;
        Ok(())
    }

    /// The score of the side to move, as the log has it. Among three or more sides one's loss need
    /// not be another's gain, so there it stays the mover's own.
    pub(super) fn as_logged(&self, score: i32) -> i32 {
        let is_turned = self.rules().sides.len() == 2 && self.setup.side_to_move() != Side::FIRST;
        if is_turned { -score } else { score }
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
        let mut asked = self.rivals(offerer).filter(|&side| !self.player(side).is_person());
        Ok(asked.all(|side| opponent::accepts_draw(self.rules(), position, side)))
    }
}

/// Plays the computer's sides, thinking on a thread of its own.
pub struct Computer {
    seed: Option<u64>,
    brain: Brain,
    search: Option<Search>,
    /// The least time between two of its moves, and when it made the last.
    pace: Duration,
    moved_at: Option<Instant>,
}

impl Computer {
    pub fn new(seed: Option<u64>) -> Computer {
        Computer {
            seed,
            brain: Brain::default(),
            search: None,
            pace: Duration::ZERO,
            moved_at: None,
        }
    }

    /// Leaves this long between moves that it makes in a row, so that an onlooker can follow them.
    pub fn paced(self, pace: Duration) -> Computer {
        Computer { pace, ..self }
    }

    /// Never waits for a search: abandons one whose position has passed, commits one that has
    /// finished, and starts the next that is due. Returns whether a move was made. A move that the
    /// database would not take is kept for the next call.
    pub fn attend(&mut self, session: &mut Session) -> Result<bool> {
        self.follow(session.snapshot());
        let is_due = self.moved_at.is_none_or(|moved_at| moved_at.elapsed() >= self.pace);
        let Some(search) = self.search.as_mut().filter(|_| is_due) else { return Ok(false) };
        let Some(decision) = search.decision()? else { return Ok(false) };
        let moved = match session.commit(decision) {
            Ok(()) => true,
            Err(Error::Stale) => false,
            Err(error) => return Err(error),
        };
        self.follow(session.snapshot());
        self.moved_at = self.search.as_ref().map(|_| Instant::now());
        Ok(moved)
    }

    /// Has it play the best move that it has found so far.
    pub fn hurry(&self) {
        self.search.iter().for_each(|search| search.stop.store(true, Ordering::Relaxed));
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
                let limits = Limits {
                    level,
                    seed: self.seed,
                    clock: snapshot.movers_clock(),
                    ..Limits::default()
                };
                Some(Search::start(snapshot, self.brain.clone(), limits))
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
    fn start(snapshot: Arc<Snapshot>, brain: Brain, limits: Limits) -> Search {
        let (revision, stop) = (snapshot.revision, Arc::new(AtomicBool::new(false)));
        let thread = thread::spawn({
            let stop = stop.clone();
            move || snapshot.decide_with(&brain, &limits, &stop)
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
