//! Beside the list: a board on which to place the pieces to search for. What is placed lives in a
//! field under it, as text, so that it can be typed too.

use std::rc::Rc;

use fltk::app::{self, MouseButton};
use fltk::enums::Event;
use fltk::frame::Frame;
use fltk::group::Flex;
use fltk::input::Input;
use fltk::prelude::{GroupExt, InputExt, WidgetBase, WidgetExt};
use itertools::Itertools;

use super::pattern_board::{PatternBoard, Target};
use super::{Action, filters};
use crate::archive::piece_on_cell;
use crate::board::Cell;
use crate::tables::Piece;
use crate::window::geometry::{Point, Rect};
use crate::window::input::Post;
use crate::window::picker::Miniature;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self, CONTROL_HEIGHT, Text};

pub struct PatternPanel {
    pub column: Flex,
    canvas: Frame,
    hint: Text,
    field: Input,
    /// None until a game's rules have come.
    board: Option<Rc<PatternBoard>>,
    /// The piece that a click puts down.
    brush: Option<Piece>,
}

impl PatternPanel {
    pub fn new(post: &Post) -> PatternPanel {
        let mut column = widgets::column();
        let mut canvas = Frame::default();
        canvas.handle({
            let post = post.clone();
            move |_, event| {
                if event == Event::Push {
                    let at = Point::new(app::event_x(), app::event_y());
                    let erases = app::event_button() != MouseButton::Left as i32;
                    post.input(Action::Place { at, erases }.into());
                }
                event == Event::Push
            }
        });
        let hint = Text::within(&mut column, CONTROL_HEIGHT, "", Pen::muted(12));
        let mut field = filters::field("Pieces and their squares: W Knight d5, B Pawn d6", post);
        field.set_maximum_size(4000);
        column.fixed(&field, CONTROL_HEIGHT);
        column.end();
        column.hide();
        PatternPanel { column, canvas, hint, field, board: None, brush: None }
    }

    pub fn is_open(&self) -> bool {
        self.column.visible()
    }

    /// What to search for, if anything.
    pub fn pieces(&self) -> Option<String> {
        let pieces = entries(&self.field.value()).join(", ");
        (self.is_open() && !pieces.is_empty()).then_some(pieces)
    }

    pub fn clear(&mut self) {
        self.field.set_value("");
    }

    pub fn set_board(&mut self, look: Option<Miniature>) {
        self.board = look.map(|look| Rc::new(PatternBoard::new(look)));
        self.brush = self.board.as_ref().and_then(|board| board.first_piece());
        self.draw();
    }

    /// Takes up a piece or puts one down, and says whether there is something else to search for.
    /// A click on the piece that would be put down takes it off.
    pub fn click(&mut self, at: Point, erases: bool) -> bool {
        let Some(board) = self.board.clone() else { return false };
        let (rules, text) = (&board.look.variant.rules, self.field.value());
        match board.target_at(at, widgets::area(&self.canvas)) {
            Some(Target::Piece(piece)) => self.brush = Some(piece),
            Some(Target::Cell(cell)) => {
                let is_here =
                    |entry: &&str| piece_on_cell(rules, entry).is_some_and(|it| it.0 == cell);
                let old =
                    entries(&text).find(is_here).and_then(|entry| piece_on_cell(rules, entry));
                let new = self.brush.filter(|&piece| !erases && old != Some((cell, piece)));
                let new =
                    new.map(|it| format!("{} {}", rules.piece_text(it), rules.board.name(cell)));
                let kept = entries(&text).filter(|entry| !is_here(entry));
                self.field.set_value(&kept.chain(new.as_deref()).join(", "));
            }
            None => {}
        }
        self.draw();
        self.field.value() != text
    }

    /// Brings the board into line with the field.
    pub fn draw(&mut self) {
        let (board, brush, placed) = (self.board.clone(), self.brush, self.placed());
        let title =
            board.as_ref().zip(brush).map(|(it, piece)| it.look.variant.rules.title_of(piece));
        let hint = |title| format!("Click where the {title} stands. A second click takes it off.");
        self.hint.set(&title.map(hint).unwrap_or_default());
        self.canvas.draw(move |canvas| {
            paint::fill(widgets::area(canvas), palette().paper);
            board.iter().for_each(|board| board.draw(&placed, brush, widgets::area(canvas)));
        });
        self.canvas.redraw();
    }

    pub fn controls(&self) -> Vec<(String, Rect)> {
        let Some(board) = self.board.as_ref().filter(|_| self.is_open()) else { return Vec::new() };
        let (rules, placed) = (&board.look.variant.rules, self.placed());
        let control = |(target, place)| match target {
            Target::Piece(piece) => (format!("brush:{};", rules.piece_text(piece)), place),
            Target::Cell(cell) => {
                let here = placed.iter().filter(|it| it.0 == cell).map(|it| rules.piece_text(it.1));
                (format!("square:{};{}", rules.board.name(cell), here.format(",")), place)
            }
        };
        let field = (format!("pieces:{};", self.field.value()), widgets::area(&self.field));
        board.targets(widgets::area(&self.canvas)).into_iter().map(control).chain([field]).collect()
    }

    fn placed(&self) -> Vec<(Cell, Piece)> {
        let Some(board) = &self.board else { return Vec::new() };
        entries(&self.field.value())
            .filter_map(|it| piece_on_cell(&board.look.variant.rules, it))
            .collect()
    }
}

fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}
