//! Networks: what they add to a score, their files, and training them.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use itertools::Itertools;
use rankfile::internal::arena::Standing;
use rankfile::internal::board::Side;
use rankfile::internal::opponent::{
    Effort, Engine, Limits, Network, Relative, Sparring, Trainer, Weights,
};
use rankfile::internal::variant::Variant;

use crate::opponent::weights::{row, small_game};
use crate::opponent::{game, limits, made_up, start, think};

fn strongest() -> Limits {
    Limits { nodes: Some(3_000), ..limits(10, 0) }
}

fn bytes_of(network: &Network) -> Vec<u8> {
    let mut bytes = Vec::new();
    network.write(&mut bytes).unwrap();
    bytes
}

#[test]
fn twelve_games_have_one_shipped_and_together_they_are_small() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/opponent/networks");
    let (mut names, mut size) = (Vec::new(), 0);
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let file_name = file.file_name().into_string().unwrap();
        let (name, ending) = file_name.split_once('.').unwrap();
        let rules = Variant::load(name).unwrap().rules;
        assert_eq!(Network::file_name(&rules), ending, "the rules of {name} have changed");
        assert!(Network::shipped(&rules).is_some(), "{name}");
        names.push(name.to_owned());
        size += file.metadata().unwrap().len();
    }
    assert_eq!(
        names.iter().sorted().join(" "),
        "3check atomic capablanca chess crazyhouse makruk minishogi n-relay shatranj shogi ultima xiangqi"
    );
    assert!(size < 5_000_000, "{size}");
}

#[test]
fn one_goes_with_the_rules_and_not_the_name() {
    let has_one = |variant: Variant| Network::shipped(&variant.rules).is_some();
    assert!(has_one(made_up("")) && has_one(Variant::load("chess960").unwrap()));
    assert!(!has_one(made_up("[pieces.Queen]\nmoves = \"QN\"")));
    assert!(has_one(Variant::load("shogi-2-piece").unwrap()));
    let atomic = |keys: &str| {
        Variant::from_text("own", &format!("format = 2\nextend = 'atomic'\n{keys}")).unwrap()
    };
    let blast = "after_capture = [{ remove = { around = 0 } }, { remove = { around = 2, pieces = \"!Pawn\" } }]";
    assert!(has_one(atomic(&blast.replace('2', "1"))) && !has_one(atomic(blast)));
    for name in [
        "n-relay-double-edged",
        "5check",
        "circe",
        "marseillais",
        "armageddon",
        "misere",
        "kingofthehill",
    ] {
        assert!(!has_one(Variant::load(name).unwrap()), "{name}");
    }
}

#[test]
fn only_the_highest_level_uses_it_and_the_named_terms_stay_as_they_are() {
    let game = start("chess");
    let terms = |limits| {
        let candidates = think(&game, limits).candidates.into_iter();
        candidates.sorted_by_key(|it| it.mv).map(|it| it.terms).collect_vec()
    };
    let (plain, learned) = (terms(Limits { nodes: Some(100), ..limits(9, 0) }), terms(strongest()));
    assert!(plain.iter().all(|terms| terms.learned == 0));
    assert!(learned.iter().filter(|terms| terms.learned != 0).count() > 15);
    for (plain, learned) in plain.into_iter().zip_eq(learned) {
        assert_eq!(plain.total(), learned.total() - learned.learned);
    }
}

#[test]
fn it_sees_both_sides_and_both_wings_alike() {
    let score = |fen| {
        let game = game("chess", fen);
        let (rules, position) = (game.rules(), game.position());
        Engine::new(rules).terms(rules, position, position.side_to_move()).total()
    };
    let scores = [
        "6k1/5pp1/8/1n6/4P3/1B6/5P2/3R2K1 w - - 0 1",
        "3r2k1/5p2/1b6/4p3/1N6/8/5PP1/6K1 b - - 0 1",
        "1k6/1pp5/8/6n1/3P4/6B1/2P5/1K2R3 w - - 0 1",
    ];
    assert!(scores.map(score).iter().all_equal() && score(scores[0]) > 200);
}

