//! Painting a position with the mouse: a design's start, or that of the game in play.

mod canvas;

use std::sync::Arc;

pub use self::canvas::{board, zone_board};
use super::{Tab, rights};
use crate::board::Side;
use crate::design::{Arrangement, Draft, Man, Mirroring, Spot, Square};
use crate::rules::MAX_IN_HAND;
use crate::variant::Variant;
use crate::variant::pictures::Pictures;
use crate::window::board::pictures::{picture_svg, piece_svg, sets, side_svg};
use crate::window::designer::form::{Face, Outcome, Sheet};
use crate::window::designer::state::DesignerState;

#[derive(Clone, PartialEq)]
pub enum Tool {
    Move,
    Erase,
    Hole,
    /// Puts down pieces of the kind with this symbol.
    Put(String),
}

pub struct Painter {
    tool: Tool,
    side: Side,
    /// What the pieces that are put down have left, if they are wounded.
    health: Option<u16>,
    mirroring: Mirroring,
    /// What the stroke in hand puts on each square that it crosses.
    ink: Option<Square>,
    /// Where a piece that is being moved came from, and the square that it is over.
    carried: Option<(Spot, Spot)>,
}

impl Default for Painter {
    fn default() -> Painter {
        let (tool, side, mirroring) = (Tool::Move, Side::FIRST, Mirroring::Off);
        Painter { tool, side, health: None, mirroring, ink: None, carried: None }
    }
}

impl Painter {
    /// It keeps the symmetry that the start has, and on an empty board begins with a piece in hand.
    pub fn for_draft(draft: &Draft) -> Painter {
        let first =
            draft.pieces().into_iter().next().filter(|_| draft.grid().men().next().is_none());
        let tool = first.map_or(Tool::Move, |piece| Tool::Put(draft.letter(&piece)));
        Painter { tool, mirroring: draft.mirroring(), ..Painter::default() }
    }
}

/// A pawn in a side's colour.
pub fn token(state: &DesignerState, side: Side) -> String {
    side_svg(state.checked.sketch.as_deref(), side)
}

/// The side that is painted, which may since have left the game.
fn painted_side(state: &DesignerState) -> Side {
    state.draft().sides().find(|&side| side == state.painter.side).unwrap_or(Side::FIRST)
}

fn picture(sketch: Option<&Arc<Variant>>, man: &Man) -> String {
    match sketch.and_then(|sketch| Some((sketch, man.piece(&sketch.rules)?))) {
        Some((sketch, piece)) => piece_svg(sketch, piece, sets(sketch)[0].name, false),
        None => picture_svg(&Pictures::default(), "", &man.symbol, man.side),
    }
}

pub fn palette(sheet: &mut Sheet<'_>) {
    let (state, draft, side) = (sheet.state, sheet.draft, painted_side(sheet.state));
    let pick = |state: &mut DesignerState, tool: &Tool| {
        state.view(|it| (it.painter.tool, it.painter.health) = (tool.clone(), None))
    };
    let hole = state.is_design().then_some(("Hole", Tool::Hole));
    let tools = [("Move", Tool::Move), ("Erase", Tool::Erase)].into_iter().chain(hole);
    let tools =
        tools.map(|(title, tool)| (Face::plain(title).on(state.painter.tool == tool), tool));
    sheet.chips("#Tool", tools.collect(), pick);
    let chip = |each: Side| {
        (Face::plain(draft.side_name(each)).with_picture(token(state, each)).on(each == side), each)
    };
    sheet.chips("#Side", draft.sides().map(chip).collect(), |state, &side| {
        state.view(|it| it.painter.side = side)
    });
    sheet.row(2);
    let Some(sketch) = &state.checked.sketch else { return };
    let (rules, start) = (&sketch.rules, draft.arrangement());
    for kind in rules.kinds().filter(|&kind| draft.may_have(&rules.kind(kind).name, side)) {
        let (title, man) = (rules.kind(kind).title(), Man::new(side, &rules.kind(kind).symbol));
        let placed =
            start.grid.men().filter(|(_, it)| (it.side, &it.symbol) == (side, &man.symbol)).count();
        let note = match (placed, start.hands.get(&man)) {
            (0, None) => String::new(),
            (placed, None) => placed.to_string(),
            (placed, Some(held)) => format!("{placed} + {held}"),
        };
        let tool = Tool::Put(man.symbol.clone());
        let face = Face::row(&title).with_picture(picture(Some(sketch), &man)).with_note(note);
        let row = sheet.row(Sheet::ROW - 1).inset(0, -2);
        let face = face.on(state.painter.tool == tool);
        sheet.named_button(format!("brush:{title}"), row, face, move |state| pick(state, &tool));
    }
}

