//! A game's sections to compiled rules.

use super::Game;
use crate::rules::Setup;
use crate::tables::Rules;
use crate::variant::Fault;

/// The rules, the start, and warnings. Kinds are numbered as `game.pieces` are.
pub fn compile(game: &Game<'_>) -> Result<(Rules, Setup, Vec<Fault>), Fault> {
    Err(game.node.fault("its moves cannot be compiled yet"))
}
