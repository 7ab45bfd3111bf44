//! A piece's moves: where each goes, what it does there, and the result of them all.

use std::rc::Rc;

use itertools::Itertools;

use super::keys::{self, Offer};
use super::piece_list::{add_entry, entry_strip};
use super::{paths, portrait};
use crate::board::MAX_SPAN;
use crate::design::{Draft, MoveType, Passage, Place, STOCK, StockPiece, Targets};
use crate::window::designer::form::{Face, FieldValue, Sheet};
use crate::window::designer::state::DesignerState;
use crate::window::geometry::Rect;
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::paint::Pen;

/// The keys that always have their controls here.
const KEYS: [&str; 7] =
    ["xbetza", "enemies_hit", "friends_hit", "multiplier", "splash", "cost", "from"];
/// Those that have while the move is a set of squares.
const CLICKED_KEYS: [&str; 3] = ["leap", "steps", "range"];

/// The most pieces that are offered as buttons to move like. The list has the rest.
const MOST_MODELS: usize = 6;
pub const SETTINGS_WIDTH: i32 = 256;

#[derive(Clone)]
enum Model {
    Piece(String),
    Stock(StockPiece),
}

pub fn show(sheet: &mut Sheet<'_>, piece: &str) {
    sheet.label_width = 84;
    move_like(sheet, piece);
    let draft = sheet.draft;
    let chosen = entry_strip(sheet, "Its moves", piece, paths::brief);
    if chosen.is_none() {
        // The row is kept, so that the grid does not move under the first click.
        let row = sheet.labelled("Its moves");
        sheet.write("None yet", Pen::muted(TEXT_SIZE), row);
    }
    additions(sheet, piece);
    sheet.space();
    sheet.columns([
        (0, &|sheet| path(sheet, piece, chosen.as_ref())),
        (SETTINGS_WIDTH, &|sheet| chosen.iter().for_each(|place| settings(sheet, piece, place))),
        (0, &|sheet| {
            portrait::result(sheet, piece);
            portrait::in_words(sheet, piece, |it| &it.moves);
        }),
    ]);
    if let Some(place) = chosen {
        let is_clicked = draft.targets(&place).is_some() && !draft.is_folded();
        let known = [&KEYS[..], if is_clicked { &CLICKED_KEYS } else { &[] }].concat();
        sheet.label_width = 116;
        sheet.heading("More about this move");
        keys::others(sheet, &place, &known, Offer::List("Add a rule…"));
    }
}

type Switch = fn(&mut Draft, &str, bool);

/// A new move, and the special moves, each of which is a few letters of XBetza.
fn additions(sheet: &mut Sheet<'_>, piece: &str) {
    let (draft, name) = (sheet.draft, piece.to_owned());
    let castle: Switch = |draft, piece, castles| draft.set_castling(piece, castles.then_some(2));
    let switches: [(&str, bool, Switch); 3] = [
        ("Castling", draft.castling(piece).is_some(), castle),
        ("Double step", draft.has_double_step(piece), Draft::set_double_step),
        ("Takes en passant", draft.takes_en_passant(piece), Draft::set_takes_en_passant),
    ];
    let ticks =
        switches.map(|(title, is_on, set)| (Face::tick(title).on(is_on), Some((set, !is_on))));
    let chips = [(Face::plain("Another move"), None)].into_iter().chain(ticks).collect();
    sheet.chips("Add", chips, move |state, &switch| match switch {
        Some((set, is_on)) => state.edit(|draft| set(draft, &name, is_on)),
        None => add_entry(state, &name, |draft| draft.add_move(&name)),
    });
}

fn castling(sheet: &mut Sheet<'_>, piece: &str, place: &Place) {
    if let Some(distance) = sheet.draft.castling_of_move(place) {
        let (name, range) = (piece.to_owned(), 1..=MAX_SPAN as i64);
        sheet.number(("Castles", "squares"), (distance, range), move |draft, distance| {
            draft.set_castling(&name, Some(distance));
            Ok(())
        });
    }
}

