//! Moves requested in SQL, and `watch`, which answers them.

use crate::harness::{Desk, FOOLS_MATE, assert_has};

const PLIES: &str = "SELECT count(*) FROM move_log";

fn request(text: &str) -> String {
    format!("INSERT INTO move_request (move) VALUES ('{text}')")
}

#[test]
fn the_next_command_plays_a_request() {
    let desk = Desk::chess();
    desk.sql(&request("e2e4"));
    assert_eq!(desk.sql("SELECT move, status, error FROM move_request"), "e2e4|pending|");
    desk.run("move e5");
    desk.sql(&request("Nf3"));
    desk.fail("move a1a8");
    assert_eq!(desk.log(), "e2e4 e7e5 g1f3");
    assert_eq!(desk.sql("SELECT DISTINCT status FROM move_request"), "played");
}

#[test]
fn a_request_is_refused_unless_it_is_legal_and_none_is_pending() {
    let desk = Desk::chess();
    assert_has(&desk.refused(&request("e2e5")), "not a legal move");
    desk.refused("INSERT INTO move_request (move) VALUES (NULL)");
    desk.refused("INSERT INTO move_request (move, status) VALUES ('e2e4', 'played')");
    desk.sql(&request("e2e4"));
    assert_has(&desk.refused(&request("d2d4")), "still pending");
    desk.refused("UPDATE move_request SET move = 'e2e5'");
    desk.run("new chess");
    desk.run(FOOLS_MATE);
    assert_has(&desk.refused(&request("a2a3")), "game is over");
}

#[test]
fn an_edit_cancels_a_pending_request() {
    let desk = Desk::chess();
    desk.sql(&request("e2e4"));
    desk.sql("UPDATE board SET a = 'Open' WHERE rank = 2");
    assert_has(&desk.refused(&request("d2d4")), "seen the edit");
    desk.run("show");
    assert_eq!(desk.log(), "edit");
    assert_eq!(
        desk.sql("SELECT status, error FROM move_request"),
        "cancelled|the position was edited"
    );
}

#[test]
fn a_request_is_played_in_the_game_it_was_made_in() {
    let desk = Desk::chess();
    desk.sql(&request("e2e4"));
    desk.run("new chess");
    assert_eq!(desk.sql("SELECT game_id, move FROM move_log"), "1|e2e4");
}

#[test]
fn watch_plays_requests_and_answers_them() {
    let desk = Desk::chess();
    let _watch = desk.watch();
    desk.sql(&request("e2e4"));
    desk.wait_for(PLIES, "2");
    desk.run("move a3");
    desk.wait_for("SELECT group_concat(side, '') FROM move_log", "WBWB");
}

#[test]
fn watch_starts_no_game_but_plays_one_that_is_started() {
    let desk = Desk::empty();
    let _watch = desk.watch();
    desk.run("new chess --white computer:1 --black Ann");
    desk.wait_for(
        "SELECT count(DISTINCT id), count(*) FROM game JOIN move_log ON game_id = id",
        "1|1",
    );
}

#[test]
fn after_an_edit_watch_waits_to_be_told_to_go_on() {
    let desk = Desk::chess();
    let _watch = desk.watch();
    desk.sql("UPDATE position SET side_to_move = 'B'");
    desk.wait_for("SELECT kind, paused FROM move_log, position", "edit|1");
    desk.sql("UPDATE board SET a = 'Open' WHERE rank = 2");
    desk.wait_for("SELECT count(*) FROM legal_move", "20");
    assert_eq!(desk.log(), "edit");
    desk.sql("UPDATE position SET paused = 0");
    desk.wait_for(PLIES, "2");
}

#[test]
fn two_watchers_answer_each_turn_once() {
    let desk = Desk::chess();
    let _watchers = [desk.watch(), desk.watch()];
    for (turn, push) in (1..).zip(["a2a3", "h2h3", "b2b3"]) {
        desk.run(["move", push]);
        desk.wait_for(PLIES, &(2 * turn).to_string());
    }
    assert_eq!(desk.sql("SELECT group_concat(side, '') FROM move_log"), "WBWBWB");
}

#[test]
fn a_users_trigger_can_play_a_side() {
    let desk = Desk::chess();
    desk.sql(
        "CREATE TRIGGER my_bot AFTER INSERT ON move_log WHEN NEW.side = 'B' AND NEW.ply < 6
         BEGIN INSERT INTO move_request (move) SELECT min(move) FROM legal_move; END",
    );
    let _watch = desk.watch();
    desk.run("move e4");
    desk.wait_for(PLIES, "6");
}
