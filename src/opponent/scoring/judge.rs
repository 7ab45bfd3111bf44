//! A position's whole score: the named terms, and what a network makes of them.
//!
//! A network stands in for the terms with their usual weights, and is much quicker. Weights that the
//! user has changed still count, by the difference that they make to the terms.

use super::{Evaluator, Stance, Terms};
use crate::opponent::Weights;
use crate::opponent::network::{Accumulator, builds_on_terms};
use crate::opponent::score::MAX_EVAL;
use crate::rules::Position;
use crate::tables::Rules;

pub struct Judge<'a> {
    pub rules: &'a Rules,
    pub terms: Box<dyn Evaluator + 'a>,
    pub network: Option<Accumulator<'a>>,
    /// The terms by the usual weights, where there is a network and the weights are others.
    pub usual_terms: Option<Box<dyn Evaluator + 'a>>,
}

impl Judge<'_> {
    /// For the stance's side.
    #[inline]
    pub fn score(&mut self, position: &Position, stance: &Stance) -> i32 {
        let Some(network) = &mut self.network else { return self.terms.score(position, stance) };
        let terms = match &mut self.usual_terms {
            _ if builds_on_terms(self.rules, position) => self.terms.score(position, stance),
            Some(usual) => self.terms.score(position, stance) - usual.score(position, stance),
            None => 0,
        };
        network.score(position, stance.side).saturating_add(terms).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// What that score is made of.
    pub fn terms(&mut self, position: &Position, stance: &Stance, weights: &Weights) -> Terms {
        let named = self.terms.account(position, stance).terms(weights);
        match self.network {
            Some(_) => Terms { learned: self.score(position, stance) - named.total(), ..named },
            None => named,
        }
    }
}
