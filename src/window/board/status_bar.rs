//! The card beside the board: whose turn it is, what can be done, and buttons for the moment.

use fltk::button::Button;
use fltk::enums::Align;
use fltk::group::Group;
use fltk::prelude::{GroupExt, WidgetBase, WidgetExt};

use super::status::Status;
use crate::window::geometry::Rect;
use crate::window::input::Post;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self, GAP, TEXT_SIZE, damage};

const HEADLINE_HEIGHT: i32 = 28;
const MOST_OFFERS: usize = 3;
/// A card that is narrower than this has its buttons on a row of their own.
const WIDE: i32 = 540;

pub fn height(width: i32) -> i32 {
    if width >= WIDE { 96 } else { 96 + HEADLINE_HEIGHT }
}

pub struct StatusBar {
    pub group: Group,
    buttons: [Button; MOST_OFFERS],
    shown: (Status, Rect),
    post: Post,
}

impl StatusBar {
    pub fn new(post: &Post) -> StatusBar {
        let mut group = Group::default();
        let buttons = [
            widgets::main_button("", |_| {}),
            widgets::button("", |_| {}),
            widgets::button("", |_| {}),
        ];
        group.end();
        group.super_draw(false);
        StatusBar { group, buttons, shown: Default::default(), post: post.clone() }
    }

    pub fn status(&self) -> &Status {
        &self.shown.0
    }

    /// Each offer's label and place.
    pub fn offers(&self) -> impl Iterator<Item = (&str, Rect)> {
        let offers = self.status().offers.iter().zip(&self.buttons);
        offers.map(|((label, _), button)| (label.as_str(), widgets::area(button)))
    }

    pub fn show(&mut self, status: Status) {
        let wanted = (status.clone(), widgets::area(&self.group));
        if wanted == self.shown {
            return;
        }
        let (top, mut words) = inside(wanted.1).split_top(HEADLINE_HEIGHT);
        let mut row = top;
        if wanted.1.w < WIDE && !status.offers.is_empty() {
            (words, row) = words.split_top(words.h - HEADLINE_HEIGHT);
        }
        for (index, button) in self.buttons.iter_mut().enumerate().rev() {
            widgets::set_visible(button, index < status.offers.len());
            let Some((label, command)) = status.offers.get(index) else { continue };
            let width = (Pen::bold(TEXT_SIZE).width(label) + 20).min(top.w / 2);
            let (rest, place) = row.split_left(row.w - width);
            widgets::place(button, place);
            button.set_label(&widgets::literal(label));
            button.set_callback(self.post.callback(command.clone()));
            row = Rect { w: rest.w - GAP / 2, ..rest };
        }
        let headline = if row.y == top.y { row } else { top };
        self.group.draw(move |group| draw(group, &status, [headline, words]));
        damage::redraw(&self.group, wanted.1);
        self.shown = wanted;
    }
}

fn inside(area: Rect) -> Rect {
    area.inset(12, 7)
}

fn draw(group: &Group, status: &Status, [headline, words]: [Rect; 2]) {
    let (colours, area) = (palette(), widgets::area(group));
    paint::fill(area, colours.paper);
    if status.is_result {
        paint::card(area, colours.chosen, colours.accent);
        let pen = Pen::bold(17).coloured(colours.accent).shrunk_for(&status.headline, headline.w);
        pen.write(&status.headline, headline, Align::Left);
    } else {
        paint::card(area, colours.card, colours.line);
        Pen::bold(15).shrunk_for(&status.headline, headline.w).write(
            &status.headline,
            headline,
            Align::Left,
        );
    }
    let (_, mut rest) = words.split_top(1);
    if let Some(remark) = &status.remark {
        let pen = Pen::plain(TEXT_SIZE).coloured(if remark.is_error {
            colours.danger
        } else {
            colours.ink
        });
        // The hint has what room the remark leaves, if any.
        let fits = |&height: &i32| pen.fits(&remark.text, Rect { h: height, ..rest });
        let wanted = [19, 36].into_iter().find(fits).filter(|_| !status.hint.is_empty());
        let (place, beneath) = rest.split_top(wanted.unwrap_or(rest.h));
        pen.write_wrapped(&remark.text, place, Align::TopLeft);
        rest = beneath;
    }
    Pen::muted(12).write_sentences(&status.hint, rest, Align::TopLeft);
    widgets::draw_children(group);
}
