//! What the blocks, turns and goals of a rule file mean in play.

mod blocks;
mod goals;
mod opponent;
mod runaways;
mod turns;
mod whole_games;

use std::sync::Arc;

use itertools::Itertools;
use rankfile::internal::notation::read_fen;
use rankfile::internal::session::Game;
use rankfile::internal::variant::Variant;

const CHESS: &str = include_str!("../games/chess.zrf");
const DRAUGHTS: &str = include_str!("../games/draughts.zrf");
const FOUR_IN_A_ROW: &str = include_str!("../games/four-in-a-row.zrf");

/// Four squares by four, for White and Black in turn. The sections given replace these.
fn small_text(sections: &str) -> String {
    format!(
        r#"(game (title "Base") (players White Black) (turn-order White Black)
          (board (grid (start-rectangle 0 0 9 9) (dimensions ("a/b/c/d" (9 0)) ("4/3/2/1" (0 9)))
                       (directions (n 0 -1) (e 1 0) (s 0 1) (w -1 0)))
                 (dummy anchor) (links tour (anchor a1) (a1 b2) (b2 c3))
                 (zone (name far) (players White) (positions a4 b4)))
          (piece (name Man) (moves (n (verify not-friend?) add) (s (verify not-friend?) add)))
          (piece (name Wall)))
        (variant (default) (title "Small")
        {sections})"#
    )
}

fn variant(text: &str) -> Arc<Variant> {
    Arc::new(Variant::from_text("test", text).unwrap_or_else(|error| panic!("{error}")))
}

fn small(sections: &str) -> Game {
    let variant = variant(&small_text(sections));
    Game::new(variant.clone(), &variant.start).unwrap()
}

fn at(text: &str, fen: &str) -> Game {
    let variant = variant(text);
    Game::new(variant.clone(), &read_fen(&variant.rules, fen).unwrap()).unwrap()
}

/// Plays some moves, and sees that a FEN restores each position.
fn after(game: &Game, moves: &str) -> Game {
    let mut game = game.clone();
    for text in moves.split_whitespace() {
        game.play(game.find(text).unwrap_or_else(|error| panic!("{error} in {}", game.fen())));
        let restored =
            Game::new(game.variant().clone(), &read_fen(game.rules(), &game.fen()).unwrap());
        assert!(restored.unwrap().position() == game.position(), "{}", game.fen());
    }
    game
}

fn moves(game: &Game) -> String {
    game.legal_moves().into_iter().map(|mv| mv.name).join(" ")
}

fn board(game: &Game) -> String {
    game.fen().split(' ').next().unwrap().to_owned()
}

/// `White: checkmate`, `draw: repetition`, or nothing while the game goes on.
fn result(game: &Game) -> String {
    game.outcome().map_or_else(String::new, |outcome| {
        let winner = outcome.winner.map_or("draw", |side| &game.rules().side(side).name);
        format!("{winner}: {}", outcome.termination)
    })
}
