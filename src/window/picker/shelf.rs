//! The games on offer, with their versions folded in, and the sections in which the picker lists them.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::source::{Recent, Source};
use crate::opponent;
use crate::prose::counted;
use crate::variant::folder::{Folder, OWN_FAMILY, Shelved};
use crate::variant::{self, About, Listing, Query, Variant};

/// How many games are offered as popular, besides any that are recent.
const MOST_POPULAR: usize = 9;

/// The place of an entry on the shelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pick(usize);

/// A game or a file, or one of its versions. The games of a file that has several are its versions.
pub struct Entry {
    pub listing: Listing,
    pub source: Source,
    /// What this is a version of, or else itself.
    game: Pick,
    /// Its file's path with every link followed, by which the file is known again.
    file: Option<PathBuf>,
    /// Its versions in order. Found when first wanted, since that can take compiling them.
    versions: OnceCell<Vec<Pick>>,
}

/// Games under a heading.
pub struct Section {
    pub heading: String,
    /// Whether they are shown as tiles, with larger pictures.
    pub is_featured: bool,
    pub picks: Vec<Pick>,
}

/// Empty until it is stocked, so that the window starts without it.
#[derive(Default)]
pub struct Shelf {
    /// The built-in games by family, and then the files. Each is followed by its versions.
    entries: Vec<Entry>,
    built_in: usize,
    own: Vec<Pick>,
    recent: Vec<Pick>,
    /// The file that has just been opened.
    opened: Option<Pick>,
}

impl Shelf {
    /// Reads the user's folder and the recent games' files as they now stand. Earlier picks no longer hold.
    pub fn restock(&mut self, folder: Option<Folder>, recent: &Recent) {
        if self.entries.is_empty() {
            self.add_built_in();
        }
        self.entries.truncate(self.built_in);
        let own = folder.iter().flat_map(Folder::games);
        let own = own.sorted_by_cached_key(|file| file.listing().about.title.to_lowercase());
        self.own = own.map(|file| self.add_file(&file)).collect();
        self.recent = recent.sources().filter_map(|it| self.find_or_add(it)).unique().collect();
        self.opened = None;
    }

    /// Puts a file, or each of its games, at the head of the list.
    pub fn open(&mut self, path: &Path) -> Option<Pick> {
        self.opened = self.find_or_add(&Source::file(path));
        self.opened
    }

    fn add_built_in(&mut self) {
        let (games, versions): (Vec<Listing>, Vec<Listing>) =
            variant::built_in().into_iter().partition(|listing| listing.about.version_of.is_none());
        let mut versions = versions.into_iter().into_group_map_by(|it| it.about.version_of.clone());
        fn order(about: &About) -> impl Ord {
            (about.family_order(), Reverse(about.popularity), &about.title)
        }
        for game in games.into_iter().sorted_by(|a, b| order(&a.about).cmp(&order(&b.about))) {
            let others = versions.remove(&Some(game.name.clone())).unwrap_or_default();
            self.add(None, iter::once(game).chain(others).map(|it| (Source::named(&it.name), it)));
        }
        self.built_in = self.entries.len();
    }

    fn add_file(&mut self, file: &Shelved) -> Pick {
        let titles = iter::once(None).chain(file.titles.iter().cloned().map(Some));
        let sources = titles.map(|title| Source { title, ..Source::file(&file.path) });
        self.add(file.path.canonicalize().ok(), sources.zip(file.listings()))
    }

    /// Adds a game, and then its versions.
    fn add(&mut self, file: Option<PathBuf>, all: impl Iterator<Item = (Source, Listing)>) -> Pick {
        let game = Pick(self.entries.len());
        self.entries.extend(all.map(|(source, listing)| Entry {
            listing,
            source,
            game,
            file: file.clone(),
            versions: OnceCell::new(),
        }));
        game
    }

    fn find_or_add(&mut self, source: &Source) -> Option<Pick> {
        if self.find(source).is_none() {
            self.add_file(&Shelved::read(source.path().filter(|path| path.is_file())?)?);
        }
        self.find(source)
    }

    /// The entry for a game, or for its file if that has no game of its title.
    pub fn find(&self, source: &Source) -> Option<Pick> {
        let file = source.path().map(Path::canonicalize).transpose().ok()?;
        let is_it = |entry: &Entry| match file {
            Some(_) => entry.file == file,
            None => entry.source.game == source.game,
        };
        let first = Pick(self.entries.iter().position(is_it)?);
        let titled = self.others(first).find(|&it| self.entry(it).source.title == source.title);
        Some(titled.filter(|_| file.is_some()).unwrap_or(first))
    }

