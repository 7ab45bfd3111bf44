//! Showing which widget has the keyboard, and reading the keys that act on it.

use fltk::app;
use fltk::enums::{Event, Key};
use fltk::prelude::WidgetExt;

use super::paint;
use super::palette::palette;
use crate::window::geometry::Rect;

/// Whether a widget has the keyboard and is to show it. Someone who uses the mouse is not shown.
pub fn is_shown(widget: &impl WidgetExt) -> bool {
    // FLTK counts the mouse's buttons and its wheel among the keys.
    let mouse = Key::Button.bits()..Key::Button.bits() + 8;
    widget.has_focus() && !mouse.contains(&app::event_key().bits())
}

/// A ring just inside an area.
pub fn ring(area: Rect) {
    paint::ring(area, palette().accent);
}

/// Lets a widget that draws itself take the keyboard. Says whether the event was about that.
pub fn follow(widget: &impl WidgetExt, event: Event) -> bool {
    let is_change = matches!(event, Event::Focus | Event::Unfocus);
    if is_change && let Some(mut parent) = widget.parent() {
        parent.redraw();
    }
    is_change
}

/// The way that the key just pressed points, if it is an arrow.
pub fn arrow() -> Option<(i32, i32)> {
    match app::event_key() {
        Key::Left => Some((-1, 0)),
        Key::Right => Some((1, 0)),
        Key::Up => Some((0, -1)),
        Key::Down => Some((0, 1)),
        _ => None,
    }
}

/// Whether the key just pressed stands for a click.
pub fn is_press() -> bool {
    [Key::Enter, Key::KPEnter, Key::from_char(' ')].contains(&app::event_key())
}
