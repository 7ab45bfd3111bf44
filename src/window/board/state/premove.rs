//! A move that is given while the computer thinks, and made as soon as it has moved.

use super::BoardState;
use crate::board::Cell;
use crate::rules::Move;
use crate::tables::Piece;
use crate::window::board::selection::{Selection, Spot};
use crate::window::board::status::{self, Remark};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Premove {
    pub from: Spot,
    /// Without one, the piece is only picked up.
    pub to: Option<Cell>,
}

impl BoardState {
    pub(super) fn click_out_of_turn(&mut self, spot: Spot) {
        let is_persons = |piece: Piece| self.snapshot.player(piece.side).is_person();
        let is_own = self.piece_at(spot).is_some_and(is_persons);
        self.premove = match (self.premove, spot) {
            _ if !self.is_live() || self.snapshot.computer_to_move().is_none() => None,
            (Some(Premove { from, to: None }), _) if from == spot => None,
            (Some(Premove { from, to: None }), Spot::Cell(to))
                if self.may_reach(from, to, is_own) =>
            {
                Some(Premove { from, to: Some(to) })
            }
            _ => is_own.then_some(Premove { from: spot, to: None }),
        };
        self.remark = match self.premove {
            Some(Premove { to: Some(_), .. }) => Some(Remark::note(
                "That will be played next, if it is legal then. Esc takes it back",
            )),
            _ => status::out_of_turn(self),
        };
    }

    /// The piece that waits for its destination, whether it is the person's turn or not.
    pub fn in_hand(&self) -> Option<Spot> {
        self.selection.held().or(self.premove.filter(|it| it.to.is_none()).map(|it| it.from))
    }

    /// Whether a piece has a path to a cell on an empty board. A drop or a script may go anywhere
    /// but onto a friend.
    fn may_reach(&self, from: Spot, to: Cell, has_friend: bool) -> bool {
        let rules = self.rules();
        let Some((origin, piece)) =
            from.cell().zip(self.piece_at(from)).filter(|_| rules.script.is_none())
        else {
            return !has_friend;
        };
        let own = rules.move_rules(piece.side, piece.kind).iter();
        let rays = own.flat_map(|rule| rules.table.rays(rule.id, origin));
        rays.flat_map(|ray| rules.table.steps(ray)).any(|step| step.cell == to)
    }

    /// Makes the clicks of a premove, or else has it go on waiting. A promotion is to the best piece.
    pub(super) fn take_up(&mut self, premove: Option<Premove>) -> Option<Move> {
        if !self.is_live() || !self.may_move() {
            self.premove =
                premove.filter(|_| self.is_live() && self.snapshot.computer_to_move().is_some());
            return None;
        }
        let Premove { from, to } = premove?;
        let side = self.snapshot.setup.side_to_move();
        self.piece_at(from).filter(|piece| piece.side == side)?;
        self.click(from);
        match self.let_go(to?) {
            None if matches!(self.selection, Selection::Choosing { .. }) => self.choose(0),
            mv => mv,
        }
    }
}
