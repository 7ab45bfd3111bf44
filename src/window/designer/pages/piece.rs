//! One piece: its name, who may have it, its flags, its stats and its picture.

use std::f32::consts::TAU;

use fltk::draw::LineStyle;
use itertools::Itertools;

use super::frame::choose_file;
use super::keys::zone::{self, Zone};
use super::keys::{self, Offer};
use crate::design::Place;
use crate::tables::MAX_STAT;
use crate::variant::pictures::figure_names;
use crate::window::designer::form::{Face, FieldValue, Sheet};
use crate::window::designer::state::Wanted;
use crate::window::geometry::{Point, Rect};
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;

/// The keys that have fields, here or on another tab.
const KEYS: [&str; 20] = [
    "never_on",
    "letter",
    "help",
    "sides",
    "royal",
    "spy",
    "immune",
    "health",
    "damage",
    "healing",
    "armour",
    "picture",
    "moves",
    "also",
    "aura",
    "freezes",
    "burns",
    "lends",
    "promotion",
    "transforms",
];

const MOST: i64 = MAX_STAT as i64;
const RING: i32 = 200;
const FIGURE: i32 = 42;

pub fn show(sheet: &mut Sheet<'_>, index: usize, piece: &str) {
    sheet.columns([
        (0, &|sheet| identity(sheet, index, piece)),
        (RING - 10, &|sheet| stats(sheet, piece)),
        (RING, &|sheet| armour(sheet, piece)),
    ]);
    sheet.label_width = 90;
    confinement(sheet, piece);
    keys::others(sheet, &Place::piece(piece), &KEYS, Offer::List("Add a rule…"));
    pictures(sheet, piece);
}

fn confinement(sheet: &mut Sheet<'_>, piece: &str) {
    let (read, changed) = (piece.to_owned(), piece.to_owned());
    let zone = Zone {
        place: Place::piece(piece).key("never_on"),
        hint: "It may go anywhere".to_owned(),
        get: Box::new(move |draft| draft.confinement(&read)),
        set: Box::new(move |draft, zone| draft.confine(&changed, zone)),
    };
    zone::show(sheet, "Confined to", zone);
}

fn identity(sheet: &mut Sheet<'_>, index: usize, piece: &str) {
    let (draft, place) = (sheet.draft, Place::piece(piece));
    sheet.heading("Piece");
    sheet.label_width = 90;
    let area = sheet.labelled("Name");
    let entry =
        FieldValue::line(piece, "").faulty(sheet.faults_where(|fault| fault.place == place));
    // While it is typed the piece has a new name at every key, so it is found by its place.
    sheet.field("Name", area, entry, move |state, name| {
        state.try_retype(|draft| draft.rename_piece(&draft.pieces()[index], name))
    });
    let (area, letter, name) = (sheet.labelled("Letter"), draft.letter(piece), piece.to_owned());
    let entry = FieldValue::line(&letter, "").faulty(sheet.faults(&place.key("letter")));
    sheet.field("Letter", Rect { w: 60, ..area }, entry, move |state, letter| {
        state.try_retype(|draft| draft.set_letter(&name, letter))
    });
    keys::field(sheet, &place.key("help"));
    let side = |side| {
        let may = draft.may_have(piece, side);
        (Face::plain(draft.side_name(side)).on(may), (side, !may))
    };
    let name = piece.to_owned();
    sheet.chips("Who has it", draft.sides().map(side).collect(), move |state, &(side, may)| {
        state.design.edit(|draft| draft.set_may_have(&name, side, may))
    });
    sheet.faults(&place.key("sides"));
}

fn stats(sheet: &mut Sheet<'_>, piece: &str) {
    let (draft, place, name) = (sheet.draft, Place::piece(piece), piece.to_owned());
    sheet.heading("Stats");
    sheet.label_width = 72;
    sheet.number(("Health", ""), (draft.health(piece), 1..=MOST), move |draft, health| {
        draft.set_health(&name, health as u16);
        Ok(())
    });
    sheet.faults(&place.key("health"));
    keys::field(sheet, &place.key("damage"));
    keys::field(sheet, &place.key("healing"));
    sheet.space();
    let name = piece.to_owned();
    sheet
        .tick("Victory piece", draft.is_royal(piece), move |draft, is| draft.set_royal(&name, is))
        .tip("Losing it counts towards defeat, as Options says");
    keys::field(sheet, &place.key("spy"));
    keys::field(sheet, &place.key("immune"));
}

