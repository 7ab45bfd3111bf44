//! The page that lists the games in the file. It holds the numbers of all that pass the filters,
//! in order, and asks for the rest of only those rows that are near the view.

mod asking;
mod filters;
mod list;
mod listing;
mod marks;
mod pattern;
mod pattern_board;

use std::collections::HashMap;
use std::sync::Arc;

use fltk::app;
use fltk::button::Button;
use fltk::group::Flex;
use fltk::prelude::{GroupExt, WidgetExt};
use indicatif::HumanCount;

use self::filters::Filters;
use self::list::{List, Row, View};
use self::listing::Found;
pub use self::listing::Listing;
use self::marks::Marks;
use self::pattern::PatternPanel;
use super::Event;
use super::librarian::{Librarian, Topic};
use crate::archive::Format;
use crate::prose::counted;
use crate::session::{GameId, GameOrder, ListedGame, SortKey, local_day};
use crate::window::geometry::Rect;
pub use crate::window::input::list::{Action, Marking};
use crate::window::input::{Command, Input, Page, Post};
use crate::window::widgets::paint::Pen;
use crate::window::widgets::{self, CONTROL_HEIGHT, TEXT_SIZE, Text};

/// How many rows beyond the view, each way, are kept ready.
const SPARE_ROWS: usize = 60;

/// How much of the page's width the board takes, while it is open.
const BOARD_PERCENT: i32 = 31;

pub struct Browser {
    pub page: Flex,
    filters: Filters,
    body: Flex,
    pattern: PatternPanel,
    /// The variant whose board was last asked for.
    board_wanted: Option<String>,
    list: List,
    note: Text,
    buttons: Flex,
    /// Takes the place of the buttons.
    confirmation: Flex,
    question: Text,
    named_buttons: Vec<(Button, Input)>,
    order: GameOrder,
    ids: Vec<GameId>,
    total: usize,
    /// Where the pieces stood in the games listed, if they were found by pieces.
    found: Option<Arc<Found>>,
    /// The same, unless the file has changed since.
    reusable: Option<Arc<Found>>,
    is_listing: bool,
    /// Whether the file has changed since the list was asked for.
    is_stale: bool,
    /// Whether the list to come only follows such a change, so that the selection is to stay.
    keeps_view: bool,
    /// What is wrong with the filters, or has failed.
    complaint: Option<String>,
    top: usize,
    marks: Marks,
    /// The game to select and show once the list has come.
    sought: Option<GameId>,
    rows: HashMap<GameId, ListedGame>,
    /// The stretch of the list whose rows have been asked for.
    asked: std::ops::Range<usize>,
    /// The games that the question is about.
    doomed: Vec<GameId>,
    /// Built-in games' titles, by name.
    titles: HashMap<String, String>,
}

impl Browser {
    pub fn new(post: &Post) -> Browser {
        let mut page = widgets::page("Games in this file", post.callback(Action::Open));
        let filters = Filters::new(post);
        page.fixed(&filters.row, filters::HEIGHT);
        let body = widgets::row();
        let (pattern, list) = (PatternPanel::new(post), List::new(post));
        body.end();
        let note = Text::within(&mut page, 18, "", Pen::muted(TEXT_SIZE));
        let mut named_buttons = Vec::new();
        let mut button = |row: &mut Flex, label: &str, input: Input| {
            let is_main = input == Action::Open.into() || input == Action::Keep.into();
            let make = if is_main { widgets::main_button } else { widgets::button };
            let button = make(label, post.callback(input.clone()));
            let pen = if is_main { Pen::bold } else { Pen::plain };
            row.fixed(&button, pen(TEXT_SIZE).width(label).max(52) + 18);
            named_buttons.push((button, input));
        };

        let mut buttons = widgets::row();
        button(&mut buttons, "Import…", super::Action::Import.into());
        button(&mut buttons, "Select all", Action::MarkAll.into());
        button(&mut buttons, "Export PGN…", Action::Export(Format::Pgn).into());
        button(&mut buttons, "Export CSV…", Action::Export(Format::Csv).into());
        button(&mut buttons, "Export list…", Action::Export(Format::CsvPerGame).into());
        button(&mut buttons, "Delete…", Action::AskToDelete.into());
        fltk::frame::Frame::default();
        button(&mut buttons, "Back", Command::Show(Page::Board).into());
        button(&mut buttons, "Resume", Action::Resume.into());
        button(&mut buttons, "Open", Action::Open.into());
        buttons.end();
        page.fixed(&buttons, CONTROL_HEIGHT);

        let mut confirmation = widgets::row();
        let mut question = Text::new("", Pen::bold(TEXT_SIZE + 1));
        question.tell(Err(""));
        button(&mut confirmation, "Delete for good", Action::Delete.into());
        button(&mut confirmation, "Keep", Action::Keep.into());
        confirmation.end();
        confirmation.hide();
        page.fixed(&confirmation, CONTROL_HEIGHT);
        page.end();
        Browser {
            page,
            filters,
            body,
            pattern,
            board_wanted: None,
            list,
            note,
            buttons,
            confirmation,
            question,
            named_buttons,
            order: GameOrder::default(),
            ids: Vec::new(),
            total: 0,
            found: None,
            reusable: None,
            is_listing: false,
            is_stale: false,
            keeps_view: false,
            complaint: None,
            top: 0,
            marks: Marks::default(),
            sought: None,
            rows: HashMap::new(),
            asked: 0..0,
            doomed: Vec::new(),
            titles: HashMap::new(),
        }
    }

