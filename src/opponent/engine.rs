//! An opponent that keeps what it has worked out from one move to the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use fastrand::Rng;

use super::knowledge::Knowledge;
use super::network::Accumulator;
use super::scoring::{self, Account, EvalTables, Judge, Stance};
use super::search::{Allowance, Budget, HashTable, Memory, Root, Search, Signals};
use super::{Choice, Limits, Network, Terms, Weights};
use crate::board::Side;
use crate::rules::{Move, Position};
use crate::tables::{Rules, scramble};
use crate::variant::Variant;

/// Enough to set the helper threads on different moves.
const HELPERS_NOISE: i32 = 4;

/// What the search has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// The best first.
    pub lines: Vec<Line>,
}

/// A move and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// For the mover.
    pub score: i32,
    pub moves: Vec<Move>,
}

/// Plays any or all sides of one game, whose rules every call must be given.
pub struct Engine {
    scoring: Scoring,
    table: HashTable,
    /// One for each thread.
    memories: Vec<Memory>,
    threads: usize,
    hash_megabytes: usize,
}

/// All that positions are judged by.
struct Scoring {
    knowledge: Knowledge,
    /// By the usual weights, if the others differ from them.
    usual: Option<Knowledge>,
    eval_tables: Box<dyn EvalTables>,
    network: Option<Arc<Network>>,
}

impl Scoring {
    fn judge<'a>(&'a self, rules: &'a Rules, with_network: bool) -> Judge<'a> {
        let network = self.network.as_deref().filter(|_| with_network);
        let terms = |knowledge| self.eval_tables.evaluator(rules, knowledge);
        Judge {
            rules,
            terms: terms(&self.knowledge),
            network: network.map(|network| Accumulator::new(rules, network)),
            usual_terms: network.and(self.usual.as_ref()).map(terms),
        }
    }
}

impl Engine {
    pub const DEFAULT_HASH_MEGABYTES: usize = 32;
    pub const MAX_HASH_MEGABYTES: usize = 4_096;
    pub const MAX_THREADS: usize = 64;

    /// With the weights and the network that are shipped for these rules, if any are.
    pub fn new(rules: &Rules) -> Engine {
        Engine::with(rules, None, Network::shipped(rules))
    }

    /// With the best network that can be [found](Network::find) for a game.
    pub fn for_variant(variant: &Variant, weights: Option<Weights>) -> Engine {
        Engine::with(&variant.rules, weights, Network::find(variant).network)
    }

    /// With some weights or else the usual ones, and with a network or none. Both must have been
    /// made for these rules.
    pub fn with(rules: &Rules, weights: Option<Weights>, network: Option<Arc<Network>>) -> Engine {
        let may_differ = weights.is_some() && network.is_some();
        let knowledge = Knowledge::new(rules, weights);
        let usual = may_differ.then(|| Knowledge::new(rules, None));
        Engine {
            scoring: Scoring {
                eval_tables: scoring::eval_tables(rules, &knowledge),
                usual: usual.filter(|usual| usual.weights != knowledge.weights),
                knowledge,
                network,
            },
            table: HashTable::default(),
            memories: Vec::new(),
            threads: 1,
            hash_megabytes: Engine::DEFAULT_HASH_MEGABYTES,
        }
    }

    pub(super) fn knowledge(&self) -> &Knowledge {
        &self.scoring.knowledge
    }

    pub fn weights(&self) -> &Weights {
        &self.knowledge().weights
    }

    /// Forgets all earlier searches, so that a seed repeats a game.
    pub fn new_game(&mut self) {
        (self.table, self.memories) = Default::default();
    }

