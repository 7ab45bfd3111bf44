//! A game that was played elsewhere, to be stored whole.

use std::sync::Arc;

use super::change::now;
use super::replay::{Action, Replay};
use super::{Error, Player, Result, Snapshot};
use crate::rules::{Move, Outcome, Setup};
use crate::store::{Notes, Tables};
use crate::variant::Variant;

pub struct Played {
    pub variant: Arc<Variant>,
    pub start: Setup,
    /// One for each side, in order.
    pub players: Vec<Player>,
    /// Each move, with the score that its player gave it from its own view.
    pub plies: Vec<(Move, Option<i32>)>,
    /// How it ended, if not by its rules.
    pub ending: Option<Outcome>,
    /// Names and values, such as a match's round.
    pub tags: Vec<(String, String)>,
}

impl Played {
    /// Adds the game's row, and replays its moves, checking each against the rules.
    pub(super) fn add_to(&self, tables: &Tables) -> Result<Snapshot> {
        let replay = Replay::new(self.variant.clone(), &self.start);
        replay.game().map_err(|problem| Error::Unplayable(problem.to_owned()))?;
        let id = tables.add_game(&self.variant, &replay.fen(), &now())?;
        tables.add_tags(id, &self.tags)?;
        let mut snapshot = Snapshot::at_start(id, replay);
        snapshot.seat(self.players.clone())?;
        for (number, &(mv, score)) in (1..).zip(&self.plies) {
            let played = snapshot.game().and_then(|game| game.describe_if_legal(mv));
            let played =
                played.ok_or_else(|| Error::IllegalMove(format!("ply {number} is not legal")))?;
            let score = score.map(|score| snapshot.as_logged(score));
            snapshot.log.push(
                snapshot.replay.log(Action::Move(played), Notes { score, ..Notes::default() }),
            );
            snapshot.setup = snapshot.replay.setup();
        }
        snapshot.verdict = self.ending.clone().filter(|_| snapshot.outcome().is_none());
        Ok(snapshot)
    }
}
