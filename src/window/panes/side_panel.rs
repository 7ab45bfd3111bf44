//! Beside the board: the game's title, the status, a piece's card, the move list with its buttons, and the panes.

use std::path::Path;

use fltk::button::Button;
use fltk::draw::LineStyle;
use fltk::frame::Frame;
use fltk::group::{Flex, Wizard};
use fltk::prelude::{ButtonExt, GroupExt, WidgetBase, WidgetExt};
use itertools::Itertools;

use super::analysis::AnalysisPane;
use super::explorer::ExplorerPane;
use super::notes::NotesPane;
use super::piece_card::{self, Card, PieceCard};
use super::review::ReviewPane;
use super::sql;
use super::sql::SqlPane;
use super::table::TablePane;
use crate::session::{SCORE_TERMS, ScoredMove};
use crate::window::board::state::{BoardState, Standing};
use crate::window::board::status_bar::{self, StatusBar};
use crate::window::geometry::Rect;
use crate::window::input::{Aid, Browse, Command, Courier, Divider, Page, Pane, Post};
use crate::window::tree::MoveList;
use crate::window::widgets::grid::{Grid, GridCell, Sheet, Tone};
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self, CONTROL_HEIGHT, TEXT_SIZE, Text, divider};

pub const PANES: [(Pane, &str); 7] = [
    (Pane::Table, "Table"),
    (Pane::Candidates, "Candidates"),
    (Pane::Sql, "SQL"),
    (Pane::Analysis, "Analysis"),
    (Pane::Explorer, "Explorer"),
    (Pane::Review, "Review"),
    (Pane::Notes, "Notes"),
];

/// The pane's share of the room that it has with the move list, in percent.
const PANE_PERCENT: i32 = 52;
const SQL_PERCENT: i32 = 78;
/// Neither is made lower than this.
const LOWEST: i32 = 60;
const PAD: i32 = 4;
const HIDER_WIDTH: i32 = 22;

pub struct SidePanel {
    pub column: Flex,
    title: Text,
    pub status_bar: StatusBar,
    pub card: PieceCard,
    pub moves: MoveList,
    pub opening: Text,
    undo: Button,
    redo: Button,
    divider: Frame,
    tab_row: Flex,
    hider: Button,
    tabs: Vec<Button>,
    panes: Wizard,
    /// The one on show, unless it is hidden.
    pane: Pane,
    /// The pane's share of the room, in percent, if the person has chosen one.
    pub share: Option<i32>,
    pub table: TablePane,
    candidates: Grid,
    pub sql: SqlPane,
    pub analysis: AnalysisPane,
    pub explorer: ExplorerPane,
    pub review: ReviewPane,
    pub notes: NotesPane,
}

impl SidePanel {
    pub fn new(db_path: &Path, pane: Pane, post: &Courier<sql::Event>) -> SidePanel {
        let mut column = widgets::column();
        let title = title_row(&mut column, post);
        column.set_pad(PAD);
        let status_bar = StatusBar::new(post);
        let card = PieceCard::new();
        column.fixed(&card.frame, piece_card::HEIGHT);
        let moves = MoveList::new(post);
        let mut opening = Text::within(&mut column, 16, "", Pen::muted(TEXT_SIZE));
        opening.frame.hide();
        let (undo, redo) = button_row(&mut column, post);
        let divider = divider::new(Divider::Pane, post);
        column.fixed(&divider, PAD);
        let mut row = widgets::row();
        row.set_pad(0);
        let tab = |&(pane, title)| widgets::tab(title, post.callback(Command::ShowPane(pane)));
        let tabs = PANES.iter().map(tab).collect();
        let hider = hider(post);
        row.fixed(&hider, HIDER_WIDTH);
        row.end();
        column.fixed(&row, CONTROL_HEIGHT - 4);
        let panes = widgets::pages();
        let table = TablePane::new();
        let candidates = Grid::new(
            "When the computer moves, the moves it weighed are listed here. They are kept for its \
             latest move only, and Undo clears them.",
        );
        let sql = SqlPane::new(db_path, post);
        let analysis = AnalysisPane::new(post);
        let (explorer, review) = (ExplorerPane::new(post), ReviewPane::new(post));
        let notes = NotesPane::new(post);
        panes.end();
        column.end();
        let mut panel = SidePanel {
            column,
            title,
            status_bar,
            divider,
            hider,
            share: None,
            card,
            moves,
            opening,
            undo,
            redo,
            tab_row: row,
            tabs,
            panes,
            pane,
            table,
            candidates,
            sql,
            analysis,
            explorer,
            review,
            notes,
        };
        panel.show_pane(pane);
        panel
    }

