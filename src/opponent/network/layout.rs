//! Which rows a game's network has, and which of them a position calls on.
//!
//! There is a *block* of rows for each kind of piece, or for each side's where the sides differ.
//! Every block has the same [slots](Slot). A piece sees the board from its own side, and from the
//! left half if left and right are alike.

use indexmap::IndexSet;
use itertools::{Itertools, iproduct};

use super::NetworkError;
use super::key::rules_key;
use super::relations::{Grain, reflection};
use crate::board::{Cell, Side, Vector};
use crate::opponent::weights::Weights;
use crate::rules::Position;
use crate::tables::{KindId, Piece, Rules};

/// The most rows that a network may have. Training takes about 500 bytes for each.
const MAX_ROWS: usize = 1 << 19;
/// A board with more classes of offset than this gets the coarse ones.
const MAX_RELATIONS: usize = 400;
/// The first few of a kind in a hand, or checks given, have a row each. Later ones repeat the last.
const STEPS: u8 = 4;
/// Beyond so many, one more in a hand is not seen.
const MOST_COUNTED: u8 = 24;
/// Health is told in so many grades.
const GRADES: u8 = 4;

/// Something that a side has a number of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counter {
    Hand(KindId),
    Checks,
}

/// What a row of a block is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// Another piece, or this one itself at no offset.
    Piece {
        is_foe: bool,
        kind: KindId,
        relation: Vector,
    },
    /// One step of a counter.
    Fact {
        is_foe: bool,
        counter: Counter,
        step: u8,
    },
    /// Where the piece stands, as it sees the board.
    Square {
        file: usize,
        rank: usize,
    },
    Wounds(u8),
    /// The weights of the neurons in the score.
    Output {
        has_move: bool,
    },
}

/// A piece on the board or a step of a counter, with where its rows are.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub struct Unit {
    /// The first row of its block, and the start of its cell's line in the table of sights.
    pub block: u32,
    sight: u32,
    /// The first slot for it in a block. Each of a friend's is followed by an enemy's.
    slot: u16,
    /// A counter has a cell of its own, off the board.
    pub cell: u16,
    /// Its place among the worths.
    pub worth: u16,
    pub team: u8,
    wounds: u8,
}

/// All that a network sees of a position.
#[derive(Default)]
pub struct View {
    /// The pieces, and then the steps of the counters.
    pub units: Vec<Unit>,
    pub pieces: usize,
    /// By side and counter.
    pub counts: Vec<u8>,
}

pub struct Layout {
    pub key: u64,
    pub slots: IndexSet<Slot, foldhash::fast::FixedState>,
    /// The pieces that have a block each. Where the sides share, these are the first side's.
    pub viewers: Vec<Piece>,
    /// The counters that have a worth each, after the viewers'.
    pub counters: Vec<(Side, Counter)>,
    pub cells: usize,
    /// What an enemy's pieces count for, in 256ths.
    pub enemy_share: i32,
    /// By grade of health, side, kind and cell.
    pieces: Vec<Unit>,
    kinds: usize,
    /// By side and counter, as its first step.
    facts: Vec<(Side, Counter, Unit)>,
    /// For each cell as each side sees it, a line: twice the relation of every cell to it, a zero
    /// for the counters, and its own slot.
    sights: Vec<u16>,
    healthy: usize,
    output: usize,
}

impl Layout {
    /// Of the weights it asks only whether the sides share their square tables.
    pub fn new(rules: &Rules, weights: &Weights) -> Result<Layout, NetworkError> {
        let (board, is_shared) = (&rules.board, weights.shares_squares());
        let (cells, kinds) = (board.len(), rules.kinds.len());
        let owners = || rules.sides().take(if is_shared { 1 } else { usize::MAX });
        let viewers = iproduct!(owners(), rules.kinds()).map(|it| Piece::new(it.0, it.1));
        let viewers = viewers.collect_vec();
        let held = rules.kinds().filter(|&kind| rules.may_be_held(kind)).map(Counter::Hand);
        let checks = (rules.traits.counted_checks > 0).then_some(Counter::Checks);
        let counters = held.chain(checks).collect_vec();

        let Sights { relations, squares, mut lines } = Sights::new(rules, weights);
        let mut slots = IndexSet::default();
        let seen = 2 * (kinds * relations.len() + counters.len() * usize::from(STEPS));
        let size = seen + squares.len() + usize::from(GRADES) + 2;
        if size > u16::MAX.into() || size * viewers.len() > MAX_ROWS {
            return Err(NetworkError::TooLarge);
        }
        for (kind, &relation, is_foe) in iproduct!(rules.kinds(), &relations, [false, true]) {
            slots.insert(Slot::Piece { is_foe, kind, relation });
        }
        for (&counter, step, is_foe) in iproduct!(&counters, 0..STEPS, [false, true]) {
            slots.insert(Slot::Fact { is_foe, counter, step });
        }
        slots.extend(squares.iter().map(|&(file, rank)| Slot::Square { file, rank }));
        slots.extend((0..GRADES).map(Slot::Wounds));
        slots.extend([false, true].map(|has_move| Slot::Output { has_move }));
        lines.chunks_mut(cells + 2).for_each(|line| line[cells + 1] += seen as u16);

        let owner = |side: Side| if is_shared { 0 } else { side.index() };
        let team = |side: Side| rules.captain(side).index() as u8;
        let piece = |(wounds, side, kind, cell): (u8, Side, KindId, Cell)| {
            let viewer = owner(side) * kinds + kind.index();
            let line = if is_shared { side.index() * cells } else { 0 } + cell.index();
            Unit {
                block: (viewer * size) as u32,
                sight: (line * (cells + 2)) as u32,
                cell: cell.index() as u16,
                slot: (2 * kind.index() * relations.len()) as u16,
                worth: viewer as u16,
                team: team(side),
                wounds,
            }
        };
        let fact = |(side, (index, &counter)): (Side, (usize, &Counter))| {
            let unit = Unit {
                slot: 2 * (kinds * relations.len() + index * usize::from(STEPS)) as u16,
                cell: cells as u16,
                worth: (viewers.len() + owner(side) * counters.len() + index) as u16,
                team: team(side),
                ..Unit::default()
            };
            (side, counter, unit)
        };
        let pieces = iproduct!(0..GRADES, rules.sides(), rules.kinds(), board.cells());
        Ok(Layout {
            key: rules_key(rules),
            pieces: pieces.map(piece).collect(),
            facts: iproduct!(rules.sides(), counters.iter().enumerate()).map(fact).collect(),
            counters: iproduct!(owners(), counters.iter().copied()).collect(),
            enemy_share: 256 / (rules.teams().max(2) - 1) as i32,
            healthy: seen + squares.len(),
            output: size - 2,
            sights: lines,
            slots,
            viewers,
            cells,
            kinds,
        })
    }

