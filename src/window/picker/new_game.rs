//! The New Game page: which game, who has each side and at what level, its clocks, and where
//! it starts.

use std::iter;
use std::sync::Arc;

use fltk::button::{Button, CheckButton};
use fltk::enums::{CallbackTrigger, Shortcut};
use fltk::group::{Flex, FlexType};
use fltk::input::Input;
use fltk::menu::{Choice, MenuFlag};
use fltk::prelude::{GroupExt, InputExt, MenuExt, WidgetExt};

use super::clock_fields::{self, ClockFields};
use super::{Compiled, GamePicker, Recent};
use crate::board::MAX_SIDES;
use crate::notation;
use crate::opponent::Level;
use crate::rules::{Position, Setup};
use crate::session::{self, Player, Snapshot};
use crate::variant::Variant;
use crate::window::input::{Command, Courier, Page, Post};
use crate::window::widgets::paint::Pen;
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self, CONTROL_HEIGHT, GAP, MARGIN, TEXT_SIZE, Text};

const TITLE_HEIGHT: i32 = 20;

/// The choices of who has a side.
const PERSON: i32 = 0;
const COMPUTER: i32 = 1;
const FIRST_ENGINE: i32 = 2;

/// A game that is ready to start.
pub struct NewGame {
    pub variant: Arc<Variant>,
    pub start: Setup,
    pub players: Vec<Player>,
}

pub struct NewGamePage {
    pub page: Flex,
    pub picker: GamePicker,
    form: Flex,
    seats: [Seat; MAX_SIDES],
    pub lots: CheckButton,
    pub clock: ClockFields,
    /// The level offered where the game in play has no computer.
    pub usual_level: Level,
    start_title: Text,
    start: Input,
    note: Text,
    /// The buttons that design a game, and train one.
    design: Flex,
    pub train: Button,
    start_button: Button,
}

/// The fields for one side.
struct Seat {
    group: Flex,
    fields: Flex,
    side: Text,
    who: Choice,
    name: Input,
    level: Choice,
    /// The choices of `who` after the first two.
    engines: Vec<String>,
}

impl NewGamePage {
    pub fn new(post: &Courier<Compiled>) -> NewGamePage {
        let page = widgets::page("New game", post.callback(Command::StartGame));
        let mut body = widgets::row();
        body.set_pad(MARGIN);
        let picker = GamePicker::new(post);
        let mut form = widgets::column();
        let seats = std::array::from_fn(|_| Seat::new(post));
        let mut lots = CheckButton::default().with_label("Draw lots for the sides");
        lots.set_selection_color(palette().accent);
        form.fixed(&lots, TITLE_HEIGHT);
        let clock = ClockFields::new(post);
        form.fixed(&clock.group, clock_fields::HEIGHT);
        let start_title = Text::within(&mut form, TITLE_HEIGHT, "", Pen::bold(TEXT_SIZE));
        let mut start = field(&mut form);
        start.set_trigger(CallbackTrigger::Changed);
        start.set_callback(post.callback(Command::NewGameEdited));
        let note = Text::new("", Pen::muted(12));
        let mut design = widgets::row();
        widgets::button("Design a game…", post.callback(Command::Show(Page::Designer)));
        let mut train = widgets::button("Train…", post.callback(Command::TrainChosen));
        train.set_tooltip("Have the computer learn this game");
        design.fixed(&train, 80);
        design.end();
        form.fixed(&design, CONTROL_HEIGHT);
        let row = widgets::row();
        widgets::button("Cancel", post.callback(Command::Show(Page::Board)));
        let start_button = widgets::main_button("Start", post.callback(Command::StartGame));
        row.end();
        form.fixed(&row, CONTROL_HEIGHT);
        form.end();
        body.fixed(&form, 230);
        body.end();
        page.end();
        NewGamePage {
            page,
            picker,
            form,
            seats,
            lots,
            clock,
            usual_level: Level::DEFAULT,
            start_title,
            start,
            note,
            design,
            train,
            start_button,
        }
    }

