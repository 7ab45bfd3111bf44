//! What all the protocols need of the computer: a game, its settings, and a search on another thread.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::Event;
use crate::opponent::{Engine, Level, Limits, Line, Progress, Solution, mate_by_checks};
use crate::rules::{Move, Position, Setup};
use crate::session::Game;
use crate::variant::folder::Folder;
use crate::variant::other_names::{self, USUAL_GAME};
use crate::variant::{self, Variant};

pub const MAX_LINES: usize = 32;
/// `Move Overhead`, in milliseconds.
pub const DEFAULT_OVERHEAD: u64 = 10;
pub const MAX_OVERHEAD: u64 = 5_000;

pub struct Seat {
    pub game: Game,
    pub settings: Settings,
    /// XBoard goes back to chess between any two games, so none is compiled twice.
    compiled: HashMap<String, Arc<Variant>>,
    /// Picks among the games of a rule file.
    title: Option<String>,
    /// Away while it searches.
    brain: Option<Brain>,
    search: Option<Search>,
    searches: u64,
    events: Sender<Event>,
    said: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub level: Level,
    pub lines: usize,
    pub megabytes: usize,
    pub threads: usize,
    /// How much of each move's time is lost on the way to the host.
    overhead: Duration,
    seed: Option<u64>,
}

/// An engine, and what it was made for.
struct Brain {
    engine: Engine,
    variant: Arc<Variant>,
    megabytes: usize,
}

struct Search {
    stop: Arc<AtomicBool>,
    thread: JoinHandle<(Brain, Found)>,
}

/// What a search has come to.
#[derive(Default)]
pub enum Found {
    /// There is no legal move, or there was no search.
    #[default]
    Nothing,
    /// The line of the move chosen, and the totals of the search.
    Move(Progress),
    Solution(Solution),
}

/// The built-in games and the user's, as far as a protocol can name them.
pub fn game_names() -> Vec<String> {
    let built_in = variant::built_in().into_iter().map(|listing| listing.name);
    let own = Folder::user().map(|folder| folder.names()).unwrap_or_default();
    let is_plain = |name: &String| name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    built_in.chain(own).unique().filter(is_plain).collect()
}

impl Seat {
    pub fn new(events: Sender<Event>, seed: Option<u64>, title: Option<String>) -> Seat {
        let usual = Arc::new(Variant::load(USUAL_GAME).expect("it is built in"));
        let game = Game::new(Arc::clone(&usual), &usual.start).expect("it is built in");
        let (megabytes, overhead) =
            (Engine::DEFAULT_HASH_MEGABYTES, Duration::from_millis(DEFAULT_OVERHEAD));
        Seat {
            game,
            settings: Settings {
                level: Level::HIGHEST,
                lines: 1,
                megabytes,
                threads: 1,
                overhead,
                seed,
            },
            compiled: HashMap::from([(USUAL_GAME.to_owned(), usual)]),
            title,
            brain: None,
            search: None,
            searches: 0,
            events,
            said: Vec::new(),
        }
    }

    /// Each message is one line, whatever text is quoted in it.
    pub fn say(&mut self, line: impl AsRef<str>) {
        self.said.push(line.as_ref().replace(['\r', '\n'], " "));
    }

    pub fn take_said(&mut self) -> Vec<String> {
        std::mem::take(&mut self.said)
    }

    /// Goes to the start of a game, known by any of its names or by its path.
    pub fn choose_game(&mut self, name: &str) -> Result<(), String> {
        let name = other_names::in_protocols(name)[0];
        let variant = match self.compiled.get(name) {
            Some(variant) => Arc::clone(variant),
            None => {
                let title = self.title.as_deref().filter(|_| !variant::titles(name).is_empty());
                Arc::new(Variant::load_titled(name, title).map_err(|error| error.to_string())?)
            }
        };
        self.compiled.insert(name.to_owned(), Arc::clone(&variant));
        self.game = Game::new(Arc::clone(&variant), &variant.start).map_err(|e| e.to_string())?;
        Ok(())
    }

    /// Goes to a position of the same game.
    pub fn set_position(&mut self, setup: &Setup) -> Result<(), String> {
        let variant = Arc::clone(self.game.variant());
        self.game = Game::new(variant, setup).map_err(|problems| problems.to_string())?;
        Ok(())
    }

    pub fn forget(&mut self) {
        self.brain.iter_mut().for_each(|brain| brain.engine.new_game());
    }

    /// Does now what would otherwise be done on the clock.
    pub fn get_ready(&mut self) {
        if !self.is_thinking() {
            self.brain = Some(self.take_brain());
        }
    }

