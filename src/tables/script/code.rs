//! The instructions that blocks compile to. `if`, `while`, `verify`, `and`, `or` and `not` are all
//! jumps, and every name is an index.

use super::{MoveType, PlaceId};
use crate::board::{Cell, Side};
use crate::tables::KindId;

/// Somewhere that a script's cursor can be: a cell, or a dummy position, numbered after the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot(pub u16);

impl Spot {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<Cell> for Spot {
    #[inline]
    fn from(cell: Cell) -> Spot {
        Spot(cell.index() as u16)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction(pub u16);

impl Direction {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where each direction leads from each spot.
#[derive(Debug, Default)]
pub struct Ways {
    pub cells: usize,
    pub spots: usize,
    /// The dummy positions that are cells, as they hold pieces. They are never empty or on the board.
    pub shelves: Vec<Cell>,
    /// By direction and spot.
    pub links: Vec<Option<Spot>>,
    /// How many directions the board has. The opposite of each follows, so many later.
    pub declared: usize,
}

impl Ways {
    #[inline]
    pub fn step(&self, from: Spot, direction: Direction) -> Option<Spot> {
        self.links[direction.index() * self.spots + from.index()]
    }

    /// A dummy position is no cell.
    #[inline]
    pub fn cell(&self, spot: Spot) -> Option<Cell> {
        (spot.index() < self.cells).then(|| Cell::new(spot.index()))
    }

    #[inline]
    pub fn is_on_board(&self, spot: Spot) -> bool {
        self.cell(spot).is_some_and(|cell| !self.shelves.contains(&cell))
    }

    /// The cells that one link leads to.
    pub fn neighbours(&self, from: Spot) -> impl Iterator<Item = Cell> {
        let directions = (0..self.declared as u16).map(Direction);
        directions.filter_map(move |direction| self.cell(self.step(from, direction)?))
    }
}

/// The spot that an instruction is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Cursor,
    /// One step from the cursor.
    Step(Direction),
    At(Spot),
    /// A position that the board no longer has.
    Nowhere,
    Mark,
    From,
    To,
    LastFrom,
    LastTo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// Moves the cursor, or ends the block if there is nowhere to go.
    Go(Aim),
    Mark,
    From,
    To,
    Cascade,
    /// Adds moves as an entry of [`Script::adds`](super::Script::adds) says.
    Add(u32),
    Change(Change, Aim),
    SetFlag {
        bit: u32,
        value: bool,
    },
    /// A position flag has a bit for each spot, from `first` on.
    SetPositionFlag {
        first: u32,
        value: bool,
        aim: Aim,
    },
    /// Jumps forward if the test comes out as `when`. Off the board every test is false.
    Branch {
        test: Test,
        aim: Aim,
        when: bool,
        to: u32,
    },
    Jump(u32),
    /// Jumps back to the head of a `while`.
    Loop {
        to: u32,
        place: PlaceId,
    },
    End,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Add {
    /// A move for each kind that the piece may become, or with none, one in which it stays itself.
    pub kinds: Vec<KindId>,
    /// Whether the piece also stays where it was.
    pub copies: bool,
    /// Whether the piece then moves again.
    pub is_partial: bool,
    /// The type of move by which it must do so.
    pub sequel: Option<MoveType>,
}

/// Something done to a cell once the pieces have moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Capture,
    /// What is not given is as the mover's.
    Create(Option<Side>, Option<KindId>),
    Kind(KindId),
    /// The piece becomes the mover's side's.
    Owner,
    /// The piece becomes the next side's.
    Flip,
    Attribute {
        bit: u8,
        value: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Empty,
    Friend,
    Enemy,
    Neutral,
    Piece(KindId),
    Attribute(u8),
    OnBoard,
    InZone(u16),
    /// The spot is also this one.
    Is(Aim),
    Flag(u32),
    PositionFlag(u32),
    /// By a move of this type, or of any.
    Attacked(Option<MoveType>),
    Defended(Option<MoveType>),
    AdjacentToEnemy,
    GoalPosition,
}
