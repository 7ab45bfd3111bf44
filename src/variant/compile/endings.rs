//! The `[endings]` of a game file.

use super::Context;
use crate::tables::{Endings, Fate, Goal, KindSet, MoveLimit, Repetition};
use crate::variant::faults::Span;
use crate::variant::file::{GoalSpec, MoveLimitSpec};

/// A game with a victory condition has these draws, unless it gives its own.
const BATTLE_REPETITION: Repetition =
    Repetition { count: 3, fate: Fate::Draw, perpetual_check_loses: false, peaceful_draws: false };
const BATTLE_ROUNDS: u32 = 50;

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
            zones: self.sides().map(|side| self.zone(side, &spec.zone, span)).collect(),
            fate: spec.result.unwrap_or(Fate::Win),
        }
    }

    fn repetition(&self) -> Option<Repetition> {
        let Some(written) = &self.file.endings.repetition else {
            return self.victory.map(|_| BATTLE_REPETITION);
        };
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
        let sides = self.board.sides() as u32;
        let Some(written) = &self.file.endings.move_limit else {
            let (plies, reset_by) = (BATTLE_ROUNDS * sides, KindSet::default());
            return self.victory.map(|_| MoveLimit { plies, reset_by, reset_by_drops: false });
        };
        let MoveLimitSpec { plies, rounds, reset_by, reset_by_drops } = written.get_ref();
        // `rounds` comes first, so that it can be given by a game that extends one with `plies`.
        let plies @ 1.. = (if *rounds > 0 { u32::from(*rounds) * sides } else { (*plies).into() })
        else {
            let message = "a move limit needs `plies`, such as 100 for fifty moves, or `rounds`";
            return self.faults.refuse(written.span(), message);
        };
        Some(MoveLimit {
            plies,
            reset_by: self.kind_set(reset_by),
            reset_by_drops: *reset_by_drops,
        })
    }
}
