//! Looking at stored games without making them current, and at lines that they did not take.

use std::sync::Arc;

use super::played::begin;
use super::replay::Action;
use super::{Error, GameId, Notes, Player, Ply, Result, Session, Snapshot, load};
use crate::board::Side;
use crate::opponent::Clock;
use crate::store::{GameFilter, GameOrder, Holdings, ListedGame};

impl Session {
    /// The games that pass a filter, in order.
    pub fn list(&self, filter: &GameFilter, order: GameOrder) -> Result<Vec<GameId>> {
        Ok(self.store().read()?.list(filter, order)?)
    }

    /// A line of the list for each of these games that is still there.
    pub fn listed(&self, ids: &[GameId]) -> Result<Vec<ListedGame>> {
        let tables = self.store().read()?;
        ids.iter().filter_map(|&id| tables.listed(id).transpose()).map(|game| Ok(game?)).collect()
    }

    pub fn holdings(&self) -> Result<Holdings> {
        Ok(self.store().read()?.holdings()?)
    }

    /// Any stored game, with its clocks stopped and no move on offer. `known` spares compiling the
    /// rules, if it has the same.
    pub fn look_up(&self, id: GameId, known: Option<&Arc<Snapshot>>) -> Result<Snapshot> {
        let tables = self.store().read()?;
        let game = load::game(&tables, id, known)?;
        let weights = tables.changed_weights(&game.variant)?;
        Ok(Snapshot { weights, paused: true, undone: Vec::new(), ..game })
    }

    /// Starts a new game with the first plies of another, or of a line.
    pub fn play_on(
        &mut self,
        game: &Snapshot,
        plies: usize,
        players: Vec<Player>,
    ) -> Result<GameId> {
        let mut recorder = begin(game.variant.clone(), &game.start, players)?;
        for ply in game.log.iter().chain(&game.undone).take(plies) {
            let followed = recorder.follow(Some(&ply.deed(game.rules())), Notes::default());
            followed.map_err(Error::IllegalMove)?;
        }
        self.go_on_with(recorder)
    }
}

impl Snapshot {
    /// The row of the log that has this number, counted from 1.
    pub fn ply(&self, number: u32) -> Option<&Ply> {
        self.log.get((number as usize).checked_sub(1)?)
    }

    /// The game as if it had stopped after so many plies of `log` and then `undone`.
    pub fn cut_to(&self, plies: usize) -> Snapshot {
        let log: Vec<Ply> = self.log.iter().chain(&self.undone).take(plies).cloned().collect();
        let replay = self.replay_of(&log);
        Snapshot {
            setup: replay.setup(),
            log,
            replay,
            undone: Vec::new(),
            scores: Vec::new(),
            legal_moves: Vec::new(),
            paused: true,
            verdict: None,
            ..self.clone()
        }
    }

    /// The game as if these moves, in SAN or coordinates, had followed its first plies. The line
    /// ends before any later move that cannot be played.
    pub fn with_line(&self, plies: usize, moves: &[String]) -> Result<Snapshot> {
        let mut line = self.cut_to(plies);
        for (index, text) in moves.iter().enumerate() {
            let game =
                line.replay.game().map_err(|problem| Error::Unplayable(problem.to_owned()))?;
            let played = match game.find_playing_on(text) {
                Ok(mv) => game.describe(mv),
                Err(error) if index == 0 => return Err(Error::IllegalMove(error.to_string())),
                Err(_) => break,
            };
            line.log.push(line.replay.log(Action::Move(played), Notes::default()));
        }
        line.setup = line.replay.setup();
        Ok(line)
    }

    /// A side's clock after so many plies, in a game that has clocks or a record of them. Before its
    /// first move, such a record can only give the time after that.
    pub fn clock_after(&self, plies: usize, side: Side) -> Option<Clock> {
        let time = |ply: &Ply| ply.notes.time_left.filter(|_| ply.side == side);
        let line = || self.log.iter().chain(&self.undone);
        let remaining = (line().take(plies).filter_map(time).last())
            .or(self.clock.map(|clock| clock.remaining))
            .or_else(|| line().find_map(time))?;
        Some(Clock { remaining, ..self.clock.unwrap_or_default() })
    }
}
