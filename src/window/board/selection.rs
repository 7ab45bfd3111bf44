//! Making up a move from clicks: a piece, a destination, and then perhaps a choice and a follow-up.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::board::{Cell, Side};
use crate::rules::{Move, Pick};
use crate::session::{Game, LegalMove};
use crate::tables::{KindId, Rules, Source};

/// Somewhere that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Cell(Cell),
    /// A kind of piece in a side's tray.
    Hand(Side, KindId),
}

impl Spot {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Spot::Cell(cell) => Some(cell),
            Spot::Hand(..) => None,
        }
    }
}

/// How much of a move has been given. Each stage holds the legal moves that are still possible.
#[derive(Clone, Debug, Default)]
pub enum Selection {
    #[default]
    Idle,
    /// A piece has been picked up.
    Holding { from: Spot, moves: Vec<LegalMove> },
    /// Several moves share both squares, or the piece acts where it stands. The moves of one
    /// option differ only in their follow-up.
    Choosing { from: Spot, target: Cell, options: Vec<Vec<LegalMove>> },
    /// The piece's move is settled, and its follow-up is wanted.
    FollowingUp { moves: Vec<LegalMove> },
}

/// What came of a click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// The selection moved on, or stayed as it was, and says itself what it wants next.
    Continue,
    /// The click was on an empty cell or an enemy, with nothing held.
    NotYours(Spot),
    /// The piece has no legal move. It is held all the same, so that the move meant for it can
    /// be refused with its own reason.
    Stuck(Spot),
    Cancelled,
    /// The piece may not go there.
    Refused(Spot, Cell),
    /// The follow-up does not offer that.
    NotOffered,
    Play(Move),
}

impl Selection {
    /// Takes a click. `legal` is all the legal moves of `game`.
    pub fn click(&mut self, spot: Spot, game: &Game, legal: &[LegalMove]) -> Step {
        match std::mem::take(self) {
            Selection::Idle => self.pick_up(spot, game, legal),
            Selection::Holding { from, moves } => {
                let arriving =
                    moves.into_iter().filter(|mv| mv.target.map(Spot::Cell) == Some(spot));
                match (spot, arriving.collect_vec()) {
                    (Spot::Cell(target), moves) if !moves.is_empty() => {
                        self.arrive(from, target, moves)
                    }
                    _ if spot == from => Step::Cancelled,
                    (Spot::Cell(target), _) if !is_movers(spot, game) => {
                        Step::Refused(from, target)
                    }
                    _ => self.pick_up(spot, game, legal),
                }
            }
            Selection::Choosing { .. } => Step::Cancelled,
            Selection::FollowingUp { moves } => self.follow_up(spot, game.rules(), moves),
        }
    }

    /// A pick may need two clicks, on its cell and in the hand. A click on the piece that moved
    /// declines a follow-up that is optional.
    fn follow_up(&mut self, spot: Spot, rules: &Rules, mut moves: Vec<LegalMove>) -> Step {
        let is_named = |mv: &LegalMove| picked(rules, mv).contains(&spot);
        let declines =
            |mv: &&LegalMove| mv.pick.is_none() && mv.target.map(Spot::Cell) == Some(spot);
        let step = match moves.iter().filter(|mv| is_named(mv)).at_most_one() {
            Ok(Some(mv)) => return Step::Play(mv.mv),
            Ok(None) => match moves.iter().find(declines) {
                Some(mv) => return Step::Play(mv.mv),
                None => Step::NotOffered,
            },
            Err(_) => Step::Continue,
        };
        moves.retain(|mv| step == Step::NotOffered || mv.pick.is_none() || is_named(mv));
        *self = Selection::FollowingUp { moves };
        step
    }

    /// The move without its follow-up, if that is optional.
    pub fn declined(&self) -> Option<&LegalMove> {
        let Selection::FollowingUp { moves } = self else { return None };
        moves.iter().find(|mv| mv.pick.is_none())
    }

    /// Takes one of the options on offer.
    pub fn choose(&mut self, option: usize) -> Step {
        match self {
            Selection::Choosing { options, .. } if option < options.len() => {
                let moves = options.swap_remove(option);
                self.settle(moves)
            }
            _ => Step::Continue,
        }
    }

    /// Puts the piece back.
    pub fn cancel(&mut self) -> Step {
        match std::mem::take(self) {
            Selection::Idle => Step::Continue,
            _ => Step::Cancelled,
        }
    }

    /// The piece in hand while its destination is wanted.
    pub fn held(&self) -> Option<Spot> {
        match self {
            Selection::Holding { from, .. } => Some(*from),
            _ => None,
        }
    }

