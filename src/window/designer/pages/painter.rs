//! Painting a position with the mouse: a design's start, or that of the game in play.

use std::rc::Rc;
use std::sync::Arc;

use fltk::draw::LineStyle;
use fltk::enums::Align;
use itertools::Itertools;

use super::boards::draw_cells;
use crate::board::{Board, Side};
use crate::design::{Arrangement, Draft, Grid, Man, Mirroring, Place, Spot, Square};
use crate::rules::MAX_IN_HAND;
use crate::tables::Piece;
use crate::variant::Variant;
use crate::variant::pictures::Pictures;
use crate::window::designer::bench::Bench;
use crate::window::designer::form::{Face, Outcome, Phase, Sheet, Stroke};
use crate::window::geometry::Rect;
use crate::window::layout::{Labels, Layout};
use crate::window::paint::{self, Pen};
use crate::window::palette::palette as colours;
use crate::window::pictures::{picture_svg, piece_svg, sets};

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
pub fn token(side: Side) -> String {
    picture_svg(&Pictures::default(), "pawn", "", side)
}

/// The side that is painted, which may since have left the game.
fn painted_side(bench: &Bench) -> Side {
    bench.draft().sides().find(|&side| side == bench.painter.side).unwrap_or(Side::FIRST)
}

fn picture(sketch: Option<&Arc<Variant>>, man: &Man) -> String {
    match sketch.and_then(|sketch| Some((sketch, man.piece(&sketch.rules)?))) {
        Some((sketch, piece)) => piece_svg(sketch, piece, sets(sketch)[0].name, false),
        None => picture_svg(&Pictures::default(), "", &man.symbol, man.side),
    }
}

pub fn palette(sheet: &mut Sheet<'_>) {
    let (bench, draft, side) = (sheet.bench, sheet.draft, painted_side(sheet.bench));
    let pick = |bench: &mut Bench, tool: &Tool| {
        bench.view(|it| (it.painter.tool, it.painter.health) = (tool.clone(), None))
    };
    let hole = bench.position.is_none().then_some(("Hole", Tool::Hole));
    let tools = [("Move", Tool::Move), ("Erase", Tool::Erase)].into_iter().chain(hole);
    let tools =
        tools.map(|(title, tool)| (Face::plain(title).on(bench.painter.tool == tool), tool));
    sheet.chips("#Tool", tools.collect(), pick);
    let chip = |each: Side| {
        (Face::plain(draft.side_name(each)).with_picture(token(each)).on(each == side), each)
    };
    sheet.chips("#Side", draft.sides().map(chip).collect(), |bench, &side| {
        bench.view(|it| it.painter.side = side)
    });
    sheet.row(2);
    let Some(sketch) = &bench.checked.sketch else { return };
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
        let face = face.on(bench.painter.tool == tool);
        sheet.named_button(format!("brush:{title}"), row, face, move |bench| pick(bench, &tool));
    }
}

pub fn show(sheet: &mut Sheet<'_>) {
    let paint_area = |sheet: &mut Sheet<'_>| {
        let room = sheet.room();
        let area = sheet.row(room.h.max(300));
        board(sheet, area, None);
    };
    sheet.columns([(0, &paint_area), (196, &settings)]);
}

