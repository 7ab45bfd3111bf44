//! How one cell stands to another, in few enough classes for each to be learned.

use itertools::Itertools;

use crate::board::{Board, Cell, Shape, Vector};
use crate::tables::{Action, Rules};

/// Lines are told apart by their length up to this.
const LONGEST_LINE: i16 = 6;

/// How finely offsets are told apart. A board of many axes has too many for the finest.
#[derive(Clone, Copy)]
pub enum Grain {
    /// Near cells and those on a line exactly, and the others roughly.
    Fine,
    /// By how many steps they lie apart along each axis, whichever axes those are.
    Coarse,
}

impl Grain {
    /// The offset that stands for all those of its class.
    pub fn class(self, offset: Vector) -> Vector {
        let mut lengths = offset.0.map(i16::abs);
        let is_line = lengths.iter().filter(|&&length| length > 0).all_equal();
        let rounded = |length: i16| match length {
            _ if is_line => length.min(LONGEST_LINE),
            0..=3 => length,
            4 => 3,
            _ => 5,
        };
        match self {
            Grain::Fine => Vector(offset.0.map(|along| along.signum() * rounded(along.abs()))),
            Grain::Coarse => {
                lengths.sort_unstable();
                Vector(lengths.map(|length| length.min(3)))
            }
        }
    }
}

/// By cell: its image from left to right, if every piece moves the same in that mirror.
pub fn reflection(rules: &Rules) -> Option<Vec<Cell>> {
    let (board, table) = (&rules.board, &rules.table);
    let is_plain = board.is_flat() && board.shape() == Shape::Squares && rules.script.is_none();
    let images: Vec<Cell> =
        board.cells().map(|cell| image(board, cell).filter(|_| is_plain)).collect::<Option<_>>()?;
    let is_even = |(side, kind, cell): (_, _, Cell)| {
        let reach = |origin: Cell| {
            let own = rules.move_rules(side, kind).iter();
            let own = own.filter(|rule| !matches!(rule.action, Action::Castle(_)));
            let rays = own.flat_map(move |rule| table.rays(rule.id, origin));
            rays.flat_map(|ray| table.steps(ray)).map(|step| step.cell)
        };
        let sum = |cell: Cell| rules.keys.cell(cell);
        let reflected = reach(cell).map(|it| sum(images[it.index()])).fold(0, u64::wrapping_add);
        reflected == reach(images[cell.index()]).map(sum).fold(0, u64::wrapping_add)
    };
    let goals_are_even = rules.endings.goals().all(|goal| {
        goal.zones.iter().all(|zone| zone.iter().all(|cell| zone.contains(images[cell.index()])))
    });
    let mut places = itertools::iproduct!(rules.sides(), rules.kinds(), board.cells());
    (goals_are_even && places.all(is_even)).then_some(images)
}

fn image(board: &Board, cell: Cell) -> Option<Cell> {
    let (file, rank) = board.place(cell);
    board.at(board.files().len() - 1 - file, rank)
}
