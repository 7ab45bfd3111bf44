//! What can be known about a game before a move is made, worked out from its tables alone.

mod geometry;
mod piece_map;
mod placement;
mod reach;
mod routes;
mod values;

pub use geometry::Geometry;
pub use piece_map::PieceMap;
pub use routes::{Route, open_moves};
pub use values::piece_values;

use super::weights::Weights;
use crate::board::Side;
use crate::tables::{Fate, KindId, Rules};
use values::Appraisal;

/// The whole of a share that is kept as an integer.
pub const WHOLE: i32 = 256;
/// What a royal counts as in an exchange: more than anything it could be traded for.
const PRICELESS: i32 = 50_000;

/// What the opponent knows of one kind of piece.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub value: i32,
    /// What is at stake when it is attacked: its value, unless it is royal.
    pub stake: i32,
    /// What its best promotion gains.
    pub prize: i32,
    /// How many moves it has on an ordinary cell of an ordinary board.
    pub usual_moves: i32,
    pub role: Role,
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
    profiles: Vec<Profile>,
    pub geometry: Geometry,
    /// What a piece gains or loses by standing on a cell, whatever else is on the board.
    pub placement: PieceMap<i32>,
    pub to_promotion: PieceMap<Option<Route>>,
    /// Whether there are goals that only a royal can win by reaching.
    pub is_royal_race: bool,
    /// Whether pieces are a burden: with no royal to guard, the side that runs out of moves wins.
    pub is_giveaway: bool,
    /// By side: the value of the officers that it starts with.
    starting_force: Vec<i32>,
}

impl Knowledge {
    pub fn new(rules: &Rules, weights: &Weights) -> Knowledge {
        let appraisal = Appraisal::new(rules);
        let profiles: Vec<Profile> = rules.kinds().map(|kind| appraisal.profile(kind)).collect();
        let geometry = Geometry::new(&rules.board);

        let placement = placement::table(rules, weights, &appraisal, &geometry);
        let starting_force = rules.sides.iter().map(|side| {
            let stock = profiles.iter().zip(&side.stock);
            let officers = stock.filter(|(profile, _)| profile.role == Role::Officer);
            officers.map(|(profile, &count)| profile.value * count as i32).sum()
        });
        Knowledge {
            starting_force: starting_force.collect(),
            profiles,
            geometry,
            placement,
            to_promotion: appraisal.to_promotion,
            is_royal_race: is_royal_race(rules),
            is_giveaway: is_giveaway(rules),
        }
    }

    #[inline]
    pub fn of(&self, kind: KindId) -> &Profile {
        &self.profiles[kind.index()]
    }

    /// What share of its starting strength a side has, given the value of its officers.
    pub fn strength(&self, side: Side, force: i32) -> i32 {
        let start = self.starting_force[side.index()].max(1);
        (i64::from(force.clamp(0, start)) * i64::from(WHOLE) / i64::from(start)) as i32
    }
}

fn is_royal_race(rules: &Rules) -> bool {
    let mut goals = rules.endings.goals.iter().filter(|goal| goal.fate == Fate::Win);
    goals.any(|goal| goal.kinds.without(rules.royalty.kinds).is_empty())
}

fn is_giveaway(rules: &Rules) -> bool {
    let endings = &rules.endings;
    endings.stalemate == Fate::Win && rules.royalty.kinds.is_empty() && endings.extinction.is_none()
}
