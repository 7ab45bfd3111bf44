//! The start diagram and the hands, read without compiling, so that a faulty game can be painted.

use std::fmt;

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Draft, Place};
use crate::board::{Cell, MAX_SPAN, SIDE_CODES, Side};
use crate::rules::Setup;
use crate::tables::{Piece, Rules};

/// A file and a rank, counted from 0 at the bottom left.
pub type Spot = (usize, usize);

/// A piece as a diagram has it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Man {
    pub side: Side,
    /// Its kind's symbol: `N`, `+P`, `R:NE`.
    pub symbol: String,
    /// What it has left, if it is wounded.
    pub health: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Square {
    Hole,
    Empty,
    Man(Man),
}

/// A diagram, bottom rank first. It has at least one square, and its ranks are of one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T = Square>(pub(super) Vec<Vec<T>>);

/// A position as it is painted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub grid: Grid,
    pub hands: IndexMap<Man, u16>,
    pub first: Side,
}

impl Man {
    pub fn new(side: Side, symbol: &str) -> Man {
        Man { side, symbol: symbol.to_owned(), health: None }
    }

    fn read(word: &str) -> Man {
        let wounded = word.split_once('^').and_then(|(man, left)| Some((man, left.parse().ok()?)));
        let (word, health) = wounded.map_or((word, None), |(man, left)| (man, Some(left)));
        let coded = word.split_once('.').and_then(|(code, man)| Some((side_of(code)?, man)));
        let (letters, state) = split_state(coded.map_or(word, |(_, man)| man));
        let capitals = letters.to_ascii_uppercase();
        let by_case = if capitals == letters { Side::FIRST } else { Side::SECOND };
        Man { side: coded.map_or(by_case, |(side, _)| side), symbol: capitals + state, health }
    }

    pub fn of_piece(rules: &Rules, piece: Piece) -> Man {
        let health = (piece.wounds > 0).then(|| rules.health(piece));
        Man { health, ..Man::new(piece.side, &rules.kind(piece.kind).symbol) }
    }

    /// The piece that it is under these rules, if they have one.
    pub fn piece(&self, rules: &Rules) -> Option<Piece> {
        let kind = rules.kinds().find(|&kind| rules.kind(kind).symbol == self.symbol)?;
        let piece = rules.sides().contains(&self.side).then(|| Piece::new(self.side, kind))?;
        let wounded = self.health.filter(|&left| (1..rules.health(piece)).contains(&left));
        Some(wounded.map_or(piece, |left| rules.wounded(piece, left)))
    }

    /// The symbol without the state.
    pub(super) fn letter(&self) -> &str {
        split_state(&self.symbol).0
    }
}

impl fmt::Display for Man {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letters, state) = split_state(&self.symbol);
        match self.side {
            Side::FIRST => write!(formatter, "{letters}{state}")?,
            Side::SECOND => write!(formatter, "{}{state}", letters.to_lowercase())?,
            side => write!(formatter, "{}.{letters}{state}", SIDE_CODES[side.index()])?,
        }
        self.health.map_or(Ok(()), |health| write!(formatter, "^{health}"))
    }
}

fn split_state(symbol: &str) -> (&str, &str) {
    symbol.split_at(symbol.find(':').unwrap_or(symbol.len()))
}

pub(super) fn side_of(code: &str) -> Option<Side> {
    SIDE_CODES.iter().position(|&known| known == code).map(Side::new)
}

impl From<&str> for Square {
    fn from(word: &str) -> Square {
        match word {
            "#" => Square::Hole,
            "." => Square::Empty,
            man => Square::Man(Man::read(man)),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Square::Hole => formatter.write_str("#"),
            Square::Empty => formatter.write_str("."),
            Square::Man(man) => man.fmt(formatter),
        }
    }
}

impl<T: for<'a> From<&'a str> + fmt::Display> Grid<T> {
    /// Short ranks are filled with empty squares.
    pub(super) fn read(diagram: &str) -> Grid<T> {
        let ranks = diagram.lines().map(|line| {
            line.split_whitespace().filter(|&word| word != "|").take(MAX_SPAN).collect_vec()
        });
        let ranks = ranks.filter(|rank| !rank.is_empty()).take(MAX_SPAN);
        let ranks = ranks.pad_using(1, |_| vec!["."]).collect_vec();
        let files = ranks.iter().map(Vec::len).max().unwrap_or(1);
        let filled =
            |rank: Vec<&str>| rank.into_iter().pad_using(files, |_| ".").map(T::from).collect();
        Grid(ranks.into_iter().rev().map(filled).collect())
    }

    /// The diagram in even columns, with its small boards of so many files and ranks set apart.
    pub(super) fn write(&self, (files, ranks): (usize, usize)) -> String {
        let width = self.0.iter().flatten().map(|word| word.to_string().len()).max().unwrap_or(1);
        let words =
            |words: &[T]| words.iter().map(|word| format!("{:width$}", word.to_string())).join(" ");
        let line =
            |rank: &Vec<T>| rank.chunks(files).map(words).join(" | ").trim_end().to_owned() + "\n";
        self.0.rchunks(ranks).map(|band| band.iter().rev().map(line).join("")).join("\n")
    }
}

impl<T> Grid<T> {
    pub fn files(&self) -> usize {
        self.0[0].len()
    }

