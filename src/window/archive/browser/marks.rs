//! Which rows of a list are selected.

use std::collections::{BTreeSet, HashSet};

use super::Marking;
use crate::session::GameId;

#[derive(Default)]
pub struct Marks {
    pub rows: BTreeSet<usize>,
    /// The row that the arrow keys go on from.
    pub cursor: usize,
    anchor: usize,
}

impl Marks {
    pub fn mark(&mut self, row: usize, marking: Marking) {
        self.cursor = row;
        match marking {
            Marking::Only => (self.rows, self.anchor) = ([row].into(), row),
            Marking::Also => {
                self.anchor = row;
                if !self.rows.remove(&row) {
                    self.rows.insert(row);
                }
            }
            Marking::UpTo => self.rows = (row.min(self.anchor)..=row.max(self.anchor)).collect(),
        }
    }

    /// Keeps to the same games in a list that has changed.
    pub fn carry_over(&mut self, old: &[GameId], new: &[GameId]) {
        let marked: HashSet<&GameId> = self.rows.iter().filter_map(|&row| old.get(row)).collect();
        self.rows = (0..new.len()).filter(|&row| marked.contains(&new[row])).collect();
        for row in [&mut self.cursor, &mut self.anchor] {
            let moved = new.iter().position(|id| Some(id) == old.get(*row));
            *row = moved.unwrap_or(*row).min(new.len().saturating_sub(1));
        }
    }

    /// The selected row, if there is just one.
    pub fn only(&self) -> Option<usize> {
        self.rows.first().copied().filter(|_| self.rows.len() == 1)
    }
}
