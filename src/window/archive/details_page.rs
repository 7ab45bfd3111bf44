//! The head of a game's scoresheet: its players, its event and its result.

use fltk::frame::Frame;
use fltk::group::Flex;
use fltk::input::Input;
use fltk::menu::Choice;
use fltk::prelude::{GroupExt, InputExt, MenuExt, WidgetExt};

use super::contenders;
use crate::session::{Details, GameId};
use crate::store::DRAW;
use crate::tables::Rules;
use crate::window::geometry::Rect;
use crate::window::input::{Command, Page, Post};
use crate::window::widgets::paint::Pen;
use crate::window::widgets::{self, CONTROL_HEIGHT, LABEL_HEIGHT, TEXT_SIZE, Text};

/// The fields, two to a row, in the order of [`Details::COLUMNS`]. A side's has its name for a label.
const LABELS: [&str; 8] =
    ["", "Rating", "", "Rating", "Event", "Site", "Date, as 2024-12-31", "Round"];
const WIDTHS: [i32; 2] = [380, 220];

pub struct DetailsPage {
    pub page: Flex,
    fields: Vec<(Text, Input)>,
    result: Choice,
    /// What each result writes as the winner.
    winners: Vec<String>,
    note: Text,
    game: Option<GameId>,
}

impl DetailsPage {
    pub fn new(post: &Post) -> DetailsPage {
        let mut page = widgets::page("Game details", post.callback(Command::SaveDetails));
        let mut fields = Vec::new();
        for labels in LABELS.chunks(2) {
            let mut row = widgets::row();
            for (label, width) in labels.iter().zip(WIDTHS) {
                let mut column = widgets::column();
                column.set_pad(0);
                let label = Text::within(&mut column, LABEL_HEIGHT, label, Pen::muted(12));
                let mut field = Input::default();
                widgets::dress_field(&mut field);
                fields.push((label, field));
                column.end();
                row.fixed(&column, width);
            }
            row.end();
            page.fixed(&row, LABEL_HEIGHT + CONTROL_HEIGHT);
        }
        let mut row = widgets::row();
        let result = widgets::labelled("Result", || widgets::choice([""; 0]));
        result.parent().into_iter().for_each(|column| row.fixed(&column, WIDTHS[0]));
        row.end();
        page.fixed(&row, LABEL_HEIGHT + CONTROL_HEIGHT);
        let note = Text::within(&mut page, 36, "", Pen::muted(TEXT_SIZE));
        let mut row = widgets::row();
        row.fixed(&widgets::main_button("Save", post.callback(Command::SaveDetails)), 110);
        row.fixed(&widgets::button("Cancel", post.callback(Command::Show(Page::Board))), 110);
        row.end();
        page.fixed(&row, CONTROL_HEIGHT);
        Frame::default();
        page.end();
        DetailsPage { page, fields, result, winners: Vec::new(), note, game: None }
    }

    pub fn show(&mut self, game: GameId, rules: &Rules, Details([texts @ .., winner]): &Details) {
        let sides = contenders(rules);
        for ((_, field), text) in self.fields.iter_mut().zip(texts) {
            field.set_value(if text == "?" { "" } else { text });
        }
        for ((label, _), side) in self.fields.iter_mut().step_by(2).zip(sides.iter().take(2)) {
            label.set(side);
        }
        let wins = sides.iter().map(|side| format!("{side} wins"));
        let titles =
            ["No result yet".to_owned()].into_iter().chain(wins).chain(["Draw".to_owned()]);
        widgets::set_items(&mut self.result, titles);
        self.winners = [String::new()].into_iter().chain(sides).chain([DRAW.to_owned()]).collect();
        self.result
            .set_value(self.winners.iter().position(|it| it == winner).map_or(-1, |it| it as i32));
        self.note.tell(Ok("Leave empty what is not known."));
        self.game = Some(game);
    }

    pub fn take_focus(&mut self) {
        self.fields[0].1.take_focus().ok();
    }

    pub fn read(&self) -> Option<(GameId, Details)> {
        let winner = self.winners.get(self.result.value() as usize)?.clone();
        let texts: Vec<String> =
            self.fields.iter().map(|it| it.1.value()).chain([winner]).collect();
        Some((self.game?, Details(texts.try_into().ok()?)))
    }

    pub fn complain(&mut self, error: &str) {
        self.note.tell(Err(error));
    }

    pub fn controls(&self) -> Vec<(String, Rect)> {
        let places =
            self.fields.iter().map(|it| widgets::area(&it.1)).chain([widgets::area(&self.result)]);
        let fields = Details::COLUMNS.iter().map(|column| format!("details:{column};")).zip(places);
        fields
            .chain([(format!("note:{}", self.note.frame.label()), widgets::area(&self.note.frame))])
            .collect()
    }
}
