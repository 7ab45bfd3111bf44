//! The Review pane: the score graph, how each side played, and its mistakes with the better move.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use fltk::app;
use fltk::button::Button;
use fltk::enums::{Align, Event};
use fltk::frame::Frame;
use fltk::group::Flex;
use fltk::menu::Choice;
use fltk::prelude::{GroupExt, MenuExt, WidgetBase, WidgetExt};

use super::graph::{self, Graph};
use crate::opponent::Level;
use crate::session::{Review, Snapshot};
use crate::window::archive::Action;
use crate::window::board::state::{BoardState, Edition};
use crate::window::geometry::Rect;
use crate::window::input::Post;
use crate::window::input::practice::{self, Course};
use crate::window::widgets::linked_page::{Draft, LinkedPage};
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self, CONTROL_HEIGHT, TEXT_SIZE};

const EFFORTS: [(&str, u8); 4] = [
    ("A glance (level 3)", 3),
    ("A quick look (level 5)", 5),
    ("A careful look (level 7)", 7),
    ("A deep look (level 9)", 9),
];

const INVITATION: &str = "Review has the computer go through this game. It draws the score after \
                          each move, and lists the mistakes with a better move for each.";

pub struct ReviewPane {
    pub column: Flex,
    effort: Choice,
    start: Button,
    learn: Button,
    graph: Frame,
    list: LinkedPage,
    post: Post,
    edition: Option<Edition>,
    /// The plies of the game, and how many of them are on show.
    plies: Rc<Cell<(usize, usize)>>,
}

impl ReviewPane {
    pub fn new(post: &Post) -> ReviewPane {
        let mut column = widgets::column();
        column.set_pad(4);
        let mut row = widgets::row();
        let mut effort = widgets::choice(EFFORTS.map(|(title, _)| title));
        effort.set_value(2);
        let start = widgets::main_button("Review", post.callback(Action::Review));
        row.fixed(&start, 80);
        let mut learn =
            widgets::button("Learn", post.callback(practice::Action::Begin(Course::Mistakes)));
        learn.set_tooltip("Learn from your mistakes: find a better move for each");
        row.fixed(&learn, 70);
        row.end();
        column.fixed(&row, CONTROL_HEIGHT);
        let (mut graph, plies) = (Frame::default(), Rc::<Cell<(usize, usize)>>::default());
        graph.handle({
            let (post, plies) = (post.clone(), Rc::clone(&plies));
            move |graph, event| {
                let is_click = matches!(event, Event::Push | Event::Drag);
                if is_click {
                    let ply = graph::ply_at(app::event_x(), widgets::area(graph), plies.get().0);
                    post.input(Action::GoTo(ply).into());
                }
                is_click
            }
        });
        column.fixed(&graph, 76);
        let list = LinkedPage::new(post);
        column.end();
        ReviewPane {
            column,
            effort,
            start,
            learn,
            graph,
            list,
            post: post.clone(),
            edition: None,
            plies,
        }
    }

    /// Gives the keyboard to the mistakes, or to the button that would find them.
    pub fn take_focus(&mut self) {
        match self.list.has_links() {
            true => self.list.take_focus(),
            false => drop(self.start.take_focus()),
        }
    }

    pub fn level(&self) -> Level {
        let effort = EFFORTS.get(self.effort.value() as usize);
        effort.and_then(|&(_, level)| Level::new(level)).unwrap_or_default()
    }

    pub fn show(&mut self, state: &BoardState, is_reviewing: bool) {
        let (label, action) =
            if is_reviewing { ("Cancel", Action::CancelJob) } else { ("Review", Action::Review) };
        if self.start.label() != label {
            self.start.set_label(label);
            self.start.set_callback(self.post.callback(action));
        }
        let plies = (state.snapshot.log.len(), state.plies_of_the_game());
        let has_moved = self.plies.replace(plies) != plies;
        let is_new = self.edition.replace(state.edition()) != Some(state.edition());
        if is_new {
            let (game, review) = (Arc::clone(&state.snapshot), Arc::clone(&state.review));
            let plies = Rc::clone(&self.plies);
            self.list.show(move |draft| set_out(draft, &game, &review, &plies));
        }
        if is_new || has_moved {
            let graph = Graph::new(&state.snapshot, &state.review.moves, state.plies_of_the_game());
            self.graph.draw(move |frame| graph.draw(widgets::area(frame)));
            self.graph.redraw();
            self.list.reveal(Action::GoTo(state.plies_of_the_game()));
        }
    }

    pub fn controls(&self) -> Vec<(String, Rect)> {
        let mut controls = self.list.controls("review");
        controls.push(("graph:".to_owned(), widgets::area(&self.graph)));
        controls.push(("choice:Effort".to_owned(), widgets::area(&self.effort)));
        controls.push((format!("button:{}", self.start.label()), widgets::area(&self.start)));
        controls.push(("button:Learn".to_owned(), widgets::area(&self.learn)));
        controls
    }
}

fn set_out(draft: &mut Draft, game: &Snapshot, review: &Review, plies: &Rc<Cell<(usize, usize)>>) {
    if review.moves.is_empty() {
        return draft.write(INVITATION, Pen::muted(TEXT_SIZE));
    }
    let names = game.rules().sides.iter().map(|side| Pen::bold(12).width(&side.name));
    let indent = names.max().unwrap_or(0).min(draft.column.w / 3) + 8;
    for side in game.rules().players() {
        let (name, (left, right)) =
            (game.rules().side(side).name.clone(), draft.column.split_left(indent));
        draft
            .flow
            .put(Rect { h: 18, ..left }, move |at| Pen::bold(12).write(&name, at, Align::Left));
        let summary = review.summary(game, side);
        draft.column.y = draft.flow.write(&summary, Pen::plain(12), right).y;
    }
    draft.row(6);
    for review in &review.moves {
        let Some((judgement, ply)) = review.judgement.zip(game.ply(review.ply)) else { continue };
        let (row, number) = (draft.row(22), review.ply as usize);
        let played = format!("{}{}", ply.numbered(game.rules()), judgement.sign());
        let better = format!("better {}", review.best_san);
        let [to, from] = game.scores_in_words(review);
        let line = review.best_line.split(' ').map(String::from).collect();
        draft.link(&played, row, Action::GoTo(number));
        draft.link(&better, columns(row)[2], Action::TryLine(number - 1, line));
        let plies = Rc::clone(plies);
        draft.flow.put(row, move |row| {
            if plies.get().1 == number {
                paint::rounded(row.inset(-4, 0), 4, palette().chosen);
            }
            let cells = [
                (&played, Pen::bold(TEXT_SIZE).coloured(graph::colour_of(judgement))),
                (&format!("{from} → {to}"), Pen::muted(12)),
                (&better, Pen::plain(TEXT_SIZE).coloured(palette().accent)),
            ];
            for ((text, pen), place) in cells.into_iter().zip(columns(row)) {
                pen.shrunk_for(text, place.w - 4).write(text, place, Align::Left);
            }
        });
    }
}

/// Room for the move, the scores and the better move.
fn columns(row: Rect) -> [Rect; 3] {
    let (played, rest) = row.split_left(row.w * 32 / 100);
    let (scores, better) = rest.split_left(rest.w * 55 / 100);
    [played, scores, better]
}
