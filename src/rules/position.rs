//! A position, and the edits by which it changes and changes back.

use super::setup::possible_castling;
use super::{Move, Runaway, Setup, State};
use crate::board::{Bits, Cell, CellSet, Side};
use crate::tables::{KindId, KindSet, Passing, Piece, Rules};

/// Plies and edits for which room is set aside, so that a search allocates nothing.
const RESERVED_PLIES: usize = 256;
const RESERVED_EDITS: usize = 4 * RESERVED_PLIES;

/// One change that a move made. Any move, however odd, is a short list of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// A piece was picked up, to be placed again.
    Lift(Cell, Piece),
    Place(Cell, Piece),
    /// A piece left the board.
    Remove(Cell, Piece),
    /// A piece, given as it was, turned into another kind where it stood.
    Change(Cell, Piece, KindId),
    /// A piece, given as it was, was hit or healed, and now has so many wounds.
    Wound(Cell, Piece, u16),
    /// A piece left the board because its side went out.
    Retire(Cell, Piece),
    /// A hand, which held so many of a kind, holds another number.
    Hand(Side, KindId, u16),
}

impl Edit {
    /// The cell that it changed, with what stood there before.
    #[inline]
    pub fn before(&self) -> Option<(Cell, Option<Piece>)> {
        match *self {
            Edit::Lift(cell, was)
            | Edit::Remove(cell, was)
            | Edit::Change(cell, was, _)
            | Edit::Wound(cell, was, _)
            | Edit::Retire(cell, was) => Some((cell, Some(was))),
            Edit::Place(cell, _) => Some((cell, None)),
            Edit::Hand(..) => None,
        }
    }

    pub(super) fn placed(&self) -> Option<Cell> {
        if let Edit::Place(cell, _) = *self { Some(cell) } else { None }
    }
}

/// What one side has.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Army {
    cells: CellSet,
    royals: CellSet,
    /// By kind.
    in_hand: Box<[u16]>,
}

/// What taking back one ply needs, and what the repetition rule reads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub mv: Move,
    pub state: State,
    pub key: u64,
    pub pieces_key: u64,
    first_edit: usize,
    oldest_repeatable: usize,
}

/// A playable position with the plies that led to it.
#[derive(Clone, Debug)]
pub struct Position {
    cells: Box<[Option<Piece>]>,
    armies: Box<[Army]>,
    /// By kind, whoever's they are.
    kinds: Box<[CellSet]>,
    pub(super) state: State,
    /// The hash of the board and the hands.
    pub(super) pieces_key: u64,
    pub(super) key: u64,
    edits: Vec<Edit>,
    /// Just after a move is made: where its edits that follow from effects and follow-ups begin.
    first_consequence: usize,
    pub(super) history: Vec<Frame>,
    /// No position before this ply can come again, as a piece has left the game since.
    pub(super) oldest_repeatable: usize,
    /// Room for moves that are only looked at.
    pub(super) scratch: Vec<Move>,
    /// What running scripts has come to. Taking a move back changes neither.
    pub(super) script_steps: u64,
    pub(super) first_runaway: Option<Runaway>,
}

/// Positions are equal when the same can be played from them; their histories may differ.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        (&self.cells, &self.armies, self.state, self.key)
            == (&other.cells, &other.armies, other.state, other.key)
    }
}

impl Position {
    /// Lays out a set-up without asking whether it can be played.
    pub fn unchecked(rules: &Rules, setup: &Setup) -> Position {
        let none = || vec![0; rules.kinds.len()].into_boxed_slice();
        let nowhere = || CellSet::empty(&rules.board);
        let army = || Army { cells: nowhere(), royals: nowhere(), in_hand: none() };
        let mut position = Position {
            cells: vec![None; rules.board.len()].into(),
            armies: rules.sides().map(|_| army()).collect(),
            kinds: rules.kinds().map(|_| nowhere()).collect(),
            first_consequence: 0,
            state: setup.state,
            pieces_key: 0,
            key: 0,
            edits: Vec::with_capacity(RESERVED_EDITS),
            history: Vec::with_capacity(RESERVED_PLIES),
            oldest_repeatable: 0,
            scratch: Vec::new(),
            script_steps: 0,
            first_runaway: None,
        };
        for (cell, piece) in setup.pieces() {
            position.place(rules, cell, piece);
        }
        for (side, kind) in itertools::iproduct!(rules.sides(), rules.kinds()) {
            position.set_hand(rules, side, kind, setup.hand(side, kind));
        }
        position.edits.clear();
        position.refresh_key(rules);
        position
    }

