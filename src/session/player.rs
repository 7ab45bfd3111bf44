//! Who has a side: a person, or the computer at some level.

use std::fmt;

use crate::board::Side;
use crate::opponent::Level;
use crate::tables::Rules;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub name: String,
    /// `None` for a person.
    pub level: Option<Level>,
}

impl Player {
    /// A person who has not given a name.
    pub fn person() -> Player {
        Player::named("Player")
    }

    pub fn named(name: &str) -> Player {
        Player { name: name.to_owned(), level: None }
    }

    pub fn computer(level: Level) -> Player {
        Player { name: "Computer".to_owned(), level: Some(level) }
    }

    /// A person has the first side, and the computer the rest.
    pub fn defaults(rules: &Rules, level: Level) -> Vec<Player> {
        rules
            .sides()
            .map(
                |side| if side == Side::FIRST { Player::person() } else { Player::computer(level) },
            )
            .collect()
    }

    pub fn is_person(&self) -> bool {
        self.level.is_none()
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.level {
            Some(level) => write!(formatter, "{} (level {})", self.name, level.get()),
            None => formatter.write_str(&self.name),
        }
    }
}
