//! How each kind of button is drawn.

use fltk::draw::LineStyle;
use fltk::enums::{Align, Color};

use crate::window::geometry::Rect;
use crate::window::picker::draw_on_plinth;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{mix, palette};
use crate::window::widgets::{TEXT_SIZE, focus};

/// The room for a tick box, or for a picture beside a label.
const ICON: i32 = 24;
const PADDING: i32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Plain,
    /// The button that a page leads to.
    Main,
    /// A button that is seldom wanted, and has no box.
    Quiet,
    Tab,
    /// A line of a list.
    Row,
    Tick,
    Radio,
    Link,
}

#[derive(Clone)]
pub struct Face {
    style: Style,
    pub label: String,
    /// An SVG document.
    picture: Option<String>,
    note: String,
    is_on: bool,
    is_faulty: bool,
}

#[derive(Clone, Copy)]
pub struct State {
    pub is_pressed: bool,
    pub is_enabled: bool,
    pub has_focus: bool,
}

impl Face {
    pub fn plain(label: &str) -> Face {
        let (label, picture, note) = (label.to_owned(), None, String::new());
        Face { style: Style::Plain, label, picture, note, is_on: false, is_faulty: false }
    }

    pub fn main(label: &str) -> Face {
        Face { style: Style::Main, ..Face::plain(label) }
    }

    pub fn quiet(label: &str) -> Face {
        Face { style: Style::Quiet, ..Face::plain(label) }
    }

    pub fn tab(label: &str) -> Face {
        Face { style: Style::Tab, ..Face::plain(label) }
    }

    pub fn row(label: &str) -> Face {
        Face { style: Style::Row, ..Face::plain(label) }
    }

    pub fn tick(label: &str) -> Face {
        Face { style: Style::Tick, ..Face::plain(label) }
    }

    pub fn radio(label: &str) -> Face {
        Face { style: Style::Radio, ..Face::plain(label) }
    }

    /// Words in the colour of a fault, which lead to it.
    pub fn link(label: &str) -> Face {
        Face { style: Style::Link, ..Face::plain(label) }
    }

    pub fn on(self, is_on: bool) -> Face {
        Face { is_on, ..self }
    }

    pub fn faulty(self, is_faulty: bool) -> Face {
        Face { is_faulty, ..self }
    }

    pub fn with_picture(self, picture: String) -> Face {
        Face { picture: Some(picture), ..self }
    }

    /// Quiet words at the end of a row.
    pub fn with_note(self, note: String) -> Face {
        Face { note, ..self }
    }

    /// The width that shows all of it.
    pub fn width(&self) -> i32 {
        let has_icon = self.picture.is_some() || matches!(self.style, Style::Tick | Style::Radio);
        let pen =
            if matches!(self.style, Style::Main | Style::Tab) { Pen::bold } else { Pen::plain };
        match (self.label.is_empty(), has_icon) {
            (true, _) => ICON + PADDING,
            (false, true) => ICON + pen(TEXT_SIZE).width(&self.label) + PADDING + 4,
            (false, false) => pen(TEXT_SIZE).width(&self.label) + 2 * PADDING,
        }
    }

    pub fn draw(&self, area: Rect, state: State) {
        let colours = palette();
        let ink = if state.is_enabled { colours.ink } else { colours.faint };
        let pen = Pen::plain(TEXT_SIZE).coloured(ink);
        paint::fill(area, colours.paper);
        match self.style {
            Style::Plain | Style::Main => self.draw_boxed(area, state, pen),
            Style::Quiet if self.is_on || state.is_pressed => self.draw_boxed(area, state, pen),
            Style::Quiet => pen.coloured(colours.accent).write(&self.label, area, Align::Center),
            Style::Tab => self.draw_tab(area),
            Style::Row => self.draw_row(area, state, pen),
            Style::Tick | Style::Radio => self.draw_switch(area, state, pen),
            Style::Link => {
                pen.coloured(colours.danger).write_wrapped(&self.label, area, Align::Left)
            }
        }
        if state.has_focus {
            // A ring of the accent's colour would not show on the main button, or on one that is on.
            match self.style {
                Style::Main => paint::ring(area.inset(2, 2), colours.on_accent),
                Style::Plain if self.is_on => paint::ring(area, colours.ink),
                _ => focus::ring(area),
            }
        }
        if self.is_faulty {
            let spare = if self.style == Style::Tab { (area.w - self.width()) / 2 - 4 } else { 0 };
            paint::disc(Rect::new(area.right() - spare - 11, area.y + 4, 7, 7), colours.danger);
        }
    }

