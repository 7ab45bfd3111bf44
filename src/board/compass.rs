//! The ways that a side or a piece can face, and vectors as they are seen from there.

use serde::Deserialize;

use super::{Board, Shape, Side, Vector};

/// A direction on the board as it is drawn, clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Compass {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

use Compass::{E, N, NE, NW, S, SE, SW, W};

impl Compass {
    pub const ALL: [Compass; 8] = [N, NE, E, SE, S, SW, W, NW];

    /// Eighths of a turn clockwise from the top of the board.
    pub const fn eighths(self) -> usize {
        self as usize
    }

    pub fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self.eighths()]
    }

    /// Which of `ways` a side faces when so many sit evenly round the board, clockwise.
    pub fn of_seat(side: Side, sides: usize, ways: &[Compass]) -> Compass {
        ways[(2 * side.index() * ways.len() + sides) / (2 * sides) % ways.len()]
    }

    /// The directions through the sides of a cell, clockwise. Beyond two axes there are only two.
    pub fn forwards(shape: Shape, axes: usize) -> &'static [Compass] {
        match (shape, axes) {
            (Shape::Hexagons, _) => &[N, NE, SE, S, SW, NW],
            (Shape::Squares, 2) => &[N, E, S, W],
            (Shape::Squares, _) => &[N, S],
        }
    }
}

/// Which of a square's eight faces an oblique line, such as a knight's leap, comes in by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Oblique {
    /// The corner of its quadrant.
    #[default]
    Diagonal,
    /// The nearer side.
    Orthogonal,
}

impl Board {
    /// The directions in which a side may face here, clockwise.
    pub fn forwards(&self) -> &'static [Compass] {
        Compass::forwards(self.shape(), self.axes().len())
    }

    /// How many faces a cell has: a square's sides and corners, or a hexagon's sides.
    pub fn faces(&self) -> usize {
        match self.shape() {
            Shape::Squares => 8,
            Shape::Hexagons => 6,
        }
    }

    /// A vector given for a piece that faces north, for one that faces in one of [`Board::forwards`].
    pub fn turned(&self, vector: Vector, facing: Compass) -> Vector {
        match (self.shape(), facing) {
            (_, N) => vector,
            (_, S) => -vector,
            (Shape::Hexagons, _) => (0..self.face_of(facing)).fold(vector, |v, _| v.sixth_turned()),
            (Shape::Squares, E) => Vector::flat(vector.y(), -vector.x()),
            (Shape::Squares, _) => Vector::flat(-vector.y(), vector.x()),
        }
    }

    fn face_of(&self, direction: Compass) -> usize {
        match self.shape() {
            Shape::Squares => direction.eighths(),
            Shape::Hexagons => (direction.eighths() * 6 + 4) / 8,
        }
    }

    /// The faces between which a vector leaves a cell, counted clockwise from the front of a piece
    /// there. They are the same face twice, unless the vector runs between two sides of a hexagon.
    pub fn faces_towards(&self, way: Vector, facing: Compass, oblique: Oblique) -> [usize; 2] {
        let faces = match self.shape() {
            Shape::Squares => [square_face(way, oblique).eighths(); 2],
            Shape::Hexagons => hexagon_faces(way),
        };
        faces.map(|face| (face + self.faces() - self.face_of(facing)) % self.faces())
    }
}

fn square_face(way: Vector, oblique: Oblique) -> Compass {
    let sign = |along: i16, across: i16| match oblique {
        Oblique::Orthogonal if along.abs() < across.abs() => 0,
        _ => along.signum(),
    };
    match (sign(way.x(), way.y()), sign(way.y(), way.x())) {
        (1, 1) => NE,
        (1, 0) => E,
        (1, _) => SE,
        (-1, 1) => NW,
        (-1, 0) => W,
        (-1, _) => SW,
        (_, -1) => S,
        _ => N,
    }
}

/// Turns the vector until it lies from north to just short of north-east.
fn hexagon_faces(mut way: Vector) -> [usize; 2] {
    for turns in 0..6 {
        if (0..way.y()).contains(&way.x()) {
            let face = 6 - turns;
            return [face, face + usize::from(way.x() > 0)];
        }
        way = way.sixth_turned();
    }
    [0; 2]
}