#[test]
fn a_changed_weight_still_changes_the_play() {
    let game = game("chess", "8/6pk/7p/2r1n3/3P4/7P/1R4PK/8 w - - 0 1");
    let (rules, stop) = (game.rules(), AtomicBool::new(false));
    let plays = |knight| {
        let mut weights = Weights::for_rules(rules);
        weights.set(rules, &row("value", "Knight", "", knight)).unwrap();
        let mut engine = Engine::with(rules, Some(weights), Network::shipped(rules));
        let among = ["d4c5", "d4e5"].map(|name| game.find(name).unwrap());
        let choice =
            engine.analyse_among(rules, game.position(), &among, &strongest(), &stop, &mut |_| {});
        game.describe(choice.unwrap().mv).name
    };
    assert_eq!([plays(100), plays(1_500)], ["d4c5", "d4e5"]);
}

#[test]
fn a_file_is_read_back_and_any_damage_to_it_is_noticed() {
    let game = small_game();
    let bytes = bytes_of(&Network::blank(game.rules(), 1).unwrap());
    let read = |bytes: &[u8]| Network::read(game.rules(), bytes).map(|it| bytes_of(&it));
    assert!(read(&bytes).unwrap() == bytes);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..25 {
        let (mut changed, at) = (bytes.clone(), rng.usize(..bytes.len()));
        changed[at] ^= 1 << rng.u8(..8);
        assert!(read(&changed).is_err() && read(&bytes[..at]).is_err(), "{at}");
    }
    assert!(read(&bytes[..bytes.len() - 1]).is_err());
    let foreign = Network::read(start("chess").rules(), &bytes[..]);
    assert_eq!(foreign.err().unwrap().to_string(), "it was trained for other rules");
}

#[test]
fn training_makes_a_blank_network_stronger() {
    let (game, stop) = (small_game(), AtomicBool::new(false));
    let (rules, start) = (game.rules(), game.position());
    let sparring = Sparring { rules, start, effort: Effort::Nodes(20), stop: &stop };
    let engine = |network: Option<Network>| Engine::with(rules, None, network.map(Arc::new));
    let (mut teacher, blank) = (engine(None), Network::blank(rules, 1).unwrap());
    let records = (0..300).filter_map(|seed| sparring.alone(&mut teacher, seed)).collect_vec();
    let mut trainer = Trainer::new((rules, start), &blank, 2, 1);
    trainer.train(&records, |done| done as f32 / 150_000.0);

    let (mut new, mut old) = (engine(Some(trainer.network(1))), engine(Some(blank)));
    let mut standing = Standing::default();
    for (seed, side) in itertools::iproduct!(1_000..1_080, rules.sides()) {
        match sparring.against([&mut new, &mut old], side, seed).unwrap().winner {
            Some(winner) => standing.add((winner == side).into(), 1, true),
            None => standing.add(1, 2, false),
        }
    }
    assert!(*standing.interval().start() > 0.5, "{standing:?}");
}

#[test]
fn a_game_starts_from_the_network_of_the_one_most_like_it() {
    let nearest = |name| Relative::nearest(&Variant::load(name).unwrap().rules);
    let name_of = |name| nearest(name).map_or("none".to_owned(), |it| it.variant.name);
    assert_eq!(
        ["loop", "5check", "gothic", "amazon", "euroshogi", "antichess", "flipello"].map(name_of),
        ["crazyhouse", "3check", "capablanca", "chess", "shogi", "none", "none"]
    );

    // A pawn about to promote is worth far more than one at home, which a blank network cannot know.
    let scores =
        ["4k3/P6p/8/8/8/8/8/4K3 w - - 0 1", "4k3/7p/8/8/8/8/P7/4K3 w - - 0 1"].map(|fen| {
            let game = game("amazon", fen);
            let mut network = Network::blank(game.rules(), 1).unwrap();
            network.inherit(game.rules(), &nearest("amazon").unwrap());
            let engine = Engine::with(game.rules(), None, Some(network.into()));
            engine.terms(game.rules(), game.position(), Side::FIRST).total()
        });
    assert!(scores[0] > scores[1] + 100, "{scores:?}");
}
