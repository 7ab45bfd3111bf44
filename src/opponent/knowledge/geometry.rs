//! Near and far, centre and rim, on a board of any shape.

use itertools::{Itertools, izip};

use super::WHOLE;
use crate::board::{Board, Cell, Shape};

pub struct Geometry {
    /// By cell: from 0 in the farthest corner to [`WHOLE`] in the middle.
    centrality: Vec<i32>,
    /// The most steps between two cells.
    span: i32,
}

impl Geometry {
    pub fn new(board: &Board) -> Geometry {
        // A few dozen landmarks stand for the whole of a large board.
        let landmarks = board.cells().step_by((board.len() / 200) | 1).collect_vec();
        let distances = |cell| landmarks.iter().map(move |&other| steps(board, cell, other));
        let remoteness = board.cells().map(|cell| distances(cell).sum::<i32>()).collect_vec();
        let (least, most) = remoteness.iter().copied().minmax().into_option().unwrap_or_default();
        let centrality = remoteness.iter().map(|own| (most - own) * WHOLE / (most - least).max(1));
        let span = landmarks.iter().copied().flat_map(distances).max().unwrap_or_default();
        Geometry { centrality: centrality.collect(), span: span.max(1) }
    }

    #[inline]
    pub fn centrality(&self, cell: Cell) -> i32 {
        self.centrality[cell.index()]
    }

    /// From 0 for cells across the board from each other to [`WHOLE`] for one and the same.
    #[inline]
    pub fn nearness(&self, board: &Board, one: Cell, other: Cell) -> i32 {
        WHOLE - steps(board, one, other) * WHOLE / self.span
    }
}

/// How many steps through the sides of cells lead from one to another, were there no holes.
#[inline]
fn steps(board: &Board, one: Cell, other: Cell) -> i32 {
    let axes = izip!(board.axes(), board.coordinates(one), board.coordinates(other));
    let mut gaps = axes.map(|(axis, from, to)| {
        let gap = i32::from(from.abs_diff(*to));
        if axis.wraps { gap.min(axis.size as i32 - gap) } else { gap }
    });
    match board.shape() {
        Shape::Squares => gaps.sum(),
        // A step to the next file also climbs half a cell.
        Shape::Hexagons => {
            gaps.next_tuple().map_or(0, |(files, halves)| files + (halves - files).max(0) / 2)
        }
    }
}
