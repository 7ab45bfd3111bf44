//! Putting rows in order, however many there are, in a temporary file of SQLite's.

use std::ops::ControlFlow;

use rusqlite::Connection;

use super::{Field, Result};

/// No UTF-8 text holds this byte.
const SEPARATOR: u8 = 0xff;

pub struct Sorter {
    connection: Connection,
}

/// Where a row goes: by each field in turn, numbers before text, and then by its line.
pub struct Place<'a> {
    pub section: u32,
    pub group: Field<'a>,
    pub rank: Option<i64>,
    pub line: u32,
}

/// A row's line, and its cells.
pub type SortedRow = (u32, Vec<String>);

impl Sorter {
    pub fn new() -> Result<Sorter> {
        let connection = Connection::open("")?;
        connection.execute_batch(
            "PRAGMA journal_mode = OFF; BEGIN; CREATE TABLE row (section, grp, rank, line, cells)",
        )?;
        Ok(Sorter { connection })
    }

    pub fn push<'a>(&self, place: Place, cells: impl Iterator<Item = &'a str>) -> Result<()> {
        let cells = cells.map(str::as_bytes).collect::<Vec<_>>().join(&SEPARATOR);
        let Place { section, group, rank, line } = place;
        let mut insert =
            self.connection.prepare_cached("INSERT INTO row VALUES (?, ?, ?, ?, ?)")?;
        Ok(insert.execute((section, group, rank, line, cells)).map(drop)?)
    }

    /// Hands over the rows of each group in turn, until told to stop.
    pub fn groups(&self, mut take: impl FnMut(Vec<SortedRow>) -> ControlFlow<()>) -> Result<()> {
        let sql =
            "SELECT section, quote(grp), line, cells FROM row ORDER BY section, grp, rank, line";
        let mut select = self.connection.prepare(sql)?;
        let (mut rows, mut group, mut current) = (select.query([])?, Vec::new(), None);
        while let Some(row) = rows.next()? {
            let (section, name, line, cells): (u32, String, u32, Vec<u8>) = row.try_into()?;
            let last = current.replace((section, name));
            if last.is_some() && last != current && take(std::mem::take(&mut group)).is_break() {
                return Ok(());
            }
            let cells = cells.split(|&byte| byte == SEPARATOR);
            group.push((
                line,
                cells.map(|cell| String::from_utf8_lossy(cell).into_owned()).collect(),
            ));
        }
        if !group.is_empty() {
            let _ = take(group);
        }
        Ok(())
    }

    /// The names and values in a JSON object, or in an array of objects, in order and with any
    /// name that is repeated. `None` if the text is neither.
    pub fn json_pairs(&self, json: &str) -> Option<Vec<(String, String)>> {
        let sql = "SELECT key, CAST(atom AS TEXT) FROM json_tree(?) WHERE atom NOT NULL";
        let mut select = self.connection.prepare_cached(sql).ok()?;
        let pairs = select.query_map([json], |row| row.try_into()).ok()?;
        pairs.collect::<rusqlite::Result<_>>().ok()
    }
}
