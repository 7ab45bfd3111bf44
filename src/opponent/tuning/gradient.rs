//! One thread's part in training a network: drawing positions from the games, and finding how the
//! error in each grows with every weight.

use std::ops::{Add, Range};

use fastrand::Rng;
use multiversion::multiversion;

use super::record::{Record, chance};
use crate::opponent::Engine;
use crate::opponent::network::{Lanes, Layout, Unit, View, builds_on_terms, freshness};
use crate::opponent::scoring::Stance;
use crate::rules::Position;
use crate::tables::Rules;

/// The lead, in hundredths of a pawn, at which a network puts the odds at e to 1.
pub const SCALE: f32 = 200.0;
/// So many positions are drawn at a time, and shuffled.
const DRAWN: usize = 1 << 14;
/// Of a game that is drawn, one position in so many is taken, since neighbours are much alike.
const ONE_TAKEN_IN: u32 = 3;
/// Games with nothing to learn from are not drawn for ever.
const MOST_GAMES_DRAWN: usize = DRAWN / 4;

pub type Row = Lanes<f32>;

/// A position, for its mover. Scores are in units of [`SCALE`].
#[derive(Clone)]
struct Sample {
    units: Range<usize>,
    pieces: usize,
    team: u8,
    /// What the named terms add, and what share of the network's score counts.
    base: f32,
    freshness: f32,
    target: f32,
}

pub struct Learner {
    position: Position,
    rng: Rng,
    samples: Vec<Sample>,
    units: Vec<Unit>,
    /// By row and then by worth, which has the first lane of a row to itself.
    pub gradient: Vec<Row>,
    /// For one position: the rows that each piece added up, and what they came to when clipped.
    seen: Vec<u32>,
    clipped: Vec<Row>,
}

/// What positions are drawn from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub rules: &'a Rules,
    pub layout: &'a Layout,
    /// For the named terms.
    pub engine: &'a Engine,
    /// The oldest first.
    pub records: &'a [Record],
    pub lambda: f32,
}

impl Learner {
    pub fn new(layout: &Layout, start: &Position, rng: Rng) -> Learner {
        let gradient = vec![Row::default(); layout.rows() + layout.worths()];
        let (samples, units, seen, clipped) = Default::default();
        Learner { position: start.clone(), rng, samples, units, gradient, seen, clipped }
    }

    /// Drops the positions that were drawn from older games.
    pub fn forget(&mut self) {
        self.samples.clear();
    }

    /// Adds so many positions to the gradient.
    pub fn learn(&mut self, source: Source<'_>, weights: &[Row], positions: usize) {
        for _ in 0..positions {
            if self.samples.is_empty() {
                self.draw(source);
            }
            let Some(sample) = self.samples.pop() else { break };
            backpropagate(self, source.layout, weights, &sample);
        }
    }

    /// Later games were played by better networks, so they are drawn more often.
    fn draw(&mut self, Source { rules, layout, engine, records, lambda }: Source<'_>) {
        let (mut view, mut terms) = (View::default(), engine.named_terms(rules));
        self.units.clear();
        for _ in 0..MOST_GAMES_DRAWN {
            let age = self.rng.f64().powf(1.5) * records.len() as f64;
            let Some(record) = records.iter().nth_back(age as usize) else { break };
            record.replay((rules, &mut self.position), (SCALE, lambda), |position, target| {
                if self.rng.u32(..ONE_TAKEN_IN) > 0 {
                    return;
                }
                let side = position.side_to_move();
                let base = builds_on_terms(rules, position).then(|| {
                    terms.score(position, &Stance::fair(rules, engine.knowledge(), position, side))
                });
                layout.look(rules, position, &mut view);
                self.samples.push(Sample {
                    units: self.units.len()..self.units.len() + view.units.len(),
                    pieces: view.pieces,
                    team: rules.captain(side).index() as u8,
                    base: base.unwrap_or(0) as f32 / SCALE,
                    freshness: freshness(rules, position) as f32 / 256.0,
                    target,
                });
                self.units.extend(&view.units);
            });
            if self.samples.len() >= DRAWN {
                break;
            }
        }
        self.rng.shuffle(&mut self.samples);
    }
}

/// Scores a position as the network's accumulator does, but in floating point, and adds to the
/// gradient of its cross-entropy.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn backpropagate(learner: &mut Learner, layout: &Layout, weights: &[Row], sample: &Sample) {
    let Learner { units, gradient, seen, clipped, .. } = learner;
    let (units, gradient) = (&units[sample.units.clone()], &mut gradient[..weights.len()]);
    let (pieces, rows_each) = (&units[..sample.pieces], units.len() + 2);
    let enemy_share = layout.enemy_share as f32 / 256.0;
    let share = |unit: &Unit| if unit.team == sample.team { 1.0 } else { -enemy_share };
    let worth_row = |unit: &Unit| layout.rows() + usize::from(unit.worth);
    let output_row =
        |piece: &Unit| piece.block as usize + layout.output_slot(piece.team == sample.team);
    let row_for = layout.sight();
    seen.resize(pieces.len() * rows_each, 0);
    clipped.clear();

    let mut fired = Row::default();
    for (piece, seen) in pieces.iter().zip(seen.chunks_exact_mut(rows_each)) {
        let (own, others) = seen.split_at_mut(2);
        let [square, health] = layout.own_rows(piece);
        own.copy_from_slice(&[square as u32, health as u32]);
        let mut sums = weights[square].with(&weights[health], f32::add);
        for (unit, seen) in units.iter().zip(others) {
            let row = row_for(piece, unit);
            (*seen, sums) = (row as u32, sums.with(&weights[row], f32::add));
        }
        let sums = Lanes(sums.0.map(|sum| sum.clamp(0.0, 1.0)));
        let (output, share) = (&weights[output_row(piece)], share(piece));
        fired = fired.with(&sums.with(output, |sum, weight| share * sum * sum * weight), f32::add);
        clipped.push(sums);
    }
    let worths = units.iter().map(|unit| share(unit) * weights[worth_row(unit)].0[0]);
    let score = sample.base + sample.freshness * worths.chain(fired.0).sum::<f32>();

    let slope = (chance(score, 1.0) - sample.target) * sample.freshness;
    for unit in units {
        gradient[worth_row(unit)].0[0] += slope * share(unit);
    }
    for ((piece, seen), sums) in pieces.iter().zip(seen.chunks_exact(rows_each)).zip(&*clipped) {
        let (output, slope) = (output_row(piece), slope * share(piece));
        gradient[output] = gradient[output].with(sums, |so_far, sum| so_far + slope * sum * sum);
        let back =
            sums.with(
                &weights[output],
                |sum, weight| if sum < 1.0 { 2.0 * slope * sum * weight } else { 0.0 },
            );
        for &row in seen {
            gradient[row as usize] = gradient[row as usize].with(&back, f32::add);
        }
    }
}
