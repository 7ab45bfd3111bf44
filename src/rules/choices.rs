//! What a player chooses besides the path: a promotion or facing, a drop, a sacrifice.

use super::capture_checks::Landing;
use super::{Move, Position, Sacrifice};
use crate::board::{Cell, Side};
use crate::tables::{Action, KindId, MoveRule, Promotion, Rules};

impl Position {
    /// Offers a move once for each kind that its piece may end it as. `stands` is where it
    /// then is: its target, unless it stays where it was.
    #[inline]
    pub(super) fn choices(
        &self,
        rules: &Rules,
        rule: &MoveRule,
        mv: Move,
        stands: Cell,
        captures: bool,
        mut offer: impl FnMut(Move),
    ) {
        let (Some(origin), Some(target)) = (mv.origin(), mv.target()) else { return };
        let is_earned = |promotion: &&Promotion| {
            (promotion.is_transform || stands == target)
                && promotion.applies(origin, stands, captures)
        };
        let mut earned = rule.promotions.iter().filter(is_earned).peekable();
        if earned.peek().is_none() {
            return offer(mv);
        }
        let (mut may_decline, mut offered, mut vanishes) = (true, false, false);
        for promotion in earned {
            may_decline &= promotion.optional;
            vanishes |= promotion.or_vanishes;
            for kind in self.on_offer(rules, promotion, rule.side, stands) {
                offered = true;
                offer(mv.becoming(kind));
            }
        }
        let may_stay = may_decline && !rules.is_barred(rule.side, rule.kind, stands);
        if may_stay || vanishes && !offered {
            offer(mv);
        }
    }

    fn on_offer(
        &self,
        rules: &Rules,
        promotion: &Promotion,
        side: Side,
        target: Cell,
    ) -> impl Iterator<Item = KindId> {
        let in_stock = move |kind: KindId| {
            let base = rules.kind(kind).base;
            let forms = rules.kinds().filter(|&form| rules.kind(form).base == base);
            forms.map(|form| self.count(side, form)).sum::<usize>()
                < rules.side(side).stock[base.index()]
        };
        promotion.kinds.iter().copied().filter(move |&kind| {
            !rules.is_barred(side, kind, promotion.sent_to.unwrap_or(target))
                && (!promotion.from_stock || in_stock(kind))
        })
    }

    /// Adds what a promotion does on the board: the piece may vanish, or be sent elsewhere.
    pub(super) fn after_promotion(
        &self,
        rules: &Rules,
        rule: &MoveRule,
        mv: Move,
        mut landing: Landing,
    ) -> Landing {
        let (Some(origin), Action::Go, false) = (mv.origin(), rule.action, landing.repelled) else {
            return landing;
        };
        let (target, captures) = (landing.target, !landing.victims.is_empty());
        for promotion in rule.promotions.iter().filter(|p| p.applies(origin, target, captures)) {
            match (mv.becomes(), promotion.sent_to) {
                (None, _) if promotion.or_vanishes && !promotion.optional => {
                    landing.destination = None
                }
                (Some(kind), Some(cell)) if promotion.kinds.contains(&kind) => {
                    let gone = cell == origin || landing.victims.contains(&cell);
                    match self.piece_at(cell).filter(|_| !gone) {
                        // A royal is not turned out: the newcomer is lost instead.
                        Some(piece) if rules.is_royal(piece.kind) => landing.destination = None,
                        occupant => {
                            landing.wounds.retain(|(wounded, _)| *wounded != cell);
                            landing.victims.extend(occupant.map(|_| cell));
                            landing.destination = Some(cell);
                        }
                    }
                }
                _ => {}
            }
        }
        landing
    }

    /// Offers every drop of the side to move.
    #[inline]
    pub(super) fn drops(&self, rules: &Rules, mut offer: impl FnMut(Move)) {
        if rules.hands.is_none() {
            return;
        }
        let side = self.side_to_move();
        for kind in self.held(side) {
            let closed_files = self.closed_files(rules, side, kind);
            for cell in rules.board.cells() {
                if self.piece_at(cell).is_none()
                    && !rules.is_barred(side, kind, cell)
                    && closed_files & file_bit(rules, side, cell) == 0
                {
                    offer(Move::drop(kind, cell));
                }
            }
        }
    }

    /// The files, as bits, where a side may not drop a second piece of a kind.
    pub(super) fn closed_files(&self, rules: &Rules, side: Side, kind: KindId) -> u128 {
        if !rules.kind(kind).dropping.one_per_file {
            return 0;
        }
        let fellows = self.pieces_of(side).filter(|(_, piece)| piece.kind == kind);
        fellows.fold(0, |files, (cell, _)| files | file_bit(rules, side, cell))
    }

    /// On a turn that owes a sacrifice, replaces each move that captures nothing by one move for
    /// each piece that could then be given up.
    pub(super) fn add_sacrifices(&mut self, rules: &Rules, moves: &mut Vec<Move>, start: usize) {
        if !self.state.owes_sacrifice(rules) {
            return;
        }
        let (side, end) = (self.side_to_move(), moves.len());
        for index in start..end {
            let mv = moves[index];
            if self.captures(rules, mv) {
                moves.push(mv);
                continue;
            }
            self.after(rules, mv, |next| {
                let spare = next.pieces_of(side).filter(|(_, piece)| !rules.is_royal(piece.kind));
                moves.extend(spare.map(|(cell, _)| mv.sacrificing(Sacrifice::Board(cell))));
                moves.extend(next.held(side).map(|kind| mv.sacrificing(Sacrifice::Hand(kind))));
            });
        }
        moves.drain(start..end);
    }

    /// Whether a move that is not yet made takes anything.
    #[inline]
    pub fn captures(&self, rules: &Rules, mv: Move) -> bool {
        match (mv.ray(), mv.target()) {
            (None, Some(target)) if rules.script.is_none() => {
                self.piece_at(target).is_some() && mv.origin() != Some(target)
            }
            _ => self.landing(rules, mv).is_some_and(|landing| !landing.victims.is_empty()),
        }
    }
}

/// A cell's file as a side counts them.
pub(super) fn file_bit(rules: &Rules, side: Side, cell: Cell) -> u128 {
    1 << rules.board.station(side, cell).file.at
}
