//! Square tables: where each piece belongs, whatever else is on the board.

use super::piece_map::{PieceMap, all_pieces};
use super::routes::{self, Route};
use super::values::Appraisal;
use super::{Geometry, Profile, Role, WHOLE, is_royal_race};
use crate::board::Cell;
use crate::opponent::weights::Weights;
use crate::tables::{Piece, Rules};

/// An officer worth less than this should come out early; a heavier one can wait.
const LIGHT_PIECE: i32 = 400;

pub fn table(
    rules: &Rules,
    weights: &Weights,
    appraisal: &Appraisal<'_>,
    geometry: &Geometry,
) -> PieceMap<i32> {
    let placer = Placer { rules, weights, appraisal, geometry };
    let (to_goal, mut table) = (routes::to_goals(rules), PieceMap::new(rules));
    for piece in all_pieces(rules) {
        let profile = appraisal.profile(piece.kind);
        for cell in rules.board.cells() {
            let post = match profile.role {
                Role::Officer => placer.officer(piece, &profile, cell),
                // These depend on the rest of the board, and have terms of their own.
                Role::Pawn | Role::Royal => 0,
            };
            let goal = to_goal[(piece, cell)].map_or(0, |route| placer.goal(&profile, route));
            table[(piece, cell)] = post + goal;
        }
    }
    table
}

struct Placer<'a> {
    rules: &'a Rules,
    weights: &'a Weights,
    appraisal: &'a Appraisal<'a>,
    geometry: &'a Geometry,
}

impl Placer<'_> {
    fn officer(&self, piece: Piece, profile: &Profile, cell: Cell) -> i32 {
        let weights = self.weights;
        let (here, usual) =
            (self.appraisal.reach[(piece, cell)], self.appraisal.usual_reach(piece.kind));
        let ratio = (here.moves + here.attacks + 1.0) / (usual.moves + usual.attacks + 1.0);
        let reach = (weights.reach as f32 * (ratio.min(2.0) - 1.0)) as i32;
        let promotion = self.appraisal.to_promotion[(piece, cell)].map_or(0, |route| {
            weights.passed(profile.prize, route.moves) * weights.unpassed_percent / 100
        });
        if profile.value >= LIGHT_PIECE {
            return reach / 2 + promotion;
        }
        let centre = weights.centre * (self.geometry.centrality(cell) - WHOLE / 2) / WHOLE;
        let at_home = self.rules.side(piece.side).homes[piece.kind.index()].contains(cell);
        reach + promotion + centre - weights.undeveloped * i32::from(at_home)
    }

    /// A royal's race is the whole game. Where any piece may arrive, each counts for a little.
    fn goal(&self, profile: &Profile, route: Route) -> i32 {
        let (near, moves) = (self.weights.near_goal, i32::from(route.moves));
        if profile.role == Role::Royal && is_royal_race(self.rules) {
            near / moves + near * (i32::from(routes::LONGEST_ROUTE) - moves) / 16
        } else {
            near / (4 * moves * moves)
        }
    }
}
