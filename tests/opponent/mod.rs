//! The computer opponent: what it thinks pieces and positions are worth, and what it plays.

mod advice;
mod battles;
mod costly;
mod endings;
mod engine;
mod levels;
mod network;
mod scoring;
mod tactics;
mod values;
mod weights;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rankfile::internal::notation::read_fen;
use rankfile::internal::opponent::{self, Candidate, Choice, Engine, Level, Limits};
use rankfile::internal::session::Game;
use rankfile::internal::variant::Variant;

fn start(name: &str) -> Game {
    begin(Variant::load(name).unwrap())
}

fn begin(variant: Variant) -> Game {
    let variant = Arc::new(variant);
    Game::new(variant.clone(), &variant.start).unwrap()
}

fn game(name: &str, fen: &str) -> Game {
    set_up(Variant::load(name).unwrap(), fen)
}

fn set_up(variant: Variant, fen: &str) -> Game {
    let setup = read_fen(&variant.rules, fen).unwrap();
    Game::new(Arc::new(variant), &setup).unwrap()
}

/// Chess with some differences.
fn made_up(differences: &str) -> Variant {
    let text = format!("format = 1\nextend = \"chess\"\n{differences}");
    Variant::from_text("made-up", &text).unwrap_or_else(|error| panic!("{error}"))
}

fn play(game: &mut Game, moves: &str) {
    for text in moves.split_whitespace() {
        game.play(game.find(text).unwrap());
    }
}

fn limits(level: u8, seed: u64) -> Limits {
    Limits { level: Level::new(level).unwrap(), seed: Some(seed), ..Limits::default() }
}

fn think(game: &Game, limits: Limits) -> Choice {
    opponent::choose(game.rules(), game.position(), &limits, &AtomicBool::new(false)).unwrap()
}

/// The name of the move that the default level plays.
fn best(game: &Game) -> String {
    game.describe(think(game, limits(5, 0)).mv).name
}

fn candidate(game: &Game, choice: &Choice, text: &str) -> Candidate {
    let mv = game.find(text).unwrap();
    choice.candidates.iter().find(|candidate| candidate.mv == mv).unwrap().clone()
}

/// Has a level for each side play on for at most so many plies.
fn play_out(game: &mut Game, levels: &[u8], seed: u64, plies: usize) {
    let (mut engine, stop) = (Engine::new(game.rules()), AtomicBool::new(false));
    for _ in 0..plies {
        if game.outcome().is_some() {
            break;
        }
        let level = levels[game.position().side_to_move().index()];
        let choice = engine.choose(game.rules(), game.position(), &limits(level, seed), &stop);
        game.play(choice.unwrap().mv);
    }
}
