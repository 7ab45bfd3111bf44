//! Whether a person's move drops a piece.

use std::sync::atomic::AtomicBool;

use super::{Engine, Level, Limits, plies_to_end};
use crate::rules::{Move, Position};
use crate::tables::Rules;

/// More than a pawn, and less than any piece.
const A_PIECE: i32 = 180;

/// A move that throws material or the game away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blunder {
    /// How much worse it is than the best move, in hundredths of a pawn.
    pub loss: i32,
    /// Whether it loses the game by force.
    pub is_fatal: bool,
    /// How it is punished.
    pub refutation: Vec<Move>,
}

impl Engine {
    /// Looks, for a moment, at whether a legal move drops a piece that another would have kept.
    pub fn blunder(&mut self, rules: &Rules, position: &Position, mv: Move) -> Option<Blunder> {
        const NODES: u64 = 10_000;
        // The named terms count in pieces, which a network does not where a game is one-sided.
        let limits = Limits {
            level: Level::DEFAULT,
            nodes: Some(NODES),
            depth: Some(3),
            lines: usize::MAX,
            ..Limits::default()
        };
        let mut lines = Vec::new();
        self.analyse(rules, position, &limits, &AtomicBool::new(false), |found| {
            lines.clone_from(&found.lines)
        });
        let (best, line) =
            (lines.first()?, lines.iter().find(|line| line.moves.first() == Some(&mv))?);
        let is_lost = |score| score < 0 && plies_to_end(score).is_some();
        let is_fatal = is_lost(line.score) && !is_lost(best.score);

        // Missing a chance is no blunder: the move must also leave less than there is now.
        let now = self.account(rules, position, position.side_to_move());
        let now = now.terms(self.weights()).total();
        let drops_a_piece = best.score.min(now) - line.score >= A_PIECE && !is_lost(best.score);
        let refutation = line.moves[1..].to_vec();
        (is_fatal || drops_a_piece).then_some(Blunder {
            loss: best.score - line.score,
            is_fatal,
            refutation,
        })
    }
}
