//! USI's moves and positions: `7g7f`, `8h2b+`, `P*5e`, and SFEN.
//!
//! Files are numbered from the right and ranks lettered from the top, and the first side is `b`.
//! Whatever follows a move's squares is written as in our coordinates.

use itertools::Itertools;

use super::fen::{FenError, counter};
use super::fen_board::{push_ranks, read_board, read_hands, write_piece};
use super::read_move::{MoveError, is_pass};
use crate::board::{Board, Cell, Side};
use crate::rules::Setup;
use crate::tables::{Piece, Rules};

/// One for each letter.
const MOST_RANKS: usize = 26;

/// Whether USI has names for a game's sides and squares.
pub fn can_write(rules: &Rules) -> bool {
    rules.is_duel() && rules.board.is_flat() && rules.board.ranks() <= MOST_RANKS
}

/// A move's name in USI, given its name in our coordinates.
pub fn from_coordinates(rules: &Rules, name: &str) -> String {
    let board = &rules.board;
    let translated = || match name.split_once('@') {
        Some((symbol, rest)) => {
            let (target, rest) = split_our_square(board, rest)?;
            Some(format!("{symbol}*{}{rest}", square(board, target)?))
        }
        None => {
            let (origin, rest) = split_our_square(board, name)?;
            let (target, rest) = split_our_square(board, rest)?;
            Some(format!("{}{}{rest}", square(board, origin)?, square(board, target)?))
        }
    };
    if is_pass(name) { "pass".to_owned() } else { translated().unwrap_or_else(|| name.to_owned()) }
}

/// A move's name in our coordinates, given its name in USI. Whether it is legal is not asked.
pub fn to_coordinates(rules: &Rules, text: &str) -> Result<String, MoveError> {
    let board = &rules.board;
    let translated = || match text.split_once('*') {
        Some((symbol, rest)) => {
            let (target, rest) = split_square(board, rest).filter(|_| !symbol.is_empty())?;
            Some(format!("{symbol}@{}{rest}", board.name(target)))
        }
        None if is_pass(text) => Some("0000".to_owned()),
        None => {
            let (origin, rest) = split_square(board, text)?;
            let (target, rest) = split_square(board, rest)?;
            Some(format!("{}{}{rest}", board.name(origin), board.name(target)))
        }
    };
    translated().ok_or_else(|| MoveError::Illegal {
        text: format!("{text:.40}"),
        reason: "USI names squares of the board, as in 7g7f, 8h2b+ and P*5e".to_owned(),
    })
}

pub(super) fn square(board: &Board, cell: Cell) -> Option<String> {
    let (file, rank) = board.place(cell);
    let letter = ('a'..='z').nth(board.ranks() - 1 - rank)?;
    Some(format!("{}{letter}", board.files().len() - file))
}

/// The cell that a text begins with in USI, and the rest.
fn split_square<'a>(board: &Board, text: &'a str) -> Option<(Cell, &'a str)> {
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let file = board.files().len().checked_sub(number.parse().ok()?)?;
    let from_top = ('a'..='z').position(|letter| rest.starts_with(letter))?;
    Some((board.at(file, board.ranks().checked_sub(from_top + 1)?)?, &rest[1..]))
}

/// The cell that a text begins with in our coordinates, and the rest.
fn split_our_square<'a>(board: &Board, text: &'a str) -> Option<(Cell, &'a str)> {
    let from_rank = text.trim_start_matches(|c: char| !c.is_ascii_digit());
    let rest = from_rank.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((board.cell(&text[..text.len() - rest.len()])?, rest))
}

/// SFEN holds the pieces, the side to move and the number of the ply. It has no place for any other
/// state, such as a right to castle.
pub fn write_sfen(rules: &Rules, setup: &Setup) -> String {
    let mut board = String::new();
    push_ranks(rules, setup, &mut board);
    let held = itertools::iproduct!(rules.sides(), rules.kinds()).map(|(side, kind)| {
        let piece = write_piece(rules, Piece::new(side, kind));
        match setup.hand(side, kind) {
            0 => String::new(),
            1 => piece,
            count => format!("{count}{piece}"),
        }
    });
    let held: String = held.collect();
    let hands = if held.is_empty() { "-" } else { &held };
    let (side, ply) = match setup.side_to_move() {
        Side::FIRST => ('b', setup.state.turn.saturating_mul(2).saturating_sub(1)),
        _ => ('w', setup.state.turn.saturating_mul(2)),
    };
    format!("{board} {side} {hands} {ply}")
}

/// Reads an SFEN, with or without the word `sfen` before it and the number after it.
pub fn read_sfen(rules: &Rules, text: &str) -> Result<Setup, FenError> {
    let fields = text.split_whitespace().skip_while(|&word| word == "sfen").take(5).collect_vec();
    read_sfen_fields(rules, &fields).map_err(FenError)
}

pub(super) fn read_sfen_fields(rules: &Rules, fields: &[&str]) -> Result<Setup, String> {
    let mut setup = read_board(rules, fields.first().ok_or("it has no board")?)?;
    let field = |index: usize| fields.get(index).copied().filter(|&field| field != "-");
    setup.state.side_to_move = match fields.get(1).copied().unwrap_or("b") {
        "b" | "B" => Side::FIRST,
        "w" | "W" => Side::SECOND,
        code => return Err(format!("the side to move is `{code}`, not b or w")),
    };
    read_hands(rules, field(2).unwrap_or_default(), &mut setup)?;
    setup.state.turn = counter(field(3), "move number")?.div_ceil(2).max(1);
    match fields.get(4) {
        Some(surplus) => Err(format!("`{surplus}` follows the move number")),
        None => Ok(setup),
    }
}
