//! The rows of `move_review` and `puzzle` that go with a game's plies, set aside while those are a side line.

use itertools::Itertools;
use rusqlite::params_from_iter;
use rusqlite::types::Value;

use super::{GameId, Result, Tables};

/// Each table, with its columns. A puzzle's id may be another's by the time it comes back.
const TABLES: [(&str, &str); 2] = [
    ("move_review", "*"),
    ("puzzle", "NULL, game_id, ply, fen, solution, line, tries, failures, streak, due_at"),
];

#[derive(Default)]
pub struct Findings(Vec<(&'static str, Vec<Value>)>);

impl Tables<'_> {
    /// Those that would be lost if the log were cut to so many plies.
    pub fn findings_after(&self, game: GameId, plies: u32) -> Result<Findings> {
        let of_table = |(table, columns)| {
            let sql = format!("SELECT {columns} FROM {table} WHERE game_id = ? AND ply > ?");
            self.select::<_, Vec<_>>(&sql, (game, plies), |row| {
                let values = (0..row.as_ref().column_count()).map(|column| row.get(column));
                Ok((table, values.try_collect()?))
            })
        };
        TABLES.into_iter().map(of_table).flatten_ok().try_collect().map(Findings)
    }

    pub fn restore_findings(&self, Findings(rows): &Findings) -> Result<()> {
        rows.iter().try_for_each(|(table, values)| {
            let marks = values.iter().map(|_| "?").join(", ");
            let sql = format!("INSERT OR IGNORE INTO {table} VALUES ({marks})");
            self.execute(&sql, params_from_iter(values)).map(drop)
        })
    }
}
