//! Playing the computer, and interrupting it.

use crate::screen::{Screen, wait_for};

const SIDES: &str = "SELECT side FROM move_log JOIN position USING (game_id) ORDER BY ply";

/// The strongest level thinks for long enough to be interrupted.
fn thinking_about_e4() -> Screen {
    let screen = Screen::with_game(&["chess", "--level", "10"]);
    screen.click_all("e2 e4");
    screen.expect("SELECT move FROM move_log WHERE ply = 1", "e2e4");
    screen
}

#[test]
fn a_new_user_clicks_a_move_and_the_computer_answers_in_the_tables() {
    let screen = Screen::first_run();
    screen.click_all("e2 e4");
    screen.expect(SIDES, "W B");
    assert_eq!(screen.query("SELECT e FROM board WHERE rank IN (4, 2)"), "W Pawn Open");
    assert_ne!(screen.query("SELECT count(*) FROM move_score"), "0");
    screen.keys("ctrl+z");
    screen.expect_log("");
}

#[test]
fn undo_while_the_computer_thinks_lets_no_stale_move_land() {
    let screen = thinking_about_e4();
    screen.keys("ctrl+z");
    screen.click_all("d2 d4");
    screen.expect("SELECT move FROM move_log WHERE ply = 1", "d2d4");
    screen.expect(SIDES, "W B");
    screen.find("headline:White to move");
    assert_eq!(screen.query(SIDES), "W B");
}

#[test]
fn a_new_game_while_the_computer_thinks_gets_only_its_own_reply() {
    let screen = thinking_about_e4();
    screen.keys("ctrl+n");
    screen.find("page:NewGame");
    screen.keys("Return");
    screen.expect("SELECT game_id FROM position", "2");
    screen.click_all("d2 d4");
    screen.expect(SIDES, "W B");
    assert_eq!(
        screen.query("SELECT move FROM move_log WHERE ply = 1 ORDER BY game_id"),
        "e2e4 d2d4"
    );
}

#[test]
fn closing_while_the_computer_thinks_and_reopening_resumes_the_game() {
    let mut screen = thinking_about_e4();
    screen.quit();
    screen.open();
    screen.expect(SIDES, "W B");
    assert_eq!(screen.query("SELECT count(*) FROM game"), "1");
}

#[test]
fn after_an_outside_edit_the_computer_waits_to_be_told_to_go_on() {
    let screen = Screen::first_run();
    screen.connect().execute("UPDATE position SET side_to_move = 'B'", []).unwrap();
    screen.find("button:Go on");
    assert_eq!(screen.query("SELECT kind FROM move_log"), "edit");
    screen.click("button:Go on");
    screen.expect("SELECT kind FROM move_log ORDER BY ply", "edit move");
}

#[test]
fn giving_the_computer_both_sides_in_mid_game_lets_it_play_itself() {
    let screen = Screen::with_game(&["chess", "--level", "1"]);
    screen.click_all("e2 e4");
    screen.expect(SIDES, "W B");
    // Players, White, and past Person to level 1.
    screen.open_menu("alt+p", 1);
    screen.open_menu("Down", 2);
    screen.keys("Right Down Return");
    wait_for(|| screen.query(SIDES), |sides| sides.starts_with("W B W B W"));
    screen.keys("ctrl+p");
    screen.find("button:");
}
