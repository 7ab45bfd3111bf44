//! The window follows what is corrected, deleted and commanded in SQL, and an upgrade.

use std::fs;

use crate::window::archive::{expect_rows, with_known_games};
use crate::window::screen::{Screen, wait_for};

fn run(screen: &Screen, sql: &str) {
    screen.connect().execute_batch(sql).unwrap();
}

fn request(screen: &Screen, command: &str) {
    run(screen, &format!("INSERT INTO command_request (command) VALUES ('{command}')"));
    screen.expect("SELECT count(*) FROM command_request WHERE status = 'pending'", "0");
}

#[track_caller]
fn expect_row_ending(screen: &Screen, id: u32, end: &str) {
    wait_for(|| screen.find(&format!("row:{id}|")).0, |row| row.ends_with(end));
}

fn open_game(screen: &Screen, id: u32) {
    screen.keys("ctrl+o");
    screen.click(&format!("row:{id}|"));
    screen.keys("Return");
    screen.find("headline:At the start");
}

#[test]
fn the_opening_is_named_for_the_position_on_show_and_in_the_list() {
    let screen = with_known_games();
    let name = |eco: &str, name: &str, moves: &str| {
        run(
            &screen,
            &format!("INSERT INTO opening VALUES ('chess', '{eco}', '{name}', '{moves}')"),
        );
    };
    screen.click_all("h2 h4 a7 a5");
    screen.expect_log("h2h4 a7a5");
    name("Z01", "Edge @& Co", "1. h4");
    screen.find("opening:Z01 Edge @& Co;");
    name("Z02", "Both Edges", "1. h4 a5");
    screen.find("opening:Z02 Both Edges;");
    screen.keys("Prior");
    screen.find("opening:Z01 Edge @& Co;");
    screen.keys("Home");
    screen.find("opening:;");

    screen.keys("ctrl+o");
    expect_row_ending(&screen, 5, "|Z02 Both Edges");
    name("Z03", "Folly", "1. f3 e5 2. g4");
    expect_row_ending(&screen, 3, "|Z03 Folly");
}

#[test]
fn the_list_follows_corrections_and_deletions_and_keeps_its_selection() {
    let screen = with_known_games();
    screen.keys("ctrl+o");
    screen.click("row:3|");
    screen.keys("shift+Down");
    screen.find("note:5 games, 2 selected");
    run(&screen, "UPDATE game_list SET white = 'Paul', date = '1858-11-02' WHERE id = 1");
    screen.find("row:1|1858-11-02|Chess|Paul|");
    run(&screen, "DELETE FROM game WHERE id IN (2, 4)");
    expect_rows(&screen, "5 3 1");
    screen.find("note:3 games, 1 selected");
    run(&screen, "DELETE FROM game WHERE id = 5");
    expect_rows(&screen, "6 3 1");
    screen.keys("Return");
    screen.find("move:1. f3");
}

#[test]
fn an_open_game_follows_its_correction_and_closes_when_it_is_deleted() {
    let screen = with_known_games();
    open_game(&screen, 3);
    screen.keys("Next");
    screen.find("headline:After 1. f3");
    run(
        &screen,
        "INSERT INTO move_comment (game_id, ply, number, kind, text) VALUES (3, 1, 9, 'comment', 'Rash.')",
    );
    screen.expect_remark("Rash.");
    run(&screen, "INSERT INTO opening VALUES ('chess', NULL, 'Folly', '1. f3')");
    screen.find("opening:Folly;");
    screen.find("headline:After 1. f3");
    run(&screen, "DELETE FROM game WHERE id = 3");
    screen.expect_remark("Game 3 has been deleted");
    screen.find("headline:White to move");
}

#[test]
fn the_game_in_play_follows_its_corrected_result_and_its_deletion() {
    let screen = with_known_games();
    screen.click_all("e2 e4");
    screen.expect_log("e2e4");
    run(&screen, "UPDATE game_list SET result = '0-1' WHERE id = 5");
    screen.find("headline:Black wins");
    run(&screen, "DELETE FROM game WHERE id = 5");
    screen.find("headline:White to move");
    screen.expect("SELECT game_id FROM position", "6");
}

#[test]
fn requested_commands_are_shown_even_over_a_stored_game() {
    let screen = with_known_games();
    open_game(&screen, 1);
    request(&screen, "new shogi");
    screen.find("headline:Sente to move");
    request(&screen, "open 3");
    screen.find("headline:Black wins by checkmate");
    request(&screen, "undo");
    screen.find("mark:g4 LastMove");
}

#[test]
fn new_moves_for_a_piece_can_be_played_at_once() {
    let screen = Screen::two_people("chess", "");
    screen.keys("ctrl+3");
    screen.find("pane:Sql");
    screen.type_text("UPDATE piece_kind SET moves = 'QN' WHERE piece = 'Queen'");
    screen.keys("ctrl+Return");
    screen.expect("SELECT game_id FROM position", "2");
    screen.keys("ctrl+o");
    expect_rows(&screen, "2");
    screen.click("button:Back");
    screen.find("page:Board");
    screen.click_all("d1 c3");
    screen.expect_log("d1c3");
}

/// A window that is opening a file of format 1, and a lock that keeps it waiting.
fn held_in_an_upgrade() -> (Screen, rusqlite::Connection) {
    let mut screen = Screen::blank(1);
    fs::write(screen.path("games.db"), include_bytes!("../fixtures/format-1/games.db")).unwrap();
    let other = screen.connect();
    other.execute_batch("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE").unwrap();
    screen.launch();
    screen.point_at("progress:");
    (screen, other)
}

#[test]
fn an_upgrade_shows_a_bar_and_then_the_game() {
    let (mut screen, other) = held_in_an_upgrade();
    drop(other);
    screen.find("job:Upgraded 10 games");
    screen.point_at("headline:");
    screen.wait_for_windows(2);
    screen.quit();
}

#[test]
fn an_upgrade_that_is_given_up_leaves_the_file_as_it_was() {
    let (mut screen, other) = held_in_an_upgrade();
    screen.keys("Escape");
    screen.wait_until_closed();
    drop(other);
    assert_eq!(screen.query("SELECT * FROM pragma_user_version"), "1");
}
