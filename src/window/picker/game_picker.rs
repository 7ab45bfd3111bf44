//! Choosing a game: search the list, pick a version or open a file, and read its page beside the list.

use std::path::PathBuf;
use std::sync::Arc;

use fltk::app;
use fltk::enums::{Align, CallbackTrigger};
use fltk::group::Flex;
use fltk::input::Input;
use fltk::menu::Choice;
use fltk::prelude::{GroupExt, InputExt, MenuExt, WidgetBase, WidgetExt};

use super::Compiled;
use super::game_list::GameList;
use super::rules_page::RulesPage;
use super::shelf::{Pick, Shelf};
use super::source::{Recent, Source};
use crate::rules::Setup;
use crate::variant::Variant;
use crate::variant::folder::Folder;
use crate::window::board::pictures;
use crate::window::geometry::Rect;
use crate::window::input::{Command, Courier, Post};
use crate::window::widgets::paint::Pen;
use crate::window::widgets::palette::{BOARD_COLOURS, BoardColours};
use crate::window::widgets::{self, CONTROL_HEIGHT, TEXT_SIZE};

/// The list has a third of the picker, within these widths.
const NARROWEST_LIST: i32 = 220;
const WIDEST_LIST: i32 = 320;

/// Every change posts [`Command::NewGameEdited`], which is to be answered with [`GamePicker::refresh`].
pub struct GamePicker {
    pub group: Flex,
    search: Input,
    pub list: GameList,
    versions: Choice,
    preview: RulesPage,
    shelf: Shelf,
    colours: &'static BoardColours,
    /// The search that the list shows.
    query: String,
    /// None while the chosen game is not on the shelf, or nothing is found.
    pick: Option<Pick>,
    chosen: Option<Arc<Variant>>,
}

impl GamePicker {
    pub fn new(post: &Courier<Compiled>) -> GamePicker {
        let mut group = widgets::row();
        let mut left = widgets::column();
        let mut search = search_field(post);
        let list = GameList::new(post, &mut search);
        let open = widgets::button("Open a game file…", post.callback(Command::ChooseGameFile));
        left.fixed(&search, CONTROL_HEIGHT);
        left.fixed(&open, CONTROL_HEIGHT);
        left.end();
        let mut right = widgets::column();
        let mut versions = widgets::choice([""; 0]);
        versions.set_callback(post.callback(Command::NewGameEdited));
        let preview = RulesPage::new();
        right.fixed(&versions, CONTROL_HEIGHT);
        right.end();
        group.end();
        group.resize_callback(move |group, _, _, width, _| {
            group.fixed(&left, (width / 3).clamp(NARROWEST_LIST, WIDEST_LIST))
        });
        let (shelf, colours, query) = (Shelf::default(), &BOARD_COLOURS[0], String::new());
        let (pick, chosen) = (None, None);
        GamePicker { group, search, list, versions, preview, shelf, colours, query, pick, chosen }
    }

    /// The game to start, unless the search found none or its file has faults.
    pub fn chosen(&self) -> Option<Arc<Variant>> {
        self.chosen.clone()
    }

    /// The version on show and the place of their list, if there is a choice.
    pub fn version(&self) -> Option<(String, Rect)> {
        let shown = self.versions.choice().filter(|_| self.versions.visible());
        Some((shown?, widgets::area(&self.versions)))
    }

    pub fn set_colours(&mut self, colours: &'static BoardColours) {
        self.colours = colours;
    }

    pub fn focus(&mut self) {
        app::set_focus(&self.search);
    }

    /// Looks in the user's folder again, clears the search and chooses this game, as its file now stands if it has one.
    pub fn choose(&mut self, variant: &Arc<Variant>, mut recent: Recent) {
        recent.note(variant);
        self.shelf.restock(Folder::user(), &recent);
        self.list.renew_thumbnails(self.colours);
        self.clear_search();
        let source = Source::of(variant);
        let pick = source.as_ref().and_then(|source| self.shelf.find(source));
        match source.filter(|source| source.path().is_some()) {
            Some(file) => self.open(pick, &file),
            None => self.settle_on(pick, Ok(Arc::clone(variant))),
        }
    }

