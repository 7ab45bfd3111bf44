//! The controls for flags, numbers, words and texts.

use std::ops::RangeInclusive;

use itertools::Itertools;
use toml_edit::Value;

use super::Key;
use crate::design::{Input, Meaning};
use crate::window::designer::form::{Face, FieldStyle, FieldValue, Sheet};
use crate::window::geometry::Rect;
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::paint::Pen;

const PARAGRAPH_ROWS: i32 = 3;

/// Words as the file has them, each with its title.
pub(super) type Titled = Vec<(String, String)>;

pub(super) fn titled(key: &Key, words: &[&str]) -> Titled {
    words.iter().map(|&word| (word.to_owned(), key.term.title_of(word))).collect()
}

pub(super) fn tick(sheet: &mut Sheet<'_>, key: &Key) {
    let mut said = key.clone();
    let usual = said.term.usual.get_or_insert(false.into()).as_bool();
    let is_on = sheet.draft.flag(&key.place).or(usual) == Some(true);
    sheet.tick(&key.term.label, is_on, move |draft, is_on| said.say(draft, is_on.into()));
}

pub(super) fn yes_or_no(sheet: &mut Sheet<'_>, key: &Key) {
    let (now, said) = (sheet.draft.flag(&key.place), key.clone());
    let chip = |(title, is)| (Face::plain(title).on(now == Some(is)), is);
    let chips = [("Yes", true), ("No", false)].map(chip).into();
    sheet.chips(&key.term.label, chips, move |state, &is| {
        state.edit(|draft| said.say(draft, is.into()))
    });
}

pub(super) fn number(sheet: &mut Sheet<'_>, key: &Key, range: &RangeInclusive<i64>) {
    let usual = key.term.usual.as_ref().and_then(toml::Value::as_integer);
    let (now, said) = (sheet.draft.number(&key.place).or(usual).unwrap_or(0), key.clone());
    sheet.number((&key.term.label, &key.term.unit), (now, range.clone()), move |draft, number| {
        said.say(draft, number.into());
        Ok(())
    });
}

pub(super) fn one_of(sheet: &mut Sheet<'_>, key: &Key, words: Titled) {
    let (now, said) = (sheet.draft.text(&key.place).or(key.usual_text()), key.clone());
    let none = Some(&key.term.unsaid).filter(|title| key.term.shown && !title.is_empty());
    let words = words.into_iter().map(|(word, title)| (Some(word), title));
    let chips = none.map(|title| (None, title.clone())).into_iter().chain(words);
    let chips = chips.map(|(word, title)| (Face::plain(&title).on(word.as_deref() == now), word));
    sheet.chips(&key.term.label, chips.collect(), move |state, word| {
        state.edit(|draft| match word {
            Some(word) => said.say(draft, word.into()),
            None => draft.say(&said.place, None),
        })
    });
}

pub(super) fn any_of(sheet: &mut Sheet<'_>, key: &Key, words: Titled) {
    let (now, said) = (sheet.draft.words(&key.place), key.clone());
    let chip =
        |(word, title): (String, String)| (Face::plain(&title).on(now.contains(&word)), word);
    sheet.chips(&key.term.label, words.into_iter().map(chip).collect(), move |state, word| {
        state.edit(|draft| {
            let old = draft.words(&said.place);
            let added = Some(word).filter(|word| !old.contains(word));
            let new = old.iter().filter(|it| *it != word).chain(added).collect_vec();
            said.say(draft, said.input.list(new.into_iter().map(Value::from)));
        })
    });
}

/// A labelled field for whatever is typed.
pub(super) fn typed(sheet: &mut Sheet<'_>, key: &Key) {
    let mut area = sheet.labelled(&key.term.label);
    if *key.input == Input::Text(Meaning::Paragraph) {
        area.h = sheet.row((PARAGRAPH_ROWS - 1) * Sheet::ROW).bottom() - area.y;
    } else if *key.input == Input::Decimal {
        let rest;
        (area, rest) = area.split_left(50);
        sheet.write(&key.term.unit, Pen::muted(TEXT_SIZE - 1), rest.split_left(8).1);
    }
    typed_in(sheet, key, area);
}

pub(super) fn typed_in(sheet: &mut Sheet<'_>, key: &Key, area: Rect) {
    let style = match key.input {
        Input::Text(Meaning::Paragraph) => FieldStyle::Paragraph,
        Input::Decimal => FieldStyle::Number,
        _ => FieldStyle::Line,
    };
    let usual = key.term.usual.as_ref().and_then(toml::Value::as_float).map(|it| it.to_string());
    let text = sheet.draft.typed(&key.place, key.input).or(usual).unwrap_or_default();
    let hints = [key.term.unsaid.as_str(), key.input.hint()];
    let hint = hints.into_iter().find(|hint| !hint.is_empty()).unwrap_or_default();
    let entry = FieldValue { text: &text, hint, style, is_faulty: sheet.faults(&key.place) };
    let said = key.clone();
    sheet.field(&key.term.label, area, entry, move |state, typed| {
        if said.term.shown && typed.is_empty() {
            return state.retype(|draft| draft.say(&said.place, None));
        }
        let value = said.input.read(typed)?;
        state.retype(|draft| said.say(draft, value))
    });
}
