//! What must be kept of a game's plies, as `move_log`, `undone_ply` and `move_comment` hold it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use rusqlite::Row;

use super::clock::{duration, milliseconds};
use super::{Error, GameId, Result, Tables};

/// The least that must be kept of a ply. Replaying it gives the rest.
pub struct LoggedPly {
    /// Counts a game's plies from 1.
    pub ply: u32,
    /// `None` in a row that has been tampered with.
    pub deed: Option<Deed>,
    pub notes: Notes,
}

/// What replaying a ply cannot tell of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// In the order in which they were written.
    pub remarks: Vec<Remark>,
}

/// Something written after a move, or before the first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Remark {
    Comment(String),
    /// One of PGN's numeric annotation glyphs: 1 is `!`.
    Glyph(u8),
    /// What might have been played instead, as PGN without the parentheses around it.
    SideLine(String),
}

impl Remark {
    /// From the columns of `move_comment`.
    pub fn new(kind: &str, text: String) -> Option<Remark> {
        match kind {
            "comment" => Some(Remark::Comment(text)),
            "glyph" => text.strip_prefix('$')?.parse().ok().map(Remark::Glyph),
            "side line" => Some(Remark::SideLine(text)),
            _ => None,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Remark::Comment(_) => "comment",
            Remark::Glyph(_) => "glyph",
            Remark::SideLine(_) => "side line",
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Remark::Comment(text) | Remark::SideLine(text) => text.into(),
            Remark::Glyph(number) => format!("${number}").into(),
        }
    }
}

pub enum Deed {
    /// In coordinates.
    Move(String),
    /// The FEN that it set up.
    Edit(String),
    /// The side's code.
    Resign(String),
}

impl Deed {
    pub fn text(&self) -> &str {
        let (Deed::Move(text) | Deed::Edit(text) | Deed::Resign(text)) = self;
        text
    }
}

impl LoggedPly {
    /// A row of `undone_ply`, or of `move_log` made to look like one.
    fn read(row: &Row) -> rusqlite::Result<LoggedPly> {
        let text = |column: usize| row.get::<_, Option<String>>(column);
        let deed =
            (text(1)?.map(Deed::Move)).or(text(2)?.map(Deed::Edit)).or(text(3)?.map(Deed::Resign));
        let notes = Notes {
            score: row.get(4)?,
            reason: text(5)?,
            played_at: text(6)?,
            time_left: row.get::<_, Option<i64>>(7)?.map(duration),
            remarks: Vec::new(),
        };
        Ok(LoggedPly { ply: row.get(0)?, deed, notes })
    }
}

