//! The paths that turn, hop or capture on their way, read back from their rays as legs.

use std::collections::BTreeSet;
use std::iter::once;

use indexmap::IndexMap;
use itertools::Itertools;

use super::strides::{Range, family, is_leap, strides_in_words};
use super::words::cell_noun;
use crate::board::{Board, Cell, Shape, Side, Vector};
use crate::prose::either;
use crate::tables::{Occupants, Step};

/// A move with more legs than this, or more sorts of path, is not spelt out.
const MOST_LEGS: usize = 3;
const MOST_SORTS: usize = 3;

/// What a path finds where one leg ends and the next begins.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Joint {
    Empty,
    Hops(Occupants),
    Takes,
}

/// A run of like strides on one ray.
struct Run {
    stride: Vector,
    length: usize,
    /// After how many strides the move may first end on it.
    first_stop: Option<usize>,
    joint: Joint,
}

/// One leg of all the rays of a sort.
struct Leg {
    strides: BTreeSet<Vector>,
    least: usize,
    most: usize,
    /// How it turns from the leg before.
    turns: BTreeSet<Turn>,
    is_as_far_as_the_last: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Straight,
    Outward,
    Square,
    Sharp,
    Back,
}

/// For each leg, the family of its strides and what it ends on. Straight lines are all one family.
type Sort = Vec<(Option<Vector>, Joint)>;

/// The paths of some moves that are no plain lines.
#[derive(Default)]
pub struct Itineraries {
    sorts: IndexMap<Sort, Vec<Leg>>,
    /// The first strides of the paths that turn at every stride: to and fro, and always one way.
    zigzags: BTreeSet<Vector>,
    circles: BTreeSet<Vector>,
    /// Some path is too winding to be told.
    winds: bool,
}

impl Itineraries {
    /// Notes a ray, unless it is a plain line. Returns whether it did.
    pub fn note(&mut self, board: &Board, origin: Cell, steps: &[Step]) -> bool {
        let runs = runs(board, origin, steps);
        let Some((_, earlier @ [_, ..])) = runs.split_last() else { return false };
        let stops_early = earlier.iter().any(|run| run.first_stop.is_some());
        let is_curved = stops_early && runs.iter().all(|run| run.length == 1);
        let (first, third) = (runs[0].stride, runs.get(2).map(|run| run.stride));
        match third {
            _ if board.axes().len() > 2 && runs.iter().any(|run| run.stride != first) => {
                self.winds = true
            }
            _ if !stops_early && runs.len() <= MOST_LEGS => self.add_legs(board, &runs),
            // Its first two strides alone do not tell which curve it is; a longer ray will.
            None if is_curved => {}
            Some(third) if is_curved && third == first => _ = self.zigzags.insert(first),
            Some(_) if is_curved => _ = self.circles.insert(first),
            _ => self.winds = true,
        }
        true
    }

    fn add_legs(&mut self, board: &Board, runs: &[Run]) {
        let is_line =
            runs.iter().map(|run| run.stride).all_equal() && !is_leap(board, runs[0].stride);
        let sort = runs
            .iter()
            .map(|run| ((!is_line).then(|| family(board, run.stride)), run.joint))
            .collect();
        let leg = |(index, run): (usize, &Run)| {
            let (before, least) = (runs[..index].last(), run.first_stop.unwrap_or(run.length));
            Leg {
                strides: [run.stride].into(),
                least,
                most: run.length,
                turns: before.map(|it| turn(board, it.stride, run.stride)).into_iter().collect(),
                is_as_far_as_the_last: before
                    .is_some_and(|it| [least, run.length] == [it.length; 2]),
            }
        };
        self.merge(sort, runs.iter().enumerate().map(leg).collect());
    }

    fn merge(&mut self, sort: Sort, legs: Vec<Leg>) {
        let Some(known) = self.sorts.get_mut(&sort) else {
            return drop(self.sorts.insert(sort, legs));
        };
        for (known, leg) in known.iter_mut().zip(legs) {
            known.strides.extend(leg.strides);
            known.turns.extend(leg.turns);
            (known.least, known.most) = (known.least.min(leg.least), known.most.max(leg.most));
            known.is_as_far_as_the_last &= leg.is_as_far_as_the_last;
        }
    }

    pub fn add(&mut self, other: Itineraries) {
        other.sorts.into_iter().for_each(|(sort, legs)| self.merge(sort, legs));
        self.zigzags.extend(other.zigzags);
        self.circles.extend(other.circles);
        self.winds |= other.winds;
    }

    pub fn is_empty(&self) -> bool {
        self.sorts.is_empty() && self.zigzags.is_empty() && self.circles.is_empty() && !self.winds
    }

