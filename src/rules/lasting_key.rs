//! The hash that is stored with a game, and so must never change.

use super::{Position, State};
use crate::tables::{Rules, key_of, scramble};

impl Position {
    /// As [`Position::key`], but a function of names alone: that one has castling rights, en passant
    /// and spent moves by their places in tables, which is quicker.
    pub fn lasting_key(&self, rules: &Rules) -> u64 {
        let (keys, state) = (&rules.keys, &self.state);
        let rest = State { castling: 0, passant: None, spent: 0, ..*state };
        let mut key = self.pieces_key ^ rest.key(rules);
        let mut add = |tag: u64, fact: u64| key ^= scramble(fact.wrapping_add(tag << 48));
        for (bit, &(side, partner)) in rules.castling.partners.iter().enumerate() {
            if state.castling >> bit & 1 == 1 {
                add(1, keys.side(side) ^ keys.cell(partner));
            }
        }
        if let Some(passant) = state.passant {
            add(2, keys.cell(passant.victim));
            passant.passage(rules).passed.iter().for_each(|&cell| add(3, keys.cell(cell)));
        }
        for (bit, (side, name)) in rules.once.iter().enumerate() {
            if state.spent >> bit & 1 == 1 {
                add(4, keys.side(*side) ^ key_of(name));
            }
        }
        key
    }
}
