//! Everything about the current game at one revision, and the questions a front end asks of it.

use std::sync::Arc;

use super::game::{EffectKind, Game, LegalMove};
use super::replay::{Action, Ply, Replay};
use super::{Error, Player, Result};
use crate::board::Side;
use crate::notation::write_fen;
use crate::opponent::Level;
use crate::rules::{Outcome, Setup};
use crate::store::{self, Answer, DRAW, GameId, Revision, ScoredMove};
use crate::tables::{Piece, Rules};
use crate::variant::Variant;

#[derive(Clone)]
pub struct Snapshot {
    pub id: GameId,
    pub revision: Revision,
    pub variant: Arc<Variant>,
    pub start: Setup,
    /// What `board`, `hand` and `position` hold, playable or not.
    pub setup: Setup,
    /// One for each side, in order.
    pub players: Vec<Player>,
    pub log: Vec<Ply>,
    /// The plies that can be redone, the next first.
    pub undone: Vec<Ply>,
    /// The computer's candidates at its last move, best first.
    pub scores: Vec<ScoredMove>,
    /// Whether the computer waits to be told to go on.
    pub paused: bool,
    /// A result that the players gave, where the rules give none: a resignation, an agreed draw.
    pub(super) verdict: Option<Outcome>,
    pub(super) replay: Replay,
    pub(super) legal_moves: Vec<LegalMove>,
    /// How many rows of `log`, from the first, are in `move_log` already.
    pub(super) saved_plies: usize,
}

/// The game as it stood after some number of plies.
pub struct Moment {
    pub setup: Setup,
    pub game: Option<Game>,
    pub last_move: Option<LegalMove>,
    pub captured: Vec<Piece>,
}

impl Snapshot {
    pub fn rules(&self) -> &Rules {
        &self.variant.rules
    }

    /// `None` while there is a [`problem`](Self::problem).
    pub fn game(&self) -> Option<&Game> {
        self.replay.game().ok()
    }

    /// Why the position cannot be played.
    pub fn problem(&self) -> Option<&str> {
        self.replay.game().err()
    }

    /// How the game ended, whether by rule, resignation or agreement.
    pub fn outcome(&self) -> Option<Outcome> {
        self.verdict.clone().or_else(|| self.game()?.outcome())
    }

    /// The game, if a move can be made in it.
    pub fn game_in_play(&self) -> Result<&Game> {
        if self.outcome().is_some() {
            return Err(Error::Over(self.status()));
        }
        self.replay.game().map_err(|problem| Error::Unplayable(problem.to_owned()))
    }

    /// Empty when the game is over or the position cannot be played.
    pub fn legal_moves(&self) -> &[LegalMove] {
        &self.legal_moves
    }

    pub fn fen(&self) -> String {
        write_fen(self.rules(), &self.setup)
    }

    /// The `board` table as text.
    pub fn board_table(&self) -> Answer {
        store::board_table(self.rules(), &self.setup)
    }

    /// Whose turn it is, how the game ended, or what is wrong with the position.
    pub fn status(&self) -> String {
        if let Some(outcome) = self.outcome() {
            return store::describe_result(self.winner_name(&outcome), &outcome.termination);
        }
        let side = &self.rules().side(self.setup.side_to_move()).name;
        match self.replay.game() {
            Err(problem) => format!("The position cannot be played: {problem}"),
            Ok(game) if game.position().checkers(self.rules()).is_empty() => {
                format!("{side} to move")
            }
            Ok(_) => format!("{side} to move, in check"),
        }
    }

    pub(super) fn winner_name(&self, outcome: &Outcome) -> &str {
        outcome.winner.map_or(DRAW, |side| &self.rules().side(side).name)
    }

    pub fn player(&self, side: Side) -> &Player {
        &self.players[side.index()]
    }

    /// The side that the user speaks for when resigning or offering a draw: the side to move,
    /// unless the computer has that and a person has another.
    pub fn acting_side(&self) -> Side {
        let to_move = self.setup.side_to_move();
        let mut sides = [to_move].into_iter().chain(self.rules().sides());
        sides.find(|&side| self.player(side).is_person()).unwrap_or(to_move)
    }

    /// The level at which the computer should be thinking now, if it should.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.computers_turn().filter(|_| !self.paused)
    }

    /// Whether it is the computer's turn, but it waits to be told to go on.
    pub fn computer_waits(&self) -> bool {
        self.paused && self.computers_turn().is_some()
    }

    pub(super) fn computers_turn(&self) -> Option<Level> {
        self.player(self.setup.side_to_move()).level.filter(|_| self.game_in_play().is_ok())
    }

    pub fn can_undo(&self) -> bool {
        self.verdict.is_some() || !self.log.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        self.verdict.is_none() && !self.undone.is_empty()
    }

    /// `None` at the start and after an edit.
    pub fn last_move(&self) -> Option<&LegalMove> {
        self.log.last()?.played()
    }

    /// Every piece taken so far, in order.
    pub fn captured(&self) -> Vec<Piece> {
        captured(&self.log)
    }

    /// The game after the first `plies` rows of `log` and then `undone`. At 0 it is the start.
    pub fn moment(&self, plies: usize) -> Option<Moment> {
        let line: Vec<&Ply> = self.log.iter().chain(&self.undone).collect();
        let line = line.get(..plies)?;
        let replay = self.replay_of(line.iter().copied());
        Some(Moment {
            setup: replay.setup(),
            game: replay.game().ok().cloned(),
            last_move: line.last().and_then(|ply| ply.played()).cloned(),
            captured: captured(line.iter().copied()),
        })
    }

    pub(super) fn replay_of<'a>(&self, plies: impl IntoIterator<Item = &'a Ply>) -> Replay {
        let mut replay = Replay::new(self.variant.clone(), &self.start);
        plies.into_iter().for_each(|ply| replay.advance(&ply.action));
        replay
    }

    pub(super) fn ends_with_edit(&self) -> bool {
        self.log.last().is_some_and(|ply| matches!(ply.action, Action::Edit(_)))
    }
}

fn captured<'a>(plies: impl IntoIterator<Item = &'a Ply>) -> Vec<Piece> {
    let effects = plies.into_iter().filter_map(Ply::played).flat_map(|played| &played.effects);
    effects
        .filter(|effect| matches!(effect.kind, EffectKind::Captured))
        .map(|effect| effect.piece)
        .collect()
}
