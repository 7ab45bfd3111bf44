//! Training a game's network for a given time.
//!
//! Each round has three parts. The best player so far plays itself. The network learns from all the
//! games that have been kept. Then it meets that player in a match at equal time, and takes its place
//! on the disk only by winning clearly. So training may be stopped at any moment, and begun again later.

mod news;
mod notebook;

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use news::{News, Phase, Round};

use self::notebook::Notebook;
use super::{Standing, elo, seed_for};
use crate::opponent::{Effort, Engine, Network, NetworkError, Record, Relative, Sparring, Trainer};
use crate::rules::{Position, Problems};
use crate::variant::Variant;
use crate::{private, workers};

/// What shares of a round go to self-play and to the match. The network learns in the rest.
const PLAYING: f64 = 0.66;
const MATCH: f64 = 0.14;
/// The first round, and the longest. Between them each is a third as long as all before it.
const ROUNDS: (Duration, Duration) = (Duration::from_secs(15), Duration::from_secs(600));
/// A position is learned from about so often in a round at most, or it would be learned by heart.
const MOST_PASSES: u64 = 4;
/// A match of fewer games proves nothing.
const FEWEST_GAMES: u32 = 20;
/// The nodes for a move with no experience. They double each time that the experience is four times
/// as great, from so many positions on: positions are scarce at first, and good scores later.
const FIRST_NODES: (f64, f64) = (30.0, 2e6);

pub struct Training<'a> {
    pub variant: &'a Variant,
    /// The network to go on from, if the game has one.
    pub network: Option<Arc<Network>>,
    /// Failing that, a related game whose network is the start of this one's.
    pub parent: Option<&'a Relative>,
    /// Where the network and the games are kept.
    pub folder: &'a Path,
    pub time: Duration,
    /// For each move, or else as many as suit the network's experience.
    pub nodes: Option<u64>,
    pub threads: NonZeroUsize,
    pub seed: u64,
    pub stop: &'a AtomicBool,
}

#[derive(Debug, thiserror::Error)]
pub enum TrainingError {
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error("the start position cannot be played: {0}")]
    Unplayable(#[from] Problems),
    #[error("the game is over before it has begun, so there is nothing to learn")]
    Over,
    #[error("the game has only one player, so there is no match for a network to win")]
    Solitaire,
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

/// A training that is under way.
struct Run<'a> {
    plan: &'a Training<'a>,
    start: &'a Position,
    report: &'a mut dyn FnMut(News),
    began: Instant,
    notebook: Notebook,
    /// Without one, the named terms are the best player.
    best: Option<Arc<Network>>,
    experience: u64,
    games: u32,
}

