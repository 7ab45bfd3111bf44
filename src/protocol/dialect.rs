//! How each protocol writes games, moves, positions and scores, where that is not as we do.

use std::io::{BufRead, BufReader, Read};
use std::iter;

use itertools::Itertools;

use super::Protocol;
use crate::board::Side;
use crate::notation::pgn::{GameResult, MOST_CENTIPAWNS};
use crate::notation::{self, MoveError, Spelling, renumbered};
use crate::rules::{Move, Position};
use crate::session::Game;
use crate::tables::{Action, Rules};

/// A longer line is cut to this many bytes.
const LONGEST_LINE: u64 = 1 << 20;

/// The lines of a pipe, whatever bytes are in them, until it closes.
pub fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    iter::from_fn(move || {
        let mut line = Vec::new();
        let length = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
        if !line.ends_with(b"\n") {
            pipe.skip_until(b'\n').ok()?;
        }
        (length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned())
    })
}

/// A line's first word, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

pub fn score_of_centipawns(centipawns: i32) -> i32 {
    centipawns.clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS)
}

/// The legal moves that are `wanted`. A move's name depends only on the others from its square.
fn spellings(
    rules: &Rules,
    position: &mut Position,
    wanted: impl Fn(&Move) -> bool,
) -> Vec<Spelling> {
    let mut legal = Vec::new();
    position.legal_moves(rules, &mut legal);
    legal.retain(wanted);
    notation::spell(rules, position, &legal)
}

impl Protocol {
    /// The names of some moves that follow each other, as far as they are legal.
    pub(super) fn write_line(self, game: &Game, moves: &[Move]) -> Vec<String> {
        let (rules, mut position) = (game.rules(), game.position().clone());
        let write = |&mv: &Move| {
            let alike = spellings(rules, &mut position, |other| other.origin() == mv.origin());
            let spelling = alike.into_iter().find(|s| s.mv == mv)?;
            position.make(rules, mv);
            Some(self.write(rules, spelling))
        };
        moves.iter().map_while(write).collect()
    }

    pub(super) fn write_move(self, game: &Game, mv: Move) -> String {
        self.write_line(game, &[mv]).concat()
    }

    fn write(self, rules: &Rules, Spelling { mv, name, .. }: Spelling) -> String {
        match mv.rule(rules).map(|rule| rule.action) {
            _ if self == Protocol::Uci => name,
            _ if mv == Move::PASS => "@@@@".into(),
            Some(Action::Castle(castling)) if rules.castling.shuffled => {
                if Some(castling.partner) > mv.origin() { "O-O" } else { "O-O-O" }.into()
            }
            _ => renumbered(&name, -self.rank_shift(rules)),
        }
    }

    /// Reads a move, even in a game that a rule has drawn. Engines mark a promotion that is
    /// declined with `=`, and leave out or misname one in which they have no choice.
    pub(super) fn read_move(self, game: &Game, text: &str) -> Result<Move, MoveError> {
        let name = match text {
            "@@@@" => "0000".into(),
            _ if text.starts_with("0-0") => text.into(),
            _ => renumbered(text.trim_end_matches('='), self.rank_shift(game.rules())),
        };
        game.find_playing_on(&name).or_else(|error| {
            let squares = name.strip_suffix(char::is_alphabetic).unwrap_or(&name);
            let promotes = |spelling: &Spelling| {
                let change = spelling.name.strip_prefix(squares);
                change.is_some_and(|change| change.len() == 1)
            };
            let legal =
                spellings(game.rules(), &mut game.position().clone(), |mv| mv.becomes().is_some());
            let only = legal.into_iter().filter(promotes).exactly_one();
            only.map(|spelling| spelling.mv).map_err(|_| error)
        })
    }

    /// How much lower than ours its ranks are numbered: XBoard counts exactly ten from 0.
    pub(super) fn rank_shift(self, rules: &Rules) -> i32 {
        i32::from(self == Protocol::Xboard && rules.board.ranks() == 10)
    }
}

pub fn result_code(winner: Option<Side>) -> &'static str {
    let result = match winner {
        None => GameResult::Draw,
        Some(Side::FIRST) => GameResult::FirstWins,
        Some(_) => GameResult::SecondWins,
    };
    result.as_str()
}
