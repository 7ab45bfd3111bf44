//! Which moves to try first. Alpha-beta is only as quick as this guess is good.

use super::MAX_PLY;
use super::gain::gain;
use crate::board::Cell;
use crate::opponent::knowledge::{PieceMap, Role};
use crate::opponent::scoring::Scorer;
use crate::rules::{Move, Position};
use crate::tables::{Piece, Rules};

/// The most that a move's record can count for, either way.
const MAX_HISTORY: i32 = 1_000;
/// Pieces that differ by no more than this are traded evenly, as a bishop for a knight.
const EVEN_TRADE: i32 = 50;

/// The classes of move, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Best when this position was last searched.
    Remembered,
    /// Captures or promotes, and looks to lose nothing by it.
    Gaining,
    /// A quiet move that refuted another move at this ply.
    Killer,
    Quiet,
    /// Looks to lose more than it wins, or to pay more than it need.
    Losing,
}

/// A move with its place in the queue. The least comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked {
    pub class: Class,
    doubt: i32,
    pub mv: Move,
    /// The material that it wins at once.
    pub gain: i32,
}

/// What the search has learnt about quiet moves.
pub struct Ordering {
    /// By ply.
    killers: [[Option<Move>; 2]; MAX_PLY],
    /// How well putting a piece on a cell has done.
    history: PieceMap<i32>,
}

impl Ordering {
    pub fn new(rules: &Rules) -> Ordering {
        Ordering { killers: [[None; 2]; MAX_PLY], history: PieceMap::new(rules) }
    }

    /// Ranks a move of the position that was scored last.
    #[inline]
    pub fn rank(
        &self,
        rules: &Rules,
        scorer: &Scorer<'_>,
        position: &Position,
        mv: Move,
        ply: usize,
    ) -> Ranked {
        let Some((piece, target)) = arrival(position, mv) else {
            return Ranked { class: Class::Quiet, doubt: 0, mv, gain: 0 };
        };
        let (knowledge, gain) =
            (scorer.knowledge, gain(rules, scorer.knowledge, position, mv, piece));
        let profile = knowledge.of(piece.kind);
        let is_safe =
            rules.kind(piece.kind).immune || profile.role == Role::Royal && rules.royalty.check;
        let risk = if is_safe {
            0
        } else {
            scorer.survey.loss_on_arrival(target, piece.side, profile.stake)
        };
        let (class, promise) = if gain > 0 {
            // Most valuable victim first, and of its takers the least valuable.
            let class = if risk > gain + EVEN_TRADE { Class::Losing } else { Class::Gaining };
            (class, gain - profile.value / 16)
        } else if self.killers[ply].contains(&Some(mv)) {
            (Class::Killer, 0)
        } else {
            let before = mv.origin().and_then(|cell| Some((position.piece_at(cell)?, cell)));
            let placed = knowledge.placement[(piece, target)]
                - before.map_or(0, |before| knowledge.placement[before]);
            (Class::Quiet, self.history[(piece, target)] + placed + 4 * gain - risk / 4)
        };
        Ranked { class, doubt: -promise, mv, gain }
    }

    /// Notes that a quiet move refuted the last one, after the others `tried` had failed to.
    pub fn reward(
        &mut self,
        position: &Position,
        mv: Move,
        tried: &[Move],
        depth: i32,
        ply: usize,
    ) {
        let killers = &mut self.killers[ply];
        if killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
        let bonus = (8 * depth * depth).min(MAX_HISTORY / 2);
        for (mv, change) in tried.iter().map(|&failed| (failed, -bonus)).chain([(mv, bonus)]) {
            if let Some(arrival) = arrival(position, mv) {
                // The nearer a record is to its limit, the less it moves that way.
                let record = &mut self.history[arrival];
                *record += change - *record * bonus / MAX_HISTORY;
            }
        }
    }
}

/// Whether two moves are the same but for the piece that each gives up.
pub fn differ_only_in_sacrifice(one: Move, other: Move) -> bool {
    let act =
        |mv: Move| (mv.origin(), mv.target(), mv.becomes(), mv.dropped(), mv.sacrifice().is_some());
    one.sacrifice().is_some() && act(one) == act(other)
}

/// Of the ways to pay for one move, which are generated together, sends all but the cheapest to the
/// back of the queue. Otherwise they would crowd out every other move.
pub fn defer_dearer_sacrifices(queue: &mut [Ranked]) {
    for ways in queue.chunk_by_mut(|one, other| differ_only_in_sacrifice(one.mv, other.mv)) {
        ways.sort_unstable();
        let dearer = ways[1..].iter_mut().filter(|way| way.class == Class::Quiet);
        dearer.for_each(|way| way.class = Class::Losing);
    }
}

/// The piece that a move puts down, and where.
#[inline]
fn arrival(position: &Position, mv: Move) -> Option<(Piece, Cell)> {
    let moved = || Some(position.piece_at(mv.origin()?)?.kind);
    let kind = mv.becomes().or(mv.dropped()).or_else(moved)?;
    Some((Piece::new(position.side_to_move(), kind), mv.target()?))
}
