//! From one game's rows to its record.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use chrono::NaiveDate;
use itertools::Itertools;

use super::cells::{self, BadTime, DateOrder};
use super::header::Header;
use super::is_per_game;
use crate::archive::Variants;
use crate::archive::csv_log::{CELL_LIMIT, SEATS};
use crate::board::Side;
use crate::notation::read_fen;
use crate::opponent::{Clock, Level};
use crate::rules::{Outcome, Setup};
use crate::session::{Notes, Record, Recorder, Remark, Replay, recorded, side_called};
use crate::store::{DRAW, SortedRow, Sorter, pgn_date};
use crate::tables::Rules;
use crate::variant::Variant;

/// A line, and what is wrong there.
pub(super) type Complaint = (u32, String);

/// What holds for all of a file's games.
pub(super) struct Sheet<'a> {
    pub header: Header,
    pub sorter: &'a Sorter,
    pub dates: DateOrder,
    /// By `rules_hash`, as a long text comes with only one of its games.
    pub rules: HashMap<String, String>,
}

impl Sheet<'_> {
    /// The game, or why it is refused; and the first time in it that had to be left out.
    pub fn game(
        &self,
        rows: &[SortedRow],
        variants: &mut Variants,
    ) -> (Result<Record, Complaint>, Option<Complaint>) {
        let mut game = Game { sheet: self, rows, doubt: None };
        let record = game.record(variants);
        (record.map_err(|(line, reason)| (line, reason + &self.hint())), game.doubt)
    }

    /// The likely cause of any refusal.
    fn hint(&self) -> String {
        let needed: &[&str] = match is_per_game(&self.header) {
            true => &["start_fen"],
            false => &["game_id", "ply", "start_fen"],
        };
        let missing = needed.iter().filter(|column| !self.header.has(column)).join(" or ");
        if missing.is_empty() {
            missing
        } else {
            format!(" (the file has no column called {missing})")
        }
    }
}

/// The value of a cell, without the spaces or the mark around it.
#[derive(Clone, Copy)]
struct Cell<'a> {
    column: &'static str,
    line: u32,
    text: &'a str,
}

impl Cell<'_> {
    fn complaint(self, reason: impl ToString) -> Complaint {
        (self.line, format!("{}: {}", self.column, reason.to_string()))
    }

    fn number<T: TryFrom<i64>>(self) -> Result<T, Complaint> {
        let number = cells::number(self.text).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| {
            self.complaint(format!("`{}` is not a whole number that it can hold", self.text))
        })
    }

    fn setup(self, rules: &Rules) -> Result<Setup, Complaint> {
        read_fen(rules, self.text).map_err(|error| self.complaint(error))
    }

    /// By its code or its name.
    fn side(self, rules: &Rules) -> Result<Side, Complaint> {
        side_called(rules, self.text)
            .ok_or_else(|| self.complaint(format!("the game has no side called {}", self.text)))
    }

    /// Where an export writes the code, which may be another side's name.
    fn coded_side(self, rules: &Rules) -> Result<Side, Complaint> {
        rules.side_by_code(self.text).map_or_else(|| self.side(rules), Ok)
    }
}

struct Game<'a> {
    sheet: &'a Sheet<'a>,
    rows: &'a [SortedRow],
    doubt: Option<Complaint>,
}