    /// Offers another game like the one in play.
    pub fn offer_again<'a>(
        &mut self,
        snapshot: &Snapshot,
        recent: &Recent,
        engines: impl Iterator<Item = &'a String> + Clone,
    ) {
        self.seats.iter_mut().for_each(|seat| seat.offer_engines(engines.clone()));
        let level = snapshot.players.iter().find_map(|player| player.level);
        let level = level.unwrap_or(self.usual_level);
        let spare = Player::computer(level);
        let players = snapshot.rules().players().map(|side| snapshot.player(side));
        for (seat, player) in self.seats.iter_mut().zip(players.chain(iter::repeat(&spare))) {
            seat.show(player, level);
        }
        self.clock.show(snapshot.clock);
        self.start.set_value("");
        // The fields need their titles even if the game's file now has faults.
        self.describe(&snapshot.variant);
        self.picker.choose(&snapshot.variant, recent.clone());
        self.edited();
    }

    /// Catches up with a change to any field.
    pub fn edited(&mut self) {
        self.picker.refresh();
        self.clock.name_preset();
        self.seats.iter_mut().for_each(Seat::show_name_or_level);
        let variant = self.picker.chosen();
        if let Some(variant) = &variant {
            self.describe(variant);
        }
        widgets::set_enabled(&mut self.start_button, variant.is_some());
        widgets::set_enabled(&mut self.train, variant.is_some());
        self.form.layout();
        self.form.redraw();
    }

    /// The game as the page describes it, unless the page shows a fault.
    pub fn game(&self, seed: Option<u64>) -> Option<NewGame> {
        let variant = self.picker.chosen()?;
        let start = read_start(&variant, self.start.value().trim()).ok()?;
        let start = start.unwrap_or_else(|| session::fresh_start(&variant, seed));
        let mut players = Player::defaults(&variant.rules, Level::DEFAULT);
        for (side, seat) in variant.rules.players().zip(&self.seats) {
            players[side.index()] = seat.player();
        }
        if self.lots.is_checked() {
            let mut random = seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
            random.shuffle(&mut players[..variant.rules.players().count()]);
        }
        Some(NewGame { variant, start, players })
    }

    fn describe(&mut self, variant: &Variant) {
        let sides = &variant.rules.sides[..variant.rules.players().count()];
        self.form.set_pad(if sides.len() <= 4 { GAP } else { 2 });
        widgets::set_visible(&mut self.lots, sides.len() > 1);
        widgets::set_visible(&mut self.design, sides.len() <= 6);
        for (index, seat) in self.seats.iter_mut().enumerate() {
            widgets::set_visible(&mut seat.group, index < sides.len());
            sides.get(index).into_iter().for_each(|side| seat.side.set(&side.name));
            let height = seat.arrange(sides.len() > 2);
            self.form.fixed(&seat.group, height);
        }
        let (title, note) = match variant.numbered_starts() {
            Some(count) => {
                (format!("Start number, 0 to {}", count - 1), "Leave it empty for a random start.")
            }
            None => ("Start from a FEN".to_owned(), "Leave it empty for the usual start."),
        };
        self.start_title.set(&title);
        let start = read_start(variant, self.start.value().trim());
        let clock = self.clock.read();
        self.note.tell(clock.as_ref().and(start.as_ref()).map(|_| note).map_err(String::as_str));
        if self.start.has_focus() || matches!(start, Ok(Some(_))) {
            self.picker.show_start(start.ok().flatten().unwrap_or_else(|| variant.start.clone()));
        }
    }
}

impl Seat {
    fn new(post: &Post) -> Seat {
        let mut group = widgets::column();
        group.set_pad(2);
        let side = Text::within(&mut group, TITLE_HEIGHT, "", Pen::bold(TEXT_SIZE));
        let fields = widgets::column();
        let mut who = widgets::choice(["Person", "Computer"]);
        who.set_callback(post.callback(Command::NewGameEdited));
        let mut name = Input::default();
        widgets::dress_field(&mut name);
        name.set_tooltip("The player's name");
        let mut level =
            widgets::choice(Level::all().map(|level| format!("Level {}", rated(level))));
        level.set_tooltip("Level 1 is for beginners, and level 10 is the strongest. The ratings are rough, and for chess");
        fields.end();
        group.end();
        let mut seat = Seat { group, fields, side, who, name, level, engines: Vec::new() };
        seat.show(&Player::person(), Level::DEFAULT);
        seat
    }

