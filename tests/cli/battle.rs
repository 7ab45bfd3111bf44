//! Health, auras, move points and several sides, in the commands, the tables and the CSV log.

use std::fs;

use crate::harness::{Desk, assert_has};

const SKIRMISH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/games/skirmish.toml");
const MELEE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/games/melee.toml");

/// White's rook has a clear file to the guard, and no aura.
const OPEN_FILE: &str = "k5/3g2/6/6/4I1/3R1K w - - 0 1";

fn open_file() -> Desk {
    let desk = Desk::empty();
    desk.run(["new", SKIRMISH, "--fen", OPEN_FILE]);
    desk
}

fn health(desk: &Desk, square: &str) -> String {
    desk.sql(&format!("SELECT health FROM square WHERE square = '{square}'"))
}

fn effects(desk: &Desk, table_and_filter: &str) -> String {
    desk.sql(&format!(
        "SELECT kind, piece, square, amount, health FROM {table_and_filter} ORDER BY number"
    ))
}

#[test]
fn a_repelled_blow_is_foretold_logged_shown_and_undone() {
    let desk = open_file();
    assert_eq!(effects(&desk, "legal_effect WHERE move = 'd1d5'"), "wound|Guard|d5|2|8");
    assert_eq!(
        desk.sql("SELECT repelled, cost, captured FROM legal_move WHERE move = 'd1d5'"),
        "1|1|"
    );
    assert_has(&desk.run("move d1d5"), "wounds the guard on d5 by 2 (8 left)");
    assert_eq!(effects(&desk, "move_effect"), "wound|Guard|d5|2|8");
    assert_eq!([health(&desk, "d5"), health(&desk, "d1")], ["8", "6"]);
    assert_has(&desk.run("show"), "Black: health 12/14 (Guard d5 8/10)");
    let row = &desk.csv()[0];
    assert_eq!(
        ["effects", "damage", "healing", "health", "repelled"].map(|column| &*row[column]),
        ["wound B Guard d5 amount=2 health=8", "2", "", "d5=8", "1"]
    );
    desk.run("undo");
    assert_eq!(health(&desk, "d5"), "10");
}

#[test]
fn one_move_captures_and_wounds_with_an_effect_for_each() {
    let desk = Desk::with(SKIRMISH);
    desk.sql("UPDATE square SET health = 2 WHERE square = 'a3'; UPDATE board SET a = 'B Guard' WHERE rank = 4");
    desk.run("move a1a4");
    assert_eq!(effects(&desk, "move_effect"), "capture|Pawn|a3|2|0\nwound|Guard|a4|0|10");
}

#[test]
fn a_heal_stops_at_full_health() {
    let desk = open_file();
    desk.sql("UPDATE square SET health = 3 WHERE square = 'd1'");
    desk.run("show");
    let heal = desk.sql("SELECT move FROM legal_effect WHERE kind = 'heal' AND square = 'd1'");
    desk.run(["move", &heal]);
    assert_eq!(effects(&desk, "move_effect"), "heal|Rook|d1|3|6");
    assert_eq!(desk.csv()[1]["healing"], "3");
}

#[test]
fn health_written_from_outside_is_an_edit_that_undoes_and_replays() {
    let desk = open_file();
    desk.sql("UPDATE square SET health = 2 WHERE square = 'd5'");
    assert_eq!(desk.sql("SELECT count(*) FROM legal_effect"), "0");
    assert_has(&desk.run("move d1d5"), "takes the guard");
    assert_eq!(desk.log(), "edit d1d5");
    assert_eq!(desk.csv()[0]["health"], "d5=2");
    desk.run("undo");
    assert_eq!(health(&desk, "d5"), "2");
    desk.run("undo");
    assert_eq!(health(&desk, "d5"), "10");
    desk.run("redo");
    assert_eq!(health(&desk, "d5"), "2");
}

