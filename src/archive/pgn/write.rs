//! A record as PGN.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;

use super::header::{
    FEN, LEVEL, MEN, RESULT, RULES, SET_UP, TERMINATION, VARIANT, WINNER, packed, seat,
};
use super::men;
use crate::board::Side;
use crate::notation::pgn::{
    Command, Eval, Figures, GameResult, Lexer, Movetext, ROSTER, Token, write_tag,
};
use crate::notation::write_fen;
use crate::opponent::moves_to_mate;
use crate::session::{Action, Ply, Record, Remark};
use crate::store::{UNKNOWN, pgn_date};
use crate::variant::other_names::USUAL_GAME;
use crate::variant::{Variant, has_built_in_rules};

/// Writes games, and works out what their rules add to their tags only when the rules change.
#[derive(Default)]
pub struct Writer {
    last: Option<OfRules>,
}

struct OfRules {
    variant: Arc<Variant>,
    /// The start that needs no `FEN` tag, if every reader knows one.
    usual_start: Option<String>,
    men: Option<String>,
    text: Option<String>,
}

impl OfRules {
    fn new(variant: &Arc<Variant>) -> OfRules {
        // Rules that another copy of rankfile would not have go with their games.
        let travels = !has_built_in_rules(&variant.name, &variant.text);
        let is_known = !travels && variant.numbered_starts().is_none();
        OfRules {
            variant: variant.clone(),
            usual_start: is_known.then(|| write_fen(&variant.rules, &variant.start)),
            men: men::tag(variant),
            text: travels.then(|| packed(&variant.text)),
        }
    }
}

impl Writer {
    /// A game's tags and moves, each followed by a blank line.
    pub fn game(&mut self, record: &Record) -> String {
        self.last.take_if(|known| !Arc::ptr_eq(&known.variant, &record.variant));
        let rules = self.last.get_or_insert_with(|| OfRules::new(&record.variant));
        let mut text = String::with_capacity(2048);
        Tags::of(record, rules)
            .0
            .iter()
            .for_each(|(name, value)| write_tag(&mut text, name, value));
        text.push('\n');
        let mut out = Movetext::after(text);
        record.preface.iter().for_each(|remark| write_remark(&mut out, remark));
        let mut last_turn = None;
        for ply in &record.plies {
            write_ply(&mut out, record, ply, last_turn == Some(ply.turn));
            last_turn = ply.played().map(|_| ply.turn);
        }
        out.push(&Token::Result(result(record)));
        out.finish() + "\n\n"
    }
}

/// A win by a third side has no result of its own: only the `Winner` tag tells of it.
fn result(record: &Record) -> GameResult {
    match record.outcome.as_ref().map(|outcome| outcome.winner) {
        Some(None) => GameResult::Draw,
        Some(Some(Side::FIRST)) => GameResult::FirstWins,
        Some(Some(Side::SECOND)) => GameResult::SecondWins,
        _ => GameResult::Unknown,
    }
}

