//! Drawing: shapes, text that is taken literally, and cached SVG pictures.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;

use fltk::app;
use fltk::draw::{self, LineStyle};
use fltk::enums::{Align, Color, Font};
use fltk::image::RgbImage;
use fltk::prelude::ImageExt;

use super::palette::palette;
use super::raster::rasterise;
use super::shown;
use crate::window::geometry::{Point, Rect};

/// The corner radius of cards and buttons.
pub const RADIUS: i32 = 6;

/// Wrapped text shrinks no further than this.
const SMALLEST_TEXT: i32 = 11;

/// More letters than any box shows. A huge text is cut to this before it is measured.
const LONGEST_TEXT: usize = 2000;

/// A font, its size, the screen's scale in percent, and any width that text is wrapped to.
type Setting = (Font, i32, i32, Option<i32>);

thread_local! {
    /// By size and source. Resizing the window asks for every picture at many sizes.
    static PICTURES: RefCell<Cache<i32, Option<RgbImage>>> = RefCell::new(Cache::new(400));
    /// The widths of lines, and the heights of wrapped texts. Measuring costs as much as drawing.
    static EXTENTS: RefCell<Cache<Setting, i32>> = RefCell::new(Cache::new(4000));
}

/// What has been made from texts, in several ways. It is emptied when it is full.
struct Cache<Way, Made> {
    room: usize,
    count: usize,
    made: HashMap<Way, HashMap<String, Made>>,
}

impl<Way: Eq + Hash, Made> Cache<Way, Made> {
    fn new(room: usize) -> Self {
        Cache { room, count: 0, made: HashMap::new() }
    }

    fn get(&mut self, way: Way, text: &str, make: impl FnOnce() -> Made) -> &mut Made {
        if self.count >= self.room {
            *self = Cache::new(self.room);
        }
        self.made.entry(way).or_default().entry(text.to_owned()).or_insert_with(|| {
            self.count += 1;
            make()
        })
    }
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
        self.extent(text, None)
    }

    /// Up to a quarter smaller, if that is needed to fit the text into a width.
    pub fn shrunk_for(self, text: &str, width: i32) -> Pen {
        let smallest = self.size * 3 / 4;
        let fits = |&size: &i32| Pen { size, ..self }.width(text) <= width;
        Pen { size: (smallest..=self.size).rev().find(fits).unwrap_or(smallest), ..self }
    }

    /// Writes one line, ending it with an ellipsis if it does not fit.
    pub fn write(self, text: &str, area: Rect, align: Align) {
        if text.is_empty() || !is_exposed(area) {
            return;
        }
        let line =
            shortened(text.chars().take(LONGEST_TEXT).collect(), |line| self.width(line) <= area.w);
        // FLTK would measure the line again to align it.
        let aligned = |spare: i32, [first, last]: [Align; 2]| match align {
            _ if align.contains(first) => 0,
            _ if align.contains(last) => spare,
            _ => spare / 2,
        };
        let x = area.x + aligned(area.w - self.width(&line), [Align::Left, Align::Right]);
        self.take_up();
        let top = area.y + aligned(area.h - draw::height(), [Align::Top, Align::Bottom]);
        draw::draw_text(&shown::line(&line), x, top + draw::height() - draw::descent());
    }

    /// Writes wrapped text. If it is too long it gets smaller letters, and then an ellipsis.
    pub fn write_wrapped(self, text: &str, area: Rect, align: Align) {
        let fits = |pen: Pen, text: &str| pen.fits(text, area);
        let text: String = text.chars().take(LONGEST_TEXT).collect();
        let smallest = Pen { size: self.size.min(SMALLEST_TEXT), ..self };
        let mut pens = (smallest.size..=self.size).rev().map(|size| Pen { size, ..self });
        let pen = pens.find(|&pen| fits(pen, &text)).unwrap_or(smallest);
        let text = shown::lines(&shortened(text, |text| fits(pen, text)));
        pen.take_up();
        draw::draw_text2(&text, area.x, area.y, area.w, area.h, align | Align::Wrap | Align::Clip);
    }

    /// Writes as many whole sentences of a text as fit, or else what it can of the first.
    pub fn write_sentences(self, text: &str, area: Rect, align: Align) {
        let smallest = Pen { size: self.size.min(SMALLEST_TEXT), ..self };
        self.write_wrapped(whole_sentences(text, |text| smallest.fits(text, area)), area, align);
    }

    /// Whether a text fits into an area when it is wrapped.
    pub fn fits(self, text: &str, area: Rect) -> bool {
        self.extent(text, Some(area.w)) <= area.h
    }

    /// The height of a text that is wrapped to a width, or else its width as one line.
    fn extent(self, text: &str, wrapped_to: Option<i32>) -> i32 {
        let measure = || {
            draw::set_font(self.font, self.size);
            match wrapped_to {
                Some(width) => draw::wrap_measure(&shown::lines(text), width, false).1,
                None => draw::width(&shown::line(text)).ceil() as i32,
            }
        };
        let setting = (self.font, self.size, (app::screen_scale(0) * 100.0) as i32, wrapped_to);
        EXTENTS.with_borrow_mut(|cache| *cache.get(setting, text, measure))
    }

    fn take_up(self) {
        draw::set_font(self.font, self.size);
        draw::set_draw_color(self.colour);
    }
}

