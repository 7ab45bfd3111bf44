//! A game in memory: its variant, its position, and the moves that may be played, by name.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::HashMap;

use super::LegalMove;
use crate::board::{Cell, Side};
use crate::notation::{self, MoveError, Spelling};
use crate::rules::{Move, Outcome, Position, Problems, Setup};
use crate::tables::{KindId, Rules};
use crate::variant::Variant;

/// The plain pipeline walks every enemy ray to test each move, which on a larger board can take
/// seconds. There the fast path lists the moves.
const MOST_PLAIN_CELLS: usize = 256;

/// A position of a variant with the plies that led to it. Every move that it offers or accepts
/// is legal.
#[derive(Clone, Debug)]
pub struct Game {
    variant: Arc<Variant>,
    position: Position,
    spare: Spare,
    /// How often the game has stood at each [`Position::repetition_key`].
    occurrences: HashMap<(u64, Side), usize>,
    /// Worked out when first asked for, and kept until the position changes.
    turn: OnceLock<Turn>,
}

/// A copy of the position to try moves in. Copying takes as long as the game is, so one is made when
/// it is first needed, and then kept in step.
#[derive(Debug, Default)]
struct Spare(Mutex<Option<Position>>);

impl Spare {
    fn get(&self) -> MutexGuard<'_, Option<Position>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Spare {
    fn clone(&self) -> Spare {
        Spare::default()
    }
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
        let occurrences = HashMap::from_iter([(position.repetition_key(), 1)]);
        Ok(Game { variant, position, spare: Spare::default(), occurrences, turn: OnceLock::new() })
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

    /// Whatever `look` makes in the position it must unmake.
    fn look_ahead<T>(&self, look: impl FnOnce(&mut Position) -> T) -> T {
        let spare = self.spare.get().take();
        let mut position = spare.unwrap_or_else(|| self.position.clone());
        let seen = look(&mut position);
        *self.spare.get() = Some(position);
        seen
    }

    fn turn(&self) -> &Turn {
        let (rules, key) = (self.rules(), self.position.repetition_key());
        self.turn.get_or_init(|| {
            self.look_ahead(|position| {
                let mut moves = Vec::new();
                match rules.board.len() > MOST_PLAIN_CELLS {
                    true => position.fast_legal_moves(rules, &mut moves),
                    false => position.legal_moves(rules, &mut moves),
                }
                let verdict =
                    position.verdict_by(rules, Position::has_legal_move, self.occurrences[&key]);
                let outcome = verdict.map(|verdict| verdict.outcome(rules));
                Turn { spellings: notation::spell(rules, position, &moves), outcome }
            })
        })
    }

    /// How the game has ended by its rules, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.turn().outcome.clone()
    }

    /// What may be played, in order of name: nothing once the game is over.
    pub fn legal_moves(&self) -> Vec<LegalMove> {
        if self.turn().outcome.is_some() { Vec::new() } else { self.moves_playing_on() }
    }

    /// The same, playing on through a draw by repetition, move count or material.
    pub fn moves_playing_on(&self) -> Vec<LegalMove> {
        self.turn().spellings.iter().map(|spelling| self.detail(spelling)).collect()
    }

    /// A legal move as this game's own players write it, if they have a way of their own.
    pub fn traditional_name(&self, mv: Move) -> Option<String> {
        let tradition = self.variant.look.coordinates.tradition()?;
        self.look_ahead(|position| tradition.write(self.rules(), position, mv))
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
        let spellings = &self.turn().spellings;
        let tradition = self.variant.look.coordinates.tradition();
        self.look_ahead(|position| {
            notation::read_move(self.rules(), position, spellings, text).or_else(|error| {
                let read = tradition.and_then(|it| it.read(self.rules(), position, text));
                let is_better = |read: &Result<Move, MoveError>| {
                    matches!(error, MoveError::Unreadable(_))
                        || !matches!(read, Err(MoveError::Illegal { .. }))
                };
                read.filter(is_better).unwrap_or(Err(error))
            })
        })
    }

    /// # Panics
    /// If the move is not legal here.
    pub fn describe(&self, mv: Move) -> LegalMove {
        self.describe_if_legal(mv).expect("only a legal move is described")
    }

    pub fn describe_if_legal(&self, mv: Move) -> Option<LegalMove> {
        let spelling = self.turn().spellings.iter().find(|spelling| spelling.mv == mv)?;
        Some(self.detail(spelling))
    }

    /// The position once a legal move's piece has moved, and before its follow-up.
    pub fn before_follow_up(&self, mv: Move) -> Setup {
        let rules = self.rules();
        self.look_ahead(|position| position.after(rules, mv.without_follow_up(), |it| it.setup()))
    }

    /// Plays a move that is legal here.
    pub fn play(&mut self, mv: Move) {
        let spare = self.spare.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        for position in spare.iter_mut().chain([&mut self.position]) {
            position.make(&self.variant.rules, mv);
        }
        *self.occurrences.entry(self.position.repetition_key()).or_default() += 1;
        self.turn.take();
    }

    pub fn undo(&mut self) -> Option<Move> {
        let (rules, key) = (&self.variant.rules, self.position.repetition_key());
        let mv = self.position.unmake(rules)?;
        self.spare.get().as_mut().and_then(|spare| spare.unmake(rules));
        self.occurrences.entry(key).and_modify(|count| *count -= 1);
        self.turn.take();
        Some(mv)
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

    fn detail(&self, spelling: &Spelling) -> LegalMove {
        let spellings = &self.turn().spellings;
        self.look_ahead(|position| LegalMove::new(self.rules(), position, spellings, spelling))
    }
}
