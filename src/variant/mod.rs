//! Game files to validated, compiled tables.

mod cache;
mod compile;
mod diagram;
pub mod extension;
mod faults;
mod features;
mod file;
pub mod folder;
pub mod ini;
mod keys;
mod library;
mod likeness;
mod listing;
mod new_moves;
pub mod other_names;
pub mod pictures;
pub mod route;
mod ruling;
mod scenery;
pub mod schema;
mod search;
mod shorthand;
mod shuffle;
mod source;
mod upgrade;
mod values;
pub mod xbetza;
pub mod zrf;

use std::path::{Path, PathBuf};

use serde::Deserialize;

pub use self::cache::Cache;
pub use self::faults::{Fault, VariantError, nearest};
use self::faults::{Faults, MAX_FAULTS, Strictness};
pub use self::file::Dialect;
use self::folder::Folder;
pub use self::library::{GameText, is_built_in, read as read_file};
pub use self::likeness::{differs_only_in_start, has_built_in_rules};
pub use self::listing::{Listing, built_in};
use self::other_names::{built_in_meant, built_in_titled};
use self::pictures::Pictures;
pub use self::ruling::{Crossing, Ruling};
pub use self::scenery::{Bitmap, Rectangle, Scenery};
pub use self::search::Query;
use self::shorthand::Many;
use self::shuffle::Shuffle;
use self::source::Source;
pub use self::source::lineage;
pub use self::upgrade::upgraded;
use self::zrf::RuleFile;
use crate::board::{Cell, Side};
use crate::notation::Tradition;
use crate::rules::Setup;
use crate::tables::Rules;

/// A game, ready to be played.
#[derive(Debug)]
pub struct Variant {
    /// A built-in game's name, or a file's stem.
    pub name: String,
    /// The whole game as text that extends and includes nothing, so that it compiles the same anywhere.
    pub text: String,
    /// The file that it was read from, unless it is built in or stored.
    pub path: Option<PathBuf>,
    pub rules: Rules,
    pub start: Setup,
    pub about: About,
    pub look: Look,
    pub pictures: Pictures,
    /// Each kind's picture, or a stand-in for one that is unknown.
    pub drawn_as: Vec<String>,
    /// What does not stop the game from being played, but may surprise its author.
    pub warnings: Vec<String>,
    /// The names of the sides as a rule file lists them, which may be in another order than ours.
    listed_sides: Vec<String>,
    shuffle: Option<Shuffle>,
}

/// What a game file tells its players.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct About {
    pub title: String,
    /// Other names by which a search finds it.
    pub also_called: Many<String>,
    pub family: String,
    /// The higher it is, the sooner the game is offered.
    pub popularity: u8,
    /// One sentence, for lists.
    pub summary: String,
    /// How to win, and the rules that are not a piece's own.
    pub rules: String,
    pub history: String,
    pub tips: String,
    pub credit: String,
    /// What was decided or reconstructed here for want of a source.
    pub house_rules: String,
    /// The game of which this is another version, such as a handicap.
    pub version_of: Option<String>,
    /// What this version is called among the game's others.
    pub version: Option<String>,
    /// By kind: what a rule file says of a piece besides its line of help.
    #[serde(skip)]
    pub pieces: Vec<String>,
}

/// How a game is best drawn.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub chequered: bool,
    /// The names of its sets of pieces, the default first.
    pub sets: Vec<String>,
    pub coordinates: Coordinates,
    /// A way to point on some cells, as files right and ranks up.
    pub arrows: Vec<(Cell, (i8, i8))>,
    /// By side: the number of its colour, where that is not the side's own.
    pub colours: Vec<usize>,
    pub ruling: Ruling,
    pub scenery: Option<Scenery>,
}

impl Look {
    pub fn colour(&self, side: Side) -> usize {
        self.colours.get(side.index()).copied().unwrap_or(side.index())
    }
}

/// The labels that a board has besides its own, and the way in which its players write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coordinates {
    #[default]
    Algebraic,
    /// Files numbered from the right and ranks lettered from the top.
    Shogi,
    /// Files numbered from each player's right.
    Xiangqi,
}

impl Coordinates {
    pub fn tradition(self) -> Option<Tradition> {
        match self {
            Coordinates::Algebraic => None,
            Coordinates::Shogi => Some(Tradition::Hodges),
            Coordinates::Xiangqi => Some(Tradition::Wxf),
        }
    }
}

