//! The tables that show the current position: `position`, `hand`, `legal_move`, `legal_effect`
//! and `move_score`.

use std::collections::HashMap;

use rusqlite::params;

use super::rule_tables::hand_pieces;
use super::{EffectRow, Error, GameId, MoveRow, Result, Tables, any_text};
use crate::notation::write_fen;
use crate::rules::Setup;
use crate::tables::Rules;
use crate::variant::Variant;

/// Counts the changes to the current game. A move chosen at one revision may land only at that revision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(i64);

/// The part of the `position` row that is not worked out from the log.
pub struct Current {
    pub game: Option<GameId>,
    pub revision: Revision,
    pub paused: bool,
}

/// The scoring terms' columns in `move_score`, in the order of [`ScoredMove::terms`].
pub const SCORE_TERMS: [&str; 7] =
    ["material", "position", "mobility", "danger", "king_safety", "pawns", "learned"];

/// A row of `move_score`: a move that the computer weighed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredMove {
    /// The row of the log that it was a candidate for.
    pub ply: usize,
    pub name: String,
    pub san: String,
    pub chosen: bool,
    /// In hundredths of a pawn, from the mover's view.
    pub score: i32,
    /// False where the search proved only that the move is worth at most `score`.
    pub exact: bool,
    pub depth: u32,
    pub terms: [i32; SCORE_TERMS.len()],
}

