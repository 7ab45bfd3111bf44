//! Hints and analysis, worked out on a thread of their own while the window goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::rules::Move;
use crate::session::{Analysis, Brain, Hint};
use crate::window::board::state::{BoardState, Standing, Subject};
use crate::window::input::Courier;

pub struct Advice {
    pub subject: Subject,
    pub content: Content,
}

pub enum Content {
    Hint(Option<Box<Hint>>),
    Analysis(Analysis),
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
    job: Option<Job>,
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
            job: None,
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
        let snapshot = match state.standing {
            Standing::InPlay => Arc::clone(&state.snapshot),
            _ => Arc::new(state.snapshot.cut_to(state.plies_shown())),
        };
        let game = state.moment().game.clone();
        thread::spawn(move || {
            let tell = |content: Content| {
                if !stop.load(Ordering::Relaxed) {
                    post.send(Advice { subject, content });
                }
            };
            match (task, game) {
                (Task::Hint, _) => tell(Content::Hint(brain.hint(&snapshot, &stop).map(Box::new))),
                (Task::Analysis, Some(game)) => {
                    brain.analyse(&snapshot, &game, &stop, |analysis| {
                        tell(Content::Analysis(analysis))
                    })
                }
                (Task::Analysis, None) => {}
            }
        });
    }

    pub fn rest(&mut self) {
        self.job = None;
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
