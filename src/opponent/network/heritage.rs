//! The network that training starts from: a blank one, or that of a related game.

use std::array::from_fn;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;
use itertools::{Itertools, iproduct, izip};

use super::layout::Counter;
use super::shelf::shipped_games;
use super::{Lanes, Layout, Network, NetworkError, ONE, OUTPUT_PARTS, Slot};
use crate::board::Side;
use crate::opponent::knowledge::Knowledge;
use crate::opponent::weights::Aspect;
use crate::tables::{Kind, KindId, Piece, Rules};
use crate::variant::Variant;

/// What a neuron first counts for, in hundredths of a pawn: half of them so much, and half against.
const FIRST_OUTPUT: i32 = 30;
/// What a check is first taken to be worth, where checks are counted.
const CHECK: i16 = 150;

/// Another game, with its network.
pub struct Relative {
    pub variant: Variant,
    network: Arc<Network>,
}

impl Relative {
    pub fn new(variant: Variant) -> Option<Relative> {
        Network::find(&variant).network.map(|network| Relative { variant, network })
    }

    /// Of the games that networks are shipped for, the most alike, if it has most of the same pieces.
    pub fn nearest(rules: &Rules) -> Option<Relative> {
        let traits = |rules: &Rules| {
            [
                rules.hands.is_some().into(),
                rules.after_capture.len(),
                rules.traits.counted_checks.min(1).into(),
                rules.auras.len(),
                rules.board.len(),
            ]
        };
        let titles = |rules: &Rules| rules.kinds.iter().map(Kind::title).collect::<HashSet<_>>();
        let (own, aims) =
            (titles(rules), |rules: &Rules| (rules.endings.checkmate, rules.must_capture));
        let likeness = |other: &Rules| {
            let others = titles(other);
            let shared = own.intersection(&others).count();
            let unlike = izip!(traits(rules), traits(other)).filter(|(one, other)| one != other);
            (2 * shared > own.len() && aims(rules) == aims(other) && rules.victory.is_none())
                .then_some((shared, Reverse(unlike.count()), Reverse(others.len())))
        };
        let games = shipped_games().filter_map(|name| Variant::load(name).ok());
        let ranked = games.filter_map(|game| Some((likeness(&game.rules)?, game)));
        Relative::new(ranked.max_by_key(|&(likeness, _)| likeness)?.1)
    }
}

impl Network {
    /// One that counts material as the named terms do. Its neurons differ only by a little noise.
    pub fn blank(rules: &Rules, seed: u64) -> Result<Network, NetworkError> {
        let (knowledge, mut rng) = (Knowledge::new(rules, None), Rng::with_seed(seed));
        let layout = Arc::new(Layout::new(rules, &knowledge.weights)?);
        let row = |(_, slot): (&Piece, &Slot)| {
            Lanes(from_fn(|lane| match slot {
                Slot::Output { .. } => (FIRST_OUTPUT * OUTPUT_PARTS) as i16 * [1, -1][lane % 2],
                Slot::Wounds(_) => ONE / 3,
                _ => rng.i16(-1..=1),
            }))
        };
        // Where the terms are always added, they count the material.
        let value = |kind: KindId| match rules.victory {
            Some(_) => 0,
            None => knowledge.weights[(Aspect::Value, kind)].mean() as i16,
        };
        let counters = layout.counters.iter().map(|&(_, counter)| match counter {
            Counter::Hand(kind) => value(kind),
            Counter::Checks => CHECK,
        });
        Ok(Network {
            rows: iproduct!(&layout.viewers, &layout.slots).map(row).collect(),
            worths: layout.viewers.iter().map(|it| value(it.kind)).chain(counters).collect(),
            experience: 0,
            layout,
        })
    }

    /// Takes over what another game's network knows. Each piece learns from its namesake there, or
    /// else from the piece of its role that is nearest in value.
    pub fn inherit(&mut self, rules: &Rules, relative: &Relative) {
        let (parents_rules, parent) = (&relative.variant.rules, &*relative.network);
        let [ours, theirs] = [rules, parents_rules].map(|rules| Knowledge::new(rules, None));
        let likeness = |kind: KindId, other: KindId| {
            let (own, its) = (ours.of(kind), theirs.of(other));
            let is_stranger = rules.kind(kind).title() != parents_rules.kind(other).title();
            (own.role != its.role, is_stranger, own.value.abs_diff(its.value))
        };
        let models = rules
            .kinds()
            .filter_map(|it| parents_rules.kinds().min_by_key(|&other| likeness(it, other)));
        let models = models.collect_vec();
        let scaled =
            |at: usize, of: fn(&Rules) -> usize| (2 * at + 1) * of(parents_rules) / (2 * of(rules));
        let model_of = |slot: Slot| match slot {
            Slot::Piece { is_foe, kind, relation } => {
                Slot::Piece { is_foe, kind: models[kind.index()], relation }
            }
            Slot::Fact { is_foe, counter: Counter::Hand(kind), step } => {
                Slot::Fact { is_foe, counter: Counter::Hand(models[kind.index()]), step }
            }
            Slot::Square { file, rank } => Slot::Square {
                file: scaled(file, |rules| rules.board.files().len()),
                rank: scaled(rank, |rules| rules.board.ranks()),
            },
            _ => slot,
        };
        let (layout, old) = (&*self.layout, &*parent.layout);
        let slots =
            layout.slots.iter().map(|&it| old.slots.get_index_of(&model_of(it))).collect_vec();
        for (viewer, piece) in layout.viewers.iter().enumerate() {
            let kind = models[piece.kind.index()];
            let place = |side| old.viewers.iter().position(|&it| it == Piece::new(side, kind));
            let Some(model) = place(piece.side).or(place(Side::FIRST)) else { continue };
            let block = &mut self.rows[viewer * slots.len()..];
            for (row, slot) in block.iter_mut().zip(&slots) {
                *row = slot.map_or(*row, |slot| parent.rows[model * old.slots.len() + slot]);
            }
            let models_value = theirs.weights[(Aspect::Value, kind)].mean() as i16;
            let learned = parent.worths[model].saturating_sub(models_value);
            self.worths[viewer] = self.worths[viewer].saturating_add(learned);
        }
    }
}