    /// How many threads share a search that no count of nodes limits.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, Engine::MAX_THREADS);
    }

    /// The most memory that the hash table may take.
    pub fn set_hash_megabytes(&mut self, megabytes: usize) {
        self.hash_megabytes = megabytes.clamp(1, Engine::MAX_HASH_MEGABYTES);
    }

    /// Chooses a move, unless there is no legal one. Setting `stop` brings the best found so far.
    pub fn choose(
        &mut self,
        rules: &Rules,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
    ) -> Option<Choice> {
        self.analyse(rules, position, limits, stop, |_| {})
    }

    /// As [`Engine::choose`], reporting on this thread each time that a depth is finished.
    pub fn analyse(
        &mut self,
        rules: &Rules,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        mut report: impl FnMut(&Progress),
    ) -> Option<Choice> {
        self.analyse_among(rules, position, &[], limits, stop, &mut report)
    }

    /// As [`Engine::analyse`], choosing only among some of the legal moves, if any are given.
    pub fn analyse_among(
        &mut self,
        rules: &Rules,
        position: &Position,
        among: &[Move],
        limits: &Limits,
        stop: &AtomicBool,
        report: &mut dyn FnMut(&Progress),
    ) -> Option<Choice> {
        let (signals, allowance) = (Signals::new(stop), Allowance::new(limits));
        let threads = if allowance.nodes == u64::MAX { self.threads } else { 1 };
        self.table.prepare(allowance.most_nodes(threads), self.hash_megabytes);
        self.memories.resize_with(threads, Memory::default);

        let (skill, is_analysis) = (limits.level.skill(), limits.infinite || limits.lines > 1);
        let (scoring, table, signals) = (&self.scoring, &self.table, &signals);
        let search = |memory, allowance| {
            let judge = scoring.judge(rules, limits.uses_network());
            let (game, budget) =
                ((rules, &scoring.knowledge, judge), Budget::new(allowance, signals));
            Search::new(game, (table, memory), budget, position.clone())
        };
        // One seed serves a whole game, so each position draws its own numbers from it.
        let salt = position.key() ^ u64::from(position.turn());
        let mut rng =
            limits.seed.map_or_else(Rng::new, |seed| Rng::with_seed(scramble(seed) ^ salt));
        let root_noise = if is_analysis { 0 } else { skill.noise_on_turn(position.turn()) };

        let (main, helpers) = self.memories.split_first_mut()?;
        thread::scope(|scope| {
            // Helpers search the same position, and help only by what they leave in the table.
            for memory in helpers {
                let mut rng = rng.fork();
                scope.spawn(move || {
                    let search = search(memory, Allowance::ENDLESS);
                    Root::glance(search, among, HELPERS_NOISE, &mut rng).deepen(1, &mut |_| {});
                });
            }
            let _finish = Finish(&signals.finished);
            let mut root = Root::glance(search(main, allowance), among, root_noise, &mut rng);
            if rules.is_random(position.side_to_move()) {
                root.draw_lots(&mut rng);
            } else if !is_analysis && rng.u32(..100) < skill.careless_turns {
                root.be_careless(skill.blind_spots, scramble(limits.seed.unwrap_or_default()));
            } else {
                root.deepen(limits.lines, report);
            }
            root.into_choice()
        })
    }

    /// A search that plays a whole game from a position, with about so many nodes for a move.
    pub(super) fn sparring<'a>(
        &'a mut self,
        rules: &'a Rules,
        start: &Position,
        nodes: u64,
        signals: &'a Signals<'a>,
    ) -> Search<'a> {
        self.new_game();
        self.table.prepare(nodes.saturating_mul(4), self.hash_megabytes);
        self.memories.push(Memory::default());
        let game = (rules, &self.scoring.knowledge, self.scoring.judge(rules, true));
        let budget = Budget::new(Allowance::ENDLESS, signals);
        Search::new(game, (&self.table, &mut self.memories[0]), budget, start.clone())
    }

    /// How a position stands for one side, with no looking ahead.
    pub fn terms(&self, rules: &Rules, position: &Position, side: Side) -> Terms {
        let stance = Stance::fair(rules, self.knowledge(), position, side);
        self.scoring.judge(rules, true).terms(position, &stance, self.weights())
    }

    pub(super) fn account(&self, rules: &Rules, position: &Position, side: Side) -> Account {
        let stance = Stance::fair(rules, self.knowledge(), position, side);
        self.named_terms(rules).terms.account(position, &stance)
    }

    pub(super) fn named_terms<'a>(&'a self, rules: &'a Rules) -> Judge<'a> {
        self.scoring.judge(rules, false)
    }
}

/// Stops the helpers when the main search ends, in whatever way.
struct Finish<'a>(&'a AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
