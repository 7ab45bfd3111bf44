//! A board of hexagons, seen from any of its six sides.

use super::{LABEL_ROOM, Labels, Layout};
use crate::board::{Board, Cell, Vector};
use crate::window::board::view::View;
use crate::window::geometry::{Point, Rect};

impl Layout {
    /// A hexagon is four `quarter`s wide and two `half`s high, so that whole numbers tile exactly.
    pub(super) fn place_hexagons(&mut self, board: &Board, area: Rect, view: View, labels: Labels) {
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
