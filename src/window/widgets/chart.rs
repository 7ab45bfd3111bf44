//! What the window's charts are made of: a plot on which pairs of numbers have places, and bars.

use fltk::draw::LineStyle;
use fltk::enums::{Align, Color};

use super::TEXT_SIZE;
use super::page::Flow;
use super::paint::{self, Pen};
use super::palette::{mix, palette};
use crate::window::geometry::{Point, Rect};

/// The numbers from one to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub least: f64,
    pub most: f64,
}

impl Span {
    pub fn up_to(most: f64) -> Span {
        Span { least: 0.0, most }
    }

    pub fn of(numbers: impl IntoIterator<Item = f64>) -> Option<Span> {
        let spans = numbers.into_iter().map(|number| Span { least: number, most: number });
        spans.reduce(|all, one| Span {
            least: all.least.min(one.least),
            most: all.most.max(one.most),
        })
    }

    /// How far along a number lies, from 0 to 1. In a span of one number, that is half way.
    pub fn share(self, number: f64) -> f64 {
        let share = (number - self.least) / (self.most - self.least);
        if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.5 }
    }

    /// Round numbers within the span, with at most so many steps between them.
    fn ticks(self, steps: i32) -> Vec<f64> {
        let rough = (self.most - self.least) / f64::from(steps.max(2));
        if !rough.is_normal() {
            return vec![self.least];
        }
        let unit = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|it| it * unit).into_iter().find(|&step| step >= rough);
        let step = step.unwrap_or(10.0 * unit);
        let ticks =
            (0..=steps.max(2)).map(|at| ((self.least / step).ceil() + f64::from(at)) * step);
        ticks.filter(|&tick| tick <= self.most).collect()
    }
}

