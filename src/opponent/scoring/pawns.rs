//! The pawn term. A pawn's road is its shortest route to promotion, so it may bend round a track
//! or run through six dimensions.

use super::Scene;
use crate::board::{Cell, Side};
use crate::opponent::knowledge::{Role, WHOLE};
use crate::tables::{Hands, Piece};

/// Pawns are scored by how much nearer to promotion they are than this many moves.
const USUAL_ROAD: i32 = 6;

/// What lies on a pawn's road.
#[derive(Default)]
struct Road {
    has_friendly_pawn: bool,
    /// An enemy pawn stands on it or attacks it.
    is_contested: bool,
}

impl Scene<'_> {
    pub(super) fn pawns(&self, side: Side) -> i32 {
        let pawns = self.position.pieces_of(side).filter(|&(_, piece)| self.is_pawn(piece));
        let files = pawns.clone().fold(0, |files, (cell, _)| files | self.file_bit(cell));
        pawns.map(|(cell, pawn)| self.advance(cell, pawn) + self.support(cell, side, files)).sum()
    }

    fn advance(&self, cell: Cell, pawn: Piece) -> i32 {
        let weights = self.weights;
        let Some(route) = self.knowledge.to_promotion[(pawn, cell)] else {
            return -weights.pawn_step * USUAL_ROAD;
        };
        let (road, enemy_strength) = (self.road(cell, pawn), self.strength(pawn.side.opponent()));
        let earned = weights.passed(self.knowledge.of(pawn.kind).prize, route.moves);
        // No pawn is passed where an enemy can be dropped in its way.
        let promise = if road.is_contested || self.rules.hands == Some(Hands::Captor) {
            earned * weights.unpassed_percent / 100
        } else {
            earned * (2 * WHOLE - enemy_strength) / WHOLE
        };
        // Squared, so that the pawns in the middle are the ones to move.
        let centrality = self.knowledge.geometry.centrality(cell).pow(2) / WHOLE;
        let centre = weights.pawn_centre * (centrality - WHOLE / 4) * enemy_strength / WHOLE.pow(2);
        promise + centre + weights.pawn_step * (USUAL_ROAD - i32::from(route.moves))
            - weights.doubled * i32::from(road.has_friendly_pawn)
    }

    fn support(&self, cell: Cell, side: Side, files: u64) -> i32 {
        let file = self.file_bit(cell);
        let has_neighbour = files & (file << 1 | file >> 1) != 0;
        if self.survey.control(cell, side).by_pawn {
            self.weights.supported
        } else if has_neighbour || self.rules.board.axes().len() > 2 {
            0
        } else {
            -self.weights.isolated
        }
    }

    fn road(&self, start: Cell, pawn: Piece) -> Road {
        let is_attacked = |cell| self.survey.control(cell, pawn.side.opponent()).by_pawn;
        let mut road = Road { is_contested: is_attacked(start), ..Road::default() };
        let routes = &self.knowledge.to_promotion;
        let (mut cell, mut moves_left) = (start, u8::MAX);
        // A route that goes on as another form of the pawn is followed only while it gets nearer.
        while let Some(route) = routes[(pawn, cell)].filter(|route| route.moves < moves_left) {
            (cell, moves_left) = (route.next, route.moves);
            let other = self.position.piece_at(cell).filter(|&other| self.is_pawn(other));
            road.has_friendly_pawn |= other.is_some_and(|other| other.side == pawn.side);
            road.is_contested |= other.is_some() || is_attacked(cell);
        }
        road
    }

    fn is_pawn(&self, piece: Piece) -> bool {
        self.knowledge.of(piece.kind).role == Role::Pawn
    }

    fn file_bit(&self, cell: Cell) -> u64 {
        1 << self.rules.board.place(cell).0
    }
}
