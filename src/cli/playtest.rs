//! `playtest`: the computer plays itself, and the report is printed.

use std::sync::atomic::AtomicBool;

use itertools::Itertools;

use super::args::Playtest;
use super::columns::{Columns, one_line};
use super::inspect::load_variant;
use super::{Out, Result, progress};
use crate::arena::{self, Deeds, Lengths, Plan, Report};
use crate::tables::Rules;

/// The most bars in the chart of lengths, and the longest that a bar may be.
const BARS: usize = 10;
const BAR_LENGTH: usize = 40;

/// A column of the table of pieces.
struct Measure {
    heading: &'static str,
    of: fn(&Deeds) -> u64,
}

const MEASURES: [Measure; 6] = [
    Measure { heading: "Moves", of: |deeds| deeds.moves },
    Measure { heading: "Damage", of: |deeds| deeds.damage },
    Measure { heading: "To friends", of: |deeds| deeds.harm_to_friends },
    Measure { heading: "Healing", of: |deeds| deeds.healing },
    Measure { heading: "Captures", of: |deeds| deeds.captures },
    Measure { heading: "Lost", of: |deeds| deeds.lost },
];

pub fn playtest(asked: &Playtest, seed: Option<u64>, out: Out) -> Result {
    let variant = load_variant(&asked.variant, asked.title.as_deref())?;
    let plan = Plan {
        games: asked.games,
        level: asked.level,
        seed: seed.unwrap_or_else(super::fresh_seed),
        threads: asked.threads.unwrap_or(Plan::default().threads),
    };
    let bar = progress::bar(plan.games.into(), "games");
    let report = arena::playtest(&variant, &plan, &AtomicBool::new(false), |_| bar.inc(1))?;
    bar.finish_and_clear();

    let Plan { games, level, seed, .. } = plan;
    let (title, games) = (one_line(&variant.about.title), super::counted(games as usize, "game"));
    writeln!(out, "{title}: {games} at level {level}, seed {seed}")?;
    for section in [write_wins, write_endings, write_lengths, write_deeds] {
        writeln!(out)?;
        section(&variant.rules, &report, out)?;
    }
    Ok(())
}

fn write_wins(rules: &Rules, report: &Report, out: Out) -> Result {
    let mut columns = Columns::new(out);
    columns.push(["Winner", "Games", "Share", "Times fair"])?;
    for side in rules.players() {
        let fair = format!("{:10.2}", report.share_of_fair(rules, side));
        let row = tally(&rules.side(side).name, report.wins(side), report);
        columns.push(row.into_iter().chain((report.decided() > 0).then_some(fair)))?;
    }
    columns.push(tally("Drawn", report.draws(), report))?;
    if report.unfinished() > 0 {
        columns.push(tally("Unfinished", report.unfinished(), report))?;
    }
    Ok(columns.finish()?)
}

fn write_endings(_: &Rules, report: &Report, out: Out) -> Result {
    let mut columns = Columns::new(out);
    columns.push(["Ending", "Games", "Share"])?;
    for (termination, games) in report.endings() {
        columns.push(tally(&termination, games, report))?;
    }
    Ok(columns.finish()?)
}

fn write_lengths(_: &Rules, report: &Report, out: Out) -> Result {
    let Some(Lengths { shortest, median, longest }) = report.lengths() else { return Ok(()) };
    let histogram = report.histogram(BARS);
    let most = histogram.iter().map(|&(_, games)| games).fold(1, usize::max);
    let mut columns = Columns::new(out);
    let summary = format!("shortest {shortest}, median {median}, longest {longest}");
    columns.push(["Rounds", "Games", &summary])?;
    for (span, games) in histogram {
        let span = [span.start(), span.end()].into_iter().dedup().join("-");
        let bar = "#".repeat((games * BAR_LENGTH).div_ceil(most));
        columns.push([span, format!("{games:5}"), bar])?;
    }
    Ok(columns.finish()?)
}

/// Averages for a game. What no piece ever did has no column.
fn write_deeds(rules: &Rules, report: &Report, out: Out) -> Result {
    let is_seen = |measure: &&Measure| report.deeds.iter().any(|deeds| (measure.of)(deeds) > 0);
    let measures = MEASURES.iter().filter(is_seen).collect_vec();
    let width = |measure: &Measure| measure.heading.len().max(6);
    let mut columns = Columns::new(out);
    let headings = measures.iter().map(|m| format!("{:>1$}", m.heading, width(m)));
    columns.push(["In a game".to_owned()].into_iter().chain(headings))?;
    for (kind, deeds) in rules.kinds.iter().zip(&report.deeds) {
        let average = |measure: &Measure| (measure.of)(deeds) as f64 / report.games.len() as f64;
        let figures = measures.iter().map(|m| format!("{:1$.1}", average(m), width(m)));
        columns.push([kind.title()].into_iter().chain(figures))?;
    }
    Ok(columns.finish()?)
}

/// A row that gives a number of games, and their share of all.
fn tally(name: &str, games: usize, report: &Report) -> [String; 3] {
    let share = 100.0 * games as f64 / report.games.len() as f64;
    [name.to_owned(), format!("{games:5}"), format!("{share:4.0}%")]
}
