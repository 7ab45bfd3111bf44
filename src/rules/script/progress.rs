//! What a scripted game remembers besides its pieces.

use crate::board::{Cell, Side};
use crate::rules::{Position, State};
use crate::tables::script::{MoveType, Script, Turn};
use crate::tables::{Keys, Rules, scramble};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The entry of the turn order, counted from 1, or 0 for the usual one of the side to move.
    pub entry: u16,
    pub chain: Option<Chain>,
    pub last_from: Option<Cell>,
    pub last_to: Option<Cell>,
    /// A bit for each of [`Script::watched`] that the last move brought about.
    pub taken: u32,
}

/// A piece that has made a partial move, and moves again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chain {
    pub cell: Cell,
    pub only: Option<MoveType>,
}

impl Progress {
    pub const START: Progress =
        Progress { entry: 0, chain: None, last_from: None, last_to: None, taken: 0 };

    pub(in crate::rules) fn key(&self, keys: &Keys) -> u64 {
        let cell = |cell: Option<Cell>| cell.map_or(0, |cell| keys.cell(cell));
        let only = self.chain.and_then(|chain| chain.only).map_or(0, |only| u64::from(only.0) + 1);
        let numbers = u64::from(self.taken) << 32 | only << 16 | u64::from(self.entry);
        let cells = [self.chain.map(|chain| chain.cell), self.last_from, self.last_to];
        cells.into_iter().fold(scramble(numbers), |key, next| scramble(key ^ cell(next)))
    }
}

impl State {
    /// The entry of the turn order that is to be played, counted from 0.
    #[inline]
    pub fn entry(&self, script: &Script) -> usize {
        let usual = || script.seat(self.side_to_move).usual_turn;
        usize::from(self.progress.entry).checked_sub(1).or_else(usual).unwrap_or(0)
    }

    pub fn set_entry(&mut self, script: &Script, entry: usize) {
        self.side_to_move = script.turns[entry].player;
        let is_usual = script.seat(self.side_to_move).usual_turn == Some(entry);
        self.progress.entry = if is_usual { 0 } else { entry as u16 + 1 };
    }

    /// Whose pieces are to move. A script's turn order may have one side move another's.
    #[inline]
    pub fn owner_to_move(&self, rules: &Rules) -> Side {
        let script = rules.script.as_ref();
        script.map_or(self.side_to_move, |script| script.turns[self.entry(script)].owner)
    }
}

impl Position {
    #[inline]
    pub fn owner_to_move(&self, rules: &Rules) -> Side {
        self.state.owner_to_move(rules)
    }

    #[inline]
    pub(super) fn scripted_turn<'s>(&self, script: &'s Script) -> &'s Turn {
        &script.turns[self.state.entry(script)]
    }

    /// The one type of move that may be played now, if there is such a limit.
    pub(super) fn move_type_due(&self, script: &Script) -> Option<MoveType> {
        self.state.progress.chain.and_then(|chain| chain.only).or(self.scripted_turn(script).only)
    }
}
