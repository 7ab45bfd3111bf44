//! What the person at the board is doing: looking back, pointing, holding a piece, typing a move.

mod cursor;
mod destination;
mod history;
mod premove;
mod standing;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use self::destination::destinations;
pub use self::destination::{Arrival, Deed, Destination};
pub use self::history::History;
pub use self::premove::Premove;
pub use self::standing::{Coaching, EasierSet, Edition, Liking, Standing, Subject};
use super::selection::{Selection, Spot, Step};
use super::status::{self, Remark};
use crate::board::{Cell, Side};
use crate::rules::{Move, Setup};
use crate::session::{Analysis, Game, LegalMove, Moment, NodeId, Review, Snapshot, Tree};
use crate::tables::{KindId, Piece, Rules};

/// The game as last reported, and everything about it that is not yet in the database.
pub struct BoardState {
    pub snapshot: Arc<Snapshot>,
    pub tree: Arc<Tree>,
    pub history: History,
    pub standing: Standing,
    /// What practice has to say of the position, in the place of the usual words.
    pub coaching: Option<Coaching>,
    pub review: Arc<Review>,
    /// Each changes with the snapshot's revision, and the second with the review too.
    seating: Edition,
    edition: Edition,
    /// What may be tried in the position on show, unless the game in play goes on from there.
    moves_to_try: Vec<LegalMove>,
    /// What the review would have played there, where the game went wrong.
    better: Option<LegalMove>,
    values: Arc<[i32]>,
    /// The cursor in the tree, and its position.
    shown: (NodeId, Moment),
    /// The moves as the game's own players write them, if that is wanted.
    names: Arc<HashMap<NodeId, String>>,
    pub selection: Selection,
    /// Where the held piece can go.
    pub destinations: Vec<Destination>,
    pub premove: Option<Premove>,
    /// What the pointer or the keyboard's cursor is on.
    pub pointed: Option<Spot>,
    /// The option of a picker that Enter would take.
    pub option: usize,
    pub typed: String,
    pub liking: Liking,
    pub remark: Option<Remark>,
    /// What the computer has said of the position on show.
    pub hint: Option<LegalMove>,
    /// An outside engine may have failed.
    pub analysis: Option<Result<Analysis, String>>,
}

/// Why a piece may not move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Restraint {
    /// For as long as an enemy stands near.
    Frozen,
    /// For one turn, by the piece that has just moved.
    Held,
}

impl BoardState {
    pub fn new(snapshot: Arc<Snapshot>, values: Arc<[i32]>) -> BoardState {
        let tree = Arc::new(Tree::of(&snapshot));
        let mut state = BoardState {
            shown: (tree.present(), snapshot.present()),
            names: Arc::default(),
            snapshot,
            tree,
            history: History::default(),
            standing: Standing::InPlay,
            coaching: None,
            review: Arc::default(),
            seating: Edition::next(),
            edition: Edition::next(),
            moves_to_try: Vec::new(),
            better: None,
            values,
            selection: Selection::Idle,
            destinations: Vec::new(),
            premove: None,
            pointed: None,
            option: 0,
            typed: String::new(),
            liking: Liking::default(),
            remark: None,
            hint: None,
            analysis: None,
        };
        state.study();
        state
    }

    /// Takes a newer snapshot of the game in play. Whatever was in hand belongs to the old position.
    /// Gives the premove, if its turn has come and it is legal.
    pub fn update(&mut self, snapshot: Arc<Snapshot>) -> Option<Move> {
        if snapshot.revision == self.snapshot.revision {
            self.snapshot = snapshot;
            return None;
        }
        let old = std::mem::replace(self, BoardState::new(snapshot, Arc::clone(&self.values)));
        self.review = Arc::clone(&old.review);
        self.set_liking(old.liking);
        if old.is_looking_back() && self.snapshot.log.len() >= old.snapshot.log.len() {
            self.follow_path(&old.path());
        }
        (self.pointed, self.history) = (old.pointed, old.history);
        // A piece that has made a partial move stays in hand.
        let going_on = self.snapshot.setup.state.progress.chain.map(|chain| Spot::Cell(chain.cell));
        let mv = match going_on.filter(|_| self.is_live() && self.may_move()) {
            Some(spot) => self.click(spot).and(None),
            None => self.take_up(old.premove),
        };
        self.typed = old.typed;
        mv
    }

