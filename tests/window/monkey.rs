//! Random clicks and keys in the real window, while another program edits the board and asks for moves.
//!
//! `MONKEY_GAME`, `MONKEY_EVENTS` and `MONKEY_SEED` replace the game, the number of events and the
//! seed. `scripts/monkey` uses them for long runs.

mod hands;
mod outsider;

use std::collections::{BTreeMap, BTreeSet};
use std::env;

use fastrand::Rng;
use itertools::Itertools;

use self::hands::Hands;
use crate::window::archive::KNOWN;
use crate::window::screen::{Place, Screen, wait_for};

/// The window and the tables are checked so many times, if there are this many events between.
const ROUNDS: usize = 20;
const SHORTEST_ROUND: usize = 150;

/// The keys of a flurry. With the board on show, none opens a menu, a page or a file chooser.
const BOARD_KEYS: &str = "Up Down Left Right Up Down Left Right Return Return space Escape BackSpace \
    Home End Prior Next ctrl+z ctrl+y ctrl+y ctrl+g ctrl+f q n e 4";

const KEYS: &str = "Up Down Left Right Up Down Left Right Return Return space Tab Tab Tab shift+Tab \
    Escape BackSpace Delete Home End Prior Next shift+Down shift+Right ctrl+a ctrl+Return q n r";
const SHORTCUTS: &str = "ctrl+z ctrl+z ctrl+z ctrl+y ctrl+y ctrl+g ctrl+g ctrl+p ctrl+f ctrl+h ctrl+m \
    ctrl+w ctrl+r ctrl+c ctrl+shift+c ctrl+v ctrl+b ctrl+t ctrl+s ctrl+i ctrl+1 ctrl+2 ctrl+3 ctrl+4 \
    ctrl+5 ctrl+6 ctrl+7 ctrl+n ctrl+n ctrl+o ctrl+o ctrl+d ctrl+d ctrl+u ctrl+u F1 F5 F6 alt+c alt+r \
    ctrl+k ctrl+shift+a ctrl+shift+p ctrl+Up ctrl+Down F9";
/// None is a path, or SQL that names a file.
const TEXTS: [&str; 19] = [
    "0",
    "1",
    "2",
    "7",
    "-1",
    "64",
    "0.01",
    "1e9",
    "99999999999999999999",
    "NaN",
    "e4",
    "fmWfcF",
    "NN?",
    "!?",
    "shogi",
    "R&D @x",
    "'\"\\%",
    "Éowyn",
    "rank:0",
];

#[test]
fn random_clicks_and_keys_break_nothing() {
    let setting = |name: &str| env::var(format!("MONKEY_{name}")).ok();
    let number = |name: &str| setting(name).map(|text| text.parse::<usize>().unwrap());
    let game = setting("GAME").unwrap_or("crazyhouse".to_owned());
    let (events, seed) = (number("EVENTS").unwrap_or(300), number("SEED").unwrap_or(1));

    let screen = Screen::blank(1);
    std::fs::write(screen.path("known.pgn"), KNOWN).unwrap();
    screen.command(&["import", "known.pgn"]);
    screen.command(&["new", &game, "--level", "1"]);
    let mut monkey = Monkey {
        screen: &screen,
        hands: Hands::open(&screen),
        rng: Rng::with_seed(seed as u64),
        flurry: (events / 100).clamp(10, 100),
        seen: BTreeSet::new(),
        tally: BTreeMap::new(),
    };
    while monkey.hands.events < events {
        let end = events.min(monkey.hands.events + SHORTEST_ROUND.max(events / ROUNDS));
        while monkey.hands.events < end {
            monkey.act();
        }
        monkey.expect_an_answer();
        outsider::expect_the_board_to_follow_from_the_log(&screen);
        monkey.keep_to(&game);
    }
    monkey.hands.expect_no_panic();

    let Monkey { hands, seen, tally, .. } = monkey;
    let plies = screen.query("SELECT count(*) FROM move_log WHERE game_id > 4");
    println!("{game}: {} events, {plies} plies left in the log, {tally:?}", hands.events);
    println!("  seen: {}", seen.iter().join(" "));
    assert!(tally.contains_key("moves") && seen.len() >= 3, "the monkey got nowhere");
}

