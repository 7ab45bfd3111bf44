//! All that is to be drawn on and around the board, worked out from the board state without drawing it.

mod battle;
mod flight;
mod seats;
mod stage;
mod wardrobe;

use std::rc::Rc;
use std::sync::Arc;

pub use self::flight::Flight;
use self::stage::Stage;
use self::wardrobe::Wardrobe;
use super::chooser::Picker;
use super::ground::Ground;
use super::health::{Health, Tag};
use super::layout::{self, Labels, Layout};
use super::light::Light;
use super::marks::Mark;
use super::motion::Motion;
use super::seam::Seam;
use super::selection::{self, Spot};
use super::state::BoardState;
use super::strip::{self, Strip};
use super::view::View;
use crate::board::{self, Cell};
use crate::notation::pgn::{Brush, Shape};
use crate::variant::{Coordinates, Variant};
use crate::window::geometry::{Point, Rect};

/// How far a cell's tag, outline or halo may reach beyond it.
const SPILL: i32 = 20;

/// How the person likes the board to look.
#[derive(Clone, PartialEq)]
pub struct Style {
    pub view: View,
    /// The name of a set of pieces.
    pub set: String,
    pub ground: Ground,
}

/// What the hands are doing.
#[derive(Clone, Copy, Default)]
pub struct Gesture {
    /// Where the held piece has been dragged to.
    pub dragged_to: Option<Point>,
    /// The keyboard's cursor.
    pub cursor: Option<Spot>,
    /// The arrow or circle that is being drawn.
    pub sketch: Option<Shape>,
}

pub struct Scene {
    pub variant: Arc<Variant>,
    pub style: Style,
    /// Worth passing on to the next scene.
    pub wardrobe: Rc<Wardrobe>,
    pub layout: Layout,
    /// By cell.
    pub faces: Vec<Face>,
    /// Lines along the paths of moves that bend.
    pub routes: Vec<Vec<Point>>,
    /// From where to where a recommended move goes. A drop comes from its tray.
    pub arrow: Option<[Point; 2]>,
    /// The arrows and circles that go with the move on show.
    pub shapes: Vec<Shape>,
    pub seams: Vec<Seam>,
    pub strips: Vec<Strip>,
    pub picker: Option<Picker>,
    pub dragged: Option<(String, Rect)>,
    pub flights: Vec<Flight>,
    /// How far they have come, from 0 to 1.
    pub progress: f32,
    pub cursor: Option<Spot>,
}

/// What one cell shows.
#[derive(Default)]
pub struct Face {
    /// As SVG.
    pub piece: Option<String>,
    /// A piece that has just been taken here, as SVG, if the cell is empty now.
    pub ghost: Option<String>,
    /// Where that is drawn.
    pub place: Rect,
    /// Whether a click on it would make or begin a move.
    pub is_wanted: bool,
    pub health: Option<Health>,
    pub tag: Option<Tag>,
    pub is_held: bool,
    pub marks: Vec<Mark>,
    /// The step that leads here from the cell pointed at, on a board of many axes: "z+".
    pub neighbour: Option<String>,
    pub light: Option<Light>,
}

impl Face {
    fn look(&self) -> impl PartialEq {
        let over = (self.tag, &self.marks, &self.neighbour, &self.light);
        (&self.piece, &self.ghost, self.place, self.health, self.is_held, over)
    }
}

/// How much of an area's width a game's board would fill, with its labels.
pub fn width_wanted(variant: &Variant, view: View, area: Rect) -> i32 {
    (layout(variant, view, area).extent().w + 2 * layout::MARGIN).min(area.w)
}

