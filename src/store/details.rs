//! What the head of a scoresheet says of a game.

use itertools::Itertools;

use super::{GameId, Result, Tables, any_text};

/// Some columns of `game_list`, in the order of [`Details::COLUMNS`]. What is not known is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details(pub [String; Details::COLUMNS.len()]);

impl Details {
    pub const COLUMNS: [&str; 9] =
        ["white", "white_elo", "black", "black_elo", "event", "site", "date", "round", "winner"];
}

impl Tables<'_> {
    pub fn details(&self, game: GameId) -> Result<Option<Details>> {
        let sql =
            format!("SELECT {} FROM game_list WHERE id = ?", Details::COLUMNS.iter().join(", "));
        self.select_one(&sql, [game], |row| {
            let mut details = Details::default();
            for (column, value) in details.0.iter_mut().enumerate() {
                *value = any_text(row, column)?.unwrap_or_default();
            }
            Ok(details)
        })
    }

    /// Writes as another program would, so that the triggers check each value and pass it on.
    pub fn set_details(&self, game: GameId, new: &Details) -> Result<()> {
        let old = self.details(game)?.unwrap_or_default();
        self.execute("DELETE FROM own_write", [])?;
        for (column, old, new) in itertools::izip!(Details::COLUMNS, &old.0, &new.0) {
            let unknown = ["white", "black"].contains(&column).then_some("?");
            let value = Some(new.trim()).filter(|new| !new.is_empty()).or(unknown);
            if old != new.trim() {
                self.execute(
                    &format!("UPDATE game_list SET {column} = ? WHERE id = ?"),
                    (value, game),
                )?;
            }
        }
        self.execute("INSERT INTO own_write VALUES (1)", []).map(drop)
    }
}
