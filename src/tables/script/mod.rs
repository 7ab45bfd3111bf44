//! A game whose moves and endings are programs, as in a Zillions rule file.
//!
//! Its board, pieces and hands are those of any other game. What it adds is here: the [`code`] of
//! each block of moves, the order of turns, and the [`goals`].

mod code;
mod goals;

use std::sync::OnceLock;

pub use code::{Add, Aim, Change, Direction, Op, Spot, Test, Ways};
pub use goals::{Award, Goal, Objective, Occupant, Owner, Slot};

use super::{KindId, KindSet, Piece, RuleId};
use crate::board::{Cell, CellSet, Side};

/// The most attributes that a game's scripts may test: a piece has a bit for each.
pub const MAX_ATTRIBUTES: usize = u16::BITS as usize;

#[derive(Debug, Default)]
pub struct Script {
    pub code: Vec<Op>,
    /// What each [`Op::Add`] adds.
    pub adds: Vec<Add>,
    pub ways: Ways,
    /// By side.
    pub seats: Vec<Seat>,
    /// By kind.
    pub kinds: Vec<Repertoire>,
    pub drops: Vec<Drop>,
    pub turns: Vec<Turn>,
    /// The entry of `turns` that follows the last.
    pub repeat: usize,
    /// The names of the move types.
    pub move_types: Vec<String>,
    /// How many move types have a priority.
    pub priorities: usize,
    /// The names of the attributes that some script tests, by bit.
    pub attributes: Vec<String>,
    pub options: Options,
    /// In the order in which they are tested.
    pub objectives: Vec<Objective>,
    /// The losses that a goal watches for, a bit each in the position.
    pub watched: Vec<(Side, KindSet)>,
    /// So many passes in a row are a stalemate.
    pub round_of_passes: Option<u8>,
    /// The kinds that a stock can hold.
    pub stocked: KindSet,
    /// Whether any script asks where the last move began, and where it ended.
    pub reads_last: (bool, bool),
    /// Whether two sides take one move each in turn, with their own pieces.
    pub alternates: bool,
    /// The hash of the start position, in which no goal is tested.
    pub start_key: u64,
    /// Where each block and loop was written.
    pub places: Vec<Place>,
}

/// A label on blocks, by which turns, priorities and partial moves choose among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveType(pub u8);

/// Who chooses a side's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Player,
    /// Chance does: this is how dice are made.
    Random,
    /// Another side, on a turn that it takes for this one.
    Puppet,
    /// Nobody. Its pieces are no one's enemies.
    Neutral,
}

/// What the scripts see differently for each side.
#[derive(Debug)]
pub struct Seat {
    pub role: Role,
    /// Who gets its pieces when they are flipped.
    pub next: Side,
    /// By direction: the one that this side takes for it.
    pub directions: Vec<Direction>,
    /// By zone and spot.
    pub zones: Vec<Vec<bool>>,
    /// The kinds that it may not leave open to capture.
    pub royals: KindSet,
    /// The cells that its goals name.
    pub goal_cells: CellSet,
    /// The entry of the turn order that is meant when a position only says that it is to move.
    pub usual_turn: Option<usize>,
}

/// One entry of the turn order.
#[derive(Clone, Debug)]
pub struct Turn {
    /// Who chooses the move.
    pub player: Side,
    /// Whose pieces make it.
    pub owner: Side,
    pub only: Option<MoveType>,
    /// Whether the full-move number rises after it.
    pub ends_round: bool,
    /// The moves of other sides that come before the owner's next: those that could take a royal.
    pub answers: Vec<(Side, Option<MoveType>)>,
}

/// What one kind of piece can do on the board.
#[derive(Debug, Default)]
pub struct Repertoire {
    pub blocks: Vec<Block>,
    /// The attributes that such a piece has until they are set.
    pub attributes: u16,
    /// Whether it is a marker, which counts of a side's pieces leave out.
    pub is_dummy: bool,
}

/// One program that adds moves.
#[derive(Debug)]
pub struct Block {
    /// Its first instruction.
    pub entry: u32,
    pub place: PlaceId,
    pub move_type: Option<MoveType>,
    /// Its move type's place among the priorities, or one past the last.
    pub rank: usize,
    /// How many bits its flags take.
    pub flags: u32,
    /// Whether it touches no cell but the one that it starts on.
    pub is_local: bool,
    /// By side: its rows of the move table, if it is a plain leap or slide.
    pub rows: Vec<Option<Rows>>,
    /// By side, then by cell: where it could strike from there, unless anywhere. Filled in as needed.
    pub ranges: OnceLock<Box<[OnceLock<Option<CellSet>>]>>,
}

impl Block {
    #[inline]
    pub fn is_of(&self, only: Option<MoveType>) -> bool {
        only.is_none() || self.move_type == only
    }
}

/// A block as rays of the move table: one from each cell, at most.
#[derive(Clone, Copy, Debug)]
pub struct Rows {
    pub rule: RuleId,
    /// Whether its moves also set attributes, which only the block itself can tell.
    pub sets_attributes: bool,
}

/// A block that puts a piece from the stock on the board.
#[derive(Debug)]
pub struct Drop {
    pub kind: KindId,
    pub block: Block,
    /// By side: the cells that it is run from.
    pub starts: Vec<CellSet>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether a chain of partial moves may be broken off.
    pub pass_partial: bool,
    pub maximal_captures: Option<Maximal>,
    /// Whether the piece given up in a promotion goes back to its owner's stock.
    pub recycle_promotions: bool,
    /// Whether stocks count among a side's remaining pieces.
    pub counts_stock: bool,
}

/// Which of the chains of captures is compulsory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maximal {
    /// The one that takes most pieces.
    Number,
    /// Of those, the one whose victims are of the kinds that were declared last.
    NumberThenKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaceId(pub u32);

/// A line of a rule file, for an error met in play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: String,
    pub line: usize,
    /// The macros through which it came, as words to follow a message.
    pub macros: String,
}

impl Script {
    #[inline]
    pub fn seat(&self, side: Side) -> &Seat {
        &self.seats[side.index()]
    }

    #[inline]
    pub fn blocks(&self, kind: KindId) -> &[Block] {
        &self.kinds[kind.index()].blocks
    }

    pub fn move_type(&self, move_type: MoveType) -> &str {
        &self.move_types[usize::from(move_type.0)]
    }

    /// The entry of the turn order that follows one.
    #[inline]
    pub fn turn_after(&self, entry: usize) -> usize {
        if entry + 1 < self.turns.len() { entry + 1 } else { self.repeat }
    }

    /// The attributes that a piece has, as bits.
    #[inline]
    pub fn attributes_of(&self, piece: Piece) -> u16 {
        self.kinds[piece.kind.index()].attributes ^ piece.toggled
    }

    /// The piece with one attribute set or cleared.
    pub fn with_attribute(&self, piece: Piece, bit: u8, value: bool) -> Piece {
        let differs = (self.attributes_of(piece) >> bit & 1 == 1) != value;
        Piece { toggled: piece.toggled ^ u16::from(differs) << bit, ..piece }
    }

    /// Whether a side takes another's pieces for enemies.
    #[inline]
    pub fn is_enemy(&self, side: Side, other: Side) -> bool {
        other != side && self.seat(other).role != Role::Neutral
    }

    /// The cell that a side reaches by a step, if there is one.
    pub fn step(&self, side: Side, from: Cell, direction: Direction) -> Option<Cell> {
        let way = self.seat(side).directions[direction.index()];
        self.ways.cell(self.ways.step(from.into(), way)?)
    }
}