pub fn show(sheet: &mut Sheet<'_>) {
    let paint_area = |sheet: &mut Sheet<'_>| {
        rights::fen(sheet);
        let room = sheet.room();
        let area = sheet.row(room.h.max(300));
        board(sheet, area, None);
    };
    sheet.columns([(0, &paint_area), (196, &settings)]);
}

fn settings(sheet: &mut Sheet<'_>) {
    let (state, draft, side) = (sheet.state, sheet.draft, painted_side(sheet.state));

    sheet.note(match state.painter.tool {
        Tool::Move => {
            "Drag a piece to move it, or off the board. Choose one at the left to put more down."
        }
        Tool::Erase => "Click or drag to take pieces off.",
        Tool::Hole => "Click or drag to make holes, or to fill them.",
        Tool::Put(_) => {
            "Click or drag to put it down. A second click, or the right button, takes it off."
        }
    });
    brush(sheet, side);
    sheet.space();
    if state.is_design() {
        mirroring(sheet, side);
    }
    sheet.heading(if state.is_design() { "Moves first" } else { "To move" });
    let first = draft.arrangement().first;
    let sides =
        draft.sides().map(|each| (Face::plain(draft.side_name(each)).on(each == first), each));
    sheet.chips("#First", sides.collect(), |state, &first| {
        rearrange(state, |start| start.first = first)
    });
    rights::show(sheet);
    sheet.space();
    let row = sheet.row(Sheet::ROW);
    sheet.button(row, Face::plain("Clear the board"), |state| state.edit(|it| it.recast(|_| None)));
    if let Some((game, _)) = &state.position {
        let (row, usual) = (sheet.row(Sheet::ROW), Arrangement::of_setup(&game.rules, &game.start));
        sheet.button(row, Face::plain("The usual start"), move |it| {
            rearrange(it, |now| *now = usual.clone())
        });
    }
    sheet.faults_where(|fault| Tab::of(&fault.place) == Tab::Start);
}

/// What the other sides of a design get of what is painted for one.
fn mirroring(sheet: &mut Sheet<'_>, side: Side) {
    let (state, draft) = (sheet.state, sheet.draft);
    sheet.heading("The other players");
    let mirrorings = [
        ("Are left alone", Mirroring::Off),
        ("Get the mirror image", Mirroring::Reflected),
        ("Get the same, turned", Mirroring::Turned),
    ];
    for (title, each) in mirrorings {
        sheet.radio(title, state.painter.mirroring == each, move |it| {
            it.view(|it| it.painter.mirroring = each)
        });
    }
    let mirroring = if state.painter.mirroring == Mirroring::Off {
        Mirroring::Reflected
    } else {
        state.painter.mirroring
    };
    let (row, face) = (
        sheet.row(Sheet::ROW),
        Face::plain(&format!("Copy {}'s army to all", draft.side_name(side))),
    );
    sheet.named_button("button:Copy army".to_owned(), row, face, move |state| {
        state.edit(|draft| draft.copy_army(side, mirroring))
    });
    sheet.space();
}

fn rearrange(state: &mut DesignerState, change: impl FnOnce(&mut Arrangement)) -> Outcome {
    state.retype(|draft| {
        let mut start = draft.arrangement();
        change(&mut start);
        draft.set_arrangement(&start);
    })
}

/// The health of the piece that is put down, and how many of it are in hand.
fn brush(sheet: &mut Sheet<'_>, side: Side) {
    let state = sheet.state;
    let (Tool::Put(symbol), Some(sketch)) = (&state.painter.tool, &state.checked.sketch) else {
        return;
    };
    let (rules, man) = (&sketch.rules, Man::new(side, symbol));
    let Some(piece) = Man::new(Side::FIRST, symbol).piece(rules) else { return };
    sheet.label_width = 70;
    let full = rules.health(piece);
    if full > 1 {
        let health = state.painter.health.map_or(full, |left| left.min(full));
        sheet.stepper("Health", (health.into(), 1..=full.into()), move |state, left| {
            state.view(|it| it.painter.health = Some(left as u16).filter(|&left| left < full))
        });
    }
    let may_be_held = match state.position {
        Some(_) => rules.hands.is_some() && rules.may_be_held(piece.kind),
        None => !rules.kind(piece.kind).royal && rules.kind(piece.kind).demotes == piece.kind,
    };
    if may_be_held {
        let held = sheet.draft.arrangement().hands.get(&man).copied().unwrap_or(0);
        sheet.stepper("In hand", (held.into(), 0..=MAX_IN_HAND.into()), move |state, count| {
            rearrange(state, |start| start.hands.extend([(man.clone(), count as u16)]))
        });
    }
}
