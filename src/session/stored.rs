//! The session itself: each change to the stored game as one transaction.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::save::save;
use super::{
    Decision, Error, Player, Progress, Result, Snapshot, brain, load, outside, set_up, work_off,
};
use crate::board::Side;
use crate::opponent::Weights;
use crate::rules::{Move, Setup};
use crate::store::{self, GameId, Notes, Revision, Store, Tables};
use crate::variant::Variant;

/// How often a front end that stays open calls [`Session::poll`].
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// For how many polls in a row a busy writer is left alone. The `sqlite3` shell does not wait for
/// locks, so taking one between two of a script's statements would fail the second.
const POLLS_OF_GRACE: u8 = 2;

/// How often a running clock is stored, and so the most time that a crash gives back.
const TIME_NOTE_INTERVAL: Duration = Duration::from_secs(5);

/// A database file and its current game. Each change first takes up what other programs have
/// done, and then happens whole or not at all.
pub struct Session {
    store: Store,
    current: Option<Arc<Snapshot>>,
    /// The file's `data_version` at the last poll.
    version: Option<i64>,
    /// For how many polls there has been something to look at. `None` when there is not.
    polls_behind: Option<u8>,
    checkpoint_due: bool,
    /// When the time used was last stored. `None` unless this session keeps time.
    time_noted_at: Option<Instant>,
}

impl Session {
    /// Opens the file, making it if there is none. The first poll or change reads the current game.
    pub fn open(path: &Path) -> Result<Session> {
        Session::open_watched(path, &mut |_, _| ())
    }

    /// As [`Session::open`], but fails if there is no database at the path.
    pub fn open_existing(path: &Path, progress: Progress) -> Result<Session> {
        match Store::is_missing(path) {
            true => Err(Error::Open { path: path.to_owned(), cause: store::Error::Missing }),
            false => Session::open_watched(path, progress),
        }
    }

    /// As [`Session::open`]. If the file is of an earlier format, `progress` follows its upgrade.
    pub fn open_watched(path: &Path, progress: Progress) -> Result<Session> {
        let store = Store::open_completing(path, &mut |tables| work_off(tables, progress));
        let store = store.map_err(|cause| Error::Open { path: path.to_owned(), cause })?;
        Ok(Session {
            store,
            current: None,
            version: None,
            polls_behind: Some(POLLS_OF_GRACE),
            checkpoint_due: false,
            time_noted_at: None,
        })
    }

    /// Sets how long a change waits for another program's lock.
    pub fn set_patience(&mut self, patience: Duration) {
        self.store.set_patience(patience).expect("an open connection takes a timeout");
    }