impl Training<'_> {
    /// A week.
    pub const MAX_MINUTES: f64 = 10_080.0;

    /// Reads a number of minutes that is within that.
    pub fn minutes(text: &str) -> Option<Duration> {
        let minutes =
            text.trim().parse().ok().filter(|it| (0.0..=Training::MAX_MINUTES).contains(it));
        minutes.map(|minutes: f64| Duration::from_secs_f64(minutes * 60.0))
    }

    /// Returns the best network, whether it is new or not.
    pub fn run(&self, report: &mut dyn FnMut(News)) -> Result<Option<Arc<Network>>, TrainingError> {
        let rules = &self.variant.rules;
        let start = Position::new(rules, &self.variant.start)?;
        if start.clone().verdict(rules).is_some() {
            return Err(TrainingError::Over);
        } else if rules.teams() < 2 {
            return Err(TrainingError::Solitaire);
        }
        let first = self.first_network()?;
        if self.time.is_zero() {
            return Ok(self.network.clone());
        }
        let path = self.folder.join(Network::file_name(rules));
        // A handicap shares its game's network, but not its moves.
        let games_path = path.with_extension(format!("{:08x}.games", start.key() >> 32));
        let unwritable = |path: &Path, cause| TrainingError::Unwritable(path.to_owned(), cause);
        let mut notebook = Notebook::open(games_path.clone(), rules, &start);
        // This is tried first, so that a folder which cannot be written costs no training.
        private::create_folders(self.folder).map_err(|cause| unwritable(self.folder, cause))?;
        notebook.save().map_err(|cause| unwritable(&games_path, cause))?;

        let network = self.network.as_deref();
        report(News::Begun(Training::introduction(self.variant, network, self.parent)));
        let mut trainer = Trainer::new((rules, &start), &first, self.threads.get(), self.seed);
        let (best, began) = (self.network.clone(), Instant::now());
        let experience = first.experience.max(notebook.plies as u64);
        let mut run =
            Run { plan: self, start: &start, report, began, notebook, best, experience, games: 0 };
        let mut gain = 0.0;
        while let Some(length) = run.next_round() {
            let ends = Instant::now() + length;
            // An inherited network has not proved itself, but is likelier to play well than not.
            let heir =
                self.parent.filter(|_| run.best.is_none()).map(|_| trainer.network(0).into());
            let pace =
                run.play(heir.or(run.best.clone()), Instant::now() + length.mul_f64(PLAYING));
            run.learn(&mut trainer, ends - length.mul_f64(MATCH));
            let challenger = Arc::new(trainer.network(run.experience));
            let standing = run.challenge(&challenger, pace, ends);
            run.notebook.save().map_err(|cause| unwritable(&games_path, cause))?;
            if standing.games() == 0 {
                continue;
            }
            let is_kept = standing.games() >= FEWEST_GAMES && standing.is_clearly_ahead();
            if is_kept {
                challenger.save_copy(&path).map_err(|it| unwritable(&path, it))?;
                (run.best, gain) = (Some(challenger), gain + elo(standing.likely_score()));
            }
            let (elapsed, experience) = (began.elapsed(), run.experience);
            (run.report)(News::Round(Round { elapsed, experience, standing, is_kept, gain }));
        }
        Ok(run.best)
    }

    fn first_network(&self) -> Result<Network, NetworkError> {
        if let Some(network) = &self.network {
            return Ok(Network::clone(network));
        }
        let mut network = Network::blank(&self.variant.rules, self.seed)?;
        if let Some(parent) = self.parent {
            network.inherit(&self.variant.rules, parent);
        }
        Ok(network)
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl Run<'_> {
    /// How long the next round is. The last takes whatever would be too short for another.
    fn next_round(&self) -> Option<Duration> {
        let (gone, (first, longest)) = (self.began.elapsed(), ROUNDS);
        let left = self.plan.time.checked_sub(gone).filter(|left| *left > self.plan.time / 50)?;
        // A network that has learned much needs many new games to show a gain.
        let earned = Duration::from_secs(self.experience / 40_000) / self.plan.threads.get() as u32;
        let length = (gone / 3).max(earned).clamp(first, longest);
        (!self.plan.is_stopped()).then_some(if left < length * 3 / 2 { left } else { length })
    }

    /// Has a network, or else the named terms, play itself. Returns the time that a move took.
    fn play(&mut self, network: Option<Arc<Network>>, until: Instant) -> Duration {
        let (nodes, from) = FIRST_NODES;
        let suited = (nodes * (self.experience as f64 / from).max(1.0).sqrt()) as u64;
        let sparring = self.sparring(Effort::Nodes(self.plan.nodes.unwrap_or(suited)));
        let (began, before) = (Instant::now(), self.experience);
        let seed = self.plan.seed ^ self.experience;
        let worker = || {
            let mut engine = Engine::with(sparring.rules, None, network.clone());
            move |game| {
                (Instant::now() < until).then(|| sparring.alone(&mut engine, seed_for(seed, game)))
            }
        };
        let _: Result<(), ()> = workers::share(u32::MAX, self.plan.threads, worker, |record| {
            self.keep(Phase::Playing, record)
        });
        let moves = (self.experience - before).max(1) as f64 / self.plan.threads.get() as f64;
        began.elapsed().div_f64(moves.max(1.0))
    }

    fn learn(&mut self, trainer: &mut Trainer<'_>, until: Instant) {
        let (began, most) = (Instant::now(), MOST_PASSES * self.notebook.plies as u64);
        let time = until.saturating_duration_since(began);
        trainer.train(&self.notebook.records, |done| {
            (self.report)(News::Working(Phase::Learning, self.began.elapsed(), self.games));
            let by_time = began.elapsed().div_duration_f32(time);
            if self.plan.is_stopped() { 1.0 } else { by_time.max(done as f32 / most as f32) }
        });
    }

    /// Plays each opening from every side, until the time is up and there have been enough games.
    fn challenge(&mut self, challenger: &Arc<Network>, pace: Duration, until: Instant) -> Standing {
        // A search runs on past its time, to the end of a pass.
        let (sparring, best) = (self.sparring(Effort::Time(pace / 2)), self.best.clone());
        let (rules, seed) = (sparring.rules, !self.plan.seed ^ self.experience);
        let teams = rules.teams() as u32;
        let worker = || {
            let [mut new, mut old] =
                [Some(challenger.clone()), best.clone()].map(|it| Engine::with(rules, None, it));
            move |lap: u32| {
                let games = rules.sides().take(teams as usize).map(|team| {
                    (team, sparring.against([&mut new, &mut old], team, seed_for(seed, lap)))
                });
                (Instant::now() < until || (lap - 1) * teams < FEWEST_GAMES)
                    .then(|| games.collect::<Vec<_>>())
            }
        };
        let mut standing = Standing::default();
        let _: Result<(), ()> = workers::share(u32::MAX, self.plan.threads, worker, |lap| {
            lap.into_iter().try_for_each(|(team, record)| {
                // Among several, a win counts as one against each of the others.
                match record.as_ref().map(|record| record.winner) {
                    Some(Some(winner)) if rules.are_allied(winner, team) => {
                        (1..teams).for_each(|_| standing.add(1, 1, true));
                    }
                    Some(Some(_)) => standing.add(0, 1, true),
                    Some(None) => standing.add(1, 2, false),
                    None => {}
                }
                self.keep(Phase::Match, record)
            })
        });
        if self.plan.is_stopped() { Standing::default() } else { standing }
    }

    /// Keeps a game to learn from, if it was played to its end. It fails once training is stopped.
    fn keep(&mut self, phase: Phase, record: Option<Record>) -> Result<(), ()> {
        if let Some(record) = record {
            self.games = self.games.saturating_add(1);
            self.experience += record.length() as u64;
            self.notebook.add(record);
        }
        (self.report)(News::Working(phase, self.began.elapsed(), self.games));
        if self.plan.is_stopped() { Err(()) } else { Ok(()) }
    }
}

impl<'a> Run<'a> {
    fn sparring(&self, effort: Effort) -> Sparring<'a> {
        let Training { variant, stop, .. } = self.plan;
        Sparring { rules: &variant.rules, start: self.start, effort, stop }
    }
}
