//! What the other games ask of the tables: hands, states, holes, many victims, odd boards.

use std::fs;

use itertools::Itertools;

use crate::harness::{Desk, START, assert_has};

const HELD: &str = "SELECT * FROM hand WHERE count > 0";

#[test]
fn a_capture_fills_the_hand_and_a_drop_empties_it() {
    let desk = Desk::with("shogi");
    assert_eq!(desk.sql("SELECT count(*), sum(count) FROM hand"), "14|0");
    desk.run("move c3c4 g7g6 b2h8+ g9h8");
    assert_eq!(desk.sql(HELD), "B|Bishop|1\nW|Bishop|1");
    assert_has(&desk.run("show"), "Sente holds Bishop");
    desk.run("move B@e5");
    assert_eq!(desk.sql(HELD), "B|Bishop|1");
    let drop = "SELECT side, piece, origin IS NULL, target FROM move_log WHERE ply = 5";
    assert_eq!(desk.sql(drop), "W|Bishop|1|e5");
}

#[test]
fn a_hand_is_writable_like_the_board() {
    let desk = Desk::with("crazyhouse");
    desk.sql("UPDATE hand SET count = 2 WHERE side = 'W' AND piece = 'Knight'");
    assert_eq!(desk.sql("SELECT count(*) FROM legal_move"), "0");
    desk.sql("INSERT INTO hand VALUES ('B', 'Queen', 1), ('B', 'Pawn', 3)");
    desk.run("move N@e4");
    assert_eq!(desk.sql(HELD), "B|Pawn|3\nB|Queen|1\nW|Knight|1");
    desk.sql("DELETE FROM hand WHERE piece = 'Queen'; REPLACE INTO hand VALUES ('B', 'Pawn', 1)");
    desk.run("show");
    assert_eq!(
        (desk.sql(HELD), desk.log()),
        ("B|Pawn|1\nW|Knight|1".into(), "edit N@e4 edit".into())
    );
    (0..3).for_each(|_| drop(desk.run("undo")));
    assert_eq!(desk.sql("SELECT count(*), sum(count) FROM hand"), "10|0");
}

#[test]
fn a_hand_refuses_what_it_cannot_hold() {
    let desk = Desk::with("shogi");
    let before = desk.dump();
    for count in ["-1", "1.5", "'two'", "NULL", "1000"] {
        assert_has(&desk.refused(&format!("UPDATE hand SET count = {count}")), "whole number");
    }
    for row in ["'W', 'King', 1", "'W', 'Tokin', 1", "'W', 'Queen', 1", "'X', 'Pawn', 1"] {
        assert_has(&desk.refused(&format!("INSERT INTO hand VALUES ({row})")), "no hand can hold");
    }
    desk.refused("UPDATE hand SET piece = 'King' WHERE piece = 'Pawn'");
    assert_eq!(desk.dump(), before);
}

#[test]
fn a_shogi_position_can_be_written_as_sfen() {
    let desk = Desk::with("shogi");
    desk.sql("UPDATE position SET fen = '4k4/9/9/9/9/9/9/9/4K4 w G2p 2'");
    desk.run("show");
    assert_eq!(desk.sql("SELECT side_to_move FROM position"), "B");
    assert_eq!(desk.sql(HELD), "B|Pawn|2\nW|Gold|1");
}

#[test]
fn the_winner_goes_by_the_sides_own_name() {
    let desk = Desk::empty();
    desk.run("new shogi-rook --player gote=Ann");
    assert_eq!(desk.sql("SELECT side_to_move FROM position"), "B");
    desk.run("resign");
    let row = &desk.csv()[0];
    assert_eq!([&row["black"], &row["winner"]], ["Ann", "Sente"]);
}

#[test]
fn a_promoted_pieces_move_is_no_formula_in_the_csv() {
    let desk = Desk::game_at("shogi", "4k4/9/9/9/9/9/9/9/K6+R1[] w - - 0 1");
    desk.run("move h1h2");
    assert_eq!(desk.csv()[0]["san"], "'+Rh2");
}

#[test]
fn a_state_is_in_the_cells_text_and_can_be_edited_there() {
    let desk = Desk::with("rotary");
    assert_eq!(desk.sql("SELECT a FROM board WHERE rank = 1"), "W Rook N");
    assert_has(&desk.refused("UPDATE board SET a = 'W Rook UP' WHERE rank = 1"), "no piece");
    desk.sql("UPDATE board SET a = 'W Rook NE' WHERE rank = 1");
    assert_eq!(desk.sql("SELECT piece, state FROM square WHERE square = 'a1'"), "Rook|NE");
    desk.run("move a1a1=E");
    assert_eq!(desk.sql("SELECT piece, becomes FROM move_log WHERE ply = 2"), "Rook|Rook E");
    assert_eq!(desk.sql("SELECT a FROM board WHERE rank = 1"), "W Rook E");
}

