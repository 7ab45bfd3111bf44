//! `backup` and `verify`, and what a stored game keeps however it is handled.

use std::fs;

use itertools::Itertools;

use crate::harness::{Background, Desk, assert_has, eventually};

const GAMES: &str = r#"[White "Ann"]
[Black "Bob"]
[Date "1950.03.??"]

1. e4 d5 2. exd5 $1 {Takes.} (2. e5) Qxd5 3. Nc3 1-0

[Event "Past a repetition"]

1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 Z0 6. d4 0-1

[Event "Won at a repetition"]

1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1-0

[Event "Left open at a repetition"]

1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 *
"#;

fn imported() -> Desk {
    let desk = Desk::empty();
    fs::write(desk.path("games.pgn"), GAMES).unwrap();
    desk.run("import games.pgn");
    desk
}

/// Runs SQL with every guard dropped, as rankfile's own triggers would refuse it.
fn tamper(desk: &Desk, sql: &str) {
    let drops =
        desk.sql("SELECT 'DROP TRIGGER ' || name || ';' FROM sqlite_schema WHERE type = 'trigger'");
    desk.sql(&format!("BEGIN; {drops} {sql}; COMMIT"));
}

fn faults(desk: &Desk) -> String {
    let output = desk.command("verify").output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn an_imported_game_keeps_its_moves_and_its_result_when_it_is_opened() {
    let desk = imported();
    let before = desk.run("export csv");
    assert_has(&desk.run("open 3"), "White wins");
    for id in ["1", "4", "2"] {
        desk.run(["open", id]);
    }
    assert_has(&desk.log(), "f6g8 e2e4 0000 d2d4");
    assert_eq!(desk.run("export csv"), before);
    assert_eq!(
        desk.sql("SELECT winner, plies, started_at FROM game"),
        "White|5|1950-03\nBlack|11|\nWhite|8|\n|8|"
    );
    assert_has(&desk.run("verify"), "Checked 4 games");
}

#[test]
fn a_recorded_result_that_was_undone_can_be_redone() {
    let desk = imported();
    let before = desk.run("export csv");
    for command in ["open 1", "undo", "undo", "open 3", "undo", "redo", "open 1", "redo", "redo"] {
        desk.run(command);
    }
    assert_eq!(desk.run("export csv"), before);
    desk.run("undo");
    desk.run("move Qa5");
    assert_has(&desk.fail("redo"), "nothing to redo");
}

#[test]
fn comments_outlive_undo_and_redo_and_another_move() {
    let desk = imported();
    let comments = "SELECT ply, kind, text FROM move_comment";
    for command in ["open 1", "undo", "undo", "undo", "undo", "open 2", "open 1", "redo", "verify"]
    {
        desk.run(command);
    }
    assert_eq!(desk.log(), "e2e4 d7d5 e4d5");
    assert_eq!(desk.sql(comments), "3|glyph|$1\n3|comment|Takes.\n3|side line|2. e5");
    desk.run("undo");
    desk.run("move d4");
    let lines = "3|side line|2. exd5 $1 {Takes.} 2... Qxd5 3. Nc3\n3|side line|2. e5";
    assert_eq!(desk.sql(comments), lines);
}

#[test]
fn a_game_is_a_duplicate_only_if_all_of_it_matches_one_from_before_the_import() {
    let desk = Desk::empty();
    let game = "[Event \"A\"]\n[White \"Ann\"]\n\n1. e4 e5 1-0\n\n";
    let import = |text: &str| {
        fs::write(desk.path("one.pgn"), text).unwrap();
        desk.run("import one.pgn");
        desk.sql("SELECT count(*) FROM game").parse::<usize>().unwrap()
    };
    assert_eq!(import(&game.repeat(2)), 2);
    desk.sql("UPDATE player SET name = 'Anna' WHERE seat = 1");
    assert_eq!(import(game), 2);
    assert_eq!(import("[White \"Ann\"]\n[Event \"A\"]\n\n1. e2e4 {A comment.} e5 1-0"), 2);
    let changes = [
        ("\"A\"", "\"B\""),
        ("Ann", "Amy"),
        ("e5", "e6"),
        ("e5", "e5 2. d4"),
        ("1-0", "0-1"),
        ("[Event", "[Variant \"cylinder\"]\n[Event"),
        ("[Event", "[FEN \"4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1\"]\n[Event"),
    ];
    for (count, (old, new)) in (3..).zip(changes) {
        assert_eq!(import(&game.replace(old, new)), count, "{new}");
    }
    desk.run("delete 1");
    for command in ["open 2", "undo", "undo", "move d5"] {
        desk.run(command);
    }
    assert_eq!(import(game), 9);
}

#[test]
fn verify_names_the_row_that_was_broken_and_the_other_games_still_open() {
    let sound = imported();
    sound.run("open 1");
    #[rustfmt::skip]
    let cases = [
        ("UPDATE move_log SET move = 'e4e6' WHERE (game_id, ply) = (1, 3)", "game 1: move_log, ply 3: e4e6 is illegal"),
        ("UPDATE move_log SET move = 'e2e3' WHERE (game_id, ply) = (1, 1)", "game 1: move_log, ply 1: san is 'e4', but replaying gives 'e3'"),
        ("UPDATE move_log SET captured = 'Queen' WHERE (game_id, ply) = (1, 4)", "game 1: move_log, ply 4: captured is 'Queen'"),
        ("UPDATE move_log SET score = 'high' WHERE (game_id, ply) = (1, 2)", "game 1: ply 2: score cannot hold"),
        ("DELETE FROM move_log WHERE (game_id, ply) = (1, 2)", "game 1: move_log, ply 2: the row is missing"),
        ("DELETE FROM move_log WHERE (game_id, ply) = (1, 5)", "game 1: game.plies is 5, but move_log has 4"),
        ("DELETE FROM move_effect WHERE (game_id, ply) = (1, 3)", "game 1: move_effect, ply 3, number 1: the row is missing"),
        ("UPDATE move_comment SET kind = 'joke' WHERE number = 2", "game 1: ply 3 has an unreadable joke"),
        ("INSERT INTO undone_ply (game_id, ply, move) VALUES (1, 6, 'a1a8')", "game 1: undone_ply, ply 6"),
        ("UPDATE game SET start_fen = 'x' WHERE id = 1", "game 1: start_fen: bad FEN"),
        ("UPDATE game SET winner = 'Green' WHERE id = 1", "game 1: its winner, Green, is not"),
        ("UPDATE game SET winner = 'Black' WHERE id = 1", "game 1: its row of game, its tags or its moves"),
        ("UPDATE game SET plies = 'many' WHERE id = 1", "game 1: plies cannot hold"),
        ("UPDATE game_tag SET value = '1951' WHERE (game_id, name) = (1, 'Date')", "game 1: its row of game, its tags"),
        ("DELETE FROM player WHERE (game_id, seat) = (1, 2)", "game 1: it has 2 sides, but player has 1"),
        ("UPDATE player SET side = 'X' WHERE (game_id, seat) = (1, 2)", "game 1: player, seat 2: side is 'X'"),
        ("UPDATE game SET game_file_id = 9 WHERE id = 1", "game 1: its row of game_file is missing"),
        ("UPDATE game_file SET text = text || ' '", "game_file, id 1: its text does not match"),
        ("DELETE FROM game WHERE id = 1", "move_log has rows of game 1, which is not in game"),
    ];
    for (sql, fault) in cases {
        let desk = Desk::empty();
        fs::copy(&sound.db, &desk.db).unwrap();
        tamper(&desk, sql);
        let found = faults(&desk);
        assert_has(&found, fault);
        assert!(!found.contains("game 2"), "{found}");
        assert_has(&desk.run("games"), "11 plies");
        let export = desk.command("export csv").output().unwrap();
        let [rows, notices] =
            [export.stdout, export.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_has(&rows, "Left open at a repetition");
        assert_eq!(export.status.success(), !notices.contains("is left out"), "{notices}");
        desk.run("open 2");
    }
}

#[test]
fn an_index_that_was_tampered_with_is_named_and_can_be_made_anew() {
    let desk = imported();
    tamper(&desk, "DELETE FROM position_index WHERE bucket % 2");
    assert_has(&faults(&desk), "game 1: position_index does not match");
    assert_has(&desk.run("verify --reindex"), "all is sound");
}

#[test]
fn verify_tells_of_a_damaged_page() {
    let desk = imported();
    let page = desk.sql("SELECT rootpage FROM sqlite_schema WHERE name = 'move_effect'");
    let (mut bytes, page) = (fs::read(&desk.db).unwrap(), page.parse::<usize>().unwrap());
    let size: usize = desk.sql("PRAGMA page_size").parse().unwrap();
    bytes[(page - 1) * size..page * size].fill(0xff);
    fs::write(&desk.db, bytes).unwrap();
    assert_has(&faults(&desk), "damaged");
}

#[test]
fn a_backup_has_what_is_only_in_the_log_and_waits_for_no_writer() {
    let (desk, mut copy) = (Desk::chess(), Desk::empty());
    // While this reader lasts, no move can be folded into the file.
    let _reader = desk.hold("BEGIN; SELECT count(*) FROM game");
    desk.run("move e4 e5");
    let _writer = desk.hold("BEGIN IMMEDIATE; UPDATE board SET a = 'Open' WHERE rank = 2");
    desk.run(["backup", "it's a copy.db"]);
    copy.db = desk.path("it's a copy.db");
    assert_eq!(copy.fen(), desk.fen());
    copy.run("move Nf3");
    assert_eq!(copy.log(), "e2e4 e7e5 g1f3");
    copy.run("verify");
}

#[test]
fn a_backup_replaces_only_an_earlier_one_that_nobody_has_open() {
    let (desk, mut copy) = (Desk::chess(), Desk::empty());
    copy.db = desk.path("copy.db");
    desk.run("backup copy.db");
    desk.run("move e4");
    desk.run("backup copy.db");
    assert_eq!(copy.log(), "e2e4");

    fs::write(desk.path("notes.txt"), "mine").unwrap();
    assert_has(&desk.fail("backup notes.txt"), "not a rankfile database");
    assert_eq!(fs::read_to_string(desk.path("notes.txt")).unwrap(), "mine");
    assert_has(&desk.fail("backup games.db"), "the database itself");
    assert_has(&desk.fail("backup nowhere/copy.db"), "cannot write nowhere/copy.db");
    desk.run("--db other.db new chess");
    assert_has(&desk.fail("--db other.db backup copy.db"), "not an earlier backup");
    desk.run("move e5");
    assert_has(&desk.fail("--db copy.db backup games.db"), "not an earlier backup");
    copy.run("show");
    let _user = copy.hold("SELECT count(*) FROM game");
    assert_has(&desk.fail("backup copy.db"), "has it open");
}

/// A desk with a good backup, after some mishap to its database.
fn backed_up_before(mishap: impl FnOnce(&Desk)) -> Desk {
    let desk = imported();
    desk.run("new chess --clock 60+1");
    desk.run("backup copy.db");
    let good = fs::read(desk.path("copy.db")).unwrap();
    mishap(&desk);
    assert_has(&desk.fail("backup copy.db"), "damaged");
    assert!(fs::read(desk.path("copy.db")).unwrap() == good);
    assert_eq!(hidden_files(&desk), 0);
    desk
}

fn hidden_files(desk: &Desk) -> usize {
    let names = fs::read_dir(desk.folder.path()).unwrap().map(|it| it.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with('.')).count()
}

#[test]
fn a_database_that_has_lost_a_table_replaces_no_backup_even_once_the_table_is_back() {
    for table in ["game_tag", "move_comment", "move_review", "clock", "changed_weight", "move_log"]
    {
        let desk = backed_up_before(|desk| drop(desk.sql(&format!("DROP TABLE {table}"))));
        desk.command("move e4").output().unwrap();
        assert_has(&desk.fail("backup copy.db"), table);
    }
}

#[test]
fn a_database_whose_rows_were_deleted_or_changed_replaces_no_backup() {
    for sql in [
        "DELETE FROM game_tag; DELETE FROM game_digest",
        "DELETE FROM move_comment",
        "DELETE FROM move_log WHERE ply = 2",
        "UPDATE game SET winner = 'Black' WHERE id = 1",
    ] {
        backed_up_before(|desk| tamper(desk, sql));
    }
}

#[test]
fn a_file_that_was_cut_short_replaces_no_backup() {
    for missing in [1, 100, 4000, 4096, 50_000] {
        backed_up_before(|desk| {
            let file = fs::File::options().write(true).open(&desk.db).unwrap();
            file.set_len(file.metadata().unwrap().len() - missing).unwrap();
        });
    }
}

#[test]
fn a_damaged_database_can_still_be_copied_under_a_new_name() {
    let mut desk = backed_up_before(|desk| drop(desk.sql("DROP TABLE game_tag")));
    assert_has(&desk.fail("backup salvage.db"), "and so is its copy");
    desk.db = desk.path("salvage.db");
    assert_eq!(desk.run("games").lines().count(), 5);
}

#[test]
fn what_is_lost_in_ordinary_use_or_can_be_worked_out_again_stops_no_backup() {
    let desk = imported();
    for command in ["open 1", "undo", "undo", "undo", "undo", "move d4", "delete 2"] {
        desk.run(command);
        desk.run("backup copy.db");
    }
    desk.sql("DROP TABLE legal_move; DROP TABLE position_index; DROP TABLE game_digest");
    desk.run("backup copy.db");
}

#[test]
fn a_backup_or_an_export_that_is_stopped_by_a_signal_leaves_nothing_behind() {
    let desk = Desk::empty();
    fs::write(desk.path("games.pgn"), GAMES.repeat(1500)).unwrap();
    desk.run("import games.pgn");
    let commands = ["backup copy", "export csv -o copy"];
    for (command, signal) in commands.into_iter().cartesian_product(["INT", "TERM", "KILL"]) {
        // It may be too quick to be caught at work.
        eventually(|| {
            fs::remove_file(desk.path("copy")).ok();
            let mut running = Background(desk.command(command).spawn().unwrap());
            eventually(|| hidden_files(&desk) > 0 || desk.path("copy").exists());
            running.signal(signal);
            !running.0.wait().unwrap().success() && !desk.path("copy").exists()
        });
        assert!(signal == "KILL" || hidden_files(&desk) == 0, "{command}, {signal}");
        eventually(|| hidden_files(&desk) == 0);
    }
}

#[test]
fn nothing_is_written_over_a_database_however_its_path_is_spelt() {
    let (desk, other) = (Desk::chess(), Desk::chess());
    let (before, path) = (other.dump(), other.db.to_str().unwrap());
    for path in [path.to_owned(), format!("/{path}")] {
        assert_has(&desk.fail(["export", "csv", "-o", &path]), "is a rankfile database");
        assert_has(&desk.fail(["tune", "chess", "-o", &path]), "is a rankfile database");
    }
    assert_eq!(other.dump(), before);
}

#[test]
fn a_clock_finer_than_the_tables_is_no_sign_of_tampering() {
    let desk = Desk::empty();
    desk.run("new chess --clock 60+0.0333");
    assert_eq!(desk.sql("SELECT increment_ms FROM clock"), "33");
    desk.run("verify");
}
