//! A scrolling page of things that are drawn, set out again whenever its width changes.

use std::cell::RefCell;
use std::rc::Rc;

use fltk::app;
use fltk::enums::{Align, Event, FrameType, Key};
use fltk::frame::Frame;
use fltk::group::{Scroll, ScrollType};
use fltk::prelude::{GroupExt, WidgetBase, WidgetExt};

use super::focus;
use super::paint::{self, Pen};
use super::palette::palette;
use crate::window::geometry::{Point, Rect};
use crate::window::widgets;

/// How far an arrow key or a notch of the wheel scrolls.
const STEP: i32 = 48;

/// Things set out from the top of a page down, each with its place and the way to draw it there.
#[derive(Default)]
pub struct Flow {
    pub height: i32,
    items: Vec<(Rect, Drawing)>,
}

type Drawing = Box<dyn Fn(Rect)>;

impl Flow {
    pub fn put(&mut self, place: Rect, draw: impl Fn(Rect) + 'static) {
        self.height = self.height.max(place.bottom());
        self.items.push((place, Box::new(draw)));
    }

    /// Wraps text from the top of `column`, however far down that takes it. Returns what is left of the column.
    pub fn write(&mut self, text: &str, pen: Pen, column: Rect) -> Rect {
        let mut rest = column;
        for line in wrapped(text, pen, column.w) {
            let (place, below) = rest.split_top(pen.size * 3 / 2);
            self.put(place, move |area| pen.write(&line, area, Align::Left));
            rest = below;
        }
        rest
    }

    /// A row of cards as tall as each other, with a gap between them and under their contents.
    pub fn cards<T>(
        &mut self,
        things: &[T],
        first: Rect,
        gap: i32,
        fill: impl Fn(&T, &mut Flow, Rect),
    ) {
        let places =
            (0..).map(|index| Rect { x: first.x + index * (first.w + gap), h: 0, ..first });
        let mut trial = Flow::default();
        things.iter().zip(places.clone()).for_each(|(thing, place)| fill(thing, &mut trial, place));
        for (thing, place) in things.iter().zip(places) {
            let card = Rect { h: trial.height + gap - place.y, ..place };
            self.put(card, |area| paint::card(area, palette().stripe, palette().line));
            fill(thing, self, place);
        }
    }

    /// As [`Flow::write`], for an item of a list.
    pub fn bullet(&mut self, text: &str, pen: Pen, column: Rect) -> Rect {
        let (margin, rest) = column.split_left(pen.size + 2);
        self.write("•", pen.coloured(palette().muted), margin);
        Rect { y: self.write(text, pen, rest).y, ..column }
    }
}

/// FLTK can wrap text too, but sets the lines too close for a page of reading.
fn wrapped(text: &str, pen: Pen, width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if pen.width(&format!("{line} {word}")) <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

struct Content {
    /// Sets the page out for a view of this size.
    compose: Box<dyn Fn(Rect) -> Flow>,
    flow: Flow,
}

#[derive(Clone)]
pub struct Page {
    pub scroll: Scroll,
    /// As tall as the flow, and moved by the scroll.
    pub sheet: Frame,
    content: Rc<RefCell<Content>>,
}

impl Page {
    pub fn new() -> Page {
        let mut scroll = Scroll::default().with_type(ScrollType::Vertical);
        let mut sheet = Frame::default();
        scroll.end();
        scroll.set_frame(FrameType::DownBox);
        scroll.set_color(palette().card);
        widgets::slim(scroll.scrollbar());
        scroll.scrollbar().set_linesize(STEP);
        let content = Rc::new(RefCell::new(Content {
            compose: Box::new(|_| Flow::default()),
            flow: Flow::default(),
        }));
        sheet.draw({
            let content = Rc::clone(&content);
            move |sheet| draw_flow(&content.borrow().flow, widgets::area(sheet))
        });
        sheet.handle(|sheet, event| focus::follow(sheet, event));
        scroll.draw({
            let sheet = sheet.clone();
            move |scroll| {
                if focus::is_shown(&sheet) {
                    focus::ring(widgets::area(scroll));
                }
            }
        });
        let page = Page { scroll: scroll.clone(), sheet, content };
        scroll.super_handle_first(false);
        scroll.handle({
            let mut page = page.clone();
            move |_, event| event == Event::KeyDown && page.scroll_by_key()
        });
        scroll.resize_callback({
            let mut page = page.clone();
            move |_, _, _, _, _| page.set_out()
        });
        page
    }

    /// Replaces what is on the page, and stays as far down it as before.
    pub fn show(&mut self, compose: impl Fn(Rect) -> Flow + 'static) {
        self.content.borrow_mut().compose = Box::new(compose);
        self.set_out();
    }

    /// Scrolls as little as will bring this stretch of the page into view.
    pub fn reveal(&mut self, top: i32, bottom: i32) {
        let view = self.view();
        let lowest = (self.sheet.h() - view.h).max(0);
        self.scroll
            .scroll_to(0, self.scroll.yposition().max(bottom - view.h).min(top).clamp(0, lowest));
    }

    pub fn take_focus(&self) {
        app::set_focus(&self.sheet);
        self.scroll.clone().redraw();
    }

    /// Says whether the key just pressed is one that scrolls.
    fn scroll_by_key(&mut self) -> bool {
        let (top, screenful) = (self.scroll.yposition(), self.view().h - STEP);
        let wanted = match app::event_key() {
            Key::Up => top - STEP,
            Key::Down => top + STEP,
            Key::PageUp => top - screenful,
            Key::PageDown => top + screenful,
            Key::Home => 0,
            Key::End => self.sheet.h(),
            _ => return false,
        };
        self.reveal(wanted, wanted + self.view().h);
        true
    }

    /// Where the mouse is, from the top left of the page.
    pub fn pointer(&self) -> Point {
        Point::new(app::event_x() - self.sheet.x(), app::event_y() - self.sheet.y())
    }

    /// The part of the window through which the page is seen.
    pub fn view(&self) -> Rect {
        let frame = self.scroll.frame();
        let inside = widgets::area(&self.scroll).inset(frame.dx(), frame.dy());
        Rect { w: inside.w - app::scrollbar_size(), ..inside }
    }

    fn set_out(&mut self) {
        let (view, top) = (self.view(), self.scroll.yposition());
        let flow = (self.content.borrow().compose)(view);
        widgets::place(
            &mut self.sheet,
            Rect { y: view.y - top, h: flow.height.max(view.h), ..view },
        );
        self.content.borrow_mut().flow = flow;
        self.reveal(top, top);
        self.scroll.redraw();
    }
}

fn draw_flow(flow: &Flow, sheet: Rect) {
    paint::fill(sheet, palette().card);
    for (place, draw_item) in &flow.items {
        let area = place.moved(sheet.x, sheet.y);
        if paint::is_exposed(area) {
            draw_item(area);
        }
    }
}
