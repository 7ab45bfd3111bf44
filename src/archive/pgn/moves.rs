//! Playing a game's text through its rules, to make a record of it.

use itertools::Itertools;

use super::header::{FEN, Header, RESULT};
use super::men::LastTag;
use crate::archive::Variants;
use crate::board::Side;
use crate::notation::pgn::{Command, Dialect, Eval, Figures, GameText, Placed, SideLine, Token};
use crate::opponent::score_of_mate;
use crate::session::{Record, Recorder, Remark};
use crate::store::Deed;

/// Something wrong with a game's text, at an offset in it.
pub(super) struct Fault {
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
    if let Some(excess) = &game.excess {
        return Err(in_tags(excess.clone()));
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
    let play = |dialect| {
        let recorder = Recorder::new(variant.clone(), &start);
        let recorder = recorder
            .map_err(|problem| in_tags(format!("its start cannot be played: {problem}")))?;
        Playing { recorder, dialect, figures: Figures::default(), doubts: Vec::new() }
            .play(game.text, tokens)
    };
    let Playing { recorder, mut doubts, .. } = play(Dialect::Standard).or_else(|fault| {
        let moves = tokens.iter().filter_map(|(_, token)| match token {
            Token::Move(text) => Some(*text),
            _ => None,
        });
        let readings = Dialect::others(&variant.rules, &moves.collect_vec()).into_iter().map(play);
        only_reading(readings, fault)
    })?;
    let (record, of_tags) = header.finish(recorder, game, men);
    doubts.extend(of_tags.into_iter().map(in_tags));
    Ok((record, doubts))
}

/// The game that every dialect that fits agrees on, or else the fault of the one that got furthest.
fn only_reading(
    readings: impl Iterator<Item = Result<Playing, Fault>>,
    first: Fault,
) -> Result<Playing, Fault> {
    let (fitting, faults): (Vec<Playing>, Vec<Fault>) = readings.partition_result();
    let moves = |playing: &Playing| {
        playing.recorder.record.plies.iter().map(|ply| ply.text().to_owned()).collect_vec()
    };
    if !fitting.iter().map(moves).all_equal() {
        let reason = "its piece letters make another game in each of two languages".to_owned();
        return Err(Fault { reason, ..first });
    }
    let further =
        |furthest: Fault, fault: Fault| if fault.at > furthest.at { fault } else { furthest };
    fitting.into_iter().next().ok_or_else(|| faults.into_iter().fold(first, further))
}

struct Playing {
    recorder: Recorder,
    dialect: Dialect,
    /// What the comments since the last ply have said.
    figures: Figures,
    doubts: Vec<Fault>,
}

impl Playing {
    fn play(mut self, text: &str, mut tokens: &[Placed]) -> Result<Playing, Fault> {
        // A game from a position may be numbered from anywhere, but must then count on.
        let (mut lead, mut is_miscounted) = (None, false);
        while let [(at, token), rest @ ..] = tokens {
            tokens = rest;
            let fault = |reason: &str| Fault { at: *at, reason: reason.to_owned() };
            match token {
                Token::Move(text) => self.play_move(text).map_err(|reason| fault(&reason))?,
                Token::Comment(text) => self.comment(text).map_err(|reason| fault(&reason))?,
                Token::Glyph(glyph) => self.recorder.remark(Remark::Glyph(*glyph)),
                Token::Open => {
                    let line;
                    (line, tokens) =
                        SideLine::split(rest).ok_or_else(|| fault("a `(` is never closed"))?;
                    if line.is_prose() && !line.is_empty() {
                        let close = rest[rest.len() - tokens.len() - 1].0;
                        self.recorder.remark(Remark::Comment(text[*at..=close].to_owned()));
                    } else {
                        self.side_line(line);
                    }
                }
                Token::Close => self.doubts.push(fault("a `)` closes nothing, and is passed over")),
                Token::Unclosed => return Err(fault("a `{` is never closed")),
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

    fn comment(&mut self, text: &str) -> Result<(), String> {
        if let Some(command) = Command::read(text) {
            let deed = match command {
                Command::Edit(fen) => Deed::Edit(fen.to_owned()),
                Command::Resign(side) => Deed::Resign(side.to_owned()),
            };
            self.figures = Figures::default();
            let followed = self.recorder.follow(Some(&deed), Default::default());
            return followed.map_err(|reason| format!("{text}: {reason}"));
        }
        let is_duel = self.recorder.rules().players().count() == 2;
        let rest = match self.recorder.record.plies.last_mut() {
            Some(ply) => {
                let rest = self.figures.take_from(text, is_duel && ply.side == Side::SECOND);
                ply.notes.time_left = self.figures.clock;
                ply.notes.score = self.figures.eval.map(|eval| match eval {
                    Eval::Centipawns(score) => score,
                    Eval::Mate(moves) => score_of_mate(moves),
                });
                rest
            }
            None => text.into(),
        };
        if !rest.is_empty() {
            self.recorder.remark(Remark::Comment(rest.into_owned()));
        }
        Ok(())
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
