//! Where each cell of a board lies in a rectangle, and which cell is at a point.

mod free;
mod hexagons;
mod squares;

use itertools::Itertools;

pub use self::free::Canvas;
use super::view::View;
use crate::board::{Board, Cell, Shape};
use crate::variant::Variant;
use crate::window::geometry::{Point, Rect};

/// What the axes of a board are called, in order.
pub const AXIS_NAMES: [&str; 6] = ["x", "y", "z", "u", "v", "w"];

/// The room for a row or column of labels.
const LABEL_ROOM: i32 = 20;

/// The room on each side of a board that has labels.
pub const MARGIN: i32 = LABEL_ROOM + 2;

/// Which labels stand round the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    None,
    /// Files below and ranks at the left.
    Algebraic,
    /// Also shogi's own: files numbered from the right above, ranks lettered from the top at the right.
    Shogi,
}

/// A rank, a file or the title of a small board.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub area: Rect,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Part of the names that moves are written with.
    Coordinate,
    /// One of a game's traditional labels, which no move is written with.
    Traditional,
    Title,
}

/// A board fitted into a rectangle.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub shape: Shape,
    /// The box round each cell, in the board's order.
    boxes: Vec<(Cell, Rect)>,
    pub labels: Vec<Label>,
    /// For a board that is drawn as its rule file lays it out.
    pub canvas: Option<Canvas>,
}

impl Layout {
    /// The largest drawing of `board` that fits in the middle of `area`. A flipped board is seen
    /// from the second side.
    pub fn new(board: &Board, area: Rect, flipped: bool, labels: Labels) -> Layout {
        Layout::seen(board, area, if flipped { View::FLIPPED } else { View::UPRIGHT }, labels)
    }

    /// A game's board as its author laid it out, or else by its ranks and files.
    pub fn of_game(variant: &Variant, area: Rect, view: View, labels: Labels) -> Layout {
        match variant.look.scenery.as_ref().filter(|scenery| !scenery.places.is_empty()) {
            Some(scenery) => Layout::free(scenery, area, view.is_flipped()),
            None => Layout::seen(&variant.rules.board, area, view, labels),
        }
    }

    /// As [`Layout::new`], from any seat.
    pub fn seen(board: &Board, area: Rect, view: View, labels: Labels) -> Layout {
        let (boxes, canvas) = (Vec::new(), None);
        let mut layout = Layout { shape: board.shape(), boxes, labels: Vec::new(), canvas };
        match (board.shape(), view.degrees()) {
            (Shape::Squares, 90 | 270) => layout.place_sideways(board, area, view, labels),
            (Shape::Squares, _) => layout.place_squares(board, area, view.is_flipped(), labels),
            (Shape::Hexagons, _) => layout.place_hexagons(board, area, view, labels),
        }
        layout.boxes.sort_by_key(|(cell, _)| cell.index());
        layout
    }

    /// The box round a cell.
    pub fn bounds(&self, cell: Cell) -> Rect {
        self.boxes[cell.index()].1
    }

    /// The box round all the cells.
    pub fn extent(&self) -> Rect {
        let cells = || self.boxes.iter().map(|&(_, bounds)| bounds).reduce(Rect::union);
        self.canvas.map(|canvas| canvas.frame).or_else(cells).unwrap_or_default()
    }

    /// The square in which a cell's piece is drawn.
    pub fn stand(&self, cell: Cell) -> Rect {
        let bounds = self.bounds(cell);
        let side = bounds.w.min(bounds.h);
        match self.shape {
            Shape::Squares => Rect::around(bounds.centre(), side, side),
            Shape::Hexagons => Rect::around(bounds.centre(), bounds.h * 9 / 10, bounds.h * 9 / 10),
        }
    }

    /// The corners of a cell, clockwise, drawn in by `inset`.
    pub fn corners(&self, cell: Cell, inset: i32) -> Vec<Point> {
        let area = self.bounds(cell).inset(inset, inset);
        if self.shape == Shape::Squares {
            return area.corners();
        }
        let (left, right, top, bottom) = (area.x, area.right(), area.y, area.bottom());
        let (shoulder, middle) = ((area.w + 2) / 4, area.centre().y);
        vec![
            Point::new(left + shoulder, top),
            Point::new(right - shoulder, top),
            Point::new(right, middle),
            Point::new(right - shoulder, bottom),
            Point::new(left + shoulder, bottom),
            Point::new(left, middle),
        ]
    }

    /// Whether a point is inside a cell's true shape.
    pub fn contains(&self, cell: Cell, point: Point) -> bool {
        let inside =
            |(a, b): (Point, Point)| (b.x - a.x) * (point.y - a.y) >= (b.y - a.y) * (point.x - a.x);
        self.bounds(cell).contains(point)
            && self.corners(cell, 0).into_iter().circular_tuple_windows().all(inside)
    }

    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        self.cells_at(point).next()
    }

    /// The cells under a point, the nearest first. A rule file's cells may overlap.
    pub fn cells_at(&self, point: Point) -> impl Iterator<Item = Cell> {
        let is_shown = self.canvas.is_none_or(|canvas| canvas.frame.contains(point));
        let under = self.boxes.iter().filter(|&&(cell, _)| is_shown && self.contains(cell, point));
        let distance = |to: Point| (to.x - point.x).abs() + (to.y - point.y).abs();
        under.sorted_by_key(|(_, bounds)| distance(bounds.centre())).map(|&(cell, _)| cell)
    }

    /// The nearest cell on the screen in a direction, across holes and gaps.
    pub fn next_cell(&self, from: Cell, direction: (i32, i32)) -> Option<Cell> {
        let whole = self.extent();
        let shown = self.boxes.iter().copied().filter(|(_, bounds)| whole.overlaps(*bounds));
        self.bounds(from).nearest(direction, shown)
    }

    fn label(&mut self, text: impl ToString, area: Rect) {
        self.label_as(Role::Coordinate, text, area);
    }

    fn label_as(&mut self, role: Role, text: impl ToString, area: Rect) {
        self.labels.push(Label { text: text.to_string(), area, role });
    }
}

/// A cell's coordinates from the axis `first` on, counted from 1: "z2 u1".
pub fn coordinates(board: &Board, cell: Cell, first: usize) -> String {
    let named = AXIS_NAMES.iter().zip(board.coordinates(cell)).skip(first);
    named.map(|(axis, place)| format!("{axis}{}", place + 1)).join(" ")
}

#[cfg(test)]
mod tests;
