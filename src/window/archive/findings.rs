//! What the stored games played from a position.

use super::contenders;
use crate::archive::{self, Continuation};
use crate::session::{Game, ListedGame, Session};

const GAMES_SHOWN: usize = 50;

/// What the archive holds about a position.
pub struct Findings {
    /// The names of the sides, in order.
    pub sides: Vec<String>,
    pub games: usize,
    pub moves: Vec<Continuation>,
    /// The latest games that reached it, each with the plies that it took.
    pub latest: Vec<(ListedGame, usize)>,
}

pub fn find(session: &Session, game: &Game) -> Result<Findings, Box<dyn std::error::Error>> {
    let explored = archive::explore(session.store(), game)?;
    let mut latest = Vec::new();
    for &(id, plies) in explored.visits.iter().rev().take(GAMES_SHOWN) {
        latest.extend(session.listed(&[id])?.pop().map(|game| (game, plies)));
    }
    let sides = contenders(game.rules());
    Ok(Findings { sides, games: explored.games, moves: explored.moves, latest })
}
