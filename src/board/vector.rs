//! Offsets between cells, on any number of axes.

use std::ops::{Add, Mul, Neg};

use itertools::Itertools;

pub const MAX_AXES: usize = 6;

/// An offset along each axis. On a flat board these are files to the right and ranks up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vector(pub [i16; MAX_AXES]);

impl Vector {
    pub const ZERO: Vector = Vector([0; MAX_AXES]);

    pub const fn flat(x: i16, y: i16) -> Vector {
        Vector([x, y, 0, 0, 0, 0])
    }

    pub const fn x(self) -> i16 {
        self.0[0]
    }

    pub const fn y(self) -> i16 {
        self.0[1]
    }

    /// Every rotation and reflection of this leap on a board of squares with so many axes.
    pub fn images(self, axes: usize) -> Vec<Vector> {
        let orders = self.0.into_iter().take(axes).permutations(axes).unique();
        let signed = orders.cartesian_product(0..1 << axes).map(|(order, signs)| {
            let mut image = Vector::ZERO;
            for (axis, length) in order.into_iter().enumerate() {
                image.0[axis] = if signs >> axis & 1 == 1 { -length } else { length };
            }
            image
        });
        signed.unique().collect()
    }

    /// This leap on hexagons, turned a sixth of a circle clockwise.
    pub const fn sixth_turned(self) -> Vector {
        Vector::flat((self.x() + self.y()) / 2, (self.y() - 3 * self.x()) / 2)
    }

    /// Every rotation and reflection of this leap on hexagons, where `y` counts half cells.
    pub fn hexagonal_images(self) -> Vec<Vector> {
        let turns = std::iter::successors(Some(self), |v| Some(v.sixth_turned())).take(6);
        turns.flat_map(|v| [v, Vector::flat(-v.x(), v.y())]).unique().collect()
    }
}

impl Add for Vector {
    type Output = Vector;

    fn add(self, other: Vector) -> Vector {
        Vector(std::array::from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl Mul<i16> for Vector {
    type Output = Vector;

    fn mul(self, times: i16) -> Vector {
        Vector(self.0.map(|length| length * times))
    }
}

impl Neg for Vector {
    type Output = Vector;

    fn neg(self) -> Vector {
        self * -1
    }
}
