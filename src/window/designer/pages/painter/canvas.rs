//! The board that is painted, and what each tool does on it.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use fltk::draw::LineStyle;
use fltk::enums::Align;
use itertools::Itertools;

use super::{Tool, painted_side, picture};
use crate::board::{Board, Cell};
use crate::design::{Grid, Man, Mirroring, Place, Spot, Square};
use crate::variant::Variant;
use crate::window::board::ground::Ground;
use crate::window::board::health::Health;
use crate::window::board::layout::{Labels, Layout};
use crate::window::board::ruling::RuledBoard;
use crate::window::designer::form::{Outcome, Phase, Sheet, Stroke};
use crate::window::designer::state::DesignerState;
use crate::window::geometry::Rect;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{mix, on_board, palette};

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
        let mut grid = self.grid.clone();
        if let Some((from, to)) = self.carried {
            grid.put(from, Square::Empty);
            self.grid.at(from).into_iter().for_each(|man| grid.put(to, man.clone()));
        }
        for ((file, rank), man) in grid.men() {
            let Some(cell) = self.board.at(file, rank) else { continue };
            let rules = self.sketch.as_ref().map(|sketch| &sketch.rules);
            let health = rules.and_then(|rules| Health::of(rules, man.piece(rules)?));
            let health = health.filter(|_| self.labels != Labels::None);
            let stand = layout.stand(cell);
            let room = if health.is_some() { Health::room_above(stand) } else { stand };
            paint::svg(&picture(self.sketch.as_ref(), man), room);
            health.into_iter().for_each(|health| health.draw_in(stand));
            if self.carried.is_some_and(|(_, to)| to == (file, rank)) {
                paint::outline(&layout.corners(cell, 1), 3, LineStyle::Solid, on_board().accent);
            }
        }
    }
}

/// The board, on which the mouse uses this tool or else the one that is chosen.
pub fn board(sheet: &mut Sheet<'_>, area: Rect, tool: Option<Tool>) {
    let labels = if tool.is_some() { Labels::None } else { Labels::Algebraic };
    canvas(sheet, ("Board", area), (labels, BTreeSet::new()), move |state, stroke, spot| {
        // Holes on the Options page are single, as nothing there tells of mirroring.
        let mirroring = if tool.is_some() { Mirroring::Off } else { state.painter.mirroring };
        match tool.clone().unwrap_or(state.painter.tool.clone()) {
            Tool::Move if !stroke.is_right_button => carry(state, stroke, spot),
            tool => daub(state, stroke, spot, &tool, mirroring),
        }
    });
}

/// The start, with the squares of a zone in colour.
pub fn zone_board(
    sheet: &mut Sheet<'_>,
    area: Rect,
    zone: BTreeSet<Spot>,
    act: impl Fn(&mut DesignerState, Stroke, Option<Spot>) -> Outcome + 'static,
) {
    canvas(sheet, ("Zone", area), (Labels::None, zone), act);
}

fn canvas(
    sheet: &mut Sheet<'_>,
    (name, area): (&str, Rect),
    (labels, zone): (Labels, BTreeSet<Spot>),
    act: impl Fn(&mut DesignerState, Stroke, Option<Spot>) -> Outcome + 'static,
) {
    let (state, draft) = (sheet.state, sheet.draft);
    let view = Rc::new(View {
        board: draft.canvas(),
        grid: draft.grid(),
        labels,
        sketch: state.checked.sketch.clone(),
        carried: state.painter.carried,
    });
    let layout = view.layout(area);
    let named = |cell| (format!("square:{};", view.board.name(cell)), layout.stand(cell));
    let cells = view.board.cells().map(named).collect();
    let (drawn, colours) = (Rc::clone(&view), state.colours);
    let chequered = draft.flag(&Place::of("look.chequered")).unwrap_or(!draft.has_crossings());
    let ruling = view.sketch.as_ref().map(|sketch| sketch.look.ruling.clone()).unwrap_or_default();
    let drawing = move |area: Rect| {
        let (layout, board) = (drawn.layout(area), &drawn.board);
        let is_hole = |&cell: &Cell| drawn.grid.at(board.place(cell)) == Some(&Square::Hole);
        for hole in board.cells().filter(is_hole) {
            paint::outline(&layout.corners(hole, 2), 1, LineStyle::Solid, palette().line);
        }
        let coloured = |cell| {
            let tint = if zone.contains(&board.place(cell)) { 0.8 } else { 0.0 };
            (cell, mix(colours.cell(board.shade(cell), chequered), on_board().accent, tint))
        };
        let cells = board.cells().filter(|cell| !is_hole(cell)).map(coloured).collect_vec();
        Ground { colours, chequered }
            .draw(RuledBoard { ruling: &ruling, board, layout: &layout }, &cells);
        for label in &layout.labels {
            Pen::muted(11).write(&label.text, label.area, Align::Center);
        }
        drawn.draw_men(&layout);
    };
    sheet.canvas(name, (area, cells), drawing, move |state, stroke| {
        let spot =
            layout.cell_at(stroke.at.moved(area.x, area.y)).map(|cell| view.board.place(cell));
        act(state, stroke, spot)
    });
}

fn daub(
    state: &mut DesignerState,
    stroke: Stroke,
    spot: Option<Spot>,
    tool: &Tool,
    mirroring: Mirroring,
) -> Outcome {
    if stroke.phase != Phase::Dragged {
        state.painter.ink = None;
    }
    let (Some(spot), grid) =
        (spot.filter(|_| stroke.phase != Phase::Released), state.draft().grid())
    else {
        return Ok(());
    };
    let (old, side) = (grid.at(spot), painted_side(state));
    let wanted = match tool {
        Tool::Hole if !stroke.is_right_button => Square::Hole,
        Tool::Put(symbol) if !stroke.is_right_button => {
            Square::Man(Man { health: state.painter.health, ..Man::new(side, symbol) })
        }
        _ => Square::Empty,
    };
    // A stroke that begins on what it would put down takes that away instead.
    let ink = state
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
    state.edit(|draft| draft.paint(spot, &ink, mirroring))
}

fn carry(state: &mut DesignerState, stroke: Stroke, spot: Option<Spot>) -> Outcome {
    let (grid, mirroring) = (state.draft().grid(), state.painter.mirroring);
    let spot = spot.filter(|&spot| grid.at(spot) != Some(&Square::Hole));
    let from = match stroke.phase {
        Phase::Pressed => spot.filter(|spot| grid.men().map(|(at, _)| at).contains(spot)),
        _ => state.painter.carried.map(|(from, _)| from),
    };
    state.painter.carried = from.map(|from| (from, spot.unwrap_or(from)));
    let Some((from, _)) = state.painter.carried.take_if(|_| stroke.phase == Phase::Released) else {
        return Ok(());
    };
    let Some(man) = grid.at(from).filter(|_| spot != Some(from)) else { return Ok(()) };
    state.edit(|draft| {
        draft.paint(from, &Square::Empty, mirroring);
        spot.into_iter().for_each(|to| draft.paint(to, man, mirroring));
    })
}
