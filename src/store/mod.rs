//! The SQLite file: every game, and the tables that show the current one. `schema.sql` describes them.

mod additions;
mod amend;
mod auras;
mod board;
mod browse;
mod clock;
mod corrections;
mod details;
mod digest;
mod edit;
mod error;
mod extract;
mod file;
mod findings;
mod functions;
mod game_rows;
mod games;
mod index;
mod listing;
mod log;
mod offered;
mod openings;
mod outsider;
mod past;
mod period;
mod position;
mod puzzle;
mod requests;
mod review;
mod rows;
mod rule_tables;
mod schema;
mod search;
mod set_up;
mod sorter;
mod triggers;
mod upgrade;
mod upkeep;
mod weights;

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{
    Connection, MAIN_DB, OptionalExtension, Params, Row, Transaction, TransactionBehavior,
};

pub use self::board::board_table;
pub use self::browse::{GameFilter, GameOrder, Holdings, ListedGame, ResultFilter, SortKey};
pub use self::corrections::{Job, Retracted};
pub use self::details::Details;
pub use self::digest::{Digest, Fact, Fingerprint, Likeness, stated_fact};
pub use self::edit::Edit;
pub use self::error::{Error, Result};
pub use self::extract::{Extract, Extracted};
use self::file::Identity;
pub use self::findings::Findings;
pub use self::game_rows::{
    COMMENTS, EFFECTS, EffectRow, GameRows, LOG, LogRow, MoveRow, PLAYERS, TAGS,
};
pub use self::games::{
    DRAW, GameId, GameRow, GameSummary, NewGame, PlayerRow, RulesRow, UNKNOWN, describe_result,
};
pub use self::index::{GAMES_IN_A_BLOCK, MAX_PLIES, MoveMark, Posting};
pub use self::listing::{LISTED_COLUMNS, usual_openings};
pub use self::log::{Deed, LoggedPly, Notes, Remark};
pub use self::offered::OfferedTable;
pub use self::openings::{Opening, OpeningRow};
pub use self::outsider::{Answer, Changed, Interrupter, Outsider, Results, Value};
pub use self::past::{KindRow, STAYS, Sought, Span, Timeline};
pub use self::period::days_of;
pub use self::position::{Revision, SCORE_TERMS, ScoredMove};
pub use self::puzzle::Puzzle;
pub use self::requests::{NewMoves, Request};
pub use self::review::{Judgement, MoveReview};
pub use self::rows::{Field, RowRef, Rows, Table};
pub use self::set_up::SetUpLink;
pub use self::sorter::{Place, SortError, SortedRow, Sorter};
pub use self::triggers::wind_up;
pub use self::upgrade::{Completion, FORMAT};

const CACHED_STATEMENTS: usize = 128;

pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// The format that the file had once it was open.
    format: i32,
    /// The file's `schema_version` at the last write.
    schema_version: Cell<i64>,
}

impl Store {
    /// Opens the file, making it if there is none and upgrading it if it is of an earlier format.
    /// Another program's file, or a later version's, is refused untouched.
    pub fn open(path: &Path) -> Result<Store> {
        Store::open_with_steps(path, upgrade::STEPS)
    }

    /// As [`Store::open`], where an upgrade leaves no job due that `complete` does.
    pub fn open_completing(path: &Path, complete: Completion) -> Result<Store> {
        Store::open_upgrading(path, upgrade::STEPS, complete)
    }

    /// Whether there is no database at a path, so that opening it would make one.
    pub fn is_missing(path: &Path) -> bool {
        file::is_missing(path)
    }

    /// Opens the file as would a version that had these steps from each format to the next.
    pub fn open_with_steps(path: &Path, steps: &[&str]) -> Result<Store> {
        Store::open_upgrading(path, steps, &mut |_| Ok(()))
    }

    fn open_upgrading(path: &Path, steps: &[&str], complete: Completion) -> Result<Store> {
        let format = upgrade::format_after(steps);
        let store = Store::on(file::connect(path, format)?, path, format);
        match file::identify(&store.connection, format)? {
            Identity::Blank => store.write()?.commit()?,
            Identity::Older(_) => upgrade::upgrade(path, steps, complete)?,
            Identity::Current => {}
        }
        Ok(store)
    }

    fn on(connection: Connection, path: &Path, format: i32) -> Store {
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        Store { connection, path: path.to_owned(), format, schema_version: Cell::new(0) }
    }

    /// Another connection to the file, with room in memory for the pages that a batch of games writes.
    pub fn for_many_games(&self) -> Result<Store> {
        const KIBIBYTES: i32 = 16 << 10;
        let store = Store::open(&self.path)?;
        store.connection.pragma_update(None, "cache_size", -KIBIBYTES)?;
        Ok(store)
    }

    /// Opens the file again if it had to be opened for reading only and can now be written.
    /// Returns whether it did.
    pub fn regain_writing(&mut self) -> Result<bool> {
        if !self.connection.is_readonly(MAIN_DB)? || !self.path.is_file() {
            return Ok(false);
        }
        let Ok(store) = Store::open(&self.path) else { return Ok(false) };
        if store.connection.is_readonly(MAIN_DB)? {
            return Ok(false);
        }
        let patience: u32 =
            self.connection.query_row("PRAGMA busy_timeout", [], |row| row.get(0))?;
        store.set_patience(Duration::from_millis(patience.into()))?;
        *self = store;
        Ok(true)
    }

