//! The fields that give a new game its clocks.

use std::time::Duration;

use fltk::enums::CallbackTrigger;
use fltk::group::Flex;
use fltk::input::Input;
use fltk::menu::Choice;
use fltk::prelude::{GroupExt, InputExt, MenuExt, WidgetExt};

use crate::opponent::Clock;
use crate::window::input::{Command, Post};
use crate::window::widgets::paint::Pen;
use crate::window::widgets::{self, CONTROL_HEIGHT, TEXT_SIZE, Text};

pub const HEIGHT: i32 = LINE + 2 * CONTROL_HEIGHT + 2;

const LINE: i32 = 18;
const MOST_SECONDS: f64 = 24.0 * 60.0 * 60.0;

/// Each field's title, what it means, and the seconds in its unit.
const FIELDS: [(&str, &str, f64); 3] = [
    ("Minutes", "For each side's whole game. Leave all three empty to play without clocks", 60.0),
    ("Increment", "Seconds added after each turn", 1.0),
    ("Byoyomi", "Seconds for each move once the minutes are gone", 1.0),
];

/// The usual clocks, each with what it puts in the fields.
const PRESETS: [(&str, [&str; 3]); 8] = [
    ("No clocks", ["", "", ""]),
    ("Bullet 1+0", ["1", "", ""]),
    ("Blitz 3+2", ["3", "2", ""]),
    ("Blitz 5+3", ["5", "3", ""]),
    ("Rapid 10+5", ["10", "5", ""]),
    ("Rapid 15+10", ["15", "10", ""]),
    ("Classical 90+30", ["90", "30", ""]),
    ("Byoyomi 10, 30 s", ["10", "", "30"]),
];

pub struct ClockFields {
    pub group: Flex,
    pub presets: Choice,
    pub inputs: [Input; 3],
}

impl ClockFields {
    pub fn new(post: &Post) -> ClockFields {
        let mut group = widgets::column();
        group.set_pad(0);
        let mut head = widgets::row();
        head.set_margins(0, 0, 0, 2);
        Text::within(&mut head, 60, "Clocks", Pen::bold(TEXT_SIZE));
        let mut presets = widgets::choice(PRESETS.map(|(title, _)| title));
        presets.set_tooltip("Your own");
        head.end();
        group.fixed(&head, CONTROL_HEIGHT + 2);
        let row = widgets::row();
        let inputs = FIELDS.map(|(title, meaning, _)| {
            let mut column = widgets::column();
            column.set_pad(0);
            Text::within(&mut column, LINE, title, Pen::muted(12));
            let mut input = Input::default();
            widgets::dress_field(&mut input);
            input.set_tooltip(meaning);
            input.set_trigger(CallbackTrigger::Changed);
            input.set_callback(post.callback(Command::NewGameEdited));
            column.end();
            input
        });
        row.end();
        group.end();
        presets.set_callback({
            let (mut inputs, post) = (inputs.clone(), post.clone());
            move |presets| {
                let values = PRESETS.get(presets.value() as usize).into_iter().flat_map(|it| it.1);
                inputs.iter_mut().zip(values).for_each(|(input, value)| input.set_value(value));
                post.command(Command::NewGameEdited);
            }
        });
        ClockFields { group, presets, inputs }
    }

    /// Has the list of presets name the one that the fields have, if any.
    pub fn name_preset(&mut self) {
        let is_it = |values: [&str; 3]| self.inputs.iter().map(InputExt::value).eq(values);
        self.presets
            .set_value(PRESETS.iter().position(|it| is_it(it.1)).map_or(-1, |at| at as i32));
    }

    pub fn show(&mut self, clock: Option<Clock>) {
        let Clock { remaining, increment, byoyomi, .. } = clock.unwrap_or_default();
        for (input, (.., unit), time) in
            itertools::izip!(&mut self.inputs, FIELDS, [remaining, increment, byoyomi])
        {
            let number = (time.as_secs_f64() / unit * 1000.0).round() / 1000.0;
            input.set_value(&if time.is_zero() { String::new() } else { number.to_string() });
        }
    }

    /// The clock that each side starts with, or what is wrong with the fields.
    pub fn read(&self) -> Result<Option<Clock>, String> {
        let time = |field: usize| {
            let ((title, _, unit), text) = (FIELDS[field], self.inputs[field].value());
            let number =
                if text.trim().is_empty() { Some(0.0) } else { text.trim().parse::<f64>().ok() };
            let seconds = number
                .map(|number| number * unit)
                .filter(|time| (0.0..=MOST_SECONDS).contains(time));
            let time =
                seconds.map(|seconds| Duration::from_millis((seconds * 1000.0).round() as u64));
            time.ok_or_else(|| {
                format!("{title} must be a number from 0 to {}.", MOST_SECONDS / unit)
            })
        };
        let clock = Clock {
            remaining: time(0)?,
            increment: time(1)?,
            byoyomi: time(2)?,
            moves_to_go: None,
        };
        match (clock.remaining + clock.byoyomi).is_zero() {
            false => Ok(Some(clock)),
            true if clock.increment.is_zero() => Ok(None),
            true => Err("An increment needs some minutes to add to.".to_owned()),
        }
    }
}