    pub fn take_focus(&mut self) {
        app::set_focus(&self.list.canvas);
    }

    pub fn arrange(&mut self) {
        self.body.fixed(&self.pattern.column, self.page.w() * BOARD_PERCENT / 100);
        self.page.layout();
        self.body.layout();
        self.pattern.column.layout();
    }

    /// Deals with what concerns only the page itself.
    pub fn act(&mut self, action: Action, librarian: &mut Librarian) {
        let last = self.ids.len().saturating_sub(1);
        let moved = |from: usize, rows: i32| from.saturating_add_signed(rows as isize).min(last);
        self.doomed.clear();
        match action {
            Action::Filter => self.search(librarian),
            Action::ClearFilters => {
                self.filters.clear();
                self.pattern.clear();
                self.search(librarian);
            }
            Action::Sort(key) => {
                self.order = order_after_click(self.order, key);
                self.search(librarian);
            }
            Action::ToggleBoard => self.toggle_board(librarian),
            Action::Place { at, erases } => self.place(at, erases, librarian),
            Action::SortBeside(columns) => {
                if let Some(key) = list::key_beside(self.order.key, columns) {
                    self.act(Action::Sort(key), librarian);
                }
            }
            Action::Click(row, marking) if self.top + row < self.ids.len() => {
                self.marks.mark(self.top + row, marking)
            }
            Action::Click(..) => self.marks = Marks::default(),
            Action::Step(rows, marking) if !self.ids.is_empty() => {
                let marking = if marking == Marking::UpTo { marking } else { Marking::Only };
                self.go_to(moved(self.marks.cursor, rows), marking);
            }
            Action::MarkAll => self.marks.rows = (0..self.ids.len()).collect(),
            Action::Scroll(rows) => self.top = moved(self.top, rows),
            Action::ScrollTo(top) => self.top = top,
            Action::AskToDelete => self.doomed = self.marked(),
            _ => {}
        }
    }

    pub fn take_rows(&mut self, rows: Vec<ListedGame>) {
        self.rows = rows.into_iter().map(|row| (row.id, row)).collect();
    }

    pub fn complain(&mut self, complaint: String) {
        self.complaint = Some(complaint);
    }

    /// The selected game, if there is just one and no question is open.
    pub fn chosen(&self) -> Option<GameId> {
        self.ids.get(self.marks.only()?).copied().filter(|_| self.doomed.is_empty())
    }

    /// The selected games, in the list's order.
    pub fn marked(&self) -> Vec<GameId> {
        self.marks.rows.iter().filter_map(|&row| self.ids.get(row).copied()).collect()
    }

    /// Closes the question, and gives the games that it was about.
    pub fn take_doomed(&mut self) -> Vec<GameId> {
        std::mem::take(&mut self.doomed)
    }

