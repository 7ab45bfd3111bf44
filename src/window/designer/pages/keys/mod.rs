//! A control for any key of the game file, chosen by the key's type.
//!
//! A page names the keys for which it has controls of its own, and calls [`others`] for the rest.
//! So a key that is added to the game file is on a page at once.

mod names;
mod tables;
mod values;
pub mod zone;

use toml_edit::Value;

pub use self::tables::{Offer, others};
use crate::design::{Draft, Field, Input, Meaning, Place, Term};
use crate::window::designer::form::{Face, Sheet};
use crate::window::geometry::Rect;
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::paint::Pen;

/// A table or a list that is nested too deep to have this width is shown as TOML.
const LEAST_WIDTH: i32 = 220;
/// So is one with more entries than this.
const MOST_ENTRIES: usize = 60;
const CROSS: i32 = 26;

/// A place in the file, with what it takes to show it.
#[derive(Clone)]
struct Key {
    place: Place,
    input: &'static Input,
    term: Term,
}

impl Key {
    fn of(place: &Place, term: Term) -> Key {
        Key { place: place.clone(), input: Input::at(place).unwrap_or(&Input::Toml), term }
    }

    /// A key that is always on show is left out of the file while it has its usual value. Any other
    /// stays until it is removed, so that its control does not go while it is in use.
    fn say(&self, draft: &mut Draft, value: Value) {
        draft.say_unless(&self.place, value, self.term.usual.as_ref().filter(|_| self.term.shown));
    }

    fn usual_text(&self) -> Option<&str> {
        self.term.usual.as_ref()?.as_str()
    }
}

/// The control of one key, on show even while the file leaves it out.
pub fn field(sheet: &mut Sheet<'_>, place: &Place) {
    field_with(sheet, place, |_| {});
}

/// As [`field`], for a key whose wording or usual value depends on the rest of the game.
pub fn field_with(sheet: &mut Sheet<'_>, place: &Place, adjust: impl FnOnce(&mut Term)) {
    let Some(field) = Field::at(place) else { return };
    let mut term = field.term.clone();
    term.shown = true;
    adjust(&mut term);
    show(sheet, &Key::of(place, term));
}

fn show(sheet: &mut Sheet<'_>, key: &Key) {
    let (draft, place) = (sheet.draft, &key.place);
    let is_nested =
        matches!(key.input, Input::Table { .. } | Input::List { .. } | Input::Map { .. });
    let entries = draft.items(place).len().max(draft.keys(place).len());
    let is_too_much = is_nested && (sheet.room().w < LEAST_WIDTH || entries > MOST_ENTRIES);
    let input = match key.input {
        input if !draft.suits(place, input) || is_too_much && draft.has(place) => &Input::Toml,
        Input::Either(_, whole) if draft.text(place).is_none() && draft.has(place) => whole,
        input => input,
    };
    let key = &Key { input, ..key.clone() };
    sheet.about(&place.to_string(), &key.term.help, |sheet| match input {
        Input::Table { .. } => tables::table(sheet, key),
        Input::List { .. } => tables::list(sheet, key),
        Input::Map { .. } => tables::map(sheet, key),
        _ if key.term.shown && *input != Input::Toml => value(sheet, key),
        _ => removable(sheet, key, |sheet| value(sheet, key)),
    });
    sheet.faults(place);
}

/// The control for a value that holds no keys.
fn value(sheet: &mut Sheet<'_>, key: &Key) {
    let needed = Pen::plain(TEXT_SIZE).width(&key.term.label) + 8;
    let width = needed.min(sheet.room().w / 2).max(sheet.label_width);
    let usual_width = std::mem::replace(&mut sheet.label_width, width);
    match key.input {
        Input::Tick => values::tick(sheet, key),
        Input::YesOrNo if key.term.usual.is_some() => values::tick(sheet, key),
        Input::YesOrNo => values::yes_or_no(sheet, key),
        Input::Number(range) => values::number(sheet, key, range),
        Input::Word(words) => values::one_of(sheet, key, values::titled(key, words)),
        Input::Words { words, .. } => values::any_of(sheet, key, values::titled(key, words)),
        Input::Text(Meaning::Side) => values::one_of(sheet, key, names::sides(sheet.draft)),
        Input::Texts { meaning: Meaning::Side, .. } => {
            values::any_of(sheet, key, names::sides(sheet.draft))
        }
        Input::Text(Meaning::Piece) => names::piece(sheet, key),
        Input::Texts { meaning: Meaning::Piece, .. } => names::pieces(sheet, key),
        Input::Text(Meaning::Zone) | Input::Either(Meaning::Zone, _) => zone::of_key(sheet, key),
        _ => values::typed(sheet, key),
    }
    if let Input::Either(meaning, _) = key.input {
        let title = if *meaning == Meaning::Zone { "Give each side its own" } else { "Say more" };
        let place = key.place.clone();
        sheet.chips(" ", vec![(Face::plain(title), ())], move |state, ()| {
            state.edit(|draft| draft.spell_out(&place))
        });
    }
    sheet.label_width = usual_width;
}

/// Some rows, with a button beside the first that takes the key out of the file.
fn removable(sheet: &mut Sheet<'_>, key: &Key, rows: impl FnOnce(&mut Sheet<'_>)) {
    let room = sheet.room();
    sheet.between(0, CROSS + 4, rows);
    let (area, place) = (Rect::new(room.right() - CROSS, room.y, CROSS, CROSS), key.place.clone());
    let name = format!("remove:{}", key.term.label);
    sheet
        .named_button(name, area, Face::quiet("×"), move |state| {
            state.edit(|draft| draft.say(&place, None))
        })
        .tip(&format!("Take out “{}”", key.term.label));
}
