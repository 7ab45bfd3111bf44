//! A whole game as plain data: the one form in which games enter and leave the database.

use std::borrow::Cow;
use std::sync::Arc;

use chrono::NaiveDate;
use itertools::Itertools;

use super::{Player, Ply, Replay};
use crate::board::Side;
use crate::opponent::Clock;
use crate::rules::{Outcome, Setup};
use crate::store::{DRAW, Digest, Likeness, Remark, UNKNOWN};
use crate::tables::Rules;
use crate::variant::Variant;

/// A game whose plies have all been checked. A [`Recorder`](super::Recorder) makes one.
#[derive(Clone)]
pub struct Record {
    pub variant: Arc<Variant>,
    pub start: Setup,
    pub start_fen: String,
    /// One for each side, in order.
    pub players: Vec<Player>,
    /// Names and values, in the order in which they were written.
    pub tags: Vec<(String, String)>,
    /// RFC 3339, or as much of a date as is known: `1950-03`. Without it, the `Date` tag serves.
    pub started_at: Option<String>,
    /// The clock that each side starts with, in a game that is played here with clocks.
    pub clock: Option<Clock>,
    /// What is written before the first move.
    pub preface: Vec<Remark>,
    pub plies: Vec<Ply>,
    /// As recorded, whatever the last position says. `None` for a game that goes on.
    pub outcome: Option<Outcome>,
    pub(super) start_key: Option<u64>,
    /// How each side stands after the last ply.
    pub(super) standings: Vec<Standing>,
}

#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub out: bool,
    pub losses_left: Option<u32>,
}

impl Record {
    pub fn rules(&self) -> &Rules {
        &self.variant.rules
    }

    /// The value of the first tag of a name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// As in `game.winner`.
    pub fn winner(&self) -> Option<&str> {
        Some(winner_name(self.rules(), self.outcome.as_ref()?))
    }

    pub fn termination(&self) -> Option<&str> {
        Some(&self.outcome.as_ref()?.termination)
    }

    /// As in `game.started_at`.
    pub fn date(&self) -> Option<Cow<'_, str>> {
        let tagged = || ["Date", "UTCDate"].iter().find_map(|name| known_part(self.tag(name)?));
        self.started_at.as_deref().map(Cow::from).or_else(|| tagged().map(Cow::from))
    }

    /// The position after the last ply.
    pub fn last_setup(&self) -> Setup {
        let mut replay = Replay::new(self.variant.clone(), &self.start);
        self.plies.iter().for_each(|ply| replay.advance(&ply.action));
        replay.setup()
    }

    /// The same for two records only if one is a duplicate of the other.
    pub fn digest(&self) -> Digest {
        let date = self.date();
        let likeness = Likeness {
            variant: &self.variant.name,
            start_fen: &self.start_fen,
            winner: self.winner(),
            termination: self.termination(),
            started_at: date.as_deref(),
            clock: self.clock,
            names: self.players.iter().map(|player| player.name.as_str()).collect(),
            tags: &self.tags,
        };
        likeness.digest(self.plies.iter().map(|ply| ply.deed_text(self.rules())))
    }
}

/// A recorded result, where a draw has no winner, with how it came about: as the rules have it if
/// they give the same result, else as the record states, else unknown.
pub fn recorded(winner: Option<Side>, by_rule: Option<Outcome>, stated: Option<&str>) -> Outcome {
    let by_rule = by_rule.filter(|outcome| outcome.winner == winner);
    by_rule.unwrap_or_else(|| Outcome { winner, termination: stated.unwrap_or(UNKNOWN).into() })
}

pub(super) fn winner_name<'r>(rules: &'r Rules, outcome: &Outcome) -> &'r str {
    outcome.winner.map_or(DRAW, |side| &rules.side(side).name)
}

/// `1950-03` for `1950.03.??`: the parts of a date up to the first that is unknown or impossible.
fn known_part(date: &str) -> Option<String> {
    let mut parts =
        date.trim().split(['.', '-', '/']).map(|part| part.parse::<u32>().ok()).collect_vec();
    // The year may come last, where the first number can only be a day.
    if let [Some(13..=31), _, Some(1000..)] = parts[..] {
        parts.reverse();
    }
    let mut parts = parts.into_iter();
    let year = parts.next()?.filter(|year| (1000..=9999).contains(year))?;
    let month = parts.next().flatten().filter(|month| (1..=12).contains(month));
    let exists = |&day: &u32| {
        month.is_some_and(|month| NaiveDate::from_ymd_opt(year as i32, month, day).is_some())
    };
    let known = [Some(year), month, parts.next().flatten().filter(exists)];
    Some(known.iter().flatten().map(|part| format!("{part:02}")).join("-"))
}

#[cfg(test)]
mod tests {
    use super::known_part;

    #[test]
    fn unknown_parts_of_a_date_stay_unknown() {
        let dates = ["1858.11.02", "1858/1/2", "1950.03.??", "1950.??.07", "2023.02.30", "1950"];
        let known = ["1858-11-02", "1858-01-02", "1950-03", "1950", "2023-02", "1950"];
        assert_eq!(dates.map(|date| known_part(date).unwrap()), known);
        assert_eq!(known_part("15.03.2024").unwrap(), "2024-03-15");
        assert_eq!(["????.??.??", "02.11.1858", ""].map(known_part), [None, None, None]);
    }
}
