//! The interface that other programs are offered. It speaks in names, as the commands do.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::opponent::{self, Level, Limits};
use crate::rules::{self, Setup};
use crate::variant::{self, Variant};
use crate::{notation, session};

/// Why a game, a position, a move or a level was refused, in a player's words, which may improve
/// from one version to the next.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn error(cause: impl Display) -> Error {
    Error(cause.to_string())
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The winning side's name. A draw has none.
    pub winner: Option<String>,
    /// Such as `checkmate` or `repetition`.
    pub termination: String,
}

/// The names of the built-in games.
///
/// ```
/// assert!(rankfile::variants().contains(&"ultima".to_owned()));
/// ```
pub fn variants() -> Vec<String> {
    variant::built_in().into_iter().map(|listing| listing.name).collect()
}

/// A game in memory, which touches no database.
///
/// ```
/// let mut game = rankfile::Game::new("chess")?;
/// for text in ["f3", "e5", "g2g4", "Qh4"] {
///     game.play(text)?;
/// }
/// assert_eq!(game.outcome().unwrap().winner.as_deref(), Some("Black"));
/// assert!(game.undo());
/// assert!(game.legal_moves().contains(&"d8h4".to_owned()));
/// # Ok::<(), rankfile::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(session::Game);

impl Game {
    /// Starts a built-in game by its name, or a game file by its path.
    pub fn new(variant: &str) -> Result<Game, Error> {
        Game::set_up(variant, |variant| Ok(variant.start.clone()))
    }

    /// Starts a game from a position.
    ///
    /// ```
    /// let game = rankfile::Game::from_fen("chess", "4k3/8/8/8/8/8/8/4K2R w K -")?;
    /// assert_eq!(game.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// # Ok::<(), rankfile::Error>(())
    /// ```
    pub fn from_fen(variant: &str, fen: &str) -> Result<Game, Error> {
        Game::set_up(variant, |variant| notation::read_fen(&variant.rules, fen).map_err(error))
    }

    fn set_up(name: &str, setup: impl Fn(&Variant) -> Result<Setup, Error>) -> Result<Game, Error> {
        let variant = Variant::load(name).map_err(error)?;
        let setup = setup(&variant)?;
        session::Game::new(Arc::new(variant), &setup).map(Game).map_err(error)
    }

    /// The position as FEN, which restores it exactly.
    pub fn fen(&self) -> String {
        self.0.fen()
    }

    /// The name of the side whose turn it is.
    ///
    /// ```
    /// assert_eq!(rankfile::Game::new("shogi")?.side_to_move(), "Sente");
    /// # Ok::<(), rankfile::Error>(())
    /// ```
    pub fn side_to_move(&self) -> &str {
        &self.0.rules().side(self.0.position().side_to_move()).name
    }

    /// The legal moves in coordinates. A finished game has none.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().into_iter().map(|legal| legal.name).collect()
    }

    /// Plays a move given in coordinates or SAN. A refused move changes nothing.
    ///
    /// ```
    /// let mut game = rankfile::Game::new("chess")?;
    /// assert!(game.play("e2e5").unwrap_err().to_string().contains("illegal"));
    /// assert_eq!(game.legal_moves().len(), 20);
    /// # Ok::<(), rankfile::Error>(())
    /// ```
    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        self.0.play(self.0.find(text).map_err(error)?);
        Ok(())
    }

    /// Takes back one ply, if there is one.
    pub fn undo(&mut self) -> bool {
        self.0.undo().is_some()
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let outcome = self.0.outcome()?;
        let winner = outcome.winner.map(|side| self.0.rules().side(side).name.clone());
        Some(Outcome { winner, termination: outcome.termination })
    }

    /// The move, in coordinates, that the computer would play at a level from 1 to 10.
    /// Below level 10, in one version of this crate, the same seed gives the same move.
    ///
    /// ```
    /// let game = rankfile::Game::from_fen("chess", "7k/8/6K1/8/8/8/8/R7 w")?;
    /// assert_eq!(game.computer_move(5, 1)?, "a1a8");
    /// # Ok::<(), rankfile::Error>(())
    /// ```
    pub fn computer_move(&self, level: u8, seed: u64) -> Result<String, Error> {
        let level = Level::new(level).ok_or_else(|| error("the levels are 1 to 10"))?;
        let limits = Limits { level, seed: Some(seed), ..Limits::default() };
        let choose = || {
            opponent::choose(self.0.rules(), self.0.position(), &limits, &AtomicBool::new(false))
        };
        let choice = self.0.outcome().is_none().then(choose).flatten();
        Ok(self.0.describe(choice.ok_or_else(|| error("the game is over"))?.mv).name)
    }

    /// How many sequences of `depth` legal moves there are from here.
    ///
    /// ```
    /// assert_eq!(rankfile::Game::new("shogi")?.perft(2), 900);
    /// # Ok::<(), rankfile::Error>(())
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        rules::perft(self.0.rules(), &mut self.0.position().clone(), depth.into())
    }
}
