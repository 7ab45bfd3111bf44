//! The board widget: a button for each cell, with the labels, strips and picker drawn round them.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use fltk::app::{self, MouseButton};
use fltk::button::Button;
use fltk::draw::{self, LineStyle};
use fltk::enums::{self, Align, Color, Event, Font};
use fltk::group::Group;
use fltk::prelude::{GroupExt, WidgetBase, WidgetExt};
use itertools::Itertools;

use super::geometry::{Point, Rect};
use super::health::Health;
use super::layout::{Canvas, Role};
use super::marks::Mark;
use super::message::{Input, Key, Message, Pointer, Post};
use super::paint::{self, Pen};
use super::palette::{mix, on_board, palette};
use super::scene::{Face, Scene};
use super::seam::Seam;
use super::{backdrop, widgets};
use crate::board::{Cell, Shape};
use crate::variant::Scenery;

/// The least size of the light disc behind a mark on a board's picture.
const SMALLEST_HALO: i32 = 20;

/// The scene is shared with FLTK's drawing callbacks, which only read it.
type SharedScene = Rc<RefCell<Option<Scene>>>;

pub struct BoardView {
    pub group: Group,
    buttons: Vec<Button>,
    scene: SharedScene,
    post: Post,
}

impl BoardView {
    pub fn new(post: &Post) -> BoardView {
        let scene = SharedScene::default();
        let mut group = Group::default();
        group.end();
        group.super_draw(false);
        group.draw({
            let scene = Rc::clone(&scene);
            move |group| draw_board(group, scene.borrow().as_ref())
        });
        group.super_handle_first(false);
        group.handle({
            let (scene, post) = (Rc::clone(&scene), post.clone());
            move |group, event| handle(group, event, scene.borrow().as_ref(), &post)
        });
        // A flex may put off its layout until it is drawn. Whenever the area comes, the scene follows.
        group.resize_callback({
            let (post, mut last) = (post.clone(), Rect::default());
            move |_, x, y, w, h| {
                if std::mem::replace(&mut last, Rect::new(x, y, w, h)) != last {
                    post.send(Message::Resized);
                }
            }
        });
        BoardView { group, buttons: Vec::new(), scene, post: post.clone() }
    }

    pub fn scene(&self) -> Option<Ref<'_, Scene>> {
        Ref::filter_map(self.scene.borrow(), Option::as_ref).ok()
    }

    pub fn show(&mut self, scene: Scene) {
        let board = &scene.variant.rules.board;
        // Buttons are kept for the next game: a smaller board hides the spare ones.
        for cell in board.cells().skip(self.buttons.len()) {
            let button = self.cell_button(cell);
            self.group.add(&button);
            self.buttons.push(button);
        }
        for (cell, button) in board.cells().zip(&mut self.buttons) {
            // A cell that is hidden beyond the edge of its picture must not take others' clicks.
            widgets::place(button, scene.layout.bounds(cell).within(scene.layout.extent()));
        }
        for (index, button) in self.buttons.iter_mut().enumerate() {
            widgets::set_visible(button, index < board.len());
        }
        self.scene.replace(Some(scene));
        self.group.redraw();
    }

    pub fn take_focus(&self) {
        app::set_focus(&self.group);
    }

    fn cell_button(&self, cell: Cell) -> Button {
        let mut button = Button::default();
        button.clear_visible_focus();
        button.super_draw(false);
        button.draw({
            let scene = Rc::clone(&self.scene);
            move |_| {
                if let Some(scene) = scene.borrow().as_ref().filter(|it| it.layout.canvas.is_none())
                {
                    draw_ground(scene, cell);
                    draw_face(scene, cell);
                }
            }
        });
        button.super_handle_first(false);
        button.handle({
            let post = self.post.clone();
            move |_, event| forward_click(event, &post)
        });
        button
    }
}

fn pointer() -> Point {
    Point::new(app::event_x(), app::event_y())
}

