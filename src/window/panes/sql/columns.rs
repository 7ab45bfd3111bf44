//! What an answer's columns seem to hold, going by their names and their values.

use super::answer::Answer;
use crate::session::GameId;
use crate::store::Value;

/// Tables whose `id` is a game's.
const LISTS_OF_GAMES: [&str; 2] = ["game", "game_list"];

/// The names of a ply, the likeliest first.
const PLIES: [&str; 3] = ["ply", "first_ply", "last_ply"];

/// Numbers that tell which row this is, and measure nothing.
const KEYS: [&str; 9] = ["id", "rank", "file", "number", "ray", "step", "rule", "seat", "place"];

#[derive(Default)]
pub struct Columns {
    game: Option<usize>,
    ply: Option<usize>,
    /// Those that hold numbers and nothing else but NULL, apart from the game's.
    pub numbers: Vec<usize>,
    /// Those of `numbers` that are neither a key nor a ply.
    pub measures: Vec<usize>,
}

impl Columns {
    pub fn of(answer: &Answer) -> Columns {
        let names: Vec<String> = answer.columns.iter().map(|name| name.to_lowercase()).collect();
        let mut numbers: Vec<usize> =
            (0..names.len()).filter(|&at| has_numbers(answer, at)).collect();
        let named = |name: &str| numbers.iter().copied().find(|&at| names[at] == name);
        let lists_games = words(&answer.sql.to_lowercase()).any(|it| LISTS_OF_GAMES.contains(&it));
        let game = named("game_id").or(named("game")).or(named("id").filter(|_| lists_games));
        // Such as `max(a.first_ply, b.first_ply)`, or `min(ply)`.
        let is_of_plies = |at: &usize| words(&names[*at]).any(|word| PLIES.contains(&word));
        let ply = PLIES.into_iter().find_map(named).or(numbers.iter().copied().find(is_of_plies));
        numbers.retain(|&at| Some(at) != game);
        let is_key =
            |name: &str| KEYS.contains(&name) || PLIES.contains(&name) || name.ends_with("_id");
        let measures = numbers.iter().copied().filter(|&at| !is_key(&names[at])).collect();
        Columns { game, ply, numbers, measures }
    }

    pub fn has_games(&self) -> bool {
        self.game.is_some()
    }

    pub fn is_game(&self, column: usize) -> bool {
        self.game == Some(column)
    }

    /// The game that a row is about, and the ply, or else the start.
    pub fn position(&self, row: &[Value]) -> Option<(GameId, usize)> {
        let game = GameId(row[self.game?].text().parse().ok()?);
        Some((game, self.ply.and_then(|at| number(&row[at])).map_or(0, |ply| ply as usize)))
    }
}

pub fn number(value: &Value) -> Option<f64> {
    let Value::Number(digits) = value else { return None };
    digits.parse().ok().filter(|number: &f64| number.is_finite())
}

fn has_numbers(answer: &Answer, column: usize) -> bool {
    let values = || answer.rows.iter().map(|row| &row[column]);
    values().any(|it| number(it).is_some()) && !values().any(|it| matches!(it, Value::Text(_)))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}
