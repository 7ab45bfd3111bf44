//! Training a network, by Adam's method on small batches of positions.
//!
//! A row is learned as a sum of parts. Beside its own, it has some that it shares with like rows:
//! what any enemy means at that offset, say, and what that enemy means at any. The shared parts are
//! learned from many more positions. Its own is pulled back to where it began, so a rare row follows them.

use std::ops::Add;
use std::sync::Arc;
use std::thread;

use fastrand::Rng;
use indexmap::IndexSet;
use itertools::{iproduct, izip};
use multiversion::multiversion;

use super::Record;
use super::gradient::{Learner, Row, SCALE, Source};
use crate::board::Vector;
use crate::opponent::network::{Lanes, Layout, ONE, OUTPUT_PARTS, Slot};
use crate::opponent::{Engine, Network};
use crate::rules::Position;
use crate::tables::{KindId, Rules};

/// How many positions a step is taken for.
const BATCH: usize = 2_048;
const FIRST_STRIDE: f32 = 0.0015;
/// The stride grows to that over so many steps, while Adam finds the size of the gradient.
const WARMING_STEPS: f32 = 30.0;
/// How hard a row's own part is pulled back, against the errors of all the positions.
const PULL: f32 = 100.0;
/// What Adam keeps of the gradient, and of its square, from step to step.
const MEMORIES: (f32, f32) = (0.9, 0.999);

/// A part that some of a block's rows share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    AnyKind {
        is_foe: bool,
        relation: Vector,
    },
    AnyRelation {
        is_foe: bool,
        kind: KindId,
    },
    Rank(usize),
    File(usize),
    Output,
    /// That of a row with no like. It stays zero.
    Nothing,
}

impl Part {
    fn of(slot: Slot) -> [Part; 2] {
        match slot {
            Slot::Piece { is_foe, kind, relation } => {
                [Part::AnyRelation { is_foe, kind }, Part::AnyKind { is_foe, relation }]
            }
            Slot::Square { file, rank } => [Part::Rank(rank), Part::File(file)],
            Slot::Output { .. } => [Part::Output, Part::Nothing],
            Slot::Fact { .. } | Slot::Wounds(_) => [Part::Nothing; 2],
        }
    }
}

/// Some weights, with what Adam remembers of each.
#[derive(Clone, Copy, Default)]
struct Learned {
    weights: Row,
    first: Row,
    momentum: Row,
    energy: Row,
}

pub struct Trainer<'a> {
    rules: &'a Rules,
    layout: Arc<Layout>,
    engine: Engine,
    /// By row and then by worth: its own part, the places of its shared ones, and the sum of the three.
    own: Vec<Learned>,
    sharing: Vec<[u32; 2]>,
    whole: Vec<Row>,
    shared: Vec<Learned>,
    shared_gradient: Vec<Row>,
    learners: Vec<Learner>,
    steps: i32,
}

impl<'a> Trainer<'a> {
    pub fn new(
        (rules, start): (&'a Rules, &Position),
        network: &Network,
        threads: usize,
        seed: u64,
    ) -> Trainer<'a> {
        let (layout, mut rng) = (network.layout.clone(), Rng::with_seed(seed));
        let rows = network.rows.iter().zip(layout.slots.iter().cycle());
        let rows = rows.map(|(row, &slot)| Lanes(row.0.map(|it| f32::from(it) / unit_of(slot))));
        let worths = network.worths.iter().map(|&worth| {
            let mut row = Row::default();
            row.0[0] = f32::from(worth) / SCALE;
            row
        });
        let whole: Vec<Row> = rows.chain(worths).collect();

        let mut parts = IndexSet::from([(0, Part::Nothing)]);
        let places = iproduct!(0..layout.viewers.len(), &layout.slots).map(|(viewer, &slot)| {
            Part::of(slot).map(|part| match part {
                Part::Nothing => 0,
                _ => parts.insert_full((viewer, part)).0 as u32,
            })
        });
        let mut sharing: Vec<[u32; 2]> = places.collect();
        sharing.resize(whole.len(), [0; 2]);
        let mut trainer = Trainer {
            rules,
            engine: Engine::with(rules, None, None),
            own: whole.iter().map(|&weights| Learned { weights, ..Learned::default() }).collect(),
            sharing,
            whole,
            shared: vec![Learned::default(); parts.len()],
            shared_gradient: vec![Row::default(); parts.len()],
            learners: (0..threads).map(|_| Learner::new(&layout, start, rng.fork())).collect(),
            steps: 0,
            layout,
        };
        (0..2).for_each(|which| trainer.factor_out(which));
        trainer.own.iter_mut().for_each(|own| own.first = own.weights);
        trainer
    }

