//! What a query gave: kept with its types, so that it saves as the command line would write it.

use std::error::Error;
use std::io::BufWriter;
use std::ops::ControlFlow;
use std::path::Path;

use super::columns::Columns;
use crate::archive::{self, CsvWriter};
use crate::prose::counted;
use crate::store::{self, Changed, Outsider, Results, Value};
use crate::window::widgets::grid::{GridCell, Sheet, Tone};

/// The most rows of an answer that are shown.
const ROW_LIMIT: usize = 5000;

/// The first rows of the last statement that has columns.
#[derive(Default)]
pub struct Answer {
    pub(super) sql: String,
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Vec<Value<'static>>>,
    pub(super) kinds: Columns,
    has_more: bool,
    /// How many statements had columns, and how many rows all of them wrote.
    results: usize,
    changed: Changed,
}

impl Answer {
    pub fn to(sql: String, outsider: &Outsider) -> store::Result<Answer> {
        let mut answer = Answer::default();
        let changed = outsider.run(&sql, &mut answer)?;
        let answer = Answer { sql, changed, ..answer };
        Ok(Answer { kinds: Columns::of(&answer), ..answer })
    }

    pub fn has_columns(&self) -> bool {
        !self.columns.is_empty()
    }

    pub fn summary(&self) -> String {
        let count = match self {
            Answer { has_more: true, .. } => format!("The first {ROW_LIMIT} rows"),
            _ if self.columns.is_empty() && self.changed.by_trigger => {
                "The change is made".to_owned()
            }
            _ if self.columns.is_empty() => {
                format!("{} changed", counted(self.changed.rows as usize, "row"))
            }
            _ => counted(self.rows.len(), "row"),
        };
        if self.kinds.has_games() { format!("{count}. Click one to see it") } else { count }
    }

    pub fn sheet(&self) -> Sheet {
        let rows = self.rows.iter().map(|row| row.iter().map(Value::text));
        sheet(self.columns.clone(), rows)
    }

    /// Saves every row. To get those that were not kept the query is run again, unable to write.
    pub fn save(&self, outsider: &Outsider, path: &Path) -> Result<(), Box<dyn Error>> {
        archive::replace(path, |file| {
            file.write_all(archive::BYTE_ORDER_MARK)?;
            let mut last =
                Last { csv: CsvWriter::new(BufWriter::new(file)), to_come: self.results };
            if self.has_more {
                outsider.query("PRAGMA query_only = ON", 0)?;
                let ran = outsider.run(&self.sql, &mut last);
                outsider.query("PRAGMA query_only = OFF", 0)?;
                ran.map_err(|error| match error.downcast_ref() {
                    Some(store::Error::ReadOnly) => {
                        "it would write again: run its SELECT alone".into()
                    }
                    _ => error,
                })?;
            } else {
                last.csv.begin(&self.columns.iter().map(String::as_str).collect::<Vec<_>>())?;
                self.rows.iter().try_for_each(|row| last.csv.row(row).map(drop))?;
            }
            Ok(last.csv.finish()?)
        })
    }
}

/// A table of texts, with the board's empty cells in quiet letters.
pub fn sheet<'a>(
    columns: Vec<String>,
    rows: impl Iterator<Item = impl Iterator<Item = &'a str>>,
) -> Sheet {
    let entry =
        |text: &str| GridCell::new(text, if text == "Open" { Tone::Muted } else { Tone::Plain });
    Sheet { columns, rows: rows.map(|row| row.map(entry).collect()).collect(), ..Sheet::default() }
}

impl Results for Answer {
    type Error = store::Error;

    fn begin(&mut self, columns: &[&str]) -> store::Result<()> {
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        *self = Answer { columns, results: self.results + 1, ..Answer::default() };
        Ok(())
    }

    fn row(&mut self, values: &[Value]) -> store::Result<ControlFlow<()>> {
        if self.rows.len() == ROW_LIMIT {
            self.has_more = true;
            return Ok(ControlFlow::Break(()));
        }
        let kept = values.iter().map(|value| match value {
            Value::Null => Value::Null,
            Value::Number(digits) => Value::Number(digits.clone()),
            Value::Text(text) => Value::Text(text.to_string().into()),
        });
        self.rows.push(kept.collect());
        Ok(ControlFlow::Continue(()))
    }
}

/// Writes only the last of several results.
struct Last<R> {
    csv: R,
    to_come: usize,
}

impl<R: Results> Results for Last<R> {
    type Error = R::Error;

    fn begin(&mut self, columns: &[&str]) -> Result<(), R::Error> {
        self.to_come = self.to_come.saturating_sub(1);
        if self.to_come == 0 { self.csv.begin(columns) } else { Ok(()) }
    }

    fn row(&mut self, values: &[Value]) -> Result<ControlFlow<()>, R::Error> {
        if self.to_come == 0 { self.csv.row(values) } else { Ok(ControlFlow::Break(())) }
    }
}
