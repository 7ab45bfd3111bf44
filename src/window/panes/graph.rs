//! The score graph of a reviewed game. Its height is a side's prospects, so that a won game does
//! not dwarf the moves that decided it.

use fltk::draw::LineStyle;
use fltk::enums::{Align, Color};
use itertools::Itertools;

use crate::board::Side;
use crate::session::{self, Judgement, MoveReview, Snapshot};
use crate::window::archive::contenders;
use crate::window::geometry::{Point, Rect};
use crate::window::widgets::chart::{self, Plot, Span};
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{mix, on_board, palette};

#[derive(Clone, Default)]
pub struct Graph {
    /// How many plies the game has.
    pub plies: usize,
    pub shown: usize,
    sides: Vec<String>,
    /// Whether every score is the first side's, and not the mover's.
    is_from_one_view: bool,
    dots: Vec<Dot>,
}

#[derive(Clone, Copy)]
struct Dot {
    ply: usize,
    side: Side,
    prospects: f32,
    judgement: Option<Judgement>,
}

pub fn colour_of(judgement: Judgement) -> Color {
    match judgement {
        Judgement::Inaccuracy => palette().ice,
        Judgement::Mistake => palette().warning,
        Judgement::Blunder => palette().danger,
    }
}

/// The ply that a click at `x` means, in a graph of so many.
pub fn ply_at(x: i32, area: Rect, plies: usize) -> usize {
    let plot = plot(area);
    (((x - plot.x) as f32 / plot.w.max(1) as f32).clamp(0.0, 1.0) * plies as f32).round() as usize
}

fn plot(area: Rect) -> Rect {
    area.inset(8, 7)
}

impl Graph {
    pub fn new(game: &Snapshot, reviews: &[MoveReview], shown: usize) -> Graph {
        let dot = |review: &MoveReview| {
            Some(Dot {
                ply: review.ply as usize,
                side: game.ply(review.ply)?.side,
                prospects: session::prospects(review.score),
                judgement: review.judgement,
            })
        };
        Graph {
            plies: game.log.len(),
            shown,
            sides: contenders(game.rules()),
            is_from_one_view: game.rules().players().all(|side| game.view_of(side) == Side::FIRST),
            dots: reviews.iter().filter_map(dot).collect(),
        }
    }

    pub fn draw(&self, area: Rect) {
        let (colours, plot) = (palette(), plot(area));
        paint::fill(area, colours.paper);
        paint::card(area, colours.card, colours.line);
        if self.dots.is_empty() {
            return Pen::muted(12).write("This game has not been reviewed", area, Align::Center);
        }
        let (across, up) = (Span::up_to(self.plies.max(1) as f64), Span::up_to(1.0));
        let point = |ply: usize, prospects: f32| {
            Plot { area: plot, across, up }.point(ply as f64, prospects.into())
        };
        let place = |dot: &Dot| point(dot.ply, dot.prospects);
        if let ([first, second], true) = (&self.sides[..], self.is_from_one_view) {
            let start = point(self.dots[0].ply - 1, self.dots[0].prospects);
            draw_lead(&[start].into_iter().chain(self.dots.iter().map(place)).collect_vec(), plot);
            Pen::muted(10).write(first, plot.inset(5, 0), Align::TopLeft);
            Pen::muted(10).write(second, plot.inset(5, 0), Align::BottomLeft);
        } else {
            self.draw_each_side(plot, place);
        }
        let cursor = [0.0, 1.0].map(|end| point(self.shown.min(self.plies), end));
        paint::line(&cursor, 2, LineStyle::Solid, colours.accent);
        for (dot, judgement) in self.dots.iter().filter_map(|dot| Some((dot, dot.judgement?))) {
            chart::draw_dot(place(dot), 9, colour_of(judgement));
        }
    }

    /// Each side's own view of its moves. The dashes tell the curves apart without their colours.
    fn draw_each_side(&self, plot: Rect, place: impl Fn(&Dot) -> Point) {
        let colours = palette();
        let inks = [colours.ink, colours.healing, colours.lent, colours.steel, colours.muted];
        let styles = [LineStyle::Solid, LineStyle::Dash, LineStyle::Dot];
        let mut legend = plot.inset(5, 0);
        for (index, name) in self.sides.iter().enumerate() {
            let (ink, style) = (inks[index % inks.len()], styles[index % styles.len()]);
            let own = self.dots.iter().filter(|dot| dot.side.index() == index);
            paint::line(&own.map(&place).collect_vec(), 2, style, ink);
            let (pen, left) = (Pen::bold(10).coloured(ink), Point::new(legend.x, legend.y + 6));
            paint::line(&[left, left.moved(14, 0)], 2, style, ink);
            pen.write(name, legend.split_left(18).1, Align::TopLeft);
            legend = legend.split_left(pen.width(name) + 28).1;
        }
    }
}

/// A curve, with the space between it and the level line shaded: light above and dark below.
fn draw_lead(curve: &[Point], plot: Rect) {
    let (colours, level) = (palette(), plot.centre().y);
    let (light, dark) = (on_board().line, mix(on_board().ink, on_board().card, 0.3));
    for (from, to) in curve.iter().tuple_windows() {
        for x in from.x..to.x {
            let y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
            let shade = if y < level { light } else { dark };
            paint::fill(Rect::new(x, y.min(level), 1, (y - level).abs()), shade);
        }
    }
    paint::fill(Rect::new(plot.x, level, plot.w, 1), colours.faint);
    chart::draw_curve(curve, colours.ink);
}
