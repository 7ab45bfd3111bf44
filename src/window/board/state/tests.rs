use std::sync::Arc;

use tempfile::TempDir;

use super::BoardState;
use crate::notation;
use crate::opponent::{self, Level};
use crate::session::{Player, Session};
use crate::variant::Variant;
use crate::window::board::motion::Motion;
use crate::window::board::selection::{Selection, Spot};
use crate::window::board::status::Status;
use crate::window::input::Command;

/// A board state on a real session, which plays whatever the clicks complete.
struct Sitting {
    state: BoardState,
    session: Session,
    _folder: TempDir,
}

impl Sitting {
    fn new(game: &str, fen: &str) -> Sitting {
        let folder = TempDir::new().unwrap();
        let mut session = Session::open(&folder.path().join("games.db")).unwrap();
        let variant = Arc::new(Variant::load(game).unwrap());
        let start = match fen {
            "" => variant.start.clone(),
            fen => notation::read_fen(&variant.rules, fen).unwrap(),
        };
        session
            .start(variant.clone(), &start, vec![Player::person(); variant.rules.sides.len()])
            .unwrap();
        let state = BoardState::new(
            session.snapshot().unwrap(),
            opponent::piece_values(&variant.rules).into(),
        );
        Sitting { state, session, _folder: folder }
    }

    /// A square, or a piece in the mover's hand by its name.
    fn spot(&self, name: &str) -> Spot {
        let rules = self.state.rules();
        rules.board.cell(name).map(Spot::Cell).unwrap_or_else(|| {
            let kind = rules.kinds().find(|&kind| rules.kind(kind).name == name).unwrap();
            Spot::Hand(self.state.snapshot.setup.side_to_move(), kind)
        })
    }

    fn click(&mut self, spots: &str) -> &mut Sitting {
        for name in spots.split(' ') {
            let mv = self.state.click(self.spot(name));
            self.play(mv);
        }
        self
    }

    fn choose(&mut self, option: usize) -> &mut Sitting {
        let mv = self.state.choose(option);
        self.play(mv);
        self
    }

    fn play(&mut self, mv: Option<crate::rules::Move>) {
        if let Some(mv) = mv {
            self.session.play(self.state.snapshot.revision, mv).unwrap();
            self.catch_up();
        }
    }

    fn catch_up(&mut self) {
        let premove = self.state.update(self.session.snapshot().unwrap());
        self.play(premove);
    }

    /// The pieces that would glide if this were done, as `e1g1`.
    fn glides(&mut self, motion: &mut Motion, deed: impl FnOnce(&mut Sitting)) -> Vec<String> {
        motion.is_silent = true;
        motion.follow(&self.state);
        motion.land_all();
        deed(self);
        motion.follow(&self.state);
        let name = |spot: Spot| spot.cell().map_or("@", |cell| self.state.rules().board.name(cell));
        let journeys = motion.glide().into_iter().flat_map(|glide| &glide.journeys);
        journeys.map(|it| [it.from, Spot::Cell(it.to)].map(name).concat()).collect()
    }

    fn status(&self) -> Status {
        Status::new(Some(&self.state), None, None)
    }

    fn line(&self) -> String {
        self.status().remark.unwrap().text
    }

    fn options(&self) -> Vec<&str> {
        match &self.state.selection {
            Selection::Choosing { options, .. } => {
                options.iter().map(|moves| &*moves[0].name).collect()
            }
            _ => Vec::new(),
        }
    }

    fn log(&self) -> Vec<&str> {
        self.state.snapshot.log.iter().map(|ply| &*ply.played().unwrap().name).collect()
    }
}

#[test]
fn the_line_lists_moves_captures_and_where_the_piece_would_be_lost() {
    let mut sitting = Sitting::new("chess", "");
    let plain = sitting.click("g1 f3 e7 e5 a2 a3 a7 a6 f3").line();
    assert_eq!(plain, "The knight on f3.  Moves: d4 g1 g5 h4.  Captures: e5.");
    sitting.state.liking.shows_danger = true;
    assert_eq!(
        sitting.click("f3 f3").line(),
        "The knight on f3.  Moves: d4 g1 g5 h4.  Captures: e5.  Would be lost on: d4 g5 h4."
    );
}

#[test]
fn a_piece_that_is_blocked_in_says_so() {
    assert_eq!(Sitting::new("chess", "").click("c1").line(), "The bishop on c1 is blocked in.");
}

#[test]
fn a_pinned_piece_says_what_holds_it() {
    let line = Sitting::new("chess", "4k3/8/8/8/1b6/2N5/7P/4K3 w - - 0 1").click("c3").line();
    assert_eq!(line, "The knight on c3 cannot move: that leaves your king in check from b4.");
}

#[test]
fn clicking_the_piece_again_cancels_the_move() {
    let mut sitting = Sitting::new("chess", "");
    assert_eq!(sitting.click("e2 e2").line(), "Move cancelled.");
    assert!(sitting.click("e4").log().is_empty());
}

#[test]
fn clicking_another_of_ones_pieces_picks_that_up_instead() {
    assert_eq!(Sitting::new("chess", "").click("e2 d2 d4").log(), ["d2d4"]);
}