    /// Brings the widgets into line, and asks for rows that are about to be needed.
    pub fn show(&mut self, current: Option<GameId>, librarian: &mut Librarian) {
        self.follow_the_file(librarian);
        let (room, length) = (self.list.room(), self.ids.len());
        self.top = self.top.min(length.saturating_sub(room));
        let in_view = self.top..(self.top + room).min(length);
        if in_view.start < self.asked.start || in_view.end > self.asked.end {
            self.asked =
                self.top.saturating_sub(SPARE_ROWS)..(in_view.end + SPARE_ROWS).min(length);
            let ids = self.ids[self.asked.clone()].to_vec();
            librarian.ask(Topic::Rows, move |session| Ok(Event::Described(session.listed(&ids)?)));
        }
        let row = |at: usize| Row {
            cells: self.cells(self.ids[at]),
            is_marked: self.marks.rows.contains(&at),
            is_current: Some(self.ids[at]) == current,
        };
        let excuse =
            if self.is_searching() { "Looking…" } else { "No game passes these filters." };
        let (rows, excuse) = (in_view.map(row).collect(), excuse.to_owned());
        let (order, is_narrow) = (self.order, self.pattern.is_open());
        self.list.show(View { order, rows, top: self.top, length, excuse, is_narrow });
        let count = self.count();
        self.note.tell(self.complaint.as_deref().map_or(Ok(&count), Err));
        self.show_buttons(current);
    }

    pub fn controls(&self) -> Vec<(String, Rect)> {
        let buttons = self.named_buttons.iter().map(|(button, _)| button);
        let buttons = buttons.filter(|button| button.visible_r() && button.active());
        let mut controls = self.list.controls();
        controls.extend(self.filters.controls());
        controls.extend(self.pattern.controls());
        controls.extend(buttons.map(|it| (format!("button:{}", it.label()), widgets::area(it))));
        controls
            .push((format!("note:{}", self.note.frame.label()), widgets::area(&self.note.frame)));
        controls
    }

    fn go_to(&mut self, row: usize, marking: Marking) {
        self.marks.mark(row, marking);
        self.top = self.top.clamp((row + 1).saturating_sub(self.list.room()), row);
    }

    /// "1,204 of 200,000 games, 3 selected"
    fn count(&self) -> String {
        if self.is_searching() && self.pattern.pieces().is_some() {
            return "Looking…".to_owned();
        }
        let listed = match self.ids.len() {
            length if length == self.total => counted(length, "game"),
            length => format!("{} of {}", HumanCount(length as u64), counted(self.total, "game")),
        };
        let opens = self.is_searched_by_pieces() && !self.ids.is_empty();
        let advice =
            if opens { ". A click opens a game where the pieces first stood so" } else { "" };
        format!("{listed}, {} selected{advice}", HumanCount(self.marks.rows.len() as u64))
    }

    fn show_buttons(&mut self, current: Option<GameId>) {
        let marked = self.marks.rows.len();
        for (button, input) in &mut self.named_buttons {
            let Input::Command(Command::Archive(super::Action::List(action))) = input else {
                continue;
            };
            let is_enabled = match action {
                Action::Open | Action::Resume => marked == 1,
                Action::Export(_) | Action::AskToDelete => marked > 0,
                _ => true,
            };
            widgets::set_enabled(button, is_enabled);
        }
        let what = match self.doomed[..] {
            [only] if Some(only) == current => format!("game {only}, which is in play"),
            [only] => format!("game {only}"),
            _ if current.is_some_and(|current| self.doomed.contains(&current)) => {
                format!("{}, with the one in play", counted(self.doomed.len(), "game"))
            }
            _ => counted(self.doomed.len(), "game"),
        };
        self.question.set(&format!("Delete {what}? This cannot be undone."));
        if self.confirmation.visible() == self.doomed.is_empty() {
            widgets::set_visible(&mut self.confirmation, !self.doomed.is_empty());
            widgets::set_visible(&mut self.buttons, self.doomed.is_empty());
            self.page.layout();
            self.page.redraw();
            self.take_focus();
        }
    }

    /// Only the number, until the rest has come.
    fn cells(&self, id: GameId) -> [String; list::COLUMNS.len()] {
        let Some(game) = self.rows.get(&id) else {
            return std::array::from_fn(|at| if at == 0 { id.to_string() } else { String::new() });
        };
        let (first, others) = game.players.split_at(game.players.len().min(1));
        [
            id.to_string(),
            local_day(&game.started_at),
            self.titles.get(&game.variant).unwrap_or(&game.variant).clone(),
            first.concat(),
            others.join(", "),
            if self.pattern.is_open() { super::bare_result(game) } else { game.result.clone() },
            self.ply_found(id).map_or(game.plies.clone(), |ply| format!("{ply} of {}", game.plies)),
            game.event.clone(),
            game.opening.clone(),
        ]
    }
}

/// A second click turns the order round. Numbers and dates begin with the greatest.
fn order_after_click(order: GameOrder, key: SortKey) -> GameOrder {
    let greatest_first = matches!(key, SortKey::Id | SortKey::Date | SortKey::Plies);
    GameOrder { key, descending: if order.key == key { !order.descending } else { greatest_first } }
}
