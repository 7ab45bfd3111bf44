//! A move as eight bytes.

use std::fmt;

use crate::board::Cell;
use crate::tables::{KindId, MoveRule, RayId, Rules};

/// A move, which means something only in the position that it was generated for.
///
/// A *plain* move goes to its target, takes what stands there and does no more. Any other names
/// its ray, or in a scripted game its block, from which making it works out the rest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u64);

/// A run of bits that holds an index plus one, or zero for nothing.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    width: u32,
}

// Highest first, so that sorting brings together the routes to one result.
const ORIGIN: Field = Field { shift: 53, width: 11 };
const TARGET: Field = Field { shift: 42, width: 11 };
const KIND: Field = Field { shift: 33, width: 9 };
const PICK: Field = Field { shift: 21, width: 12 };
const RAY: Field = Field { shift: 0, width: 21 };

/// A scripted move has no pick and no ray. In their place it has these two bits, which no
/// pick has both of, the cell that its block started on, and a number.
const SCRIPTED: u64 = 0b11 << 31;
const START: Field = Field { shift: 20, width: 11 };
const NUMBER: Field = Field { shift: 0, width: 20 };

impl Move {
    pub const PASS: Move = Move(0);
    /// How many picks a follow-up may offer.
    pub const PICKS: usize = (3 << (PICK.width - 2)) - 1;
    /// How many numbers there are for the scripted moves that start on one cell.
    pub(super) const SCRIPT_NUMBERS: usize = (1 << NUMBER.width) - 1;

    #[inline]
    const fn with(self, field: Field, index: usize) -> Move {
        Move(self.0 | (index as u64 + 1) << field.shift)
    }

    #[inline]
    const fn get(self, field: Field) -> Option<usize> {
        ((self.0 >> field.shift & ((1 << field.width) - 1)) as usize).checked_sub(1)
    }

    /// The move as a number, for hashing and packing.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The move that a number stands for. It is to be looked for among the legal ones, not made.
    #[inline]
    pub const fn from_bits(bits: u64) -> Move {
        Move(bits)
    }

    #[inline]
    pub const fn plain(origin: Cell, target: Cell) -> Move {
        Move::PASS.with(ORIGIN, origin.index()).with(TARGET, target.index())
    }

    #[inline]
    pub const fn drop(kind: KindId, target: Cell) -> Move {
        Move::PASS.with(KIND, kind.index()).with(TARGET, target.index())
    }

    #[inline]
    pub(super) const fn along(self, ray: RayId) -> Move {
        self.with(RAY, ray.index())
    }

    #[inline]
    pub(super) const fn becoming(self, kind: KindId) -> Move {
        self.with(KIND, kind.index())
    }

    #[inline]
    pub(super) const fn picking(self, number: usize) -> Move {
        self.with(PICK, number)
    }

    #[inline]
    pub(super) const fn scripted(self, start: Cell, number: usize) -> Move {
        Move(self.0 | SCRIPTED).with(START, start.index()).with(NUMBER, number)
    }

    #[inline]
    const fn is_scripted(self) -> bool {
        self.0 & SCRIPTED == SCRIPTED
    }

    /// For a scripted move that is not plain: the cell that its block started on, and its number.
    #[inline]
    pub(super) fn script_number(self) -> Option<(Cell, usize)> {
        self.get(START).map(Cell::new).zip(self.get(NUMBER)).filter(|_| self.is_scripted())
    }

    /// The move's cells and kind alone.
    #[inline]
    pub(super) const fn unscripted(self) -> Move {
        Move(self.0 >> KIND.shift << KIND.shift)
    }

    /// Where the mover stands; a drop and a pass have no origin.
    #[inline]
    pub fn origin(self) -> Option<Cell> {
        self.get(ORIGIN).map(Cell::new)
    }

    #[inline]
    pub fn target(self) -> Option<Cell> {
        self.get(TARGET).map(Cell::new)
    }

    /// The kind that the mover is promoted or turned to.
    #[inline]
    pub fn becomes(self) -> Option<KindId> {
        self.origin().and(self.get(KIND)).map(KindId::new)
    }

    #[inline]
    pub fn dropped(self) -> Option<KindId> {
        self.get(KIND).filter(|_| self.origin().is_none()).map(KindId::new)
    }

    /// The number of what was picked in the follow-up.
    #[inline]
    pub(super) fn pick_number(self) -> Option<usize> {
        self.get(PICK).filter(|_| !self.is_scripted())
    }

    #[inline]
    pub fn has_follow_up(self) -> bool {
        self.pick_number().is_some()
    }

    #[inline]
    pub fn without_follow_up(self) -> Move {
        if self.is_scripted() {
            self
        } else {
            Move(self.0 & !(((1 << PICK.width) - 1) << PICK.shift))
        }
    }

    #[inline]
    pub fn ray(self) -> Option<RayId> {
        self.get(RAY).filter(|_| !self.is_scripted()).map(RayId::new)
    }

    /// The rule behind a move that is not plain.
    #[inline]
    pub fn rule(self, rules: &Rules) -> Option<&MoveRule> {
        self.ray().map(|ray| rules.table.rule(rules.table.ray(ray).rule))
    }

    /// In move points.
    #[inline]
    pub fn cost(self, rules: &Rules) -> u8 {
        self.rule(rules).map_or(1, |rule| rule.cost)
    }

    /// Whether the two differ in nothing but their rays.
    #[inline]
    pub(super) fn is_twin_of(self, other: Move) -> bool {
        (self.0 ^ other.0) >> RAY.width == 0
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = [ORIGIN, TARGET, KIND, PICK, RAY].map(|field| self.get(field));
        write!(formatter, "Move{fields:?}")
    }
}
