//! The keys that make a hit more than a capture: a piece's stats, and how a move strikes.

use itertools::Itertools;

use super::Context;
use super::moves::{MoveCompiler, Mover};
use super::paths::Paths;
use crate::tables::{Action, MAX_STAT, MoveRule, Occupants, Passes, Stats, Step, UNIT_MULTIPLIER};
use crate::variant::file::PieceSpec;

/// The widest splash or aura, in steps.
pub const MAX_RADIUS: u8 = 9;
const MAX_MULTIPLIER: f64 = 100.0;

impl Context<'_> {
    pub(super) fn read_stats(&mut self) {
        for index in 0..self.kinds.len() {
            self.kinds[index].kind.stats = self.stats(&self.kinds[index].spec);
        }
    }

    fn stats(&self, spec: &PieceSpec) -> Stats {
        let usual = Stats::CHESSMAN;
        let health = self.within("health", &spec.health, 1..=MAX_STAT);
        Stats {
            health: health.map_or(usual.health, |health| health as u16),
            damage: self.within("damage", &spec.damage, 0..=MAX_STAT).unwrap_or(usual.damage),
            healing: self.within("healing", &spec.healing, 0..=MAX_STAT).unwrap_or(usual.healing),
            armour: self.armour(spec).unwrap_or(usual.armour),
        }
    }

    fn armour(&self, spec: &PieceSpec) -> Option<[i32; 8]> {
        let (given, faces) = (spec.armour.as_ref()?, self.board.faces());
        let (values, (_, span)) = (given.items().copied().collect_vec(), given.placed().next()?);
        if ![1, faces].contains(&values.len()) {
            let message = format!(
                "on this board `armour` is one number, or {faces} clockwise from the front"
            );
            return self.faults.refuse(span, message);
        }
        if values.iter().any(|value| !(-MAX_STAT..=MAX_STAT).contains(value)) {
            return self.faults.refuse(span, format!("`armour` is from -{MAX_STAT} to {MAX_STAT}"));
        }
        Some(std::array::from_fn(|face| if face < faces { values[face % values.len()] } else { 0 }))
    }
}

impl MoveCompiler<'_> {
    /// Gives a rule its cost, multiplier and splash.
    pub(super) fn read_force(&self, mover: Mover<'_>, rule: &mut MoveRule) {
        let (spec, points) = (mover.spec, self.context.move_points());
        rule.cost = spec.cost.unwrap_or(1);
        if !(1..=points).contains(&rule.cost) {
            self.fault(mover, &format!("`cost` is from 1 to the game's `move_points`, {points}"));
        }
        let multiplier = spec.multiplier.unwrap_or(1.0);
        if !(-MAX_MULTIPLIER..=MAX_MULTIPLIER).contains(&multiplier) {
            self.fault(
                mover,
                &format!("`multiplier` is from -{MAX_MULTIPLIER} to {MAX_MULTIPLIER}"),
            );
        }
        rule.multiplier = (multiplier * f64::from(UNIT_MULTIPLIER)).round() as i32;
        if spec.splash > MAX_RADIUS {
            self.fault(mover, &format!("`splash` is at most {MAX_RADIUS} steps"));
        }
        rule.splash = spec.splash.min(MAX_RADIUS);
    }

    /// Lets the paths end on, and go past, the pieces that the move may touch. The last one that
    /// it may hit ends its path, as a rook's one victim does.
    pub(super) fn read_touches(&self, mover: Mover<'_>, rule: &mut MoveRule, paths: &mut Paths) {
        let (spec, heals) = (mover.spec, rule.action == Action::Heal);
        let steps = || paths.iter().flatten().flat_map(|path| &path.steps);
        let ends_on_piece = |step: &Step| heals || step.stop.allows(Occupants::PIECE);
        let meets = steps().any(ends_on_piece);
        let strikes = meets && !matches!(rule.action, Action::Swap | Action::Push);
        if rule.splash > 0 && !strikes && steps().next().is_some() {
            self.fault(mover, "`splash` is for a move that can hit or heal");
        }
        if heals && spec.friends_hit == Some(0) {
            self.fault(mover, "a heal needs `friends_hit` of at least 1");
        }
        if spec.enemies_hit.or(spec.friends_hit).is_none() && !heals {
            return;
        }
        let passed = |most: Option<u8>, ends: bool| most.unwrap_or(0).saturating_sub(ends.into());
        rule.passes = Passes {
            enemies: passed(spec.enemies_hit, meets && !heals),
            friends: passed(spec.friends_hit, meets),
        };
        let passable = Occupants::NONE
            .with(Occupants::ENEMY, Some(rule.passes.enemies > 0))
            .with(Occupants::FRIEND, Some(rule.passes.friends > 0));
        for path in paths.iter_mut().flatten() {
            // One string may hold both attacks and moves only, as `mRcB` does.
            let takes = strikes && path.steps.iter().any(ends_on_piece);
            for step in &mut path.steps {
                if heals && !step.stop.is_none() {
                    step.stop = Occupants::FRIEND;
                } else if step.stop.allows(Occupants::PIECE) {
                    step.stop = (step.stop)
                        .with(Occupants::ENEMY, spec.enemies_hit.map(|most| most > 0))
                        .with(Occupants::FRIEND, spec.friends_hit.map(|most| most > 0));
                }
                if step.pass == Occupants::EMPTY && !passable.is_none() {
                    (step.pass, step.takes) = (step.pass | passable, takes);
                }
            }
        }
    }
}