fn settings(sheet: &mut Sheet<'_>) {
    let (bench, draft, side) = (sheet.bench, sheet.draft, painted_side(sheet.bench));
    sheet.faults_where(|place| super::Tab::of(place) == super::Tab::Start);
    sheet.note(match bench.painter.tool {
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
    sheet.heading("The other players");
    let mirrorings = [
        ("Are left alone", Mirroring::Off),
        ("Get the mirror image", Mirroring::Reflected),
        ("Get the same, turned", Mirroring::Turned),
    ];
    for (title, each) in mirrorings {
        sheet.radio(title, bench.painter.mirroring == each, move |it| {
            it.view(|it| it.painter.mirroring = each)
        });
    }
    let mirroring = if bench.painter.mirroring == Mirroring::Off {
        Mirroring::Reflected
    } else {
        bench.painter.mirroring
    };
    let (row, face) = (
        sheet.row(Sheet::ROW),
        Face::plain(&format!("Copy {}'s army to all", draft.side_name(side))),
    );
    sheet.named_button("button:Copy army".to_owned(), row, face, move |bench| {
        bench.edit(|draft| draft.copy_army(side, mirroring))
    });
    sheet.space();
    sheet.heading(if bench.position.is_some() { "To move" } else { "Moves first" });
    let first = draft.arrangement().first;
    let sides =
        draft.sides().map(|each| (Face::plain(draft.side_name(each)).on(each == first), each));
    sheet.chips("#First", sides.collect(), |bench, &first| {
        rearrange(bench, |start| start.first = first)
    });
    sheet.space();
    let row = sheet.row(Sheet::ROW);
    sheet.button(row, Face::plain("Clear the board"), |bench| bench.edit(|it| it.recast(|_| None)));
    if let Some((game, _)) = &bench.position {
        let (row, usual) = (sheet.row(Sheet::ROW), Arrangement::of_setup(&game.rules, &game.start));
        sheet.button(row, Face::plain("The usual start"), move |it| {
            rearrange(it, |now| *now = usual.clone())
        });
    }
}

fn rearrange(bench: &mut Bench, change: impl FnOnce(&mut Arrangement)) -> Outcome {
    bench.retype(|draft| {
        let mut start = draft.arrangement();
        change(&mut start);
        draft.set_arrangement(&start);
    })
}

/// The health of the piece that is put down, and how many of it are in hand.
fn brush(sheet: &mut Sheet<'_>, side: Side) {
    let bench = sheet.bench;
    let (Tool::Put(symbol), Some(sketch)) = (&bench.painter.tool, &bench.checked.sketch) else {
        return;
    };
    let (rules, man) = (&sketch.rules, Man::new(side, symbol));
    let Some(piece) = Man::new(Side::FIRST, symbol).piece(rules) else { return };
    sheet.label_width = 70;
    let full = rules.health(piece);
    if full > 1 {
        let health = bench.painter.health.map_or(full, |left| left.min(full));
        sheet.stepper("Health", (health.into(), 1..=full.into()), move |bench, left| {
            bench.view(|it| it.painter.health = Some(left as u16).filter(|&left| left < full))
        });
    }
    let may_be_held = match bench.position {
        Some(_) => rules.hands.is_some() && rules.may_be_held(piece.kind),
        None => !rules.kind(piece.kind).royal && rules.kind(piece.kind).demotes == piece.kind,
    };
    if may_be_held {
        let held = sheet.draft.arrangement().hands.get(&man).copied().unwrap_or(0);
        sheet.stepper("In hand", (held.into(), 0..=MAX_IN_HAND.into()), move |bench, count| {
            rearrange(bench, |start| drop(start.hands.insert(man.clone(), count as u16)))
        });
    }
}

/// What the board's drawing needs.
struct View {
    board: Board,
    grid: Grid,
    labels: Labels,
    sketch: Option<Arc<Variant>>,
    carried: Option<(Spot, Spot)>,
}

impl View {
    fn layout(&self, area: Rect) -> Layout {
        Layout::new(&self.board, area, false, self.labels)
    }

    fn draw_men(&self, layout: &Layout) {
        for (spot, man) in self.grid.men() {
            let spot = self.carried.filter(|&(from, _)| from == spot).map_or(spot, |(_, to)| to);
            let is_covered = self.carried.is_some_and(|(from, to)| {
                to == spot && from != to && self.grid.at(from) != Some(&Square::Man(man.clone()))
            });
            let Some(cell) = self.board.at(spot.0, spot.1).filter(|_| !is_covered) else {
                continue;
            };
            paint::svg(&picture(self.sketch.as_ref(), man), layout.stand(cell));
            if let Some((sketch, piece)) =
                self.sketch.as_ref().and_then(|it| Some((it, man.piece(&it.rules)?)))
            {
                draw_wounds(sketch, piece, layout.stand(cell));
            }
        }
        for cell in self.carried.iter().filter_map(|&(_, (file, rank))| self.board.at(file, rank)) {
            paint::outline(&layout.corners(cell, 1), 3, LineStyle::Solid, colours().accent);
        }
    }
}

fn draw_wounds(game: &Variant, piece: Piece, stand: Rect) {
    if piece.wounds > 0 {
        let (text, pen) =
            (game.rules.health(piece).to_string(), Pen::bold(11).coloured(colours().on_accent));
        let width = pen.width(&text) + 8;
        let badge = Rect::new(stand.right() - width - 1, stand.bottom() - 15, width, 14);
        paint::rounded(badge, 6, colours().danger);
        pen.write(&text, badge, Align::Center);
    }
}

/// The board, on which the mouse uses this tool or else the one that is chosen.
pub fn board(sheet: &mut Sheet<'_>, area: Rect, tool: Option<Tool>) {
    let (bench, draft) = (sheet.bench, sheet.draft);
    let view = Rc::new(View {
        board: draft.canvas(),
        grid: draft.grid(),
        labels: if tool.is_some() { Labels::None } else { Labels::Algebraic },
        sketch: bench.checked.sketch.clone(),
        carried: bench.painter.carried,
    });
    let layout = view.layout(area);
    for cell in view.board.cells() {
        sheet.mark(format!("square:{};", view.board.name(cell)), layout.stand(cell));
    }
    let (drawn, board_colours) = (Rc::clone(&view), bench.colours);
    let chequered = draft.flag(&Place::of("look.chequered")).unwrap_or(true);
    let drawing = move |area: Rect| {
        let (layout, board) = (drawn.layout(area), &drawn.board);
        draw_cells(board, &layout, board_colours.edge(), |cell| {
            let is_hole = drawn.grid.at(board.place(cell)) == Some(&Square::Hole);
            (!is_hole).then(|| board_colours.cell(board.shade(cell), chequered))
        });
        for label in &layout.labels {
            Pen::muted(11).write(&label.text, label.area, Align::Center);
        }
        drawn.draw_men(&layout);
    };
    sheet.canvas("Board", area, drawing, move |bench, stroke| {
        let spot =
            layout.cell_at(stroke.at.moved(area.x, area.y)).map(|cell| view.board.place(cell));
        // Holes on the Options page are single, as nothing there tells of mirroring.
        let mirroring = if tool.is_some() { Mirroring::Off } else { bench.painter.mirroring };
        match tool.clone().unwrap_or(bench.painter.tool.clone()) {
            Tool::Move if !stroke.is_right_button => carry(bench, stroke, spot),
            tool => daub(bench, stroke, spot, &tool, mirroring),
        }
    });
}

fn daub(
    bench: &mut Bench,
    stroke: Stroke,
    spot: Option<Spot>,
    tool: &Tool,
    mirroring: Mirroring,
) -> Outcome {
    if stroke.phase != Phase::Dragged {
        bench.painter.ink = None;
    }
    let (Some(spot), grid) =
        (spot.filter(|_| stroke.phase != Phase::Released), bench.draft().grid())
    else {
        return Ok(());
    };
    let (old, side) = (grid.at(spot), painted_side(bench));
    let wanted = match tool {
        Tool::Hole if !stroke.is_right_button => Square::Hole,
        Tool::Put(symbol) if !stroke.is_right_button => {
            Square::Man(Man { health: bench.painter.health, ..Man::new(side, symbol) })
        }
        _ => Square::Empty,
    };
    // A stroke that begins on what it would put down takes that away instead.
    let ink = bench
        .painter
        .ink
        .get_or_insert(if old == Some(&wanted) { Square::Empty } else { wanted })
        .clone();
    let applies = match old {
        Some(Square::Hole) => *tool == Tool::Hole,
        _ => *tool != Tool::Hole || ink == Square::Hole,
    };
    if !applies || old == Some(&ink) {
        return Ok(());
    }
    bench.edit(|draft| draft.paint(spot, &ink, mirroring))
}

fn carry(bench: &mut Bench, stroke: Stroke, spot: Option<Spot>) -> Outcome {
    let (grid, mirroring) = (bench.draft().grid(), bench.painter.mirroring);
    let spot = spot.filter(|&spot| grid.at(spot) != Some(&Square::Hole));
    let from = match stroke.phase {
        Phase::Pressed => spot.filter(|spot| grid.men().map(|(at, _)| at).contains(spot)),
        _ => bench.painter.carried.map(|(from, _)| from),
    };
    bench.painter.carried = from.map(|from| (from, spot.unwrap_or(from)));
    let Some((from, _)) = bench.painter.carried.take_if(|_| stroke.phase == Phase::Released) else {
        return Ok(());
    };
    let Some(man) = grid.at(from).filter(|_| spot != Some(from)) else { return Ok(()) };
    bench.edit(|draft| {
        draft.paint(from, &Square::Empty, mirroring);
        spot.into_iter().for_each(|to| draft.paint(to, man, mirroring));
    })
}
