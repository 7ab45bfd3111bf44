//! Judging a position without looking ahead, as the sum of six named terms.
//!
//! Each term is worked out for one side at a time, and the other side's is taken from it.

mod king_safety;
mod pawns;
mod survey;

use std::ops::Neg;

pub use survey::Survey;

use super::knowledge::{Knowledge, Role, WHOLE};
use super::score::MAX_JUDGEMENT;
use super::weights::Weights;
use crate::board::Side;
use crate::rules::Position;
use crate::tables::Rules;

/// By how much one side stands better, in hundredths of a pawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// The pieces on the board and in hand.
    pub material: i32,
    /// Where they stand: the centre, development, nearness to a goal, and having the move.
    pub position: i32,
    /// How many moves they have.
    pub mobility: i32,
    /// Pieces that could be taken at a loss, or are frozen.
    pub danger: i32,
    /// The royals' shelter and the attacks round them, and the hunt of one that is outnumbered.
    pub king_safety: i32,
    /// Their advance and their structure.
    pub pawns: i32,
}

impl Terms {
    pub fn total(self) -> i32 {
        let Terms { material, position, mobility, danger, king_safety, pawns } = self;
        let sum = material + position + mobility + danger + king_safety + pawns;
        sum.clamp(-MAX_JUDGEMENT, MAX_JUDGEMENT)
    }

    fn map(self, change: impl Fn(i32) -> i32) -> Terms {
        Terms {
            material: change(self.material),
            position: change(self.position),
            mobility: change(self.mobility),
            danger: change(self.danger),
            king_safety: change(self.king_safety),
            pawns: change(self.pawns),
        }
    }
}

impl Neg for Terms {
    type Output = Terms;

    fn neg(self) -> Terms {
        self.map(i32::neg)
    }
}

/// Scores the positions of one game.
pub struct Scorer<'a> {
    rules: &'a Rules,
    weights: &'a Weights,
    pub knowledge: &'a Knowledge,
    /// Of the position last scored.
    pub survey: Survey,
}

impl<'a> Scorer<'a> {
    pub fn new(rules: &'a Rules, weights: &'a Weights, knowledge: &'a Knowledge) -> Scorer<'a> {
        Scorer { rules, weights, knowledge, survey: Survey::new(rules) }
    }

    /// The terms for the side to move.
    pub fn terms(&mut self, position: &Position) -> Terms {
        self.survey.take(self.rules, self.knowledge, position);
        let Scorer { rules, weights, knowledge, ref survey } = *self;
        Scene { rules, weights, knowledge, survey, position }.terms()
    }
}

/// One position, with all that the terms read.
struct Scene<'a> {
    rules: &'a Rules,
    weights: &'a Weights,
    knowledge: &'a Knowledge,
    survey: &'a Survey,
    position: &'a Position,
}

impl Scene<'_> {
    fn terms(&self) -> Terms {
        let us = self.position.side_to_move();
        let lead = |term: fn(&Self, Side) -> i32| term(self, us) - term(self, us.opponent());
        if self.knowledge.is_giveaway {
            return Terms { material: -lead(Self::material), ..Terms::default() };
        }
        let terms = Terms {
            material: lead(Self::material),
            position: lead(Self::placement) + self.weights.tempo,
            mobility: lead(Self::mobility),
            danger: -lead(Self::danger),
            king_safety: lead(Self::king_safety),
            pawns: lead(Self::pawns),
        };
        let leader = if terms.material >= 0 { us } else { us.opponent() };
        match self.winnable_percent(leader) {
            100 => terms,
            percent => terms.map(|term| (i64::from(term) * i64::from(percent) / 100) as i32),
        }
    }

    /// A lead counts for more as the other side's pieces come off, so the leader likes to trade.
    fn material(&self, side: Side) -> i32 {
        let (own, enemy) = (self.survey.army(side), self.survey.army(side.opponent()));
        let lead = (own.material - enemy.material).clamp(0, MAX_JUDGEMENT);
        let traded = WHOLE - self.strength(side.opponent());
        let is_behind_in_paying = side != Side::FIRST
            && side == self.position.side_to_move()
            && self.position.state().owes_sacrifice(self.rules);
        own.material - self.weights.owed_sacrifice * i32::from(is_behind_in_paying)
            + own.in_hand / 100 * self.weights.in_hand_percent
            + lead * traded / WHOLE * self.weights.trade_down_percent / 100
    }

    fn placement(&self, side: Side) -> i32 {
        let pieces = self.position.pieces_of(side);
        pieces.map(|(cell, piece)| self.knowledge.placement[(piece, cell)]).sum()
    }

    fn mobility(&self, side: Side) -> i32 {
        self.survey.army(side).activity * self.weights.mobility / WHOLE
    }

    /// Only threats against the side to move count: the search plays out those that it can make.
    fn danger(&self, side: Side) -> i32 {
        let frozen = self.survey.army(side).frozen / 100 * self.weights.frozen_percent;
        if side != self.position.side_to_move() {
            return frozen;
        }
        let commoners = self.position.pieces_of(side).filter_map(|(cell, piece)| {
            let profile = self.knowledge.of(piece.kind);
            let may_fall = profile.role != Role::Royal && !self.rules.kind(piece.kind).immune;
            may_fall.then(|| self.survey.loss_on(cell, side, profile.value))
        });
        frozen + commoners.sum::<i32>() / 10 * self.weights.threatened_percent / 10
    }

    /// How much of an advantage is real. It fades as the move limit nears, which spurs the leader
    /// to make progress, and is next to nothing if the leader's one piece cannot mate.
    fn winnable_percent(&self, leader: Side) -> i32 {
        let (endings, position) = (&self.rules.endings, self.position);
        let toothless = self.survey.army(leader).commoners == 1
            && endings.dead_material.as_ref().is_some_and(|dead| {
                position.pieces_of(leader).any(|(_, piece)| {
                    dead.alone.contains(piece.kind) && !self.rules.is_royal(piece.kind)
                })
            });
        if toothless {
            return self.weights.toothless_lead_percent;
        }
        endings.move_limit.as_ref().map_or(100, |limit| {
            let spent = u64::from(position.state().quiet_plies.min(limit.plies));
            100 - (spent * 40 / u64::from(limit.plies.max(1))) as i32
        })
    }

    /// What share of its starting officers a side has, from [`WHOLE`] down to 0 in the ending.
    fn strength(&self, side: Side) -> i32 {
        self.survey.army(side).strength
    }
}
