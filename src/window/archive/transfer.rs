//! The jobs that bring games in, take them out, delete them and review them.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use indicatif::HumanCount;

use super::job::{Done, Ending, Tether};
use crate::archive::{self, Export, Format, Notice, NoticeKind, SHORT_COLUMNS, Source};
use crate::opponent::Level;
use crate::prose::counted;
use crate::session::{Analyst, GameId, Session};
use crate::variant::Variant;
use crate::window::widgets::file_dialog;

/// The most notices that a report keeps.
const MOST_NOTICES: usize = 10_000;

/// Games are deleted so many at a time, with a pause in which a move can get at the file.
const DELETED_TOGETHER: usize = 256;
const PAUSE: Duration = Duration::from_millis(25);

/// Passes progress on to the window, and keeps the notices for the report.
fn watcher<'a>(
    tether: &'a Tether,
    doing: &'a str,
    notices: &'a mut Vec<Notice>,
) -> impl FnMut(archive::Event) -> ControlFlow<()> + 'a {
    move |event| {
        match event {
            archive::Event::Progress { done, total, games: count } => {
                tether.tell(done, total.unwrap_or(u64::MAX), || {
                    format!("{doing}: {}", counted(count, "game"))
                })
            }
            archive::Event::Notice(notice) if notices.len() < MOST_NOTICES => notices.push(notice),
            archive::Event::Notice(_) => {}
        }
        if tether.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// What was left out, what was changed, and then what only may surprise.
fn sections(notices: &[Notice]) -> Vec<(String, Vec<String>)> {
    let cut = (notices.len() == MOST_NOTICES)
        .then(|| format!(" (among the first {} notices)", HumanCount(MOST_NOTICES as u64)));
    let section = |(heading, kind): (&str, NoticeKind)| {
        let items = notices.iter().filter(|notice| notice.kind == kind);
        let heading = heading.to_owned() + cut.as_deref().unwrap_or_default();
        (heading, items.map(Notice::to_string).collect::<Vec<_>>())
    };
    let sections = [
        ("Left out", NoticeKind::Loss),
        ("Updated", NoticeKind::Change),
        ("Warnings", NoticeKind::Warning),
    ]
    .map(section);
    sections.into_iter().filter(|(_, items)| !items.is_empty()).collect()
}

pub fn import(session: &Session, sources: &[Source], tether: &Tether) -> Done {
    let mut notices = Vec::new();
    let imported =
        archive::import(session.store(), sources, &mut watcher(tether, "Importing", &mut notices))?;
    let mut sections = sections(&notices);
    if imported.skipped > 0 {
        let why = format!(
            "{} added nothing to one that was stored already.",
            counted(imported.skipped, "game")
        );
        sections.push(("Skipped".to_owned(), vec![why]));
    }
    Ok(Ending {
        summary: imported.to_string(),
        has_failed: imported.rejected + imported.unread > 0,
        sections,
        game: imported.first,
    })
}

/// The ways to save a sheet, each with whether it has only the main columns. The name's ending
/// makes it a workbook.
const SHEETS: [(&str, bool); 4] = [
    ("CSV, all columns (*.csv)", false),
    ("CSV, main columns (*.csv)", true),
    ("Workbook, all columns (*.xlsx)", false),
    ("Workbook, main columns (*.xlsx)", true),
];

/// Asks where to save some games, and of a sheet in which form.
pub fn ask_how_to_export(
    format: Format,
    stem: &str,
    games: Vec<GameId>,
) -> Option<(Export, PathBuf)> {
    let (name, ending, kinds): (_, _, &[_]) = match format {
        Format::Pgn => ("PGN", "pgn", &[("PGN files (*.pgn)", false)]),
        // By custom, this ending says that it is UTF-8.
        Format::Kif => ("KIF", "kifu", &[("KIF files (*.kifu)", false)]),
        _ => ("CSV or a workbook", "csv", &SHEETS),
    };
    let title = format!("Save as {name}: {}", counted(games.len(), "game"));
    let filters: Vec<&str> = kinds.iter().map(|kind| kind.0).collect();
    let (kind, path) = file_dialog::ask_how_to_save(&title, &filters, &format!("{stem}.{ending}"))?;
    let columns = kinds[kind].1.then(|| SHORT_COLUMNS.to_owned()).into_iter().collect();
    Some((Export { format, games: Some(games), bom: ending == "csv", columns }, path))
}

pub fn export(session: &Session, export: &Export, path: &Path, tether: &Tether) -> Done {
    let mut notices = Vec::new();
    let saved = archive::save(
        session.store(),
        export,
        path,
        &mut watcher(tether, "Exporting", &mut notices),
    );
    let exported = match saved {
        Err(archive::Error::Cancelled) => {
            return Ok(Ending::saying("The export was cancelled, and wrote nothing".to_owned()));
        }
        saved => saved?,
    };
    let name = path.file_name().unwrap_or_default().display();
    let left_out =
        (exported.failed > 0).then(|| format!("; {} left out", counted(exported.failed, "game")));
    Ok(Ending {
        summary: format!(
            "Saved {} as {name}{}",
            counted(exported.games, "game"),
            left_out.unwrap_or_default()
        ),
        has_failed: exported.failed > 0,
        sections: sections(&notices),
        game: None,
    })
}

/// Goes in order of id, as the index keeps neighbours together. A lock is waited out.
pub fn delete(session: &mut Session, mut ids: Vec<GameId>, tether: &Tether) -> Done {
    ids.sort_unstable();
    let mut done = 0;
    while done < ids.len() && !tether.is_cancelled() {
        let some = &ids[done..ids.len().min(done + DELETED_TOGETHER)];
        // Another program may have deleted some since they were listed.
        let left: Vec<GameId> = session.listed(some)?.iter().map(|game| game.id).collect();
        let mut doing = "Deleting";
        match session.delete_games(&left) {
            Ok(()) => done += some.len(),
            Err(error) if error.is_locked() => doing = "Waiting for another program's lock",
            Err(error) => {
                return Err(format!("{error}, after {} had gone", counted(done, "game")).into());
            }
        }
        tether
            .tell(done as u64, ids.len() as u64, || format!("{doing}: {}", counted(done, "game")));
        thread::sleep(PAUSE);
    }
    let kept =
        (done < ids.len()).then(|| format!(" and kept {}", HumanCount((ids.len() - done) as u64)));
    Ok(Ending::saying(format!("Deleted {}{}", counted(done, "game"), kept.unwrap_or_default())))
}

/// How many puzzles are looked for at a time.
const PUZZLES: usize = 6;

pub fn find_puzzles(session: &Session, variant: &Arc<Variant>, seed: u64, tether: &Tether) -> Done {
    let mut count = 0;
    session.find_puzzles(variant, (PUZZLES, seed), &tether.stop, |_| {
        count += 1;
        tether.tell(count, PUZZLES as u64, || format!("Looking for puzzles: {count} so far"));
    })?;
    Ok(Ending::saying(format!("Found {}", counted(count as usize, "puzzle"))))
}

pub fn review(
    session: &Session,
    (id, level): (GameId, Level),
    analyst: Option<(&str, &mut dyn Analyst)>,
    tether: &Tether,
) -> Done {
    let mut got_to = (0, 0);
    session.review_with(analyst, id, level, &tether.stop, |done, total| {
        got_to = (done, total);
        tether.tell(done as u64, total as u64, || format!("Reviewing: ply {done} of {total}"));
    })?;
    Ok(Ending::saying(match got_to {
        (_, 0) => format!("Game {id} has no moves to review"),
        (done, total) if done == total => format!("Reviewed game {id}"),
        (done, total) => format!("Reviewed {done} of the {total} plies of game {id}"),
    }))
}
