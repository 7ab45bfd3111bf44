//! Changing what is written of a stored game's plies, and of the game as a whole.

use super::clock::milliseconds;
use super::{GameId, GameRows, Notes, Remark, Result, Tables};

impl Tables<'_> {
    /// Removes a game's tags, and the remarks on its first plies, so that they can be written anew.
    pub fn clear_tags_and_remarks(&self, game: GameId, plies: u32) -> Result<()> {
        self.execute("DELETE FROM game_tag WHERE game_id = ?", [game])?;
        let sql = "DELETE FROM move_comment WHERE game_id = ? AND ply <= ?";
        self.execute(sql, (game, plies)).map(drop)
    }

    /// Changes what is said of a ply. An older copy of the game will not bring back what is taken out.
    pub fn replace_remarks(
        &self,
        game: GameId,
        ply: u32,
        old: &[Remark],
        new: &[Remark],
    ) -> Result<()> {
        self.execute("DELETE FROM move_comment WHERE (game_id, ply) = (?, ?)", (game, ply))?;
        for gone in old.iter().filter(|remark| !new.contains(remark)) {
            let row = (game, ply, gone.kind(), gone.text());
            self.execute("INSERT INTO rankfile_retracted VALUES (?, ?, ?, ?)", row)?;
        }
        let mut rows = GameRows::default();
        rows.add_remarks(game, ply, new);
        self.add_rows(&mut rows)
    }

    /// Stores a logged ply's notes, but for its remarks.
    pub fn set_notes(&self, game: GameId, ply: u32, notes: &Notes) -> Result<()> {
        let Notes { score, reason, played_at, time_left, remarks: _ } = notes;
        self.execute(
            "UPDATE move_log SET (score, reason, played_at, time_left_ms) = (?3, ?4, ?5, ?6)
             WHERE game_id = ?1 AND ply = ?2 AND (score, reason, played_at, time_left_ms) IS NOT (?3, ?4, ?5, ?6)",
            (game, ply, score, reason, played_at, time_left.map(milliseconds)),
        )
        .map(drop)
    }

    pub fn set_started_at(&self, game: GameId, started_at: Option<&str>) -> Result<()> {
        let sql = "UPDATE game SET started_at = ?2 WHERE id = ?1 AND started_at IS NOT ?2";
        self.execute(sql, (game, started_at)).map(drop)
    }
}
