//! Strides in words: which ways they go, and how far.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::words::cell_noun;
use crate::board::{Board, Oblique, Shape, Side, Vector};
use crate::prose::{counted, either};

/// How many strides a move takes in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Range {
    pub least: usize,
    /// None if only the edge of the board stops it.
    pub most: Option<usize>,
}

impl Range {
    pub const ONE: Range = Range { least: 1, most: Some(1) };

    pub fn words(self, noun: &str) -> String {
        let cells = |count: usize| counted(count, noun);
        match self {
            Range { least: 1, most: None } => "any distance".into(),
            Range { least, most: None } => format!("{} or more", cells(least)),
            Range { least, most: Some(most) } if least == most => cells(most),
            Range { least: 1, most: Some(most) } => format!("up to {}", cells(most)),
            Range { least, most: Some(most) } => format!("{least} to {}", cells(most)),
        }
    }

    /// What follows a leap that is made so many times.
    fn repeats(self) -> String {
        match self {
            Range { most: Some(1), .. } => String::new(),
            Range { most: None, .. } => ", repeated at will".into(),
            Range { least: 1, most: Some(most) } => format!(", up to {most} times"),
            Range { least, most: Some(most) } => format!(", {least} to {most} times"),
        }
    }
}

/// "up to 3 squares orthogonally" and "by a knight's leap"
pub fn strides_in_words(
    board: &Board,
    side: Side,
    lines: impl Iterator<Item = (Vector, Range)>,
) -> Vec<String> {
    let is_flat = board.axes().len() == 2;
    let mut groups = BTreeMap::<(Option<Vector>, Range), Vec<Vector>>::new();
    for (stride, range) in lines.sorted().dedup() {
        let kin = (!is_flat || is_leap(board, stride)).then(|| family(board, stride));
        groups.entry((kin, range)).or_default().push(stride);
    }
    let phrase = |((kin, range), strides): ((Option<Vector>, Range), Vec<Vector>)| match kin {
        Some(kin) if !is_flat => across_axes(board, kin, range, strides.len()),
        Some(leap) => leaps(board, side, leap, range, &strides),
        None => format!("{} {}", range.words(cell_noun(board)), directions(board, side, &strides)),
    };
    groups.into_iter().map(phrase).collect()
}

/// The one stride that stands for all the rotations and reflections of this one.
pub fn family(board: &Board, stride: Vector) -> Vector {
    if board.shape() == Shape::Hexagons {
        return stride.hexagonal_images().into_iter().max().unwrap_or(stride);
    }
    let mut lengths = stride.0.map(i16::abs);
    lengths.sort_unstable_by(|one, other| other.cmp(one));
    Vector(lengths)
}

/// So many strides of one family, on a board of three or more axes.
fn across_axes(board: &Board, kin: Vector, range: Range, count: usize) -> String {
    let lengths = kin.0.iter().filter(|&&length| length > 0).collect_vec();
    let ways = if count < board.images(kin).len() { " in some directions" } else { "" };
    let distance = range.words(cell_noun(board));
    match (kin.x(), lengths.len()) {
        (1, 1) => format!("{distance} along one axis{ways}"),
        (1, axes) => format!("{distance} along {axes} axes at once{ways}"),
        _ => format!("by a leap of {}{ways}{}", lengths.iter().join(" by "), range.repeats()),
    }
}

/// One stride through each side of a cell, and one past each corner.
fn single_steps(board: &Board) -> [Vec<Vector>; 2] {
    let diagonal = match board.shape() {
        Shape::Squares => Vector::flat(1, 1),
        Shape::Hexagons => Vector::flat(2, 0),
    };
    [board.orthogonals(), board.images(diagonal)]
}

pub fn is_leap(board: &Board, stride: Vector) -> bool {
    !single_steps(board).concat().contains(&stride)
}

/// A stride that lies along a line of single steps, as that step and how many of them it is.
fn as_multiple(board: &Board, stride: Vector) -> Option<(Vector, i16)> {
    let steps = single_steps(board).concat().into_iter();
    steps
        .cartesian_product(1..=stride.x().abs().max(stride.y().abs()))
        .find(|&(step, times)| step * times == stride)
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
            _ if strides.len() == board.images(leap).len() => "",
            _ if strides.iter().all(is_forward) => " forward",
            _ => " in some directions",
        };
        (noun, ways.into())
    };
    format!("by {noun}{ways}{}", range.repeats())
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
