//! The shape of a move apart from any cell, and tracing it on a board.

use crate::board::{Board, Cell, MAX_SPAN, Side, Vector};
use crate::tables::{Occupants, Path, RayEnds, Step};

/// The legs of a move, walked in order.
pub type Route = Vec<Leg>;

/// A run of strides. Every landing before the last must be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    /// Taken in turn, over and over. A straight leg has one.
    pub strides: Vec<Vector>,
    pub length: Length,
    /// Cells that each stride crosses, from where it starts, and who may stand there.
    pub gates: Vec<(Vector, Occupants)>,
    /// Whether the first landing is jumped, whoever stands there.
    pub skips_first: bool,
    /// Who may stand where the leg ends.
    pub end: Occupants,
    /// Whether a piece at the end of a leg that is not the last is captured.
    pub takes: bool,
    /// How many axes wrap for this leg, whatever the board's do.
    pub wrapped: usize,
    /// Whether the move's victim is put down where this leg begins.
    pub unloads: bool,
}

/// How many strides a leg may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    UpTo(usize),
    /// Exactly as many as the sliding leg before it.
    AsBefore,
    /// As far as the last rank of the mover's own half, and at least one.
    ToHalfway,
    /// Half of those that would fit on an empty board, rounded up.
    Half,
}

impl Length {
    pub const ONE: Length = Length::UpTo(1);
    pub const UNLIMITED: Length = Length::UpTo(usize::MAX);
}

impl Leg {
    pub fn straight(stride: Vector, length: Length, end: Occupants) -> Leg {
        let (strides, gates) = (vec![stride], Vec::new());
        Leg {
            strides,
            length,
            gates,
            skips_first: false,
            end,
            takes: false,
            wrapped: 0,
            unloads: false,
        }
    }

    fn stride(&self, index: usize) -> Vector {
        self.strides[index % self.strides.len()]
    }
}

/// A game's moves need more steps than the move table may have.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge;

/// Lays routes on a board for one side, spending a budget of steps.
pub struct Tracer<'a> {
    pub board: &'a Board,
    pub side: Side,
    pub budget: &'a std::cell::Cell<usize>,
}

impl Tracer<'_> {
    /// The paths of some routes from a cell: one for each length of each leg but the last.
    pub fn trace(&self, routes: &[Route], origin: Cell) -> Result<Vec<Path>, TooLarge> {
        let mut paths = Vec::new();
        for route in routes {
            let first = &route[0];
            let behind = self.board.step_wrapping(origin, -first.stride(0), first.wrapped);
            let path = Path { steps: Vec::new(), ends: RayEnds { behind, ..RayEnds::default() } };
            self.follow(route, origin, 1, path, &mut paths)?;
        }
        Ok(paths)
    }

    pub fn spend(&self, steps: usize) -> Result<(), TooLarge> {
        let left = self.budget.get().checked_sub(steps);
        self.budget.set(left.unwrap_or(0));
        left.map(drop).ok_or(TooLarge)
    }

    fn follow(
        &self,
        legs: &[Leg],
        start: Cell,
        last_slide: usize,
        mut path: Path,
        paths: &mut Vec<Path>,
    ) -> Result<(), TooLarge> {
        let Some((leg, later)) = legs.split_first() else { return Ok(()) };
        if leg.unloads {
            path.ends.unload = Some(start);
        }
        let landings = self.landings(leg, start, last_slide);
        self.spend(1 + landings.len() * (1 + leg.gates.len()))?;
        let mut from = start;
        for (index, &cell) in landings.iter().enumerate() {
            for &(offset, pass) in &leg.gates {
                let gate = self.board.step_wrapping(from, offset, leg.wrapped);
                path.steps.extend(gate.map(|gate| Step::gate(gate, pass)));
            }
            from = cell;
            let skipped = leg.skips_first && index == 0;
            let may_end = !skipped && (leg.length != Length::AsBefore || index + 1 == last_slide);
            if may_end && !later.is_empty() {
                self.spend(path.steps.len())?;
                let mut branch = path.clone();
                branch.steps.push(Step { takes: leg.takes, ..Step::gate(cell, leg.end) });
                let slide = if leg.length == Length::ONE { last_slide } else { index + 1 };
                self.follow(later, cell, slide, branch, paths)?;
            }
            path.steps.push(match (may_end && later.is_empty(), skipped) {
                (true, _) => Step::landing(cell, leg.end),
                (false, true) => Step::gate(cell, Occupants::ANY),
                (false, false) => Step::gate(cell, Occupants::EMPTY),
            });
        }
        if later.is_empty() && !landings.is_empty() {
            path.ends.beyond =
                self.board.step_wrapping(from, leg.stride(landings.len()), leg.wrapped);
            // The reversed table has each step with all those before it, which tells on a ray that
            // winds round and round the board.
            self.spend(path.steps.len().saturating_sub(MAX_SPAN).pow(2) / 32)?;
            paths.push(path);
        }
        Ok(())
    }

    /// The cells that a leg lands on. It stops short of any that it has been to.
    fn landings(&self, leg: &Leg, start: Cell, last_slide: usize) -> Vec<Cell> {
        let board = self.board;
        let most = match leg.length {
            Length::UpTo(most) => most,
            Length::AsBefore => last_slide,
            Length::ToHalfway | Length::Half => usize::MAX,
        };
        let (mut cells, mut from) = (Vec::new(), start);
        while cells.len() < most.min(board.len())
            && let Some(cell) = board.step_wrapping(from, leg.stride(cells.len()), leg.wrapped)
        {
            // A hole stops a lame leap as a piece would, and is nothing to jump over.
            let is_closed = |&(offset, pass): &(Vector, Occupants)| {
                pass != Occupants::ANY && board.step_wrapping(from, offset, leg.wrapped).is_none()
            };
            let rank = board.station(self.side, cell).rank;
            let past_halfway =
                leg.length == Length::ToHalfway && !cells.is_empty() && rank.at >= rank.of / 2;
            let revisits = cell == start || leg.strides.len() > 1 && cells.contains(&cell);
            if revisits || past_halfway || leg.gates.iter().any(is_closed) {
                break;
            }
            cells.push(cell);
            from = cell;
        }
        if leg.length == Length::Half {
            cells.truncate(cells.len().div_ceil(2));
        }
        cells
    }
}