    /// Moves the mean of the rows that share a part into that part.
    fn factor_out(&mut self, which: usize) {
        let mut members = vec![0.0; self.shared.len()];
        self.sharing.iter().for_each(|parts| members[parts[which] as usize] += 1.0);
        let places = self.sharing.iter().map(|parts| parts[which] as usize);
        for (own, part) in self.own.iter().zip(places.clone()).filter(|it| it.1 > 0) {
            let mean = &mut self.shared[part].weights;
            *mean = mean.with(&own.weights, |mean, own| mean + own / members[part]);
        }
        for (own, part) in self.own.iter_mut().zip(places) {
            own.weights = own.weights.with(&self.shared[part].weights, |own, mean| own - mean);
        }
    }

    /// Learns from games until `progress`, which is asked at every step, has gone from 0 to 1. The
    /// steps shrink on the way. It is told how many positions have been drawn.
    pub fn train(&mut self, records: &[Record], mut progress: impl FnMut(u64) -> f32) {
        let positions: usize = records.iter().map(Record::length).sum();
        // Later scores and results know more, but are noisier. More games can bear more of that.
        let lambda = (0.55 + 0.05 * (positions as f32 / 5e5).log2()).clamp(0.4, 0.8);
        let each = BATCH.div_ceil(self.learners.len());
        let mut done = 0;
        self.learners.iter_mut().for_each(Learner::forget);
        while let progress @ ..1.0 = progress(done) {
            let (layout, engine, whole) = (&*self.layout, &self.engine, &self.whole);
            let source = Source { rules: self.rules, layout, engine, records, lambda };
            let [own, helpers @ ..] = &mut self.learners[..] else { break };
            thread::scope(|scope| {
                for helper in helpers {
                    scope.spawn(|| helper.learn(source, whole, each));
                }
                own.learn(source, whole, each);
            });
            self.steps = self.steps.saturating_add(1);
            done += BATCH as u64;
            let warmth = (self.steps as f32 / WARMING_STEPS).min(1.0);
            let unbiased = (1.0 - MEMORIES.1.powi(self.steps)).sqrt();
            let pull = PULL * BATCH as f32 / positions.max(BATCH) as f32;
            step(self, FIRST_STRIDE * (1.0 - progress) * warmth * unbiased, pull);
        }
    }

    /// The network as it stands, rounded for play.
    pub fn network(&self, experience: u64) -> Network {
        let (rows, worths) = self.whole.split_at(self.layout.rows());
        let rows = rows.iter().zip(self.layout.slots.iter().cycle());
        let rounded =
            |(row, &slot): (&Row, _)| Lanes(row.0.map(|it| (it * unit_of(slot)).round() as i16));
        Network {
            layout: self.layout.clone(),
            rows: rows.map(rounded).collect(),
            worths: worths.iter().map(|row| (row.0[0] * SCALE).round() as i16).collect(),
            experience,
        }
    }
}

/// What a weight of one is in a network for play.
fn unit_of(slot: Slot) -> f32 {
    match slot {
        Slot::Output { .. } => SCALE * OUTPUT_PARTS as f32,
        _ => ONE.into(),
    }
}

/// Moves every part against the learners' gradients, and clears those.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn step(trainer: &mut Trainer<'_>, stride: f32, pull: f32) {
    let Trainer { own, sharing, whole, shared, shared_gradient, learners, .. } = trainer;
    for (row, (own, parts)) in own.iter_mut().zip(&*sharing).enumerate() {
        let mut gradient = Row::default();
        for learner in &mut *learners {
            gradient = gradient.with(&std::mem::take(&mut learner.gradient[row]), f32::add);
        }
        for &part in parts {
            shared_gradient[part as usize] =
                shared_gradient[part as usize].with(&gradient, f32::add);
        }
        own.descend(&gradient, stride, if parts[1] > 0 { pull } else { 0.0 });
    }
    for (part, gradient) in shared.iter_mut().zip(shared_gradient).skip(1) {
        part.descend(&std::mem::take(gradient), stride, 0.0);
    }
    for (whole, own, parts) in izip!(whole, &*own, &*sharing) {
        let [one, other] = parts.map(|part| &shared[part as usize].weights);
        *whole = own.weights.with(one, f32::add).with(other, f32::add);
    }
}

impl Learned {
    #[inline(always)]
    fn descend(&mut self, gradient: &Row, stride: f32, pull: f32) {
        /// Keeps a weight that nothing bears on out of the slow numbers next to zero.
        const FLOOR: f32 = 1e-12;
        let drift = self.weights.with(&self.first, |weight, first| weight - first);
        let slope = gradient.with(&drift, |slope, drift| slope + pull * drift + FLOOR);
        let (keeps_slope, keeps_square) = MEMORIES;
        self.momentum = self.momentum.with(&slope, |mean, it| it + keeps_slope * (mean - it));
        self.energy =
            self.energy.with(&slope, |mean, it| it * it + keeps_square * (mean - it * it));
        let change = self.momentum.with(&self.energy, |mean, square| mean / (square.sqrt() + 1e-3));
        self.weights = self.weights.with(&change, |weight, change| weight - stride * change);
    }
}
