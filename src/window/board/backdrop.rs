//! What lies under the pieces of a freely drawn board: its picture, or else its cells and their links.

use std::cell::RefCell;

use fltk::app;
use fltk::draw::LineStyle;
use fltk::enums::ColorDepth;
use fltk::image::RgbImage;
use fltk::prelude::ImageExt;
use image::imageops::FilterType;

use super::layout::{Canvas, Layout};
use crate::variant::{Bitmap, Scenery};
use crate::window::geometry::Rect;
use crate::window::widgets::paint;
use crate::window::widgets::palette::{BoardColours, mix};

/// The board in play and a miniature may be on show together.
const MOST_KEPT: usize = 3;

/// A picture, the size that it is drawn at, and whether it is upside down.
type Rendering = (u64, i32, i32, bool);

thread_local! {
    static KEPT: RefCell<Vec<(Rendering, RgbImage)>> = RefCell::default();
}

pub fn draw(scenery: &Scenery, layout: &Layout, canvas: &Canvas, colours: &BoardColours) {
    paint::fill(canvas.frame.inset(-2, -2), colours.edge());
    if canvas.picture != Some(canvas.frame) {
        let (light, edge) = (colours.cell(1, true), colours.edge());
        paint::fill(canvas.frame, mix(colours.cell(0, true), light, 0.35));
        for &(from, to) in &scenery.lines {
            let ends = [from, to].map(|cell| layout.bounds(cell).centre());
            paint::line(&ends, 2, LineStyle::Solid, edge);
        }
        for &(cell, _) in &scenery.places {
            let bounds = layout.bounds(cell);
            let radius = bounds.w.min(bounds.h) / 6;
            paint::rounded(bounds, radius, mix(light, edge, 0.6));
            paint::rounded(bounds.inset(1, 1), radius, light);
        }
    }
    if let Some((bitmap, place)) = scenery.board.as_ref().zip(canvas.picture) {
        draw_picture(bitmap, place, canvas.is_flipped);
    }
}

fn draw_picture(bitmap: &Bitmap, place: Rect, is_flipped: bool) {
    let wanted = (bitmap.hash, place.w, place.h, is_flipped);
    KEPT.with_borrow_mut(|kept| {
        if kept.iter().all(|(rendering, _)| *rendering != wanted) {
            kept.truncate(MOST_KEPT - 1);
            kept.splice(..0, render(bitmap, place, is_flipped).map(|image| (wanted, image)));
        }
        if let Some((_, image)) = kept.iter_mut().find(|(rendering, _)| *rendering == wanted) {
            image.draw(place.x, place.y, place.w, place.h);
        }
    });
}

/// At the screen's true resolution.
fn render(bitmap: &Bitmap, place: Rect, is_flipped: bool) -> Option<RgbImage> {
    let [width, height] =
        [place.w, place.h].map(|side| (side as f32 * app::screen_scale(0)) as u32);
    let picture = image::load_from_memory(&bitmap.file).ok()?;
    let picture = if is_flipped { picture.rotate180() } else { picture };
    let pixels = picture.resize_exact(width, height, FilterType::CatmullRom).into_rgb8();
    let mut image = RgbImage::new(&pixels, width as i32, height as i32, ColorDepth::Rgb8).ok()?;
    image.scale(place.w, place.h, false, true);
    Some(image)
}
