//! Standard algebraic notation, carried over to every game.

use super::Spelling;
use crate::board::Cell;
use crate::rules::{Ending, Position};
use crate::tables::Rules;

/// The letter that SAN leaves out.
pub(super) const PAWN: &str = "P";

/// A move in SAN, given all the legal moves of its position.
pub fn san(
    rules: &Rules,
    position: &mut Position,
    legal: &[Spelling],
    spelling: &Spelling,
) -> String {
    let body = match (spelling.castling, spelling.piece, spelling.target, spelling.mv.origin()) {
        (Some(castling), ..) => castling.to_owned(),
        (_, Some(piece), Some(target), Some(origin)) => {
            let head = head(rules, legal, spelling, &rules.kind(piece.kind).id, origin);
            let (before, after) = match (spelling.strikes, spelling.captures) {
                (true, _) => ("", "x"),
                (false, true) => ("x", ""),
                (false, false) => ("", ""),
            };
            [&head, before, rules.board.name(target), after, &spelling.change[1]].concat()
        }
        (_, Some(piece), Some(target), None) => {
            format!("{}@{}", rules.kind(piece.kind).symbol, rules.board.name(target))
        }
        _ => "--".to_owned(),
    };
    [&body, &spelling.sacrifice, &spelling.label, check_mark(rules, position, spelling)].concat()
}

/// The piece's letter, and as much of its origin as tells it from its fellows.
fn head(rules: &Rules, legal: &[Spelling], spelling: &Spelling, id: &str, origin: Cell) -> String {
    let board = &rules.board;
    let (file, rank) = board.place(origin);
    let rivals = legal.iter().filter(|other| {
        other.target == spelling.target
            && other.castling.is_none()
            && other.piece.is_some_and(|piece| rules.kind(piece.kind).id == id)
    });
    let rivals = rivals.filter_map(|other| other.mv.origin()).filter(|&other| other != origin);
    let rivals: Vec<(usize, usize)> = rivals.map(|other| board.place(other)).collect();
    let shares_file = rivals.iter().any(|&(other, _)| other == file);
    let shares_rank = rivals.iter().any(|&(_, other)| other == rank);
    let keeps_file = spelling.target.is_some_and(|target| board.place(target).0 == file);
    let in_place = spelling.target == Some(origin);
    // Past 26 files, a file and a square can spell another square: `a` and `b1`, or `ab1`.
    let runs_on = (!rivals.is_empty() || id == PAWN && !keeps_file)
        && !spelling.captures
        && spelling.target.is_some_and(|target| {
            board.cell(&format!("{}{}", board.files()[file], board.name(target))).is_some()
        });
    if in_place || runs_on || shares_file && (shares_rank || id == PAWN) {
        format!("{id}{}", board.name(origin))
    } else if id == PAWN {
        if keeps_file && !spelling.captures { String::new() } else { board.files()[file].clone() }
    } else if rivals.is_empty() {
        id.to_owned()
    } else if shares_file {
        format!("{id}{}", rank + 1)
    } else {
        format!("{id}{}", board.files()[file])
    }
}

fn check_mark(rules: &Rules, position: &mut Position, spelling: &Spelling) -> &'static str {
    position.make(rules, spelling.mv);
    let mark = if !position.is_in_check(rules, position.side_to_move()) {
        ""
    } else if position.verdict(rules).is_some_and(|verdict| verdict.ending == Ending::Checkmate) {
        "#"
    } else {
        "+"
    };
    position.unmake(rules);
    mark
}
