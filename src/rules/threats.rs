//! Who could take a piece, were it their turn and their own royal no concern. A blow that its
//! victim would survive takes nothing.

use super::Position;
use crate::board::{Cell, Side};
use crate::tables::{CellFilter, Method, MoveRule, Piece, Ray, Rules};

impl Position {
    /// The enemies that could take the piece on a cell, found by walking every one's rays.
    pub fn attackers(&self, rules: &Rules, cell: Cell) -> impl Iterator<Item = Cell> {
        self.piece_at(cell).into_iter().flat_map(move |victim| {
            let enemies = self.enemies_of(rules, victim.side);
            let takes = move |&(origin, piece): &(Cell, Piece)| {
                self.can_take(rules, (origin, piece), (cell, victim))
            };
            enemies.filter(takes).map(|(origin, _)| origin)
        })
    }

    /// Whether an enemy could take the piece on a cell. It looks in the reversed move table, and
    /// of the rays that the table leaves out walks only those that could reach the cell.
    #[inline]
    pub fn is_attacked(&self, rules: &Rules, cell: Cell) -> bool {
        let Some(victim) = self.piece_at(cell).filter(|piece| !rules.kind(piece.kind).immune)
        else {
            return false;
        };
        rules.others(victim.side).any(|enemy| self.is_attacked_by(rules, enemy, cell, victim))
    }

    #[inline]
    fn is_attacked_by(&self, rules: &Rules, enemy: Side, cell: Cell, victim: Piece) -> bool {
        let mut direct = rules.side(enemy).attacks.pieces(cell, |cell| self.piece_at(cell));
        let indirect = &rules.traits.indirect_takers;
        direct.any(|(origin, piece)| piece.side == enemy && !self.is_frozen(rules, origin))
            || !indirect.is_empty()
                && self.pieces_of(enemy).any(|taker| {
                    indirect.contains(taker.1.kind)
                        && self.can_take_indirectly(rules, taker, (cell, victim))
                })
    }

    /// Whether the piece on a cell could take any enemy.
    pub fn attacks_anything(&self, rules: &Rules, origin: Cell) -> bool {
        self.prey(rules, origin).next().is_some()
    }

    /// The enemies that the piece on a cell could take.
    pub(super) fn prey(&self, rules: &Rules, origin: Cell) -> impl Iterator<Item = Cell> {
        self.piece_at(origin).into_iter().flat_map(move |piece| {
            let enemies = self.enemies_of(rules, piece.side);
            let taken = enemies.filter(move |&prey| self.can_take(rules, (origin, piece), prey));
            taken.map(|(cell, _)| cell)
        })
    }

    fn enemies_of(&self, rules: &Rules, side: Side) -> impl Iterator<Item = (Cell, Piece)> {
        rules.others(side).flat_map(|enemy| self.pieces_of(enemy))
    }

    fn can_take(&self, rules: &Rules, taker: (Cell, Piece), prey: (Cell, Piece)) -> bool {
        let (origin, piece) = taker;
        rules.move_rules(piece.side, piece.kind).iter().any(|rule| {
            self.takes_along(rules, rule, rules.table.rays(rule.id, origin).iter(), taker, prey)
        })
    }

    #[inline]
    fn can_take_indirectly(
        &self,
        rules: &Rules,
        taker: (Cell, Piece),
        prey: (Cell, Piece),
    ) -> bool {
        let ((origin, piece), (cell, _)) = (taker, prey);
        let mut indirect =
            rules.move_rules(piece.side, piece.kind).iter().filter(|rule| !rule.is_reversed);
        indirect.any(|rule| {
            let coordinates = self.may_coordinate(rules, rule, cell);
            let reaches = |filter: CellFilter| coordinates || filter.may_hold(cell);
            reaches(rules.reaches.from_origin(rule.id, origin)) && {
                let rays = rules.table.rays(rule.id, origin).iter();
                let rays = rays.filter(|ray| reaches(rules.reaches.of_ray(ray)));
                self.takes_along(rules, rule, rays, taker, prey)
            }
        })
    }

    /// Coordination takes only on a royal's file or rank.
    #[inline]
    fn may_coordinate(&self, rules: &Rules, rule: &MoveRule, cell: Cell) -> bool {
        let is_in_line = |royal: Cell| {
            let ((file, rank), (royal_file, royal_rank)) =
                (rules.board.place(cell), rules.board.place(royal));
            file == royal_file || rank == royal_rank
        };
        rule.side_captures.iter().any(|capture| matches!(capture.method, Method::Coordination))
            && self.royals(rule.side).iter().any(is_in_line)
    }

    /// Whether one piece could take another along any of these rays of one rule.
    /// En passant is no threat: it is over before the threatened side could answer it.
    fn takes_along<'r>(
        &self,
        rules: &Rules,
        rule: &MoveRule,
        rays: impl Iterator<Item = &'r Ray>,
        (origin, taker): (Cell, Piece),
        (cell, victim): (Cell, Piece),
    ) -> bool {
        // The victim's kind is asked first: no move that needs check can take a royal, so asking
        // whether one side is in check never asks it of the other.
        if !rule.takes.contains(victim.kind)
            || self.unmet_condition(rules, rule, origin, taker).is_some()
        {
            return false;
        }
        let is_passer = rule.takes_passant && self.state.passant.is_some_and(|p| p.victim == cell);
        let mut takes = false;
        for ray in rays {
            self.ray_landings(rules, rule, origin, ray, |landing| {
                takes |= landing.victims.contains(&cell) && (!is_passer || landing.target == cell);
            });
        }
        takes && rule.while_frozen == self.is_frozen(rules, origin)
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