    /// Puts the fields side by side if room is short, and returns the height that the seat needs.
    fn arrange(&mut self, is_crowded: bool) -> i32 {
        self.fields.set_type(if is_crowded { FlexType::Row } else { FlexType::Column });
        self.fields.fixed(&self.who, if is_crowded { 0 } else { CONTROL_HEIGHT });
        // Half a row is too narrow for the ratings.
        let (chosen, label) =
            (self.level.value(), |it: Level| if is_crowded { it.to_string() } else { rated(it) });
        widgets::set_items(
            &mut self.level,
            Level::all().map(|level| format!("Level {}", label(level))),
        );
        self.level.set_value(chosen);
        self.fields.layout();
        TITLE_HEIGHT + 2 + if is_crowded { CONTROL_HEIGHT } else { 2 * CONTROL_HEIGHT + GAP }
    }

    fn offer_engines<'a>(&mut self, engines: impl Iterator<Item = &'a String>) {
        for name in engines {
            if !self.engines.contains(name) {
                // The space keeps an engine named Computer from replacing that choice.
                let title = widgets::menu_literal(&format!("{name} "));
                self.who.add(&title, Shortcut::None, MenuFlag::Normal, |menu| menu.do_callback());
                self.engines.push(name.clone());
            }
        }
    }

    fn show(&mut self, player: &Player, usual_level: Level) {
        let engine = self.engines.iter().position(|name| player.engine.as_ref() == Some(name));
        self.who.set_value(match engine {
            Some(index) => FIRST_ENGINE + index as i32,
            None if player.is_person() => PERSON,
            None => COMPUTER,
        });
        self.name.set_value(&if player.is_person() {
            player.name.clone()
        } else {
            Player::person().name
        });
        self.level.set_value(i32::from(player.level.unwrap_or(usual_level).get()) - 1);
    }

    /// A person has a name, and the computer a level.
    fn show_name_or_level(&mut self) {
        let who = self.who.value();
        widgets::set_visible(&mut self.name, who == PERSON);
        widgets::set_visible(&mut self.level, who == COMPUTER);
        self.fields.layout();
    }

    fn player(&self) -> Player {
        match (self.who.value(), self.name.value().trim()) {
            (COMPUTER, _) => {
                Player::computer(Level::all().nth(self.level.value() as usize).unwrap_or_default())
            }
            (who @ FIRST_ENGINE.., _) => {
                Player::engine(&self.engines[(who - FIRST_ENGINE) as usize])
            }
            (_, "") => Player::person(),
            (_, name) => Player::named(name),
        }
    }
}

fn field(form: &mut Flex) -> Input {
    let mut field = Input::default();
    widgets::dress_field(&mut field);
    form.fixed(&field, CONTROL_HEIGHT);
    field
}

/// The number of a shuffled start, a FEN, or nothing.
fn read_start(variant: &Variant, text: &str) -> Result<Option<Setup>, String> {
    if text.is_empty() {
        return Ok(None);
    }
    if let (Some(count), Ok(number)) = (variant.numbered_starts(), text.parse()) {
        let start = (number < count).then(|| variant.numbered_start(number));
        return start.ok_or_else(|| format!("There is no start number {number}."));
    }
    let setup = notation::read_fen(&variant.rules, text).map_err(|error| error.to_string())?;
    Position::new(&variant.rules, &setup).map_err(|problems| problems.to_string())?;
    Ok(Some(setup))
}

/// "5 (about 1900)".
pub fn rated(level: Level) -> String {
    level.rating().map_or(level.to_string(), |rating| format!("{level} (about {rating})"))
}
