//! A board in a form. The keyboard moves a cursor over it, and makes the strokes that a mouse would.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use fltk::app::{self, MouseButton};
use fltk::draw::LineStyle;
use fltk::enums::{Event, Key};
use fltk::frame::Frame;
use fltk::prelude::{WidgetBase, WidgetExt};

use super::{Look, Phase, Stroke, Touch};
use crate::window::geometry::{Point, Rect};
use crate::window::widgets::palette::on_board;
use crate::window::widgets::{self, focus, paint};

/// A drag is reported each time that the mouse has gone this far.
const LEAST_DRAG: i32 = 5;

pub fn canvas(look: Rc<RefCell<Option<Look>>>, tell: impl Fn(Touch) + 'static) -> Frame {
    let (mut canvas, cursor) = (Frame::default(), Rc::new(Cell::new(0)));
    canvas.draw({
        let (look, cursor) = (Rc::clone(&look), Rc::clone(&cursor));
        move |canvas| {
            let Some(Look::Canvas { drawing, cells }) = &*look.borrow() else { return };
            drawing(widgets::area(canvas));
            if let Some(&cell) = under(&cursor, cells).filter(|_| focus::is_shown(canvas)) {
                let cell = cell.moved(canvas.x(), canvas.y());
                let corners = cell.inset(2, 2).corners();
                paint::outline(&corners, 4, LineStyle::Solid, on_board().card);
                paint::outline(&corners, 2, LineStyle::Solid, on_board().ink);
            }
        }
    });
    let mut last = Point::default();
    canvas.handle(move |canvas, event| {
        let strokes = match (event, &*look.borrow()) {
            (Event::KeyDown, Some(Look::Canvas { cells, .. })) => by_key(&cursor, cells),
            (Event::Push, _) => by_mouse(canvas, Phase::Pressed, &mut last),
            (Event::Drag, _) => by_mouse(canvas, Phase::Dragged, &mut last),
            (Event::Released, _) => by_mouse(canvas, Phase::Released, &mut last),
            _ => return focus::follow(canvas, event),
        };
        if event == Event::KeyDown {
            canvas.parent().into_iter().for_each(|mut form| form.redraw());
        }
        strokes.map(|strokes| strokes.into_iter().map(Touch::Stroke).for_each(&tell)).is_some()
    });
    canvas
}

/// The cursor's cell. On a board that has shrunk it is the last.
fn under<'a>(cursor: &Cell<usize>, cells: &'a [Rect]) -> Option<&'a Rect> {
    cells.get(cursor.get()).or(cells.last())
}

fn by_mouse(canvas: &Frame, phase: Phase, last: &mut Point) -> Option<Vec<Stroke>> {
    let at = Point::new(app::event_x() - canvas.x(), app::event_y() - canvas.y());
    if phase == Phase::Dragged && (at.x - last.x).abs().max((at.y - last.y).abs()) < LEAST_DRAG {
        return Some(Vec::new());
    }
    *last = at;
    let is_right_button = app::event_mouse_button() == MouseButton::Right;
    Some(vec![Stroke { at, phase, is_right_button }])
}

/// Enter clicks, Delete clicks the right button, and an arrow with Shift drags. None for a key that
/// means nothing here.
fn by_key(cursor: &Cell<usize>, cells: &[Rect]) -> Option<Vec<Stroke>> {
    let from = *under(cursor, cells)?;
    let is_right_button = [Key::Delete, Key::BackSpace].contains(&app::event_key());
    let to = match focus::arrow() {
        Some(way) => {
            let places = cells.iter().copied().enumerate();
            let Some(next) = from.nearest(way, places) else { return Some(Vec::new()) };
            cursor.set(next);
            if !app::is_event_shift() {
                return Some(Vec::new());
            }
            cells[next]
        }
        None if focus::is_press() || is_right_button => from,
        None => return None,
    };
    let strokes = [(from, Phase::Pressed), (to, Phase::Dragged), (to, Phase::Released)];
    Some(strokes.map(|(cell, phase)| Stroke { at: cell.centre(), phase, is_right_button }).into())
}
