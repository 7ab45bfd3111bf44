//! What health, damage, armour, healing and auras add to a piece, measured against the armies.
//!
//! A piece's worth in a fight goes with the square root of the damage that it deals times the
//! damage that it can take. Both are measured against a typical piece of the game, which scores 1.

use super::reach::{self, FRIEND};
use crate::tables::{Action, Boost, KindId, MoveRule, Rules, Stats};

/// A blow that armour stops today may tell with an aura, or from another side.
const LEAST_EFFECT: f32 = 0.04;
/// What a shot gains by leaving the shooter where it is safe.
const SHOT: f32 = 1.3;
/// Health restored wins no game by itself.
const HEALING: f32 = 0.6;
/// What a spy gains by being beyond the reach of most moves.
const STEALTH: f32 = 1.3;

pub struct Combat<'a> {
    rules: &'a Rules,
    /// The stats of each kind in the starting armies, with its share of them.
    armies: Vec<(&'a Stats, f32)>,
    typical_effect: f32,
    typical_frailty: f32,
}

impl<'a> Combat<'a> {
    pub fn new(rules: &'a Rules) -> Combat<'a> {
        let share = |kind| reach::share_of_army(rules, &[kind].into_iter().collect());
        let armies = rules.kinds().map(|kind| (&rules.kind(kind).stats, share(kind)));
        let armies = armies.filter(|&(_, share)| share > 0.0).collect();
        let mut combat = Combat { rules, armies, typical_effect: 1.0, typical_frailty: 1.0 };
        combat.typical_effect = combat.over_armies(|stats| combat.effect(stats.damage as f32));
        combat.typical_frailty = combat.over_armies(|stats| combat.frailty(stats));
        combat
    }

    /// How much a rule's attack on one cell counts for.
    pub fn potency(&self, rule: &MoveRule) -> f32 {
        if !self.rules.traits.has_blows {
            return 1.0;
        }
        let (stats, multiplier) =
            (&self.rules.kind(rule.kind).stats, rule.multiplier as f32 / 100.0);
        let effect = match rule.action {
            Action::Heal => HEALING * self.effect(stats.healing as f32 * multiplier),
            _ if multiplier < 0.0 => HEALING * self.effect(stats.damage as f32 * -multiplier),
            Action::Shoot => SHOT * self.effect(stats.damage as f32 * multiplier),
            _ => self.effect(stats.damage as f32 * multiplier),
        };
        let splashed = (2.0 * f32::from(rule.splash.min(3)) + 1.0).powi(2) - 1.0;
        effect * (1.0 + splashed * FRIEND) / f32::from(rule.cost.max(1)) / self.typical_effect
    }

    /// By how much a kind's staying power multiplies its worth.
    pub fn toughness(&self, kind: KindId) -> f32 {
        let kind = self.rules.kind(kind);
        let stealth = if kind.spy { STEALTH } else { 1.0 };
        stealth * (self.typical_frailty / self.frailty(&kind.stats)).sqrt()
    }

    /// What an aura does for one piece in it, in typical blows: below zero if it weakens it.
    pub fn strength_of(&self, boost: &Boost) -> f32 {
        let blow = self.over_armies(|stats| stats.damage as f32).max(1.0);
        let change = boost.damage as f32 + boost.armour as f32 + boost.healing as f32 / 4.0;
        (change / blow).clamp(-2.0, 2.0)
    }

    /// What share of a piece's health such a blow takes, on average.
    fn effect(&self, damage: f32) -> f32 {
        self.over_armies(|victim| self.share_taken(damage, victim))
    }

    /// What share of this piece's health a blow takes, on average.
    fn frailty(&self, victim: &Stats) -> f32 {
        self.over_armies(|striker| self.share_taken(striker.damage as f32, victim))
    }

    /// Half of all blows meet the front armour, and the rest any.
    fn share_taken(&self, damage: f32, victim: &Stats) -> f32 {
        let faces = &victim.armour[..self.rules.board.faces()];
        let share =
            |&armour: &i32| ((damage - armour as f32) / f32::from(victim.health)).clamp(0.0, 1.0);
        f32::midpoint(share(&faces[0]), faces.iter().map(share).sum::<f32>() / faces.len() as f32)
    }

    fn over_armies(&self, measure: impl Fn(&Stats) -> f32) -> f32 {
        let mean: f32 = self.armies.iter().map(|&(stats, share)| share * measure(stats)).sum();
        mean.max(LEAST_EFFECT)
    }
}
