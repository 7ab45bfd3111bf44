//! The changes a game can undergo, made in memory on a copy of its snapshot. No SQL is here.

use chrono::{SecondsFormat, Utc};

use super::clock::Stopwatch;
use super::player::seated;
use super::replay::{Action, Ply, Replay};
use super::{Error, LegalMove, MOST_PLIES, Player, Result, Snapshot, Tree};
use crate::board::Side;
use crate::rules::{Move, Outcome};
use crate::store::{Notes, Revision};

/// The time, as the tables hold it.
pub(super) fn now() -> String {
    Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true)
}

impl Snapshot {
    /// Naming every legal move is the costly part of a change, so it is done once, at the end.
    pub(super) fn list_legal_moves(&mut self) {
        self.legal_moves = self.game_in_play().map(|game| game.legal_moves()).unwrap_or_default();
    }

    pub(super) fn seat(&mut self, players: Vec<Player>) -> Result<()> {
        self.players = seated(self.rules(), players)?;
        Ok(())
    }

    /// Plays a move chosen at `revision`, checking it against the rules whoever chose it.
    pub(super) fn play(&mut self, revision: Revision, mv: Move, notes: Notes) -> Result<()> {
        if revision != self.revision {
            return Err(Error::Stale);
        }
        self.game_in_play()?;
        let legal = self.legal_moves.iter().find(|legal| legal.mv == mv);
        let legal =
            legal.ok_or_else(|| Error::IllegalMove("that move is not legal here".to_owned()))?;
        self.push_move(legal.clone(), notes)
    }

    /// Plays a move given in coordinates or SAN.
    pub(super) fn play_named(&mut self, text: &str) -> Result<()> {
        let game = self.game_in_play()?;
        let mv = game.find(text).map_err(|error| Error::IllegalMove(error.to_string()))?;
        self.push_move(game.describe(mv), Notes::default())
    }

    fn push_move(&mut self, legal: LegalMove, notes: Notes) -> Result<()> {
        if self.log.len() >= MOST_PLIES {
            return Err(Error::IllegalMove(format!("a game may have at most {MOST_PLIES} plies")));
        }
        let before = (!self.undone.is_empty()).then(|| Tree::of(self));
        self.push(Action::Move(legal), notes);
        before.into_iter().for_each(|before| self.branch_from(before));
        self.paused = false;
        Ok(())
    }

    /// Logs an edit. Edits in a row are logged as one, and as none if they cancel out.
    pub(super) fn log_edit(&mut self, position: &Replay) {
        if self.ends_with_edit() {
            self.pop();
        }
        self.forget_undone();
        if position.fen() != self.fen() {
            self.push(Action::Edit(position.setup()), Notes::default());
        }
    }

    /// Takes back a resignation or an agreed draw, or else the last ply.
    pub(super) fn undo(&mut self) -> Result<()> {
        self.set_up_link = None;
        if self.verdict.is_some() && self.undone.is_empty() {
            self.undone_verdict.clone_from(&self.verdict);
        }
        // A record's result may stand where the rules end the game too. Then the ply goes with it.
        if self.verdict.take().is_some() && (self.outcome().is_none() || self.log.is_empty()) {
            // An engine that has just failed is not asked again unbidden.
            self.paused |= self.computers_turn().is_some_and(|player| player.engine.is_some());
            // The flag that ended the game must not fall again at once.
            if self.has_run_out_of_time() {
                self.stopwatch = Stopwatch::default();
            }
        } else {
            let ply = self.pop().ok_or(Error::NothingToUndo)?;
            self.undone.insert(0, ply);
            // Unpaused, the computer would play again at once, in the place of what can be redone.
            self.paused = self.computers_turn().is_some();
        }
        Ok(())
    }

