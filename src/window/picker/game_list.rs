//! The list of games under their headings: as tiles or rows, each with a small picture.

use std::cell::RefCell;
use std::rc::Rc;

use fltk::app;
use fltk::enums::{Align, Event, Key};
use fltk::input::Input;
use fltk::prelude::{WidgetBase, WidgetExt};
use itertools::Itertools;

use super::shelf::{Pick, Section, Shelf};
use super::source::Source;
use super::thumbnails::{Compiled, Thumbnails};
use crate::variant::Listing;
use crate::window::geometry::{Point, Rect};
use crate::window::input::{Command, Courier, Post};
use crate::window::widgets::page::{Flow, Page};
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{BoardColours, palette};
use crate::window::widgets::{self, TEXT_SIZE};

const HEADING_HEIGHT: i32 = 28;
const ROW_HEIGHT: i32 = 50;
const TILES_ACROSS: usize = 3;
/// The room for a title under a tile's picture.
const CAPTION_HEIGHT: i32 = 26;
/// The room round a picture.
const PADDING: i32 = 4;
const ROWS_A_PAGE: isize = 10;

struct Item {
    pick: Pick,
    listing: Listing,
    source: Source,
    kinship: Option<String>,
    is_tile: bool,
    /// Where it is on the page.
    place: Rect,
}

/// What the list's widgets share.
struct Items {
    /// Each with how many items are under it.
    headings: Vec<(String, usize)>,
    items: Vec<Item>,
    chosen: Option<usize>,
    /// Whether the person has chosen an item since the list was last asked.
    is_fresh: bool,
    thumbnails: Thumbnails,
}

pub struct GameList {
    page: Page,
    items: Rc<RefCell<Items>>,
}

impl GameList {
    /// The keyboard stays in the `search` field, whose up and down keys step through the list.
    pub fn new(post: &Courier<Compiled>, search: &mut Input) -> GameList {
        let items = Rc::new(RefCell::new(Items {
            headings: Vec::new(),
            items: Vec::new(),
            chosen: None,
            is_fresh: false,
            thumbnails: Thumbnails::new(post),
        }));
        let list = GameList { page: Page::new(), items };
        list.page.sheet.clone().handle({
            let (page, items, post, search) =
                (list.page.clone(), Rc::clone(&list.items), post.clone(), search.clone());
            move |_, event| {
                if event == Event::Push {
                    app::set_focus(&search);
                    items.borrow_mut().click(page.pointer(), &post);
                }
                event == Event::Push
            }
        });
        let (items, post) = (Rc::clone(&list.items), post.clone());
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
            items.borrow_mut().step(step, &post);
            true
        });
        list
    }

    /// The game that the person has just chosen, if any.
    pub fn take_choice(&self) -> Option<Pick> {
        let mut list = self.items.borrow_mut();
        let chosen = std::mem::take(&mut list.is_fresh).then_some(list.chosen)??;
        Some(list.items[chosen].pick)
    }

    /// Shows other games, from the top and with none chosen.
    pub fn show(&mut self, shelf: &Shelf, sections: &[Section]) {
        let item = |pick: Pick, is_tile| Item {
            pick,
            listing: shelf.entry(pick).listing.clone(),
            source: shelf.entry(pick).source.clone(),
            kinship: shelf.kinship(pick),
            is_tile,
            place: Rect::default(),
        };
        let items =
            sections.iter().flat_map(|it| it.picks.iter().map(|&p| item(p, it.is_featured)));
        let mut list = self.items.borrow_mut();
        list.headings = sections.iter().map(|it| (it.heading.clone(), it.picks.len())).collect();
        (list.items, list.chosen, list.is_fresh) = (items.collect(), None, false);
        drop(list);
        let items = Rc::clone(&self.items);
        self.page.show(move |view| set_out(&items, view.w));
        self.page.reveal(0, 0);
    }

    /// Marks a version, or else its game, and brings it into view. A game may be listed more than once,
    /// so the mark stays where it is if it can.
    pub fn mark(&mut self, picks: Option<[Pick; 2]>) {
        let mut list = self.items.borrow_mut();
        let picks = || picks.iter().flatten();
        let stays = list.chosen.filter(|&chosen| picks().contains(&list.items[chosen].pick));
        let first = || picks().find_map(|&pick| list.items.iter().position(|it| it.pick == pick));
        list.chosen = stays.or_else(first);
        let place = list.chosen.map(|chosen| list.items[chosen].place);
        drop(list);
        if let Some(place) = place {
            self.page.reveal(place.y - HEADING_HEIGHT, place.bottom());
        }
        self.page.scroll.redraw();
    }

    pub fn renew_thumbnails(&mut self, colours: &'static BoardColours) {
        self.items.borrow_mut().thumbnails.renew(colours);
    }

    pub fn take_thumbnail(&mut self, game: Compiled) {
        self.items.borrow_mut().thumbnails.take(game);
        self.page.scroll.redraw();
    }

    /// The games that show whole, which of them is chosen, and how many pictures have been made.
    pub fn controls(&self) -> Vec<(String, Rect)> {
        let (list, view) = (self.items.borrow(), self.page.view());
        let sheet = widgets::area(&self.page.sheet);
        let named = |kind: &str, item: &Item| {
            (format!("{kind}:{}", item.listing.about.title), item.place.moved(sheet.x, sheet.y))
        };
        let games = list.items.iter().map(|item| named("game", item));
        let chosen = list.chosen.map(|chosen| named("chosen", &list.items[chosen]));
        let shown = games.chain(chosen).filter(|&(_, area)| area.within(view) == area);
        shown.chain([(format!("pictures:{}", list.thumbnails.count()), view)]).collect()
    }
}

