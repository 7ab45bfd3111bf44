//! What each kind of piece does in a game.

use std::ops::AddAssign;

use crate::rules::{Edit, Landing, Move, Position};
use crate::tables::Rules;

/// The doings of all pieces of one kind, whatever their side. Health is counted as it changes, so
/// a blow that removes a piece is worth only what that piece had left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deeds {
    pub moves: u64,
    /// Health taken from other sides' pieces.
    pub damage: u64,
    /// Health taken from its own side's.
    pub harm_to_friends: u64,
    /// Health given to any piece.
    pub healing: u64,
    /// Other sides' pieces removed.
    pub captures: u64,
    /// How often it was removed, not counting when its side went out.
    pub lost: u64,
}

impl Deeds {
    /// What the mover does by a move that is not yet made.
    fn of_landing(rules: &Rules, position: &Position, landing: &Landing) -> Deeds {
        let mut deeds = Deeds { moves: 1, ..Deeds::default() };
        let removed = landing.victims.iter().map(|&cell| (cell, None));
        let wounded = landing.wounds.iter().map(|&(cell, change)| (cell, Some(change)));
        for (cell, change) in removed.chain(wounded) {
            let Some(piece) = position.piece_at(cell) else { continue };
            let is_own = piece.side == position.side_to_move();
            deeds.captures += u64::from(change.is_none() && !is_own);
            let change = change.unwrap_or(-i32::from(rules.health(piece)));
            let total = match change {
                1.. => &mut deeds.healing,
                _ if is_own => &mut deeds.harm_to_friends,
                _ => &mut deeds.damage,
            };
            *total += u64::from(change.unsigned_abs());
        }
        deeds
    }
}

impl AddAssign for Deeds {
    fn add_assign(&mut self, other: Deeds) {
        self.moves += other.moves;
        self.damage += other.damage;
        self.harm_to_friends += other.harm_to_friends;
        self.healing += other.healing;
        self.captures += other.captures;
        self.lost += other.lost;
    }
}

/// Makes a move, and adds what it does to `deeds`, which is by kind.
pub(super) fn make(rules: &Rules, position: &mut Position, mv: Move, deeds: &mut [Deeds]) {
    let moved = mv.origin().and_then(|origin| position.piece_at(origin)).map(|piece| piece.kind);
    if let (Some(kind), Some(landing)) = (moved.or(mv.dropped()), position.landing(rules, mv)) {
        deeds[kind.index()] += Deeds::of_landing(rules, position, &landing);
    }
    position.make(rules, mv);
    for edit in position.last_edits() {
        if let Edit::Remove(_, piece) = edit {
            deeds[piece.kind.index()].lost += 1;
        }
    }
}
