//! Making up a move from clicks: a piece, a destination, and then perhaps a choice and a sacrifice.

use itertools::Itertools;

use crate::board::{Cell, Side};
use crate::rules::{Move, Sacrifice};
use crate::session::{Game, LegalMove};
use crate::tables::KindId;

/// Somewhere that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Cell(Cell),
    /// A kind of piece in a side's tray.
    Hand(Side, KindId),
}

impl Spot {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Spot::Cell(cell) => Some(cell),
            Spot::Hand(..) => None,
        }
    }
}

/// How much of a move has been given. Each stage holds the legal moves that are still possible.
#[derive(Clone, Debug, Default)]
pub enum Selection {
    #[default]
    Idle,
    /// A piece has been picked up.
    Holding { from: Spot, moves: Vec<LegalMove> },
    /// Several moves share both squares, or the piece acts where it stands. The moves of one
    /// option differ only in their sacrifice.
    Choosing { from: Spot, target: Cell, options: Vec<Vec<LegalMove>> },
    /// The move is settled, and a sacrifice is owed.
    Sacrificing { moves: Vec<LegalMove> },
}

/// What came of a click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// The selection moved on, or stayed as it was, and says itself what it wants next.
    Continue,
    /// The click was on an empty cell or an enemy, with nothing held.
    NotYours(Spot),
    /// The piece has no legal move. It is held all the same, so that the move meant for it can
    /// be refused with its own reason.
    Stuck(Spot),
    Cancelled,
    /// The piece may not go there.
    Refused(Spot, Cell),
    /// That may not be sacrificed.
    NoSacrifice,
    Play(Move),
}

impl Selection {
    /// Takes a click. `legal` is all the legal moves of `game`.
    pub fn click(&mut self, spot: Spot, game: &Game, legal: &[LegalMove]) -> Step {
        match std::mem::take(self) {
            Selection::Idle => self.pick_up(spot, game, legal),
            Selection::Holding { from, moves } => {
                let arriving =
                    moves.into_iter().filter(|mv| mv.target.map(Spot::Cell) == Some(spot));
                match (spot, arriving.collect_vec()) {
                    (Spot::Cell(target), moves) if !moves.is_empty() => {
                        self.arrive(from, target, moves)
                    }
                    _ if spot == from => Step::Cancelled,
                    (Spot::Cell(target), _) if !is_movers(spot, game) => {
                        Step::Refused(from, target)
                    }
                    _ => self.pick_up(spot, game, legal),
                }
            }
            Selection::Choosing { .. } => Step::Cancelled,
            Selection::Sacrificing { moves } => {
                let chosen = moves.iter().find(|mv| sacrificed(mv) == Some(spot)).map(|mv| mv.mv);
                chosen.map(Step::Play).unwrap_or_else(|| {
                    *self = Selection::Sacrificing { moves };
                    Step::NoSacrifice
                })
            }
        }
    }

    /// Takes one of the options on offer.
    pub fn choose(&mut self, option: usize) -> Step {
        match self {
            Selection::Choosing { options, .. } if option < options.len() => {
                let moves = options.swap_remove(option);
                self.settle(moves)
            }
            _ => Step::Continue,
        }
    }

    /// Puts the piece back.
    pub fn cancel(&mut self) -> Step {
        match std::mem::take(self) {
            Selection::Idle => Step::Continue,
            _ => Step::Cancelled,
        }
    }

    /// The piece in hand while its destination is wanted.
    pub fn held(&self) -> Option<Spot> {
        match self {
            Selection::Holding { from, .. } => Some(*from),
            _ => None,
        }
    }

    fn pick_up(&mut self, from: Spot, game: &Game, legal: &[LegalMove]) -> Step {
        let moves = legal.iter().filter(|mv| source(mv) == Some(from)).cloned().collect_vec();
        if moves.is_empty()
            && let Some(step) = self.drop_on(from, game, legal)
        {
            return step;
        }
        let step = match moves.is_empty() {
            false => Step::Continue,
            true if is_movers(from, game) => Step::Stuck(from),
            true => return Step::NotYours(from),
        };
        *self = Selection::Holding { from, moves };
        step
    }

    /// In a scripted game a click on a cell is enough for a drop there. If pieces could be moved
    /// instead, it may have been a slip, so the drop is only offered.
    fn drop_on(&mut self, spot: Spot, game: &Game, legal: &[LegalMove]) -> Option<Step> {
        let target = spot.cell().filter(|_| game.rules().script.is_some())?;
        let drops = legal.iter().filter(|mv| mv.origin.is_none() && mv.target == Some(target));
        let mut options = drops.map(|mv| vec![mv.clone()]).collect_vec();
        let from = source(&options.first()?[0])?;
        if options.len() == 1 && legal.iter().all(|mv| mv.origin.is_none()) {
            return Some(self.settle(options.swap_remove(0)));
        }
        *self = Selection::Choosing { from, target, options };
        Some(Step::Continue)
    }

    fn arrive(&mut self, from: Spot, target: Cell, moves: Vec<LegalMove>) -> Step {
        let mut options: Vec<Vec<LegalMove>> = Vec::new();
        for mv in moves {
            match options.iter_mut().find(|option| same_but_for_sacrifice(&option[0], &mv)) {
                Some(option) => option.push(mv),
                None => options.push(vec![mv]),
            }
        }
        // A second click on a piece usually means "put it back", so acting in place always asks.
        if options.len() == 1 && from != Spot::Cell(target) {
            return self.settle(options.swap_remove(0));
        }
        *self = Selection::Choosing { from, target, options };
        Step::Continue
    }

    fn settle(&mut self, moves: Vec<LegalMove>) -> Step {
        if moves[0].sacrifice.is_none() {
            *self = Selection::Idle;
            return Step::Play(moves[0].mv);
        }
        *self = Selection::Sacrificing { moves };
        Step::Continue
    }
}

/// Where a move's piece is picked up. A pass has no such place.
pub fn source(mv: &LegalMove) -> Option<Spot> {
    let piece = mv.piece?;
    Some(mv.origin.map_or(Spot::Hand(piece.side, piece.kind), Spot::Cell))
}

/// Where a move's sacrifice is clicked.
pub fn sacrificed(mv: &LegalMove) -> Option<Spot> {
    Some(match mv.sacrifice? {
        Sacrifice::Board(cell) => Spot::Cell(cell),
        Sacrifice::Hand(kind) => Spot::Hand(mv.piece?.side, kind),
    })
}

/// A sacrifice is written after a slash.
fn same_but_for_sacrifice(one: &LegalMove, other: &LegalMove) -> bool {
    one.sacrifice.is_some() && one.name.split('/').next() == other.name.split('/').next()
}

fn is_movers(spot: Spot, game: &Game) -> bool {
    let owner = match spot {
        Spot::Cell(cell) => game.position().piece_at(cell).map(|piece| piece.side),
        Spot::Hand(side, _) => Some(side),
    };
    owner == Some(game.position().owner_to_move(game.rules()))
}
