//! Options: the game's words, its board, its players and how it is won.

use itertools::Itertools;

use super::keys::{self, Offer};
use super::painter::{self, Tool};
use crate::board::{Compass, MAX_SIDES, MAX_SPAN, Shape, Side};
use crate::design::{Field, Input, Line, Place};
use crate::window::designer::form::{Face, FieldValue, Sheet};
use crate::window::geometry::Rect;
use crate::window::picker::draw_on_plinth;

/// The keys that have their fields here.
pub const KEYS: [&str; 11] = [
    "about.title",
    "about.summary",
    "about.rules",
    "about.credit",
    "board.shape",
    "board.wrap",
    "sides",
    "move_points",
    "victory",
    "decimation",
    "oblique_armour",
];

const VICTORIES: [(&str, &str); 4] = [
    ("any", "A player is out on losing one of these:"),
    ("every", "A player is out on losing all of these:"),
    ("decimation", "A player is out on losing this share of the starting army."),
    ("annihilation", "A player is out on losing every piece."),
];

pub fn show(sheet: &mut Sheet<'_>) {
    sheet.columns_of(270, [(0, &words_and_players), (0, &board), (0, &victory)]);
}

fn words_and_players(sheet: &mut Sheet<'_>) {
    sheet.heading("The game");
    sheet.label_width = 84;
    for key in KEYS.into_iter().filter(|key| key.starts_with("about.")) {
        keys::field(sheet, &Place::of(key));
    }
    sheet.space();
    sheet.heading("Players");
    let count = (sheet.draft.sides().len() as i64, 2..=MAX_SIDES as i64);
    sheet.number(("How many", "in turn order"), count, |draft, count| {
        draft.set_side_count(count as usize)
    });
    sheet.draft.sides().for_each(|side| player(sheet, side));
    sheet.faults(&Place::of("sides"));
}

fn player(sheet: &mut Sheet<'_>, side: Side) {
    let (draft, number) = (sheet.draft, side.index() + 1);
    let (icon, rest) = sheet.row(Sheet::ROW).split_left(Sheet::ROW + 4);
    let (name, way) = rest.split_left(rest.w - 164);
    let token = painter::token(sheet.state, side);
    sheet.draw(Rect { w: Sheet::ROW, ..icon }, move |area| draw_on_plinth(&token, area));
    let entry = FieldValue::line(draft.side_name(side), "Name");
    sheet.field(
        &format!("Player {number}"),
        Rect { w: name.w - 5, ..name },
        entry,
        move |state, name| state.try_retype(|draft| draft.set_side_name(side, name)),
    );
    let ways = draft.directions();
    let chosen = ways.iter().position(|&way| way == draft.forward(side));
    let items = ways.iter().map(|&way| format!("faces {}", direction(way))).collect();
    sheet.choice(&format!("Direction {number}"), way, (items, chosen), move |state, index| {
        state.edit(|draft| draft.set_forward(side, ways[index]))
    });
    let place = Place::of("sides").item(side.index());
    keys::others(sheet, &place, &["name", "forward"], Offer::List("Add for this player…"));
}

fn direction(way: Compass) -> &'static str {
    let words = ["up", "up right", "right", "down right", "down", "down left", "left", "up left"];
    words[way.eighths()]
}

fn board(sheet: &mut Sheet<'_>) {
    let (draft, grid) = (sheet.draft, sheet.draft.grid());
    sheet.heading("Board");
    sheet.label_width = 60;
    if draft.is_folded() {
        let axes = draft.numbers(&Place::of("board.axes"));
        sheet.note(&format!(
            "This board has {} axes, {}, and keeps its size.",
            axes.len(),
            axes.iter().join(" by ")
        ));
    } else {
        for (line, words) in [(Line::File, ("Files", "across")), (Line::Rank, ("Ranks", "up"))] {
            let count = (grid.count(line) as i64, 1..=MAX_SPAN as i64);
            sheet.number(words, count, move |draft, count| draft.resize(line, count as usize));
        }
    }
    if !draft.is_folded() {
        let shapes = [("Squares", Shape::Squares), ("Hexagons", Shape::Hexagons)];
        let shapes =
            shapes.map(|(title, shape)| (Face::plain(title).on(draft.shape() == shape), shape));
        sheet.chips("Shape", shapes.into(), |state, &shape| {
            state.edit(|draft| draft.set_shape(shape))
        });
    }
    if draft.shape() == Shape::Hexagons {
        sheet.chips(
            "#Outline",
            vec![(Face::plain("Cut to one great hexagon"), ())],
            |state, ()| state.design.edit(|draft| draft.cut_to_hexagon()),
        );
    }
    sheet.faults(&Place::of("board.shape"));
    for (line, label) in [
        (Line::File, "Wrap: left and right edges join"),
        (Line::Rank, "Wrap: top and bottom edges join"),
    ] {
        sheet.tick(label, draft.wraps(line), move |draft, wraps| draft.set_wraps(line, wraps));
    }
    sheet.faults(&Place::of("board.wrap"));
    if draft.wraps(Line::Rank) {
        sheet.note("Armies at the top and bottom edges now start back to back.");
    }
    let room = sheet.room();
    let area = sheet.row(room.w.min(room.h - 80).max(160));
    painter::board(sheet, area, Some(Tool::Hole));
    sheet.faults(&Place::of("board.start"));
    sheet.note("Click or drag to make holes, or to fill them.");
}

fn victory(sheet: &mut Sheet<'_>) {
    let draft = sheet.draft;
    sheet.heading("How to win");
    let (chosen, bar) = (draft.victory(), draft.bar_to_checkmate());
    let has_own_ending = chosen.is_none() && !draft.has_check();
    let usual = if has_own_ending { "As under Endings" } else { "Checkmate" };
    sheet
        .radio(usual, chosen.is_none(), |state| state.edit(|draft| draft.set_victory(None)))
        .enabled(bar.is_none() || chosen.is_none());
    let place = Place::of("victory");
    let Some(Field { input: Input::Word(words), term, .. }) = Field::at(&place) else { return };
    for &word in *words {
        sheet.radio(&term.title_of(word), chosen == Some(word), move |state| {
            state.edit(|it| it.set_victory(Some(word)))
        });
    }
    sheet.faults(&place);
    let described = VICTORIES.iter().find(|(word, _)| Some(*word) == chosen);
    let note = described.map_or("These pieces may not be lost or left in check:", |(_, note)| note);
    sheet.note([bar.unwrap_or_default(), note].join(" ").trim_start());
    match chosen {
        Some("decimation") => keys::field(sheet, &Place::of("decimation")),
        Some("annihilation") => {}
        _ => {
            let chip = |piece: String| {
                let face = Face::plain(&piece).with_picture(sheet.state.picture_of(&piece));
                (face.on(draft.is_royal(&piece)), piece)
            };
            let chips = draft.pieces().into_iter().map(chip).collect();
            sheet.chips("#Victory piece", chips, |state, piece| {
                state.edit(|draft| draft.set_royal(piece, !draft.is_royal(piece)))
            });
        }
    }
    sheet.space();
    sheet.heading("Turns and blows");
    let points = Place::of("move_points");
    sheet.number(
        ("Moves a turn", ""),
        (draft.number(&points).unwrap_or(1), 1..=9),
        |draft, points| {
            draft.set_move_points(points);
            Ok(())
        },
    );
    sheet.faults(&points);
    if draft.shape() == Shape::Hexagons {
        return;
    }
    sheet.note("An oblique blow, such as a knight's, meets the armour that is:");
    keys::field_with(sheet, &Place::of("oblique_armour"), |term| term.label.clear());
}