    /// Makes the game's clocks run for as long as this session is open, and flags fall when it polls.
    pub fn keep_time(&mut self) {
        self.time_noted_at = Some(Instant::now());
        self.current = timed(self.current.take(), true);
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The current game as of the last poll or change.
    pub fn snapshot(&self) -> Option<Arc<Snapshot>> {
        self.current.clone()
    }

    /// Catches up if the file has changed, which costs one PRAGMA if it has not. Returns whether
    /// the snapshot changed. What the database would not allow is tried again at the next poll.
    pub fn poll(&mut self) -> Result<bool> {
        Ok(self.poll_file()? | self.poll_clock()?)
    }

    fn poll_clock(&mut self) -> Result<bool> {
        let Some(game) = self.snapshot().filter(|game| game.stopwatch.is_running()) else {
            return Ok(false);
        };
        if game.has_run_out_of_time() {
            return self.change(Snapshot::drop_flag).map(|()| true);
        }
        if self.time_noted_at.is_some_and(|noted_at| noted_at.elapsed() >= TIME_NOTE_INTERVAL) {
            (self.time_noted_at, self.checkpoint_due) = (Some(Instant::now()), true);
            // A note that is locked out is made good by the next.
            self.note_time()
                .or_else(|error| if error.is_locked() { Ok(()) } else { Err(error) })?;
        }
        Ok(false)
    }

    /// Stores the time used on the move in progress, as a front end does before it closes.
    pub fn note_time(&self) -> Result<()> {
        if let Some(game) = self.current.as_ref().filter(|game| game.stopwatch.is_running()) {
            let tables = self.store.write()?;
            tables.note_time_used(game.revision, game.stopwatch.read())?;
            tables.commit()?;
        }
        Ok(())
    }

    fn poll_file(&mut self) -> Result<bool> {
        self.regain_writing()?;
        let version = self.store.data_version()?;
        let just_written = self.version.replace(version) != Some(version);
        match (self.polls_behind, just_written) {
            (None, false) => self.checkpoint_due = self.checkpoint_due && !self.store.checkpoint(),
            (None, true) => self.polls_behind = Some(1),
            (Some(polls @ ..POLLS_OF_GRACE), true) => self.polls_behind = Some(polls + 1),
            (Some(_), _) => {
                let before = self.current.as_ref().map(|snapshot| snapshot.revision);
                (self.polls_behind, self.checkpoint_due) = (None, true);
                self.catch_up().inspect_err(|error| {
                    if matches!(error, Error::Store(_)) {
                        self.polls_behind = Some(POLLS_OF_GRACE);
                    }
                })?;
                return Ok(before != self.current.as_ref().map(|snapshot| snapshot.revision));
            }
        }
        Ok(false)
    }

    /// Reads the current game now, and takes up any outside edit or request. Only those need the
    /// write lock; if it cannot be had, the snapshot is still the game as its log has it.
    pub fn catch_up(&mut self) -> Result<()> {
        match self.take_up() {
            Err(error @ Error::Store(_)) => Err(error),
            // A command may lead away from a game that is broken.
            Err(Error::Broken { .. }) => self.obey().and_then(|()| self.take_up()),
            taken => self.obey().and(taken),
        }
    }

    fn take_up(&mut self) -> Result<()> {
        self.regain_writing()?;
        let tables = self.store.read()?;
        if tables.is_whole()? {
            let logged = load::current(&tables, self.current.as_ref());
            if matches!(logged, Err(Error::Broken { .. })) {
                self.current = None;
            }
            self.current = timed(logged?, self.time_noted_at.is_some());
            if !outside::is_waiting(&tables, self.current.as_deref())? && !tables.is_unguarded()? {
                return Ok(());
            }
        }
        drop(tables);
        let complaint = self.transact(|tables, known| {
            let taken = outside::take_up(tables, known)?;
            Ok((taken.snapshot, taken.complaint))
        })?;
        complaint.map_or(Ok(()), |complaint| Err(Error::EditThrownOut(complaint)))
    }

    /// What the computer plays games with these rules by: the usual weights, with the user's changes.
    pub fn weights(&self, variant: &Variant) -> Result<Weights> {
        Ok(brain::changed(&variant.rules, &self.store.read()?.changed_weights(variant)?))
    }

    /// Has the computer play every game with these rules by these weights.
    pub fn set_weights(&mut self, variant: &Variant, weights: &Weights) -> Result<()> {
        self.transact(|tables, known| {
            tables.set_weights(variant, weights)?;
            Ok((take_up_if_sound(tables, known)?, ()))
        })
    }

    /// Plays a move that was chosen while looking at `revision`.
    pub fn play(&mut self, revision: Revision, mv: Move) -> Result<()> {
        self.change(|game| game.play(revision, mv, Notes::default()))
    }

    /// Plays moves given in coordinates or SAN: all of them, or none.
    pub fn play_named(&mut self, moves: &[impl AsRef<str>]) -> Result<()> {
        self.change(|game| {
            (1..).zip(moves).try_for_each(|(number, text)| match game.play_named(text.as_ref()) {
                Err(error) if moves.len() > 1 => Err(Error::IllegalMove(format!(
                    "move {number} of {}: {error}; none was played",
                    moves.len()
                ))),
                played => played,
            })
        })
    }

    /// Plays the computer's choice and stores its candidates, unless the game has changed since.
    pub fn commit(&mut self, decision: &Decision) -> Result<()> {
        self.change(|game| game.play_decision(decision))
    }

    /// Starts a new game from a position, with this one's rules, seats and clocks. Undo comes back.
    pub fn set_up(&mut self, setup: &Setup) -> Result<()> {
        self.change_or_switch(|tables, game| set_up::set_up(tables, game, setup))
    }

    /// Takes back one ply, or just a resignation, an agreed draw or the set-up of a new game.
    pub fn undo(&mut self) -> Result<()> {
        self.change_or_switch(|tables, game| set_up::undo(tables, game, Snapshot::undo))
    }

    pub fn redo(&mut self) -> Result<()> {
        self.change_or_switch(|tables, game| set_up::redo(tables, game, Snapshot::redo))
    }

    /// Undoes back to a person's turn; one ply if no person plays.
    pub fn undo_turn(&mut self) -> Result<()> {
        self.change_or_switch(|tables, game| set_up::undo(tables, game, Snapshot::undo_turn))
    }

    /// Redoes forward to a person's turn; one ply if no person plays.
    pub fn redo_turn(&mut self) -> Result<()> {
        self.change_or_switch(|tables, game| set_up::redo(tables, game, Snapshot::redo_turn))
    }

    pub fn resign(&mut self, side: Side) -> Result<()> {
        self.change(|game| game.resign(side))
    }

    pub fn agree_draw(&mut self) -> Result<()> {
        self.change(Snapshot::agree_draw)
    }

    /// Offers a draw to the computer's sides, and records it if they all accept. People are not asked.
    pub fn offer_draw(&mut self, offerer: Side) -> Result<bool> {
        self.catch_up()?;
        let offered_in = self.snapshot().ok_or(Error::NoGame)?;
        let accepted = offered_in.computer_accepts_draw(offerer)?;
        if accepted {
            self.change(|game| {
                if game.revision == offered_in.revision {
                    game.agree_draw()
                } else {
                    Err(Error::Stale)
                }
            })?;
        }
        Ok(accepted)
    }

    /// Changes who has each side, in mid-game.
    pub fn set_players(&mut self, players: Vec<Player>) -> Result<()> {
        self.change(|game| game.seat(players))
    }

    /// Stops the computer and the clocks, or lets them go on. Any move lets them go on too.
    pub fn set_paused(&mut self, paused: bool) -> Result<()> {
        self.change(|game| {
            game.paused = paused;
            Ok(())
        })
    }

    /// So that play goes on once a read-only file or folder has been made writable.
    fn regain_writing(&mut self) -> Result<()> {
        if self.store.regain_writing()? {
            self.version = None;
        }
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(&mut Snapshot) -> Result<()>) -> Result<()> {
        self.change_or_switch(|_, game| change(game))
    }

    /// A change that may put another game in the current one's place.
    fn change_or_switch(
        &mut self,
        change: impl FnOnce(&Tables, &mut Snapshot) -> Result<()>,
    ) -> Result<()> {
        // What others did is committed on its own, so that it stands even if this change fails.
        self.catch_up()?;
        self.transact(|tables, known| Ok((Some(changed(tables, known, change)?), ())))
    }

    pub(super) fn switch_to(
        &mut self,
        game: impl FnOnce(&Tables, Known) -> Result<Snapshot>,
    ) -> Result<GameId> {
        self.transact(|tables, known| {
            let snapshot = switched(tables, known, game)?;
            Ok((Some(snapshot.clone()), snapshot.id))
        })
    }

    /// Runs `work` under the write lock. The snapshot it returns becomes current once committed.
    pub(super) fn transact<T>(
        &mut self,
        work: impl FnOnce(&Tables, Known) -> Result<(Option<Arc<Snapshot>>, T)>,
    ) -> Result<T> {
        self.regain_writing()?;
        let tables = self.store.write()?;
        let (snapshot, value) = work(&tables, self.current.as_ref())?;
        tables.commit()?;
        self.current = timed(snapshot, self.time_noted_at.is_some());
        // Our own commit leaves `data_version` alone, but a user's trigger may have asked for a move in it.
        self.polls_behind.get_or_insert(0);
        Ok(value)
    }
}

/// Changes the current game, and saves it.
pub(super) fn changed(
    tables: &Tables,
    known: Known,
    change: impl FnOnce(&Tables, &mut Snapshot) -> Result<()>,
) -> Result<Arc<Snapshot>> {
    let taken = outside::take_up(tables, known)?;
    if let Some(complaint) = taken.complaint {
        return Err(Error::EditThrownOut(complaint));
    }
    let mut snapshot = Arc::unwrap_or_clone(taken.snapshot.ok_or(Error::NoGame)?);
    change(tables, &mut snapshot)?;
    save(tables, &mut snapshot, None)?;
    Ok(Arc::new(snapshot))
}

/// Leaves the current game, if there is one, and makes another current.
pub(super) fn switched(
    tables: &Tables,
    known: Known,
    game: impl FnOnce(&Tables, Known) -> Result<Snapshot>,
) -> Result<Arc<Snapshot>> {
    let left = take_up_if_sound(tables, known)?;
    if let Some(left) = left.as_ref().filter(|left| left.stopwatch.is_running()) {
        tables.note_time_used(left.revision, left.stopwatch.read())?;
    }
    tables.cancel_requests()?;
    let mut snapshot = game(tables, left.as_ref())?;
    save(tables, &mut snapshot, None)?;
    Ok(Arc::new(snapshot))
}

/// The game, with its stopwatch running only if it should be.
fn timed(mut game: Option<Arc<Snapshot>>, keeps_time: bool) -> Option<Arc<Snapshot>> {
    if let Some(game) = &mut game {
        let should_run = keeps_time && game.clocks_run();
        if should_run != game.stopwatch.is_running() {
            Arc::make_mut(game).stopwatch.set_running(should_run);
        }
    }
    game
}

/// The last snapshot read, which spares replaying the log or compiling the rules again.
pub(super) type Known<'a> = Option<&'a Arc<Snapshot>>;

/// A current game that no longer replays must not keep the user from the others.
pub(super) fn take_up_if_sound(tables: &Tables, known: Known) -> Result<Option<Arc<Snapshot>>> {
    match outside::take_up(tables, known) {
        Err(Error::Broken { .. } | Error::NoSuchGame(_)) => Ok(None),
        taken => Ok(taken?.snapshot),
    }
}
