//! Taking games out of the database.

mod backup;
mod csv_import;
mod csv_log;
mod find;
mod spreadsheet;
mod verify;
mod zsg;

use std::io;
use std::path::{Path, PathBuf};

pub use self::csv_log::CsvLog;
pub use self::spreadsheet::{CsvWriter, as_text};
pub use crate::replace::replace;
use crate::store::{self, GameId, Store};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("there is no game {0}")]
    NoSuchGame(GameId),
    #[error("{} is the database itself: export to another file", .0.display())]
    OverDatabase(PathBuf),
    #[error("cannot write {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("cannot write the export: {0}")]
    Write(#[from] io::Error),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CsvOptions {
    /// `None` for every game, in order of id.
    pub game: Option<GameId>,
    /// Whether to begin with the byte-order mark, without which Excel garbles accents.
    pub bom: bool,
}

/// Writes the CSV log. Returns a warning for each game that no longer replays.
pub fn write_csv(
    store: &Store,
    options: &CsvOptions,
    mut out: impl io::Write,
) -> Result<Vec<String>, Error> {
    let tables = store.read()?;
    let games = match options.game {
        Some(id) => tables.game(id)?.map(|_| vec![id]).ok_or(Error::NoSuchGame(id))?,
        None => tables.game_ids()?,
    };
    if options.bom {
        out.write_all("\u{feff}".as_bytes())?;
    }
    let (mut log, mut warnings) = (CsvLog::begin(out, false)?, Vec::new());
    for id in games {
        warnings.extend(log.write_game(&tables, id)?);
    }
    log.finish().map(|()| warnings)
}

/// Writes the CSV log to a file, which is replaced only once the export is whole. Returns a
/// warning for each game that no longer replays.
pub fn save_csv(store: &Store, options: &CsvOptions, path: &Path) -> Result<Vec<String>, Error> {
    if store.occupies(path) {
        return Err(Error::OverDatabase(path.to_owned()));
    }
    replace(path, |file| write_csv(store, options, file)).map_err(|error| match error {
        Error::Write(cause) => Error::File { path: path.to_owned(), cause },
        other => other,
    })
}