#[test]
fn a_hole_is_null_and_stays_so() {
    let desk = Desk::with("rollerball");
    assert_eq!(desk.sql("SELECT b, c IS NULL FROM board WHERE rank = 4"), "Open|1");
    assert_eq!(desk.sql("SELECT count(*) FROM square"), "40");
    for text in ["Open", "W Rook"] {
        let fill = format!("UPDATE board SET c = '{text}' WHERE rank = 4");
        assert_has(&desk.refused(&fill), "no cell there");
    }
    desk.sql("UPDATE board SET b = 'W Rook', c = NULL WHERE rank = 4");
    assert_has(&desk.fen(), "/1R***2/");
}

#[test]
fn square_has_each_cells_true_coordinates() {
    let desk = Desk::with("chess-4d");
    assert_eq!(desk.sql("SELECT coordinates FROM square WHERE square = 'c5'"), "[3,1,1,2]");
    let axes = "SELECT count(DISTINCT coordinates), max(coordinates ->> 0), max(coordinates ->> 3) FROM square";
    assert_eq!(desk.sql(axes), "64|4|2");
}

#[test]
fn a_move_with_several_victims_has_an_effect_for_each() {
    let desk = Desk::game_at("ultima", "7k/8/8/8/Pp1pP3/8/2P5/K7 w - - 0 1");
    desk.run("move c2c4");
    let effects = desk.sql("SELECT kind, side, piece, square FROM move_effect ORDER BY square");
    assert_eq!(effects, "capture|B|Pawn|b4\ncapture|B|Pawn|d4");
    assert_eq!(desk.csv()[0]["captured"], "Pawn, Pawn");
}

#[test]
fn a_pass_is_a_row_of_its_own_kind_and_no_number_in_the_csv() {
    let desk = Desk::empty();
    fs::write(desk.path("lazy.toml"), "format = 1\nextend = \"chess\"\npass = \"always\"\n")
        .unwrap();
    desk.run("new lazy.toml");
    desk.sql("INSERT INTO move_request (move) VALUES ('0000')");
    desk.run("move e5");
    assert_eq!(desk.sql("SELECT kind, move, piece FROM move_log WHERE ply = 1"), "pass|0000|");
    assert_eq!(desk.csv()[0]["move"], "'0000");
}

#[test]
fn chess960_starts_by_number_or_at_random() {
    let desk = Desk::empty();
    let first_rank = |command: &str| {
        desk.run(command);
        desk.fen().split(['/', ' ']).nth(7).unwrap().to_owned()
    };
    assert_has(START, &first_rank("new chess960 --number 518"));
    assert_eq!(first_rank("new chess960 --number 0"), "BBQNNRKR");
    assert_eq!(first_rank("new chess960 --seed 4"), first_rank("new chess960 --seed 4"));
    assert!(!(0..5).map(|_| first_rank("new chess960")).all_equal());
    assert_has(&desk.fail("new chess960 --number 960"), "0 to 959");
}

#[test]
fn the_board_is_as_wide_as_the_game_even_where_a_file_is_an_sql_word() {
    let desk = Desk::chess();
    let rank = |first: &str| format!("{first}{}\n", " .".repeat(49));
    let start = [rank("k"), rank("."), rank("."), rank("K")].concat();
    let game = format!(
        "format = 1\n[board]\nstart = '''\n{start}'''\n[pieces.King]\nmoves = 'K'\nroyal = true\n[pieces.Rook]\nmoves = 'R'\n"
    );
    fs::write(desk.path("wide.toml"), game).unwrap();
    desk.run("new wide.toml");
    desk.sql("UPDATE board SET \"as\" = 'W Rook' WHERE rank = 2");
    desk.run("move as2as4");
    assert_eq!(desk.sql("SELECT \"as\" FROM board WHERE rank = 4"), "W Rook");
    assert_eq!(desk.sql("SELECT target FROM reach WHERE status = 'Capture'"), "a4");
    desk.run("open 1");
    assert_eq!(desk.sql("SELECT count(*) FROM pragma_table_info('board')"), "9");
}

#[test]
fn every_listed_game_passes_check_without_a_warning() {
    let desk = Desk::empty();
    for line in desk.run("variants").lines() {
        assert_eq!(desk.warnings(["check", line.split(' ').next().unwrap()]), "", "{line}");
    }
}

#[test]
fn one_who_plays_alone_is_told_of_a_loss() {
    let desk = Desk::empty();
    let rules = r#"(game (title "Plank") (players Walker) (turn-order Walker)
        (board (grid (start-rectangle 0 0 9 9) (dimensions ("a" (9 0)) ("2/1" (0 9))) (directions (n 0 -1))))
        (piece (name Man) (moves (n add))) (board-setup (Walker (Man a1)))
        (loss-condition (Walker) (absolute-config Man (a2))))"#;
    fs::write(desk.path("plank.zrf"), rules).unwrap();
    desk.run("new plank.zrf");
    assert_has(&desk.run("move a1a2"), "Walker loses");
}