fn layout(variant: &Variant, view: View, area: Rect) -> Layout {
    let labels = match variant.look.coordinates {
        Coordinates::Algebraic | Coordinates::Xiangqi => Labels::Algebraic,
        Coordinates::Shogi => Labels::Shogi,
    };
    // A plain board has no labels above it, so the strip there can come closer.
    let board = &variant.rules.board;
    let is_plain =
        labels == Labels::Algebraic && board.is_flat() && board.shape() == board::Shape::Squares;
    let spare = if is_plain && variant.look.scenery.is_none() { layout::MARGIN / 2 } else { 0 };
    let room = area.inset(0, strip::HEIGHT);
    Layout::of_game(variant, Rect { y: room.y - spare, h: room.h + spare, ..room }, view, labels)
}

impl Scene {
    pub fn new(
        state: &BoardState,
        style: &Style,
        gesture: Gesture,
        motion: &Motion,
        wardrobe: Option<Rc<Wardrobe>>,
        area: Rect,
    ) -> Scene {
        let variant = Arc::clone(&state.snapshot.variant);
        let wardrobe = wardrobe.filter(|wardrobe| wardrobe.suits(&variant, style));
        let wardrobe = wardrobe.unwrap_or_else(|| Rc::new(Wardrobe::new(&variant, style)));
        let layout = layout(&variant, style.view, area);
        let stage = Stage { state, style, wardrobe: &wardrobe, layout: &layout, area };
        let pieces = motion.glide().map_or_else(|| state.pieces(), |glide| glide.standing.clone());
        let (mut faces, strips) = (stage.faces(pieces), stage.strips());
        let journeys = motion.glide().into_iter().flat_map(|glide| &glide.journeys);
        let flights = journeys.filter_map(|journey| stage.flight(journey, &strips)).collect();
        let dragged = state.in_hand().zip(gesture.dragged_to).and_then(|(from, point)| {
            if let Spot::Cell(cell) = from {
                faces[cell.index()].piece = None;
            }
            let (cell, piece) = (from.cell().unwrap_or(Cell::new(0)), state.piece_at(from)?);
            let size = stage.place(cell, piece).w;
            Some((stage.picture(piece), Rect::around(point, size, size)))
        });
        let rings = state.coaching.iter().flat_map(|coaching| &coaching.rings);
        let rings = rings.map(|&cell| Shape { brush: Brush::Blue, from: cell, to: cell });
        let shapes = state.tree.shapes(state.node()).into_iter().chain(rings).chain(gesture.sketch);
        let mut scene = Scene {
            faces,
            shapes: shapes.collect(),
            arrow: None,
            routes: stage.routes(),
            seams: Seam::all(&stage.state.rules().board, stage.layout, |way| {
                stage.style.view.turn(way)
            }),
            strips,
            picker: stage.picker(),
            dragged,
            flights,
            progress: motion.progress(),
            cursor: gesture.cursor,
            style: style.clone(),
            wardrobe,
            layout,
            variant,
        };
        scene.arrow = state.recommended().and_then(|mv| {
            Some([
                scene.centre_of(selection::source(state.rules(), mv)?)?,
                scene.centre_of(Spot::Cell(mv.target?))?,
            ])
        });
        scene
    }

    /// Lights cells, which are in the board's order.
    pub fn light(&mut self, lights: &[Option<Light>]) {
        self.faces.iter_mut().zip(lights).for_each(|(face, light)| face.light.clone_from(light));
    }

    /// The areas that look otherwise than in an older scene, or `None` if any part may.
    pub fn changes_from(&self, old: &Scene) -> Option<Vec<Rect>> {
        let is_alike = Arc::ptr_eq(&self.variant, &old.variant)
            && (&self.style, &self.layout) == (&old.style, &old.layout)
            && (&self.routes, self.arrow, self.cursor) == (&old.routes, old.arrow, old.cursor)
            && self.shapes == old.shapes
            && self.picker.is_none()
            && old.picker.is_none();
        if !is_alike {
            return None;
        }
        let mut areas: Vec<Rect> = [self, old].into_iter().flat_map(Scene::in_the_air).collect();
        let strips = self.strips.iter().zip(&old.strips).filter(|(new, old)| new != old);
        areas.extend(strips.map(|(strip, _)| strip.area));
        let board = &self.variant.rules.board;
        for (cell, (new, old)) in board.cells().zip(self.faces.iter().zip(&old.faces)) {
            // Only on a free board does it show whether a cell is wanted.
            let is_plain = self.layout.canvas.is_none();
            if new.look() == old.look() && (is_plain || new.is_wanted == old.is_wanted) {
                continue;
            }
            let spills = !is_plain
                || board.shape() == board::Shape::Hexagons
                || new.tag.or(old.tag).is_some()
                || new.neighbour != old.neighbour;
            let margin = if spills { SPILL } else { 0 };
            areas.extend([self.layout.bounds(cell).inset(-margin, -margin), new.place, old.place]);
        }
        Some(areas)
    }

