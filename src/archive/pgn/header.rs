//! What a game's tags say: its rules, its start, its players and its result.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::Arc;

use super::men;
use crate::archive::Variants;
use crate::board::{SIDE_NAMES, Side};
use crate::notation::pgn::{GameResult, GameText, ROSTER};
use crate::notation::read_fen;
use crate::opponent::Level;
use crate::rules::Setup;
use crate::session::{Player, Record, Recorder, recorded};
use crate::store::DRAW;
use crate::variant::Variant;
use crate::variant::other_names::{SHUFFLED_GAME, USUAL_GAME, built_in_meant, start_of};

pub(super) const VARIANT: &str = "Variant";
pub(super) const FEN: &str = "FEN";
pub(super) const SET_UP: &str = "SetUp";
pub(super) const RESULT: &str = "Result";
pub(super) const TERMINATION: &str = "Termination";
pub(super) const MEN: &str = "VariantMen";
/// Ours: the whole text of a game's rules.
pub(super) const RULES: &str = "VariantRules";
/// Ours: the winning side's name, where `1-0` and `0-1` are too few.
pub(super) const WINNER: &str = "Winner";
/// Ours, after a side's tag: the level at which the computer had that side. Other programs' levels
/// are not ours, so plain `WhiteLevel` is only a tag.
pub(super) const LEVEL: &str = "RankfileLevel";

/// XBoard's name for a game that only its `VariantMen` describes.
const NAMELESS: &str = "fairy";

/// The tag that names a side's player.
pub(super) fn seat(side: Side) -> Cow<'static, str> {
    let named = SIDE_NAMES.get(side.index()).copied();
    named.map_or_else(|| format!("Player{}", side.index() + 1).into(), Cow::from)
}

/// A game's tags, with those that mean something here under their proper names.
pub(super) struct Header(Vec<(String, String)>);

impl Header {
    pub fn of(game: &GameText) -> Header {
        let known = ROSTER.into_iter().chain([VARIANT, FEN, SET_UP, TERMINATION, MEN, RULES]);
        let tags = game.tags.iter().map(|(name, value)| {
            let proper = known.clone().find(|known| known.eq_ignore_ascii_case(name));
            (proper.map_or_else(|| name.replace([' ', '\t'], ""), str::to_owned), value.to_string())
        });
        Header(tags.collect())
    }

    /// A tag's value, unless it is missing or says that it is unknown.
    pub fn get(&self, name: &str) -> Option<&str> {
        let value = self.0.iter().find(|(own, _)| own == name)?.1.trim();
        Some(value).filter(|value| !["", "?"].contains(value))
    }

    fn take(&mut self, name: &str) -> Option<String> {
        let index = self.0.iter().position(|(own, _)| own == name)?;
        Some(self.0.remove(index).1)
    }

    pub fn start(&self, variants: &mut Variants) -> Result<(Arc<Variant>, Setup), String> {
        let name = self.get(VARIANT);
        let fen = self.get(FEN).or_else(|| start_of(name?));
        let variant = self.variant(name, fen, variants)?;
        let start = match fen {
            Some(fen) => read_fen(&variant.rules, fen).map_err(|error| error.to_string())?,
            None => variant.start.clone(),
        };
        Ok((variant, start))
    }

    fn variant(
        &self,
        name: Option<&str>,
        fen: Option<&str>,
        variants: &mut Variants,
    ) -> Result<Arc<Variant>, String> {
        if let Some(rules) = self.get(RULES) {
            return variants.with_rules(name.unwrap_or(NAMELESS), &unpacked(rules));
        }
        let named = variants.named(name.unwrap_or(USUAL_GAME));
        let is_vague = name.is_none_or(|name| built_in_meant(name).as_deref() == Some(USUAL_GAME));
        match (self.get(MEN), fen) {
            (Some(men), _) if is_vague || named.is_err() => {
                let name = name.filter(|_| !is_vague).unwrap_or(NAMELESS);
                variants.with_rules(name, &men::game_file(name, men, fen)?)
            }
            (_, Some(fen)) if is_vague && !grants_rights(&*named.clone()?, fen) => {
                let shuffled = variants.named(SHUFFLED_GAME)?;
                if grants_rights(&shuffled, fen) { Ok(shuffled) } else { named }
            }
            _ => named,
        }
    }

    /// The result, and a doubt if the tag and the end of the moves differ. The tag is believed.
    fn result(&self, last: GameResult) -> (GameResult, Option<String>) {
        match self.get(RESULT).and_then(GameResult::of_tag).unwrap_or_default() {
            GameResult::Unknown => (last, None),
            tagged if last == tagged || last == GameResult::Unknown => (tagged, None),
            tagged => {
                let (kept, last) = (tagged.as_str(), last.as_str());
                (
                    tagged,
                    Some(format!(
                        "its moves end in {last}, but its tags say {kept}, which is kept"
                    )),
                )
            }
        }
    }

