//! The manual says what the program does.

mod layers;
pub mod page;
pub mod reader;

use std::fs;

use itertools::Itertools;

use self::page::{Page, pages};
use self::reader::Reader;
use crate::harness::{Desk, assert_has};

/// The examples that are not run, each by some of its words.
const NOT_RUN: &[&str] = &[
    "--games 300",      // hours of play
    "--minutes 10",     // a training
    ":/usr/games/",     // other engines, which may not be installed
    "[engines.",        // the window's settings, not a game file
    "base64,iVBORw0K…", // a picture, cut short
];

/// What the pages take their reader to have. Rule files of our own stand in for Zillions'.
const FILES: &[(&str, &str)] = &[
    ("club.pgn", include_str!("../../archive/known.pgn")),
    ("mine.toml", "format = 1\nextend = 'chess'"),
    ("variants.ini", include_str!("../../ini/variants.ini")),
    ("Reversi.zrf", include_str!("../../zillions/files/noughts.zrf")),
    (
        "Checkers.zrf",
        concat!(include_str!("../../zillions/games/draughts.zrf"), "(variant (title \"Thai\"))"),
    ),
    ("match.zsg", "Zillions Save Game File Version 0.02 HC\nVariantName=Thai\n1. Man a3 - b4\n"),
];

/// A home folder with those files, and a game of chess in the usual database.
fn home() -> Desk {
    let mut desk = Desk::empty();
    desk.db = desk.path(".local/share/rankfile/rankfile.db");
    FILES.iter().for_each(|(name, text)| fs::write(desk.path(name), text).unwrap());
    desk.run("new chess");
    desk
}

#[test]
fn every_example_runs_and_gives_what_is_shown() {
    let (mut tried, mut excepted, mut faults) = (0, Vec::new(), Vec::new());
    for page in pages().into_iter().filter(|page| !page.blocks().is_empty()) {
        let desk = home();
        let reader = Reader::through(&page, &desk, NOT_RUN);
        tried += reader.tried;
        excepted.extend(reader.excepted);
        faults.extend(reader.faults);
    }
    let unused = NOT_RUN.iter().filter(|words| !excepted.contains(words));
    faults.extend(unused.map(|words| format!("no example has `{words}`: take it out of NOT_RUN")));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(tried > 100, "only {tried} examples were found");
}

#[test]
fn every_link_anchor_and_picture_is_there() {
    for page in pages() {
        assert_eq!(page.dead_links(), [""; 0], "in {}", page.name());
    }
}

#[test]
fn a_wrong_example_or_link_of_any_kind_is_noticed() {
    let page = |text: &str| Page { text: text.to_owned(), ..Page::read("docs/sql.md") };
    for example in [
        "sh\nrankfile move e5",
        "sh\nrankfile playtest chess --games 300 --levle 2",
        "sh\nrankfile games > /dev/null",
        "\n$ rankfile moves g1\ng1f3",
        "\nsqlite> SELECT count(*) FROM legal_move;\n21",
        "sql\nSELECT colour FROM piece_kind;",
        "sql\nUPDATE position SET fen = 'x/8/8/8/8/8/8/8 w';",
        "toml\n[pieces.Queen]\nmvoes = 'N'",
    ] {
        let (page, desk) = (page(&format!("```{example}\n```")), home());
        assert_eq!(Reader::through(&page, &desk, NOT_RUN).faults.len(), 1, "{example}");
    }
    let links = "[a](csv.md#importing) [b](csv.md#no) [c](#no) ![d](no.png) <img src=\"no.svg\">";
    assert_eq!(page(links).dead_links(), ["csv.md#no", "#no", "no.png", "no.svg"]);
}

#[test]
fn the_example_trigger_answers_once_however_many_moves_a_command_plays() {
    let blocks = Page::read("docs/sql.md").blocks();
    let trigger = blocks.iter().find(|block| block.text.contains("greedy")).unwrap();
    for (command, plies) in [("move e4 e5 Nf3 Nc6", 5), ("move e4 e5 Nf3", 3)] {
        let desk = Desk::chess();
        desk.sql(&trigger.text);
        desk.run(command);
        desk.run("show");
        assert_eq!(desk.log().split(' ').count(), plies, "{command}");
    }
}

#[test]
fn everything_that_is_offered_is_described() {
    let [sql, csv, commands] =
        ["sql", "csv", "commands"].map(|it| Page::read(format!("docs/{it}.md")).text);
    for (heading, names) in crate::cli::formats::offered::listed() {
        match heading.split_once(' ').unwrap() {
            ("table", table @ ("board" | "past_board")) => {
                assert_has(&sql, &format!("| `{table}({}, ", names.join(", ")))
            }
            ("table", table) => assert_has(&sql, &format!("| `{table}({})`", names.join(", "))),
            ("csv", _) => names.iter().for_each(|name| assert_has(&csv, &format!("`{name}`"))),
            (_, command) => {
                assert_has(&commands, &format!("`{command}"));
                let is_told = |flag: &str| flag.split('|').any(|form| commands.contains(form));
                let untold = names.iter().filter(|flag| !is_told(flag)).collect_vec();
                assert!(untold.is_empty(), "docs/commands.md lacks {untold:?} of {command}");
            }
        }
    }
}
