//! Choosing a game: search the list, pick a version or open a file, and read its page beside the list.

use std::path::PathBuf;
use std::sync::Arc;

use fltk::app;
use fltk::enums::{Align, CallbackTrigger};
use fltk::group::Flex;
use fltk::input::Input;
use fltk::menu::Choice;
use fltk::prelude::{GroupExt, InputExt, MenuExt, WidgetBase, WidgetExt};
use itertools::Itertools;

use super::game_list::{GameList, Row};
use super::rules_page::RulesPage;
use super::shelf::{Pick, Shelf};
use crate::rules::Setup;
use crate::variant::folder::Folder;
use crate::variant::{self, Listing, Variant};
use crate::window::geometry::Rect;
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
    /// The rule file last opened, while its games are the versions on offer.
    rule_file: Option<RuleFile>,
}

struct RuleFile {
    path: String,
    titles: Vec<String>,
    chosen: usize,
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
        let (shelf, colours, query) = (Shelf::default(), &BOARD_COLOURS[0], String::new());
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
            rule_file: None,
        }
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
    pub fn choose(&mut self, variant: &Arc<Variant>) {
        self.search.set_value("");
        self.query.clear();
        self.shelf.restock(Folder::user());
        let pick = self.shelf.find(&variant.name).filter(|_| variant.path.is_none());
        match variant.path.clone().filter(|path| path.exists()) {
            Some(path) => {
                let pick = self.shelf.find_file(&path);
                self.open(pick, &path.to_string_lossy(), variant.title_in_file());
            }
            None => self.settle_on(pick, None, Ok(Arc::clone(variant))),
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
        let place = usize::try_from(self.versions.value()).unwrap_or(0);
        let pick = if let Some(row) = self.list.take_choice() {
            found.get(row).copied()
        } else if is_new_search {
            self.shelf.likeliest(&found, &self.query)
        } else if let Some(file) = self.rule_file.take_if(|file| file.chosen != place) {
            let variant = load(&file.path, file.titles.get(place).map(String::as_str));
            return self.settle_on(self.pick, Some(RuleFile { chosen: place, ..file }), variant);
        } else {
            self.pick.and_then(|pick| self.shelf.versions(pick).nth(place))
        };
        match pick {
            Some(pick) if self.pick != Some(pick) => {
                self.open(Some(pick), &self.shelf.source(pick), None)
            }
            None if is_new_search => {
                self.settle_on(None, None, Err(format!("No game matches “{}”.", self.query.trim())))
            }
            _ => self.show_list(),
        }
    }

    /// Chooses the game in a file, or shows why there is none.
    pub fn open_file(&mut self, path: Result<PathBuf, String>) {
        match path {
            Ok(path) => self.open(self.shelf.find_file(&path), &path.to_string_lossy(), None),
            Err(cause) => self.settle_on(None, None, Err(cause)),
        }
    }

    /// Chooses a game by name or path. A rule file's other games are offered even if this one has faults.
    fn open(&mut self, pick: Option<Pick>, source: &str, title: Option<&str>) {
        let titles = variant::titles(source);
        let place = |title: &str| titles.iter().position(|it| it == title);
        let title = title.filter(|title| place(title).is_some());
        let variant = load(source, title);
        let title = variant.as_ref().map_or(title, |variant| variant.title_in_file());
        let chosen = title.and_then(place).unwrap_or(0);
        let file = RuleFile { path: source.to_owned(), titles, chosen };
        self.settle_on(pick, Some(file).filter(|file| file.titles.len() > 1), variant);
    }

    fn settle_on(
        &mut self,
        pick: Option<Pick>,
        rule_file: Option<RuleFile>,
        variant: Result<Arc<Variant>, String>,
    ) {
        (self.pick, self.rule_file, self.chosen) = (pick, rule_file, variant.clone().ok());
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
        let place = versions.iter().position(|&version| Some(version) == self.pick);
        let (titles, place) = match &self.rule_file {
            Some(file) => (file.titles.iter().collect(), Some(file.chosen)),
            None => (titles, place),
        };
        widgets::set_items(&mut self.versions, &titles);
        self.versions.set_value(place.map_or(-1, |place| place as i32));
        widgets::set_visible(&mut self.versions, titles.len() > 1);
        self.group.layout();
        self.group.redraw();
    }
}

fn load(name_or_path: &str, title: Option<&str>) -> Result<Arc<Variant>, String> {
    Variant::load_titled(name_or_path, title).map(Arc::new).map_err(|error| error.to_string())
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
