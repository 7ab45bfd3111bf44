//! The rows of the list of games. Only those in view exist, so its length costs nothing.

use std::cell::Cell;
use std::rc::Rc;

use fltk::app;
use fltk::enums::{Align, Event, Key};
use fltk::frame::Frame;
use fltk::group::Group;
use fltk::prelude::{GroupExt, ValuatorExt, WidgetBase, WidgetExt};
use fltk::valuator::Scrollbar;

use super::{Action, Marking};
use crate::session::{GameOrder, SortKey};
use crate::window::geometry::Rect;
use crate::window::input::Post;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self, TEXT_SIZE, focus};

const ROW_HEIGHT: i32 = 24;
const BORDER: i32 = 3;
const ROWS_A_NOTCH: i32 = 3;

/// A column's least width, and its share in hundredths of the room left over.
type Width = (i32, i32);

/// Each column's title, what a click on that sorts by, its width, and its width in a narrow list.
pub const COLUMNS: [(&str, Option<SortKey>, [Width; 2]); 9] = [
    ("Game", Some(SortKey::Id), [(62, 0), (62, 0)]),
    ("Date", Some(SortKey::Date), [(86, 0), (86, 0)]),
    ("Variant", Some(SortKey::Variant), [(0, 9), (0, 0)]),
    ("White", Some(SortKey::FirstPlayer), [(0, 16), (0, 25)]),
    ("Black", Some(SortKey::SecondPlayer), [(0, 16), (0, 25)]),
    ("Result", Some(SortKey::Result), [(0, 22), (0, 19)]),
    ("Plies", Some(SortKey::Plies), [(54, 0), (78, 0)]),
    ("Event", None, [(0, 14), (0, 0)]),
    ("Opening", None, [(0, 23), (0, 31)]),
];

/// What is in view.
#[derive(Clone, Default, PartialEq)]
pub struct View {
    pub order: GameOrder,
    pub rows: Vec<Row>,
    /// The place in the list of the first row, and the length of the list.
    pub top: usize,
    pub length: usize,
    /// What is said where there are no rows.
    pub excuse: String,
    /// Whether some columns make way for the board.
    pub is_narrow: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Row {
    pub cells: [String; COLUMNS.len()],
    pub is_marked: bool,
    /// Whether it is the game in play.
    pub is_current: bool,
}

pub struct List {
    pub canvas: Frame,
    scrollbar: Scrollbar,
    /// As in the view on show, for a click on a title.
    is_narrow: Rc<Cell<bool>>,
    shown: (View, Rect),
}

impl List {
    pub fn new(post: &Post) -> List {
        let mut group = Group::default();
        let mut canvas = Frame::default();
        let mut scrollbar = Scrollbar::default();
        group.end();
        widgets::slim(scrollbar.clone());
        scrollbar.set_linesize(1);
        scrollbar.clear_visible_focus();
        scrollbar.set_callback({
            let post = post.clone();
            move |bar| post.input(Action::ScrollTo(bar.value() as usize).into())
        });
        let is_narrow = Rc::<Cell<bool>>::default();
        canvas.handle({
            let (post, is_narrow) = (post.clone(), Rc::clone(&is_narrow));
            move |canvas, event| {
                let actions = actions(canvas, event, is_narrow.get());
                actions.iter().for_each(|&action| post.input(action.into()));
                !actions.is_empty() || event == Event::Push || focus::follow(canvas, event)
            }
        });
        group.resize_callback({
            let (mut canvas, mut scrollbar) = (canvas.clone(), scrollbar.clone());
            move |_, x, y, w, h| {
                let (area, width) = (Rect::new(x, y, w, h), app::scrollbar_size());
                let (rows, bar) = area.inset(BORDER, BORDER).split_left(w - 2 * BORDER - width);
                widgets::place(&mut canvas, rows);
                widgets::place(&mut scrollbar, bar);
            }
        });
        group.super_draw(false);
        let rows = canvas.clone();
        group.draw(move |group| {
            paint::fill(widgets::area(group), palette().paper);
            paint::card(widgets::area(group), palette().card, palette().line);
            widgets::draw_children(group);
            if focus::is_shown(&rows) {
                focus::ring(widgets::area(group));
            }
        });
        List { canvas, scrollbar, is_narrow, shown: Default::default() }
    }

    /// How many rows there is room for.
    pub fn room(&self) -> usize {
        (self.canvas.h() / ROW_HEIGHT - 1).max(1) as usize
    }

    pub fn show(&mut self, view: View) {
        let wanted = (view.clone(), widgets::area(&self.canvas));
        if wanted == self.shown {
            return;
        }
        self.shown = wanted;
        self.is_narrow.set(view.is_narrow);
        let (room, length) = (self.room(), view.length.max(self.room()));
        self.scrollbar.scroll_value(view.top as i32, room as i32, 0, length as i32);
        // A thumb of its true length would be too small to hold.
        self.scrollbar.set_slider_size((room as f32 / length as f32).max(0.06));
        widgets::set_visible(&mut self.scrollbar, length > room);
        self.canvas.draw(move |canvas| view.draw(widgets::area(canvas)));
        self.canvas.parent().into_iter().for_each(|mut group| group.redraw());
    }

