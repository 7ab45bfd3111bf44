//! Undo and redo, by keeping whole states.

use std::collections::VecDeque;

/// The states that are kept weigh at most this many bytes, which is a thousand of them unless a game
/// has large pictures.
const MAX_WEIGHT: usize = 64 << 20;
const LEAST_WEIGHT: usize = 64 << 10;

pub struct History<T> {
    past: VecDeque<T>,
    future: Vec<T>,
    /// Whether further changes belong to the last step.
    is_step_open: bool,
}

impl<T> Default for History<T> {
    fn default() -> History<T> {
        History { past: VecDeque::new(), future: Vec::new(), is_step_open: false }
    }
}

impl<T> History<T> {
    /// Notes the state that a change has replaced, and about how many bytes such a state has.
    pub fn record(&mut self, replaced: T, weight: usize) {
        self.future.clear();
        if !std::mem::replace(&mut self.is_step_open, true) {
            self.past.push_back(replaced);
        }
        while self.past.len() * weight.max(LEAST_WEIGHT) > MAX_WEIGHT && self.past.len() > 1 {
            self.past.pop_front();
        }
    }

    /// The state before the step that is under way.
    pub fn start_of_step(&self) -> Option<&T> {
        self.past.back().filter(|_| self.is_step_open)
    }

    pub fn end_step(&mut self) {
        self.is_step_open = false;
    }

    /// Takes back the step that is under way, so that it cannot be redone.
    pub fn cancel_step(&mut self, present: &mut T) {
        if std::mem::take(&mut self.is_step_open)
            && let Some(earlier) = self.past.pop_back()
        {
            *present = earlier;
        }
    }

    pub fn undo(&mut self, present: &mut T) {
        self.end_step();
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(std::mem::replace(present, earlier));
        }
    }

    pub fn redo(&mut self, present: &mut T) {
        if let Some(later) = self.future.pop() {
            self.past.push_back(std::mem::replace(present, later));
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
