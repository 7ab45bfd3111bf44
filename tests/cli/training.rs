//! `tune --minutes`, and where a game's network is found.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use rankfile::internal::opponent::Network;
use rankfile::internal::variant::Variant;

use crate::harness::{Desk, assert_has, eventually, succeeded};

const OWN_GAME: &str = "format = 2\nextend = \"gardner\"\n[pieces.Queen]\nmoves = \"QN\"\n";
const LEARNED: &str = "SELECT max(abs(learned)) > 0 FROM move_score";

fn own_game() -> Variant {
    Variant::from_text("own", OWN_GAME).unwrap()
}

/// A desk with a game file, and a network for it that is not yet anywhere.
fn inventor() -> (Desk, Network) {
    let desk = Desk::empty();
    fs::write(desk.path("own.toml"), OWN_GAME).unwrap();
    (desk, Network::blank(&own_game().rules, 1).unwrap())
}

fn kept(desk: &Desk) -> PathBuf {
    desk.path("games/networks").join(Network::file_name(&own_game().rules))
}

fn notebook(desk: &Desk) -> Option<PathBuf> {
    let mut paths = fs::read_dir(desk.path("games/networks")).ok()?.map(|it| it.unwrap().path());
    paths.find(|path| path.extension().is_some_and(|ending| ending == "games"))
}

#[test]
fn training_charts_its_rounds_and_goes_on_from_the_games_that_it_kept() {
    let (desk, _) = inventor();
    let positions = || {
        let report = desk.run("tune own.toml --minutes 0.01");
        let round = report.lines().skip_while(|line| !line.contains("Elo gained")).nth(1);
        round.unwrap().split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
    };
    let (first, games) = (positions(), notebook(&desk).unwrap());
    let before = fs::read(&games).unwrap();
    fs::write(&games, [&before[..], b"\x09\x00\x00 cut short"].concat()).unwrap();
    assert!(positions() > first);
    let after = fs::read(&games).unwrap();
    assert!(after.starts_with(&before) && !after[before.len()..].starts_with(b"\x09\x00\x00 cut"));
    assert!(!desk.db.exists());

    let odds =
        "board.start = \"r n b . k\\np p p p p\\n. . . . .\\nP P P P P\\nR N B Q K\"\n[pieces";
    fs::write(desk.path("odds.toml"), OWN_GAME.replace("[pieces", odds)).unwrap();
    desk.run("tune odds.toml --minutes 0.001");
    assert!(fs::read(&games).unwrap() == after);
}

#[test]
fn ctrl_c_ends_a_training_with_its_games_kept() {
    let (desk, _) = inventor();
    let mut command = desk.command("tune own.toml --minutes 600");
    let training = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| notebook(&desk).is_some());
    let mut kill = std::process::Command::new("kill");
    assert!(kill.args(["-INT", &training.id().to_string()]).status().unwrap().success());
    let report = succeeded(training.wait_with_output().unwrap());
    assert_has(&report, "It starts from that of Chess.");
    assert_has(&report, "plays as before");
    assert!(!kept(&desk).exists());
}

#[test]
fn a_network_travels_beside_its_game_file_and_stays_with_the_stored_game() {
    let (desk, network) = inventor();
    assert_has(&desk.fail("tune own.toml --minutes 0 -o own.net"), "no network to copy");
    network.save_copy(&desk.path("own.net")).unwrap();
    assert_eq!(desk.warnings("new own.toml"), "");
    fs::remove_file(desk.path("own.net")).unwrap();
    desk.run("go --level 10 --ms 20");
    assert_eq!(desk.sql(LEARNED), "1");
    desk.run("go --level 2");
    assert_eq!(desk.sql(LEARNED), "0");

    desk.run("tune own.toml --minutes 0 -o copy.net");
    assert!(fs::read(desk.path("copy.net")).unwrap() == fs::read(kept(&desk)).unwrap());
    desk.run("match own.toml computer:1 computer:1 --games 1 --option 1:Network=copy.net --option 2:Network=none");
}

#[test]
fn a_damaged_or_foreign_network_is_refused_and_the_game_plays_on() {
    let (desk, network) = inventor();
    desk.run("tune chess --minutes 0 -o own.net");
    fs::create_dir_all(desk.path("games/networks")).unwrap();
    network.save_copy(&kept(&desk)).unwrap();
    let whole = fs::read(kept(&desk)).unwrap();
    fs::write(kept(&desk), &whole[..whole.len() / 2]).unwrap();
    let warnings = desk.warnings("new own.toml");
    assert_has(&warnings, "own.net is not used: it was trained for other rules");
    assert_has(&warnings, "is not used: it is damaged");
    desk.run("go --level 10 --ms 20");
    assert_eq!(desk.sql(LEARNED), "0");
}

#[test]
fn a_mistake_is_refused_before_any_time_is_spent() {
    let (desk, _) = inventor();
    for (command, reason) in [
        ("tune chess --minutes=-1", "give minutes"),
        ("tune chess --minutes NaN", "give minutes"),
        ("tune chess --minutes 10081", "at most 10080"),
        ("tune chess --minutes 9 --games 9", "cannot be used with"),
        ("tune chess --minutes 99 --from shogi", "this game has one"),
        ("tune chess --from shogi", "--minutes"),
        ("tune own.toml --minutes 99 --from flipello", "has no network"),
        ("tune own.toml --minutes 99 -o own.toml", "does not end in .net"),
        ("tune own.toml --minutes 99 -o no/such/folder.net", "cannot write"),
        ("match chess computer computer --option 1:Network=own.toml", "not a network"),
    ] {
        assert_has(&desk.fail(command), reason);
    }
    fs::write(desk.path("games"), "").unwrap();
    assert_has(&desk.fail("tune own.toml --minutes 99"), "cannot write");
    assert_eq!(fs::read_to_string(desk.path("own.toml")).unwrap(), OWN_GAME);
}