    pub fn controls(&self) -> Vec<(String, Rect)> {
        let (view, area) = &self.shown;
        let titles = COLUMNS.iter().zip(cells(row_place(*area, 0), view.is_narrow));
        let titles = titles.map(|((title, ..), place)| (format!("column:{title}"), place));
        let rows = (1..).zip(&view.rows);
        let rows =
            rows.map(|(at, row)| (format!("row:{}", row.cells.join("|")), row_place(*area, at)));
        titles.chain(rows).collect()
    }
}

fn actions(canvas: &Frame, event: Event, is_narrow: bool) -> Vec<Action> {
    let marking = match (app::is_event_shift(), app::is_event_command()) {
        (true, _) => Marking::UpTo,
        (_, true) => Marking::Also,
        _ => Marking::Only,
    };
    let area = widgets::area(canvas);
    match (event, (app::event_y() - area.y) / ROW_HEIGHT) {
        (Event::Push, 0) => {
            let mut columns = COLUMNS.iter().zip(cells(area, is_narrow));
            let column = columns.find(|(_, place)| app::event_x() < place.right());
            column.and_then(|((_, key, _), _)| key.map(Action::Sort)).into_iter().collect()
        }
        (Event::Push, row @ 1..) => {
            app::set_focus(canvas);
            let is_double = app::event_clicks() && marking == Marking::Only;
            let click = Action::Click(row as usize - 1, marking);
            [click].into_iter().chain(is_double.then_some(Action::Open)).collect()
        }
        (Event::MouseWheel, _) => vec![Action::Scroll(app::event_dy_value() * ROWS_A_NOTCH)],
        (Event::KeyDown, _) => key(area.h / ROW_HEIGHT - 1, marking).into_iter().collect(),
        _ => Vec::new(),
    }
}

fn key(page: i32, marking: Marking) -> Option<Action> {
    let rows = match app::event_key() {
        Key::Up => -1,
        Key::Down => 1,
        Key::PageUp => -page,
        Key::PageDown => page,
        Key::Home => i32::MIN,
        Key::End => i32::MAX,
        Key::Delete => return Some(Action::AskToDelete),
        Key::Left => return Some(Action::SortBeside(-1)),
        Key::Right => return Some(Action::SortBeside(1)),
        key if key == Key::from_char(' ') => return Some(Action::SortBeside(0)),
        key if key == Key::from_char('a') && app::is_event_command() => {
            return Some(Action::MarkAll);
        }
        _ => return None,
    };
    Some(Action::Step(rows, marking))
}

/// What sorts the column so many to the right of the one that has this key.
pub fn key_beside(key: SortKey, columns: isize) -> Option<SortKey> {
    let column = COLUMNS.iter().position(|&(_, own, _)| own == Some(key))?;
    COLUMNS.get(column.checked_add_signed(columns)?)?.1
}

/// The header is row 0.
fn row_place(area: Rect, row: i32) -> Rect {
    Rect { y: area.y + row * ROW_HEIGHT, h: ROW_HEIGHT, ..area }
}

fn cells(row: Rect, is_narrow: bool) -> [Rect; COLUMNS.len()] {
    let widths = COLUMNS.map(|(.., widths)| widths[usize::from(is_narrow)]);
    let (mut rest, spare) = (row, row.w - widths.iter().map(|(least, _)| least).sum::<i32>());
    widths.map(|(least, share)| {
        let cell;
        (cell, rest) = rest.split_left(least + spare * share / 100);
        cell
    })
}

impl View {
    fn draw(&self, area: Rect) {
        let colours = palette();
        let write = |pen: Pen, text: &str, cell: Rect| {
            pen.write(text, Rect { x: cell.x + 6, w: cell.w - 8, ..cell }, Align::Left)
        };
        paint::fill(area, colours.card);
        for (&(title, key, _), cell) in
            COLUMNS.iter().zip(cells(row_place(area, 0), self.is_narrow))
        {
            let arrow = if self.order.descending { "▾" } else { "▴" };
            match key == Some(self.order.key) {
                true => write(Pen::bold(12), &format!("{title} {arrow}"), cell),
                false => write(Pen::muted(12), title, cell),
            }
        }
        for (at, row) in (1..).zip(&self.rows) {
            let is_striped = (self.top + at as usize) % 2 == 1;
            let stripe = if is_striped { colours.stripe } else { colours.card };
            let pen = if row.is_current { Pen::bold(12) } else { Pen::plain(12) };
            let (ground, pen) = match row.is_marked {
                true => (colours.chosen, pen.coloured(colours.accent)),
                false => (stripe, pen),
            };
            paint::fill(row_place(area, at), ground);
            for (text, cell) in row.cells.iter().zip(cells(row_place(area, at), self.is_narrow)) {
                write(pen, text, cell);
            }
        }
        if self.rows.is_empty() {
            Pen::muted(TEXT_SIZE).write_wrapped(&self.excuse, area.inset(40, 30), Align::Center);
        }
    }
}
