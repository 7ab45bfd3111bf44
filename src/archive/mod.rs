//! Bringing games into the database, taking them out, and looking after them.

mod backup;
mod csv_import;
mod csv_log;
mod export;
mod find;
mod import;
mod pgn;
mod progress;
mod spreadsheet;
mod text;
mod variants;
mod verify;
mod zsg;

use std::io;
use std::path::{Path, PathBuf};

pub use self::backup::backup;
pub use self::csv_log::CsvLog;
pub use self::export::{Export, Exported, Format, export, pgn_text, save};
pub use self::find::{Continuation, Explored, Visit, explore, find, reindex};
pub use self::import::{Imported, Rejected, Source, import};
pub use self::progress::{Event, Notice, Watch};
pub use self::spreadsheet::{CsvWriter, as_text};
pub use self::variants::{Variants, travels};
pub use self::verify::{Fault, verify};
pub use crate::replace::replace;
use crate::session;
use crate::store::{self, GameId, Store};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Session(#[from] session::Error),
    #[error("the import stopped after {} had been stored: {cause}", progress::games(*added))]
    Stopped { added: usize, cause: store::Error },
    #[error("the export was cancelled")]
    Cancelled,
    #[error("there is no game {0}")]
    NoSuchGame(GameId),
    #[error("{} is the database itself: export to another file", .0.display())]
    OverDatabase(PathBuf),
    #[error("cannot back up to {}: {reason}", path.display())]
    NoBackup { path: PathBuf, reason: &'static str },
    #[error("{0}")]
    NoSuchPosition(String),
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

/// Writes the CSV log to a file. Returns a warning for each game that no longer replays.
pub fn save_csv(store: &Store, options: &CsvOptions, path: &Path) -> Result<Vec<String>, Error> {
    let games = options.game.map(|id| vec![id]);
    let mut warnings = Vec::new();
    save(store, &Export { format: Format::Csv, games, bom: options.bom }, path, &mut |event| {
        if let Event::Notice(notice) = event {
            warnings.push(notice.to_string());
        }
        std::ops::ControlFlow::Continue(())
    })?;
    Ok(warnings)
}