    /// Undoes until a person's move has been taken back. It never reaches into or past an edit.
    pub(super) fn undo_turn(&mut self) -> Result<()> {
        let had_verdict = self.verdict.is_some();
        self.undo()?;
        while !had_verdict
            && self.is_computers_reply(self.undone.first())
            && self.log.last().is_some_and(|ply| !ply.is_edit())
        {
            self.undo()?;
        }
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<()> {
        if self.undone.is_empty() && self.undone_verdict.is_none() {
            return Err(Error::NothingToRedo);
        }
        if self.verdict.is_some() {
            return Err(Error::Over(self.status()));
        }
        if self.undone.is_empty() {
            self.verdict = self.undone_verdict.take();
            return Ok(());
        }
        let ply = self.undone.remove(0);
        self.stopwatch = Stopwatch::default();
        self.replay.advance(&ply.action);
        self.setup = self.replay.setup();
        self.log.push(ply);
        self.scores.extend(self.undone_scores.extract_if(.., |it| it.ply <= self.log.len()));
        if self.undone.is_empty() && self.outcome().is_some() {
            self.verdict = self.undone_verdict.take();
        }
        self.paused = self.computers_turn().is_some() && (self.can_redo() || self.ends_with_edit());
        Ok(())
    }

    /// Redoes a ply and the computer's replies to it.
    pub(super) fn redo_turn(&mut self) -> Result<()> {
        self.redo()?;
        while self.is_computers_reply(self.undone.first()) {
            self.redo()?;
        }
        Ok(())
    }

    /// Whether this is a move of the computer's, in a game that a person plays too.
    fn is_computers_reply(&self, ply: Option<&Ply>) -> bool {
        self.players.iter().any(Player::is_person)
            && ply.is_some_and(|ply| ply.played().is_some() && !self.player(ply.side).is_person())
    }

    pub(super) fn resign(&mut self, loser: Side) -> Result<()> {
        self.put_out(loser, None)
    }

    /// The side is out, by its own choice or for the reason given. That ends the game, unless two
    /// or more others can play on. It is a draw if the one that is left could never have won.
    pub(super) fn put_out(&mut self, loser: Side, reason: Option<&str>) -> Result<()> {
        let position = self.game_in_play()?.position();
        if !self.is_in(loser) {
            return Err(Error::AlreadyOut(self.rules().side(loser).name.clone()));
        }
        let rivals: Vec<Side> = self.rivals(loser).collect();
        if rivals.len() < 2 {
            let winner = match rivals.first() {
                Some(&rival) => position.can_win(self.rules(), rival).then_some(rival),
                // One who plays alone loses to whatever else is in the game.
                None => self.rules().others(loser).next(),
            };
            return self
                .end(Outcome { winner, termination: reason.unwrap_or("resignation").into() });
        }
        self.push(
            self.replay.resignation(loser),
            Notes { reason: reason.map(String::from), ..Notes::default() },
        );
        Ok(())
    }

    pub(super) fn agree_draw(&mut self) -> Result<()> {
        self.end(Outcome { winner: None, termination: "agreement".into() })
    }

    pub(super) fn end(&mut self, verdict: Outcome) -> Result<()> {
        self.game_in_play()?;
        (self.verdict, self.set_up_link) = (Some(verdict), None);
        Ok(())
    }

    /// Logs a ply. A move is charged to its side's clock.
    fn push(&mut self, action: Action, notes: Notes) {
        let (mover, state) = (self.setup.side_to_move(), self.setup.state);
        let mut ply = self.replay.log(action, Notes { played_at: Some(now()), ..notes });
        let setup = self.replay.setup();
        let ends_turn = setup.side_to_move() != mover || setup.state.turn != state.turn;
        if ply.played().is_some() {
            ply.notes.time_left = self.time_after_move(mover, ends_turn);
        }
        if ends_turn || ply.played().is_some() {
            self.stopwatch = Stopwatch::default();
        }
        if !ply.is_edit() {
            self.set_up_link = None;
        }
        self.forget_undone();
        self.log.push(ply);
        self.setup = setup;
    }

    fn forget_undone(&mut self) {
        (self.undone, self.undone_scores, self.undone_verdict) = Default::default();
    }

    fn pop(&mut self) -> Option<Ply> {
        let ply = self.log.pop()?;
        self.stopwatch = Stopwatch::default();
        self.saved_plies = self.saved_plies.min(self.log.len());
        self.undone_scores.extend(self.scores.extract_if(.., |it| it.ply > self.log.len()));
        match &mut self.replay {
            Replay::Playable(game) if ply.played().is_some() => _ = game.undo(),
            _ => self.replay = self.replay_of(&self.log),
        }
        self.setup = self.replay.setup();
        Some(ply)
    }
}
