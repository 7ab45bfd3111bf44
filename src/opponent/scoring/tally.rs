//! Where the terms put what they count: into a sum for the search, or a list for explaining and
//! learning.

use crate::board::Side;
use crate::opponent::knowledge::WHOLE;
use crate::opponent::score::MAX_EVAL;
use crate::opponent::weights::{Tapered, Term, WeightId, Weights};

pub trait Tally {
    /// Counts a share of a weight, in parts of [`WHOLE`].
    fn share(&mut self, weight: impl Into<WeightId>, share: i32);

    #[inline(always)]
    fn count(&mut self, weight: impl Into<WeightId>, count: impl Into<i32>) {
        self.share(weight, count.into() * WHOLE);
    }
}

/// The sum for one side, in parts of [`WHOLE`].
pub struct Sum<'a> {
    pub weights: &'a Weights,
    pub total: Tapered,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn share(&mut self, weight: impl Into<WeightId>, share: i32) {
        self.total = self.total + self.weights[weight] * share;
    }
}

impl Tally for Vec<(WeightId, i32)> {
    fn share(&mut self, weight: impl Into<WeightId>, share: i32) {
        if share != 0 {
            self.push((weight.into(), share));
        }
    }
}

/// All that counts in one position, for one side.
#[derive(Clone, Debug)]
pub struct Account {
    pub entries: Vec<TermEntry>,
    /// From 1 in the opening to 0 in the ending.
    pub phase: f32,
    /// What share of a lead can be turned into a win.
    pub winnable: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct TermEntry {
    pub weight: WeightId,
    /// Whose pieces it is counted for.
    pub side: Side,
    /// How often it counts: below zero for an enemy's.
    pub times: f32,
}

impl Account {
    pub fn worth(&self, entry: &TermEntry, weights: &Weights) -> f32 {
        let (weight, phase) = (weights[entry.weight], self.phase);
        let blend = weight.opening() as f32 * phase + weight.ending() as f32 * (1.0 - phase);
        entry.times * blend * self.winnable
    }

    pub fn terms(&self, weights: &Weights) -> Terms {
        let mut sums = [0.0; 6];
        for entry in &self.entries {
            let term: Term = weights.subject(entry.weight).description().term;
            sums[term as usize] += f64::from(self.worth(entry, weights));
        }
        let limit = f64::from(MAX_EVAL);
        let [material, position, mobility, danger, king_safety, pawns] =
            sums.map(|sum| sum.clamp(-limit, limit).round() as i32);
        Terms { material, position, mobility, danger, king_safety, pawns, learned: 0 }
    }
}

/// By how much one side stands better, in hundredths of a pawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// The pieces on the board and in hand, and their health.
    pub material: i32,
    /// Where they stand: the centre, development, auras, nearness to a goal, and having the move.
    pub position: i32,
    /// How many moves they have.
    pub mobility: i32,
    /// Pieces that could be taken at a loss or wounded, or are frozen.
    pub danger: i32,
    /// The royals' shelter and the attacks round them, and the hunt of one that is outnumbered.
    pub king_safety: i32,
    /// Their advance and their structure.
    pub pawns: i32,
    /// What a network adds to all those.
    pub learned: i32,
}

impl Terms {
    pub fn total(self) -> i32 {
        let Terms { material, position, mobility, danger, king_safety, pawns, learned } = self;
        let sum = material + position + mobility + danger + king_safety + pawns + learned;
        sum.clamp(-MAX_EVAL, MAX_EVAL)
    }
}