#[test]
fn a_refused_move_says_why_and_puts_the_piece_back() {
    let mut sitting = Sitting::new("chess", "4k3/8/8/8/8/2P5/8/B3K3 w - - 0 1");
    assert_eq!(sitting.click("a1 e5").line(), "The pawn on c3 is in the way.");
    assert_eq!(sitting.click("a1 b2").log(), ["a1b2"]);
}

#[test]
fn an_illegal_promotion_opens_no_picker_and_gives_the_check_as_its_reason() {
    let mut sitting = Sitting::new("chess", "4r2k/P7/8/8/8/8/8/4K3 w - - 0 1");
    assert!(sitting.click("a7 a8").line().contains("check from e8"), "{}", sitting.line());
    assert!(sitting.options().is_empty());
}

#[test]
fn a_promotion_offers_the_best_piece_first() {
    let mut sitting = Sitting::new("chess", "7k/P7/8/8/8/8/8/4K3 w - - 0 1");
    assert_eq!(sitting.click("a7 a8").options()[..2], ["a7a8q", "a7a8r"]);
    assert_eq!(sitting.choose(1).log(), ["a7a8r"]);
}

#[test]
fn looking_back_loses_no_move_and_a_move_can_be_tried_there() {
    let mut sitting = Sitting::new("chess", "");
    sitting.click("e2 e4 e7 e5").state.look_at(1);
    assert_eq!(sitting.status().headline, "After 1. e4");
    assert_eq!(sitting.state.piece_at(sitting.spot("e5")), None);
    let target = sitting.spot("d5");
    let tried = sitting.click("d7").state.click(target);
    assert!(tried.is_some() && !sitting.state.is_live());
    assert_eq!(sitting.log(), ["e2e4", "e7e5"]);
}

#[test]
fn a_piece_in_hand_is_put_back_when_the_position_changes() {
    let mut sitting = Sitting::new("chess", "");
    sitting.click("e2").session.play_named(&["d4", "d5"]).unwrap();
    sitting.catch_up();
    assert_eq!(sitting.click("e4").log(), ["d2d4", "d7d5"]);
}

#[test]
fn a_piece_clicked_while_the_computer_thinks_is_in_hand_after_its_reply() {
    let mut sitting = Sitting::new("chess", "");
    sitting.session.set_players(vec![Player::person(), Player::computer(Level::DEFAULT)]).unwrap();
    sitting.catch_up();
    assert_eq!(sitting.click("e2 e4 e7 e5 d2").log(), ["e2e4"]);
    sitting.session.play_named(&["c5"]).unwrap();
    sitting.catch_up();
    assert_eq!(sitting.click("d4").log(), ["e2e4", "c7c5", "d2d4"]);
}

#[test]
fn a_premove_is_played_after_the_reply_if_it_is_legal_then() {
    for (reply, log) in [("d5", &["e2e4", "d7d5", "e4d5"][..]), ("e5", &["e2e4", "e7e5"])] {
        let mut sitting = Sitting::new("chess", "");
        let players = vec![Player::person(), Player::computer(Level::DEFAULT)];
        sitting.session.set_players(players).unwrap();
        sitting.catch_up();
        sitting.click("e2 e4 e4 d5").session.play_named(&[reply]).unwrap();
        sitting.catch_up();
        assert_eq!(sitting.log(), log);
    }
}

#[test]
fn a_capture_beside_the_path_is_listed_by_where_the_piece_goes() {
    let line = Sitting::new("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2").click("e5").line();
    assert_eq!(line, "The pawn on e5.  Moves: e6.  Captures by moving to: d6.");
}

#[test]
fn arabic_names_can_be_changed_for_english_ones() {
    let mut sitting = Sitting::new("shatranj", "");
    assert_eq!(sitting.click("a1").line(), "The rukh on a1 is blocked in.");
    sitting.state.liking.in_english = true;
    assert_eq!(sitting.line(), "The rook on a1 is blocked in.");
}

#[test]
fn a_chokehold_shows_only_on_the_side_that_it_stops() {
    let mut sitting = Sitting::new("smackdown", "");
    let state = &sitting.click("e2 e4 d7 d5").state;
    let board = &state.rules().board;
    let frozen =
        board.cells().filter(|&cell| state.restraint(cell).is_some()).map(|cell| board.name(cell));
    assert_eq!(frozen.collect::<Vec<_>>(), ["e4"]);
    sitting.state.pointed = Some(sitting.spot("e4"));
    assert!(sitting.status().hint.starts_with("White Pawn, held:"), "{}", sitting.status().hint);
}

#[test]
fn self_removal_is_offered_in_words_and_never_played_by_a_second_click_alone() {
    let mut sitting = Sitting::new("rococo", "10/4k5/10/10/10/10/10/1i8/1L2K5/10 w - - 0 1");
    assert_eq!(
        sitting.click("b2").status().offers,
        [("Self-removal".to_owned(), Command::ActInPlace)]
    );
    assert!(sitting.click("b2").log().is_empty());
    assert_eq!(sitting.choose(0).log(), ["b2b2"]);
}

