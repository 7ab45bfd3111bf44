//! Bringing games in from files or text, each in whatever format its contents show.

use std::cell::Cell;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::text::Text;
use super::zsg::{self, SavedRules};
use super::{Error, Event, Notice, Variants, Watch, csv_import, pgn};
use crate::prose::counted;
use crate::session::{Intake, Record};
use crate::store::{self, GameId, Store};

/// How much of a file's start is looked at for signs that it is no text, in characters.
const SAMPLE: usize = 1000;

#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    Text(String),
    Stdin,
}

/// What came of an import.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub added: usize,
    /// How many games were stored already.
    pub skipped: usize,
    /// How many games could not be read.
    pub rejected: usize,
    /// How many sources could not be read to their end, or held no game.
    pub unread: usize,
    /// The first game that was read, whether it was added or stored already.
    pub first: Option<GameId>,
    pub cancelled: bool,
}

/// A game that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejected {
    /// Counts the file's games from 1.
    pub game: usize,
    pub line: usize,
    pub reason: String,
}

/// Takes what a reader finds, in the order of its file. Any call may stop the reader.
pub(super) trait Sink {
    fn game(&mut self, game: Result<Record, Rejected>) -> ControlFlow<()>;
    fn notice(&mut self, notice: Notice) -> ControlFlow<()>;
    /// The reading goes on, though it may be long until the next game.
    fn pulse(&mut self) -> ControlFlow<()>;
}

impl Sink for Vec<Record> {
    fn game(&mut self, game: Result<Record, Rejected>) -> ControlFlow<()> {
        self.extend(game);
        self.pulse()
    }

    fn notice(&mut self, _: Notice) -> ControlFlow<()> {
        self.pulse()
    }

    fn pulse(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl Source {
    fn label(&self) -> Option<String> {
        match self {
            Source::File(path) => Some(path.display().to_string()),
            Source::Text(_) => None,
            Source::Stdin => Some("standard input".to_owned()),
        }
    }

    /// In bytes, unless it is a pipe.
    fn size(&self) -> Option<u64> {
        match self {
            Source::File(path) => {
                path.metadata().map_or(Some(0), |it| it.is_file().then_some(it.len()))
            }
            Source::Text(text) => Some(text.len() as u64),
            Source::Stdin => None,
        }
    }

    fn open(&self, store: &Store) -> Result<Box<dyn Read + '_>, String> {
        Ok(match self {
            // Even to open the file would drop SQLite's locks on it.
            Source::File(path) if store.occupies(path) => {
                return Err("it is the database itself".into());
            }
            Source::File(path) => Box::new(File::open(path).map_err(unreadable)?),
            Source::Text(text) => Box::new(text.as_bytes()),
            Source::Stdin => Box::new(io::stdin().lock()),
        })
    }
}

/// Stores every game that can be read and is not stored already. One bad game or file never costs
/// the others, and if the import is called off, the games so far are kept.
pub fn import(store: &Store, sources: &[Source], watch: Watch) -> Result<Imported, Error> {
    import_under(store, sources, &SavedRules::default(), watch)
}

/// As [`import`], with the rules that any Zillions saves were played under.
pub fn import_under(
    store: &Store,
    sources: &[Source],
    rules: &SavedRules,
    watch: Watch,
) -> Result<Imported, Error> {
    let done = Cell::new(0);
    let mut import = Import {
        intake: Intake::begin(store)?,
        watch,
        file: None,
        done: &done,
        total: sources.iter().map(Source::size).sum(),
        games: 0,
        imported: Imported::default(),
        failure: None,
    };
    let mut variants = Variants::default();
    for source in sources {
        import.file = source.label();
        let games_before = import.games;
        let bytes = source.open(store).map(|bytes| Counted { bytes, count: &done });
        let read = bytes
            .and_then(|bytes| read(Text::new(bytes), source, rules, &mut variants, &mut import));
        if import.has_stopped() {
            break;
        }
        let is_empty = import.games == games_before;
        if let Some(reason) = read.err().or(is_empty.then(|| "it holds no game".to_owned())) {
            import.imported.unread += 1;
            if import.notice(Notice::loss(reason)).is_break() {
                break;
            }
        }
    }
    import.finish()
}

/// The games that can be read in a text of any format, with nothing stored.
pub fn records(text: &str, rules: &SavedRules, variants: &mut Variants) -> Vec<Record> {
    let (source, mut records) = (Source::Text(String::new()), Vec::new());
    let _ = read(Text::new(text.as_bytes()), &source, rules, variants, &mut records);
    records
}

fn read(
    mut text: Text<impl Read>,
    source: &Source,
    rules: &SavedRules,
    variants: &mut Variants,
    sink: &mut impl Sink,
) -> Result<(), String> {
    let head = text.block().map_err(unreadable)?;
    if zsg::is_saved_game(head) {
        let folder = if let Source::File(path) = source { path.parent() } else { None };
        let text = zsg::whole_text(text).map_err(unreadable)?;
        let _ = zsg::read(&text, folder.unwrap_or(Path::new("")), rules, sink);
        return Ok(());
    }
    if csv_import::is_csv(head) {
        return csv_import::read(text, variants, sink);
    }
    // An export is read whatever its comments hold.
    if !head.starts_with("[Event ") && is_noise(head) {
        return Err("it is not text; if it is compressed, unpack it first".to_owned());
    }
    pgn::read(text, variants, sink).map_err(unreadable)
}

/// Whether a file starts with more control characters than text has.
fn is_noise(head: &str) -> bool {
    let controls = head.chars().take(SAMPLE).filter(|c| c.is_control() && !c.is_whitespace());
    controls.count() > head.len().min(SAMPLE) / 20 + 2
}

pub(super) fn unreadable(cause: impl fmt::Display) -> String {
    format!("cannot read it: {cause}")
}

struct Import<'a, 'w> {
    intake: Intake,
    watch: Watch<'w>,
    /// What is being read.
    file: Option<String>,
    done: &'a Cell<u64>,
    total: Option<u64>,
    /// How many games have been found, good or bad.
    games: usize,
    imported: Imported,
    failure: Option<store::Error>,
}

impl Import<'_, '_> {
    fn has_stopped(&self) -> bool {
        self.imported.cancelled || self.failure.is_some()
    }

