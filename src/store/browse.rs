//! The list of games: which pass a filter, in what order, and a line about each.
//!
//! Each filter and each order is one pass along an index, and their answers are matched in memory.
//! Joined in SQL they would look up a row for every game, which takes several times as long.

use chrono::NaiveDate;
use itertools::Itertools;
use rusqlite::params_from_iter;

use super::{DRAW, GameId, Result, Tables, any_text, describe_result};
use crate::text::{composed, decomposed};

/// A game must pass every part that is given.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub variant: Option<String>,
    /// Words that are all in one player's name, in any order, whatever their case.
    pub player: Option<String>,
    /// The same for the name of its event.
    pub event: Option<String>,
    pub result: Option<ResultFilter>,
    /// Whether to leave out games that were only started, but for the current one.
    pub hides_unplayed: bool,
    /// The first and last day, in local time. A game of which only the month or year is known
    /// passes if any of that does.
    pub from: Option<NaiveDate>,
    pub until: Option<NaiveDate>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ResultFilter {
    /// The side of this name.
    WonBy(String),
    Drawn,
    Unfinished,
    /// With no move, no result and nothing written in it.
    Unplayed,
    /// By the filter's player.
    PlayerWon,
    PlayerLost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SortKey {
    Id,
    Date,
    Variant,
    FirstPlayer,
    SecondPlayer,
    Result,
    Plies,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameOrder {
    pub key: SortKey,
    pub descending: bool,
}

impl Default for GameOrder {
    fn default() -> GameOrder {
        GameOrder { key: SortKey::Id, descending: true }
    }
}

/// A line of the list.
#[derive(Clone, Debug, PartialEq)]
pub struct ListedGame {
    pub id: GameId,
    pub variant: String,
    pub players: Vec<String>,
    /// In words, or empty.
    pub result: String,
    /// RFC 3339, or as much of a date as is known.
    pub started_at: String,
    pub plies: String,
    pub event: String,
    /// Its ECO code and name, as far as they are known.
    pub opening: String,
}

/// What there is to filter by.
#[derive(Default)]
pub struct Holdings {
    pub games: usize,
    pub variants: Vec<String>,
    /// The names of the sides that have won a game.
    pub winners: Vec<String>,
}

/// A query for the ids of some games, and its parameters.
type Selection = (String, Vec<String>);

impl GameFilter {
    fn selections(&self) -> impl Iterator<Item = Selection> {
        let games = |condition: &str, value: Option<&str>| {
            (
                format!("SELECT id FROM game WHERE {condition}"),
                value.map(String::from).into_iter().collect(),
            )
        };
        let result = match &self.result {
            Some(ResultFilter::WonBy(side)) => Some(games("winner = ?", Some(side))),
            Some(ResultFilter::Drawn) => Some(games("winner = ?", Some(DRAW))),
            Some(ResultFilter::Unfinished) => Some(games("winner IS NULL", None)),
            Some(ResultFilter::Unplayed) => Some(games(UNPLAYED, None)),
            Some(ResultFilter::PlayerWon | ResultFilter::PlayerLost) | None => None,
        };
        let variant = self.variant.as_deref().map(|name| games("variant = ?", Some(name)));
        let from = self.from.map(|day| games(FROM_DAY, Some(&day.to_string())));
        let until = self.until.map(|day| games(UNTIL_DAY, Some(&day.to_string())));
        let player = self.player.as_ref().map(|name| with_player(name, self.result.as_ref()));
        let event = self.event.as_ref().map(|name| {
            let (is_named, patterns) = has_words("value", name);
            (format!("SELECT game_id FROM game_tag WHERE name = 'Event' AND {is_named}"), patterns)
        });
        [variant, result, from, until, player, event].into_iter().flatten()
    }
}

const UNPLAYED: &str = "plies = 0 AND +winner IS NULL
    AND NOT EXISTS (SELECT 1 FROM game_tag WHERE game_id = id)
    AND NOT EXISTS (SELECT 1 FROM move_comment WHERE game_id = id)
    AND NOT EXISTS (SELECT 1 FROM undone_ply WHERE game_id = id)";

// A moment is stored in UTC, and a bare date is the same everywhere. Each condition begins with a
// bound for the index, and looks closely only at the games near the day.
const FROM_DAY: &str = "started_at >= strftime('%Y', ?1, '-1 day') AND (started_at >= date(?1, '+2 days')
    OR started_at >= iif(length(started_at) > 10, strftime('%Y-%m-%dT%H:%M:%S', ?1, 'utc'), substr(?1, 1, length(started_at))))";
const UNTIL_DAY: &str = "started_at < date(?1, '+2 days') AND (started_at < ?1
    OR started_at <= iif(length(started_at) > 10, strftime('%Y-%m-%dT%H:%M:%S', ?1, '+1 day', 'utc'), ?1))";

/// A test that a column has all of some words, and its patterns.
fn has_words(column: &str, name: &str) -> (String, Vec<String>) {
    // A name that came by SQL or from an earlier version may have its accents apart from its letters.
    let spellings = [composed(name), decomposed(name)].into_iter().dedup();
    let (tests, patterns): (Vec<_>, Vec<Vec<_>>) = spellings
        .map(|name| {
            let (tests, patterns): (Vec<_>, _) = name.split([' ', ',']).map(name_has).unzip();
            (tests.iter().map(|test| format!("{column} {test}")).join(" AND "), patterns)
        })
        .unzip();
    (format!("({})", tests.join(" OR ")), patterns.concat())
}

