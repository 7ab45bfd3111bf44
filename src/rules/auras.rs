//! Which pieces an aura touches in a position.

use smallvec::SmallVec;

use super::Position;
use super::capture_checks::Landing;
use crate::board::{Cell, Side};
use crate::tables::{AuraId, Piece, Rules};

impl Position {
    #[inline]
    pub fn is_frozen(&self, rules: &Rules, cell: Cell) -> bool {
        !rules.freezing.is_empty() && self.freezer(rules, cell).is_some()
    }

    /// A piece that freezes the one on this cell, with its aura.
    pub fn freezer(&self, rules: &Rules, cell: Cell) -> Option<(Cell, AuraId)> {
        let piece = self.piece_at(cell)?;
        rules.freezing.iter().find_map(|&aura| Some((self.caster(rules, aura, cell, piece)?, aura)))
    }

    /// A piece whose aura touches this one on this cell.
    pub fn caster(&self, rules: &Rules, aura: AuraId, cell: Cell, piece: Piece) -> Option<Cell> {
        let touches = rules.aura(aura).touches.contains(piece.kind);
        touches.then(|| self.casters(rules, aura, piece, cell, cell).next())?
    }

    /// How many pieces' aura touches this one on this cell.
    #[inline]
    pub(super) fn count_casters(&self, rules: &Rules, id: AuraId, cell: Cell, piece: Piece) -> i32 {
        let mut counted = SmallVec::<[Cell; 8]>::new();
        if rules.aura(id).touches.contains(piece.kind) {
            for caster in self.casters(rules, id, piece, cell, cell) {
                if !counted.contains(&caster) {
                    counted.push(caster);
                }
            }
        }
        counted.len() as i32
    }

    /// Whether one piece's aura covers both ends of a move.
    pub(super) fn share_a_caster(
        &self,
        rules: &Rules,
        aura: AuraId,
        mover: Piece,
        origin: Cell,
        target: Cell,
    ) -> bool {
        self.casters(rules, aura, mover, origin, origin).any(|caster| {
            self.casters(rules, aura, mover, target, origin).any(|same| same == caster)
        })
    }

    /// Whether a move ends in the burning aura of a piece that survives it.
    #[inline]
    pub(super) fn enters_fire(
        &self,
        rules: &Rules,
        mover: Piece,
        origin: Cell,
        landing: &Landing,
    ) -> bool {
        rules.burning.iter().any(|&aura| {
            landing.destination.filter(|_| !landing.repelled).is_some_and(|cell| {
                let mut casters = self.casters(rules, aura, mover, cell, origin);
                rules.aura(aura).touches.contains(mover.kind)
                    && casters.any(|caster| !landing.victims.contains(&caster))
            })
        })
    }

    /// The pieces whose aura reaches a piece on `cell`, with `vacated` counted as empty. It does
    /// not ask whether the aura touches that kind, and a piece on two of its lines comes twice.
    #[inline]
    pub fn casters(
        &self,
        rules: &Rules,
        aura: AuraId,
        touched: Piece,
        cell: Cell,
        vacated: Cell,
    ) -> impl Iterator<Item = Cell> {
        let aura = rules.aura(aura);
        let occupant = move |cell| self.piece_at(cell).filter(|_| cell != vacated);
        let touches = move |&side: &Side| aura.whose.includes(rules.is_friend(side, touched));
        rules.sides().filter(touches).flat_map(move |side| {
            let casts =
                move |cell| !aura.after_moving || self.state.last_cell[side.index()] == Some(cell);
            let seen = aura.sources[side.index()].pieces(cell, occupant);
            seen.filter(move |&(cell, piece)| piece.side == side && casts(cell))
                .map(|(cell, _)| cell)
        })
    }
}