#[test]
fn two_moves_between_the_same_squares_are_both_offered() {
    let mut sitting = Sitting::new("rococo", "10/4k5/10/10/4l5/4S5/10/10/4K5/10 w - - 0 1");
    assert_eq!(sitting.click("e5 e6").options(), ["e5e6", "e5e6x"]);
}

#[test]
fn lent_moves_are_told_from_a_pieces_own() {
    assert!(Sitting::new("n-relay", "").click("d2").line().ends_with("Lent: b3 c4 e4 f3."));
}

#[test]
fn a_drop_is_a_piece_in_the_tray_and_then_a_square() {
    let mut sitting = Sitting::new("crazyhouse", "4k3/8/8/8/8/8/8/4K3[P] w - - 0 1");
    assert!(sitting.click("Pawn a8").status().remark.unwrap().is_error);
    assert_eq!(sitting.click("Pawn e5").log(), ["P@e5"]);
}

#[test]
fn a_cursed_move_waits_for_its_sacrifice_from_the_board_or_the_tray() {
    let cursed = "4k3/8/8/8/8/8/4P3/4K3[R] w - - 0 2";
    let mut sitting = Sitting::new("ruddigore", cursed);
    assert!(sitting.click("e2 e3").line().starts_with("This move has a sacrifice"));
    assert!(sitting.click("e1").log().is_empty());
    assert_eq!(sitting.click("e3").log(), ["e2e3/e3"]);
    assert_eq!(Sitting::new("ruddigore", cursed).click("e2 e3 Rook").log(), ["e2e3/R"]);
}

#[test]
fn the_duck_is_a_second_click_on_the_board_as_the_move_leaves_it() {
    let mut sitting = Sitting::new("duck", "");
    assert!(sitting.click("e2 e4").line().starts_with("Click a marked square for the duck"));
    assert!(sitting.click("e4").status().remark.unwrap().is_error);
    assert_eq!(sitting.click("e2").log(), ["e2e4,e4e2"]);
}

#[test]
fn gating_is_a_click_in_the_tray_and_may_be_declined() {
    let mut sitting = Sitting::new("seirawan", "");
    assert_eq!(
        sitting.click("b1 c3").status().offers[0],
        ("No gating".to_owned(), Command::Decline)
    );
    assert_eq!(sitting.click("Hawk g8 f6 f6").log(), ["b1c3h", "g8f6"]);
    let mut castling = Sitting::new("seirawan", "4k3/8/8/8/8/8/8/4K2R[HE] w K - 0 1");
    assert!(castling.click("e1 g1 Elephant").log().is_empty());
    assert_eq!(castling.click("h1").log(), ["h1e1e"]);
}

#[test]
fn a_piece_from_the_supply_is_one_click_or_a_step_of_its_like() {
    assert_eq!(Sitting::new("ataxx", "").click("b6 a1 b2 a7 c7").log(), ["P@b6", "P@b2", "a7c7"]);
}

#[test]
fn a_piece_that_can_turn_offers_to_when_clicked_again() {
    let mut sitting = Sitting::new("rotary", "");
    assert_eq!(sitting.click("a1").status().offers[0].1, Command::ActInPlace);
    let northeast = sitting.click("a1").options().iter().position(|&name| name == "a1a1=NE");
    assert_eq!(sitting.options().len(), 7);
    assert!(sitting.line().starts_with("Choose which way the rook faces"));
    assert_eq!(sitting.choose(northeast.unwrap()).log(), ["a1a1=NE"]);
}

const CASTLING: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";

#[test]
fn king_and_rook_glide_together_and_back_again() {
    let (mut sitting, mut motion) = (Sitting::new("chess", CASTLING), Motion::default());
    assert_eq!(sitting.glides(&mut motion, |it| _ = it.click("e1 g1")), ["e1g1", "h1f1"]);
    assert_eq!(sitting.glides(&mut motion, |it| it.state.look_at(0)), ["g1e1", "f1h1"]);
}

#[test]
fn a_king_that_was_dragged_leaves_only_the_rook_to_glide() {
    let (mut sitting, mut motion) = (Sitting::new("chess", CASTLING), Motion::default());
    motion.is_placed = true;
    assert_eq!(sitting.glides(&mut motion, |it| _ = it.click("e1 g1")), ["h1f1"]);
}

#[test]
fn a_victim_stands_until_its_captor_lands_and_a_drop_comes_from_the_tray() {
    let mut sitting = Sitting::new("crazyhouse", "4k3/8/8/8/8/8/p7/R3K3[n] w - - 0 1");
    let mut motion = Motion::default();
    assert_eq!(sitting.glides(&mut motion, |it| _ = it.click("a1 a2")), ["a1a2"]);
    let standing = &motion.glide().unwrap().standing;
    let side_on =
        |name| standing[sitting.spot(name).cell().unwrap().index()].map(|it| it.side.index());
    assert_eq!(["a1", "a2"].map(side_on), [None, Some(1)]);
    assert_eq!(sitting.glides(&mut motion, |it| _ = it.click("Knight h5")), ["@h5"]);
}
