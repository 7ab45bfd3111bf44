//! The SQL box: a query, run on a thread and a connection of its own, and its answer.

mod answer;
mod chart_view;
mod columns;
mod connection;
mod editor;
mod squares;
mod tables;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fltk::app;
use fltk::button::Button;
use fltk::enums::{self, Key, Shortcut};
use fltk::group::{Flex, Wizard};
use fltk::menu::{Choice, MenuFlag};
use fltk::prelude::{ButtonExt, GroupExt, InputExt, MenuExt, TableExt, WidgetBase, WidgetExt};

use self::answer::Answer;
pub use self::answer::sheet;
use self::chart_view::ChartView;
use self::connection::Connection;
use self::editor::Editor;
use crate::session::{GameId, Outsider, example_groups, example_queries};
use crate::store::{OfferedTable, Store};
use crate::variant::Variant;
use crate::window::board::light::Light;
use crate::window::geometry::Rect;
use crate::window::input::query::{Action, Tab};
use crate::window::input::{Command, Courier, Post};
use crate::window::widgets::grid::Grid;
use crate::window::widgets::linked_page::LinkedPage;
use crate::window::widgets::paint::Pen;
use crate::window::widgets::{self, CONTROL_HEIGHT, Text};

const TABS: [(Tab, &str); 3] =
    [(Tab::Rows, "Rows"), (Tab::Chart, "Chart"), (Tab::Tables, "Tables")];

/// From the pane's thread.
pub enum Event {
    Answered(Result<Answer, String>),
    Saved(Result<PathBuf, String>),
    Listed(Result<Vec<OfferedTable>, String>),
}

pub struct SqlPane {
    pub column: Flex,
    editor: Editor,
    examples: Choice,
    run: Button,
    save: Button,
    views: Wizard,
    grid: Grid,
    chart: ChartView,
    tables: LinkedPage,
    error: Text,
    footer: Flex,
    tabs: [Button; TABS.len()],
    tab: Tab,
    note: Text,
    answer: Arc<Answer>,
    /// The row of the answer that was last picked.
    chosen: Option<usize>,
    /// Whether the answer's squares are wanted on the board.
    is_lit: bool,
    /// Those squares, on the board that they were last worked out for.
    lights: Option<(Arc<Variant>, Vec<Option<Light>>)>,
    connection: Connection,
    is_running: bool,
    is_listing: bool,
    /// Whether the tables may have changed since they were listed.
    is_list_stale: bool,
}

impl SqlPane {
    pub fn new(db_path: &Path, post: &Courier<Event>) -> SqlPane {
        let mut column = widgets::column();
        step_by_key(&mut column, post);
        let editor = Editor::new(post);
        column.fixed(&editor.field, 76);
        let mut row = widgets::row();
        let examples = examples(post);
        let mut save = widgets::button("Save CSV…", post.callback(Command::SaveAnswer));
        save.deactivate();
        row.fixed(&save, 96);
        let mut run = widgets::main_button("Run", post.callback(Action::RunOrCancel));
        run.set_tooltip("Ctrl+Enter");
        row.fixed(&run, 76);
        row.end();
        column.fixed(&row, CONTROL_HEIGHT);

        let views = widgets::pages();
        let mut grid = Grid::new("Ask anything of the game's tables, or pick an example.");
        grid.on_pick({
            let post = post.clone();
            move |row, _| post.input(Action::Pick(row).into())
        });
        let (chart_page, tables) = (LinkedPage::new(post), LinkedPage::new(post));
        views.end();
        let mut error = Text::within(&mut column, 46, "", Pen::muted(12));
        error.frame.hide();

        let mut footer = widgets::row();
        let mut tab_row = widgets::row();
        tab_row.set_pad(0);
        let tabs = TABS.map(|(tab, title)| widgets::tab(title, post.callback(Action::Show(tab))));
        tabs.iter().for_each(|tab| tab.clone().set_visible_focus());
        tab_row.end();
        footer.fixed(&tab_row, 168);
        let note = Text::new("", Pen::muted(12));
        let chart = ChartView::new(chart_page, chart_view::axes(post));
        footer.end();
        column.fixed(&footer, CONTROL_HEIGHT - 2);
        column.end();
        let mut pane = SqlPane {
            column,
            editor,
            examples,
            run,
            save,
            views,
            grid,
            chart,
            tables,
            error,
            footer,
            tabs,
            tab: Tab::Rows,
            note,
            answer: Arc::default(),
            chosen: None,
            is_lit: false,
            lights: None,
            connection: Connection::new(db_path, post),
            is_running: false,
            is_listing: false,
            is_list_stale: true,
        };
        pane.show_tab(Tab::Rows);
        pane
    }

