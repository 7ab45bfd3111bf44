//! Properties of seeded random games, in built-in games and in some made-up ones.

use std::sync::Arc;

use itertools::Itertools;
use rankfile::internal::session::Game;
use rankfile::internal::variant::Variant;

use crate::harness::sampled_games;
use crate::rules::laws::{self, legal_moves, place};
use crate::rules::support::{built_in, changed_chess};

const GAMES: u64 = 2;
const PLIES: usize = 120;

/// Chess with mechanisms that no built-in game has, or has together.
const MADE_UP: [&str; 16] = [
    "hands = 'captor'\nafter_capture.capture = { around = 1, pieces = '!royal' }\npieces.Knight.drop.no_check = true",
    "rebirth = true\nseries.moves = 3\npieces.Rook.moves = { xbetza = 'mRcpR', screens = 'Pawn' }",
    "check = false\npieces.Knight.moves = { xbetza = 'N', chain = true }\npieces.Rook.moves = { xbetza = 'R', chain = true }",
    "[pieces.Rook]\nmoves = \"mRcpR\"\n[pieces.Bishop]\nmoves = \"gQ\"\n[pieces.Knight]\nmoves = \"afsW\"",
    "[pieces.Queen]\nmoves = \"KNADcaKmcabK\"\n[pieces.Rook]\nmoves = \"mRcaibR\"",
    "[pieces.Pawn]\nmoves = \"fmFfceWifmnA\"\n[pieces.Knight]\nmoves = \"WiN\"",
    "[pieces.Queen]\nmoves = \"I\"\n[pieces.Knight]\nmoves = \"NxaN\"\n[pieces.Bishop]\nmoves = \"FxK\"",
    "[pieces.Knight]\nburns = \"W\"\n[pieces.Bishop]\nfreezes = \"fR2\"\n[pieces.Rook]\nmoves = \"RudW\"",
    "hands = \"owner\"\npass = \"always\"\n[pieces.Pawn]\nmoves = \"fmW*fceF\"",
    "check = false\nsacrifice_every = 5\n[pieces.Bishop]\nmoves = \"zB\"\n[pieces.Knight]\nmoves = \"qN\"",
    "royals = \"last\"\n[pieces.Queen]\nroyal = true\n[pieces.Pawn.promotion]\nto = [\"King\", \"Rook\"]",
    "[pieces.Knight]\nlends = { radius = 2, moves = \"D\", within = true }",
    r#"hands = "captor"
    [pieces]
    King.armour = [1, 0, 0, 0, 0, 0, 0, 0]
    Pawn = { health = 2, aura = { reach = "fF", armour = 1 } }
    Rook = { health = 3, damage = 2, moves = "RudW" }
    Bishop = { spy = true, freezes = "fW" }
    Queen = { moves = { xbetza = "Q", enemies_hit = 2, friends_hit = 1, splash = 1 } }"#,
    r#"victory = "decimation"
    decimation = 30
    move_points = 3
    hands = "owner"
    [pieces]
    Pawn = { health = 2, transforms = { to = "!King", zone = "rank:4", optional = true } }
    Knight = { health = 4, burns = "fW", also = { xbetza = "K", act = "swap", cost = 2 } }
    Bishop = { healing = 1, also = { xbetza = "Q", act = "heal", splash = 1 } }
    Queen = { health = 3, moves = "KNcaKmcabK" }
    Rook = { moves = { xbetza = "R", captures = { pinch = "all" }, cost = 3 } }"#,
    r#"sides = ["A", "B", "C", "D"]
    victory = "any"
    hands = "captor"
    pieces.King.health = 2
    board.start = """
    . . R.R . R.K . . .
    r p R.P R.P R.P R.P U.P U.R
    n p . . . . U.P .
    . p . . . . U.P .
    k p . . . . U.P U.K
    . p . . . . U.P U.Q
    . . P P P P . .
    . . B Q K . . R
    """"#,
    r#"victory = "every"
    sacrifice_every = 7
    board.wrap = "files"
    [pieces]
    Queen = { royal = true, health = 3, moves = { xbetza = "Q", act = "mutual", splash = 1 } }
    Rook = { health = 2, moves = ["mR", { xbetza = "W", act = "push" }, { xbetza = "cR", act = "shoot" }] }
    Pawn = { health = 2, promotion = { sent_to = "d4" } }"#,
];

fn variants() -> impl Iterator<Item = Arc<Variant>> {
    let made_up = MADE_UP.map(changed_chess).into_iter().chain([widened(20), widened(36)]);
    sampled_games().map(built_in).chain(made_up)
}

