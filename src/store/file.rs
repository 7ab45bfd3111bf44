//! Opening the database file: whose it is, and how it is shared with other programs.
//!
//! The file's contents are touched only through SQLite. Closing any other handle on it would drop
//! this process's locks.

use std::cmp::Ordering;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, OpenFlags};

use super::{Error, Result, functions, triggers};
use crate::private;

/// "RnkF" in ASCII, in the file's header.
pub(super) const APPLICATION_ID: i32 = 0x526E_6B46;
/// How long a write waits for another program's lock, unless told otherwise.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Identity {
    Blank,
    /// Ours, in this earlier format.
    Older(i32),
    Current,
}

/// Connects to a file that is ours or blank, making it if need be. Any other is left as it was,
/// and so is one of a later format than `newest`.
pub(super) fn connect(path: &Path, newest: i32) -> Result<Connection> {
    // An absolute path is never taken for a URI or for ":memory:".
    let path = path::absolute(path).map_err(|_| Error::CannotOpen)?;
    if let Some(folder) = path.parent() {
        private::create_folders(folder).map_err(Error::Folder)?;
    }
    let file = fs::metadata(&path).ok();
    if file.is_none() {
        // SQLite gives the files beside it the same mode. If it cannot be made, SQLite says so below.
        private::create_file(&path).ok();
    }
    // SQLite would take a file of one byte for a blank one, and overwrite it.
    if file.as_ref().is_some_and(|file| file.len() == 1) {
        return Err(Error::NotADatabase);
    }
    if !file.is_some_and(|file| file.permissions().readonly()) {
        match connect_for_writing(&path, newest) {
            Err(Error::ReadOnly | Error::CannotOpen) if path.is_file() => {}
            connection => return connection,
        }
    }
    connect_for_reading(&path, newest)
}

fn connect_for_writing(path: &Path, newest: i32) -> Result<Connection> {
    let mut connection = functions::equip(Connection::open(path)?)?;
    if connection.is_readonly(MAIN_DB)? {
        return Err(Error::ReadOnly);
    }
    connection.busy_timeout(PATIENCE)?;
    // Closing folds a write-ahead log into its file, which we may do only to our own.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log(path))?;
    identify(&connection, newest)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    use_write_ahead_log(&connection)?;
    connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
    triggers::oversee(&mut connection)?;
    Ok(connection)
}

/// Reading a WAL file means making two more beside it, unless it is declared immutable. That is
/// true only if no log is there already.
pub(super) fn uri_for_reading(path: &Path) -> String {
    let escaped = path.to_string_lossy().replace('%', "%25").replace('?', "%3f");
    // Two slashes at the start would be read as the name of a host.
    let escaped = escaped.replace('#', "%23").replace('/', "%2f");
    format!("file:{escaped}?immutable={}", !has_log(path))
}

pub(super) fn connect_for_reading(path: &Path, newest: i32) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = functions::equip(Connection::open_with_flags(uri_for_reading(path), flags)?)?;
    connection.busy_timeout(PATIENCE)?;
    identify(&connection, newest)?;
    Ok(connection)
}

/// An empty database on which to try statements out.
pub(super) fn in_memory() -> Result<Connection> {
    functions::equip(Connection::open_in_memory()?)
}

pub(super) fn identify(connection: &Connection, newest: i32) -> Result<Identity> {
    let sql = "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
               FROM pragma_application_id, pragma_user_version";
    match connection.prepare_cached(sql)?.query_row([], |row| <(i32, i32, bool)>::try_from(row))? {
        (0, 0, false) => Ok(Identity::Blank),
        (APPLICATION_ID, ..=0, _) => {
            Err(Error::Damaged("its user_version is no format".to_owned()))
        }
        (APPLICATION_ID, format, _) => match format.cmp(&newest) {
            Ordering::Less => Ok(Identity::Older(format)),
            Ordering::Equal => Ok(Identity::Current),
            Ordering::Greater => Err(Error::Newer(format)),
        },
        _ => Err(Error::Foreign),
    }
}

/// With a write-ahead log, a program that is reading never holds up a move. SQLite does not wait
/// for the lock that the switch needs, so when two processes make one file, one must try again.
fn use_write_ahead_log(connection: &Connection) -> Result<()> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL").map_err(Error::from) {
            Err(Error::Locked) if Instant::now() < deadline => {
                thread::sleep(Duration::from_millis(5))
            }
            switched => return switched,
        }
    }
}

/// Whether there is nothing at a path, or only an empty file.
pub(super) fn is_missing(path: &Path) -> bool {
    match fs::metadata(path) {
        Ok(file) => file.is_file() && file.len() == 0,
        Err(error) => matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory),
    }
}

fn has_log(path: &Path) -> bool {
    fs::metadata(beside(path, "-wal")).is_ok_and(|log| log.len() > 0)
}

/// One of the files that SQLite keeps next to the database, following links as it does.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()).into_os_string();
    name.push(suffix);
    name.into()
}
