//! The drawing of the board that is searched by, with each side's pieces under it to choose from.

use fltk::enums::Align;
use itertools::Itertools;

use crate::board::{Cell, Side};
use crate::tables::Piece;
use crate::window::board::layout::{Labels, Layout};
use crate::window::board::view::View;
use crate::window::geometry::{Point, Rect};
use crate::window::picker::{Miniature, draw_on_plinth};
use crate::window::widgets::GAP;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;

const LARGEST_PIECE: i32 = 46;
const SMALLEST_PIECE: i32 = 12;

#[derive(Clone, Copy)]
pub enum Target {
    Cell(Cell),
    Piece(Piece),
}

pub struct PatternBoard {
    pub look: Miniature,
    /// What each side may have.
    armies: Vec<Vec<Piece>>,
}

impl PatternBoard {
    pub fn new(look: Miniature) -> PatternBoard {
        let rules = &look.variant.rules;
        let army = |side: Side| {
            let kinds = rules.kinds().filter(|&kind| match rules.kind(kind).neutral {
                true => side == Side::FIRST,
                false => rules.may_have(side, kind),
            });
            kinds.map(|kind| Piece::new(side, kind)).collect()
        };
        PatternBoard { armies: rules.sides().map(army).collect(), look }
    }

    pub fn first_piece(&self) -> Option<Piece> {
        self.armies.iter().flatten().next().copied()
    }

    pub fn targets(&self, area: Rect) -> Vec<(Target, Rect)> {
        let (layout, pieces) = self.arrange(area);
        let cells = self.look.variant.rules.board.cells();
        let cells = cells.map(|cell| (Target::Cell(cell), layout.stand(cell)));
        cells.chain(pieces.into_iter().map(|(it, place)| (Target::Piece(it), place))).collect()
    }

    pub fn target_at(&self, point: Point, area: Rect) -> Option<Target> {
        let (layout, pieces) = self.arrange(area);
        let piece = pieces.into_iter().find(|(_, place)| place.contains(point));
        piece.map(|(piece, _)| Target::Piece(piece)).or(layout.cell_at(point).map(Target::Cell))
    }

    pub fn draw(&self, placed: &[(Cell, Piece)], brush: Option<Piece>, area: Rect) {
        let (layout, pieces) = self.arrange(area);
        let piece_at = |cell| placed.iter().find(|it| it.0 == cell).map(|it| it.1);
        self.look.draw_board(&layout, piece_at);
        for label in &layout.labels {
            Pen::muted(10).write(&label.text, label.area.inset(-4, 0), Align::Center);
        }
        for (piece, place) in pieces {
            draw_on_plinth(&self.look.picture(piece), place.inset(1, 1));
            if brush == Some(piece) {
                paint::ring(place, palette().accent);
            }
        }
    }

    /// Each side begins a row. The pieces are as large as leaves the board most of the height.
    fn arrange(&self, area: Rect) -> (Layout, Vec<(Piece, Rect)>) {
        let rows = |size: i32| {
            let across = (area.w / size).max(1) as usize;
            self.armies.iter().flat_map(|army| army.chunks(across)).collect_vec()
        };
        let room = (area.h - area.w).max(area.h / 3) - GAP;
        let fits = |&size: &i32| rows(size).len() as i32 * size <= room;
        let size = (SMALLEST_PIECE..=LARGEST_PIECE).rev().find(fits).unwrap_or(SMALLEST_PIECE);
        let rows = rows(size);
        let (above, below) = area.split_top(area.h - rows.len() as i32 * size);
        let widest = rows.iter().map(|row| row.len() as i32).max().unwrap_or(0);
        let first = Rect::new(below.centre().x - widest * size / 2, below.y, size, size);
        let pieces = (0..).zip(rows).flat_map(|(y, row)| {
            (0..).zip(row).map(move |(x, &piece)| (piece, first.moved(x * size, y * size)))
        });
        let board = Rect { h: (above.h - GAP).max(area.h / 3), ..above };
        let layout = Layout::of_game(&self.look.variant, board, View::UPRIGHT, Labels::Algebraic);
        (layout, pieces.collect())
    }
}
