//! Hints and analysis, worked out on a thread of their own while the window goes on.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::protocol::Engine;
use crate::rules::Move;
use crate::session::{Analysis, Analyst, Brain, Game, Hint};
use crate::window::board::state::{BoardState, Subject};
use crate::window::input::Courier;
use crate::window::settings::engines;

/// An outside engine is left on one position for this long.
const LONGEST_ANALYSIS: Duration = Duration::from_secs(3_600);

pub struct Advice {
    pub subject: Subject,
    pub content: Content,
}

pub enum Content {
    Hint(Option<Box<Hint>>),
    Analysis(Result<Analysis, String>),
    /// A move that has been held back, and what it would cost.
    Warning(Move, String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Hint,
    Analysis,
}

/// Does one task at a time.
pub struct Adviser {
    post: Courier<Advice>,
    brain: Brain,
    /// For the look at a move before it is played, which must not wait for an analysis.
    pub second_brain: Brain,
    /// The outside engine that analyses, if one does.
    analyst: Option<Arc<Outside>>,
    job: Option<Job>,
}

/// An engine of the settings, which is started when it is first needed.
struct Outside {
    name: String,
    engine: Mutex<Option<Engine>>,
}

/// Dropping it stops its thread.
struct Job {
    task: Task,
    subject: Subject,
    stop: Arc<AtomicBool>,
}

impl Adviser {
    pub fn new(post: &Courier<Advice>) -> Adviser {
        Adviser {
            post: post.clone(),
            brain: Brain::default(),
            second_brain: Brain::default(),
            analyst: None,
            job: None,
        }
    }

    pub fn set_analyst(&mut self, name: Option<&String>) {
        if self.analyst.as_ref().map(|it| &it.name) != name {
            self.analyst =
                name.map(|it| Arc::new(Outside { name: it.clone(), engine: Mutex::default() }));
            self.rest();
        }
    }

    /// What it is doing, or has finished, about this position.
    pub fn task_on(&self, subject: Subject) -> Option<Task> {
        self.job.as_ref().filter(|job| job.subject == subject).map(|job| job.task)
    }

    /// Gives up any other task, and takes up this one on the position on show.
    pub fn begin(&mut self, task: Task, state: &BoardState) {
        let (subject, stop) = (state.subject(), Arc::<AtomicBool>::default());
        self.job = Some(Job { task, subject, stop: Arc::clone(&stop) });
        let (post, brain) = (self.post.clone(), self.brain.clone());
        let (snapshot, analyst) = (Arc::clone(&state.snapshot), self.analyst.clone());
        let Some(game) = state.game().cloned() else { return };
        thread::spawn(move || {
            let tell = |content: Content| {
                if !stop.load(Ordering::Relaxed) {
                    post.send(Advice { subject, content });
                }
            };
            let report = |analysis| tell(Content::Analysis(Ok(analysis)));
            match (task, analyst) {
                (Task::Hint, _) => {
                    tell(Content::Hint(brain.hint(&snapshot, &game, &stop).map(Box::new)))
                }
                (Task::Analysis, None) => brain.analyse(&snapshot, &game, &stop, report),
                (Task::Analysis, Some(analyst)) => {
                    if let Err(failure) = analyst.analyse(&game, &stop, report) {
                        tell(Content::Analysis(Err(engines::with_way_out(failure))));
                    }
                }
            }
        });
    }

    pub fn rest(&mut self) {
        self.job = None;
    }
}

impl Outside {
    fn analyse(
        &self,
        game: &Game,
        stop: &AtomicBool,
        report: impl Fn(Analysis),
    ) -> Result<(), String> {
        let (name, mut kept) =
            (&self.name, self.engine.lock().unwrap_or_else(PoisonError::into_inner));
        if stop.load(Ordering::Relaxed) {
            return Ok(());
        }
        let engine = kept.take().map_or_else(|| engines::start(name), Ok);
        let engine = kept.insert(engine.map_err(|why| format!("{name}: {why}"))?);
        let mut tell = |depth, line| report(Analysis::of(game, depth, &[line]));
        engine
            .analyse(game, LONGEST_ANALYSIS, stop, &mut tell)
            .map_err(|forfeit| format!("{name} {forfeit}"))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
