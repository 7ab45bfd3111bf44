//! The games on offer, grouped by family, with their versions folded in, and the search through them.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::opponent;
use crate::variant::folder::{Folder, OWN_FAMILY, Shelved};
use crate::variant::{self, About, Listing, Variant};

/// One game, with the versions that are offered as a choice within it. The game itself comes first.
pub struct Title {
    versions: Vec<Listing>,
    /// Found when first wanted, since it takes compiling every version.
    order: OnceCell<Vec<usize>>,
    /// Where one of the user's own games is.
    pub file: Option<PathBuf>,
    /// Whether its file is known to have faults.
    pub is_broken: bool,
}

impl Title {
    fn new(versions: Vec<Listing>) -> Title {
        Title { versions, order: OnceCell::new(), file: None, is_broken: false }
    }

    fn own(Shelved { path, about, .. }: Shelved) -> Title {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_broken = about.is_err();
        let about = about.unwrap_or_else(|_| About { title: name.clone(), ..About::default() });
        let about = About { family: OWN_FAMILY.into(), ..about };
        Title { file: Some(path), is_broken, ..Title::new(vec![Listing { name, about }]) }
    }

    pub fn game(&self) -> &Listing {
        &self.versions[0]
    }

    /// The game, and then its versions by the material that they start with, the most first:
    /// handicaps run from the smallest to the largest.
    fn by_material(&self) -> Vec<usize> {
        let load = |version: usize| Variant::load(&self.versions[version].name).ok();
        let mut order = (0..self.versions.len()).collect_vec();
        if let Some(game) = (order.len() > 2).then(|| load(0)).flatten() {
            let values = opponent::piece_values(&game.rules);
            let material = |version: Variant| -> i32 {
                version.start.pieces().filter_map(|(_, piece)| values.get(piece.kind.index())).sum()
            };
            order[1..].sort_by_cached_key(|&version| Reverse(load(version).map(material)));
        }
        order
    }
}

/// A game that a search found, and the first of its versions that matched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    pub title: usize,
    pub version: usize,
}

/// Empty until it is stocked, as reading every game takes a moment.
#[derive(Default)]
pub struct Shelf {
    pub titles: Vec<Title>,
}

impl Shelf {
    /// The default game's family leads and it leads its family. The rest are in the order of the alphabet.
    fn built_in() -> Shelf {
        let (games, versions): (Vec<Listing>, Vec<Listing>) =
            variant::built_in().into_iter().partition(|listing| listing.about.version_of.is_none());
        let first_family =
            games.iter().find(|game| game.name == FIRST_GAME).map(|game| game.about.family.clone());
        let order = |game: &Listing| {
            let about = &game.about;
            (
                Some(&about.family) != first_family.as_ref(),
                about.family.clone(),
                game.name != FIRST_GAME,
                about.title.clone(),
            )
        };
        let mut versions =
            versions.into_iter().into_group_map_by(|version| version.about.version_of.clone());
        let with_versions = |game: Listing| {
            let others = versions.remove(&Some(game.name.clone())).unwrap_or_default();
            Title::new(std::iter::once(game).chain(others).collect())
        };
        Shelf { titles: games.into_iter().sorted_by_cached_key(order).map(with_versions).collect() }
    }

    /// Puts the games of the user's folder first, as it now stands. Earlier picks no longer hold.
    pub fn restock(&mut self, folder: Option<Folder>) {
        if self.titles.is_empty() {
            *self = Shelf::built_in();
        }
        let own = folder.iter().flat_map(Folder::games).map(Title::own);
        let own = own.sorted_by_cached_key(|title| title.game().about.title.to_lowercase());
        self.titles.retain(|title| title.file.is_none());
        self.titles.splice(..0, own);
    }

    /// The name or the path that loads a game.
    pub fn source(&self, pick: Pick) -> String {
        let file = self.titles[pick.title].file.as_ref();
        file.map_or_else(|| self.listing(pick).name.clone(), |path| path.display().to_string())
    }

    pub fn listing(&self, pick: Pick) -> &Listing {
        &self.titles[pick.title].versions[pick.version]
    }

    /// All the versions of a pick's game, in the order in which they are offered.
    pub fn versions(&self, pick: Pick) -> impl Iterator<Item = Pick> {
        let title = &self.titles[pick.title];
        let order = title.order.get_or_init(|| title.by_material());
        order.iter().map(move |&version| Pick { version, ..pick })
    }