    /// The panes have one share of the height, so that the tabs stay where they are. Only a query
    /// and its answer need more.
    pub fn arrange(&mut self) {
        // Each tab has the width of its title, and an equal share of what is left.
        let widths = PANES.map(|(_, title)| Pen::plain(TEXT_SIZE).width(title));
        let spare =
            (self.column.w() - HIDER_WIDTH - widths.iter().sum::<i32>()) / PANES.len() as i32;
        for (tab, width) in self.tabs.iter().zip(widths).take(PANES.len() - 1) {
            self.tab_row.fixed(tab, width + spare);
        }
        self.column.fixed(&self.status_bar.group, status_bar::height(self.column.w()));
        self.column.layout();
        let room = self.shared_room();
        let usual = if self.pane == Pane::Sql { SQL_PERCENT } else { PANE_PERCENT };
        let wanted = room * self.share.unwrap_or(usual).clamp(0, 100) / 100;
        self.column.fixed(&self.panes, wanted.min(room - LOWEST).max(LOWEST));
        self.column.layout();
        self.column.redraw();
    }

    /// The height of the move list, its opening and the pane together.
    fn shared_room(&self) -> i32 {
        let opening = if self.opening.frame.visible() { self.opening.frame.h() + PAD } else { 0 };
        self.moves.page.page.scroll.h()
            + opening
            + if self.panes.visible() { self.panes.h() } else { 0 }
    }

    /// The pane's share if its divider is dragged to a height in the window.
    pub fn share_at(&self, y: i32) -> i32 {
        ((self.panes.h() + self.divider.y() - y) * 100 / self.shared_room().max(1)).clamp(0, 100)
    }

    /// The pane on show.
    pub fn pane(&self) -> Option<Pane> {
        self.panes.visible().then_some(self.pane)
    }

    pub fn hide_pane(&mut self) {
        self.tabs.iter_mut().for_each(|tab| tab.set_value(false));
        self.hider.set_value(true);
        self.panes.hide();
        self.divider.hide();
        self.arrange();
    }

    pub fn controls(&self) -> impl Iterator<Item = (String, Rect)> {
        let pane = self.pane().map_or("none".to_owned(), |pane| format!("{pane:?}"));
        let own = [
            (format!("pane:{pane}"), widgets::area(&self.panes)),
            ("divider:pane".to_owned(), widgets::area(&self.divider)),
            ("hider:".to_owned(), widgets::area(&self.hider)),
            ("list:".to_owned(), widgets::area(&self.moves.page.page.scroll)),
        ];
        own.into_iter().chain(self.moves.controls())
    }

    pub fn show_card(&mut self, card: Option<Card>) {
        let comes_or_goes = card.is_some() != self.card.shown().is_some();
        self.card.show(card);
        if comes_or_goes {
            self.arrange();
        }
    }

    pub fn show_pane(&mut self, pane: Pane) {
        self.pane = pane;
        self.hider.set_value(false);
        self.panes.show();
        self.divider.show();
        self.arrange();
        for (tab, (own, _)) in self.tabs.iter_mut().zip(PANES) {
            tab.set_value(own == pane);
        }
        match pane {
            Pane::Table => self.panes.set_current_widget(&self.table.column),
            Pane::Candidates => self.panes.set_current_widget(&self.candidates.table),
            Pane::Sql => self.panes.set_current_widget(&self.sql.column),
            Pane::Analysis => self.panes.set_current_widget(&self.analysis.page.page.scroll),
            Pane::Explorer => self.panes.set_current_widget(&self.explorer.page.page.scroll),
            Pane::Review => self.panes.set_current_widget(&self.review.column),
            Pane::Notes => self.panes.set_current_widget(&self.notes.column),
        }
        self.tab_row.redraw();
        self.panes.redraw();
    }

    pub fn focus_pane(&mut self) {
        match self.pane {
            Pane::Sql => self.sql.take_focus(),
            Pane::Explorer => self.explorer.page.take_focus(),
            Pane::Review => self.review.take_focus(),
            Pane::Notes => self.notes.take_focus(),
            Pane::Table => drop(self.table.grid.table.take_focus()),
            Pane::Analysis => self.analysis.page.take_focus(),
            Pane::Candidates => drop(self.panes.take_focus()),
        }
    }

    pub fn show(&mut self, state: &BoardState) {
        let snapshot = &state.snapshot;
        let (title, is_in_play) =
            (&snapshot.variant.about.title, state.standing == Standing::InPlay);
        self.title.set(&match state.standing {
            Standing::InPlay => title.clone(),
            Standing::Stored => format!("Game {}", snapshot.id),
            Standing::Practice => "Practice".to_owned(),
        });
        let opening = snapshot.opening_at(state.plies_of_the_game());
        self.show_opening(opening.iter().flat_map(|it| it.eco.iter().chain([&it.name])).join(" "));
        let has_way = |is_back| state.history.way(is_back, &state.tree).is_some();
        widgets::set_enabled(&mut self.undo, is_in_play && snapshot.can_undo() || has_way(true));
        widgets::set_enabled(&mut self.redo, is_in_play && snapshot.can_redo() || has_way(false));
        self.table.show(state);
        self.candidates.show(candidates(&snapshot.scores));
    }