    /// Ends the record of a game. The tags that the writer makes afresh from the
    /// record are not kept besides.
    pub fn finish(
        mut self,
        mut recorder: Recorder,
        game: &GameText,
        men: &mut men::LastTag,
    ) -> (Record, Vec<String>) {
        let variant = recorder.record.variant.clone();
        let rules = &variant.rules;
        let (result, doubt) = self.result(game.result);
        let named = self.get(WINNER).filter(|_| rules.sides.len() > 2);
        let named = rules.sides().find(|&side| Some(rules.side(side).name.as_str()) == named);
        let winner = match result {
            _ if named.is_some() => Some(named),
            GameResult::FirstWins => Some(Some(Side::FIRST)),
            GameResult::SecondWins => Some(Some(Side::SECOND)),
            GameResult::Draw => Some(None),
            GameResult::Unknown => None,
        };
        let stated = self.get(TERMINATION).map(str::to_lowercase);
        let stated =
            stated.filter(|stated| !["normal", "unterminated", DRAW].contains(&stated.as_str()));
        let by_rule = recorder.outcome();
        let won = by_rule.clone().filter(|outcome| outcome.winner.is_some());
        let doubt = doubt.or_else(|| match (&won, winner?) {
            (Some(won), winner) if won.winner != winner => Some(format!(
                "its moves end in {}, but its result, which is kept, is {}",
                won.termination,
                result.as_str()
            )),
            (None, _) if game.is_last_and_open => {
                Some("the text ends before its result does, so moves may be missing".to_owned())
            }
            _ => None,
        });
        let outcome = match winner {
            Some(winner) => Some(recorded(winner, by_rule, stated.as_deref())),
            None => won.filter(|_| self.get(RESULT).is_none()),
        };

        recorder.record.players = rules.sides().map(|side| self.take_player(side)).collect();
        if named.is_some() {
            self.take(WINNER);
        }
        self.take(RULES);
        if self.get(MEN).is_some() && self.get(MEN) == men.of(&variant) {
            self.take(MEN);
        }
        recorder.record.tags = self.0;
        let record = recorder.finish(outcome);
        let doubts = doubt.into_iter().chain(unread_date(&record)).collect();
        (record, doubts)
    }

    fn take_player(&mut self, side: Side) -> Player {
        let seat = seat(side);
        let level_tag =
            self.0.iter().position(|(name, _)| name.strip_prefix(&*seat) == Some(LEVEL));
        let level = level_tag.and_then(|index| Level::new(self.0[index].1.parse().ok()?));
        if let Some(index) = level_tag.filter(|_| level.is_some()) {
            self.0.remove(index);
        }
        Player { level, ..Player::named(self.get(&seat).unwrap_or("?")) }
    }
}

/// Whether a game has every castling right that a FEN lists. Many a shuffled game has no other
/// sign of what it is.
fn grants_rights(variant: &Variant, fen: &str) -> bool {
    let listed =
        fen.split_whitespace().nth(2).unwrap_or_default().matches(char::is_alphabetic).count();
    read_fen(&variant.rules, fen)
        .is_ok_and(|setup| setup.state.castling.count_ones() as usize == listed)
}

/// A text in one line that no program need escape, with `%0A` for a line feed as in an address.
pub(super) fn packed(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if c.is_control() || "%\"\\".contains(c) => {
                write!(line, "%{:02X}", u32::from(c)).expect("a string takes any text")
            }
            _ => line.push(c),
        }
    }
    line
}

fn unpacked(line: &str) -> String {
    let mut parts = line.split('%');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_at_checked(2).map(|(code, rest)| (u8::from_str_radix(code, 16), rest)) {
            Some((Ok(code), rest)) => {
                text.extend([char::from(code)].into_iter().chain(rest.chars()))
            }
            _ => text.extend(["%", part]),
        }
    }
    text
}

/// A game whose `Date` has a year but cannot be read would drop out of its season unnoticed.
fn unread_date(record: &Record) -> Option<String> {
    let date = record.tag("Date").filter(|_| record.date().is_none())?;
    let is_year = |digits: &str| digits.len() == 4 && !digits.starts_with('0');
    date.split(|c: char| !c.is_ascii_digit()).any(is_year).then(|| {
        format!("its date, `{date}`, is not clear, so it has none; write it as 2024.12.31")
    })
}
