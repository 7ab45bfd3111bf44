//! What each kind of piece does in a game.

use std::ops::AddAssign;

use crate::rules::{Edit, Move, Position};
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
    let side = position.side_to_move();
    let moved = mv.origin().and_then(|origin| position.piece_at(origin)).map(|piece| piece.kind);
    let mut done = Deeds { moves: 1, ..Deeds::default() };
    let victims = position.landing(rules, mv).map(|landing| landing.victims).unwrap_or_default();
    for piece in victims.into_iter().filter_map(|cell| position.piece_at(cell)) {
        if piece.side == side {
            done.harm_to_friends += 1;
        } else {
            done.damage += 1;
            done.captures += 1;
        }
    }
    if let Some(kind) = moved.or(mv.dropped()) {
        deeds[kind.index()] += done;
    }
    position.make(rules, mv);
    for edit in position.last_edits() {
        if let Edit::Remove(_, piece) = edit {
            deeds[piece.kind.index()].lost += 1;
        }
    }
}
