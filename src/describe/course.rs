//! The ways that a move goes and how far, read back from its rays.

use std::collections::BTreeMap;
use std::iter::once;

use itertools::Itertools;

use super::words::{cell_noun, counted, either, place};
use crate::board::{Board, Cell, Oblique, Shape, Side, Vector};
use crate::tables::{MoveRule, Occupants, Rules, Step};

/// How many strides a move takes in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Range {
    least: usize,
    /// None if only the edge of the board stops it.
    most: Option<usize>,
}

/// All the paths of some moves.
#[derive(Default)]
pub struct Course {
    lines: Vec<(Vector, Range)>,
    /// Some path is no straight line.
    bends: bool,
    /// Some path needs a piece to hop over.
    hops: bool,
}

impl Course {
    /// The rays of a rule that have this [`mode`].
    pub fn of(rules: &Rules, rule: &MoveRule, ends_on: Occupants) -> Course {
        let (board, mut course) = (&rules.board, Course::default());
        if board.axes().len() > 2 {
            return Course { bends: true, ..course };
        }
        let mut ranges = BTreeMap::<Vector, (usize, usize, bool)>::new();
        for origin in board.cells() {
            let rays = rules.table.rays(rule.id, origin).iter().map(|ray| rules.table.steps(ray));
            for steps in rays.filter(|steps| mode(steps) == ends_on) {
                course.hops |=
                    (steps.iter().rev().skip(1)).any(|s| !s.pass.allows(Occupants::EMPTY));
                let stops = steps.iter().positions(|step| !step.stop.is_none()).minmax();
                let (Some((first, last)), Some(stride)) =
                    (stops.into_option(), stride(board, origin, steps))
                else {
                    course.bends = true;
                    continue;
                };
                let beyond = board.step(steps[last].cell, stride);
                let range = ranges.entry(stride).or_insert((usize::MAX, 0, false));
                let falls_short = beyond.is_some_and(|cell| cell != origin);
                *range = (range.0.min(first + 1), range.1.max(last + 1), range.2 || falls_short);
            }
        }
        let line = |(stride, (least, most, falls_short)): (Vector, (usize, usize, bool))| {
            (stride, Range { least, most: (falls_short || most == 1).then_some(most) })
        };
        Course { lines: ranges.into_iter().map(line).collect(), ..course }
    }

    pub fn add(&mut self, other: Course) {
        self.lines.extend(other.lines);
        self.bends |= other.bends;
        self.hops |= other.hops;
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && !self.bends
    }

    /// Where the piece must stand, if the edge of the board is not all that limits it.
    pub fn origins(&self, rules: &Rules, rule: &MoveRule) -> Option<String> {
        let board = &rules.board;
        let is_open = |cell: Cell| !rules.is_barred(rule.side, rule.kind, cell);
        let has_room = |&cell: &Cell| {
            let reached = |&(stride, range): &(Vector, Range)| {
                (0..range.least).try_fold(cell, |cell, _| board.step(cell, stride))
            };
            is_open(cell) && self.lines.iter().filter_map(reached).any(is_open)
        };
        let cells = board.cells().filter(|_| !self.bends && !self.hops).filter(has_room);
        let (outside, zone): (Vec<_>, Vec<_>) =
            cells.partition(|&cell| rules.table.rays(rule.id, cell).is_empty());
        place(board, rule.side, &zone, &outside)
    }

    /// "up to 3 squares orthogonally, or by a knight's leap"
    pub fn words(&self, board: &Board, side: Side) -> String {
        if self.bends || self.hops {
            let how = if self.hops { "over another piece" } else { "along paths of its own" };
            return how.into();
        }
        if let Some(steps) = self.ring(board) {
            return format!("by a leap to any square {steps} steps away");
        }
        let mut groups = BTreeMap::<(Option<Vector>, Range), Vec<Vector>>::new();
        for &(stride, range) in self.lines.iter().sorted().dedup() {
            let leap = is_leap(board, stride).then(|| images(board, stride).into_iter().max());
            groups.entry((leap.flatten(), range)).or_default().push(stride);
        }
        let phrase = |((leap, range), strides): ((Option<Vector>, Range), Vec<Vector>)| match leap {
            Some(leap) => leaps(board, side, leap, range, &strides),
            None => format!("{} {}", distance(board, range), directions(board, side, &strides)),
        };
        groups.into_iter().map(phrase).join(", or ")
    }

