//! The list of games under their families' headings.

use std::cell::RefCell;
use std::rc::Rc;

use fltk::app;
use fltk::enums::{Align, Event, Key};
use fltk::input::Input;
use fltk::prelude::WidgetBase;

use super::page::{Flow, Page};
use crate::window::geometry::Rect;
use crate::window::message::{Command, Post};
use crate::window::paint::{self, Pen};
use crate::window::palette::palette;
use crate::window::widgets::TEXT_SIZE;

const ROW_HEIGHT: i32 = 24;
const HEADING_HEIGHT: i32 = 30;
const ROWS_A_PAGE: isize = 10;

pub struct Row {
    pub family: String,
    pub title: String,
    pub is_broken: bool,
}

#[derive(Default)]
struct Rows {
    /// How far down the page each row begins.
    tops: Vec<i32>,
    chosen: Option<usize>,
    /// Whether the person has chosen a row since the list was last asked.
    is_fresh: bool,
}

pub struct GameList {
    page: Page,
    rows: Rc<RefCell<Rows>>,
}

impl GameList {
    /// The keyboard stays in the `search` field, whose up and down keys step through the list.
    pub fn new(post: &Post, search: &mut Input) -> GameList {
        let list = GameList { page: Page::new(), rows: Rc::default() };
        list.page.sheet.clone().handle({
            let (page, rows, post, search) =
                (list.page.clone(), Rc::clone(&list.rows), post.clone(), search.clone());
            move |_, event| {
                if event == Event::Push {
                    app::set_focus(&search);
                    rows.borrow_mut().click(page.pointer().y, &post);
                }
                event == Event::Push
            }
        });
        let (rows, post) = (Rc::clone(&list.rows), post.clone());
        search.super_handle_first(false);
        search.handle(move |_, event| {
            let step = match app::event_key() {
                _ if event != Event::KeyDown => return false,
                Key::Up => -1,
                Key::Down => 1,
                Key::PageUp => -ROWS_A_PAGE,
                Key::PageDown => ROWS_A_PAGE,
                _ => return false,
            };
            rows.borrow_mut().step(step, &post);
            true
        });
        list
    }

    /// The row that the person has just chosen, if any.
    pub fn take_choice(&self) -> Option<usize> {
        let mut rows = self.rows.borrow_mut();
        std::mem::take(&mut rows.is_fresh).then_some(rows.chosen)?
    }

    pub fn show(&mut self, rows: Vec<Row>, chosen: Option<usize>) {
        let tops = tops(&rows);
        let chosen_top = chosen.map(|row| tops[row]);
        *self.rows.borrow_mut() = Rows { tops, chosen, is_fresh: false };
        self.page.show(move |view| set_out(&rows, chosen, view.w));
        if let Some(top) = chosen_top {
            self.page.reveal(top - HEADING_HEIGHT, top + ROW_HEIGHT);
        }
    }
}

impl Rows {
    /// A double click starts the game.
    fn click(&mut self, y: i32, post: &Post) {
        match self.tops.iter().position(|&top| (top..top + ROW_HEIGHT).contains(&y)) {
            Some(row) if self.chosen == Some(row) && app::event_clicks() => {
                post.command(Command::StartGame)
            }
            Some(row) => self.choose(row, post),
            None => {}
        }
    }

    fn step(&mut self, rows: isize, post: &Post) {
        let row = self.chosen.map_or(0, |row| row.saturating_add_signed(rows));
        if let Some(last) = self.tops.len().checked_sub(1) {
            self.choose(row.min(last), post);
        }
    }

    fn choose(&mut self, row: usize, post: &Post) {
        (self.chosen, self.is_fresh) = (Some(row), true);
        post.command(Command::NewGameEdited);
    }
}

fn opens_family(rows: &[Row], index: usize) -> bool {
    index == 0 || rows[index - 1].family != rows[index].family
}

fn tops(rows: &[Row]) -> Vec<i32> {
    let advance = |bottom: &mut i32, index: usize| {
        *bottom += ROW_HEIGHT + if opens_family(rows, index) { HEADING_HEIGHT } else { 0 };
        Some(*bottom - ROW_HEIGHT)
    };
    (0..rows.len()).scan(0, advance).collect()
}

fn set_out(rows: &[Row], chosen: Option<usize>, width: i32) -> Flow {
    let mut flow = Flow::default();
    for (index, top) in tops(rows).into_iter().enumerate() {
        let (family, title) = (rows[index].family.to_uppercase(), rows[index].title.clone());
        if opens_family(rows, index) {
            flow.put(Rect::new(0, top - HEADING_HEIGHT, width, HEADING_HEIGHT), move |area| {
                Pen::bold(TEXT_SIZE - 3).coloured(palette().accent).write(
                    &family,
                    area.inset(8, 4),
                    Align::BottomLeft,
                );
            });
        }
        let is_broken = rows[index].is_broken;
        flow.put(Rect::new(0, top, width, ROW_HEIGHT), move |area| {
            if chosen == Some(index) {
                paint::rounded(area.inset(2, 0), paint::RADIUS, palette().chosen);
            }
            let (mut words, remark) = (area.split_left(14).1, "has faults");
            if is_broken {
                let pen = Pen::plain(TEXT_SIZE - 2).coloured(palette().danger);
                pen.write(remark, area.inset(8, 0), Align::Right);
                words.w -= pen.width(remark) + 14;
            }
            Pen::plain(TEXT_SIZE).write(&title, words, Align::Left);
        });
    }
    flow
}
