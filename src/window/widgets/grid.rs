//! A grid of text with a header, for the tables and the answers to queries.

use std::cell::RefCell;
use std::rc::Rc;

use fltk::enums::{Align, Event, FrameType, Key};
use fltk::prelude::{GroupExt, TableExt, WidgetBase, WidgetExt};
use fltk::table::{Table, TableContext};
use fltk::{app, draw};
use itertools::Itertools;

use super::focus;
use super::paint::{self, Pen};
use super::palette::palette;
use crate::window::geometry::Rect;
use crate::window::widgets;

const ROW_HEIGHT: i32 = 24;
const LOWEST_ROW: i32 = 16;
const PADDING: i32 = 5;
const BORDERS: i32 = 6;
const WIDEST_COLUMN: i32 = 520;

/// The sizes of letters to try, in the hope of showing every column at once.
const TEXT_SIZES: [i32; 4] = [13, 12, 11, 10];

/// The size for a sheet that must be scrolled sideways in any case.
const SCROLLED_TEXT_SIZE: i32 = 12;

/// What a grid shows.
#[derive(Clone, Default, PartialEq)]
pub struct Sheet {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<GridCell>>,
    /// The same in fewer letters, if it is better seen whole: its rows may then be lower, too.
    pub brief_rows: Vec<Vec<GridCell>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GridCell {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    Muted,
    /// Bold on a tint, and scrolled into view.
    Chosen,
}

impl GridCell {
    pub fn new(text: impl ToString, tone: Tone) -> GridCell {
        GridCell { text: text.to_string(), tone }
    }
}

#[derive(Default)]
struct Content {
    sheet: Sheet,
    text_size: i32,
    is_brief: bool,
    chosen_row: Option<usize>,
}

pub struct Grid {
    pub table: Table,
    content: Rc<RefCell<Content>>,
}

impl Grid {
    /// `when_empty` is shown while the grid has no columns.
    pub fn new(when_empty: &'static str) -> Grid {
        let content = Rc::<RefCell<Content>>::default();
        let mut table = Table::default();
        table.end();
        table.set_frame(FrameType::DownFrame);
        table.set_table_frame(FrameType::FlatBox);
        table.set_color(palette().card);
        table.set_col_header_height(ROW_HEIGHT);
        table.set_col_resize(true);
        widgets::slim(table.scrollbar());
        widgets::slim(table.hscrollbar());
        table.draw_cell({
            let content = Rc::clone(&content);
            move |_, context, row, column, x, y, w, h| {
                content.borrow().draw(
                    context,
                    row as usize,
                    column as usize,
                    Rect::new(x, y, w, h),
                );
            }
        });
        table.draw(move |table| {
            if table.cols() == 0 {
                paint::card(widgets::area(table), palette().card, palette().line);
                Pen::muted(12).write_wrapped(
                    when_empty,
                    widgets::area(table).inset(24, 4),
                    Align::Center,
                );
            }
            widgets::draw_focus(table);
        });
        table.super_handle_first(false);
        table.handle(scroll_by_keys);
        table.resize_callback({
            let content = Rc::clone(&content);
            move |table, _, _, _, _| fit(&content, table)
        });
        Grid { table, content }
    }

    /// Calls `picked` with the row and column of an entry that is clicked.
    pub fn on_pick(&mut self, mut picked: impl FnMut(usize, usize) + 'static) {
        self.table.set_callback(move |table| {
            let place = usize::try_from(table.callback_row())
                .ok()
                .zip(table.callback_col().try_into().ok());
            if let (TableContext::Cell, Some((row, column))) = (table.callback_context(), place) {
                picked(row, column);
            }
        });
    }

    /// Tints a row and scrolls it into view.
    pub fn choose_row(&mut self, row: Option<usize>) {
        self.content.borrow_mut().chosen_row = row;
        row.into_iter().for_each(|row| scroll_to(&mut self.table, row as i32));
        self.table.redraw();
    }

    /// Each row in view, by its texts after `kind`, and the place of its first entry.
    pub fn controls(&self, kind: &str) -> Vec<(String, Rect)> {
        let (content, top) = (self.content.borrow(), self.table.row_position().max(0));
        let rows = (0..).zip(content.rows()).skip(top as usize);
        let control = |(at, row): (i32, &Vec<GridCell>)| {
            let (x, y, w, h) = self.table.find_cell(TableContext::Cell, at, 0)?;
            let texts = row.iter().map(|entry| &entry.text).join("|");
            Some((format!("{kind}:{texts}"), Rect::new(x, y, w, h)))
        };
        rows.take(rows_in_view(&self.table) as usize).filter_map(control).collect()
    }

