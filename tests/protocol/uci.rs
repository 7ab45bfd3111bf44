//! `rankfile engine`, greeted in UCI.

use crate::protocol::talk::{Talk, assert_has};

const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

fn greeted() -> Talk {
    let mut talk = Talk::start();
    assert_has(&talk.ask("uci", "uciok"), " var shogi ");
    talk
}

#[test]
fn it_reports_a_mate_and_plays_it() {
    let said =
        greeted().ask(format!("{MATE_IN_ONE}|go wtime 60000 btime 60000 depth 3"), "bestmove");
    assert_has(&said, "score mate 1 ");
    assert_has(&said, "bestmove a1a8");
}

#[test]
fn an_infinite_search_answers_isready_and_gives_its_move_only_when_stopped() {
    for position in ["position startpos moves e2e4", MATE_IN_ONE] {
        let mut talk = greeted();
        let said =
            talk.ask(format!("{position}|go infinite"), "info") + &talk.ask("isready", "readyok");
        assert!(!said.contains("bestmove"), "{said}");
        assert!(!talk.ask("stop", "bestmove").contains("bestmove 0000"));
        assert_eq!(talk.ask("stop|isready", "readyok"), "readyok");
    }
}

#[test]
fn pondering_ends_in_a_move_once_the_guess_is_right() {
    let mut talk = greeted();
    let said = talk.ask(format!("{MATE_IN_ONE}|go ponder depth 2"), "info");
    assert!(!(said + &talk.ask("isready", "readyok")).contains("bestmove"));
    assert_has(&talk.ask("ponderhit", "bestmove"), "bestmove a1a8");
}

#[test]
fn several_lines_and_a_choice_among_some_moves_can_be_asked_for() {
    let mut talk = greeted();
    assert_has(&talk.ask("setoption name MultiPV value 3|go depth 2", "bestmove"), "multipv 3");
    let said = talk.ask(format!("{MATE_IN_ONE}|go searchmoves e1e2 depth 2"), "bestmove");
    assert!(said.contains("pv e1e2") && !said.contains("a1a8"), "{said}");
    assert_has(&said, "bestmove e1e2");
}

/// The word after the last `key` that was said.
fn last<'a>(said: &'a str, key: &str) -> &'a str {
    let (_, rest) = said.rsplit_once(key).unwrap_or_else(|| panic!("no `{key}` in:\n{said}"));
    rest.split_whitespace().next().unwrap()
}

#[test]
fn no_limit_makes_a_level_stronger() {
    let mut talk = greeted();
    talk.send("setoption name Level value 4");
    for limit in ["movetime 100000000", "depth 30", "nodes 99999999", "mate 15", "byoyomi 9999999"]
    {
        let said = talk.ask(format!("go {limit}"), "bestmove");
        assert_eq!(last(&said, " nodes "), "3000", "{limit}");
    }
    assert_eq!(last(&talk.ask("go nodes 100", "bestmove"), " nodes "), "100");
    assert_eq!(last(&talk.ask("go depth 2", "bestmove"), " depth "), "2");
    talk.ask("go ponder wtime 9999999 btime 9999999", "info");
    assert_eq!(last(&talk.ask("ponderhit", "bestmove"), " nodes "), "3000");
}

#[test]
fn the_line_before_each_bestmove_has_its_score() {
    let mut talk = greeted();
    for level in [1, 2, 3, 5, 10] {
        for position in ["startpos", "fen 7k/8/8/8/8/8/6q1/7K w - - 0 1"] {
            for go in ["depth 2", "nodes 1", "nodes 700", "movetime 0", "wtime -5", "infinite|stop"]
            {
                let commands = format!("setoption name Level value {level}|position {position}");
                let said = talk.ask(format!("{commands}|go {go}"), "bestmove");
                let info = said.lines().rev().nth(1).unwrap_or_default();
                assert_has(info, " score ");
                assert_eq!(last(info, " pv "), last(&said, "bestmove "), "{said}");
            }
        }
    }
    for (fen, score) in [("7k/6Q1/6K1/8/8/8/8/8 b", "mate 0"), ("7k/5Q2/6K1/8/8/8/8/8 b", "cp 0")] {
        let said = talk.ask(format!("position fen {fen}|go depth 3"), "bestmove");
        assert_eq!(said, format!("info depth 0 score {score}\nbestmove 0000"));
    }
}

#[test]
fn move_overhead_is_offered_and_comes_off_the_time() {
    let mut talk = Talk::start();
    assert_has(&talk.ask("uci", "uciok"), "name Move Overhead type spin default 10 min 0 max 5000");
    // Five seconds are enough for level 9's 175,000 positions, and five milliseconds are not.
    let options = "setoption name Level value 9|setoption name Move Overhead value 5000";
    let said = talk.ask(format!("{options}|go movetime 5000"), "bestmove");
    assert!(last(&said, " nodes ").parse::<u32>().unwrap() < 50_000, "{said}");
}

#[test]
fn at_the_move_limit_it_still_keeps_its_pieces_or_wins() {
    let mut talk = greeted();
    let said = talk.ask("position fen 6k1/8/8/8/3r4/8/2Q5/6K1 b - - 99 90|go depth 3", "bestmove");
    assert_has(&said, "depth 3 multipv 1 score cp -");
    let said = talk.ask("position fen 6k1/8/8/8/8/8/P7/R5K1 w - - 99 90|go depth 3", "bestmove");
    assert_has(&said, "bestmove a2a");
}

#[test]
fn variants_and_chess960_are_options() {
    let mut talk = greeted();
    let castle = "position fen 4k3/8/8/8/8/8/8/5KR1 w G - 0 1|go depth 1 searchmoves f1g1";
    let said = talk.ask(format!("setoption name UCI_Chess960 value true|{castle}"), "bestmove");
    assert_has(&said, "bestmove f1g1");
    let drop = "position fen 4k4/9/4P4/9/9/9/9/9/4K4[G] w - - 0 1|go depth 2";
    let said = talk.ask(format!("setoption name UCI_Variant value shogi|{drop}"), "bestmove");
    assert_has(&said, "bestmove G@e8");
}

#[test]
fn nonsense_is_ignored_and_a_bad_position_is_not_searched() {
    let mut talk = greeted();
    let nonsense = b"\xff\xfe||xyzzy|setoption name Hash value -1|setoption|joho isready";
    assert_eq!(talk.ask(nonsense, "readyok"), "readyok");
    for (bad, cause) in [
        ("position startpos moves e2e5", "e2e5 is illegal"),
        ("position fen 8/8 w", "bad FEN"),
        ("position", "takes `startpos`"),
        ("setoption name UCI_Variant value go-moku|position startpos", "go-moku"),
    ] {
        let said = talk.ask(format!("{bad}|go depth 1"), "bestmove");
        assert_has(&said, cause);
        assert_has(&said, "bestmove 0000");
    }
}

#[test]
fn a_script_of_commands_is_carried_out_in_order_and_to_its_end() {
    let mut talk = greeted();
    let moves = "position startpos moves f2f3";
    talk.send(format!("{moves}|go depth 2|{moves} e7e5 g2g4|go depth 2|{moves}|go infinite"));
    let said = talk.hang_up();
    let answers: Vec<_> = said.lines().filter(|line| line.starts_with("bestmove")).collect();
    assert!(answers.len() == 3 && answers[1] == "bestmove d8h4", "{said}");
}
