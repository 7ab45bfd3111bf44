//! The list of games: which pass a filter, in what order, and a line about each.

use chrono::NaiveDate;
use itertools::Itertools;
use rusqlite::params_from_iter;

use super::{DRAW, GameId, Result, Tables, any_text, describe_result};

/// A game must pass every part that is given.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub variant: Option<String>,
    /// Words that are all in one player's name, in any order, whatever the case of ASCII letters.
    pub player: Option<String>,
    pub result: Option<ResultFilter>,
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
}

/// What there is to filter by.
#[derive(Default)]
pub struct Holdings {
    pub games: usize,
    pub variants: Vec<String>,
    /// The names of the sides that have won a game.
    pub winners: Vec<String>,
}

/// The conditions of a query, and the values that they are given.
#[derive(Default)]
struct Conditions {
    sql: Vec<String>,
    values: Vec<String>,
}

impl Conditions {
    fn of(filter: &GameFilter) -> Conditions {
        let mut all = Conditions::default();
        if let Some(variant) = &filter.variant {
            all.add("variant = ?", variant);
        }
        match &filter.result {
            Some(ResultFilter::WonBy(side)) => all.add("winner = ?", side),
            Some(ResultFilter::Drawn) => all.add("winner = ?", DRAW),
            Some(ResultFilter::Unfinished) => all.sql.push("winner IS NULL".to_owned()),
            _ => {}
        }
        // A moment is stored in UTC, and a bare date is the same everywhere. The first part of each
        // condition is loose, but lets the index narrow the search.
        let midnight =
            |days: i32| format!("strftime('%Y-%m-%dT%H:%M:%S', ?, '+{days} days', 'utc')");
        if let Some(day) = filter.from {
            let bare = "substr(?, 1, length(started_at))";
            let exact = format!("iif(length(started_at) > 10, {}, {bare})", midnight(0));
            all.add(
                &format!("started_at >= strftime('%Y', ?, '-1 day') AND started_at >= {exact}"),
                day,
            );
        }
        if let Some(day) = filter.until {
            let exact = format!("iif(length(started_at) > 10, {}, ?)", midnight(1));
            all.add(&format!("started_at < date(?, '+2 days') AND started_at <= {exact}"), day);
        }
        if let Some(name) = &filter.player {
            all.add_player(name, filter.result.as_ref());
        }
        all
    }

    fn add_player(&mut self, name: &str, result: Option<&ResultFilter>) {
        let patterns = name.split([' ', ',']).filter(|word| !word.is_empty()).map(|word| {
            format!("%{}%", word.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_"))
        });
        let tests = patterns.map(|pattern| format!(r"name LIKE {} ESCAPE '\'", self.bind(pattern)));
        let is_named = tests.chain(["true".to_owned()]).join(" AND ");
        let own_side = format!("SELECT 1 FROM player WHERE game_id = game.id AND {is_named}");
        self.sql.push(format!("id IN (SELECT game_id FROM player WHERE {is_named})"));
        self.sql.extend(match result {
            Some(ResultFilter::PlayerWon) => {
                Some(format!("EXISTS ({own_side} AND side_name = winner)"))
            }
            Some(ResultFilter::PlayerLost) => {
                Some(format!("EXISTS ({own_side} AND winner NOT IN (side_name, '{DRAW}'))"))
            }
            _ => None,
        });
    }

    /// Every `?` in the condition stands for the one value.
    fn add(&mut self, condition: &str, value: impl ToString) {
        let parameter = self.bind(value.to_string());
        self.sql.push(condition.replace('?', &parameter));
    }

    fn bind(&mut self, value: String) -> String {
        self.values.push(value);
        format!("?{}", self.values.len())
    }
}

impl Tables<'_> {
    /// The games that pass a filter. Every order is that of an index, and ties go by id.
    pub fn list(&self, filter: &GameFilter, order: GameOrder) -> Result<Vec<GameId>> {
        let Conditions { mut sql, values } = Conditions::of(filter);
        let (from, key, id) = match order.key {
            SortKey::Id => ("game", None, "id"),
            SortKey::Date => ("game", Some("started_at"), "id"),
            SortKey::Variant => ("game", Some("variant"), "id"),
            SortKey::Result => ("game", Some("winner"), "id"),
            SortKey::Plies => ("game", Some("plies"), "id"),
            SortKey::FirstPlayer | SortKey::SecondPlayer => {
                let from =
                    if sql.is_empty() { "player" } else { "player JOIN game ON id = game_id" };
                sql.push(format!(
                    "seat = {}",
                    if order.key == SortKey::FirstPlayer { 1 } else { 2 }
                ));
                (from, Some("name COLLATE NOCASE"), "game_id")
            }
        };
        let direction = if order.descending { "DESC" } else { "ASC" };
        let keys = key.into_iter().chain([id]).map(|key| format!("{key} {direction}")).join(", ");
        let passes = if sql.is_empty() { "true".to_owned() } else { sql.join(" AND ") };
        let query = format!("SELECT {id} FROM {from} WHERE {passes} ORDER BY {keys}");
        self.select(&query, params_from_iter(values), |row| row.get(0))
    }

    /// Takes whatever the tables hold, so that a game that has been tampered with is listed too.
    pub fn listed(&self, id: GameId) -> Result<Option<ListedGame>> {
        let names = "SELECT name FROM player WHERE game_id = ? ORDER BY seat";
        let players = self.select(names, [id], |row| Ok(any_text(row, 0)?.unwrap_or_default()))?;
        self.select_one(
            "SELECT variant, winner, termination, started_at, plies,
                    (SELECT value FROM game_tag WHERE game_id = id AND name = 'Event' AND value <> '?')
             FROM game WHERE id = ?",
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