fn with_player(name: &str, result: Option<&ResultFilter>) -> Selection {
    let (is_named, patterns) = has_words("name", name);
    let winner = "(SELECT winner FROM game WHERE id = game_id)";
    let fared = match result {
        Some(ResultFilter::PlayerWon) => format!("AND {winner} = side_name"),
        Some(ResultFilter::PlayerLost) => format!("AND {winner} NOT IN (side_name, '{DRAW}')"),
        _ => String::new(),
    };
    (format!("SELECT game_id FROM player WHERE {is_named} {fared}"), patterns)
}

/// A test and its pattern. LIKE is the quicker, but knows the cases of ASCII letters only.
fn name_has(word: &str) -> (&'static str, String) {
    if word.is_ascii() {
        let word = word.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_");
        return (r"LIKE ? ESCAPE '\'", format!("%{word}%"));
    }
    let either_case = |letter: char| match letter {
        '^' | ']' => letter.to_string(),
        _ => format!(
            "[{letter}{}]",
            letter.to_lowercase().chain(letter.to_uppercase()).filter(|&it| it != letter).join("")
        ),
    };
    ("GLOB ?", format!("*{}*", word.chars().map(either_case).join("")))
}

impl SortKey {
    /// A query for every game's id, in rising order. Ties go by id.
    fn query(self) -> String {
        let by = |column: &str| format!("SELECT id FROM game ORDER BY {column}, id");
        let by_player = |seat: u8| {
            format!(
                "SELECT game_id FROM player WHERE seat = {seat} ORDER BY name COLLATE NOCASE, game_id"
            )
        };
        match self {
            SortKey::Id => "SELECT id FROM game ORDER BY id".to_owned(),
            SortKey::Date => by("started_at"),
            SortKey::Variant => by("variant"),
            SortKey::Result => by("winner"),
            SortKey::Plies => by("plies"),
            SortKey::FirstPlayer => by_player(1),
            SortKey::SecondPlayer => by_player(2),
        }
    }
}

impl Tables<'_> {
    /// The games that pass a filter, in order.
    pub fn list(&self, filter: &GameFilter, order: GameOrder) -> Result<Vec<GameId>> {
        let select = |(sql, values): Selection| -> Result<Vec<GameId>> {
            self.select(&sql, params_from_iter(values), |row| row.get(0))
        };
        let within = |mut ids: Vec<GameId>, sorted: Option<&Vec<GameId>>| {
            ids.retain(|id| sorted.is_none_or(|sorted| sorted.binary_search(id).is_ok()));
            ids
        };
        let mut passed = None;
        for selection in filter.selections() {
            let ids = select(selection)?.into_iter().sorted_unstable().dedup().collect();
            passed = Some(within(ids, passed.as_ref()));
        }
        let mut ids = match passed {
            Some(ids) if order.key == SortKey::Id => ids,
            passed => within(select((order.key.query(), Vec::new()))?, passed.as_ref()),
        };
        if filter.hides_unplayed && filter.result != Some(ResultFilter::Unplayed) {
            let sql = format!(
                "SELECT id FROM game WHERE {UNPLAYED} AND id IS NOT (SELECT game_id FROM position) ORDER BY +id"
            );
            let unplayed = select((sql, Vec::new()))?;
            ids.retain(|id| unplayed.binary_search(id).is_err());
        }
        if order.descending {
            ids.reverse();
        }
        Ok(ids)
    }

    /// Takes whatever the tables hold, so that a game that has been tampered with is listed too.
    pub fn listed(&self, id: GameId) -> Result<Option<ListedGame>> {
        let names = "SELECT name FROM player WHERE game_id = ? ORDER BY seat";
        let players = self.select(names, [id], |row| Ok(any_text(row, 0)?.unwrap_or_default()))?;
        self.select_one(
            "SELECT variant, winner, termination, started_at, plies, event, concat_ws(' ', eco, opening)
             FROM game_list JOIN (SELECT id, started_at FROM game) USING (id) WHERE id = ?",
            [id],
            |row| {
                let text = |column| any_text(row, column).map(Option::unwrap_or_default);
                let ending = any_text(row, 1)?.zip(any_text(row, 2)?);
                let result = ending.map(|(winner, how)| describe_result(&winner, &how));
                Ok(ListedGame {
                    id,
                    variant: text(0)?,
                    players,
                    result: result.unwrap_or_default(),
                    started_at: text(3)?,
                    plies: text(4)?,
                    event: text(5)?,
                    opening: text(6)?,
                })
            },
        )
    }

    pub fn holdings(&self) -> Result<Holdings> {
        let games = self.select_one("SELECT count(*) FROM game", [], |row| row.get::<_, u32>(0))?;
        let winners = self.distinct("winner")?.into_iter().filter(|winner| winner != DRAW);
        Ok(Holdings {
            games: games.unwrap_or(0) as usize,
            variants: self.distinct("variant")?,
            winners: winners.collect(),
        })
    }

    /// The values in a column of `game`, found by leaping along its index from each to the next.
    fn distinct(&self, column: &str) -> Result<Vec<String>> {
        let sql = format!(
            "WITH RECURSIVE found(value) AS (
                 SELECT min({column}) FROM game
                 UNION ALL
                 SELECT (SELECT min({column}) FROM game WHERE {column} > value) FROM found WHERE value IS NOT NULL)
             SELECT value FROM found WHERE value IS NOT NULL"
        );
        self.select(&sql, [], |row| Ok(any_text(row, 0)?.unwrap_or_default()))
    }
}
