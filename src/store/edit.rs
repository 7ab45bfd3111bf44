//! Reading what other programs have written to `board`, `square`, `hand` and `position`.
//!
//! Triggers note each write in `outside_edit`. They can be dropped, so every value is also checked
//! here and compared with the position that the log ends on.

use std::collections::{HashMap, HashSet};

use super::board::{OPEN, cell_text};
use super::rule_tables::hand_pieces;
use super::{Result, Tables, any_text};
use crate::board::Cell;
use crate::notation::{read_fen, write_fen};
use crate::rules::{MAX_IN_HAND, Setup};
use crate::tables::Rules;

/// Another program's writes to the position.
pub struct Edit {
    /// The position that they set up, or why they cannot be read as one.
    pub setup: std::result::Result<Setup, String>,
    /// Whether the triggers saw them, and so have paused the computer.
    pub announced: bool,
}

/// The writable tables as they stand.
struct Written {
    noted: HashSet<String>,
    fen: String,
    side_to_move: String,
    /// `None` if the table has lost its shape, and says nothing about the position.
    board: Option<Vec<Vec<Option<String>>>>,
    /// By square, for the pieces that may be wounded.
    health: HashMap<String, String>,
    /// By cell text.
    hands: HashMap<String, Option<String>>,
}

impl Tables<'_> {
    /// How the tables differ from `logged`, the position that the log ends on.
    pub fn outside_edit(&self, rules: &Rules, logged: &Setup) -> Result<Option<Edit>> {
        let position = self.select_one("SELECT fen, side_to_move FROM position", [], |row| {
            Ok(any_text(row, 0)?.zip(any_text(row, 1)?))
        })?;
        let Some((fen, side_to_move)) = position.flatten() else { return Ok(None) };
        let written = Written {
            noted: self.select("SELECT place FROM outside_edit", [], |row| {
                Ok(any_text(row, 0)?.unwrap_or_default())
            })?,
            fen,
            side_to_move,
            board: self.read_board(&rules.board)?,
            health: self.read_health()?,
            hands: self.select("SELECT side || ' ' || piece, count FROM hand", [], |row| {
                Ok((any_text(row, 0)?.unwrap_or_default(), any_text(row, 1)?))
            })?,
        };
        let setup = written.applied_to(rules, logged);
        let announced = !written.noted.is_empty();
        let is_the_same =
            setup.as_ref().is_ok_and(|setup| write_fen(rules, setup) == write_fen(rules, logged));
        Ok((announced || !is_the_same).then_some(Edit { setup, announced }))
    }
}

impl Written {
    fn applied_to(&self, rules: &Rules, logged: &Setup) -> std::result::Result<Setup, String> {
        let mut setup = logged.clone();
        if self.counts("fen", self.fen != write_fen(rules, logged)) {
            setup = read_fen(rules, &self.fen)
                .map_err(|error| format!("position.fen cannot be read: {error}"))?;
        }
        if self.counts("side_to_move", self.side_to_move != rules.side(logged.side_to_move()).code)
        {
            let side = rules.side_by_code(&self.side_to_move);
            setup.set_side_to_move(
                side.ok_or_else(|| format!("'{}' is no side of this game", self.side_to_move))?,
            );
        }
        self.apply_board(rules, logged, &mut setup)?;
        self.apply_hands(rules, logged, &mut setup)?;
        Ok(setup)
    }

    /// A write counts if a trigger noted it, or if it differs from the log and no FEN came after it.
    fn counts(&self, place: &str, differs: bool) -> bool {
        self.noted.contains(place) || differs && !self.noted.contains("fen")
    }

    fn apply_board(
        &self,
        rules: &Rules,
        logged: &Setup,
        setup: &mut Setup,
    ) -> std::result::Result<(), String> {
        let Some(texts) = &self.board else { return Ok(()) };
        for cell in rules.board.cells() {
            let (file, rank) = rules.board.place(cell);
            let (square, text) =
                (rules.board.name(cell), texts[rank][file].as_deref().unwrap_or("NULL"));
            if self.counts(square, text != cell_text(rules, logged.piece_at(cell))) {
                let piece = rules.piece_by_text(text);
                if piece.is_none() && text != OPEN {
                    return Err(format!(
                        "{square} was set to {text}, which is no piece of this game"
                    ));
                }
                setup.set_cell(rules, cell, piece);
                // The cell may have been emptied and given its old text again.
                if let Some(piece) = piece {
                    setup.set_health(rules, cell, rules.kind(piece.kind).stats.health);
                }
            }
            if let Some(health) = self.health.get(square)
                && self.noted.contains(&format!("{square} health"))
            {
                set_health(rules, setup, cell, health)?;
            }
        }
        Ok(())
    }

    fn apply_hands(
        &self,
        rules: &Rules,
        logged: &Setup,
        setup: &mut Setup,
    ) -> std::result::Result<(), String> {
        for piece in hand_pieces(rules) {
            let place = rules.piece_text(piece);
            let count = self.hands.get(&place).map(|count| count.as_deref().unwrap_or("NULL"));
            let differs =
                count.is_some_and(|count| count != logged.hand(piece.side, piece.kind).to_string());
            if self.counts(&place, differs) {
                let count = count.unwrap_or("0");
                let held = count.parse().ok().filter(|&held| held <= MAX_IN_HAND);
                let count = held.ok_or_else(|| format!("a hand cannot hold {count} of {place}"))?;
                setup.set_hand(piece.side, piece.kind, count);
            }
        }
        Ok(())
    }
}

/// A trigger has checked the health, but against the piece that stood there before any new FEN.
fn set_health(
    rules: &Rules,
    setup: &mut Setup,
    cell: Cell,
    health: &str,
) -> std::result::Result<(), String> {
    let most = setup.piece_at(cell).map_or(0, |piece| rules.kind(piece.kind).stats.health);
    let valid = health.parse().ok().filter(|health| (1..=most).contains(health));
    let square = rules.board.name(cell);
    let health =
        valid.ok_or_else(|| format!("{square} holds no piece that can have health {health}"))?;
    setup.set_health(rules, cell, health);
    Ok(())
}
