//! A game's plies: `move_log`, `move_effect` and `undone_ply`.

use std::time::Duration;

use rusqlite::{Row, ToSql, params};

use super::clock::{duration, milliseconds};
use super::{GameId, Result, Tables};

/// The least that must be kept of a ply. Replaying it gives the rest.
#[derive(PartialEq, Eq)]
pub struct Record {
    /// `None` in a row that has been tampered with.
    pub deed: Option<Deed>,
    pub notes: Notes,
}

/// What replaying a ply cannot tell of it.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Notes {
    /// The computer's score for its move, from the first side's view, or with more than two sides
    /// from the mover's.
    pub score: Option<i32>,
    /// Why the computer chose its move, or why a side that did not resign had to leave.
    pub reason: Option<String>,
    /// RFC 3339.
    pub played_at: Option<String>,
    /// On the mover's clock afterwards.
    pub time_left: Option<Duration>,
}

#[derive(PartialEq, Eq)]
pub enum Deed {
    /// In coordinates.
    Move(String),
    /// The FEN that it set up.
    Edit(String),
    /// The side's code.
    Resign(String),
}

impl Record {
    fn read(row: &Row) -> rusqlite::Result<Record> {
        let text = |column: &str| row.get::<_, Option<String>>(column);
        let deed = (text("move")?.map(Deed::Move))
            .or(text("setup")?.map(Deed::Edit))
            .or(text("resigner")?.map(Deed::Resign));
        let notes = Notes {
            score: row.get("score")?,
            reason: text("reason")?,
            played_at: text("played_at")?,
            time_left: row.get::<_, Option<i64>>("time_left_ms")?.map(duration),
        };
        Ok(Record { deed, notes })
    }

    /// The move in coordinates, if this is one.
    pub fn name(&self) -> Option<&str> {
        self.columns()[0]
    }

    /// `move`, `setup` and `resigner`.
    fn columns(&self) -> [Option<&str>; 3] {
        match &self.deed {
            Some(Deed::Move(name)) => [Some(name), None, None],
            Some(Deed::Edit(fen)) => [None, Some(fen), None],
            Some(Deed::Resign(side)) => [None, None, Some(side)],
            None => [None; 3],
        }
    }
}

/// What `legal_move` and `move_log` both tell of a move. For an edit or a resignation, all of it
/// is `None`.
#[derive(Default)]
pub struct MoveRow {
    pub san: Option<String>,
    pub piece: Option<String>,
    pub origin: Option<String>,
    pub target: Option<String>,
    pub becomes: Option<String>,
    pub captured: Option<String>,
    pub repelled: Option<bool>,
    pub cost: Option<u8>,
}

pub struct LogRow {
    pub ply: u32,
    pub turn: u32,
    pub kind: String,
    pub side: String,
    pub record: Record,
    pub details: MoveRow,
}

/// What `move_effect` and `legal_effect` both tell of a piece that a move touches.
pub struct EffectRow {
    pub kind: String,
    pub side: String,
    pub piece: String,
    pub state: String,
    pub square: Option<String>,
    pub destination: Option<String>,
    pub becomes: Option<String>,
    pub amount: Option<u32>,
    pub health: u16,
}

impl EffectRow {
    pub(super) const COLUMNS: &str =
        "kind, side, piece, state, square, destination, becomes, amount, health";

    /// In the order of [`EffectRow::COLUMNS`].
    pub(super) fn values(&self) -> [&dyn ToSql; 9] {
        let EffectRow { kind, side, piece, state, square, destination, becomes, amount, health } =
            self;
        [kind, side, piece, state, square, destination, becomes, amount, health]
    }
}

impl Tables<'_> {
    pub fn log(&self, game: GameId) -> Result<Vec<LogRow>> {
        let sql = "SELECT *, iif(kind = 'resign', side, NULL) AS resigner
                   FROM move_log WHERE game_id = ? ORDER BY ply";
        self.select(sql, [game], |row| {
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
                    repelled: row.get("repelled")?,
                    cost: row.get("cost")?,
                },
            })
        })
    }

    /// The effects of one ply, in order.
    pub fn effects(&self, game: GameId, ply: u32) -> Result<Vec<EffectRow>> {
        let columns = EffectRow::COLUMNS;
        let sql = format!(
            "SELECT {columns} FROM move_effect WHERE (game_id, ply) = (?, ?) ORDER BY number"
        );
        self.select(&sql, (game, ply), |row| {
            let (kind, side, piece, state, square, destination, becomes, amount, health) =
                row.try_into()?;
            Ok(EffectRow { kind, side, piece, state, square, destination, becomes, amount, health })
        })
    }

    /// Removes every row after the first `plies`, with its effects.
    pub fn cut_log(&self, game: GameId, plies: u32) -> Result<()> {
        self.execute("DELETE FROM move_log WHERE game_id = ? AND ply > ?", (game, plies)).map(drop)
    }

    pub fn append_to_log(&self, game: GameId, row: &LogRow, effects: &[EffectRow]) -> Result<()> {
        let LogRow { ply, turn, kind, side, record, details } = row;
        let ([name, setup, _], Notes { score, reason, played_at, time_left }) =
            (record.columns(), &record.notes);
        let MoveRow { san, piece, origin, target, becomes, captured, repelled, cost } = details;
        self.execute(
            "INSERT INTO move_log (game_id, ply, turn, kind, side, move, san, piece, origin, target, becomes,
                                   captured, score, played_at, setup, repelled, cost, reason, time_left_ms)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                game, ply, turn, kind, side, name, san, piece, origin, target, becomes, captured, score, played_at,
                setup, repelled, cost, reason, time_left.map(milliseconds)
            ],
        )?;
        let sql = format!(
            "INSERT INTO move_effect (game_id, ply, number, {}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            EffectRow::COLUMNS
        );
        for (number, effect) in (1..).zip(effects) {
            self.execute(&sql, &*[params![game, ply, number], &effect.values()].concat())?;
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
        for (ply, record) in (plies + 1..).zip(records) {
            let [name, setup, resigner] = record.columns();
            let Notes { score, reason, played_at, time_left } = &record.notes;
            self.execute(
                "INSERT INTO undone_ply (game_id, ply, move, setup, resigner, score, reason, played_at, time_left_ms)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (game, ply, name, setup, resigner, score, reason, played_at, time_left.map(milliseconds)),
            )?;
        }
        Ok(())
    }
}
