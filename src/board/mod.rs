//! Cells, the directions between them, and zones. Every board unfolds onto a rank-by-file grid.

mod bits;
mod cell_set;
mod compass;
mod station;
mod vector;

use std::collections::HashMap;

pub use bits::Bits;
pub use cell_set::CellSet;
pub use compass::{Compass, Oblique};
pub use station::{Along, Station};
pub use vector::{MAX_AXES, Vector};

/// The most files, and the most ranks, that a board may have.
pub const MAX_SPAN: usize = 64;
/// The most cells that a board may have: a move names a cell in 11 bits.
pub const MAX_CELLS: usize = 2000;
/// The most sides that a game file may have. A scripted game may have more.
pub const MAX_SIDES: usize = 6;
/// The sides' codes, in turn order.
pub const SIDE_CODES: [&str; MAX_SIDES] = ["W", "B", "R", "U", "G", "V"];
/// The sides' colours, which are their names unless a game gives others.
pub const SIDE_NAMES: [&str; MAX_SIDES] = ["White", "Black", "Red", "Blue", "Green", "Violet"];

/// A place where a piece can stand. Cells are numbered along each rank, from the bottom rank up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    #[inline]
    pub const fn new(index: usize) -> Cell {
        Cell(index as u16)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A player's army, numbered in turn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side(u8);

impl Side {
    /// The side at the bottom of the board.
    pub const FIRST: Side = Side(0);
    pub const SECOND: Side = Side(1);

    #[inline]
    pub const fn new(index: usize) -> Side {
        Side(index as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// What stands for the side in tables and FEN. Past the sixth it is a number: `S7`.
    pub fn code(self) -> String {
        SIDE_CODES.get(self.index()).map_or_else(|| format!("S{}", self.0 + 1), |&it| it.to_owned())
    }

    /// The other side of a game for two.
    #[inline]
    pub const fn opponent(self) -> Side {
        Side(self.0 ^ 1)
    }
}

/// The outline of a cell. Hexagons are flat-topped and stand in vertical files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Squares,
    Hexagons,
}

/// One dimension of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub size: usize,
    /// Whether a step off one end comes on at the other.
    pub wraps: bool,
}

/// How the grid's files and ranks turn into coordinates.
#[derive(Clone, Debug)]
pub enum Geometry {
    /// The even axes unfold along the files and the odd ones along the ranks, lowest fastest.
    Squares,
    /// A cell is at (file, height in half cells); each file is raised by its lift.
    Hexagons { lifts: Vec<i16> },
}

#[derive(Clone, Debug)]
struct CellInfo {
    name: String,
    /// What its rule file calls it, if that is something else.
    own_name: Option<String>,
    file: usize,
    rank: usize,
    coordinates: Vector,
    neighbours: Vec<Cell>,
    pairs_in_line: Vec<(Cell, Cell)>,
}

/// The cells of a game and where they lie.
#[derive(Clone, Debug)]
pub struct Board {
    files: Vec<String>,
    ranks: usize,
    axes: Vec<Axis>,
    geometry: Geometry,
    cells: Vec<CellInfo>,
    grid: Vec<Option<Cell>>,
    by_name: HashMap<String, Cell>,
    /// By side: the way it faces, and where each cell lies for it.
    seats: Vec<(Compass, Vec<Station>)>,
}

impl Board {
    /// Lays out a board with a cell at every file and rank for which `has_cell` holds, for
    /// sides that face the given ways.
    pub fn new(
        files: Vec<String>,
        ranks: usize,
        axes: Vec<Axis>,
        geometry: Geometry,
        forwards: &[Compass],
        has_cell: impl Fn(usize, usize) -> bool,
    ) -> Board {
        let (cells, grid, by_name, seats) = Default::default();
        let mut board = Board { files, ranks, axes, geometry, cells, grid, by_name, seats };
        for (rank, file) in itertools::iproduct!(0..ranks, 0..board.files.len()) {
            let cell = has_cell(file, rank).then(|| board.add_cell(file, rank));
            board.grid.push(cell);
        }
        let orthogonals = board.orthogonals();
        for cell in board.cells() {
            let pair = |&way: &Vector| board.step(cell, way).zip(board.step(cell, way * 2));
            board.cells[cell.index()].pairs_in_line = orthogonals.iter().filter_map(pair).collect();
            let neighbours = orthogonals.iter().filter_map(|&way| board.step(cell, way));
            board.cells[cell.index()].neighbours = neighbours.collect();
        }
        board.seats = forwards.iter().map(|&way| (way, station::stations(&board, way))).collect();
        board
    }

    /// The same board, with a rule file's name for each cell. Where one is also the grid's name
    /// for another cell, it finds that other.
    pub fn with_own_names<'a>(mut self, names: impl Iterator<Item = &'a str>) -> Board {
        for (cell, name) in self.cells().zip(names) {
            let info = &mut self.cells[cell.index()];
            info.own_name = (info.name != name).then(|| name.to_owned());
            self.by_name.entry(name.to_owned()).or_insert(cell);
        }
        self
    }

    fn add_cell(&mut self, file: usize, rank: usize) -> Cell {
        let cell = Cell::new(self.cells.len());
        let name = format!("{}{}", self.files[file], rank + 1);
        self.by_name.insert(name.clone(), cell);
        let coordinates = self.fold(file, rank);
        let (own_name, neighbours, pairs_in_line) = Default::default();
        self.cells.push(CellInfo {
            name,
            own_name,
            file,
            rank,
            coordinates,
            neighbours,
            pairs_in_line,
        });
        cell
    }

    /// The usual label of a file: `a` to `z`, then `aa`, `ab` and so on.
    pub fn file_label(file: usize) -> String {
        let letter = char::from(b'a' + (file % 26) as u8);
        match file / 26 {
            0 => letter.to_string(),
            round => format!("{}{letter}", Board::file_label(round - 1)),
        }
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + Clone + use<> {
        (0..self.cells.len()).map(Cell::new)
    }

    #[expect(clippy::len_without_is_empty, reason = "a board always has cells")]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn name(&self, cell: Cell) -> &str {
        &self.cells[cell.index()].name
    }

    /// What a rule file calls a cell, where that is not its name on the grid.
    pub fn own_name(&self, cell: Cell) -> Option<&str> {
        self.cells[cell.index()].own_name.as_deref()
    }

    pub fn cell(&self, name: &str) -> Option<Cell> {
        self.by_name.get(name).copied()
    }

    /// The labels of the files, left to right.
    pub fn files(&self) -> &[String] {
        &self.files
    }

    pub fn ranks(&self) -> usize {
        self.ranks
    }

    /// The cell at a file and rank counted from 0, unless the grid has a hole there.
    #[inline]
    pub fn at(&self, file: usize, rank: usize) -> Option<Cell> {
        let inside = file < self.files.len() && rank < self.ranks;
        inside.then(|| self.grid[rank * self.files.len() + file])?
    }

    /// A cell's file and rank, counted from 0.
    #[inline]
    pub fn place(&self, cell: Cell) -> (usize, usize) {
        let info = &self.cells[cell.index()];
        (info.file, info.rank)
    }

    /// How many sides sit at the board.
    pub fn sides(&self) -> usize {
        self.seats.len()
    }

    pub fn forward(&self, side: Side) -> Compass {
        self.seats[side.index()].0
    }

    #[inline]
    pub fn station(&self, side: Side, cell: Cell) -> Station {
        self.seats[side.index()].1[cell.index()]
    }

    /// A cell's rank counted from 0 at the given side's own edge.
    #[inline]
    pub fn rank_for(&self, side: Side, cell: Cell) -> usize {
        self.station(side, cell).rank.at
    }

    pub fn shape(&self) -> Shape {
        match self.geometry {
            Geometry::Squares => Shape::Squares,
            Geometry::Hexagons { .. } => Shape::Hexagons,
        }
    }

    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// Whether this is a board of squares in two dimensions.
    pub fn is_flat(&self) -> bool {
        self.shape() == Shape::Squares && self.axes.len() == 2
    }

    /// Whether this is a flat board with no holes and no wrapping.
    pub fn is_rectangle(&self) -> bool {
        self.is_flat() && self.len() == self.grid.len() && self.axes.iter().all(|axis| !axis.wraps)
    }

    /// One coordinate per axis.
    pub fn coordinates(&self, cell: Cell) -> &[i16] {
        &self.cells[cell.index()].coordinates.0[..self.axes.len()]
    }

    /// A cell's colour: 0 is dark and 1 light, and hexagons have a third. Neighbours differ.
    pub fn shade(&self, cell: Cell) -> u8 {
        let coordinates = self.coordinates(cell);
        match self.shape() {
            Shape::Squares => (coordinates.iter().sum::<i16>() % 2) as u8,
            Shape::Hexagons => coordinates[1].rem_euclid(3) as u8,
        }
    }

    /// The cell one vector away.
    pub fn step(&self, from: Cell, vector: Vector) -> Option<Cell> {
        self.step_wrapping(from, vector, 0)
    }

    /// As [`Board::step`], with the first `wrapped` axes wrapping whether or not the board's do.
    pub fn step_wrapping(&self, from: Cell, vector: Vector, wrapped: usize) -> Option<Cell> {
        let mut point = self.cells[from.index()].coordinates + vector;
        for (index, axis) in self.axes.iter().enumerate() {
            if axis.wraps || index < wrapped {
                let start = match &self.geometry {
                    Geometry::Hexagons { lifts } if index == 1 => *lifts.get(point.x() as usize)?,
                    _ => 0,
                };
                point.0[index] = (point.0[index] - start).rem_euclid(axis.size as i16) + start;
            }
        }
        let (file, rank) = self.unfold(point)?;
        self.at(file, rank)
    }

    /// The vector from one cell to another that crosses no edge.
    pub fn offset_unwrapped(&self, from: Cell, to: Cell) -> Vector {
        self.cells[to.index()].coordinates + -self.cells[from.index()].coordinates
    }

    /// The vector from one cell to another, the short way round where the board wraps.
    pub fn offset(&self, from: Cell, to: Cell) -> Vector {
        let mut offset = self.offset_unwrapped(from, to);
        for (along, axis) in offset.0.iter_mut().zip(&self.axes).filter(|(_, axis)| axis.wraps) {
            if 2 * along.abs() > axis.size as i16 {
                *along -= along.signum() * axis.size as i16;
            }
        }
        offset
    }

    /// How many steps apart two cells are, holes or not. A step is to any cell that touches.
    pub fn distance(&self, from: Cell, to: Cell) -> usize {
        let lengths = self.offset(from, to).0.map(|length| usize::from(length.unsigned_abs()));
        match self.shape() {
            Shape::Squares => lengths.into_iter().max().unwrap_or(0),
            Shape::Hexagons => lengths[0] + lengths[1].saturating_sub(lengths[0]) / 2,
        }
    }

    /// The other cells within so many steps of one.
    pub fn around(&self, centre: Cell, radius: usize) -> impl Iterator<Item = Cell> {
        self.cells().filter(move |&cell| cell != centre && self.distance(centre, cell) <= radius)
    }

    fn fold(&self, file: usize, rank: usize) -> Vector {
        if let Geometry::Hexagons { lifts } = &self.geometry {
            return Vector::flat(file as i16, 2 * rank as i16 + lifts[file]);
        }
        let mut point = Vector::ZERO;
        let mut rest = [file, rank];
        for (index, axis) in self.axes.iter().enumerate() {
            point.0[index] = (rest[index % 2] % axis.size) as i16;
            rest[index % 2] /= axis.size;
        }
        point
    }

    fn unfold(&self, point: Vector) -> Option<(usize, usize)> {
        if let Geometry::Hexagons { lifts } = &self.geometry {
            let file = usize::try_from(point.0[0]).ok()?;
            let height = usize::try_from(point.0[1] - lifts.get(file)?).ok()?;
            return (height % 2 == 0).then_some((file, height / 2));
        }
        let mut place = [0, 0];
        for (index, axis) in self.axes.iter().enumerate().rev() {
            let along = usize::try_from(point.0[index]).ok().filter(|&along| along < axis.size)?;
            place[index % 2] = place[index % 2] * axis.size + along;
        }
        Some((place[0], place[1]))
    }

    /// The cells that share a side with one.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.cells[cell.index()].neighbours
    }

    /// Each orthogonal neighbour of a cell, with the cell right behind it.
    #[inline]
    pub fn pairs_in_line(&self, cell: Cell) -> &[(Cell, Cell)] {
        &self.cells[cell.index()].pairs_in_line
    }

    /// One step through each side of a cell.
    pub fn orthogonals(&self) -> Vec<Vector> {
        self.images(match self.shape() {
            Shape::Squares => Vector::flat(1, 0),
            Shape::Hexagons => Vector::flat(0, 2),
        })
    }

    /// Every rotation and reflection of a leap.
    pub fn images(&self, leap: Vector) -> Vec<Vector> {
        match self.shape() {
            Shape::Squares => leap.images(self.axes.len()),
            Shape::Hexagons => leap.hexagonal_images(),
        }
    }
}