/// A number in few digits: `12`, `0.125`, `1234.6`, `2.5e12`.
pub fn figure(number: f64) -> String {
    let decimals = match number.abs() {
        0.0 => return "0".to_owned(),
        ..0.001 | 1e9.. => return format!("{number:.1e}"),
        ..1.0 => 3,
        ..100.0 => 2,
        _ => 1,
    };
    format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// An area, and the numbers that run across it and up it.
#[derive(Clone, Copy)]
pub struct Plot {
    pub area: Rect,
    pub across: Span,
    pub up: Span,
}

impl Plot {
    /// A plot that leaves room in an area for the figures of [`Plot::draw_axes`].
    pub fn with_axes(area: Rect, across: Span, up: Span) -> Plot {
        let plot = Plot { area: area.split_top(area.h - 16).0.inset(0, 7), across, up };
        let widths = plot.levels().into_iter().map(|tick| axis_pen().width(&figure(tick)));
        let area = plot.area.split_left(widths.fold(0, i32::max) + 8).1;
        Plot { area: Rect { w: area.w - 16, ..area }, ..plot }
    }

    pub fn point(self, x: f64, y: f64) -> Point {
        let along = |length: i32, share: f64| (f64::from(length) * share) as i32;
        Point::new(
            self.area.x + along(self.area.w, self.across.share(x)),
            self.area.bottom() - along(self.area.h, self.up.share(y)),
        )
    }

    /// A faint line at each round number, with its figure at the left or below.
    pub fn draw_axes(self) {
        let (area, pen) = (self.area, axis_pen());
        for tick in self.levels() {
            let (y, width) = (self.point(0.0, tick).y, pen.width(&figure(tick)));
            let colour = if tick == 0.0 { palette().faint } else { palette().line };
            paint::fill(Rect { y, h: 1, ..area }, colour);
            pen.write(&figure(tick), Rect::new(area.x - width - 7, y - 7, width, 14), Align::Right);
        }
        for tick in self.across.ticks(area.w / 50) {
            let x = self.point(tick, 0.0).x;
            paint::fill(Rect { x, w: 1, h: area.h + 4, ..area }, palette().line);
            pen.write(&figure(tick), Rect::new(x - 30, area.bottom() + 6, 60, 14), Align::Center);
        }
    }

    fn levels(self) -> Vec<f64> {
        self.up.ticks(self.area.h / 22)
    }
}

fn axis_pen() -> Pen {
    Pen::muted(TEXT_SIZE - 2)
}

pub fn draw_curve(points: &[Point], colour: Color) {
    paint::line(points, 2, LineStyle::Solid, colour);
}

/// A dot with a rim, which parts it from whatever it lies on.
pub fn draw_dot(centre: Point, size: i32, colour: Color) {
    paint::disc(Rect::around(centre, size + 2, size + 2), palette().card);
    paint::disc(Rect::around(centre, size, size), colour);
}

/// How much of a job is done, with words for that, while it is under way.
pub fn draw_progress(area: Rect, progress: Option<&(f64, String)>) {
    paint::fill(area, palette().paper);
    let Some((share, text)) = progress else { return };
    let (track, words) = area.split_left(area.w - 110);
    let track = track.inset(4, (area.h - 10) / 2);
    paint::rounded(track, 5, palette().line);
    let done = (f64::from(track.w) * share.min(1.0)) as i32;
    paint::rounded(Rect { w: done.max(10), ..track }, 5, palette().accent);
    Pen::plain(TEXT_SIZE).write(text, words.inset(4, 0), Align::Left);
}

pub struct Bar {
    pub label: String,
    pub length: f64,
    /// What is written at the right.
    pub figures: String,
    pub colour: Color,
}

/// Sets out a row of this height for each bar, from the top of a column down. A negative bar runs
/// to the left. Returns the room that the bars span.
pub fn bars(flow: &mut Flow, bars: Vec<Bar>, height: i32, column: Rect) -> Rect {
    let pen = Pen::plain(TEXT_SIZE - 1);
    let widest = |text: fn(&Bar) -> &String| {
        bars.iter().map(|bar| pen.width(text(bar)) + 10).fold(0, i32::max)
    };
    let labels = widest(|bar| &bar.label).min(column.w * 9 / 20);
    let track =
        Rect { x: column.x + labels, w: column.w - labels - widest(|bar| &bar.figures), ..column };
    let span = Span::of(bars.iter().map(|bar| bar.length).chain([0.0]));
    let span = span.filter(|span| span.least < span.most).unwrap_or(Span::up_to(1.0));
    let along = move |length: f64| (f64::from(track.w) * span.share(length)) as i32;
    for (row, Bar { label, length, figures, colour }) in (0..).zip(bars) {
        flow.put(Rect { y: column.y + row * height, h: height, ..column }, move |area| {
            let (words, rest) = area.split_left(labels);
            let (left, right) = (along(length.min(0.0)), along(length.max(0.0)));
            let bar = Rect { x: rest.x + left, w: right - left, ..rest.inset(0, 4) };
            pen.write(&label, Rect { w: labels - 6, ..words }, Align::Left);
            paint::fill(Rect { w: bar.w.max(1), ..bar }, mix(colour, palette().ink, 0.35));
            if bar.w > 2 {
                paint::fill(bar.inset(1, 1), colour);
            }
            pen.write(&figures, rest.split_left(track.w + 4).1, Align::Right);
        });
    }
    track
}

#[cfg(test)]
mod tests {
    use super::{Span, figure};

    #[test]
    fn ticks_are_round_numbers_whatever_the_span() {
        let ticks = |least, most| Span { least, most }.ticks(5);
        assert_eq!(ticks(-130.0, 310.0), [-100.0, 0.0, 100.0, 200.0, 300.0]);
        assert_eq!(ticks(7.0, 7.0), [7.0]);
        assert_eq!(ticks(f64::MIN, f64::MAX), [f64::MIN]);
    }

    #[test]
    fn a_figure_has_few_digits() {
        let figures = [-0.0, 100.0, 0.1 + 0.2, -1234.56, 2.5e12].map(figure);
        assert_eq!(figures, ["0", "100", "0.3", "-1234.6", "2.5e12"]);
    }
}
