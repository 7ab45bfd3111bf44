//! Whole games: PGN, CSV and Zillions saves.

use std::cell::RefCell;

use itertools::Itertools;
use rankfile::internal::archive::{self, PgnWriter, SavedRules, Variants};
use rankfile::internal::session::Record;

use crate::seeds::root;

/// Whatever is read is exported as PGN that reads back as the same game.
pub fn record(text: &str) {
    for record in read(text) {
        let pgn = PgnWriter::default().game(&record);
        let [again] = &read(&pgn)[..] else { panic!("this is not one game:\n{pgn}") };
        assert_eq!(gist(again), gist(&record), "{pgn}");
    }
}

fn gist(record: &Record) -> (&str, String, Option<&str>) {
    (&record.start_fen, record.plies.iter().map(|ply| ply.text()).join(" "), record.winner())
}

/// Every saved game is given the same rule file, so that none is looked for.
pub fn read(text: &str) -> Vec<Record> {
    thread_local!(static VARIANTS: RefCell<Variants> = RefCell::default());
    let rules = SavedRules { file: Some(root().join("fuzz/seeds/hoppers.zrf")), title: None };
    VARIANTS.with_borrow_mut(|variants| archive::records(text, &rules, variants))
}
