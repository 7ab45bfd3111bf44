//! Looking after the file as a whole: checking it and copying it.

use std::path::Path;

use rusqlite::Connection;

use super::games::hash_of;
use super::{COMMENTS, EFFECTS, Error, GameId, LOG, PLAYERS, Result, Store, TAGS, Tables};
use super::{FORMAT, any_text, file};

impl Store {
    /// Fills an empty file with the database as it is at one moment. It holds up no writer.
    pub fn copy_into(&self, path: &Path) -> Result<()> {
        let path = path.as_os_str().as_encoded_bytes();
        Ok(self.connection.execute("VACUUM INTO CAST(? AS TEXT)", [path]).map(drop)?)
    }

    /// Whether a file is a rankfile database, of any format, or empty. Nothing is made or changed.
    pub fn is_database(path: &Path) -> bool {
        matches!(file::connect_for_reading(path, FORMAT), Ok(_) | Err(Error::Newer(_)))
    }

    /// Whether writing over a path would destroy a database. SQLite takes a file of no more than a
    /// byte for an empty one.
    pub fn is_kept_at(path: &Path) -> bool {
        path.metadata().is_ok_and(|old| old.is_file() && old.len() > 1) && Store::is_database(path)
    }

    /// Whether a file is a copy of this database that has come no further than it.
    pub fn has_outgrown(&self, path: &Path) -> Result<bool> {
        let sql = "SELECT lineage.id, revision, (SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'game')
                   FROM lineage, position";
        let stage = |connection: &Connection| {
            connection.query_row(sql, [], |row| <(i64, i64, i64)>::try_from(row))
        };
        let (lineage, revision, games) = stage(&self.connection)?;
        let copy = file::connect_for_reading(path, FORMAT).ok().and_then(|copy| stage(&copy).ok());
        Ok(copy.is_some_and(|copy| copy.0 == lineage && copy.1 <= revision && copy.2 <= games))
    }

    /// Whether a program has a database open, or has died with it open.
    pub fn is_in_use(path: &Path) -> bool {
        ["-wal", "-journal"].iter().any(|suffix| file::beside(path, suffix).exists())
    }
}

impl Tables<'_> {
    /// What SQLite finds wrong with the file's pages and indexes.
    pub fn damage(&self) -> Result<Vec<String>> {
        let findings = self.select("PRAGMA integrity_check", [], |row| row.get(0));
        match findings {
            Err(Error::Damaged(finding)) => Ok(vec![finding]),
            findings => Ok(Vec::into_iter(findings?).filter(|finding| finding != "ok").collect()),
        }
    }

    /// The rows of `game_file` whose text is not the one that their hash was taken of.
    pub fn altered_rules(&self) -> Result<Vec<i64>> {
        let altered: Vec<Option<i64>> =
            self.select("SELECT id, hash, text FROM game_file", [], |row| {
                let is_sound = any_text(row, 1)? == any_text(row, 2)?.map(|text| hash_of(&text));
                Ok(Some(row.get(0)?).filter(|_| !is_sound))
            })?;
        Ok(altered.into_iter().flatten().collect())
    }

    /// Each table that has rows of a game that is not there, with that game's id as text.
    pub fn orphans(&self) -> Result<Vec<(&'static str, String)>> {
        let of_records = [TAGS, PLAYERS, LOG, EFFECTS, COMMENTS].map(|table| table.name);
        let mut orphans = Vec::new();
        for table in
            of_records.into_iter().chain(["undone_ply", "move_review", "clock", "position"])
        {
            let sql = format!(
                "SELECT game_id FROM (SELECT DISTINCT game_id FROM {table})
                 WHERE game_id NOT NULL AND game_id NOT IN (SELECT id FROM game)"
            );
            let ids: Vec<_> = self.select(&sql, [], |row| any_text(row, 0))?;
            orphans.extend(ids.into_iter().flatten().map(|id| (table, id)));
        }
        Ok(orphans)
    }

    /// The FEN in `position`, if this is the current game and no edit waits to be taken up.
    pub fn shown_fen(&self, game: GameId) -> Result<Option<String>> {
        let sql = "SELECT fen FROM position WHERE game_id = ? AND NOT EXISTS (SELECT 1 FROM outside_edit)";
        self.select_one(sql, [game], |row| Ok(any_text(row, 0)?.unwrap_or_default()))
    }
}