    fn tell(&mut self, event: Event) -> ControlFlow<()> {
        self.imported.cancelled |= (self.watch)(event).is_break();
        if self.has_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn finish(mut self) -> Result<Imported, Error> {
        let stored = self.failure.map_or_else(|| self.intake.flush(), Err);
        let (added, skipped) = (&self.intake.tally().added, self.intake.tally().skipped);
        match stored {
            Ok(()) => Ok(Imported {
                added: added.len(),
                skipped,
                first: self.intake.tally().first(),
                ..self.imported
            }),
            Err(cause) if added.is_empty() => Err(cause.into()),
            Err(cause) => Err(Error::Stopped { added: added.len(), cause }),
        }
    }
}

impl Sink for Import<'_, '_> {
    fn game(&mut self, game: Result<Record, Rejected>) -> ControlFlow<()> {
        self.games += 1;
        match game {
            Ok(record) => self.failure = self.intake.add(record).err(),
            Err(Rejected { game, line, reason }) => {
                self.imported.rejected += 1;
                self.notice(Notice { game: Some(game), line: Some(line), ..Notice::loss(reason) })?;
            }
        }
        self.pulse()
    }

    fn pulse(&mut self) -> ControlFlow<()> {
        self.tell(Event::Progress { done: self.done.get(), total: self.total, games: self.games })
    }

    fn notice(&mut self, notice: Notice) -> ControlFlow<()> {
        self.tell(Event::Notice(Notice { file: self.file.clone(), ..notice }))
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let verb = if self.cancelled { "Cancelled after importing" } else { "Imported" };
        write!(formatter, "{verb} {}", counted(self.added, "game"))?;
        if self.skipped > 0 {
            write!(formatter, "; skipped {} already stored", self.skipped)?;
        }
        if self.rejected > 0 {
            write!(formatter, "; {} could not be read", self.rejected)?;
        }
        Ok(())
    }
}

/// Counts the bytes that are read through it.
struct Counted<'a, R> {
    bytes: R,
    count: &'a Cell<u64>,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.bytes.read(buffer)?;
        self.count.update(|count| count + amount as u64);
        Ok(amount)
    }
}
