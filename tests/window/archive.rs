//! The list of games, stored games, the explorer and review.

use crate::window::screen::{Screen, wait_for};

pub const KNOWN: &str = include_str!("../archive/known.pgn");

/// The four known games, and a new one in play.
pub fn with_known_games() -> Screen {
    let mut screen = Screen::blank(1);
    std::fs::write(screen.path("known.pgn"), KNOWN).unwrap();
    screen.command(&["import", "known.pgn"]);
    screen.command(&["new", "chess", "--white", "Wanda", "--black", "Basil"]);
    screen.open();
    screen
}

/// Waits until the list has exactly these games, in this order.
#[track_caller]
pub fn expect_rows(screen: &Screen, ids: &str) {
    let id = |name: &str| Some(name.strip_prefix("row:")?.split('|').next()?.to_owned());
    let listed =
        || screen.controls().iter().filter_map(|it| id(&it.0)).collect::<Vec<_>>().join(" ");
    wait_for(listed, |listed| listed == ids);
}

fn open_game(screen: &Screen, id: u32, headline: &str) {
    screen.keys("ctrl+o");
    screen.click(&format!("row:{id}|"));
    screen.keys("Return");
    screen.find(headline);
}

fn fill(screen: &Screen, filter: &str, text: &str) {
    screen.click(&format!("filter:{filter}"));
    screen.keys("ctrl+a BackSpace");
    screen.type_text(text);
}

#[test]
fn the_list_is_filtered_and_sorted() {
    let screen = with_known_games();
    screen.keys("ctrl+o");
    expect_rows(&screen, "5 4 3 2 1");
    screen.find("row:1|1858|Chess|Morphy, Paul|Duke of Brunswick & Count Isouard|White wins by checkmate|33|Paris Opera");
    screen.click("column:Plies");
    expect_rows(&screen, "1 2 4 3 5");
    screen.click("column:White");
    expect_rows(&screen, "4 1 2 3 5");
    fill(&screen, "Player", "paul morph");
    expect_rows(&screen, "1");
    screen.connect().execute("UPDATE player SET name = 'Émile' WHERE name = 'Basil'", []).unwrap();
    fill(&screen, "Player", "éMILE");
    expect_rows(&screen, "5");
    fill(&screen, "Player", "%");
    expect_rows(&screen, "");
    fill(&screen, "Player", "ada");
    expect_rows(&screen, "4 3");
    screen.find("note:2 of 5 games");
    screen.choose("filter:Result", "Down Down Down Down Down");
    expect_rows(&screen, "3");
    screen.click("filter:Clear");
    fill(&screen, "Until", "2024-03");
    expect_rows(&screen, "1 2 3");
    fill(&screen, "From", "2024-03-12");
    expect_rows(&screen, "3");
    fill(&screen, "From", "March");
    screen.find("note:From takes a year");
}

#[test]
fn deleting_asks_first_and_takes_only_the_selection() {
    let screen = with_known_games();
    screen.keys("ctrl+o");
    screen.click("row:4|");
    screen.keys("shift+Down Delete");
    screen.click("button:Keep");
    screen.click("button:Delete…");
    screen.find("button:Delete for good");
    assert_eq!(screen.query("SELECT count(*) FROM game"), "5");
    screen.click("button:Delete for good");
    expect_rows(&screen, "5 2 1");
    screen.expect("SELECT id FROM game ORDER BY id", "1 2 5");
}

#[test]
fn a_stored_game_shows_its_notes_and_takes_more_while_the_game_in_play_stays() {
    let screen = with_known_games();
    open_game(&screen, 1, "headline:At the start");
    screen.expect_remark("in a box at the opera");
    screen.keys("Right Next");
    screen.find("headline:After 1... e5");
    screen.click("move:(3... exd4");
    screen.find("headline:After 3... exd4");
    screen.keys("Right Right");
    screen.find("headline:After 4... Nf6");
    screen.click_all("b1 c3");
    screen.find("headline:After 5. Nc3");
    let stored = "SELECT count(*) FROM move_comment WHERE text LIKE '3... exd4%5. Nc3'";
    screen.expect(stored, "1");
    screen.click("button:Back to the game");
    screen.find("headline:After 3. d4");
    screen.keys("ctrl+z");
    screen.expect(stored, "0");
    screen.find("headline:After 4... Nf6");
    screen.keys("ctrl+z");
    screen.expect_remark("not the game in play");

    open_game(&screen, 2, "move:5. Nxe5 3:30");
    screen.click("move:5. Nxe5 3:30");
    screen.expect_remark("The queen sacrifice");
    screen.find("time:3:30 White");
    screen.find("time:4:35 Black");
    screen.click("button:Close");
    screen.find("headline:White to move");
    assert_eq!(screen.query("SELECT game_id FROM position"), "5");
    assert_eq!(screen.query("SELECT plies FROM game ORDER BY id"), "33 13 4 10 0");
}

#[test]
fn playing_on_from_a_line_starts_a_new_game_with_its_moves() {
    let screen = with_known_games();
    open_game(&screen, 3, "headline:At the start");
    screen.keys("Next Next");
    screen.click_all("e2 e4");
    screen.find("headline:After 2. e4");
    screen.menu('m', 'l');
    screen.expect_log("f2f3 e7e5 e2e4");
    assert_eq!(
        screen.query("SELECT name FROM player WHERE game_id = 6 ORDER BY seat"),
        "Computer Player"
    );
    assert_eq!(
        screen.query("SELECT san FROM move_log WHERE game_id = 3 ORDER BY ply"),
        "f3 e5 g4 Qh4#"
    );
}

#[test]
fn the_explorer_counts_results_plays_a_move_and_opens_a_game_where_it_got_there() {
    let screen = with_known_games();
    screen.keys("ctrl+5");
    screen.find("explorer:d4 1 0/1/0");
    screen.find("explorer:f3 1 0/0/1");
    screen.click("explorer:e4 2 2/0/0");
    screen.expect_log("e2e4");
    screen.find("explorer:e5 2 2/0/0");
    screen.click("explorer:game 1");
    screen.find("headline:After 1. e4");
    screen.click("explorer:e5 2");
    screen.find("headline:After 1... e5");
    screen.expect_log("e2e4");
}

#[test]
fn a_review_marks_the_blunder_and_its_graph_and_better_move_can_be_clicked() {
    let screen = with_known_games();
    open_game(&screen, 3, "headline:At the start");
    screen.keys("ctrl+6");
    screen.choose("choice:Effort", "Up Up");
    screen.click("button:Review");
    screen.find("job:Reviewed game 3");
    screen.expect("SELECT ply FROM move_review WHERE judgement = 'blunder'", "3");
    screen.click("graph:");
    screen.find("headline:After 1... e5");
    screen.expect_remark("White played g4?? here");
    let better = screen.query("SELECT best_san FROM move_review WHERE ply = 3");
    screen.click("review:2. g4??");
    screen.click(&format!("review:better {better}"));
    screen.find("button:Back to the game");
}

#[test]
fn a_review_can_be_cancelled() {
    let screen = with_known_games();
    open_game(&screen, 1, "headline:At the start");
    screen.keys("ctrl+r");
    screen.click("job-button:Cancel");
    screen.find("job:Reviewed ");
    let done = screen.query("SELECT count(*) FROM move_review");
    screen.find(&format!("job:Reviewed {done} of the 33 plies"));
}
