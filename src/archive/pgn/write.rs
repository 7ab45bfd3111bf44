//! A record as PGN.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;

use super::header::{
    CLOCK, FEN, LEVEL, MEN, RESULT, RULES, SET_UP, START, TERMINATION, TIME_CONTROL, VARIANT,
    WINNER, exact_clock, packed, standard_time_control,
};
use super::men;
use crate::board::Side;
use crate::notation::date::pgn_date;
use crate::notation::pgn::{
    Command, Figures, GameResult, Lexer, Movetext, ROSTER, TERMINATION_IN_FULL, Token, escaped,
    numbered_names, seat_tag, standard_termination, termination_meant, with_plus_for_promotion,
    write_tag,
};
use crate::notation::{promotes_by_plus, write_fen};
use crate::rules::Outcome;
use crate::session::{Action, Ply, Record, Remark, local_day, recorded};
use crate::store::UNKNOWN;
use crate::variant::other_names::USUAL_GAME;
use crate::variant::{Variant, has_built_in_rules};

/// Writes games, and works out what their rules add to their tags only when the rules change.
#[derive(Default)]
pub struct Writer {
    last: Option<OfRules>,
}

struct OfRules {
    variant: Arc<Variant>,
    /// The start that needs no `FEN` tag. Only of one game does every reader know it.
    usual_start: Option<String>,
    promotes_by_plus: bool,
    men: Option<String>,
    text: Option<String>,
}

