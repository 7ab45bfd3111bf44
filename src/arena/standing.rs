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

    /// The 95% interval of the score. As Agresti and Coull do, it adds about two wins and two losses
    /// first, so that a short or one-sided match does not look certain.
    pub fn interval(&self) -> RangeInclusive<f64> {
        let (games, wins_added) = (f64::from(self.games()) + Z * Z, Z * Z / 2.0);
        let mean = (self.points + wins_added) / games;
        let variance = (self.squares + wins_added) / games - mean * mean;
        let margin = Z * (variance / games).sqrt();
        (mean - margin).max(0.0)..=(mean + margin).min(1.0)
    }
}

/// The lead in Elo rating that a score between two players stands for. It is infinite at 0 and 1.
pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}
