//! Drawing only what has changed, so that a click or a step of a glide costs little.
//!
//! Under X11, FLTK 1.4 forgets which parts of a double-buffered window are damaged, and draws all
//! of it. So the widgets that change at every click have their areas noted here.

use std::cell::RefCell;

use fltk::draw;
use fltk::enums::Damage;
use fltk::prelude::{WidgetBase, WidgetExt};
use fltk::window::Window;

use super::paint;
use super::palette::palette;
use crate::window::geometry::Rect;
use crate::window::widgets;

/// The window's damage when only noted areas are out of date.
const NOTED: Damage = Damage::User1;

thread_local! {
    /// The areas that are out of date. None overlaps another.
    static STALE: RefCell<Vec<Rect>> = RefCell::default();
}

/// Has an area of a widget's window drawn again, with the smoothed edges round it.
pub fn redraw(widget: &impl WidgetExt, area: Rect) {
    let Some(mut window) = widget.window() else { return };
    let mut area = area.inset(-1, -1);
    window.set_damage_area(NOTED, area.x, area.y, area.w, area.h);
    STALE.with_borrow_mut(|stale| {
        while let Some(index) = stale.iter().position(|other| other.overlaps(area)) {
            area = area.union(stale.swap_remove(index));
        }
        stale.push(area);
    });
}

/// Has a window draw only the noted areas, unless any widget has asked FLTK to be redrawn.
pub fn heed(window: &mut Window) {
    window.super_draw(false);
    window.draw(|window| {
        let (noted, whole) = (STALE.take(), Rect::new(0, 0, window.w(), window.h()));
        let is_all_noted = (NOTED | Damage::Expose).contains(window.damage_type());
        for area in if is_all_noted { noted } else { vec![whole] } {
            draw::push_clip(area.x, area.y, area.w, area.h);
            paint::fill(area, palette().paper);
            widgets::draw_children(window);
            draw::pop_clip();
        }
    });
}
