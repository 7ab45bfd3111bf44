//! All that is to be drawn on and around the board, worked out from the desk without drawing it.

use std::sync::Arc;

use itertools::Itertools;

use super::desk::{Desk, Destination, Restraint};
use super::geometry::{Point, Rect};
use super::layout::{AXIS_NAMES, Labels, Layout};
use super::marks::Mark;
use super::palette::BoardColours;
use super::picker::{Anchor, Offer, Picker};
use super::pictures;
use super::selection::{self, Selection, Spot};
use super::status;
use super::strip::{self, Slot, Strip};
use crate::board::{Cell, Side};
use crate::session::{Effect, EffectKind, LegalMove};
use crate::tables::{Piece, SideInfo};
use crate::variant::{Coordinates, Variant};

/// How the person likes the board to look.
#[derive(Clone, PartialEq)]
pub struct Style {
    pub flipped: bool,
    /// The name of a set of pieces.
    pub set: String,
    pub colours: &'static BoardColours,
    pub chequered: bool,
}

/// What the hands are doing.
#[derive(Clone, Copy, Default)]
pub struct Gesture {
    /// Where the held piece has been dragged to.
    pub dragged_to: Option<Point>,
    /// The keyboard's cursor.
    pub cursor: Option<Spot>,
}

#[derive(Clone)]
pub struct Scene {
    pub variant: Arc<Variant>,
    pub style: Style,
    pub layout: Layout,
    /// By cell.
    pub faces: Vec<Face>,
    /// Lines along the paths of moves that bend.
    pub routes: Vec<Vec<Point>>,
    pub strips: Vec<Strip>,
    pub picker: Option<Picker>,
    pub dragged: Option<(String, Rect)>,
    pub cursor: Option<Spot>,
}

/// What one cell shows.
#[derive(Clone, Default)]
pub struct Face {
    /// As SVG.
    pub piece: Option<String>,
    pub is_held: bool,
    pub marks: Vec<Mark>,
    /// The step that leads here from the cell pointed at, on a board of many axes: "z+".
    pub neighbour: Option<String>,
}

impl Scene {
    pub fn new(desk: &Desk, style: &Style, gesture: Gesture, area: Rect) -> Scene {
        let variant = Arc::clone(&desk.snapshot.variant);
        let labels = match variant.look.coordinates {
            Coordinates::Algebraic => Labels::Algebraic,
            Coordinates::Shogi => Labels::Shogi,
        };
        let layout =
            Layout::new(&variant.rules.board, area.inset(0, strip::HEIGHT), style.flipped, labels);
        let stage = Stage { desk, style, layout: &layout, area };
        let mut faces = stage.faces();
        let dragged = desk.selection.held().zip(gesture.dragged_to).and_then(|(from, point)| {
            if let Spot::Cell(cell) = from {
                faces[cell.index()].piece = None;
            }
            let size = layout.stand(variant.rules.board.cells().next()?).w;
            Some((stage.picture(desk.piece_at(from)?), Rect::around(point, size, size)))
        });
        Scene {
            faces,
            routes: stage.routes(),
            strips: desk.rules().sides().map(|side| stage.strip(side)).collect(),
            picker: stage.picker(),
            dragged,
            cursor: gesture.cursor,
            style: style.clone(),
            layout,
            variant,
        }
    }

    /// The cell or the piece in a tray at a point.
    pub fn spot_at(&self, point: Point) -> Option<Spot> {
        let in_tray =
            || self.tray_slots().find(|(_, area)| area.contains(point)).map(|(spot, _)| spot);
        self.layout.cell_at(point).map(Spot::Cell).or_else(in_tray)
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

/// What a scene is made from.
struct Stage<'a> {
    desk: &'a Desk,
    style: &'a Style,
    layout: &'a Layout,
    area: Rect,
}

impl Stage<'_> {
    fn picture(&self, piece: Piece) -> String {
        pictures::piece_svg(&self.desk.snapshot.variant, piece, &self.style.set, self.style.flipped)
    }

