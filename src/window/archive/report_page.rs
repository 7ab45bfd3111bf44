//! The page that tells in full how the last job went: which games were left out, and why.

use fltk::frame::Frame;
use fltk::group::Flex;
use fltk::prelude::{GroupExt, WidgetExt};
use itertools::Itertools;

use super::job::Ending;
use crate::window::geometry::Rect;
use crate::window::input::{Command, Page, Post};
use crate::window::widgets::page::Flow;
use crate::window::widgets::paint::Pen;
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self, CONTROL_HEIGHT, TEXT_SIZE};

/// The most items under one heading that are set out. Copying gives them all.
const MOST_ITEMS: usize = 200;

pub struct ReportPage {
    pub page: Flex,
    body: widgets::page::Page,
    copy: fltk::button::Button,
    /// The whole report, a line for each item.
    pub text: String,
}

impl ReportPage {
    pub fn new(post: &Post) -> ReportPage {
        let back = Command::Show(Page::Board);
        let mut page = widgets::page("Report", post.callback(back.clone()));
        let body = widgets::page::Page::new();
        let mut row = widgets::row();
        let copy = widgets::button("Copy the report", |_| {});
        row.fixed(&copy, 140);
        Frame::default();
        row.fixed(&widgets::button("Games", post.callback(Command::Show(Page::Games))), 110);
        row.fixed(&widgets::main_button("Back to the board", post.callback(back)), 170);
        row.end();
        page.fixed(&row, CONTROL_HEIGHT);
        page.end();
        ReportPage { page, body, copy, text: String::new() }
    }

    pub fn show(&mut self, ending: Ending) {
        let sections = ending.sections.iter();
        let lines = sections.flat_map(|(heading, items)| [heading].into_iter().chain(items));
        self.text = [&ending.summary].into_iter().chain(lines).join("\n");
        let text = self.text.clone();
        self.copy.set_callback(move |_| fltk::app::copy(&text));
        self.body.show(move |view| set_out(&ending, view));
        self.body.reveal(0, 0);
    }
}

fn set_out(ending: &Ending, view: Rect) -> Flow {
    let (mut flow, column) = (Flow::default(), Rect::new(20, 16, view.w - 40, 0));
    let colour = if ending.has_failed { palette().danger } else { palette().ink };
    let mut column = flow.write(&ending.summary, Pen::bold(15).coloured(colour), column);
    for (heading, items) in &ending.sections {
        column = flow.write(heading, Pen::bold(TEXT_SIZE), column.split_top(14).1);
        for item in items.iter().take(MOST_ITEMS) {
            column = flow.bullet(item, Pen::plain(TEXT_SIZE), column.split_top(3).1);
        }
        if items.len() > MOST_ITEMS {
            let more = format!("And {} more, which a copy has.", items.len() - MOST_ITEMS);
            column = flow.write(&more, Pen::muted(TEXT_SIZE), column.split_top(3).1);
        }
    }
    flow.height += 16;
    flow
}