    /// A phrase for each sort of path.
    pub fn phrases(&self, board: &Board, side: Side) -> Vec<String> {
        if self.winds || self.sorts.len() > MOST_SORTS {
            return vec!["along winding paths".to_owned()];
        }
        let curves = [(&self.zigzags, "in a zigzag"), (&self.circles, "round a circle")];
        let curves = curves.into_iter().filter(|(strides, _)| !strides.is_empty());
        let curves = curves.map(|(strides, curve)| {
            let strides = strides.iter().map(|&stride| (stride, Range::ONE));
            format!("{}, then on {curve}", strides_in_words(board, side, strides).join(" or "))
        });
        self.sorts.iter().map(|(sort, legs)| tell(board, side, sort, legs)).chain(curves).collect()
    }
}

/// "any distance orthogonally, over a piece there, then 1 square straight on"
fn tell(board: &Board, side: Side, sort: &Sort, legs: &[Leg]) -> String {
    let room = board.axes().iter().map(|axis| axis.size).min().unwrap_or(0).min(board.ranks());
    let phrase = |(&(kin, joint), leg): (&(Option<Vector>, Joint), &Leg)| {
        let is_unlimited = leg.most > 1 && leg.most + legs.len() >= room;
        let range = Range { least: leg.least, most: (!is_unlimited).then_some(leg.most) };
        let way = match kin {
            _ if leg.turns.is_empty() => {
                strides_in_words(board, side, leg.strides.iter().map(|&it| (it, range)))
                    .join(" or ")
            }
            Some(kin) => onward(board, side, kin, leg, range),
            None => format!("{} straight on", range.words(cell_noun(board))),
        };
        match joint {
            Joint::Empty => way,
            Joint::Takes => format!("{way}, taking a piece there"),
            Joint::Hops(Occupants::FRIEND) => format!("{way}, over a friend there"),
            Joint::Hops(_) => format!("{way}, over a piece there"),
        }
    };
    sort.iter().zip(legs).map(phrase).join(", then ")
}

/// A later leg, whose directions are told by how it turns.
fn onward(board: &Board, side: Side, kin: Vector, leg: &Leg, range: Range) -> String {
    let is_as_far = leg.is_as_far_as_the_last && leg.most > 1;
    let all_ways = board.images(kin).into_iter().map(|stride| (stride, range));
    let way = strides_in_words(board, side, all_ways).concat();
    let length = range.words(cell_noun(board));
    let way = if is_as_far { way.replacen(&length, "as far", 1) } else { way };
    let turns = leg.turns.iter().map(|turn| match turn {
        Turn::Straight => "straight on",
        Turn::Outward => "outward",
        Turn::Square => "at a right angle",
        Turn::Sharp => "turning sharply",
        Turn::Back => "back",
    });
    match turns.collect_vec()[..] {
        ["back"] if way.starts_with(&length) => format!("{length} back"),
        [_, _, _, ..] => way,
        ref few => format!("{way} {}", either(few)),
    }
}

fn turn(board: &Board, before: Vector, after: Vector) -> Turn {
    // A file of hexagons is as wide as √3 half cells.
    let across = if board.shape() == Shape::Hexagons { 3 } else { 1 };
    let [x, y] = [0, 1].map(|axis| i32::from(before.0[axis]) * i32::from(after.0[axis]));
    match across * x + y {
        _ if after == before => Turn::Straight,
        _ if after == -before => Turn::Back,
        1.. => Turn::Outward,
        0 => Turn::Square,
        _ => Turn::Sharp,
    }
}

/// A ray cut wherever it turns or needs a piece.
fn runs(board: &Board, origin: Cell, steps: &[Step]) -> Vec<Run> {
    let (mut runs, froms) = (Vec::<Run>::new(), once(origin).chain(steps.iter().map(|it| it.cell)));
    for (from, step) in froms.zip(steps) {
        let goes_on = |run: &Run| {
            run.joint == Joint::Empty && board.step(from, run.stride) == Some(step.cell)
        };
        let mut run = runs.pop_if(|run| goes_on(run)).unwrap_or(Run {
            stride: board.offset(from, step.cell),
            length: 0,
            first_stop: None,
            joint: Joint::Empty,
        });
        run.length += 1;
        run.first_stop = run.first_stop.or((!step.stop.is_none()).then_some(run.length));
        run.joint = match step.pass {
            pass if pass.allows(Occupants::EMPTY) || pass.is_none() => Joint::Empty,
            _ if step.takes => Joint::Takes,
            pass => Joint::Hops(pass),
        };
        runs.push(run);
    }
    runs
}