    /// Sets how long a write waits for another program's lock.
    pub fn set_patience(&self, patience: Duration) -> Result<()> {
        Ok(self.connection.busy_timeout(patience)?)
    }

    /// A number that changes whenever another connection commits.
    pub fn data_version(&self) -> Result<i64> {
        Ok(self
            .connection
            .prepare_cached("PRAGMA data_version")?
            .query_row([], |row| row.get(0))?)
    }

    /// A steady view of the file, which holds up no writer.
    pub fn read(&self) -> Result<Tables<'_>> {
        Tables::begin(&self.connection, TransactionBehavior::Deferred)
    }

    /// Takes the write lock at once: a transaction that asks for it later fails instead of waiting.
    /// Nothing written counts until [`Tables::commit`].
    pub fn write(&self) -> Result<Tables<'_>> {
        let tables = Tables::begin(&self.connection, TransactionBehavior::Immediate)?;
        // SQLite does not trace a statement that it had to compile again, so no trigger could be named.
        let version = tables.sql.query_row("PRAGMA schema_version", [], |row| row.get(0))?;
        if self.schema_version.replace(version) != version {
            self.connection.flush_prepared_statement_cache();
        }
        // Asked each time, as a later version may upgrade the file while this one has it open.
        match file::identify(&tables.sql, self.format)? {
            Identity::Blank => tables.create_schema(self.format)?,
            _ if tables.is_whole()? => {
                _ = tables.execute("INSERT INTO own_write VALUES (1)", [])?
            }
            _ => tables.mend_schema()?,
        }
        Ok(tables)
    }

    /// Puts back whatever another program has dropped from the schema.
    pub fn mend(&self) -> Result<()> {
        let is_whole = self.read()?.is_whole()?;
        if is_whole { Ok(()) } else { self.write()?.commit() }
    }

    /// Adds many new games in one transaction. Their rows refer only to each other, so nothing
    /// checks each of them.
    pub fn write_games<T>(&self, add: impl FnOnce(&Tables) -> Result<T>) -> Result<T> {
        let of_records = [LOG, EFFECTS, COMMENTS, TAGS, PLAYERS, STAYS].map(|table| table.name);
        let others = ["game", "game_digest", "position_index", "rankfile_game_opening"];
        let filled = [&of_records[..], &others].concat();
        self.connection.pragma_update(None, "foreign_keys", false)?;
        let added = self.write().and_then(|tables| {
            let added = tables.unguarded("insert", &filled, || add(&tables))?;
            tables.commit().map(|()| added)
        });
        self.connection.pragma_update(None, "foreign_keys", true)?;
        added
    }

    /// Folds the write-ahead log into the file, so that a plain copy of it has every move. Waits
    /// for nobody, and returns false if a reader kept it from finishing.
    pub fn checkpoint(&self) -> bool {
        let counts =
            self.connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |row| row.try_into());
        // A file that cannot be written has nothing of ours to fold in.
        counts.map_or(true, |(busy, frames, folded): (bool, i64, i64)| !busy && frames == folded)
    }

    /// Whether `path` is the database, or one of the files that SQLite keeps beside it.
    pub fn occupies(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| {
            ["", "-wal", "-shm"].iter().any(|suffix| path == file::beside(&self.path, suffix))
        })
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.checkpoint();
    }
}

/// The tables, within one transaction. Dropping it rolls back.
pub struct Tables<'a> {
    sql: Transaction<'a>,
}

impl Tables<'_> {
    fn begin(connection: &Connection, behavior: TransactionBehavior) -> Result<Tables<'_>> {
        Ok(Tables { sql: Transaction::new_unchecked(connection, behavior)? })
    }

    pub fn commit(self) -> Result<()> {
        self.execute("DELETE FROM own_write", [])?;
        Ok(self.sql.commit()?)
    }

    fn execute(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        triggers::naming(&self.sql, || self.sql.prepare_cached(sql)?.execute(parameters))
    }

    fn execute_batch(&self, sql: &str) -> Result<()> {
        triggers::naming(&self.sql, || self.sql.execute_batch(sql))
    }

    /// Changes the schema, which leaves every compiled statement out of date.
    fn alter(&self, sql: &str) -> Result<()> {
        self.sql.flush_prepared_statement_cache();
        self.execute_batch(sql)
    }

    fn select<T, C: FromIterator<T>>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<C> {
        Ok(self
            .sql
            .prepare_cached(sql)?
            .query_map(parameters, read)?
            .collect::<rusqlite::Result<C>>()?)
    }

    fn select_one<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.sql.prepare_cached(sql)?.query_row(parameters, read).optional()?)
    }
}

/// Reads a column that another program may have filled with any value at all.
fn any_text(row: &Row, column: usize) -> rusqlite::Result<Option<String>> {
    Ok(match Value::from(row.get_ref(column)?) {
        Value::Null => None,
        value => Some(value.text().to_owned()),
    })
}
