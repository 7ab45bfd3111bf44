//! A network's sums for the positions of one search. Each is made from an earlier one's, by the
//! edits that lie between them.

use std::array::from_fn;

use multiversion::multiversion;
use smallvec::SmallVec;

use super::{Lanes, Network, ONE, OUTPUT_PARTS, Unit, View, freshness};
use crate::board::{Cell, Side};
use crate::rules::{Edit, Position};
use crate::tables::Rules;

/// The sums of so many plies are kept, in a ring.
const KEPT: usize = 32;
/// Sums that are more plies old than this are not worth bringing up to date.
const OLDEST: usize = 6;

type Sums = Lanes<i16>;

/// The sums of one position.
#[derive(Clone)]
struct Kept {
    key: Option<u64>,
    /// By cell, where there is a piece.
    sums: Box<[Sums]>,
    counts: Vec<u8>,
}

pub struct Accumulator<'a> {
    rules: &'a Rules,
    network: &'a Network,
    ring: Vec<Kept>,
    view: View,
}

/// How a position differs from an earlier one.
#[derive(Default)]
struct Changes {
    gone: SmallVec<[Unit; 8]>,
    /// The pieces first.
    come: SmallVec<[Unit; 8]>,
    pieces_come: usize,
}

impl<'a> Accumulator<'a> {
    pub fn new(rules: &'a Rules, network: &'a Network) -> Accumulator<'a> {
        let sums = vec![Sums::default(); network.layout.cells].into();
        let ring = vec![Kept { key: None, sums, counts: Vec::new() }; KEPT];
        Accumulator { rules, network, ring, view: View::default() }
    }

    /// For a side, in hundredths of a pawn.
    pub fn score(&mut self, position: &Position, side: Side) -> i32 {
        score(self, position, side)
    }

    /// Works out a position's sums, for those after its moves to be made from.
    #[inline]
    pub fn prepare(&mut self, position: &Position) {
        if self.ring[position.plies() % KEPT].key != Some(position.key()) {
            prepare(self, position);
        }
    }

    /// Brings the position's place in the ring up to date.
    #[inline(always)]
    fn update(&mut self, position: &Position) {
        self.network.layout.look(self.rules, position, &mut self.view);
        let place = |back: usize| (position.plies() - back) % KEPT;
        let known = (1..=OLDEST.min(position.plies())).find_map(|back| {
            let (key, edits) = position.since(back);
            (self.ring[place(back)].key == Some(key)).then_some((place(back), edits))
        });
        let (network, view) = (self.network, &self.view);
        let mut changes = Changes::default();
        let mut fresh = &view.units[..view.pieces];
        if let Some((earlier, edits)) = known {
            self.compare(&self.ring[earlier], edits, position, &mut changes);
            if let Ok([earlier, now]) = self.ring.get_disjoint_mut([earlier, place(0)]) {
                let (sums, pieces) = ((&*earlier.sums, &mut *now.sums), fresh);
                // The commonest lengths get loops of their own.
                match (&changes.gone[..], &changes.come[..]) {
                    (&[gone], &[come]) => network.carry(sums, pieces, &[gone], &[come]),
                    (&[one, other], &[come]) => network.carry(sums, pieces, &[one, other], &[come]),
                    (&[one, other], &[third, fourth]) => {
                        network.carry(sums, pieces, &[one, other], &[third, fourth])
                    }
                    (gone, come) => network.carry(sums, pieces, gone, come),
                }
                fresh = &changes.come[..changes.pieces_come];
            }
        }
        let now = &mut self.ring[place(0)];
        for piece in fresh {
            now.sums[usize::from(piece.cell)] = network.sums(piece, &view.units);
        }
        now.key = Some(position.key());
        if !view.counts.is_empty() {
            now.counts.clone_from(&view.counts);
        }
    }

    #[inline(always)]
    fn compare(&self, earlier: &Kept, edits: &[Edit], position: &Position, changes: &mut Changes) {
        let (rules, layout) = (self.rules, &*self.network.layout);
        let mut touched = SmallVec::<[Cell; 8]>::new();
        for (cell, was) in edits.iter().filter_map(Edit::before) {
            if !touched.contains(&cell) {
                touched.push(cell);
                if let Some(piece) = was {
                    changes.gone.push(layout.unit(rules, cell, piece));
                }
                if let Some(piece) = position.piece_at(cell) {
                    changes.come.push(layout.unit(rules, cell, piece));
                }
            }
        }
        changes.pieces_come = changes.come.len();
        for (index, (&was, &now)) in earlier.counts.iter().zip(&self.view.counts).enumerate() {
            if was != now {
                let changed = if now < was { &mut changes.gone } else { &mut changes.come };
                changed.extend((was.min(now)..was.max(now)).map(|step| layout.step(index, step)));
            }
        }
    }
}

