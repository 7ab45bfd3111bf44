//! Faults that users have met in other chess programs. Those that take clicks are in tests/window.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::harness::{Background, Desk, FOOLS_MATE, assert_has};

const NO_RESULT: &str = "|";

#[test]
fn a_move_that_is_undone_while_the_computer_thinks_gets_no_reply() {
    let desk = Desk::empty();
    // With ten hours it would think for minutes.
    desk.run("new chess --level 10 --clock 36000");
    let mut watch = Background(desk.command("watch").stdout(Stdio::piped()).spawn().unwrap());
    let mut told = BufReader::new(watch.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(told.any(|line| line == "White to move"));
    desk.run("move e4");
    assert!(told.any(|line| line == "1. e4"));
    for command in ["undo", "move d4", "players --level 1"] {
        desk.run(command);
    }
    desk.wait_for("SELECT ply, iif(side = 'W', san, side) FROM move_log", "1|d4\n2|B");
    assert_has(&desk.run("verify"), "all is sound");
}

#[test]
fn undo_after_the_end_reopens_the_game() {
    let desk = Desk::chess();
    for command in [FOOLS_MATE, "undo", "undo", "move e4"] {
        desk.run(command);
    }
    assert_eq!(desk.result(), NO_RESULT);
    desk.run("move Nc6");
    assert_eq!(desk.log(), "f2f3 e7e5 e2e4 b8c6");
}

/// The board after plies 4 and 8 looks like the start, but only the start had the right to castle.
/// That right goes with the first Rh2, so the position after plies 1, 5 and 9 is the first to
/// stand three times.
#[test]
fn a_position_with_other_castling_rights_is_no_repetition() {
    const FEN: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    const ROUND: &str = "Rh2 Kd8 Rh1 Ke8";
    let desk = Desk::at(FEN);
    (0..2).for_each(|_| drop(desk.run(["move", ROUND])));
    assert_eq!(desk.result(), NO_RESULT);
    desk.run("move Rh2");
    assert_eq!(desk.result(), "draw|repetition");
    assert_has(&desk.fail("move Kd8"), "Draw by repetition");

    // Over the board the draw must be claimed, so a record may go on, to the next third time.
    let record = format!("[FEN \"{FEN}\"] {ROUND} {ROUND} Rh2 Kd8 1/2-1/2");
    fs::write(desk.path("claimed.pgn"), record).unwrap();
    desk.run("import claimed.pgn");
    desk.run("open 2");
    assert_eq!((desk.log().split(' ').count(), desk.result()), (10, "draw|repetition".into()));
}

#[test]
fn mate_comes_before_the_fifty_move_rule() {
    let after = |command| {
        let desk = Desk::at("7k/8/6K1/8/8/8/8/R7 w - - 99 80");
        desk.run(command);
        format!("{} {}", desk.log(), desk.result())
    };
    assert_eq!(["move Ra8#", "go"].map(after), ["a1a8 White|checkmate"; 2]);
    assert_has(&after("move Ra2"), "a1a2 draw|");
}

#[test]
fn a_piece_in_hand_is_no_dead_material() {
    let desk = Desk::game_at("crazyhouse", "4k3/8/8/8/8/8/8/4K3[R] w - - 0 1");
    assert_eq!(desk.result(), NO_RESULT);
    desk.run("move R@a8+");
}

#[test]
fn running_out_of_time_against_a_bare_king_is_a_draw() {
    let desk = Desk::empty();
    let fen = "4k3/8/8/8/8/8/8/3QK3 w - - 0 1";
    desk.run(["new", "chess", "--fen", fen, "--clock", "0.1", "--black", "Bo"]);
    // The clocks start with the first move.
    desk.run("move Qd2 Kf8");
    let _watch = desk.watch();
    desk.wait_for("SELECT winner, termination FROM game", "draw|time forfeit");
}

#[test]
fn an_edit_ends_only_the_rights_of_the_cell_that_it_changes() {
    let desk = Desk::at("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1");
    desk.sql("UPDATE board SET a = 'Open' WHERE rank = 1");
    assert_eq!(desk.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
}

#[test]
fn perpetual_check_loses_in_shogi() {
    let desk = Desk::game_at("shogi", "8k/9/9/9/9/9/9/9/K6R1[] w - - 0 1");
    for _ in 0..3 {
        assert_eq!(desk.result(), NO_RESULT);
        desk.run("move h1i1 i9h9 i1h1 h9i9");
    }
    assert_eq!(desk.result(), "Gote|perpetual check");
}

#[test]
fn a_dropped_pawn_may_not_mate_in_shogi() {
    let desk = Desk::game_at("shogi", "8k/6G2/8G/9/9/9/9/9/K8[P] w - - 0 1");
    let moves = desk.run("moves");
    assert!(moves.contains("P@i6") && !moves.contains("P@i8"), "{moves}");
    assert_has(&desk.fail("move P@i8"), "mate");
}

#[test]
fn a_promoted_piece_is_taken_as_a_pawn_even_after_its_fen_is_restored() {
    let desk = Desk::game_at("crazyhouse", "r3k3/1P6/8/8/8/8/8/4K3[] w - - 0 1");
    desk.run("move b7b8q");
    let restored = Desk::game_at("crazyhouse", &desk.fen());
    restored.run("move a8b8");
    assert_eq!(restored.sql("SELECT * FROM hand WHERE count > 0"), "B|Pawn|1");
}

#[test]
fn black_may_move_first() {
    let desk = Desk::at("4k3/8/8/8/8/8/4P3/4K3 b - - 0 12");
    desk.run("move Kd7 e4");
    assert_eq!(desk.run("export pgn").lines().last(), Some("12... Kd7 13. e4 *"));
    let rows = desk.csv().into_iter().map(|row| ["ply", "turn", "side"].map(|it| row[it].clone()));
    assert_eq!(rows.collect::<Vec<_>>(), [["1", "12", "B"], ["2", "13", "W"]]);
}
