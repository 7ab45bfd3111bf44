//! Moves written with a rule file's own names for its positions.

use itertools::Itertools;

use super::Spelling;
use crate::board::Cell;
use crate::rules::Move;
use crate::tables::Rules;

/// The one move that a text names so: `IIIb1c`, `IIIb-1c`, `M@top-left`, or for a drop `top-left`.
pub fn find(rules: &Rules, legal: &[Spelling], text: &str) -> Option<Move> {
    let board = &rules.board;
    // Takes either name of a cell off the start. Another cell's name in the grid is never meant.
    let after = |cell: Cell, text: &str| {
        let own = board.own_name(cell).filter(|own| board.cell(own) == Some(cell));
        let names = own.into_iter().chain([board.name(cell)]);
        names.filter_map(|name| text.strip_prefix(name)).map(str::to_owned).collect_vec()
    };
    let is_meant = |spelling: &&Spelling| {
        let Some(target) = spelling.target else { return false };
        let (head, rests) = match (spelling.mv.origin(), spelling.name.split_once('@')) {
            (Some(origin), _) => (board.name(origin).to_owned(), after(origin, text)),
            (None, Some((symbol, _))) => {
                let head = format!("{symbol}@");
                let rest = text.strip_prefix(&head).unwrap_or(text).to_owned();
                (head, vec![rest])
            }
            (None, None) => return false,
        };
        let ending = spelling.name.strip_prefix(&(head + board.name(target)));
        let rests =
            rests.iter().flat_map(|it| [Some(&**it), it.strip_prefix(['-', 'x'])]).flatten();
        rests.flat_map(|rest| after(target, rest)).any(|rest| Some(&*rest) == ending)
    };
    rules.script.as_ref()?;
    Some(legal.iter().filter(is_meant).exactly_one().ok()?.mv)
}
