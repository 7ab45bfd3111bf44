//! What a board state holds: the game in play, or something that is only looked at.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::BoardState;
use crate::board::Cell;
use crate::session::{Annotation, NodeId, Review, Revision, Snapshot, Tree};
use crate::window::input::Command;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    InPlay,
    /// Another game of the file's.
    Stored,
    /// A position to practise in. What is played there is stored nowhere.
    Practice,
}

/// How the person likes things told.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Liking {
    /// Whether pieces are called by their English names, where they have others.
    pub in_english: bool,
    /// Whether moves are written as the game's own players write them.
    pub is_traditional: bool,
    pub shows_danger: bool,
    /// The set of pieces that a newcomer is to be told of.
    pub easier_set: Option<EasierSet>,
}

/// A set of pieces that needs no reading of characters, and what it shows in their place.
pub type EasierSet = (&'static str, &'static str);

/// What is asked in practice, or how the answer went.
#[derive(Clone)]
pub struct Coaching {
    pub headline: String,
    pub words: String,
    pub is_wrong: bool,
    pub offers: Vec<(String, Command)>,
    /// Cells that the words speak of.
    pub rings: Vec<Cell>,
    /// Whether the answer is still to be found, so that nothing may give it away.
    pub is_open: bool,
}

/// Tells what a board state holds from all that any board state has held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edition(u64);

/// The position that advice is about: a revision of a game at some board state, and a node of its tree.
#[derive(Clone, Copy, PartialEq)]
pub struct Subject {
    pub revision: Revision,
    pub seating: Edition,
    pub node: NodeId,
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

    /// Takes a stored game as it now stands. The position on show stays if it can, and so does a piece
    /// in hand.
    pub fn correct(&mut self, game: Arc<Snapshot>) {
        let (tree, path) = (Tree::of(&game), self.path());
        // A new edition would scroll the moves that are being read.
        if !read_alike(&self.snapshot, &game, self.plies_of_the_game()) {
            self.edition = Edition::next();
        }
        self.snapshot = game;
        if !tree.reads_as(&self.tree) {
            self.set_tree(tree);
            self.follow_path(&path);
        }
    }

    /// In practice, shows some moves from the position on show. With none legal, nothing changes.
    pub fn try_line(&mut self, moves: Vec<String>) {
        let mut tree = Tree::clone(&self.tree);
        if let Ok(first) = tree.annotate(&Annotation::Line(self.path(), moves), true) {
            self.set_tree(tree);
            self.go_to(first);
        }
    }

    /// The cursor is left to be set.
    fn set_tree(&mut self, tree: Tree) {
        (self.tree, self.shown.0) = (Arc::new(tree), Tree::START);
        (self.seating, self.edition) = (Edition::next(), Edition::next());
        (self.hint, self.analysis) = (None, None);
        self.name_moves();
    }

    pub fn set_liking(&mut self, liking: Liking) {
        if std::mem::replace(&mut self.liking, liking).is_traditional != liking.is_traditional {
            self.edition = Edition::next();
            self.name_moves();
        }
    }

    fn name_moves(&mut self) {
        let (rules, mut names) = (self.rules(), HashMap::new());
        let tradition = self.snapshot.variant.look.coordinates.tradition();
        if let Some(tradition) = tradition.filter(|_| self.liking.is_traditional) {
            self.tree.visit(|node, position, mv| {
                names.extend(tradition.write(rules, position, mv).map(|name| (node, name)))
            });
        }
        self.names = Arc::new(names);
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
        let to_try = self.game().filter(|_| !self.is_live());
        self.moves_to_try = to_try.map(|game| game.moves_playing_on()).unwrap_or_default();
        let review = self.logged_ply().and_then(|ply| self.review.of(ply + 1));
        let mistake = review.filter(|review| review.judgement.is_some() && self.is_looking_back());
        self.better = mistake.zip(self.game()).and_then(|(review, game)| {
            game.describe_if_legal(game.find_playing_on(&review.best_move).ok()?)
        });
    }
}

/// Whether the panes would say the same of two readings of a game as a whole, with so many plies on show.
fn read_alike(one: &Snapshot, other: &Snapshot, plies: usize) -> bool {
    fn words(game: &Snapshot, plies: usize) -> impl PartialEq {
        (&game.players, &game.tags, game.status(), game.opening_at(plies))
    }
    words(one, plies) == words(other, plies)
}