/// A short cut: all of another piece's moves in place of this one's.
fn move_like(sheet: &mut Sheet<'_>, piece: &str) {
    let (state, pieces) = (sheet.state, sheet.draft.pieces());
    let others = pieces.iter().filter(|&other| other != piece);
    let others = others.map(|other| (other.clone(), Model::Piece(other.clone())));
    let stock = STOCK.into_iter().filter(|stock| pieces.iter().all(|piece| piece != stock.name));
    let models = others.chain(stock.map(|it| (it.name.to_owned(), Model::Stock(it)))).collect_vec();
    let name = piece.to_owned();
    let imitate = Rc::new(move |state: &mut DesignerState, model: &Model| {
        state.choose_entry(0);
        state.edit(|draft| match model {
            Model::Piece(model) => draft.move_like(&name, model),
            Model::Stock(model) => draft.move_like_stock(&name, *model),
        })
    });
    let (mut row, list) = {
        let row = sheet.labelled("Move like");
        row.split_left(row.w - 104)
    };
    for (title, model) in models.iter().take(MOST_MODELS) {
        let face = Face::plain(title).with_picture(state.picture_of(title));
        if face.width() + 5 <= row.w {
            let (area, imitate, model) =
                (Rect { w: face.width(), ..row }, imitate.clone(), model.clone());
            sheet.named_button(format!("Move like:{title}"), area, face, move |it| {
                imitate(it, &model)
            });
            row = row.split_left(area.w + 5).1;
        }
    }
    let titles = models.iter().map(|(title, _)| title.clone()).collect();
    sheet.choice("Others…", list, (titles, None), move |state, index| {
        imitate(state, &models[index].1)
    });
}

fn path(sheet: &mut Sheet<'_>, piece: &str, chosen: Option<&Place>) {
    let draft = sheet.draft;
    sheet.heading("Click where it goes");
    // A path that is more than steps is left as it is, and clicks begin another move.
    let clicked = chosen.and_then(|place| Some((place.clone(), draft.targets(place)?)));
    let (edited, targets) = clicked.unzip();
    let (name, is_simple) = (piece.to_owned(), edited.is_some());
    paths::targets(sheet, piece, targets.unwrap_or_else(Targets::none), move |state, targets| {
        match &edited {
            Some(place) => state.design.edit(|draft| draft.set_targets(place, targets)),
            None => add_entry(state, &name, |draft| {
                let added = draft.add_move(&name);
                draft.set_steps(&added, targets);
                added
            }),
        }
    });
    sheet.label_width = 60;
    let xbetza = chosen.and_then(|place| draft.text(&place.key("xbetza")));
    let (area, name, typed) = (sheet.labelled("XBetza"), piece.to_owned(), chosen.cloned());
    let is_faulty = chosen.is_some_and(|place| field_faults(sheet, place, "cannot play"));
    let entry =
        FieldValue::line(xbetza.unwrap_or_default(), "or type it: fmWfcF").faulty(is_faulty);
    sheet.field("XBetza", area, entry, move |state, xbetza| {
        state.retype(|draft| {
            let place = typed.clone().filter(|place| draft.has(place));
            let place = place.unwrap_or_else(|| draft.add_move(&name));
            draft.set_xbetza(&place, xbetza);
        })
    });
    if let Some(place) = chosen.filter(|_| !is_simple && !is_faulty).cloned() {
        sheet.note("This move is more than one set of squares, so a click adds another move.");
        if draft.has_parts(&place) {
            let row = sheet.row(Sheet::ROW);
            sheet.button(row, Face::plain("Split it into its parts"), move |state| {
                state.edit(|draft| draft.split_move(&place))
            });
        }
    }
}

