//! What every later version must keep: the files in tests/fixtures, and the names that are offered.

pub mod offered;

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::{fs, panic};

use itertools::Itertools;
use rankfile::internal::session::Session;
use rankfile::internal::store::FORMAT;

use crate::cli::docs::page::{Page, ROOT};
use crate::cli::docs::reader::Reader;
use crate::harness::{Desk, assert_has};

/// Each format has its folder.
const FIXTURES: RangeInclusive<i32> = 1..=FORMAT;

/// All that every way of exporting keeps of the games.
const ESSENCE: &str = "SELECT id, variant, winner, termination, start_fen FROM game;
    SELECT game_id, side, name, level, out FROM player;
    SELECT game_id, ply, kind, side, move, san, setup, score FROM move_log;
    SELECT * FROM move_effect;
    SELECT * FROM move_comment";

fn folder(format: i32) -> PathBuf {
    Path::new(ROOT).join(format!("tests/fixtures/format-{format}"))
}

/// A desk with a copy of each of a format's files. Its database has not been opened yet.
fn copy_of(format: i32) -> Desk {
    let desk = Desk::empty();
    for file in fs::read_dir(folder(format)).expect("tests/fixtures/make makes a format's folder") {
        let file = file.unwrap();
        fs::write(desk.folder.path().join(file.file_name()), fs::read(file.path()).unwrap())
            .unwrap();
    }
    desk
}

fn old_log(desk: &Desk) -> Vec<HashMap<String, String>> {
    let rows = csv::Reader::from_path(desk.path("games.csv")).unwrap().into_deserialize();
    rows.map(Result::unwrap).collect()
}

/// Our tables, views, indexes and triggers, without comments, spaces or quotes. The columns of
/// `past_board` depend on the games.
fn schema(desk: &Desk) -> BTreeSet<String> {
    let text =
        desk.sql("SELECT iif(name = 'past_board', name, sql) || char(10) || '§' FROM sqlite_schema WHERE name NOT GLOB 'my_*'");
    let code = text.lines().filter_map(|line| line.split("--").next()).join("");
    code.replace([' ', '"'], "").split('§').map(str::to_owned).collect()
}

#[track_caller]
fn assert_same_schema(desk: &Desk, fault: &str) {
    let (old, new) = (schema(desk), schema(&Desk::chess()));
    assert!(old == new, "{fault}:\n{}", old.symmetric_difference(&new).join("\n"));
}

#[test]
fn the_schema_changes_only_with_the_format() {
    let desk = copy_of(FORMAT);
    assert_eq!(desk.sql("PRAGMA user_version"), FORMAT.to_string());
    assert_same_schema(
        &desk,
        "these differ from the fixture's, so add a step: see docs/formats.md",
    );
}

#[test]
fn a_database_of_any_format_opens_with_todays_schema_and_every_game_whole() {
    for format in FIXTURES {
        let desk = copy_of(format);
        let before = desk.sql(ESSENCE);
        assert_eq!(desk.warnings("show"), "");
        assert_same_schema(&desk, "the steps do not lead to the schema of a new file");
        assert_has(&desk.run("verify"), "all is sound");
        assert_eq!(desk.sql(ESSENCE), before);
        for (old, new) in old_log(&desk).iter().zip_eq(desk.csv()) {
            for (column, cell) in old {
                assert_eq!(
                    &new[column], cell,
                    "{column} of game {}, ply {}",
                    old["game_id"], old["ply"]
                );
            }
        }
    }
}

#[test]
fn a_result_that_an_edit_had_set_aside_outlives_the_upgrade() {
    let (desk, result) = (copy_of(1), "1|11|Black|resignation");
    assert_eq!(desk.sql("SELECT * FROM reopened_result"), result);
    desk.run("show");
    desk.run("open 1");
    while desk.sql("SELECT plies FROM game WHERE id = 1") != "11" {
        desk.run("undo");
    }
    assert_eq!(desk.result(), "Black|resignation");
    desk.run("redo");
    assert_eq!(desk.sql("SELECT plies, winner IS NULL FROM game WHERE id = 1"), "12|1");
}

#[test]
fn what_an_import_had_misread_is_put_right_by_the_upgrade() {
    let desk = copy_of(1);
    desk.sql(
        "INSERT INTO own_write VALUES (1);
         UPDATE game SET winner = NULL, termination = NULL WHERE id = 2;
         UPDATE game SET termination = 'ann_k won by resignation' WHERE id = 3;
         UPDATE move_log SET score = -4500 WHERE game_id = 2 AND ply IN (2, 3);
         INSERT INTO move_comment VALUES (2, 2, 1, 'comment', '[%eval -45,21]'), (2, 3, 1, 'comment', '[%eval -45.0,9]');
         DELETE FROM own_write",
    );
    desk.run("verify");
    let endings = desk.sql("SELECT winner, termination FROM game WHERE id IN (2, 3)");
    assert_eq!(endings, "White|checkmate\nGote|resignation");
    assert_eq!(
        desk.sql("SELECT score FROM move_log WHERE game_id = 2 AND ply IN (2, 3)"),
        "-45\n-4500"
    );
}

#[test]
fn the_upgrade_gives_every_game_its_past_its_opening_and_one_name_for_each_player() {
    let desk = copy_of(1);
    desk.sql("UPDATE player SET name = 'Ann' WHERE game_id = 2 AND seat = 1");
    desk.run("games");
    let ends =
        "SELECT count(DISTINCT id) FROM game JOIN past_board ON (game_id, ply) = (id, plies)";
    assert_eq!(desk.sql(ends), desk.sql("SELECT count(*) FROM game"));
    assert_eq!(desk.sql("SELECT opening FROM game_list WHERE id = 1"), "King's Pawn Opening");
    desk.run("import games.pgn");
    assert_eq!(desk.sql("SELECT value FROM game_tag WHERE game_id = 2 AND name = 'White'"), "Ann");
}

