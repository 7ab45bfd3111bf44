//! The move table reversed, as bit sets: from where could a side's pieces take on a cell, and what
//! must be empty for that? It has every rule that takes by replacement, whatever its conditions.

use itertools::Itertools;

use super::{KindId, Occupants, RuleId, Rules};
use crate::board::{Bits, Cell, Side};

/// One way to take on one cell from another.
#[derive(Clone, Copy, Debug)]
pub struct Line<const N: usize> {
    pub between: Bits<N>,
    pub kind: KindId,
    pub rule: RuleId,
}

/// One side's lines.
#[derive(Debug)]
pub struct Lines<const N: usize> {
    /// By target: every cell from which a line leads to it.
    origins: Vec<Bits<N>>,
    /// By target and origin: where its run of `lines` starts. The next entry is where it ends.
    starts: Vec<u32>,
    lines: Vec<Line<N>>,
}

impl<const N: usize> Lines<N> {
    pub fn new(rules: &Rules, side: Side) -> Self {
        let (table, cells) = (&rules.table, rules.board.len());
        let (mut origins, mut found) = (vec![Bits::NONE; cells], Vec::new());
        // A spy is taken where a step allows a friend.
        let prey = if rules.traits.spies.is_empty() { Occupants::ENEMY } else { Occupants::PIECE };
        let takers = table.rules().iter().filter(|rule| rule.replaces && !rule.takes.is_empty());
        for rule in takers.filter(|rule| rule.side == side) {
            for (origin, ray) in table.all_rays(rule.id) {
                let mut between = Bits::NONE;
                for step in table.steps(ray) {
                    if step.stop.allows(prey) && !between.has(step.cell) {
                        origins[step.cell.index()] |= Bits::only(origin);
                        let line = Line { between, kind: rule.kind, rule: rule.id };
                        found.push((step.cell.index() * cells + origin.index(), line));
                    }
                    between |= Bits::only(step.cell);
                }
            }
        }
        found.sort_by_key(|&(pair, _)| pair);
        let start = |wanted: usize| found.partition_point(|&(pair, _)| pair < wanted) as u32;
        let starts = (0..=cells * cells).map(start).collect_vec();
        Lines { origins, starts, lines: found.into_iter().map(|(_, line)| line).collect() }
    }

    #[inline]
    pub fn origins(&self, target: Cell) -> Bits<N> {
        self.origins[target.index()]
    }

    #[inline]
    pub fn between(&self, origin: Cell, target: Cell) -> &[Line<N>] {
        let pair = target.index() * self.origins.len() + origin.index();
        &self.lines[self.starts[pair] as usize..self.starts[pair + 1] as usize]
    }
}
