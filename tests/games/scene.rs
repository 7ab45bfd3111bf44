//! A position of a built-in game, and assertions about it that chain.
//!
//! Lists are words between spaces, in any order. A piece is its FEN symbol and its square, as in
//! `Ke1`, `ke8`, `(B:free)c1` or `(R.P^1)e5`, and `[Nq]` is the hands. Moves go by their exact
//! coordinate names.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use rankfile::internal::board::{Cell, Side};
use rankfile::internal::notation::{read_fen, read_piece, write_fen};
use rankfile::internal::rules::{Outcome, Setup};
use rankfile::internal::session::{EffectKind, Game, LegalMove};
use rankfile::internal::tables::Rules;
use rankfile::internal::variant::Variant;

pub const WHITE: Side = Side::FIRST;
pub const BLACK: Side = Side::SECOND;
pub const RED: Side = Side::new(2);

pub const BATTLES: [&str; 6] =
    ["druids", "four-crowns", "hex-wars", "legion", "mercenaries", "spies"];

#[derive(Clone)]
pub struct Scene {
    pub game: Game,
}

/// A built-in game, compiled once for all the tests.
pub fn load(name: &str) -> Arc<Variant> {
    static LOADED: Mutex<BTreeMap<String, Arc<Variant>>> = Mutex::new(BTreeMap::new());
    let known = LOADED.lock().unwrap().get(name).cloned();
    known.unwrap_or_else(|| {
        let variant = Arc::new(Variant::load(name).unwrap());
        LOADED.lock().unwrap().insert(name.to_owned(), Arc::clone(&variant));
        variant
    })
}

pub fn start(name: &str) -> Scene {
    let variant = load(name);
    Scene::new(&variant, &variant.start)
}

#[track_caller]
pub fn from_fen(name: &str, fen: &str) -> Scene {
    let variant = load(name);
    Scene::new(&variant, &read_fen(&variant.rules, fen).unwrap())
}

/// `state` is the fields of a FEN after the board, from `w` alone to `b KQ - 99 2 last=W:e4`.
#[track_caller]
pub fn set_up(name: &str, pieces: &str, state: &str) -> Scene {
    from_fen(name, &format!("{} {state}", board_field(&load(name).rules, pieces)))
}

/// The first field of a FEN.
#[track_caller]
fn board_field(rules: &Rules, pieces: &str) -> String {
    let (hands, placed): (Vec<_>, Vec<_>) =
        pieces.split_whitespace().partition(|word| word.starts_with('['));
    let mut setup = Setup::empty(rules);
    for word in placed {
        let (symbol, square) = word.split_at(word.rfind(char::is_alphabetic).unwrap());
        let piece = read_piece(&rules.kinds, rules.sides.len(), symbol.trim_matches(['(', ')']));
        let cell = &mut setup.cells[rules.board.cell(square).expect(word).index()];
        assert!(cell.replace(piece.expect(word)).is_none(), "two pieces on {square}");
    }
    let fen = write_fen(rules, &setup);
    fen.split(' ').next().unwrap().replace("[]", hands.first().unwrap_or(&"[]"))
}

#[track_caller]
fn assert_same<'a>(found: impl Iterator<Item = &'a str>, expected: &str) {
    assert_eq!(found.sorted().join(" "), expected.split_whitespace().sorted().join(" "));
}

impl Scene {
    #[track_caller]
    pub fn new(variant: &Arc<Variant>, setup: &Setup) -> Scene {
        Scene { game: Game::new(Arc::clone(variant), setup).unwrap() }
    }

    /// The position as it comes back from its FEN, without the moves that led to it.
    pub fn restored(&self) -> Scene {
        Scene::new(self.game.variant(), &read_fen(self.game.rules(), &self.game.fen()).unwrap())
    }

    #[track_caller]
    pub fn after(&self, moves: &str) -> Scene {
        let mut next = self.clone();
        for name in moves.split_whitespace() {
            let mv = next.named(name).mv;
            next.game.play(mv);
        }
        next
    }

    #[track_caller]
    pub fn named(&self, name: &str) -> LegalMove {
        let mv = self.game.find(name).unwrap_or_else(|error| panic!("{error}"));
        let legal = self.game.describe(mv);
        assert_eq!(legal.name, name);
        legal
    }

    pub fn moves_from(&self, origin: &str) -> Vec<LegalMove> {
        let origin = Some(self.game.rules().board.cell(origin).unwrap());
        self.game.legal_moves().into_iter().filter(|legal| legal.origin == origin).collect()
    }