    pub fn entry(&self, pick: Pick) -> &Entry {
        &self.entries[pick.0]
    }

    /// What a pick is a version of, or else itself.
    pub fn game(&self, pick: Pick) -> Pick {
        self.entry(pick).game
    }

    /// The versions that follow a game on the shelf.
    fn others(&self, game: Pick) -> impl Iterator<Item = Pick> {
        (game.0 + 1..self.entries.len()).map(Pick).take_while(move |&it| self.game(it) == game)
    }

    /// All the versions of a pick's game, in the order in which they are offered.
    pub fn versions(&self, pick: Pick) -> &[Pick] {
        let game = self.game(pick);
        self.entry(game).versions.get_or_init(|| match self.entry(game).file {
            Some(_) => self.others(game).collect(),
            None => iter::once(game).chain(self.by_material(game)).collect(),
        })
    }

    /// A game's versions by the material that they start with, the most first: handicaps run from the
    /// smallest to the largest.
    fn by_material(&self, game: Pick) -> Vec<Pick> {
        let load = |pick: Pick| Variant::load(&self.entry(pick).source.game).ok();
        let mut order = self.others(game).collect_vec();
        if let Some(game) = (order.len() > 1).then(|| load(game)).flatten() {
            let values = opponent::piece_values(&game.rules);
            let material = |version: Variant| -> i32 {
                version.start.pieces().filter_map(|(_, piece)| values.get(piece.kind.index())).sum()
            };
            order.sort_by_cached_key(|&version| Reverse(load(version).map(material)));
        }
        order
    }

    /// Whose version a pick is, or how many versions it has.
    pub fn kinship(&self, pick: Pick) -> Option<String> {
        let game = self.entry(self.game(pick));
        match self.others(pick).count() {
            _ if self.game(pick) != pick => Some(format!("in {}", game.listing.about.title)),
            0 => None,
            games if game.file.is_some() => Some(counted(games, "game")),
            others => Some(counted(others + 1, "version")),
        }
    }

    /// What a search finds, the likeliest first, or else every game.
    pub fn sections(&self, search: &str) -> Vec<Section> {
        let section = |heading: &str, is_featured, picks| Section {
            heading: heading.to_owned(),
            is_featured,
            picks,
        };
        let mut sections = Vec::new();
        if let Some(query) = Query::new(search) {
            let found = self.search(&query);
            sections.push(section(&counted(found.len(), "game"), false, found));
        } else {
            sections.extend(self.opened.map(|file| {
                let path = self.entry(file).source.path().and_then(Path::file_name);
                let games = Some(self.versions(file).to_vec()).filter(|it| !it.is_empty());
                let name = path.unwrap_or_default().to_string_lossy();
                section(&name, false, games.unwrap_or(vec![file]))
            }));
            sections.push(section("Recent", true, self.recent.clone()));
            sections.push(section("Popular", true, self.popular()));
            sections.push(section(OWN_FAMILY, false, self.own.clone()));
            let families = self.built_in().chunk_by(|&it| &self.entry(it).listing.about.family);
            let families = families.into_iter();
            sections.extend(families.map(|(name, games)| section(name, false, games.collect())));
        }
        sections.retain(|section| !section.picks.is_empty());
        sections
    }

    /// The built-in games, without their versions.
    fn built_in(&self) -> impl Iterator<Item = Pick> {
        (0..self.built_in).map(Pick).filter(|&pick| self.game(pick) == pick)
    }

    fn popular(&self) -> Vec<Pick> {
        let popularity = |pick: &Pick| self.entry(*pick).listing.about.popularity;
        let games = self.built_in().filter(|it| popularity(it) > 0 && !self.recent.contains(it));
        games.sorted_by_key(|it| Reverse(popularity(it))).take(MOST_POPULAR).collect()
    }