/// Chess on so many files, for the wider bit sets and for boards past them.
fn widened(files: usize) -> Arc<Variant> {
    let rank = |pieces: &str| format!("{}{pieces}\\n", ". ".repeat(files - 8));
    let empty = rank(". . . . . . . .").repeat(4);
    let [top, upper, lower, bottom] =
        ["r n b q k b n r", "p p p p p p p p", "P P P P P P P P", "R N B Q K B N R"].map(rank);
    let start = [top, upper, empty, lower, bottom].concat();
    changed_chess(&format!("board.start = \"{start}\"\npieces.Bishop.moves = \"mBcpB\""))
}

/// Calls `check` with each position of each random game, and a generator of its own.
fn in_random_games(mut check: impl FnMut(&Game, &mut fastrand::Rng)) {
    for (variant, seed) in variants().cartesian_product(0..GAMES) {
        let mut random = fastrand::Rng::with_seed(seed);
        let shuffled = variant
            .numbered_starts()
            .and_then(|count| variant.numbered_start(random.usize(..count)));
        let mut game =
            Game::new(variant.clone(), shuffled.as_ref().unwrap_or(&variant.start)).unwrap();
        for _ in 0..PLIES {
            check(&game, &mut random.fork());
            let Some(mv) = random.choice(legal_moves(&game)) else { break };
            game.play(mv);
        }
    }
}

#[test]
fn unmaking_restores_every_position() {
    in_random_games(|game, _| laws::unmaking_restores_the_position(game, &legal_moves(game)));
}

#[test]
fn a_fen_restores_its_position_exactly() {
    in_random_games(|game, _| laws::a_fen_restores_the_position(game));
}

#[test]
fn coordinates_and_san_each_name_one_move() {
    in_random_games(|game, random| {
        laws::each_name_means_one_move(game, &legal_moves(game), random)
    });
}

#[test]
fn the_fast_paths_find_the_moves_of_the_plain_pipeline() {
    in_random_games(|game, _| laws::the_fast_paths_find_the_same_moves(game, &legal_moves(game)));
}

#[test]
fn the_captures_for_a_search_are_legal_and_miss_no_blow_or_promotion() {
    in_random_games(|game, _| {
        let (rules, mut position) = (game.rules(), game.position().clone());
        let (plain, mut captures) = (legal_moves(game), Vec::new());
        if position.decided(rules).is_some() {
            return;
        }
        let all_legal = position.search_captures(rules, &mut captures);
        captures.retain(|&mv| all_legal || position.is_safe(rules, mv));
        assert!(captures.iter().all(|mv| plain.contains(mv)), "{}", place(game));
        for mv in plain.into_iter().filter(|mv| !captures.contains(mv)) {
            let strikes = position.landing(rules, mv).is_some_and(|it| it.struck().count() > 0);
            assert!(!strikes && mv.becomes().is_none(), "{mv:?} in {}", place(game));
        }
    });
}

#[test]
fn the_bitboards_find_the_attacks_that_walking_finds() {
    in_random_games(|game, random| {
        laws::attacks_are_those_that_walking_finds(game, random);
        laws::control_is_what_walking_finds(game);
    });
}

#[test]
fn every_refused_move_has_a_reason_that_names_no_empty_square_as_a_piece() {
    in_random_games(|game, random| {
        let (board, position) = (&game.rules().board, game.position());
        let own = position.cells_of(position.side_to_move()).iter().collect_vec();
        let (Some(origin), Some(target)) =
            (random.choice(own), random.choice(board.cells().collect_vec()))
        else {
            return;
        };
        if !legal_moves(game)
            .iter()
            .any(|mv| (mv.origin(), mv.target()) == (Some(origin), Some(target)))
        {
            let reason = game.refusal(origin, target);
            assert!(!reason.contains("the piece on"), "{reason} in {}", place(game));
        }
    });
}

#[test]
fn a_games_stored_text_compiles_to_the_same_game() {
    for variant in variants() {
        let stored = Variant::from_text("stored", &variant.text).unwrap();
        assert_eq!(stored.warnings, [""; 0], "{}", variant.name);
        assert!(!stored.text.contains("\nextend"));
        assert_eq!(stored.start, variant.start, "{}", variant.name);
        assert_eq!(
            stored.rules.table.step_count(),
            variant.rules.table.step_count(),
            "{}",
            variant.name
        );
        assert_eq!(stored.about.rules, variant.about.rules);
    }
}
