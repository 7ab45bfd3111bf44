//! The Table pane, and what the SQL pane makes of an answer.

use itertools::Itertools;

use crate::window::archive::with_known_games;
use crate::window::screen::{Screen, wait_for};

fn ask(screen: &Screen, sql: &str) {
    screen.keys("ctrl+3");
    screen.find("pane:Sql");
    screen.type_text(sql);
    screen.keys("ctrl+Return");
}

/// What follows `kind` in each control's name, in the order of the alphabet.
fn all(screen: &Screen, kind: &str) -> Vec<String> {
    let rest = |name: &str| name.strip_prefix(kind).map(str::to_owned);
    screen.controls().iter().filter_map(|it| rest(&it.0)).sorted().collect()
}

#[track_caller]
fn expect_all(screen: &Screen, kind: &str, wanted: &[&str]) {
    wait_for(|| all(screen, kind), |seen| seen == wanted);
}

#[test]
fn the_table_follows_the_position_on_show_and_gives_its_query() {
    let screen = with_known_games();
    screen.click_all("e2 e4");
    screen.find("table:4|·|·|·|·|P|·");
    screen.drag("divider:panel", "e4");
    screen.find("table:4|Open|Open|Open|Open|W Pawn|Open");
    screen.find("source:SELECT * FROM board");
    screen.keys("Prior");
    screen.find("table:4|Open|Open|Open|Open|Open|Open");
    screen.find("source:SELECT * FROM past_board WHERE game_id = 5 AND ply = 0");

    screen.keys("ctrl+o");
    screen.click("row:3|");
    screen.keys("Return");
    screen.find("pane:Notes");
    screen.keys("ctrl+1 Next");
    screen.find("table:3|Open|Open|Open|Open|Open|W Pawn");
    screen.find("source:SELECT * FROM past_board WHERE game_id = 3 AND ply = 1");
    screen.click_all("a7 a6");
    screen.find("table:6|B Pawn|Open");
    screen.find("source:SELECT * FROM move_comment WHERE game_id = 3");
}

#[test]
fn the_tables_are_those_that_the_reference_offers_and_the_users_own() {
    let screen = Screen::two_people("chess", "");
    screen.keys("ctrl+3");
    screen.click("tab:Tables");
    screen.find("name:board.h");
    let broken =
        "CREATE TABLE gone (x); CREATE VIEW my_view AS SELECT * FROM gone; DROP TABLE gone";
    screen.connect().execute_batch(broken).unwrap();
    ask(&screen, "CREATE TEMP TABLE my_notes (note)");
    screen.find("name:my_notes.note");

    let (_, own) = include_str!("../../docs/sql.md").split_once("### rankfile's own").unwrap();
    let own = own.lines().take_while(|line| !line.starts_with('#'));
    let own = own.filter_map(|row| row.split('|').nth(2)).join("");
    let names = screen.query(
        "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')
         AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'rankfile_*'",
    );
    let offered = names.split(' ').filter(|name| !own.contains(&format!("`{name}`")));
    let listed = all(&screen, "name:").into_iter().filter(|name| !name.contains('.'));
    assert_eq!(listed.collect_vec(), offered.chain(["my_notes"]).sorted().collect_vec());
}