impl<'a> Game<'a> {
    /// `None` if it is empty.
    fn cell(&self, (line, cells): &'a SortedRow, column: &'static str) -> Option<Cell<'a>> {
        let cell = cells[self.sheet.header.index_of(column)?].trim_start();
        // A marked name keeps its spaces.
        let is_exact = cell.starts_with('\'') && SEATS.contains(&column);
        let text = cells::text(if is_exact { cell } else { cell.trim_end() });
        (!text.is_empty()).then_some(Cell { column, line: *line, text })
    }

    /// What a column says of the whole game, in whichever of its rows.
    fn fact(&self, column: &'static str) -> Result<Option<Cell<'a>>, Complaint> {
        let mut filled = self.rows.iter().filter_map(|row| self.cell(row, column));
        let Some(first) = filled.next() else { return Ok(None) };
        match filled.find(|other| other.text != first.text) {
            Some(other) => Err(other
                .complaint(format!("it is not what line {} has for the same game", first.line))),
            None => Ok(Some(first)),
        }
    }

    fn record(&mut self, variants: &mut Variants) -> Result<Record, Complaint> {
        let read = self.sheet.header.columns.len();
        if let Some((line, _)) = self.rows.iter().find(|(_, cells)| cells.len() > read) {
            let reason = "the row has more cells than the header; put quotes around a cell that holds the delimiter";
            return Err((*line, reason.to_owned()));
        }
        let (variant, first) = (self.variant(variants)?, &self.rows[0]);
        // The only row of a game with no moves has its start as its FEN too.
        let unplayed =
            || self.cell(first, "fen").filter(|_| !self.rows.iter().any(|row| self.is_ply(row)));
        let start = self.fact("start_fen")?.or_else(unplayed);
        let start = start.map(|fen| fen.setup(&variant.rules)).transpose()?;
        let start = start.unwrap_or_else(|| variant.start.clone());
        let mut recorder =
            Recorder::new(variant, &start).map_err(|why| (first.0, format!("start_fen: {why}")))?;
        for row in self.rows {
            if is_per_game(&self.sheet.header) {
                self.play_all(&mut recorder, row)?;
            } else if self.is_ply(row) || self.rows.len() > 1 {
                self.play(&mut recorder, row)?;
            }
            self.check_fen(&recorder, row)?;
        }
        let found = recorder.record.plies.len();
        if let Some(plies) = self.fact("plies")?
            && plies.number::<usize>()? != found
        {
            return Err(
                plies.complaint(format!("the game has {}, but the file holds {found}", plies.text))
            );
        }
        self.seat(&mut recorder.record)?;
        let record = &mut recorder.record;
        record.tags =
            self.fact("tags")?.map(|tags| self.pairs(tags)).transpose()?.unwrap_or_default();
        record.clock = self.clock()?;
        record.preface = self.remarks(self.fact("preface")?)?;
        self.read_occasion(record);
        let outcome = self.outcome(&mut recorder)?;
        Ok(recorder.finish(outcome))
    }

    /// When and where it was played. People correct `date` and `event`, so those prevail.
    fn read_occasion(&mut self, record: &mut Record) {
        let [time, day, event] = ["started_at", "date", "event"]
            .map(|column| self.rows.iter().find_map(|row| self.cell(row, column)));
        record.started_at = self.time(time);
        let given = match record.date() {
            None => self.time(day),
            Some(known) => day
                .filter(|day| !known.starts_with(day.text))
                .and_then(|day| self.sheet.dates.time(day.text).ok())
                .filter(|given| is_another_day(&known, given)),
        };
        if let Some((day, _)) = given.as_deref().and_then(|time| time.split_once('T')) {
            record.started_at = Some(day.to_owned());
            if record.tag("Date").is_some() {
                set_tag(record, "Date", pgn_date(day));
            }
        }
        if let Some(event) =
            event.filter(|it| record.tag("Event").map(str::trim) != Some(it.text.trim()))
        {
            set_tag(record, "Event", event.text.to_owned());
        }
    }

    fn variant(&self, variants: &mut Variants) -> Result<Arc<Variant>, Complaint> {
        let name =
            self.fact("variant")?.ok_or((self.rows[0].0, "its variant is empty".to_owned()))?;
        let brought = self.fact("rules_hash")?.and_then(|hash| {
            let text = self.sheet.rules.get(hash.text)?;
            Some(Cell { column: "rules", text: cells::text(text), ..hash })
        });
        // Unlike any other cell, it is not trimmed: rules are known by their very text.
        let own = self.sheet.header.index_of("rules").and_then(|index| {
            let (line, cells) =
                self.rows.iter().find(|(_, cells)| !cells[index].trim().is_empty())?;
            Some(Cell { column: "rules", line: *line, text: cells::text(&cells[index]) })
        });
        let Some(rules) = own.or(brought) else {
            return variants.named(name.text).map_err(|reason| (name.line, reason));
        };
        variants.with_rules(name.text, rules.text).map_err(|reason| {
            match rules.text.chars().count() {
                CELL_LIMIT => rules.complaint(format!(
                    "a spreadsheet has cut the cell at {CELL_LIMIT} characters"
                )),
                _ => (rules.line, reason),
            }
        })
    }

    fn is_ply(&self, row: &'a SortedRow) -> bool {
        ["ply", "kind", "move", "san", "moves"]
            .into_iter()
            .any(|column| self.cell(row, column).is_some())
    }

    fn play(&mut self, recorder: &mut Recorder, row: &'a SortedRow) -> Result<(), Complaint> {
        let (line, next) = (row.0, recorder.record.plies.len() + 1);
        match self.cell(row, "ply").map(Cell::number::<usize>).transpose()? {
            Some(ply) if ply > next => {
                return Err((line, format!("the row of ply {next} is missing")));
            }
            Some(ply) if ply < next => {
                return Err((line, format!("there is a second row for ply {ply}")));
            }
            None if self.sheet.header.has("ply") => {
                return Err((line, "its ply is empty".to_owned()));
            }
            _ => {}
        }
        let needed =
            |column| self.cell(row, column).ok_or((line, format!("ply {next} needs a {column}")));
        let kind = self.cell(row, "kind").map(|kind| kind.text.to_lowercase());
        let named = self.cell(row, "move").or(self.cell(row, "san"));
        let played = match (kind.as_deref(), named) {
            (Some("edit"), _) => recorder.edit(&needed("fen")?.setup(recorder.rules())?),
            (Some("resign"), _) => recorder.resign(needed("side")?.coded_side(recorder.rules())?),
            // A spreadsheet may have made a number of `0000`.
            (Some("pass"), None) | (_, Some(Cell { text: "0", .. })) => recorder.play("0000"),
            (_, Some(named)) => recorder.play(named.text),
            (None, None) => Err("it has neither a move nor a kind".to_owned()),
            (Some(_), None) => Err("its move is empty".to_owned()),
        };
        played.map_err(|reason| (line, format!("ply {next}: {reason}")))?;
        let time_left = self.cell(row, "time_left_ms").map(Cell::number).transpose()?;
        recorder.record.plies[next - 1].notes = Notes {
            score: self.cell(row, "score").map(Cell::number).transpose()?,
            reason: self.cell(row, "reason").map(|reason| reason.text.to_owned()),
            played_at: self.time(self.cell(row, "played_at")),
            time_left: time_left.map(Duration::from_millis),
            remarks: self.remarks(self.cell(row, "comments"))?,
        };
        Ok(())
    }

    /// Plays a cell of moves with spaces between them, where `[FEN]` is an edit and `1.` is nothing.
    fn play_all(&self, recorder: &mut Recorder, row: &'a SortedRow) -> Result<(), Complaint> {
        let Some(moves) = self.cell(row, "moves") else { return Ok(()) };
        let mut rest = moves.text;
        while !rest.is_empty() {
            let (word, after) = rest.split_at(word_length(rest));
            let ply = recorder.record.plies.len() + 1;
            let played = match word.strip_prefix('[').and_then(|word| word.strip_suffix(']')) {
                None if word.ends_with('.')
                    && word.trim_end_matches('.').parse::<u32>().is_ok() =>
                {
                    Ok(())
                }
                None => recorder.play(word),
                Some(text) => match text.strip_prefix("resign ") {
                    Some(text) => {
                        recorder.resign(Cell { text, ..moves }.coded_side(recorder.rules())?)
                    }
                    None => recorder.edit(&Cell { text, ..moves }.setup(recorder.rules())?),
                },
            };
            played.map_err(|reason| (moves.line, format!("ply {ply}: {reason}")))?;
            rest = after.trim_start();
        }
        Ok(())
    }

    /// Moves that are legal but misplaced would otherwise pass for another game.
    fn check_fen(&self, recorder: &Recorder, row: &'a SortedRow) -> Result<(), Complaint> {
        let Some(given) = self.cell(row, "fen") else { return Ok(()) };
        let reached = recorder.fen();
        let variant = &recorder.record.variant;
        if given.text == reached
            || Replay::new(variant.clone(), &given.setup(&variant.rules)?).fen() == reached
        {
            return Ok(());
        }
        Err(given.complaint(format!("the moves lead to {reached}, not to this position")))
    }

    fn seat(&self, record: &mut Record) -> Result<(), Complaint> {
        let (rules, players) = (&record.variant.rules, &mut record.players);
        for (seat, player) in players.iter_mut().enumerate() {
            let column = SEATS.get(seat).copied().filter(|column| self.sheet.header.has(column));
            let mut own_rows =
                self.rows.iter().zip(&record.plies).filter(|(_, ply)| ply.side.index() == seat);
            player.name = match column {
                Some(column) => self.fact(column)?.map_or("", |name| name.text),
                None => own_rows
                    .find_map(|(row, _)| self.cell(row, "player"))
                    .map_or("?", |name| name.text),
            }
            .to_owned();
        }
        let Some(levels) = self.fact("levels")? else { return Ok(()) };
        for word in levels.text.split_whitespace() {
            let seated = word.split_once('=').and_then(|(code, level)| {
                Some((rules.side_by_code(code)?, Level::new(level.parse().ok()?)?))
            });
            let (side, level) = seated.ok_or_else(|| {
                levels.complaint(format!("`{word}` is not a side and a level, such as B=3"))
            })?;
            players[side.index()].level = Some(level);
        }
        Ok(())
    }

    fn clock(&self) -> Result<Option<Clock>, Complaint> {
        let time = |column| -> Result<Option<Duration>, Complaint> {
            Ok(self
                .fact(column)?
                .map(Cell::number::<u32>)
                .transpose()?
                .map(|ms| Duration::from_millis(ms.into())))
        };
        let [increment, byoyomi] =
            [time("increment_ms")?, time("byoyomi_ms")?].map(Option::unwrap_or_default);
        let clock = |remaining| Clock { remaining, increment, byoyomi, moves_to_go: None };
        Ok(time("base_ms")?.map(clock).filter(|clock| !(clock.remaining + byoyomi).is_zero()))
    }

    fn outcome(&self, recorder: &mut Recorder) -> Result<Option<Outcome>, Complaint> {
        let termination = self.fact("termination")?;
        let winner = match (self.fact("winner")?, termination) {
            (Some(winner), _) if winner.text.eq_ignore_ascii_case(DRAW) => None,
            (Some(winner), _) => Some(winner.side(recorder.rules())?),
            (None, Some(Cell { text: "agreement", .. })) => None,
            (None, Some(termination)) => {
                let by_rule =
                    recorder.outcome().filter(|outcome| outcome.termination == termination.text);
                let unknown =
                    format!("the game ended by {}, but it has no winner", termination.text);
                return by_rule.map(Some).ok_or((termination.line, unknown));
            }
            (None, None) => {
                return Ok(recorder.outcome().filter(|_| !self.sheet.header.has("winner")));
            }
        };
        Ok(Some(match termination {
            Some(termination) => Outcome { winner, termination: termination.text.to_owned() },
            None => recorded(winner, recorder.outcome(), None),
        }))
    }

    fn pairs(&self, json: Cell) -> Result<Vec<(String, String)>, Complaint> {
        self.sheet
            .sorter
            .json_pairs(json.text)
            .ok_or_else(|| json.complaint("it is not JSON with names and values"))
    }

    /// Words that someone has typed in place of the JSON are a comment.
    fn remarks(&self, cell: Option<Cell>) -> Result<Vec<Remark>, Complaint> {
        let Some(cell) = cell else { return Ok(Vec::new()) };
        if !cell.text.starts_with("[{") {
            return Ok(vec![Remark::Comment(cell.text.to_owned())]);
        }
        let remark = |(kind, text): (String, String)| {
            Remark::new(&kind, text)
                .ok_or_else(|| cell.complaint(format!("its {kind} cannot be read")))
        };
        self.pairs(cell)?.into_iter().map(remark).collect()
    }

    /// A time is not worth a game, so one that cannot be read is left out, and never guessed.
    fn time(&mut self, cell: Option<Cell>) -> Option<String> {
        let cell = cell?;
        let time = self.sheet.dates.time(cell.text).inspect_err(|bad| {
            let why = match bad {
                BadTime::Unreadable => "cannot be read as a time",
                BadTime::Ambiguous => "could have its day or its month first",
            };
            let advice = "so it and any like it are left out; write it as 2024-12-31 23:59:00";
            self.doubt
                .get_or_insert_with(|| cell.complaint(format!("`{}` {why}, {advice}", cell.text)));
        });
        time.ok()
    }
}

/// A moment is on the day before or after in some time zone, so only a day further off is another.
fn is_another_day(known: &str, given: &str) -> bool {
    let day = |time: &str| time.get(..10)?.parse::<NaiveDate>().ok();
    let apart = day(known).zip(day(given)).map(|(known, given)| (known - given).num_days().abs());
    apart.is_none_or(|days| days > i64::from(known.contains('T')))
}

fn set_tag(record: &mut Record, name: &str, value: String) {
    match record.tags.iter_mut().find(|(own, _)| own == name) {
        Some((_, old)) => *old = value,
        None => record.tags.push((name.to_owned(), value)),
    }
}

/// Up to the first space that is not within brackets, which a FEN's hands may nest.
fn word_length(text: &str) -> usize {
    let mut depth = 0;
    let ends_word = |c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth <= 0 && c.is_whitespace()
    };
    text.find(ends_word).unwrap_or(text.len())
}
