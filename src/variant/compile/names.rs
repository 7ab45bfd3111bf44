//! Looking up what a game file names: pieces, sets of pieces, cells and zones.

use std::ops::RangeInclusive;

use super::{Context, SIDES};
use crate::board::{Cell, CellSet, Side};
use crate::tables::{KindId, KindSet};
use crate::variant::faults::{Span, did_you_mean};
use crate::variant::file::{Names, Text};

/// Adds each word's members in turn, or after a `!` takes them away. A list that begins with a
/// `!` starts from everything.
fn select<'a, T>(
    words: impl Iterator<Item = (&'a str, Span)>,
    (nothing, everything): (T, T),
    mut apply: impl FnMut(T, &str, bool, Span) -> T,
) -> T {
    let mut words = words.peekable();
    let start = if words.peek().is_some_and(|(word, _)| word.starts_with('!')) {
        everything
    } else {
        nothing
    };
    words.fold(start, |set, (word, span)| {
        apply(set, word.trim_start_matches('!'), !word.starts_with('!'), span)
    })
}

impl Context<'_> {
    /// One form by its whole name, or the first form of the piece with this name.
    pub(super) fn kind(&self, name: &str, span: &Span) -> Option<KindId> {
        let found =
            self.kinds.iter().position(|spec| spec.kind.title() == name || spec.kind.name == name);
        found.map(KindId::new).or_else(|| self.unknown_piece(name, span))
    }

    fn unknown_piece<T>(&self, name: &str, span: &Span) -> Option<T> {
        let titles: Vec<String> = self.kinds.iter().map(|spec| spec.kind.title()).collect();
        let by_letter = self.kinds.iter().find(|spec| spec.kind.id.eq_ignore_ascii_case(name));
        let meant = by_letter.map_or(name, |spec| &spec.kind.name);
        let hint = did_you_mean(meant, titles.iter().map(String::as_str));
        let hint =
            if hint.is_empty() { format!("; this game has {}", titles.join(", ")) } else { hint };
        self.faults.refuse(span.clone(), format!("unknown piece `{name}`{hint}"))
    }

    /// The kinds that a list names. A piece's name stands for all its forms, a state for every
    /// form in that state, and `all` and `royal` for what they say.
    pub(super) fn kind_set(&self, names: &Names) -> KindSet {
        let words = names.placed().map(|(word, span)| (word.as_str(), span));
        select(words, (KindSet::default(), self.kinds_where(|_| true)), |set, word, adds, span| {
            let named = self.kinds_where(|spec| {
                let kind = &spec.kind;
                word == "all"
                    || word == "royal" && kind.royal
                    || kind.name == word
                    || kind.state.as_deref() == Some(word)
                    || kind.title() == word
            });
            if named.is_empty() && word != "royal" {
                self.unknown_piece::<()>(word, &span);
            }
            if adds { set.or(named) } else { set.without(named) }
        })
    }

    pub(super) fn kind_set_or_all(&self, names: Option<&Names>) -> KindSet {
        names.map_or_else(|| self.kinds_where(|_| true), |names| self.kind_set(names))
    }

    pub(super) fn side(&self, code: &str, span: &Span) -> Option<Side> {
        let side = SIDES.iter().position(|&(known, _)| known == code).map(Side::new);
        side.or_else(|| {
            self.faults.refuse(span.clone(), format!("`{code}` is no side; the sides are W and B"))
        })
    }

    pub(super) fn cell(&self, name: &str, span: &Span) -> Option<Cell> {
        self.board.cell(name).or_else(|| {
            self.faults.refuse(span.clone(), format!("the board has no square `{name}`"))
        })
    }

    /// A side's cells of a zone: squares, rectangles, ranks and the names of `[zones]`.
    pub(super) fn zone(&self, side: Side, text: &str, span: &Span) -> CellSet {
        self.read_zone(true, side, text, span)
    }

    pub(super) fn zone_if_given(&self, side: Side, text: &Option<Text>) -> Option<CellSet> {
        text.as_ref().map(|text| self.zone(side, text.get_ref(), &text.span()))
    }

    /// Reports the faults of every named zone, used or not.
    pub(super) fn check_zones(&self) {
        for (name, side) in itertools::iproduct!(self.file.zones.keys(), super::sides()) {
            self.zone(side, name.get_ref(), &name.span());
        }
    }

    /// A named zone may not name another, so none can go round in a loop.
    fn read_zone(&self, may_name: bool, side: Side, text: &str, span: &Span) -> CellSet {
        let board = &self.board;
        let words = text
            .split([' ', ',', '\n', '\r', '\t'])
            .filter(|word| !word.is_empty())
            .map(|word| (word, span.clone()));
        select(
            words,
            (CellSet::empty(board), CellSet::matching(board, |_| true)),
            |set, word, adds, span| {
                let named = self
                    .zone_word(may_name, side, word, &span)
                    .unwrap_or_else(|| CellSet::empty(board));
                CellSet::matching(board, |cell| {
                    if named.contains(cell) { adds } else { set.contains(cell) }
                })
            },
        )
    }

    fn zone_word(&self, may_name: bool, side: Side, word: &str, span: &Span) -> Option<CellSet> {
        let (board, zones) = (&self.board, self.file.zones.iter().filter(|_| may_name));
        if let Some((_, zone)) = zones.clone().find(|(name, _)| name.get_ref() == word) {
            let cells =
                if side == Side::FIRST { &zone.get_ref().first } else { &zone.get_ref().second };
            return Some(self.read_zone(false, side, cells, &zone.span()));
        }
        if let Some(ranks) = word.strip_prefix("rank:").and_then(|ranks| self.ranks(ranks)) {
            return Some(CellSet::matching(board, |cell| {
                ranks.contains(&board.rank_for(side, cell))
            }));
        }
        let (one, other) = word.split_once('-').unwrap_or((word, word));
        if let (Some(one), Some(other)) = (board.cell(one), board.cell(other)) {
            let ((left, low), (right, high)) = (board.place(one), board.place(other));
            let between = |at: usize, one: usize, other: usize| {
                (one.min(other)..=one.max(other)).contains(&at)
            };
            let is_inside = |(file, rank)| between(file, left, right) && between(rank, low, high);
            return Some(CellSet::matching(board, |cell| is_inside(board.place(cell))));
        }
        let hint = did_you_mean(word, zones.map(|(name, _)| name.get_ref().as_str()));
        let hint = if hint.is_empty() {
            "; write squares as a1, a1-h2, rank:2 or rank:-3..-1".to_owned()
        } else {
            hint
        };
        self.faults.refuse(
            span.clone(),
            format!("`{word}` is no square, rank or zone of this board{hint}"),
        )
    }

    /// `2`, `-1` or `-3..-1`, counted from 1 at a side's own edge or from -1 at the far one.
    fn ranks(&self, text: &str) -> Option<RangeInclusive<usize>> {
        let count = self.board.ranks();
        let rank = |text: &str| match text.strip_prefix('-') {
            Some(from_far) => {
                count.checked_sub(from_far.parse().ok()?).filter(|&rank| rank < count)
            }
            None => text.parse::<usize>().ok()?.checked_sub(1).filter(|&rank| rank < count),
        };
        let (one, other) = text.split_once("..").unwrap_or((text, text));
        let (one, other) = (rank(one)?, rank(other)?);
        Some(one.min(other)..=one.max(other))
    }
}
