//! The ways in which people write moves and results.

use itertools::Itertools;

use super::{Archive, from, rewritten};

const SPANISH_GAME: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O Qd6 Re1 Kd8";

#[test]
fn every_spelling_of_a_game_is_the_same_game() {
    let spellings = [
        "1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.Bxc6 dxc6 5.O-O Qd6 6.Re1 Kd8",
        "1. e4 1... e5 2. Nf3 2. ... Nc6 3 Bb5 3…a6 4.Bxc6 4...dxc6 5.0-0 Qd6 6Re1 Kd8",
        "1) e4, e5\n2) Nf3, Nc6\n3) Bb5, a6\n4) Bc6, dc6\n5) o-o, Qd6\n6) Rfe1, Ke8d8",
        "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1 d8d6 f1e1 e8d8",
        "1. e2-e4 e7–e5 2. Ng1—f3 Nb8‑c6 3. Bf1-b5 Pa7-a6 4. Bb5×c6 d7:c6 5. 0–0 Qd8-d6 6. Rf1-e1 Ke8-d8",
        "1. ♙e4 e5 2. ♘f3 ♞c6 3. ♗b5 a6 4. ♗xc6 dxc6 5. OO ♛d6 6. ♖e1 ♚d8",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bc6: dc 5. O-O Qd6+ 6. Re1 ch Kd8.",
        "1. e4 e5 2. nf3 nc6 3. bb5 a6 4. bxc6 dxc6 5. o-o qd6 6. re1 kd8",
        "1. E4 E5 2. NF3 NC6 3. BB5 A6 4. BXC6 DXC6 5. O-O QD6 6. RE1 KD8",
        "1. e4 e5 2. Sf3 Sc6 3. Lb5 a6 4. L:c6 dxc6 5. 0-0 Dd6 6. Te1 Kd8",
        "1. e4 e5 2. Cf3 Cc6 3. Fb5 a6 4. Fxc6 dxc6 5. O-O Dd6 6. Te1 Rd8",
        "1. e4 e5 2. Cf3 Cc6 3. Ab5 a6 4. Axc6 dxc6 5. O-O Dd6 6. Te1 Rd8",
        "1. e4 e5 2. Pf3 Pc6 3. Lb5 a6 4. Lxc6 dxc6 5. O-O Dd6 6. Te1 Kd8",
        "1. e4 e5 2. Кf3 Кс6 3. Сb5 а6 4. С:c6 dc 5. 0-0 Фd6 6. Лe1 Крd8",
    ];
    let archive = Archive::clean(spellings.iter().map(|game| format!("{game} *\n\n")).join(""));
    assert_eq!(archive.moves(), [SPANISH_GAME; 14]);
}

#[test]
fn a_slip_is_not_taken_for_another_dialect() {
    // In French the king could go to e2, and a bishop could take on a6.
    for game in ["1. e4 e5 2. Re2 *", "1. e4 Na6 2. bxa6 *"] {
        let archive = Archive::of(game);
        assert_eq!((archive.imported.added, archive.imported.rejected), (0, 1), "{game}");
    }
}

#[test]
fn letters_that_fit_two_languages_are_refused() {
    // The S is a German knight or a Czech bishop, and either can go to e2.
    let archive = Archive::of("1. e4 e5 2. Se2 *");
    assert_eq!(archive.imported.added, 0);
    assert!(archive.notices[0].contains("two languages"), "{:?}", archive.notices);
}

#[test]
fn a_fault_in_another_language_is_reported_at_its_own_move() {
    let archive = Archive::of("1. e4 e5 2. Sf3 Sc6 3. Lb5\nLb5 *");
    assert!(archive.notices[0].starts_with("game 1, line 2: Black's move 3: Lb5 is illegal"));
}

#[test]
fn castling_with_zeros_is_told_from_a_result() {
    let game = from("r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1", "1. 0-0 0-0-0 0-1");
    assert_eq!(rewritten(&game), "1. O-O O-O-O 0-1");
}

#[test]
fn a_promotion_is_written_one_way() {
    let fen = "1n6/P6k/8/8/8/8/8/K7 w - - 0 1";
    let moves = ["a8Q", "a8=q", "a8(Q)", "a8/Q", "a7a8q", "a8=♕", "a8D", "ab=Q", "axbQ"];
    let archive = Archive::clean(moves.map(|mv| from(fen, &format!("1. {mv} *"))).concat());
    assert_eq!(archive.moves(), [&["a8=Q"; 7][..], &["axb8=Q"; 2]].concat());
    assert_eq!(Archive::of(from(fen, "1. a8 *")).imported.rejected, 1);
}

