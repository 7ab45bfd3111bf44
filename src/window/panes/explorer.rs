//! The Explorer pane: the moves that stored games played from the position on show, how each
//! scored, and the games themselves.

use fltk::enums::{Align, Color};
use indicatif::HumanCount;
use itertools::Itertools;

use crate::prose::counted;
use crate::session::{ListedGame, local_day};
use crate::window::archive::findings::{Findings, find};
use crate::window::archive::librarian::{Librarian, Topic};
use crate::window::archive::{Action, Event, bare_result};
use crate::window::board::state::{BoardState, Subject};
use crate::window::geometry::Rect;
use crate::window::input::Post;
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::linked_page::{Draft, LinkedPage};
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{mix, on_board, palette};

const ROW: i32 = 22;

pub struct ExplorerPane {
    pub page: LinkedPage,
    /// The position that was last asked about.
    subject: Option<Subject>,
}

impl ExplorerPane {
    pub fn new(post: &Post) -> ExplorerPane {
        ExplorerPane { page: LinkedPage::new(post), subject: None }
    }

    pub fn show(&mut self, state: &BoardState, librarian: &mut Librarian) {
        let subject = state.subject();
        if self.subject.replace(subject) == Some(subject) {
            return;
        }
        // The old page stays until the new one comes, but its moves belong to another position.
        self.page.drop_links();
        match state.game().cloned() {
            None => self.page.say("No game can have reached this position.".to_owned()),
            Some(game) => librarian.ask(Topic::Position, move |session| {
                Ok(Event::Explored(subject, find(session, &game).map_err(|it| it.to_string())))
            }),
        }
    }

    /// Has the position looked up again when it is next on show.
    pub fn forget(&mut self) {
        self.subject = None;
    }

    pub fn take(&mut self, subject: Subject, findings: Result<Findings, String>) {
        match findings {
            _ if self.subject != Some(subject) => return,
            Ok(findings) if findings.games == 0 => {
                self.page.say("No game in this file reached this position.".to_owned())
            }
            Ok(findings) => self.page.show(move |draft| findings.set_out(draft)),
            Err(error) => self.page.say(format!("The position cannot be looked up: {error}.")),
        }
        self.page.page.reveal(0, 0);
    }
}

impl Findings {
    fn set_out(&self, draft: &mut Draft) {
        let outcomes = self.outcomes(self.sides.iter().map(String::as_str).collect(), "draw");
        let titles = ["Move".to_owned(), "Games".to_owned(), outcomes.join(" · ")];
        if !self.moves.is_empty() {
            let row = draft.row(ROW);
            draft.flow.put(row, move |row| {
                for (title, place) in titles.iter().zip(columns(row)) {
                    Pen::muted(12).write(title, place, Align::Left);
                }
            });
        }
        for mv in &self.moves {
            let (row, san, count) =
                (draft.row(ROW), mv.san.clone(), HumanCount(mv.games as u64).to_string());
            let counts = self.outcomes(mv.wins.clone(), mv.draws);
            let name = format!("{san} {count} {}", counts.iter().join("/"));
            draft.link(name, row, Action::Explore(mv.name.clone()));
            draft.flow.put(row, move |row| {
                let [left, middle, right] = columns(row);
                let pen = Pen::bold(TEXT_SIZE).coloured(palette().accent);
                pen.shrunk_for(&san, left.w - 4).write(&san, left, Align::Left);
                Pen::plain(TEXT_SIZE).write(&count, middle, Align::Left);
                draw_bar(&counts, right.inset(0, 3));
            });
        }
        draft.row(6);
        let listed = self.latest.len();
        let which = (listed < self.games).then(|| format!(". The last {listed} stored:"));
        let heading = format!("{} reached this position", counted(self.games, "game"));
        draft.write(&(heading + &which.unwrap_or_default()), Pen::bold(12));
        self.latest.iter().for_each(|(game, plies)| set_out_game(draft, game, *plies));
    }

    /// Something for each side and for a draw, which goes between two sides and after more.
    fn outcomes<T>(&self, mut sides: Vec<T>, draw: T) -> Vec<T> {
        sides.truncate(self.sides.len());
        sides.insert(if sides.len() == 2 { 1 } else { sides.len() }, draw);
        sides
    }
}

fn set_out_game(draft: &mut Draft, game: &ListedGame, plies: usize) {
    let row = draft.row(ROW);
    draft.link(format!("game {}", game.id), row, Action::Visit(game.id, plies));
    let result = bare_result(game);
    let (players, day) = (game.players.join(" – "), local_day(&game.started_at));
    draft.flow.put(row, move |row| {
        let (left, rest) = row.split_left(row.w - 150);
        let (middle, right) = rest.split_left(80);
        Pen::plain(12).coloured(palette().accent).write(&players, left, Align::Left);
        Pen::muted(11).write(&result, middle.inset(3, 0), Align::Left);
        Pen::muted(11).write(&day, right, Align::Left);
    });
}

/// Room for the move, its count and its results.
fn columns(row: Rect) -> [Rect; 3] {
    let (left, rest) = row.split_left(row.w * 22 / 100);
    let (middle, right) = rest.split_left(66);
    [left, middle, right]
}

/// Shares of the finished games, from light to dark.
fn draw_bar(counts: &[usize], area: Rect) {
    let (colours, total) = (on_board(), counts.iter().sum::<usize>());
    if total == 0 {
        return Pen::muted(11).write("no result yet", area, Align::Left);
    }
    paint::fill(area, colours.muted);
    let (area, mut before) = (area.inset(1, 1), 0);
    let edge = |count: usize| area.x + (area.w as usize * count / total) as i32;
    for (index, &count) in counts.iter().enumerate() {
        let darkness = 0.85 * index as f32 / (counts.len() - 1) as f32;
        let part = Rect { x: edge(before), w: edge(before + count) - edge(before), ..area };
        paint::fill(part, mix(colours.card, colours.ink, darkness * darkness / 0.85));
        let ink: Color = if darkness > 0.6 { colours.card } else { colours.ink };
        let (pen, text) =
            (Pen::plain(10).coloured(ink), format!("{}%", (100 * count + total / 2) / total));
        if pen.width(&text) + 2 <= part.w {
            pen.write(&text, part, Align::Center);
        }
        before += count;
    }
}
