//! The game as a tree: side lines, comments and drawings, analysis, and a scoresheet.

use super::screen::Screen;

const NOTES: &str = "SELECT ply || ':' || text FROM move_comment ORDER BY game_id, ply, number";

fn after(moves: &str) -> Screen {
    let screen = Screen::two_people("chess", "");
    screen.command(&[&["move"], &moves.split(' ').collect::<Vec<_>>()[..]].concat());
    screen.find(&format!("mark:{}", &moves[moves.len() - 2..]));
    screen
}

#[test]
fn a_side_line_is_made_annotated_promoted_and_taken_back() {
    let screen = after("e4 e5 Nf3 Nc6");
    screen.keys("Left");
    screen.point_at("d4");
    screen.xdotool(&["click", "4"]);
    screen.find("headline:After 1... e5");
    screen.click_all("f2 f4");
    screen.find("headline:After 2. f4");
    screen.enter("!?");
    screen.find("move:(2. f4!?)");
    screen.keys("ctrl+k");
    screen.find("move:editor");
    screen.enter("Bold & @risky");
    screen.find("move:{@risky}");
    screen.drag_with("3", "e5", "f4");
    screen.find("shape:");
    screen.expect(NOTES, "3:2. f4 $5 {Bold & @risky} {[%cal Ge5f4]}");
    screen.expect_log("e2e4 e7e5 g1f3 b8c6");

    screen.click("button:Promote");
    screen.expect_log("e2e4 e7e5 f2f4");
    screen.find("move:(2. Nf3)");
    screen.keys("ctrl+z");
    screen.expect_log("e2e4 e7e5 g1f3 b8c6");
    screen.click("move:(2. f4");
    screen.find("headline:After 2. f4");
    screen.keys("Delete");
    screen.expect(NOTES, "");
    screen.find("headline:After 1... e5");
    screen.keys("ctrl+z");
    screen.find("move:(2. f4!?)");
}

#[test]
fn two_quick_right_clicks_on_a_move_open_one_menu() {
    let mut screen = after("e4 e5");
    screen.point_at("move:1. e4");
    screen.xdotool(&["click", "--repeat", "2", "--delay", "0", "3"]);
    screen.wait_for_windows(3);
    screen.pixels();
    screen.keys("Down Down Down Down Down Return");
    screen.wait_for_windows(2);
    screen.find("move:1. e4!");
    screen.quit();
}

#[test]
fn on_the_analysis_board_a_line_is_played_by_a_click_and_nobody_answers() {
    let screen = Screen::with_game(&["chess", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]);
    screen.keys("ctrl+shift+a");
    screen.expect("SELECT level FROM player JOIN position USING (game_id)", "");
    screen.click("line:1 1.");
    screen.expect_log("a1a8");
    screen.expect("SELECT game_id FROM move_log", "2");
}

#[test]
fn a_scoresheet_is_entered_and_a_wrong_move_in_it_replaced() {
    let screen = Screen::two_people("chess", "");
    screen.menu('g', 'e');
    screen.find("details:white;");
    screen.enter("North\t18x0\tSouth\t\tClub night");
    screen.find("note:A rating is a whole number");
    screen.click("details:white_elo;");
    screen.keys("ctrl+a");
    screen.enter("1800");
    screen.point_at("headline:");
    for (count, text) in (1..).zip(["e4", "e6", "Nf3", "Nc6"]) {
        screen.enter(text);
        screen.expect("SELECT count(*) FROM move_log", &count.to_string());
        screen.find(&format!("mark:{}", &text[text.len() - 2..]));
    }
    screen.click("move:1. e4");
    screen.find("headline:After 1. e4");
    screen.enter("e5");
    screen.click("button:Replace");
    screen.expect_log("e2e4 e7e5 g1f3 b8c6");
    screen.expect(
        "SELECT white || white_elo || event FROM game_list WHERE id = 2",
        "North1800Club night",
    );
    assert_eq!(screen.query(NOTES), "");
}

#[test]
fn setting_up_starts_from_the_position_on_show_with_its_rights() {
    let screen = after("e4 a6 e5 d5 Nf3");
    screen.keys("Left");
    screen.find("headline:After 2... d5");
    screen.keys("ctrl+u");
    screen.click("tick:White, towards h1");
    screen.click("button:Play from here");
    let fen = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w Qkq d6 0 3";
    screen.expect("SELECT start_fen FROM game WHERE id = 2", fen);
}

#[test]
fn undo_on_the_new_game_page_leaves_the_game_alone() {
    let screen = after("e4 e5");
    screen.keys("ctrl+n");
    screen.find("page:NewGame");
    screen.keys("ctrl+z Escape");
    screen.find("page:Board");
    screen.click_all("g1 f3");
    screen.expect_log("e2e4 e7e5 g1f3");
}

#[test]
fn a_rematch_changes_sides() {
    let screen = Screen::with_game(&["chess", "--white", "North", "--black", "South"]);
    screen.command(&["move", "f3", "e5", "g4", "Qh4#"]);
    screen.click("button:Rematch");
    screen.expect("SELECT white FROM game_list ORDER BY id", "North South");
}
