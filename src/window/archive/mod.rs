//! The archive as a person sees it: the list of games, a game's details, and
//! the long jobs. Nothing here touches the database on the window's thread.

pub mod browser;
pub mod details_page;
pub mod findings;
pub mod job;
pub mod job_bar;
pub mod librarian;
pub mod report_page;
pub mod transfer;

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use self::browser::Listing;
use self::findings::Findings;
use self::job::Ending;
use crate::session::{GameId, ListedGame, Review, Snapshot};
use crate::tables::Rules;
use crate::variant::Variant;
use crate::window::board::state::Subject;
pub use crate::window::input::archive::Action;

/// From the librarian's threads, or a job's.
pub enum Event {
    Listed(Result<Listing, String>),
    Described(Vec<ListedGame>),
    /// A stored game, what its pieces are worth, and any number of plies to show.
    Found(Arc<Snapshot>, Arc<[i32]>, Option<usize>),
    /// A stored game that is open, as it now stands, unless it has been deleted.
    Corrected(GameId, Option<Arc<Snapshot>>),
    /// The rules whose board the list is to be searched by.
    Board(Arc<Variant>),
    Review(GameId, Review),
    Explored(Subject, Result<Findings, String>),
    Copied(String),
    Failed(String),
    /// The share of the job that is done, and that in words.
    Progress(f32, String),
    Ended(Ending),
}

impl From<Box<dyn std::error::Error>> for Event {
    fn from(error: Box<dyn std::error::Error>) -> Event {
        Event::Failed(error.to_string())
    }
}

/// Gives threads that have been told to stop a moment to close their files. Quitting waits no
/// longer: what they have not committed is rolled back.
pub fn wait_briefly(threads: Vec<JoinHandle<()>>) {
    let deadline = Instant::now() + Duration::from_millis(400);
    while !threads.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(5));
    }
}

/// "White wins", without how.
pub fn bare_result(game: &ListedGame) -> String {
    game.result.split(" by ").next().unwrap_or_default().to_owned()
}

/// The names of the sides that can win. A puzzle that is failed is won by its second side.
pub fn contenders(rules: &Rules) -> Vec<String> {
    rules.sides.iter().take(rules.players().count().max(2)).map(|side| side.name.clone()).collect()
}
