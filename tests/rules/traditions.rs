//! Moves as the players of shogi and of xiangqi write them.

use std::sync::Arc;

use rankfile::internal::session::Game;
use rankfile::internal::variant::Variant;

fn start(name: &str) -> Game {
    let variant = Arc::new(Variant::load(name).unwrap());
    Game::new(variant.clone(), &variant.start).unwrap()
}

/// Plays the moves, and gives each in coordinates and as it is then written.
fn played(name: &str, moves: &str) -> [String; 2] {
    let (mut game, mut lists) = (start(name), [Vec::new(), Vec::new()]);
    for text in moves.split(' ') {
        let mv = game.find(text).unwrap();
        lists[0].push(game.describe(mv).name);
        lists[1].push(game.traditional_name(mv).unwrap());
        game.play(mv);
    }
    lists.map(|list| list.join(" "))
}

#[test]
fn shogi_is_read_in_hodges_and_usi_forms() {
    assert_eq!(
        played("shogi", "2g2f P-3d p7f Bx8h= Sx8h G6a-5b B*4e"),
        ["h3h4 g7g6 c3c4 h8b2 c1b2 d9e8 B@f5", "P-2f P-3d P-7f Bx8h= Sx8h G6a-5b B*4e"]
    );
    let error = start("shogi").find("G-5h").unwrap_err().to_string();
    assert!(error.contains("G6i-5h") && error.contains("G4i-5h"), "{error}");
}

#[test]
fn xiangqi_files_are_counted_from_each_players_right() {
    assert_eq!(
        played("xiangqi", "C2=5 N8+7 C5+4 R9.8 C8=5 P7+1 A4+5 P7+1 C+-2"),
        [
            "h3e3 h10g8 e3e7 i10h10 b3e3 g7g6 f1e2 g6g5 e7e5",
            "C2=5 H8+7 C5+4 R9=8 C8=5 P7+1 A4+5 P7+1 +C-2"
        ]
    );
    let error = start("xiangqi").find("H2+5").unwrap_err().to_string();
    assert_eq!(error, "H2+5 is illegal: no piece can make that move now");
}

#[test]
fn every_move_of_a_random_game_reads_back() {
    for name in ["shogi", "minishogi", "xiangqi"] {
        let (mut game, mut random) = (start(name), fastrand::Rng::with_seed(1));
        for _ in 0..150 {
            let Some(legal) = random.choice(game.legal_moves()) else { break };
            let written = game.traditional_name(legal.mv).unwrap();
            assert_eq!(game.find(&written), Ok(legal.mv), "{written} in {}", game.fen());
            game.play(legal.mv);
        }
    }
}
