use crate::tables::{Piece, Rules};
use crate::variant::Variant;

/// Chess with these top-level keys, and these keys for the rook.
fn chess_with(options: &str, rook: &str) -> Rules {
    let text = format!(
        "format = 1\nextend = 'chess'\ncheck = false\n{options}\n[pieces.Rook]\nhealth = 9\ndamage = 3\n{rook}"
    );
    Variant::from_text("mine", &text).unwrap().rules
}

fn built_in(game: &str) -> Rules {
    Variant::load(game).unwrap().rules
}

fn told(tell: fn(&Rules, Piece) -> Vec<String>, rules: &Rules, piece: &str) -> String {
    tell(rules, rules.piece_by_text(piece).unwrap()).join(" ")
}

#[test]
fn each_game_is_told_its_own_endings() {
    for (game, words) in [
        ("chess", "Checkmate wins"),
        ("chess", "50 moves each without a capture or a Pawn move"),
        ("rococo", "Capturing the other side's King wins"),
        ("rooksquare", "a8 or h8 for White; a1 or h1 for Black"),
        ("rollerball", "Bringing a King (lap) to"),
        ("tamerlane", "or a Pawn move"),
        ("shatranj", "A player who has no move loses"),
        ("shogi", "a fourth time draws, but one who got there by checking"),
    ] {
        let endings = super::endings(&built_in(game)).join(" ");
        assert!(endings.contains(words), "{endings}");
        assert_eq!(endings.contains("Checkmate"), game != "rococo");
    }
}

#[test]
fn each_victory_condition_is_told() {
    for (victory, words) in [
        ("any", "A player who loses any victory piece (King or Rook) loses"),
        ("every", "A player who loses every victory piece (King or Rook) loses"),
        ("decimation", "10% of their starting pieces (2 of 16)"),
        ("annihilation", "who loses every piece"),
    ] {
        let rules = chess_with(&format!("victory = '{victory}'"), "royal = true");
        assert!(super::endings(&rules)[0].contains(words), "{:?}", super::endings(&rules));
    }
}

#[test]
fn the_moves_of_chess_read_the_same_from_either_side() {
    let rules = built_in("chess");
    for (piece, words) in [
        ("Queen", "Moves or captures any distance in any direction."),
        ("Knight", "Moves or captures by a knight's leap."),
        ("King", "Moves or captures 1 square in any direction. May castle."),
    ] {
        assert_eq!(told(super::moves, &rules, &format!("W {piece}")), words);
    }
    let pawn = told(super::moves, &rules, "B Pawn");
    assert_eq!(pawn, told(super::moves, &rules, "W Pawn"));
    assert!(pawn.contains("Moves 2 squares forward; only from rank 2."), "{pawn}");
    assert!(told(super::changes, &rules, "B Pawn").ends_with("on the last rank."));
}

#[test]
fn every_setting_of_a_move_is_told() {
    for (written, words) in [
        (
            "leap = [1, 0], range = 3, enemies_hit = 3, friends_hit = 1, multiplier = 1.5",
            "Moves or attacks up to 3 squares orthogonally; deals 4 damage (×1.5); \
             hits up to 3 enemies and 1 friend on its path.",
        ),
        (
            "steps = [[0, 3]], act = 'shoot', splash = 1, cost = 2, from = 'rank:1..2&file:1..4'",
            "Attacks without moving, by a jump of 3 squares forward; also hits enemies within 1 \
             step of the target; costs 2 move points; only from ranks 1 and 2, files 1 to 4 from its left.",
        ),
        (
            "xbetza = 'cDcNcA', from = 'file:1 file:-3..-1'",
            "Attacks by a leap to any square 2 steps away; only from files 1 and 6 to 8 from its left.",
        ),
        ("xbetza = 'fmWfcF'", "Moves 1 square forward. Attacks 1 square diagonally forward."),
        ("leap = [1, 1], act = 'heal'", "Heals a friend without moving, 1 square diagonally."),
        (
            "xbetza = 'mfsR', friends_hit = 2",
            "Moves any distance forward or sideways; may pass up to 2 friends unharmed.",
        ),
    ] {
        let rules = chess_with("move_points = 2", &format!("moves = [{{ {written} }}]"));
        assert_eq!(told(super::moves, &rules, "B Rook"), words);
    }
}

#[test]
fn armour_auras_and_transforms_are_told() {
    let rules = chess_with(
        "",
        "armour = [3, 1, 1, 0, 0, 0, 1, 1]\naura = { radius = 2, whose = 'enemies', damage = -1 }\n\
         transforms = { to = ['Knight', 'Queen'], optional = true, zone = 'rank:-3..-1' }",
    );
    assert_eq!(
        told(super::powers, &rules, "W Rook"),
        "Armour 3 in front; 1 at the front corners and at the sides. \
         Aura: enemies within 2 steps get -1 damage."
    );
    assert_eq!(
        told(super::changes, &rules, "W Rook"),
        "May transform into Knight or Queen after a move that leaves it on the last 3 ranks."
    );
}

#[test]
fn odd_pieces_on_odd_boards_are_told_in_whole_sentences() {
    for game in ["glinski", "rollerball", "rococo", "rotary", "cylinder", "chess-3d"] {
        let rules = built_in(game);
        for piece in rules.kinds().map(|kind| Piece::new(super::owner(&rules, kind), kind)) {
            let text = super::moves(&rules, piece).join(" ");
            let has_gap = ["  ", " .", " ;", " ,", ",."].iter().any(|gap| text.contains(gap));
            assert!(!has_gap, "{game}: {text}");
        }
    }
}
