//! Arrows and circles, as Lichess writes them in comments: `[%cal Ge2e4,Rg1f3] [%csl Gd4]`.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::board::{Board, Cell};

const ARROWS: &str = "cal";
const CIRCLES: &str = "csl";

/// Any command, with its name and its value.
static COMMAND: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\s*\[%(\w+)\s([^\[\]]*)\]").expect("it is a valid pattern"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Brush {
    Green,
    Red,
    Blue,
    Yellow,
}

const BRUSHES: [(Brush, char); 4] =
    [(Brush::Green, 'G'), (Brush::Red, 'R'), (Brush::Blue, 'B'), (Brush::Yellow, 'Y')];

/// An arrow, or if it ends where it begins, a circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub brush: Brush,
    pub from: Cell,
    pub to: Cell,
}

impl Shape {
    /// Those in a comment that are on the board.
    pub fn all_in(board: &Board, comment: &str) -> Vec<Shape> {
        let entries = [CIRCLES, ARROWS].into_iter().flat_map(|name| entries(comment, name));
        entries.filter_map(|entry| Shape::read(board, entry)).collect()
    }

    fn read(board: &Board, entry: &str) -> Option<Shape> {
        let (brush, cells) =
            BRUSHES.iter().find_map(|it| Some((it.0, entry.strip_prefix(it.1)?)))?;
        let from_rank = cells.trim_start_matches(|c: char| !c.is_ascii_digit());
        let to = from_rank.trim_start_matches(|c: char| c.is_ascii_digit());
        let from = board.cell(&cells[..cells.len() - to.len()])?;
        Some(Shape { brush, from, to: if to.is_empty() { from } else { board.cell(to)? } })
    }

    fn write(self, board: &Board) -> String {
        let letter = BRUSHES.iter().filter(|it| it.0 == self.brush).map(|it| it.1).join("");
        letter + &[self.from, self.to].iter().dedup().map(|&cell| board.name(cell)).join("")
    }
}

fn entries<'a>(comment: &'a str, name: &str) -> Vec<&'a str> {
    let values = COMMAND.captures_iter(comment).map(|it| it.extract().1);
    let own = values.filter(|[own, _]| *own == name).flat_map(|[_, value]| value.split(','));
    own.map(str::trim).filter(|entry| !entry.is_empty()).collect()
}

/// What a comment says to people.
pub fn words_in(comment: &str) -> String {
    COMMAND.replace_all(comment, "").trim().to_owned()
}

/// What it says to programs.
pub fn commands_in(comment: &str) -> impl Iterator<Item = &str> {
    COMMAND.find_iter(comment).map(|found| found.as_str().trim())
}

/// A move's comments with a shape added, or taken out if it is there. It takes the place of one in
/// another colour.
pub fn with_shape_toggled(board: &Board, comments: &[&str], shape: Shape) -> Vec<String> {
    let name = if shape.from == shape.to { CIRCLES } else { ARROWS };
    let old = comments.iter().flat_map(|comment| entries(comment, name)).collect_vec();
    let (own, read) = (shape.write(board), |entry: &str| Shape::read(board, entry));
    let is_new = old.iter().all(|entry| read(entry) != Some(shape));
    let others = old
        .iter()
        .filter(|it| read(it).is_none_or(|it| Shape { brush: shape.brush, ..it } != shape));
    let list = others.copied().chain(is_new.then_some(own.as_str())).join(",");
    let without = |comment: &&str| {
        let kept = |it: &regex::Captures| if &it[1] == name { "" } else { &it[0] }.to_owned();
        COMMAND.replace_all(comment, kept).trim().to_owned()
    };
    let command = (!list.is_empty()).then(|| format!("[%{name} {list}]"));
    comments.iter().map(without).chain(command).collect()
}
