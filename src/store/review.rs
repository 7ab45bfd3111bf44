//! What the computer made of a game's moves: `move_review`.

use rusqlite::params;

use super::{GameId, Result, Tables};

/// How bad a move was, from the mildest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub const ALL: [Judgement; 3] = [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder];

    /// As the table has it.
    pub fn word(self) -> &'static str {
        match self {
            Judgement::Inaccuracy => "inaccuracy",
            Judgement::Mistake => "mistake",
            Judgement::Blunder => "blunder",
        }
    }

    /// The number of its sign in PGN.
    pub fn glyph(self) -> u8 {
        match self {
            Judgement::Inaccuracy => 6,
            Judgement::Mistake => 2,
            Judgement::Blunder => 4,
        }
    }

    /// What is written after the move.
    pub fn sign(self) -> &'static str {
        match self {
            Judgement::Inaccuracy => "?!",
            Judgement::Mistake => "?",
            Judgement::Blunder => "??",
        }
    }
}

/// A row of `move_review`. Scores are from the first side's view, or with more than two sides from
/// the mover's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveReview {
    pub ply: u32,
    pub score: i32,
    pub best_score: i32,
    pub loss: i32,
    pub judgement: Option<Judgement>,
    pub best_move: String,
    pub best_san: String,
    /// In SAN, with a space after each move but the last.
    pub best_line: String,
    pub level: u8,
    /// What is wrong with a move that has a judgement, in a sentence.
    pub reason: Option<String>,
}

impl Tables<'_> {
    /// In order of ply.
    pub fn move_reviews(&self, game: GameId) -> Result<Vec<MoveReview>> {
        self.select("SELECT * FROM move_review WHERE game_id = ? ORDER BY ply", [game], |row| {
            let word: Option<String> = row.get("judgement")?;
            Ok(MoveReview {
                ply: row.get("ply")?,
                score: row.get("score")?,
                best_score: row.get("best_score")?,
                loss: row.get("loss")?,
                judgement: Judgement::ALL.into_iter().find(|it| Some(it.word()) == word.as_deref()),
                best_move: row.get("best_move")?,
                best_san: row.get("best_san")?,
                best_line: row.get("best_line")?,
                level: row.get("level")?,
                reason: row.get("reason")?,
            })
        })
    }

    /// Replaces any earlier review of the same ply.
    pub fn set_move_review(&self, game: GameId, review: &MoveReview) -> Result<()> {
        let MoveReview { ply, score, best_score, loss, best_move, best_san, best_line, .. } =
            review;
        let (judgement, level) = (review.judgement.map(Judgement::word), review.level);
        self.execute(
            "REPLACE INTO move_review (game_id, ply, score, best_score, loss, judgement, best_move,
                                       best_san, best_line, level, reason)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                game,
                ply,
                score,
                best_score,
                loss,
                judgement,
                best_move,
                best_san,
                best_line,
                level,
                review.reason
            ],
        )?;
        Ok(())
    }

    /// What tells each of a game's first plies from any other that could stand in its place: the
    /// move, the position set up, or the side that resigned.
    pub fn deeds(&self, game: GameId, plies: u32) -> Result<Vec<String>> {
        let sql = "SELECT coalesce(move, setup, side) FROM move_log
                   WHERE game_id = ? AND ply <= ? ORDER BY ply";
        self.select(sql, (game, plies), |row| row.get(0))
    }
}