    pub fn rows(&self) -> usize {
        self.viewers.len() * self.slots.len()
    }

    pub fn worths(&self) -> usize {
        self.viewers.len() + self.counters.len()
    }

    #[inline(always)]
    pub fn unit(&self, rules: &Rules, cell: Cell, piece: Piece) -> Unit {
        let mut army = piece.side.index();
        if piece.wounds > 0 {
            let lost = usize::from(piece.wounds) * usize::from(GRADES - 1);
            let grade = 1 + lost / usize::from(rules.kind(piece.kind).stats.health);
            army += grade * rules.sides.len();
        }
        self.pieces[(army * self.kinds + piece.kind.index()) * self.cells + cell.index()]
    }

    #[inline(always)]
    pub fn look(&self, rules: &Rules, position: &Position, view: &mut View) {
        let View { units, counts, .. } = view;
        units.clear();
        for side in rules.sides() {
            for cell in position.cells_of(side).iter() {
                if let Some(piece) = position.piece_at(cell) {
                    units.push(self.unit(rules, cell, piece));
                }
            }
        }
        view.pieces = units.len();
        counts.resize(self.facts.len(), 0);
        for (index, (&(side, counter, _), count)) in self.facts.iter().zip(counts).enumerate() {
            *count = match counter {
                Counter::Hand(kind) => position.hand(side, kind).min(MOST_COUNTED.into()) as u8,
                Counter::Checks => position.state().checks[side.index() % 2],
            };
            for step in 0..*count {
                units.push(self.step(index, step));
            }
        }
    }

    /// A step of the counter that has this place in [`View::counts`].
    #[inline(always)]
    pub fn step(&self, index: usize, step: u8) -> Unit {
        let unit = self.facts[index].2;
        Unit { slot: unit.slot + 2 * u16::from(step.min(STEPS - 1)), ..unit }
    }

    /// Gives the row by which a piece sees a unit.
    #[inline(always)]
    pub fn sight(&self) -> impl Fn(&Unit, &Unit) -> usize + Copy {
        let sights = &self.sights[..];
        move |viewer, seen| {
            let relation = sights[viewer.sight as usize + usize::from(seen.cell)];
            let slot = usize::from(seen.slot) + usize::from(relation);
            viewer.block as usize + slot + usize::from(viewer.team != seen.team)
        }
    }

    /// The rows for a piece's own cell and health.
    #[inline(always)]
    pub fn own_rows(&self, piece: &Unit) -> [usize; 2] {
        let square = self.sights[piece.sight as usize + self.cells + 1];
        [square.into(), self.healthy + usize::from(piece.wounds)]
            .map(|it| piece.block as usize + it)
    }

    #[inline(always)]
    pub fn output_slot(&self, has_move: bool) -> usize {
        self.output + usize::from(has_move)
    }
}

/// The board as the pieces see it.
struct Sights {
    relations: IndexSet<Vector>,
    /// The files and ranks of the cells that are their own images.
    squares: IndexSet<(usize, usize)>,
    lines: Vec<u16>,
}

impl Sights {
    fn new(rules: &Rules, weights: &Weights) -> Sights {
        let fine = Sights::of_grain(rules, weights, Grain::Fine);
        match fine.relations.len() {
            ..=MAX_RELATIONS => fine,
            _ => Sights::of_grain(rules, weights, Grain::Coarse),
        }
    }

    fn of_grain(rules: &Rules, weights: &Weights, grain: Grain) -> Sights {
        let (board, reflection) = (&rules.board, reflection(rules));
        let (mut relations, mut squares, mut lines) = (IndexSet::new(), IndexSet::new(), vec![]);
        let sides = rules.sides().take(if weights.shares_squares() { 2 } else { 1 });
        for (side, cell) in iproduct!(sides, board.cells()) {
            let own = weights.image(side, cell);
            let mirror =
                reflection.as_ref().filter(|it| board.place(it[own.index()]) < board.place(own));
            let seen = |cell: Cell| {
                let cell = weights.image(side, cell);
                mirror.map_or(cell, |mirror| mirror[cell.index()])
            };
            for other in board.cells() {
                let class = grain.class(board.offset(seen(cell), seen(other)));
                lines.push((2 * relations.insert_full(class).0) as u16);
            }
            lines.extend([0, squares.insert_full(board.place(seen(cell))).0 as u16]);
        }
        Sights { relations, squares, lines }
    }
}
