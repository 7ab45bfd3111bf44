//! The draws that have a form: by repetition, and after so many rounds with no capture.

use toml_edit::InlineTable;

use super::{Draft, Place, Refusal};

/// What a game with a victory condition has unless it says.
const BATTLE_REPETITIONS: i64 = 3;
const BATTLE_ROUNDS: i64 = 50;

impl Draft {
    /// How often a position stands before the game ends. 0 is never.
    pub fn repetitions(&self) -> i64 {
        let rule = Place::of("endings.repetition");
        let holds = self.has(&rule) || self.victory().is_some();
        self.number(&rule.key("count")).unwrap_or(if holds { BATTLE_REPETITIONS } else { 0 })
    }

    /// A position that stands once is no repetition, so a step from 0 goes to 2, and back.
    pub fn set_repetitions(&mut self, count: i64) -> Result<(), Refusal> {
        let rule = Place::of("endings.repetition");
        match (count, self.repetitions()) {
            (1, 0) => self.set(&rule.key("count"), 2),
            (..=1, _) => self.remove(&rule),
            _ => self.set(&rule.key("count"), count),
        }
        Ok(())
    }

    /// How many rounds with no capture draw the game. 0 is never.
    pub fn quiet_rounds(&self) -> i64 {
        let rule = Place::of("endings.move_limit");
        let plies = self.number(&rule.key("plies")).map(|plies| plies / self.sides().len() as i64);
        let usual = if self.victory().is_some() { BATTLE_ROUNDS } else { 0 };
        self.number(&rule.key("rounds")).or(plies).unwrap_or(usual)
    }

    pub fn set_quiet_rounds(&mut self, rounds: i64) {
        let rule = Place::of("endings.move_limit");
        if rounds == 0 {
            return self.remove(&rule);
        } else if !self.has(&rule) {
            self.set(&rule, InlineTable::new());
        }
        self.set(&rule.key("rounds"), rounds);
        self.remove(&rule.key("plies"));
    }
}
