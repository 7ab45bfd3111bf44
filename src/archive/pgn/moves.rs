//! Playing a game's text through its rules, to make a record of it.

use std::sync::Arc;

use itertools::Itertools;

use super::header::{FEN, Header, RESULT};
use super::men::LastTag;
use crate::archive::Variants;
use crate::archive::admit::admit;
use crate::notation::pgn::{
    Command, Dialect, Figures, GameText, Movetext, Placed, SideLine, Token, unescaped,
};
use crate::rules::Setup;
use crate::session::{MOST_PLIES, Record, Recorder, Remark};
use crate::store::Deed;
use crate::variant::Variant;

/// Something wrong with a game's text, at an offset in it.
pub struct Fault {
    pub at: usize,
    pub reason: String,
}

/// A game's record, and the faults that did not stand in the way of it.
pub(super) fn record(
    game: &GameText,
    variants: &mut Variants,
    men: &mut LastTag,
) -> Result<(Record, Vec<Fault>), Fault> {
    let in_tags = |reason| Fault { at: game.start, reason };
    if let Some(fault) = &game.fault {
        return Err(in_tags(fault.clone()));
    }
    let header = Header::of(game);
    let (variant, start) = header.start(variants).map_err(in_tags)?;
    let tokens = match (game.tokens.as_slice(), header.get(RESULT)) {
        // Both sides forfeited, and nobody castled.
        ([tokens @ .., (_, Token::Move("0-0"))], Some("0-0")) => tokens,
        ([(_, Token::Number { turn: turn @ 2.., .. }), ..], None) if header.get(FEN).is_none() => {
            return Err(in_tags(format!("it begins at move {turn}, and has no FEN tag")));
        }
        (tokens, _) => tokens,
    };
    let puts = variant.rules.follow_up.as_ref().is_some_and(|it| !it.kinds().is_empty());
    let tokens = if puts { &with_picks_joined(game.text, tokens) } else { tokens };
    let likeliest = header.marks_check_always().then_some(Dialect::Standard);
    let (recorder, mut doubts) = play(game, tokens, &variant, &start, likeliest)?;
    let (mut record, of_tags) = header.finish(recorder, game, men);
    let of_result = admit(&mut record).map_err(in_tags)?;
    doubts.extend(of_tags.into_iter().chain(of_result).map(in_tags));
    Ok((record, doubts))
}