    pub fn rules(&self) -> &Rules {
        self.snapshot.rules()
    }

    /// The position on show.
    pub fn moment(&self) -> &Moment {
        &self.shown.1
    }

    /// What advice on the position on show is about.
    pub fn subject(&self) -> Subject {
        Subject { revision: self.snapshot.revision, seating: self.seating, node: self.node() }
    }

    /// The move that a hint, the analysis or the review recommends.
    pub fn recommended(&self) -> Option<&LegalMove> {
        let analysed =
            self.analysis.as_ref().and_then(|it| it.as_ref().ok()?.lines.first()?.moves.first());
        analysed.or(self.hint.as_ref()).or(self.better.as_ref())
    }

    /// The position on show, if it can be played.
    pub fn game(&self) -> Option<&Game> {
        self.moment().game.as_ref()
    }

    /// What may be played, or tried, in the position on show.
    pub fn legal_moves(&self) -> &[LegalMove] {
        if self.is_live() { self.snapshot.legal_moves() } else { &self.moves_to_try }
    }

    /// Whether the game in play goes on from the position on show.
    pub fn is_live(&self) -> bool {
        self.standing == Standing::InPlay
            && !self.is_looking_back()
            && self.snapshot.outcome().is_none()
    }

    /// Whether a person is to move in the position on show.
    pub fn may_move(&self) -> bool {
        let is_persons = self.snapshot.player(self.moment().setup.side_to_move()).is_person();
        !self.legal_moves().is_empty() && (is_persons || !self.is_live())
    }

    /// Takes a click, and gives the move if that completes one.
    pub fn click(&mut self, spot: Spot) -> Option<Move> {
        self.typed.clear();
        let mut selection = std::mem::replace(&mut self.selection, Selection::Idle);
        let game = self.game().filter(|_| self.may_move());
        let step = game.map(|game| selection.click(spot, game, self.legal_moves()));
        self.selection = selection;
        let Some(step) = step else {
            self.click_out_of_turn(spot);
            return None;
        };
        self.follow(step)
    }

    /// Ends a drag. Unlike a click, letting go over another of one's own pieces does not pick it up.
    pub fn let_go(&mut self, target: Cell) -> Option<Move> {
        let from = self.selection.held()?;
        if self.destinations.iter().any(|to| to.cell == target) {
            return self.click(Spot::Cell(target));
        }
        self.selection.cancel();
        self.follow(Step::Refused(from, target))
    }

    /// Takes one of a picker's options.
    pub fn choose(&mut self, option: usize) -> Option<Move> {
        let step = self.selection.choose(option);
        self.follow(step)
    }

    /// Gives the move that has been typed, or says why there is none.
    pub fn enter_typed(&mut self) -> Option<Move> {
        let typed = std::mem::take(&mut self.typed);
        if !self.may_move() {
            self.remark = status::out_of_turn(self);
            return None;
        }
        let found = self.game()?.find_playing_on(&typed);
        self.remark = found.as_ref().err().map(|error| Remark::error(error.to_string()));
        found.ok()
    }

    pub fn cancel(&mut self) {
        self.premove = None;
        self.typed.clear();
        let step = self.selection.cancel();
        self.follow(step);
    }

    /// The pass, or the end of the turn, if a person may play it.
    pub fn pass(&self) -> Option<&LegalMove> {
        let passes = self.legal_moves().iter().find(|mv| mv.piece.is_none());
        passes.filter(|_| self.may_move())
    }

    /// The piece at a spot of the position on show.
    pub fn piece_at(&self, spot: Spot) -> Option<Piece> {
        match spot {
            Spot::Cell(cell) => self.moment().setup.cells[cell.index()],
            Spot::Hand(side, kind) => Some(Piece::new(side, kind)),
        }
    }

    /// What keeps the piece on a cell of the position on show from moving. A hold that lasts until
    /// its caster's next move means nothing once that move is due.
    pub fn restraint(&self, cell: Cell) -> Option<Restraint> {
        let (rules, moment) = (self.rules(), self.moment());
        let (game, piece) = (moment.game.as_ref()?, moment.setup.piece_at(cell)?);
        let is_to_move = piece.side == moment.setup.side_to_move();
        let mut auras =
            rules.freezing.iter().filter(|&&aura| is_to_move || !rules.aura(aura).after_moving);
        let aura =
            auras.find(|&&aura| game.position().caster(rules, aura, cell, piece).is_some())?;
        Some(if rules.aura(*aura).after_moving { Restraint::Held } else { Restraint::Frozen })
    }

