//! The choices in the menus that outlast the window, kept in the user's settings folder.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::engines::Entry;
use super::palette::{BOARD_COLOURS, BoardColours, Theme};
use super::pictures;
use crate::variant::Variant;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// The title of the board's colours.
    pub colours: String,
    pub english_names: bool,
    /// Whether to ask before playing a move that drops a piece.
    pub warnings: bool,
    /// The sets of pieces that have been chosen, the latest first.
    sets: Vec<String>,
    /// By name.
    pub engines: BTreeMap<String, Entry>,
}

impl Preferences {
    /// A file that is missing or cannot be read gives the usual look.
    pub fn load() -> Preferences {
        Preferences::read().unwrap_or_default()
    }

    /// As [`Preferences::load`], but a file with a fault is an error.
    pub fn read() -> io::Result<Preferences> {
        let Some((path, Ok(text))) = path().map(|path| (path.clone(), fs::read_to_string(path)))
        else {
            return Ok(Preferences::default());
        };
        toml::from_str(&text).map_err(|error| {
            let line = error.span().map_or(0, |span| text[..span.start].matches('\n').count()) + 1;
            io::Error::other(format!("{}, line {line}: {}", path.display(), error.message()))
        })
    }

    /// A file with a fault is left for its owner to mend, as it may hold their engines.
    pub fn save(&self) -> io::Result<()> {
        Preferences::read()?;
        let path = path().ok_or(io::ErrorKind::NotFound)?;
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, toml::to_string(self).map_err(io::Error::other)?)
    }

    pub fn board_colours(&self) -> &'static BoardColours {
        let chosen = BOARD_COLOURS.iter().find(|colours| colours.title == self.colours);
        chosen.unwrap_or(&BOARD_COLOURS[0])
    }

    /// Of the sets that a game offers, the one last chosen, or else its default.
    pub fn set_for(&self, variant: &Variant) -> String {
        let offered = pictures::sets(variant);
        let chosen = self.sets.iter().find(|&name| offered.iter().any(|set| set.name == name));
        chosen.map_or(offered[0].name, String::as_str).to_owned()
    }

    pub fn choose_set(&mut self, set: &str) {
        self.sets.retain(|other| other != set);
        self.sets.insert(0, set.to_owned());
    }
}

fn path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("rankfile").join("window.toml"))
}

#[cfg(test)]
mod tests {
    use super::{Preferences, Variant};

    #[test]
    fn a_chosen_set_serves_every_game_that_offers_it_and_no_other() {
        let mut preferences = Preferences::default();
        ["diagram", "western", "traditional"]
            .into_iter()
            .for_each(|set| preferences.choose_set(set));
        let set_for = |game: &str| preferences.set_for(&Variant::load(game).unwrap());
        assert_eq!(["shogi-rook", "chess"].map(set_for), ["western", "staunton"]);
    }
}