#[test]
fn an_upgrade_that_stops_while_it_replays_the_games_leaves_the_file_as_it_was() {
    let desk = copy_of(1);
    let before = desk.dump();
    let stopped = panic::catch_unwind(|| {
        Session::open_watched(&desk.db, &mut |done, total| assert!(done < total / 2)).map(drop)
    });
    assert!(stopped.is_err());
    assert_eq!((desk.dump(), desk.sql("PRAGMA user_version")), (before, "1".to_owned()));
}

#[test]
fn a_view_of_the_users_is_never_taken_for_one_of_ours() {
    let desk = copy_of(1);
    desk.sql("CREATE VIEW material AS SELECT 1");
    assert_has(&desk.fail("games"), "material");
    assert_eq!(desk.sql("SELECT * FROM material"), "1");
}

#[test]
fn an_older_database_is_upgraded_even_if_it_lacks_tables_that_can_be_put_back() {
    let desk = copy_of(1);
    desk.sql("DROP TABLE reopened_result; DROP TABLE move_comment; DROP TABLE lineage");
    assert_eq!(desk.warnings("show"), "");
    assert_same_schema(&desk, "something was not put back");
}

#[test]
fn every_stored_game_is_found_by_its_last_position_and_can_be_played_on() {
    for format in FIXTURES {
        let desk = copy_of(format);
        let log = old_log(&desk);
        for last in log.iter().filter(|row| row["ply"] == row["plies"]) {
            let (id, fen) = (&last["game_id"], &last["fen"]);
            desk.run(["open", id]);
            assert_eq!(&desk.fen(), fen);
            let found = desk.run("find");
            assert!(found.lines().any(|line| line.split(' ').next() == Some(id)), "{id}: {found}");
            if !last["winner"].is_empty() {
                desk.run("undo");
            }
            let legal = desk.sql("SELECT min(move) FROM legal_move");
            desk.run(["move", &legal]);
            assert!(desk.log().ends_with(&legal));
        }
        assert_has(&desk.run("verify"), "all is sound");
    }
}

#[test]
fn old_and_new_exports_give_the_same_games_and_are_known_as_duplicates() {
    // PGN gives a mate in whole moves.
    let in_moves = "iif(abs(score) > 99000, sign(score) * ((100001 - abs(score)) / 2), score)";
    let essence = ESSENCE.replace("score", in_moves);
    for format in FIXTURES {
        let desk = copy_of(format);
        desk.run("export pgn -o new.pgn");
        for file in ["games.csv", "games.pgn", "new.pgn"] {
            let copy = Desk::empty();
            copy.run(["import", desk.path(file).to_str().unwrap()]);
            // PGN has a review's marks as notes.
            copy.sql(&format!(
                "ATTACH '{}' AS own; DELETE FROM main.move_comment WHERE (game_id, ply) IN
                 (SELECT game_id, ply FROM own.move_review WHERE judgement NOT NULL)",
                desk.db.display()
            ));
            assert_eq!(copy.sql(&essence), desk.sql(&essence), "{file}");
        }
        let said = desk.run("import games.csv games.pgn new.pgn");
        assert_eq!(said, "Imported 0 games; skipped 30 already stored");
    }
}

#[test]
fn each_fixture_gives_what_its_page_shows() {
    for format in FIXTURES {
        let desk = copy_of(format);
        let reader = Reader::through(&Page::read(folder(format).join("README.md")), &desk, &[]);
        assert!(reader.tried > 0 && reader.faults.is_empty(), "{}", reader.faults.join("\n"));
    }
}

/// A database in which chess was stored by a version whose file for it differed so.
fn with_other_chess(old: &str, new: &str) -> Desk {
    let desk = Desk::chess();
    desk.sql("UPDATE weight SET opening = 999 WHERE name = 'value' AND piece = 'Knight'");
    desk.sql(&format!(
        "INSERT INTO own_write VALUES (1);
         UPDATE game_file SET text = replace(text, '{old}', '{new}'), hash = 'other';
         DELETE FROM own_write"
    ));
    assert_has(&desk.sql("SELECT text FROM game_file"), new);
    desk
}

#[test]
fn a_built_in_game_that_is_reworded_keeps_its_weights_and_is_exported_by_name() {
    let desk = with_other_chess("help = \"Slides", "help = \"Glides");
    for command in ["move e4", "new chess"] {
        desk.run(command);
        assert_eq!(desk.sql("SELECT opening FROM weight WHERE opening <> usual_opening"), "999");
    }
    assert!(!desk.run("export pgn").contains("VariantRules"));
    assert_eq!(desk.csv()[0]["rules"], "");
}

#[test]
fn a_stored_game_keeps_its_rules_when_the_built_in_game_of_its_name_has_others() {
    let desk = with_other_chess("moves = \"N\"", "moves = \"NN\"");
    desk.run("move Nd5");
    for format in ["csv", "pgn"] {
        let copy = Desk::empty();
        fs::write(copy.path("games"), desk.run(["export", format])).unwrap();
        copy.run("import games");
        assert_eq!(copy.sql("SELECT variant, move FROM game, move_log"), "chess-own|b1d5");
    }
}
