//! The cells of a board, under its pieces. The board in play, miniatures and the designer share them.

use fltk::draw::LineStyle;
use fltk::enums::Color;

use super::layout::Layout;
use super::ruling::RuledBoard;
use crate::board::{Cell, Shape};
use crate::tables::Rules;
use crate::window::geometry::Rect;
use crate::window::widgets::paint;
use crate::window::widgets::palette::{BoardColours, mix};

/// How the cells of a board look.
#[derive(Clone, Copy, PartialEq)]
pub struct Ground {
    pub colours: &'static BoardColours,
    /// Where all the squares are of one colour, lines part them, unless pieces stand on crossings.
    pub chequered: bool,
}

impl Ground {
    /// A cell's own colour, which is darker on a ring.
    pub fn colour(self, rules: &Rules, cell: Cell) -> Color {
        let colour = self.colours.cell(rules.board.shade(cell), self.chequered);
        let is_on_ring = rules.table.rules().iter().any(|rule| rule.avoids(cell));
        if is_on_ring { mix(colour, self.colours.edge(), 0.45) } else { colour }
    }

    /// Some cells, each in a colour, with a thin rim.
    pub fn draw(self, board: RuledBoard<'_>, cells: &[(Cell, Color)]) {
        cells.iter().for_each(|&(cell, _)| self.draw_rim(board.layout, cell, 1));
        cells.iter().for_each(|&(cell, colour)| self.draw_cell(board, cell, colour));
    }

    /// Goes under each cell and reaches a little beyond it, so that the rim goes round holes too.
    pub fn draw_rim(self, layout: &Layout, cell: Cell, width: i32) {
        let edge = self.colours.edge();
        match layout.shape {
            Shape::Squares => paint::fill(layout.bounds(cell).inset(-width, -width), edge),
            Shape::Hexagons => {
                paint::outline(&layout.corners(cell, 0), 2 * width + 1, LineStyle::Solid, edge)
            }
        }
    }

    /// A cell in a colour, with its share of the board's lines.
    pub fn draw_cell(self, board: RuledBoard<'_>, cell: Cell, colour: Color) {
        let (layout, is_borderless) =
            (board.layout, self.chequered || board.ruling.has_crossings());
        let (bounds, line) = (layout.bounds(cell), mix(colour, self.colours.edge(), 0.6));
        match layout.shape {
            Shape::Squares if is_borderless => paint::fill(bounds, colour),
            Shape::Squares => {
                paint::fill(bounds, line);
                paint::fill(Rect { w: bounds.w - 1, h: bounds.h - 1, ..bounds }, colour);
            }
            Shape::Hexagons => {
                let corners = layout.corners(cell, 0);
                paint::polygon(&corners, colour);
                paint::outline(&corners, 1, LineStyle::Solid, line);
            }
        }
        board.draw_lines(cell, mix(colour, self.colours.edge(), 0.9));
    }
}
