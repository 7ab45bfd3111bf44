//! A game in memory: its variant, its position, and the moves that may be played, by name.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use crate::board::Cell;
use crate::notation::{self, MoveError, Spelling};
use crate::rules::{Edit, Move, Outcome, Position, Problems, Sacrifice, Setup};
use crate::tables::{Action, KindId, MoveRule, Piece, Rules, Written};
use crate::variant::Variant;

/// An exchange that loses less than this, in hundredths of a pawn, counts as even.
const EVEN_TRADE: i32 = 75;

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

/// A legal move, with all that a front end shows of it.
#[derive(Clone, Debug)]
pub struct LegalMove {
    pub mv: Move,
    /// Its name in coordinates: `e2e4`.
    pub name: String,
    pub san: String,
    /// A pass has none.
    pub piece: Option<Piece>,
    /// A drop and a pass have none.
    pub origin: Option<Cell>,
    pub target: Option<Cell>,
    pub becomes: Option<KindId>,
    pub sacrifice: Option<Sacrifice>,
    /// Whether the piece has this move only from another.
    pub lent: bool,
    /// The cells walked after the origin, the last included.
    pub route: Vec<Cell>,
    /// What tells it from other moves between the same cells: `Swap`, `Promote to Queen`.
    pub label: String,
    pub effects: Vec<Effect>,
}

/// Something that a move does besides moving its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub kind: EffectKind,
    /// The piece as it was.
    pub piece: Piece,
    /// Where it happened; a piece given up from the hand has no cell.
    pub cell: Option<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    Captured,
    /// The mover's side gave it up: a sacrifice, or the mover itself.
    Removed,
    /// Swapped, pushed or castled to this cell.
    Displaced(Cell),
    Changed(KindId),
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
        let spelling = self.turn().spellings.iter().find(|spelling| spelling.mv == mv);
        self.detail(&mut self.position.clone(), spelling.expect("only a legal move is described"))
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

    /// Whether the mover could be taken where it lands for less than it is worth, counting what
    /// it took and one capture in return. `values` is by kind.
    pub fn would_be_lost(&self, mv: Move, values: &[i32]) -> bool {
        let (rules, mut position) = (self.rules(), self.position.clone());
        let Some(landing) = position.landing(rules, mv) else { return false };
        let value = |position: &Position, cell: Cell| match position.piece_at(cell) {
            Some(piece) if rules.is_royal(piece.kind) => i32::MAX / 256,
            piece => piece.map_or(0, |piece| values[piece.kind.index()]),
        };
        let taken: i32 = landing.victims.iter().map(|&cell| value(&position, cell)).sum();
        position.make(rules, mv);
        let Some(cell) = landing.destination.filter(|&cell| position.is_attacked(rules, cell))
        else {
            return false;
        };
        let at_stake = value(&position, cell) - taken;
        captures_of(rules, &mut position, cell).into_iter().any(|(reply, taker)| {
            position.make(rules, reply);
            let retaken =
                taker.filter(|&taker| !captures_of(rules, &mut position, taker).is_empty());
            let returned = retaken.map_or(0, |taker| value(&position, taker));
            position.unmake(rules);
            at_stake - returned > EVEN_TRADE
        })
    }

    fn detail(&self, position: &mut Position, spelling: &Spelling) -> LegalMove {
        let (rules, mv) = (self.rules(), spelling.mv);
        let walk = walk(rules, position, mv);
        LegalMove {
            mv,
            name: spelling.name.clone(),
            san: notation::san(rules, position, &self.turn().spellings, spelling),
            piece: spelling.piece,
            origin: mv.origin(),
            target: spelling.target,
            becomes: mv.becomes(),
            sacrifice: mv.sacrifice(),
            lent: walk.as_ref().is_some_and(|(rule, _)| rule.is_lent()),
            label: label(rules, position, mv, walk.as_ref().map(|&(rule, _)| rule)),
            route: walk.map(|(_, route)| route).unwrap_or_default(),
            effects: effects(rules, position, mv),
        }
    }
}

