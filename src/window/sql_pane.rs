//! The SQL box: a query, run on a thread and a connection of its own, and its answer.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use fltk::app;
use fltk::button::Button;
use fltk::enums::{Event, Font, Key};
use fltk::group::Flex;
use fltk::input::MultilineInput;
use fltk::prelude::{GroupExt, InputExt, MenuExt, TableExt, WidgetBase, WidgetExt};

use super::grid::{Entry, Grid, Sheet, Tone};
use super::message::{Command, Message, Post};
use super::paint::Pen;
use super::widgets::{self, CONTROL_HEIGHT, Text};
use crate::session::{self, Answer, EXAMPLE_QUERIES, Interrupter, Outsider};

/// The most rows of an answer that are shown.
const ROW_LIMIT: usize = 5000;

pub struct SqlPane {
    pub column: Flex,
    editor: MultilineInput,
    run: Button,
    note: Text,
    grid: Grid,
    db_path: PathBuf,
    /// Opened for the first query, and kept so that temporary tables last.
    connection: Option<(Arc<Mutex<Outsider>>, Interrupter)>,
    is_running: bool,
    post: Post,
}

impl SqlPane {
    pub fn new(db_path: &Path, post: &Post) -> SqlPane {
        let mut column = widgets::column();
        let editor = editor(post);
        column.fixed(&editor, 76);
        let mut row = widgets::row();
        let mut examples = widgets::choice(EXAMPLE_QUERIES.iter().map(|(title, _)| title));
        examples.set_tooltip("Examples");
        examples.set_callback({
            let post = post.clone();
            move |list| {
                list.value()
                    .try_into()
                    .into_iter()
                    .for_each(|at| post.command(Command::UseExample(at)))
            }
        });
        let mut run = widgets::main_button("Run", post.callback(Command::RunOrCancelQuery));
        run.set_tooltip("Ctrl+Enter");
        row.fixed(&run, 90);
        row.end();
        column.fixed(&row, CONTROL_HEIGHT);
        let grid = Grid::new("Ask anything of the game's tables, or pick an example.");
        let note = Text::within(&mut column, 16, "", Pen::muted(12));
        column.end();
        let (db_path, post) = (db_path.to_owned(), post.clone());
        SqlPane {
            column,
            editor,
            run,
            note,
            grid,
            db_path,
            connection: None,
            is_running: false,
            post,
        }
    }

    pub fn take_focus(&mut self) {
        app::set_focus(&self.editor);
        // Selected, so that typing replaces the last query.
        let end = self.editor.value().len() as i32;
        // Each of these reports a failure if there is nothing to change.
        self.editor.set_position(end).ok();
        self.editor.set_mark(0).ok();
    }

    pub fn run_example(&mut self, example: usize) {
        if let Some((_, sql)) = EXAMPLE_QUERIES.get(example) {
            self.editor.set_value(sql);
            self.editor.set_position(0).ok();
            if !self.is_running {
                self.run_or_cancel();
            }
        }
    }

    pub fn run_or_cancel(&mut self) {
        if self.is_running {
            self.cancel();
        } else if let Err(error) = self.start() {
            self.show(Err(error.to_string()));
        }
    }

    pub fn cancel(&self) {
        if let Some((_, interrupter)) = self.connection.as_ref().filter(|_| self.is_running) {
            interrupter.interrupt();
        }
    }

    /// How the last query went.
    pub fn note(&self) -> &Text {
        &self.note
    }

    pub fn show(&mut self, answer: Result<Answer, String>) {
        self.is_running = false;
        self.run.set_label("Run");
        self.tell(answer.as_ref().map(summary).as_deref().map_err(|error| error.as_str()));
        self.grid.table.set_row_position(0);
        self.grid.show(answer.map(Sheet::from).unwrap_or_default());
    }

    fn tell(&mut self, news: Result<&str, &str>) {
        self.note.tell(news);
        self.column.fixed(&self.note.frame, if news.is_ok() { 16 } else { 46 });
        self.column.layout();
        self.column.redraw();
    }

    fn start(&mut self) -> Result<(), session::Error> {
        let (outsider, _) = match &mut self.connection {
            Some(connection) => connection,
            none => {
                let outsider = Outsider::open(&self.db_path)?;
                let interrupter = outsider.interrupter();
                none.insert((Arc::new(Mutex::new(outsider)), interrupter))
            }
        };
        let (outsider, sql, post) = (Arc::clone(outsider), self.editor.value(), self.post.clone());
        thread::spawn(move || {
            let answer =
                outsider.lock().unwrap_or_else(PoisonError::into_inner).query(&sql, ROW_LIMIT);
            post.send(Message::Answered(answer.map_err(|error| error.to_string())));
        });
        self.is_running = true;
        self.run.set_label("Cancel");
        self.tell(Ok("Running…"));
        Ok(())
    }
}

fn editor(post: &Post) -> MultilineInput {
    let mut editor = MultilineInput::default();
    widgets::dress_field(&mut editor);
    editor.set_text_font(Font::Courier);
    editor.set_text_size(12);
    editor.set_wrap(true);
    editor.set_tab_nav(true);
    editor.set_value("SELECT * FROM legal_move;");
    editor.super_handle_first(false);
    let post = post.clone();
    editor.handle(move |_, event| {
        let runs =
            event == Event::KeyDown && app::event_key() == Key::Enter && app::is_event_command();
        if runs {
            post.command(Command::RunOrCancelQuery);
        }
        runs
    });
    editor
}

fn summary(answer: &Answer) -> String {
    let rows = |count: u64| if count == 1 { "1 row".to_owned() } else { format!("{count} rows") };
    match answer {
        Answer { truncated: true, .. } => format!("The first {ROW_LIMIT} rows"),
        _ if answer.columns.is_empty() => format!("{} changed", rows(answer.changed)),
        _ => rows(answer.rows.len() as u64),
    }
}

impl From<Answer> for Sheet {
    fn from(answer: Answer) -> Sheet {
        let entry = |text: String| Entry {
            tone: if text == "Open" { Tone::Muted } else { Tone::Plain },
            text,
        };
        let rows = answer.rows.into_iter().map(|row| row.into_iter().map(entry).collect());
        Sheet { columns: answer.columns, rows: rows.collect() }
    }
}
