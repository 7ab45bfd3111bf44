//! Splitting an XBetza string into terms and legs. What the letters mean is decided later.

use super::XbetzaError;
use crate::board::MAX_SPAN;
use crate::variant::route::Length;

/// The most legs that one term may have.
const MAX_LEGS: usize = 64;
/// The most terms that one string may stand for, once its groups are repeated.
const MAX_TERMS: usize = 1000;
/// The most letters in a string, and in one of its terms once its groups are repeated.
const MAX_LETTERS: usize = 2000;

/// A character with its place in the string, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter {
    pub char: char,
    pub at: usize,
}

impl Letter {
    pub fn fault<T>(self, cause: impl Into<String>) -> Result<T, XbetzaError> {
        Err(XbetzaError { letter: self.char, at: self.at, cause: cause.into() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atom {
    /// So far one way and so far across, the longer first.
    Leap(i16, i16),
    /// `K` and `Q`: orthogonal and diagonal alike.
    King,
    Castle(usize),
    Anywhere,
    Imitate,
}

/// One leg as it is written.
#[derive(Clone, Debug)]
pub struct LegText {
    pub modifiers: Vec<Letter>,
    pub capital: Letter,
    pub atom: Atom,
    pub length: Length,
    /// Whether the length is written, and not the single step that is meant otherwise.
    pub has_range: bool,
    /// Whether the leg has an atom of its own, as in `[F?R]`.
    pub bracketed: bool,
}

impl LegText {
    pub fn find(&self, wanted: char) -> Option<Letter> {
        self.modifiers.iter().copied().find(|letter| letter.char == wanted)
    }

    pub fn has(&self, wanted: char) -> bool {
        self.find(wanted).is_some()
    }

    pub fn count(&self, wanted: char) -> usize {
        self.modifiers.iter().filter(|letter| letter.char == wanted).count()
    }
}

pub type Term = Vec<LegText>;

/// The terms of a string. A group in parentheses is repeated up to `repeats` times.
pub fn parse(text: &str, repeats: usize) -> Result<Vec<Term>, XbetzaError> {
    let letters = (1..).zip(text.chars()).map(|(at, char)| Letter { char, at });
    let letters: Vec<Letter> = letters.filter(|letter| !letter.char.is_whitespace()).collect();
    if let Some(extra) = letters.get(MAX_LETTERS) {
        return too_long(*extra);
    }
    let mut parser = Parser { rest: &letters, repeats };
    let mut terms = Vec::new();
    while let Some(&first) = parser.rest.first() {
        match first.char {
            // Whether a game has drops is not a piece's to say.
            '@' => parser.rest = &parser.rest[1..],
            _ => terms.extend(parser.term(first)?),
        }
        if terms.len() > MAX_TERMS {
            return too_many_terms(first);
        }
    }
    Ok(terms)
}

fn too_many_terms<T>(at: Letter) -> Result<T, XbetzaError> {
    at.fault(format!("a string may stand for at most {MAX_TERMS} terms"))
}

fn too_long<T>(at: Letter) -> Result<T, XbetzaError> {
    at.fault(format!("a string may have at most {MAX_LETTERS} letters, with any group repeated"))
}

struct Parser<'a> {
    rest: &'a [Letter],
    repeats: usize,
}

impl Parser<'_> {
    fn next_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<Letter> {
        let (&first, rest) = self.rest.split_first().filter(|(first, _)| wanted(first.char))?;
        self.rest = rest;
        Some(first)
    }

    fn lower_case(&mut self) -> Vec<Letter> {
        std::iter::from_fn(|| self.next_if(|c| c.is_ascii_lowercase())).collect()
    }

    fn number(&mut self) -> Option<usize> {
        let digits = std::iter::from_fn(|| self.next_if(|c| c.is_ascii_digit())?.char.to_digit(10));
        digits
            .map(|digit| digit as usize)
            .reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
    }

    fn term(&mut self, first: Letter) -> Result<Vec<Term>, XbetzaError> {
        let mut spellings = vec![self.lower_case()];
        if let Some(open) = self.next_if(|c| c == '[') {
            return self.brackets(open, spellings.remove(0));
        }
        while let Some(open) = self.next_if(|c| c == '(') {
            let group = self.lower_case();
            if self.next_if(|c| c == ')').is_none()
                || !group.iter().any(|letter| letter.char == 'a')
            {
                return open.fault("a group is modifiers with an `a`, closed by `)`");
            }
            let most =
                self.number().filter(|&most| most > 0).unwrap_or(self.repeats).min(MAX_LEGS - 1);
            let tail = self.lower_case();
            let longest = spellings.last().map_or(0, Vec::len) + group.len() * most + tail.len();
            if spellings.len() * (most + 1) > MAX_TERMS {
                return too_many_terms(open);
            } else if longest > MAX_LETTERS {
                return too_long(open);
            }
            let repeated = itertools::iproduct!(&spellings, 0..=most);
            spellings = repeated
                .map(|(head, times)| [head.clone(), group.repeat(times), tail.clone()].concat())
                .collect();
        }
        let leg = self.atom(first)?;
        let into_legs = |spelling: Vec<Letter>| {
            let legs = spelling.split(|letter| letter.char == 'a');
            let legs: Term = legs
                .map(|modifiers| LegText { modifiers: modifiers.to_vec(), ..leg.clone() })
                .collect();
            if legs.len() > MAX_LEGS {
                leg.capital.fault(format!("a move may have at most {MAX_LEGS} legs"))
            } else {
                Ok(legs)
            }
        };
        spellings.into_iter().map(into_legs).collect()
    }

    /// `[F?R]` is a term for each place where the move may stop. Modifiers before the bracket say
    /// how it ends, or else which way it starts.
    fn brackets(&mut self, open: Letter, outer: Vec<Letter>) -> Result<Vec<Term>, XbetzaError> {
        let (ending, starting): (Vec<Letter>, Vec<Letter>) =
            outer.iter().partition(|l| "mcdekt".contains(l.char));
        let (mut terms, mut legs) = (Vec::new(), Term::new());
        loop {
            let mut modifiers = self.lower_case();
            if let Some(a) = modifiers.iter().find(|letter| letter.char == 'a') {
                return a.fault("legs in brackets are joined by `-` or `?`");
            }
            modifiers.extend(starting.iter().filter(|_| legs.is_empty()));
            legs.push(LegText { modifiers, bracketed: true, ..self.atom(open)? });
            let Some(joint) =
                self.next_if(|c| "-?]".contains(c)).filter(|_| legs.len() <= MAX_LEGS)
            else {
                return open.fault("expected legs joined by `-` or `?`, then `]`");
            };
            if joint.char != '-' {
                let mut term = legs.clone();
                term.last_mut().into_iter().for_each(|last| last.modifiers.extend(&ending));
                terms.push(term);
            }
            if joint.char == ']' {
                return Ok(terms);
            }
        }
    }

    /// A capital with its suffixes and range.
    fn atom(&mut self, term_start: Letter) -> Result<LegText, XbetzaError> {
        let Some(capital) = self.next_if(|_| true) else {
            return term_start.fault("these modifiers have no capital after them");
        };
        let mut atom = match capital.char {
            'W' | 'R' => Atom::Leap(1, 0),
            'F' | 'B' => Atom::Leap(1, 1),
            'D' => Atom::Leap(2, 0),
            'N' => Atom::Leap(2, 1),
            'A' => Atom::Leap(2, 2),
            'H' => Atom::Leap(3, 0),
            'C' | 'L' => Atom::Leap(3, 1),
            'Z' | 'J' => Atom::Leap(3, 2),
            'G' => Atom::Leap(3, 3),
            'K' | 'Q' => Atom::King,
            'U' => Atom::Anywhere,
            'I' => Atom::Imitate,
            'O' => match self.number() {
                Some(distance @ 1..) => Atom::Castle(distance),
                _ => return capital.fault("castling needs the king's distance, as in O2"),
            },
            '@' => return capital.fault("limits on drops are given by `never_on` and `drop`"),
            _ => {
                return capital
                    .fault("this is no atom; the atoms are W F D N A H C L Z J G K R B Q O U I");
            }
        };
        let bare = atom;
        while let Some(suffix) = self.next_if(|c| c == 'X' || c == 'Y') {
            atom = match (atom, suffix.char) {
                (Atom::Leap(far, _), _) if far as usize > MAX_SPAN => {
                    return suffix.fault("this leap is longer than any board");
                }
                (Atom::Leap(far, across), 'X') => Atom::Leap(far + 3, across),
                (Atom::Leap(far, across), _) => Atom::Leap(far + 2, across + 2),
                _ => return suffix.fault("only a leap can be stretched"),
            };
        }
        let can_ride = matches!(atom, Atom::Leap(..) | Atom::King);
        let range = can_ride.then(|| self.range(capital, atom == bare)).flatten();
        let (length, has_range) = (range.unwrap_or(Length::ONE), range.is_some());
        Ok(LegText { modifiers: Vec::new(), capital, atom, length, has_range, bracketed: false })
    }

    /// The range, if one is written. Only a bare atom is doubled: `FXF` is two terms, as is `FFX`.
    fn range(&mut self, capital: Letter, is_bare: bool) -> Option<Length> {
        let starts_new_leap = self.rest.get(1).is_some_and(|after| "XY".contains(after.char));
        let doubled = is_bare && !starts_new_leap && self.next_if(|c| c == capital.char).is_some();
        match self.number() {
            Some(0) => Some(Length::UNLIMITED),
            Some(most) => Some(Length::UpTo(most)),
            None if self.next_if(|c| c == '*').is_some() => Some(Length::ToHalfway),
            None => (doubled || "RBQ".contains(capital.char)).then_some(Length::UNLIMITED),
        }
    }
}
