//! Learning from one's mistakes, and a first lesson.

use super::screen::{Screen, TWO_PEOPLE};

#[test]
fn a_mistake_is_asked_refuted_and_asked_once_more() {
    let screen = Screen::two_people("chess", "6k1/5ppp/8/8/8/1r6/5PPP/R5K1 w - - 0 1");
    screen.command(&["move", "Ra2"]);
    screen.command(&["review", "--level", "3"]);
    screen.find("move:1. Ra2?");
    screen.menu('t', 'm');
    screen.expect_remark("White played Ra2 here. Find a better move.");
    screen.click_all("a1 a7");
    screen.click("button:Try again");
    screen.expect("SELECT failures FROM puzzle WHERE due_at IS NOT NULL", "1");
    screen.expect_remark("Find a better move.");
    screen.click_all("a1 a8");
    screen.expect_remark("Right. Ra8+ is the best move.");
    screen.click("button:Next");
    screen.find("headline:Once more");
    screen.click("button:Close");
    screen.find("move:1. Ra2?");
    screen.expect_log("a1a2");
}

#[test]
fn a_lesson_takes_the_capture_that_it_asks_for_and_stores_nothing() {
    let screen = Screen::two_people("shatranj", "");
    screen.menu('t', 'l');
    screen.expect_remark("Take the");
    let (words, ..) = screen.find("remark:Take the");
    let squares: Vec<&str> = words.split(" on ").skip(1).take(2).map(|rest| &rest[..2]).collect();
    screen.click_all(&format!("{} {}", squares[1], squares[0]));
    screen.expect_remark("Right.");
    screen.click("button:Next");
    screen.find("headline:Piece 2 of 6");
    assert_eq!(screen.query("SELECT count(*) FROM move_log"), "0");
}

#[test]
fn practice_stops_the_clocks() {
    let screen = Screen::with_game(&[&["chess", "--clock", "300+0"], &TWO_PEOPLE[..]].concat());
    screen.click_all("e2 e4");
    screen.find("mark:e4");
    screen.menu('t', 'l');
    screen.find("headline:Piece 1");
    screen.click("button:Close");
    screen.expect_remark("The clocks stand still");
}
