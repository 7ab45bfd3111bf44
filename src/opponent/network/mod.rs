//! A small network that judges a position, with inputs that come from the compiled rules.
//!
//! Each piece on the board has [`WIDTH`] neurons of its own. They add up one row of weights for the
//! piece's cell, one for its health, one for each piece in a hand and each check given, and one for
//! every piece on the board, chosen by what that is and [how it stands](relations) to this one. The
//! sums are clipped and squared, and weighed by whether the piece has the move. So a pawn can learn
//! that nothing bars its way, or a king that too many are near, and what is learned on one part of
//! the board holds on all of it. That is why minutes of self-play are enough.
//!
//! [`layout`] says where each row is, and [`accumulator`] keeps the sums up to date move by move.

mod accumulator;
mod file;
mod heritage;
mod key;
mod layout;
mod relations;
mod shelf;

use std::sync::Arc;

pub use accumulator::Accumulator;
pub use file::NetworkError;
pub use heritage::Relative;
pub(super) use layout::{Layout, Slot, Unit, View};
pub use shelf::Found;

use crate::rules::Position;
use crate::tables::Rules;

/// How many neurons a piece has: as many as one AVX2 register holds.
pub(super) const WIDTH: usize = 16;
/// The sum at which a neuron is clipped.
pub(super) const ONE: i16 = 128;
/// A neuron's weight in the score is kept in so many parts of a hundredth of a pawn.
pub(super) const OUTPUT_PARTS: i32 = 32;

/// One number for each of a piece's neurons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub(super) struct Lanes<T>(pub [T; WIDTH]);

/// What has been learned of one game.
#[derive(Clone)]
pub struct Network {
    pub(super) layout: Arc<Layout>,
    pub(super) rows: Vec<Lanes<i16>>,
    /// What each piece and each fact is worth by itself, in hundredths of a pawn.
    pub(super) worths: Vec<i16>,
    /// How many positions of self-play it has learned from.
    pub experience: u64,
}

/// Whether a network only adds to the named terms in a position, and does not stand in for them.
/// The terms know how to force a battle, and how to hunt down a royal that is alone.
#[inline]
pub(super) fn builds_on_terms(rules: &Rules, position: &Position) -> bool {
    let is_alone = |side| {
        position.cells_of(side).is_within(position.royals(side))
            && position.held(side).next().is_none()
    };
    rules.victory.is_some() || rules.royalty.check && rules.sides().any(is_alone)
}

/// What share of a network's score is left, in 256ths, as a move limit or a count runs out.
#[inline]
pub(super) fn freshness(rules: &Rules, position: &Position) -> i32 {
    let state = position.state();
    let Some(limit) = state.quiet_limit(rules) else { return 256 };
    let fading = if state.count_limit.is_some() { 224 } else { 128 };
    256 - (fading * state.quiet_plies.min(limit) / limit) as i32
}
