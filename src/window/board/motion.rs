//! How the board gets from one position to the next: which pieces glide, and what is heard.
//!
//! The board state is never behind. Only the drawing is, so a click in mid-glide meets the true position.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::selection::{self, Spot};
use super::sound::{Sound, Speaker};
use super::state::{BoardState, Deed, Standing};
use crate::board::{Board, Cell};
use crate::session::{EffectKind, GameId, LegalMove};
use crate::tables::{Piece, Rules};
use crate::variant::Variant;

const GLIDE_TIME: Duration = Duration::from_millis(180);

/// A move and the reply to it are shown in turn. More would only hold the board back.
const MOST_GLIDES: usize = 2;

/// By cell.
type Pieces = Vec<Option<Piece>>;

/// One change of position.
pub struct Glide {
    /// The pieces that stand still meanwhile, those about to be taken among them.
    pub standing: Pieces,
    pub journeys: Vec<Journey>,
    /// Heard when they land.
    sound: Option<Sound>,
}

pub struct Journey {
    pub piece: Piece,
    pub from: Spot,
    /// The cells passed on the way.
    pub via: Vec<Cell>,
    pub to: Cell,
}

#[derive(Default)]
pub struct Motion {
    pub speaker: Speaker,
    /// The piece of the move that is being played has been put in its place by hand.
    pub is_placed: bool,
    pub is_still: bool,
    pub is_silent: bool,
    seen: Option<Sight>,
    /// The first is under way, since `began`.
    glides: VecDeque<Glide>,
    began: Option<Instant>,
}

/// What a board state showed.
struct Sight {
    game: GameId,
    variant: Arc<Variant>,
    plies: usize,
    pieces: Pieces,
    /// Known only of the game in play.
    is_over: Option<bool>,
}

impl Motion {
    /// Takes note of whatever has changed on the board state.
    pub fn follow(&mut self, state: &BoardState) {
        let Some(old) = self.seen.replace(Sight::of(state)).filter(|old| old.is_of_game(state))
        else {
            (self.glides, self.began) = Default::default();
            return;
        };
        let Some(mut glide) = old.glide_to(state, self.is_placed) else { return };
        self.is_placed = false;
        glide.sound.take_if(|_| self.is_silent);
        if self.is_still {
            glide.journeys.clear();
        }
        if self.glides.len() == MOST_GLIDES {
            self.land();
        }
        self.glides.push_back(glide);
        self.take_off();
    }

    pub fn glide(&self) -> Option<&Glide> {
        self.glides.front()
    }

    /// How far the pieces have come, from 0 to 1. They start and stop gently.
    pub fn progress(&self) -> f32 {
        let time = self.began.map_or(0.0, |began| began.elapsed().div_duration_f32(GLIDE_TIME));
        if time < 1.0 { time * time * (3.0 - 2.0 * time) } else { 1.0 }
    }

    /// Ends the glide that is under way, and begins the next.
    pub fn land(&mut self) {
        if let Some(sound) = self.glides.pop_front().and_then(|glide| glide.sound) {
            self.speaker.play(sound);
        }
        self.began = None;
        self.take_off();
    }

    pub fn land_all(&mut self) {
        while self.glide().is_some() {
            self.land();
        }
    }

    fn take_off(&mut self) {
        match self.glide() {
            Some(glide) if glide.journeys.is_empty() => self.land(),
            Some(_) => self.began = self.began.or(Some(Instant::now())),
            None => {}
        }
    }
}

impl Sight {
    fn of(state: &BoardState) -> Sight {
        Sight {
            game: state.snapshot.id,
            variant: Arc::clone(&state.snapshot.variant),
            plies: state.plies_shown(),
            pieces: state.moment().setup.cells.clone(),
            is_over: is_over(state),
        }
    }

    fn is_of_game(&self, state: &BoardState) -> bool {
        self.game == state.snapshot.id && Arc::ptr_eq(&self.variant, &state.snapshot.variant)
    }

    /// `None` if nothing has changed.
    fn glide_to(self, state: &BoardState, is_placed: bool) -> Option<Glide> {
        let (plies, pieces) = (state.plies_shown(), &state.moment().setup.cells);
        let has_ended = (self.is_over, is_over(state)) == (Some(false), Some(true));
        if plies == self.plies && *pieces == self.pieces && !has_ended {
            return None;
        }
        let played = state.moment().last_move().filter(|_| plies > self.plies);
        let mut standing = self.pieces;
        let mut journeys = match played.filter(|_| plies == self.plies + 1) {
            Some(mv) => journeys_of(state.rules(), mv),
            None => journeys_between(&state.rules().board, &standing, pieces),
        };
        // A script may drop pieces that come from no tray.
        journeys.retain(|journey| journey.from.cell().is_some() || state.rules().hands.is_some());
        for from in journeys.iter().filter_map(|journey| journey.from.cell()) {
            standing[from.index()] = None;
        }
        if let Some(mover) =
            played.and_then(|mv| selection::source(state.rules(), mv)).filter(|_| is_placed)
        {
            for placed in journeys.extract_if(.., |journey| journey.from == mover) {
                standing[placed.to.index()] = Some(placed.piece);
            }
        }
        let sound = if has_ended { Some(Sound::End) } else { played.and_then(sound_of) };
        Some(Glide { standing, journeys, sound })
    }
}

fn is_over(state: &BoardState) -> Option<bool> {
    (state.standing == Standing::InPlay).then(|| state.snapshot.outcome().is_some())
}

/// A pass is silent.
fn sound_of(mv: &LegalMove) -> Option<Sound> {
    mv.piece.map(|_| if Deed::of(mv) >= Deed::Wound { Sound::Capture } else { Sound::Move })
}

/// The mover's, and those of the pieces that it castles with, swaps with or pushes.
fn journeys_of(rules: &Rules, mv: &LegalMove) -> Vec<Journey> {
    let own = || {
        let (from, to) = (selection::source(rules, mv)?, mv.destination.or(mv.target)?);
        let via = mv.route.iter().copied().take_while(|&cell| cell != to).collect();
        Some(Journey { piece: mv.piece?, from, via, to })
    };
    let displaced = mv.effects.iter().filter_map(|effect| {
        let EffectKind::Displaced(to) = effect.kind else { return None };
        Some(Journey { piece: effect.piece, from: Spot::Cell(effect.cell?), via: Vec::new(), to })
    });
    let journeys = own().into_iter().chain(displaced);
    journeys.filter(|journey| journey.from != Spot::Cell(journey.to)).collect()
}

/// Where no one move tells, as after an undo or an edit: each piece that has appeared comes from the
/// nearest cell that its like has left.
fn journeys_between(board: &Board, old: &Pieces, new: &Pieces) -> Vec<Journey> {
    let like = |piece: Option<Piece>| piece.map(|piece| (piece.side, piece.kind));
    let changed = board.cells().filter(|cell| like(old[cell.index()]) != like(new[cell.index()]));
    let changed = changed.collect_vec();
    let mut left = changed.clone();
    let journey = |&to: &Cell| {
        let piece = new[to.index()]?;
        let distance = |&(_, &from): &(usize, &Cell)| {
            let [from, to] = [from, to].map(|cell| board.place(cell));
            from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
        };
        let is_like = |(_, from): &(usize, &Cell)| like(old[from.index()]) == like(Some(piece));
        let (nearest, _) = left.iter().enumerate().filter(is_like).min_by_key(distance)?;
        Some(Journey { piece, from: Spot::Cell(left.swap_remove(nearest)), via: Vec::new(), to })
    };
    changed.iter().filter_map(journey).collect()
}
