//! The log as a score sheet: a column for each side, and a row for each move of a turn.

use crate::board::Side;
use crate::notation::pgn;
use crate::session::{MoveReview, Ply, Remark, Review, Snapshot};
use crate::window::widgets::grid::{GridCell, Sheet, Tone};

/// Where each ply stands, undone ones too: its row and column. Column 0 has the turn's number.
/// Every side's first move of a turn is in one row, and its further moves are under that.
/// An edit ends its row, so that what follows it reads in order.
fn places(snapshot: &Snapshot) -> impl Iterator<Item = (&Ply, (usize, usize))> {
    let mut last: Option<(&Ply, (usize, usize))> = None;
    let (mut first_row, mut rows) = (0, 0);
    snapshot.log.iter().chain(&snapshot.undone).map(move |ply| {
        let column = ply.side.index() + 1;
        let row = match last.filter(|(before, _)| before.turn == ply.turn && !before.is_edit()) {
            Some((_, (_, taken))) if taken < column => first_row,
            Some((_, (row, taken))) if taken == column => row + 1,
            _ => {
                first_row = rows;
                first_row
            }
        };
        rows = rows.max(row + 1);
        *last.insert((ply, (row, column)))
    })
}

/// The sheet, with the last of `plies_shown` marked and undone plies muted.
pub fn sheet(snapshot: &Snapshot, review: &Review, plies_shown: usize) -> Sheet {
    let rules = snapshot.rules();
    // A neutral side comes after the players, and has a column only if it has had a ply.
    let movers = snapshot.log.iter().chain(&snapshot.undone).map(|ply| ply.side);
    let last = rules.players().chain(movers).map(Side::index).max().unwrap_or_default();
    let sides = rules.sides().take(last + 1).map(|side| rules.side(side).name.clone());
    let columns: Vec<String> = std::iter::once("Move".to_owned()).chain(sides).collect();
    let mut rows: Vec<Vec<GridCell>> = Vec::new();
    let mut numbered = None;
    for (index, (ply, (row, column))) in places(snapshot).enumerate() {
        if row == rows.len() {
            rows.push(vec![GridCell::default(); columns.len()]);
            if numbered.replace(ply.turn) != Some(ply.turn) {
                rows[row][0] = GridCell::new(format!("{}.", ply.turn), Tone::Muted);
            }
        }
        let tone = match index {
            _ if index + 1 == plies_shown => Tone::Chosen,
            _ if index >= snapshot.log.len() => Tone::Muted,
            _ => Tone::Plain,
        };
        let has_words = ply.notes.remarks.iter().any(|it| !matches!(it, Remark::Glyph(_)));
        let (signs, dot) = (signs(ply, review.of(index + 1)), if has_words { " •" } else { "" });
        rows[row][column] = GridCell::new(format!("{}{signs}{dot}", ply.text()), tone);
    }
    Sheet { columns, rows }
}

/// What is written after a move: its annotator's signs, or failing those the review's.
pub fn signs(ply: &Ply, review: Option<&MoveReview>) -> String {
    let sign = |remark: &Remark| {
        let &Remark::Glyph(number) = remark else { return None };
        Some(match pgn::glyph_symbol(number) {
            Some(symbol) if symbol.starts_with(['!', '?']) => symbol.to_owned(),
            Some(symbol) => format!(" {symbol}"),
            None => format!(" ${number}"),
        })
    };
    let own: String = ply.notes.remarks.iter().filter_map(sign).collect();
    match review.and_then(|review| review.judgement) {
        Some(judgement) if !own.starts_with(['!', '?']) => format!("{}{own}", judgement.sign()),
        _ => own,
    }
}

/// How many plies have been played once the one at this place has.
pub fn plies_at(snapshot: &Snapshot, row: usize, column: usize) -> Option<usize> {
    places(snapshot).position(|(_, place)| place == (row, column)).map(|index| index + 1)
}
