//! Moves as the players of shogi and of xiangqi write them.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::RegexSet;

use super::{MoveError, usi};
use crate::board::{Cell, Side};
use crate::prose::either;
use crate::rules::{Move, Position};
use crate::tables::{Piece, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tradition {
    /// `P-2f`, `Bx2b+`, `G6i-5h`, `P*5e`. USI's `2g2f` is read too.
    Hodges,
    /// The World Xiangqi Federation's: `C2=5`, `H2+3`, and `+R-1` for the front one of two on a file.
    Wxf,
}

/// The letters that WXF has for those of FEN.
const WXF_LETTERS: [(&str, &str); 2] = [("N", "H"), ("B", "E")];

/// What a move looks like in each tradition, once it is [bare](Tradition::bare).
static SHAPES: LazyLock<RegexSet> = LazyLock::new(|| {
    let shapes = [r"^(\+?[A-Z]\*?)?([1-9][A-I]){1,2}\+?$", r"^[-+A-Z1-5][-+A-Z1-9][-+=][1-9]$"];
    RegexSet::new(shapes).expect("they are valid patterns")
});

impl Tradition {
    /// The first way to write a legal move that fits no other.
    pub fn write(self, rules: &Rules, position: &mut Position, mv: Move) -> Option<String> {
        let mover = |position: &Position, mv: Move| Some(position.piece_at(mv.origin()?)?.kind);
        let all =
            self.spell(rules, position, |position, it| mover(position, it) == mover(position, mv));
        let (_, forms) = all.iter().find(|(own, _)| *own == mv)?;
        let fits_another = |form: &String| {
            let others = all.iter().filter(|(own, _)| *own != mv).flat_map(|(_, forms)| forms);
            others.map(|it| self.bare(it)).contains(&self.bare(form))
        };
        forms.iter().find(|form| !fits_another(form)).cloned()
    }

    /// The move that a text means, unless it is not written in this way.
    pub fn read(
        self,
        rules: &Rules,
        position: &mut Position,
        text: &str,
    ) -> Option<Result<Move, MoveError>> {
        let (all, wanted) = (self.spell(rules, position, |_, _| true), self.bare(text.trim()));
        let fits = all.iter().filter(|(_, forms)| forms.iter().any(|it| self.bare(it) == wanted));
        match fits.map(|&(mv, _)| mv).collect_vec()[..] {
            [] => SHAPES.matches(&wanted).matched(self as usize).then(|| {
                let reason = "no piece can make that move now".to_owned();
                Err(MoveError::Illegal { text: text.to_owned(), reason })
            }),
            [mv] => Some(Ok(mv)),
            ref moves => {
                let choices =
                    either(moves.iter().filter_map(|&it| self.write(rules, position, it)));
                Some(Err(MoveError::Ambiguous { text: text.to_owned(), choices }))
            }
        }
    }

    /// Some of the legal moves with their forms, the usual one first.
    fn spell(
        self,
        rules: &Rules,
        position: &mut Position,
        is_wanted: impl Fn(&Position, Move) -> bool,
    ) -> Vec<(Move, Vec<String>)> {
        let mut legal = Vec::new();
        if usi::can_write(rules) {
            position.fast_legal_moves(rules, &mut legal);
        }
        legal.retain(|&mv| is_wanted(position, mv));
        let forms = |mv| match self {
            Tradition::Hodges => hodges(rules, position, mv, &legal),
            Tradition::Wxf => wxf(rules, position, mv),
        };
        legal.iter().filter_map(|&mv| Some((mv, forms(mv)?))).collect()
    }

    /// A text without what a writer may leave out or put otherwise.
    fn bare(self, text: &str) -> String {
        let text = text.trim_end_matches(['!', '?']).to_uppercase();
        match self {
            Tradition::Hodges => text.replace(['-', 'X', '='], "").replace('\'', "*"),
            Tradition::Wxf => (WXF_LETTERS.iter())
                .fold(text.replace('.', "="), |text, (ours, theirs)| text.replace(ours, theirs)),
        }
    }
}

fn hodges(rules: &Rules, position: &Position, mv: Move, legal: &[Move]) -> Option<Vec<String>> {
    let to = usi::square(&rules.board, mv.target()?)?;
    let Some(origin) = mv.origin() else {
        return Some(vec![format!("{}*{to}", rules.kind(mv.dropped()?).id)]);
    };
    let (id, from) =
        (&rules.kind(position.piece_at(origin)?.kind).id, usi::square(&rules.board, origin)?);
    let sign = if position.captures(rules, mv) { 'x' } else { '-' };
    let promotes = |it: &Move| {
        (it.origin(), it.target()) == (mv.origin(), mv.target()) && it.becomes().is_some()
    };
    let change = match mv.becomes() {
        Some(_) => "+",
        None if legal.iter().any(promotes) => "=",
        None => "",
    };
    let heads = [format!("{id}{sign}"), format!("{id}{from}{sign}"), from];
    Some(heads.map(|head| format!("{head}{to}{change}")).into())
}

fn wxf(rules: &Rules, position: &Position, mv: Move) -> Option<Vec<String>> {
    let (board, origin) = (&rules.board, mv.origin()?);
    let piece = position.piece_at(origin)?;
    // Each player counts files from their own right, and ranks from their own edge.
    let seen = |cell: Cell| match (board.place(cell), piece.side) {
        ((file, rank), Side::FIRST) => (board.files().len() - file, rank),
        ((file, rank), _) => (file + 1, board.ranks() - 1 - rank),
    };
    let ((file, rank), (to_file, to_rank)) = (seen(origin), seen(mv.target()?));
    let way = match to_rank.cmp(&rank) {
        std::cmp::Ordering::Less => '-',
        std::cmp::Ordering::Equal => '=',
        std::cmp::Ordering::Greater => '+',
    };
    let tail = format!("{way}{}", if to_file == file { to_rank.abs_diff(rank) } else { to_file });
    let id = rules.kind(piece.kind).id.as_str();
    let letter = WXF_LETTERS.iter().find(|(ours, _)| *ours == id).map_or(id, |it| it.1);
    let is_fellow =
        |&(cell, other): &(Cell, Piece)| other.kind == piece.kind && seen(cell).0 == file;
    let ranks = position.pieces_of(piece.side).filter(is_fellow).map(|(cell, _)| seen(cell).1);
    let ranks = ranks.collect_vec();
    let ahead = ranks.iter().filter(|&&other| other > rank).count();
    let (plain, counted) = (format!("{letter}{file}"), format!("{}{file}", ahead + 1));
    let place = if ahead == 0 { '+' } else { '-' };
    let heads = match ranks.len() {
        1 => vec![plain],
        // Two that step diagonally within their own half are told apart by where they go.
        2 if to_file.abs_diff(file) == to_rank.abs_diff(rank) => vec![plain, counted],
        2 => vec![format!("{place}{letter}"), format!("{letter}{place}"), counted, plain],
        _ => vec![counted, plain],
    };
    Some(heads.into_iter().map(|head| head + &tail).collect())
}
