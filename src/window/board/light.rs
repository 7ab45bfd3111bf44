//! A cell that is lit because a query's answer names it.

use fltk::draw::LineStyle;
use fltk::enums::{Align, Color};

use super::layout::Layout;
use crate::board::{Cell, Shape};
use crate::window::geometry::Rect;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{mix, on_board};

#[derive(Clone, PartialEq)]
pub struct Light {
    /// From 0 for the answer's least number to 1 for its greatest.
    pub strength: f32,
    /// The number, if there is one.
    pub figure: String,
    /// Whether it is of the row that is chosen.
    pub is_chosen: bool,
}

impl Light {
    /// The same on a dark cell as on a light one, so that shades can be compared.
    pub fn colour(&self) -> Color {
        mix(on_board().card, on_board().ice, 0.1 + 0.9 * self.strength)
    }

    /// What goes over the piece, whose picture may hide the colour.
    pub fn draw_over(&self, layout: &Layout, cell: Cell) {
        let colours = on_board();
        let (inset, width, ink) =
            if self.is_chosen { (2, 3, colours.ink) } else { (0, 1, colours.ice) };
        paint::outline(&layout.corners(cell, inset), width, LineStyle::Solid, ink);
        let stand = layout.stand(cell);
        let pen = Pen::bold(10).coloured(colours.ink).shrunk_for(&self.figure, stand.w - 4);
        let width = pen.width(&self.figure) + 4;
        if !self.figure.is_empty() && width + 2 <= stand.w {
            // A hexagon has no corner to spare.
            let is_hexagon = layout.shape == Shape::Hexagons;
            let x = if is_hexagon { stand.centre().x - width / 2 } else { stand.x + 2 };
            let tag = Rect::new(x, stand.y + 2, width, pen.size + 2);
            paint::rounded(tag, 3, colours.card);
            pen.write(&self.figure, tag, Align::Center);
        }
    }
}
