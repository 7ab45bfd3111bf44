//! The cells that a held piece can go to or strike at, each summed up for its mark.

use itertools::Itertools;

use crate::board::Cell;
use crate::rules::Pick;
use crate::session::{EffectKind, Game, LegalMove};

/// A cell that the held piece can go to, by one move or several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Destination {
    pub cell: Cell,
    /// The gravest thing that any of those moves does.
    pub deed: Deed,
    pub arrival: Arrival,
    /// The piece could be taken at a loss there.
    pub loses: bool,
    /// The piece gets there only by a move that another lends it.
    pub lent: bool,
}

/// What a move does to others, from the mildest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deed {
    Move,
    Heal,
    Wound,
    Capture,
}

/// Whether the piece gets to the cell that its move is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arrival {
    Goes,
    /// It shoots or heals from where it stands.
    Stays,
    Repelled,
}

impl Deed {
    pub fn of(mv: &LegalMove) -> Deed {
        let deeds = mv.effects_before_follow_up().iter().map(|effect| match effect.kind {
            EffectKind::Captured => Deed::Capture,
            EffectKind::Wounded(_) => Deed::Wound,
            EffectKind::Healed(_) => Deed::Heal,
            _ => Deed::Move,
        });
        deeds.max().unwrap_or(Deed::Move)
    }
}

impl Arrival {
    fn of(mv: &LegalMove) -> Arrival {
        let stays =
            mv.destination == mv.origin && mv.target != mv.origin && Deed::of(mv) != Deed::Move;
        match (mv.repelled, stays) {
            (true, _) => Arrival::Repelled,
            (_, true) => Arrival::Stays,
            _ => Arrival::Goes,
        }
    }
}

/// Without the pieces' `values`, none is said to lose.
pub(super) fn destinations(
    moves: &[LegalMove],
    game: &Game,
    values: Option<&[i32]>,
) -> Vec<Destination> {
    let cells = moves.iter().filter_map(|mv| mv.target).unique();
    let describe = |cell: Cell| {
        let there = || moves.iter().filter(move |mv| mv.target == Some(cell));
        let given_up = |mv: &LegalMove| mv.pick == Some(Pick::Remove(cell));
        let arrival = there().map(Arrival::of).min().unwrap_or(Arrival::Goes);
        Destination {
            cell,
            deed: there().map(Deed::of).max().unwrap_or(Deed::Move),
            arrival,
            loses: arrival == Arrival::Goes
                && values.is_some_and(|values| {
                    there().all(|mv| given_up(mv) || game.would_be_lost(mv.mv, values))
                }),
            lent: there().all(|mv| mv.lent),
        }
    };
    let place = |to: &Destination| game.rules().board.place(to.cell);
    cells.map(describe).sorted_by_key(place).collect()
}