/// The first sentence, with as many more as fit.
fn whole_sentences(text: &str, fits: impl Fn(&str) -> bool) -> &str {
    let mut beginnings = text.match_indices(". ").map(|(stop, _)| &text[..=stop]).chain([text]);
    let first = beginnings.next().unwrap_or(text);
    beginnings.take_while(|more| more.len() <= LONGEST_TEXT && fits(more)).last().unwrap_or(first)
}

/// The text, or as much of it as fits with an ellipsis.
fn shortened(text: String, fits: impl Fn(&str) -> bool) -> String {
    if fits(&text) {
        return text;
    }
    let ends: Vec<usize> = text.char_indices().map(|(end, _)| end).collect();
    let cut = |end: usize| format!("{}…", &text[..end]);
    let fitting = ends.partition_point(|&end| fits(&cut(end)));
    fitting.checked_sub(1).map_or_else(String::new, |last| cut(ends[last]))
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

/// A card that is filled from the left by a share of its width, under some words.
pub fn progress_bar(share: f32, words: &str, area: Rect) {
    card(area, palette().paper, palette().line);
    let track = area.inset(1, 1);
    let done = Rect { w: (track.w as f32 * share.min(1.0)) as i32, ..track };
    if done.w > 2 * RADIUS {
        rounded(done, RADIUS - 1, palette().chosen);
    }
    Pen::plain(12).write(words, area.inset(8, 0), Align::Center);
}

/// A bold border just inside a card's edge.
pub fn ring(area: Rect, colour: Color) {
    draw::set_draw_color(colour);
    for (inset, Rect { x, y, w, h }) in [(0, area), (1, area.inset(1, 1))] {
        draw::draw_rounded_rect(x, y, w, h, RADIUS - inset);
    }
}

pub fn disc(area: Rect, colour: Color) {
    draw::set_draw_color(colour);
    draw::draw_pie(area.x, area.y, area.w, area.h, 0.0, 360.0);
}

/// A disc that the board shows through.
pub fn glass_disc(area: Rect, colour: Color, rim: Color) {
    let (colour, rim) = (colour.to_hex_str(), rim.to_hex_str());
    let disc = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><circle cx="50" cy="50" r="49" fill="{colour}" fill-opacity=".45" stroke="{rim}"/></svg>"#
    );
    svg(&disc, area);
}

/// A bold circle that fills an area.
pub fn hoop(area: Rect, colour: Color) {
    let colour = colour.to_hex_str();
    let hoop = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><circle cx="50" cy="50" r="45" fill="none" stroke="{colour}" stroke-width="7" opacity=".9"/></svg>"#
    );
    svg(&hoop, area);
}

/// A square of colour that the board shows through.
pub fn glaze(area: Rect, colour: Color, strength: f32) {
    let colour = colour.to_hex_str();
    let square = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><rect width="100" height="100" rx="10" fill="{colour}" fill-opacity="{strength}"/></svg>"#
    );
    svg(&square, area);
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

/// Draws a square SVG picture in the middle of `area`. It is rasterised at the screen's true
/// resolution, once for each size.
pub fn svg(source: &str, area: Rect) {
    let size = area.w.min(area.h);
    if size <= 0 || !is_exposed(area) {
        return;
    }
    PICTURES.with_borrow_mut(|cache| {
        if let Some(picture) = cache.get(size, source, || rasterise(source, size)) {
            let place = Rect::around(area.centre(), size, size);
            picture.draw(place.x, place.y, size, size);
        }
    });
}

/// Whether any of an area is in the part of the window that is being drawn.
pub fn is_exposed(area: Rect) -> bool {
    draw::not_clipped(area.x, area.y, area.w, area.h)
}

#[cfg(test)]
mod tests {
    use super::whole_sentences;

    #[test]
    fn a_long_text_loses_whole_sentences_but_never_its_first() {
        let within = |room: usize| whole_sentences("One. Two. Three.", |text| text.len() <= room);
        assert_eq!([2, 12, 16].map(within), ["One.", "One. Two.", "One. Two. Three."]);
    }
}
