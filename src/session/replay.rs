//! Plies, and replaying them: how a stored log becomes a position again.

use std::borrow::Cow;
use std::sync::Arc;

use super::record::Standing;
use super::stays::{Change, Changes};
use super::{Effect, EffectKind, Game, LegalMove};
use crate::board::Side;
use crate::notation::pgn::{Eval, Figures};
use crate::notation::{Scribe, write_fen};
use crate::opponent::{moves_to_mate, score_of_mate};
use crate::rules::{Position, Setup};
use crate::store::{Deed, Notes};
use crate::tables::Rules;
use crate::variant::Variant;

/// A row of the log.
#[derive(Clone)]
pub struct Ply {
    /// The move number, as on a score sheet.
    pub turn: u32,
    /// Who moved or resigned; after an edit, who is to move.
    pub side: Side,
    pub action: Action,
    pub notes: Notes,
    /// The lasting key of the position after it, unless that cannot be played.
    pub key: Option<u64>,
    /// How it left the cells and the hands that it touched. An edit has its whole position instead.
    pub(super) changes: Changes,
}

#[derive(Clone)]
pub enum Action {
    /// A move or a pass.
    Move(LegalMove),
    /// A position set up by hand.
    Edit(Setup),
    /// A side left a game that two or more others play on, with these effects.
    Resign(Side, Vec<Effect>),
}

impl Ply {
    /// The move, if this is one.
    pub fn played(&self) -> Option<&LegalMove> {
        match &self.action {
            Action::Move(played) => Some(played),
            Action::Edit(_) | Action::Resign(..) => None,
        }
    }

    pub fn is_edit(&self) -> bool {
        matches!(self.action, Action::Edit(_))
    }

    pub fn effects(&self) -> &[Effect] {
        match &self.action {
            Action::Move(played) => &played.effects,
            Action::Edit(_) => &[],
            Action::Resign(_, effects) => effects,
        }
    }

    /// The move in SAN, "edit", "resigns" or "forfeits".
    pub fn text(&self) -> &str {
        match &self.action {
            Action::Move(played) => &played.san,
            Action::Edit(_) => "edit",
            Action::Resign(..) if self.notes.reason.is_some() => "forfeits",
            Action::Resign(..) => "resigns",
        }
    }

    /// "12. Nf3" or "12... Nf6", and with more than two sides "12. Red Nf6".
    pub fn numbered(&self, rules: &Rules) -> String {
        let (turn, text) = (self.turn, self.text());
        match rules.sides.len() {
            _ if self.is_edit() => "an edit".to_owned(),
            2 if self.side == Side::FIRST => format!("{turn}. {text}"),
            2 => format!("{turn}... {text}"),
            _ => format!("{turn}. {} {text}", rules.side(self.side).name),
        }
    }

    /// Its score and its clock, as PGN has them.
    pub fn figures(&self) -> Figures {
        let eval = |score| moves_to_mate(score).map_or(Eval::Centipawns(score), Eval::Mate);
        Figures { eval: self.notes.score.map(eval), clock: self.notes.time_left }
    }

    /// Adds the figures in a comment to those `known`, makes them its own, and returns the rest.
    pub fn take_figures(&mut self, rules: &Rules, known: &mut Figures, comment: &str) -> String {
        let is_reversed = rules.players().count() == 2 && self.side == Side::SECOND;
        let rest = known.take_from(comment, is_reversed);
        self.notes.time_left = known.clock;
        self.notes.score = known.eval.map(|eval| match eval {
            Eval::Centipawns(score) => score,
            // A mate is counted in the mover's moves.
            Eval::Mate(moves) if is_reversed => -score_of_mate(-moves),
            Eval::Mate(moves) => score_of_mate(moves),
        });
        rest.into_owned()
    }

    /// What must be stored to replay it.
    pub(super) fn deed(&self, rules: &Rules) -> Deed {
        let text = self.deed_text(rules).into_owned();
        match self.action {
            Action::Move(_) => Deed::Move(text),
            Action::Edit(_) => Deed::Edit(text),
            Action::Resign(..) => Deed::Resign(text),
        }
    }

    pub(super) fn deed_text<'a>(&'a self, rules: &'a Rules) -> Cow<'a, str> {
        match &self.action {
            Action::Move(played) => Cow::from(&played.name),
            Action::Edit(setup) => write_fen(rules, setup).into(),
            Action::Resign(side, _) => Cow::from(&rules.side(*side).code),
        }
    }
}

/// Where a run of plies has led. An edit may lead to a position that cannot be played.
#[derive(Clone)]
pub enum Replay {
    Playable(Box<Game>),
    Unplayable { variant: Arc<Variant>, setup: Box<Setup>, problem: String },
}