    /// How many steps away it lands, if it leaps to every square so far away and to no other.
    fn ring(&self, board: &Board) -> Option<usize> {
        let steps = |&(stride, range): &(Vector, Range)| {
            (range.most == Some(1)).then(|| stride.x().abs().max(stride.y().abs()) as usize)
        };
        let steps = self.lines.iter().map(steps).all_equal_value().ok()??;
        let is_whole = self.lines.iter().sorted().dedup().count() == 8 * steps;
        (board.shape() == Shape::Squares && steps > 1 && is_whole).then_some(steps)
    }
}

/// Whom a ray can end on. One rule may have several modes, as in `fmWfcF`.
pub fn mode(steps: &[Step]) -> Occupants {
    steps.iter().fold(Occupants::NONE, |all, step| all | step.stop)
}

/// The one stride that takes a path from each cell to the next.
fn stride(board: &Board, origin: Cell, steps: &[Step]) -> Option<Vector> {
    let cells = once(origin).chain(steps.iter().map(|step| step.cell));
    let stride = board.offset(origin, steps.first()?.cell);
    cells.tuple_windows().all(|(from, to)| board.step(from, stride) == Some(to)).then_some(stride)
}

/// One stride through each side of a cell, and one past each corner.
fn single_steps(board: &Board) -> [Vec<Vector>; 2] {
    let diagonal = match board.shape() {
        Shape::Squares => Vector::flat(1, 1),
        Shape::Hexagons => Vector::flat(2, 0),
    };
    [board.orthogonals(), images(board, diagonal)]
}

fn images(board: &Board, stride: Vector) -> Vec<Vector> {
    match board.shape() {
        Shape::Squares => stride.images(2),
        Shape::Hexagons => stride.hexagonal_images(),
    }
}

fn is_leap(board: &Board, stride: Vector) -> bool {
    !single_steps(board).concat().contains(&stride)
}

/// A stride that lies along a line of single steps, as that step and how many of them it is.
fn as_multiple(board: &Board, stride: Vector) -> Option<(Vector, i16)> {
    let steps = single_steps(board).concat().into_iter();
    steps
        .cartesian_product(1..=stride.x().abs().max(stride.y().abs()))
        .find(|&(step, times)| step * times == stride)
}

fn distance(board: &Board, range: Range) -> String {
    let cells = |count: usize| counted(count, cell_noun(board));
    match range {
        Range { least: 1, most: None } => "any distance".into(),
        Range { least, most: None } => format!("{} or more", cells(least)),
        Range { least, most: Some(most) } if least == most => cells(most),
        Range { least: 1, most: Some(most) } => format!("up to {}", cells(most)),
        Range { least, most: Some(most) } => format!("{least} to {}", cells(most)),
    }
}

