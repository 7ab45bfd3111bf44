//! `tune --minutes`: trains a game's network, and charts the strength that it gains.

use std::io;
use std::time::Duration;

use super::args::Tune;
use super::columns::one_line;
use super::inspect::load_variant;
use super::tune::{try_path, unwritable};
use super::{Out, Result, counted, fresh_seed, interrupt, progress, warn};
use crate::arena::{News, Plan, Round, Training};
use crate::opponent::{Found, Network, Relative};
use crate::variant::Variant;

/// So much of a gain is one mark of the chart, of which there are at most so many.
const ELO_A_MARK: f64 = 25.0;
const MOST_MARKS: usize = 36;

pub fn train(asked: &Tune, time: Duration, seed: Option<u64>, out: Out) -> Result {
    let variant = load_variant(&asked.variant, asked.title.as_deref())?;
    if let Some(path) = &asked.output {
        try_path(path)?;
        Network::may_replace(path).map_err(|cause| unwritable(path, cause))?;
    }
    let Found { network, refusals, .. } = Network::find(&variant);
    refusals.iter().for_each(warn);
    let parent = match (&network, &asked.from) {
        (Some(_), Some(_)) => {
            return Err("--from is for a first network, and this game has one".into());
        }
        (Some(_), None) => None,
        (None, from) => parent(&variant, from.as_deref())?,
    };
    let folder =
        Network::users_folder().ok_or("there is no folder for your games: set RANKFILE_GAMES")?;
    let training = Training {
        variant: &variant,
        network,
        parent: parent.as_ref(),
        folder: &folder,
        time,
        nodes: asked.nodes,
        threads: asked.threads.unwrap_or(Plan::default().threads),
        seed: seed.unwrap_or_else(fresh_seed),
        stop: interrupt::flag(),
    };

    let (bar, mut last, mut written) = (progress::bar(time.as_secs(), "seconds"), None, Ok(()));
    let best = training.run(&mut |news| match news {
        News::Begun(from) => written = bar.suspend(|| writeln!(out, "{}", one_line(&from))),
        News::Working(phase, elapsed, games) => {
            bar.set_position(elapsed.as_secs());
            bar.set_message(format!("{phase}, {}", counted(games as usize, "game")));
        }
        News::Round(round) => {
            let is_first = last.replace(round).is_none();
            written = bar.suspend(|| write_round(&round, is_first, out));
        }
    })?;
    bar.finish_and_clear();
    written?;

    if !time.is_zero() {
        writeln!(out, "{}", Round::conclusion(last.as_ref()))?;
    }
    if let Some(path) = &asked.output {
        let best = best.ok_or("the game has no network to copy")?;
        best.save_copy(path).map_err(|cause| unwritable(path, cause))?;
        writeln!(out, "Wrote {}", one_line(&path.display().to_string()))?;
    }
    Ok(())
}

fn parent(variant: &Variant, name: Option<&str>) -> Result<Option<Relative>> {
    match name {
        None => Ok(Relative::nearest(&variant.rules)),
        Some("none") => Ok(None),
        Some(name) => {
            let parent = Relative::new(load_variant(name, None)?);
            Ok(Some(
                parent.ok_or_else(|| {
                    format!("--from {}: that game has no network", one_line(name))
                })?,
            ))
        }
    }
}

fn write_round(round: &Round, is_first: bool, out: Out) -> io::Result<()> {
    let Round { elapsed, experience, standing, is_kept, gain } = *round;
    if is_first {
        writeln!(out, "\n   Time   Positions  Games   Score  Kept  Elo gained")?;
    }
    let (seconds, kept) = (elapsed.as_secs(), if is_kept { "yes" } else { "no" });
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    let (games, score) = (standing.games(), 100.0 * standing.score());
    let marks = "#".repeat(((gain / ELO_A_MARK).round() as usize).min(MOST_MARKS));
    let line =
        format!("{time:>7} {experience:11} {games:6} {score:6.1}%  {kept:4} {gain:+5.0} {marks}");
    writeln!(out, "{}", line.trim_end())?;
    out.flush()
}
