//! The ways in which a game can end, besides the loss of a royal.

use serde::Deserialize;

use super::KindSet;
use crate::board::CellSet;

#[derive(Debug)]
pub struct Endings {
    /// For the side that has no move and is not in check.
    pub stalemate: Fate,
    pub goals: Vec<Goal>,
    /// A side with no piece of these kinds left loses.
    pub extinction: Option<KindSet>,
    pub bare_king: Option<BareKing>,
    pub repetition: Option<Repetition>,
    pub move_limit: Option<MoveLimit>,
    pub dead_material: Option<DeadMaterial>,
}

/// What an ending means for the side that it befalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Win,
    Draw,
    Loss,
}

/// Cells that end the game when a piece stands on one.
#[derive(Debug)]
pub struct Goal {
    pub name: String,
    pub kinds: KindSet,
    /// By side.
    pub zones: Vec<CellSet>,
    /// For the piece's owner.
    pub fate: Fate,
}

/// What follows when a side has only royal pieces left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BareKing {
    /// It loses at once, so the baring move is legal even if it leaves a royal attacked.
    Loses,
    /// It loses, unless its next move bares the other side too, which draws.
    MayAnswer,
}

#[derive(Clone, Copy, Debug)]
pub struct Repetition {
    /// Which occurrence of a position ends the game.
    pub count: usize,
    /// For the side whose move brought it about.
    pub fate: Fate,
    /// Whether a side that alone gave check with every move since the first occurrence loses.
    pub perpetual_check_loses: bool,
    /// Whether it is a draw after all when no move since the first occurrence attacked a piece.
    pub peaceful_draws: bool,
}

/// A draw after so many plies in which nothing was taken, or changed by an enemy.
#[derive(Clone, Copy, Debug)]
pub struct MoveLimit {
    /// A whole turn of several moves counts as one, and the limit shrinks as sides go out.
    pub plies: u32,
    /// Moving or dropping one of these also starts the count afresh.
    pub reset_by: KindSet,
    /// Whether every drop does.
    pub reset_by_drops: bool,
}

/// The pieces that cannot mate, derived from the move table.
#[derive(Clone, Copy, Debug, Default)]
pub struct DeadMaterial {
    /// Kinds that attack one shade at a time: one alone cannot mate.
    pub alone: KindSet,
    /// Kinds that never leave their shade: any number on the same one cannot mate.
    pub colourbound: KindSet,
}
