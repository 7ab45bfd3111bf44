//! A first lesson in any game: for each kind of piece, a position in which it is to take a target.
//!
//! Random games show each kind taking something. Every piece that the capture does not need is then
//! removed, so what is left is whatever the game's own rules call for.

use fastrand::Rng;
use indexmap::IndexMap;
use itertools::Itertools;

use crate::board::Cell;
use crate::rules::{Edit, Move, Position, Setup};
use crate::tables::{KindId, Rules};
use crate::variant::Variant;

/// The random games have so many plies in all, and each at most so many.
const PLIES: (usize, usize) = (3_000, 150);

#[derive(Clone, Debug)]
pub struct Task {
    pub start: Setup,
    /// Where the piece stands.
    pub origin: Cell,
    /// What it is to take, or if it was never seen to take anything, where it is to go.
    pub target: Cell,
    pub takes: bool,
}

impl Task {
    /// Whether a legal move of a position with these pieces does it.
    pub fn is_done_by(&self, rules: &Rules, position: &mut Position, mv: Move) -> bool {
        mv.origin() == Some(self.origin)
            && match self.takes {
                true => struck(rules, position, mv).contains(&self.target),
                false => mv.target() == Some(self.target),
            }
    }

    fn can_be_done(&self, rules: &Rules) -> bool {
        let Ok(mut position) = Position::new(rules, &self.start) else { return false };
        let mut moves = Vec::new();
        position.fast_legal_moves(rules, &mut moves);
        !position.is_in_check(rules, position.side_to_move())
            && position.verdict(rules).is_none()
            && moves.into_iter().any(|mv| self.is_done_by(rules, &mut position, mv))
    }

    /// Without the pieces and the hands that it does not need.
    fn pared(mut self, rules: &Rules) -> Task {
        let mut bare = self.clone();
        bare.start.hands.iter_mut().for_each(|hand| hand.fill(0));
        bare.start.state.quiet_plies = 0;
        self = if bare.can_be_done(rules) { bare } else { self };
        let cells = self.start.pieces().map(|(cell, _)| cell).collect_vec();
        // A piece may be needed only for the sake of one that goes later.
        for &cell in cells.iter().chain(&cells) {
            if self.start.piece_at(cell).is_some() {
                let mut without = self.clone();
                without.start.set_cell(rules, cell, None);
                self = if without.can_be_done(rules) { without } else { self };
            }
        }
        self
    }
}

/// A task for each kind of piece that the game starts with and that can move, in the game file's order.
pub fn lesson(variant: &Variant) -> Vec<Task> {
    let (rules, mut random) = (&variant.rules, Rng::with_seed(1));
    let base = |kind: KindId| rules.kind(kind).base;
    let pieces = variant.start.pieces().sorted_by_key(|(_, it)| (it.kind.index(), it.side.index()));
    let mut tasks: IndexMap<KindId, _> = IndexMap::new();
    for (_, piece) in pieces {
        tasks.entry(base(piece.kind)).or_insert((piece.side, None::<Task>));
    }
    let Ok(start) = Position::new(rules, &variant.start) else { return Vec::new() };
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for _ in 0..PLIES.0 {
        moves.clear();
        position.fast_legal_moves(rules, &mut moves);
        moves.sort_unstable();
        for &mv in &moves {
            let Some((origin, piece)) =
                mv.origin().and_then(|it| Some((it, position.piece_at(it)?)))
            else {
                continue;
            };
            let Some((side, known)) = tasks.get_mut(&base(piece.kind)) else { continue };
            let has_changed =
                piece.kind != base(piece.kind) && rules.kind(piece.kind).facing.is_none();
            if *side != piece.side || has_changed || known.as_ref().is_some_and(|task| task.takes) {
                continue;
            }
            let victim = struck(rules, &mut position, mv).first().copied();
            let goal = mv.target().filter(|&target| known.is_none() && target != origin);
            let Some(target) = victim.or(goal) else { continue };
            let mut task =
                Task { start: position.setup(), origin, target, takes: victim.is_some() };
            task.start.state.forget_last_move();
            if task.can_be_done(rules) {
                *known = Some(task);
            }
        }
        if tasks.values().all(|(_, task)| task.as_ref().is_some_and(|task| task.takes)) {
            break;
        }
        match random.choice(&moves).filter(|_| position.plies() < PLIES.1) {
            Some(&mv) => position.make(rules, mv),
            None => position = start.clone(),
        }
    }
    tasks.into_values().filter_map(|(_, task)| Some(task?.pared(rules))).collect()
}

/// Where the enemies stand that a move takes or wounds.
fn struck(rules: &Rules, position: &mut Position, mv: Move) -> Vec<Cell> {
    let mover = position.side_to_move();
    let victim = |edit: &Edit| match *edit {
        Edit::Remove(cell, piece) | Edit::Wound(cell, piece, _) => {
            (!rules.are_allied(piece.side, mover)).then_some(cell)
        }
        _ => None,
    };
    position.make(rules, mv);
    let cells = position.last_edits().iter().filter_map(victim).collect();
    position.unmake(rules);
    cells
}
