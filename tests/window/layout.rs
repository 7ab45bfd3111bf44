//! The size of the board, the dividers, and the move list's rows.

use super::screen::{Screen, wait_for};

#[test]
fn the_board_is_large_and_the_dividers_and_the_hidden_pane_are_remembered() {
    let mut screen = Screen::two_people("chess", "");
    let board = |screen: &Screen| 8 * screen.find("a1").3;
    assert!(board(&screen) >= 560);
    screen.drag("divider:panel", "f4");
    let narrow = wait_for(|| board(&screen), |&width| width < 450);
    screen.keys("F9");
    let has_table = |screen: &Screen| screen.controls().iter().any(|it| it.0.starts_with("table:"));
    wait_for(|| has_table(&screen), |it| !it);
    screen.quit();
    screen.open();
    assert_eq!((board(&screen), has_table(&screen)), (narrow, false));
    screen.keys("ctrl+1");
    screen.find("table:");
}

#[test]
fn when_black_moves_first_the_list_leaves_whites_place_empty() {
    let screen = Screen::two_people("chess", "4k3/8/8/8/8/8/4P3/4K3 b - - 0 12");
    screen.command(&["move", "Kd7", "e4"]);
    let (white, black) = (screen.find("move:13. e4"), screen.find("move:12... Kd7"));
    assert!(white.1 < black.1 && white.2 > black.2, "{white:?} {black:?}");
}

#[test]
fn what_was_taken_beside_the_path_is_named() {
    let screen = Screen::two_people("ultima", "4k3/8/8/p7/2P5/2p5/7P/4K3 b - - 0 1");
    screen.click_all("a5 c5");
    screen.expect_remark("Black's pawn takes the pawn on c4.");
}
