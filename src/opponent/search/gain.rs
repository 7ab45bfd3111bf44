//! What a move wins at once, worked out without making it.

use crate::board::Cell;
use crate::opponent::knowledge::Knowledge;
use crate::rules::{Move, Position, Sacrifice};
use crate::tables::{Fate, Hands, KindId, MoveRule, Piece, Rules};

/// What reaching a goal counts as gaining.
const GOAL: i32 = 50_000;

/// A move's victims, promotion and goal, less what it gives up. It puts down the piece `arriving`.
#[inline]
pub fn gain(
    rules: &Rules,
    knowledge: &Knowledge,
    position: &Position,
    mv: Move,
    arriving: Piece,
) -> i32 {
    let deal = Deal { rules, knowledge, position, mv, arriving };
    deal.captures() + deal.promotion() + deal.goal() - deal.sacrifice()
}

struct Deal<'a> {
    rules: &'a Rules,
    knowledge: &'a Knowledge,
    position: &'a Position,
    mv: Move,
    arriving: Piece,
}

impl Deal<'_> {
    #[inline]
    fn captures(&self) -> i32 {
        let Some(rule) = self.mv.rule(self.rules) else {
            return self
                .mv
                .target()
                .filter(|&to| Some(to) != self.mv.origin())
                .map_or(0, |to| self.victim(to));
        };
        self.position.landing(self.rules, self.mv).map_or(0, |landing| {
            let victims: i32 = landing.victims.iter().map(|&cell| self.victim(cell)).sum();
            let injury = landing.displaced.and_then(|(from, _)| self.injury(rule, from));
            let lost =
                if landing.destination.is_none() { self.value(self.arriving.kind) } else { 0 };
            victims + injury.unwrap_or(0) - lost
        })
    }

    #[inline]
    fn victim(&self, cell: Cell) -> i32 {
        let Some(victim) = self.position.piece_at(cell) else { return 0 };
        let stake = self.knowledge.of(victim.kind).stake;
        match self.rules.hands {
            _ if victim.side != self.arriving.side => stake.max(1),
            // A friend is not lost if it goes to the hand.
            Some(Hands::Captor | Hands::Owner) => {
                self.value(self.rules.kind(victim.kind).demotes) - stake
            }
            _ => -stake,
        }
    }

    /// What an enemy loses by being displaced, where that changes it.
    fn injury(&self, rule: &MoveRule, cell: Cell) -> Option<i32> {
        let enemy = self.position.piece_at(cell).filter(|piece| piece.side != rule.side)?;
        let &(was, becomes) = rule.displaced_become.iter().find(|(was, _)| *was == enemy.kind)?;
        Some(self.value(was) - self.value(becomes))
    }

    #[inline]
    fn promotion(&self) -> i32 {
        let promoted = self.mv.becomes().zip(self.mv.origin());
        promoted.map_or(0, |(kind, origin)| self.value(kind) - self.value_on(origin))
    }

    #[inline]
    fn goal(&self) -> i32 {
        let Piece { side, kind, .. } = self.arriving;
        let wins = self.rules.endings.goals.iter().any(|goal| {
            goal.fate == Fate::Win
                && goal.kinds.contains(kind)
                && self.mv.target().is_some_and(|target| goal.zones[side.index()].contains(target))
        });
        GOAL * i32::from(wins)
    }

    #[inline]
    fn sacrifice(&self) -> i32 {
        match self.mv.sacrifice() {
            None => 0,
            Some(Sacrifice::Hand(kind)) => self.value(kind),
            Some(Sacrifice::Board(cell)) if Some(cell) == self.mv.target() => {
                self.value(self.arriving.kind)
            }
            Some(Sacrifice::Board(cell)) => self.value_on(cell),
        }
    }

    #[inline]
    fn value(&self, kind: KindId) -> i32 {
        self.knowledge.of(kind).value
    }

    fn value_on(&self, cell: Cell) -> i32 {
        self.position.piece_at(cell).map_or(0, |piece| self.value(piece.kind))
    }
}
