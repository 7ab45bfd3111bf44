//! What a playtest counts, and that it can be repeated and stopped.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use rankfile::internal::arena::{Deeds, Lengths, MAX_ROUNDS, Plan, Played, Report, playtest};
use rankfile::internal::board::Side;
use rankfile::internal::opponent::Level;
use rankfile::internal::rules::Outcome;
use rankfile::internal::variant::Variant;

fn plan(games: u32, seed: u64, threads: usize) -> Plan {
    Plan { games, level: Level::LOWEST, seed, threads: NonZeroUsize::new(threads).unwrap() }
}

fn run(variant: &Variant, plan: Plan) -> Report {
    playtest(variant, &plan, &AtomicBool::new(false), |_| {}).unwrap()
}

fn game(text: &str) -> Variant {
    Variant::from_text("test", &format!("format = 1\n{text}")).unwrap()
}

fn lasting(rounds: &[u32]) -> Report {
    let played = |(number, &rounds)| Played { number, outcome: None, rounds, plies: 2 * rounds };
    Report { games: (1..).zip(rounds).map(played).collect(), deeds: Vec::new() }
}

#[test]
fn a_seed_repeats_its_report_on_any_number_of_threads() {
    let variant = Variant::load("mercenaries").unwrap();
    let report = run(&variant, plan(5, 1, 1));
    assert_eq!(report.games.iter().map(|game| game.number).collect_vec(), [1, 2, 3, 4, 5]);
    assert!(!report.games.iter().map(|game| game.plies).all_equal());
    assert_eq!(report, run(&variant, plan(5, 1, 3)));
    assert_ne!(report, run(&variant, plan(5, 2, 1)));
}

/// Nobody has a choice. White's gun shells the wall, splashing its own squire and Black's medic,
/// who heals the wall for as long as it lives.
#[test]
fn every_point_of_health_is_credited_to_the_kind_that_took_or_gave_it() {
    let variant = game(
        r#"
        victory = "any"
        [board]
        start = """
        m w .
        . . S
        . G .
        K # #
        """
        [pieces]
        King = { royal = true, sides = "W" }
        Wall = { royal = true, health = 8, armour = 1 }
        Squire = { health = 5 }
        Medic = { health = 9, healing = 1, moves = { xbetza = "W", act = "heal" } }
        Gun = { damage = 4, moves = { xbetza = "D", act = "shoot", splash = 1, friends_hit = 1 } }
        "#,
    );
    let report = run(&variant, plan(1, 0, 1));
    let deeds = |name: &str| {
        report.deeds[variant.rules.kinds.iter().position(|kind| kind.name == name).unwrap()]
    };
    // The wall goes 8, 5, 6, 3, 4, 1 and, its medic being dead by then, 0.
    let gun =
        Deeds { moves: 4, damage: 10 + 9, harm_to_friends: 5, captures: 2, ..Deeds::default() };
    assert_eq!(deeds("Gun"), gun);
    assert_eq!(deeds("Medic"), Deeds { moves: 2, healing: 2, lost: 1, ..Deeds::default() });
    assert_eq!([deeds("Wall").lost, deeds("Squire").lost, deeds("King").lost], [1, 1, 0]);
    assert_eq!((report.games[0].rounds, report.games[0].plies), (4, 7));
    assert_eq!(report.endings(), [("capture of a victory piece".to_owned(), 1)]);
}

#[test]
fn stopping_keeps_the_games_that_were_over() {
    let (variant, stop) = (Variant::load("mercenaries").unwrap(), AtomicBool::new(false));
    let mut seen = Vec::new();
    let report = playtest(&variant, &plan(Plan::MAX_GAMES, 1, 1), &stop, |so_far| {
        seen.push(so_far.games.len());
        stop.store(so_far.games.len() >= 2, Ordering::Relaxed);
    });
    let report = report.unwrap();
    assert!(seen == [1, 2] || seen == [1, 2, 3], "{seen:?}");
    assert_eq!(report, run(&variant, plan(seen.len() as u32, 1, 1)));
}

#[test]
fn a_game_that_cannot_end_is_left_unfinished() {
    let variant =
        game("board.start = '''\nk .\n# #\nK .\n'''\npieces.King = { moves = 'W', royal = true }");
    let report = run(&variant, plan(1, 0, 1));
    assert_eq!((report.unfinished(), report.draws(), report.decided()), (1, 0, 0));
    assert_eq!(report.games[0].rounds, MAX_ROUNDS);
    assert_eq!(report.endings(), [("unfinished".to_owned(), 1)]);
    assert_eq!(report.share_of_fair(&variant.rules, Side::FIRST), 0.0);
}

#[test]
fn a_fair_share_is_of_the_games_that_were_won() {
    let rules = &Variant::load("four-crowns").unwrap().rules;
    let mut report = lasting(&[1; 6]);
    for (game, winner) in report.games.iter_mut().zip([Some(0), Some(0), Some(1), Some(3), None]) {
        game.outcome = Some(Outcome { winner: winner.map(Side::new), termination: String::new() });
    }
    let shares = rules.sides().map(|side| report.share_of_fair(rules, side)).collect_vec();
    assert_eq!(shares, [2.0, 1.0, 0.0, 1.0]);
    assert_eq!((report.decided(), report.draws(), report.unfinished()), (4, 1, 1));
}

#[test]
fn lengths_fall_into_round_spans() {
    let report = lasting(&[10, 11, 20, 47, 12]);
    assert_eq!(report.lengths(), Some(Lengths { shortest: 10, median: 12, longest: 47 }));
    let bars = [(1..=10, 1), (11..=20, 3), (21..=30, 0), (31..=40, 0), (41..=50, 1)];
    assert_eq!(report.histogram(8), bars);
    assert_eq!(lasting(&[3, 3]).histogram(8), [(3..=3, 2)]);
    assert_eq!(lasting(&[]).histogram(8), []);
}
