//! Which way up the board is seen.

use crate::board::{Board, Compass, Shape, Side};
use crate::variant::{Scenery, Variant};
use crate::window::geometry::Point;

/// How far the board is turned clockwise, in degrees: by quarters on squares and sixths on hexagons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct View(i16);

impl View {
    pub const UPRIGHT: View = View(0);
    pub const FLIPPED: View = View(180);

    /// The view from behind a side's pieces. Small boards in a set, and pictures that point
    /// somewhere, can only be turned right round.
    pub fn from_seat(variant: &Variant, side: Side) -> View {
        let rules = &variant.rules;
        let view = View((360 - forward(&rules.board, side)) % 360);
        let is_stiff = rules.board.axes().len() > 2
            || rules.kinds.iter().any(|kind| kind.facing.is_some())
            || variant.look.scenery.is_some();
        if is_fixed(variant) || is_stiff && view != View::FLIPPED { View::UPRIGHT } else { view }
    }

    /// The view from the next seat round the board, or from the far side if there is no other.
    pub fn next(self, variant: &Variant) -> View {
        if is_fixed(variant) {
            return View::UPRIGHT;
        }
        let seats = variant.rules.sides().map(|side| View::from_seat(variant, side));
        let others = seats.filter(|&view| view != self);
        others
            .min_by_key(|view| (self.0 - view.0).rem_euclid(360))
            .unwrap_or(View((self.0 + 180) % 360))
    }

    pub fn degrees(self) -> i16 {
        self.0
    }

    /// Whether the board's top edge is in the lower half of the screen.
    pub fn is_flipped(self) -> bool {
        (91..270).contains(&self.0)
    }

    /// The way that a side faces on the screen, in degrees clockwise from up.
    pub fn heading(self, board: &Board, side: Side) -> i16 {
        (forward(board, side) + self.0) % 360
    }

    /// An offset on the upright board, as it is seen.
    pub fn turn(self, offset: Point) -> Point {
        let (sin, cos) = f32::from(self.0).to_radians().sin_cos();
        let (x, y) = (offset.x as f32, offset.y as f32);
        Point::new((x * cos - y * sin).round() as i32, (x * sin + y * cos).round() as i32)
    }
}

/// Whether the game's own pictures make sense only one way up.
fn is_fixed(variant: &Variant) -> bool {
    let has_pictures = |it: &Scenery| it.board.is_some() || !it.pieces.is_empty();
    variant.look.scenery.as_ref().is_some_and(|it| !it.may_flip && has_pictures(it))
}

/// The way that a side faces on the upright board, in degrees clockwise from up.
fn forward(board: &Board, side: Side) -> i16 {
    let slant = if board.shape() == Shape::Hexagons { 60 } else { 45 };
    match board.forward(side) {
        Compass::N => 0,
        Compass::NE => slant,
        Compass::E => 90,
        Compass::SE => 180 - slant,
        Compass::S => 180,
        Compass::SW => 180 + slant,
        Compass::W => 270,
        Compass::NW => 360 - slant,
    }
}
