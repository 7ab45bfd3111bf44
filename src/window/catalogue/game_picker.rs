//! Choosing a game: search the list, pick a version or open a file, and read its page beside the list.

use std::path::PathBuf;
use std::sync::Arc;

use fltk::app;
use fltk::enums::{Align, CallbackTrigger, Shortcut};
use fltk::group::Flex;
use fltk::input::Input;
use fltk::menu::{Choice, MenuFlag};
use fltk::prelude::{GroupExt, InputExt, MenuExt, WidgetBase, WidgetExt};
use itertools::Itertools;

use super::game_list::{GameList, Row};
use super::rules_page::RulesPage;
use super::shelf::{Pick, Shelf};
use crate::rules::Setup;
use crate::variant::folder::Folder;
use crate::variant::{Listing, Variant};
use crate::window::message::{Command, Post};
use crate::window::paint::Pen;
use crate::window::palette::{BOARD_COLOURS, BoardColours};
use crate::window::pictures;
use crate::window::widgets::{self, CONTROL_HEIGHT, TEXT_SIZE};

const LIST_WIDTH: i32 = 220;

/// Every change posts [`Command::NewGameEdited`], which is to be answered with [`GamePicker::refresh`].
pub struct GamePicker {
    pub group: Flex,
    search: Input,
    list: GameList,
    versions: Choice,
    preview: RulesPage,
    shelf: Shelf,
    colours: &'static BoardColours,
    /// The search that the list shows.
    query: String,
    /// None while a file from elsewhere is chosen, or nothing is found.
    pick: Option<Pick>,
    chosen: Option<Arc<Variant>>,
}

impl GamePicker {
    pub fn new(post: &Post) -> GamePicker {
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
        group.fixed(&left, LIST_WIDTH);
        group.end();
        let (shelf, colours, query) = (Shelf::built_in(), &BOARD_COLOURS[0], String::new());
        GamePicker {
            group,
            search,
            list,
            versions,
            preview,
            shelf,
            colours,
            query,
            pick: None,
            chosen: None,
        }
    }

    /// The game to start, unless the search found none or its file has faults.
    pub fn chosen(&self) -> Option<Arc<Variant>> {
        self.chosen.clone()
    }

    pub fn set_colours(&mut self, colours: &'static BoardColours) {
        self.colours = colours;
    }

    pub fn focus(&mut self) {
        app::set_focus(&self.search);
    }

    /// Looks in the user's folder again, clears the search and chooses this game, as its file now stands if it has one.
    pub fn choose(&mut self, variant: &Arc<Variant>) {
        self.search.set_value("");
        self.query.clear();
        self.shelf.restock(Folder::user());
        let pick = self.shelf.find(&variant.name).filter(|_| variant.path.is_none());
        match variant.path.clone().filter(|path| path.exists()) {
            Some(path) => self.open_file(Ok(path)),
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
        let is_new_search = self.search.value() != self.query;
        self.query = self.search.value();
        let found = self.shelf.search(&self.query);
        let pick = if let Some(row) = self.list.take_choice() {
            found.get(row).copied()
        } else if is_new_search {
            self.shelf.likeliest(&found, &self.query)
        } else {
            let place = usize::try_from(self.versions.value()).unwrap_or(0);
            self.pick.and_then(|pick| self.shelf.versions(pick).nth(place))
        };
        match pick {
            Some(pick) if self.pick != Some(pick) => {
                self.settle_on(Some(pick), load(&self.shelf.source(pick)))
            }
            None if is_new_search => {
                self.settle_on(None, Err(format!("No game matches “{}”.", self.query.trim())))
            }
            _ => self.show_list(),
        }
    }

    /// Chooses the game in a file, or shows why there is none.
    pub fn open_file(&mut self, path: Result<PathBuf, String>) {
        let pick = path.as_ref().ok().and_then(|path| self.shelf.find_file(path));
        self.settle_on(pick, path.and_then(|path| load(&path.to_string_lossy())));
    }

    fn settle_on(&mut self, pick: Option<Pick>, variant: Result<Arc<Variant>, String>) {
        (self.pick, self.chosen) = (pick, variant.clone().ok());
        if let Some(pick) = pick {
            self.shelf.titles[pick.title].is_broken = variant.is_err();
        }
        self.show_list();
        self.show_versions();
        match variant {
            Ok(variant) => self.show_start(variant.start.clone()),
            Err(faults) => self.preview.tell(faults),
        }
    }

    fn show_list(&mut self) {
        let row = |pick: Pick| {
            let title = &self.shelf.titles[pick.title];
            let (about, is_broken) = (&title.game().about, title.is_broken);
            Row { family: about.family.clone(), title: about.title.clone(), is_broken }
        };
        let found = self.shelf.search(&self.query);
        let chosen =
            found.iter().position(|pick| Some(pick.title) == self.pick.map(|chosen| chosen.title));
        self.list.show(found.into_iter().map(row).collect(), chosen);
    }

    fn show_versions(&mut self) {
        let versions = self.pick.iter().flat_map(|&pick| self.shelf.versions(pick)).collect_vec();
        let titles = versions
            .iter()
            .map(|&version| self.shelf.listing(version))
            .map(|Listing { about, .. }| about.version.as_ref().unwrap_or(&about.title))
            .collect_vec();
        self.versions.clear();
        for title in &titles {
            self.versions.add(
                &widgets::menu_literal(title),
                Shortcut::None,
                MenuFlag::Normal,
                Choice::do_callback,
            );
        }
        let place = versions.iter().position(|&version| Some(version) == self.pick);
        self.versions.set_value(place.map_or(-1, |place| place as i32));
        widgets::set_visible(&mut self.versions, titles.len() > 1);
        self.group.layout();
        self.group.redraw();
    }
}

fn load(name_or_path: &str) -> Result<Arc<Variant>, String> {
    Variant::load(name_or_path).map(Arc::new).map_err(|error| error.to_string())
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
                "Search games",
                widgets::area(search).inset(9, 0),
                Align::Left,
            );
        }
    });
    search
}