#[test]
fn health_outside_a_pieces_range_is_refused() {
    let desk = open_file();
    for (square, health) in
        [("d5", "0"), ("d5", "11"), ("d5", "2.5"), ("d5", "NULL"), ("d5", "'x'"), ("c3", "1")]
    {
        let update = format!("UPDATE square SET health = {health} WHERE square = '{square}'");
        assert_has(&desk.refused(&update), "from 1 to");
    }
    assert_eq!(desk.fen(), OPEN_FILE);
}

#[test]
fn a_changed_cell_has_full_health_until_another_is_written() {
    let (wound, rook) = (
        "UPDATE square SET health = 2 WHERE square = 'd5'",
        "UPDATE board SET d = 'B Rook' WHERE rank = 5",
    );
    let emptied_and_refilled =
        "UPDATE board SET d = 'Open' WHERE rank = 5; UPDATE board SET d = 'B Guard' WHERE rank = 5";
    for (edits, expected) in
        [([wound, rook], "6"), ([rook, wound], "2"), ([wound, emptied_and_refilled], "10")]
    {
        for look_between in [false, true] {
            let desk = open_file();
            desk.sql(edits[0]);
            if look_between {
                desk.run("show");
            }
            desk.sql(edits[1]);
            assert_eq!(health(&desk, "d5"), expected, "{edits:?}");
            desk.run("show");
            assert_eq!(health(&desk, "d5"), expected, "{edits:?}");
        }
    }
}

#[test]
fn health_written_after_a_fen_applies_to_the_new_position() {
    let desk = open_file();
    desk.sql("UPDATE position SET fen = 'k5/3r2/6/6/6/5K w - - 0 1'; UPDATE square SET health = 4 WHERE square = 'd5'");
    assert_eq!(desk.fen(), "k5/3(r^4)2/6/6/6/5K w - - 0 1");
    desk.sql("UPDATE position SET fen = 'k5/6/6/6/6/5K w - - 0 1'; UPDATE square SET health = 5 WHERE square = 'd5'");
    assert_has(&desk.warnings("show"), "d5 holds no piece that can have health 5");
}

#[test]
fn the_tables_hold_stats_and_auras() {
    let desk = Desk::with(SKIRMISH);
    let kinds = "SELECT health, damage, healing, armour, spy FROM piece_kind WHERE cell IN ('B Guard', 'B Spy')";
    assert_eq!(desk.sql(kinds), "10|3|0|[3,1,0,0,0,0,0,1]|0\n1|1|0|[0,0,0,0,0,0,0,0]|1");
    assert_eq!(desk.sql("SELECT * FROM aura"), "Banner||boost|friends|1|0|1");
    assert_eq!(desk.sql("SELECT * FROM aura_effect"), "c2|d1|boost|1|0|1");
    let rule = "SELECT DISTINCT cost, multiplier, splash, passes_enemies FROM move_rule WHERE piece = 'Juggernaut'";
    assert_eq!(desk.sql(rule), "1|1.0|0|1");
}

#[test]
fn reach_passes_only_so_many_pieces_and_takes_a_spy_for_a_friend() {
    let desk = Desk::with(SKIRMISH);
    let file = |file: &str| {
        let sql = format!(
            "SELECT status FROM reach WHERE origin = '{file}1' AND target LIKE '{file}_' ORDER BY step"
        );
        desk.sql(&sql).replace('\n', " ")
    };
    assert_eq!(file("a"), "Open Capture Capture Blocked Blocked");
    assert_eq!(file("d"), "Open Open Blocked Blocked Blocked");
}

#[test]
fn a_turn_has_several_moves_and_a_round_several_turns() {
    let desk = Desk::with(MELEE);
    assert_has(&desk.run("move c1c2"), "White to move, 1 move point left");
    assert_eq!(desk.sql("SELECT side_to_move, points_left FROM position"), "W|1");
    assert_has(&desk.run("move 0000 a3b3 b3b2 c7c6 0000 g3f3 0000 d1d2"), "1. Red Gcc6");
    let log = desk.sql("SELECT group_concat(turn || side, ' ') FROM move_log");
    assert_eq!(log, "1W 1W 1B 1B 1R 1R 1U 1U 2W");
}

