//! The computer in games that it knows only by their scripts.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use rankfile::internal::board::Side;
use rankfile::internal::opponent::{Engine, Level, Limits, piece_values};
use rankfile::internal::rules::Position;

use super::{CHESS, DRAUGHTS, FOUR_IN_A_ROW, small, variant};

fn limits() -> Limits {
    Limits { level: Level::DEFAULT, nodes: Some(600), seed: Some(1), ..Limits::default() }
}

#[test]
fn it_beats_random_moves_at_chess_draughts_and_placing_stones() {
    for text in [CHESS, DRAUGHTS, FOUR_IN_A_ROW] {
        let (game, mut rng) = (variant(text), Rng::with_seed(1));
        let (rules, mut engine) = (&game.rules, Engine::new(&game.rules));
        let mut position = Position::new(rules, &game.start).unwrap();
        while position.verdict(rules).is_none() && position.plies() < 300 {
            let mut moves = Vec::new();
            position.fast_legal_moves(rules, &mut moves);
            let mv = match position.side_to_move() {
                Side::FIRST => rng.choice(moves),
                _ => engine
                    .choose(rules, &position, &limits(), &AtomicBool::new(false))
                    .map(|it| it.mv),
            };
            position.make(rules, mv.unwrap());
        }
        assert_eq!(
            position.verdict(rules).and_then(|it| it.winner),
            Some(Side::SECOND),
            "{}",
            game.about.title
        );
    }
}

#[test]
fn pieces_are_valued_by_what_their_scripts_can_do() {
    let [pawn, knight, _, rook, queen, _] = piece_values(&variant(CHESS).rules)[..] else {
        panic!()
    };
    assert!(2 * pawn < knight && knight < rook && rook < queen);
    let [man, king] = piece_values(&variant(DRAUGHTS).rules)[..] else { panic!() };
    assert!(man < king);
}

#[test]
fn it_does_not_count_on_a_throw_of_the_dice() {
    // On b1 the man is sure to get home. On a2 he would be sooner, were he not hit half the time.
    let game = small(
        "(players White ?Die) (turn-order White ?Die)
         (piece (name Man) (moves (n (verify (position? a2)) add) ((verify (position? a2)) d1 add) (e add)))
         (piece (name Pip) (drops (a2 add) (a4 add)))
         (board-setup (White (Man a1)) (?Die (Pip off 9)))
         (win-condition (White) (absolute-config Man (d1))) (loss-condition (White) stalemated)",
    );
    let choice = Engine::new(game.rules()).choose(
        game.rules(),
        game.position(),
        &limits(),
        &AtomicBool::new(false),
    );
    assert_eq!(game.describe(choice.unwrap().mv).name, "a1b1");
}