    /// The position as an editable set-up, without its history.
    pub fn setup(&self) -> Setup {
        let hands = self.armies.iter().map(|army| army.in_hand.to_vec()).collect();
        Setup { cells: self.cells.to_vec(), hands, state: self.state }
    }

    /// As [`Position::setup`], into the memory of another set-up of the same game.
    pub fn copy_to(&self, setup: &mut Setup) {
        setup.cells.copy_from_slice(&self.cells);
        for (hand, army) in setup.hands.iter_mut().zip(self.armies.iter()) {
            hand.copy_from_slice(&army.in_hand);
        }
        setup.state = self.state;
    }

    #[inline]
    pub fn piece_at(&self, cell: Cell) -> Option<Piece> {
        self.cells[cell.index()]
    }

    /// Where a side's pieces stand.
    #[inline]
    pub fn cells_of(&self, side: Side) -> &CellSet {
        &self.armies[side.index()].cells
    }

    #[inline]
    pub fn pieces_of(&self, side: Side) -> impl Iterator<Item = (Cell, Piece)> + Clone {
        self.cells_of(side).iter().filter_map(|cell| Some((cell, self.piece_at(cell)?)))
    }

    /// Where a side's royal pieces stand.
    #[inline]
    pub fn royals(&self, side: Side) -> &CellSet {
        &self.armies[side.index()].royals
    }

    #[inline(always)]
    pub fn occupied<const N: usize>(&self) -> Bits<N> {
        match &*self.armies {
            [one, other] => Bits::from(&one.cells) | Bits::from(&other.cells),
            armies => armies.iter().fold(Bits::NONE, |all, army| all | Bits::from(&army.cells)),
        }
    }

    /// Where the pieces of a kind stand, whoever's they are.
    #[inline]
    pub fn cells_of_kind(&self, kind: KindId) -> &CellSet {
        &self.kinds[kind.index()]
    }

    #[inline(always)]
    pub fn bits_of<const N: usize>(&self, kind: KindId) -> Bits<N> {
        Bits::from(&self.kinds[kind.index()])
    }

    #[inline(always)]
    pub fn bits_of_kinds<const N: usize>(&self, kinds: &KindSet) -> Bits<N> {
        if kinds.is_empty() {
            return Bits::NONE;
        }
        kinds.iter().fold(Bits::NONE, |all, kind| all | self.bits_of(kind))
    }

    /// How many of a kind a side has on the board.
    #[inline]
    pub fn count(&self, side: Side, kind: KindId) -> usize {
        self.cells_of(side).count_shared(&self.kinds[kind.index()])
    }

    pub fn count_of(&self, side: Side, kinds: &KindSet) -> usize {
        kinds.iter().map(|kind| self.count(side, kind)).sum()
    }

    /// How many of a kind a side holds.
    #[inline]
    pub fn hand(&self, side: Side, kind: KindId) -> u16 {
        self.armies[side.index()].in_hand[kind.index()]
    }

    /// The same by kind.
    #[inline]
    pub(super) fn whole_hand(&self, side: Side) -> &[u16] {
        &self.armies[side.index()].in_hand
    }

    /// The kinds that a side holds.
    #[inline]
    pub fn held(&self, side: Side) -> impl Iterator<Item = KindId> {
        let counts = self.armies[side.index()].in_hand.iter().enumerate();
        counts.filter(|&(_, &count)| count > 0).map(|(kind, _)| KindId::new(kind))
    }

    #[inline]
    pub fn side_to_move(&self) -> Side {
        self.state.side_to_move
    }

