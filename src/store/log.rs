//! A game's plies: `move_log`, `move_effect` and `undone_ply`.

use rusqlite::{Row, params};

use super::{GameId, Result, Tables};

/// The least that must be kept of a ply. Replaying it gives the rest.
#[derive(PartialEq, Eq)]
pub struct Record {
    /// The move in coordinates; `None` for an edit.
    pub name: Option<String>,
    /// The FEN that an edit set up.
    pub setup: Option<String>,
    pub score: Option<i32>,
    pub played_at: Option<String>,
}

impl Record {
    fn read(row: &Row) -> rusqlite::Result<Record> {
        Ok(Record {
            name: row.get("move")?,
            setup: row.get("setup")?,
            score: row.get("score")?,
            played_at: row.get("played_at")?,
        })
    }
}

/// What `legal_move` and `move_log` both tell of a move. For an edit, all of it is `None`.
#[derive(Default)]
pub struct MoveRow {
    pub san: Option<String>,
    pub piece: Option<String>,
    pub origin: Option<String>,
    pub target: Option<String>,
    pub becomes: Option<String>,
    pub captured: Option<String>,
}

pub struct LogRow {
    pub ply: u32,
    pub turn: u32,
    pub kind: String,
    pub side: String,
    pub record: Record,
    pub details: MoveRow,
}

pub struct EffectRow<'a> {
    pub kind: &'a str,
    pub side: &'a str,
    pub piece: &'a str,
    pub state: &'a str,
    pub square: Option<&'a str>,
    pub destination: Option<&'a str>,
    pub becomes: Option<String>,
}

impl Tables<'_> {
    pub fn log(&self, game: GameId) -> Result<Vec<LogRow>> {
        self.select("SELECT * FROM move_log WHERE game_id = ? ORDER BY ply", [game], |row| {
            Ok(LogRow {
                ply: row.get("ply")?,
                turn: row.get("turn")?,
                kind: row.get("kind")?,
                side: row.get("side")?,
                record: Record::read(row)?,
                details: MoveRow {
                    san: row.get("san")?,
                    piece: row.get("piece")?,
                    origin: row.get("origin")?,
                    target: row.get("target")?,
                    becomes: row.get("becomes")?,
                    captured: row.get("captured")?,
                },
            })
        })
    }

    /// Removes every row after the first `plies`, with its effects.
    pub fn cut_log(&self, game: GameId, plies: u32) -> Result<()> {
        self.execute("DELETE FROM move_log WHERE game_id = ? AND ply > ?", (game, plies)).map(drop)
    }

    pub fn append_to_log(&self, game: GameId, row: &LogRow, effects: &[EffectRow]) -> Result<()> {
        let LogRow { ply, turn, kind, side, record, details } = row;
        let Record { name, setup, score, played_at } = record;
        let MoveRow { san, piece, origin, target, becomes, captured } = details;
        self.execute(
            "INSERT INTO move_log (game_id, ply, turn, kind, side, move, san, piece, origin, target, becomes,
                                   captured, score, played_at, setup)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                game, ply, turn, kind, side, name, san, piece, origin, target, becomes, captured, score, played_at, setup
            ],
        )?;
        for (number, EffectRow { kind, side, piece, state, square, destination, becomes }) in
            (1..).zip(effects)
        {
            self.execute(
                "INSERT INTO move_effect (game_id, ply, number, kind, side, piece, state, square, destination, becomes)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (game, ply, number, kind, side, piece, state, square, destination, becomes),
            )?;
        }
        Ok(())
    }

    /// The plies that can be redone, the next first.
    pub fn undone(&self, game: GameId) -> Result<Vec<Record>> {
        self.select("SELECT * FROM undone_ply WHERE game_id = ? ORDER BY ply", [game], Record::read)
    }

    /// Keeps `records` as the plies that follow the first `plies`.
    pub fn set_undone(
        &self,
        game: GameId,
        plies: u32,
        records: impl Iterator<Item = Record>,
    ) -> Result<()> {
        self.execute("DELETE FROM undone_ply WHERE game_id = ?", [game])?;
        for (ply, Record { name, setup, score, played_at }) in (plies + 1..).zip(records) {
            self.execute(
                "INSERT INTO undone_ply (game_id, ply, move, setup, score, played_at) VALUES (?, ?, ?, ?, ?, ?)",
                (game, ply, name, setup, score, played_at),
            )?;
        }
        Ok(())
    }
}
