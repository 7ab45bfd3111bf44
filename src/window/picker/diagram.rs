//! Draws a piece's reach, or an example of a capture, on the part of the board that it covers.

use fltk::draw::LineStyle;
use itertools::Itertools;

use super::example::Example;
use super::miniature::Miniature;
use super::reach::{Power, Reach};
use crate::board::Cell;
use crate::window::board::layout::Layout;
use crate::window::board::marks::Mark;
use crate::window::geometry::{Point, Rect};
use crate::window::widgets::paint;
use crate::window::widgets::palette::{mix, on_board};

/// A diagram is at least this many cells across, so that a short move is seen to be short.
const FEWEST_CELLS: i32 = 5;
const EXAMPLE_CELLS: i32 = 4;

/// An oddly shaped board of no more cells than this is shown whole, since its shape is the point.
const SMALL_BOARD: usize = 64;

/// What a diagram's key explains.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    Power(Power),
    Shot,
    Heal,
    Splash,
    Path,
    Aura,
}

impl Sign {
    pub fn used_by(reach: &Reach) -> impl Iterator<Item = Sign> {
        let others = [
            (Sign::Shot, reach.shots.len()),
            (Sign::Heal, reach.heals.len()),
            (Sign::Splash, reach.splash.len()),
            (Sign::Path, reach.paths.len()),
            (Sign::Aura, reach.aura.len()),
        ];
        let others = others.into_iter().filter(|&(_, uses)| uses > 0).map(|(sign, _)| sign);
        reach.targets.values().map(|&power| Sign::Power(power)).chain(others)
    }

