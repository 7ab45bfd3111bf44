//! A game's time control, and the time used on the move in progress.

use std::time::Duration;

use super::{GameId, Result, Revision, Tables};
use crate::opponent::Clock;

pub(super) fn milliseconds(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

pub(super) fn duration(milliseconds: i64) -> Duration {
    Duration::from_millis(milliseconds.try_into().unwrap_or(0))
}

impl Tables<'_> {
    /// The clock that each side starts with, and the time used on the move in progress.
    pub fn clock(&self, game: GameId) -> Result<Option<(Clock, Duration)>> {
        let sql = "SELECT base_ms, increment_ms, byoyomi_ms, used_ms FROM clock WHERE game_id = ?";
        self.select_one(sql, [game], |row| {
            let time = |column: usize| row.get(column).map(duration);
            let clock = Clock {
                remaining: time(0)?,
                increment: time(1)?,
                byoyomi: time(2)?,
                moves_to_go: None,
            };
            Ok((clock, time(3)?))
        })
    }

    pub fn set_clock(&self, game: GameId, clock: Clock, used: Duration) -> Result<()> {
        let [base, increment, byoyomi, used] =
            [clock.remaining, clock.increment, clock.byoyomi, used].map(milliseconds);
        self.execute(
            "INSERT INTO clock (game_id, base_ms, increment_ms, byoyomi_ms, used_ms) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET used_ms = excluded.used_ms",
            (game, base, increment, byoyomi, used),
        )
        .map(drop)
    }

    /// Notes the time used on the current game's move, unless the game has changed since `revision`.
    pub fn note_time_used(&self, revision: Revision, used: Duration) -> Result<()> {
        let current = self.current()?;
        let game = current.game.filter(|_| current.revision == revision);
        self.execute("UPDATE clock SET used_ms = ? WHERE game_id = ?", (milliseconds(used), game))
            .map(drop)
    }
}
