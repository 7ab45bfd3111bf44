//! All of a position but its pieces.

use std::num::NonZeroU16;

use super::Progress;
use crate::board::{Cell, MAX_SIDES, Side};
use crate::tables::{KindId, Passage, Rules, scramble};

/// The counts of turns and of quiet plies stop here, so that a FEN can always be read back.
pub const MAX_COUNT: u32 = 1_000_000;

/// A count of turns or of quiet plies, one higher if it `rises`.
#[inline]
pub(super) fn counted_on(count: u32, rises: bool) -> u32 {
    (count + u32::from(rises)).min(MAX_COUNT)
}

/// Whose turn it is, and what the rules remember of earlier moves.
/// A field that no rule of the game reads keeps its starting value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub side_to_move: Side,
    /// The move points that it has used in this turn.
    pub points_spent: u8,
    /// By side: the pieces that it has lost, under decimation.
    pub losses: [u16; MAX_SIDES],
    /// By side: the checks that it has given, as far as the rules count them.
    pub checks: [u8; 2],
    /// A bit for each of [`Rules::castling`]'s partners.
    pub castling: u64,
    /// A bit for each of [`Rules::gates`] that has not been left. Like the counters, they do not
    /// tell two positions apart.
    pub gates: u64,
    /// Kept only while some legal move can take en passant.
    pub passant: Option<Passant>,
    /// Two cells, lowest first, whose pieces may not swap on this move.
    pub swap_ban: Option<(Cell, Cell)>,
    /// By side: where its last move ended.
    pub last_cell: [Option<Cell>; MAX_SIDES],
    pub last_kind: Option<KindId>,
    /// A bit for each of [`Rules::once`] that has been played.
    pub spent: u32,
    /// How many of the last plies were passes.
    pub passes: u8,
    /// Turns of one side or another since the count towards the move limit began afresh.
    pub quiet_plies: u32,
    /// While a count runs, `quiet_plies` is that count, and the game is drawn once it passes this.
    pub count_limit: Option<NonZeroU16>,
    /// The full-move number, from 1. It rises after the last side's move.
    pub turn: u32,
    /// Where a scripted game, or a chain of captures, has got to.
    pub progress: Progress,
}

/// A piece that may be taken en passant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passant {
    pub victim: Cell,
    /// Which of the passages that end on the victim's cell it came by.
    pub index: u16,
}

impl Passant {
    pub fn passage(self, rules: &Rules) -> &Passage {
        &rules.passages[self.victim.index()][usize::from(self.index)]
    }
}

impl State {
    pub const START: State = State {
        side_to_move: Side::FIRST,
        points_spent: 0,
        losses: [0; MAX_SIDES],
        checks: [0; 2],
        castling: 0,
        gates: 0,
        count_limit: None,
        passant: None,
        swap_ban: None,
        last_cell: [None; MAX_SIDES],
        last_kind: None,
        spent: 0,
        passes: 0,
        quiet_plies: 0,
        turn: 1,
        progress: Progress::START,
    };

    /// How many move points the side to move has left in this turn.
    #[inline]
    pub fn points_left(&self, rules: &Rules) -> u8 {
        self.turn_length(rules).saturating_sub(self.points_spent)
    }

    /// How many move points this turn has in all.
    #[inline]
    pub fn turn_length(&self, rules: &Rules) -> u8 {
        let Some(series) = rules.series else { return rules.move_points };
        let turns = 2 * self.turn.saturating_sub(1) + self.side_to_move.index() as u32;
        let Some(later) = turns.checked_sub(1 + series.opener.index() as u32) else {
            return series.first;
        };
        (u32::from(series.moves) + later * u32::from(series.growth)).min(u8::MAX.into()) as u8
    }

    /// How many quiet plies draw the game, by a count that is running or else by the move limit.
    #[inline]
    pub fn quiet_limit(&self, rules: &Rules) -> Option<u32> {
        let count = self.count_limit.map(|limit| limit.get().into());
        count.or(rules.endings.move_limit.as_ref().map(|limit| limit.plies.max(1)))
    }

    /// Whether the side to move has moved already in this turn.
    pub fn is_mid_turn(&self) -> bool {
        self.points_spent > 0 || self.progress.chain.is_some()
    }

    /// Forgets everything that follows from the last move.
    pub fn forget_last_move(&mut self) {
        let State { passant, swap_ban, last_cell, last_kind, passes, .. } = State::START;
        let progress = Progress { entry: self.progress.entry, ..Progress::START };
        *self = State { passant, swap_ban, last_cell, last_kind, passes, progress, ..*self };
        self.count_limit = None;
    }

    /// The state's share of the hash: all that tells two positions apart, so not the counters.
    #[inline(always)]
    pub(super) fn key(&self, rules: &Rules) -> u64 {
        let keys = &rules.keys;
        let mut key = keys.side(self.side_to_move) ^ self.castling.wrapping_mul(CASTLING_KEY);
        // Each fact has a tag, so that one cell in two roles does not cancel itself.
        let mut add = |tag: u64, fact: u64| key ^= scramble(fact.wrapping_add(tag << 56));
        if let Some(passant) = self.passant {
            add(1, keys.cell(passant.victim) ^ u64::from(passant.index));
        }
        if let Some((low, high)) = self.swap_ban {
            add(2, keys.cell(low) ^ keys.cell(high));
        }
        if let Some(kind) = self.last_kind {
            add(3, keys.kind(kind));
        }
        if self.spent != 0 || self.passes != 0 {
            add(4, u64::from(self.spent) << 8 | u64::from(self.passes));
        }
        if let Some(follow_up) = &rules.follow_up {
            add(5, u64::from(self.turn % follow_up.every));
        }
        if self.points_spent != 0 {
            add(6, self.points_spent.into());
        }
        if rules.series.is_some() {
            add(11, self.turn_length(rules).into());
        }
        if self.checks != [0; 2] {
            add(10, u16::from_le_bytes(self.checks).into());
        }
        if rules.script.is_some() || self.progress.chain.is_some() {
            add(9, self.progress.key(keys));
        } else if rules.traits.reads_last_cell || rules.victory.is_some() {
            for side in rules.sides() {
                let (cell, losses) = (self.last_cell[side.index()], self.losses[side.index()]);
                cell.inspect(|&cell| add(7, keys.side(side) ^ keys.cell(cell)));
                if losses != 0 {
                    add(8, keys.side(side) ^ u64::from(losses));
                }
            }
        }
        key
    }
}

/// Odd, so that every set of rights has a key of its own.
const CASTLING_KEY: u64 = 0xd6e8_feb8_6659_fd93;
