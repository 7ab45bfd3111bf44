//! XBetza, H. G. Muller's extension of Ralph Betza's notation for moves, read into routes.

mod directions;
mod legs;
mod parse;

use self::directions::direction_letters;
use self::parse::{Atom, LegText, Term};
use super::file::Dialect;
use super::route::{Length, Route};
use crate::board::{Board, Cell, Compass};
use crate::tables::Occupants;

/// A string that cannot be played, with the letter at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{letter}` (letter {at}): {cause}")]
pub struct XbetzaError {
    pub letter: char,
    pub at: usize,
    pub cause: String,
}

/// What one or more terms stand for.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub shape: PatternShape,
    pub limits: Limits,
}

#[derive(Clone, Debug)]
pub enum PatternShape {
    Routes(Vec<Route>),
    /// A leap to any other cell where these stand.
    Anywhere(Occupants),
    /// A leap to any other cell within so many steps.
    Around(usize),
    /// Paths given cell by cell, each from its first, ending where these stand.
    Cells(Vec<Vec<Cell>>, Occupants),
    /// No path: the piece acts where it stands.
    InPlace,
    /// Castling so far, to the owner's left or right, with a piece so far in from the edge.
    Castle {
        distance: usize,
        left: bool,
        right: bool,
        inset: usize,
    },
    /// The moves of whatever kind moved last.
    Imitate,
    /// The moves of any friend of another kind that these routes reach.
    Borrow(Vec<Route>),
    /// For a friend that the first route reaches, the move along the second.
    Induce(Vec<(Route, Vec<Route>)>),
}

impl PatternShape {
    /// How many legs its routes have between them.
    pub fn legs(&self) -> usize {
        let legs = |routes: &[Route]| routes.iter().map(Vec::len).sum::<usize>();
        match self {
            PatternShape::Routes(routes) | PatternShape::Borrow(routes) => legs(routes),
            PatternShape::Induce(routes) => {
                routes.iter().map(|(head, tails)| head.len() + legs(tails)).sum()
            }
            _ => 0,
        }
    }
}

/// What holds of a whole term rather than of a leg.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// `i`: only for a piece that has not moved.
    pub unmoved: bool,
    /// `ii`: only from where its kind starts.
    pub from_home: bool,
    /// `k`
    pub only_royals: bool,
    /// `t`
    pub spares_royals: bool,
    pub opens_passant: bool,
    /// `u`
    pub unloads: bool,
}

/// Reads strings for one board and one way of facing.
pub struct Reader<'a> {
    pub board: &'a Board,
    /// The piece's forward.
    pub facing: Compass,
    pub dialect: Dialect,
}

impl Reader<'_> {
    /// A string's patterns. Terms that differ only in their routes come as one.
    pub fn read(&self, text: &str) -> Result<Vec<Pattern>, XbetzaError> {
        let repeats = self.board.files().len().max(self.board.ranks()) - 1;
        let (mut patterns, mut legs) = (Vec::<Pattern>::new(), 0);
        for term in parse::parse(text, repeats)? {
            let pattern = Pattern { limits: limits(&term)?, shape: self.shape(&term)? };
            legs += pattern.shape.legs();
            legs::check_total(legs, term[0].capital)?;
            let fellow = patterns.iter_mut().find(|other| {
                other.limits == pattern.limits && matches!(other.shape, PatternShape::Routes(_))
            });
            match (fellow.map(|fellow| &mut fellow.shape), pattern.shape) {
                (Some(PatternShape::Routes(routes)), PatternShape::Routes(more)) => {
                    routes.extend(more)
                }
                (_, shape) => patterns.push(Pattern { shape, ..pattern }),
            }
        }
        Ok(patterns)
    }

    fn shape(&self, term: &Term) -> Result<PatternShape, XbetzaError> {
        let last = &term[term.len() - 1];
        let allow_only =
            |allowed: &str| match last.modifiers.iter().find(|l| !allowed.contains(l.char)) {
                Some(letter) => {
                    letter.fault(format!("`{}` does not take this modifier", last.capital.char))
                }
                None => Ok(()),
            };
        if let Some(special) = term
            .iter()
            .find(|leg| term.len() > 1 && !matches!(leg.atom, Atom::Leap(..) | Atom::King))
        {
            return special.capital.fault("this atom cannot be a leg of a longer move");
        }
        Ok(match last.atom {
            Atom::Imitate => allow_only("").map(|()| PatternShape::Imitate)?,
            Atom::Anywhere => {
                allow_only("imcdktu").map(|()| PatternShape::Anywhere(legs::ending(last)))?
            }
            Atom::Castle(_) if !self.board.is_flat() => {
                return last.capital.fault("castling needs a flat board of squares");
            }
            Atom::Castle(distance) => {
                allow_only("islrj")?;
                let both = last.has('s') || direction_letters(last).next().is_none();
                let (left, right) = (both || last.has('l'), both || last.has('r'));
                PatternShape::Castle { distance, left, right, inset: last.count('j') }
            }
            Atom::Leap(..) | Atom::King => self.routes(term)?,
        })
    }
}

fn limits(term: &Term) -> Result<Limits, XbetzaError> {
    let (first, last) = (&term[0], &term[term.len() - 1]);
    if let Some(letter) = term
        .iter()
        .flat_map(|leg| &leg.modifiers)
        .find(|l| !"fblrvshmcdektpgynjozqixu".contains(l.char))
    {
        return letter.fault("this is no modifier that can be played");
    }
    let is_castling = matches!(first.atom, Atom::Castle(_));
    let initial = if is_castling { 0 } else { first.count('i') };
    let rides = |leg: &LegText| leg.length != Length::ONE;
    // A pawn's long first move is a lame leap, or a slide that cannot capture.
    let opens_passant = first.count('n') > 1
        || initial > 0 && first.has('n')
        || term.len() == 1
            && legs::ending(first) == Occupants::EMPTY
            && (first.length == Length::ToHalfway || initial > 0 && rides(first));
    Ok(Limits {
        unmoved: initial == 1,
        from_home: initial > 1,
        only_royals: last.has('k') && !last.has('c'),
        spares_royals: last.has('t') && !last.has('p') && !last.has('g'),
        opens_passant,
        unloads: term.iter().any(|leg| leg.has('u')),
    })
}

/// Who may stand where a move ends, from the letters `m c d e` alone.
pub fn read_mode(mode: &str) -> Result<Occupants, String> {
    mode.chars().try_fold(Occupants::NONE, |all, letter| {
        let occupants = legs::occupants(letter).filter(|_| letter != 'k');
        Ok(all | occupants.ok_or(format!("`{letter}` is no mode; the modes are m, c, d and e"))?)
    })
}
