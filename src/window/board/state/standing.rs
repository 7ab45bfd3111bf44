//! What a board state holds: the game in play, or something that is only looked at.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::BoardState;
use crate::session::{Review, Revision, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    InPlay,
    /// Another game of the file's. A move made in it begins a line.
    Stored,
    /// A game's first plies, then moves that are not stored anywhere.
    Line,
}

/// Tells what a board state holds from all that any board state has held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edition(u64);

/// The position that advice is about: a revision of a game at some board state, and the plies on show.
#[derive(Clone, Copy, PartialEq)]
pub struct Subject {
    pub revision: Revision,
    pub seating: Edition,
    pub plies: usize,
}

impl Edition {
    pub(super) fn next() -> Edition {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Edition(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

impl BoardState {
    pub fn with_standing(mut self, standing: Standing) -> BoardState {
        self.standing = standing;
        self.study();
        self
    }

    /// A board state for a line from this one's game.
    pub fn of_line(&self, line: Snapshot) -> BoardState {
        let state = BoardState::new(Arc::new(line), Arc::clone(&self.values));
        BoardState { in_english: self.in_english, ..state }.with_standing(Standing::Line)
    }

    /// Takes a stored game as it now stands. The ply on show stays, and so does a piece in hand.
    pub fn correct(&mut self, game: Arc<Snapshot>) {
        let plies = self.plies_shown().min(game.log.len());
        let is_as_shown = game.moment(plies).is_some_and(|it| it.setup == self.moment().setup);
        // A new edition would scroll the notes that are being read.
        if !is_as_shown || !read_alike(&self.snapshot, &game, plies) {
            self.edition = Edition::next();
        }
        self.snapshot = game;
        if !is_as_shown {
            self.seating = Edition::next();
            self.look_at(plies);
        }
    }

    pub fn edition(&self) -> Edition {
        self.edition
    }

    pub fn set_review(&mut self, review: &Arc<Review>) {
        if self.review != *review {
            (self.review, self.edition) = (Arc::clone(review), Edition::next());
            self.study();
        }
    }

    /// Works out what follows from the position on show.
    pub(super) fn study(&mut self) {
        let to_try = self.game().filter(|_| self.standing != Standing::InPlay);
        self.moves_to_try = to_try.map(|game| game.legal_moves()).unwrap_or_default();
        let review = self.review.of(self.plies_shown() + 1);
        let mistake = review.filter(|review| review.judgement.is_some() && self.is_looking_back());
        self.better = mistake.zip(self.game()).and_then(|(review, game)| {
            game.describe_if_legal(game.find_playing_on(&review.best_move).ok()?)
        });
    }
}

/// Whether the panes would say the same of two readings of a game, with so many plies on show.
fn read_alike(one: &Snapshot, other: &Snapshot, plies: usize) -> bool {
    fn words(game: &Snapshot, plies: usize) -> impl PartialEq {
        let log: Vec<_> = game.log.iter().map(|ply| (ply.text(), &ply.notes.remarks)).collect();
        (&game.players, &game.tags, &game.preface, log, game.status(), game.opening_at(plies))
    }
    words(one, plies) == words(other, plies)
}
