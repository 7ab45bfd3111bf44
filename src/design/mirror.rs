//! Painting for every side at once: the square that is to one side what another is to the next.

use itertools::Itertools;

use super::{Draft, Grid, Man, Place, Spot, Square};
use crate::board::{Board, Compass, Shape, Side};

/// How the other sides follow what is painted for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirroring {
    Off,
    /// The side opposite is a mirror image, as in chess. The others are turned.
    Reflected,
    /// Every side sees the same, as in shogi.
    Turned,
}

/// The board as a side sees it: its files from the left, each from the side's own edge.
struct View(Vec<Vec<Spot>>);

impl View {
    fn new(board: &Board, spots: &[Spot], forward: Compass) -> View {
        let forward = forward.name();
        let along = |up: char, down: char| {
            i32::from(forward.contains(up)) - i32::from(forward.contains(down))
        };
        let (right, up) = (along('E', 'W'), along('N', 'S'));
        let seen = |&(file, rank): &Spot| match (board.shape(), board.at(file, rank)) {
            // On hexagons a step straight up is two half cells, and a file is √3 of them wide.
            (Shape::Hexagons, Some(cell)) => {
                let (x, y) = (file as i32, i32::from(board.coordinates(cell)[1]));
                let up = if right == 0 { 2 * up } else { up };
                (x * up - y * right, 3 * x * right + y * up)
            }
            _ => (file as i32 * up - rank as i32 * right, file as i32 * right + rank as i32 * up),
        };
        let files = spots.iter().copied().sorted_by_key(seen).chunk_by(|spot| seen(spot).0);
        View(files.into_iter().map(|(_, file)| file.collect()).collect())
    }

    /// The spot as far from the middle file and from the edge as `spot` is in the other view.
    fn like(&self, spot: Spot, other: &View, is_reflected: bool) -> Option<Spot> {
        let mut files = other.0.iter().enumerate();
        let (file, depth) = files
            .find_map(|(file, spots)| Some((file, spots.iter().position(|&at| at == spot)?)))?;
        let file = if is_reflected { other.0.len() - 1 - file } else { file };
        let file = (2 * file + self.0.len()).checked_sub(other.0.len())? / 2;
        self.0.get(file)?.get(depth).copied()
    }
}

/// Every side's view of one board.
struct Mirror {
    views: Vec<(Side, Compass, View)>,
    mirroring: Mirroring,
}

impl Mirror {
    /// The spots that match one of a side's, each with its side and how far that side is turned.
    fn images(&self, side: Side, spot: Spot) -> impl Iterator<Item = (Side, Spot, usize)> {
        let own = self.views.get(side.index()).filter(|_| self.mirroring != Mirroring::Off);
        let pairs = own.into_iter().cartesian_product(&self.views);
        pairs.filter_map(move |((_, own_way, own), (other, way, view))| {
            let turn = (8 + way.eighths() - own_way.eighths()) % 8;
            let is_reflected = turn == 4 && self.mirroring == Mirroring::Reflected;
            (turn != 0).then_some((*other, view.like(spot, own, is_reflected)?, turn))
        })
    }
}

impl Draft {
    fn mirror(&self, grid: &Grid, mirroring: Mirroring, with_holes: bool) -> Mirror {
        let board = self.canvas();
        let counts = |&spot: &Spot| {
            with_holes || board.shape() == Shape::Squares || grid.at(spot) != Some(&Square::Hole)
        };
        let spots = grid.spots().filter(counts).collect_vec();
        let view =
            |side: Side| (side, self.forward(side), View::new(&board, &spots, self.forward(side)));
        Mirror { views: self.sides().map(view).collect(), mirroring }
    }

    /// Puts something on a square, and its like on each other side's.
    pub fn paint(&mut self, spot: Spot, square: &Square, mirroring: Mirroring) {
        let mut grid = self.grid();
        let old = grid.at(spot).cloned().unwrap_or(Square::Empty);
        let side = match (square, &old) {
            (Square::Man(man), _) | (_, Square::Man(man)) => man.side,
            _ => Side::FIRST,
        };
        let is_about_holes = [square, &old].contains(&&Square::Hole);
        for (side, image, turn) in self.mirror(&grid, mirroring, is_about_holes).images(side, spot)
        {
            match square {
                _ if !is_about_holes && grid.at(image) == Some(&Square::Hole) => {}
                Square::Man(man) => grid.put(image, self.twin(man, side, turn)),
                other => grid.put(image, other.clone()),
            }
        }
        grid.put(spot, square.clone());
        self.set_grid(&grid);
    }

    /// Gives every other side the like of one side's army, in place of its own.
    pub fn copy_army(&mut self, side: Side, mirroring: Mirroring) {
        let old = self.grid();
        let (mirror, mut grid) = (self.mirror(&old, mirroring, false), old.clone());
        for (spot, _) in old.men().filter(|(_, man)| man.side != side) {
            grid.put(spot, Square::Empty);
        }
        for (spot, man) in old.men().filter(|(_, man)| man.side == side) {
            for (other, image, turn) in mirror.images(side, spot) {
                if grid.at(image) == Some(&Square::Empty) {
                    grid.put(image, self.twin(man, other, turn));
                }
            }
        }
        self.set_grid(&grid);
    }

    /// The mirroring that the start already has.
    pub fn mirroring(&self) -> Mirroring {
        let holds = |&mirroring: &Mirroring| {
            let mut copied = self.clone();
            copied.copy_army(Side::FIRST, mirroring);
            copied.grid() == self.grid()
        };
        [Mirroring::Reflected, Mirroring::Turned].into_iter().find(holds).unwrap_or(Mirroring::Off)
    }

    /// Another side's man of the same kind, turned with its side, if that side may have one.
    fn twin(&self, man: &Man, side: Side, turn: usize) -> Square {
        let Some(piece) = self.piece_of(man).filter(|piece| self.may_have(piece, side)) else {
            return Square::Empty;
        };
        let facings = self.facings(&piece);
        let facing =
            facings.iter().position(|way| man.symbol.ends_with(&format!(":{}", way.name())));
        let turned = facing.map(|old| {
            format!("{}:{}", man.letter(), facings[(old + turn) % facings.len()].name())
        });
        Square::Man(Man { side, symbol: turned.unwrap_or(man.symbol.clone()), health: man.health })
    }

    /// The ways that a piece can face. Most have none.
    pub(super) fn facings(&self, piece: &str) -> &'static [Compass] {
        let count = self.number(&Place::piece(piece).key("facings")).unwrap_or(0);
        &Compass::ALL[..count.clamp(0, 8) as usize]
    }
}
