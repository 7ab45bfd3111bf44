//! Draws a piece's reach on the part of the board that it covers.

use fltk::draw::LineStyle;
use itertools::Itertools;

use super::miniature::Miniature;
use super::reach::{Power, Reach};
use crate::board::Cell;
use crate::window::geometry::{Point, Rect};
use crate::window::layout::Layout;
use crate::window::paint;
use crate::window::palette::{mix, palette};

/// A diagram is at least this many cells across, so that a short move is seen to be short.
const FEWEST_CELLS: i32 = 5;

/// An oddly shaped board of no more cells than this is shown whole, since its shape is the point.
const SMALL_BOARD: usize = 64;

/// What a diagram's key explains.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    Power(Power),
    Path,
    Aura,
}

impl Sign {
    pub fn used_by(reach: &Reach) -> impl Iterator<Item = Sign> {
        let path = (!reach.paths.is_empty()).then_some(Sign::Path);
        let aura = (!reach.aura.is_empty()).then_some(Sign::Aura);
        reach.targets.values().map(|&power| Sign::Power(power)).chain(path).chain(aura)
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Sign::Power(Power::MoveOrCapture) => "moves or captures",
            Sign::Power(Power::Move) => "only moves",
            Sign::Power(Power::Capture) => "only captures",
            Sign::Power(Power::MoveTakingAside) => "moves, and captures in its own way",
            Sign::Power(Power::Hop) => "only over another piece",
            Sign::Power(Power::Displace) => "swaps or pushes",
            Sign::Power(Power::FirstMove) => "only on its first move",
            Sign::Path => "can be blocked on the way",
            Sign::Aura => "affects the pieces here",
        }
    }

    /// Each sign has a shape of its own, so that none depends on colour.
    pub fn svg(self) -> String {
        let colours = palette();
        let [green, red, violet, white] =
            [colours.accent, colours.danger, colours.lent, colours.on_accent]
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
            Sign::Power(Power::Hop) => format!(
                r#"<path d="M24 68C28 20 72 20 76 68" stroke="{green}" stroke-width="14"/>"#
            ),
            Sign::Power(Power::Displace) => {
                format!(r#"<path d="M30 30H70V70H30Z" fill="{white}" stroke="{violet}"/>"#)
            }
            Sign::Power(Power::FirstMove) => {
                format!(r#"<path d="M50 27 74 69H26Z" fill="{white}" stroke="{green}"/>"#)
            }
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
    let layout = close_up(look, reach, area);
    let is_in_view = |&cell: &Cell| layout.bounds(cell).union(area) == area;
    // The board is paler than in play, so that the signs stand out.
    let paled = |cell: Cell| (cell, mix(look.colour(cell), palette().card, 0.35));
    look.draw_cells(
        &layout,
        &look.variant.rules.board.cells().filter(is_in_view).map(paled).collect_vec(),
    );
    for &cell in &reach.aura {
        paint::svg(&Sign::Aura.svg(), layout.stand(cell));
    }
    for path in &reach.paths {
        draw_path(look, &layout, path);
    }
    for (&cell, &power) in &reach.targets {
        paint::svg(&Sign::Power(power).svg(), layout.stand(cell));
    }
    look.draw_piece(reach.piece, layout.stand(reach.origin).inset(-2, -2));
}

/// A layout so large, and so placed, that the cells of the reach fill `area`.
fn close_up(look: &Miniature, reach: &Reach, area: Rect) -> Layout {
    let area = area.inset(2, 2);
    let board = &look.variant.rules.board;
    if board.axes().len() > 2 || !board.is_rectangle() && board.len() <= SMALL_BOARD {
        return look.layout(area);
    }
    let of_interest = |layout: &Layout| {
        let home = layout.bounds(reach.origin);
        let cells = reach.targets.keys().chain(reach.paths.iter().flatten()).chain(&reach.aura);
        let around = Rect::around(home.centre(), home.w * FEWEST_CELLS, home.h * FEWEST_CELLS)
            .kept_within(layout.extent());
        let span = cells.map(|&cell| layout.bounds(cell)).fold(around, Rect::union);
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
        paint::line(stretch, 2, LineStyle::Solid, mix(palette().accent, palette().card, 0.2));
    }
}
