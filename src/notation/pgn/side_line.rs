//! Side lines, which are kept as text: checked against the rules, and written in one form.

use super::scan::names_a_square;
use super::{Dialect, Lexer, Movetext, Placed, Token};
use crate::notation::Scribe;
use crate::rules::{Move, Position};
use crate::tables::Rules;

/// How deep side lines may nest and still be checked.
pub const MAX_DEPTH: usize = 200;

/// The tokens between a `(` and its `)`.
#[derive(Clone, Copy)]
pub struct SideLine<'t, 'a>(&'t [Placed<'a>]);

/// The first thing wrong with a side line: its offset, and why.
type Fault = (usize, String);

impl<'t, 'a> SideLine<'t, 'a> {
    /// A line that has no parentheses.
    pub fn of(tokens: &'t [Placed<'a>]) -> SideLine<'t, 'a> {
        SideLine(&tokens[..tokens.iter().take_while(|it| it.1 != Token::Open).count()])
    }

    /// Splits the tokens after a `(` at its `)`, if it has one.
    pub fn split(tokens: &'t [Placed<'a>]) -> Option<(SideLine<'t, 'a>, &'t [Placed<'a>])> {
        let mut depth = 1_usize;
        let end = tokens.iter().position(|(_, token)| {
            depth =
                depth + usize::from(*token == Token::Open) - usize::from(*token == Token::Close);
            depth == 0
        })?;
        Some((SideLine(&tokens[..end]), &tokens[end + 1..]))
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Whether it is only words in parentheses, such as `(forced)` or a server's `(0:03)`.
    pub fn is_prose(self) -> bool {
        let is_move = |text: &str| {
            names_a_square(&text.to_lowercase())
                || !text.is_ascii() && text.contains(char::is_numeric)
                || ["O-O", "0-0", "--"].iter().any(|start| text.starts_with(start))
        };
        !self.0.iter().any(|(_, token)| matches!(token, Token::Move(text) if is_move(text)))
    }

    /// Its text with the moves as they were written.
    pub fn as_written(self) -> String {
        let mut out = Movetext::unbroken();
        self.0.iter().for_each(|(_, token)| out.push(token));
        out.finish()
    }

    /// Its text with the moves in SAN, as another way to play the last ply of `position`.
    pub fn checked(
        self,
        rules: &Rules,
        position: &mut Position,
        dialect: Dialect,
    ) -> Result<String, Fault> {
        let (scribe, out) = (Scribe::default(), Movetext::unbroken());
        let mut walk = Walk { rules, position, dialect, scribe, out };
        walk.instead_of_last_ply(self, 0)?;
        Ok(walk.out.finish())
    }
}

struct Walk<'r> {
    rules: &'r Rules,
    position: &'r mut Position,
    dialect: Dialect,
    scribe: Scribe,
    out: Movetext,
}

impl Walk<'_> {
    /// Plays and writes a side line, and leaves the position as it was.
    fn instead_of_last_ply(&mut self, line: SideLine, depth: usize) -> Result<(), Fault> {
        let Some(&(start, _)) = line.0.first() else { return Ok(()) };
        if depth == MAX_DEPTH {
            return Err((start, format!("side lines nest more than {MAX_DEPTH} deep")));
        }
        let replaced = self.position.unmake(self.rules);
        let replaced = replaced.ok_or((start, "no move comes before it".to_owned()))?;
        let plies = self.position.plies();
        let played = self.play(line, depth);
        while self.position.plies() > plies {
            self.position.unmake(self.rules);
        }
        self.position.make(self.rules, replaced);
        played
    }

    fn play(&mut self, SideLine(mut rest): SideLine, depth: usize) -> Result<(), Fault> {
        while let [(at, token), others @ ..] = rest {
            rest = others;
            match token {
                Token::Move(text) => {
                    let mv = self.write_move(text).map_err(|reason| (*at, reason))?;
                    self.position.make(self.rules, mv);
                }
                Token::Open => {
                    let inner;
                    (inner, rest) = SideLine::split(rest).expect("its parentheses are in pairs");
                    if !inner.is_empty() {
                        self.out.push(&Token::Open);
                        self.instead_of_last_ply(inner, depth + 1)?;
                        self.out.push(&Token::Close);
                    }
                }
                // Other readers would take a result for the end of the game.
                Token::Result(result) => self.out.push(&Token::Comment(result.as_str().into())),
                Token::Number { .. } => {}
                _ => self.out.push(token),
            }
        }
        Ok(())
    }

    fn write_move(&mut self, text: &str) -> Result<Move, String> {
        let Walk { rules, position, dialect, scribe, out } = self;
        let (state, san) = (*position.state(), dialect.to_san(rules, position, text));
        let named = scribe
            .read(rules, position, &san)
            .map_err(|error| error.to_string().replacen(&*san, text, 1))?;
        out.play_in(&state, named.san);
        Ok(named.mv)
    }
}

/// The moves of a side line's text, without those of the lines within it.
pub fn main_line(text: &str) -> Vec<String> {
    let mut depth = 0_usize;
    let moves = Lexer::new(text).filter_map(|(_, token)| {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::Move(text) if depth == 0 => return Some(text.to_owned()),
            _ => {}
        }
        None
    });
    moves.collect()
}