    /// A version is listed only if it matches better than its game.
    fn search(&self, query: &Query) -> Vec<Pick> {
        let found = query.find(self.entries.iter().map(|entry| &entry.listing));
        let fits: HashMap<_, _> = found.iter().copied().collect();
        let is_news = |&&(place, fit): &&(usize, _)| {
            let Pick(game) = self.game(Pick(place));
            game == place || fits.get(&game).is_none_or(|&of_game| fit < of_game)
        };
        found.iter().filter(is_news).map(|&(place, _)| Pick(place)).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use itertools::Itertools;

    use super::{Folder, Pick, Recent, Shelf, Source, Variant};
    use crate::variant;

    fn shelf_with(folder: Option<Folder>, played: &[&str]) -> Shelf {
        let (mut shelf, mut recent) = (Shelf::default(), Recent::default());
        played.iter().for_each(|game| recent.note(&Variant::load(game).unwrap()));
        shelf.restock(folder, &recent);
        shelf
    }

    fn names(shelf: &Shelf, picks: &[Pick]) -> String {
        picks.iter().map(|&pick| &shelf.entry(pick).listing.name).join(" ")
    }

    /// Each section as its heading and its games' names.
    fn listed(shelf: &Shelf, search: &str) -> Vec<String> {
        let sections = shelf.sections(search).into_iter();
        sections.map(|it| format!("{}: {}", it.heading, names(shelf, &it.picks))).collect()
    }

    #[test]
    fn recent_games_come_first_then_other_popular_ones_and_then_each_family_once() {
        let shelf = shelf_with(None, &["chess", "shogi-rook", "rotary", "chess"]);
        let listed = listed(&shelf, "");
        assert_eq!(listed[0], "Recent: chess rotary shogi-rook");
        assert!(listed[1].starts_with("Popular: chess960 xiangqi shogi "), "{}", listed[1]);
        assert!(listed[2].starts_with("Chess: chess"), "{}", listed[2]);
        assert!(listed[3].starts_with("One rule changed: chess960 "), "{}", listed[3]);
        let families = &shelf.sections("")[2..];
        assert!(families.iter().map(|it| &it.heading).all_unique());
        let games = variant::built_in().into_iter().filter(|it| it.about.version_of.is_none());
        assert_eq!(families.iter().map(|it| it.picks.len()).sum::<usize>(), games.count());
    }

    #[test]
    fn every_built_in_game_is_the_first_that_its_name_finds() {
        let shelf = shelf_with(None, &[]);
        for listing in variant::built_in() {
            assert_eq!(names(&shelf, &shelf.sections(&listing.name)[0].picks[..1]), listing.name);
        }
    }

    #[test]
    fn a_version_is_listed_only_by_a_search_that_suits_it_better_than_its_game() {
        let shelf = shelf_with(None, &[]);
        assert!(!listed(&shelf, "japanese")[0].contains("shogi-rook"));
        assert!(listed(&shelf, "rook handicap")[0].contains(": shogi-rook shogi-rook-lance"));
    }

    #[test]
    fn the_handicaps_are_versions_of_one_game_from_the_smallest_to_the_largest() {
        let shelf = shelf_with(None, &[]);
        let versions = shelf.versions(shelf.find(&Source::named("shogi-rook")).unwrap());
        let names = names(&shelf, versions);
        assert!(names.starts_with("shogi "), "{names}");
        assert_eq!(
            names.split(' ').filter_map(|name| name.strip_prefix("shogi-")).join(" "),
            "left-lance bishop rook rook-lance 2-piece 3-piece 4-piece 5-piece 6-piece 8-piece"
        );
    }

    #[test]
    fn the_users_games_follow_their_folder_and_are_searched_like_the_rest() {
        let home = tempfile::tempdir().unwrap();
        let folder = Folder::at(home.path());
        let text = "format = 2\nextend = 'glinski'\nabout.also_called = 'Steeplechase'";
        let race = folder.save_new("Race", text).unwrap();
        folder.save_new("Broken", "= =").unwrap();
        let mut shelf = shelf_with(Some(folder.clone()), &[race.to_str().unwrap()]);
        assert_eq!(listed(&shelf, "")[0], "Recent: race");
        assert_eq!(listed(&shelf, "")[2], "Your games: broken race");
        assert_eq!(listed(&shelf, "steeple hexagons"), ["1 game: race"]);
        let mut recent = Recent::default();
        recent.note(&Variant::load(race.to_str().unwrap()).unwrap());
        fs::remove_file(race).unwrap();
        shelf.restock(Some(folder), &recent);
        assert_eq!(listed(&shelf, "")[1], "Your games: broken");
    }

    #[test]
    fn an_opened_files_games_head_the_list_and_are_found_by_their_titles() {
        let (home, mut shelf) = (tempfile::tempdir().unwrap(), shelf_with(None, &[]));
        let path = home.path().join("mine.ini");
        fs::write(&path, "[quagga:chess]\ncastling = false\n[okapi:chess]\n").unwrap();
        shelf.open(&path).unwrap();
        assert_eq!(listed(&shelf, "")[0], "mine.ini: quagga okapi");
        assert_eq!(listed(&shelf, "okap"), ["1 game: okapi"]);
    }
}
