//! From a match's players, `--clock` and `--option` to its entrants.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::args::{self, Match};
use super::{Result, counted};
use crate::arena::{Computer, Entrant};
use crate::opponent::{Clock, Engine, Level, Network, Weights};
use crate::protocol::{self, Protocol};
use crate::session::Contestant;
use crate::tables::Rules;

/// For a player that would not stop thinking by itself.
const DEFAULT_CLOCK: &str = "10+0.1";
const MAX_SECONDS: f64 = 24.0 * 60.0 * 60.0;
const MAX_WEIGHTS_BYTES: u64 = 64 << 20;

/// A player as the command line names it.
#[derive(Clone, Debug)]
pub enum Contender {
    Computer(Level),
    /// An engine, by the command that starts it.
    Outside(Protocol, String),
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
            ("uci", Some(command)) => Ok(Contender::Outside(Protocol::Uci, command.into())),
            ("usi", Some(command)) => Ok(Contender::Outside(Protocol::Usi, command.into())),
            ("xboard", Some(command)) => Ok(Contender::Outside(Protocol::Xboard, command.into())),
            _ => {
                Err("a player is computer:LEVEL, uci:COMMAND, usi:COMMAND or xboard:COMMAND"
                    .to_owned())
            }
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

/// To the millisecond, as the tables hold it.
fn seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

pub fn duration(text: &str) -> std::result::Result<Duration, &'static str> {
    seconds(text).ok_or("give seconds, at most a day, as in 0.5")
}

/// Reads `60` or `3+0.05`.
pub fn clock(text: &str) -> std::result::Result<Clock, &'static str> {
    let (remaining, increment) = text.split_once('+').unwrap_or((text, "0"));
    let times = seconds(remaining).filter(|time| !time.is_zero()).zip(seconds(increment));
    let (remaining, increment) =
        times.ok_or("give seconds, above 0 and at most a day, and any increment, as in 3+0.05")?;
    Ok(Clock { remaining, increment, ..Clock::default() })
}

/// What the computer plays by unless an option gives it something else.
pub struct Stored {
    pub weights: Weights,
    pub network: Option<Arc<Network>>,
}

pub fn entrants<'a>(
    asked: &'a Match,
    rules: &'a Rules,
    stored: &'a Stored,
) -> Result<Vec<Entrant<'a>>> {
    let (players, sides, clocks) =
        (asked.players.len(), rules.players().count(), asked.clock.len());
    if players > sides {
        return Err(format!("{players} players are too many for a game of {sides} sides").into());
    }
    if clocks == 0 && asked.byoyomi.is_some_and(|byoyomi| byoyomi.is_zero()) {
        return Err("--byoyomi must be above 0, unless there is a --clock too".into());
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
        let given =
            asked.byoyomi.map(|byoyomi| Clock { byoyomi, ..given.unwrap_or_default() }).or(given);
        Entrant {
            summons: Box::new(move || {
                contender.summon(rules, stored, &settings).map_err(|error| error.to_string())
            }),
            clock: given.or_else(|| clock(DEFAULT_CLOCK).ok().filter(|_| contender.needs_clock())),
        }
    };
    Ok(asked.players.iter().enumerate().map(entrant).collect())
}

impl Contender {
    pub fn level(&self) -> Option<Level> {
        match self {
            Contender::Computer(level) => Some(*level),
            Contender::Outside(..) => None,
        }
    }

    fn needs_clock(&self) -> bool {
        self.level().is_none_or(|level| level == Level::HIGHEST)
    }

    fn summon(
        &self,
        rules: &Rules,
        stored: &Stored,
        settings: &[&Setting],
    ) -> Result<Box<dyn Contestant>> {
        match self {
            Contender::Computer(level) => {
                Ok(Box::new(Computer::new(engine(rules, stored, settings)?, *level)))
            }
            Contender::Outside(protocol, command) => {
                let options = settings.iter().map(|set| (set.name.clone(), set.value.clone()));
                let engine = protocol::Engine::start(*protocol, command, &options.collect_vec());
                Ok(Box::new(engine?))
            }
        }
    }
}

/// Our own engine, with its options set.
fn engine(rules: &Rules, stored: &Stored, settings: &[&Setting]) -> Result<Engine> {
    let (mut weights, mut threads, mut hash) = (stored.weights.clone(), None, None);
    let mut network = stored.network.clone();
    for Setting { player, name, value } in settings {
        let set = match name.to_lowercase().as_str() {
            "weights" => named_weights(rules, value).map(|named| weights = named),
            "network" => named_network(rules, value).map(|named| network = named),
            "threads" => {
                args::threads(value).map(|count| threads = Some(count)).map_err(Into::into)
            }
            "hash" => megabytes(value).map(|size| hash = Some(size)),
            _ => Err("the computer's options are Hash, Network, Threads and Weights".into()),
        };
        set.map_err(|cause| format!("option {player}:{name}={value}: {cause}"))?;
    }
    let mut engine = Engine::with(rules, Some(weights), network);
    if let Some(threads) = threads {
        engine.set_threads(threads.get());
    }
    if let Some(hash) = hash {
        engine.set_hash_megabytes(hash);
    }
    Ok(engine)
}

fn megabytes(text: &str) -> Result<usize> {
    let most = Engine::MAX_HASH_MEGABYTES;
    let size = text.parse().ok().filter(|size| (1..=most).contains(size));
    Ok(size.ok_or_else(|| format!("give megabytes, from 1 to {most}"))?)
}

fn named_weights(rules: &Rules, name: &str) -> Result<Weights> {
    match name {
        "derived" => Ok(Weights::derived(rules)),
        "shipped" => Ok(Weights::for_rules(rules)),
        path => {
            let mut text = Vec::new();
            File::open(path)?.take(MAX_WEIGHTS_BYTES + 1).read_to_end(&mut text)?;
            if text.len() as u64 > MAX_WEIGHTS_BYTES {
                return Err(format!("the file is over {} MiB", MAX_WEIGHTS_BYTES >> 20).into());
            }
            Ok(Weights::derived(rules).with_csv(rules, &text)?)
        }
    }
}

fn named_network(rules: &Rules, name: &str) -> Result<Option<Arc<Network>>> {
    Ok(match name {
        "none" => None,
        "shipped" => Some(Network::shipped(rules).ok_or("none is shipped for this game")?),
        path => Some(Network::open(rules, Path::new(path))?.into()),
    })
}
