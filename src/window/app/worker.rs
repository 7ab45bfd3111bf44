//! The thread that owns the session, so that the window never waits for the database.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use super::message::{Message, Reply};
use crate::session::{self, Computer, Session, Snapshot};
use crate::variant::Variant;
use crate::window::input::Courier;
use crate::window::settings::engines;
use crate::{opponent, store};

/// The game that a file with no current game is given.
const FIRST_GAME: &str = "chess";

/// How long a write waits for another program's lock before the window is told.
const PATIENCE: Duration = Duration::from_millis(100);

/// The least time between moves that the computer makes in a row.
const PACE: Duration = Duration::from_millis(450);

/// How long to wait before trying again after a failure.
const RETRY_INTERVAL: Duration = Duration::from_millis(250);

/// The state of the game, sent whenever any of it changes.
#[derive(Clone, Default)]
pub struct Report {
    pub snapshot: Option<Arc<Snapshot>>,
    /// What each kind of piece is worth.
    pub values: Arc<[i32]>,
    /// The lock that is keeping the database from working, for as long as it lasts.
    pub trouble: Option<String>,
    /// What the mover's clock shows, so that each tick is reported.
    clock_face: Option<String>,
}

/// Why an order failed.
pub struct Failure {
    text: String,
    /// Another program has the file, so the order is worth trying again.
    locked: bool,
}

impl Failure {
    pub fn new(cause: impl ToString) -> Failure {
        Failure { text: cause.to_string(), locked: false }
    }
}

impl From<session::Error> for Failure {
    fn from(error: session::Error) -> Failure {
        Failure { text: error.to_string(), locked: error.is_locked() }
    }
}

type Order = Box<dyn Fn(&mut Session) -> Result<Reply, Failure> + Send>;

/// The window's end of the thread. Each order is answered by one [`Message::Done`], as is the start.
pub struct Worker {
    orders: Sender<Order>,
    hurry: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

impl Worker {
    pub fn start(mut session: Session, seed: Option<u64>, post: Courier<Message>) -> Worker {
        session.set_patience(PATIENCE);
        session.keep_time();
        let (orders, inbox) = mpsc::channel();
        let hurry = Arc::<AtomicBool>::default();
        let is_hurried = Arc::clone(&hurry);
        let thread = thread::spawn(move || {
            let computer = Computer::new(seed).paced(PACE).hosting(engines::summon);
            let sent = Report::default();
            Attendant {
                session,
                computer,
                is_hurried,
                post,
                sent,
                is_failing: false,
                stalled: None,
                file_time: None,
                data_version: None,
            }
            .run(&inbox);
        });
        Worker { orders, hurry, thread }
    }

    /// An order that finds the file locked is tried again until it works or another replaces it.
    pub fn order(&self, order: impl Fn(&mut Session) -> Result<Reply, Failure> + Send + 'static) {
        self.orders.send(Box::new(order)).expect("the worker runs until it is finished");
    }

    /// Has the computer play the best move that it has found so far.
    pub fn hurry(&self) {
        self.hurry.store(true, Ordering::Relaxed);
    }

    /// Waits for the orders already given, but not for a trigger that never ends, and closes the database.
    pub fn finish(self) {
        store::wind_up();
        drop(self.orders);
        if let Err(panic) = self.thread.join() {
            std::panic::resume_unwind(panic);
        }
    }
}

/// The thread's own state.
struct Attendant {
    session: Session,
    computer: Computer,
    is_hurried: Arc<AtomicBool>,
    post: Courier<Message>,
    sent: Report,
    is_failing: bool,
    /// An order that is waiting for another program's lock.
    stalled: Option<Order>,
    /// When the file of the game in play was last saved, as far as we have seen.
    file_time: Option<SystemTime>,
    /// The database's, at the last look.
    data_version: Option<i64>,
}

impl Attendant {
    fn run(mut self, inbox: &Receiver<Order>) {
        self.attend();
        self.post.send(Message::Done(Ok(Reply::Nothing)));
        loop {
            match inbox.recv_timeout(if self.is_failing {
                RETRY_INTERVAL
            } else {
                session::POLL_INTERVAL
            }) {
                Ok(order) => self.obey(order),
                Err(RecvTimeoutError::Timeout) => self.attend(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        if let Err(error) = self.session.note_time() {
            eprintln!("rankfile: the time on the clock could not be saved: {error}");
        }
    }

    fn obey(&mut self, order: Order) {
        self.stalled = None;
        let result = match order(&mut self.session) {
            Err(failure) if failure.locked => {
                self.stalled = Some(order);
                Ok(Reply::Nothing)
            }
            result => result.map_err(|failure| failure.text),
        };
        self.attend();
        self.post.send(Message::Done(result));
    }

    fn attend(&mut self) {
        let failure = self.keep_up().err();
        self.is_failing = failure.is_some();
        let way_out = if self.stalled.is_some() { " (Esc gives up)" } else { "" };
        let lock = failure.as_ref().filter(|failure| failure.locked);
        self.report(lock.map(|lock| format!("{}; trying again{way_out}", lock.text)));
        if let Some(failure) = failure.filter(|failure| !failure.locked) {
            self.post.send(Message::Failed(failure.text));
        }
        self.watch_game_file();
        self.watch_database();
    }

    /// Takes up what has happened outside, and lets the computer move.
    fn keep_up(&mut self) -> Result<(), Failure> {
        if let Some(order) = self.stalled.take()
            && let Err(failure) = order(&mut self.session)
        {
            self.stalled = failure.locked.then_some(order);
            return Err(failure);
        }
        self.session.poll()?;
        if self.session.snapshot().is_none() {
            let variant = Arc::new(Variant::load(FIRST_GAME).map_err(Failure::new)?);
            self.session.start_unless_begun(&variant)?;
        }
        if self.is_hurried.swap(false, Ordering::Relaxed) {
            self.computer.hurry();
        }
        self.computer.attend(&mut self.session)?;
        Ok(())
    }

    fn report(&mut self, trouble: Option<String>) {
        let (old, new) = (self.sent.snapshot.as_ref(), self.session.snapshot());
        let clock_face = new.as_ref().and_then(|new| new.movers_clock()).map(session::clock_face);
        if old.map(Arc::as_ptr) == new.as_ref().map(Arc::as_ptr)
            && (&trouble, &clock_face) == (&self.sent.trouble, &self.sent.clock_face)
        {
            return;
        }
        if let Some(new) = &new
            && old.is_none_or(|old| !Arc::ptr_eq(&old.variant, &new.variant))
        {
            self.sent.values = opponent::piece_values(new.rules()).into();
            self.file_time = None;
        }
        (self.sent.snapshot, self.sent.trouble, self.sent.clock_face) = (new, trouble, clock_face);
        self.post.send(Message::Report(self.sent.clone()));
    }

    fn watch_database(&mut self) {
        let Ok(version) = self.session.store().data_version() else { return };
        if self.data_version.replace(version).is_some_and(|old| old != version) {
            self.post.send(Message::FileChanged);
        }
    }

    fn watch_game_file(&mut self) {
        let Some(in_play) = self.sent.snapshot.as_ref().map(|now| &now.variant) else { return };
        let Some(path) = &in_play.path else { return };
        let time = path.metadata().and_then(|file| file.modified()).ok();
        if time.is_some() && std::mem::replace(&mut self.file_time, time) != time {
            let saved = Variant::load_titled(&path.to_string_lossy(), in_play.title_in_file());
            self.post.send(Message::FileSaved(saved.map(Arc::new)));
        }
    }
}
