//! Writing games out, one at a time, as the database stood when the export began.

use std::io::{BufWriter, Write};
use std::path::Path;

use super::game_sheet::GameSheet;
use super::spreadsheet::Grid;
use super::workbook::WorkbookWriter;
use super::{
    BYTE_ORDER_MARK, CsvWriter, Error, Event, Notice, NoticeKind, Watch, kif, pgn, replace,
};
use crate::prose::counted;
use crate::session::{self, Reader};
use crate::store::{GameId, Store, Tables};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pgn,
    /// For shogi.
    Kif,
    /// A row for each ply.
    Csv,
    /// A row for each game.
    CsvPerGame,
    /// A workbook with the rows of [`Format::Csv`].
    Xlsx,
    XlsxPerGame,
}

impl Format {
    pub fn is_workbook(self) -> bool {
        matches!(self, Format::Xlsx | Format::XlsxPerGame)
    }

    /// The format to save in under a name: a workbook in place of CSV, if the name says that it is one.
    fn for_file(self, path: &Path) -> Format {
        match self {
            Format::Csv if names_a_workbook(path) => Format::Xlsx,
            Format::CsvPerGame if names_a_workbook(path) => Format::XlsxPerGame,
            other => other,
        }
    }
}

fn names_a_workbook(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx"))
}

#[derive(Clone, Debug)]
pub struct Export {
    pub format: Format,
    /// These games in this order, or else all in order of id.
    pub games: Option<Vec<GameId>>,
    /// Whether to begin with the byte-order mark, without which Excel garbles accents. A workbook
    /// needs none.
    pub bom: bool,
    /// The columns of CSV or of a workbook, or else the usual ones.
    pub columns: Vec<String>,
}

impl Export {
    /// Of all games, as is usual for the format.
    pub fn all(format: Format) -> Export {
        Export { format, games: None, bom: false, columns: Vec::new() }
    }
}

/// What came of an export.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exported {
    pub games: usize,
    /// How many more were left out, as they no longer replay.
    pub failed: usize,
}

pub fn export(
    store: &Store,
    export: &Export,
    out: &mut dyn Write,
    watch: Watch,
) -> Result<Exported, Error> {
    let tables = store.read()?;
    let ids = chosen(&tables, export.games.as_deref())?;
    let per_game = matches!(export.format, Format::CsvPerGame | Format::XlsxPerGame);
    let mut sheet = GameSheet::new(per_game, &export.columns, &ids)?;
    let mut out = BufWriter::with_capacity(1 << 16, out);
    if export.bom && !export.format.is_workbook() {
        out.write_all(BYTE_ORDER_MARK)?;
    }
    let exported = match export.format {
        Format::Pgn | Format::Kif => {
            let (mut reader, mut writer, mut written) =
                (Reader::default(), pgn::Writer::default(), 0);
            each(&ids, watch, |id| {
                let text = match reader.record(&tables, id) {
                    Ok(record) if export.format == Format::Pgn => {
                        Ok(writer.game(&record.with_review(&tables.move_reviews(id)?)))
                    }
                    Ok(record) => kif::game(&record, &mut writer)
                        .map_err(|why| format!("game {id} is left out: {why}")),
                    Err(broken @ session::Error::Broken { .. }) => Err(broken.to_string()),
                    Err(error) => return Err(error.into()),
                };
                let Ok(text) = text else { return Ok(text.err().map(Notice::loss)) };
                out.write_all(text.as_bytes())?;
                written += 1;
                let advice =
                    "most programs read only the first game of a KIF file: choose one with --game";
                Ok((export.format == Format::Kif && written == 2).then(|| Notice::warning(advice)))
            })?
        }
        Format::Csv | Format::CsvPerGame => {
            let mut csv = CsvWriter::new(&mut out);
            csv.write_titles(&sheet.titles())?;
            each(&ids, watch, |id| sheet.write_game(&tables, id, &mut csv))?
        }
        Format::Xlsx | Format::XlsxPerGame => {
            let name = if per_game { "Games" } else { "Moves" };
            let mut workbook = WorkbookWriter::begin(name, sheet.titles())?;
            let exported = each(&ids, watch, |id| sheet.write_game(&tables, id, &mut workbook))?;
            let _ = workbook.finish(&mut out)?.into_iter().map(Event::Notice).try_for_each(watch);
            exported
        }
    };
    out.flush()?;
    Ok(exported)
}

/// Exports to a file, which is replaced only once the export is whole, and not from a database
/// that may have lost what the file still has.
pub fn save(store: &Store, asked: &Export, path: &Path, watch: Watch) -> Result<Exported, Error> {
    let asked = &Export { format: asked.format.for_file(path), ..asked.clone() };
    if names_a_workbook(path) && !asked.format.is_workbook() {
        return Err(Error::NoWorkbook(path.to_owned()));
    }
    if store.occupies(path) {
        return Err(Error::OverDatabase(path.to_owned()));
    }
    if Store::is_kept_at(path) {
        return Err(Error::OverAnotherDatabase(path.to_owned()));
    }
    let earlier = path.metadata().ok().filter(|old| old.is_file() && old.len() > 0);
    let kept = |fault| Err(Error::ExportKept { path: path.to_owned(), fault });
    if let Some(written) = earlier.as_ref().and_then(|old| old.modified().ok())
        && let Some(loss) = store.read()?.loss_after(written)?
    {
        return kept(loss);
    }
    let saved = replace(path, |file| match export(store, asked, file, watch)? {
        Exported { games: 0, failed } if earlier.is_some() || failed > 0 => {
            Err(Error::NothingToExport(path.to_owned()))
        }
        // KIF leaves out sound games too, if they are not shogi.
        Exported { failed: failed @ 1.., .. }
            if earlier.is_some() && asked.format != Format::Kif =>
        {
            kept(format!("{} cannot be read", counted(failed, "game")))
        }
        exported => Ok(exported),
    });
    saved.map_err(|error| error.in_file(path))
}

/// One game as PGN, to be copied.
pub fn pgn_text(store: &Store, id: GameId) -> Result<String, Error> {
    let tables = store.read()?;
    let record = Reader::default().record(&tables, id)?.with_review(&tables.move_reviews(id)?);
    Ok(pgn::Writer::default().game(&record))
}

fn chosen(tables: &Tables, ids: Option<&[GameId]>) -> Result<Vec<GameId>, Error> {
    let Some(ids) = ids else { return Ok(tables.game_ids()?) };
    ids.iter().map(|&id| tables.game(id)?.map(|_| id).ok_or(Error::NoSuchGame(id))).collect()
}

/// Has `write` write each game, or say what is wrong with it.
fn each(
    ids: &[GameId],
    watch: Watch,
    mut write: impl FnMut(GameId) -> Result<Option<Notice>, Error>,
) -> Result<Exported, Error> {
    let (mut failed, total) = (0, Some(ids.len() as u64));
    for (games, &id) in (1..).zip(ids) {
        let notice = write(id)?;
        failed +=
            usize::from(notice.as_ref().is_some_and(|notice| notice.kind == NoticeKind::Loss));
        let progress = Event::Progress { done: games as u64, total, games };
        if notice
            .map(Event::Notice)
            .into_iter()
            .chain([progress])
            .try_for_each(&mut *watch)
            .is_break()
        {
            return Err(Error::Cancelled);
        }
    }
    Ok(Exported { games: ids.len() - failed, failed })
}
