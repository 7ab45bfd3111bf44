//! `rankfile engine`, greeted in the XBoard protocol.

use crate::protocol::talk::{Talk, assert_has};

fn greeted() -> Talk {
    let mut talk = Talk::start();
    assert_has(&talk.ask("xboard|protover 2", "feature done=1"), "variants=\"normal,");
    talk
}

#[test]
fn it_answers_a_move_with_its_own_and_claims_a_mate() {
    let mut talk = greeted();
    let said = talk.ask("new|sd 2|force|f2f3|usermove e7e5|playother|post|usermove g2g4", "0-1");
    assert_has(&said, " 100001 ");
    assert!(said.ends_with("move d8h4\n0-1 {checkmate}"), "{said}");
}

#[test]
fn it_can_be_hurried_and_a_pong_follows_the_move() {
    let mut talk = greeted();
    talk.ask("new|post|st 1000|go", "1 ");
    let said = talk.ask("ping 7|?", "pong 7");
    assert!(said.lines().rev().nth(1).unwrap().starts_with("move "), "{said}");
}

#[test]
fn force_ends_a_search_with_no_move() {
    let said = greeted().ask("new|level 40 1000 0|go|force|ping 1", "pong 1");
    assert_eq!(said, "pong 1");
}

#[test]
fn analysis_follows_moves_and_takebacks_and_answers_pings() {
    let mut talk = greeted();
    talk.ask("new|force|f2f3|e7e5|analyze", "1 ");
    talk.ask("g2g4|ping 1", "pong 1");
    talk.ask("undo|.", "stat01");
    talk.ask("ping 2", "pong 2");
    assert_has(&talk.ask("g2g4", "1 100001"), "d8h4");
    assert!(!talk.ask("exit|ping 3", "pong 3").contains("move "));
    assert_eq!(talk.hang_up(), "");
}

#[test]
fn each_kind_of_mistake_gets_the_protocols_own_answer() {
    let mut talk = greeted();
    for (mistake, answer) in [
        ("xyzzy", "Error (unknown command): xyzzy"),
        ("exclude e2e4", "Error (unknown command): exclude e2e4"),
        ("e2e5", "Illegal move: e2e5"),
        ("usermove", "Illegal move:"),
        ("undo", "Error (no move to take back): undo"),
        ("level 1 NaN 0", "Error (bad time control)"),
        ("setboard 8/8 w", "tellusererror Illegal position"),
        ("undo|e2e4", "Illegal move: e2e4"),
        ("variant go-moku", "tellusererror go-moku"),
        ("setboard 4k3/8/8/8/8/8/4P3/4K3 w|e2e4", "Illegal move: e2e4"),
    ] {
        assert_has(&talk.ask(format!("{mistake}|ping 1"), "pong 1"), answer);
    }
    assert_eq!(talk.ask("new|force|e2e4|computer|hard|ping 2", "pong 2"), "pong 2");
}

#[test]
fn it_reads_and_writes_as_xboard_does() {
    let mut talk = greeted();
    for (game, fen, moves) in [
        ("fischerandom", "4k3/8/8/8/8/8/8/5KR1 w G - 0 1", "O-O"),
        ("shogi", "4k4/9/9/P8/9/9/9/9/4K4[-] w 0 1", "a6a7=|e9d9|a7a8+|d9e9|a8a9"),
        ("shatranj", "4k3/P7/p7/8/8/8/8/4K3 w 0 1", "a7a8|a6a5|a8b7"),
    ] {
        let said =
            talk.ask(format!("new|variant {game}|force|setboard {fen}|{moves}|ping 1"), "pong");
        assert_eq!(said, "pong 1", "{game}");
    }
}

#[test]
fn it_teaches_xboard_a_game_that_it_can_follow_and_counts_ten_ranks_from_0() {
    let mut talk = greeted();
    let said = talk.ask("new|variant shatranj-kamil-1|force|a1a2|ping 1", "pong 1");
    assert!(said.starts_with("setup (P") && said.lines().count() == 2, "{said}");
    assert_has(&said, ") 10x10+0_fairy ");
    assert_has(&talk.ask("new|variant ultima|ping 2", "pong 2"), "XBoard cannot");
}

#[test]
fn a_draw_by_rule_is_claimed_by_an_offer_and_played_through() {
    let shuffle = "g1f3|g8f6|f3g1|f6g8|".repeat(2);
    assert_has(&greeted().ask(format!("new|force|{shuffle}sd 1|go"), "move "), "offer draw\nmove ");
}

#[test]
fn a_depth_makes_no_level_stronger_and_even_the_lowest_shows_its_thinking() {
    let mut talk = greeted();
    for (level, nodes) in [(4, "3000"), (1, "0")] {
        let said = talk.ask(format!("new|post|option Level={level}|sd 30|go"), "move ");
        assert_eq!(said.lines().rev().nth(1).unwrap().split(' ').nth(3), Some(nodes), "{said}");
    }
}

#[test]
fn a_win_by_baring_is_claimed_only_after_the_bare_king_has_answered() {
    const SET_UP: &str = "new|variant shatranj|force|setboard 8/8/4k3/8/8/8/p7/RR2K3 w 0 1|sd 2";
    let mut talk = greeted();
    assert_eq!(talk.ask(format!("{SET_UP}|go|ping 1"), "pong"), "move a1a2\npong 1");
    assert_eq!(talk.ask("e6e4|ping 2", "pong"), "Illegal move: e6e4\npong 2");
    assert_eq!(talk.ask("e6e5|ping 3", "pong"), "1-0 {bare king}\npong 3");
    // XBoard takes the loser's word at any time.
    assert_eq!(talk.ask(format!("{SET_UP}|a1a2|go|ping 4"), "pong"), "1-0 {bare king}\npong 4");
}
