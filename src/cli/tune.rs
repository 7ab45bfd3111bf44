//! `tune`: learns a game's named weights from self-play, and keeps them.

use std::io;
use std::path::Path;

use super::args::Tune;
use super::columns::{Columns, one_line};
use super::inspect::load_variant;
use super::{Out, Result, counted, fresh_seed, interrupt, progress};
use crate::arena::Plan;
use crate::opponent::{self, Tuned, Tuning, WeightRow, Weights};
use crate::replace::replace;
use crate::rules::Position;
use crate::session::Session;
use crate::store::Store;
use crate::tables::Rules;
use crate::variant::Variant;

/// The name of the weights that say what each kind of piece is worth.
const VALUE: &str = "value";

pub fn tune(
    session: impl FnOnce() -> Result<Session>,
    asked: &Tune,
    seed: Option<u64>,
    out: Out,
) -> Result {
    let variant = load_variant(&asked.variant, asked.title.as_deref())?;
    let (rules, start) = (&variant.rules, Position::new(&variant.rules, &variant.start)?);
    let tuning = Tuning {
        games: asked.games,
        nodes: asked.nodes.unwrap_or(Tuning::default().nodes),
        threads: asked.threads.unwrap_or(Plan::default().threads).get(),
        seed: seed.unwrap_or_else(fresh_seed),
    };
    let learn = |first: &Weights| {
        let (bar, stop) = (progress::bar(tuning.games.into(), "games"), interrupt::flag());
        opponent::tune(rules, &start, first, &tuning, stop, |done| bar.set_position(done.into()))
    };
    let (first, tuned) = match &asked.output {
        Some(path) => into_file(rules, path, learn)?,
        None => into_database(session()?, &variant, learn)?,
    };

    let (title, games) = (one_line(&variant.about.title), counted(tuned.games as usize, "game"));
    writeln!(
        out,
        "{title}: {games}, {}, seed {}",
        counted(tuned.positions, "position"),
        tuning.seed
    )?;
    if let Some([before, after]) = tuned.errors {
        writeln!(
            out,
            "Error on the games left out of the fit: {before:.5} before, {after:.5} after"
        )?;
    }
    if tuned.errors.is_none() {
        writeln!(out, "That is too few games to keep any out of the fit, so it is unchecked.")?;
    }
    if asked.output.is_some() {
        writeln!(out, "Fingerprint of the rules: {}", opponent::fingerprint(rules))?;
    }
    if tuned.is_worse() {
        return Ok(writeln!(out, "That is no better, so the weights stay as they were.")?);
    }
    writeln!(out)?;
    write_values(rules, &first, &tuned.weights, out)
}

/// Tries a path before anything is learned, so that a wrong one costs no learning.
pub fn try_path(path: &Path) -> Result {
    let tried = if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else if Store::is_kept_at(path) {
        Err(io::Error::other("it is a rankfile database"))
    } else if path.exists() {
        Ok(())
    } else {
        tempfile::tempfile_in(path.with_file_name(".")).map(drop)
    };
    Ok(tried.map_err(|cause| unwritable(path, cause))?)
}

pub fn unwritable(path: &Path, cause: io::Error) -> String {
    format!("cannot write {}: {cause}", path.display())
}

fn into_file(
    rules: &Rules,
    path: &Path,
    learn: impl Fn(&Weights) -> Tuned,
) -> Result<(Weights, Tuned)> {
    try_path(path)?;
    let first = Weights::for_rules(rules);
    let tuned = learn(&first);
    let changes = tuned.weights.changes_as_csv(rules, &Weights::derived(rules))?;
    replace(path, |file| file.write_all(&changes)).map_err(|cause| unwritable(path, cause))?;
    Ok((first, tuned))
}

/// The first weights are written back at once, so that a read-only database costs no learning.
fn into_database(
    mut session: Session,
    variant: &Variant,
    learn: impl Fn(&Weights) -> Tuned,
) -> Result<(Weights, Tuned)> {
    let first = session.weights(variant)?;
    session.set_weights(variant, &first)?;
    let tuned = learn(&first);
    session.set_weights(variant, &tuned.weights)?;
    Ok((first, tuned))
}

fn write_values(rules: &Rules, before: &Weights, after: &Weights, out: Out) -> Result {
    let values =
        |weights: &Weights| weights.rows(rules).into_iter().filter(|row| row.name == VALUE);
    let mut columns = Columns::new(out);
    columns.push(["Value", "Opening", "Was", "Ending", "Was"])?;
    for (was, WeightRow { piece, opening, ending, .. }) in values(before).zip(values(after)) {
        let figures = [opening, was.opening, ending, was.ending].map(|value| value.to_string());
        columns.push([piece.unwrap_or_default()].into_iter().chain(figures))?;
    }
    Ok(columns.finish()?)
}
