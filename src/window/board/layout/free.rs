//! A board whose cells lie where its rule file puts them.

use super::Layout;
use crate::board::Shape;
use crate::variant::{Bitmap, Rectangle, Scenery};
use crate::window::geometry::{Point, Rect};

/// The room left round a board that has no picture, in its own pixels.
const MARGIN: i32 = 10;

/// How a rule file's pixels fall on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    /// All that is shown. A file may hide cells beyond the edge of its picture.
    pub frame: Rect,
    /// Where the board's picture is, if it has one.
    pub picture: Option<Rect>,
    pub is_flipped: bool,
    scale: f32,
}

impl Canvas {
    /// The square in which a picture has the size that its author gave it.
    pub fn square_for(&self, bitmap: &Bitmap, centre: Point) -> Rect {
        let side = (bitmap.width.max(bitmap.height) as f32 * self.scale).round() as i32;
        Rect::around(centre, side.min(2 * self.frame.w), side.min(2 * self.frame.w))
    }
}

impl Layout {
    pub(super) fn free(scenery: &Scenery, area: Rect, is_flipped: bool) -> Layout {
        let rect = |it: Rectangle| Rect::new(it.left, it.top, it.width, it.height);
        let places = || scenery.places.iter().map(|&(_, place)| rect(place));
        let picture = scenery.board.as_ref().map(|it| Rect::new(0, 0, it.width, it.height));
        let is_whole_board = |picture: &Rect| {
            2 * places().filter(|it| picture.contains(it.centre())).count() >= scenery.places.len()
        };
        let shown = picture.filter(is_whole_board).unwrap_or_else(|| {
            places().chain(picture).reduce(Rect::union).unwrap_or(area).inset(-MARGIN, -MARGIN)
        });
        let room = area.inset(4, 12);
        let scale = (room.w as f32 / shown.w as f32).min(room.h as f32 / shown.h as f32).max(0.0);
        let scaled = |length: i32| (length as f32 * scale).round() as i32;
        let frame = Rect::around(area.centre(), scaled(shown.w), scaled(shown.h));
        let on_screen = |place: Rect| {
            let (x, y) = match is_flipped {
                true => (shown.right() - place.right(), shown.bottom() - place.bottom()),
                false => (place.x - shown.x, place.y - shown.y),
            };
            let (w, h) = (scaled(x + place.w) - scaled(x), scaled(y + place.h) - scaled(y));
            Rect::new(frame.x + scaled(x), frame.y + scaled(y), w.max(1), h.max(1))
        };
        let mut boxes: Vec<_> =
            scenery.places.iter().map(|&(cell, place)| (cell, on_screen(rect(place)))).collect();
        boxes.sort_by_key(|(cell, _)| cell.index());
        let canvas = Canvas { frame, picture: picture.map(on_screen), is_flipped, scale };
        Layout { shape: Shape::Squares, boxes, labels: Vec::new(), canvas: Some(canvas) }
    }
}