impl Tables<'_> {
    /// A game's plies, without their remarks.
    pub fn log(&self, game: GameId) -> Result<Vec<LoggedPly>> {
        let sql = "SELECT ply, move, setup, iif(kind = 'resign', side, NULL), score, reason, played_at, time_left_ms
                   FROM move_log WHERE game_id = ? ORDER BY ply";
        self.entries(sql, game)
    }

    /// The plies that can be redone, the next first, without their remarks.
    pub fn undone(&self, game: GameId) -> Result<Vec<LoggedPly>> {
        let sql = "SELECT ply, move, setup, resigner, score, reason, played_at, time_left_ms
                   FROM undone_ply WHERE game_id = ? ORDER BY ply";
        self.entries(sql, game)
    }

    fn entries(&self, sql: &str, game: GameId) -> Result<Vec<LoggedPly>> {
        let mut ply = None;
        let entries = self.select(sql, [game], |row| {
            ply = row.get::<_, i64>(0).ok();
            LoggedPly::read(row)
        });
        entries.map_err(|error| match (error, ply) {
            (Error::BadValue(reason), Some(ply)) => Error::BadValue(format!("ply {ply}: {reason}")),
            (error, _) => error,
        })
    }

    /// A game's remarks, by ply.
    pub fn remarks(&self, game: GameId) -> Result<BTreeMap<u32, Vec<Remark>>> {
        let sql = "SELECT ply, kind, text FROM move_comment WHERE game_id = ? ORDER BY ply, number";
        let rows: Vec<(u32, String, String)> = self.select(sql, [game], |row| row.try_into())?;
        let mut remarks: BTreeMap<u32, Vec<Remark>> = BTreeMap::new();
        for (ply, kind, text) in rows {
            let unreadable = || Error::BadValue(format!("ply {ply} has an unreadable {kind}"));
            remarks.entry(ply).or_default().push(Remark::new(&kind, text).ok_or_else(unreadable)?);
        }
        Ok(remarks)
    }

    /// Each ply that has remarks, in order, with a JSON array of them: `[{"glyph":"$1"}]`.
    pub fn comments_as_json(&self, game: GameId) -> Result<Vec<(i64, String)>> {
        // Most games have none, and to prepare for sorting is dear.
        let any = "SELECT 1 FROM move_comment WHERE game_id = ?";
        if self.select_one(any, [game], |_| Ok(()))?.is_none() {
            return Ok(Vec::new());
        }
        let sql = "SELECT ply, json_group_array(json_object(CAST(kind AS TEXT), CAST(text AS TEXT)) ORDER BY number)
                   FROM move_comment WHERE game_id = ? GROUP BY ply ORDER BY ply";
        self.select(sql, [game], |row| row.try_into())
    }

    /// Removes every ply after the first `plies`, undone or not, with all that belongs to it.
    /// Returns whether the log had any.
    pub fn cut_log(&self, game: GameId, plies: u32) -> Result<bool> {
        self.execute("DELETE FROM undone_ply WHERE game_id = ?", [game])?;
        self.execute("DELETE FROM move_comment WHERE game_id = ? AND ply > ?", (game, plies))?;
        self.execute("DELETE FROM puzzle WHERE game_id = ? AND ply > ?", (game, plies))?;
        Ok(self.execute("DELETE FROM move_log WHERE game_id = ? AND ply > ?", (game, plies))? > 0)
    }

    /// The winner and the termination that were taken back, if they can be redone.
    pub fn undone_result(&self, game: GameId) -> Result<Option<(String, String)>> {
        let sql = "SELECT winner, termination FROM undone_result WHERE game_id = ?";
        self.select_one(sql, [game], |row| row.try_into())
    }

    /// The winner and the termination that a game had after so many plies, until an edit in format 1.
    pub fn former_result(&self, game: GameId, plies: u32) -> Result<Option<(String, String)>> {
        let sql = "SELECT winner, termination FROM rankfile_former_result WHERE game_id = ? AND plies = ?";
        self.select_one(sql, (game, plies), |row| row.try_into())
    }

    pub fn drop_former_results(&self, game: GameId, from_ply: u32) -> Result<()> {
        let sql = "DELETE FROM rankfile_former_result WHERE game_id = ? AND plies >= ?";
        self.execute(sql, (game, from_ply)).map(drop)
    }

    pub fn set_undone_result(&self, game: GameId, result: Option<(&str, &str)>) -> Result<()> {
        self.execute("DELETE FROM undone_result WHERE game_id = ?", [game])?;
        if let Some((winner, termination)) = result {
            self.execute(
                "INSERT INTO undone_result VALUES (?, ?, ?)",
                (game, winner, termination),
            )?;
        }
        Ok(())
    }

    /// Keeps a ply that can be redone. Its remarks go in `move_comment`, as any ply's do.
    pub fn add_undone(&self, game: GameId, ply: u32, deed: &Deed, notes: &Notes) -> Result<()> {
        let [name, setup, resigner] = match deed {
            Deed::Move(name) => [Some(name), None, None],
            Deed::Edit(fen) => [None, Some(fen), None],
            Deed::Resign(side) => [None, None, Some(side)],
        };
        let Notes { score, reason, played_at, time_left, .. } = notes;
        self.execute(
            "INSERT INTO undone_ply (game_id, ply, move, setup, resigner, score, reason, played_at, time_left_ms)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (game, ply, name, setup, resigner, score, reason, played_at, time_left.map(milliseconds)),
        )
        .map(drop)
    }
}
