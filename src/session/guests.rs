//! The outside engines that have sides in the current game.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::decision::{Answer, Decision};
use super::{GameId, Result, Snapshot};
use crate::arena::{Contestant, Forfeit, Reply, Turn};
use crate::board::Side;

/// Starts the engine of this name, or says why it cannot.
pub type Summons = fn(&str) -> std::result::Result<Box<dyn Contestant>, String>;

/// Each engine that is running, by its game, its side and its name.
type Running = HashMap<(GameId, Side, String), Box<dyn Contestant>>;

/// Clones share the same engines.
#[derive(Clone)]
pub(super) struct Guests {
    summons: Summons,
    running: Arc<Mutex<Running>>,
}

impl Guests {
    pub fn new(summons: Summons) -> Guests {
        Guests { summons, running: Arc::default() }
    }

    /// Ends the engines that have no side in this game, unless one is still being waited for.
    pub fn dismiss_the_idle(&self, now: Option<&Snapshot>) {
        let now = now.filter(|now| now.outcome().is_none());
        if let Ok(mut running) = self.running.try_lock() {
            running.retain(|(game, side, name), _| {
                now.is_some_and(|now| {
                    now.id == *game && now.player(*side).engine.as_ref() == Some(name)
                })
            });
        }
    }

    /// Asks the named engine for the next move, having started it if need be.
    pub fn decide(&self, now: &Snapshot, name: &str, stop: &AtomicBool) -> Result<Decision> {
        let game = now.game_in_play()?;
        // An engine is told the last position that was set up, and the moves since.
        let moves = now.log.iter().rev().map_while(|ply| Some(ply.played()?.name.clone()));
        let mut moves: Vec<String> = moves.collect();
        moves.reverse();
        let start = now.replay_of(&now.log[..now.log.len() - moves.len()]).setup();
        let side = now.setup.side_to_move();
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let mut ask = || -> std::result::Result<Reply, Forfeit> {
            let engine = match running.entry((now.id, side, name.to_owned())) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let mut engine = (self.summons)(name).map_err(Forfeit::Unable)?;
                    engine.begin(&now.variant, side, 0)?;
                    entry.insert(engine)
                }
            };
            let clocks: Vec<_> = now.rules().sides().map(|side| now.clock_of(side)).collect();
            engine.reply(&Turn {
                game,
                start: &start,
                moves: &moves,
                clocks: &clocks,
                margin: Duration::ZERO,
                stop,
            })
        };
        let answer = ask().map_or_else(Answer::Forfeit, Answer::Reply);
        if matches!(answer, Answer::Forfeit(_)) {
            running.retain(|&(_, own_side, _), _| own_side != side);
        }
        Ok(Decision { revision: now.revision, answer })
    }
}
