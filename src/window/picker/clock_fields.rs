//! The fields that give a new game its clocks.

use std::time::Duration;

use fltk::enums::CallbackTrigger;
use fltk::group::Flex;
use fltk::input::Input;
use fltk::prelude::{GroupExt, InputExt, WidgetExt};

use crate::opponent::Clock;
use crate::window::input::{Command, Post};
use crate::window::widgets::paint::Pen;
use crate::window::widgets::{self, CONTROL_HEIGHT, TEXT_SIZE, Text};

pub const HEIGHT: i32 = 2 * LINE + CONTROL_HEIGHT;

const LINE: i32 = 18;
const MOST_SECONDS: f64 = 24.0 * 60.0 * 60.0;

/// Each field's title, what it means, and the seconds in its unit.
const FIELDS: [(&str, &str, f64); 3] = [
    ("Minutes", "For each side's whole game. Leave all three empty to play without clocks", 60.0),
    ("Increment", "Seconds added after each turn", 1.0),
    ("Byoyomi", "Seconds for each move once the minutes are gone", 1.0),
];

pub struct ClockFields {
    pub group: Flex,
    pub inputs: [Input; 3],
}

impl ClockFields {
    pub fn new(post: &Post) -> ClockFields {
        let mut group = widgets::column();
        group.set_pad(0);
        Text::within(&mut group, LINE, "Clocks, if you want them", Pen::bold(TEXT_SIZE));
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
        ClockFields { group, inputs }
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
