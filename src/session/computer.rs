//! When the computer moves. The window and `watch` both leave that to [`Computer`].

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::decision::{Answer, Decision};
use super::guests::{Guests, Summons};
use super::{Brain, Error, Player, Result, Session, Snapshot};
use crate::opponent::Limits;
use crate::store::Revision;

/// Plays the computer's sides, thinking on a thread of its own.
pub struct Computer {
    seed: Option<u64>,
    brain: Brain,
    /// `None` if it leaves the sides of outside engines to another program.
    guests: Option<Guests>,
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
            guests: None,
            search: None,
            pace: Duration::ZERO,
            moved_at: None,
        }
    }

    /// Leaves this long between moves that it makes in a row, so that an onlooker can follow them.
    /// It never waits on a clock.
    pub fn paced(self, pace: Duration) -> Computer {
        Computer { pace, ..self }
    }

    /// Runs the outside engines that have sides, too.
    pub fn hosting(self, summons: Summons) -> Computer {
        Computer { guests: Some(Guests::new(summons)), ..self }
    }

    /// Never waits for a search: abandons one whose position has passed, commits one that has
    /// finished, and starts the next that is due. Returns whether a move was made. A move that the
    /// database would not take is kept for the next call. An engine's failure is recorded in the
    /// game, and then returned as an error.
    pub fn attend(&mut self, session: &mut Session) -> Result<bool> {
        self.follow(session.snapshot());
        let is_due = self.moved_at.is_none_or(|moved_at| moved_at.elapsed() >= self.pace);
        let Some(search) = self.search.as_mut().filter(|_| is_due) else { return Ok(false) };
        let Some(decision) = search.decision()? else { return Ok(false) };
        let mover = session.snapshot().map(|now| now.player(now.setup.side_to_move()).name.clone());
        let moved = match (session.commit(decision), &decision.answer) {
            (Ok(()), Answer::Forfeit(forfeit)) => {
                Err(Error::Engine { player: mover.unwrap_or_default(), forfeit: forfeit.clone() })
            }
            (Ok(()), _) => Ok(true),
            (Err(Error::Stale), _) => Ok(false),
            (Err(error), _) => return Err(error),
        };
        self.follow(session.snapshot());
        let is_timed = session.snapshot().is_some_and(|now| now.clock.is_some());
        self.moved_at = (self.search.is_some() && !is_timed).then(Instant::now);
        moved
    }

    /// Has it play the best move that it has found so far.
    pub fn hurry(&self) {
        self.search.iter().for_each(|search| search.stop.store(true, Ordering::Relaxed));
    }

    pub fn is_thinking(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.thread.is_some())
    }

    fn follow(&mut self, now: Option<Arc<Snapshot>>) {
        self.guests.iter().for_each(|guests| guests.dismiss_the_idle(now.as_deref()));
        if self.search.as_ref().map(|search| search.revision)
            != now.as_ref().map(|now| now.revision)
        {
            self.search = now.and_then(|now| self.start_search(now));
        }
    }

    fn start_search(&self, now: Arc<Snapshot>) -> Option<Search> {
        let Player { level, engine, .. } = now.computer_to_move()?.clone();
        if let Some(name) = engine {
            let guests = self.guests.clone()?;
            return Some(Search::start(now, move |now, stop| guests.decide(now, &name, stop)));
        }
        let limits = Limits {
            level: level?,
            seed: self.seed,
            clock: now.movers_clock(),
            ..Limits::default()
        };
        let brain = self.brain.clone();
        Some(Search::start(now, move |now, stop| now.decide_with(&brain, &limits, stop)))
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
    fn start(
        snapshot: Arc<Snapshot>,
        decide: impl FnOnce(&Snapshot, &AtomicBool) -> Result<Decision> + Send + 'static,
    ) -> Search {
        let (revision, stop) = (snapshot.revision, Arc::new(AtomicBool::new(false)));
        let thread = thread::spawn({
            let stop = stop.clone();
            move || decide(&snapshot, &stop)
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
