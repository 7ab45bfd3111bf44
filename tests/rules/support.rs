//! Short ways to set up a game and look at it.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use rankfile::internal::board::Cell;
use rankfile::internal::notation::read_fen;
use rankfile::internal::session::Game;
use rankfile::internal::variant::Variant;

pub fn built_in(name: &str) -> Arc<Variant> {
    static COMPILED: LazyLock<Mutex<HashMap<String, Arc<Variant>>>> = LazyLock::new(Mutex::default);
    let compile = || Arc::new(Variant::load(name).unwrap());
    COMPILED.lock().unwrap().entry(name.to_owned()).or_insert_with(compile).clone()
}

/// A game at a FEN, or at its start if that is empty.
pub fn game_of(variant: &Arc<Variant>, fen: &str) -> Game {
    let setup =
        if fen.is_empty() { variant.start.clone() } else { read_fen(&variant.rules, fen).unwrap() };
    Game::new(variant.clone(), &setup).unwrap()
}

pub fn chess(fen: &str) -> Game {
    game_of(&built_in("chess"), fen)
}

/// Chess with some keys changed.
pub fn changed_chess(keys: &str) -> Arc<Variant> {
    made_up(&format!("extend = \"chess\"\n{keys}"))
}

/// A `[board]` table with no pieces, to which more keys may be added.
pub fn empty_board(files: usize, ranks: usize) -> String {
    format!("[board]\nstart = \"{}\"\n", format!("{}\\n", ". ".repeat(files)).repeat(ranks))
}

pub fn made_up(keys: &str) -> Arc<Variant> {
    let text = format!("format = 1\n{keys}");
    Arc::new(Variant::from_text("made-up", &text).unwrap_or_else(|faults| panic!("{faults}")))
}

pub trait Play {
    fn after(self, moves: &str) -> Game;
    fn cell(&self, name: &str) -> Cell;
    /// The names of the legal moves that begin with a text, in order.
    fn moves(&self, prefix: &str) -> String;
    fn board(&self) -> String;
    fn health(&self, square: &str) -> u16;
    fn why_not(&self, text: &str) -> String;
    /// `White checkmate`, `draw repetition`, or nothing while the game goes on.
    fn result(&self) -> String;
}

impl Play for Game {
    fn after(mut self, moves: &str) -> Game {
        for text in moves.split_whitespace() {
            self.play(self.find(text).unwrap_or_else(|error| panic!("{error} in {}", self.fen())));
        }
        self
    }

    fn cell(&self, name: &str) -> Cell {
        self.rules().board.cell(name).unwrap()
    }

    fn moves(&self, prefix: &str) -> String {
        let names = self.legal_moves().into_iter().map(|legal| legal.name);
        itertools::join(names.filter(|name| name.starts_with(prefix)), " ")
    }

    fn board(&self) -> String {
        self.fen().split(' ').next().unwrap().to_owned()
    }

    fn health(&self, square: &str) -> u16 {
        self.rules().health(self.position().piece_at(self.cell(square)).unwrap())
    }

    fn why_not(&self, text: &str) -> String {
        self.find(text).unwrap_err().to_string()
    }

    fn result(&self) -> String {
        let Some(outcome) = self.outcome() else { return String::new() };
        let winner = outcome.winner.map_or("draw", |side| &self.rules().side(side).name);
        format!("{winner} {}", outcome.termination)
    }
}