    pub fn take_focus(&mut self) {
        app::set_focus(&self.editor.field);
        widgets::select_all(&mut self.editor.field);
    }

    /// Gives the game and the ply to show, if a row that has them is picked.
    pub fn act(&mut self, action: Action) -> Option<(GameId, usize)> {
        match action {
            Action::RunOrCancel if self.is_running => self.cancel(),
            Action::RunOrCancel => self.run(),
            Action::UseExample(example) => self.run_example(example),
            Action::Show(tab) => self.show_tab(tab),
            Action::Insert(name) => self.editor.insert(&name),
            Action::Pick(row) => return self.pick(row),
            Action::Step(rows) => {
                return self.pick(self.chosen.map_or(Some(0), |row| row.checked_add_signed(rows))?);
            }
            Action::Redraw => self.chart.draw(),
        }
        None
    }

    /// Saves the answer on show, with any rows that there was no room to show.
    pub fn save(&mut self, path: PathBuf) {
        let (answer, db_path) = (Arc::clone(&self.answer), self.connection.db_path.clone());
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
        if self.is_running {
            self.connection.interrupt();
        }
    }

    /// Until the next answer, or until a row is picked.
    pub fn put_lights_out(&mut self) {
        self.is_lit = false;
    }

    /// What the answer lights on a game's board, by cell.
    pub fn lights(&mut self, variant: &Arc<Variant>) -> &[Option<Light>] {
        self.lights.take_if(|(lit, _)| !Arc::ptr_eq(lit, variant));
        let work_out = || squares::lights(&self.answer, self.chosen, &variant.rules.board);
        let (_, lights) = self.lights.get_or_insert_with(|| (Arc::clone(variant), work_out()));
        if self.is_lit { lights } else { &[] }
    }

    /// Has the tables listed again when they are next on show.
    pub fn forget_tables(&mut self) {
        self.is_list_stale = true;
    }

    /// Lists the tables, if they are on show and may have changed.
    pub fn keep_current(&mut self) {
        if self.tab != Tab::Tables || self.is_listing || !std::mem::take(&mut self.is_list_stale) {
            return;
        }
        let list = |it: &Outsider| Event::Listed(it.offered_tables().map_err(|it| it.to_string()));
        match self.connection.start(list) {
            Ok(()) => self.is_listing = true,
            Err(error) => self.take(Event::Listed(Err(error.to_string()))),
        }
    }

    pub fn controls(&self) -> Vec<(String, Rect)> {
        let news = if self.error.frame.visible() { &self.error.frame } else { &self.note.frame };
        let mut controls = vec![
            (format!("sql:{}", news.label()), widgets::area(news)),
            ("choice:Examples".to_owned(), widgets::area(&self.examples)),
            (format!("button:{}", self.save.label()), widgets::area(&self.save)),
            (format!("query:{}", self.editor.field.value()), widgets::area(&self.editor.field)),
        ];
        let tabs = TABS.iter().zip(&self.tabs);
        controls.extend(tabs.map(|((_, title), tab)| (format!("tab:{title}"), widgets::area(tab))));
        controls.extend(match self.tab {
            Tab::Rows => self.grid.controls("answer"),
            Tab::Chart => self.chart.controls(),
            Tab::Tables => self.tables.controls("name"),
        });
        controls
    }

