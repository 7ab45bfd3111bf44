//! Fairy-Stockfish's `variants.ini`, read by rewriting a section of it as a game file.

mod betza;
mod castling;
mod draws;
mod drops;
mod endings;
mod goals;
mod laws;
mod moves;
mod options;
mod pieces;
mod promotions;
mod royalty;
mod sections;
mod start;
mod types;

use std::collections::BTreeMap;
use std::fmt::Write;

use itertools::Itertools;

use self::options::{Options, Refusal};
use self::start::Start;
use super::faults::{Fault, VariantError};
use super::folder::slug;
use super::library::GameText;
use super::source::FORMAT;
use super::zrf::files::ends_in;
use super::zrf::{self};

pub const ENDING: &str = "ini";

pub fn is_ini(game: &GameText) -> bool {
    game.path.as_deref().is_some_and(|path| ends_in(path, ENDING))
}

/// The names of a file's sections, in order.
pub fn titles(file: &GameText) -> Vec<String> {
    let sections = sections::read(&file.text).unwrap_or_default();
    sections.iter().map(|section| section.name.to_owned()).unique().collect()
}

/// A section as a game file.
pub struct Rewritten {
    pub game: GameText,
    /// What its author may not expect.
    pub warnings: Vec<String>,
    title: String,
    /// The line of the section's heading.
    line: usize,
}

impl Rewritten {
    /// Points the faults of the game file back at the section.
    pub fn blame(&self, mut error: VariantError) -> VariantError {
        for fault in &mut error.0 {
            (fault.line, fault.message) =
                (Some(self.line), in_section(&self.title, &fault.message));
        }
        error
    }
}

fn in_section(title: &str, message: &str) -> String {
    format!("in [{title}], {message}")
}

/// Rewrites the section with this title, or else the first.
pub fn rewrite(file: &GameText, title: Option<&str>) -> Result<Rewritten, VariantError> {
    let of_file = |cause: String| VariantError::of_file(&file.label(), cause);
    let at = |line, message| VariantError(vec![Fault { file: file.label(), line, message }]);
    let all = sections::read(&file.text).map_err(|it| at(it.line, it.message))?;
    let names = all.iter().map(|section| section.name).collect_vec();
    let index = title.map_or(Ok(0), |title| zrf::pick(title, &names)).map_err(of_file)?;
    let section =
        all.get(index).ok_or_else(|| of_file("it has no section such as [mine:chess]".into()))?;
    let text = sections::options_of(&all, index).and_then(|it| game_file(&it, section.name, file));
    let (text, warnings) = text.map_err(|Refusal { line, message }| {
        at(line.or(Some(section.line)), in_section(section.name, &message))
    })?;
    let name = Some(slug(section.name)).filter(|it| !it.is_empty()).unwrap_or(file.name.clone());
    let game = GameText { name, path: file.path.clone(), text };
    let warnings = warnings.iter().map(|it| in_section(section.name, it)).collect();
    Ok(Rewritten { game, warnings, title: section.name.to_owned(), line: section.line })
}

/// The text of a game file, and its warnings.
fn game_file(
    options: &Options,
    title: &str,
    file: &GameText,
) -> Result<(String, Vec<String>), Refusal> {
    options.refuse_the_unplayable()?;
    if options.types.is_empty() {
        let message =
            "there is no piece: give one, as in `king = k`, or a parent, as in [mine:chess]";
        return Err(Refusal { line: None, message: message.into() });
    }
    let start = Start::read(options)?;
    let castlings = castling::read(options, &start)?;
    let mut writer =
        Writer { options, start, castlings, zones: String::new(), spare: BTreeMap::new() };
    let (laws, pieces, endings) = (writer.laws()?, writer.pieces()?, writer.endings()?);
    let summary = toml::Value::from(format!("A section of {}.{ENDING}.", file.name));
    let (title, board, zones) = (toml::Value::from(title), writer.board(), &writer.zones);
    let text = format!(
        "format = {FORMAT}\n{laws}\n[about]\ntitle = {title}\nsummary = {summary}\n\n\
         [board]\n{board}\n[zones]\n{zones}{pieces}\n[endings]\n{endings}"
    );
    Ok((text, writer.pathless()))
}

/// Writes the parts of a game file. All that it writes is made here, and none of it is the user's text.
struct Writer<'a> {
    options: &'a Options,
    start: Start,
    castlings: Vec<castling::Castling>,
    /// The lines of `[zones]` so far.
    zones: String,
    /// How many of each piece, as FEN writes it, only add to a promotion's stock.
    spare: BTreeMap<String, usize>,
}

impl Writer<'_> {
    /// Names each side's squares as a zone, and returns that name in quotes.
    fn zone(&mut self, name: &str, squares: &[start::Squares; 2]) -> String {
        if !self.zones.lines().any(|line| line.starts_with(&format!("{name} ="))) {
            let [white, black] = squares.each_ref().map(|it| self.start.zone(it));
            _ = writeln!(self.zones, r#"{name} = {{ W = "{white}", B = "{black}" }}"#);
        }
        quoted(name)
    }

    /// Names a zone that is the same for both sides.
    fn shared_zone(&mut self, name: &str, squares: start::Squares) -> String {
        self.zone(name, &[squares.clone(), squares])
    }

    /// Each side's squares of an option that is given by colour.
    fn regions(&self, key: &str) -> Result<[start::Squares; 2], Refusal> {
        let [white, black] =
            options::COLOURS.map(|it| self.start.region(self.options, &format!("{key}{it}")));
        Ok([white?, black?])
    }
}

/// A TOML list of what is written already.
fn list(items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    format!("[{}]", items.into_iter().join(", "))
}

/// The same, unless there is nothing to list.
fn list_of_any(items: Vec<String>) -> Option<String> {
    (!items.is_empty()).then(|| list(items))
}

/// One of our own words as a TOML string.
fn quoted(word: impl std::fmt::Display) -> String {
    format!("\"{word}\"")
}

/// A TOML list of our own names.
fn names(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    list(names.into_iter().map(quoted))
}

/// A key of a game file, and its value unless it is left out.
type Key = (&'static str, Option<String>);

/// A line for each of the keys that has a value.
fn lines(keys: impl IntoIterator<Item = Key>) -> String {
    keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

/// An inline table of the keys that have a value, unless none has.
fn table(keys: impl IntoIterator<Item = Key>) -> Option<String> {
    let pairs = lines(keys).lines().join(", ");
    (!pairs.is_empty()).then(|| format!("{{ {pairs} }}"))
}

/// `true`, for a key that is otherwise left out.
fn flag(is_set: bool) -> Option<String> {
    is_set.then(|| "true".to_owned())
}