/// Makes one move of two words that only a comma parts, as Fairy-Stockfish writes `e4,e5`.
fn with_picks_joined<'a>(text: &'a str, tokens: &[Placed<'a>]) -> Vec<Placed<'a>> {
    let join = |one: Placed<'a>, next: Placed<'a>| match (&one, &next) {
        (&(at, Token::Move(mv)), &(then, Token::Move(pick)))
            if text.get(at + mv.len()..then) == Some(",") =>
        {
            Ok((at, Token::Move(&text[at..then + pick.len()])))
        }
        _ => Err((one, next)),
    };
    tokens.iter().cloned().coalesce(join).collect()
}

/// Plays some of a game's tokens in whichever dialect fits, trying the `likeliest` first.
pub fn play(
    game: &GameText,
    tokens: &[Placed],
    variant: &Arc<Variant>,
    start: &Setup,
    likeliest: Option<Dialect>,
) -> Result<(Recorder, Vec<Fault>), Fault> {
    let attempt = |dialect, tokens| {
        let recorder = Recorder::new(variant.clone(), start).map_err(|problem| Stop {
            fault: Fault {
                at: game.start,
                reason: format!("its start cannot be played: {problem}"),
            },
            dialect,
            played: None,
        })?;
        Playing { recorder, dialect, figures: Figures::default(), doubts: Vec::new() }
            .play(game.text, tokens)
    };
    let moves = tokens.iter().filter_map(|(_, token)| match token {
        Token::Move(text) => Some(*text),
        _ => None,
    });
    let first = game
        .dialect
        .or(likeliest)
        .unwrap_or_else(|| Dialect::likeliest(&variant.rules, moves.clone()));
    let read = attempt(first, tokens).or_else(|stop| {
        let others = match game.dialect {
            Some(_) => Vec::new(),
            None => first.others(&variant.rules, &moves.collect_vec()),
        };
        only_reading(others.into_iter().map(|dialect| attempt(dialect, tokens)), stop)
    });
    let playing = read.or_else(|Stop { fault, dialect, played }| {
        let Some((sound, tail)) = played.and_then(|played| split_tail(tokens, played)) else {
            return Err(fault);
        };
        let mut playing = attempt(dialect, sound).map_err(|stop| stop.fault)?;
        let mut rest = Movetext::unbroken();
        tail.iter().for_each(|(_, token)| rest.push(token));
        playing.recorder.remark(Remark::Comment(rest.finish()));
        let reason = format!("{}. The moves from there on are kept as a comment", fault.reason);
        playing.doubts.push(Fault { reason, ..fault });
        Ok(playing)
    })?;
    Ok((playing.recorder, playing.doubts))
}

/// Where a dialect stopped fitting.
struct Stop {
    fault: Fault,
    dialect: Dialect,
    /// How many tokens came before it, if it was at a move.
    played: Option<usize>,
}

/// The game that every dialect that fits agrees on, or else the stop of the one that got furthest.
fn only_reading(
    readings: impl Iterator<Item = Result<Playing, Stop>>,
    mut furthest: Stop,
) -> Result<Playing, Stop> {
    let mut fitting: Option<Playing> = None;
    for reading in readings {
        match (reading, &fitting) {
            (Ok(other), Some(one)) if !one.moves().eq(other.moves()) => {
                let reason =
                    "its piece letters make another game in each of two languages".to_owned();
                return Err(Stop {
                    fault: Fault { reason, ..furthest.fault },
                    played: None,
                    ..furthest
                });
            }
            (Ok(playing), _) => fitting = fitting.or(Some(playing)),
            (Err(stop), _) if stop.fault.at > furthest.fault.at => furthest = stop,
            (Err(_), _) => {}
        }
    }
    fitting.ok_or(furthest)
}

/// An electronic board is told the result by putting the kings in the centre.
const CENTRED_KINGS: [&str; 4] = ["Kd4", "Kd5", "Ke4", "Ke5"];

/// The tokens before a bad move and those from it on, if that is in the last third of the game or
/// only signals its result.
fn split_tail<'t, 'a>(
    tokens: &'t [Placed<'a>],
    bad: usize,
) -> Option<(&'t [Placed<'a>], &'t [Placed<'a>])> {
    let is_numbered = matches!(tokens[..bad], [.., (_, Token::Number { .. })]);
    let (sound, tail) = tokens.split_at(bad - usize::from(is_numbered));
    let plies = |tokens: &[Placed]| {
        let mut depth = 0_isize;
        let is_ply = |(_, token): &&Placed| {
            depth += isize::from(*token == Token::Open) - isize::from(*token == Token::Close);
            depth <= 0 && matches!(token, Token::Move(_))
        };
        tokens.iter().filter(is_ply).count()
    };
    let is_whole = tail.iter().all(|(_, token)| *token != Token::Unclosed);
    let is_signal = tail.iter().all(|(_, token)| match token {
        Token::Move(text) => CENTRED_KINGS.contains(text),
        _ => true,
    });
    let least = if is_signal { 1 } else { 2 * plies(tail) + 1 };
    (is_whole && (least..MOST_PLIES).contains(&plies(sound))).then_some((sound, tail))
}

struct Playing {
    recorder: Recorder,
    dialect: Dialect,
    /// What the comments since the last ply have said.
    figures: Figures,
    doubts: Vec<Fault>,
}

impl Playing {
    fn moves(&self) -> impl Iterator<Item = &str> {
        self.recorder.record.plies.iter().map(|ply| ply.text())
    }

