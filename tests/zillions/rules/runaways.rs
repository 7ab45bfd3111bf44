//! Scripts that would never stop.

use rankfile::internal::rules::perft;
use rankfile::internal::variant::Variant;

use super::{result, small, small_text};

fn error(block: &str) -> String {
    let sections = "(board-setup (White (Hero a1))) (piece (name Hero) (moves (spin)))";
    let text = format!("(define spin\n{block})\n{}", small_text(sections));
    Variant::from_text("test", &text).unwrap_err().to_string()
}

#[test]
fn an_endless_loop_is_named_rather_than_one_inside_it() {
    let error = error("((while true a1\n(while (on-board? n) n)))");
    assert!(error.contains("line 2: this `while` loop has not ended"), "{error}");
    assert!(error.contains("macro `spin`"), "{error}");
}

#[test]
fn endless_moves_and_endless_changes_are_stopped() {
    assert!(error("(n (while true add))").contains("too many moves"));
    assert!(error("(n (while true capture))").contains("4000 changes"));
}

#[test]
fn a_runaway_that_shows_only_in_play_ends_the_game_and_a_count() {
    let game = small(
        "(board-setup (White (Man a1)) (Black (Hero d4)))
         (piece (name Hero) (moves (s (while (empty? a1) add))))",
    );
    let ended = result(&{
        let mut game = game.clone();
        game.play(game.find("a1a2").unwrap());
        game
    });
    assert!(ended.contains("error in the rules") && ended.contains("line 10"), "{ended}");
    let mut position = game.position().clone();
    perft(game.rules(), &mut position, 3);
    assert!(position.first_runaway().is_some());
}
