//! Drawing a scene: the cells, their pieces and marks, and all that lies over and round them.

use fltk::draw::{self, LineStyle};
use fltk::enums::{Align, Color, Font};
use fltk::group::Group;
use itertools::Itertools;

use super::backdrop;
use super::layout::{Canvas, Role};
use super::marks::Mark;
use super::ruling::RuledBoard;
use super::scene::{Face, Flight, Scene};
use super::seam::Seam;
use super::strip::Strip;
use crate::board::{Cell, Shape};
use crate::notation::pgn::{self, Brush};
use crate::variant::Scenery;
use crate::window::geometry::{Point, Rect};
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{mix, on_board, palette};
use crate::window::widgets::{self};

/// The least size of the light disc behind a mark on a board's picture.
const SMALLEST_HALO: i32 = 20;

/// A board's picture always shows through a tint.
const THICKEST_GLAZE: f32 = 0.7;

/// The group's children draw the cells, by [`draw_cell`].
pub fn draw_board(group: &Group, scene: Option<&Scene>) {
    let area = widgets::area(group);
    paint::fill(area, palette().paper);
    let Some(scene) = scene else { return };
    draw::push_clip(area.x, area.y, area.w, area.h);
    match scene.variant.look.scenery.as_ref().zip(scene.layout.canvas) {
        Some((scenery, canvas)) => draw_freely(scene, scenery, &canvas),
        None => draw_rim(scene),
    }
    for label in &scene.layout.labels {
        let pen = match label.role {
            Role::Coordinate => Pen::muted(12),
            Role::Traditional => {
                Pen { font: Font::HelveticaItalic, ..Pen::plain(11).coloured(palette().warning) }
            }
            Role::Title => Pen::bold(11).coloured(palette().accent),
        };
        pen.write(&label.text, label.area, Align::Center);
    }
    widgets::draw_children(group);
    scene.seams.iter().for_each(Seam::draw);
    scene.routes.iter().for_each(|route| draw_route(route));
    // A tag may be wider than its cell.
    for (cell, face) in scene.variant.rules.board.cells().zip(&scene.faces) {
        face.tag.iter().for_each(|tag| tag.draw_in(scene.layout.stand(cell)));
    }
    let is_under_dial = |area: Rect| scene.picker.as_ref().is_some_and(|it| it.shows_through(area));
    let is_shown = |strip: &&Strip| paint::is_exposed(strip.area) && !is_under_dial(strip.area);
    scene.strips.iter().filter(is_shown).for_each(Strip::draw);
    scene.shapes.iter().for_each(|&shape| draw_shape(scene, shape));
    scene.arrow.into_iter().for_each(|ends| draw_arrow(ends, on_board().ice));
    if let Some(corners) = scene.cursor_corners() {
        paint::outline(&corners, 5, LineStyle::Solid, on_board().card);
        paint::outline(&corners, 3, LineStyle::Dash, on_board().ink);
    }
    scene.flights.iter().for_each(|flight| draw_flight(flight, scene.progress));
    scene.picker.iter().for_each(|picker| picker.draw());
    if let Some((picture, place)) = &scene.dragged {
        paint::svg(picture, *place);
    }
    draw::pop_clip();
}

pub fn draw_cell(scene: &Scene, cell: Cell) {
    draw_ground(scene, cell);
    draw_face(scene, cell);
    draw_hold(scene, cell);
}

/// The outline of a held piece's cell. It goes over the piece, whose picture may be opaque.
fn draw_hold(scene: &Scene, cell: Cell) {
    if scene.faces[cell.index()].is_held {
        paint::outline(&scene.layout.corners(cell, 2), 3, LineStyle::Solid, on_board().accent);
    }
}

fn draw_flight(flight: &Flight, progress: f32) {
    for place in flight.places(progress) {
        let Rect { x, y, w, h } = flight.wrapped_in.unwrap_or(place);
        draw::push_clip(x, y, w, h);
        paint::svg(&flight.picture, place);
        draw::pop_clip();
    }
}

fn draw_rim(scene: &Scene) {
    let is_exposed = |&cell: &Cell| paint::is_exposed(scene.layout.bounds(cell).inset(-3, -3));
    for cell in scene.variant.rules.board.cells().filter(is_exposed) {
        scene.style.ground.draw_rim(&scene.layout, cell, 2);
    }
}

/// Such a board's cells and pieces may overlap, so they are drawn together and not by their buttons.
fn draw_freely(scene: &Scene, scenery: &Scenery, canvas: &Canvas) {
    backdrop::draw(scenery, &scene.layout, canvas, scene.style.ground.colours);
    let Rect { x, y, w, h } = canvas.frame;
    draw::push_clip(x, y, w, h);
    let cells = || scenery.places.iter().map(|&(cell, _)| cell);
    for cell in cells() {
        if let Some((colour, strength)) = tint(&scene.faces[cell.index()]) {
            paint::glaze(scene.layout.stand(cell), colour, strength.min(THICKEST_GLAZE));
        }
        // A dot alone would be lost on a busy picture.
        let face = &scene.faces[cell.index()];
        if face.is_wanted && face.piece.is_none() && face.marks.iter().any(|it| !it.is_beneath()) {
            let stand = scene.layout.stand(cell);
            let size = (stand.w * 3 / 5).max(SMALLEST_HALO);
            paint::glass_disc(
                Rect::around(stand.centre(), size, size),
                on_board().card,
                on_board().accent,
            );
        }
    }
    // Marks and the held piece's outline are drawn last, so that no other piece hides them.
    let is_marked = |cell: &Cell| scene.faces[cell.index()].marks.iter().any(|it| !it.is_beneath());
    cells().sorted_by_key(is_marked).for_each(|cell| draw_face(scene, cell));
    cells().for_each(|cell| draw_hold(scene, cell));
    draw::pop_clip();
}