/// A game's text, then that of each game that it extends. A diagram definition comes as a game file.
pub fn sources(name_or_path: &str) -> Result<Vec<GameText>, VariantError> {
    let game = find(name_or_path)?;
    if ini::is_ini(&game) {
        return lineage(ini::rewrite(&game, None)?.game);
    }
    let text = diagram::rewrite(&game)?.map_or_else(|| game.text.clone(), |file| file.text);
    lineage(GameText { text, ..game })
}

/// The titles of a rule file's games, or an ini file's sections. Any other file has one game, and gives none.
pub fn titles(name_or_path: &str) -> Vec<String> {
    match find(name_or_path) {
        Ok(file) if ini::is_ini(&file) => ini::titles(&file),
        Ok(file) if zrf::is_rule_file(&file) => {
            RuleFile::read(file).map(|it| it.titles()).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}

fn find(name_or_path: &str) -> Result<GameText, VariantError> {
    let found = library::find(name_or_path, Path::new(""));
    found.map_err(|cause| VariantError::of_file(name_or_path, cause))
}

impl Variant {
    /// Compiles the built-in game of this name, or else the game file, Zillions rule file, ini file or
    /// Interactive Diagram definition at this path.
    pub fn load(name_or_path: &str) -> Result<Variant, VariantError> {
        Variant::load_titled(name_or_path, None)
    }

    /// Compiles a built-in game or one in the user's folder. The name is never taken as a path.
    pub fn load_named(name: &str) -> Result<Variant, String> {
        let own = || Some(Folder::user()?.find(name.trim())?.display().to_string());
        let found = built_in_meant(name).or_else(own).or_else(|| built_in_titled(name));
        let found = found.ok_or_else(|| format!("rankfile has no game called {name}"))?;
        Variant::load(&found).map_err(|error| format!("its rules cannot be read: {error}"))
    }

    /// As [`Variant::load`], with a title to pick among the games of a file.
    pub fn load_titled(name_or_path: &str, title: Option<&str>) -> Result<Variant, VariantError> {
        Variant::load_as(name_or_path, title, Strictness::Tolerant)
    }

    /// As [`Variant::load_titled`], but what would only be warned of is a fault too.
    pub fn check(name_or_path: &str, title: Option<&str>) -> Result<Variant, VariantError> {
        Variant::load_as(name_or_path, title, Strictness::Strict)
    }

    fn load_as(
        name_or_path: &str,
        title: Option<&str>,
        strictness: Strictness,
    ) -> Result<Variant, VariantError> {
        let game = find(name_or_path)?;
        if ini::is_ini(&game) {
            return Variant::from_ini(&game, title);
        }
        if zrf::is_rule_file(&game) {
            let file = RuleFile::read(game)?;
            let variant = file.variant(title).map_err(|fault| file.with_playable(title, fault))?;
            return Ok(variant.with_own_name());
        }
        let variant = Variant::from_diagram(&game)
            .unwrap_or_else(|| Variant::compile_as(game, strictness))?;
        let picked = title.map(|title| zrf::pick(title, &[&variant.about.title])).transpose();
        picked.map_err(|cause| VariantError::of_file(name_or_path, cause))?;
        Ok(if variant.path.is_some() { variant.with_own_name() } else { variant })
    }

    /// Someone's own game may not pass for the built-in one of its name.
    fn with_own_name(mut self) -> Variant {
        if is_built_in(&self.name) {
            self.name += "-own";
        }
        self
    }

    /// Compiles the section of a `variants.ini` with this title, or else the first.
    pub fn from_ini(file: &GameText, title: Option<&str>) -> Result<Variant, VariantError> {
        let section = ini::rewrite(file, title)?;
        let variant = Variant::compile_as(section.game.clone(), Strictness::Lenient);
        let variant = variant.map_err(|error| section.blame(error))?;
        // The keys are ours, so there is nobody to tell of one that does nothing.
        Ok(Variant { warnings: section.warnings, ..variant }.with_own_name())
    }

    /// Compiles an Interactive Diagram definition, if the text is one.
    pub fn from_diagram(game: &GameText) -> Option<Result<Variant, VariantError>> {
        // The keys are ours, so there is nobody to tell of one that does nothing.
        let compile = |rewritten: diagram::Rewritten| match Variant::compile_as(
            GameText { text: rewritten.text.clone(), ..game.clone() },
            Strictness::Lenient,
        ) {
            Ok(variant) => Ok(Variant {
                warnings: rewritten
                    .warnings
                    .into_iter()
                    .chain(variant.warnings)
                    .take(MAX_FAULTS)
                    .collect(),
                ..variant
            }),
            Err(error) => Err(rewritten.blame(error)),
        };
        Some(diagram::rewrite(game).transpose()?.and_then(compile))
    }

    /// Compiles a rule file's text, or a game file's, which may extend a built-in game. It is
    /// taken as stored rules are: whatever can be played is.
    pub fn from_text(name: &str, text: &str) -> Result<Variant, VariantError> {
        let game = GameText { name: name.to_owned(), path: None, text: text.to_owned() };
        match zrf::is_rule_file(&game) {
            true => Ok(RuleFile::read(game)?.variant(None)?),
            false => Variant::compile_as(game, Strictness::Lenient),
        }
    }

    /// As [`Variant::from_text`], for rules that came with someone else's game, and so may read no file.
    pub fn from_foreign_text(name: &str, text: &str) -> Result<Variant, VariantError> {
        if source::names_a_file(text) {
            let cause =
                "rules that come with a game may extend only a built-in one, and name no file";
            return Err(VariantError::of_file(name, cause));
        }
        let variant = Variant::from_text(name, text)?;
        Ok(if has_built_in_rules(name, text) { variant } else { variant.with_own_name() })
    }

    /// Compiles a game file, with every fault that its author should mend.
    pub fn compile(game: GameText) -> Result<Variant, VariantError> {
        Variant::compile_as(game, Strictness::Strict)
    }

    fn compile_as(game: GameText, strictness: Strictness) -> Result<Variant, VariantError> {
        let (name, path) = (game.name.clone(), game.path.clone());
        let files = lineage(game)?;
        let (source, faults) = (Source::new(&files), Faults::new(strictness));
        let compiled = source.read(&faults).and_then(|file| {
            let pictures = Pictures::read(&file.pictures, &source, &faults);
            Some((compile::compile(&file, &source, &faults)?, file.about, pictures))
        });
        let Some((game, mut about, pictures)) = compiled.filter(|_| faults.is_empty()) else {
            return Err(source.error(faults));
        };
        if about.title.is_empty() {
            about.title.clone_from(&name);
        }
        let compile::Compiled { rules, start, look, shuffle, mut warnings } = game;
        warnings.extend(source.error(faults.take_lapses()).0.iter().map(Fault::to_string));
        Ok(Variant {
            name,
            text: pictures.embed(source.whole_text()),
            drawn_as: pictures::choose(&rules, &pictures),
            path,
            rules,
            start,
            about,
            look,
            pictures,
            warnings,
            listed_sides: Vec::new(),
            shuffle,
        })
    }

    /// Whether it comes from a Zillions rule file.
    pub fn is_from_rule_file(&self) -> bool {
        self.look.scenery.is_some()
    }

    /// The title that picks it among the games of its file, if that may have several.
    pub fn title_in_file(&self) -> Option<&str> {
        (self.is_from_rule_file() || self.is_a_section()).then_some(&self.about.title)
    }

    /// Whether it was read from an ini file.
    pub fn is_a_section(&self) -> bool {
        self.path.as_deref().is_some_and(|path| zrf::files::ends_in(path, ini::ENDING))
    }

    /// The sides in the order in which its rule file lists them.
    pub fn listed_sides(&self) -> impl Iterator<Item = Side> {
        let side = |name: &String| self.rules.sides().find(|&it| self.rules.side(it).name == *name);
        self.listed_sides.iter().filter_map(side)
    }

    /// How many start positions a shuffled game has.
    pub fn numbered_starts(&self) -> Option<usize> {
        self.shuffle.as_ref().map(Shuffle::count)
    }

    /// One of a shuffled game's start positions, counted from 0.
    pub fn numbered_start(&self, number: usize) -> Option<Setup> {
        self.shuffle.as_ref()?.deal(&self.rules, &self.start, number)
    }
}
