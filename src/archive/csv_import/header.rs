//! Finding a CSV file's header, and in it the columns that an import reads.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;

use crate::archive::csv_log::SEATS;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How many rows may stand above the header.
const TITLE_ROWS: usize = 50;

/// Every column that is read, but for the players' names. The rest are worked out again.
#[rustfmt::skip]
const COLUMNS: [&str; 30] = [
    "game_id", "variant", "winner", "termination", "ply", "kind", "side", "player", "move", "san", "score",
    "played_at", "fen", "start_fen", "tags", "reason", "time_left_ms", "comments", "preface", "started_at",
    "levels", "base_ms", "increment_ms", "byoyomi_ms", "rules_hash", "rules", "moves", "plies",
    "date", "event",
];

pub(super) struct Header {
    pub delimiter: u8,
    /// How many rows come before it.
    pub row: usize,
    /// How many cells it has.
    pub width: usize,
    /// The columns that are read, each with its place in a row.
    pub columns: Vec<(&'static str, usize)>,
}

impl Header {
    /// The row of a file's start that names the most of our columns, if it names enough to tell it
    /// from a score sheet's `White, Black`.
    pub fn find(head: &str) -> Option<Header> {
        let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
            let rows = reader(delimiter).from_reader(head.as_bytes()).into_records();
            let rows = rows.map_while(Result::ok).take_while(|cells| !is_pgn(cells.as_slice()));
            rows.take(TITLE_ROWS + 1).enumerate().map(move |(row, cells)| {
                let columns = known_columns(&cells).collect_vec();
                Header { delimiter, row, width: cells.len(), columns }
            })
        });
        let is_ours = |header: &Header| {
            let known = header.columns.len();
            known >= 4
                || known >= 2 && ["variant", "moves", "san", "ply"].iter().any(|it| header.has(it))
        };
        candidates.filter(is_ours).min_by_key(|header| Reverse(header.columns.len()))
    }

    pub fn has(&self, column: &str) -> bool {
        self.index_of(column).is_some()
    }

    /// A column's place among those that are read.
    pub fn index_of(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|&(name, _)| name == column)
    }

    /// Empty if the file or the row lacks the column.
    pub fn cell<'a>(&self, row: &'a StringRecord, column: &str) -> &'a str {
        self.index_of(column).and_then(|index| row.get(self.columns[index].1)).unwrap_or_default()
    }

    /// Whether a row is the header once more, as where files have been joined.
    pub fn is_repeated_in(&self, row: &StringRecord) -> bool {
        self.columns.iter().all(|&(name, place)| row.get(place).and_then(known) == Some(name))
    }

    /// Why no game can be read under this header.
    pub fn check(&self) -> Result<(), String> {
        if let Some(twice) = self.columns.iter().map(|(name, _)| name).duplicates().next() {
            Err(format!("it has two columns called {twice}"))
        } else if !["move", "san", "moves"].iter().any(|column| self.has(column)) {
            Err("it has no column of moves: one must be called move, san or moves".to_owned())
        } else if !self.has("variant") {
            Err("it has no column called variant: add one that names each game, such as chess"
                .to_owned())
        } else {
            Ok(())
        }
    }

    /// What the games will lack for want of a column.
    pub fn losses(&self) -> impl Iterator<Item = String> {
        let losses = [
            ("white", "only the player column can name the first side's players"),
            ("black", "only the player column can name the second side's players"),
            ("winner", "a game has a result only if its moves or its termination give one"),
            ("termination", "only its moves can tell how a game ended"),
            ("tags", "the games have no tags"),
        ];
        let missing = losses.into_iter().filter(|(column, _)| !self.has(column));
        missing.map(|(column, loss)| format!("it has no column called {column}, so {loss}"))
    }
}

pub(super) fn reader(delimiter: u8) -> ReaderBuilder {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    reader
}

/// A comment in PGN may have words between commas that are also our columns.
fn is_pgn(line: &str) -> bool {
    line.starts_with('{') || line.starts_with('[') && line.contains(" \"")
}

fn known_columns(cells: &StringRecord) -> impl Iterator<Item = (&'static str, usize)> {
    cells.iter().enumerate().filter_map(|(place, cell)| Some((known(cell)?, place)))
}

/// `Game ID` is `game_id`.
fn known(title: &str) -> Option<&'static str> {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    COLUMNS.into_iter().chain(SEATS).find(|name| letters(name).eq(letters(title)))
}
