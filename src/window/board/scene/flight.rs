//! Where on the screen a piece is as it glides.

use std::iter;

use itertools::Itertools;

use super::stage::Stage;
use crate::board::Shape;
use crate::window::board::motion::Journey;
use crate::window::board::selection::Spot;
use crate::window::board::strip::Strip;
use crate::window::geometry::{Point, Rect};

#[derive(Clone, PartialEq)]
pub struct Flight {
    /// As SVG.
    pub picture: String,
    size: i32,
    /// It goes on past a seam, as if the board were repeated there.
    path: Vec<Point>,
    /// The board, if the path crosses a seam of it.
    pub wrapped_in: Option<Rect>,
}

impl Flight {
    /// Where the piece is drawn. As it crosses a seam, it is on both sides of the board.
    pub fn places(&self, progress: f32) -> Vec<Rect> {
        let centre = along(&self.path, progress);
        let Some(board) = self.wrapped_in else {
            return vec![Rect::around(centre, self.size, self.size)];
        };
        let copy =
            |(x, y)| Rect::around(centre.moved(x * board.w, y * board.h), self.size, self.size);
        let copies = (-1..=1).cartesian_product(-1..=1).map(copy);
        copies.filter(|place| place.overlaps(board)).collect()
    }
}

impl Stage<'_> {
    pub fn flight(&self, journey: &Journey, strips: &[Strip]) -> Option<Flight> {
        let (board, &Journey { piece, from, to, .. }) = (&self.state.rules().board, journey);
        let start = match from {
            Spot::Cell(cell) => self.place(cell, piece).centre(),
            Spot::Hand(side, _) => {
                strips.iter().find(|it| it.side == side)?.place_of(from).centre()
            }
        };
        // Elsewhere the cells of a path are scattered, and a straight line is easier to follow.
        let is_flat = board.axes().len() == 2 && self.layout.canvas.is_none();
        let cells = journey.via.iter().filter(|_| is_flat).chain([&to]);
        let points = cells.map(|&cell| self.place(cell, piece).centre());
        let direct = iter::once(start).chain(points).collect_vec();

        let whole = self.layout.extent();
        let mut wraps = [0, 1].map(|axis| {
            is_flat
                && from.cell().is_some()
                && board.shape() == Shape::Squares
                && board.axes()[axis].wraps
        });
        if self.style.view.degrees() % 180 != 0 {
            wraps.reverse();
        }
        let path = unwrapped(&direct, [wraps[0].then_some(whole.w), wraps[1].then_some(whole.h)]);
        Some(Flight {
            picture: self.picture(piece),
            size: self.place(to, piece).w,
            wrapped_in: (path != direct).then_some(whole),
            path,
        })
    }
}

/// The path with each step taken the shorter way round, where x or y repeats itself with a period.
fn unwrapped(path: &[Point], [across, down]: [Option<i32>; 2]) -> Vec<Point> {
    let nearest = |to: i32, from: i32, period: Option<i32>| {
        let turns = period.into_iter().flat_map(|period| [to - period, to + period]);
        iter::once(to).chain(turns).min_by_key(|to| (to - from).abs()).unwrap_or(to)
    };
    let step = |last: &mut Option<Point>, &to: &Point| {
        let from = last.unwrap_or(to);
        *last = Some(Point::new(nearest(to.x, from.x, across), nearest(to.y, from.y, down)));
        *last
    };
    path.iter().scan(None, step).collect()
}

/// `path` has two points or more.
fn along(path: &[Point], progress: f32) -> Point {
    let steps = progress * (path.len() - 1) as f32;
    let step = (steps as usize).min(path.len() - 2);
    let (from, to, share) = (path[step], path[step + 1], steps - step as f32);
    let part = |length: i32| (length as f32 * share).round() as i32;
    from.moved(part(to.x - from.x), part(to.y - from.y))
}

#[cfg(test)]
mod tests {
    use super::{Flight, Point, Rect, unwrapped};

    #[test]
    fn a_piece_that_crosses_a_seam_leaves_by_one_edge_as_it_comes_on_at_the_other() {
        let board = Rect::new(0, 0, 80, 80);
        let path = unwrapped(&[15, 5, 75, 65].map(|x| Point::new(x, 5)), [Some(board.w), None]);
        let flight = Flight { picture: String::new(), size: 10, path, wrapped_in: Some(board) };
        let lefts = |progress| Vec::from_iter(flight.places(progress).iter().map(|it| it.x));
        assert_eq!([0.0, 0.5, 1.0].map(lefts), [vec![10], vec![-5, 75], vec![60]]);
    }
}
