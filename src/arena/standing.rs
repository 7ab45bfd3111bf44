//! A player's score in a match, and how far it can be trusted.

use std::ops::RangeInclusive;

/// How many standard errors either way hold 95% of a normal distribution.
const Z: f64 = 1.96;

/// Each game is worth one point, which goes to the winner or is split among the sides that drew.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    points: f64,
    /// The sum of the squares of each game's points.
    squares: f64,
}

impl Standing {
    /// Counts a game whose point went to `scorers` sides, of which the player had `own`.
    pub fn add(&mut self, own: usize, scorers: usize, is_won: bool) {
        match (own, is_won) {
            (0, _) => self.lost += 1,
            (_, true) => self.won += 1,
            (_, false) => self.drawn += 1,
        }
        let points = own as f64 / scorers.max(1) as f64;
        self.points += points;
        self.squares += points * points;
    }

    pub fn games(&self) -> u32 {
        self.won + self.drawn + self.lost
    }

    /// Its share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.points / f64::from(self.games().max(1))
    }

    /// The score, drawn a little towards a half, so that it stands for a lead that is finite.
    pub fn likely_score(&self) -> f64 {
        self.estimate().0
    }

    /// Whether an equal player would score so well less than one time in ten.
    pub fn is_clearly_ahead(&self) -> bool {
        let (mean, error) = self.estimate();
        mean - 1.28 * error > 0.5
    }

    /// The 95% interval of the score.
    pub fn interval(&self) -> RangeInclusive<f64> {
        let (mean, error) = self.estimate();
        (mean - Z * error).max(0.0)..=(mean + Z * error).min(1.0)
    }

    /// The score and its standard error. As Agresti and Coull do, it adds about two wins and two
    /// losses first, so that a short or one-sided match does not look certain.
    fn estimate(&self) -> (f64, f64) {
        let (games, wins_added) = (f64::from(self.games()) + Z * Z, Z * Z / 2.0);
        let mean = (self.points + wins_added) / games;
        let variance = (self.squares + wins_added) / games - mean * mean;
        (mean, (variance / games).sqrt())
    }
}

/// Wald's sequential probability ratio test, of whether a player leads by `low` Elo or by `high`.
/// Either answer is wrong one time in twenty, where the other lead is the true one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

impl Sprt {
    /// The logarithm of odds of 95 to 5.
    pub const BOUND: f64 = 2.944;

    /// The logarithm of how much likelier the results are under the higher lead, by the normal approximation.
    pub fn evidence(&self, standing: &Standing) -> f64 {
        let [low, high] =
            [self.low, self.high].map(|lead| 1.0 / (1.0 + 10_f64.powf(-lead / 400.0)));
        let (mean, error) = standing.estimate();
        (high - low) * (2.0 * mean - low - high) / (2.0 * error * error)
    }

    /// Whether the lead is the higher one, once that is known.
    pub fn verdict(&self, standing: &Standing) -> Option<bool> {
        let evidence = self.evidence(standing);
        (evidence.abs() >= Sprt::BOUND).then_some(evidence > 0.0)
    }
}

/// The lead in Elo rating that a score between two players stands for. It is infinite at 0 and 1.
pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use super::{Sprt, Standing, elo};

    #[test]
    fn a_narrow_win_is_clear_only_in_a_long_match() {
        let is_clear = |games: u32| {
            let mut standing = Standing::default();
            (0..games).for_each(|game| standing.add(usize::from(game % 5 < 3), 1, true));
            standing.is_clearly_ahead()
        };
        assert!(!is_clear(20) && is_clear(100));
    }

    #[test]
    fn the_test_is_seldom_wrong_about_either_lead() {
        let (mut random, test) = (fastrand::Rng::with_seed(1), Sprt { low: 0.0, high: elo(0.55) });
        let mut passes = |wins: f64| {
            let mut standing = Standing::default();
            while test.verdict(&standing).is_none() {
                match random.f64() {
                    ..0.3 => standing.add(1, 2, false),
                    roll => standing.add(usize::from(roll < 0.3 + wins), 1, true),
                }
            }
            test.verdict(&standing) == Some(true)
        };
        let [even, better] = [0.35, 0.4].map(|wins| (0..1000).filter(|_| passes(wins)).count());
        assert!((20..70).contains(&even) && (930..980).contains(&better), "{even} {better}");
    }
}