/// A click is posted as a point, and the layout says whose it is: hexagons' boxes overlap.
fn forward_click(event: Event, post: &Post) -> bool {
    let is_main = app::event_button() == MouseButton::Left as i32;
    post.input(match event {
        Event::Push if is_main => Input::Pointer(Pointer::Pressed(pointer())),
        Event::Push => Input::Key(Key::Escape),
        Event::Drag => Input::Pointer(Pointer::Dragged(pointer())),
        Event::Released => Input::Pointer(Pointer::Released(pointer())),
        _ => return false,
    });
    true
}

fn handle(group: &mut Group, event: Event, scene: Option<&Scene>, post: &Post) -> bool {
    let input = match event {
        Event::Focus | Event::Unfocus => return true,
        Event::Enter | Event::Move => Input::Pointer(Pointer::Moved(pointer())),
        Event::Leave => Input::Pointer(Pointer::Left),
        Event::KeyDown => match key() {
            Some(key) => Input::Key(key),
            None => return false,
        },
        Event::Push => {
            app::set_focus(group);
            let is_on_a_button =
                scene.is_some_and(|scene| scene.layout.cell_at(pointer()).is_some());
            return !is_on_a_button && forward_click(event, post);
        }
        _ => return forward_click(event, post),
    };
    post.input(input);
    true
}

/// The key just pressed, unless it is for a menu.
fn key() -> Option<Key> {
    if app::is_event_command() || app::is_event_alt() {
        return None;
    }
    Some(match app::event_key() {
        enums::Key::Left => Key::Arrow(-1, 0),
        enums::Key::Right => Key::Arrow(1, 0),
        enums::Key::Up => Key::Arrow(0, -1),
        enums::Key::Down => Key::Arrow(0, 1),
        enums::Key::Enter | enums::Key::KPEnter => Key::Enter,
        enums::Key::Escape => Key::Escape,
        enums::Key::BackSpace => Key::Backspace,
        _ => match app::event_text().chars().next().filter(|letter| !letter.is_control())? {
            ' ' => Key::Enter,
            letter => Key::Letter(letter),
        },
    })
}

fn draw_board(group: &Group, scene: Option<&Scene>) {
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
    scene.strips.iter().for_each(|strip| strip.draw());
    scene.arrow.into_iter().for_each(draw_arrow);
    if let Some(corners) = scene.cursor_corners() {
        paint::outline(&corners, 5, LineStyle::Solid, on_board().card);
        paint::outline(&corners, 3, LineStyle::Dash, on_board().ink);
    }
    scene.picker.iter().for_each(|picker| picker.draw());
    if let Some((picture, place)) = &scene.dragged {
        paint::svg(picture, *place);
    }
    draw::pop_clip();
}

/// Every cell a little too large, so that the rim goes round holes too.
fn draw_rim(scene: &Scene) {
    let (board, colour) = (&scene.variant.rules.board, scene.style.colours.edge());
    for cell in board.cells() {
        match board.shape() {
            Shape::Squares => paint::fill(scene.layout.bounds(cell).inset(-2, -2), colour),
            Shape::Hexagons => {
                paint::outline(&scene.layout.corners(cell, 0), 5, LineStyle::Solid, colour)
            }
        }
    }
}