    fn faces(&self) -> Vec<Face> {
        let face = |piece: Option<Piece>| Face {
            piece: piece.map(|piece| self.picture(piece)),
            ..Face::default()
        };
        let mut faces = self.desk.pieces().into_iter().map(face).collect_vec();
        let marks = [self.position_marks(), self.move_marks(), self.effect_marks()];
        for (cell, mark) in marks.concat().into_iter().sorted_by_key(|&(_, mark)| mark).unique() {
            faces[cell.index()].marks.push(mark);
        }
        for (cell, heading) in self.headings() {
            let face = &mut faces[cell.index()];
            if face.piece.is_none() && face.marks.iter().all(|&mark| mark == Mark::LastMove) {
                face.marks.push(heading);
            }
        }
        for spot in self.held() {
            if let Spot::Cell(cell) = spot {
                faces[cell.index()].is_held = true;
            }
        }
        for (cell, step) in self.neighbours() {
            faces[cell.index()].neighbour = Some(step);
        }
        faces
    }

    /// The spots that the move so far has named.
    fn held(&self) -> Vec<Spot> {
        match &self.desk.selection {
            Selection::Idle => self.desk.early.into_iter().collect(),
            Selection::Holding { from, .. } => vec![*from],
            Selection::Choosing { from, target, .. } => vec![*from, Spot::Cell(*target)],
            Selection::Sacrificing { moves } => {
                moves[0].target.map(Spot::Cell).into_iter().collect()
            }
        }
    }

    fn headings(&self) -> Vec<(Cell, Mark)> {
        let mark = |&(cell, (dx, dy)): &(Cell, (i8, i8))| {
            let degrees = f32::from(dx).atan2(f32::from(dy)).to_degrees().round() as i16;
            (cell, Mark::Heading(degrees + if self.style.flipped { 180 } else { 0 }))
        };
        self.desk.snapshot.variant.look.arrows.iter().map(mark).collect()
    }

    /// The last move, check and frozen pieces.
    fn position_marks(&self) -> Vec<(Cell, Mark)> {
        let (moment, rules) = (self.desk.moment(), self.desk.rules());
        let last_move = moment.last_move.iter().flat_map(|mv| [mv.origin, mv.target]).flatten();
        let mut marks = last_move.map(|cell| (cell, Mark::LastMove)).collect_vec();
        let checks = moment.game.iter().flat_map(|game| game.position().checkers(rules));
        marks.extend(checks.map(|(royal, _)| (royal, Mark::Check)));
        marks.extend(rules.board.cells().filter_map(|cell| match self.desk.restraint(cell)? {
            Restraint::Frozen => Some((cell, Mark::Frozen)),
            Restraint::Held => Some((cell, Mark::Held)),
        }));
        marks
    }

    /// Where the held piece can go, or what may be sacrificed.
    fn move_marks(&self) -> Vec<(Cell, Mark)> {
        let destinations = self.desk.destinations.iter().flat_map(|to| {
            let is_occupied = self.desk.piece_at(Spot::Cell(to.cell)).is_some();
            destination_marks(to, is_occupied).map(|mark| (to.cell, mark))
        });
        let sacrifices =
            self.sacrifices().filter_map(Spot::cell).map(|cell| (cell, Mark::Sacrifice));
        destinations.chain(sacrifices).collect()
    }

    fn sacrifices(&self) -> impl Iterator<Item = Spot> {
        let moves: &[LegalMove] = match &self.desk.selection {
            Selection::Sacrificing { moves } => moves,
            _ => &[],
        };
        moves.iter().filter_map(selection::sacrificed)
    }