fn armour(sheet: &mut Sheet<'_>, piece: &str) {
    let armour = sheet.draft.armour(piece);
    sheet.heading("Armour (front at the top)");
    let area = sheet.row(RING - 36);
    let (picture, shown) = (sheet.state.picture_of(piece), armour.clone());
    sheet.draw(area, move |area| draw_ring(area, &picture, &shown));
    for (face, &value) in armour.iter().enumerate() {
        let field =
            Rect::around(on_ring(area, face as f32 / armour.len() as f32, (78, 69)), 42, 24);
        let name = piece.to_owned();
        let label = format!("Armour {}", face + 1);
        sheet.number_field(&label, field, (value, -MOST..=MOST), move |state, value| {
            state.retype(|draft| {
                let mut armour = draft.armour(&name);
                armour[face] = value;
                draft.set_armour(&name, &armour);
            })
        });
    }
    sheet.faults(&Place::piece(piece).key("armour"));
    sheet.label_width = 72;
    let (least, name) = (armour.iter().copied().min().unwrap_or(0), piece.to_owned());
    // Raising the least raises the rest with it, and so keeps a strong front.
    sheet.number(("All round", ""), (least, -MOST..=MOST), move |draft, to| {
        let old = draft.armour(&name);
        let rise = to - old.iter().copied().min().unwrap_or(0);
        draft.set_armour(&name, &old.iter().map(|each| (each + rise).min(MOST)).collect_vec());
        Ok(())
    });
}

/// The point so much of a turn clockwise from the top of an oval.
fn on_ring(area: Rect, turn: f32, (wide, high): (i32, i32)) -> Point {
    let (across, up) = (turn * TAU).sin_cos();
    area.centre().moved((across * wide as f32).round() as i32, (-up * high as f32).round() as i32)
}

/// The piece inside a plate for each face, as thick as its armour is beside the others'.
fn draw_ring(area: Rect, picture: &str, armour: &[i64]) {
    paint::disc(Rect::around(area.centre(), 70, 70), palette().plinth);
    paint::svg(picture, Rect::around(area.centre(), 54, 54));
    let thickest = armour.iter().map(|value| value.abs()).max().unwrap_or(0).max(3);
    for (face, &value) in armour.iter().enumerate() {
        let along = |step: i32| (face as f32 + step as f32 * 0.18) / armour.len() as f32;
        let plate = (-2..=2).map(|step| on_ring(area, along(step), (40, 40))).collect_vec();
        let colour = match value {
            1.. => palette().accent,
            0 => palette().line,
            _ => palette().danger,
        };
        paint::line(&plate, 2 + (6 * value.abs() / thickest) as i32, LineStyle::Solid, colour);
    }
}

fn pictures(sheet: &mut Sheet<'_>, piece: &str) {
    let (state, draft) = (sheet.state, sheet.draft);
    let (title, rest) = sheet.row(Sheet::ROW).split_left(90);
    sheet.write("Picture", Pen::bold(TEXT_SIZE), title);
    let face = Face::plain("Use a picture file of your own (PNG, JPEG or SVG)…");
    sheet.button(Rect { w: face.width().min(rest.w), ..rest }, face, |state| {
        choose_file(state, Wanted::Picture)
    });
    keys::field(sheet, &Place::piece(piece).key("picture"));
    sheet.faults(&Place::of("pictures"));
    let (now, letter) = (draft.picture(piece), draft.letter(piece));
    let own =
        draft.keys(&Place::of("pictures")).into_iter().chain([now.clone(), format!("#{letter}")]);
    let built_in = figure_names().into_iter().map(str::to_owned).collect_vec();
    let names = own
        .filter(|name| !built_in.contains(name))
        .unique_by(|name| state.figure(name, &letter))
        .chain(built_in.clone())
        .collect_vec();
    let areas = sheet.flow("", FIGURE, names.iter().map(|_| FIGURE));
    for (name, area) in names.into_iter().zip(areas) {
        let face = Face::plain("").with_picture(state.figure(&name, &letter)).on(name == now);
        let (piece, tip) = (piece.to_owned(), name.clone());
        sheet
            .named_button(format!("picture:{name}"), area, face, move |state| {
                state.edit(|draft| {
                    draft.set_picture(&piece, &name);
                    draft.drop_unused_pictures();
                })
            })
            .tip(&tip);
    }
}
