//! Who could take a piece, were it their turn and their own royal no concern.

use super::Position;
use crate::board::{Cell, Side};
use crate::tables::{MoveRule, Piece, Rules};

impl Position {
    /// The enemies that could take the piece on a cell, found by walking every one's rays.
    pub fn attackers(&self, rules: &Rules, cell: Cell) -> impl Iterator<Item = Cell> {
        self.piece_at(cell).into_iter().flat_map(move |victim| {
            let enemies = self.pieces_of(victim.side.opponent());
            let takes = move |&(origin, piece): &(Cell, Piece)| {
                self.can_take(rules, (origin, piece), (cell, victim), |_| true)
            };
            enemies.filter(takes).map(|(origin, _)| origin)
        })
    }

    /// Whether an enemy could take the piece on a cell. It looks in the reversed move table, and
    /// walks only the rays that the table leaves out.
    #[inline]
    pub fn is_attacked(&self, rules: &Rules, cell: Cell) -> bool {
        let Some(victim) = self.piece_at(cell).filter(|piece| !rules.kind(piece.kind).immune)
        else {
            return false;
        };
        let enemy = victim.side.opponent();
        let mut direct = rules.side(enemy).attacks.pieces(cell, |cell| self.piece_at(cell));
        let indirect = &rules.traits.indirect_takers;
        direct.any(|(origin, piece)| piece.side == enemy && !self.is_frozen(rules, origin))
            || !indirect.is_empty()
                && self.pieces_of(enemy).any(|taker| {
                    indirect.contains(taker.1.kind)
                        && self.can_take(rules, taker, (cell, victim), |rule| !rule.is_reversed)
                })
    }

    /// Whether the piece on a cell could take any enemy.
    pub fn attacks_anything(&self, rules: &Rules, origin: Cell) -> bool {
        self.prey(rules, origin).next().is_some()
    }

    /// The enemies that the piece on a cell could take.
    pub(super) fn prey(&self, rules: &Rules, origin: Cell) -> impl Iterator<Item = Cell> {
        self.piece_at(origin).into_iter().flat_map(move |piece| {
            let enemies = self.pieces_of(piece.side.opponent());
            let taken =
                enemies.filter(move |&prey| self.can_take(rules, (origin, piece), prey, |_| true));
            taken.map(|(cell, _)| cell)
        })
    }

    /// Whether one piece could take another by one of the rules that `consider` picks.
    /// En passant is no threat: it is over before the threatened side could answer it.
    fn can_take(
        &self,
        rules: &Rules,
        (origin, taker): (Cell, Piece),
        (cell, victim): (Cell, Piece),
        consider: impl Fn(&MoveRule) -> bool,
    ) -> bool {
        let by_passant = |rule: &MoveRule, target: Cell| {
            rule.takes_passant
                && target != cell
                && self.state.passant.is_some_and(|p| p.victim == cell)
        };
        rules.move_rules(taker.side, taker.kind).iter().any(|rule| {
            // The victim's kind is asked first: no move that needs check can take a royal, so
            // asking whether one side is in check never asks it of the other.
            if !(rule.takes.contains(victim.kind) && consider(rule))
                || self.unmet_condition(rules, rule, origin, taker).is_some()
            {
                return false;
            }
            let mut takes = false;
            self.landings(rules, rule, origin, |_, landing| {
                takes |= landing.victims.contains(&cell) && !by_passant(rule, landing.target);
            });
            takes && rule.while_frozen == self.is_frozen(rules, origin)
        })
    }

    /// The royals of a side that may not be left attacked.
    #[inline]
    pub(super) fn guarded(&self, rules: &Rules, side: Side) -> impl Iterator<Item = Cell> {
        let royals = self.royals(side);
        let guarded = rules.royalty.check && (!rules.royalty.only_last || royals.len() == 1);
        royals.iter().take_while(move |_| guarded)
    }

    #[inline]
    pub fn is_in_check(&self, rules: &Rules, side: Side) -> bool {
        self.guarded(rules, side).any(|royal| self.is_attacked(rules, royal))
    }

    /// Each royal of the side to move that is in check, with each piece that checks it.
    pub fn checkers(&self, rules: &Rules) -> Vec<(Cell, Cell)> {
        let royals = self.guarded(rules, self.side_to_move());
        royals.flat_map(|royal| self.attackers(rules, royal).map(move |by| (royal, by))).collect()
    }
}
