//! A move as a block spells it out, and what that comes to for each piece.

use smallvec::SmallVec;

use crate::board::{Cell, Side};
use crate::rules::{Move, Position};
use crate::tables::script::{Change, MoveType, Script};
use crate::tables::{KindId, Piece};

/// Pieces that move at once, and the changes that follow.
#[derive(Clone, Debug)]
pub(super) struct Deed {
    /// Whose move it is, and the kind whose block added it.
    pub side: Side,
    pub kind: KindId,
    /// Never empty. The move is named after the first.
    pub segments: SmallVec<[Segment; 4]>,
    pub changes: SmallVec<[(Cell, Change); 8]>,
    /// For a partial move: the type of move by which the piece goes on, if only one will do.
    pub sequel: Option<Option<MoveType>>,
    /// Whether it comes from rows of the move table, which leave out the attributes that it sets.
    pub is_sketch: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    /// A drop has none.
    pub from: Option<Cell>,
    pub to: Cell,
    pub becomes: Option<KindId>,
    /// Whether the piece also stays where it was.
    pub copies: bool,
}

impl Segment {
    #[inline]
    pub fn new(from: Option<Cell>, to: Cell) -> Segment {
        Segment { from, to, becomes: None, copies: false }
    }
}

/// What becomes of one piece in a scripted move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Journey {
    /// A piece that is dropped or created comes from no cell.
    pub from: Option<Cell>,
    /// One that is captured goes to none.
    pub to: Option<Cell>,
    pub before: Piece,
    pub after: Piece,
}

/// The mover's comes first.
pub type Journeys = SmallVec<[Journey; 4]>;

impl Deed {
    #[inline]
    pub fn new(side: Side, kind: KindId) -> Deed {
        let (segments, changes) = Default::default();
        Deed { side, kind, segments, changes, sequel: None, is_sketch: false }
    }

    /// The move that stands for this deed. One that is not plain is the `number`th from `start`.
    #[inline]
    pub fn as_move(&self, position: &Position, start: Cell, number: usize) -> Move {
        let first = self.segments[0];
        let is_plain = self.segments.len() == 1
            && self.changes.is_empty()
            && self.sequel.is_none()
            && !(self.is_sketch || first.copies);
        let Some(origin) = first.from else {
            let mv = Move::drop(self.kind, first.to);
            let stays_itself = first.becomes.is_none_or(|kind| kind == self.kind);
            return if is_plain && stays_itself { mv } else { mv.scripted(start, number) };
        };
        let retyped = self.changes.iter().rev().find_map(|&(cell, change)| match change {
            Change::Kind(kind) if cell == first.to => Some(kind),
            _ => None,
        });
        let is_new = |&kind: &KindId| position.piece_at(origin).is_some_and(|it| it.kind != kind);
        let mv = Move::plain(origin, first.to);
        let mv = retyped.or(first.becomes).filter(is_new).map_or(mv, |kind| mv.becoming(kind));
        if is_plain { mv } else { mv.scripted(start, number) }
    }

    /// The cells whose pieces it would land on or remove.
    #[inline]
    pub fn struck(&self) -> impl Iterator<Item = Cell> {
        let moving = self.segments.iter().filter(|it| it.from != Some(it.to));
        let removed = self.changes.iter().filter_map(|&(cell, change)| {
            let arrival = || self.segments.iter().rfind(|segment| segment.to == cell);
            matches!(change, Change::Capture | Change::Create(..))
                .then(|| arrival().map_or(Some(cell), |segment| segment.from))?
        });
        moving.map(|segment| segment.to).chain(removed)
    }

    /// All the pieces are lifted, then all put down, then the changes made, attributes last.
    pub fn journeys(&self, script: &Script, position: &Position) -> Journeys {
        let mut stage = Stage { position, journeys: Journeys::new() };
        let mut arrivals = SmallVec::<[Cell; 4]>::new();
        for segment in &self.segments {
            let dropped = Some(Piece::new(self.side, self.kind));
            let from = segment.from.filter(|_| !segment.copies);
            if let Some(before) = segment.from.map_or(dropped, |cell| position.piece_at(cell))
                && !from.is_some_and(|cell| stage.has_left(cell))
            {
                let after = segment.becomes.map_or(before, |kind| retyped(before, kind));
                stage.journeys.push(Journey { from, to: None, before, after });
                arrivals.push(segment.to);
            }
        }
        for (index, cell) in arrivals.into_iter().enumerate() {
            stage.clear(cell);
            stage.journeys[index].to = Some(cell);
        }
        let is_attribute =
            |(_, change): &&(Cell, Change)| matches!(change, Change::Attribute { .. });
        let (first, last) = (self.changes.iter(), self.changes.iter());
        for &(cell, change) in first.filter(|it| !is_attribute(it)).chain(last.filter(is_attribute))
        {
            match change {
                Change::Capture => stage.clear(cell),
                Change::Create(side, kind) => stage
                    .create(cell, Piece::new(side.unwrap_or(self.side), kind.unwrap_or(self.kind))),
                Change::Kind(kind) => stage.alter(cell, |piece| retyped(piece, kind)),
                Change::Owner => stage.alter(cell, |piece| Piece { side: self.side, ..piece }),
                Change::Flip => {
                    stage.alter(cell, |piece| Piece { side: script.seat(piece.side).next, ..piece })
                }
                Change::Attribute { bit, value } => {
                    stage.alter(cell, |piece| script.with_attribute(piece, bit, value))
                }
            }
        }
        stage.journeys
    }
}

/// A piece that changes its kind takes that kind's attributes.
fn retyped(piece: Piece, kind: KindId) -> Piece {
    if kind == piece.kind { piece } else { Piece::new(piece.side, kind) }
}

/// A position with a move half made.
struct Stage<'a> {
    position: &'a Position,
    journeys: Journeys,
}

impl Stage<'_> {
    fn has_left(&self, cell: Cell) -> bool {
        self.journeys.iter().any(|journey| journey.from == Some(cell))
    }

    /// The journey of the piece that is on a cell by now. One not yet touched is given its own.
    fn standing(&mut self, cell: Cell) -> Option<&mut Journey> {
        let here = Some(cell);
        if let Some(index) = self.journeys.iter().position(|journey| journey.to == here) {
            return self.journeys.get_mut(index);
        }
        let piece = self.position.piece_at(cell).filter(|_| !self.has_left(cell))?;
        self.journeys.push(Journey { from: here, to: here, before: piece, after: piece });
        self.journeys.last_mut()
    }

    fn clear(&mut self, cell: Cell) {
        if let Some(journey) = self.standing(cell) {
            journey.to = None;
        }
    }

    fn alter(&mut self, cell: Cell, alter: impl FnOnce(Piece) -> Piece) {
        if let Some(journey) = self.standing(cell) {
            journey.after = alter(journey.after);
        }
    }

    fn create(&mut self, cell: Cell, piece: Piece) {
        self.clear(cell);
        self.journeys.push(Journey { from: None, to: Some(cell), before: piece, after: piece });
    }
}