    /// Pictures the chosen game from this position instead of its own start.
    pub fn show_start(&mut self, start: Setup) {
        if let Some(variant) = &self.chosen {
            self.preview.show_from(variant, start, pictures::sets(variant)[0].name, self.colours);
        }
    }

    /// Catches up with the search field, the list and the choice of version.
    pub fn refresh(&mut self) {
        let mut pick = self.list.take_choice();
        if self.search.value() != self.query {
            self.query = self.search.value();
            pick = self.fill_list();
            if pick.is_none() {
                return self
                    .settle_on(None, Err(format!("No game matches “{}”.", self.query.trim())));
            }
        }
        let place = usize::try_from(self.versions.value()).ok();
        let version = || self.shelf.versions(self.pick?).get(place?).copied();
        match pick.or_else(version) {
            Some(new) if self.pick != Some(new) => self.open_pick(new),
            _ => self.list.mark(self.pick.map(|pick| [pick, self.shelf.game(pick)])),
        }
    }

    /// Chooses the game in a file, or shows why there is none.
    pub fn open_file(&mut self, path: Result<PathBuf, String>) {
        match path {
            Ok(path) => {
                let pick = self.shelf.open(&path);
                self.clear_search();
                self.open(pick, &Source::file(&path));
            }
            Err(cause) => self.settle_on(None, Err(cause)),
        }
    }

    fn clear_search(&mut self) {
        self.search.set_value("");
        self.query.clear();
        self.fill_list();
    }

    /// Gives the first game in the list.
    fn fill_list(&mut self) -> Option<Pick> {
        let sections = self.shelf.sections(&self.query);
        self.list.show(&self.shelf, &sections);
        Some(sections.first()?.picks[0])
    }

    /// Chooses what is on the shelf, or else the source, which will tell why it is not.
    fn open(&mut self, pick: Option<Pick>, source: &Source) {
        match pick {
            Some(pick) => self.open_pick(pick),
            None => self.settle_on(None, source.load()),
        }
    }

    /// A file of several games opens on its default. The others are offered even if that has faults.
    fn open_pick(&mut self, mut pick: Pick) {
        let variant = self.shelf.entry(pick).source.load();
        let versions = self.shelf.versions(pick);
        if !versions.contains(&pick) {
            let loaded = variant.as_ref().ok().and_then(|it| self.shelf.find(&Source::of(it)?));
            pick = loaded.or(versions.first().copied()).unwrap_or(pick);
        }
        self.settle_on(Some(pick), variant);
    }

    fn settle_on(&mut self, pick: Option<Pick>, variant: Result<Arc<Variant>, String>) {
        (self.pick, self.chosen) = (pick, variant.clone().ok());
        self.show_versions();
        self.list.mark(pick.map(|pick| [pick, self.shelf.game(pick)]));
        match variant {
            Ok(variant) => self.show_start(variant.start.clone()),
            Err(faults) => self.preview.tell(faults),
        }
    }

    fn show_versions(&mut self) {
        let versions = self.pick.map_or(&[][..], |pick| self.shelf.versions(pick));
        let abouts = versions.iter().map(|&version| &self.shelf.entry(version).listing.about);
        let titles = abouts.map(|about| about.version.as_ref().unwrap_or(&about.title));
        let place = versions.iter().position(|&version| Some(version) == self.pick);
        widgets::set_items(&mut self.versions, titles);
        self.versions.set_value(place.map_or(-1, |place| place as i32));
        widgets::set_visible(&mut self.versions, versions.len() > 1);
        self.group.layout();
        self.group.redraw();
    }
}

fn search_field(post: &Post) -> Input {
    let mut search = Input::default();
    widgets::dress_field(&mut search);
    search.set_maximum_size(100);
    search.set_trigger(CallbackTrigger::Changed);
    search.set_callback(post.callback(Command::NewGameEdited));
    search.draw(|search| {
        if search.value().is_empty() {
            Pen::muted(TEXT_SIZE).write(
                "Search: shogi, drops, 10x8…",
                widgets::area(search).inset(9, 0),
                Align::Left,
            );
        }
    });
    search
}
