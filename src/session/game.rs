//! A game in memory: its variant, its position, and the moves that may be played, by name.

use std::sync::{Arc, OnceLock};

use super::LegalMove;
use crate::board::Cell;
use crate::notation::{self, MoveError, Spelling};
use crate::rules::{Move, Outcome, Position, Problems, Setup};
use crate::tables::{KindId, Rules};
use crate::variant::Variant;

/// A position of a variant with the plies that led to it. Every move that it offers or accepts
/// has been through the whole move pipeline.
#[derive(Clone, Debug)]
pub struct Game {
    variant: Arc<Variant>,
    position: Position,
    /// Worked out when first asked for, and kept until the position changes.
    turn: OnceLock<Turn>,
}

#[derive(Clone, Debug)]
struct Turn {
    /// The legal moves, by name. A draw by rule leaves them, for a record that plays on.
    spellings: Vec<Spelling>,
    outcome: Option<Outcome>,
}

impl Game {
    pub fn new(variant: Arc<Variant>, setup: &Setup) -> Result<Game, Problems> {
        let position = Position::new(&variant.rules, setup)?;
        Ok(Game { variant, position, turn: OnceLock::new() })
    }

    pub fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    pub fn rules(&self) -> &Rules {
        &self.variant.rules
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// For looking ahead: whatever is made in it must be unmade.
    pub(super) fn position_mut(&mut self) -> &mut Position {
        &mut self.position
    }

    pub fn fen(&self) -> String {
        notation::write_fen(self.rules(), &self.position.setup())
    }

    fn turn(&self) -> &Turn {
        self.turn.get_or_init(|| {
            let (rules, mut position, mut moves) =
                (self.rules(), self.position.clone(), Vec::new());
            position.legal_moves(rules, &mut moves);
            let outcome = position.verdict(rules).map(|verdict| verdict.outcome(rules));
            Turn { spellings: notation::spell(rules, &position, &moves), outcome }
        })
    }

    /// How the game has ended by its rules, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.turn().outcome.clone()
    }

    /// What may be played, in order of name: nothing once the game is over.
    pub fn legal_moves(&self) -> Vec<LegalMove> {
        let (turn, mut position) = (self.turn(), self.position.clone());
        let playable = turn.spellings.iter().filter(|_| turn.outcome.is_none());
        playable.map(|spelling| self.detail(&mut position, spelling)).collect()
    }

    /// The move that a text means, in coordinates or SAN.
    pub fn find(&self, text: &str) -> Result<Move, MoveError> {
        match &self.turn().outcome {
            Some(outcome) => {
                let reason = format!("the game is over ({})", outcome.termination);
                Err(MoveError::Illegal { text: text.to_owned(), reason })
            }
            None => self.find_playing_on(text),
        }
    }

    /// As [`Game::find`], but playing on through a draw by repetition, move count or material.
    pub fn find_playing_on(&self, text: &str) -> Result<Move, MoveError> {
        notation::read_move(self.rules(), &mut self.position.clone(), &self.turn().spellings, text)
    }

    /// # Panics
    /// If the move is not legal here.
    pub fn describe(&self, mv: Move) -> LegalMove {
        self.describe_if_legal(mv).expect("only a legal move is described")
    }

    pub fn describe_if_legal(&self, mv: Move) -> Option<LegalMove> {
        let spelling = self.turn().spellings.iter().find(|spelling| spelling.mv == mv)?;
        Some(self.detail(&mut self.position.clone(), spelling))
    }

    /// Plays a move that is legal here.
    pub fn play(&mut self, mv: Move) {
        self.position.make(&self.variant.rules, mv);
        self.turn.take();
    }

    pub fn undo(&mut self) -> Option<Move> {
        self.turn.take();
        self.position.unmake(&self.variant.rules)
    }

    /// Why no legal move goes from one cell to the other.
    pub fn refusal(&self, origin: Cell, target: Cell) -> String {
        let refusal = self.position.clone().refusal(self.rules(), origin, target);
        notation::explain(self.rules(), &self.position, refusal, None, Some(origin), target)
    }

    /// Why a piece of the side to move has no legal move.
    pub fn why_stuck(&self, origin: Cell) -> String {
        notation::explain_stuck(self.rules(), &mut self.position.clone(), origin)
    }

    /// Why a kind may not be dropped on a cell.
    pub fn drop_refusal(&self, kind: KindId, target: Cell) -> String {
        let refusal = self.position.clone().drop_refusal(self.rules(), kind, target);
        notation::explain(self.rules(), &self.position, refusal, Some(kind), None, target)
    }

    fn detail(&self, position: &mut Position, spelling: &Spelling) -> LegalMove {
        LegalMove::new(self.rules(), position, &self.turn().spellings, spelling)
    }
}
