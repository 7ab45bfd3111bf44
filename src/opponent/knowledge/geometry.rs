//! Near and far, centre and rim, on a board of any shape.

use itertools::{Itertools, izip};

use super::WHOLE;
use crate::board::{Board, Cell, Shape, Side};

/// On a larger board, distances are worked out when they are needed.
const MOST_TABULATED: usize = 256;

pub struct Geometry {
    /// By cell: from 0 in the farthest corner to [`WHOLE`] in the middle.
    centrality: Vec<i32>,
    /// The most steps between two cells.
    span: i32,
    /// By cell and cell.
    distances: Vec<u8>,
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
        let cells = board.cells().filter(|_| board.len() <= MOST_TABULATED);
        let distances = itertools::iproduct!(cells.clone(), cells);
        let distances = distances.map(|(one, other)| board.distance(one, other) as u8).collect();
        Geometry { centrality: centrality.collect(), span: span.max(1), distances }
    }

    /// In a king's steps.
    #[inline]
    pub fn distance(&self, board: &Board, one: Cell, other: Cell) -> i32 {
        let known = self.distances.get(one.index() * self.centrality.len() + other.index());
        known.map_or_else(|| board.distance(one, other) as i32, |&steps| steps.into())
    }

    /// By cell: from 0 in the middle of its rank, as a side sees ranks, to [`WHOLE`] at either end.
    pub fn wings(&self, board: &Board, side: Side) -> Vec<i32> {
        let by_rank = board.cells().map(|cell| (board.rank_for(side, cell), self.centrality(cell)));
        let spreads = by_rank.into_grouping_map().minmax();
        let wing = |cell| {
            let (least, most) =
                spreads[&board.rank_for(side, cell)].into_option().unwrap_or_default();
            (most - self.centrality(cell)) * WHOLE / (most - least).max(1)
        };
        board.cells().map(wing).collect()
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
