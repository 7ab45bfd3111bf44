//! From a match's players, `--clock` and `--option` to its entrants.

use std::str::FromStr;
use std::time::Duration;

use itertools::Itertools;

use super::args::{self, Match};
use super::{Result, counted};
use crate::arena::{Computer, Contestant, Entrant};
use crate::opponent::{Clock, Engine, Level};
use crate::tables::Rules;

/// For a player that would not stop thinking by itself.
const DEFAULT_CLOCK: &str = "10+0.1";
const MAX_SECONDS: f64 = 24.0 * 60.0 * 60.0;
const MAX_HASH_MEGABYTES: usize = 4096;

/// A player as the command line names it.
#[derive(Clone, Debug)]
pub enum Contender {
    Computer(Level),
}

/// One `--option`.
#[derive(Clone, Debug)]
pub struct Setting {
    /// From 1.
    player: usize,
    name: String,
    value: String,
}

impl FromStr for Contender {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Contender, String> {
        let (kind, rest) =
            text.split_once(':').map_or((text, None), |(kind, rest)| (kind, Some(rest)));
        match (kind.to_lowercase().as_str(), rest) {
            ("computer", None) => Ok(Contender::Computer(Level::DEFAULT)),
            ("computer", Some(level)) => args::level(level).map(Contender::Computer),
            _ => Err("a player is computer:LEVEL, uci:COMMAND or xboard:COMMAND".to_owned()),
        }
    }
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Setting, &'static str> {
        let read = || {
            let (player, option) = text.split_once(':')?;
            let (name, value) = option.split_once('=').filter(|(name, _)| !name.is_empty())?;
            Some(Setting { player: player.parse().ok()?, name: name.into(), value: value.into() })
        };
        read().ok_or("give the player's number, a name and a value, as in 2:Hash=64")
    }
}

/// Reads `60` or `3+0.05`.
pub fn clock(text: &str) -> std::result::Result<Clock, &'static str> {
    let seconds = |text: &str| {
        let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
        Duration::try_from_secs_f64(seconds?).ok()
    };
    let (remaining, increment) = text.split_once('+').unwrap_or((text, "0"));
    let times = seconds(remaining).filter(|time| !time.is_zero()).zip(seconds(increment));
    let (remaining, increment) =
        times.ok_or("give seconds, above 0 and at most a day, and any increment, as in 3+0.05")?;
    Ok(Clock { remaining, increment, ..Clock::default() })
}

pub fn clock_text(clock: Clock) -> String {
    format!("{}+{}", clock.remaining.as_secs_f64(), clock.increment.as_secs_f64())
}

pub fn entrants<'a>(asked: &'a Match, rules: &'a Rules) -> Result<Vec<Entrant<'a>>> {
    let (players, sides, clocks) = (asked.players.len(), rules.sides.len(), asked.clock.len());
    if players > sides {
        return Err(format!("{players} players are too many for a game of {sides} sides").into());
    }
    if clocks > 1 && clocks != players {
        let players = counted(players, "player");
        return Err(format!("{clocks} clocks for {players}: give one, or one each").into());
    }
    if let Some(Setting { player, name, .. }) =
        asked.option.iter().find(|setting| !(1..=players).contains(&setting.player))
    {
        return Err(
            format!("option {name} is for player {player}, of players 1 to {players}").into()
        );
    }
    let entrant = |(index, contender): (usize, &'a Contender)| {
        let settings =
            asked.option.iter().filter(|setting| setting.player == index + 1).collect_vec();
        let given = asked.clock.get(index).or(asked.clock.first()).copied();
        Entrant {
            summons: Box::new(move || contender.summon(rules, &settings)),
            clock: given.or_else(|| clock(DEFAULT_CLOCK).ok().filter(|_| contender.needs_clock())),
        }
    };
    Ok(asked.players.iter().enumerate().map(entrant).collect())
}

impl Contender {
    pub fn level(&self) -> Option<Level> {
        match self {
            Contender::Computer(level) => Some(*level),
        }
    }

    fn needs_clock(&self) -> bool {
        self.level().is_none_or(|level| level == Level::HIGHEST)
    }

    fn summon(
        &self,
        rules: &Rules,
        settings: &[&Setting],
    ) -> std::result::Result<Box<dyn Contestant>, String> {
        match self {
            Contender::Computer(level) => {
                Ok(Box::new(Computer::new(engine(rules, settings)?, *level)))
            }
        }
    }
}

/// Our own engine, with its options set.
fn engine(rules: &Rules, settings: &[&Setting]) -> std::result::Result<Engine, String> {
    let mut engine = Engine::new(rules);
    for Setting { player, name, value } in settings {
        let refused = |cause: &str| format!("option {player}:{name}={value}: {cause}");
        match name.to_lowercase().as_str() {
            "threads" => {
                engine.set_threads(args::threads(value).map_err(|cause| refused(&cause))?.get());
            }
            "hash" => {
                let size =
                    value.parse().ok().filter(|size| (1..=MAX_HASH_MEGABYTES).contains(size));
                let wanted = format!("give megabytes, from 1 to {MAX_HASH_MEGABYTES}");
                engine.set_hash_megabytes(size.ok_or_else(|| refused(&wanted))?);
            }
            _ => return Err(refused("the computer's options are Hash and Threads")),
        }
    }
    Ok(engine)
}
