//! The bit-set tables of a game, in as few words as its board needs.

use super::{AuraId, Fans, KindSet, Lines, Rules};
use crate::board::{Bits, Cell, Side};

/// A larger move table is walked instead, as its bit sets would take too much room.
const MAX_STEPS: usize = 400_000;
/// So is one with more pairs of a rule and a cell.
const MAX_FANS: usize = 200_000;

#[derive(Debug)]
pub struct MaskTables<const N: usize> {
    /// By side.
    fans: Vec<Fans<N>>,
    /// By side.
    lines: Vec<Lines<N>>,
    /// By aura, side and the caster's cell: what it reaches on an empty board.
    halos: Vec<Vec<Vec<Bits<N>>>>,
    /// The kinds that cast any aura.
    pub casters: KindSet,
    /// The kinds that can take by some move that has no lines.
    pub unlined_takers: KindSet,
    pub board: Bits<N>,
    /// By side and cell: the cells of its file.
    files: Vec<Vec<Bits<N>>>,
}

#[derive(Debug, Default)]
pub enum Masks {
    /// The game is too large.
    #[default]
    None,
    One(MaskTables<1>),
    Two(MaskTables<2>),
    Four(MaskTables<4>),
}

/// Evaluates one expression with a game's [`MaskTables`], whatever their width, or else another.
macro_rules! with_masks {
    ($rules:expr, $masks:ident => $with:expr, else $without:expr) => {
        match &$rules.masks {
            $crate::tables::Masks::One($masks) => $with,
            $crate::tables::Masks::Two($masks) => $with,
            $crate::tables::Masks::Four($masks) => $with,
            $crate::tables::Masks::None => $without,
        }
    };
}
pub(crate) use with_masks;

impl Masks {
    pub fn new(rules: &Rules) -> Masks {
        let (table, cells) = (&rules.table, rules.board.len());
        let fans = (table.rules().len() + rules.auras.len() * rules.sides.len()) * cells;
        match cells.div_ceil(64) {
            _ if table.step_count() > MAX_STEPS || fans > MAX_FANS => Masks::None,
            1 => Masks::One(MaskTables::new(rules)),
            2 => Masks::Two(MaskTables::new(rules)),
            3 | 4 => Masks::Four(MaskTables::new(rules)),
            _ => Masks::None,
        }
    }
}

impl<const N: usize> MaskTables<N> {
    fn new(rules: &Rules) -> Self {
        let board = &rules.board;
        let halos = rules.auras.iter().map(|aura| {
            let of_sides = aura.reach.iter();
            of_sides
                .map(|reach| board.cells().map(|it| reach.cells(it).collect()).collect())
                .collect()
        });
        let files = |side: Side| {
            let file = |cell: Cell| board.station(side, cell).file.at;
            let on_file = |cell| board.cells().filter(|&it| file(it) == file(cell)).collect();
            board.cells().map(on_file).collect()
        };
        let unlined = rules.table.rules().iter().filter(|it| !it.replaces && !it.takes.is_empty());
        MaskTables {
            fans: rules.sides().map(|side| Fans::new(rules, side)).collect(),
            lines: rules.sides().map(|side| Lines::new(rules, side)).collect(),
            halos: halos.collect(),
            casters: rules.auras.iter().fold(KindSet::default(), |all, aura| all.or(aura.casters)),
            unlined_takers: unlined.map(|rule| rule.kind).collect(),
            board: board.cells().collect(),
            files: rules.sides().map(files).collect(),
        }
    }

    #[inline]
    pub fn fans(&self, side: Side) -> &Fans<N> {
        &self.fans[side.index()]
    }

    #[inline]
    pub fn lines(&self, side: Side) -> &Lines<N> {
        &self.lines[side.index()]
    }

    #[inline]
    pub fn halo(&self, aura: AuraId, side: Side, caster: Cell) -> Bits<N> {
        self.halos[aura.index()][side.index()][caster.index()]
    }

    #[inline]
    pub fn file(&self, side: Side, cell: Cell) -> Bits<N> {
        self.files[side.index()][cell.index()]
    }
}
