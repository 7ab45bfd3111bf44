//! What a playtest found.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Deeds;
use crate::board::Side;
use crate::rules::Outcome;
use crate::tables::Rules;

/// How a game that was given up is listed among the endings.
const UNFINISHED: &str = "unfinished";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// In order of number.
    pub games: Vec<Played>,
    /// By kind, over all the games.
    pub deeds: Vec<Deeds>,
}

/// One game of a playtest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// From 1.
    pub number: u32,
    /// A game that was given up after [`super::MAX_ROUNDS`] has none.
    pub outcome: Option<Outcome>,
    /// A round is a turn for every side. The last counts even if it was only begun.
    pub rounds: u32,
    pub plies: u32,
}

/// In rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lengths {
    pub shortest: u32,
    pub median: u32,
    pub longest: u32,
}

impl Report {
    pub(super) fn new(rules: &Rules) -> Report {
        Report { games: Vec::new(), deeds: vec![Deeds::default(); rules.kinds.len()] }
    }

    pub(super) fn add(&mut self, game: Played, deeds: &[Deeds]) {
        self.games.insert(self.games.partition_point(|other| other.number < game.number), game);
        for (total, &more) in self.deeds.iter_mut().zip(deeds) {
            *total += more;
        }
    }

    pub fn wins(&self, side: Side) -> usize {
        self.outcomes().filter(|outcome| outcome.winner == Some(side)).count()
    }

    pub fn draws(&self) -> usize {
        self.outcomes().filter(|outcome| outcome.winner.is_none()).count()
    }

    pub fn unfinished(&self) -> usize {
        self.games.len() - self.outcomes().count()
    }

    /// How many games had a winner.
    pub fn decided(&self) -> usize {
        self.outcomes().count() - self.draws()
    }

    /// A side's wins as a multiple of an equal share of all wins. It is 0 while nobody has won.
    pub fn share_of_fair(&self, rules: &Rules, side: Side) -> f64 {
        (self.wins(side) * rules.players().count()) as f64 / self.decided().max(1) as f64
    }

    /// Each way in which games ended, with how many did, the commonest first.
    pub fn endings(&self) -> Vec<(String, usize)> {
        let terminations = self.games.iter().map(|game| match &game.outcome {
            Some(outcome) => outcome.termination.as_str(),
            None => UNFINISHED,
        });
        let counts = terminations.counts().into_iter();
        let sorted = counts.sorted_by_key(|&(termination, count)| (Reverse(count), termination));
        sorted.map(|(termination, count)| (termination.to_owned(), count)).collect()
    }

    pub fn lengths(&self) -> Option<Lengths> {
        let rounds = self.games.iter().map(|game| game.rounds).sorted().collect_vec();
        let (&shortest, &longest) = (rounds.first()?, rounds.last()?);
        Some(Lengths { shortest, median: rounds[rounds.len() / 2], longest })
    }

    /// How many games lasted each span of rounds, from the shortest game to the longest. The spans
    /// are equal, of a round number, and as narrow as `most_bars` allows.
    pub fn histogram(&self, most_bars: usize) -> Vec<(RangeInclusive<u32>, usize)> {
        let Some(Lengths { shortest, longest, .. }) = self.lengths() else { return Vec::new() };
        let bar_of = |rounds: u32, width: u32| rounds.saturating_sub(1) / width;
        let bars = |width: u32| bar_of(shortest, width)..=bar_of(longest, width);
        let mut widths = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
        let width = widths.find(|&width| bars(width).count() <= most_bars).unwrap_or(u32::MAX);
        let counts = self.games.iter().counts_by(|game| bar_of(game.rounds, width));
        let span = |bar: u32| (bar * width + 1).min(longest)..=(bar + 1) * width;
        bars(width).map(|bar| (span(bar), counts.get(&bar).copied().unwrap_or(0))).collect()
    }

    fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.games.iter().filter_map(|game| game.outcome.as_ref())
    }
}
