//! Looking at stored games without making them current.

use std::sync::Arc;

use super::played::begin;
use super::{
    Error, GameId, NodeId, Notes, Player, Ply, Replay, Result, Session, Snapshot, Tree, load,
};
use crate::board::Side;
use crate::opponent::Clock;
use crate::rules::Setup;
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
        load::visited(&self.store().read()?, id, known)
    }

    /// Starts a new game with the plies that lead to a node.
    pub fn play_on(&mut self, tree: &Tree, node: NodeId, players: Vec<Player>) -> Result<GameId> {
        let mut recorder = begin(tree.variant().clone(), tree.start(), players)?;
        for ply in tree.plies_to(node) {
            let followed = recorder.follow(Some(&ply.deed(tree.rules())), Notes::default());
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

    /// The game's first plies between people, without what was written of them.
    pub fn for_practice(&self, plies: usize) -> Snapshot {
        let mut game = self.cut_to(plies.min(self.log.len()));
        game.log.iter_mut().for_each(|ply| ply.notes = Notes::default());
        game.players.iter_mut().for_each(|player| *player = Player::named(&player.name));
        Snapshot { preface: Vec::new(), clock: None, ..game }
    }

    /// A game between people from a position, by the same rules, which is stored nowhere.
    pub fn at(&self, start: &Setup) -> Snapshot {
        let replay = Replay::new(self.variant.clone(), start);
        let players = self.players.iter().map(|_| Player::person()).collect();
        let (start, setup, (tags, preface)) = (start.clone(), replay.setup(), Default::default());
        Snapshot { start, setup, replay, players, tags, preface, clock: None, ..self.cut_to(0) }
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