    pub fn ranks(&self) -> usize {
        self.0.len()
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<T> {
        itertools::iproduct!(0..self.files(), 0..self.ranks())
    }

    pub fn at(&self, (file, rank): Spot) -> Option<&T> {
        self.0.get(rank)?.get(file)
    }

    pub fn put(&mut self, (file, rank): Spot, content: T) {
        if let Some(square) = self.0.get_mut(rank).and_then(|rank| rank.get_mut(file)) {
            *square = content;
        }
    }
}

impl Grid {
    pub fn men(&self) -> impl Iterator<Item = (Spot, &Man)> {
        self.spots().filter_map(|spot| match self.at(spot) {
            Some(Square::Man(man)) => Some((spot, man)),
            _ => None,
        })
    }
}

impl Arrangement {
    pub fn of_setup(rules: &Rules, setup: &Setup) -> Arrangement {
        let board = &rules.board;
        let square = |cell: Cell| {
            setup
                .piece_at(cell)
                .map_or(Square::Empty, |piece| Square::Man(Man::of_piece(rules, piece)))
        };
        let rank = |rank: usize| {
            let cells = (0..board.files().len()).map(|file| board.at(file, rank));
            cells.map(|cell| cell.map_or(Square::Hole, square)).collect()
        };
        let hands = itertools::iproduct!(rules.sides(), rules.kinds()).map(|(side, kind)| {
            (Man::of_piece(rules, Piece::new(side, kind)), setup.hand(side, kind))
        });
        Arrangement {
            grid: Grid((0..board.ranks()).map(rank).collect()),
            hands: hands.filter(|&(_, count)| count > 0).collect(),
            first: setup.side_to_move(),
        }
    }

    /// Edits a set-up to be this. Where nothing has changed, it keeps such rights as castling.
    pub fn apply(&self, rules: &Rules, setup: &mut Setup) {
        for cell in rules.board.cells() {
            let piece = match self.grid.at(rules.board.place(cell)) {
                Some(Square::Man(man)) => man.piece(rules),
                _ => None,
            };
            setup.set_cell(rules, cell, piece);
            if let Some(piece) = piece {
                setup.set_health(rules, cell, rules.health(piece));
            }
        }
        for (side, kind) in itertools::iproduct!(rules.sides(), rules.kinds()) {
            let count = self.hands.get(&Man::of_piece(rules, Piece::new(side, kind)));
            setup.set_hand(side, kind, count.copied().unwrap_or(0));
        }
        setup.set_side_to_move(self.first);
    }
}

impl Draft {
    pub fn grid(&self) -> Grid {
        Grid::read(self.text(&Place::of("board.start")).unwrap_or_default())
    }

    pub fn set_grid(&mut self, grid: &Grid) {
        if *grid != self.grid() {
            self.write_grid(grid);
        }
    }

    fn write_grid(&mut self, grid: &Grid) {
        let small_board = match self.numbers(&Place::of("board.axes"))[..] {
            [files, ranks, _, ..] if files > 0 && ranks > 0 => (files as usize, ranks as usize),
            _ => (MAX_SPAN, MAX_SPAN),
        };
        self.set(&Place::of("board.start"), grid.write(small_board));
    }

    /// Changes every square of the start.
    pub(super) fn repaint(&mut self, change: impl Fn(Square) -> Square) {
        let ranks = self.grid().0.into_iter().map(|rank| rank.into_iter().map(&change).collect());
        self.write_grid(&Grid(ranks.collect()));
    }

    /// Changes or removes each man, on the board and in hand.
    pub fn recast(&mut self, change: impl Fn(&Man) -> Option<Man>) {
        let old = self.arrangement();
        let mut new = Arrangement { hands: IndexMap::new(), ..old.clone() };
        for (spot, man) in old.grid.men() {
            new.grid.put(spot, change(man).map_or(Square::Empty, Square::Man));
        }
        new.hands.extend(old.hands.iter().filter_map(|(man, &count)| Some((change(man)?, count))));
        self.set_arrangement(&new);
    }

    pub fn arrangement(&self) -> Arrangement {
        let first = self.text(&Place::of("board.first")).and_then(side_of);
        let hands = read_hands(self.text(&Place::of("board.hand")).unwrap_or_default());
        Arrangement { grid: self.grid(), hands, first: first.unwrap_or(Side::FIRST) }
    }

    pub fn set_arrangement(&mut self, start: &Arrangement) {
        self.set_grid(&start.grid);
        let first = SIDE_CODES[start.first.index()];
        self.set_unless(&Place::of("board.first"), first, SIDE_CODES[0]);
        if start.hands != self.arrangement().hands {
            self.set_unless(&Place::of("board.hand"), write_hands(&start.hands), String::new());
        }
    }
}

/// Hands are written as in FEN: `2N p (R.P)`.
fn read_hands(text: &str) -> IndexMap<Man, u16> {
    let mut hands = IndexMap::<Man, u16>::new();
    let mut letters = text.chars().filter(|letter| !letter.is_whitespace()).peekable();
    while letters.peek().is_some() {
        let count: String = letters.peeking_take_while(char::is_ascii_digit).collect();
        let word: String = match letters.next_if_eq(&'(') {
            Some(_) => letters.by_ref().take_while(|&letter| letter != ')').collect(),
            None => {
                let parts = [letters.next_if_eq(&'+'), letters.next(), letters.next_if_eq(&'~')];
                parts.into_iter().flatten().collect()
            }
        };
        let held = hands.entry(Man::read(&word)).or_default();
        *held = held.saturating_add(count.parse().unwrap_or(1));
    }
    hands
}

fn write_hands(hands: &IndexMap<Man, u16>) -> String {
    let held = hands.iter().filter(|&(_, &count)| count > 0).map(|(man, &count)| {
        let word = man.to_string();
        let word =
            if word.trim_matches(['+', '~']).len() == 1 { word } else { format!("({word})") };
        if count == 1 { word } else { format!("{count}{word}") }
    });
    held.collect_vec().join(" ")
}
