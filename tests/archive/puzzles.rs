//! Practice: the puzzles of a review and of self-play, the judging of an attempt, and first lessons.

use rankfile::internal::session::{self, Brain, Game, GameId, Session};
use rankfile::internal::variant::Variant;
use rusqlite::config::DbConfig;

use crate::harness::{Desk, assert_has, sampled_games};

/// Both sides overlook the mate on f7.
fn reviewed() -> Desk {
    let desk = Desk::empty();
    desk.run("new chess --white Player --black Player");
    desk.run("move e4 e5 Bc4 Nc6 Qh5 Nf6 Qe2");
    desk.run("review --level 4");
    desk
}

#[test]
fn a_review_keeps_the_missed_mate_as_a_puzzle_and_exports_it_as_a_line() {
    let desk = reviewed();
    assert_eq!(desk.sql("SELECT solution, line, tries FROM puzzle WHERE ply = 6"), "h5f7|Qxf7#|0");
    assert_eq!(desk.sql("SELECT count(*) FROM puzzle WHERE ply < 4"), "0");
    let pgn = desk.run("export pgn").replace('\n', " ");
    ["4. Qe2 $4 {Blunder.", "(4. Qxf7#)"].iter().for_each(|part| assert_has(&pgn, part));
    desk.run("undo");
    desk.run("undo");
    assert_eq!(desk.sql("SELECT count(*) FROM puzzle WHERE ply = 6"), "0");
}

#[test]
fn any_move_that_is_as_good_is_taken_and_a_wrong_one_is_refuted() {
    let session = Session::open(&reviewed().db).unwrap();
    let game = session.look_up(GameId(1), None).unwrap();
    let mistakes = session.mistakes(&game).unwrap();
    let puzzle = &mistakes.iter().find(|it| it.puzzle.ply == 5).unwrap().puzzle;
    let (position, brain) = (game.moment(5).unwrap().game.unwrap(), Brain::default());
    let attempt = |text| {
        brain.attempt(&game, puzzle, &position.describe(position.find(text).unwrap())).unwrap()
    };
    assert!(attempt("g6").is_good && attempt("Qe7").is_good);
    let wrong = attempt("a6");
    assert!(!wrong.is_good);
    assert_has(&wrong.fault.unwrap(), "Qxf7#");
}

#[test]
fn a_puzzle_that_is_failed_comes_back_later_and_one_that_is_solved_does_not() {
    let desk = reviewed();
    desk.sql("DELETE FROM puzzle WHERE ply <> 6");
    let session = Session::open(&desk.db).unwrap();
    let due = || session.due_puzzles("chess").unwrap();
    let hours = "SELECT round(24 * (julianday(due_at) - julianday())) FROM puzzle";
    let exercise = due().remove(0);
    session.note_try(&exercise, true).unwrap();
    assert_eq!((due().len(), &*desk.sql(hours)), (0, ""));
    session.note_try(&exercise, false).unwrap();
    assert_eq!((due().len(), &*desk.sql(hours)), (0, "0.0"));
    let unguarded = rusqlite::Connection::open(&desk.db).unwrap();
    unguarded.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false).unwrap();
    unguarded.execute("UPDATE puzzle SET due_at = '2001-01-01T00:00:00Z'", []).unwrap();
    assert_eq!(due(), std::slice::from_ref(&exercise));
    session.note_try(&exercise, true).unwrap();
    assert_eq!(desk.sql(hours), "24.0");
}

#[test]
fn self_play_finds_puzzles_whose_lines_can_be_played() {
    let desk = Desk::empty();
    assert_has(&desk.run("--seed 1 puzzles minishogi --count 1"), "Found 1 puzzle");
    let row = desk.sql("SELECT fen, line FROM puzzle");
    let (fen, line) = row.split_once('|').unwrap();
    Desk::game_at("minishogi", fen).run(format!("move {line}").as_str());
    assert_eq!(desk.sql("SELECT event FROM game_list"), "Puzzles");
}

#[test]
fn a_lesson_has_a_task_for_each_piece_with_only_the_pieces_that_it_needs() {
    let ultima = Variant::load("ultima").unwrap();
    let tasks = session::lesson(&ultima);
    let pieces = |name: &str| {
        let kind = |task: &&session::Task| task.start.piece_at(task.origin).unwrap().kind;
        let task = tasks.iter().find(|task| ultima.rules.kind(kind(task)).name == name).unwrap();
        (task.takes, task.start.pieces().count())
    };
    assert_eq!(tasks.len(), 7);
    assert_eq!(
        ["Withdrawer", "Coordinator", "Immobilizer"].map(pieces),
        [(true, 2), (true, 3), (false, 1)]
    );
}

#[test]
fn every_task_of_a_lesson_can_be_done() {
    for name in sampled_games() {
        let variant = std::sync::Arc::new(Variant::load(name).unwrap());
        for task in session::lesson(&variant) {
            let game = Game::new(variant.clone(), &task.start).unwrap();
            let does_it = |mv| task.is_done_by(game.rules(), &mut game.position().clone(), mv);
            assert!(game.moves_playing_on().into_iter().map(|it| it.mv).any(does_it), "{name}");
        }
    }
}
