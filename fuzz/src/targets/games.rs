//! The games in which positions and moves are read, each compiled once, and play in any game.

use std::sync::{Arc, OnceLock};

use rankfile::internal::session::Game;
use rankfile::internal::variant::Variant;

use super::laws;

/// Between them they have everything that a FEN or a move can say.
const BUILT_IN: [&str; 21] = [
    "chess",
    "chess960",
    "capablanca",
    "crazyhouse",
    "shogi",
    "xiangqi",
    "glinski",
    "chess-4d",
    "citadel",
    "rococo",
    "ultima",
    "rotary",
    "ruddigore",
    "scirocco",
    "secret-service",
    "smackdown",
    "tamerlane",
    "legion",
    "druids",
    "four-crowns",
    "hex-wars",
];
const SCRIPTED: [(&str, &str); 3] = [
    ("chess.zrf", include_str!("../../../tests/zillions/games/chess.zrf")),
    ("draughts.zrf", include_str!("../../../tests/zillions/games/draughts.zrf")),
    ("hoppers.zrf", include_str!("../../seeds/hoppers.zrf")),
];
const COUNT: usize = BUILT_IN.len() + SCRIPTED.len();

pub fn names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.into_iter().chain(SCRIPTED.map(|(name, _)| name))
}

/// The start of the game with this name, or else of the first.
pub fn start(name: &str) -> Game {
    static STARTS: [OnceLock<Game>; COUNT] = [const { OnceLock::new() }; COUNT];
    let index = names().position(|known| known == name).unwrap_or(0);
    let compile = || {
        let variant = match index.checked_sub(BUILT_IN.len()) {
            None => Variant::load(BUILT_IN[index]),
            Some(index) => Variant::from_text(name, SCRIPTED[index].1),
        };
        let variant = Arc::new(variant.unwrap());
        Game::new(variant.clone(), &variant.start).unwrap()
    };
    STARTS[index].get_or_init(compile).clone()
}

/// The start of the game that a text's first line names, and the rest of the text.
pub fn named_in(text: &str) -> (Game, &str) {
    let (name, rest) = text.split_once('\n').unwrap_or(("", text));
    (start(name), rest)
}

/// Checks every law in a position and in those that a few random moves lead to.
pub fn play_lawfully(mut game: Game, plies: usize) {
    let mut random = fastrand::Rng::with_seed(game.position().key());
    for _ in 0..=plies {
        // A script that runs away ends the game, in a position that cannot be set up.
        if game.position().clone().runaway(game.rules()).is_some() {
            return;
        }
        let legal = laws::legal_moves(&game);
        laws::a_fen_restores_the_position(&game);
        laws::unmaking_restores_the_position(&game, &legal);
        laws::the_fast_paths_find_the_same_moves(&game, &legal);
        laws::each_name_means_one_move(&game, &legal, &mut random);
        laws::attacks_are_those_that_walking_finds(&game, &mut random);
        laws::control_is_what_walking_finds(&game);
        let Some(&mv) = random.choice(&legal) else { return };
        game.play(mv);
    }
}