impl Tables<'_> {
    pub fn current(&self) -> Result<Current> {
        let row = self.select_one("SELECT game_id, revision, paused FROM position", [], |row| {
            row.try_into()
        })?;
        let (game, revision, paused) =
            row.ok_or_else(|| Error::Damaged("its table position is empty".to_owned()))?;
        Ok(Current { game, revision: Revision(revision), paused })
    }

    /// Whether the tables are laid out for this game, or for none.
    pub fn is_laid_out_for(&self, variant: Option<&Variant>) -> Result<bool> {
        let Some(variant) = variant else { return self.board_fits(&self.board_files()?) };
        let board = &variant.rules.board;
        Ok(self.shows_rules_of(variant)?
            && self.board_fits(board.files())?
            && self.read_board(board)?.is_some())
    }

    /// Makes `game` the current game, at `setup`. Any outside edit counts as seen.
    pub fn show_position(
        &self,
        game: GameId,
        variant: &Variant,
        setup: &Setup,
        problem: Option<&str>,
        paused: bool,
    ) -> Result<Revision> {
        let rules = &variant.rules;
        self.drop_new_moves()?;
        self.show_rules(variant)?;
        self.fit_board(rules.board.files())?;
        self.write_board(rules, setup)?;
        self.write_health(rules, setup)?;
        self.write_hands(rules, setup)?;
        self.execute("DELETE FROM outside_edit", [])?;
        self.execute(
            "UPDATE position
             SET game_id = ?, side_to_move = ?, fen = ?, problem = ?, paused = ?, points_left = ?,
                 revision = revision + 1",
            (
                game,
                &rules.side(setup.side_to_move()).code,
                write_fen(rules, setup),
                problem,
                paused,
                setup.state.points_left(rules),
            ),
        )?;
        Ok(self.current()?.revision)
    }

    /// Empties the tables. `board` keeps its columns.
    pub fn show_no_game(&self) -> Result<()> {
        self.fit_board(&self.board_files()?)?;
        self.clear_rules()?;
        self.cancel_move_request()?;
        self.execute_batch(
            "DELETE FROM board; DELETE FROM hand; DELETE FROM legal_move; DELETE FROM candidate;
             DELETE FROM legal_effect; DELETE FROM aura_effect; DELETE FROM outside_edit;
             DELETE FROM rankfile_new_moves;
             UPDATE position
             SET game_id = NULL, side_to_move = NULL, fen = NULL, problem = NULL, paused = 0, points_left = NULL,
                 revision = revision + 1",
        )
    }

    /// The health that `grid` holds, by square. A piece with none there is unhurt.
    pub(super) fn read_health(&self) -> Result<HashMap<String, String>> {
        self.select("SELECT square, health FROM grid WHERE health IS NOT NULL", [], |row| {
            Ok((row.get(0)?, any_text(row, 1)?.unwrap_or_default()))
        })
    }

    fn write_health(&self, rules: &Rules, setup: &Setup) -> Result<()> {
        self.execute("UPDATE grid SET health = NULL WHERE health IS NOT NULL", [])?;
        for (cell, piece) in setup.pieces().filter(|(_, piece)| piece.wounds > 0) {
            let wounded = (rules.health(piece), rules.board.name(cell));
            self.execute("UPDATE grid SET health = ? WHERE square = ?", wounded)?;
        }
        Ok(())
    }

    fn write_hands(&self, rules: &Rules, setup: &Setup) -> Result<()> {
        for piece in hand_pieces(rules) {
            self.execute(
                "INSERT INTO hand (side, piece, count) VALUES (?, ?, ?)
                 ON CONFLICT DO UPDATE SET count = excluded.count WHERE count IS NOT excluded.count",
                (&rules.side(piece.side).code, rules.kind(piece.kind).title(), setup.hand(piece.side, piece.kind)),
            )?;
        }
        Ok(())
    }

    /// Fills `legal_move` and `legal_effect` with `side`'s moves.
    pub fn show_legal_moves<'a>(
        &self,
        side: &str,
        moves: impl Iterator<Item = (MoveRow<'a>, impl Iterator<Item = EffectRow<'a>>)>,
    ) -> Result<()> {
        self.execute("DELETE FROM legal_move", [])?;
        self.execute("DELETE FROM legal_effect", [])?;
        for (details, effects) in moves {
            let MoveRow { name, san, piece, origin, target, becomes, captured, repelled, cost } =
                details;
            self.execute(
                "INSERT INTO legal_move (move, san, piece, origin, target, side, becomes, captured, repelled, cost)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (name, san, piece, origin, target, side, becomes, captured, repelled, cost),
            )?;
            for (number, effect) in (1..).zip(effects) {
                let EffectRow {
                    kind,
                    side,
                    piece,
                    state,
                    square,
                    destination,
                    becomes,
                    amount,
                    health,
                } = effect;
                self.execute(
                    "INSERT INTO legal_effect (move, number, kind, side, piece, state, square, destination, becomes,
                                               amount, health)
                     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (name, number, kind, side, piece, state, square, destination, becomes, amount, health),
                )?;
            }
        }
        Ok(())
    }

    /// The computer's candidates at its last move in `game`, best first, even if that is undone.
    pub fn scores(&self, game: GameId) -> Result<Vec<ScoredMove>> {
        self.select("SELECT * FROM candidate WHERE game_id = ? ORDER BY place", [game], |row| {
            let mut terms = [0; SCORE_TERMS.len()];
            for (term, column) in terms.iter_mut().zip(SCORE_TERMS) {
                *term = row.get(column)?;
            }
            Ok(ScoredMove {
                ply: row.get::<_, u32>("ply")? as usize,
                name: row.get("move")?,
                san: row.get("san")?,
                chosen: row.get("chosen")?,
                score: row.get("score")?,
                exact: row.get_ref("bound")? == "exact".into(),
                depth: row.get("depth")?,
                terms,
            })
        })
    }

    pub fn show_scores(&self, game: GameId, scores: &[ScoredMove]) -> Result<()> {
        self.execute("DELETE FROM candidate WHERE game_id <> ?", [game])?;
        if self.scores(game)? == scores {
            return Ok(());
        }
        self.execute("DELETE FROM candidate", [])?;
        for (place, ScoredMove { ply, name, san, chosen, score, exact, depth, terms }) in
            (1..).zip(scores)
        {
            let [material, position, mobility, danger, king_safety, pawns, learned] = terms;
            let (ply, bound) = (*ply as i64, if *exact { "exact" } else { "at most" });
            self.execute(
                "INSERT INTO candidate (place, move, san, chosen, score, bound, depth, material, position,
                                        mobility, danger, king_safety, pawns, learned, game_id, ply)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![
                    place, name, san, chosen, score, bound, depth, material, position, mobility, danger,
                    king_safety, pawns, learned, game, ply
                ],
            )?;
        }
        Ok(())
    }
}