    pub fn show(&mut self, sheet: Sheet) {
        if self.content.borrow().sheet == sheet {
            return;
        }
        self.table.set_col_header(!sheet.columns.is_empty());
        self.table.set_cols(sheet.columns.len() as i32);
        // Rows added later take the height of the last, so the first is given its height alone.
        if self.table.rows() == 0 {
            self.table.set_rows(1);
            self.table.set_row_height(0, ROW_HEIGHT);
        }
        self.table.set_rows(sheet.rows.len() as i32);
        self.content.borrow_mut().sheet = sheet;
        fit(&self.content, &mut self.table);
        self.table.redraw();
    }
}

/// FLTK's own keys would move a cursor that is not drawn.
fn scroll_by_keys(table: &mut Table, event: Event) -> bool {
    let page = rows_in_view(table);
    let (across, down) = match (event, app::event_key()) {
        (Event::Focus | Event::Unfocus, _) => (0, 0),
        (Event::KeyDown, Key::PageUp) => (0, -page),
        (Event::KeyDown, Key::PageDown) => (0, page),
        (Event::KeyDown, Key::Home) => (0, -table.rows()),
        (Event::KeyDown, Key::End) => (0, table.rows()),
        (Event::KeyDown, _) => match focus::arrow() {
            Some(step) => step,
            None => return false,
        },
        _ => return false,
    };
    if down != 0 {
        table.set_row_position((table.row_position() + down).min(table.rows() - page).max(0));
    }
    if across != 0 && table.hscrollbar().visible() {
        table.set_col_position((table.col_position() + across).max(0));
    }
    table.redraw();
    true
}

fn rows_in_view(table: &Table) -> i32 {
    ((table.h() - BORDERS) / table.col_header_height().max(1) - 1).max(1)
}

fn scroll_to(table: &mut Table, row: i32) {
    let in_view = rows_in_view(table);
    let top = table.row_position().clamp(row - in_view + 1, row);
    table.set_row_position(top.min(table.rows() - in_view).max(0));
}

/// Chooses the largest letters that show every column, shares out any room left over, and brings
/// the chosen entry into view.
fn fit(content: &RefCell<Content>, table: &mut Table) {
    let has_brief = !content.borrow().sheet.brief_rows.is_empty();
    let height = ((table.h() - BORDERS) / (table.rows() + 1)).clamp(LOWEST_ROW, ROW_HEIGHT);
    if has_brief && (table.row_height(0), table.col_header_height()) != (height, height) {
        table.set_row_height_all(height);
        table.set_col_header_height(height);
    }
    let scrolls = (table.rows() + 1) * table.col_header_height() > table.h() - BORDERS;
    let room = table.w() - BORDERS - 1 - if scrolls { app::scrollbar_size() } else { 0 };
    let widths_at = |size: i32| content.borrow().widths(size);
    let fits = |&size: &i32| widths_at(size).iter().sum::<i32>() <= room;
    content.borrow_mut().is_brief = false;
    let is_brief = has_brief && !TEXT_SIZES.iter().any(fits);
    content.borrow_mut().is_brief = is_brief;
    let text_size = TEXT_SIZES.into_iter().find(fits).unwrap_or(SCROLLED_TEXT_SIZE);
    content.borrow_mut().text_size = text_size;
    let widths = widths_at(text_size);
    let mut spare = (room - widths.iter().sum::<i32>()).max(0);
    for (column, width) in widths.iter().enumerate() {
        let left = (widths.len() - column) as i32;
        // The first column is a number or a name, and looks best narrow.
        let share = spare / if column == 0 && left > 1 { 4 * left } else { left };
        table.set_col_width(column as i32, width + share);
        spare -= share;
    }
    let is_chosen = |row: &Vec<GridCell>| row.iter().any(|entry| entry.tone == Tone::Chosen);
    let chosen = content.borrow().sheet.rows.iter().position(is_chosen);
    scroll_to(table, chosen.map_or(table.row_position(), |row| row as i32));
}

impl Content {
    fn rows(&self) -> &[Vec<GridCell>] {
        if self.is_brief { &self.sheet.brief_rows } else { &self.sheet.rows }
    }

    /// Measuring is slow, so a column is judged by its few longest texts.
    fn widths(&self, size: i32) -> Vec<i32> {
        let width = |(column, title): (usize, &String)| {
            let entries = self.rows().iter().filter_map(|row| row.get(column));
            let longest = entries.k_largest_by_key(8, |entry| entry.text.len());
            let widths = longest.map(|entry| pen(entry.tone, size).width(&clipped(&entry.text)));
            let text = widths.fold(header_pen(size).width(&clipped(title)), i32::max);
            (text + PADDING + (size - 9) * 2).min(WIDEST_COLUMN)
        };
        self.sheet.columns.iter().enumerate().map(width).collect()
    }

    fn draw(&self, context: TableContext, row: usize, column: usize, area: Rect) {
        let colours = palette();
        let blank = GridCell::default();
        let entry = self.rows().get(row).and_then(|row| row.get(column)).unwrap_or(&blank);
        let (text, pen, ground) = match (context, self.sheet.columns.get(column)) {
            (TableContext::ColHeader, Some(title)) => {
                (title, header_pen(self.text_size), colours.card)
            }
            (TableContext::Cell, _) => {
                let stripe = if row.is_multiple_of(2) { colours.stripe } else { colours.card };
                let is_chosen = entry.tone == Tone::Chosen || self.chosen_row == Some(row);
                let ground = if is_chosen { colours.chosen } else { stripe };
                (&entry.text, pen(entry.tone, self.text_size), ground)
            }
            _ => return,
        };
        draw::push_clip(area.x, area.y, area.w, area.h);
        paint::fill(area, ground);
        pen.write(text, Rect { x: area.x + PADDING, w: area.w - PADDING - 1, ..area }, Align::Left);
        draw::pop_clip();
    }
}

/// As much of a text as the widest column could show.
fn clipped(text: &str) -> String {
    text.chars().take(WIDEST_COLUMN as usize / 3).collect()
}

fn pen(tone: Tone, size: i32) -> Pen {
    match tone {
        Tone::Plain => Pen::plain(size),
        Tone::Muted => Pen::muted(size),
        Tone::Chosen => Pen::bold(size).coloured(palette().accent),
    }
}

fn header_pen(size: i32) -> Pen {
    Pen::muted(size.min(12))
}
