//! From records to the tables: one game at a time, or an import's worth in batches.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::{mem, panic};

use super::Record;
use super::rows::{add_plies, player_rows, postings};
use crate::store::{
    Digest, GAMES_IN_A_BLOCK, GameId, GameRows, NewGame, Posting, Result, Store, Tables,
};

/// A batch ends at this many plies, however few games that is.
const PLIES_IN_A_BATCH: usize = 60_000;
/// For how many games rows are made before they are written: few enough to stay in the processor's cache.
const GAMES_AT_ONCE: usize = 16;

/// What an import has done so far. Only committed games count as added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub added: Vec<GameId>,
    /// How many games were the same as one stored before the import began.
    pub skipped: usize,
    /// The stored game that the very first was the same as, if that was skipped.
    twin_of_first: Option<GameId>,
}

impl Tally {
    /// Where the first game is stored, whether it was added or was there already.
    pub fn first(&self) -> Option<GameId> {
        self.twin_of_first.or(self.added.first().copied())
    }
}

type Batch = Vec<(Record, Digest)>;
/// What the writing thread gives back.
type Written = (Store, Batch, Result<Vec<GameId>>);

/// Stores many games, a batch to a transaction. Each is written on another thread while the next is
/// gathered, and the write lock is free in between. After an error it must not be used again.
pub struct Intake {
    /// A connection of its own, which the writing thread takes while there is one.
    store: Option<Store>,
    writing: Option<JoinHandle<Written>>,
    /// Of the games that were there at the start, in order.
    known: Vec<(Digest, GameId)>,
    waiting: Batch,
    waiting_plies: usize,
    /// The id that the next game will have, unless another program adds one.
    next_id: usize,
    tally: Tally,
}

impl Intake {
    pub fn begin(store: &Store) -> Result<Intake> {
        let store = store.for_many_games()?;
        store.mend()?;
        let tables = store.read()?;
        let (known, next_id) = (tables.digests()?, tables.last_id()?.0 as usize + 1);
        drop(tables);
        let (writing, waiting, waiting_plies, tally) = Default::default();
        Ok(Intake { store: Some(store), writing, known, waiting, waiting_plies, next_id, tally })
    }

    /// Takes a game, unless it is a duplicate. It is stored when its batch is full.
    pub fn add(&mut self, record: Record) -> Result<()> {
        let digest = record.digest();
        if let Ok(index) = self.known.binary_search_by_key(&digest, |&(known, _)| known) {
            let has_taken_any = self.writing.is_some() || !self.waiting.is_empty();
            if self.tally == Tally::default() && !has_taken_any {
                self.tally.twin_of_first = Some(self.known[index].1);
            }
            self.tally.skipped += 1;
            return Ok(());
        }
        self.waiting_plies += record.plies.len();
        self.waiting.push((record, digest));
        self.next_id += 1;
        // A batch ends with a block of the index, so that each row of that is written only once.
        if self.next_id.is_multiple_of(GAMES_IN_A_BLOCK) || self.waiting_plies >= PLIES_IN_A_BATCH {
            self.hand_over()?;
        }
        Ok(())
    }

    /// Stores the games that are waiting, and returns once they are committed.
    pub fn flush(&mut self) -> Result<()> {
        self.hand_over()?;
        self.settle()
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    fn hand_over(&mut self) -> Result<()> {
        self.settle()?;
        if let Some(store) = self.store.take_if(|_| !self.waiting.is_empty()) {
            let batch = mem::take(&mut self.waiting);
            self.waiting_plies = 0;
            self.writing = Some(thread::spawn(move || {
                let ids = store.write_games(|tables| add_all(tables, &batch));
                // The batch is freed most cheaply by the thread that made it.
                (store, batch, ids)
            }));
        }
        Ok(())
    }

    /// Waits for the batch that is being written, if there is one.
    fn settle(&mut self) -> Result<()> {
        let Some(writing) = self.writing.take() else { return Ok(()) };
        let (store, _, ids) = writing.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
        self.store = Some(store);
        self.tally.added.extend(ids?);
        if let Some(last) = self.tally.added.last() {
            self.next_id = last.0 as usize + self.waiting.len() + 1;
        }
        Ok(())
    }
}

/// Stores one game, whether or not it is a duplicate.
pub(super) fn add(tables: &Tables, record: Record) -> Result<GameId> {
    let digest = record.digest();
    Ok(add_all(tables, &[(record, digest)])?[0])
}

fn add_all(tables: &Tables, games: &[(Record, Digest)]) -> Result<Vec<GameId>> {
    let (mut ids, mut rows, mut index) = (Vec::new(), GameRows::default(), Vec::new());
    for alike in games.chunk_by(|(one, _), (next, _)| Arc::ptr_eq(&one.variant, &next.variant)) {
        let rules = tables.add_rules(&alike[0].0.variant)?;
        for (record, digest) in alike {
            let id = tables.add_game(&NewGame {
                rules: &rules,
                start_fen: &record.start_fen,
                started_at: record.date().as_deref(),
                winner: record.winner(),
                termination: record.termination(),
                plies: record.plies.len() as u32,
            })?;
            tables.set_digest(id, *digest)?;
            if let Some(clock) = record.clock {
                tables.set_clock(id, clock, Default::default())?;
            }
            record.add_rows(id, &mut rows);
            index.extend(record.postings(id));
            ids.push(id);
            if ids.len().is_multiple_of(GAMES_AT_ONCE) {
                tables.add_rows(&mut rows)?;
            }
        }
    }
    tables.add_rows(&mut rows)?;
    tables.add_postings(&index)?;
    Ok(ids)
}

impl Record {
    /// Adds the rows that the game has when it is stored under this id.
    pub fn add_rows<'a>(&'a self, id: GameId, rows: &mut GameRows<'a>) {
        rows.add_tags(id, &self.tags);
        rows.add_players(id, player_rows(self.rules(), &self.players, &self.standings));
        rows.add_remarks(id, 0, &self.preface);
        add_plies(rows, id, self.rules(), &self.plies, 0);
    }

    /// What the index holds of the game when it is stored under this id.
    pub fn postings(&self, id: GameId) -> impl Iterator<Item = Posting> {
        postings(id, self.start_key, &self.plies, 0)
    }
}
