//! The `[endings]` of a game file.

use super::{Context, sides};
use crate::tables::{Endings, Fate, Goal, MoveLimit, Repetition};
use crate::variant::faults::Span;
use crate::variant::file::{GoalSpec, MoveLimitSpec};

impl Context<'_> {
    pub(super) fn endings(&self) -> Endings {
        let spec = &self.file.endings;
        Endings {
            stalemate: spec.stalemate.unwrap_or(Fate::Draw),
            goals: spec.goals.placed().map(|(goal, span)| self.goal(goal, &span)).collect(),
            extinction: spec.extinction.as_ref().map(|names| self.kind_set(names)),
            bare_king: spec.bare_king,
            repetition: self.repetition(),
            move_limit: self.move_limit(),
            dead_material: None,
        }
    }

    fn goal(&self, spec: &GoalSpec, span: &Span) -> Goal {
        if spec.zone.trim().is_empty() {
            self.faults.add(span.clone(), "a goal needs a `zone`");
        }
        Goal {
            name: spec.name.clone().unwrap_or_else(|| "goal".to_owned()),
            kinds: self.kind_set_or_all(spec.pieces.as_ref()),
            zones: sides().map(|side| self.zone(side, &spec.zone, span)).collect(),
            fate: spec.result.unwrap_or(Fate::Win),
        }
    }

    fn repetition(&self) -> Option<Repetition> {
        let written = self.file.endings.repetition.as_ref()?;
        let spec = written.get_ref();
        let count @ 2.. = usize::from(spec.count.unwrap_or(3)) else {
            return self.faults.refuse(written.span(), "a repetition's `count` is at least 2");
        };
        Some(Repetition {
            count,
            fate: spec.result.unwrap_or(Fate::Draw),
            perpetual_check_loses: spec.perpetual_check_loses,
            peaceful_draws: spec.peaceful_draws,
        })
    }

    fn move_limit(&self) -> Option<MoveLimit> {
        let written = self.file.endings.move_limit.as_ref()?;
        let plies @ 1.. = u32::from(written.get_ref().plies) else {
            return self
                .faults
                .refuse(written.span(), "a move limit needs `plies`, such as 100 for fifty moves");
        };
        let MoveLimitSpec { reset_by, reset_by_drops, .. } = written.get_ref();
        Some(MoveLimit {
            plies,
            reset_by: self.kind_set(reset_by),
            reset_by_drops: *reset_by_drops,
        })
    }
}
