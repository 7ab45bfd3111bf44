//! A record as KIF. It is made from the record's PGN, so that both hold the same tags and notes.

use std::fmt::Write;
use std::time::Duration;

use itertools::Itertools;

use super::pgn::{self, FEN, MEN, RESULT, SET_UP, START, TERMINATION, VARIANT};
use crate::notation::Scribe;
use crate::notation::pgn::{
    Command, Dialect, GameText, MAX_DEPTH, Placed, SideLine, TERMINATION_IN_FULL, Token,
    take_elapsed_time, unescaped,
};
use crate::notation::shogi::kif::{
    MOVES_HEADING, SIDE_LINE, ending_word, write_header, write_move, write_start,
};
use crate::notation::shogi::{Diagram, GAME, Victor, fits_kif};
use crate::rules::Position;
use crate::session::{Record, Recorder};
use crate::store::{UNKNOWN, stated_fact};
use crate::tables::Rules;

/// A game's record, or why KIF cannot hold it.
pub(super) fn game(record: &Record, writer: &mut pgn::Writer) -> Result<String, String> {
    let rules = record.rules();
    if !fits_kif(rules) {
        return Err(format!("KIF is for shogi, and this is {}", record.variant.name));
    } else if record.plies.iter().skip_while(|ply| ply.is_edit()).any(|ply| ply.is_edit()) {
        return Err("KIF cannot hold a position that was set up in mid-game".to_owned());
    }
    let (text, start) = (writer.game(record), record.start_of_play());
    let game = GameText::whole(&text);
    let mut recorder = Recorder::new(record.variant.clone(), start)?;
    let (_, position) = recorder.position().ok_or("its start cannot be played")?;
    let mut walk = Walk { rules, position, scribe: Scribe::default() };
    let [moves, side_lines] = walk.line(&game.tokens, [Duration::ZERO; 2], 0)?;

    let victor = record.outcome.as_ref().map(|outcome| match outcome.winner {
        Some(winner) if winner == walk.position.side_to_move() => Victor::Mover,
        Some(_) => Victor::Other,
        None => Victor::Neither,
    });
    let exact = victor.zip(record.termination()).and_then(|(victor, how)| ending_word(victor, how));
    // Other programs know a result only by its last move.
    let nearest =
        || ending_word(victor.filter(|_| record.termination() == Some(UNKNOWN))?, "resignation");
    let ending = exact.or_else(nearest).or(victor.and(ending_word(Victor::Unknown, "")));
    let is_told = |name: &str, value: &str| match name {
        RESULT => exact.is_some() || victor.is_none(),
        TERMINATION | TERMINATION_IN_FULL => exact.is_some() && record.tag(name).is_none(),
        VARIANT => value == GAME,
        _ => [FEN, SET_UP, START, MEN].contains(&name) || stated_fact(name, value).is_none(),
    };
    let mut out = "#KIF version=2.0 encoding=UTF-8\n".to_owned();
    let tag = |wanted: &str| {
        game.tags.iter().find(|(name, _)| *name == wanted).map(|(_, value)| &**value)
    };
    let day = tag("Date").filter(|date| date.len() == 10 && !date.contains('?'));
    let time = day.and(tag("Time")).filter(|time| time.len() == 8);
    for (name, value) in game.tags.iter().filter(|(name, value)| !is_told(name, value)) {
        match (*name, day) {
            ("Date", Some(day)) => {
                out += &write_header(
                    name,
                    &[&*day.replace('.', "/")].into_iter().chain(time).join(" "),
                )
            }
            ("Time", _) if time.is_some() => {}
            _ => out += &write_header(name, value),
        }
    }
    let last = ending.map(|word| format!("{:4} {word}\n", walk.position.plies() + 1));
    out.extend([&write_start(&Diagram::of(rules, start)), MOVES_HEADING, "\n", &moves]);
    out.extend([last.unwrap_or_default(), side_lines]);
    Ok(out)
}

