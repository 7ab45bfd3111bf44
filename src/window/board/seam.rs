//! Where a board that wraps is joined.

use fltk::draw::LineStyle;
use itertools::Itertools;

use super::layout::Layout;
use crate::board::{Board, Cell, Shape, Vector};
use crate::window::geometry::Point;
use crate::window::widgets::paint;
use crate::window::widgets::palette::palette;

/// The edge of a cell that is joined to the far side of the board.
#[derive(Clone)]
pub struct Seam {
    /// Clockwise round the cell.
    ends: [Point; 2],
}

impl Seam {
    /// The edges past which a step comes on at the other side. `turn` turns a direction as
    /// the layout is turned.
    pub fn all(board: &Board, layout: &Layout, turn: impl Fn(Point) -> Point) -> Vec<Seam> {
        if !board.axes().iter().any(|axis| axis.wraps) {
            return Vec::new();
        }
        // A hexagon's height is counted in half cells.
        let across = if board.shape() == Shape::Hexagons { 17 } else { 10 };
        let seam = |(cell, step): (Cell, Vector)| {
            let way = Point::new(across * i32::from(step.x()), -10 * i32::from(step.y()));
            let way = turn(way);
            let ahead = |point: Point| point.x * way.x + point.y * way.y;
            let [from, to] =
                [cell, board.step(cell, step)?].map(|cell| layout.bounds(cell).centre());
            let edges = layout.corners(cell, 0).into_iter().circular_tuple_windows();
            let (a, b) = edges.max_by_key(|&(a, b)| ahead(a) + ahead(b))?;
            (way != Point::default() && ahead(to) <= ahead(from)).then_some(Seam { ends: [a, b] })
        };
        board.cells().cartesian_product(board.orthogonals()).filter_map(seam).collect()
    }

    /// An edge that is joined is stitched, with an arrow that leads off the board.
    pub fn draw(&self) {
        let [a, b] = self.ends;
        paint::line(&[a, b], 5, LineStyle::Solid, palette().paper);
        paint::line(&[a, b], 3, LineStyle::Dash, palette().accent);
        // Opposite edges have their arrows at the same ends, between the labels.
        let point = std::cmp::min_by_key(a, b, |end| (end.y, end.x)).axes([a, b]);
        paint::polygon(&[point(-5.0, 6.0), point(0.0, 12.0), point(5.0, 6.0)], palette().accent);
    }
}