    /// By how much a side's pieces, with those in hand, are worth more than any other side's.
    pub fn material_lead(&self, side: Side) -> i32 {
        let (rules, setup) = (self.rules(), &self.moment().setup);
        let value = |kind: KindId| {
            if rules.is_royal(kind) { 0 } else { i64::from(self.values[kind.index()]) }
        };
        let material = |side| {
            let own = setup.pieces().filter(|(_, piece)| piece.side == side);
            let held = rules.kinds().map(|kind| value(kind) * i64::from(setup.hand(side, kind)));
            own.map(|(_, piece)| value(piece.kind)).chain(held).sum::<i64>()
        };
        let rivals = rules.players().filter(|&other| !rules.are_allied(side, other));
        rivals.map(material).max().map_or(0, |most| (material(side) - most).clamp(0, 99_900) as i32)
    }

    /// A side's royal piece, or failing that its most valuable.
    pub fn leader(&self, setup: &Setup, side: Side) -> Option<(Cell, Piece)> {
        let rank =
            |piece: Piece| (self.rules().is_royal(piece.kind), self.values[piece.kind.index()]);
        setup.pieces().filter(|(_, piece)| piece.side == side).max_by_key(|&(_, piece)| rank(piece))
    }

    /// The piece that the card is about: the one pointed at, or in hand, or last moved, or else the
    /// leader of the side to move.
    pub fn studied(&self) -> Option<(Spot, Piece)> {
        let moment = self.moment();
        let in_hand = match &self.selection {
            Selection::Holding { from, .. } | Selection::Choosing { from, .. } => Some(*from),
            _ => None,
        };
        let moved = moment.last_move().and_then(|mv| mv.destination);
        let leader = self.leader(&moment.setup, moment.setup.side_to_move()).map(|(cell, _)| cell);
        let spots = [self.pointed, in_hand, moved.map(Spot::Cell), leader.map(Spot::Cell)];
        spots.into_iter().flatten().find_map(|spot| Some((spot, self.piece_at(spot)?)))
    }

    /// The moves whose effects are on show: those to the cell pointed at, or the option in view.
    pub fn previewed(&self) -> Vec<&LegalMove> {
        match &self.selection {
            Selection::Holding { from, moves } if self.pointed != Some(*from) => {
                moves.iter().filter(|mv| mv.target.map(Spot::Cell) == self.pointed).collect()
            }
            Selection::Choosing { options, .. } => {
                options.get(self.option).map(|moves| &moves[0]).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// The pieces to draw. While a follow-up is wanted, the move before it is shown as made.
    pub fn pieces(&self) -> Vec<Option<Piece>> {
        match (&self.selection, self.game()) {
            (Selection::FollowingUp { moves }, Some(game)) => {
                game.before_follow_up(moves[0].mv).cells
            }
            _ => self.moment().setup.cells.clone(),
        }
    }

    /// Goes without a follow-up that is optional.
    pub fn decline(&mut self) -> Option<Move> {
        let mv = self.selection.declined()?.mv;
        self.selection.cancel();
        self.follow(Step::Play(mv))
    }

    fn follow(&mut self, step: Step) -> Option<Move> {
        self.remark = status::remark_on(step, self);
        self.option = 0;
        self.destinations = match (&self.selection, self.game()) {
            (Selection::Holding { moves, .. }, Some(game)) => {
                destinations(moves, game, Some(&*self.values).filter(|_| self.liking.shows_danger))
            }
            _ => Vec::new(),
        };
        if let Selection::Choosing { options, .. } = &mut self.selection {
            let worth = |mv: &LegalMove| mv.becomes.map(|kind| self.values[kind.index()]);
            // A promotion is nearly always wanted, and a transform only now and then.
            options.sort_by_key(|moves| (moves[0].transforms, Reverse(worth(&moves[0]))));
        }
        if let Step::Play(mv) = step { Some(mv) } else { None }
    }
}

#[cfg(test)]
mod tests;
