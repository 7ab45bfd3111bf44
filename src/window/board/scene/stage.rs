//! The pieces, the marks, the routes and the picker of a scene.

use std::iter;

use itertools::Itertools;

use super::{Face, Style, Wardrobe};
use crate::board::Cell;
use crate::rules::Pick;
use crate::session::{Effect, EffectKind, LegalMove, Ply};
use crate::tables::Piece;
use crate::window::board::chooser::{Anchor, Offer, Picker};
use crate::window::board::health::Health;
use crate::window::board::layout::{AXIS_NAMES, Layout};
use crate::window::board::marks::Mark;
use crate::window::board::selection::{self, Selection, Spot};
use crate::window::board::state::{Arrival, BoardState, Deed, Destination, Restraint};
use crate::window::board::{pictures, status};
use crate::window::geometry::{Point, Rect};

/// What a scene is made from.
pub struct Stage<'a> {
    pub state: &'a BoardState,
    pub style: &'a Style,
    pub wardrobe: &'a Wardrobe,
    pub layout: &'a Layout,
    pub area: Rect,
}

impl Stage<'_> {
    pub fn picture(&self, piece: Piece) -> String {
        self.wardrobe.picture(piece)
    }

    /// Where a piece on a cell is drawn.
    pub fn place(&self, cell: Cell, piece: Piece) -> Rect {
        let variant = &self.state.snapshot.variant;
        match Health::of(&variant.rules, piece) {
            Some(_) => Health::room_above(self.layout.stand(cell)),
            None => pictures::place(variant, self.layout, cell, piece, &self.style.set),
        }
    }

    pub fn faces(&self, pieces: Vec<Option<Piece>>) -> Vec<Face> {
        let face = |(cell, piece): (Cell, Option<Piece>)| Face {
            piece: piece.map(|piece| self.picture(piece)),
            place: piece.map(|piece| self.place(cell, piece)).unwrap_or_default(),
            health: piece.and_then(|piece| Health::of(self.state.rules(), piece)),
            ..Face::default()
        };
        let mut faces = self.state.rules().board.cells().zip(pieces).map(face).collect_vec();
        for cell in self.wanted() {
            faces[cell.index()].is_wanted = true;
        }
        let marks =
            [self.position_marks(), self.move_marks(), self.effect_marks(), self.battle_marks()];
        for (cell, mark) in marks.concat().into_iter().sorted_by_key(|&(_, mark)| mark).unique() {
            faces[cell.index()].marks.push(mark);
        }
        self.show_changes(&mut faces);
        for (cell, piece) in self.fallen() {
            let face = &mut faces[cell.index()];
            if face.piece.is_none() {
                (face.ghost, face.place) =
                    (Some(pictures::faded(&self.picture(piece))), self.place(cell, piece));
            }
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

    /// Where the held piece can go, or else where a move can begin.
    fn wanted(&self) -> Vec<Cell> {
        match &self.state.selection {
            Selection::Holding { moves, .. } => moves.iter().filter_map(|mv| mv.target).collect(),
            Selection::FollowingUp { .. } => {
                self.picks().iter().filter_map(|it| it.0.cell()).collect()
            }
            _ => {
                let moves = self.state.legal_moves().iter();
                moves.filter_map(|mv| mv.origin.or(mv.target)).collect()
            }
        }
    }

    /// The spots that the move so far has named.
    pub fn held(&self) -> Vec<Spot> {
        match &self.state.selection {
            Selection::Idle => {
                let ends =
                    self.state.premove.iter().flat_map(|it| [Some(it.from), it.to.map(Spot::Cell)]);
                ends.flatten().collect()
            }
            Selection::Holding { from, .. } => vec![*from],
            Selection::Choosing { from, target, .. } => vec![*from, Spot::Cell(*target)],
            Selection::FollowingUp { moves } => {
                moves[0].target.map(Spot::Cell).into_iter().collect()
            }
        }
    }

    fn headings(&self) -> Vec<(Cell, Mark)> {
        let mark = |&(cell, (dx, dy)): &(Cell, (i8, i8))| {
            let degrees = f32::from(dx).atan2(f32::from(dy)).to_degrees().round() as i16;
            (cell, Mark::Heading(degrees + self.style.view.degrees()))
        };
        self.state.snapshot.variant.look.arrows.iter().map(mark).collect()
    }

    /// The last move, check and frozen pieces.
    fn position_marks(&self) -> Vec<(Cell, Mark)> {
        let (moment, rules) = (self.state.moment(), self.state.rules());
        let ends = |mv: &LegalMove| [mv.origin, mv.target].into_iter().flatten();
        let moves = moment.recent.iter().filter_map(Ply::played).filter(|mv| mv.piece.is_some());
        let newest_first =
            moves.rev().zip(iter::once(Mark::LastMove).chain(iter::repeat(Mark::EarlierMove)));
        let mut marks = newest_first
            .flat_map(|(mv, mark)| ends(mv).map(move |cell| (cell, mark)))
            .collect_vec();
        let checks = moment.game.iter().flat_map(|game| game.position().checkers(rules));
        marks.extend(checks.map(|(royal, _)| (royal, Mark::Check)));
        marks.extend(rules.board.cells().filter_map(|cell| match self.state.restraint(cell)? {
            Restraint::Frozen => Some((cell, Mark::Frozen)),
            Restraint::Held => Some((cell, Mark::Held)),
        }));
        marks
    }

    /// Where the held piece can go, or what may be picked in a follow-up.
    fn move_marks(&self) -> Vec<(Cell, Mark)> {
        let destinations = self.state.destinations.iter().flat_map(|to| {
            let is_occupied = self.state.piece_at(Spot::Cell(to.cell)).is_some();
            destination_marks(to, is_occupied).map(|mark| (to.cell, mark))
        });
        let picks = self.picks().into_iter().filter_map(|(spot, mark)| Some((spot.cell()?, mark)));
        destinations.chain(picks).collect()
    }

    /// What may be clicked for a follow-up.
    pub fn picks(&self) -> Vec<(Spot, Mark)> {
        let Selection::FollowingUp { moves } = &self.state.selection else { return Vec::new() };
        let marks = |mv: &LegalMove| {
            let puts = matches!(mv.pick, Some(Pick::Put(..)));
            selection::picked(self.state.rules(), mv).map(move |spot| match spot {
                Spot::Cell(_) if puts => (spot, Mark::Move),
                Spot::Hand(..) if puts => (spot, Mark::Meet),
                _ => (spot, Mark::Sacrifice),
            })
        };
        moves.iter().flat_map(marks).collect()
    }

    /// What the move under the pointer would do to other pieces.
    fn effect_marks(&self) -> Vec<(Cell, Mark)> {
        let mut marks = Vec::new();
        for mv in self.state.previewed() {
            for effect in mv.effects_before_follow_up() {
                let Some(cell) = effect.cell else { continue };
                match effect.kind {
                    EffectKind::Captured | EffectKind::Removed => marks.push((cell, Mark::Victim)),
                    EffectKind::Displaced(_)
                    | EffectKind::Changed(_)
                    | EffectKind::Converted(_)
                    | EffectKind::Created => marks.push((cell, Mark::Affected)),
                    EffectKind::Retired => marks.push((cell, Mark::Fallen)),
                    EffectKind::Wounded(_) | EffectKind::Healed(_) => {}
                }
            }
        }
        marks
    }

    /// On a board of three or more axes, the cell pointed at and those one step from it.
    fn neighbours(&self) -> Vec<(Cell, String)> {
        let board = &self.state.rules().board;
        let Some(Spot::Cell(centre)) = self.state.pointed.filter(|_| board.axes().len() > 2) else {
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
    pub fn routes(&self) -> Vec<Vec<Point>> {
        let board = &self.state.rules().board;
        let last =
            self.state.moment().last_move().filter(|_| self.state.selection.held().is_none());
        let Some(mv) = self.state.previewed().first().copied().or(last) else { return Vec::new() };
        let cells = mv.origin.iter().chain(&mv.route).chain(&mv.target).dedup();
        let points = cells.map(|&cell| self.layout.bounds(cell).centre()).collect_vec();
        let is_straight = points
            .windows(2)
            .map(|pair| (pair[1].x - pair[0].x, pair[1].y - pair[0].y))
            .all_equal();
        if is_straight || board.axes().len() > 2 || self.layout.canvas.is_some() {
            return Vec::new();
        }
        // A path that crosses a seam is drawn as two lines, not one across the board.
        let (whole, wraps) = (self.layout.extent(), board.axes().iter().any(|axis| axis.wraps));
        let is_joined = |a: &Point, b: &Point| {
            !wraps || (a.x - b.x).abs() <= whole.w / 2 && (a.y - b.y).abs() <= whole.h / 2
        };
        points.chunk_by(is_joined).map(<[Point]>::to_vec).collect()
    }

    pub fn picker(&self) -> Option<Picker> {
        let Selection::Choosing { from, target, options } = &self.state.selection else {
            return None;
        };
        let offer = |(moves, label): (&Vec<LegalMove>, String)| {
            let (mv, before) = (&moves[0], moves[0].piece?);
            let piece = status::arriving(mv)?;
            let is_own_end =
                |effect: &Effect| effect.kind == EffectKind::Removed && effect.cell == mv.origin;
            Some(Offer {
                label: if self.state.liking.in_english {
                    status::in_english(&label, self.state.rules())
                } else {
                    label
                },
                picture: self.picture(piece),
                state: self.state.rules().kind(piece.kind).state.clone(),
                unchanged: piece.kind == before.kind,
                perishes: mv.effects_before_follow_up().iter().any(is_own_end),
            })
        };
        let anchor = Anchor {
            square: self.layout.stand(*target),
            origin: self.layout.stand(from.cell().unwrap_or(*target)),
            bounds: self.area.inset(3, 3),
            flipped: self.style.view.is_flipped(),
            in_place: self
                .state
                .piece_at(*from)
                .filter(|_| *from == Spot::Cell(*target))
                .map(|piece| self.picture(piece)),
        };
        let offers = options.iter().zip(status::option_labels(self.state)).map(offer);
        let offers = offers.collect::<Option<_>>()?;
        Some(Picker::new(offers, anchor, self.state.option))
    }
}

/// A ring round a piece or a hit, with its warnings in the corners; else one mark in the middle.
fn destination_marks(to: &Destination, is_occupied: bool) -> impl Iterator<Item = Mark> + use<> {
    let main = match to.deed {
        Deed::Capture => Mark::Capture,
        Deed::Wound => Mark::Blow,
        Deed::Heal => Mark::Heal,
        Deed::Move if is_occupied => Mark::Meet,
        Deed::Move if to.loses => Mark::LosingMove,
        Deed::Move if to.lent => Mark::LentMove,
        Deed::Move => Mark::Move,
    };
    let losing = (to.loses && main != Mark::LosingMove).then_some(Mark::AlsoLosing);
    let lent = (to.lent && main != Mark::LentMove).then_some(Mark::AlsoLent);
    let stays = match to.arrival {
        Arrival::Repelled => Some(Mark::AlsoRepelled),
        Arrival::Stays if to.deed != Deed::Heal => Some(Mark::AlsoShot),
        _ => None,
    };
    [Some(main), losing, lent, stays].into_iter().flatten()
}
