//! The commands that bring games in and take them out: `import` and `export`.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use chrono::NaiveDate;
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;

use super::records::catch_up_if_possible;
use super::{Out, Result, interrupt, progress, report, warn};
use crate::archive::{self, Event, NoticeKind, Reading, SavedRules, Source};
use crate::prose::counted;
use crate::session::{GameFilter, GameId, GameOrder, Session, SortKey, days_of};
use crate::text::Encoding;

#[derive(Args)]
pub struct Import {
    /// PGN, EPD, CSV, .xlsx, KIF, CSA, USI or Zillions saves, plain or in zip, gzip or zstd; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The rule file of Zillions saves, in place of the one that they name
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Read the text as this encoding, such as windows-1252 or shift_jis, and do not guess
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    #[arg(from_global)]
    title: Option<String>,
}

fn encoding(name: &str) -> std::result::Result<&'static Encoding, &'static str> {
    // People also write `latin-1`, `cp932` and `utf_16`.
    let spellings = [
        name.to_owned(),
        name.replace(['-', '_'], ""),
        name.replace('_', "-"),
        name.replace("cp932", "sjis"),
    ];
    let known = spellings.iter().find_map(|it| Encoding::for_label_no_replacement(it.as_bytes()));
    known
        .ok_or("give a name such as utf-8, utf-16, windows-1252, windows-1250, koi8-r or shift_jis")
}

#[derive(Args)]
pub struct Export {
    /// CSV and xlsx are for spreadsheets, PGN for other chess programs, and KIF for shogi programs
    format: Format,
    /// Only this game; may be repeated
    #[arg(long, value_name = "ID", conflicts_with = "Filter")]
    game: Vec<i64>,
    #[command(flatten)]
    filter: Option<Filter>,
    /// Write to this file rather than to standard output. A name that ends in .xlsx gets a workbook
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What each row of the sheet is [default: ply]
    #[arg(long, value_name = "ROW")]
    per: Option<Row>,
    /// Only these columns, in this order: ply,san,fen. "short" stands for the main ones
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,
    /// Begin with the byte-order mark, without which Excel garbles accents
    #[arg(long)]
    bom: bool,
}

#[derive(Args)]
struct Filter {
    /// Only games of this variant
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Only games of a player whose name has these words
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only games from this day, month or year on, as in 2024-09-01
    #[arg(long, value_name = "DAY", value_parser = |text: &str| days(text).map(|[first, _]| first))]
    from: Option<NaiveDate>,
    /// Only games up to the end of this day, month or year
    #[arg(long, value_name = "DAY", value_parser = |text: &str| days(text).map(|[_, last]| last))]
    until: Option<NaiveDate>,
}

fn days(text: &str) -> std::result::Result<[NaiveDate; 2], &'static str> {
    days_of(text).ok_or("give a year, a month or a day, as in 2024-09-01")
}

impl Filter {
    /// The games that pass, in order of id. None is an error, lest a slip empty an earlier export.
    fn games(&self, session: &Session) -> Result<Vec<GameId>> {
        let stored = session.holdings()?.variants;
        let as_stored = |name: &String| {
            let alike = stored.iter().filter(|own| own.eq_ignore_ascii_case(name));
            alike.min_by_key(|&own| own != name).unwrap_or(name).clone()
        };
        let (variant, player) = (self.variant.as_ref().map(as_stored), self.player.clone());
        let filter = GameFilter {
            variant,
            player,
            from: self.from,
            until: self.until,
            ..GameFilter::default()
        };
        let games = session.list(&filter, GameOrder { key: SortKey::Id, descending: false })?;
        if games.is_empty() {
            return Err("no game matches, so nothing was written".into());
        }
        Ok(games)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Csv,
    Xlsx,
    Pgn,
    Kif,
}

#[derive(Clone, Copy, ValueEnum)]
enum Row {
    Ply,
    Game,
}

pub fn import(mut session: Session, asked: &Import, out: Out) -> Result {
    catch_up_if_possible(&mut session);
    let source =
        |path: &PathBuf| if is_stream(path) { Source::Stdin } else { Source::File(path.clone()) };
    let sources: Vec<Source> = asked.files.iter().map(source).collect();
    if let Some(path) = asked.rules.as_ref().filter(|path| session.store().occupies(path)) {
        return Err(format!("{} is the database, not a rule file", path.display()).into());
    }
    let rules = SavedRules { file: asked.rules.clone(), title: asked.title.clone() };
    let reading = Reading { rules, encoding: asked.encoding };
    let watch = &mut watcher(progress::of_games());
    let imported = archive::import_under(session.store(), &sources, &reading, watch)?;
    writeln!(out, "{imported}")?;
    match imported {
        archive::Imported { cancelled: true, .. } => Err("the import was cancelled".into()),
        archive::Imported { rejected: 0, unread: 0, .. } => Ok(()),
        _ => Err("not everything could be imported".into()),
    }
}

pub fn export(mut session: Session, asked: &Export, out: Out) -> Result {
    let format = match (asked.format, asked.per) {
        (Format::Csv, Some(Row::Game)) => archive::Format::CsvPerGame,
        (Format::Csv, _) => archive::Format::Csv,
        (Format::Xlsx, Some(Row::Game)) => archive::Format::XlsxPerGame,
        (Format::Xlsx, _) => archive::Format::Xlsx,
        _ if !asked.columns.is_empty() => return Err("--columns is only for CSV and xlsx".into()),
        (Format::Pgn, None) => archive::Format::Pgn,
        (Format::Kif, None) => archive::Format::Kif,
        (_, Some(_)) => return Err("--per is only for CSV and xlsx".into()),
    };
    let path = asked.output.as_deref().filter(|path| !is_stream(path));
    if format.is_workbook() && path.is_none() && io::stdout().is_terminal() {
        return Err("a workbook cannot be shown here: name its file with -o".into());
    }
    catch_up_if_possible(&mut session);
    let games = match &asked.filter {
        Some(filter) => Some(filter.games(&session)?),
        None => (!asked.game.is_empty()).then(|| asked.game.iter().copied().map(GameId).collect()),
    };
    let (store, columns) = (session.store(), asked.columns.clone());
    let export = archive::Export { format, games, bom: asked.bom, columns };
    let exported = match path {
        Some(path) => archive::save(store, &export, path, &mut watcher(progress::of_games()))?,
        None => archive::export(store, &export, out, &mut watcher(progress::beside_output()))?,
    };
    match exported.failed {
        0 => Ok(()),
        failed => Err(format!("{} could not be exported", counted(failed, "game")).into()),
    }
}

fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Shows progress and notices. Ctrl-C stops the work at the next game.
fn watcher(bar: ProgressBar) -> impl FnMut(Event) -> ControlFlow<()> {
    let is_cancelled = interrupt::flag();
    move |event| {
        match event {
            Event::Progress { done, total, games } => progress::show(&bar, done, total, games),
            Event::Notice(notice) if notice.kind == NoticeKind::Warning => {
                bar.suspend(|| warn(notice))
            }
            Event::Notice(notice) => bar.suspend(|| report(notice)),
        }
        if is_cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
