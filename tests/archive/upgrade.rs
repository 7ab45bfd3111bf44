//! Upgrading a file on opening, by steps that later versions might have.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use rankfile::internal::store::{Error, FORMAT, Store};

use crate::harness::{Desk, assert_has};

/// It fails if it is run twice.
const NEW_TABLE: &str = "CREATE TABLE step (name); INSERT INTO step VALUES ('first')";
const NEW_ROW: &str = "INSERT INTO step VALUES ('second')";
/// The triggers that guard the table would refuse it, and the user's would count it.
const NEW_VALUES: &str = "UPDATE move_log SET reason = 'upgraded'";

const ADDITIONS: &str = r#"
    CREATE TABLE seen (san);
    CREATE TRIGGER "my ""log""" AFTER INSERT ON move_log BEGIN INSERT INTO seen VALUES (NEW.san); END;
    CREATE TRIGGER changes AFTER UPDATE ON move_log BEGIN INSERT INTO seen VALUES ('changed'); END;
    CREATE TRIGGER e_file AFTER UPDATE OF e ON board BEGIN INSERT INTO seen VALUES (NEW.e); END;
    CREATE INDEX by_piece ON move_log (piece);
    CREATE VIEW captures AS SELECT san FROM move_log WHERE captured NOT NULL"#;

fn in_play() -> Desk {
    let desk = Desk::chess();
    desk.sql(ADDITIONS);
    desk.run("move d4 c5 dxc5");
    desk
}

/// Opens the file as a version with so many more steps would. Today's have all been taken.
fn open(desk: &Desk, later: &[&str]) -> Result<Store, Error> {
    Store::open_with_steps(&desk.db, &[&[""; FORMAT as usize - 1], later].concat())
}

fn steps_taken(desk: &Desk) -> i32 {
    desk.sql("PRAGMA user_version").parse::<i32>().unwrap() - FORMAT
}

#[test]
fn a_file_takes_each_step_that_it_has_not_had_once_and_in_order() {
    for versions in [&[2][..], &[1, 1, 2, 2]] {
        let desk = in_play();
        for &steps in versions {
            open(&desk, &[NEW_TABLE, NEW_ROW][..steps]).unwrap();
            assert_eq!(steps_taken(&desk), steps as i32);
        }
        assert_eq!(desk.sql("SELECT name FROM step"), "first\nsecond");
    }
}

#[test]
fn a_new_file_is_made_in_the_newest_format_without_the_steps() {
    let desk = Desk::empty();
    open(&desk, &["no SQL at all"]).unwrap();
    assert_eq!(steps_taken(&desk), 1);
}

#[test]
fn a_step_that_fails_leaves_the_file_untouched() {
    let desk = in_play();
    let before = fs::read(&desk.db).unwrap();
    let refusal = open(&desk, &[NEW_TABLE, NEW_VALUES, "CREATE TABLE seen (ours)"]).err().unwrap();
    assert_has(&refusal.to_string(), "is left as it was: table seen already exists");
    assert!(fs::read(&desk.db).unwrap() == before);
    desk.run("move e5");
}

#[test]
fn a_users_tables_views_triggers_and_indexes_outlive_a_table_that_is_made_anew() {
    let desk = in_play();
    let kept = "SELECT type, name FROM sqlite_schema ORDER BY name;
                SELECT * FROM seen; SELECT * FROM captures; SELECT * FROM move_effect";
    let before = desk.sql(kept);
    let definition = desk.sql("SELECT sql FROM sqlite_schema WHERE name = 'move_log'");
    let rebuild = format!(
        "{}; INSERT INTO new_log SELECT * FROM move_log;
         DROP TABLE move_log; ALTER TABLE new_log RENAME TO move_log",
        definition.replacen("move_log", "new_log", 1)
    );
    open(&desk, &[NEW_VALUES, &rebuild]).unwrap();
    assert_eq!(desk.sql(kept), before);
    assert_eq!(desk.sql("SELECT DISTINCT reason FROM move_log"), "upgraded");
    assert_has(&desk.refused("DELETE FROM move_log"), "only rankfile");
    assert_has(&desk.refused("UPDATE board SET a = 'W Dragon'"), "no piece of this game");

    // Those steps changed no column, so today's program can stand in for the later one.
    desk.sql(&format!("PRAGMA user_version = {FORMAT}; DELETE FROM seen"));
    desk.run("move e5");
    assert_eq!(desk.sql("SELECT * FROM seen ORDER BY 1"), "B Pawn\nOpen\ne5");
    assert_has(&desk.run("verify"), "all is sound");
}

#[test]
fn what_was_written_from_outside_and_not_yet_taken_up_outlives_an_upgrade() {
    let desk = in_play();
    desk.sql("UPDATE board SET a = 'Open' WHERE rank = 1");
    open(&desk, &[NEW_TABLE]).unwrap();
    desk.sql(&format!("PRAGMA user_version = {FORMAT}"));
    assert_has(&desk.fen(), "/1NBQKBNR b Kkq");
}

#[test]
fn of_two_processes_that_open_an_older_file_at_once_one_upgrades_it() {
    if let Some(path) = env::var_os("OLDER_DB") {
        open(&Desk { db: path.into(), ..Desk::empty() }, &[NEW_TABLE, NEW_ROW]).unwrap();
        return;
    }
    let desk = in_play();
    let lock = desk.hold("BEGIN IMMEDIATE");
    let processes = [(); 2].map(|()| {
        let mut process = Command::new(env::current_exe().unwrap());
        process.arg("of_two_processes_that_open_an_older_file").env("OLDER_DB", &desk.db);
        process.stdout(Stdio::piped()).spawn().unwrap()
    });
    // Time for both to see the old format, and to wait for the lock.
    thread::sleep(Duration::from_millis(500));
    drop(lock);
    for process in processes {
        let output = process.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
    assert_eq!(desk.sql("SELECT name FROM step"), "first\nsecond");
}

#[test]
fn an_older_file_that_is_read_only_is_refused_with_the_way_out() {
    let desk = in_play();
    let mut permissions = fs::metadata(&desk.db).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&desk.db, permissions).unwrap();
    let before = fs::read(&desk.db).unwrap();
    let refusal = open(&desk, &[NEW_TABLE]).err().unwrap();
    assert_has(&refusal.to_string(), "read-only: open a copy that can be written");
    assert!(fs::read(&desk.db).unwrap() == before);
}

#[test]
fn an_earlier_version_writes_no_more_to_an_upgraded_file_even_if_it_has_it_open() {
    let desk = in_play();
    let earlier = Store::open(&desk.db).unwrap();
    open(&desk, &[NEW_TABLE]).unwrap();
    assert!(matches!(earlier.write(), Err(Error::Newer(_))));
    assert_has(&desk.fail("show"), "written by a newer version");
}