/// A cell's piece and marks.
fn draw_face(scene: &Scene, cell: Cell) {
    let (face, stand) = (&scene.faces[cell.index()], scene.layout.stand(cell));
    let is_hexagon = scene.variant.rules.board.shape() == Shape::Hexagons;
    // A bitmap may be opaque, and hide whatever lay beneath it.
    let is_opaque = face.piece.as_deref().is_some_and(widgets::raster::has_bitmap);
    let draw_marks = |beneath: bool| {
        for mark in face.marks.iter().filter(|mark| (mark.is_beneath() && !is_opaque) == beneath) {
            // A hexagon has no room for marks in the corners of a square.
            let margin = if *mark == Mark::LastMove && is_hexagon { stand.w / 12 } else { 0 };
            paint::svg(&mark.svg(), stand.inset(margin, margin));
        }
    };
    face.ghost.iter().for_each(|ghost| paint::svg(ghost, face.place));
    draw_marks(true);
    if let Some(piece) = &face.piece {
        paint::svg(piece, face.place);
    }
    face.light.iter().for_each(|light| light.draw_over(&scene.layout, cell));
    draw_marks(false);
    if let Some(health) = face.health {
        // A hexagon narrows towards its foot.
        health.draw_in(if is_hexagon { stand.inset(stand.w / 14, 0) } else { stand });
    }
    if let Some(step) = &face.neighbour {
        paint::outline(&scene.layout.corners(cell, 1), 2, LineStyle::Solid, on_board().ice);
        let tag = Rect::new(stand.x, stand.bottom() - 13, 21, 13);
        paint::fill(tag, on_board().ice);
        Pen::bold(10).coloured(on_board().on_accent).write(step, tag, Align::Center);
    }
}

/// The colour that a cell takes on, and how strongly, if it is lit, held, in an aura or part of a
/// recent move.
fn tint(face: &Face) -> Option<(Color, f32)> {
    if let Some(light) = &face.light {
        return Some((light.colour(), 1.0));
    }
    let tints = [
        (face.is_held, on_board().accent, 0.35),
        (face.marks.contains(&Mark::Aura), on_board().aura, 0.27),
        (face.marks.contains(&Mark::LastMove), on_board().recent, 0.42),
        (face.marks.contains(&Mark::EarlierMove), on_board().recent, 0.28),
    ];
    tints.into_iter().find_map(|(applies, colour, strength)| applies.then_some((colour, strength)))
}

fn draw_ground(scene: &Scene, cell: Cell) {
    let own = scene.style.ground.colour(&scene.variant.rules, cell);
    let tinted = tint(&scene.faces[cell.index()]).map(|(tint, strength)| mix(own, tint, strength));
    let board = RuledBoard::of_game(&scene.variant, &scene.layout);
    scene.style.ground.draw_cell(board, cell, tinted.unwrap_or(own));
}

fn draw_shape(scene: &Scene, pgn::Shape { brush, from, to }: pgn::Shape) {
    let colour = match brush {
        Brush::Green => on_board().healing,
        Brush::Red => on_board().danger,
        Brush::Blue => on_board().ice,
        Brush::Yellow => mix(on_board().recent, on_board().warning, 0.3),
    };
    match from == to {
        true => paint::hoop(scene.layout.stand(to), colour),
        false => draw_arrow([from, to].map(|cell| scene.layout.bounds(cell).centre()), colour),
    }
}

/// A move that stays where it is gets a ring.
fn draw_arrow([from, to]: [Point; 2], colour: Color) {
    let (colours, tail, head) = (on_board(), from.axes([from, to]), to.axes([from, to]));
    if from == to {
        return paint::glass_disc(Rect::around(to, 30, 30), colour, colours.card);
    }
    let left = [tail(10.0, 4.0), head(-22.0, 4.0), head(-22.0, 12.0)];
    let right = [head(-22.0, -12.0), head(-22.0, -4.0), tail(10.0, -4.0)];
    paint::outline(
        &[&left[..], &[head(-2.0, 0.0)], &right].concat(),
        3,
        LineStyle::Solid,
        colours.card,
    );
    paint::polygon(&[left[0], left[1], right[1], right[2]], colour);
    paint::polygon(&[left[2], head(-2.0, 0.0), right[0]], colour);
}

/// A line through the middles of the cells walked, short of the pieces at its ends.
fn draw_route(route: &[Point]) {
    let mut points = route.to_vec();
    let towards =
        |from: Point, to: Point| from.moved((to.x - from.x) * 2 / 5, (to.y - from.y) * 2 / 5);
    let [first, second, ..] = *route else { return };
    let last = route.len() - 1;
    (points[0], points[last]) = (towards(first, second), towards(route[last], route[last - 1]));
    paint::line(&points, 7, LineStyle::Solid, on_board().card);
    paint::line(&points, 3, LineStyle::Solid, on_board().accent);
}
