//! The ways that a move goes and how far, read back from its rays.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::itinerary::Itineraries;
use super::strides::{Range, strides_in_words};
use super::words::place;
use crate::board::{Board, Cell, Side, Vector};
use crate::tables::{MoveRule, Occupants, Rules, Step};

/// All the paths of some moves.
#[derive(Default)]
pub struct Course {
    lines: Vec<(Vector, Range)>,
    others: Itineraries,
}

impl Course {
    /// The rays of a rule that have this [`mode`].
    pub fn of(rules: &Rules, rule: &MoveRule, ends_on: Occupants) -> Course {
        let (board, mut course) = (&rules.board, Course::default());

        let mut ranges = BTreeMap::<Vector, (usize, usize, bool)>::new();
        for origin in board.cells() {
            let rays = rules.table.rays(rule.id, origin).iter().map(|ray| rules.table.steps(ray));
            for steps in rays.filter(|steps| mode(steps) == ends_on) {
                if course.others.note(board, origin, steps) {
                    continue;
                }
                let stops = steps.iter().positions(|step| !step.stop.is_none()).minmax();
                let Some((first, last)) = stops.into_option() else { continue };
                let stride = board.offset(origin, steps[0].cell);
                let beyond = board.step(steps[last].cell, stride);
                let range = ranges.entry(stride).or_insert((usize::MAX, 0, false));
                let falls_short = beyond.is_some_and(|cell| cell != origin);
                *range = (range.0.min(first + 1), range.1.max(last + 1), range.2 || falls_short);
            }
        }
        let line = |(stride, (least, most, falls_short)): (Vector, (usize, usize, bool))| {
            (stride, Range { least, most: (falls_short || most == 1).then_some(most) })
        };
        Course { lines: ranges.into_iter().map(line).collect(), ..course }
    }

    pub fn add(&mut self, other: Course) {
        self.lines.extend(other.lines);
        self.others.add(other.others);
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.others.is_empty()
    }

    /// Where the piece must stand, if the edge of the board is not all that limits it.
    pub fn origins(&self, rules: &Rules, rule: &MoveRule) -> Option<String> {
        let board = &rules.board;
        let is_open = |cell: Cell| !rules.is_barred(rule.side, rule.kind, cell);
        let has_room = |&cell: &Cell| {
            let reached = |&(stride, range): &(Vector, Range)| {
                (0..range.least).try_fold(cell, |cell, _| board.step(cell, stride))
            };
            is_open(cell) && self.lines.iter().filter_map(reached).any(is_open)
        };
        let cells = board.cells().filter(|_| self.others.is_empty()).filter(has_room);
        let (outside, zone): (Vec<_>, Vec<_>) =
            cells.partition(|&cell| rules.table.rays(rule.id, cell).is_empty());
        place(board, rule.side, &zone, &outside)
    }

    /// "up to 3 squares orthogonally, or by a knight's leap"
    pub fn words(&self, board: &Board, side: Side) -> String {
        let lines = match self.ring(board) {
            Some(steps) => vec![format!("by a leap to any square {steps} steps away")],
            None => strides_in_words(board, side, self.lines.iter().copied()),
        };
        [lines, self.others.phrases(board, side)].concat().join(", or ")
    }

    /// How many steps away it lands, if it leaps to every square so far away and to no other.
    fn ring(&self, board: &Board) -> Option<usize> {
        let steps = |&(stride, range): &(Vector, Range)| {
            (range.most == Some(1)).then(|| stride.x().abs().max(stride.y().abs()) as usize)
        };
        let steps = self.lines.iter().map(steps).all_equal_value().ok()??;
        let is_whole = self.lines.iter().sorted().dedup().count() == 8 * steps;
        (board.is_flat() && steps > 1 && is_whole).then_some(steps)
    }
}

/// Whom a ray can end on. One rule may have several modes, as in `fmWfcF`.
pub fn mode(steps: &[Step]) -> Occupants {
    steps.iter().fold(Occupants::NONE, |all, step| all | step.stop)
}