struct Monkey<'a> {
    screen: &'a Screen,
    hands: Hands<'a>,
    rng: Rng,
    /// The most gestures in a flurry.
    flurry: usize,
    /// The pages and panes that have been on show.
    seen: BTreeSet<String>,
    tally: BTreeMap<&'static str, usize>,
}

impl Monkey<'_> {
    fn act(&mut self) {
        self.hands.get_ready();
        let controls = self.screen.controls();
        let shows = |name: &str| controls.iter().any(|control| control.0.starts_with(name));
        let is_view = |name: &&String| name.starts_with("page:") || name.starts_with("pane:");
        self.seen.extend(controls.iter().map(|control| &control.0).filter(is_view).cloned());
        let is_on_board = shows("page:Board");
        match self.rng.u8(..100) {
            0..=69 if shows("option:") => self.click_one(&controls, "option:"),
            0..=11 if is_on_board && !self.hands.sees_a_menu() => self.flurry(),
            12..=29 if is_on_board => self.play(&controls),
            30..=35 if is_on_board => self.click_one(&self.screen.cells(), ""),
            36..=37 if is_on_board => self.drag_one(&self.screen.cells()),
            0..=47 => self.click_a_control(&controls),
            48..=49 => self.drag_one(&controls),
            50..=52 if !is_on_board => self.go_towards_the_board(),
            50..=63 => self.press(KEYS),
            64..=72 => self.press(SHORTCUTS),
            73..=77 => self.hands.type_text(self.rng.choice(TEXTS).unwrap()),
            78..=87 => self.click_anywhere(),
            88..=90 => self.use_a_menu(),
            91 => self.hands.resize(self.rng.i32(860..=1024), self.rng.i32(600..=728)),
            _ => self.meddle(),
        }
    }

    fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    /// Clicks and keys on the board, faster than the window can answer, with SQL among them.
    fn flurry(&mut self) {
        let cells = self.screen.cells();
        let moves = self.screen.query("SELECT origin || ',' || target FROM legal_move");
        let moves = moves.split(' ').collect_vec();
        // A button that has the keyboard might open a chooser.
        self.hands.key("ctrl+b");
        self.hands.get_ready();
        if !self.screen.controls().iter().any(|control| control.0 == "page:Board") {
            return;
        }
        self.count("flurries");
        self.hands.is_in_a_flurry = true;
        for _ in 0..self.rng.usize(self.flurry / 2..self.flurry) {
            match self.rng.u8(..40) {
                0..=9 => {
                    let squares = self.rng.choice(&moves).unwrap().split(',');
                    let places =
                        squares.filter_map(|square| cells.iter().find(|cell| cell.0 == square));
                    places.for_each(|place| self.hands.click(middle(place), 1));
                }
                10..=19 => self.click_one(&cells, ""),
                20..=23 => self.drag_one(&cells),
                24..=38 => self.press(BOARD_KEYS),
                _ => self.meddle(),
            }
        }
        self.hands.is_in_a_flurry = false;
    }

    fn meddle(&mut self) {
        let outcome = outsider::meddle(self.screen, &mut self.rng);
        self.count(outcome);
    }

    /// Tries a legal move, by clicks, by a drag or by its name.
    fn play(&mut self, controls: &[Place]) {
        let moves = self.screen.query(
            "SELECT move || ',' || coalesce(origin, '') || ',' || coalesce(target, '') FROM legal_move",
        );
        let chosen = self.rng.choice(moves.split(' ').collect_vec()).unwrap_or_default();
        let Some((name, origin, target)) = chosen.split(',').collect_tuple() else {
            return self.hands.key("ctrl+z");
        };
        self.count("moves");
        let cells = self.screen.cells();
        let find = |square: &str| cells.iter().find(|cell| cell.0 == square);
        let trays = controls.iter().filter(|control| control.0.starts_with("hand:")).collect_vec();
        match (find(origin).or(self.rng.choice(trays)).zip(find(target)), self.rng.u8(..6)) {
            (Some((from, to)), 0..=3) => {
                self.hands.click(middle(from), 1);
                self.hands.click(middle(to), 1);
            }
            (Some((from, to)), 4) => self.hands.drag(middle(from), middle(to), 1),
            _ => {
                self.hands.key("ctrl+b");
                self.hands.type_text(name);
                self.hands.key("Return");
            }
        }
    }

    /// Each kind of control has the same chance, however many squares or pictures there are.
    fn click_a_control(&mut self, controls: &[Place]) {
        let kinds = controls.iter().filter(|it| it.3 > 0).filter_map(|it| it.0.split(':').next());
        let kind = self.rng.choice(kinds.unique().collect_vec()).unwrap_or_default();
        self.click_one(controls, &format!("{kind}:"));
        if ["field", "filter", "clock"].contains(&kind) {
            self.hands.type_text(self.rng.choice(TEXTS).unwrap());
        } else if kind == "choice" {
            self.pick_from_the_open_menu();
        }
    }

    fn click_one(&mut self, places: &[Place], beginning: &str) {
        let places = places.iter().filter(|place| place.0.starts_with(beginning)).collect_vec();
        let point = self.rng.choice(places).map_or((500, 400), middle);
        self.hands.click(point, 1);
    }

    fn drag_one(&mut self, places: &[Place]) {
        let [from, to] = [(); 2].map(|()| self.rng.choice(places).map_or((500, 400), middle));
        self.hands.drag(from, to, self.rng.choice([1, 1, 3]).unwrap());
    }

    /// With any button or the wheel, and sometimes twice.
    fn click_anywhere(&mut self) {
        let point = (self.rng.i32(0..1024), self.rng.i32(40..768));
        let button = self.rng.choice([1, 1, 1, 1, 1, 1, 2, 3, 4, 5]).unwrap();
        for _ in 0..self.rng.choice([1, 1, 1, 2]).unwrap() {
            self.hands.click(point, button);
        }
    }

    fn press(&mut self, keys: &str) {
        self.hands.key(self.rng.choice(keys.split_whitespace().collect_vec()).unwrap());
    }

    fn use_a_menu(&mut self) {
        self.count("menus");
        self.press("alt+g alt+e alt+m alt+m alt+p alt+a alt+t alt+v alt+v alt+d");
        self.pick_from_the_open_menu();
    }

    fn pick_from_the_open_menu(&mut self) {
        for _ in 0..self.rng.u8(1..4) {
            let arrows =
                vec![self.rng.choice(["Down", "Down", "Up"]).unwrap(); self.rng.usize(1..6)];
            self.hands.key(&arrows.join(" "));
        }
        self.press("Return Return Right");
    }

    /// Takes one step out of whatever is open, giving up any design.
    fn go_towards_the_board(&mut self) {
        let controls = self.screen.controls();
        let find = |name: &str| controls.iter().find(|control| control.0.starts_with(name));
        match find("button:Discard") {
            Some(discard) => self.hands.click(middle(discard), 1),
            None => self.hands.key("Escape"),
        }
        if find("tab:").is_some() {
            self.hands.key("ctrl+w");
        }
    }

    /// The window comes back to the board, and changes its pane when it is asked.
    fn expect_an_answer(&mut self) {
        for (key, pane) in [("ctrl+2", "pane:Candidates"), ("ctrl+1", "pane:Table")] {
            let ask = || {
                self.go_towards_the_board();
                self.hands.key(key);
                self.hands.get_ready();
                self.screen.controls().into_iter().map(|control| control.0).collect_vec()
            };
            wait_for(ask, |names| names.iter().any(|name| name == pane));
        }
    }

    /// Starts the game anew if the monkey has left it, and otherwise now and then.
    fn keep_to(&mut self, game: &str) {
        let in_play =
            "SELECT variant FROM game JOIN position ON id = game_id WHERE problem IS NULL";
        if self.screen.query(in_play) != game || self.rng.bool() {
            let rival = if self.rng.bool() { "Player" } else { "computer:1" };
            self.screen.command(&["new", game, "--level", "1", "--player", &format!("B={rival}")]);
        }
    }
}

fn middle(&(_, x, y, w, h): &Place) -> (i32, i32) {
    (x + w / 2, y + h / 2)
}
