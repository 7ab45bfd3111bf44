//! The SQL box: a query, run on a thread and a connection of its own, and its answer.

mod answer;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use fltk::app;
use fltk::button::Button;
use fltk::enums::{self, Font, Key, Shortcut};
use fltk::group::Flex;
use fltk::input::MultilineInput;
use fltk::menu::{Choice, MenuFlag};
use fltk::prelude::{GroupExt, InputExt, MenuExt, TableExt, WidgetBase, WidgetExt};

use self::answer::Answer;
pub use self::answer::sheet;
use super::geometry::Rect;
use super::grid::Grid;
use super::message::{Command, Message, Post};
use super::paint::Pen;
use super::widgets::{self, CONTROL_HEIGHT, Text};
use crate::session::{self, Interrupter, Outsider, example_groups, example_queries};
use crate::store::Store;

/// From the pane's thread.
pub enum Event {
    Answered(Result<Answer, String>),
    Saved(Result<PathBuf, String>),
}

pub struct SqlPane {
    pub column: Flex,
    editor: MultilineInput,
    examples: Choice,
    run: Button,
    save: Button,
    note: Text,
    grid: Grid,
    answer: Arc<Answer>,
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
        let examples = examples(post);
        let mut save = widgets::button("Save CSV…", post.callback(Command::SaveAnswer));
        save.deactivate();
        row.fixed(&save, 96);
        let mut run = widgets::main_button("Run", post.callback(Command::RunOrCancelQuery));
        run.set_tooltip("Ctrl+Enter");
        row.fixed(&run, 76);
        row.end();
        column.fixed(&row, CONTROL_HEIGHT);
        let grid = Grid::new("Ask anything of the game's tables, or pick an example.");
        let note = Text::within(&mut column, 16, "", Pen::muted(12));
        column.end();
        let (db_path, post) = (db_path.to_owned(), post.clone());
        SqlPane {
            column,
            editor,
            examples,
            run,
            save,
            note,
            grid,
            answer: Arc::default(),
            db_path,
            connection: None,
            is_running: false,
            post,
        }
    }

    pub fn take_focus(&mut self) {
        app::set_focus(&self.editor);
        widgets::select_all(&mut self.editor);
    }

    pub fn run_example(&mut self, example: usize) {
        if let Some((_, sql)) = example_queries().nth(example) {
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
        } else {
            let sql = self.editor.value();
            self.start("Running…", move |outsider| {
                Event::Answered(Answer::to(sql, outsider).map_err(|error| error.to_string()))
            });
        }
    }

    /// Saves the answer on show, with any rows that there was no room to show.
    pub fn save(&mut self, path: PathBuf) {
        let (answer, db_path) = (Arc::clone(&self.answer), self.db_path.clone());
        self.start("Saving…", move |outsider| {
            let saved = match Store::open(&db_path).is_ok_and(|store| store.occupies(&path)) {
                true => Err("it is the database itself".into()),
                false => answer.save(outsider, &path),
            };
            let failed = |error| format!("{} was not saved: {error}", path.display());
            Event::Saved(saved.map_err(failed).map(|()| path))
        });
    }

    pub fn cancel(&self) {
        if let Some((_, interrupter)) = self.connection.as_ref().filter(|_| self.is_running) {
            interrupter.interrupt();
        }
    }

    pub fn controls(&self) -> Vec<(String, Rect)> {
        vec![
            (format!("sql:{}", self.note.frame.label()), widgets::area(&self.note.frame)),
            ("choice:Examples".to_owned(), widgets::area(&self.examples)),
            (format!("button:{}", self.save.label()), widgets::area(&self.save)),
        ]
    }

    pub fn take(&mut self, event: Event) {
        let news = match event {
            Event::Saved(saved) => saved.map(|path| format!("Saved {}", path.display())),
            Event::Answered(answer) => {
                let news = answer.as_ref().map(Answer::summary).map_err(String::clone);
                self.answer = Arc::new(answer.unwrap_or_default());
                self.grid.table.set_row_position(0);
                self.grid.show(self.answer.sheet());
                news
            }
        };
        self.set_running(false);
        self.tell(news.as_deref().map_err(String::as_str));
    }

    fn set_running(&mut self, is_running: bool) {
        self.is_running = is_running;
        self.run.set_label(if is_running { "Cancel" } else { "Run" });
        widgets::set_enabled(&mut self.save, !is_running && self.answer.has_columns());
    }

    fn tell(&mut self, news: Result<&str, &str>) {
        self.note.tell(news);
        self.column.fixed(&self.note.frame, if news.is_ok() { 16 } else { 46 });
        self.column.layout();
        self.column.redraw();
    }

    fn start(&mut self, doing: &str, work: impl FnOnce(&Outsider) -> Event + Send + 'static) {
        let (outsider, post) = match self.outsider() {
            Ok(outsider) => (outsider, self.post.clone()),
            Err(error) => return self.tell(Err(&error.to_string())),
        };
        thread::spawn(move || {
            post.send(Message::Sql(work(&outsider.lock().unwrap_or_else(PoisonError::into_inner))));
        });
        self.set_running(true);
        self.tell(Ok(doing));
    }

    fn outsider(&mut self) -> session::Result<Arc<Mutex<Outsider>>> {
        // A file that was read-only may have been made writable since, and changed.
        self.connection.take_if(|(it, _)| it.try_lock().is_ok_and(|it| it.is_read_only()));
        let (outsider, _) = match &mut self.connection {
            Some(connection) => connection,
            none => {
                let outsider = Outsider::open(&self.db_path)?;
                let interrupter = outsider.interrupter();
                none.insert((Arc::new(Mutex::new(outsider)), interrupter))
            }
        };
        Ok(Arc::clone(outsider))
    }
}

fn examples(post: &Post) -> Choice {
    let mut list = widgets::choice::<&str>([]);
    list.set_tooltip("Examples");
    let paths = example_groups().flat_map(|(group, examples)| {
        examples.map(move |(title, _)| [group, title].map(widgets::menu_literal).join("/"))
    });
    for (number, path) in paths.enumerate() {
        list.add(
            &path,
            Shortcut::None,
            MenuFlag::Normal,
            post.callback(Command::UseExample(number)),
        );
    }
    list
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
        let runs = event == enums::Event::KeyDown
            && app::event_key() == Key::Enter
            && app::is_event_command();
        if runs {
            post.command(Command::RunOrCancelQuery);
        }
        runs
    });
    editor
}
