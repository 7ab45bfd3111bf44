//! What every imported game must pass, whatever its format, so that its export can be read again.

use std::collections::HashMap;

use super::pgn::{ADDED_TAGS, RULES};
use crate::notation::pgn::{Lexer, MAX_TAGS, MAX_TOKENS, ROSTER, tag_name};
use crate::notation::write_fen;
use crate::session::{Action, Player, Record, Remark};
use crate::text::composed;

/// The most text that a game may have as it is written, in bytes: room for the largest rules.
pub(super) const MAX_GAME: usize = 16 << 20;

/// Brings a record's names and tags into one spelling, and holds it to the limits. Returns a doubt
/// about its result, if there is one.
pub(super) fn admit(record: &mut Record) -> Result<Option<String>, String> {
    for player in &mut record.players {
        player.name = Player::checked_name(&player.name)?;
    }
    record.tags = tidied(record.tags.iter().map(|(name, value)| (&**name, &**value)));
    record.tags.retain(|(name, _)| name != RULES);
    let is_own =
        |(name, _): &&(String, String)| !ROSTER.iter().chain(&ADDED_TAGS).any(|it| it == name);
    if record.tags.len() > MAX_TAGS && record.tags.iter().filter(is_own).count() > MAX_TAGS {
        return Err(format!("it has more than {MAX_TAGS} tags"));
    }
    check_size(record)?;
    let won = record.by_rule.as_ref().filter(|by_rule| by_rule.winner.is_some());
    let belied = won.zip(record.outcome.as_ref()).filter(|(won, kept)| won.winner != kept.winner);
    Ok(belied.map(|(won, _)| {
        let (how, kept) = (&won.termination, record.result().as_str());
        format!("its moves end in {how}, but its result, which is kept, is {kept}")
    }))
}

/// Tags under names that PGN can write, the known ones in their proper case, and with a second
/// `Event` in place of the `Event_2` that it is written as.
pub(super) fn tidied<'a>(tags: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<(String, String)> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    let tidy = |(name, value): (&str, &str)| {
        let proper = ROSTER.into_iter().chain(ADDED_TAGS).find(|it| it.eq_ignore_ascii_case(name));
        let name = proper.map_or_else(|| tag_name(name), Into::into);
        let repeats = |&(first, number): &(&str, &str)| {
            counts.get(first).is_some_and(|count| (count + 1).to_string() == number)
        };
        let name =
            name.rsplit_once('_').filter(repeats).map_or(&*name, |(first, _)| first).to_owned();
        *counts.entry(name.clone()).or_default() += 1;
        // Rules are known by their very text.
        let value = if name == RULES { value.to_owned() } else { composed(value) };
        (name, value)
    };
    tags.map(tidy).collect()
}

fn check_size(record: &Record) -> Result<(), String> {
    /// Room for a move's number, score and clock, or for what stands round a tag or a remark.
    const PLY: usize = 60;
    const FRAME: usize = 24;
    let plies = record.plies.iter();
    let remarks = || plies.clone().flat_map(|ply| &ply.notes.remarks).chain(&record.preface);
    let of_ply = plies.clone().map(|ply| match &ply.action {
        Action::Edit(setup) => PLY + write_fen(record.rules(), setup).len(),
        _ => PLY + ply.text().len() + ply.notes.reason.as_deref().map_or(0, written_size),
    });
    let tags = record.tags.iter().map(|(name, value)| FRAME + name.len() + written_size(value));
    let own: usize =
        of_ply.chain(tags).chain(remarks().map(|it| FRAME + written_size(&it.text()))).sum();
    let rules = &record.variant.text;
    if own + ESCAPE * rules.len() > MAX_GAME && own + written_size(rules) > MAX_GAME {
        return Err(format!("it would have more than {} MiB of text in an export", MAX_GAME >> 20));
    }
    // A move may have its number before it and its figures after.
    let tokens = remarks().map(|remark| match remark {
        Remark::SideLine(text) => 2 + Lexer::new(text).count(),
        _ => 1,
    });
    if own > MAX_TOKENS && 3 * plies.len() + tokens.sum::<usize>() > MAX_TOKENS {
        return Err(format!(
            "it would have more than {MAX_TOKENS} moves, numbers and comments in an export"
        ));
    }
    Ok(())
}

/// The most bytes in which PGN or CSV writes one character.
const ESCAPE: usize = 6;

/// No less than a text takes in any export.
fn written_size(text: &str) -> usize {
    let size = |c: char| match c {
        '\n' | '"' => 3,
        '\\' | '}' | '[' | '/' | '%' => ESCAPE,
        _ if c.is_control() => ESCAPE,
        _ => c.len_utf8(),
    };
    text.chars().map(size).sum()
}
