//! Where each cell of a board lies in a rectangle: squares, holes, hexagons and sets of small boards.

mod free;

use itertools::Itertools;

pub use self::free::Canvas;
use super::geometry::{Point, Rect};
use super::view::View;
use crate::board::{Board, Cell, Shape, Vector};
use crate::variant::Variant;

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

    /// A flat board is a set of one small board.
    fn place_squares(&mut self, board: &Board, area: Rect, flipped: bool, labels: Labels) {
        let set = BoardSet::best(board, area, labels);
        let (rows, size) = (set.rows(), set.cell_size(area));
        let whole = Rect::around(area.centre(), set.width(size), set.height(size));
        for (across, up) in (0..set.across).cartesian_product(0..set.up) {
            let (column, row) = (across % set.columns, across / set.columns * set.up + up);
            let (column, row) = (turned(column, set.columns, flipped), turned(row, rows, !flipped));
            let frame = Rect::new(
                whole.x + column * (set.files * size + set.margin_x) + set.margin_x / 2,
                whole.y + row * (set.ranks * size + set.margin_y) + set.margin_y / 2,
                set.files * size,
                set.ranks * size,
            );
            let first = (across * set.files, up * set.ranks);
            self.place_small_board(board, first, frame, size, flipped, labels);
        }
    }

    /// A flat board turned a quarter, so that its files run across the screen.
    fn place_sideways(&mut self, board: &Board, area: Rect, view: View, labels: Labels) {
        let (files, ranks) = (board.files().len() as i32, board.ranks() as i32);
        let margin = if labels == Labels::None { 4 } else { 2 * MARGIN };
        let size = ((area.w - margin) / ranks).min((area.h - margin) / files).max(1);
        let frame = Rect::around(area.centre(), ranks * size, files * size);
        let is_anticlockwise = view.degrees() == 270;
        let x = |rank: usize| frame.x + turned(rank as i32, ranks, is_anticlockwise) * size;
        let y = |file: usize| frame.y + turned(file as i32, files, is_anticlockwise) * size;
        self.boxes.extend(board.cells().map(|cell| {
            let (file, rank) = board.place(cell);
            (cell, Rect::new(x(rank), y(file), size, size))
        }));
        if labels == Labels::None {
            return;
        }
        for rank in 0..board.ranks() {
            self.label(rank + 1, Rect::new(x(rank), frame.bottom() + 2, size, LABEL_ROOM - 2));
        }
        for (file, name) in board.files().iter().enumerate() {
            self.label(name, Rect::new(frame.x - LABEL_ROOM - 2, y(file), LABEL_ROOM, size));
        }
    }

    /// Places the cells from the file and rank `first` that fill `frame`.
    fn place_small_board(
        &mut self,
        board: &Board,
        first: (i32, i32),
        frame: Rect,
        size: i32,
        flipped: bool,
        labels: Labels,
    ) {
        let (files, ranks) = (frame.w / size, frame.h / size);
        let columns = (0..files)
            .map(|file| ((first.0 + file) as usize, frame.x + turned(file, files, flipped) * size));
        let rows = (0..ranks).map(|rank| {
            ((first.1 + rank) as usize, frame.y + turned(rank, ranks, !flipped) * size)
        });
        for ((file, x), (rank, y)) in columns.clone().cartesian_product(rows.clone()) {
            self.boxes.extend(board.at(file, rank).map(|cell| (cell, Rect::new(x, y, size, size))));
        }
        if labels == Labels::None {
            return;
        }
        let above = Rect::new(frame.x, frame.y - LABEL_ROOM - 1, frame.w, LABEL_ROOM);
        let shogi = labels == Labels::Shogi && board.axes().len() == 2;
        for (file, x) in columns {
            self.label(
                &board.files()[file],
                Rect::new(x, frame.bottom() + 2, size, LABEL_ROOM - 2),
            );
            if shogi {
                self.label_as(
                    Role::Traditional,
                    board.files().len() - file,
                    Rect { x, w: size, ..above },
                );
            }
        }
        for (rank, y) in rows {
            // Two digits would touch the rim.
            let x = frame.x - MARGIN - if rank >= 9 { 2 } else { 0 };
            self.label(rank + 1, Rect::new(x, y, LABEL_ROOM, size));
            if let Some(letter) = ('a'..='z').nth(board.ranks() - 1 - rank).filter(|_| shogi) {
                self.label_as(
                    Role::Traditional,
                    letter,
                    Rect::new(frame.right() + 2, y, LABEL_ROOM, size),
                );
            }
        }
        if let Some(cell) = board.at(first.0 as usize, first.1 as usize)
            && board.axes().len() > 2
        {
            let (text, area) = (coordinates(board, cell, 2), above.inset(-LABEL_ROOM - 2, 0));
            self.label_as(Role::Title, text, area);
        }
    }

    /// A hexagon is four `quarter`s wide and two `half`s high, so that whole numbers tile exactly.
    fn place_hexagons(&mut self, board: &Board, area: Rect, view: View, labels: Labels) {
        let spot = |cell: Cell| {
            let (place, first) = (board.coordinates(cell), board.coordinates(Cell::new(0)));
            let offset = Vector::flat(place[0] - first[0], place[1] - first[1]);
            let sixth = |v: Vector, _| Vector::flat((v.x() + v.y()) / 2, (v.y() - 3 * v.x()) / 2);
            let seen = (0..view.degrees() / 60).fold(offset, sixth);
            Point::new(seen.x().into(), (-seen.y()).into())
        };
        let dot = |cell: Cell| Rect::around(spot(cell), 0, 0);
        let span = board.cells().map(dot).reduce(Rect::union).unwrap_or_default();
        let margin = if labels == Labels::None { 2 } else { LABEL_ROOM };
        let room = area.inset(margin, margin);
        let (quarters, halves) = (3 * span.w + 4, span.h + 2);
        let root_three = 3_f32.sqrt();
        let half = (room.h / halves).min(((room.w / quarters) as f32 * root_three) as i32).max(2);
        let quarter = ((half as f32 / root_three).round() as i32).min(room.w / quarters).max(1);
        let whole = Rect::around(area.centre(), quarters * quarter, halves * half);
        for cell in board.cells() {
            let x = whole.x + (spot(cell).x - span.x) * 3 * quarter;
            let y = whole.y + (spot(cell).y - span.y) * half;
            self.boxes.push((cell, Rect::new(x, y, 4 * quarter, 2 * half)));
        }
        if labels != Labels::None {
            self.label_hexagons(board, view, quarter, half);
        }
    }

    /// Each file is named under its first cell, and each rank beyond both its ends.
    fn label_hexagons(&mut self, board: &Board, view: View, quarter: i32, half: i32) {
        let mut label = |text: String, cell: Option<Cell>, dx: i32, dy: i32| {
            let Some(cell) = cell else { return };
            let offset = view.turn(Point::new(dx, dy));
            let centre = self.bounds(cell).centre().moved(offset.x, offset.y);
            self.label(text, Rect::around(centre, LABEL_ROOM, LABEL_ROOM));
        };
        for (file, name) in board.files().iter().enumerate() {
            let lowest = (0..board.ranks()).find_map(|rank| board.at(file, rank));
            label(name.clone(), lowest, 0, half + LABEL_ROOM / 2);
        }
        let (dx, dy) = (quarter * 3 / 2 + LABEL_ROOM / 2 + 1, -half / 2 - LABEL_ROOM / 4);
        for rank in 0..board.ranks() {
            let cells = || (0..board.files().len()).filter_map(|file| board.at(file, rank));
            label((rank + 1).to_string(), cells().next(), -dx, dy);
            label((rank + 1).to_string(), cells().next_back(), dx, dy);
        }
    }
}