    fn draw_boxed(&self, area: Rect, state: State, pen: Pen) {
        let colours = palette();
        let (ground, pen) = match self.style {
            _ if !state.is_enabled => (colours.paper, pen),
            Style::Main => (colours.accent, Pen::bold(TEXT_SIZE).coloured(colours.on_accent)),
            _ if self.is_on => (colours.chosen, pen),
            _ => (colours.card, pen),
        };
        let ground = mix(ground, colours.ink, if state.is_pressed { 0.12 } else { 0.0 });
        paint::card(area, ground, self.border(colours.line));
        match &self.picture {
            Some(picture) if self.label.is_empty() => paint::svg(picture, area.inset(2, 2)),
            Some(picture) => {
                let (icon, words) = area.inset(3, 2).split_left(ICON);
                draw_on_plinth(picture, icon);
                pen.write(&self.label, words.split_left(4).1, Align::Left);
            }
            None => pen.shrunk_for(&self.label, area.w - 8).write(
                &self.label,
                area.inset(4, 0),
                Align::Center,
            ),
        }
    }

    fn border(&self, usual: Color) -> Color {
        if self.is_on { palette().accent } else { usual }
    }

    fn draw_tab(&self, area: Rect) {
        let colours = palette();
        let (pen, rule) = match self.is_on {
            true => (Pen::bold(TEXT_SIZE).coloured(colours.accent), 3),
            false => (Pen::muted(TEXT_SIZE), 1),
        };
        paint::fill(area.split_top(area.h - rule).1, self.border(colours.line));
        pen.write(&self.label, area, Align::Center);
    }

    fn draw_row(&self, area: Rect, state: State, pen: Pen) {
        let colours = palette();
        if self.is_on || state.is_pressed {
            let ground = if self.is_on { colours.chosen } else { colours.card };
            paint::rounded(area, paint::RADIUS, ground);
        }
        let mut words = area.inset(6, 0);
        if let Some(picture) = &self.picture {
            let icon;
            (icon, words) = words.split_left(area.h + 4);
            draw_on_plinth(picture, Rect { w: area.h, ..icon }.inset(2, 2));
        }
        let small = Pen::muted(TEXT_SIZE - 2);
        small.write(&self.note, words.inset(if self.is_faulty { 8 } else { 0 }, 0), Align::Right);
        let room = words.w - small.width(&self.note) - 4;
        pen.shrunk_for(&self.label, room).write(
            &self.label,
            Rect { w: room, ..words },
            Align::Left,
        );
    }

    fn draw_switch(&self, area: Rect, state: State, pen: Pen) {
        let colours = palette();
        let (icon, words) = area.split_left(ICON);
        let switch = Rect::around(icon.centre().moved(-1, 0), 16, 16);
        let rim = if state.is_enabled { self.border(colours.faint) } else { colours.line };
        let (outer, inner) = if self.style == Style::Radio { (8, 7) } else { (4, 3) };
        let is_ticked = self.is_on && self.style == Style::Tick;
        paint::rounded(switch, outer, rim);
        paint::rounded(switch.inset(1, 1), inner, if is_ticked { rim } else { colours.card });
        if is_ticked {
            let tick = [(-4, 0), (-1, 3), (4, -3)].map(|(dx, dy)| switch.centre().moved(dx, dy));
            paint::line(&tick, 2, LineStyle::Solid, colours.on_accent);
        } else if self.is_on {
            paint::rounded(switch.inset(4, 4), 4, rim);
        }
        pen.shrunk_for(&self.label, words.w).write(&self.label, words, Align::Left);
    }
}