    /// The full-move number.
    pub fn turn(&self) -> u32 {
        self.state.turn
    }

    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// A hash of everything but the counters.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The key after a move, if that only shifts a piece, takes what it finds and ends the turn.
    #[inline(always)]
    pub fn likely_key_after(&self, rules: &Rules, mv: Move) -> u64 {
        let (keys, side) = (&rules.keys, self.side_to_move());
        let next = rules.others(side).next().unwrap_or(side);
        let mut key = self.key ^ keys.side(side) ^ keys.side(next);
        if let (Some(origin), Some(target)) = (mv.origin(), mv.target())
            && let Some(mover) = self.piece_at(origin)
        {
            key ^= keys.piece(mover, origin) ^ keys.piece(mover, target);
            key ^= self.piece_at(target).map_or(0, |victim| keys.piece(victim, target));
        }
        key
    }

    /// How many plies can be taken back.
    pub fn plies(&self) -> usize {
        self.history.len()
    }

    pub fn last_move(&self) -> Option<Move> {
        self.history.last().map(|frame| frame.mv)
    }

    /// Who chose the last move.
    pub fn last_mover(&self) -> Option<Side> {
        self.history.last().map(|frame| frame.state.side_to_move)
    }

    /// What the last move did, in order.
    pub fn last_edits(&self) -> &[Edit] {
        self.history.last().map_or(&[], |frame| &self.edits[frame.first_edit..])
    }

    /// The key of the position so many plies ago, and all that has been done since.
    #[inline]
    pub fn since(&self, plies: usize) -> (u64, &[Edit]) {
        let frame = &self.history[self.history.len() - plies];
        (frame.key, &self.edits[frame.first_edit..])
    }

    /// The hashes of the boards and hands of the earlier positions.
    pub fn earlier_boards(&self) -> impl Iterator<Item = u64> {
        self.history.iter().map(|frame| frame.pieces_key)
    }

    /// Of a move that has just been made: the edits of its landing, and those that followed.
    pub fn landing_and_consequences(&self) -> (&[Edit], &[Edit]) {
        let edits = self.last_edits();
        edits.split_at(
            edits.len().saturating_sub(self.edits.len().saturating_sub(self.first_consequence)),
        )
    }

    #[inline]
    pub(super) fn end_landing(&mut self) {
        self.first_consequence = self.edits.len();
    }

    /// Starts a ply. Every edit until the next is taken back with it.
    #[inline(always)]
    pub(super) fn begin(&mut self, mv: Move) {
        // With its room made first, the frame is written straight into its place.
        self.history.reserve(1);
        let Position { state, key, pieces_key, oldest_repeatable, .. } = *self;
        let first_edit = self.edits.len();
        self.history.push(Frame { mv, state, key, pieces_key, first_edit, oldest_repeatable });
    }

    /// Takes back the last ply, and returns its move.
    #[inline]
    pub fn unmake(&mut self, rules: &Rules) -> Option<Move> {
        let frame = self.history.last()?;
        let Frame { mv, first_edit, .. } = *frame;
        self.state = frame.state;
        (self.key, self.pieces_key) = (frame.key, frame.pieces_key);
        self.oldest_repeatable = frame.oldest_repeatable;
        self.history.pop();
        for index in (first_edit..self.edits.len()).rev() {
            match self.edits[index] {
                Edit::Lift(cell, piece) | Edit::Remove(cell, piece) | Edit::Retire(cell, piece) => {
                    self.put(rules, cell, piece)
                }
                Edit::Wound(cell, was, _) => self.cells[cell.index()] = Some(was),
                Edit::Place(cell, piece) => self.clear(rules, cell, piece),
                Edit::Change(cell, was, kind) => {
                    self.clear(rules, cell, Piece::new(was.side, kind));
                    self.put(rules, cell, was);
                }
                Edit::Hand(side, kind, held) => {
                    self.armies[side.index()].in_hand[kind.index()] = held;
                }
            }
        }
        self.edits.truncate(first_edit);
        Some(mv)
    }

    #[inline(always)]
    pub(super) fn refresh_key(&mut self, rules: &Rules) {
        // Where two sides pass only when they must, the board tells whether a pass would end the game.
        let is_told = self.state.passes != 0
            && rules.passing == Passing::Forced
            && rules.is_duel()
            && rules.script.is_none();
        self.key = self.pieces_key
            ^ if is_told {
                State { passes: 0, ..self.state }.key(rules)
            } else {
                self.state.key(rules)
            };
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, rules: &Rules, cell: Cell) -> Piece {
        let piece = self.vacate(rules, cell);
        self.edits.push(Edit::Lift(cell, piece));
        piece
    }

