//! A small board that is only looked at: a start position, or the ground of a move diagram.

use std::sync::Arc;

use fltk::draw;
use fltk::enums::Color;
use itertools::Itertools;

use crate::board::Cell;
use crate::rules::Setup;
use crate::tables::Piece;
use crate::variant::Variant;
use crate::window::board::ground::Ground;
use crate::window::board::layout::{Labels, Layout};
use crate::window::board::marks::Mark;
use crate::window::board::ruling::RuledBoard;
use crate::window::board::seam::Seam;
use crate::window::board::view::View;
use crate::window::board::{backdrop, pictures};
use crate::window::geometry::Rect;
use crate::window::widgets::paint;
use crate::window::widgets::palette::{BoardColours, palette};

/// A game, and how its board and pieces look.
#[derive(Clone)]
pub struct Miniature {
    pub variant: Arc<Variant>,
    pub set: String,
    pub colours: &'static BoardColours,
}

impl Miniature {
    pub fn layout(&self, area: Rect) -> Layout {
        Layout::of_game(&self.variant, area, View::UPRIGHT, Labels::None)
    }

    pub fn draw_position(&self, setup: &Setup, area: Rect) {
        self.draw_board(&self.layout(area), |cell| setup.piece_at(cell));
    }

    pub fn draw_board(&self, layout: &Layout, piece_at: impl Fn(Cell) -> Option<Piece>) {
        let mut cells = self.variant.rules.board.cells().collect_vec();
        if let Some((scenery, canvas)) = self.variant.look.scenery.as_ref().zip(layout.canvas) {
            backdrop::draw(scenery, layout, &canvas, self.colours);
            cells = scenery.places.iter().map(|&(cell, _)| cell).collect();
        } else {
            let colours = cells.iter().map(|&cell| (cell, self.colour(cell)));
            self.draw_cells(layout, &colours.collect_vec());
        }
        let Rect { x, y, w, h } = layout.extent();
        draw::push_clip(x, y, w, h);
        for (cell, piece) in cells.into_iter().filter_map(|it| Some((it, piece_at(it)?))) {
            self.draw_piece(piece, pictures::place(&self.variant, layout, cell, piece, &self.set));
        }
        draw::pop_clip();
    }

    /// A position with arrows where its board wraps, for which it is drawn a little smaller.
    pub fn draw_with_seams(&self, setup: &Setup, area: Rect) {
        let board = &self.variant.rules.board;
        let room = if board.axes().iter().any(|axis| axis.wraps) { 12 } else { 0 };
        let area = area.inset(room, room);
        self.draw_position(setup, area);
        Seam::all(board, &self.layout(area), |way| way).iter().for_each(Seam::draw);
    }

    fn ground(&self) -> Ground {
        Ground { colours: self.colours, chequered: self.variant.look.chequered }
    }

    pub fn colour(&self, cell: Cell) -> Color {
        self.ground().colour(&self.variant.rules, cell)
    }

    pub fn draw_cells(&self, layout: &Layout, cells: &[(Cell, Color)]) {
        self.ground().draw(RuledBoard::of_game(&self.variant, layout), cells);
        for &(cell, (right, up)) in &self.variant.look.arrows {
            let degrees = f32::from(right).atan2(f32::from(up)).to_degrees().round() as i16;
            if cells.iter().any(|&(drawn, _)| drawn == cell) {
                paint::svg(&Mark::Heading(degrees).svg(), layout.stand(cell));
            }
        }
    }

    pub fn picture(&self, piece: Piece) -> String {
        pictures::piece_svg(&self.variant, piece, &self.set, false)
    }

    pub fn draw_piece(&self, piece: Piece, area: Rect) {
        paint::svg(&self.picture(piece), area);
    }
}

/// Draws a piece that is off the board, where a black one would be lost in the dark theme.
pub fn draw_on_plinth(picture: &str, area: Rect) {
    let size = area.w.min(area.h);
    let plinth = Rect::around(area.centre(), size, size);
    paint::rounded(plinth, (size / 6).min(paint::RADIUS), palette().plinth);
    paint::svg(picture, plinth);
}