impl OfRules {
    fn new(variant: &Arc<Variant>) -> OfRules {
        // Rules that another copy of rankfile would not have go with their games.
        let travels = !has_built_in_rules(&variant.name, &variant.text);
        let is_known = !travels && variant.name == USUAL_GAME;
        OfRules {
            variant: variant.clone(),
            usual_start: is_known.then(|| write_fen(&variant.rules, &variant.start)),
            promotes_by_plus: promotes_by_plus(&variant.rules),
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
        let mut body = Body { out: Movetext::after(text), record, rules };
        record.preface.iter().for_each(|remark| body.remark(remark, |_| false));
        let mut last_turn = None;
        for ply in &record.plies {
            body.ply(ply, last_turn == Some(ply.turn));
            last_turn = ply.played().map(|_| ply.turn);
        }
        body.out.push(&Token::Result(record.result()));
        body.out.finish() + "\n\n"
    }
}

/// The seven tags of the roster, then the game's own in their order, then any that it lacks.
struct Tags<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Tags<'a> {
    fn of(record: &'a Record, rules: &'a OfRules) -> Tags<'a> {
        let names = numbered_names(record.tags.iter().map(|(name, _)| name.as_str()));
        let mut own = names
            .zip(&record.tags)
            .map(|(name, (_, value))| (name.into(), value.into()))
            .collect_vec();
        let mut tags = Tags(Vec::with_capacity(own.len() + ROSTER.len()));
        for name in ROSTER {
            let index = own.iter().position(|(own, _): &(Cow<str>, _)| own == name);
            tags.0.push(index.map_or_else(|| (name.into(), "?".into()), |index| own.remove(index)));
        }
        tags.0.extend(own);
        tags.add_time(record);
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

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| &**value)
    }

    /// The day is the local one, as in CSV. A moment is given in UTC as well, as Lichess gives it.
    fn add_time(&mut self, record: &'a Record) {
        if record.tag("Date").is_none() {
            self.set(
                "Date",
                pgn_date(&record.date().map_or("????".into(), |date| local_day(&date))),
            );
        }
        let moment = record.started_at.as_deref().filter(|_| record.tag("UTCTime").is_none());
        if let Some((moment, time)) = moment.and_then(|moment| Some((moment, moment.get(11..19)?)))
        {
            self.set("UTCDate", pgn_date(moment));
            self.set("UTCTime", time);
        }
    }

    fn add_players(&mut self, record: &'a Record) {
        for (seat, player) in record.players.iter().enumerate() {
            if player.name != "?" || record.tag(&seat_tag(seat)).is_some_and(|tag| !tag.is_empty())
            {
                self.set(seat_tag(seat), &player.name);
            }
        }
    }

    fn add_ending(&mut self, record: &'a Record) {
        let (result, tagged) = (record.result(), record.tag(RESULT).map(GameResult::of_tag));
        // A result that we have no form for, such as a double forfeit, stays as it was written.
        if tagged != Some(None) || result != GameResult::Unknown {
            self.set(RESULT, result.as_str());
        }
        // A game that was imported with this result has said all that it knows of its end.
        let stated = record.tag(TERMINATION).and_then(termination_meant);
        let is_outdated = |outcome: &Outcome| !reads_back(record, outcome, stated.as_deref());
        let is_news =
            tagged != Some(Some(result)) || record.outcome.as_ref().is_some_and(is_outdated);
        let is_unsaid = |&how: &&str| is_news && how != UNKNOWN && stated.as_deref() != Some(how);
        if let Some(how) = record.termination().filter(is_unsaid) {
            self.set(TERMINATION, standard_termination(how));
        }
    }

    fn add_start(&mut self, record: &'a Record, rules: &'a OfRules) {
        let name = &record.variant.name;
        let is_unsaid = record.tag(VARIANT).is_none() && name != USUAL_GAME;
        if is_unsaid || rules.text.is_some() {
            self.set(VARIANT, name);
        }
        let fen = match begins_with_edit(record) {
            true => write_fen(record.rules(), record.start_of_play()).into(),
            false => Cow::from(&record.start_fen),
        };
        if rules.usual_start.as_deref() != Some(&fen) || record.tag(FEN).is_some() {
            self.set(SET_UP, "1");
            self.set(FEN, fen);
        }
    }

    /// The tags that import does not keep as tags. They come last, so that the order holds.
    fn add_derived(&mut self, record: &'a Record, rules: &'a OfRules) {
        if let Some(clock) = record.clock {
            if record.tag(TIME_CONTROL).is_none() {
                self.set(TIME_CONTROL, standard_time_control(clock));
            }
            self.set(CLOCK, exact_clock(clock));
        }
        if let Some(outcome) = &record.outcome {
            let stated = self.get(TERMINATION).and_then(termination_meant);
            if !reads_back(record, outcome, stated.as_deref()) {
                self.set(TERMINATION_IN_FULL, &outcome.termination);
            }
        }
        if begins_with_edit(record) {
            self.set(START, &record.start_fen);
        }
        for (seat, player) in record.players.iter().enumerate() {
            if let Some(level) = player.level {
                self.set(format!("{}{LEVEL}", seat_tag(seat)), level.get().to_string());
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

/// Whether an import would come to this outcome from the result and the termination stated.
fn reads_back(record: &Record, outcome: &Outcome, stated: Option<&str>) -> bool {
    recorded(outcome.winner, record.by_rule.clone(), stated) == *outcome
}

fn begins_with_edit(record: &Record) -> bool {
    record.plies.first().is_some_and(Ply::is_edit)
}

/// What follows the tags.
struct Body<'a> {
    out: Movetext,
    record: &'a Record,
    rules: &'a OfRules,
}

impl Body<'_> {
    fn ply(&mut self, ply: &Ply, resumes: bool) {
        let rules = self.record.rules();
        let mut command =
            |command: Command| self.out.push(&Token::Comment(command.to_string().into()));
        match &ply.action {
            Action::Edit(setup) => command(Command::Edit(&write_fen(rules, setup))),
            Action::Resign(side, _) => command(Command::Resign(&rules.side(*side).code)),
            Action::Move(_) => self.out.play(
                ply.turn,
                resumes || ply.side != Side::FIRST,
                &self.written(ply.text()),
            ),
        }
        let remarks = &ply.notes.remarks;
        let glyphs = remarks.iter().take_while(|remark| matches!(remark, Remark::Glyph(_))).count();
        remarks[..glyphs].iter().for_each(|glyph| self.remark(glyph, |_| false));
        let is_reversed = rules.players().count() == 2 && ply.side == Side::SECOND;
        let own @ Figures { eval, .. } = ply.figures();
        // What a reader would take from a comment, if it would leave the comment as it is.
        let taken_from = |mut known: Figures, text: &str| {
            let written = escaped(text, false);
            let is_kept = known.take_from(&written, is_reversed) == written;
            (is_kept && Command::read(text).is_none()).then_some(known)
        };
        let mut comments = remarks.iter().filter(|remark| matches!(remark, Remark::Comment(_)));
        let said =
            comments.find_map(|comment| taken_from(Figures::default(), &comment.text())?.eval);
        let mut known = Figures { eval: eval.filter(|_| eval != said), ..own };
        if known != Figures::default() {
            self.out.push(&Token::Comment(known.to_string().into()));
        }
        for remark in &remarks[glyphs..] {
            self.remark(remark, |text| {
                let faithful = taken_from(known, text)
                    .filter(|it| it.eval == known.eval || it.eval == own.eval);
                known = faithful.unwrap_or(known);
                faithful.is_none()
            });
        }
    }

    /// `misleads` tells whether a reader would take figures from a comment that the ply does not have.
    fn remark(&mut self, remark: &Remark, mut misleads: impl FnMut(&str) -> bool) {
        match remark {
            Remark::Glyph(glyph) => self.out.push(&Token::Glyph(*glyph)),
            Remark::SideLine(text) if is_paired(text) => {
                self.out.push(&Token::Open);
                for (_, token) in Lexer::new(text) {
                    match token {
                        Token::Move(san) => self.out.push(&Token::Move(&self.written(san))),
                        token => self.out.push(&token),
                    }
                }
                self.out.push(&Token::Close);
            }
            Remark::Comment(text) | Remark::SideLine(text) => {
                let is_mere_words = misleads(text) || Command::read(text).is_some();
                self.out.push(&Token::Comment(escaped(text, is_mere_words).into()))
            }
        }
    }

    /// Where `+` can promote, other programs take it for nothing else.
    fn written<'s>(&self, san: &'s str) -> Cow<'s, str> {
        if self.rules.promotes_by_plus { with_plus_for_promotion(san) } else { san.into() }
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