    fn play(mut self, text: &str, mut tokens: &[Placed]) -> Result<Playing, Stop> {
        let (dialect, count) = (self.dialect, tokens.len());
        // A game from a position may be numbered from anywhere, but must then count on.
        let (mut lead, mut is_miscounted) = (None, false);
        while let [(at, token), rest @ ..] = tokens {
            tokens = rest;
            let fault = |reason: &str| Fault { at: *at, reason: reason.to_owned() };
            let stop = |reason: &str| Stop { fault: fault(reason), dialect, played: None };
            match token {
                Token::Move(text) => self.play_move(text).map_err(|reason| Stop {
                    played: Some(count - rest.len() - 1),
                    ..stop(&reason)
                })?,
                Token::Comment(text) => self.comment(text, *at),
                Token::Glyph(glyph) => self.recorder.remark(Remark::Glyph(*glyph)),
                Token::Open => {
                    let line;
                    (line, tokens) =
                        SideLine::split(rest).ok_or_else(|| stop("a `(` is never closed"))?;
                    if line.is_prose() && !line.is_empty() {
                        let words = text.get(*at..=rest[rest.len() - tokens.len() - 1].0);
                        let words = words.filter(|words| words.ends_with(')')).map(str::to_owned);
                        self.recorder
                            .remark(Remark::Comment(words.unwrap_or_else(|| line.as_written())));
                    } else {
                        self.side_line(line);
                    }
                }
                Token::Close => self.doubts.push(fault("a `)` closes nothing, and is passed over")),
                Token::Unclosed => return Err(stop("a `{` is never closed")),
                Token::Number { turn, .. } if !is_miscounted => {
                    let Some((_, position)) = self.recorder.position() else { continue };
                    let (written, due) = (i64::from(*turn), i64::from(position.turn()));
                    let due = due + *lead.get_or_insert(written - due);
                    if written != due {
                        is_miscounted = true;
                        self.doubts.push(fault(&format!(
                            "move {written} stands where move {due} is due: some may be missing or out of order"
                        )));
                    }
                }
                Token::Number { .. } | Token::Tag(..) | Token::Result(_) => {}
            }
        }
        Ok(self)
    }

    fn play_move(&mut self, text: &str) -> Result<(), String> {
        let Some((rules, position)) = self.recorder.position() else {
            return self.recorder.play(text);
        };
        let (turn, side) = (position.turn(), position.side_to_move());
        let san = self.dialect.to_san(rules, position, text);
        let played = self.recorder.play(&san).and_then(|()| {
            let Record { variant, plies, .. } = &self.recorder.record;
            let is_belied = plies
                .last()
                .is_some_and(|ply| self.dialect.is_belied_by(&variant.rules, text, ply.text()));
            if is_belied { Err(format!("{text} neither checks nor promotes")) } else { Ok(()) }
        });
        self.figures = Figures::default();
        played.map_err(|reason| {
            let (side, reason) =
                (&self.recorder.rules().side(side).name, reason.replacen(&*san, text, 1));
            format!("{side}'s move {turn}: {reason}")
        })
    }

    fn comment(&mut self, text: &str, at: usize) {
        if let Some(command) = Command::read(text) {
            let deed = match command {
                Command::Edit(fen) => Deed::Edit(fen.to_owned()),
                Command::Resign(side) => Deed::Resign(side.to_owned()),
            };
            match self.recorder.follow(Some(&deed), Default::default()) {
                Ok(()) => return self.figures = Figures::default(),
                Err(reason) => self
                    .doubts
                    .push(Fault { at, reason: format!("{text} is kept as a comment: {reason}") }),
            }
        }
        let Record { variant, plies, .. } = &mut self.recorder.record;
        let rest = match plies.last_mut() {
            Some(ply) => ply.take_figures(&variant.rules, &mut self.figures, text),
            None => text.to_owned(),
        };
        if !rest.is_empty() {
            self.recorder.remark(Remark::Comment(unescaped(&rest).into_owned()));
        }
    }

    /// A slip in a side line does not cost the game: the line is kept as it was written.
    fn side_line(&mut self, line: SideLine) {
        if line.is_empty() {
            return;
        }
        let dialect = self.dialect;
        let checked = self
            .recorder
            .position()
            .map(|(rules, position)| line.checked(rules, position, dialect));
        let text = checked.transpose().unwrap_or_else(|(at, reason)| {
            self.doubts
                .push(Fault { at, reason: format!("a side line is kept unchecked: {reason}") });
            None
        });
        self.recorder.remark(Remark::SideLine(text.unwrap_or_else(|| line.as_written())));
    }
}