/// The seven tags of the roster, then the game's own in their order, then any that it lacks.
struct Tags<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Tags<'a> {
    fn of(record: &'a Record, rules: &'a OfRules) -> Tags<'a> {
        let mut own =
            record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect_vec();
        let mut tags = Tags(Vec::with_capacity(own.len() + ROSTER.len()));
        for name in ROSTER {
            let index = own.iter().position(|(own, _): &(Cow<str>, _)| own == name);
            tags.0.push(index.map_or_else(|| (name.into(), "?".into()), |index| own.remove(index)));
        }
        // A second `Event` would be read as the start of another game.
        tags.0.extend(own.into_iter().filter(|(name, _)| name != ROSTER[0]));
        if record.tag("Date").is_none() {
            let date = record.date().unwrap_or("????".into());
            tags.set("Date", pgn_date(&date));
        }
        tags.add_players(record);
        tags.add_ending(record);
        tags.add_start(record, rules);
        tags.add_derived(record, rules);
        tags
    }

    fn set(&mut self, name: impl Into<Cow<'a, str>>, value: impl Into<Cow<'a, str>>) {
        let (name, value) = (name.into(), value.into());
        match self.0.iter_mut().find(|(own, _)| *own == name) {
            Some((_, old)) => *old = value,
            None => self.0.push((name, value)),
        }
    }

    fn add_players(&mut self, record: &'a Record) {
        for (side, player) in record.rules().sides().zip(&record.players) {
            if player.name != "?" && record.tag(&seat(side)).map(str::trim) != Some(&player.name) {
                self.set(seat(side), &player.name);
            }
        }
        if let Some(clock) = record.clock.filter(|_| record.tag("TimeControl").is_none()) {
            self.set("TimeControl", clock.time_control());
        }
    }

    fn add_ending(&mut self, record: &'a Record) {
        let (result, tagged) = (result(record), record.tag(RESULT).map(GameResult::of_tag));
        // A result that we have no form for, such as a double forfeit, stays as it was written.
        if tagged != Some(None) || result != GameResult::Unknown {
            self.set(RESULT, result.as_str());
        }
        let Some(outcome) = &record.outcome else { return };
        // A game that was imported with this result has said all that it knows of its end.
        let stated = record.tag(TERMINATION).map(str::to_lowercase);
        let is_news = tagged != Some(Some(result)) && stated.as_ref() != Some(&outcome.termination);
        if is_news && outcome.termination != UNKNOWN {
            self.set(TERMINATION, &outcome.termination);
        }
    }

    fn add_start(&mut self, record: &'a Record, rules: &'a OfRules) {
        let name = &record.variant.name;
        let is_unsaid = record.tag(VARIANT).is_none() && name != USUAL_GAME;
        if is_unsaid || rules.text.is_some() {
            self.set(VARIANT, name);
        }
        if rules.usual_start.as_ref() != Some(&record.start_fen) || record.tag(FEN).is_some() {
            self.set(SET_UP, "1");
            self.set(FEN, &record.start_fen);
        }
    }

    /// The tags that import does not keep as tags. They come last, so that the order holds.
    fn add_derived(&mut self, record: &'a Record, rules: &'a OfRules) {
        for (side, player) in record.rules().sides().zip(&record.players) {
            if let Some(level) = player.level {
                self.set(format!("{}{LEVEL}", seat(side)), level.get().to_string());
            }
        }
        let winner = record.outcome.as_ref().and_then(|outcome| outcome.winner);
        if let Some(winner) = winner.filter(|_| record.rules().sides.len() > 2) {
            self.set(WINNER, &record.rules().side(winner).name);
        }
        if let Some(men) = rules.men.as_ref().filter(|_| record.tag(MEN).is_none()) {
            self.set(MEN, men);
        }
        if let Some(text) = &rules.text {
            self.set(RULES, text);
        }
    }
}

fn write_ply(out: &mut Movetext, record: &Record, ply: &Ply, resumes: bool) {
    let rules = record.rules();
    let mut command = |command: Command| out.push(&Token::Comment(command.to_string().into()));
    match &ply.action {
        Action::Edit(setup) => command(Command::Edit(&write_fen(rules, setup))),
        Action::Resign(side, _) => command(Command::Resign(&rules.side(*side).code)),
        Action::Move(_) => out.play(ply.turn, resumes || ply.side != Side::FIRST, ply.text()),
    }
    let remarks = &ply.notes.remarks;
    let glyphs = remarks.iter().take_while(|remark| matches!(remark, Remark::Glyph(_))).count();
    remarks[..glyphs].iter().for_each(|glyph| write_remark(out, glyph));
    let figures = unsaid_figures(ply, rules.players().count() == 2 && ply.side == Side::SECOND);
    if figures != Figures::default() {
        out.push(&Token::Comment(figures.to_string().into()));
    }
    remarks[glyphs..].iter().for_each(|remark| write_remark(out, remark));
}

/// A ply's clock, and its score unless its comments give that already.
fn unsaid_figures(ply: &Ply, reversed: bool) -> Figures {
    let mut said = Figures::default();
    for remark in &ply.notes.remarks {
        if let Remark::Comment(text) = remark {
            said.take_from(text, reversed);
        }
    }
    let eval = ply
        .notes
        .score
        .map(|score| moves_to_mate(score).map_or(Eval::Centipawns(score), Eval::Mate));
    Figures { eval: eval.filter(|_| eval != said.eval), clock: ply.notes.time_left }
}

fn write_remark(out: &mut Movetext, remark: &Remark) {
    match remark {
        Remark::Comment(text) => out.push(&Token::Comment(text.into())),
        Remark::Glyph(glyph) => out.push(&Token::Glyph(*glyph)),
        Remark::SideLine(text) if !is_paired(text) => out.push(&Token::Comment(text.into())),
        Remark::SideLine(text) => {
            out.push(&Token::Open);
            Lexer::new(text).for_each(|(_, token)| out.push(&token));
            out.push(&Token::Close);
        }
    }
}

/// A stray parenthesis would let a side line's moves out into the game.
fn is_paired(text: &str) -> bool {
    let depth = Lexer::new(text).try_fold(0_usize, |depth, (_, token)| match token {
        Token::Open => Some(depth + 1),
        Token::Close => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}