impl Items {
    /// A double click starts the game.
    fn click(&mut self, point: Point, post: &Post) {
        match self.items.iter().position(|item| item.place.contains(point)) {
            Some(item) if self.chosen == Some(item) && app::event_clicks() => {
                post.command(Command::StartGame)
            }
            Some(item) => self.choose(item, post),
            None => {}
        }
    }

    fn step(&mut self, items: isize, post: &Post) {
        let item = self.chosen.map_or(0, |item| item.saturating_add_signed(items));
        if let Some(last) = self.items.len().checked_sub(1) {
            self.choose(item.min(last), post);
        }
    }

    fn choose(&mut self, item: usize, post: &Post) {
        (self.chosen, self.is_fresh) = (Some(item), true);
        post.command(Command::NewGameEdited);
    }

    fn draw(&mut self, index: usize, area: Rect) {
        let Item { listing, source, kinship, is_tile, .. } = &self.items[index];
        if self.chosen == Some(index) {
            paint::rounded(area, paint::RADIUS, palette().chosen);
        }
        let (inside, title) = (area.inset(PADDING, PADDING), &listing.about.title);
        let has_faults = self.thumbnails.has_faults(source);
        let warning = Pen::plain(TEXT_SIZE - 2).coloured(palette().danger);
        if *is_tile {
            let (picture, caption) = inside.split_top(inside.w);
            self.thumbnails.draw(source, picture);
            let pen = if has_faults { warning } else { Pen::plain(TEXT_SIZE - 1) };
            let caption = Rect { y: caption.y + 2, ..caption.inset(-PADDING, 0) };
            return pen.write_wrapped(
                title,
                Rect { h: caption.h + PADDING, ..caption },
                Align::Top,
            );
        }
        let (picture, words) = inside.split_left(inside.h);
        self.thumbnails.draw(source, picture);
        let (first, second) =
            words.split_left(2 * PADDING).1.inset(0, 2).split_top(inside.h / 2 - 1);
        Pen::plain(TEXT_SIZE).write(title, first, Align::Left);
        if has_faults {
            return warning.write("has faults", second, Align::Left);
        }
        let remarks = listing.features().named.iter().chain(kinship).join(" · ");
        Pen::muted(TEXT_SIZE - 2).write(&remarks, second, Align::Left);
    }
}

fn set_out(shared: &Rc<RefCell<Items>>, width: i32) -> Flow {
    let (mut flow, Items { headings, items, .. }) = (Flow::default(), &mut *shared.borrow_mut());
    let mut items = items.iter_mut().enumerate();
    let row = Rect::new(PADDING, 0, width - 2 * PADDING, ROW_HEIGHT);
    let tile_width = row.w / TILES_ACROSS as i32;
    let tile = Rect { w: tile_width, h: tile_width + CAPTION_HEIGHT, ..row };
    for (heading, count) in headings.iter() {
        let heading = heading.to_uppercase();
        flow.put(Rect { y: flow.height, h: HEADING_HEIGHT, ..row }, move |area| {
            let pen = Pen::bold(TEXT_SIZE - 3).coloured(palette().accent);
            pen.write(&heading, area.inset(PADDING, 3), Align::BottomLeft);
        });
        let top = flow.height;
        for (number, (index, item)) in items.by_ref().take(*count).enumerate() {
            let (first, across) = if item.is_tile { (tile, TILES_ACROSS) } else { (row, 1) };
            let (right, down) = ((number % across) as i32, (number / across) as i32);
            item.place = first.moved(right * first.w, top + down * first.h);
            let shared = Rc::clone(shared);
            flow.put(item.place, move |area| shared.borrow_mut().draw(index, area));
        }
    }
    flow
}
