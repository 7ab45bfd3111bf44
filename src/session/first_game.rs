//! The game that a window gives a file which has none in play.

use std::sync::Arc;

use super::played::begin;
use super::{Player, Reader, Result, Session, Snapshot, intake, load};
use crate::opponent::Level;
use crate::variant::Variant;

impl Session {
    /// Starts a game against the computer, unless another window has just made one current.
    pub fn start_unless_begun(&mut self, variant: &Arc<Variant>) -> Result<()> {
        let players = Player::defaults(&variant.rules, Level::DEFAULT);
        let record = begin(variant.clone(), &variant.start, players)?.finish(None);
        let started = self.switch_to(|tables, current| match current {
            Some(game) => Ok(Snapshot::clone(game)),
            None => {
                load::replay(tables, intake::add(tables, record)?, Reader::knowing(Some(variant)))
            }
        });
        started.map(drop)
    }
}
