//! The record of every game: its rules, its players and how it ended.

use std::fmt;
use std::path::{self, PathBuf};

use itertools::Itertools;
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};
use rusqlite::{Row, ToSql};
use sha2::{Digest, Sha256};

use super::{Result, Tables, any_text};
use crate::variant::Variant;

/// What `game.winner` holds for a drawn game.
pub const DRAW: &str = "draw";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub i64);

impl fmt::Display for GameId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl ToSql for GameId {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(slot)
    }
}

impl FromSql for GameId {
    fn column_result(value: ValueRef) -> FromSqlResult<GameId> {
        value.as_i64().map(GameId)
    }
}

/// A row of `game`, with the text of its rules.
pub struct GameRow {
    pub variant: String,
    pub winner: Option<String>,
    pub termination: Option<String>,
    pub start_fen: String,
    pub path: Option<PathBuf>,
    pub rules_text: String,
}

impl GameRow {
    /// Whether `variant` is what compiling this game's rules would give.
    pub fn has_rules_of(&self, variant: &Variant) -> bool {
        self.rules_text == variant.text
            && self.variant == variant.name
            && self.path == full_path(variant)
    }
}

fn full_path(variant: &Variant) -> Option<PathBuf> {
    path::absolute(variant.path.as_ref()?).ok()
}

#[derive(PartialEq, Eq)]
pub struct PlayerRow {
    pub side: String,
    pub side_name: String,
    pub name: String,
    pub level: Option<u8>,
    pub engine: Option<String>,
    pub out: bool,
    pub losses_left: Option<u32>,
}

/// A line of the list of games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameSummary {
    pub id: GameId,
    pub variant: String,
    pub players: Vec<String>,
    pub plies: usize,
    /// RFC 3339.
    pub started_at: Option<String>,
    /// A side's name, or [`DRAW`].
    pub winner: Option<String>,
    pub termination: Option<String>,
    pub current: bool,
}

impl GameSummary {
    pub fn result(&self) -> String {
        match (&self.winner, &self.termination) {
            (Some(winner), Some(termination)) => describe_result(winner, termination),
            _ => "in play".to_owned(),
        }
    }
}

/// "White wins by checkmate", "Draw by repetition".
pub fn describe_result(winner: &str, termination: &str) -> String {
    match winner {
        DRAW => format!("Draw by {termination}"),
        _ => format!("{winner} wins by {termination}"),
    }
}

pub(super) fn rules_hash(variant: &Variant) -> String {
    format!("{:02x}", Sha256::digest(&variant.text).iter().format(""))
}

