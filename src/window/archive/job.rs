//! Long work, such as an import or a review, on a thread and a connection of its own.

use std::cell::Cell;
use std::error::Error;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Event;
use crate::session::{GameId, Session};
use crate::window::input::Courier;

/// The window is told of progress no more often than this.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Import,
    Export,
    Deletion,
    Review,
    Puzzles,
}

impl Work {
    pub fn noun(self) -> &'static str {
        match self {
            Work::Import => "import",
            Work::Export => "export",
            Work::Deletion => "deletion",
            Work::Review => "review",
            Work::Puzzles => "search for puzzles",
        }
    }

    pub fn changes_the_list(self) -> bool {
        matches!(self, Work::Import | Work::Deletion | Work::Puzzles)
    }

    pub fn doing(self) -> &'static str {
        match self {
            Work::Import => "Importing",
            Work::Export => "Exporting",
            Work::Deletion => "Deleting",
            Work::Review => "Reviewing",
            Work::Puzzles => "Looking for puzzles",
        }
    }
}

/// How a job went.
#[derive(Clone, Default)]
pub struct Ending {
    pub summary: String,
    /// Whether something that was asked for was not done.
    pub has_failed: bool,
    /// For the report: headings, each with its items.
    pub sections: Vec<(String, Vec<String>)>,
    /// A game to put on show.
    pub game: Option<GameId>,
}

impl Ending {
    pub fn saying(summary: String) -> Ending {
        Ending { summary, ..Ending::default() }
    }
}

pub type Done = Result<Ending, Box<dyn Error>>;

/// The window's end of the thread, which ends with one [`Event::Ended`].
pub struct Job {
    pub work: Work,
    stop: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

/// The thread's end.
pub struct Tether {
    pub stop: Arc<AtomicBool>,
    post: Courier<Event>,
    told_at: Cell<Instant>,
}

impl Job {
    pub fn start(
        work: Work,
        db_path: &Path,
        post: &Courier<Event>,
        task: impl FnOnce(&mut Session, &Tether) -> Done + Send + 'static,
    ) -> Job {
        let (stop, db_path) = (Arc::<AtomicBool>::default(), db_path.to_owned());
        let tether =
            Tether { stop: Arc::clone(&stop), post: post.clone(), told_at: Instant::now().into() };
        let thread = thread::spawn(move || {
            let run = || -> Done { task(&mut Session::open(&db_path)?, &tether) };
            let ending = run().unwrap_or_else(|error| Ending {
                has_failed: true,
                ..Ending::saying(format!("The {} stopped: {error}", work.noun()))
            });
            tether.post.send(Event::Ended(ending));
        });
        Job { work, stop, thread }
    }

    pub fn cancel(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn dismiss(self) -> JoinHandle<()> {
        self.cancel();
        self.thread
    }
}

impl Tether {
    pub fn is_cancelled(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn tell(&self, done: u64, total: u64, words: impl FnOnce() -> String) {
        if self.told_at.get().elapsed() >= PROGRESS_INTERVAL {
            self.told_at.set(Instant::now());
            let share = done as f32 / total.max(1) as f32;
            self.post.send(Event::Progress(share.min(1.0), words()));
        }
    }
}