    #[inline]
    pub(super) fn remove(&mut self, rules: &Rules, cell: Cell) -> Piece {
        let piece = self.vacate(rules, cell);
        self.edits.push(Edit::Remove(cell, piece));
        piece
    }

    #[inline(always)]
    pub(super) fn place(&mut self, rules: &Rules, cell: Cell, piece: Piece) {
        self.put(rules, cell, piece);
        self.pieces_key ^= rules.keys.piece(piece, cell);
        self.edits.push(Edit::Place(cell, piece));
    }

    pub(super) fn change(&mut self, rules: &Rules, cell: Cell, kind: KindId) {
        let was = self.vacate(rules, cell);
        let piece = rules.as_kind(was, kind);
        self.put(rules, cell, piece);
        self.pieces_key ^= rules.keys.piece(piece, cell);
        self.edits.push(Edit::Change(cell, was, kind));
    }

    /// Changes a piece's health, which must stay within its bounds. The piece has not moved.
    pub(super) fn wound(&mut self, rules: &Rules, cell: Cell, change: i32) {
        let was = self.piece_at(cell).expect("a move is made only where it was generated");
        let piece = Piece { wounds: (i32::from(was.wounds) - change) as u16, ..was };
        self.cells[cell.index()] = Some(piece);
        self.pieces_key ^= rules.keys.piece(was, cell) ^ rules.keys.piece(piece, cell);
        self.edits.push(Edit::Wound(cell, was, piece.wounds));
    }

    pub(super) fn retire(&mut self, rules: &Rules, cell: Cell) {
        let piece = self.vacate(rules, cell);
        self.edits.push(Edit::Retire(cell, piece));
    }

    pub(super) fn set_hand(&mut self, rules: &Rules, side: Side, kind: KindId, count: u16) {
        let held = std::mem::replace(&mut self.armies[side.index()].in_hand[kind.index()], count);
        self.pieces_key ^= rules.keys.hand(side, kind, held) ^ rules.keys.hand(side, kind, count);
        self.edits.push(Edit::Hand(side, kind, held));
    }

    /// Empties a cell. However a king or its partner comes to leave, their castling ends.
    #[inline(always)]
    fn vacate(&mut self, rules: &Rules, cell: Cell) -> Piece {
        let piece = self.piece_at(cell).expect("a move is made only where it was generated");
        self.clear(rules, cell, piece);
        self.pieces_key ^= rules.keys.piece(piece, cell);
        self.end_castling(rules, cell, piece);
        piece
    }

    #[inline(always)]
    pub(super) fn end_castling(&mut self, rules: &Rules, cell: Cell, piece: Piece) {
        if self.state.castling != 0 {
            self.state.castling &= !rules.castling.rights_of(cell, piece);
        }
    }

    /// Lets a piece that has come onto its starting cell castle, where the other piece is on its own.
    pub(super) fn restore_castling(&mut self, rules: &Rules, cell: Cell, piece: Piece) {
        let rights = rules.castling.rights_of(cell, piece);
        if rights != 0 && rules.is_home(piece, cell) {
            self.state.castling |= rights & possible_castling(rules, &self.cells);
        }
    }

    #[inline(always)]
    fn put(&mut self, rules: &Rules, cell: Cell, piece: Piece) {
        debug_assert_eq!(self.cells[cell.index()], None);
        self.cells[cell.index()] = Some(piece);
        let army = &mut self.armies[piece.side.index()];
        army.cells.insert(cell);
        self.kinds[piece.kind.index()].insert(cell);
        if rules.is_royal(piece.kind) {
            army.royals.insert(cell);
        }
    }

    #[inline(always)]
    fn clear(&mut self, rules: &Rules, cell: Cell, piece: Piece) {
        self.cells[cell.index()] = None;
        let army = &mut self.armies[piece.side.index()];
        army.cells.remove(cell);
        self.kinds[piece.kind.index()].remove(cell);
        if rules.is_royal(piece.kind) {
            army.royals.remove(cell);
        }
    }
}