/// The legal moves that take the piece on a cell, each with where its own piece ends.
fn captures_of(rules: &Rules, position: &mut Position, cell: Cell) -> Vec<(Move, Option<Cell>)> {
    let mut moves = Vec::new();
    if position.is_attacked(rules, cell) {
        position.fast_legal_moves(rules, &mut moves);
    }
    let landings = moves.into_iter().filter_map(|mv| Some((mv, position.landing(rules, mv)?)));
    landings
        .filter(|(_, landing)| landing.victims.contains(&cell))
        .map(|(mv, landing)| (mv, landing.destination))
        .collect()
}

/// The rule behind a move, the piece's own before any that is lent, and the cells that it walks.
fn walk<'r>(rules: &'r Rules, position: &Position, mv: Move) -> Option<(&'r MoveRule, Vec<Cell>)> {
    let (origin, target) = (mv.origin()?, mv.target()?);
    let (wanted, mut ray) = (position.landing(rules, mv)?, mv.ray());
    for rule in position
        .active_rules(rules, origin, position.piece_at(origin)?)
        .sorted_by_key(|rule| rule.is_lent())
    {
        position.landings(rules, rule, origin, |along, landing| {
            ray = ray.or((*landing == wanted).then_some(along.id))
        });
    }
    let ray = rules.table.ray(ray?);
    let steps = rules
        .table
        .steps(ray)
        .iter()
        .take_while_inclusive(|step| step.cell != target || step.stop.is_none());
    let rule = rules.table.rule(ray.rule);
    let is_castling = matches!(rule.action, Action::Castle(_));
    Some((rule, if is_castling { vec![target] } else { steps.map(|step| step.cell).collect() }))
}

fn label(rules: &Rules, position: &Position, mv: Move, rule: Option<&MoveRule>) -> String {
    let Some(rule) = rule else { return if mv == Move::PASS { "Pass" } else { "Drop" }.to_owned() };
    let promotion =
        rule.promotions.iter().find(|p| mv.becomes().is_some_and(|kind| p.kinds.contains(&kind)));
    let words = match (
        mv.becomes().map(|kind| rules.kind(kind)),
        promotion.map(|promotion| promotion.written),
    ) {
        (Some(kind), Some(Written::State)) if kind.facing.is_some() => {
            format!("face {}", kind.state.as_deref().unwrap_or_default())
        }
        (Some(kind), Some(Written::State)) => format!("become {}", kind.title()),
        (Some(kind), Some(Written::Letter | Written::Plus) | None) => {
            format!(
                "promote to {}",
                if kind.facing.is_some() { kind.title() } else { kind.name.clone() }
            )
        }
        _ if mv.ray().is_some() && (rule.name.is_some() || rule.action != Action::Go) => {
            rule.label().to_owned()
        }
        _ if position.captures(rules, mv) => "capture".to_owned(),
        _ => "move".to_owned(),
    };
    notation::capitalised(&words)
}

fn effects(rules: &Rules, position: &mut Position, mv: Move) -> Vec<Effect> {
    let Some(landing) = position.landing(rules, mv) else { return Vec::new() };
    let effect =
        |kind, piece: Piece, cell| Effect { kind, piece: Piece::new(piece.side, piece.kind), cell };
    let before = |kind, cell: Cell| Some(effect(kind, position.piece_at(cell)?, Some(cell)));
    let mut effects =
        landing.victims.iter().filter_map(|&cell| before(EffectKind::Captured, cell)).collect_vec();
    effects
        .extend(landing.displaced.and_then(|(from, to)| before(EffectKind::Displaced(to), from)));
    effects.extend(
        mv.origin()
            .filter(|_| landing.destination.is_none())
            .and_then(|origin| before(EffectKind::Removed, origin)),
    );
    let side = position.side_to_move();
    position.make(rules, mv);
    for &edit in position.last_edits() {
        if let Edit::Change(cell, was, kind) = edit {
            effects.push(effect(EffectKind::Changed(kind), was, Some(cell)));
        }
    }
    // A sacrifice is the last thing that a move does.
    effects.extend(match (mv.sacrifice(), position.last_edits().last()) {
        (Some(Sacrifice::Hand(kind)), _) => {
            Some(effect(EffectKind::Removed, Piece::new(side, kind), None))
        }
        (Some(_), Some(&Edit::Remove(cell, piece))) => {
            Some(effect(EffectKind::Removed, piece, Some(cell)))
        }
        _ => None,
    });
    position.unmake(rules);
    effects
}
