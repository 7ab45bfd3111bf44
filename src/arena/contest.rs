//! A match: who sits where in each game, and from which opening.

use std::num::NonZeroUsize;
use std::sync::Arc;

use itertools::Itertools;

use super::opening::opening;
use super::referee::{Referee, Rulings};
use super::{Record, Sprt, Standing, seed_for};
use crate::board::Side;
use crate::opponent::{Clock, Engine};
use crate::rules::{Move, Problems, Setup};
use crate::session::{Contestant, Forfeit, Game, fresh_start};
use crate::variant::Variant;
use crate::workers;

/// Makes a contestant. Each seat on each thread has one of its own, kept from game to game.
pub type Summons<'a> = Box<dyn Fn() -> Result<Box<dyn Contestant>, String> + Sync + 'a>;

/// One of a match's players.
pub struct Entrant<'a> {
    pub summons: Summons<'a>,
    /// What it starts each game with. Unequal clocks give time odds.
    pub clock: Option<Clock>,
}

/// The players move on one seat with each game, and an opening lasts until they have gone round.
pub struct Match<'a> {
    pub variant: Arc<Variant>,
    pub openings: Openings,
    /// At least one, and no more than there are sides. The last takes any seats left over.
    pub entrants: Vec<Entrant<'a>>,
    pub games: u32,
    /// Of the first entrant's lead. It ends the match as soon as it has its answer.
    pub test: Option<Sprt>,
    pub rulings: Rulings,
    pub seed: u64,
    /// How many games go on at once.
    pub threads: NonZeroUsize,
}

/// How a match's games begin.
pub enum Openings {
    /// So many fair plies, from a position or else from the game's own start.
    Random { start: Option<Setup>, plies: u32 },
    /// Each of these starts with its moves in turn, of which there is at least one.
    Listed(Vec<(Setup, Vec<Move>)>),
}

/// One game of a match.
#[derive(Clone, Debug)]
pub struct Bout {
    /// From 1.
    pub number: u32,
    /// By side, as far as there are players: the index of its entrant.
    pub seating: Vec<usize>,
    /// By entrant.
    pub names: Vec<String>,
    pub record: Record,
}

/// Why a match cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("the start position cannot be played: {0}")]
    Unplayable(#[from] Problems),
    #[error("{0}")]
    Entrant(String),
}

impl Match<'_> {
    /// Plays the games, showing `keep` each as it ends with the standings so far, by entrant.
    pub fn play<E: From<Halt>>(
        &self,
        mut keep: impl FnMut(&Bout, &[Standing]) -> Result<(), E>,
    ) -> Result<Vec<Standing>, E> {
        let worker = || {
            let (mut contestants, mut judge) = (Vec::new(), Engine::new(&self.variant.rules));
            move |number| Some(self.play_game(number, &mut contestants, &mut judge))
        };
        let mut standings = vec![Standing::default(); self.entrants.len()];
        // The games end early with no error once the test has its answer.
        let played = workers::share(self.games, self.threads, worker, |bout| {
            let bout = bout.map_err(|halt| Some(halt.into()))?;
            for (entrant, standing) in standings.iter_mut().enumerate() {
                let scorers = &bout.record.scorers;
                let own = scorers.iter().filter(|side| bout.seating[side.index()] == entrant);
                standing.add(own.count(), scorers.len(), bout.record.outcome.winner.is_some());
            }
            keep(&bout, &standings)?;
            let has_gone_round = standings[0].games().is_multiple_of(bout.seating.len() as u32);
            let verdict = self.test.and_then(|test| test.verdict(&standings[0]));
            if has_gone_round && verdict.is_some() { Err(None) } else { Ok(()) }
        });
        played.err().flatten().map_or(Ok(standings), Err)
    }

    /// The start of a lap's games, and the moves that open them.
    fn opening(&self, lap: u32, judge: &mut Engine) -> Result<(Game, Vec<Move>), Halt> {
        let game = |start: &Setup| Game::new(self.variant.clone(), start);
        match &self.openings {
            Openings::Listed(openings) => {
                let (start, moves) = &openings[lap as usize % openings.len()];
                Ok((game(start)?, moves.clone()))
            }
            Openings::Random { start, plies } => {
                let seed = seed_for(!self.seed, lap);
                let game =
                    game(&start.clone().unwrap_or_else(|| fresh_start(&self.variant, Some(seed))))?;
                let moves = opening(game.rules(), judge, game.position(), *plies, seed);
                Ok((game, moves))
            }
        }
    }

    /// `contestants` are in the first game's order of seats, and summoned if they are not yet there.
    /// `judge` weighs the openings.
    fn play_game(
        &self,
        number: u32,
        contestants: &mut Vec<Box<dyn Contestant>>,
        judge: &mut Engine,
    ) -> Result<Bout, Halt> {
        let sides = self.variant.rules.players().count();
        let mut seating = (0..sides).map(|seat| seat.min(self.entrants.len() - 1)).collect_vec();
        if contestants.is_empty() {
            let summoned = seating.iter().map(|&entrant| (self.entrants[entrant].summons)());
            *contestants = summoned.try_collect().map_err(Halt::Entrant)?;
        }
        let names =
            told_apart(contestants[..self.entrants.len()].iter().map(|c| c.name()).collect());
        let mut seats = contestants.iter_mut().map(|seat| &mut **seat as _).collect_vec();
        let (lap, shift) = ((number - 1) / sides as u32, (number - 1) as usize % sides);
        seats.rotate_right(shift);
        seating.rotate_right(shift);

        let (game, opening) = self.opening(lap, judge)?;
        let clocks = seating.iter().map(|&entrant| self.entrants[entrant].clock).collect();
        let referee = Referee::new(game, &opening, clocks, self.rulings);
        let record = referee.run(&mut seats, seed_for(self.seed, number));

        let bout = Bout { number, seating, names, record };
        match &bout.record.forfeit {
            Some((side, unable @ Forfeit::Unable(_))) => {
                Err(Halt::Entrant(format!("{} {unable}", bout.name(*side))))
            }
            _ => Ok(bout),
        }
    }
}

impl Bout {
    /// Who had a side.
    pub fn name(&self, side: Side) -> &str {
        &self.names[self.seating[side.index()]]
    }
}

/// Players of one name get their numbers after it.
fn told_apart(names: Vec<String>) -> Vec<String> {
    let counts = names.iter().counts();
    let numbered = |(number, name): (usize, &String)| match counts[name] {
        1 => name.clone(),
        _ => format!("{name} #{number}"),
    };
    (1..).zip(&names).map(numbered).collect()
}
