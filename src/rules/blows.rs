//! Blows: where pieces have health, the capture checks find whom a move hits, and this how hard.
//! All the blows of one move are weighed in the position before it.

use super::Position;
use super::capture_checks::Landing;
use super::ray_blocking::Arrival;
use crate::board::{Cell, Compass};
use crate::tables::{Action, MoveRule, Rules, Stats, UNIT_MULTIPLIER};

impl Position {
    /// The stats of the piece on a cell, with those of the auras that touch it.
    #[inline]
    pub fn stats(&self, rules: &Rules, cell: Cell) -> Option<Stats> {
        let piece = self.piece_at(cell)?;
        let stats = rules.boosts.iter().fold(rules.kind(piece.kind).stats, |stats, boost| {
            stats.boosted(boost, self.count_casters(rules, boost.aura, cell, piece))
        });
        Some(Stats { damage: stats.damage.max(0), healing: stats.healing.max(0), ..stats })
    }

    /// The health that the piece on `origin` would take from the one on `cell`, by a blow that
    /// comes from `from`. It is negative where it restores health, and never more than is there
    /// to take or to restore.
    pub fn blow(
        &self,
        rules: &Rules,
        rule: &MoveRule,
        origin: Cell,
        from: Cell,
        cell: Cell,
    ) -> i32 {
        let (Some(striker), Some(victim)) = (self.stats(rules, origin), self.piece_at(cell)) else {
            return 0;
        };
        let scaled = |stat: i32| {
            (i64::from(stat) * i64::from(rule.multiplier)).div_euclid(UNIT_MULTIPLIER.into())
        };
        let armour = || i64::from(self.armour(rules, cell, from));
        let taken = match rule.action {
            Action::Heal => -scaled(striker.healing),
            _ if rule.multiplier < 0 => (scaled(striker.damage) - armour()).min(0),
            _ => (scaled(striker.damage) - armour()).max(0),
        };
        taken.clamp(-i64::from(victim.wounds), rules.health(victim).into()) as i32
    }

    /// The armour that the piece on `cell` turns to a blow from `from`.
    fn armour(&self, rules: &Rules, cell: Cell, from: Cell) -> i32 {
        let (Some(piece), Some(stats)) = (self.piece_at(cell), self.stats(rules, cell)) else {
            return 0;
        };
        let (board, facing) = (&rules.board, rules.kind(piece.kind).facing);
        let front =
            facing.map_or(board.forward(piece.side), |turn| Compass::ALL[usize::from(turn)]);
        let [one, other] = board.faces_towards(board.offset(cell, from), front, rules.oblique);
        stats.armour[one].min(stats.armour[other])
    }

    /// Weighs the blows along the path, each from the cell before. If the piece where the mover
    /// would end survives, the mover stays where it started; castling and unloading then fail.
    pub(super) fn weigh_path(
        &self,
        rules: &Rules,
        arrival: &Arrival<'_>,
        landing: &mut Landing,
    ) -> Option<()> {
        let steps = &rules.table.steps(arrival.ray)[..=arrival.index];
        let before = |cell: Cell| {
            let index = steps.iter().position(|step| step.cell == cell).unwrap_or(0);
            steps[..index].last().map_or(arrival.origin, |step| step.cell)
        };
        self.weigh(rules, arrival, landing, 0, before);
        if landing.destination.is_some_and(|cell| landing.is_wounded(cell)) {
            (landing.destination, landing.repelled) = (Some(arrival.origin), true);
        }
        // A castling royal crosses every cell that it sweeps, so nothing may be left on one.
        let is_barred =
            matches!(arrival.rule.action, Action::Castle(_)) && !landing.wounds.is_empty();
        (!is_barred && (!landing.repelled || landing.displaced.is_none())).then_some(())
    }

    /// Adds the splash, and weighs it with the captures beside the path: the victims from `first`
    /// on. They are all struck from the target.
    pub(super) fn weigh_beside(
        &self,
        rules: &Rules,
        arrival: &Arrival<'_>,
        landing: &mut Landing,
        first: usize,
    ) {
        let (rule, target) = (arrival.rule, landing.target);
        for &cell in rules.splashes.around(target, rule.splash) {
            if let Some(piece) = self.piece_at(cell).filter(|_| cell != arrival.origin)
                && (rule.hits_friends || !rules.is_friend(rule.side, piece))
                && rule.may_act_on(piece)
            {
                landing.add_victim(cell);
            }
        }
        self.weigh(rules, arrival, landing, first, |_| target);
    }

    /// Moves those of the victims from `first` on that survive to the wounded.
    fn weigh(
        &self,
        rules: &Rules,
        arrival: &Arrival<'_>,
        landing: &mut Landing,
        first: usize,
        from: impl Fn(Cell) -> Cell,
    ) {
        let mut index = first;
        while let Some(&cell) = landing.victims.get(index) {
            let taken = self.blow(rules, arrival.rule, arrival.origin, from(cell), cell);
            if self.piece_at(cell).is_some_and(|piece| taken < rules.health(piece).into()) {
                landing.wounds.push((landing.victims.remove(index), -taken));
            } else {
                index += 1;
            }
        }
    }
}
