//! The controls for what holds other keys: tables, lists of them, and tables of names.

use itertools::Itertools;

use super::{Key, names, removable, show, values};
use crate::design::{Draft, Field, Input, Meaning, Place, Term};
use crate::window::designer::form::{Face, FieldValue, Outcome, Sheet};
use crate::window::designer::state::DesignerState;
use crate::window::geometry::Rect;
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;

const INDENT: i32 = 14;
const LIST_WIDTH: i32 = 190;

/// How the keys that a table does not have yet are offered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Buttons,
    /// In a drop-down list with this title.
    List(&'static str),
}

/// The controls of a table's keys, but for those that the page has shown in its own way.
pub fn others(sheet: &mut Sheet<'_>, table: &Place, known: &[&str], offer: Offer) {
    let (draft, fields) = (sheet.draft, Field::within(table));
    let wanted = fields.iter().filter(|field| !known.contains(&field.key));
    let (shown, absent): (Vec<&'static Field>, Vec<_>) =
        wanted.partition(|field| field.term.shown || draft.has(&table.key(field.key)));
    for field in shown {
        show(sheet, &Key::of(&table.key(field.key), field.term.clone()));
    }
    for stray in draft.keys(table).iter().filter(|key| fields.iter().all(|it| it.key != *key)) {
        show(sheet, &Key::of(&table.key(stray), Term::labelled(stray)));
    }
    let absent = absent.into_iter().map(|field| (table.key(field.key), field.term.clone()));
    sheet.about(&table.to_string(), "", |sheet| {
        offer_keys(sheet, absent.collect(), offer);
        offer_to_give_up(sheet, table);
    });
}

fn add_key(state: &mut DesignerState, place: &Place) -> Outcome {
    state.opened =
        Some(place.clone()).filter(|it| Input::at(it) == Some(&Input::Text(Meaning::Zone)));
    state.focus = Some(format!("@{place}"));
    state.edit(|draft| draft.add_key(place))
}

fn offer_keys(sheet: &mut Sheet<'_>, absent: Vec<(Place, Term)>, offer: Offer) {
    match offer {
        _ if absent.is_empty() => {}
        Offer::Buttons => {
            let face = |term: &Term| Face::quiet(&format!("+ {}", term.label));
            let areas = sheet.flow("", Sheet::ROW, absent.iter().map(|(_, it)| face(it).width()));
            for ((place, term), area) in absent.into_iter().zip(areas) {
                let name = format!("add:{}", term.label);
                let add = move |state: &mut DesignerState| add_key(state, &place);
                sheet.named_button(name, area, face(&term), add).tip(&term.help);
            }
        }
        Offer::List(title) => {
            let labels = absent.iter().map(|(_, term)| term.label.clone()).collect();
            let area = list_area(sheet);
            sheet.choice(title, area, (labels, None), move |it, index| {
                add_key(it, &absent[index].0)
            });
        }
    }
}

fn list_area(sheet: &mut Sheet<'_>) -> Rect {
    let row = sheet.row(Sheet::ROW);
    Rect { w: row.w.min(LIST_WIDTH), ..row }
}

/// A form does without one of its piece's keys by setting it to `false`.
fn offer_to_give_up(sheet: &mut Sheet<'_>, form: &Place) {
    let places = sheet.draft.inherited_keys(form).iter().map(|key| form.key(key)).collect_vec();
    let label = |place: &Place| Some((Field::at(place)?.term.label.clone(), place.clone()));
    let (labels, places): (Vec<_>, Vec<_>) = places.iter().filter_map(label).unzip();
    if !places.is_empty() {
        let area = list_area(sheet);
        sheet.choice("Do without…", area, (labels, None), move |state, index| {
            state.edit(|draft| draft.say(&places[index], Some(false.into())))
        });
    }
}

/// A title, with a button after it if there is something to add.
fn heading(sheet: &mut Sheet<'_>, key: &Key, add: Option<fn(&mut Draft, &Place)>) {
    let rows = |sheet: &mut Sheet<'_>| {
        let (row, pen) = (sheet.row(Sheet::ROW), Pen::bold(TEXT_SIZE));
        let face = Face::plain("Add");
        let room = row.w - add.map_or(0, |_| face.width());
        let width = (pen.width(&key.term.label) + 10).max(sheet.label_width).min(room);
        let (title, rest) = row.split_left(width);
        sheet.write(&key.term.label, pen, title);
        if let Some(add) = add {
            let (name, place) = (format!("add:{}", key.term.label), key.place.clone());
            sheet.named_button(name, Rect { w: face.width(), ..rest }, face, move |state| {
                state.edit(|draft| add(draft, &place))
            });
        }
    };
    // A list goes with its last item.
    let has_items = !sheet.draft.items(&key.place).is_empty();
    let is_list = matches!(key.input, Input::List { .. }) && has_items;
    match sheet.draft.has(&key.place) && !is_list {
        true => removable(sheet, key, rows),
        false => rows(sheet),
    }
    if key.term.shown && !sheet.draft.has(&key.place) && !key.term.help.is_empty() {
        sheet.note(&key.term.help);
    }
}

