//! `playtest`, `match` and `tune`.

use std::fs;

use itertools::Itertools;

use crate::harness::{Desk, START, assert_has, failed, succeeded};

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

#[test]
fn a_match_plays_each_opening_of_a_file_from_both_sides_in_turn() {
    let desk = Desk::empty();
    let play = |variant: &str, book: &str| {
        fs::write(desk.path("book"), book).unwrap();
        desk.command(["match", variant, "computer:1", "computer:1", "--games=6", "--openings=book"])
            .output()
            .unwrap()
    };
    succeeded(play("minishogi", "[Event \"?\"]\r\n\r\n1. a2a3 e4e3 *\r\n\r\n1. Bc2 *"));
    let first_moves = desk.sql("SELECT group_concat(move, ' ') FROM move_log WHERE ply = 1");
    assert_eq!(first_moves, "a2a3 a2a3 d1c2 d1c2 a2a3 a2a3");
    succeeded(play(
        "chess",
        &format!("# Mates\n{MATE_IN_ONE}\nk7/8/1K6/8/8/8/8/7R w - - bm Rh8#;\n"),
    ));
    let mates = desk.sql("SELECT group_concat(san, ' ') FROM move_log WHERE game_id > 6");
    assert_eq!(mates, "Ra8# Ra8# Rh8# Rh8# Ra8# Ra8#");
    let faults = [
        ("1. e4 *\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ke3 *", "book: line 3: "),
        ("1. f3 e5 2. g4 Qh4# 0-1", "line 1: the game is over"),
        (&*format!("{MATE_IN_ONE}\n8/8/8/8 w - -"), "book: line 2: "),
        ("", "holds no opening"),
    ];
    for (book, reason) in faults {
        assert_has(&failed(play("chess", book)), reason);
    }
}

#[test]
fn a_sequential_test_stops_when_it_knows() {
    let desk = Desk::empty();
    for (players, verdict) in
        [("computer:3 computer:1", "test passed"), ("computer:1 computer:3", "test failed")]
    {
        assert_has(
            &desk.run(&*format!("match minishogi {players} --sprt=-100,100 --seed 1")),
            verdict,
        );
    }
    let games: u32 = desk.sql("SELECT count(*) FROM game").parse().unwrap();
    assert!(games < 40 && games.is_multiple_of(2), "{games}");
    assert_has(
        &desk.run("match minishogi computer:1 computer:1 --sprt 0,5 --games 2"),
        "test undecided",
    );
    assert_has(&desk.fail("match chess computer computer --sprt 5,0"), "the lower first");
    assert_has(&desk.fail("match four-player computer computer --sprt 0,5"), "two sides");
}

/// Change the counts only together with the search or the scoring, and with a match that says to.
#[test]
fn the_search_visits_as_many_positions_as_it_did() {
    let report = Desk::empty().run("bench --depth 4");
    let counts = report.lines().skip(1).map(|line| line.split_whitespace().take(2).join(" "));
    assert_eq!(
        counts.collect_vec().join(", "),
        "chess 6958, shogi 2575, xiangqi 3357, crazyhouse 4844, atomic 1545, ultima 5153, total 24432"
    );
}
