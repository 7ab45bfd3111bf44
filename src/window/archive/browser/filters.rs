//! The fields above the list of games.

use std::collections::HashMap;

use fltk::button::Button;
use fltk::enums::CallbackTrigger;
use fltk::group::Flex;
use fltk::input::Input;
use fltk::menu::Choice;
use fltk::prelude::{GroupExt, InputExt, MenuExt, WidgetExt};
use itertools::Itertools;

use super::Action;
use crate::session::{GameFilter, ResultFilter, days_of};
use crate::window::geometry::Rect;
use crate::window::input::Post;
use crate::window::widgets::{self, CONTROL_HEIGHT, LABEL_HEIGHT, labelled};

pub const HEIGHT: i32 = LABEL_HEIGHT + CONTROL_HEIGHT;

pub struct Filters {
    pub row: Flex,
    variant: Options<String>,
    player: Input,
    event: Input,
    result: Options<ResultFilter>,
    from: Input,
    until: Input,
    board: Button,
    clear: Button,
}

/// A drop-down list whose first item lets every game through.
struct Options<T> {
    choice: Choice,
    any: &'static str,
    items: Vec<(String, T)>,
}

impl Filters {
    pub fn new(post: &Post) -> Filters {
        let mut row = widgets::row();
        let variant = labelled("Variant", || Options::new("Any variant", post));
        let player = labelled("Player", || field("Any part of a name", post));
        let event = labelled("Event", || field("Any part of its name", post));
        let result = labelled("Result", || Options::new("Any result", post));
        let [from, until] = ["From", "Until"].map(|label| {
            let date = labelled(label, || field("A year, month or day: 1972-07-11", post));
            date.parent().into_iter().for_each(|column| row.fixed(&column, 96));
            date
        });
        let mut board =
            labelled("", || widgets::button("Pieces…", post.callback(Action::ToggleBoard)));
        board.set_tooltip("Search by placing pieces on a board");
        board.parent().into_iter().for_each(|column| row.fixed(&column, 96));
        let mut clear =
            labelled("", || widgets::button("Clear", post.callback(Action::ClearFilters)));
        clear.set_tooltip("List every game");
        clear.parent().into_iter().for_each(|column| row.fixed(&column, 70));
        row.end();
        Filters { row, variant, player, event, result, from, until, board, clear }
    }

    /// Offers the variants and the winning sides that the file has.
    pub fn offer(
        &mut self,
        variants: &[String],
        winners: &[String],
        titles: &HashMap<String, String>,
    ) {
        let titled = |name: &String| (titles.get(name).unwrap_or(name).clone(), name.clone());
        self.variant.offer(variants.iter().map(titled).sorted().collect());
        let wins = |side: &String| (format!("{side} wins"), ResultFilter::WonBy(side.clone()));
        let others = [
            ("Draw", ResultFilter::Drawn),
            ("No result yet", ResultFilter::Unfinished),
            ("The player wins", ResultFilter::PlayerWon),
            ("The player loses", ResultFilter::PlayerLost),
            ("No moves yet", ResultFilter::Unplayed),
        ];
        let others = others.map(|(title, result)| (title.to_owned(), result));
        self.result.offer(winners.iter().map(wins).chain(others).collect());
    }

    pub fn variant(&self) -> Option<String> {
        self.variant.chosen()
    }

    /// Unless a variant is chosen, chooses this one, or failing that the first.
    pub fn settle_on_a_variant(&mut self, name: Option<&str>) {
        let place = self.variant.items.iter().position(|(_, own)| Some(own.as_str()) == name);
        if self.variant().is_none() && !self.variant.items.is_empty() {
            self.variant.choice.set_value(place.unwrap_or(0) as i32 + 1);
        }
    }

    pub fn show_board_is_open(&mut self, is_open: bool) {
        self.board.set_label(if is_open { "Hide board" } else { "Pieces…" });
    }

    pub fn clear(&mut self) {
        for field in [&mut self.player, &mut self.event, &mut self.from, &mut self.until] {
            field.set_value("");
        }
        self.variant.choice.set_value(0);
        self.result.choice.set_value(0);
    }

    /// What the fields ask for, or what is wrong with them.
    pub fn read(&self) -> Result<GameFilter, String> {
        let days = |label: &str, field: &Input| match field.value().trim() {
            "" => Ok(None),
            text => days_of(text).map(Some).ok_or_else(|| {
                format!("{label} takes a year, a month or a day: 1972, 1972-07 or 1972-07-11")
            }),
        };
        let words =
            |field: &Input| Some(field.value().trim().to_owned()).filter(|it| !it.is_empty());
        let filter = GameFilter {
            variant: self.variant.chosen(),
            player: words(&self.player),
            event: words(&self.event),
            hides_unplayed: true,
            result: self.result.chosen(),
            from: days("From", &self.from)?.map(|[first, _]| first),
            until: days("Until", &self.until)?.map(|[_, last]| last),
        };
        match (&filter.result, &filter.player) {
            (Some(ResultFilter::PlayerWon | ResultFilter::PlayerLost), None) => {
                Err("Type a player's name to see that player's wins or losses".to_owned())
            }
            _ => Ok(filter),
        }
    }

    pub fn controls(&self) -> [(String, Rect); 8] {
        [
            ("filter:Variant", widgets::area(&self.variant.choice)),
            ("filter:Player", widgets::area(&self.player)),
            ("filter:Event", widgets::area(&self.event)),
            ("filter:Result", widgets::area(&self.result.choice)),
            ("filter:From", widgets::area(&self.from)),
            ("filter:Until", widgets::area(&self.until)),
            ("filter:Pieces", widgets::area(&self.board)),
            ("filter:Clear", widgets::area(&self.clear)),
        ]
        .map(|(name, place)| (name.to_owned(), place))
    }
}

impl<T: Clone + PartialEq> Options<T> {
    fn new(any: &'static str, post: &Post) -> Options<T> {
        let mut choice = widgets::choice([any]);
        choice.set_value(0);
        choice.set_callback(post.callback(Action::Filter));
        Options { choice, any, items: Vec::new() }
    }

    fn chosen(&self) -> Option<T> {
        self.chosen_item().map(|(_, value)| value.clone())
    }

    fn chosen_item(&self) -> Option<&(String, T)> {
        self.items.get(usize::try_from(self.choice.value() - 1).ok()?)
    }

    /// What is chosen stays so, even if its last game has gone.
    fn offer(&mut self, mut items: Vec<(String, T)>) {
        let chosen = self.chosen_item().cloned();
        items.extend(chosen.clone().filter(|chosen| !items.contains(chosen)));
        // FLTK would make one item of two with the same title.
        items = items.into_iter().unique_by(|(title, _)| title.clone()).collect();
        if items != self.items {
            let titles = items.iter().map(|(title, _)| title.as_str());
            widgets::set_items(&mut self.choice, [self.any].into_iter().chain(titles));
            let place = items.iter().position(|item| Some(item) == chosen.as_ref());
            self.choice.set_value(place.map_or(0, |place| place as i32 + 1));
            self.items = items;
        }
    }
}

pub fn field(tip: &str, post: &Post) -> Input {
    let mut field = Input::default();
    widgets::dress_field(&mut field);
    field.set_tooltip(tip);
    field.set_maximum_size(200);
    field.set_trigger(CallbackTrigger::Changed);
    field.set_callback(post.callback(Action::Filter));
    field
}
