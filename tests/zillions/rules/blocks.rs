//! The instructions and tests of a block.

use itertools::Itertools;
use rankfile::internal::session::Game;
use rankfile::internal::variant::Variant;

use super::{after, board, moves, small, small_text};

/// A white `Hero` with these blocks on b2, a white wall on c2, and a black man on b3.
fn hero(blocks: &str) -> Game {
    small(&format!(
        "(piece (name Hero) (attribute bold? false) (moves {blocks}))
         (board-setup (White (Hero b2) (Wall c2)) (Black (Man b3)))"
    ))
}

#[test]
fn a_block_goes_on_after_add_and_keeps_its_moves_when_it_leaves_the_board() {
    assert_eq!(moves(&hero("(e add e add e add n add)")), "b2c2 b2d2");
    assert_eq!(moves(&hero("(w add (if true (verify false)) n add)")), "b2a2");
}

#[test]
fn a_test_off_the_board_is_false_and_ends_nothing() {
    assert_eq!(
        moves(&hero("(w (verify (and (not-empty? w) (not-friend? w) (not-on-board? w))) add)")),
        "b2a2"
    );
}

#[test]
fn the_cursor_is_marked_and_sent_about() {
    assert_eq!(moves(&hero("(w back s add)")), "b2b1");
    assert_eq!(moves(&hero("(w mark n back (verify marked?) s add)")), "b2a1");
    assert_eq!(moves(&hero("(d4 (opposite n) (verify (position? d3)) add)")), "b2d3");
    assert_eq!(moves(&hero("(w to d4 (go from) n capture (go to) capture add)")), "b2a2");
    assert_eq!(moves(&hero("(anchor (verify (not (or empty? on-board?))) tour add)")), "b2a1");
}

#[test]
fn pending_changes_are_invisible_and_dropped_by_add() {
    let game = hero("((capture n) (verify (enemy? n)) w add s add)");
    assert_eq!(board(&after(&game, "b2a2")), "4/4/H1W1/4");
    assert_eq!(board(&after(&game, "b2a1")), "4/1m2/2W1/H3");
}

#[test]
fn a_cascade_moves_the_piece_that_is_landed_on() {
    assert_eq!(board(&after(&hero("(n cascade n add)"), "b2b3")), "1m2/1H2/2W1/4");
    assert_eq!(board(&after(&hero("(n cascade s add)"), "b2b3")), "4/1H2/1mW1/4");
    assert_eq!(board(&after(&hero("(w cascade c2 from e add)"), "b2a2")), "4/1m2/H2W/4");
}

#[test]
fn changes_are_made_by_square_once_the_pieces_have_moved() {
    let played = |block: &str| {
        let game = hero(block);
        board(&after(&game, &moves(&game)))
    };
    assert_eq!(played("(w capture add)"), "4/1m2/2W1/4");
    assert_eq!(played("(create w (create Black Wall s) add)"), "4/1m2/HHW1/w3");
    assert_eq!(played("((change-type Wall n) (change-owner n) (flip e) w add)"), "4/1W2/H1w1/4");
    assert_eq!(played("(w add-copy)"), "4/1m2/HHW1/4");
}

#[test]
fn each_effect_is_told() {
    let game = hero("((flip e) (create Wall s) n cascade n add)");
    let effects = game.legal_moves().remove(0).effects;
    let told = effects
        .iter()
        .map(|it| format!("{} {}", it.kind.word(), game.rules().board.name(it.cell.unwrap())));
    assert_eq!(told.collect_vec(), ["displace b3", "convert c2", "create b1"]);
}

#[test]
fn an_attribute_goes_to_whichever_piece_ends_on_the_square() {
    let game =
        hero("((verify not-bold?) w (set-attribute bold? (enemy? b3)) add) ((verify bold?) s add)");
    let game = after(&game, "b2a2 b3b4");
    assert!(game.fen().ends_with("true=a2:bold?"));
    assert_eq!(moves(&game), "a2a1");
    let left_behind = hero("((set-attribute bold? true) (verify not-bold?) w add)");
    assert!(!after(&left_behind, "b2a2").fen().contains("bold"));
}

#[test]
fn flags_last_through_add_but_not_into_the_next_block() {
    assert_eq!(
        moves(&hero(
            "((set-flag f true) w add (verify (flag? f)) s add) ((verify (flag? f)) s add)"
        )),
        "b2a1 b2a2"
    );
    assert_eq!(
        moves(&hero(
            "((set-position-flag p true w) (verify (not-position-flag? p)) w (verify (position-flag? p)) add)"
        )),
        "b2a2"
    );
}

#[test]
fn attacked_and_defended_suppose_a_piece_on_the_square() {
    let steps =
        |test: &str| moves(&hero(&format!("(b4 (verify {test}) add) (a1 (verify {test}) add)")));
    assert_eq!(steps("attacked?"), "b2b4");
    assert_eq!(steps("not-attacked?"), "b2a1");
    assert_eq!(steps("(attacked? some-other-type)"), "");
    assert_eq!(steps("adjacent-to-enemy?"), "b2b4");
    let game = small(
        "(piece (name Hero) (moves (e (verify defended?) add) (n (verify defended?) add)))
         (board-setup (White (Hero a1) (Man b2)))",
    );
    assert_eq!(moves(&game), "a1b1 b2b1 b2b3");
}

