//! A limit on the work of compiling. Lists multiply: a zone is read for each move that names it, and
//! a move for each side and kind that has it, so a short file could otherwise take hours.

use super::Context;
use crate::variant::faults::Span;

/// In look-ups, each about that of one cell or one kind.
pub const MAX_EFFORT: usize = 50_000_000;
/// What any piece of work is charged besides its look-ups.
const OVERHEAD: usize = 100;

impl Context<'_> {
    /// Charges for some work, and says whether to do it. Once this fails, the game has a fault.
    pub(super) fn affords(&self, look_ups: usize, span: &Span) -> bool {
        let effort = self.effort.get().saturating_add(OVERHEAD + look_ups);
        self.effort.set(effort);
        if effort > MAX_EFFORT && self.faults.is_empty() {
            let message = format!(
                "compiling the game would pass its limit of {} million look-ups; \
                 use fewer moves, zones or pieces",
                MAX_EFFORT / 1_000_000
            );
            self.faults.add(span.clone(), message);
        }
        effort <= MAX_EFFORT
    }

    /// Whether work has been left undone, so that what is compiled means nothing.
    pub(super) fn is_exhausted(&self) -> bool {
        self.effort.get() > MAX_EFFORT
    }
}
