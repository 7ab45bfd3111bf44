//! Fitting the named weights to games. Each is pulled back towards its first value, so one that the
//! games say little about stays put.

use std::collections::HashMap;

use itertools::izip;

use super::Tuned;
use super::record::{Nature, Record, chance};
use crate::opponent::Engine;
use crate::opponent::scoring::{Account, Stance};
use crate::opponent::weights::{Aspect, Factor, Subject, Tapered, WeightId, Weights};
use crate::rules::Position;
use crate::tables::{Piece, Rules};

/// How much of a position's target comes from the mover's next, rather than from its own search.
const LAMBDA: f32 = 0.8;
/// The variance of a target about the truth, times the number of positions in a row that err alike.
const NOISE: f32 = 0.15;
const STEPS: usize = 120;
const FIRST_STRIDE: f32 = 0.15;
/// One game in so many is kept out of the fit, to check it by.
const HELD_OUT: usize = 10;

/// What counts in a position for the side to move, each weight once.
struct Features {
    counts: Box<[(WeightId, f32)]>,
    phase: f32,
}

impl From<Account> for Features {
    fn from(Account { mut entries, phase, winnable }: Account) -> Features {
        entries.sort_unstable_by_key(|entry| entry.weight);
        let by_weight = entries.chunk_by(|one, other| one.weight == other.weight);
        let net = by_weight
            .map(|same| (same[0].weight, winnable * same.iter().map(|it| it.times).sum::<f32>()));
        Features { counts: net.filter(|&(_, times)| times != 0.0).collect(), phase }
    }
}

struct Sample {
    features: Features,
    target: f32,
}

/// One way in which the weights may change: some of them move together. Beside its own dial, a
/// square has one for its rank and one for its file, which are learned from many more positions.
struct Dial {
    weights: Vec<WeightId>,
    /// By how much it is expected to move, in hundredths of a pawn.
    spread: f32,
}

/// `engine` has the weights that the latest games were played by.
pub fn fit(
    (rules, position): (&Rules, &mut Position),
    engine: &Engine,
    first: &Weights,
    records: &[Record],
) -> Tuned {
    let (scale, mut judge) = (scale(rules, records), engine.named_terms(rules));
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (game, record) in (1..).zip(records) {
        let samples = if game % HELD_OUT == 0 { &mut held_out } else { &mut training };
        record.replay((rules, position), (scale, LAMBDA), |position, target| {
            let stance = Stance::fair(rules, engine.knowledge(), position, position.side_to_move());
            samples
                .push(Sample { features: judge.terms.account(position, &stance).into(), target });
        });
    }
    let start: Vec<[f32; 2]> =
        first.ids().map(|id| [first[id].opening() as f32, first[id].ending() as f32]).collect();
    let learned = descend(&dials(rules, first), &start, &training, scale);

    let mut weights = first.clone();
    for (id, [opening, ending]) in first.ids().zip(&learned) {
        weights[id] = Tapered::bounded(opening.round() as i32, ending.round() as i32);
    }
    let error = |table: &[[f32; 2]]| {
        let errors = held_out
            .iter()
            .map(|it| (chance(score(&it.features, table), scale) - it.target).powi(2));
        errors.sum::<f32>() / held_out.len() as f32
    };
    let errors = (!held_out.is_empty()).then(|| [error(&start), error(&learned)]);
    Tuned { weights, games: records.len() as u32, positions: training.len(), errors }
}

#[inline]
fn score(features: &Features, table: &[[f32; 2]]) -> f32 {
    let (mut opening, mut ending) = (0.0, 0.0);
    for &(id, times) in &features.counts {
        opening += times * table[id.index()][0];
        ending += times * table[id.index()][1];
    }
    opening * features.phase + ending * (1.0 - features.phase)
}

/// The lead that makes the odds e to 1 in these games. Taking it from them keeps scores in pawns.
fn scale(rules: &Rules, records: &[Record]) -> f32 {
    let error = |scale: f32| -> f32 {
        let errors = records.iter().flat_map(|record| {
            let chosen = record.plies.iter().rev().take_while(|ply| ply.nature != Nature::Slip);
            chosen.map(move |ply| chance(ply.score.into(), scale) - record.result(rules, ply.side))
        });
        errors.map(|error| error * error).sum()
    };
    let tried = (0..24).map(|step| 100.0 * 1.1_f32.powi(step)).map(|scale| (error(scale), scale));
    tried.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(1.0, |(_, scale)| scale)
}