/// This and the next are compiled a second time for processors that add a whole row at once.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn prepare(accumulator: &mut Accumulator<'_>, position: &Position) {
    accumulator.update(position);
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn score(accumulator: &mut Accumulator<'_>, position: &Position, side: Side) -> i32 {
    let Accumulator { rules, network, .. } = *accumulator;
    accumulator.update(position);
    let (sums, view) = (&accumulator.ring[position.plies() % KEPT].sums, &accumulator.view);
    let [team, moving] = [side, position.side_to_move()].map(|it| rules.captain(it).index() as u8);
    let (mut ours, mut theirs) = (0, 0);
    let mut pieces = &view.units[..view.pieces];
    for owner in rules.sides() {
        let army = pieces.split_off(..position.cells_of(owner).len()).unwrap_or_default();
        let owner = rules.captain(owner).index() as u8;
        let worth = network.output(sums, army, owner == moving);
        *if owner == team { &mut ours } else { &mut theirs } += worth;
    }
    for step in &view.units[view.pieces..] {
        let worth = i32::from(network.worths[usize::from(step.worth)]);
        *if step.team == team { &mut ours } else { &mut theirs } += worth;
    }
    let lead = i64::from(ours) * 256 - i64::from(theirs) * i64::from(network.layout.enemy_share);
    (lead * i64::from(freshness(rules, position)) / (256 * 256)) as i32
}

impl Network {
    /// A piece's sums, from nothing.
    #[inline(always)]
    fn sums(&self, piece: &Unit, units: &[Unit]) -> Sums {
        let (row, rows) = (self.layout.sight(), &self.rows[..]);
        let [square, health] = self.layout.own_rows(piece);
        let mut sums = rows[square].with(&rows[health], i16::wrapping_add);
        for unit in units {
            sums = sums.with(&rows[row(piece, unit)], i16::wrapping_add);
        }
        sums
    }

    /// Carries each piece's sums over from an earlier position. Those of a piece that was not
    /// there mean nothing.
    #[inline(always)]
    fn carry(
        &self,
        (earlier, now): (&[Sums], &mut [Sums]),
        pieces: &[Unit],
        gone: &[Unit],
        come: &[Unit],
    ) {
        let (row, rows) = (self.layout.sight(), &self.rows[..]);
        for piece in pieces {
            let mut sums = earlier[usize::from(piece.cell)];
            for unit in gone {
                sums = sums.with(&rows[row(piece, unit)], i16::wrapping_sub);
            }
            for unit in come {
                sums = sums.with(&rows[row(piece, unit)], i16::wrapping_add);
            }
            now[usize::from(piece.cell)] = sums;
        }
    }

    /// What one team's pieces come to, in hundredths of a pawn.
    #[inline(always)]
    fn output(&self, sums: &[Sums], army: &[Unit], has_move: bool) -> i32 {
        /// What keeping the upper half of a product divides the weights by.
        const LOST: i32 = (1 << 16) / (ONE as i32 * ONE as i32);
        let fire = |sum: i16, weight: i16| {
            let clipped = sum.clamp(0, ONE);
            ((i32::from(clipped.wrapping_mul(clipped)) * i32::from(weight)) >> 16) as i16
        };
        let (rows, worths) = (&self.rows[..], &self.worths[..]);
        let (mut total, mut worth) = (Sums::default(), 0);
        let slot = self.layout.output_slot(has_move);
        for piece in army {
            let weights = &rows[piece.block as usize + slot];
            let fired = sums[usize::from(piece.cell)].with(weights, fire);
            total = total.with(&fired, i16::saturating_add);
            worth += i32::from(worths[usize::from(piece.worth)]);
        }
        worth + total.0.into_iter().map(i32::from).sum::<i32>() * LOST / OUTPUT_PARTS
    }
}

impl<T: Copy> Lanes<T> {
    /// Combines two rows lane by lane, which the compiler makes one instruction of.
    #[inline(always)]
    pub fn with(&self, other: &Lanes<T>, combine: impl Fn(T, T) -> T) -> Lanes<T> {
        Lanes(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::{Accumulator, Network};
    use crate::rules::Position;
    use crate::variant::Variant;

    #[test]
    fn sums_that_are_carried_over_are_those_that_are_made_from_nothing() {
        let mut rng = fastrand::Rng::with_seed(1);
        for name in
            ["crazyhouse", "atomic", "3check", "rococo", "legion", "four-player", "flipello"]
        {
            let Variant { rules, start, .. } = &Variant::load(name).unwrap();
            let mut network = Network::blank(rules, 1).unwrap();
            let weights = network.rows.iter_mut().flat_map(|row| &mut row.0);
            weights.for_each(|weight| *weight += rng.i16(-9..=9));
            let mut position = Position::new(rules, start).unwrap();
            let (mut carried, mut scores) = (Accumulator::new(rules, &network), Vec::new());
            for _ in 0..300 {
                let mut legal = Vec::new();
                position.fast_legal_moves(rules, &mut legal);
                match rng.choice(legal).filter(|_| rng.u8(..5) > 0) {
                    Some(mv) => position.make(rules, mv),
                    None => drop(position.unmake(rules)),
                }
                if rng.bool() {
                    let side = position.side_to_move();
                    scores.push(Accumulator::new(rules, &network).score(&position, side));
                    assert_eq!(Some(&carried.score(&position, side)), scores.last(), "{name}");
                }
            }
            assert!(scores.iter().unique().count() > 40, "{name}");
        }
    }
}