impl Replay {
    pub fn new(variant: Arc<Variant>, setup: &Setup) -> Replay {
        match Game::new(variant.clone(), setup) {
            Ok(game) => Replay::Playable(Box::new(game)),
            Err(problems) => Replay::Unplayable {
                variant,
                setup: Box::new(setup.clone()),
                problem: problems.to_string(),
            },
        }
    }

    pub fn variant(&self) -> &Arc<Variant> {
        match self {
            Replay::Playable(game) => game.variant(),
            Replay::Unplayable { variant, .. } => variant,
        }
    }

    /// The game, or why the position cannot be played.
    pub fn game(&self) -> Result<&Game, &str> {
        match self {
            Replay::Playable(game) => Ok(game),
            Replay::Unplayable { problem, .. } => Err(problem),
        }
    }

    pub(super) fn position_mut(&mut self) -> Result<&mut Position, &str> {
        match self {
            Replay::Playable(game) => Ok(game.position_mut()),
            Replay::Unplayable { problem, .. } => Err(problem),
        }
    }

    /// What the position index knows this position by, unless it cannot be played.
    pub fn key(&self) -> Option<u64> {
        self.game().ok().map(|game| game.position().lasting_key(game.rules()))
    }

    /// Whether a side is still in the game. One that is out has no pieces.
    pub(super) fn is_in(&self, side: Side) -> bool {
        let rules = &self.variant().rules;
        match self {
            Replay::Playable(game) => game.position().is_in(rules, side),
            Replay::Unplayable { setup, .. } => {
                rules.victory.is_none() || setup.pieces().any(|(_, piece)| piece.side == side)
            }
        }
    }

    pub(super) fn standings(&self) -> Vec<Standing> {
        let rules = &self.variant().rules;
        let standing = |side| {
            let losses_left =
                self.game().ok().and_then(|game| game.position().losses_left(rules, side));
            Standing { out: !self.is_in(side), losses_left: losses_left.map(|left| left as u32) }
        };
        rules.sides().map(standing).collect()
    }

    pub fn setup(&self) -> Setup {
        match self {
            Replay::Playable(game) => game.position().setup(),
            Replay::Unplayable { setup, .. } => (**setup).clone(),
        }
    }

    pub fn fen(&self) -> String {
        write_fen(&self.variant().rules, &self.setup())
    }

    /// Takes a step that was made from this very position.
    pub(super) fn advance(&mut self, action: &Action) {
        match (action, &mut *self) {
            (Action::Edit(setup), _) => *self = Replay::new(self.variant().clone(), setup),
            (&Action::Resign(side, _), _) => {
                let mut setup = self.setup();
                setup.retire(&self.variant().rules, side);
                *self = Replay::new(self.variant().clone(), &setup);
            }
            (Action::Move(played), Replay::Playable(game)) => game.play(played.mv),
            (Action::Move(_), Replay::Unplayable { .. }) => {
                unreachable!("a move is made in a playable position")
            }
        }
    }

    /// Takes back the last step, which was a move.
    pub(super) fn take_back(&mut self) {
        if let Replay::Playable(game) = self {
            game.undo();
        }
    }

    /// Plays a move given in SAN or coordinates, on through any draw by rule.
    pub(super) fn play(&mut self, scribe: &mut Scribe, text: &str) -> Result<Ply, String> {
        let variant = self.variant().clone();
        let (rules, position) = (&variant.rules, self.position_mut()?);
        let named = scribe.read(rules, position, text).map_err(|error| error.to_string())?;
        let mut played = LegalMove::named(rules, position, named);
        played.trace(rules, position);
        Ok(self.log(Action::Move(played), Notes::default()))
    }

    /// Takes a step, and returns it as a row of the log.
    pub(super) fn log(&mut self, action: Action, notes: Notes) -> Ply {
        let now = match &*self {
            Replay::Playable(game) => game.position().state(),
            Replay::Unplayable { setup, .. } => &setup.state,
        };
        let (turn, side) = match &action {
            Action::Move(_) => (now.turn, now.side_to_move),
            Action::Edit(setup) => (setup.state.turn, setup.side_to_move()),
            Action::Resign(side, _) => (now.turn, *side),
        };
        self.advance(&action);
        let changes = match (&action, self.game()) {
            (Action::Move(_), Ok(game)) => Change::by_last_move(game.position()).collect(),
            (Action::Edit(_), _) => Changes::new(),
            _ => Change::to(&self.setup()).collect(),
        };
        Ply { turn, side, action, notes, key: self.key(), changes }
    }

    /// A side's leaving the game, with every piece that goes with it.
    pub(super) fn resignation(&self, side: Side) -> Action {
        let setup = self.setup();
        let pieces = setup.pieces().filter(|(_, piece)| piece.side == side);
        let effects =
            pieces.map(|(cell, piece)| Effect::new(EffectKind::Retired, piece, Some(cell)));
        Action::Resign(side, effects.collect())
    }
}
