//! The page that lists the games in the file, to take one up again.

use chrono::{DateTime, Local};
use fltk::app;
use fltk::enums::Event;
use fltk::frame::Frame;
use fltk::group::Flex;
use fltk::prelude::{GroupExt, TableExt};

use super::grid::{Entry, Grid, Sheet, Tone};
use super::message::{Command, Page, Post};
use super::widgets::{self, CONTROL_HEIGHT};
use crate::session::{GameId, GameSummary};
use crate::variant;

pub struct GamesPage {
    pub page: Flex,
    grid: Grid,
    /// The newest first, with a built-in game's title in place of its name.
    games: Vec<GameSummary>,
    chosen: usize,
}

impl GamesPage {
    pub fn new(post: &Post) -> GamesPage {
        let mut page = widgets::page("Games in this file", post.callback(Command::OpenGame));
        let mut grid = Grid::new("");
        grid.on_pick({
            let post = post.clone();
            move |row, _| {
                post.command(Command::PointAtGame(row));
                if app::event() == Event::Released && app::event_clicks() {
                    post.command(Command::OpenGame);
                }
            }
        });
        let mut row = widgets::row();
        Frame::default();
        row.fixed(&widgets::button("Cancel", post.callback(Command::Show(Page::Board))), 110);
        let open = widgets::main_button("Open", post.callback(Command::OpenGame));
        row.fixed(&open, 110);
        row.end();
        page.fixed(&row, CONTROL_HEIGHT);
        page.end();
        GamesPage { page, grid, games: Vec::new(), chosen: 0 }
    }

    pub fn take_focus(&mut self) {
        app::set_focus(&self.grid.table);
    }

    pub fn show(&mut self, mut games: Vec<GameSummary>) {
        games.reverse();
        let built_in = variant::built_in();
        for game in &mut games {
            if let Some(listing) = built_in.iter().find(|listing| listing.name == game.variant) {
                game.variant.clone_from(&listing.about.title);
            }
        }
        let current = games.iter().position(|game| game.current).unwrap_or(0);
        self.games = games;
        self.point_at(current);
    }

    pub fn point_at(&mut self, row: usize) {
        self.chosen = row;
        let columns =
            ["Game", "Variant", "Players", "Plies", "Result", "Started"].map(String::from).to_vec();
        let rows = self.games.iter().enumerate().map(|(index, game)| {
            let tone = if index == row { Tone::Chosen } else { Tone::Plain };
            describe(game).map(|text| Entry::new(text, tone)).to_vec()
        });
        self.grid.show(Sheet { columns, rows: rows.collect() });
        self.grid.table.set_selection(row as i32, 0, row as i32, 0);
    }

    pub fn chosen(&self) -> Option<GameId> {
        self.games.get(self.chosen).map(|game| game.id)
    }
}

fn describe(game: &GameSummary) -> [String; 6] {
    let started =
        game.started_at.as_deref().and_then(|time| DateTime::parse_from_rfc3339(time).ok());
    [
        game.id.to_string(),
        game.variant.clone(),
        game.players.join(" – "),
        game.plies.to_string(),
        game.result(),
        started
            .map(|time| time.with_timezone(&Local).format("%Y-%m-%d %H:%M").to_string())
            .unwrap_or_default(),
    ]
}
