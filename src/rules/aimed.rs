//! Only the moves to one cell, which is all that reading or naming a move needs.

use super::generate::retain_from;
use super::{Move, Position};
use crate::board::{Bits, Cell};
use crate::tables::{MaskTables, Rules, with_masks};

impl Position {
    /// Appends the legal moves to a cell, and those that stay in place, as they may strike it.
    pub fn moves_towards(&mut self, rules: &Rules, target: Cell, moves: &mut Vec<Move>) {
        if self.decided(rules).is_some() {
            return;
        }
        // A compulsory move and a sacrifice each depend on what else there is.
        let stand_alone = rules.script.is_none()
            && !rules.traits.has_priorities
            && !self.state.owes_sacrifice(rules);
        let start = moves.len();
        let are_legal = with_masks!(rules,
            masks => if stand_alone {
                self.candidates_towards(rules, masks, target, moves);
                false
            } else {
                self.search_moves(rules, moves)
            },
            else self.search_moves(rules, moves)
        );
        retain_from(moves, start, |mv| {
            mv.target().is_some_and(|cell| cell == target || mv.origin() == Some(cell))
                && (are_legal || self.is_safe(rules, mv))
        });
    }

    /// Appends at least the candidates that go to a cell. A rule whose fan misses it is not walked.
    fn candidates_towards<const N: usize>(
        &mut self,
        rules: &Rules,
        masks: &MaskTables<N>,
        target: Cell,
        moves: &mut Vec<Move>,
    ) {
        let (side, start) = (self.side_to_move(), moves.len());
        let (fans, occupied): (_, Bits<N>) = (masks.fans(side), self.occupied(rules));
        let is_open = self.piece_at(target).is_none_or(|piece| piece.side != side);
        for (origin, piece) in self.pieces_of(side) {
            for fan in fans.of(piece.kind, origin).iter().filter(|fan| !fan.gates.meets(occupied)) {
                let rule = || rules.table.rule(fan.rule);
                let is_told = fan.manner.is_fanned && !self.may_take_passant(rule());
                if is_told && !(is_open && fans.cast(fan, occupied).has(target))
                    || rule().while_frozen != self.is_frozen(rules, origin)
                {
                    continue;
                }
                let is_plain = fan.manner.is_simple && !fan.manner.has_sequel;
                if is_told && is_plain && !fan.promoting.has(target) {
                    moves.push(Move::plain(origin, target));
                } else if self.unmet_condition(rules, rule(), origin, piece).is_none() {
                    self.walk_rule(rules, rule(), origin, moves);
                }
            }
        }
        self.drops(rules, |mv| moves.extend((mv.target() == Some(target)).then_some(mv)));
        self.merge_twin_routes(rules, moves, start);
    }
}
