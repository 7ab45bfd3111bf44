//! Whole games, held against known counts and against the plain path.

use fastrand::Rng;
use itertools::Itertools;
use rankfile::internal::notation::{read_fen, spell, write_fen};
use rankfile::internal::rules::{Position, perft};
use rankfile::internal::variant::Variant;

use super::{CHESS, DRAUGHTS, FOUR_IN_A_ROW, variant};

#[test]
fn scripted_draughts_has_the_known_counts() {
    let game = variant(DRAUGHTS);
    let mut position = Position::new(&game.rules, &game.start).unwrap();
    let counts = (1..=6).map(|depth| perft(&game.rules, &mut position, depth));
    assert_eq!(counts.collect_vec(), [7, 49, 302, 1469, 7361, 36768]);
}

#[test]
fn scripted_chess_has_the_moves_of_chess_by_the_same_names() {
    let games = [variant(CHESS), Variant::load("chess").unwrap().into()];
    let starts = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "r3k2r/1P1p1pP1/8/2P1P3/2p1p3/8/1p1P1Pp1/R3K2R w KQkq -",
    ];
    for (seed, fen) in (0..12).zip(starts.iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let mut positions = games
            .each_ref()
            .map(|it| Position::new(&it.rules, &read_fen(&it.rules, fen).unwrap()).unwrap());
        for _ in 0..40 {
            let [scripted, tabled] = [0, 1].map(|index| {
                let (rules, mut moves) = (&games[index].rules, Vec::new());
                positions[index].fast_legal_moves(rules, &mut moves);
                spell(rules, &positions[index], &moves)
            });
            let fen = write_fen(&games[0].rules, &positions[0].setup());
            assert!(
                scripted.iter().map(|it| &it.name).eq(tabled.iter().map(|it| &it.name)),
                "{fen}"
            );
            let Some(choice) = rng.choice(0..scripted.len()) else { break };
            positions[0].make(&games[0].rules, scripted[choice].mv);
            positions[1].make(&games[1].rules, tabled[choice].mv);
        }
    }
}

#[test]
fn in_random_games_both_paths_agree_and_every_position_is_restored() {
    for (text, seed) in [CHESS, DRAUGHTS, FOUR_IN_A_ROW].into_iter().cartesian_product(0..2) {
        let (game, mut rng) = (variant(text), Rng::with_seed(seed));
        let rules = &game.rules;
        let (mut position, mut passed) = (Position::new(rules, &game.start).unwrap(), Vec::new());
        while position.verdict(rules).is_none() && position.plies() < 120 {
            let (fen, mut plain, mut fast) =
                (write_fen(rules, &position.setup()), Vec::new(), Vec::new());
            position.legal_moves(rules, &mut plain);
            position.fast_legal_moves(rules, &mut fast);
            assert_eq!(plain, fast, "{fen}");
            assert!(fast.iter().all(|&mv| position.is_safe(rules, mv)), "{fen}");
            passed.push(Position::new(rules, &read_fen(rules, &fen).unwrap()).unwrap());
            position.make(rules, rng.choice(plain).unwrap());
        }
        for earlier in passed.iter().rev() {
            position.unmake(rules);
            assert!(position == *earlier);
        }
    }
}