    /// What the move under the pointer would do to other pieces.
    fn effect_marks(&self) -> Vec<(Cell, Mark)> {
        let mut marks = Vec::new();
        for mv in self.desk.previewed() {
            for effect in &mv.effects {
                let Some(cell) = effect.cell else { continue };
                match effect.kind {
                    // Which piece is sacrificed has yet to be chosen.
                    EffectKind::Removed if mv.sacrifice.is_some() => {}
                    EffectKind::Captured | EffectKind::Removed => marks.push((cell, Mark::Victim)),
                    EffectKind::Displaced(_) | EffectKind::Changed(_) => {
                        marks.push((cell, Mark::Affected))
                    }
                }
            }
        }
        marks
    }

    /// On a board of three or more axes, the cell pointed at and those one step from it.
    fn neighbours(&self) -> Vec<(Cell, String)> {
        let board = &self.desk.rules().board;
        let Some(Spot::Cell(centre)) = self.desk.pointed.filter(|_| board.axes().len() > 2) else {
            return Vec::new();
        };
        let step_to = |cell: Cell| {
            let steps = board
                .coordinates(cell)
                .iter()
                .zip(board.coordinates(centre))
                .map(|(to, from)| to - from);
            match AXIS_NAMES.iter().zip(steps).filter(|&(_, step)| step != 0).exactly_one() {
                Ok((axis, 1)) => Some((cell, format!("{axis}+"))),
                Ok((axis, -1)) => Some((cell, format!("{axis}−"))),
                _ => None,
            }
        };
        board.cells().filter_map(step_to).chain([(centre, "•".to_owned())]).collect()
    }

    /// The path of the move under the pointer, or else of the last move, if it bends.
    fn routes(&self) -> Vec<Vec<Point>> {
        let board = &self.desk.rules().board;
        let last =
            self.desk.moment().last_move.as_ref().filter(|_| self.desk.selection.held().is_none());
        let Some(mv) = self.desk.previewed().first().copied().or(last) else { return Vec::new() };
        let cells = mv.origin.iter().chain(&mv.route).chain(&mv.target).dedup();
        let points = cells.map(|&cell| self.layout.bounds(cell).centre()).collect_vec();
        let is_straight = points
            .windows(2)
            .map(|pair| (pair[1].x - pair[0].x, pair[1].y - pair[0].y))
            .all_equal();
        if is_straight || board.axes().len() > 2 {
            return Vec::new();
        }
        // A path that crosses a seam is drawn as two lines, not one across the board.
        let (whole, axes) = (self.layout.extent(), board.axes());
        let is_joined = |a: &Point, b: &Point| {
            !(axes[0].wraps && (a.x - b.x).abs() > whole.w / 2
                || axes[1].wraps && (a.y - b.y).abs() > whole.h / 2)
        };
        points.chunk_by(is_joined).map(<[Point]>::to_vec).collect()
    }

    fn picker(&self) -> Option<Picker> {
        let Selection::Choosing { from, target, options } = &self.desk.selection else {
            return None;
        };
        let offer = |moves: &Vec<LegalMove>| {
            let (mv, before) = (&moves[0], moves[0].piece?);
            let piece = Piece { kind: mv.becomes.unwrap_or(before.kind), ..before };
            let is_own_end = |effect: &Effect| {
                effect.kind == EffectKind::Removed
                    && effect.cell == mv.origin
                    && mv.sacrifice.is_none()
            };
            let label = status::option_label(self.desk, mv);
            Some(Offer {
                label: if self.desk.in_english {
                    status::in_english(&label, self.desk.rules())
                } else {
                    label
                },
                picture: self.picture(piece),
                state: self.desk.rules().kind(piece.kind).state.clone(),
                unchanged: piece == before,
                perishes: mv.effects.iter().any(is_own_end),
            })
        };
        let anchor = Anchor {
            square: self.layout.stand(*target),
            origin: self.layout.stand(from.cell().unwrap_or(*target)),
            bounds: self.area.inset(3, 3),
            flipped: self.style.flipped,
            in_place: self
                .desk
                .piece_at(*from)
                .filter(|_| *from == Spot::Cell(*target))
                .map(|piece| self.picture(piece)),
        };
        let offers = options.iter().map(offer).collect::<Option<_>>()?;
        Some(Picker::new(offers, anchor, self.desk.option))
    }