    pub fn take(&mut self, event: Event) {
        let news = match event {
            Event::Listed(listed) => {
                self.is_listing = false;
                return match listed {
                    Ok(listed) => self.tables.show(move |draft| tables::set_out(draft, &listed)),
                    Err(error) => self.tables.say(format!("The tables cannot be listed: {error}.")),
                };
            }
            Event::Saved(saved) => saved.map(|path| format!("Saved {}", path.display())),
            Event::Answered(answer) => {
                let news = answer.as_ref().map(Answer::summary).map_err(String::clone);
                self.show_answer(answer.unwrap_or_default());
                news
            }
        };
        self.set_running(false);
        self.tell(news.as_deref().map_err(String::as_str));
    }

    fn run_example(&mut self, example: usize) {
        if let Some((_, sql)) = example_queries().nth(example) {
            self.editor.field.set_value(sql);
            self.editor.field.set_position(0).ok();
            if !self.is_running {
                self.run();
            }
        }
    }

    fn run(&mut self) {
        let sql = self.editor.field.value();
        self.start("Running…", move |outsider| {
            Event::Answered(Answer::to(sql, outsider).map_err(|error| error.to_string()))
        });
    }

    fn show_answer(&mut self, answer: Answer) {
        (self.answer, self.is_list_stale) = (Arc::new(answer), true);
        self.choose(None);
        self.grid.table.set_row_position(0);
        self.grid.show(self.answer.sheet());
        self.chart.take(&self.answer);
        let stays = !self.answer.has_columns() || self.tab == Tab::Chart && self.chart.has_chart();
        self.show_tab(if stays { self.tab } else { Tab::Rows });
    }

    fn pick(&mut self, row: usize) -> Option<(GameId, usize)> {
        let position = self.answer.kinds.position(self.answer.rows.get(row)?);
        self.choose(Some(row));
        position
    }

    fn choose(&mut self, row: Option<usize>) {
        (self.chosen, self.is_lit, self.lights) = (row, true, None);
        self.grid.choose_row(row);
    }

    fn show_tab(&mut self, tab: Tab) {
        self.tab = tab;
        for (button, (own, _)) in self.tabs.iter_mut().zip(TABS) {
            button.set_value(own == tab);
        }
        match tab {
            Tab::Rows => self.views.set_current_widget(&self.grid.table),
            Tab::Chart => self.views.set_current_widget(&self.chart.page.page.scroll),
            Tab::Tables => self.views.set_current_widget(&self.tables.page.scroll),
        }
        let has_axes = tab == Tab::Chart && self.chart.has_chart();
        widgets::set_visible(&mut self.chart.axes, has_axes);
        widgets::set_visible(&mut self.note.frame, !has_axes);
        self.footer.layout();
        self.column.redraw();
    }

    fn set_running(&mut self, is_running: bool) {
        self.is_running = is_running;
        self.run.set_label(if is_running { "Cancel" } else { "Run" });
        widgets::set_enabled(&mut self.save, !is_running && self.answer.has_columns());
    }

    fn tell(&mut self, news: Result<&str, &str>) {
        self.note.set(news.unwrap_or_default());
        self.error.tell(news);
        widgets::set_visible(&mut self.error.frame, news.is_err());
        self.column.layout();
        self.column.redraw();
    }

    fn start(&mut self, doing: &str, work: impl FnOnce(&Outsider) -> Event + Send + 'static) {
        match self.connection.start(work) {
            Ok(()) => {
                self.set_running(true);
                self.tell(Ok(doing));
            }
            Err(error) => self.tell(Err(&error.to_string())),
        }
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
            post.callback(Action::UseExample(number)),
        );
    }
    list
}

/// F3 goes through the rows wherever the keyboard is, since a picked row gives that to the board.
fn step_by_key(pane: &mut Flex, post: &Post) {
    let post = post.clone();
    pane.handle(move |_, event| {
        let steps = event == enums::Event::Shortcut && app::event_key() == Key::F3;
        if steps {
            post.input(Action::Step(if app::is_event_shift() { -1 } else { 1 }).into());
        }
        steps
    });
}