/// Rows set in behind a rule, which shows how far they go.
fn nested(sheet: &mut Sheet<'_>, rows: impl FnOnce(&mut Sheet<'_>)) {
    let top = sheet.room();
    sheet.between(INDENT, 0, rows);
    let rule = Rect::new(top.x + 2, top.y, 2, sheet.room().y - top.y - 5);
    sheet.draw(rule, |rule| paint::fill(rule, palette().line));
    sheet.row(0);
}

/// A table that says nothing yet has all its choices in view.
fn contents(sheet: &mut Sheet<'_>, table: &Place) {
    let is_empty = sheet.draft.keys(table).is_empty() && sheet.draft.text(table).is_none();
    others(sheet, table, &[], if is_empty { Offer::Buttons } else { Offer::List("Add…") });
    sheet.faults(table);
}

pub(super) fn table(sheet: &mut Sheet<'_>, key: &Key) {
    let is_needed = key.term.shown && Field::at(&key.place).is_some_and(|it| !it.is_optional);
    let is_there = is_needed || sheet.draft.has(&key.place);
    heading(sheet, key, (!is_there).then_some(Draft::add_key));
    if is_there {
        nested(sheet, |sheet| contents(sheet, &key.place));
    }
}

pub(super) fn list(sheet: &mut Sheet<'_>, key: &Key) {
    heading(sheet, key, Some(Draft::add_item));
    for (index, place) in sheet.draft.items(&key.place).iter().enumerate() {
        let item = Key::of(place, Term::labelled(&format!("{} {}", key.term.label, index + 1)));
        nested(sheet, |sheet| entry(sheet, &item));
    }
}

/// An item of a list. A table there needs no title.
fn entry(sheet: &mut Sheet<'_>, key: &Key) {
    match key.input {
        Input::Table { .. } if sheet.draft.suits(&key.place, key.input) => {
            sheet.about(&key.place.to_string(), "", |sheet| {
                removable(sheet, key, |sheet| contents(sheet, &key.place))
            })
        }
        _ => show(sheet, key),
    }
}

pub(super) fn map(sheet: &mut Sheet<'_>, key: &Key) {
    let (draft, table) = (sheet.draft, &key.place);
    let known = match *key.input {
        Input::Map { words: words @ [_, ..], .. } => values::titled(key, words),
        Input::Map { names: Meaning::Side, .. } => names::sides(draft),
        Input::Map { names: Meaning::Piece, .. } => {
            draft.pieces().into_iter().map(|piece| (piece.clone(), piece)).collect()
        }
        _ => return named_freely(sheet, key),
    };
    heading(sheet, key, None);
    nested(sheet, |sheet| {
        for name in draft.keys(table) {
            let title = known.iter().find(|(word, _)| *word == name).map_or(&name, |it| &it.1);
            show(sheet, &Key::of(&table.key(&name), Term::labelled(title)));
        }
        let absent = known.iter().map(|(word, title)| (table.key(word), Term::labelled(title)));
        offer_keys(sheet, absent.filter(|it| !draft.has(&it.0)).collect(), Offer::List("Add…"));
    });
}

/// A table whose names are the author's own.
fn named_freely(sheet: &mut Sheet<'_>, key: &Key) {
    heading(sheet, key, Some(Draft::add_entry));
    for (index, name) in sheet.draft.keys(&key.place).iter().enumerate() {
        let mut named = Key::of(&key.place.key(name), Term::labelled(name));
        nested(sheet, |sheet| {
            // While it is typed the entry has a new name at every key, so it is known by its number.
            sheet.about(&key.place.item(index).to_string(), "", |sheet| {
                removable(sheet, &named, |sheet| {
                    let (area, table) = (sheet.labelled("Name"), key.place.clone());
                    sheet.field("Name", area, FieldValue::line(name, ""), move |state, name| {
                        state.try_retype(|draft| draft.rename_entry(&table, index, name))
                    });
                });
            });
            if matches!(named.input, Input::Table { .. })
                && sheet.draft.suits(&named.place, named.input)
            {
                return contents(sheet, &named.place);
            }
            (named.term.label, named.term.shown) = ("Is".to_owned(), true);
            show(sheet, &named);
        });
    }
}