    fn pick_up(&mut self, from: Spot, game: &Game, legal: &[LegalMove]) -> Step {
        let is_its =
            |mv: &&LegalMove| source(game.rules(), mv) == Some(from) || spawns(game, from, mv);
        let moves = legal.iter().filter(is_its).cloned().collect_vec();
        if moves.is_empty()
            && let Some(step) = self.drop_on(from, game, legal)
        {
            return step;
        }
        let step = match moves.is_empty() {
            false => Step::Continue,
            true if is_movers(from, game) => Step::Stuck(from),
            true => return Step::NotYours(from),
        };
        *self = Selection::Holding { from, moves };
        step
    }

    /// A click on a cell is enough for a drop that comes from no tray, or when there are only drops.
    /// In a scripted game, if pieces could be moved instead, it may have been a slip, so the drop is
    /// only offered.
    fn drop_on(&mut self, spot: Spot, game: &Game, legal: &[LegalMove]) -> Option<Step> {
        let (target, is_scripted) = (spot.cell()?, game.rules().script.is_some());
        let only_drops = legal.iter().all(|mv| mv.origin.is_none());
        let drops = legal.iter().filter(|mv| {
            mv.origin.is_none()
                && mv.target == Some(target)
                && (is_scripted || only_drops || is_supplied(game, mv))
        });
        let mut options = options(drops.cloned());
        let from = source(game.rules(), &options.first()?[0])?;
        if options.len() == 1 && (!is_scripted || only_drops) {
            return Some(self.settle(options.swap_remove(0)));
        }
        *self = Selection::Choosing { from, target, options };
        Some(Step::Continue)
    }

    fn arrive(&mut self, from: Spot, target: Cell, moves: Vec<LegalMove>) -> Step {
        let mut options = options(moves);
        // A second click on a piece usually means "put it back", so acting in place always asks.
        if options.len() == 1 && from != Spot::Cell(target) {
            return self.settle(options.swap_remove(0));
        }
        *self = Selection::Choosing { from, target, options };
        Step::Continue
    }

    fn settle(&mut self, moves: Vec<LegalMove>) -> Step {
        if moves.iter().all(|mv| mv.pick.is_none()) {
            *self = Selection::Idle;
            return Step::Play(moves[0].mv);
        }
        *self = Selection::FollowingUp { moves };
        Step::Continue
    }
}

/// Where a move's piece is picked up. A pass has no such place.
pub fn source(rules: &Rules, mv: &LegalMove) -> Option<Spot> {
    let piece = mv.piece?;
    Some(mv.origin.map_or(Spot::Hand(piece.side, rules.held_as(piece.kind)), Spot::Cell))
}

/// Where a move's follow-up is clicked.
pub fn picked(rules: &Rules, mv: &LegalMove) -> impl Iterator<Item = Spot> + use<> {
    let in_hand = match mv.pick {
        Some(Pick::Discard(kind)) => Some(kind),
        Some(Pick::Put(kind, _)) => rules
            .follow_up
            .as_ref()
            .and_then(|it| it.puts_from(Source::Hand).first())
            .and(Some(kind)),
        _ => None,
    };
    let in_hand = mv.piece.zip(in_hand).map(|(piece, kind)| Spot::Hand(piece.side, kind));
    mv.pick.and_then(Pick::cell).map(Spot::Cell).into_iter().chain(in_hand)
}

/// The moves in groups that differ only in their follow-up.
fn options(moves: impl IntoIterator<Item = LegalMove>) -> Vec<Vec<LegalMove>> {
    let mut options: IndexMap<Move, Vec<LegalMove>> = IndexMap::new();
    for mv in moves {
        options.entry(mv.mv.without_follow_up()).or_default().push(mv);
    }
    options.into_values().collect()
}

fn is_supplied(game: &Game, mv: &LegalMove) -> bool {
    mv.mv.dropped().is_some_and(|kind| game.rules().kind(kind).dropping.from_supply)
}

/// Whether a move takes from the supply the like of the piece at a spot, and puts it right beside
/// that piece. It is then offered among that piece's moves.
fn spawns(game: &Game, spot: Spot, mv: &LegalMove) -> bool {
    let Some(((cell, target), new)) = spot.cell().zip(mv.target).zip(mv.piece) else {
        return false;
    };
    is_supplied(game, mv)
        && game
            .position()
            .piece_at(cell)
            .is_some_and(|it| (it.side, it.kind) == (new.side, new.kind))
        && game.rules().board.distance(cell, target) == 1
}

fn is_movers(spot: Spot, game: &Game) -> bool {
    let owner = match spot {
        Spot::Cell(cell) => {
            let piece = game.position().piece_at(cell);
            piece.filter(|it| !game.rules().kind(it.kind).neutral).map(|piece| piece.side)
        }
        Spot::Hand(side, _) => Some(side),
    };
    owner == Some(game.position().owner_to_move(game.rules()))
}
