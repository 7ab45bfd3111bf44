//! Finding the move that a position calls for, by each game's own means.

use rankfile::internal::opponent::plies_to_end;
use rankfile::internal::rules::Pick;

use crate::opponent::{best, game, limits, think};

#[test]
fn it_sacrifices_its_queen_for_a_smothered_mate() {
    let game = game("chess", "r6k/6pp/7N/8/8/1Q6/6PP/7K w - - 0 1");
    let choice = think(&game, limits(5, 0));
    assert_eq!(game.describe(choice.mv).san, "Qg8+");
    assert_eq!(plies_to_end(choice.score), Some(3));
}

#[test]
fn it_finds_a_mate_that_rests_on_the_enemy_having_to_move() {
    let game = game("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
    let choice = think(&game, limits(9, 0));
    assert_eq!(
        (game.describe(choice.mv).san.as_str(), plies_to_end(choice.score)),
        ("Ra6", Some(3))
    );
}

#[test]
fn it_forks_king_and_rook() {
    assert_eq!(best(&game("chess", "r3k3/7p/8/3N4/8/8/5PPP/6K1 w - - 0 1")), "d5c7");
}

#[test]
fn it_leaves_a_defended_pawn_alone() {
    assert_ne!(best(&game("chess", "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1")), "d1d5");
}

#[test]
fn it_promotes_to_a_knight_when_that_wins_the_queen() {
    assert_eq!(best(&game("chess", "8/3q1P1k/8/8/8/8/PP6/K7 w - - 0 1")), "f7f8n");
}

#[test]
fn it_sees_captures_beside_the_path() {
    assert_eq!(best(&game("ultima", "k7/8/8/3Pl3/8/8/8/K4P2 w - - 0 1")), "f1f5");
}

#[test]
fn it_drops_a_piece_to_mate() {
    assert_eq!(best(&game("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1")), "N@f7");
}

#[test]
fn it_drops_a_piece_to_defend() {
    let game = game("crazyhouse", "k7/pp6/8/8/8/8/5PPP/r5K1[NP] w - - 0 1");
    assert_eq!(best(&game), "N@f1");
}

#[test]
fn it_pays_for_a_turn_with_its_cheapest_piece() {
    let game = game("ruddigore", "r5k1/pp6/8/8/8/8/PP6/R5K1[] w - - 0 2");
    let Some(Pick::Remove(cell)) = think(&game, limits(5, 0)).mv.pick(game.rules()) else {
        panic!("the second turn costs a piece");
    };
    let kind = game.position().piece_at(cell).map(|piece| &game.rules().kind(piece.kind).name);
    assert!(kind.is_none_or(|name| name.contains("Pawn")), "{kind:?}");
}
