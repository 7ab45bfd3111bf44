//! A scrolling page on which some places can be clicked, or reached with the arrows and Enter.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use fltk::enums::{Cursor, Event};
use fltk::prelude::{WidgetBase, WidgetExt};
use itertools::Itertools;

use super::page::{Flow, Page};
use super::paint::Pen;
use super::{TEXT_SIZE, focus};
use crate::window::geometry::Rect;
use crate::window::input::{Input, Post};
use crate::window::widgets;

const MARGIN: i32 = 10;

pub struct Link {
    pub name: String,
    /// From the top left of the page.
    pub place: Rect,
    pub action: Input,
}

/// A page that is being set out.
pub struct Draft {
    pub flow: Flow,
    /// What is left of the page, from where the next thing goes.
    pub column: Rect,
    /// The height of a page that needs no scrolling.
    pub room: i32,
    links: Vec<Link>,
}

impl Draft {
    /// Takes a row of this height from the top of the column.
    pub fn row(&mut self, height: i32) -> Rect {
        let row;
        (row, self.column) = self.column.split_top(height);
        row
    }

    pub fn write(&mut self, text: &str, pen: Pen) {
        self.column = self.flow.write(text, pen, self.column);
    }

    /// Where links overlap, the later one is on top.
    pub fn link(&mut self, name: impl Into<String>, place: Rect, action: impl Into<Input>) {
        self.links.push(Link { name: name.into(), place, action: action.into() });
    }
}

pub struct LinkedPage {
    pub page: Page,
    links: Rc<RefCell<Vec<Link>>>,
    /// The link that the keyboard is on.
    cursor: Rc<Cell<usize>>,
    /// Called when a click has followed a link.
    on_click: Rc<RefCell<Box<dyn Fn()>>>,
}

impl LinkedPage {
    pub fn new(post: &Post) -> LinkedPage {
        let (page, links) = (Page::new(), Rc::<RefCell<Vec<Link>>>::default());
        let cursor = Rc::<Cell<usize>>::default();
        let on_click: Rc<RefCell<Box<dyn Fn()>>> = Rc::new(RefCell::new(Box::new(|| {})));
        page.sheet.clone().handle({
            let (mut page, links, post) = (page.clone(), Rc::clone(&links), post.clone());
            let (cursor, on_click) = (Rc::clone(&cursor), Rc::clone(&on_click));
            move |sheet, event| {
                if event == Event::KeyDown {
                    return take_key(&mut page, &links.borrow(), &cursor, &post);
                }
                let is_under_pointer = |link: &&Link| link.place.contains(page.pointer());
                let link =
                    || links.borrow().iter().rfind(is_under_pointer).map(|it| it.action.clone());
                match event {
                    Event::Push => link().into_iter().for_each(|action| {
                        post.input(action);
                        on_click.borrow()();
                    }),
                    Event::Enter | Event::Move if link().is_some() => {
                        fltk::draw::set_cursor(Cursor::Hand)
                    }
                    Event::Enter | Event::Move | Event::Leave => {
                        fltk::draw::set_cursor(Cursor::Default)
                    }
                    _ => return focus::follow(sheet, event),
                }
                true
            }
        });
        LinkedPage { page, links, cursor, on_click }
    }

    pub fn on_click(&mut self, then: impl Fn() + 'static) {
        *self.on_click.borrow_mut() = Box::new(then);
    }

    pub fn take_focus(&self) {
        self.page.take_focus();
    }

    pub fn has_links(&self) -> bool {
        !self.links.borrow().is_empty()
    }

    /// `compose` is called again whenever the page's width changes.
    pub fn show(&mut self, compose: impl Fn(&mut Draft) + 'static) {
        let (links, cursor) = (Rc::clone(&self.links), Rc::clone(&self.cursor));
        let sheet = self.page.sheet.clone();
        self.page.show(move |view| {
            let column = Rect::new(MARGIN, MARGIN / 2, (view.w - MARGIN - 2).max(1), 0);
            let room = view.h - MARGIN;
            let mut draft = Draft { flow: Flow::default(), column, room, links: Vec::new() };
            compose(&mut draft);
            draft.flow.height += MARGIN / 2;
            cursor.set(cursor.get().min(draft.links.len().saturating_sub(1)));
            for (index, link) in draft.links.iter().enumerate() {
                let (cursor, sheet) = (Rc::clone(&cursor), sheet.clone());
                draft.flow.put(link.place, move |place| {
                    if cursor.get() == index && focus::is_shown(&sheet) {
                        focus::ring(Rect { x: place.x - 4, w: place.w + 2, ..place });
                    }
                });
            }
            links.replace(draft.links);
            draft.flow
        });
    }

    /// Until the next page is shown, a click does nothing.
    pub fn drop_links(&mut self) {
        self.links.borrow_mut().clear();
    }

    pub fn say(&mut self, text: String) {
        self.show(move |draft| draft.write(&text, Pen::muted(TEXT_SIZE)));
    }

    /// Scrolls to the link that does this, with a little of what follows it.
    pub fn reveal(&mut self, action: impl Into<Input>) {
        let (links, action) = (self.links.borrow(), action.into());
        if let Some((index, Link { place, .. })) =
            links.iter().find_position(|it| it.action == action)
        {
            self.cursor.set(index);
            self.page.reveal(place.y - MARGIN, place.bottom() + self.page.scroll.h() / 3);
        }
        self.page.scroll.redraw();
    }

    /// Where the link of this name is in the window.
    pub fn place_of(&self, name: &str) -> Option<Rect> {
        let (links, sheet) = (self.links.borrow(), &self.page.sheet);
        Some(links.iter().find(|link| link.name == name)?.place.moved(sheet.x(), sheet.y()))
    }

    /// Each link, by its name after `kind`, and its place in the window.
    pub fn controls(&self, kind: &str) -> Vec<(String, Rect)> {
        let sheet = widgets::area(&self.page.sheet);
        let control = |Link { name, place, .. }: &Link| {
            (format!("{kind}:{name}"), place.moved(sheet.x, sheet.y))
        };
        self.links.borrow().iter().map(control).collect()
    }
}

/// Says whether the key just pressed was for the links. If not, it may scroll the page.
fn take_key(page: &mut Page, links: &[Link], cursor: &Cell<usize>, post: &Post) -> bool {
    let Some(link) = links.get(cursor.get()) else { return false };
    let next = match focus::arrow() {
        Some((step, 0)) => cursor.get().checked_add_signed(step as isize),
        Some(way) => {
            // Links are in line by their left ends, however wide they are.
            let start = |link: &Link| Rect { w: 1, ..link.place };
            start(link).nearest(way, links.iter().map(start).enumerate())
        }
        None if focus::is_press() => {
            post.input(link.action.clone());
            return true;
        }
        None => return false,
    };
    let Some((next, Link { place, .. })) = next.and_then(|it| Some((it, links.get(it)?))) else {
        return false;
    };
    cursor.set(next);
    page.reveal(place.y - MARGIN, place.bottom() + MARGIN);
    page.scroll.redraw();
    true
}
