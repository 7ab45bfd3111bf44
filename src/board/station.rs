//! Ranks and files as each side counts them, from its own edge and its own left.

use itertools::Itertools;

use super::{Board, Cell, Compass, Shape, Vector};

/// A place along a line, counted from 0, and how many places the line has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Along {
    pub at: usize,
    pub of: usize,
}

impl Along {
    fn reversed(self) -> Along {
        Along { at: self.of - 1 - self.at, ..self }
    }
}

/// Where a cell lies for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Station {
    pub rank: Along,
    pub file: Along,
}

/// The station of each cell, for a side that faces this way.
pub(super) fn stations(board: &Board, forward: Compass) -> Vec<Station> {
    match board.shape() {
        Shape::Squares => board.cells().map(|cell| on_squares(board, forward, cell)).collect(),
        Shape::Hexagons => on_hexagons(board, forward),
    }
}

fn on_squares(board: &Board, forward: Compass, cell: Cell) -> Station {
    let (file, rank) = board.place(cell);
    let file = Along { at: file, of: board.files().len() };
    let rank = Along { at: rank, of: board.ranks() };
    match forward {
        Compass::E => Station { rank: file, file: rank.reversed() },
        Compass::S => Station { rank: rank.reversed(), file: file.reversed() },
        Compass::W => Station { rank: file.reversed(), file: rank },
        _ => Station { rank, file },
    }
}

/// A side's files are the lines that run its way, and each has as many ranks as it is long.
fn on_hexagons(board: &Board, forward: Compass) -> Vec<Station> {
    let back = Compass::ALL[(8 - forward.eighths()) % 8];
    let seen = |cell: Cell| board.turned(board.offset_unwrapped(Cell::new(0), cell), back);
    let points = board.cells().map(seen).collect_vec();
    let along = |at: i16, line: &mut dyn Iterator<Item = i16>, stride: i16| {
        let (first, last) = line.minmax().into_option().unwrap_or((at, at));
        Along { at: ((at - first) / stride) as usize, of: ((last - first) / stride) as usize + 1 }
    };
    let station = |point: &Vector| {
        let file = points.iter().filter(|other| other.x() == point.x());
        Station {
            rank: along(point.y(), &mut file.map(|other| other.y()), 2),
            file: along(point.x(), &mut points.iter().map(|other| other.x()), 1),
        }
    };
    points.iter().map(station).collect()
}
