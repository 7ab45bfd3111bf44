//! Drawing a board's lines. Each cell draws its own share, so that it can be redrawn alone.

use fltk::draw::{self, LineStyle};
use fltk::enums::Color;

use super::layout::Layout;
use crate::board::{Board, Cell};
use crate::variant::{Crossing, Ruling, Variant};
use crate::window::geometry::{Point, Rect};
use crate::window::widgets::paint;

/// Cells of at least this width have bold lines.
const BOLD_FROM: i32 = 80;
/// Narrower cells have no room for ticks.
const TICKS_FROM: i32 = 28;

/// A game's lines, on a board that has been laid out.
#[derive(Clone, Copy)]
pub struct RuledBoard<'a> {
    pub ruling: &'a Ruling,
    pub board: &'a Board,
    pub layout: &'a Layout,
}

impl<'a> RuledBoard<'a> {
    pub fn of_game(variant: &'a Variant, layout: &'a Layout) -> RuledBoard<'a> {
        RuledBoard { ruling: &variant.look.ruling, board: &variant.rules.board, layout }
    }

    pub fn draw_lines(self, cell: Cell, colour: Color) {
        let (strokes, bounds) = (self.strokes(cell), self.layout.bounds(cell));
        if strokes.is_empty() {
            return;
        }
        let width = if bounds.w < BOLD_FROM { 1 } else { 2 };
        draw::push_clip(bounds.x, bounds.y, bounds.w, bounds.h);
        for [from, to] in strokes {
            // A filled box stays sharp, where a smoothed line would blur.
            if from.x == to.x || from.y == to.y {
                let [from, to] = [from, to].map(|end| Rect::around(end, width, width));
                paint::fill(from.union(to), colour);
            } else {
                paint::line(&[from, to], width, LineStyle::Solid, colour);
            }
        }
        draw::pop_clip();
    }

    /// The ends of the straight lines that may show in a cell. They can reach beyond it.
    fn strokes(self, cell: Cell) -> Vec<[Point; 2]> {
        let (place, bounds) = (self.board.place(cell), self.layout.bounds(cell));
        let neighbours = self.ruling.grid.get(&place).into_iter().flatten();
        let grid = neighbours.filter_map(|&to| Some([bounds.centre(), self.point(to)?]));
        let lines = self.ruling.lines.iter();
        let lines = lines.filter_map(|&[from, to]| Some([self.point(from)?, self.point(to)?]));
        let lines = lines
            .map(|line| if self.ruling.has_crossings() { line } else { across(line, bounds.w) });
        let corners = self.ruling.ticks.get(&place).filter(|_| bounds.w >= TICKS_FROM);
        let corners = corners.into_iter().flatten().filter_map(|&to| self.point(to));
        grid.chain(lines.filter(|&line| passes_near(line, bounds)))
            .chain(corners.flat_map(|towards| tick(bounds, towards)))
            .collect()
    }

    /// None if the designer's board has shrunk since its game was last compiled.
    fn point(self, (file, rank): Crossing) -> Option<Point> {
        self.board.at(file, rank).map(|cell| self.layout.bounds(cell).centre())
    }
}

/// A line between the middles of two squares of a size, drawn out to their far edges.
fn across([from, to]: [Point; 2], size: i32) -> [Point; 2] {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let [x, y] = [dx, dy].map(|way| way * (size / 2 - 1) / dx.abs().max(dy.abs()).max(1));
    [from.moved(-x, -y), to.moved(x, y)]
}

/// A line that only grazes a cell's corner counts, or it would be nicked there.
fn passes_near([from, to]: [Point; 2], cell: Rect) -> bool {
    let span = Rect::around(from, 1, 1).union(Rect::around(to, 1, 1));
    let (dx, dy) = ((to.x - from.x) as f32, (to.y - from.y) as f32);
    let (x, y) = ((cell.centre().x - from.x) as f32, (cell.centre().y - from.y) as f32);
    span.overlaps(cell) && (dx * y - dy * x).abs() <= cell.w as f32 * dx.hypot(dy)
}

/// The two arms of a small right angle beside a cell's centre, which opens towards a point.
fn tick(cell: Rect, towards: Point) -> [[Point; 2]; 2] {
    let (centre, gap, arm) = (cell.centre(), cell.w / 14, cell.w / 8);
    let (dx, dy) = ((towards.x - centre.x).signum(), (towards.y - centre.y).signum());
    let corner = centre.moved(dx * gap, dy * gap);
    [[corner, corner.moved(dx * arm, 0)], [corner, corner.moved(0, dy * arm)]]
}

#[cfg(test)]
mod tests {
    use super::{Layout, Rect, RuledBoard, Variant};
    use crate::window::board::layout::Labels;

    /// How many strokes each of some cells of xiangqi has, on a board of a size.
    fn strokes<const N: usize>(size: i32, flipped: bool, cells: [&str; N]) -> [usize; N] {
        let game = Variant::load("xiangqi").unwrap();
        let board = &game.rules.board;
        let layout = Layout::new(board, Rect::new(0, 0, size, size), flipped, Labels::None);
        let ruled = RuledBoard::of_game(&game, &layout);
        cells.map(|name| ruled.strokes(board.cell(name).unwrap()).len())
    }

    #[test]
    fn a_cell_draws_only_the_lines_that_come_near_it_from_either_seat() {
        for flipped in [false, true] {
            assert_eq!(strokes(600, flipped, ["a1", "b2", "b5", "d1", "e2"]), [2, 4, 3, 4, 6]);
        }
    }

    #[test]
    fn ticks_stay_inside_the_grid_and_are_left_off_a_small_board() {
        assert_eq!(strokes(600, false, ["b3", "a4"]), [4 + 8, 3 + 4]);
        assert_eq!(strokes(200, false, ["b3", "a4"]), [4, 3]);
    }
}