#[test]
fn en_passant_may_be_marked() {
    let marks = ["exd6", "exd6e.p.", "exd6 e.p.", "exd6ep", "e:d6 ep", "exd6 (e.p.)", "ed"];
    let games = marks.map(|mv| format!("1. e4 a6 2. e5 d5 3. {mv} a5 *\n"));
    assert_eq!(Archive::clean(games.concat()).moves(), ["e4 a6 e5 d5 exd6 a5"; 7]);
}

#[test]
fn a_piece_is_told_from_its_fellows_by_no_more_than_is_needed() {
    let pinned = "1. d4 e6 2. e4 Bb4+ 3. Nc3 a6 4. Nge2 *";
    assert_eq!(rewritten(pinned), pinned.replace("Nge2", "Ne2"));
    let queens = "6k1/8/8/8/8/Q7/8/Q1Q4K w - - 0 1";
    assert_eq!(rewritten(&from(queens, "1. a1b2 *")), "1. Qa1b2 *");
    assert!(Archive::of(from(queens, "1. Qab2 *")).notices[0].contains("Qab2 is ambiguous"));
}

#[test]
fn null_moves_are_passes() {
    assert_eq!(
        rewritten("1. e4 Z0 2. d4 -- 3. c4 @@@@ 4. 0000 *"),
        "1. e4 -- 2. d4 -- 3. c4 -- 4. -- *"
    );
    let in_check = Archive::of("1. e4 f5 2. Qh5+ -- *");
    assert!(in_check.notices[0].contains("in check cannot pass"), "{:?}", in_check.notices);
}

#[test]
fn every_spelling_of_a_result_is_read() {
    let results = [
        ("White", &["1-0", "1–0", "1 - 0", "1:0", "+:-"][..]),
        ("Black", &["0-1", "0—1", "0 : 1"]),
        ("draw", &["1/2-1/2", "½-½", "½–½", "1/2", "0.5-0.5", "1/2 - 1/2", "=-="]),
    ];
    for (winner, spellings) in results {
        let games =
            spellings.iter().map(|it| format!("1. e4 {it}\n\n[Result \"{it}\"]\n\n1. e4 *\n\n"));
        let records = Archive::clean(games.collect::<String>()).records();
        let winners = records.iter().map(|record| record.winner()).collect_vec();
        assert_eq!(winners, vec![Some(winner); 2 * spellings.len()]);
    }
}

#[test]
fn a_double_forfeit_is_no_castling_and_no_result() {
    let pgn = Archive::clean("[Result \"0-0\"]\n\n0-0").settled();
    assert!(pgn.ends_with("[Result \"0-0\"]\n\n*\n\n"), "{pgn}");
}

#[test]
fn the_tag_is_believed_where_two_results_differ() {
    let archive = Archive::of("[Result \"1-0\"]\n\n1. e4 0-1");
    assert_eq!(archive.records()[0].winner(), Some("White"));
    assert!(archive.notices[0].contains("end in 0-1, but its tags say 1-0"));
}

#[test]
fn play_goes_on_past_a_draw_by_rule_and_the_result_stands() {
    let repeated = format!("{}e4 1-0\n\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(5));
    let idle = from("4k3/8/8/8/8/8/8/R3K3 w - - 149 90", "90. Ra2 Kd7 91. Ra3 0-1");
    let dead = from("4k3/8/8/8/8/8/8/4K3 w - - 0 1", "1. Kd2 Kd7 1-0");
    let records = Archive::clean([repeated, idle, dead].concat()).records();
    let ends = records.iter().map(|game| (game.plies.len(), game.winner().unwrap())).collect_vec();
    assert_eq!(ends, [(21, "White"), (3, "Black"), (2, "White")]);
}

#[test]
fn how_a_game_ended_comes_from_the_board_or_else_from_its_tags() {
    let games = "1. f3 e5 2. g4 Qh4# 0-1 [Termination \"Time forfeit\"] 1. e4 1-0 [Termination \"Normal\"] 1. e4 1-0";
    let records = Archive::clean(games).records();
    let ends = records.into_iter().map(|game| game.outcome.unwrap().termination).collect_vec();
    assert_eq!(ends, ["checkmate", "time forfeit", "unknown"]);
}

#[test]
fn black_may_move_first() {
    let game = from("4k3/8/8/8/8/8/4P3/4K3 b - - 0 12", "Kd7 e4");
    assert_eq!(rewritten(&game), "12... Kd7 13. e4 *");
}
