//! The directions in which a piece moves, read from its move table.

use itertools::Itertools;

use crate::board::{Board, Cell, Shape, Side, Vector};
use crate::tables::{Action, Piece, Ray, Rules};

/// The first step of a move, in cells to the right and up as the first side sees the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bearing {
    pub right: f32,
    pub up: f32,
    /// Whether the move may go on past that step.
    pub slides: bool,
}

impl Bearing {
    /// Clockwise from up.
    pub fn degrees(self) -> f32 {
        self.right.atan2(self.up).to_degrees()
    }

    /// An arrow for a slide, or a dot for a step, centred on `(x, y)`.
    pub fn mark(self, (x, y): (f32, f32), scale: f32) -> String {
        const ARROW: &str = "M0 -11 L7.5 1 L2.4 0 L2.4 8 L-2.4 8 L-2.4 0 L-7.5 1Z";
        const DOT: &str = "M-5.5 0 A5.5 5.5 0 0 1 5.5 0 A5.5 5.5 0 0 1 -5.5 0Z";
        let (shape, degrees) = (if self.slides { ARROW } else { DOT }, self.degrees());
        format!(
            r#"<path transform="translate({x:.1} {y:.1}) rotate({degrees:.0}) scale({scale})" d="{shape}"/>"#
        )
    }

    /// As it is seen by one who faces so many degrees clockwise from up.
    pub fn seen_facing(self, degrees: f32) -> Bearing {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let (right, up) = (self.right * cos - self.up * sin, self.right * sin + self.up * cos);
        Bearing { right, up, ..self }
    }
}

/// The bearings of a piece's own everyday moves from the middle of the board.
pub fn of(rules: &Rules, piece: Piece) -> Vec<Bearing> {
    let (board, table) = (&rules.board, &rules.table);
    let Some(origin) = board.cells().min_by_key(|&cell| remoteness(board, cell)) else {
        return Vec::new();
    };
    let everyday = rules.move_rules(piece.side, piece.kind).iter();
    let everyday = everyday.filter(|rule| rule.action == Action::Go && rule.conditions.is_empty());
    let first_step = |ray: &Ray| Some((table.steps(ray).first()?.cell, table.steps(ray).len() > 1));
    let steps = everyday.flat_map(|rule| table.rays(rule.id, origin)).filter_map(first_step);
    // Where a step and a slide set out the same way, the slide says it all.
    let steps = steps.sorted_by_key(|&(cell, slides)| (cell, !slides)).unique_by(|&(cell, _)| cell);
    steps.map(|(cell, slides)| bearing(board, board.offset(origin, cell), slides)).collect()
}

/// The way that a side faces, in degrees clockwise from up.
pub fn forward(board: &Board, side: Side) -> f32 {
    bearing(board, board.turned(Vector::flat(0, 2), board.forward(side)), false).degrees()
}

/// How far a cell is from the middle of its board, as a number that is only good for comparing.
pub fn remoteness(board: &Board, cell: Cell) -> i32 {
    let off_centre = |place: usize, size: usize| (2 * place as i32 + 1 - size as i32).pow(2);
    match board.shape() {
        Shape::Squares => {
            let axes = board.coordinates(cell).iter().zip(board.axes());
            axes.map(|(&place, axis)| off_centre(place as usize, axis.size)).sum()
        }
        Shape::Hexagons => {
            let (file, rank) = board.place(cell);
            off_centre(file, board.files().len()) + off_centre(rank, board.ranks())
        }
    }
}

fn bearing(board: &Board, way: Vector, slides: bool) -> Bearing {
    let (width, height) = match board.shape() {
        Shape::Squares => (1.0, 1.0),
        Shape::Hexagons => (0.75_f32.sqrt(), 0.5),
    };
    Bearing { right: f32::from(way.x()) * width, up: f32::from(way.y()) * height, slides }
}