    fn strip(&self, side: Side) -> Strip {
        let (snapshot, rules) = (&self.desk.snapshot, self.desk.rules());
        let outcome = snapshot.outcome().filter(|_| !self.desk.is_looking_back());
        let is_active = match &outcome {
            Some(outcome) => outcome.winner == Some(side),
            None => self.desk.moment().setup.side_to_move() == side,
        };
        let doing = match &outcome {
            Some(outcome) if outcome.winner.is_none() => " · draw",
            _ if !is_active => "",
            Some(_) => " · winner",
            None if snapshot.computer_to_move().is_some() && !self.desk.is_looking_back() => {
                " · thinking…"
            }
            None => " · to move",
        };
        let emblem = self.desk.leader(&snapshot.variant.start, side);
        // The tables know a side by its code, which is given here unless it is the name's initial.
        let SideInfo { code, name, .. } = rules.side(side);
        let key =
            if name.starts_with(code.as_str()) { String::new() } else { format!(" ({code})") };
        Strip {
            area: self.strip_area((side == Side::FIRST) != self.style.flipped),
            player: snapshot.player(side).to_string(),
            caption: format!("{name}{key}{doing}"),
            emblem: emblem.map(|(_, piece)| self.picture(piece)).unwrap_or_default(),
            is_active,
            is_tray: rules.hands.is_some(),
            slots: self.slots(side),
        }
    }

    /// As wide as the board, and just beyond its labels.
    fn strip_area(&self, is_near: bool) -> Rect {
        let cells = self.layout.extent();
        let whole = self
            .layout
            .labels
            .iter()
            .map(|label| label.area)
            .fold(cells.inset(0, -10), Rect::union);
        let y = if is_near { whole.bottom() + 2 } else { whole.y - strip::HEIGHT - 2 };
        let width = (cells.w + 4).max(420).min(self.area.w);
        Rect::new(cells.centre().x - width / 2, y, width, strip::HEIGHT).kept_within(self.area)
    }

    /// A side's hand, or in a game without hands the other side's pieces that have been taken.
    fn slots(&self, side: Side) -> Vec<Slot> {
        let (moment, rules) = (self.desk.moment(), self.desk.rules());
        let counts = if rules.hands.is_some() {
            rules
                .kinds()
                .map(|kind| (moment.setup.hand(side, kind) as usize, Piece::new(side, kind)))
                .collect_vec()
        } else {
            let taken = moment.captured.iter().filter(|piece| piece.side != side);
            let plain = taken.map(|piece| Piece::new(piece.side, rules.kind(piece.kind).base));
            plain.sorted_by_key(|piece| piece.kind.index()).dedup_with_count().collect_vec()
        };
        let slot = |(count, piece): (usize, Piece)| {
            let spot = Spot::Hand(piece.side, piece.kind);
            Slot {
                spot,
                picture: self.picture(piece),
                count,
                is_held: self.held().contains(&spot),
                mark: self.sacrifices().contains(&spot).then_some(Mark::Sacrifice),
            }
        };
        counts.into_iter().filter(|&(count, _)| count > 0).map(slot).collect()
    }
}

/// A ring round a piece or a capture, with its warnings in the corners; else one mark in the middle.
fn destination_marks(to: &Destination, is_occupied: bool) -> impl Iterator<Item = Mark> + use<> {
    let main = match to {
        Destination { captures: true, .. } => Mark::Capture,
        _ if is_occupied => Mark::Meet,
        Destination { loses: true, .. } => Mark::LosingMove,
        Destination { lent: true, .. } => Mark::LentMove,
        _ => Mark::Move,
    };
    let losing = (to.loses && main != Mark::LosingMove).then_some(Mark::AlsoLosing);
    let lent = (to.lent && main != Mark::LentMove).then_some(Mark::AlsoLent);
    [Some(main), losing, lent].into_iter().flatten()
}