impl Tables<'_> {
    pub fn add_game(&self, variant: &Variant, start_fen: &str, started_at: &str) -> Result<GameId> {
        let hash = rules_hash(variant);
        self.execute(
            "INSERT OR IGNORE INTO game_file (hash, text) VALUES (?, ?)",
            (&hash, &variant.text),
        )?;
        let path = full_path(variant);
        self.execute(
            "INSERT INTO game (variant, start_fen, started_at, path, game_file_id)
             VALUES (?, ?, ?, ?, (SELECT id FROM game_file WHERE hash = ?))",
            (
                &variant.name,
                start_fen,
                started_at,
                path.as_deref().and_then(|path| path.to_str()),
                hash,
            ),
        )?;
        Ok(GameId(self.sql.last_insert_rowid()))
    }

    pub fn add_tags(&self, id: GameId, tags: &[(String, String)]) -> Result<()> {
        for (number, (name, value)) in (1..).zip(tags) {
            let sql = "INSERT INTO game_tag (game_id, number, name, value) VALUES (?, ?, ?, ?)";
            self.execute(sql, (id, number, name, value))?;
        }
        Ok(())
    }

    /// A game's tags as a JSON object, if it has any.
    pub fn tags(&self, id: GameId) -> Result<Option<String>> {
        let sql = "SELECT json_group_object(name, value ORDER BY number) FROM game_tag WHERE game_id = ? GROUP BY game_id";
        self.select_one(sql, [id], |row| row.get(0))
    }

    pub fn game(&self, id: GameId) -> Result<Option<GameRow>> {
        self.select_one(
            "SELECT variant, winner, termination, start_fen, path, coalesce(text, '')
             FROM game LEFT JOIN game_file ON game_file.id = game_file_id WHERE game.id = ?",
            [id],
            |row| {
                let (variant, winner, termination, start_fen, path, rules_text) = row.try_into()?;
                let path = Option::<String>::map(path, PathBuf::from);
                Ok(GameRow { variant, winner, termination, start_fen, path, rules_text })
            },
        )
    }

    pub fn game_ids(&self) -> Result<Vec<GameId>> {
        self.select("SELECT id FROM game ORDER BY id", [], |row| row.get(0))
    }

    /// Every game, in order of id.
    pub fn games(&self) -> Result<Vec<GameSummary>> {
        let mut games: Vec<GameSummary> = self.select(
            "SELECT id, variant, (SELECT coalesce(max(ply), 0) FROM move_log WHERE game_id = id), started_at,
                    winner, termination, id IS (SELECT game_id FROM position)
             FROM game ORDER BY id",
            [],
            |row| {
                let (id, variant, plies, started_at, winner, termination, current) = row.try_into()?;
                let plies = u32::try_into(plies).unwrap_or(usize::MAX);
                Ok(GameSummary { id, variant, players: Vec::new(), plies, started_at, winner, termination, current })
            },
        )?;
        for game in &mut games {
            game.players = self.players(game.id)?.into_iter().map(|player| player.name).collect();
        }
        Ok(games)
    }

    /// Removes a game that is not the current one, and its rules if no other game has them.
    /// Returns false if there is no such game.
    pub fn delete_game(&self, id: GameId) -> Result<bool> {
        let deleted = self.execute("DELETE FROM game WHERE id = ?", [id])?;
        self.execute("DELETE FROM game_file WHERE id NOT IN (SELECT game_file_id FROM game)", [])?;
        Ok(deleted > 0)
    }

    pub fn set_result(
        &self,
        id: GameId,
        winner: Option<&str>,
        termination: Option<&str>,
    ) -> Result<()> {
        self.execute(
            "UPDATE game SET winner = ?2, termination = ?3 WHERE id = ?1 AND (winner, termination) IS NOT (?2, ?3)",
            (id, winner, termination),
        )?;
        Ok(())
    }

    /// A game's players, the first side's first.
    pub fn players(&self, id: GameId) -> Result<Vec<PlayerRow>> {
        let read = |row: &Row| {
            let name = any_text(row, 2)?.unwrap_or_default();
            let (side, side_name, level, engine) =
                (row.get(0)?, row.get(1)?, row.get(3)?, row.get(6)?);
            Ok(PlayerRow {
                side,
                side_name,
                name,
                level,
                engine,
                out: row.get(4)?,
                losses_left: row.get(5)?,
            })
        };
        self.select(
            "SELECT side, side_name, name, level, out, losses_left, engine FROM player WHERE game_id = ? ORDER BY seat",
            [id],
            read,
        )
    }

    pub fn set_players(&self, id: GameId, players: &[PlayerRow]) -> Result<()> {
        if self.players(id)? == players {
            return Ok(());
        }
        for (seat, player) in (1..).zip(players) {
            let PlayerRow { side, side_name, name, level, engine, out, losses_left } = player;
            self.execute(
                "INSERT INTO player (game_id, seat, side, side_name, name, level, out, losses_left, engine)
                 VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
                 ON CONFLICT DO UPDATE SET name = ?5, level = ?6, out = ?7, losses_left = ?8, engine = ?9",
                (id, seat, side, side_name, name, level, out, losses_left, engine),
            )?;
        }
        Ok(())
    }
}