    /// The built-in game of this name.
    pub fn find(&self, name: &str) -> Option<Pick> {
        self.picks().find(|&pick| self.source(pick) == name)
    }

    /// The user's own game that is in this file.
    pub fn find_file(&self, path: &Path) -> Option<Pick> {
        let path = path.canonicalize().ok()?;
        let is_it = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file == path);
        self.picks().find(|pick| self.titles[pick.title].file.as_ref().is_some_and(is_it))
    }

    /// The games in whose name, family, summary or credit every word of the query is found.
    pub fn search(&self, query: &str) -> Vec<Pick> {
        let matches = |&pick: &Pick| {
            let Listing { name, about } = self.listing(pick);
            has_words(
                &format!(
                    "{name} {} {} {} {}",
                    about.title, about.family, about.summary, about.credit
                ),
                query,
            )
        };
        self.picks().filter(matches).unique_by(|pick| pick.title).collect()
    }

    /// Of the games found, the one most likely meant: a match in the name counts for more than one elsewhere.
    pub fn likeliest(&self, found: &[Pick], query: &str) -> Option<Pick> {
        found.iter().copied().min_by_key(|&pick| {
            let Listing { name, about } = self.listing(pick);
            let is_exact =
                [name, &about.title].iter().any(|text| text.eq_ignore_ascii_case(query.trim()));
            (!is_exact, !has_words(&format!("{name} {}", about.title), query))
        })
    }

    fn picks(&self) -> impl Iterator<Item = Pick> {
        let titles = self.titles.iter().enumerate();
        titles.flat_map(|(title, Title { versions, .. })| {
            (0..versions.len()).map(move |version| Pick { title, version })
        })
    }
}

/// The game that a newcomer looks for first.
const FIRST_GAME: &str = "chess";

fn has_words(text: &str, query: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

#[cfg(test)]
mod tests {
    use super::{Folder, Shelf};
    use crate::variant;

    fn best(query: &str) -> Option<String> {
        let shelf = Shelf::built_in();
        shelf.likeliest(&shelf.search(query), query).map(|pick| shelf.listing(pick).name.clone())
    }

    #[test]
    fn every_built_in_game_is_on_the_shelf_and_is_found_by_its_name() {
        for listing in variant::built_in() {
            assert_eq!(best(&listing.name), Some(listing.name));
        }
    }

    #[test]
    fn the_handicaps_are_versions_of_one_game_from_the_smallest_to_the_largest() {
        let shelf = Shelf::built_in();
        let versions = shelf.versions(shelf.find("shogi-rook").unwrap());
        let names: Vec<_> =
            versions.map(|pick| shelf.listing(pick).name.replace("shogi-", "")).collect();
        assert_eq!(
            names.join(" "),
            "shogi left-lance bishop rook rook-lance 2-piece 3-piece 4-piece 5-piece 6-piece 8-piece"
        );
    }

    #[test]
    fn the_users_games_come_first_and_follow_their_folder() {
        let (home, mut shelf) = (tempfile::tempdir().unwrap(), Shelf::built_in());
        let (folder, built_in) = (Folder::at(home.path()), shelf.titles.len());
        let race = folder.save_new("Race", "format = 1\nextend = 'chess'").unwrap();
        folder.save_new("Broken", "= =").unwrap();
        shelf.restock(Some(folder.clone()));
        let own = shelf.search("your games").into_iter().map(|pick| &shelf.titles[pick.title]);
        let own: Vec<_> = own.take(2).map(|title| (&*title.game().name, title.is_broken)).collect();
        assert_eq!(own, [("broken", true), ("race", false)]);
        assert_eq!(shelf.find_file(&race).map(|pick| pick.title), Some(1));
        std::fs::remove_file(race).unwrap();
        shelf.restock(Some(folder));
        assert_eq!(shelf.titles.len(), built_in + 1);
    }

    #[test]
    fn a_search_reads_family_and_credit_in_any_case_and_may_find_nothing() {
        assert_eq!(best(" moves LENT ").as_deref(), Some("n-relay"));
        assert_eq!(best("freeling").as_deref(), Some("rotary"));
        assert_eq!(best("").as_deref(), Some("chess"));
        assert_eq!(best("backgammon"), None);
    }
}
