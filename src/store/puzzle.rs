//! Positions to practise, and when each comes back: `puzzle`.

use std::collections::HashSet;

use super::{GameId, Result, Tables};

/// When a puzzle that was failed comes back: at first, and after each time that it is then solved.
const INTERVALS: [&str; 4] = ["+10 minutes", "+1 day", "+4 days", "+14 days"];

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// How many plies of its game lead to the position.
    pub ply: u32,
    pub fen: String,
    /// In coordinates.
    pub solution: String,
    /// The solution and the play expected after it, in SAN.
    pub line: String,
}

impl Tables<'_> {
    /// Stores what a position has been found to be. One that has been tried keeps its record.
    pub fn set_puzzle(&self, game: GameId, ply: u32, puzzle: Option<&Puzzle>) -> Result<()> {
        let changed = match puzzle {
            Some(Puzzle { fen, solution, line, .. }) => self.execute(
                "INSERT INTO puzzle (game_id, ply, fen, solution, line) VALUES (?1, ?2, ?3, ?4, ?5)
                 ON CONFLICT (game_id, ply) DO UPDATE SET (fen, solution, line) = (?3, ?4, ?5)",
                (game, ply, fen, solution, line),
            ),
            None => self.execute(
                "DELETE FROM puzzle WHERE (game_id, ply) = (?, ?) AND tries = 0",
                (game, ply),
            ),
        };
        changed.map(drop)
    }

    /// Those of a variant that were failed and have come back, and then those never tried, the latest
    /// game's first.
    pub fn due_puzzles(&self, variant: &str) -> Result<Vec<(GameId, Puzzle)>> {
        let sql = "SELECT game_id, ply, fen, solution, line FROM puzzle CROSS JOIN game ON game.id = game_id
                   WHERE variant = ? AND (tries = 0 OR due_at <= strftime('%Y-%m-%dT%H:%M:%SZ'))
                   ORDER BY tries = 0, due_at, game_id DESC, ply";
        self.select(sql, [variant], |row| {
            let (game, ply, fen, solution, line) = row.try_into()?;
            Ok((game, Puzzle { ply, fen, solution, line }))
        })
    }

    pub fn puzzle_fens(&self, variant: &str) -> Result<HashSet<String>> {
        let sql = "SELECT fen FROM puzzle CROSS JOIN game ON game.id = game_id WHERE variant = ?";
        self.select(sql, [variant], |row| row.get(0))
    }

    /// A position that is failed is kept from now on, if it was not.
    pub fn note_try(&self, game: GameId, puzzle: &Puzzle, is_solved: bool) -> Result<()> {
        let sql = "SELECT streak, failures FROM puzzle WHERE (game_id, ply) = (?, ?)";
        let record: Option<(u32, u32)> =
            self.select_one(sql, (game, puzzle.ply), |row| row.try_into())?;
        if record.is_none() && !is_solved {
            self.set_puzzle(game, puzzle.ply, Some(puzzle))?;
        }
        let (streak, failures) = record.unwrap_or_default();
        let (streak, failures) = if is_solved { (streak + 1, failures) } else { (0, failures + 1) };
        let interval = INTERVALS.get(streak as usize).filter(|_| failures > 0);
        self.execute(
            "UPDATE puzzle SET tries = tries + 1, streak = ?3, failures = ?4,
                               due_at = strftime('%Y-%m-%dT%H:%M:%SZ', 'now', ?5)
             WHERE (game_id, ply) = (?1, ?2)",
            (game, puzzle.ply, streak, failures, interval),
        )
        .map(drop)
    }
}
