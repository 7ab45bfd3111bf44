//! Listing, changing, keeping and learning weights.

use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use rankfile::internal::opponent::{Engine, Tuning, WeightRow, Weights, fingerprint, tune};
use rankfile::internal::variant::{self, Variant};

use crate::opponent::{game, limits, start};

pub fn row(name: &str, piece: &str, square: &str, weight: i32) -> WeightRow {
    let [piece, square] = [piece, square].map(|text| (!text.is_empty()).then(|| text.to_owned()));
    WeightRow { name: name.into(), piece, square, opening: weight, ending: weight }
}

#[test]
fn every_row_has_a_name_of_its_own_by_which_it_can_be_set() {
    for name in ["chess", "shogi", "rollerball", "glinski"] {
        let rules = Variant::load(name).unwrap().rules;
        let mut weights = Weights::derived(&rules);
        let numbered = weights.rows(&rules).into_iter().zip(0..);
        let rows =
            numbered.map(|(row, n)| WeightRow { opening: n, ending: -n, ..row }).collect_vec();
        rows.iter().for_each(|row| weights.set(&rules, row).unwrap());
        assert!(weights.rows(&rules) == rows, "{name}");
        assert!(rows.iter().all(|row| row.term().is_some()));
    }
}

#[test]
fn a_changed_weight_changes_the_play_of_either_side() {
    let plays = |fen, change: WeightRow| {
        let game = game("chess", fen);
        let mut weights = Weights::for_rules(game.rules());
        weights.set(game.rules(), &change).unwrap();
        let mut engine = Engine::with(game.rules(), Some(weights), None);
        let choice =
            engine.choose(game.rules(), game.position(), &limits(4, 0), &AtomicBool::new(false));
        game.describe(choice.unwrap().mv).name
    };
    let fork = "7k/7p/8/2r1n3/3P4/8/7P/7K w - - 0 1";
    assert_eq!(plays(fork, row("value", "Knight", "", 300)), "d4c5");
    assert_eq!(plays(fork, row("value", "Knight", "", 900)), "d4e5");
    let black_to_move = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1";
    assert_eq!(plays(black_to_move, row("square", "Knight", "a3", 900)), "b8a6");
}

#[test]
fn a_bad_row_is_refused_with_its_reason_and_changes_nothing() {
    let rules = Variant::load("chess").unwrap().rules;
    let mut weights = Weights::derived(&rules);
    for (row, reason) in [
        (row("temp", "", "", 1), "no weight named `temp`"),
        (row("tempo", "Rook", "", 1), "is for no piece or square"),
        (row("value", "", "", 1), "is for a piece"),
        (row("value", "Camel", "", 1), "no piece `Camel`"),
        (row("square", "Rook", "j9", 1), "no square `j9`"),
        (row("tempo", "", "", i32::MIN), "too large"),
    ] {
        let error = weights.set(&rules, &row).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    assert!(weights == Weights::derived(&rules));
    let file = b"name,piece,square,opening,ending\ntempo,,,1,2\nvalue,Camel,,1,2\n";
    assert!(weights.with_csv(&rules, file).unwrap_err().to_string().starts_with("line 3: "));
}

#[test]
fn the_most_extreme_weights_still_give_a_move() {
    for (name, weight) in
        itertools::iproduct!(["chess", "shogi", "cage-match"], [-20_000, 0, 20_000])
    {
        let game = start(name);
        let (rules, mut weights) = (game.rules(), Weights::derived(game.rules()));
        for row in weights.rows(rules) {
            weights.set(rules, &WeightRow { opening: weight, ending: weight, ..row }).unwrap();
        }
        let mut engine = Engine::with(rules, Some(weights), None);
        assert!(
            engine.choose(rules, game.position(), &limits(4, 0), &AtomicBool::new(false)).is_some()
        );
    }
}

#[test]
fn tuned_weights_go_with_the_rules_and_not_the_name() {
    let is_tuned =
        |variant: Variant| Weights::for_rules(&variant.rules) != Weights::derived(&variant.rules);
    let copy = |differences: &str| {
        Variant::from_text("copy", &format!("format = 1\nextend = \"shogi\"\n{differences}"))
            .unwrap()
    };
    assert!(is_tuned(copy("")));
    assert!(is_tuned(Variant::load("shogi-2-piece").unwrap()));
    assert!(!is_tuned(copy("[pieces.Gold]\nmoves = \"K\"")));
    assert!(!is_tuned(copy("[endings]\nstalemate = \"draw\"")));
}

#[test]
fn every_shipped_file_is_for_a_built_in_game_and_is_read_whole() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/opponent/tuned");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect_vec();
    assert!(!files.is_empty());
    for path in files {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let (name, hash) = stem.split_once('.').unwrap();
        assert!(variant::built_in().iter().any(|listing| listing.name == name));
        let rules = Variant::load(name).unwrap().rules;
        assert_eq!(hash, fingerprint(&rules), "the rules of {name} have changed");
        let read = Weights::derived(&rules).with_csv(&rules, &std::fs::read(&path).unwrap());
        assert!(read.unwrap() == Weights::for_rules(&rules));
    }
}

/// Chess on a small board, so that its games are quick.
pub fn small_game() -> rankfile::internal::session::Game {
    let text = r#"format = 1
        board.start = """
        r n k n r
        p p p p p
        . . . . .
        . . . . .
        P P P P P
        R N K N R
        """
        endings = { repetition = { count = 3 }, move_limit = { plies = 30 } }
        [pieces]
        King = { moves = "K", royal = true }
        Rook = { moves = "R" }
        Knight = { letter = "N", moves = "N" }
        Pawn = { moves = "fmWfcF", promotion = { to = "Rook" } }"#;
    crate::opponent::begin(
        Variant::from_text("small", text).unwrap_or_else(|error| panic!("{error}")),
    )
}

#[test]
fn tuning_puts_a_wrong_value_nearer_right_and_can_be_kept_in_a_file() {
    let game = small_game();
    let (rules, mut first, mut done) = (game.rules(), Weights::derived(game.rules()), Vec::new());
    first.set(rules, &row("value", "Rook", "", 100)).unwrap();
    let plan = Tuning { games: 90, nodes: 100, threads: 2, seed: 1 };
    let tuned = tune(rules, game.position(), &first, &plan, &AtomicBool::new(false), |games| {
        done.push(games)
    });
    assert!(done.into_iter().eq(1..=90));
    let is_rooks = |row: &WeightRow| row.name == "value" && row.piece.as_deref() == Some("Rook");
    let rook = tuned.weights.rows(rules).into_iter().find(is_rooks).unwrap();
    assert!(rook.opening + rook.ending > 230, "{rook:?}");

    let file = tuned.weights.changes_as_csv(rules, &first).unwrap();
    assert!(first.with_csv(rules, &file).unwrap() == tuned.weights);
}

#[test]
fn tuning_gives_the_same_on_any_number_of_threads_and_stops_when_told() {
    let game = small_game();
    let (first, stop) = (Weights::derived(game.rules()), AtomicBool::new(false));
    let run = |games, threads, last| {
        let plan = Tuning { games, nodes: 50, threads, seed: 2 };
        tune(game.rules(), game.position(), &first, &plan, &stop, |done| {
            stop.store(done >= last, Ordering::Relaxed)
        })
    };
    let alone = run(6, 1, u32::MAX).weights;
    assert!(alone != first && alone == run(6, 3, u32::MAX).weights);
    assert!(run(1_000_000, 1, 2).games < 1_000);
}