/// Such a board's cells and pieces may overlap, so they are drawn together and not by their buttons.
fn draw_freely(scene: &Scene, scenery: &Scenery, canvas: &Canvas) {
    backdrop::draw(scenery, &scene.layout, canvas, scene.style.colours);
    let Rect { x, y, w, h } = canvas.frame;
    draw::push_clip(x, y, w, h);
    let cells = || scenery.places.iter().map(|&(cell, _)| cell);
    for cell in cells() {
        if let Some((colour, strength)) = tint(&scene.faces[cell.index()]) {
            paint::glaze(scene.layout.stand(cell), colour, strength);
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
    for cell in cells().filter(|cell| scene.faces[cell.index()].is_held) {
        paint::outline(&scene.layout.corners(cell, 2), 3, LineStyle::Solid, on_board().accent);
    }
    draw::pop_clip();
}

/// A cell's piece and marks.
fn draw_face(scene: &Scene, cell: Cell) {
    let (face, stand) = (&scene.faces[cell.index()], scene.layout.stand(cell));
    let is_hexagon = scene.variant.rules.board.shape() == Shape::Hexagons;
    let draw_marks = |beneath: bool| {
        for mark in face.marks.iter().filter(|mark| mark.is_beneath() == beneath) {
            // A hexagon has no room for marks in the corners of a square.
            let margin = if *mark == Mark::LastMove && is_hexagon { stand.w / 12 } else { 0 };
            paint::svg(&mark.svg(), stand.inset(margin, margin));
        }
    };
    draw_marks(true);
    if let Some(piece) = &face.piece {
        paint::svg(
            piece,
            if face.health.is_some() { Health::room_above(stand) } else { face.place },
        );
    }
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

/// The colour that a cell takes on, and how strongly, if it is held, in an aura or part of a
/// recent move.
fn tint(face: &Face) -> Option<(Color, f32)> {
    let tints = [
        (face.is_held, on_board().accent, 0.35),
        (face.marks.contains(&Mark::Aura), on_board().aura, 0.27),
        (face.marks.contains(&Mark::LastMove), on_board().recent, 0.42),
        (face.marks.contains(&Mark::EarlierMove), on_board().recent, 0.28),
    ];
    tints.into_iter().find_map(|(applies, colour, strength)| applies.then_some((colour, strength)))
}

/// The cell itself: its colour, darker on a ring, and its tint.
fn draw_ground(scene: &Scene, cell: Cell) {
    let (board, style, layout) = (&scene.variant.rules.board, &scene.style, &scene.layout);
    let face = &scene.faces[cell.index()];
    let mut colour = style.colours.cell(board.shade(cell), style.chequered);
    if scene.variant.rules.ring.as_ref().is_some_and(|ring| ring.contains(cell)) {
        colour = mix(colour, style.colours.edge(), 0.45);
    }
    if let Some((tint, strength)) = tint(face) {
        colour = mix(colour, tint, strength);
    }
    let rule = mix(colour, style.colours.edge(), 0.6);
    match board.shape() {
        Shape::Squares if style.chequered => paint::fill(layout.bounds(cell), colour),
        Shape::Squares => {
            let bounds = layout.bounds(cell);
            paint::fill(bounds, rule);
            paint::fill(Rect { w: bounds.w - 1, h: bounds.h - 1, ..bounds }, colour);
        }
        Shape::Hexagons => {
            paint::polygon(&layout.corners(cell, 0), colour);
            paint::outline(&layout.corners(cell, 0), 1, LineStyle::Solid, rule);
        }
    }
    if face.is_held {
        paint::outline(&layout.corners(cell, 2), 3, LineStyle::Solid, on_board().accent);
    }
}

/// A move that stays where it is gets a ring.
fn draw_arrow([from, to]: [Point; 2]) {
    let (colours, tail, head) = (on_board(), from.axes([from, to]), to.axes([from, to]));
    if from == to {
        return paint::glass_disc(Rect::around(to, 30, 30), colours.ice, colours.card);
    }
    let left = [tail(10.0, 4.0), head(-22.0, 4.0), head(-22.0, 12.0)];
    let right = [head(-22.0, -12.0), head(-22.0, -4.0), tail(10.0, -4.0)];
    paint::outline(
        &[&left[..], &[head(-2.0, 0.0)], &right].concat(),
        3,
        LineStyle::Solid,
        colours.card,
    );
    paint::polygon(&[left[0], left[1], right[1], right[2]], colours.ice);
    paint::polygon(&[left[2], head(-2.0, 0.0), right[0]], colours.ice);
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
