//! The games of self-play that a network learns from, kept in a file so that training can go on
//! where it stopped. The file is only a help: whatever is cut short or spoilt in it is passed over.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;

use crate::opponent::Record;
use crate::replace::replace;
use crate::rules::Position;
use crate::tables::Rules;

/// Beyond so many plies the oldest third are dropped. One takes 12 bytes.
const MOST_PLIES: usize = 24_000_000;

pub struct Notebook {
    path: PathBuf,
    /// The oldest first.
    pub records: Vec<Record>,
    pub plies: usize,
    /// How many of them the file has, unless it has others too.
    saved: Option<usize>,
}

impl Notebook {
    pub fn open(path: PathBuf, rules: &Rules, start: &Position) -> Notebook {
        let mut notebook = Notebook { path, records: Vec::new(), plies: 0, saved: Some(0) };
        if let Ok(file) = File::open(&notebook.path) {
            let (mut file, mut position) = (BufReader::new(file), start.clone());
            let mut is_whole = true;
            while file.fill_buf().is_ok_and(|rest| !rest.is_empty()) {
                match Record::read((rules, &mut position), &mut file) {
                    Ok(Some(record)) => notebook.add(record),
                    Ok(None) | Err(_) => is_whole = false,
                }
            }
            notebook.saved = notebook.saved.filter(|_| is_whole).map(|_| notebook.records.len());
        }
        notebook
    }

    pub fn add(&mut self, record: Record) {
        self.plies += record.length();
        self.records.push(record);
        if self.plies > MOST_PLIES {
            let dropped = self.records.drain(..self.records.len() / 3);
            self.plies -= dropped.map(|record| record.length()).sum::<usize>();
            self.saved = None;
        }
    }

    pub fn save(&mut self) -> io::Result<()> {
        let write = |file: &mut dyn Write| {
            let mut file = io::BufWriter::new(file);
            let unsaved = &self.records[self.saved.unwrap_or(0)..];
            unsaved.iter().try_for_each(|record| record.write(&mut file))?;
            file.flush()
        };
        match self.saved {
            Some(1..) => write(&mut File::options().append(true).create(true).open(&self.path)?)?,
            Some(0) | None => replace(&self.path, write)?,
        }
        self.saved = Some(self.records.len());
        Ok(())
    }
}
