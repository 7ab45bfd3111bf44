//! The window's size, scale and display.

use crate::window::screen::{Place, Screen, wait_for};

fn are_square_and_within(cells: &[Place], width: i32, height: i32) -> bool {
    let fits = |&(_, x, y, w, h): &Place| {
        w == h && w > 30 && x >= 0 && y >= 0 && x + w <= width && y + h <= height
    };
    cells.len() == 64 && cells.iter().all(fits)
}

#[test]
fn the_board_stays_square_and_takes_clicks_when_resized_and_flipped() {
    let screen = Screen::two_people("chess", "");
    assert!(are_square_and_within(&screen.cells(), 1024, 768));
    let before = screen.find("a1");
    screen.xdotool(&["search", "--name", "rankfile$", "windowsize", "900", "610"]);
    wait_for(|| screen.find("a1"), |a1| a1.3 < before.3);
    screen.pixels();
    let smaller = screen.find("a1");
    assert!(are_square_and_within(&screen.cells(), 900, 768));
    screen.point_at("d4");
    screen.keys("ctrl+f");
    wait_for(|| screen.find("h8"), |h8| (h8.1, h8.2) == (smaller.1, smaller.2));
    screen.click_all("e2 e4");
    screen.expect_log("e2e4");
}

#[test]
fn at_double_scale_the_layout_is_in_true_pixels() {
    let mut screen = Screen::blank(2);
    screen.open();
    assert!(are_square_and_within(&screen.cells(), 2048, 1536));
    assert!(screen.find("a1").3 > 100);
    screen.click_all("h2 h3");
    screen.expect("SELECT h FROM board WHERE rank = 3", "W Pawn");
}

#[test]
fn with_no_display_there_is_one_clear_message_and_no_database() {
    let screen = Screen::blank(1);
    let output = screen.rankfile().env_remove("DISPLAY").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("no display") && message.lines().count() == 1, "{message}");
    assert_eq!(output.status.code(), Some(1));
    assert!(!screen.path("games.db").exists());
}
