//! The conditions that end a game.

use super::{CHESS, FOUR_IN_A_ROW, after, at, moves, result, small};

/// The result once White has taken one of Black's two men, beside a wall of each side.
fn after_a_capture(goals: &str) -> String {
    let setup = "(board-setup (White (Man a1) (Wall b2)) (Black (Man a2 d4) (Wall c2)))";
    result(&after(&small(&format!("{setup} {goals}")), "a1a2"))
}

#[test]
fn pieces_are_counted_exactly() {
    assert_eq!(
        after_a_capture("(loss-condition (Black) (pieces-remaining 1 Man))"),
        "White: piece count"
    );
    assert_eq!(after_a_capture("(loss-condition (Black) (pieces-remaining 3))"), "");
    assert_eq!(
        after_a_capture("(draw-condition (White) (total-piece-count 4))"),
        "draw: piece count"
    );
    let marker = "(piece (name Wall) (dummy)) (win-condition (Black) (pieces-remaining 1))";
    assert_eq!(after_a_capture(marker), "Black: piece count");
}

#[test]
fn a_stock_counts_only_where_an_option_says_so() {
    let played = |option: &str| {
        let rules = "(board-setup (White (Man a1)) (Black (Man a2 off 1))) (pass-turn true)
                     (loss-condition (Black) (pieces-remaining 0))";
        result(&after(&small(&format!("{rules} {option}")), "a1a2"))
    };
    assert_eq!(played(""), "White: no pieces left");
    assert_eq!(played(r#"(option "include off-pieces" true)"#), "");
}

#[test]
fn a_capture_may_end_the_game() {
    assert_eq!(after_a_capture("(loss-condition (White Black) (captured Man))"), "White: capture");
    assert_eq!(after_a_capture("(loss-condition (White Black) (captured Wall))"), "");
}

#[test]
fn patterns_name_occupants_and_combine() {
    let wins = |goal: &str| !after_a_capture(&format!("(win-condition (White) {goal})")).is_empty();
    assert!(wins("(absolute-config Man Wall (a2 b2))"));
    assert!(!wins("(absolute-config Man Wall (a2 c2))"));
    assert!(wins("(absolute-config (not Man) (a1 far))"));
    assert!(wins("(relative-config Man e Wall e (opponent Wall))"));
    assert!(wins("(relative-config (any-owner Wall) w (any-owner Wall))"));
    assert!(!wins("(relative-config Wall e Wall)"));
    assert!(wins(
        "(and (not (pieces-remaining 0)) (or (total-piece-count 9) (absolute-config Man (a2))))"
    ));
}

#[test]
fn the_first_goal_in_the_file_decides_and_the_mover_meets_it_first() {
    let both =
        "(draw-condition (White) (total-piece-count 4)) (loss-condition (Black) (captured Man))";
    assert_eq!(after_a_capture(both), "draw: piece count");
    assert_eq!(
        after_a_capture("(win-condition (Black White) (total-piece-count 4))"),
        "White: piece count"
    );
}

#[test]
fn a_line_wins_a_placement_game() {
    let game = at(FOUR_IN_A_ROW, "6/6/6/2S3/1S4/S1sss1[15S15s] w");
    assert_eq!(result(&after(&game, "S@d4")), "White: goal reached");
    assert_eq!(result(&after(&game, "S@f6 S@f1")), "Black: goal reached");
}

#[test]
fn checkmated_forbids_check_and_stalemate_is_a_draw_unless_a_goal_says_otherwise() {
    let pinned = at(CHESS, "k3r3/8/8/8/8/8/4N3/4K3 w");
    assert!(!moves(&pinned).contains("e2"));
    assert!(pinned.find("Nc3").unwrap_err().to_string().contains("in check from e8"));
    let game = at(CHESS, "k7/8/1K6/8/8/8/8/2Q5 w");
    assert_eq!(game.describe(game.find("c1c8").unwrap()).san, "Qc8#");
    assert_eq!(result(&after(&game, "c1c8")), "White: checkmate");
    assert_eq!(result(&after(&game, "c1c7")), "draw: stalemate");
}

#[test]
fn the_third_occurrence_always_ends_the_game() {
    let shuffled = |goal: &str, times: usize| {
        let game = small(&format!("(board-setup (White (Man a1)) (Black (Man d4))) {goal}"));
        result(&after(&game, &"a1a2 d4d3 a2a1 d3d4 ".repeat(times)))
    };
    assert_eq!(shuffled("", 1), "");
    assert_eq!(shuffled("", 2), "draw: repetition");
    assert_eq!(shuffled("(loss-condition (White Black) repetition)", 2), "White: repetition");
}

#[test]
fn a_loss_has_a_winner_only_if_one_side_is_left_to_be_it() {
    let lost = |players: &str| {
        let rules =
            "(board-setup (White (Man a1))) (loss-condition (White) (absolute-config Man (a2)))";
        result(&after(
            &small(&format!("(players {players}) (turn-order {players}) {rules}")),
            "a1a2",
        ))
    };
    assert_eq!(lost("White"), "Nobody: goal reached");
    assert_eq!(lost("White Black Red"), "draw: White's defeat");
}
