//! Castling: a rule for each partner, whose ray crosses the cells that must be empty.

use itertools::Itertools;

use super::moves::{MoveCompiler, Mover};
use super::sides;
use crate::board::{Cell, Side};
use crate::tables::{Action, Castling, Condition, MoveRule, Occupants, Path, Step};
use crate::variant::xbetza::Limits;

/// A position has this many bits for castling rights.
const MAX_RIGHTS: usize = 64;

/// Where one castling leaves its two pieces.
#[derive(Clone, Copy)]
struct Wing {
    king_to: Cell,
    partner_to: Cell,
    towards_last_file: bool,
}

impl MoveCompiler<'_> {
    /// Adds castling to the owner's left and right, as wanted, with the piece that starts there.
    pub(super) fn add_castling(
        &mut self,
        mover: Mover<'_>,
        distance: usize,
        left_and_right: [bool; 2],
        inset: usize,
    ) {
        let (context, board) = (self.context, &self.context.board);
        let homes = context.homes(mover.side, mover.kind);
        let Some(king) = homes.iter().next() else { return };
        let castlers = self.out.castling.castlers.iter().chain([mover.kind]).unique();
        if castlers.map(|kind| context.homes(mover.side, kind).len()).sum::<usize>() > 1 {
            return context
                .faults
                .add(mover.span.clone(), "only one piece of a side may start with castling");
        }
        let (king_file, rank) = board.place(king);
        let row = (0..board.files().len()).filter_map(|file| board.at(file, rank)).collect_vec();
        for (to_the_right, _) in
            [false, true].into_iter().zip(left_and_right).filter(|&(_, wanted)| wanted)
        {
            let towards_last_file = to_the_right == (mover.side == Side::FIRST);
            let is_beyond = |king: Cell, partner: Cell| {
                partner != king && (partner > king) == towards_last_file
            };
            let corner =
                if towards_last_file { row.iter().rev().nth(inset) } else { row.get(inset) };
            let Some((corner, partner)) =
                corner.and_then(|&cell| Some((cell, context.array[cell.index()]?)))
            else {
                continue;
            };
            if partner.side != mover.side || !is_beyond(king, corner) {
                continue;
            }
            let away = |files: usize| {
                board.at(
                    if towards_last_file {
                        king_file.checked_add(files)?
                    } else {
                        king_file.checked_sub(files)?
                    },
                    rank,
                )
            };
            let (Some(king_to), Some(partner_to)) = (away(distance), away(distance - 1)) else {
                return context.faults.add(
                    mover.span.clone(),
                    format!("castling {distance} squares would take the king off the board"),
                );
            };
            self.out.castling.castlers.insert(mover.kind);
            self.out.castling.partner_kinds.insert(partner.kind);
            let wing = Wing { king_to, partner_to, towards_last_file };
            // After a shuffle the two may start anywhere on their rank, and end where they always do.
            if context.file.shuffle.is_some() {
                for &partner in &row {
                    let kings =
                        row.iter().copied().filter(|&king| is_beyond(king, partner)).collect_vec();
                    self.add_castling_rule(mover, wing, partner, &kings);
                }
            } else {
                self.add_castling_rule(mover, wing, corner, &[king]);
            }
        }
    }

    fn add_castling_rule(&mut self, mover: Mover<'_>, wing: Wing, partner: Cell, kings: &[Cell]) {
        let context = self.context;
        let partners = &mut self.out.castling.partners;
        let right = partners
            .iter()
            .position(|&known| known == (mover.side, partner))
            .unwrap_or(partners.len());
        if right == MAX_RIGHTS {
            return context.faults.add(
                mover.span.clone(),
                format!("a game may have at most {MAX_RIGHTS} castling rights"),
            );
        }
        partners.extend((right == partners.len()).then_some((mover.side, partner)));
        let castling = Castling {
            right: right as u8,
            partner,
            king_to: wing.king_to,
            partner_to: wing.partner_to,
        };
        let mut paths = vec![Vec::new(); context.board.len()];
        for &king in kings {
            paths[king.index()].extend(self.castling_path(mover, castling, king));
        }
        let mut rule = self.rule(mover, Limits::default());
        rule.conditions.insert(0, Condition::CastlingRight(castling.right));
        let commoners = context.kinds_where(|spec| !spec.kind.royal);
        let name = rule.name.take().or_else(|| {
            Some(if wing.towards_last_file { "short castling" } else { "long castling" }.to_owned())
        });
        let rule = MoveRule {
            name,
            action: Action::Castle(castling),
            enemies: commoners,
            friends: commoners,
            side_captures: Vec::new(),
            promotions: Vec::new(),
            ..rule
        };
        self.add_rule(mover, Limits::default(), rule, paths);
    }

    /// Every cell that either piece crosses or ends on, then the cell that names the move: the
    /// king's new one, or its partner's where that could be taken for an ordinary step.
    fn castling_path(&self, mover: Mover<'_>, castling: Castling, king: Cell) -> Option<Path> {
        let (board, sweeps) = (&self.context.board, mover.spec.sweeps);
        let ((king_file, rank), file) = (board.place(king), |cell: Cell| board.place(cell).0);
        let names_partner =
            self.context.file.shuffle.is_some() || king_file.abs_diff(file(castling.king_to)) < 2;
        let target = if names_partner { castling.partner } else { castling.king_to };
        let (first, last) = [king, castling.partner, castling.king_to, castling.partner_to]
            .map(file)
            .into_iter()
            .minmax()
            .into_option()?;
        let span: Vec<Cell> =
            (first..=last).map(|file| board.at(file, rank)).collect::<Option<_>>()?;
        let crossed = span
            .into_iter()
            .filter(|&cell| cell != king && cell != castling.partner && (sweeps || cell != target));
        let gate = |cell| Step {
            takes: sweeps,
            ..Step::gate(cell, if sweeps { Occupants::ANY } else { Occupants::EMPTY })
        };
        let gates = crossed.sorted_by_key(|&cell| file(cell).abs_diff(king_file)).map(gate);
        let stop = if target == castling.partner { Occupants::FRIEND } else { Occupants::EMPTY };
        Some(Path {
            steps: gates.chain([Step::landing(target, stop)]).collect(),
            ..Path::default()
        })
    }

    /// Notes which rights end when a cell is left, or a side's king moves.
    pub(super) fn index_castling(&mut self) {
        let rights = &mut self.out.castling;
        rights.shuffled = self.context.file.shuffle.is_some();
        rights.by_cell = vec![0; self.context.board.len()];
        rights.by_side = sides().map(|_| 0).collect();
        for (bit, &(side, partner)) in rights.partners.iter().enumerate() {
            rights.by_cell[partner.index()] |= 1 << bit;
            rights.by_side[side.index()] |= 1 << bit;
        }
    }
}