fn dials(rules: &Rules, first: &Weights) -> Vec<Dial> {
    let mut dials = Vec::new();
    let mut lines: HashMap<(Piece, bool, usize), usize> = HashMap::new();
    for id in first.ids() {
        let size = first[id].opening().abs().max(first[id].ending().abs()) as f32;
        let spread = match first.subject(id) {
            // These show the way to mate in games that are won already, so no result tells of them.
            Subject::Game(
                Factor::HuntToRim
                | Factor::HuntWithRoyal
                | Factor::HuntWithPiece
                | Factor::HuntConfinement,
            ) => continue,
            Subject::Kind(Aspect::Value | Aspect::Wounds, _) => 20.0 + size / 6.0,
            Subject::Game(_) | Subject::Kind(..) => 10.0 + size / 4.0,
            Subject::Square(piece, cell) => {
                let station = rules.board.station(piece.side, cell);
                let from_edge = station.file.at.min(station.file.of - 1 - station.file.at);
                for line in [(piece, true, station.rank.at), (piece, false, from_edge)] {
                    let index = *lines.entry(line).or_insert(dials.len());
                    if index == dials.len() {
                        dials.push(Dial { weights: Vec::new(), spread: 10.0 });
                    }
                    dials[index].weights.push(id);
                }
                6.0
            }
        };
        dials.push(Dial { weights: vec![id], spread });
    }
    dials
}

/// Turns the dials by Adam's method. Each has two settings, in spreads: one moves both phases
/// together, and one moves them apart.
fn descend(dials: &[Dial], start: &[[f32; 2]], samples: &[Sample], scale: f32) -> Vec<[f32; 2]> {
    const APART: f32 = 0.7;
    let table_at = |settings: &[f32]| {
        let mut table = start.to_vec();
        for (dial, pair) in dials.iter().zip(settings.chunks(2)) {
            for id in &dial.weights {
                table[id.index()][0] += dial.spread * (pair[0] + APART * pair[1]);
                table[id.index()][1] += dial.spread * (pair[0] - APART * pair[1]);
            }
        }
        table
    };
    let [mut settings, mut momenta, mut energies] =
        [(); 3].map(|()| vec![0.0_f32; 2 * dials.len()]);
    for step in 1..=STEPS {
        let by_weight = gradient(&table_at(&settings), samples, scale);
        let slopes = dials.iter().flat_map(|dial| {
            let sum = |phase: usize| {
                dial.weights.iter().map(|id| by_weight[id.index()][phase]).sum::<f32>()
            };
            [sum(0) + sum(1), APART * (sum(0) - sum(1))].map(|slope| slope * dial.spread)
        });
        let stride = FIRST_STRIDE * (1.0 - step as f32 / STEPS as f32);
        let unbiased = |mean: f32, memory: f32| mean / (1.0 - memory.powi(step as i32));
        for (slope, setting, momentum, energy) in
            izip!(slopes, &mut settings, &mut momenta, &mut energies)
        {
            let slope = slope + *setting;
            *momentum += 0.15 * (slope - *momentum);
            *energy += 0.05 * (slope * slope - *energy);
            *setting -=
                stride * unbiased(*momentum, 0.85) / (unbiased(*energy, 0.95).sqrt() + 1e-3);
        }
    }
    table_at(&settings)
}

/// How the error grows with each weight.
fn gradient(table: &[[f32; 2]], samples: &[Sample], scale: f32) -> Vec<[f32; 2]> {
    let mut gradient = vec![[0.0; 2]; table.len()];
    for Sample { features, target } in samples {
        let foretold = chance(score(features, table), scale);
        let slope = (foretold - target) * foretold * (1.0 - foretold) / scale / NOISE;
        for &(id, times) in &features.counts {
            gradient[id.index()][0] += slope * times * features.phase;
            gradient[id.index()][1] += slope * times * (1.0 - features.phase);
        }
    }
    gradient
}