#[test]
fn a_beaten_sides_pieces_leave_the_board() {
    let desk = Desk::with(MELEE);
    desk.run("move c1a3");
    assert_has(&desk.run("show"), "Black: health 4/4; 1 loss left");
    assert_has(&desk.run("move a3a4"), "takes Black's guard on a4, puts Black out");
    assert_eq!(
        effects(&desk, "move_effect WHERE ply = 2"),
        "capture|Guard|a4|2|0\nretire|Guard|a5||0"
    );
    assert_eq!(desk.sql("SELECT side FROM player WHERE out"), "B");
    assert_has(&desk.run("show"), "Black is out");
    assert_has(&desk.fail("resign --side black"), "Black is already out");
}

#[test]
fn one_who_resigns_is_out_and_the_rest_play_on() {
    let desk = Desk::empty();
    desk.run(["new", MELEE, "--white", "Ann", "--player", "red=Cy", "--player", "U==A1"]);
    let start = desk.fen();
    assert_eq!(desk.run("resign"), "White is out\nBlack to move, 2 move points left");
    desk.run("move a3b3");
    assert_has(&desk.run("resign --side R"), "Black to move, 1 move point left");
    assert_eq!(desk.log(), "resign a3b3 resign");
    assert_eq!(desk.sql("SELECT count(*) FROM move_effect WHERE kind = 'retire'"), "6");

    let before_the_end = desk.fen();
    assert_eq!(desk.run("resign"), "Black wins by resignation");
    let row = &desk.csv()[2];
    assert_eq!(
        ["kind", "player", "red", "blue", "green", "winner", "fen"].map(|column| &*row[column]),
        ["resign", "Cy", "Cy", "'=A1", "", "Black", &before_the_end]
    );
    (0..4).for_each(|_| drop(desk.run("undo")));
    assert_eq!(desk.fen(), start);
    (0..3).for_each(|_| drop(desk.run("redo")));
    assert_eq!(desk.fen(), before_the_end);
}

#[test]
fn watch_plays_every_move_of_every_side_that_the_computer_has() {
    let desk = Desk::with(MELEE);
    let _watch = desk.watch();
    desk.run("move c1c2 0000");
    desk.wait_for(
        "SELECT side_to_move = 'W' OR (SELECT out FROM player WHERE side = 'W') FROM position",
        "1",
    );
    assert_ne!(
        desk.sql("SELECT count(*) FROM move_log WHERE side <> 'W' AND score IS NOT NULL"),
        "0"
    );
}

#[test]
fn a_games_pictures_and_rules_outlive_their_files() {
    let desk = Desk::empty();
    let shield =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>"#;
    let rules = fs::read_to_string(SKIRMISH)
        .unwrap()
        .replace("[pieces.Guard]", "[pieces.Guard]\npicture = \"mine\"");
    fs::write(desk.path("mine.svg"), shield).unwrap();
    fs::write(desk.path("mine.toml"), rules + "[pictures]\nmine = \"mine.svg\"\n").unwrap();
    desk.run(["new", "mine.toml", "--fen", OPEN_FILE]);
    ["mine.svg", "mine.toml"]
        .into_iter()
        .for_each(|file| fs::remove_file(desk.path(file)).unwrap());
    assert_has(&desk.run("move d1d5"), "8 left");
    assert_has(&desk.sql("SELECT text FROM game_file"), "data:image/");
}

#[test]
fn among_several_sides_one_whose_time_runs_out_is_out_and_the_rest_play_on() {
    let desk = Desk::empty();
    desk.run([
        "new", MELEE, "--clock", "0.1", "--player", "B=Bo", "--player", "R=Cy", "--player", "U=Di",
    ]);
    desk.run("move c1c2 0000");
    let _watch = desk.watch();
    desk.wait_for("SELECT winner, termination FROM game", "White|time forfeit");
    assert_eq!(
        desk.sql("SELECT side, reason FROM move_log WHERE kind = 'resign'"),
        "B|time forfeit\nR|time forfeit"
    );
}