    /// The moves named `stem`, with or without a suffix: `e7e8` finds `e7e8q`, but `a1a1` not `a1a10`.
    fn variations(&self, stem: &str) -> Vec<String> {
        let names = self.game.legal_moves().into_iter().map(|legal| legal.name);
        let is_suffix = |rest: &str| !rest.starts_with(|c: char| c.is_ascii_digit());
        names.filter(|name| name.strip_prefix(stem).is_some_and(is_suffix)).collect()
    }

    fn square(&self, cell: Cell) -> &str {
        self.game.rules().board.name(cell)
    }

    #[track_caller]
    pub fn allows(&self, moves: &str) -> &Scene {
        for name in moves.split_whitespace() {
            self.named(name);
        }
        self
    }

    /// The game goes on, and these moves are not legal with any suffix.
    #[track_caller]
    pub fn forbids(&self, moves: &str) -> &Scene {
        for stem in moves.split_whitespace() {
            self.offers(stem, "");
        }
        self
    }

    #[track_caller]
    pub fn allows_only(&self, moves: &str) -> &Scene {
        assert_same(self.game.legal_moves().iter().map(|legal| legal.name.as_str()), moves);
        self
    }

    /// These are all the moves between two squares.
    #[track_caller]
    pub fn offers(&self, stem: &str, moves: &str) -> &Scene {
        assert_same(self.goes_on().variations(stem).iter().map(String::as_str), moves);
        self
    }

    /// These are all the squares that the mover's piece may aim at.
    #[track_caller]
    pub fn reaches(&self, origin: &str, squares: &str) -> &Scene {
        let (position, cell) = (self.game.position(), self.game.rules().board.cell(origin));
        assert_eq!(position.piece_at(cell.unwrap()).unwrap().side, position.side_to_move());
        let targets = self.goes_on().moves_from(origin).into_iter().flat_map(|legal| legal.target);
        assert_same(targets.unique().map(|cell| self.square(cell)), squares);
        self
    }

    #[track_caller]
    pub fn takes(&self, name: &str, squares: &str) -> &Scene {
        let effects = self.named(name).effects.into_iter();
        let victims = effects.filter(|effect| effect.kind == EffectKind::Captured);
        assert_same(victims.map(|victim| self.square(victim.cell.unwrap())), squares);
        self
    }

    /// This is all that a move does to others: `e5-2` wounds, `e5+2` heals and `e5x` removes.
    #[track_caller]
    pub fn deals(&self, name: &str, changes: &str) -> &Scene {
        let landing = self.game.position().landing(self.game.rules(), self.named(name).mv).unwrap();
        let removed = landing.victims.iter().map(|&cell| format!("{}x", self.square(cell)));
        let wounded =
            landing.wounds.iter().map(|&(cell, change)| format!("{}{change:+}", self.square(cell)));
        assert_same(removed.chain(wounded).collect_vec().iter().map(String::as_str), changes);
        self
    }

    #[track_caller]
    pub fn is_turn_of(&self, side: Side) -> &Scene {
        assert_eq!(self.goes_on().game.position().side_to_move(), side);
        self
    }

    /// These are all the pieces on the board and in the hands.
    #[track_caller]
    pub fn shows(&self, pieces: &str) -> &Scene {
        let expected = board_field(self.game.rules(), pieces);
        assert_eq!(self.game.fen().split(' ').next().unwrap(), expected);
        self
    }

    /// How many plies count towards the move limit.
    #[track_caller]
    pub fn has_clock(&self, plies: u32) -> &Scene {
        assert_eq!(self.game.position().state().quiet_plies, plies);
        self
    }

    #[track_caller]
    pub fn is_check(&self) -> &Scene {
        assert_ne!(self.game.position().checkers(self.game.rules()), []);
        self
    }

    #[track_caller]
    pub fn is_not_check(&self) -> &Scene {
        assert_eq!(self.game.position().checkers(self.game.rules()), []);
        self
    }

    #[track_caller]
    pub fn goes_on(&self) -> &Scene {
        assert_eq!(self.game.outcome(), None);
        self
    }

    #[track_caller]
    pub fn is_won(&self, winner: Side, termination: &str) {
        self.has_ended(Some(winner), termination);
    }

    #[track_caller]
    pub fn is_drawn(&self, termination: &str) {
        self.has_ended(None, termination);
    }

    #[track_caller]
    fn has_ended(&self, winner: Option<Side>, termination: &str) {
        assert_eq!(self.game.outcome(), Some(Outcome { winner, termination: termination.into() }));
        self.allows_only("");
    }
}