/// A cell's coordinates from the axis `first` on, counted from 1: "z2 u1".
pub fn coordinates(board: &Board, cell: Cell, first: usize) -> String {
    let named = AXIS_NAMES.iter().zip(board.coordinates(cell)).skip(first);
    named.map(|(axis, place)| format!("{axis}{}", place + 1)).join(" ")
}

fn turned(index: i32, count: i32, reverse: bool) -> i32 {
    if reverse { count - 1 - index } else { index }
}

/// The small boards of a board's first two axes. The unfolded grid has `across` by `up` of them;
/// a long row of them is folded into `columns`.
#[derive(Clone, Copy)]
struct BoardSet {
    files: i32,
    ranks: i32,
    across: i32,
    up: i32,
    columns: i32,
    margin_x: i32,
    margin_y: i32,
}

impl BoardSet {
    /// The folding that gives the largest cells.
    fn best(board: &Board, area: Rect, labels: Labels) -> BoardSet {
        let (all_files, all_ranks) = (board.files().len() as i32, board.ranks() as i32);
        let (files, ranks) = match board.axes() {
            [x, y, _, ..] => (x.size as i32, y.size as i32),
            _ => (all_files, all_ranks),
        };
        let (across, up) = (all_files / files, all_ranks / ranks);
        let (margin_x, margin_y) = match labels {
            Labels::None if across * up == 1 => (4, 4),
            Labels::None => (14, 14),
            _ => (2 * MARGIN, 2 * MARGIN),
        };
        let folded =
            |columns: i32| BoardSet { files, ranks, across, up, columns, margin_x, margin_y };
        (1..=across).map(folded).max_by_key(|set| set.cell_size(area)).unwrap_or(folded(1))
    }

    fn rows(self) -> i32 {
        (self.across + self.columns - 1) / self.columns * self.up
    }

    fn cell_size(self, area: Rect) -> i32 {
        let by_width = (area.w / self.columns - self.margin_x) / self.files;
        let by_height = (area.h / self.rows() - self.margin_y) / self.ranks;
        by_width.min(by_height).max(1)
    }

    fn width(self, cell_size: i32) -> i32 {
        self.columns * (self.files * cell_size + self.margin_x)
    }

    fn height(self, cell_size: i32) -> i32 {
        self.rows() * (self.ranks * cell_size + self.margin_y)
    }
}

#[cfg(test)]
mod tests;
