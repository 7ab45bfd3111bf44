//! Drawing: shapes, text that is taken literally, and cached SVG pictures.

use std::cell::RefCell;
use std::collections::HashMap;

use fltk::draw::{self, LineStyle};
use fltk::enums::{Align, Color, Font};
use fltk::image::SvgImage;
use fltk::prelude::ImageExt;

use super::geometry::{Point, Rect};
use super::palette::palette;

/// The corner radius of cards and buttons.
pub const RADIUS: i32 = 6;

/// Resizing the window asks for every picture at many sizes, so the cache is emptied at this size.
const MOST_CACHED_PICTURES: usize = 400;

thread_local! {
    /// Rasterised pictures, by size and then by source.
    static PICTURES: RefCell<HashMap<i32, HashMap<String, SvgImage>>> = RefCell::default();
}

/// How text is written.
#[derive(Clone, Copy)]
pub struct Pen {
    pub font: Font,
    pub size: i32,
    pub colour: Color,
}

impl Pen {
    pub fn plain(size: i32) -> Pen {
        Pen { font: Font::Helvetica, size, colour: palette().ink }
    }

    pub fn bold(size: i32) -> Pen {
        Pen { font: Font::HelveticaBold, ..Pen::plain(size) }
    }

    pub fn muted(size: i32) -> Pen {
        Pen::plain(size).coloured(palette().muted)
    }

    pub fn coloured(self, colour: Color) -> Pen {
        Pen { colour, ..self }
    }

    pub fn width(self, text: &str) -> i32 {
        draw::set_font(self.font, self.size);
        draw::width(text).ceil() as i32
    }

    /// Writes one line, ending it with an ellipsis if it does not fit.
    pub fn write(self, text: &str, area: Rect, align: Align) {
        self.write_as_is(&self.shortened(text, area.w), area, align);
    }

    /// Writes wrapped text, in smaller letters if it would not fit otherwise.
    pub fn write_wrapped(self, text: &str, area: Rect, align: Align) {
        let height = |size: i32| {
            draw::set_font(self.font, size);
            draw::wrap_measure(text, area.w, false).1
        };
        let fitting = (self.size - 3..=self.size).rev().find(|&size| height(size) <= area.h);
        let (size, align) = fitting.map_or((self.size - 3, Align::TopLeft), |size| (size, align));
        Pen { size, ..self }.write_as_is(text, area, align | Align::Wrap | Align::Clip);
    }

    fn write_as_is(self, text: &str, area: Rect, align: Align) {
        draw::set_font(self.font, self.size);
        draw::set_draw_color(self.colour);
        draw::draw_text2(text, area.x, area.y, area.w, area.h, align);
    }

    fn shortened(self, text: &str, width: i32) -> String {
        // No letter is narrower than two units, which bounds the work on a huge text.
        let most = width.max(0) as usize / 2 + 1;
        let line: String = text.chars().take(most).map(|c| if c < ' ' { ' ' } else { c }).collect();
        if self.width(&line) <= width {
            return line;
        }
        let ends: Vec<usize> = line.char_indices().map(|(end, _)| end).collect();
        let cut = |end: usize| format!("{}…", &line[..end]);
        let fitting = ends.partition_point(|&end| self.width(&cut(end)) <= width);
        fitting.checked_sub(1).map_or_else(String::new, |last| cut(ends[last]))
    }
}

pub fn fill(area: Rect, colour: Color) {
    draw::draw_rect_fill(area.x, area.y, area.w, area.h, colour);
}

pub fn rounded(area: Rect, radius: i32, colour: Color) {
    draw::set_draw_color(colour);
    draw::draw_rounded_rectf(area.x, area.y, area.w, area.h, radius);
}

/// A rounded box with a hairline border.
pub fn card(area: Rect, colour: Color, border: Color) {
    rounded(area, RADIUS, border);
    rounded(area.inset(1, 1), RADIUS - 1, colour);
}

pub fn polygon(corners: &[Point], colour: Color) {
    draw::set_draw_color(colour);
    draw::begin_polygon();
    trace(corners);
    draw::end_polygon();
}

/// A line through the points.
pub fn line(points: &[Point], width: i32, style: LineStyle, colour: Color) {
    draw::set_draw_color(colour);
    draw::set_line_style(style | LineStyle::CapRound | LineStyle::JoinRound, width);
    draw::begin_line();
    trace(points);
    draw::end_line();
    draw::set_line_style(LineStyle::Solid, 0);
}

/// A closed line round the corners.
pub fn outline(corners: &[Point], width: i32, style: LineStyle, colour: Color) {
    let closed: Vec<Point> = corners.iter().chain(corners.first()).copied().collect();
    line(&closed, width, style, colour);
}

fn trace(points: &[Point]) {
    for point in points {
        draw::vertex(point.x.into(), point.y.into());
    }
}

/// Draws a square SVG picture in the middle of `area`. FLTK rasterises it at the screen's true
/// resolution, once for each size.
pub fn svg(source: &str, area: Rect) {
    let size = area.w.min(area.h);
    if size <= 0 {
        return;
    }
    PICTURES.with_borrow_mut(|cache| {
        if cache.values().map(HashMap::len).sum::<usize>() > MOST_CACHED_PICTURES {
            cache.clear();
        }
        let pictures = cache.entry(size).or_default();
        if !pictures.contains_key(source)
            && let Ok(mut picture) = SvgImage::from_data(source)
        {
            picture.scale(size, size, false, true);
            pictures.insert(source.to_owned(), picture);
        }
        if let Some(picture) = pictures.get_mut(source) {
            let place = Rect::around(area.centre(), size, size);
            picture.draw(place.x, place.y, size, size);
        }
    });
}
