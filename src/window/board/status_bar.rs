//! The card under the board: whose turn it is, what can be done, and buttons for the moment.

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

pub const HEIGHT: i32 = 96;

const HEADLINE_HEIGHT: i32 = 28;
const MOST_OFFERS: usize = 2;

pub struct StatusBar {
    pub group: Group,
    buttons: [Button; MOST_OFFERS],
    shown: (Status, Rect),
    post: Post,
}

impl StatusBar {
    pub fn new(post: &Post) -> StatusBar {
        let mut group = Group::default();
        let buttons = [widgets::main_button("", |_| {}), widgets::button("", |_| {})];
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
        let (mut headline, _) = inside(wanted.1).split_top(HEADLINE_HEIGHT);
        for (index, button) in self.buttons.iter_mut().enumerate().rev() {
            widgets::set_visible(button, index < status.offers.len());
            let Some((label, command)) = status.offers.get(index) else { continue };
            let width = (Pen::bold(TEXT_SIZE).width(label) + 28).min(headline.w / 2);
            let (rest, place) = headline.split_left(headline.w - width);
            widgets::place(button, place);
            button.set_label(&widgets::literal(label));
            button.set_callback(self.post.callback(command.clone()));
            headline = Rect { w: rest.w - GAP, ..rest };
        }
        self.group.draw(move |group| draw(group, &status, headline));
        damage::redraw(&self.group, wanted.1);
        self.shown = wanted;
    }
}

fn inside(area: Rect) -> Rect {
    area.inset(14, 7)
}

fn draw(group: &Group, status: &Status, headline: Rect) {
    let (colours, area) = (palette(), widgets::area(group));
    paint::fill(area, colours.paper);
    if status.is_result {
        paint::card(area, colours.chosen, colours.accent);
        Pen::bold(18).coloured(colours.accent).write(&status.headline, headline, Align::Left);
    } else {
        paint::card(area, colours.card, colours.line);
        Pen::bold(15).write(&status.headline, headline, Align::Left);
    }
    let (_, mut rest) = inside(area).split_top(HEADLINE_HEIGHT + 1);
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
