//! The Training page.

use std::fs;

use crate::window::screen::Screen;

#[test]
fn the_game_chosen_in_the_picker_is_trained_until_it_is_stopped() {
    let screen = Screen::first_run();
    screen.keys("ctrl+n");
    screen.find("page:NewGame");
    screen.type_text("gardner");
    screen.find("chosen:Gardner");
    screen.click("button:Train…");
    screen.find("training:about:Gardner");
    screen.click("training:minutes");
    screen.keys("ctrl+a");
    screen.type_text("0");
    screen.keys("Return");
    screen.find("training:note:Give minutes");
    screen.type_text("99");
    screen.click("training:Train");
    screen.find("training:note:Playing itself");
    screen.click("training:Stop");
    screen.find("training:note:No new network");
    let kept = fs::read_dir(screen.path("games/networks")).unwrap().next().unwrap().unwrap();
    assert!(kept.metadata().unwrap().len() > 0);
    screen.click("training:Back");
    screen.find("chosen:Gardner");
}
