//! `playtest`, `match` and `tune`.

use std::fs;

use itertools::Itertools;

use crate::harness::{Desk, START, assert_has};

const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";

#[test]
fn a_playtest_touches_no_database_and_the_seed_that_it_prints_repeats_it() {
    let desk = Desk::empty();
    let report = desk.run("playtest legion --games 2 --level 1");
    let seed = report.lines().next().unwrap().strip_prefix("Legion: 2 games at level 1, seed ");
    let again = format!("playtest legion --games 2 --level 1 --threads 1 --seed {}", seed.unwrap());
    assert_eq!(desk.run(again.as_str()), report);
    for part in ["Caesar", "Drawn", "median", "Damage", "Catapult"] {
        assert_has(&report, part);
    }
    assert!(!report.contains("Healing"));
    assert_eq!(fs::read_dir(desk.folder.path()).unwrap().count(), 0);
}

#[test]
fn a_match_stores_its_games_and_leaves_the_current_one() {
    let desk = Desk::chess();
    let report = desk.run([
        "match",
        "chess",
        "computer:2",
        "computer:1",
        "--games=3",
        "--opening=0",
        "--clock=600+0.5",
        "--clock=60",
        "--fen",
        MATE_IN_ONE,
    ]);
    let words = report.split_whitespace().join(" ");
    assert_has(&words, "3 Computer (level 1) v Computer (level 2): White wins (checkmate)");
    assert_has(&words, "Computer (level 2) 600+0.5 2 0 1 66.7% 20.2% to 94.4%");
    assert_has(&words, "Computer (level 1) 60+0 1 0 2 33.3%");
    assert_has(&words, ": +120 (");
    let games = "SELECT id, level, winner, move FROM game
        JOIN player ON player.game_id = id AND player.side = 'W' JOIN move_log ON move_log.game_id = id";
    assert_eq!(desk.sql(games), "2|2|White|a1a8\n3|1|White|a1a8\n4|2|White|a1a8");
    assert_eq!(desk.fen(), START);
}

#[test]
#[cfg(unix)]
fn a_game_lost_on_time_is_kept_and_replays() {
    let desk = Desk::empty();
    let moves_when_stopped = "while read -r line; do case $line in
        uci) echo id name Slow; echo uciok;; isready) echo readyok;; stop) echo bestmove e2e4;;
    esac; done";
    fs::write(desk.path("slow"), moves_when_stopped).unwrap();
    let message =
        desk.warnings(["match", "chess", "uci:sh slow", "computer", "--games=1", "--clock=0.1"]);
    assert_has(&message, "game 1: Slow ran out of time");
    assert_eq!(desk.sql("SELECT winner, termination FROM game"), "Black|time forfeit");
    assert_has(&desk.run("open 1"), "time forfeit");
    assert_eq!(desk.csv().len(), 4);
}

#[test]
fn a_mistake_is_refused_with_the_reason() {
    let desk = Desk::empty();
    for (command, reason) in [
        ("playtest chess --games 0", "1..=100000"),
        ("playtest chess --threads 9999", "1 to 64"),
        ("playtest chses", "chess"),
        ("match chess computer", "2 values required"),
        ("match chess computer Ann", "uci:COMMAND"),
        ("match chess computer computer:11", "1 to 10"),
        ("match chess computer computer computer", "3 players are too many"),
        ("match chess computer computer --clock 0+1", "above 0"),
        ("match chess computer computer --clock NaN", "3+0.05"),
        ("match chess computer computer --clock 1 --clock 2 --clock 3", "3 clocks for 2 players"),
        ("match chess computer computer --option Hash=1", "2:Hash=64"),
        ("match chess computer computer --option 3:Hash=1", "players 1 to 2"),
        ("match chess computer computer --option 1:Hash=0", "megabytes"),
        ("match chess computer computer --option 2:Ponder=on", "options are"),
        ("match chess computer computer --option 2:Weights=none.csv", "none.csv"),
        ("match chess computer uci:./no-such-engine", "no-such-engine"),
        ("tune chess --nodes 0", "1..="),
        ("tune chess -o no/such/folder.csv", "cannot write no/such/folder.csv"),
        ("tune chess -o .", "is a directory"),
        ("match chess computer computer --fen 8/8", "FEN"),
    ] {
        assert_has(&desk.fail(command), reason);
    }
    assert_eq!(desk.sql("SELECT count(*) FROM game"), "0");
}

#[test]
fn tuned_weights_play_alike_from_the_database_and_from_a_file() {
    const TUNE: &str = "tune legion --games 6 --nodes 50 --seed 1";
    let desk = Desk::empty();
    let report = desk.run(format!("{TUNE} -o learned.csv").as_str());
    assert_has(&report, "Catapult");
    assert!(!desk.db.exists());

    let scores = |options: &str| {
        let play = "match legion computer:1 computer:1 --games 1 --seed 1";
        desk.run(format!("{play} {options}").as_str());
        desk.sql("SELECT move, score FROM move_log WHERE game_id = (SELECT max(id) FROM game)")
    };
    let untuned = scores("");
    let from_file = scores("--option 1:Weights=learned.csv --option 2:Weights=learned.csv");
    assert_ne!(from_file, untuned);
    let is_shared = |line: &&str| !line.starts_with("Fingerprint");
    assert!(desk.run(TUNE).lines().eq(report.lines().filter(is_shared)));
    assert_eq!(scores(""), from_file);
    assert_eq!(scores("--option 1:Weights=shipped --option 2:Weights=shipped"), untuned);
}