    /// Its line takes room from the foot of the move list, so that no move or button shifts.
    fn show_opening(&mut self, name: String) {
        self.opening.set(&name);
        if self.opening.frame.visible() == name.is_empty() {
            widgets::set_visible(&mut self.opening.frame, !name.is_empty());
            self.column.layout();
            self.column.redraw();
        }
    }
}

fn title_row(column: &mut Flex, post: &Post) -> Text {
    let mut row = widgets::row();
    let title = Text::new("", Pen::bold(19));
    for (label, page, width) in [
        ("Rules", Page::Rules, 58),
        ("Design", Page::Designer, 66),
        ("New game", Page::NewGame, 90),
    ] {
        let mut button = widgets::button(label, post.callback(Command::Show(page)));
        // These have keys of their own, and Tab is to lead from the board to a question's answers.
        button.clear_visible_focus();
        row.fixed(&button, width);
    }
    row.end();
    column.fixed(&row, CONTROL_HEIGHT);
    title
}

/// Gives the Undo and Redo buttons.
fn button_row(column: &mut Flex, post: &Post) -> (Button, Button) {
    let mut row = widgets::row();
    row.set_pad(4);
    for (step, direction, to_the_end, tip) in [
        (Browse::Start, -1, true, "The start (Home)"),
        (Browse::Back, -1, false, "One move back (Left)"),
        (Browse::Forward, 1, false, "One move on (Right)"),
        (Browse::Present, 1, true, "The last move (End)"),
    ] {
        let mut button = widgets::button("", post.callback(Command::Browse(step)));
        button.set_tooltip(tip);
        button.draw(move |button| draw_chevron(button, direction, to_the_end));
        row.fixed(&button, 34);
    }
    row.fixed(&Frame::default(), 8);
    let undo = widgets::button("Undo", post.callback(Command::Undo));
    let redo = widgets::button("Redo", post.callback(Command::Redo));
    widgets::button("Hint", post.callback(Command::Aid(Aid::Hint)));
    widgets::button("Flip", post.callback(Command::Flip));
    row.end();
    column.fixed(&row, CONTROL_HEIGHT);
    (undo, redo)
}

/// The button at the end of the tabs. Its value is whether the pane is hidden.
fn hider(post: &Post) -> Button {
    let mut hider = Button::default();
    hider.set_callback(post.callback(Command::TogglePane));
    hider.set_tooltip("Hide the pane, or show it again (F9)");
    hider.clear_visible_focus();
    hider.super_draw(false);
    hider.draw(|hider| {
        let (area, way) = (widgets::area(hider), if hider.value() { -1 } else { 1 });
        let tip = area.centre().moved(0, 2 * way);
        paint::fill(area, palette().paper);
        paint::line(
            &[tip.moved(-4, -4 * way), tip, tip.moved(4, -4 * way)],
            2,
            LineStyle::Solid,
            palette().muted,
        );
    });
    hider
}

fn draw_chevron(button: &Button, direction: i32, to_the_end: bool) {
    let tip = widgets::area(button).centre().moved(if to_the_end { 0 } else { 2 * direction }, 0);
    let arms = [tip.moved(-5 * direction, -5), tip, tip.moved(-5 * direction, 5)];
    widgets::draw_focus(button);
    paint::line(&arms, 2, LineStyle::Solid, palette().ink);
    if to_the_end {
        let bar = [tip.moved(4 * direction, -5), tip.moved(4 * direction, 5)];
        paint::line(&bar, 2, LineStyle::Solid, palette().ink);
    }
}

/// `move_score`, in hundredths of a pawn from the computer's side. The move played comes first, and
/// mere bounds last, since they may look better than they are.
fn candidates(scores: &[ScoredMove]) -> Sheet {
    if scores.is_empty() {
        return Sheet::default();
    }
    let titles = ["move", "score"].iter().chain(&SCORE_TERMS).chain(&["depth"]);
    let row = |scored: &ScoredMove| {
        let tone = if scored.chosen { Tone::Chosen } else { Tone::Plain };
        let bound = if scored.exact { "" } else { "≤" };
        let numbers = std::iter::once(format!("{bound}{}", scored.score))
            .chain(scored.terms.map(|term| term.to_string()));
        let texts =
            std::iter::once(scored.san.clone()).chain(numbers).chain([scored.depth.to_string()]);
        texts.map(|text| GridCell::new(text, tone)).collect()
    };
    Sheet {
        columns: titles.map(|title| title.replace('_', " ")).collect(),
        rows: scores
            .iter()
            .sorted_by_key(|scored| (!scored.chosen, !scored.exact))
            .map(row)
            .collect(),
        ..Sheet::default()
    }
}