    /// Where the pieces are that are being dragged, or that glide.
    pub fn in_the_air(&self) -> Vec<Rect> {
        let gliding = self.flights.iter().flat_map(|flight| flight.places(self.progress));
        gliding.chain(self.dragged.iter().map(|&(_, place)| place)).collect()
    }

    fn centre_of(&self, spot: Spot) -> Option<Point> {
        spot.cell()
            .map(|cell| self.layout.bounds(cell))
            .or_else(|| self.slot_area(spot))
            .map(Rect::centre)
    }

    /// The cell or the piece in a tray at a point. Of cells that overlap, one in play comes first.
    pub fn spot_at(&self, point: Point) -> Option<Spot> {
        let in_tray =
            || self.tray_slots().find(|(_, area)| area.contains(point)).map(|(spot, _)| spot);
        let use_of = |face: &Face| (!face.is_wanted, face.piece.is_none());
        let cell = self.layout.cells_at(point).min_by_key(|cell| use_of(&self.faces[cell.index()]));
        cell.map(Spot::Cell).or_else(in_tray)
    }

    /// Where an arrow key takes the cursor from a spot that is still there: to the nearest cell, or
    /// off the edge of the board into a tray.
    pub fn next_spot(&self, from: Spot, direction: (i32, i32)) -> Option<Spot> {
        let board = &self.variant.rules.board;
        let cells = board.cells().map(|cell| (Spot::Cell(cell), self.layout.bounds(cell)));
        let next = match from {
            Spot::Cell(cell) => {
                self.layout.next_cell(cell, direction).map(Spot::Cell).or_else(|| {
                    let beyond = self.tray_beyond(direction.1);
                    let x = self.layout.bounds(cell).centre().x;
                    beyond.min_by_key(|(_, area)| (area.centre().x - x).abs()).map(|(spot, _)| spot)
                })
            }
            Spot::Hand(..) if direction.1 == 0 => {
                self.slot_area(from)?.nearest(direction, self.tray_slots())
            }
            Spot::Hand(..) => self.slot_area(from)?.nearest(direction, cells),
        };
        next.or(Some(from))
    }

    /// The slots of the tray below the board if `dy` is 1, or above it if -1.
    fn tray_beyond(&self, dy: i32) -> impl Iterator<Item = (Spot, Rect)> {
        let middle = self.layout.extent().centre().y;
        self.tray_slots().filter(move |(_, area)| (area.y - middle).signum() == dy)
    }

    fn slot_area(&self, spot: Spot) -> Option<Rect> {
        self.tray_slots().find(|&(slot, _)| slot == spot).map(|(_, area)| area)
    }

    /// The corners of the keyboard's cursor.
    pub fn cursor_corners(&self) -> Option<Vec<Point>> {
        match self.cursor? {
            Spot::Cell(cell) => Some(self.layout.corners(cell, 3)),
            in_tray => self.slot_area(in_tray).map(Rect::corners),
        }
    }

    pub fn tray_slots(&self) -> impl Iterator<Item = (Spot, Rect)> {
        let trays = self.strips.iter().filter(|strip| strip.is_tray);
        trays.flat_map(Strip::placed_slots).map(|(slot, area)| (slot.spot, area))
    }
}