struct Walk<'a> {
    rules: &'a Rules,
    position: &'a mut Position,
    scribe: Scribe,
}

impl Walk<'_> {
    /// Plays a line, and returns its moves and then its side lines, of which the latest comes first.
    /// `used` is each side's time so far.
    fn line(
        &mut self,
        mut tokens: &[Placed],
        mut used: [Duration; 2],
        depth: usize,
    ) -> Result<[String; 2], String> {
        let (mut moves, mut side_lines, mut used_before) = (String::new(), Vec::new(), used);
        while let [(_, token), rest @ ..] = tokens {
            tokens = rest;
            match token {
                Token::Move(text) => {
                    let notes = rest
                        .iter()
                        .take_while(|(_, it)| matches!(it, Token::Comment(_) | Token::Glyph(_)));
                    let taken =
                        notes.filter_map(|(_, note)| elapsed(note)).next().unwrap_or_default();
                    let side = self.position.side_to_move().index();
                    (used_before, used[side]) = (used, used[side] + taken);
                    moves += &self.play(text, taken, used[side])?;
                }
                Token::Open => {
                    let line;
                    (line, tokens) = SideLine::split(rest).ok_or("a side line is never closed")?;
                    match self.side_line(&rest[..rest.len() - tokens.len() - 1], used_before, depth)
                    {
                        Some(text) => side_lines.push((self.position.plies(), text)),
                        None => write_comment(&mut moves, &format!("({})", line.as_written())),
                    }
                }
                Token::Comment(text) if Command::read(text).is_none() => {
                    let rest = take_elapsed_time(text).map(|(_, rest)| rest);
                    write_comment(&mut moves, &unescaped(rest.as_deref().unwrap_or(text)))
                }
                Token::Glyph(glyph) => write_comment(&mut moves, &format!("${glyph}")),
                _ => {}
            }
        }
        side_lines.sort_by_key(|&(ply, _)| std::cmp::Reverse(ply));
        Ok([moves, side_lines.into_iter().map(|(_, text)| text).collect()])
    }

    /// Another way to play the last ply, unless it cannot be played. The position is left as it was.
    fn side_line(
        &mut self,
        tokens: &[Placed],
        used: [Duration; 2],
        depth: usize,
    ) -> Option<String> {
        let replaced = (depth < MAX_DEPTH).then(|| self.position.unmake(self.rules))??;
        let plies = self.position.plies();
        let line = self.line(tokens, used, depth + 1);
        while self.position.plies() > plies {
            self.position.unmake(self.rules);
        }
        self.position.make(self.rules, replaced);
        Some(format!("\n{SIDE_LINE}：{}手\n{}", plies + 1, line.ok()?.concat()))
    }

    fn play(&mut self, text: &str, taken: Duration, used: Duration) -> Result<String, String> {
        let Walk { rules, position, scribe } = self;
        let san = Dialect::Plus.to_san(rules, position, text);
        let mv = scribe.read(rules, position, &san).map_err(|error| error.to_string())?.mv;
        let name = write_move(rules, position, mv);
        position.make(rules, mv);
        let ([taken, used], number) = ([taken, used].map(|time| time.as_secs()), position.plies());
        let total = format!("{:02}:{:02}:{:02}", used / 3600, used / 60 % 60, used % 60);
        Ok(format!("{number:4} {name}   ({:2}:{:02}/{total})\n", taken / 60, taken % 60))
    }
}

fn elapsed(note: &Token) -> Option<Duration> {
    let Token::Comment(text) = note else { return None };
    Some(take_elapsed_time(text)?.0)
}

/// A line that readers pass over keeps it apart from the comment before.
fn write_comment(out: &mut String, text: &str) {
    let follows_another = out.lines().next_back().is_some_and(|line| line.starts_with('*'));
    if follows_another && !text.is_empty() {
        out.push_str("#\n");
    }
    text.lines().for_each(|line| writeln!(out, "*{line}").expect("a string takes any text"));
}
