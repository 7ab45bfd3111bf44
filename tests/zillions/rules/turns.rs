//! Turn orders, partial moves, priorities and passes.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use rankfile::internal::opponent::{self, Limits};

use super::{DRAUGHTS, after, at, moves, result, small};

const TWO_MEN: &str = "(board-setup (White (Man a1)) (Black (Man d4)))";

#[test]
fn the_turn_order_goes_back_to_repeat() {
    let game = small(&format!("(turn-order White repeat Black Black White White) {TWO_MEN}"));
    assert_eq!(after(&game, "a1a2 d4d3").fen(), "4/3m/M3/4 b - - 2 1 order=3");
    assert_eq!(moves(&after(&game, "a1a2 d4d3 d3d2 a2a3 a3a4")), "d2d1 d2d3");
}

#[test]
fn a_turn_may_be_for_one_type_of_move_and_for_another_sides_pieces() {
    let game = small(
        "(players White Black Ball) (turn-order (White Ball roll) (Black Ball))
         (piece (name Man) (moves (move-type roll) ((verify friend?) n add) (move-type kick) (e add)))
         (board-setup (White (Man a1)) (Ball (Man b2)))",
    );
    assert_eq!(moves(&game), "b2b3");
    assert!(game.find("b2c2").unwrap_err().to_string().contains("the type `roll`"));
    assert_eq!(moves(&after(&game, "b2b3")), "b3b4 b3c3");
}

#[test]
fn a_neutral_piece_is_nobodys_enemy() {
    let game = small(
        "(players Nature White Black)
         (piece (name Man) (moves (n (verify enemy?) add) (e (verify neutral?) add) (w (verify enemy?) add)))
         (board-setup (White (Man b2)) (Black (Wall b3)) (Nature (Wall a2 c2)))",
    );
    assert_eq!(moves(&game), "b2b3 b2c2");
    assert_eq!(game.rules().players().count(), 2);
}

#[test]
fn a_game_may_have_more_sides_than_there_are_colours() {
    let game = small(
        "(players A B C D E F G H) (turn-order H G A B C D E F)
         (board-setup (H (Man a1)) (G (Man b1)) (A (Man c1)))",
    );
    assert_eq!(after(&game, "a1a2").fen(), "4/4/(S8.M)3/1(S7.M)M1 s7 - - 1 1");
}

#[test]
fn the_computer_moves_a_random_player_by_lot() {
    let game = small(
        "(players White ?Die) (turn-order ?Die White)
         (piece (name Pip) (drops (a4 add) (b4 add))) (board-setup (?Die (Pip off 1)) (White (Man d1)))
         (win-condition (?Die) (absolute-config Pip (a4)))",
    );
    let throws = (0..16).map(|seed| {
        let limits = Limits { seed: Some(seed), ..Limits::default() };
        opponent::choose(game.rules(), game.position(), &limits, &AtomicBool::new(false))
            .unwrap()
            .mv
    });
    assert_eq!(throws.collect::<HashSet<_>>().len(), 2);
}

const FORK: &str = "8/8/8/4m3/8/2m3m1/1M5M/8 w";

#[test]
fn a_capture_has_priority_and_its_piece_must_go_on() {
    let game = at(DRAUGHTS, FORK);
    assert_eq!(moves(&game), "b2d4 h2f4");
    assert!(game.find("b2a3").unwrap_err().to_string().contains("priority"));
    let midway = after(&game, "b2d4");
    assert!(midway.fen().ends_with("w - - 0 1 partial=d4:jumping"));
    assert_eq!(moves(&midway), "d4f6");
    assert!(midway.find("h2f4").unwrap_err().to_string().contains("d4 has to go on"));
    assert_eq!(moves(&after(&midway, "d4f6")), "g3f2");
}

#[test]
fn options_let_a_chain_be_broken_off_or_make_the_longest_compulsory() {
    let with =
        |option: &str| DRAUGHTS.replace("(move-priorities", &format!("{option} (move-priorities"));
    let midway = after(&at(&with("(pass-partial true)"), FORK), "b2d4");
    assert_eq!(moves(&midway), "0000 d4f6");
    assert!(after(&midway, "0000").fen().contains(" b "));

    let uneven = "8/8/8/2m5/8/2m3m1/1M5M/8 w";
    assert_eq!(moves(&at(DRAUGHTS, uneven)), "b2d4 h2f4");
    assert_eq!(moves(&at(&with("(maximal-captures true)"), uneven)), "b2d4");
    let man_or_king = "8/8/8/8/8/2m3k1/1M5M/8 w";
    assert_eq!(moves(&at(&with("(maximal-captures true)"), man_or_king)), "b2d4 h2f4");
    assert_eq!(moves(&at(&with("(maximal-captures 2)"), man_or_king)), "h2f4");
}

#[test]
fn a_pass_is_free_or_forced_and_a_round_of_forced_ones_is_a_stalemate() {
    assert_eq!(moves(&small(&format!("(pass-turn true) {TWO_MEN}"))), "0000 a1a2");
    let game = small(
        "(pass-turn forced) (piece (name Man) (moves (n add)))
         (board-setup (White (Man a3)) (Black (Wall c1 d1))) (count-condition stalemated)",
    );
    assert_eq!(moves(&game), "a3a4");
    assert_eq!(moves(&after(&game, "a3a4")), "0000");
    assert_eq!(result(&after(&game, "a3a4 0000 0000")), "Black: count of pieces");
}
