//! A handle between two parts of the window, which is dragged to share out their room.

use fltk::app;
use fltk::enums::{Cursor, Event};
use fltk::frame::Frame;
use fltk::prelude::{WidgetBase, WidgetExt};

use super::paint;
use super::palette::palette;
use crate::window::geometry::Rect;
use crate::window::input::{Command, Divider, Post};

pub const THICKNESS: i32 = 8;

pub fn new(divider: Divider, post: &Post) -> Frame {
    let (mut handle, post, is_upright) =
        (Frame::default(), post.clone(), divider == Divider::Panel);
    handle.draw(move |handle| {
        let (area, (w, h)) = (super::area(handle), if is_upright { (3, 36) } else { (36, 3) });
        paint::fill(area, palette().paper);
        paint::rounded(Rect::around(area.centre(), w, h), 1, palette().faint);
    });
    handle.handle(move |_, event| {
        match event {
            Event::Enter => {
                fltk::draw::set_cursor(if is_upright { Cursor::WE } else { Cursor::NS })
            }
            Event::Leave => fltk::draw::set_cursor(Cursor::Default),
            Event::Push => {}
            Event::Drag => {
                let place = if is_upright { app::event_x() } else { app::event_y() };
                post.command(Command::Divide(divider, place));
            }
            _ => return false,
        }
        true
    });
    handle.set_tooltip("Drag to give either side more room");
    handle
}
