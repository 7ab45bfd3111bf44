//! Plies, and replaying them: how a stored log becomes a position again.

use std::sync::Arc;

use super::{Effect, EffectKind, Game, LegalMove};
use crate::board::Side;
use crate::notation::{read_fen, write_fen};
use crate::rules::Setup;
use crate::store::{Deed, GameRow, Notes, Record};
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

    /// What must be stored to replay it.
    pub(super) fn record(&self, rules: &Rules) -> Record {
        let deed = match &self.action {
            Action::Move(played) => Deed::Move(played.name.clone()),
            Action::Edit(setup) => Deed::Edit(write_fen(rules, setup)),
            Action::Resign(side, _) => Deed::Resign(rules.side(*side).code.clone()),
        };
        Record { deed: Some(deed), notes: self.notes.clone() }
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

    /// The start of a stored game. Its rules are compiled only if they are not those of `known`.
    pub fn from_start(row: &GameRow, known: Option<&Arc<Variant>>) -> Result<Replay, String> {
        let variant = match known.filter(|known| row.has_rules_of(known)) {
            Some(known) => known.clone(),
            None => {
                let mut variant = Variant::from_text(&row.variant, &row.rules_text)
                    .map_err(|error| format!("its rules cannot be read: {error}"))?;
                variant.path.clone_from(&row.path);
                Arc::new(variant)
            }
        };
        let start = read_fen(&variant.rules, &row.start_fen)
            .map_err(|error| format!("start_fen: {error}"))?;
        Ok(Replay::new(variant, &start))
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

    /// Takes a step, and returns it as a row of the log.
    pub(super) fn log(&mut self, action: Action, notes: Notes) -> Ply {
        let now = self.setup().state;
        let (turn, side) = match &action {
            Action::Move(_) => (now.turn, now.side_to_move),
            Action::Edit(setup) => (setup.state.turn, setup.side_to_move()),
            Action::Resign(side, _) => (now.turn, *side),
        };
        self.advance(&action);
        Ply { turn, side, action, notes }
    }

    /// A side's leaving the game, with every piece that goes with it.
    pub(super) fn resignation(&self, side: Side) -> Action {
        let setup = self.setup();
        let pieces = setup.pieces().filter(|(_, piece)| piece.side == side);
        let effects =
            pieces.map(|(cell, piece)| Effect::new(EffectKind::Retired, piece, Some(cell)));
        Action::Resign(side, effects.collect())
    }

    /// Checks a stored ply against the rules, and takes it.
    pub fn follow(&mut self, record: &Record) -> Result<Ply, String> {
        let rules = &self.variant().rules;
        let action = match &record.deed {
            Some(Deed::Move(name)) => {
                let game = self.game()?;
                Action::Move(
                    game.describe(game.find_playing_on(name).map_err(|error| error.to_string())?),
                )
            }
            Some(Deed::Edit(fen)) => {
                Action::Edit(read_fen(rules, fen).map_err(|error| error.to_string())?)
            }
            Some(Deed::Resign(code)) => self.resignation(
                rules.side_by_code(code).ok_or_else(|| format!("there is no side {code}"))?,
            ),
            None => return Err("it is neither a move nor an edit".to_owned()),
        };
        Ok(self.log(action, record.notes.clone()))
    }
}