#[test]
fn a_query_is_put_together_by_clicks_on_names() {
    let screen = Screen::two_people("chess", "");
    let table = r#"CREATE TABLE "a @b" ("order", plain); INSERT INTO "a @b" VALUES ('x', 'y')"#;
    screen.connect().execute_batch(table).unwrap();
    screen.keys("ctrl+3");
    screen.click("tab:Tables");
    screen.click(r#"name:"a @b""#);
    screen.find(r#"query:SELECT * FROM "a @b""#);
    screen.keys("ctrl+a");
    screen.type_text("SELECT");
    screen.click(r#"name:"a @b".plain"#);
    screen.click(r#"name:"a @b"."order""#);
    screen.find(r#"query:SELECT plain, "order""#);
    screen.type_text(" FROM");
    screen.click(r#"name:"a @b""#);
    screen.find(r#"query:SELECT plain, "order" FROM "a @b""#);
    screen.keys("ctrl+Return");
    screen.find("answer:y|x");
}

#[test]
fn a_row_with_a_game_opens_it_at_its_ply_and_the_answer_stays() {
    let screen = with_known_games();
    ask(&screen, "SELECT san, game_id, ply FROM move_log WHERE san LIKE '%#' ORDER BY game_id");
    screen.click("answer:Qh4#|3|4");
    screen.find("headline:Black wins by checkmate");
    screen.keys("shift+F3");
    screen.find("mark:d5 LastMove");
    screen.click("answer:Rd8#");
    screen.find("mark:d8 LastMove");

    ask(&screen, "SELECT game_id, min(ply) FROM move_log WHERE game_id = 2 AND captured NOT NULL");
    screen.click("answer:2|9");
    screen.find("headline:After 5. Nxe5");
    ask(&screen, "SELECT id FROM game UNION SELECT 99");
    screen.click("answer:1");
    screen.find("headline:At the start");
    screen.click("answer:99");
    screen.expect_remark("no game 99");
    assert_eq!(screen.query("SELECT game_id FROM position"), "5");
}

#[test]
fn squares_are_lit_and_shaded_by_their_numbers_on_any_board() {
    for game in ["chess", "shogi", "glinski"] {
        let screen = Screen::two_people(game, "");
        ask(&screen, "SELECT 'e4' AS square, 10 UNION VALUES ('e5', 30), ('f5', 14), ('z9', 99)");
        expect_all(&screen, "light:", &["e4 0.0 [10]", "e5 1.0 [30]", "f5 0.2 [14]"]);
        screen.click("answer:e5");
        screen.find("light:e5 1.0 [30] chosen");
        let lit = screen.pixels();
        screen.keys("Escape");
        expect_all(&screen, "light:", &[]);
        assert!(screen.pixels() != lit);
    }
}

#[test]
fn a_row_of_a_position_lights_only_that_positions_squares() {
    let screen = with_known_games();
    ask(&screen, "SELECT game_id, ply, origin, target FROM move_log WHERE game_id = 3 AND ply < 3");
    expect_all(&screen, "light:", &["e5 0.5 []", "f3 0.5 []"]);
    screen.click("answer:3|2");
    screen.find("headline:After 1... e5");
    expect_all(&screen, "light:", &["e5 0.5 [] chosen", "e7 0.5 [] chosen"]);
    screen.keys("ctrl+1");
    expect_all(&screen, "light:", &[]);
}

#[test]
fn an_answer_is_drawn_as_a_curve_dots_or_bars_which_can_be_clicked() {
    let screen = with_known_games();
    ask(&screen, "SELECT game_id, ply, length(san) AS n, side FROM move_log WHERE game_id = 3");
    screen.find("sql:4 rows");
    screen.click("tab:Chart");
    expect_all(&screen, "chart:", &["curve 1, 2", "curve 2, 2", "curve 3, 2", "curve 4, 4"]);
    let (low, high) = (screen.find("chart:curve 3"), screen.find("chart:curve 4"));
    assert!(low.1 < high.1 && low.2 > high.2);
    screen.click("chart:curve 3");
    screen.find("headline:After 2. g4");
    screen.choose("across:ply", "Down Down");
    expect_all(&screen, "chart:", &["bar B, 2", "bar B, 4", "bar W, 2", "bar W, 2"]);

    ask(&screen, "VALUES (2, -1.5), (1, 1e308), (3, NULL), (4, -1e308), (5, 1e999)");
    expect_all(&screen, "chart:", &["dot 1, 1.0e308", "dot 2, -1.5", "dot 4, -1.0e308"]);
    ask(&screen, "SELECT 'no numbers'");
    screen.find("answer:no numbers");
}

#[test]
fn a_write_to_a_view_is_not_said_to_have_changed_nothing() {
    let screen = with_known_games();
    ask(&screen, "UPDATE game_list SET event = 'Open' WHERE id < 3");
    screen.find("sql:The change is made");
    screen.expect("SELECT count(*) FROM game_list WHERE event = 'Open'", "2");
}
