//! One line of a saved game, which lists everything that its move did.

use std::collections::HashMap;

use crate::board::{Cell, Side};
use crate::tables::{KindId, Rules};

/// The rule file's own names, which are the only ones that Zillions writes.
pub struct Names<'r> {
    cells: HashMap<&'r str, Cell>,
    kinds: HashMap<&'r str, KindId>,
    sides: HashMap<&'r str, Side>,
}

impl<'r> Names<'r> {
    pub fn new(rules: &'r Rules) -> Names<'r> {
        let board = &rules.board;
        Names {
            cells: board
                .cells()
                .map(|it| (board.own_name(it).unwrap_or(board.name(it)), it))
                .collect(),
            kinds: rules.kinds().map(|kind| (rules.kind(kind).name.as_str(), kind)).collect(),
            sides: rules.sides().map(|side| (rules.side(side).name.as_str(), side)).collect(),
        }
    }

    fn cell(&self, name: &str) -> Result<Cell, String> {
        self.cells.get(name).copied().ok_or_else(|| format!("there is no position `{name:.40}`"))
    }

    fn kind(&self, name: &str) -> Result<KindId, String> {
        self.kinds.get(name).copied().ok_or_else(|| format!("there is no piece `{name:.40}`"))
    }
}

#[derive(Debug, PartialEq)]
pub enum Line {
    Pass,
    Move {
        is_partial: bool,
        items: Vec<Item>,
    },
    /// `(x b6)` or `(Black Pawn c5)`.
    Edit(Vec<Item>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    /// `Pawn e2 - e4`. `Pawn e2 x e4` may instead be a drop and a capture, if no pawn is on e2.
    Segment {
        kind: KindId,
        from: Cell,
        to: Cell,
        strikes: bool,
    },
    /// A drop or a creation, which is the mover's unless another side is named.
    Put(Option<Side>, KindId, Cell),
    Capture(Cell),
    /// With no cell, of the piece that has just moved.
    Retype(KindId, Option<Cell>),
    Give(Side, Option<Cell>),
    Flip(Cell),
    /// Some attribute of the piece there gets this value.
    Attribute(Cell, bool),
}

impl Line {
    pub fn read(text: &str, names: &Names<'_>) -> Result<Line, String> {
        if let Some(edit) = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')) {
            return items(&edit.split_whitespace().collect::<Vec<_>>(), names).map(Line::Edit);
        }
        let numbered = text.split_once('.').filter(|(number, _)| number.parse::<u32>().is_ok());
        let words: Vec<&str> = numbered.map_or(text, |(_, rest)| rest).split_whitespace().collect();
        match &words[..] {
            [] => Err("it has no move".to_owned()),
            [pass] if pass.eq_ignore_ascii_case("pass") => Ok(Line::Pass),
            ["partial", number, rest @ ..] if number.parse::<i32>().is_ok() => {
                Ok(Line::Move { is_partial: true, items: items(rest, names)? })
            }
            all => Ok(Line::Move { is_partial: false, items: items(all, names)? }),
        }
    }
}

fn items<'w>(mut words: &'w [&'w str], names: &Names<'_>) -> Result<Vec<Item>, String> {
    let mut items = Vec::new();
    while !words.is_empty() {
        words = match words {
            ["=", name, rest @ ..] => changes(name, rest, names, &mut items)?,
            _ => {
                let (item, rest) = item(words, names)?;
                items.push(item);
                rest
            }
        };
    }
    Ok(items)
}

/// The first item of some words, and the words after it. A name may be both a piece's and a
/// player's or a position's, so it is told by what follows it.
fn item<'w>(words: &'w [&'w str], names: &Names<'_>) -> Result<(Item, &'w [&'w str]), String> {
    let is_cell = |name: &str| names.cells.contains_key(name);
    let is_placed = |kind: &str, cell: &str| names.kinds.contains_key(kind) && is_cell(cell);
    Ok(match *words {
        [side, kind, cell, ..] if names.sides.contains_key(side) && is_placed(kind, cell) => {
            match words.get(3) {
                Some(&"-") => return item(&words[1..], names),
                _ => {
                    let side = names.sides.get(side).copied();
                    (Item::Put(side, names.kind(kind)?, names.cell(cell)?), &words[3..])
                }
            }
        }
        [kind, from, sign @ ("-" | "x"), to, ..] if names.kinds.contains_key(kind) => {
            let (kind, from, to) = (names.kind(kind)?, names.cell(from)?, names.cell(to)?);
            (Item::Segment { kind, from, to, strikes: sign == "x" }, &words[4..])
        }
        ["x", cell, ..] if !names.kinds.contains_key("x") || is_cell(cell) => {
            (Item::Capture(names.cell(cell)?), &words[2..])
        }
        ["flip", cell, ..] => (Item::Flip(names.cell(cell)?), &words[2..]),
        ["@", cell, _, value, ..] => {
            (Item::Attribute(names.cell(cell)?, value != "0"), &words[4..])
        }
        [side, kind, cell, ..] if names.sides.contains_key(side) && !is_cell(kind) => {
            (Item::Put(None, names.kind(kind)?, names.cell(cell)?), &words[3..])
        }
        [kind, cell, ..] => (Item::Put(None, names.kind(kind)?, names.cell(cell)?), &words[2..]),
        _ => return Err("it breaks off".to_owned()),
    })
}

/// `= Queen`, `= Black` or `= Queen on a1 b2`, from the name on. Gives the words after it.
fn changes<'w>(
    name: &str,
    mut rest: &'w [&'w str],
    names: &Names<'_>,
    items: &mut Vec<Item>,
) -> Result<&'w [&'w str], String> {
    let change = |cell| match names.sides.get(name) {
        Some(&side) if !names.kinds.contains_key(name) => Ok(Item::Give(side, cell)),
        _ => names.kind(name).map(|kind| Item::Retype(kind, cell)),
    };
    let ["on", first, ..] = rest else {
        items.push(change(None)?);
        return Ok(rest);
    };
    items.push(change(Some(names.cell(first)?))?);
    rest = &rest[2..];
    while let Some(&cell) = rest.first().and_then(|name| names.cells.get(name))
        && item(rest, names).is_err()
    {
        items.push(change(Some(cell))?);
        rest = &rest[1..];
    }
    Ok(rest)
}
