//! The `review` command, and what it stores.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rankfile::internal::opponent::Level;
use rankfile::internal::session::{GameId, Player, Session};
use rankfile::internal::variant::Variant;

use crate::harness::{Desk, FOOLS_MATE, assert_has};

#[test]
fn a_hung_queen_is_a_blunder_and_so_is_not_taking_it() {
    let desk = Desk::chess();
    desk.run("move e4 e5 Qg4 d6 Nc3 a6 Qg3");
    let report = desk.run("review --level 4");
    assert_has(&report, "3. Nc3??");
    assert_has(&report, "better Bxg4");
    let blunders = "SELECT ply, best_score < -500 FROM move_review WHERE judgement = 'blunder'";
    assert_eq!(desk.sql(blunders), "5|0\n6|1");
    assert_eq!(desk.sql("SELECT side, moves, blunders FROM review ORDER BY side"), "B|3|1\nW|4|1");
}

#[test]
fn a_mate_is_scored_as_a_win_and_undo_takes_its_review_away() {
    let desk = Desk::chess();
    desk.run(FOOLS_MATE);
    desk.run("review --level 3");
    let last = "SELECT ply, score, loss, best_san FROM move_review ORDER BY ply DESC LIMIT 1";
    assert_eq!(desk.sql(last), "4|-99999|0|Qh4#");
    desk.run("undo");
    assert_eq!(desk.sql("SELECT count(*) FROM move_review"), "3");
    assert_has(&desk.fail("review --game 9"), "there is no game 9");
}

#[test]
fn every_move_is_reviewed_with_hands_health_many_sides_and_an_edit() {
    for name in
        ["crazyhouse", "spies", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/games/melee.toml")]
    {
        let (desk, variant) = (Desk::empty(), Arc::new(Variant::load(name).unwrap()));
        let mut session = Session::open(&desk.db).unwrap();
        let players = vec![Player::person(); variant.rules.sides.len()];
        let id = session.start(variant.clone(), &variant.start, players).unwrap();
        for ply in 1..=6 {
            let now = session.snapshot().unwrap();
            match ply {
                4 => {
                    let square = variant.rules.board.name(
                        now.setup
                            .pieces()
                            .find(|(_, it)| !variant.rules.is_royal(it.kind))
                            .unwrap()
                            .0,
                    );
                    let (file, rank) = square.split_at(1);
                    desk.sql(&format!("UPDATE board SET {file} = 'Open' WHERE rank = {rank}"));
                    session.catch_up().unwrap()
                }
                _ => session.play(now.revision, now.legal_moves()[0].mv).unwrap(),
            }
        }
        session.review(id, Level::LOWEST, &AtomicBool::new(false), |_, _| {}).unwrap();
        assert_eq!(desk.sql("SELECT group_concat(ply) FROM move_review"), "1,2,3,5,6", "{name}");
    }
}

#[test]
fn a_game_that_takes_another_turn_is_not_given_the_old_moves_reviews() {
    let desk = Desk::chess();
    desk.run("move e4 e5 Nf3");
    let (session, level) = (Session::open(&desk.db).unwrap(), Level::LOWEST);
    let reviewed = session.review(GameId(1), level, &AtomicBool::new(false), |done, _| {
        if done == 1 {
            ["undo", "undo", "move c5 Nf3"].into_iter().for_each(|line| drop(desk.run(line)));
        }
    });
    assert_has(&reviewed.unwrap_err().to_string(), "changed while it was being reviewed");
    assert_eq!(desk.sql("SELECT ply FROM move_review"), "1");
}

#[test]
fn a_review_that_is_stopped_keeps_what_it_has_done() {
    let desk = Desk::chess();
    desk.run(FOOLS_MATE);
    let (session, stop) = (Session::open(&desk.db).unwrap(), AtomicBool::new(false));
    let stop_after_two = |done, _| stop.store(done == 2, Ordering::Relaxed);
    session.review(GameId(1), Level::LOWEST, &stop, stop_after_two).unwrap();
    assert_eq!(desk.sql("SELECT group_concat(ply) FROM move_review"), "1,2");
}

#[test]
fn a_winning_side_may_repeat_once_but_not_into_a_draw() {
    let desk = Desk::at("6k1/8/8/8/8/8/8/QK6 b - - 0 1");
    desk.run("move Kh7 Kb2 Kg8 Kb1 Kh7 Kb2 Kg8 Kb1");
    desk.run("review --level 2");
    assert_eq!(desk.sql("SELECT ply FROM move_review WHERE judgement = 'blunder'"), "8");
}

#[test]
fn a_review_says_how_a_move_is_punished_or_what_it_missed() {
    let desk = Desk::chess();
    desk.run("move e4 e5 Bc4 Nc6 Qh5 Nh6 d3 Bc5 Ba6 d6 Bxh6 O-O Qg5 Be6");
    assert_has(&desk.run("review --level 4"), "White can win with Qxg7#.");
    let reason = |ply| desk.sql(&format!("SELECT reason FROM move_review WHERE ply = {ply}"));
    assert_has(&reason(8), "White can take the knight on h6 with ");
    assert_has(&reason(9), "can take the bishop on a6 with bxa6.");
    assert_eq!(reason(12), "gxh6 takes the bishop on h6.");
    assert_eq!(
        desk.sql("SELECT count(*) FROM move_review WHERE (reason IS NULL) <> (judgement IS NULL)"),
        "0"
    );
}

#[test]
fn an_outside_engine_can_do_the_review() {
    let desk = Desk::chess();
    desk.run("move e4 e5 Bc4 Nc6 Qh5 Nf6 Qe2");
    let engine = format!("uci:{} engine", env!("CARGO_BIN_EXE_rankfile"));
    assert_has(&desk.run(["review", "--level", "4", "--engine", &engine]), "better Qxf7#");
    assert_has(&desk.fail("review --engine uci:no-such-program"), "no-such-program");
    assert_eq!(desk.sql("SELECT count(*) FROM move_review"), "7");
}
