//! The danger term: pieces that could be taken at a loss or wounded, and frozen pieces.

use super::survey::Survey;
use super::tally::Tally;
use super::{Scene, Setting};
use crate::board::{Bits, Cell, Side};
use crate::opponent::knowledge::{Knowledge, WHOLE};
use crate::opponent::weights::Factor;
use crate::rules::Position;
use crate::tables::Piece;

/// A threat to win this much forces a reply. A greater one forces no more.
const FORCING: i32 = 300;
/// No one threat counts as more than this, though a royal is priceless.
const GREATEST_THREAT: i32 = 1_000;

impl<const WORDS: usize> Survey<WORDS> {
    /// What a side would lose if its piece on a cell were taken, and it took back if it could.
    #[inline(always)]
    pub fn loss(
        &self,
        knowledge: &Knowledge,
        piece: Piece,
        cell: Cell,
        defended: Bits<WORDS>,
    ) -> i32 {
        let foes = self.foes(piece.side);
        if !foes.attacks.has(cell) {
            return 0;
        }
        let stake = knowledge.stake(piece);
        match defended.has(cell) {
            true if knowledge.of(piece.kind).tier <= foes.cheapest(cell) => 0,
            true => (stake - knowledge.tier_values[foes.cheapest(cell)]).max(0),
            false => stake,
        }
    }

    pub fn is_royal_doomed(
        &self,
        setting: &Setting<'_, WORDS>,
        position: &Position,
        side: Side,
    ) -> bool {
        let (rules, royals) = (setting.rules, position.royals(side));
        let is_fatal = |cell: Cell| {
            let health = position.piece_at(cell).map_or(0, |royal| rules.health(royal));
            self.harm[cell.index()] >= health.into()
        };
        let is_doomed = |cell| match rules.traits.has_blows {
            true => self.struck.has(cell) && is_fatal(cell),
            false => position.is_attacked(rules, cell),
        };
        (!rules.royalty.only_last || royals.len() == 1) && royals.iter().any(is_doomed)
    }
}

impl<const WORDS: usize> Scene<'_, WORDS> {
    #[inline(always)]
    pub(super) fn danger(&self, side: Side, tally: &mut impl Tally) {
        let (survey, own) = (self.survey, self.survey.own(side));
        let pawns_worth = |value: i32| value.min(GREATEST_THREAT) * WHOLE / 100;
        let has_blows = self.rules.traits.has_blows;
        let attacked =
            if has_blows { survey.struck } else { survey.foes(side).attacks & !own.royals };
        let (mut worst, mut next_worst) = (0, 0);
        for (cell, piece) in self.pieces_on(own.cells & attacked) {
            let loss = if has_blows {
                let loss = self.knowledge.cost_of_blow(piece, survey.harm[cell.index()]);
                tally.share(Factor::Harm, pawns_worth(loss));
                loss
            } else if self.rules.kind(piece.kind).immune {
                0
            } else {
                let loss = survey.loss(self.knowledge, piece, cell, own.attacks);
                let factor =
                    if own.attacks.has(cell) { Factor::Outranked } else { Factor::Hanging };
                tally.share(factor, loss.min(FORCING) * WHOLE / FORCING);
                loss
            };
            (worst, next_worst) = (worst.max(loss), next_worst.max(worst.min(loss)));
        }
        match side == self.position.side_to_move() {
            true => tally.share(Factor::Forked, pawns_worth(next_worst)),
            false => tally.share(Factor::Exposed, pawns_worth(worst)),
        }
        for (_, piece) in self.pieces_on(own.cells & survey.frozen) {
            tally.share(Factor::Frozen, pawns_worth(self.knowledge.of(piece.kind).value));
        }
    }

    #[inline(always)]
    pub(super) fn pieces_on(&self, cells: Bits<WORDS>) -> impl Iterator<Item = (Cell, Piece)> {
        cells.iter().filter_map(|cell| Some((cell, self.position.piece_at(cell)?)))
    }
}
