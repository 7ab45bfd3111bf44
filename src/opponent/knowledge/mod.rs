//! What can be known about a game before a move is made, worked out from its tables alone.

mod combat;
mod geometry;
mod piece_map;
mod priors;
mod reach;
mod routes;
mod sampling;
mod values;

pub use geometry::Geometry;
pub use piece_map::{PieceMap, all_pieces};
pub use routes::Route;
use values::Appraisal;
pub use values::piece_values;

use super::weights::{Aspect, Weights};
use crate::board::Side;
use crate::tables::{Fate, KindId, Piece, Rules, Victory};

/// The whole of a share that is kept as an integer.
pub const WHOLE: i32 = 256;
/// What a royal counts as in an exchange: more than anything it could be traded for.
pub const PRICELESS: i32 = 50_000;
/// Attackers are told apart by so many tiers of value. The first risks nothing; the last is royal.
pub const TIERS: usize = 8;

/// What the opponent knows of one kind of piece.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub value: i32,
    /// What is at stake when it is attacked: its value, unless the game goes with it.
    pub stake: i32,
    pub tier: usize,
    pub health: i32,
    /// What all of its health is worth.
    pub vitality: i32,
    /// What its best promotion gains.
    pub prize: i32,
    /// How many moves it has on an ordinary cell of an ordinary board.
    pub usual_moves: f32,
    pub role: Role,
    pub is_colourbound: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Royal,
    /// A weak piece that lives to be promoted.
    Pawn,
    Officer,
}

/// The tables that scoring and move ordering look things up in.
pub struct Knowledge {
    pub weights: Weights,
    profiles: Vec<Profile>,
    /// By tier: the least that a piece in it is worth.
    pub tier_values: [i32; TIERS],
    pub geometry: Geometry,
    pub to_promotion: PieceMap<Option<Route>>,
    /// For each of the game's boosts: what it does for a piece, as a share of a typical blow.
    pub boosts: Vec<i32>,
    /// Whether pieces are a burden: with no royal to guard, the side that runs out of moves wins.
    pub is_giveaway: bool,
    /// Whether nothing but fighting wins, and a side that waits can wait for ever.
    pub must_fight: bool,
    /// Whether a piece that captures is lost with its victim.
    pub takers_perish: bool,
    /// By side: the value of the officers that it starts with.
    starting_force: Vec<i32>,
}

impl Knowledge {
    /// Without weights, it takes those of [`Weights::for_rules`].
    pub fn new(rules: &Rules, weights: Option<Weights>) -> Knowledge {
        let (appraisal, geometry) = (Appraisal::new(rules), Geometry::new(&rules.board));
        let weights = weights
            .unwrap_or_else(|| priors::derive(rules, &appraisal, &geometry).with_shipped(rules));
        let weigh = |kind| {
            let profile = appraisal.profile(kind);
            let value = weights[(Aspect::Value, kind)].mean().abs();
            let is_vital =
                profile.role == Role::Royal && rules.victory != Some(Victory::EveryRoyal);
            let stake = if is_vital { PRICELESS } else { value };
            Profile { value, stake, vitality: -weights[(Aspect::Wounds, kind)].mean(), ..profile }
        };
        let mut profiles: Vec<Profile> = rules.kinds().map(weigh).collect();
        let starting_force = rules.sides.iter().map(|side| {
            let stock = profiles.iter().zip(&side.stock);
            let officers = stock.filter(|(profile, _)| profile.role == Role::Officer);
            officers.fold(0, |force: i32, (profile, &count)| {
                force.saturating_add(profile.value.saturating_mul(count as i32))
            })
        });
        let strength = |boost| (appraisal.combat.strength_of(boost) * WHOLE as f32) as i32;
        Knowledge {
            starting_force: starting_force.collect(),
            tier_values: sort_into_tiers(&mut profiles),
            boosts: rules.boosts.iter().map(strength).collect(),
            weights,
            profiles,
            geometry,
            to_promotion: appraisal.to_promotion,
            is_giveaway: is_giveaway(rules),
            must_fight: rules.victory.is_some(),
            takers_perish: all_pieces(rules).all(|it| perishes_by_taking(rules, it)),
        }
    }

    #[inline]
    pub fn of(&self, kind: KindId) -> &Profile {
        &self.profiles[kind.index()]
    }

    /// What a piece's side loses if it loses so much health, or gains if that is below zero.
    #[inline]
    pub fn cost_of_blow(&self, piece: Piece, blow: i32) -> i32 {
        let Profile { stake, health, vitality, .. } = *self.of(piece.kind);
        let wounds = i32::from(piece.wounds);
        if blow >= health - wounds {
            self.stake(piece).min(stake)
        } else {
            vitality * blow.max(-wounds) / health
        }
    }

    /// What a piece's side loses with it.
    #[inline]
    pub fn stake(&self, piece: Piece) -> i32 {
        let Profile { stake, health, vitality, .. } = *self.of(piece.kind);
        match piece.wounds {
            0 => stake,
            wounds => (stake - vitality * i32::from(wounds) / health).max(stake / 4),
        }
    }

    /// What share of its starting strength a side has, given the value of its officers.
    #[inline]
    pub fn strength(&self, side: Side, force: i32) -> i32 {
        let start = self.starting_force[side.index()].max(1);
        (force.min(start) as f32 / start as f32 * WHOLE as f32) as i32
    }
}

/// Puts kinds of about one value in one tier, and gives each tier's least value.
fn sort_into_tiers(profiles: &mut [Profile]) -> [i32; TIERS] {
    let mut by_stake: Vec<&mut Profile> = profiles.iter_mut().collect();
    by_stake.sort_by_key(|profile| profile.stake);
    let (mut values, mut tier) = ([0; TIERS], 0);
    values[TIERS - 1] = PRICELESS;
    for profile in by_stake {
        if profile.stake > values[tier] * 13 / 10 && tier < TIERS - 2 {
            tier += 1;
            values[tier] = profile.stake;
        }
        profile.tier = if profile.stake == PRICELESS { TIERS - 1 } else { tier };
    }
    values
}

/// Whether the effects of its own capture remove a piece.
pub fn perishes_by_taking(rules: &Rules, piece: Piece) -> bool {
    rules.removals().any(|it| it.radius().is_some() && it.admits(rules, piece.side, piece))
}

fn is_royal_race(rules: &Rules) -> bool {
    let mut goals = rules.endings.goals().filter(|goal| goal.fate == Fate::Win);
    goals.any(|goal| goal.kinds.without(rules.royalty.kinds).is_empty())
}

fn is_giveaway(rules: &Rules) -> bool {
    let endings = &rules.endings;
    endings.stalemate == Fate::Win
        && (rules.royalty.kinds.is_empty() || endings.checkmate == Fate::Win)
        && endings.extinctions().next().is_none()
        && rules.victory.is_none()
}
