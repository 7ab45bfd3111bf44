//! A position drawn in text: the first side in capitals, an empty cell as a dot, a hole as a gap.

use std::io::{self, Write};

use itertools::Itertools;

use crate::board::Side;
use crate::notation::piece_symbol;
use crate::rules::Setup;
use crate::tables::Rules;

pub fn write_diagram(rules: &Rules, setup: &Setup, out: &mut dyn Write) -> io::Result<()> {
    let board = &rules.board;
    let text = |file, rank| match board.at(file, rank) {
        Some(cell) => {
            setup.piece_at(cell).map_or_else(|| ".".to_owned(), |piece| piece_symbol(rules, piece))
        }
        None => String::new(),
    };
    let ranks = (0..board.ranks()).rev();
    let mut rows = ranks
        .map(|rank| {
            (
                (rank + 1).to_string(),
                (0..board.files().len()).map(|file| text(file, rank)).collect_vec(),
            )
        })
        .collect_vec();
    rows.push((String::new(), board.files().to_vec()));

    let margin = board.ranks().to_string().len();
    let width = rows
        .iter()
        .flat_map(|(_, cells)| cells)
        .map(|cell| cell.chars().count())
        .max()
        .unwrap_or(1);
    for (label, cells) in rows {
        let cells = cells.iter().map(|cell| format!("{cell:width$}")).join(" ");
        writeln!(out, "{label:>margin$}  {}", cells.trim_end())?;
    }
    if rules.hands.is_some() {
        for side in rules.sides() {
            writeln!(out, "{} holds {}", rules.side(side).name, hand(rules, setup, side))?;
        }
    }
    Ok(())
}

fn hand(rules: &Rules, setup: &Setup, side: Side) -> String {
    let held = rules.kinds().filter_map(|kind| match setup.hand(side, kind) {
        0 => None,
        1 => Some(rules.kind(kind).title()),
        count => Some(format!("{} x{count}", rules.kind(kind).title())),
    });
    Some(held.format(", ").to_string())
        .filter(|held| !held.is_empty())
        .unwrap_or_else(|| "nothing".to_owned())
}
