//! Reading games back from CSV, a row to a ply or a row to a game, after whatever a spreadsheet has
//! done to it. Rows may come in any order, so they are first sorted on disk.

mod cells;
mod game;
mod header;

use std::collections::HashMap;
use std::io::Read;
use std::ops::ControlFlow;

use csv::StringRecord;

use self::cells::DateOrder;
use self::game::Sheet;
use self::header::Header;
use super::csv_log::CELL_LIMIT;
use super::import::{Rejected, Sink, unreadable};
use super::text::Text;
use super::{Notice, Variants};
use crate::store::{self, Field, Place, SortedRow, Sorter};

/// The most text that one row may have, in bytes: room for the largest rules that it may bring.
const MAX_ROW: u64 = 16 << 20;
/// After how many rows the watcher hears that the reading goes on.
const ROWS_TO_A_PULSE: u32 = 1000;

/// Whether a file that begins so has a header of ours.
pub(super) fn is_csv(head: &str) -> bool {
    Header::find(head).is_some()
}

pub(super) fn read(
    mut text: Text<impl Read>,
    variants: &mut Variants,
    sink: &mut dyn Sink,
) -> Result<(), String> {
    let head = text.block().map_err(unreadable)?;
    let header = Header::find(head).ok_or("it has no header")?;
    header.check()?;
    if header.losses().try_for_each(|loss| sink.notice(Notice::warning(loss))).is_break() {
        return Ok(());
    }
    let sorter = Sorter::new().map_err(unsorted)?;
    let mut sheet =
        Sheet { header, sorter: &sorter, dates: DateOrder::default(), rules: HashMap::new() };
    if gather(text, &mut sheet, sink)?.is_break() {
        return Ok(());
    }
    let (mut number, mut has_warned) = (0, false);
    let mut take = |rows: &[SortedRow]| {
        number += 1;
        let (record, doubt) = sheet.game(rows, variants);
        if let Some((line, reason)) = doubt.filter(|_| !has_warned) {
            has_warned = true;
            sink.notice(Notice { line: Some(line as usize), ..Notice::warning(reason) })?;
        }
        sink.game(record.map_err(|(line, reason)| Rejected {
            game: number,
            line: line as usize,
            reason,
        }))
    };
    let rows_in_a_game = if is_per_game(&sheet.header) { 1 } else { usize::MAX };
    let sorted = sorter.groups(|rows| rows.chunks(rows_in_a_game).try_for_each(&mut take));
    sorted.map_err(unsorted)
}

/// Gives each row to the sorter. Lines are counted as a spreadsheet counts its rows.
fn gather(
    text: impl Read,
    sheet: &mut Sheet,
    sink: &mut dyn Sink,
) -> Result<ControlFlow<()>, String> {
    let header = &sheet.header;
    let mut reader = header::reader(header.delimiter).from_reader(text.take(MAX_ROW));
    let (mut row, mut line, mut grouping) = (StringRecord::new(), 0_u32, Grouping::default());
    while reader.read_record(&mut row).map_err(unreadable)? {
        line += 1;
        if reader.get_ref().limit() == 0 {
            let most = MAX_ROW >> 20;
            return Err(format!("line {line} has more than {most} MiB: is a quote left open?"));
        }
        reader.get_mut().set_limit(MAX_ROW);
        if line.is_multiple_of(ROWS_TO_A_PULSE) && sink.pulse().is_break() {
            return Ok(ControlFlow::Break(()));
        }
        let cell = |column| header.cell(&row, column);
        if line as usize <= header.row + 1 || header.is_repeated_in(&row) {
            grouping.follows_header = true;
            continue;
        }
        if !is_of_a_game(header, &row) {
            continue;
        }
        for column in ["played_at", "started_at", "date"] {
            sheet.dates.learn_from(cell(column));
        }
        if cell("rules").len() > CELL_LIMIT {
            let hash = cells::text(cell("rules_hash"));
            sheet.rules.insert(hash.to_owned(), cell("rules").to_owned());
        }
        let cells = header.columns.iter().map(|&(_, place)| row.get(place).unwrap_or_default());
        let surplus = row.iter().skip(header.width).find(|cell| !cell.trim().is_empty());
        let place = grouping.place(header, &row, line);
        sheet.sorter.push(place, cells.chain(surplus)).map_err(unsorted)?;
    }
    Ok(ControlFlow::Continue(()))
}

/// An empty row is not, and neither is a note or a total below the table.
fn is_of_a_game(header: &Header, row: &StringRecord) -> bool {
    let is_filled = |column: &&str| !header.cell(row, column).trim().is_empty();
    let telling = ["variant", "move", "san", "moves", "kind", "fen", "start_fen"];
    telling.iter().any(is_filled)
        && header.columns.iter().filter(|(column, _)| is_filled(column)).count() > 1
}

/// Tells which rows belong to one game.
#[derive(Default)]
struct Grouping {
    /// Files that have been joined may each have a game 1.
    section: u32,
    follows_header: bool,
    /// The id of the last row that had one.
    id: Option<Field<'static>>,
}

impl Grouping {
    fn place(&mut self, header: &Header, row: &StringRecord, line: u32) -> Place<'static> {
        let cell = |column| header.cell(row, column).trim();
        let (id, ply) = (cell("game_id"), cells::number(cell("ply")));
        let begins_game = match header.has("ply") {
            true => ply.is_none_or(|ply| ply == 1),
            false => is_per_game(header) || !cell("start_fen").is_empty(),
        };
        let follows_header = std::mem::take(&mut self.follows_header);
        if begins_game && (id.is_empty() || follows_header) {
            (self.section, self.id) = (self.section + 1, None);
        }
        if !id.is_empty() {
            self.id = Some(cells::number(id).map_or_else(|| id.to_owned().into(), Field::Number));
        }
        Place { section: self.section, group: self.id.clone().into(), rank: ply, line }
    }
}

fn is_per_game(header: &Header) -> bool {
    header.has("moves") && !header.has("move") && !header.has("san")
}

fn unsorted(cause: store::Error) -> String {
    format!("its rows cannot be sorted in the temporary folder: {cause}")
}