fn leaps(board: &Board, side: Side, leap: Vector, range: Range, strides: &[Vector]) -> String {
    let in_line = strides.iter().filter_map(|&stride| as_multiple(board, stride)).collect_vec();
    let (noun, ways) = if let Some(&(_, times)) = in_line.first() {
        let steps = in_line.iter().map(|&(step, _)| step).collect_vec();
        let length = counted(times as usize, cell_noun(board));
        (format!("a jump of {length}"), format!(" {}", directions(board, side, &steps)))
    } else {
        let noun = match (board.shape(), leap.x(), leap.y()) {
            (Shape::Squares, 2, 1) | (Shape::Hexagons, 3, 1) => "a knight's leap".into(),
            (Shape::Squares, long, short) => format!("a leap of {long} by {short}"),
            (Shape::Hexagons, ..) => "a long leap".into(),
        };
        let is_forward =
            |&stride: &Vector| [0, 1, board.faces() - 1].contains(&face(board, side, stride));
        let ways = match strides {
            _ if strides.len() == images(board, leap).len() => "",
            _ if strides.iter().all(is_forward) => " forward",
            _ => " in some directions",
        };
        (noun, ways.into())
    };
    let repeats = match range {
        Range { most: Some(1), .. } => String::new(),
        Range { most: None, .. } => ", repeated at will".into(),
        Range { least: 1, most: Some(most) } => format!(", up to {most} times"),
        Range { least, most: Some(most) } => format!(", {least} to {most} times"),
    };
    format!("by {noun}{ways}{repeats}")
}

/// The face by which a stride leaves, or else the one before it, clockwise from a side's front.
fn face(board: &Board, side: Side, stride: Vector) -> usize {
    board.faces_towards(stride, board.forward(side), Oblique::Diagonal)[0]
}

/// "orthogonally", "forward or sideways"
fn directions(board: &Board, side: Side, steps: &[Vector]) -> String {
    let [sides, corners] = single_steps(board).map(|all| {
        let faces = all.iter().filter(|step| steps.contains(step));
        faces.map(|&step| face(board, side, step)).collect_vec()
    });
    let ways = match board.shape() {
        Shape::Squares => name_faces([sides, corners].concat(), &SQUARE_WAYS),
        Shape::Hexagons => {
            [name_faces(sides, &HEXAGON_WAYS), name_faces(corners, &HEXAGON_DIAGONALS)].concat()
        }
    };
    either(&ways)
}

/// Sets of faces with a name, the larger before those within them.
pub type FaceNames = [(&'static [usize], &'static str)];

const SQUARE_WAYS: [(&[usize], &str); 14] = [
    (&[0, 1, 2, 3, 4, 5, 6, 7], "in any direction"),
    (&[0, 2, 4, 6], "orthogonally"),
    (&[0], "forward"),
    (&[4], "back"),
    (&[2, 6], "sideways"),
    (&[2], "right"),
    (&[6], "left"),
    (&[1, 3, 5, 7], "diagonally"),
    (&[1, 7], "diagonally forward"),
    (&[3, 5], "diagonally back"),
    (&[1], "forward right"),
    (&[3], "back right"),
    (&[5], "back left"),
    (&[7], "forward left"),
];

const HEXAGON_WAYS: [(&[usize], &str); 9] = [
    (&[0, 1, 2, 3, 4, 5], "in any of the six directions"),
    (&[0], "forward"),
    (&[1, 5], "forward left or right"),
    (&[3], "back"),
    (&[2, 4], "back left or right"),
    (&[1], "forward right"),
    (&[2], "back right"),
    (&[4], "back left"),
    (&[5], "forward left"),
];

const HEXAGON_DIAGONALS: [(&[usize], &str); 10] = [
    (&[0, 1, 2, 3, 4, 5], "diagonally"),
    (&[0, 5], "diagonally forward"),
    (&[1, 4], "sideways"),
    (&[2, 3], "diagonally back"),
    (&[0], "diagonally forward right"),
    (&[1], "right"),
    (&[2], "diagonally back right"),
    (&[3], "diagonally back left"),
    (&[4], "left"),
    (&[5], "diagonally forward left"),
];

/// The fewest names that cover some faces.
pub fn name_faces(mut faces: Vec<usize>, names: &FaceNames) -> Vec<&'static str> {
    let take = |&(set, name): &(&[usize], &'static str)| {
        let is_whole = set.iter().all(|face| faces.contains(face));
        faces.retain(|face| !is_whole || !set.contains(face));
        is_whole.then_some(name)
    };
    names.iter().filter_map(take).collect()
}
