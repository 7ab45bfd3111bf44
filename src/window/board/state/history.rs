//! What has been written in a game since it came on show, so that it can be undone.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::session::{Annotation, Path, Tree};

/// Each step keeps the whole game twice.
const MOST_STEPS: usize = 100;

#[derive(Default)]
pub struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
}

/// The game and the cursor, before and after.
struct Step {
    trees: [Arc<Tree>; 2],
    paths: [Path; 2],
}

impl History {
    pub fn note(&mut self, trees: [Arc<Tree>; 2], paths: [Path; 2]) {
        if trees[0].reads_as(&trees[1]) {
            return;
        }
        if self.done.len() == MOST_STEPS {
            self.done.pop_front();
        }
        self.done.push_back(Step { trees, paths });
        self.undone.clear();
    }

    /// What would undo the last step, or redo one, and where that leads. There is none once the game
    /// has changed in any other way.
    pub fn way(&self, is_back: bool, now: &Tree) -> Option<(Annotation, Path)> {
        let (step, from, to) =
            if is_back { (self.done.back()?, 1, 0) } else { (self.undone.last()?, 0, 1) };
        let restore = Annotation::Restore(step.trees[from].clone(), step.trees[to].clone());
        step.trees[from].reads_as(now).then(|| (restore, step.paths[to].clone()))
    }

    /// Notes that that way has been taken.
    pub fn step(&mut self, is_back: bool) {
        match is_back {
            true => self.undone.extend(self.done.pop_back()),
            false => self.done.extend(self.undone.pop()),
        }
    }
}
