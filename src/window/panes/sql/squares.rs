//! The cells that an answer lights on a board.

use itertools::Itertools;

use super::answer::Answer;
use super::columns::{self, number};
use crate::board::{Board, Cell};
use crate::store::Value;
use crate::window::board::light::Light;
use crate::window::widgets::chart::{self, Span};

/// The names of columns of squares, the likeliest first.
const SQUARES: [&str; 4] = ["square", "target", "destination", "origin"];

/// A pawn's move is spelt as its square is.
const MOVES: [&str; 2] = ["san", "best_san"];

/// By cell, or empty if nothing is lit. Once a row of a position is chosen, only the rows of that
/// position count. A cell that is in several rows goes by its greatest number.
pub fn lights(answer: &Answer, chosen: Option<usize>, board: &Board) -> Vec<Option<Light>> {
    let of_squares = columns_of_squares(answer, board);
    let Some(&main) = of_squares.first() else { return Vec::new() };
    let chosen = chosen.and_then(|row| answer.rows.get(row));
    let position = chosen.and_then(|row| answer.kinds.position(row));
    let is_relevant =
        |row: &&Vec<Value>| position.is_none() || answer.kinds.position(row) == position;
    let rows = answer.rows.iter().filter(is_relevant);
    let rows: Vec<(Cell, &Vec<Value>)> =
        rows.filter_map(|row| Some((board.cell(row[main].text())?, row))).collect();

    let varies = |&&at: &&usize| !rows.iter().map(|(_, row)| row[at].text()).all_equal();
    let measure = answer.kinds.measures.iter().rfind(varies);
    let numbered =
        rows.iter().map(|(cell, row)| (cell.index(), measure.and_then(|&at| number(&row[at]))));
    let greatest =
        numbered.into_grouping_map().reduce(|one, _, other| if other > one { other } else { one });
    let span = Span::of(greatest.values().flatten().copied());
    let light = |number: Option<f64>| Light {
        strength: span.map_or(0.5, |span| number.map_or(0.0, |it| span.share(it) as f32)),
        figure: number.map(chart::figure).unwrap_or_default(),
        is_chosen: false,
    };
    let mut lights = (0..board.len()).map(|at| greatest.get(&at).copied().map(light)).collect_vec();
    let in_chosen = chosen.iter().flat_map(|row| of_squares.iter().map(|&at| row[at].text()));
    for cell in in_chosen.filter_map(|name| board.cell(name)) {
        lights[cell.index()].get_or_insert_with(|| light(None)).is_chosen = true;
    }
    lights
}

/// Those that are called so and name some cell, and then those that name nothing but cells.
fn columns_of_squares(answer: &Answer, board: &Board) -> Vec<usize> {
    let likelihood = |(at, name): (usize, &String)| {
        let name = name.to_lowercase();
        let called = SQUARES.iter().position(|&it| columns::words(&name).contains(it));
        let texts = answer.rows.iter().filter_map(|row| match &row[at] {
            Value::Text(text) if !text.is_empty() => Some(board.cell(text).is_some()),
            _ => None,
        });
        let has_only_cells = || !MOVES.contains(&&*name) && texts.clone().all(|is_cell| is_cell);
        let has_squares = (called.is_some() || has_only_cells()) && texts.clone().contains(&true);
        has_squares.then_some((called.unwrap_or(SQUARES.len()), at))
    };
    answer.columns.iter().enumerate().filter_map(likelihood).sorted().map(|(_, at)| at).collect()
}
