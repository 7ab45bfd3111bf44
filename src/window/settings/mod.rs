//! The choices that outlast the window.

pub mod engines;
pub mod file;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::opponent::Level;
use crate::session::{Player, Snapshot};
use crate::variant::Variant;
use crate::window::board::pictures;
use crate::window::board::state::{EasierSet, Liking};
use crate::window::input::Pane;
use crate::window::picker::Recent;
use crate::window::widgets::palette::{BOARD_COLOURS, BoardColours, Theme};

const EASIER_SETS: [EasierSet; 2] = [("diagram", "how each moves"), ("discs", "chess figures")];

/// Each field is a key of the settings file.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// The title of the board's colours.
    pub colours: String,
    /// The sets of pieces that have been chosen, the latest first.
    pub sets: Vec<String>,
    pub english_names: bool,
    pub glide: bool,
    pub sound: bool,
    /// Whether to ask before playing a move that drops a piece.
    pub warnings: bool,
    /// Whether to mark where a piece would be lost: as a rule, and between people with clocks.
    pub danger_marks: bool,
    pub danger_marks_with_clocks: bool,
    pub traditional_moves: bool,
    /// The engine that analyses and reviews, if it is not the computer.
    pub analyst: Option<String>,
    pub pane: Pane,
    pub pane_hidden: bool,
    /// The pane's share of its room in percent, and the panel's width, once they have been dragged.
    pub pane_share: Option<i32>,
    pub panel_width: Option<i32>,
    /// The level that the computer was last given.
    pub level: u8,
    /// The window's width and height, once they have been changed.
    pub size: Option<[i32; 2]>,
    pub flip: Option<Flip>,
    pub recent: Recent,
    /// By the name of the game, where the game's own choice has been changed.
    pub chequered: BTreeMap<String, bool>,
    /// By name. Each is read only when it is needed, so that a faulty one spoils no other.
    pub engines: BTreeMap<String, toml::Value>,
}

/// The way that the board was last turned. It holds for one game, as the next may have other seats.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub struct Flip {
    pub game: i64,
    pub degrees: i16,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences {
            theme: Theme::Light,
            colours: String::new(),
            sets: Vec::new(),
            english_names: false,
            glide: true,
            sound: true,
            warnings: false,
            danger_marks: true,
            danger_marks_with_clocks: false,
            traditional_moves: false,
            analyst: None,
            pane: Pane::Table,
            pane_hidden: false,
            pane_share: None,
            panel_width: None,
            level: Level::DEFAULT.get(),
            size: None,
            flip: None,
            recent: Recent::default(),
            chequered: BTreeMap::new(),
            engines: BTreeMap::new(),
        }
    }
}

impl Preferences {
    pub fn level(&self) -> Level {
        Level::new(self.level).unwrap_or(Level::DEFAULT)
    }

    pub fn board_colours(&self) -> &'static BoardColours {
        let chosen = BOARD_COLOURS.iter().find(|colours| colours.title == self.colours);
        chosen.unwrap_or(&BOARD_COLOURS[0])
    }

    pub fn is_chequered(&self, variant: &Variant) -> bool {
        self.chequered.get(&variant.name).copied().unwrap_or(variant.look.chequered)
    }

    /// Of the sets that a game offers, the one last chosen, or else its default.
    pub fn set_for(&self, variant: &Variant) -> String {
        let offered = pictures::sets(variant);
        let chosen = self.sets.iter().find(|&name| offered.iter().any(|set| set.name == name));
        chosen.map_or(offered[0].name, String::as_str).to_owned()
    }

    /// The setting that says whether a game has danger marks.
    pub fn danger_marks_in(&mut self, game: &Snapshot) -> &mut bool {
        match game.clock.is_some() && game.players.iter().all(Player::is_person) {
            true => &mut self.danger_marks_with_clocks,
            false => &mut self.danger_marks,
        }
    }

    pub fn liking(&mut self, game: &Snapshot) -> Liking {
        let offered = pictures::sets(&game.variant);
        let has_chosen = offered.iter().any(|set| self.sets.iter().any(|name| name == set.name));
        let is_offered =
            |easier: &EasierSet| offered.iter().skip(1).any(|set| set.name == easier.0);
        Liking {
            in_english: self.english_names,
            is_traditional: self.traditional_moves,
            shows_danger: *self.danger_marks_in(game),
            easier_set: EASIER_SETS.into_iter().find(is_offered).filter(|_| !has_chosen),
        }
    }

    pub fn choose_set(&mut self, set: &str) {
        self.sets.retain(|other| other != set);
        self.sets.insert(0, set.to_owned());
    }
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