    fn take_brain(&mut self) -> Brain {
        let (variant, Settings { megabytes, threads, .. }) = (self.game.variant(), self.settings);
        let kept = self.brain.take().filter(|brain| Arc::ptr_eq(&brain.variant, variant));
        let mut brain = kept.unwrap_or_else(|| Brain {
            engine: Engine::for_variant(variant, None),
            variant: Arc::clone(variant),
            megabytes: Engine::DEFAULT_HASH_MEGABYTES,
        });
        if brain.megabytes != megabytes {
            brain.engine.set_hash_megabytes(megabytes);
            brain.megabytes = megabytes;
        }
        brain.engine.set_threads(threads);
        brain
    }

    /// Starts a search among some moves, or else all. The settings give its level, lines and seed.
    /// No limit makes a level stronger, so only an infinite search goes beyond it.
    pub fn think(&mut self, limits: Limits, among: &[Move]) {
        let Settings { level, lines, seed, overhead, .. } = self.settings;
        let limits = Limits { level, lines, seed, within_level: true, ..limits };
        let (limits, among) = (limits.less_overhead(overhead), among.to_vec());
        let began = Instant::now();
        self.start(move |engine, game, stop, report| {
            let position = played_through(engine, game);
            let choice =
                engine.analyse_among(game.rules(), &position, &among, &limits, stop, report);
            choice.map_or(Found::Nothing, |choice| {
                Found::Move(Progress {
                    // With no search, it has still looked at the position after the move.
                    depth: choice.depth.max(1),
                    nodes: choice.nodes,
                    elapsed: began.elapsed(),
                    lines: vec![Line { score: choice.score, moves: choice.line }],
                })
            })
        });
    }

    /// Starts to look for a mate by checks alone.
    pub fn solve(&mut self, time: Option<Duration>) {
        let time = Limits { time, ..Limits::default() }.less_overhead(self.settings.overhead).time;
        self.start(move |_, game, stop, _| {
            Found::Solution(mate_by_checks(game.rules(), game.position(), time, stop))
        });
    }

    /// Runs a search on another thread, in place of any other.
    fn start(
        &mut self,
        search: impl FnOnce(&mut Engine, &Game, &AtomicBool, &mut dyn FnMut(&Progress)) -> Found
        + Send
        + 'static,
    ) {
        self.halt();
        self.searches += 1;
        let (mut brain, game) = (self.take_brain(), self.game.clone());
        let stop = Arc::<AtomicBool>::default();
        let (number, events, flag) = (self.searches, self.events.clone(), Arc::clone(&stop));
        let thread = thread::spawn(move || {
            let report = &mut |it: &Progress| _ = events.send(Event::Progress(number, it.clone()));
            let found = search(&mut brain.engine, &game, &flag, report);
            let _ = events.send(Event::Finished(number));
            (brain, found)
        });
        self.search = Some(Search { stop, thread });
    }

    pub fn is_thinking(&self) -> bool {
        self.search.is_some()
    }

    pub fn is_running(&self, search: u64) -> bool {
        self.is_thinking() && search == self.searches
    }

    /// Ends the search, if there is one, and returns the best that it has found.
    pub fn halt(&mut self) -> Found {
        let Some(Search { stop, thread }) = self.search.take() else { return Found::Nothing };
        stop.store(true, Ordering::Relaxed);
        let Ok((brain, found)) = thread.join() else { return Found::Nothing };
        self.brain = Some(brain);
        found
    }
}

/// The position to search. A host need not claim the draw at the move limit, where every quiet move
/// looks alike, so unless the mover is ahead it plays as if the count had begun again.
fn played_through(engine: &Engine, game: &Game) -> Position {
    let (rules, position) = (game.rules(), game.position());
    let mut setup = position.setup();
    let limit = rules.endings.move_limit.as_ref();
    let is_at_limit =
        limit.is_some_and(|limit| setup.state.quiet_plies.saturating_add(1) >= limit.plies);
    if !is_at_limit || engine.terms(rules, position, position.side_to_move()).total() > 0 {
        return position.clone();
    }
    setup.state.quiet_plies = 0;
    Position::new(rules, &setup).unwrap_or_else(|_| position.clone())
}

impl Settings {
    /// Sets one by UCI's name for it, to the nearest value that it can have. Others are ignored.
    pub fn set(&mut self, name: &str, value: &str) {
        let Ok(number) = value.trim().parse::<i64>() else { return };
        let up_to = |most: usize| number.clamp(1, most as i64) as usize;
        match name.to_lowercase().as_str() {
            "hash" => self.megabytes = up_to(Engine::MAX_HASH_MEGABYTES),
            "threads" => self.threads = up_to(Engine::MAX_THREADS),
            "multipv" => self.lines = up_to(MAX_LINES),
            "move overhead" => {
                self.overhead = Duration::from_millis(number.clamp(0, MAX_OVERHEAD as i64) as u64)
            }
            "level" => {
                let level = up_to(Level::HIGHEST.get().into());
                self.level = Level::new(level as u8).unwrap_or(self.level);
            }
            _ => {}
        }
    }
}