fn settings(sheet: &mut Sheet<'_>, piece: &str, place: &Place) {
    let (draft, move_type) = (sheet.draft, sheet.draft.move_type(place));
    sheet.heading("What it does");
    let label_width = std::mem::replace(&mut sheet.label_width, 50);
    let mut titles = MoveType::ALL.map(|each| each.title().to_owned()).to_vec();
    titles.push("Transform…".to_owned());
    let chosen = MoveType::ALL.iter().position(|&each| Some(each) == move_type);
    let (area, typed, name) = (sheet.labelled("Type"), place.clone(), piece.to_owned());
    titles.extend(chosen.is_none().then(|| "As it is written".to_owned()));
    let chosen = chosen.or(Some(titles.len() - 1));
    sheet.choice("Type", area, (titles, chosen), move |state, index| {
        match MoveType::ALL.get(index) {
            Some(&each) => state.design.edit(|draft| draft.set_move_type(&typed, each)),
            None if index == MoveType::ALL.len() => {
                add_entry(state, &name, |draft| draft.add_transform(&name))
            }
            None => Ok(()),
        }
    });
    sheet.label_width = label_width;
    castling(sheet, piece, place);
    if let Some(targets) = draft.targets(place) {
        passage(sheet, place, targets.passage);
        range(sheet, place, targets);
    }
    touches(sheet, place, move_type);
    field_faults(sheet, place, "friends_hit");
    for key in ["multiplier", "splash", "cost"] {
        keys::field(sheet, &place.key(key));
        field_faults(sheet, place, key);
    }
    keys::field(sheet, &place.key("from"));
    sheet.faults(place);
}

/// A fault is of a whole move, and its words tell which field it is about.
fn field_faults(sheet: &mut Sheet<'_>, place: &Place, words: &str) -> bool {
    sheet.faults_where(|fault| fault.place.is_within(place) && fault.message.contains(words))
}

/// What the move makes of a piece in its way.
fn passage(sheet: &mut Sheet<'_>, place: &Place, now: Passage) {
    let faces = Passage::ALL.map(|each| Face::plain(each.title()).on(each == now));
    let areas = sheet.flow("", Sheet::ROW, faces.iter().map(|face| face.width() - 6));
    for ((face, area), each) in faces.into_iter().zip(areas).zip(Passage::ALL) {
        let place = place.clone();
        sheet
            .named_button(format!("passage:{}", each.title()), area, face, move |state| {
                state.design.edit(|draft| draft.set_passage(&place, each))
            })
            .tip(each.meaning());
    }
}

/// How often the step may repeat.
fn range(sheet: &mut Sheet<'_>, place: &Place, targets: Targets) {
    let (range, place) = (targets.range, place.clone());
    let set = Rc::new(move |draft: &mut Draft, range: i64| {
        draft.set_targets(&place, &Targets { range, ..targets.clone() })
    });
    let stepped = set.clone();
    let rest = sheet.stepper("Range", (range, 1..=MAX_SPAN as i64), move |state, range| {
        state.try_retype(|draft| stepped(draft, range))
    });
    let face = Face::tick("Any").on(range == 0);
    sheet
        .named_button("tick:Any range".to_owned(), rest, face, move |state| {
            state.design.edit(|draft| set(draft, i64::from(range == 0)))
        })
        .tip("It slides on until something stops it");
}

/// How many enemies and friends the path may touch.
fn touches(sheet: &mut Sheet<'_>, place: &Place, move_type: Option<MoveType>) {
    let (enemies, friends) = match move_type {
        Some(MoveType::MoveOnly) => (("passed", 0), ("passed", 0)),
        Some(MoveType::Heal) => (("passed", 0), ("healed", 1)),
        _ => (("hit", 1), ("hit", 0)),
    };
    for (key, (verb, usual)) in [("enemies_hit", enemies), ("friends_hit", friends)] {
        keys::field_with(sheet, &place.key(key), |term| {
            (term.unit, term.usual) = (verb.to_owned(), Some(usual.into()));
        });
    }
}