    /// Where `has_blows`, a hit need not capture.
    pub fn meaning(self, has_blows: bool) -> &'static str {
        match self {
            Sign::Power(Power::MoveOrCapture) if has_blows => "moves or attacks",
            Sign::Power(Power::Capture) if has_blows => "only attacks",
            Sign::Power(Power::MoveOrCapture) => "moves or captures",
            Sign::Power(Power::Move) => "only moves",
            Sign::Power(Power::Capture) => "only captures",
            Sign::Power(Power::MoveTakingAside) => "moves, and captures in its own way",
            Sign::Power(Power::MoveOrHopCapture) => "moves, or captures over a piece",
            Sign::Power(Power::Hop) => "only over another piece",
            Sign::Power(Power::Displace) => "swaps or pushes",
            Sign::Power(Power::FirstMove) => "only on its first move",
            Sign::Shot => "attacks without moving",
            Sign::Heal => "heals a friend",
            Sign::Splash => "splash round one target",
            Sign::Path => "can be blocked on the way",
            Sign::Aura => "affects the pieces here",
        }
    }

    /// The sign on a cell of its own, for a key.
    pub fn draw_alone(self, area: Rect) {
        let cell = Rect::around(area.centre(), area.h, area.h);
        paint::rounded(cell, 3, on_board().stripe);
        paint::svg(&self.svg(), cell);
    }

    /// Each sign has a shape of its own, so that none depends on colour.
    fn svg(self) -> String {
        let colours = on_board();
        let [green, red, violet, white, orange, blue] = [
            colours.accent,
            colours.danger,
            colours.lent,
            colours.on_accent,
            colours.warning,
            colours.ice,
        ]
        .map(|colour| colour.to_hex_str());
        let shape = match self {
            Sign::Power(Power::MoveOrCapture) => {
                format!(r#"<circle cx="50" cy="50" r="25" fill="{green}"/>"#)
            }
            Sign::Power(Power::Move) => {
                format!(r#"<circle cx="50" cy="50" r="20" fill="{white}" stroke="{green}"/>"#)
            }
            Sign::Power(Power::Capture) => {
                format!(r#"<path d="M30 30 70 70M70 30 30 70" stroke="{red}" stroke-width="15"/>"#)
            }
            Sign::Power(Power::MoveTakingAside) => {
                format!(r#"<path d="M50 23 77 50 50 77 23 50Z" fill="{white}" stroke="{red}"/>"#)
            }
            Sign::Power(Power::MoveOrHopCapture) => format!(
                r#"<circle cx="50" cy="58" r="17" fill="{white}" stroke="{green}"/><path d="M14 50C20 6 80 6 86 50" stroke="{red}"/>"#
            ),
            Sign::Power(Power::Hop) => format!(
                r#"<path d="M24 68C28 20 72 20 76 68" stroke="{green}" stroke-width="14"/>"#
            ),
            Sign::Power(Power::Displace) => {
                format!(r#"<path d="M30 30H70V70H30Z" fill="{white}" stroke="{violet}"/>"#)
            }
            Sign::Power(Power::FirstMove) => {
                format!(r#"<path d="M50 27 74 69H26Z" fill="{white}" stroke="{green}"/>"#)
            }
            Sign::Shot => format!(
                r#"<g stroke="{red}" stroke-width="7"><circle cx="50" cy="50" r="33"/><path d="M50 6V26M50 74V94M6 50H26M74 50H94"/></g>"#
            ),
            Sign::Heal => format!(
                r#"<path d="M39 18H61V39H82V61H61V82H39V61H18V39H39Z" fill="{blue}" stroke="{white}" stroke-width="5"/>"#
            ),
            Sign::Splash => format!(
                r#"<rect x="6" y="6" width="88" height="88" rx="26" fill="{orange}" fill-opacity=".4" stroke="{orange}" stroke-width="5" stroke-dasharray="9 11"/>"#
            ),
            Sign::Path => format!(r#"<path d="M8 50H92" stroke="{green}"/>"#),
            Sign::Aura => format!(
                r#"<path d="M7 7H93V93H7Z" fill="{violet}" fill-opacity=".3" stroke="{violet}" stroke-width="5"/>"#
            ),
        };
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100"><g fill="none" stroke-width="11" stroke-linecap="round" stroke-linejoin="round">{shape}</g></svg>"#
        )
    }
}

pub fn draw(look: &Miniature, reach: &Reach, area: Rect) {
    let around = |layout: &Layout| {
        let home = layout.bounds(reach.origin);
        let around = Rect::around(home.centre(), home.w * FEWEST_CELLS, home.h * FEWEST_CELLS);
        reach
            .cells()
            .map(|it| layout.bounds(it))
            .fold(around.kept_within(layout.extent()), Rect::union)
    };
    let layout = draw_ground(look, around, area);
    for &cell in &reach.aura {
        paint::svg(&Sign::Aura.svg(), layout.stand(cell));
    }
    for &cell in &reach.splash {
        paint::svg(&Sign::Splash.svg(), layout.stand(cell));
    }
    for path in &reach.paths {
        draw_path(look, &layout, path);
    }
    for &cell in &reach.shots {
        paint::svg(&Sign::Shot.svg(), layout.stand(cell));
    }
    for (&cell, &power) in &reach.targets {
        paint::svg(&Sign::Power(power).svg(), layout.stand(cell));
    }
    for cell in &reach.heals {
        let place = layout.stand(*cell);
        let (is_shared, side) = (reach.targets.contains_key(cell), place.w * 3 / 5);
        let corner = Rect::new(place.right() - side, place.y, side, side);
        paint::svg(&Sign::Heal.svg(), if is_shared { corner } else { place });
    }
    look.draw_piece(reach.piece, layout.stand(reach.origin).inset(-2, -2));
}

pub fn draw_example(look: &Miniature, example: &Example, area: Rect) {
    let span = |layout: &Layout| {
        let cells = example.cells().map(|cell| layout.bounds(cell));
        let home = layout.bounds(example.target);
        let span = cells.fold(home, Rect::union);
        let margin = if span.w < home.w * (EXAMPLE_CELLS - 1) { home.w } else { 0 };
        Rect { x: span.x - margin, w: span.w.max(home.w * EXAMPLE_CELLS), ..span }
    };
    let layout = draw_ground(look, span, area);
    let ends = [example.mover.0, example.target].map(|cell| layout.bounds(cell).centre());
    let (head, colour) = (ends[1].axes(ends), on_board().accent);
    paint::line(&[ends[0], head(-4.0, 0.0)], 3, LineStyle::Solid, colour);
    paint::polygon(&[head(-7.0, 6.0), head(4.0, 0.0), head(-7.0, -6.0)], colour);
    for &(cell, piece) in example.victims.iter().chain(&example.helper).chain([&example.mover]) {
        look.draw_piece(piece, layout.stand(cell));
    }
    for &(cell, _) in &example.victims {
        paint::svg(&Mark::Victim.svg(), layout.stand(cell));
    }
}

/// Draws the cells that are in view. They are paler than in play, so that the signs stand out.
fn draw_ground(look: &Miniature, span: impl Fn(&Layout) -> Rect, area: Rect) -> Layout {
    let layout = close_up(look, span, area);
    let is_in_view = |&cell: &Cell| layout.bounds(cell).union(area) == area;
    let paled = |cell: Cell| (cell, mix(look.colour(cell), on_board().card, 0.35));
    let cells = look.variant.rules.board.cells().filter(is_in_view).map(paled).collect_vec();
    look.draw_cells(&layout, &cells);
    layout
}

/// A layout so large, and so placed, that a square round the `span` of the board fills `area`.
fn close_up(look: &Miniature, span: impl Fn(&Layout) -> Rect, area: Rect) -> Layout {
    let area = area.inset(2, 2);
    let board = &look.variant.rules.board;
    if board.axes().len() > 2 || !board.is_rectangle() && board.len() <= SMALL_BOARD {
        return look.layout(area);
    }
    let of_interest = |layout: &Layout| {
        let span = span(layout);
        let (side, whole) = (span.w.max(span.h), layout.extent());
        Rect { w: side.min(whole.w), h: side.min(whole.h), ..span }.kept_within(whole)
    };
    let trial = look.layout(Rect::new(0, 0, 4000, 4000));
    let span = of_interest(&trial);
    let side = 4000 * area.w.min(area.h) / span.w.max(span.h).max(1);
    let centre = of_interest(&look.layout(Rect::new(0, 0, side, side))).centre();
    look.layout(Rect::new(area.centre().x - centre.x, area.centre().y - centre.y, side, side))
}

/// A path is broken where it crosses a seam, and left out where it would wander between small boards.
fn draw_path(look: &Miniature, layout: &Layout, path: &[Cell]) {
    let (axes, whole) = (look.variant.rules.board.axes(), layout.extent());
    if axes.len() > 2 {
        return;
    }
    let is_joined = |a: &Point, b: &Point| {
        let gaps = [((a.x - b.x).abs(), whole.w), ((a.y - b.y).abs(), whole.h)];
        axes.iter().zip(gaps).all(|(axis, (gap, size))| !axis.wraps || gap <= size / 2)
    };
    let points = path.iter().map(|&cell| layout.bounds(cell).centre()).collect_vec();
    for stretch in points.chunk_by(is_joined) {
        paint::line(stretch, 2, LineStyle::Solid, mix(on_board().accent, on_board().card, 0.2));
    }
}
