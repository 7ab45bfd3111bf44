//! Looking after the file as a whole: checking it and copying it.

use std::collections::HashSet;
use std::path::Path;
use std::time::SystemTime;

use rusqlite::Connection;

use super::games::hash_of;
use super::{
    COMMENTS, EFFECTS, Error, FORMAT, GameId, LOG, PLAYERS, Result, STAYS, Store, TAGS, Tables,
    any_text, file,
};

impl Store {
    /// Fills an empty file with the database as it is at one moment. It holds up no writer.
    pub fn copy_into(&self, path: &Path) -> Result<()> {
        let path = path.as_os_str().as_encoded_bytes();
        Ok(self.connection.execute("VACUUM INTO CAST(? AS TEXT)", [path]).map(drop)?)
    }

    /// Opens a file that [`Store::copy_into`] has filled. Nothing is made or changed.
    pub fn open_copy(path: &Path) -> Result<Store> {
        Ok(Store::on(file::connect_for_reading(path, FORMAT)?, path, FORMAT))
    }

    /// In words, something that an earlier copy has and that this one cannot have lost in use.
    pub fn loss_since(&self, earlier: &Path) -> Result<Option<String>> {
        self.connection.execute("ATTACH ? AS earlier", [file::uri_for_reading(earlier)])?;
        let loss = self.read()?.loss_since_earlier();
        self.connection.execute("DETACH earlier", [])?;
        loss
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
    /// Compares the file with the one that is attached as `earlier`, which may be of any format.
    fn loss_since_earlier(&self) -> Result<Option<String>> {
        let had: HashSet<String> =
            self.select("SELECT name FROM earlier.sqlite_schema", [], |row| row.get(0))?;
        let known = match had.contains("rankfile_lost") {
            true => "(SELECT count(*) FROM earlier.rankfile_lost)",
            false => "0",
        };
        let sql =
            format!("SELECT name FROM main.rankfile_lost ORDER BY rowid LIMIT 1 OFFSET {known}");
        if let Some(table) = self.select_one(&sql, [], |row| row.get::<_, String>(0))? {
            return Ok(Some(dropped(&table)));
        }
        // A game keeps its tags and its clock for good, and a comment for as long as its ply, unless
        // the user deletes them.
        let has_its_ply = "ply = 0 OR (SELECT move, played_at, 1 FROM earlier.move_log AS log
                                       WHERE (log.game_id, log.ply) = (old.game_id, old.ply))
                                   IS (SELECT move, played_at, 1 FROM main.move_log AS log
                                       WHERE (log.game_id, log.ply) = (old.game_id, old.ply))
                                  AND ply <= (SELECT plies FROM main.game WHERE id = old.game_id)";
        let lasting = [
            (TAGS.name, "1", "gone.ply IS NULL"),
            ("clock", "1", "0"),
            (COMMENTS.name, has_its_ply, "gone.ply NOT NULL"),
        ];
        for (table, lasts, was_deleted) in
            lasting.into_iter().filter(|(table, ..)| had.contains(*table))
        {
            let sql = format!(
                "SELECT game_id FROM earlier.{table} AS old
                 WHERE NOT EXISTS (SELECT 1 FROM main.{table} AS new WHERE new.game_id = old.game_id)
                   AND game_id IN (SELECT id FROM main.game) AND ({lasts})
                   AND NOT EXISTS (SELECT 1 FROM main.rankfile_retracted AS gone
                                   WHERE gone.game_id = old.game_id AND {was_deleted})"
            );
            if let Some(game) = self.select_one(&sql, [], |row| row.get::<_, GameId>(0))? {
                return Ok(Some(format!("game {game} has lost its rows of {table}")));
            }
        }
        Ok(None)
    }

    /// What the file is known to have lost since a moment, if anything.
    pub fn loss_after(&self, moment: SystemTime) -> Result<Option<String>> {
        let seconds =
            moment.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        let sql = "SELECT name FROM rankfile_lost WHERE noticed_at > julianday(?, 'unixepoch')";
        let table = self.select_one(sql, [seconds], |row| row.get::<_, String>(0))?;
        Ok(self.shortfall()?.or(table.as_deref().map(dropped)))
    }

    /// Says so if the file ends in the middle of a page. SQLite reads the rest as zeros, and may not notice.
    pub fn shortfall(&self) -> Result<Option<String>> {
        let page: u32 = self.sql.query_row("PRAGMA page_size", [], |row| row.get(0))?;
        let file = self.sql.path().and_then(|path| Path::new(path).metadata().ok());
        let is_cut = file.is_some_and(|file| !file.len().is_multiple_of(page.into()));
        Ok(is_cut.then(|| "it has been cut short".to_owned()))
    }

    /// What is wrong with the file's pages and indexes.
    pub fn damage(&self) -> Result<Vec<String>> {
        if let Some(shortfall) = self.shortfall()? {
            return Ok(vec![shortfall]);
        }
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
        let of_records = [TAGS, PLAYERS, LOG, EFFECTS, COMMENTS, STAYS].map(|table| table.name);
        let mut orphans = Vec::new();
        for table in of_records.into_iter().chain([
            "undone_ply",
            "move_review",
            "puzzle",
            "clock",
            "position",
        ]) {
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

fn dropped(table: &str) -> String {
    format!("its table {table} was dropped, and its rows are lost")
}