#[test]
fn a_lone_players_pieces_defend_squares_too() {
    let game = small(
        "(players White) (turn-order White) (board-setup (White (Hero a3 off 1)))
         (piece (name Hero) (moves (n (verify enemy?) add)) (drops (far (verify not-defended?) add)))",
    );
    assert_eq!(moves(&game), "H@b4");
}

#[test]
fn routes_to_one_result_are_one_move_and_any_others_have_names_of_their_own() {
    assert_eq!(moves(&hero("(w s add) (s w add) (a1 (capture d4) add)")), "b2a1");
    assert_eq!(
        moves(&hero("(w add) ((capture n) w add) ((capture e) w add)")),
        "b2a2:b3 b2a2:c2 b2a2:move"
    );
    assert_eq!(moves(&hero("(w add) (move-type leap) ((capture n) w add)")), "b2a2:leap b2a2:move");
    assert_eq!(
        moves(&hero("(w (create Wall n) add) (w (create Wall s) add)")),
        "b2a2:Wa1 b2a2:Wa3"
    );
    assert_eq!(moves(&hero("(w (add Hero Man Wall))")), "b2a2 b2a2m b2a2w");
    assert_eq!(moves(&hero("((capture n) add)")), "b2b3x");
}

#[test]
fn drops_come_from_a_stock_that_captures_may_refill() {
    let game = small(
        r#"(option "recycle captures" true)
           (piece (name Hero) (moves (s add)) (drops (far add) (d1 (verify empty?) add)))
           (board-setup (White (Hero off 2)) (Black (Man a3)))"#,
    );
    assert_eq!((board(&game).as_str(), moves(&game).as_str()), ("4/m3/4/4[2H]", "H@a4 H@b4 H@d1"));
    assert_eq!(board(&after(&game, "H@a4")), "H3/m3/4/4[H]");
    assert_eq!(board(&after(&game, "H@a4 a3a4")), "m3/4/4/4[2H]");
    assert_eq!(moves(&after(&game, "H@b4 a3a2 H@d1 a2a1")), "b4b3");
}

#[test]
fn a_drop_that_captures_itself_goes_back_to_its_stock() {
    let game = small(
        "(recycle-captures true) (piece (name Hero) (drops (a1 (create Wall) add)))
         (board-setup (White (Hero off 1)))",
    );
    assert_eq!(board(&after(&game, "H@a1")), "4/4/4/W3[H]");
}

#[test]
fn a_dummy_position_keeps_the_piece_that_it_starts_with() {
    let game = small(
        "(piece (name Hero)
           (drops (far (verify (piece? Wall anchor)) (capture anchor) add) ((verify (not-on-board?)) add)))
         (board-setup (White (Hero off 2) (Wall anchor)) (Black (Man d4)))",
    );
    assert_eq!((board(&game).as_str(), moves(&game).as_str()), ("W***/3m/4/4/4[2H]", "H@a4 H@b4"));
    assert_eq!(moves(&after(&game, "H@a4 d4d3")), "");
}

#[test]
fn a_plain_leap_or_slide_is_rows_of_the_move_table_however_it_is_worded() {
    let steps = |block: &str| {
        let game = hero(block);
        let (rules, origin) = (game.rules(), game.rules().board.cell("a1").unwrap());
        let hero = rules.piece_by_text("W Hero").unwrap();
        let rays = rules
            .move_rules(hero.side, hero.kind)
            .iter()
            .flat_map(|rule| rules.table.rays(rule.id, origin));
        rays.flat_map(|ray| rules.table.steps(ray))
            .map(|step| rules.board.name(step.cell))
            .join(" ")
    };
    assert_eq!(steps("(n (while empty? add n) (verify enemy?) add)"), "a2 a3 a4");
    assert_eq!(steps("((while (empty? e) e add))"), "b1 c1 d1");
    assert_eq!(steps("(n n e (verify (not (or friend? (piece? Wall)))) add)"), "b3");
    assert_eq!(steps("(n (verify enemy?) capture n add)"), "");
    assert_eq!(steps("((if (empty? n) e else n e) add)"), "");
}

#[test]
fn a_word_that_means_nothing_is_refused_with_its_line_and_a_mend() {
    let error = |block: &str| {
        let text = small_text(&format!("\n(piece (name Hero) (moves {block}))"));
        Variant::from_text("test", &text).unwrap_err().to_string()
    };
    for (block, said) in [
        ("(n (verfy empty?) add)", "did you mean `verify`?"),
        ("(n (verify emty?) add)", "did you mean `empty?`?"),
        ("(n (add Mann))", "no piece called `Mann`"),
        ("((verify (in-zone? near)) add)", "no zone called `near`"),
        ("((if) add)", "lacks a condition"),
        ("((capture n e) add)", "expected `)`"),
    ] {
        let error = error(block);
        assert!(error.contains("line 10") && error.contains(said), "{error}");
    }
}
