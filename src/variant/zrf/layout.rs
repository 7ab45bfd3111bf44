//! The `(board …)` section: positions with their rectangles, links, zones and symmetry.

use indexmap::IndexMap;

use super::drawing::Drawing;
use super::gridding::Grid;
use super::syntax::Node;
use crate::board::{Axis, Board, Cell, Compass, Geometry, MAX_CELLS};
use crate::tables::script::Spot;
use crate::variant::{Fault, Rectangle};

/// The drawn positions come first, numbered as the board's cells are, and then the dummies.
#[derive(Debug)]
pub struct Layout {
    /// Each position by name, in the order of their numbers.
    pub spots: IndexMap<String, Spot>,
    /// The positions in the order in which the file declares them.
    pub declared: Vec<Spot>,
    /// The names of the positions that `kill-positions` removed. Rules may still mention them.
    pub killed: Vec<String>,
    /// The dummy positions that start with a piece. They are cells, so that it is kept.
    pub shelves: Vec<Spot>,
    /// By cell: where it is in the board's picture.
    pub rectangles: Vec<Rectangle>,
    /// Each direction by name, and by position where its link leads.
    pub directions: IndexMap<String, Vec<Option<Spot>>>,
    /// By player, then by the direction that the rules name: the direction that is taken.
    pub symmetry: Vec<Vec<usize>>,
    /// Each zone by name, and by player its positions.
    pub zones: IndexMap<String, Vec<Vec<Spot>>>,
    /// The paths of the board's pictures, the usual one first.
    pub images: Vec<String>,
    grid: Grid,
}

/// Draws the dummy positions that a set-up names in a row above the board, and returns them.
fn shelve(drawing: &mut Drawing<'_>, setup: &[Node<'_>]) -> Vec<usize> {
    let drawn = drawing.positions.values().filter_map(|position| position.rectangle);
    let Some(corner) = drawn.min_by_key(|it| (it.top, it.left)) else { return Vec::new() };
    let mut shelves = Vec::new();
    for name in
        setup.iter().flat_map(|army| army.rest()).flat_map(Node::rest).filter_map(Node::word)
    {
        if let Some((index, _, position)) = drawing.positions.get_full_mut(name)
            && position.rectangle.is_none()
        {
            let left = corner.left + corner.width * shelves.len() as i32;
            position.rectangle =
                Some(Rectangle { left, top: corner.top - corner.height, ..corner });
            shelves.push(index);
        }
    }
    shelves
}

impl Layout {
    pub(super) fn read(
        sections: &[Node<'_>],
        players: &[&str],
        setup: &[Node<'_>],
    ) -> Result<Layout, Fault> {
        let mut drawing = Drawing::read(sections, players)?;
        let shelves = shelve(&mut drawing, setup);
        let living = drawing.positions.iter().enumerate().filter(|(_, (_, it))| !it.is_killed);
        let (mut drawn, mut dummies) = (Vec::new(), Vec::new());
        for (index, (name, position)) in living {
            match position.rectangle {
                Some(rectangle) => drawn.push((index, name.as_str(), rectangle)),
                None => dummies.push(index),
            }
        }
        if !(1..=MAX_CELLS).contains(&drawn.len()) {
            let limit = format!("a board has from 1 to {MAX_CELLS} positions");
            return Err(sections[0].fault(format!("{limit}, and this has {}", drawn.len())));
        }
        let named: Vec<_> = drawn.iter().map(|&(_, name, rectangle)| (name, rectangle)).collect();
        let grid = Grid::new(&named);
        let cells = || grid.cells().map(|position| drawn[position]);

        let order: Vec<usize> = cells().map(|(index, ..)| index).chain(dummies).collect();
        let mut spot_of = vec![None; drawing.positions.len()];
        for (spot, &index) in order.iter().enumerate() {
            spot_of[index] = Some(Spot(spot as u16));
        }
        let names: Vec<&String> = drawing.positions.keys().collect();
        let links = |links: &[Option<u16>]| {
            order.iter().map(|&from| spot_of[usize::from(links[from]?)]).collect()
        };
        let zone = |by_player: &[Vec<usize>]| {
            let spots =
                |indices: &Vec<usize>| indices.iter().filter_map(|&it| spot_of[it]).collect();
            by_player.iter().map(spots).collect()
        };
        let killed = drawing.positions.iter().filter(|(_, position)| position.is_killed);
        Ok(Layout {
            spots: order.iter().filter_map(|&it| Some((names[it].clone(), spot_of[it]?))).collect(),
            declared: spot_of.iter().flatten().copied().collect(),
            killed: killed.map(|(name, _)| name.clone()).collect(),
            rectangles: cells().map(|(.., rectangle)| rectangle).collect(),
            directions: drawing.links.iter().map(|(&name, it)| (name.into(), links(it))).collect(),
            zones: drawing.zones.iter().map(|(&name, it)| (name.into(), zone(it))).collect(),
            shelves: shelves.iter().filter_map(|&index| spot_of[index]).collect(),
            symmetry: drawing.symmetry,
            images: drawing.images,
            grid,
        })
    }

    /// The cell at a position, unless it is a dummy.
    #[inline]
    pub fn cell(&self, spot: Spot) -> Option<Cell> {
        (spot.index() < self.rectangles.len()).then(|| Cell::new(spot.index()))
    }

    /// The rule file's name for each cell.
    pub fn own_names(&self) -> impl Iterator<Item = &str> {
        self.spots.keys().take(self.rectangles.len()).map(String::as_str)
    }

    /// The drawn positions as ranks and files, for sides that face the given ways.
    pub fn board(&self, forwards: &[Compass]) -> Board {
        let Grid { files, ranks, .. } = &self.grid;
        let axes = [files.len(), *ranks].map(|size| Axis { size, wraps: false }).to_vec();
        let has_cell = |file, rank| self.grid.has_cell(file, rank);
        Board::new(files.clone(), *ranks, axes, Geometry::Squares, forwards, has_cell)
    }
}
