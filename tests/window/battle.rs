//! Battles: health, auras, move points and more than two sides.

use crate::window::screen::{Screen, wait_for};

const SKIRMISH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/games/skirmish.toml");
const MELEE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/games/melee.toml");

/// White's rook has a clear file to the guard, and a wounded friend beside its priest.
const OPEN_FILE: &str = "k5/3g2/6/6/4I1/3(R^3)1K w - - 0 1";

fn four_people() -> Screen {
    Screen::with_game(&[MELEE, "--player", "B=Bo", "--player", "R=Cy", "--player", "U=Di"])
}

#[test]
fn a_blow_shows_its_toll_before_it_is_struck_and_after() {
    let screen = Screen::two_people(SKIRMISH, OPEN_FILE);
    screen.click("d1");
    screen.find("mark:d5 Blow");
    screen.find("mark:d5 AlsoRepelled");
    screen.point_at("d5");
    screen.find("mark:d5 -2");
    screen.find("card:Black's Guard on d5; 10/10; Damage 3 (+0); Armour 0 to 3 (+0); armour 3 1 0 0 0 0 0 1 from 180");
    screen.expect_log("");
    screen.click("d5");
    screen.find("mark:d5 was -2");
    screen.expect_remark("White's rook wounds the guard on d5 by 2 (8 left)");
    screen.expect("SELECT health FROM square WHERE square = 'd5'", "8");
}

#[test]
fn the_keyboard_shows_the_same_toll() {
    let screen = Screen::two_people(SKIRMISH, OPEN_FILE);
    screen.keys("Up Left Left Return Up Up Up Up");
    screen.find("mark:d5 -2");
    screen.keys("Return");
    screen.expect_log("d1d5");
}

#[test]
fn a_picker_asks_whether_to_heal_or_to_strike() {
    let screen = Screen::two_people(SKIRMISH, OPEN_FILE);
    screen.click_all("e2 d1");
    screen.find("option:Attack (−1)");
    screen.point_at("option:Heal (+3)");
    screen.find("mark:d1 +3");
    screen.click("option:Heal");
    screen.expect("SELECT health FROM square WHERE square = 'd1'", "6");
}

#[test]
fn a_picker_offers_the_transforms_and_staying_as_it_is() {
    let screen = Screen::two_people(SKIRMISH, "k5/6/6/6/6/D4K w - - 0 1");
    screen.click_all("a1 a2");
    screen.find("option:Stay Druid");
    screen.click("option:Become Guard");
    screen.expect("SELECT a FROM board WHERE rank = 2", "W Guard");
}

#[test]
fn pointing_at_a_banner_shows_its_reach_and_a_card_what_it_adds() {
    let screen = Screen::two_people(SKIRMISH, "");
    screen.point_at("c2");
    screen.find("mark:b3 Aura");
    let in_reach = screen.controls().into_iter().filter(|control| control.0.ends_with(" Aura"));
    assert_eq!(in_reach.count(), 8);
    screen.find("mark:d1 Boosted(true)");
    screen.point_at("d1");
    screen
        .find("card:White's Rook on d1; 6/6; Damage 6 (+1); Armour 1 (+1); armour 1 1 1 1 1 1 1 1");
}

#[test]
fn a_turn_can_be_ended_after_its_first_move() {
    let screen = four_people();
    screen.find("headline:White to move, 2 move points left");
    screen.click_all("c1 c2");
    screen.find("headline:White to move, 1 move point left");
    screen.click("button:End turn");
    screen.find("seat:Black · to move");
    screen.expect_log("c1c2 0000");
}

#[test]
fn a_side_that_is_beaten_or_resigns_is_shown_as_out() {
    let screen = four_people();
    screen.click_all("c1 a3");
    screen.find("seat:Black · 1 loss left");
    screen.click_all("a3 a4");
    screen.expect_remark("puts Black out");
    screen.find("seat:Red · to move");
    screen.menu('m', 'n');
    screen.click("button:Resign");
    screen.expect("SELECT side FROM player WHERE out ORDER BY seat", "B R");
    screen.find("headline:Blue to move");
}

#[test]
fn a_person_on_any_seat_has_their_pieces_nearest() {
    let screen =
        Screen::with_game(&[MELEE, "--white", "computer:1", "--player", "B=Bo", "--level", "1"]);
    let [a4, d1, g4] = ["a4", "d1", "g4"].map(|square| screen.find(square));
    assert!(a4.1 == g4.1 && a4.2 > d1.2 && d1.2 > g4.2 && d1.1 > a4.1);
    screen.keys("ctrl+f");
    wait_for(|| screen.find("d7"), |d7| (d7.1, d7.2) == (a4.1, a4.2));
}

#[test]
fn undo_goes_back_past_all_the_computers_moves_to_the_persons_last() {
    let screen = Screen::with_game(&[MELEE, "--level", "1"]);
    screen.click_all("c1 c2 d1 d2");
    screen.expect("SELECT count(*) > 4 FROM move_log", "1");
    screen.keys("ctrl+z");
    screen.expect_log("c1c2");
    screen.find("headline:White to move, 1 move point left");
}

#[test]
fn a_new_game_seats_every_side() {
    let screen = four_people();
    screen.keys("ctrl+n");
    screen.find("page:NewGame");
    screen.keys("Return");
    screen.expect("SELECT name FROM player WHERE game_id = 2 ORDER BY seat", "Player Bo Cy Di");
}
