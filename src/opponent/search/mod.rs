//! Looking ahead: [`root`] deepens step by step, [`alpha_beta`] searches to a depth, and
//! [`quiescence`] plays out the captures beyond it. Both take their moves from a [`queue`]. Here is
//! the state that they share.
//!
//! There are two teams: the side to move at the root, and all the others. A score is for the team
//! that is to move, so it changes sign only when the team does, and not within a turn of several
//! moves or between two enemies.

mod alpha_beta;
mod budget;
mod chance;
mod correction;
mod exchange;
mod features;
mod gain;
mod hash_table;
mod history;
mod ordering;
mod picks;
mod pruning;
mod queue;
mod quiescence;
mod root;
mod sparring;

use budget::Halt;
pub use budget::{Allowance, Budget, Signals};
use correction::{Corrections, Likeness};
use features::SearchFeatures;
use hash_table::HashEntry;
pub use hash_table::HashTable;
use history::{Filing, History};
use ordering::Ranked;
use queue::Queue;
pub use root::Root;
pub use sparring::Effort;

use super::knowledge::Knowledge;
use super::score::{MAX_EVAL, WIN};
use super::scoring::{Judge, Stance};
use crate::board::Side;
use crate::rules::{Ending, Move, Position, Verdict};
use crate::tables::{Rules, scramble};

/// No line is followed further than this.
const MAX_PLY: usize = 128;
/// Generating, ranking and sorting a move costs about as much as walking this many steps.
const MOVE_WORK: u64 = 12;
/// The earlier positions are counted under so many parts of their hashes.
const BOARDS_SEEN: usize = 1 << 12;
/// A score in the hash table has not faded as one does after so many quiet plies.
const FRESH_PLIES: u32 = 20;

/// A score for the team to move, unless the search was cut short.
type Searched = Result<i32, Halt>;

/// A position to be searched. Only a score between `alpha` and `beta` need be exact.
#[derive(Clone, Copy, Debug)]
struct Node {
    alpha: i32,
    beta: i32,
    /// How many plies are left before quiescence. There it goes on down below zero.
    depth: i32,
    /// How many plies the position is from the root.
    ply: usize,
    /// Whether the root's side is to move.
    is_ours: bool,
    /// Whether some move is expected to reach beta.
    expects_cut: bool,
}

impl Node {
    /// The same node, asked only whether it beats alpha.
    fn narrowed(self) -> Node {
        Node { beta: self.alpha + 1, ..self }
    }

    fn is_narrow(self) -> bool {
        self.beta == self.alpha + 1
    }

    fn shallower(self, plies: i32) -> Node {
        Node { depth: self.depth - plies, ..self }
    }

    /// Turns a score for the root's side into one for the team to move, or back.
    fn for_mover(self, score: i32) -> i32 {
        if self.is_ours { score } else { -score }
    }
}

/// What the search keeps for one ply of the line that it is in.
#[derive(Clone, Default)]
struct Frame {
    queue: Queue,
    /// The score with no looking ahead, for the root's side, unless a royal is in danger.
    static_eval: Option<i32>,
    /// The move being searched, as the history knows it.
    played: Option<Filing>,
    /// The quiet move that last refuted another move at this ply.
    killer: Option<Move>,
    /// How many positions at this ply have reached beta since the move two plies back.
    cuts: u32,
    /// Whether a pass that reached beta is being checked by a search of the moves.
    must_move: bool,
    /// A move to leave out, to see whether any other comes near it.
    excluded: Option<Move>,
    /// The best play from here.
    line: Vec<Move>,
}

/// A position's score with no looking ahead, for the team to move.
#[derive(Clone, Copy)]
struct Estimate {
    /// As the scoring has it, and with what searches of like positions have shown.
    raw: i32,
    corrected: i32,
    likeness: Likeness,
}

/// What one thread keeps from search to search.
#[derive(Default)]
pub struct Memory {
    history: History,
    corrections: Corrections,
}

/// One thread's search of one position.
pub struct Search<'a> {
    rules: &'a Rules,
    knowledge: &'a Knowledge,
    judge: Judge<'a>,
    table: &'a HashTable,
    memory: &'a mut Memory,
    budget: Budget<'a>,
    position: Position,
    stance: Stance,
    stance_key: u64,
    features: SearchFeatures,
    /// Room for the moves as they are generated.
    generated: Vec<Move>,
    frames: Vec<Frame>,
    /// How many of the earlier positions have each part of a hash. With none, nothing is repeated.
    boards_seen: Box<[u32; BOARDS_SEEN]>,
    /// Whether its lines are for people to read, so that no move along one is left out on a guess.
    is_thorough: bool,
    /// The depth of the pass that is under way.
    root_depth: i32,
    /// How many of the position's steps of scripts have been charged to the budget.
    script_steps: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        (rules, knowledge, judge): (&'a Rules, &'a Knowledge, Judge<'a>),
        (table, memory): (&'a HashTable, &'a mut Memory),
        budget: Budget<'a>,
        position: Position,
    ) -> Self {
        let mut boards_seen = Box::new([0; BOARDS_SEEN]);
        position.earlier_boards().for_each(|key| boards_seen[key as usize % BOARDS_SEEN] += 1);
        let mut search = Search {
            script_steps: position.script_steps(),
            stance: Stance::fair(rules, knowledge, &position, position.side_to_move()),
            stance_key: 0,
            rules,
            knowledge,
            judge,
            table,
            memory,
            budget,
            position,
            features: SearchFeatures::new(rules, knowledge),
            generated: Vec::new(),
            frames: vec![Frame::default(); MAX_PLY + 2],
            boards_seen,
            is_thorough: false,
            root_depth: 0,
        };
        search.take_stance();
        search
    }

    /// Makes the side to move the root's.
    fn take_stance(&mut self) {
        let (rules, knowledge, position) = (self.rules, self.knowledge, &self.position);
        let mut stance = Stance::fair(rules, knowledge, position, position.side_to_move());
        if knowledge.must_fight {
            let fair = self.judge.terms.score(position, &stance);
            stance = stance.eager(knowledge);
            stance.offset = self.judge.terms.offset_to(fair, position, &stance);
        }
        // Scores of one stance, or of a network, are not to be taken for those of another.
        let is_zero_sum = self.features.has_league && rules.sides.len() == 2;
        let viewpoint = if is_zero_sum { 0 } else { scramble(rules.keys.side(stance.side)) };
        let judge = scramble(self.judge.network.is_some().into());
        (self.stance, self.stance_key) = (stance, stance.key() ^ viewpoint ^ judge);
    }

    #[inline]
    fn times_seen(&mut self) -> &mut u32 {
        &mut self.boards_seen[self.position.repetition_key().0 as usize % BOARDS_SEEN]
    }

    /// Looks at the position after a move. Its place in the hash table is sent for first by a
    /// guess, since that takes longer to come than the move does to make.
    #[inline]
    fn after<T>(&mut self, mv: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        self.table.prefetch(self.position.likely_key_after(self.rules, mv) ^ self.stance_key);
        *self.times_seen() += 1;
        self.position.make(self.rules, mv);
        self.table.prefetch(self.key());
        let seen = look(self);
        self.position.unmake(self.rules);
        *self.times_seen() -= 1;
        seen
    }

    /// Searches the position that a move from `parent` has just brought about, to the parent's
    /// depth less one. The score is for the team that moved.
    #[inline]
    fn descend(&mut self, parent: Node, search: fn(&mut Self, Node) -> Searched) -> Searched {
        let is_ours = self.rules.are_allied(self.position.side_to_move(), self.stance.side);
        let node = Node { depth: parent.depth - 1, ply: parent.ply + 1, is_ours, ..parent };
        if is_ours == parent.is_ours {
            return search(self, node);
        }
        let expects_cut = node.is_narrow() && !node.expects_cut;
        Ok(-search(self, Node { alpha: -node.beta, beta: -node.alpha, expects_cut, ..node })?)
    }

    /// The position's score with no looking ahead.
    #[inline]
    fn evaluate(&mut self, node: Node) -> i32 {
        let score = self.judge.score(&self.position, &self.stance);
        self.budget.charge(self.judge.terms.work());
        self.charge_for_scripts();
        node.for_mover(score)
    }

    /// The same, from the hash table if that has it, and corrected.
    #[inline]
    fn estimate(&mut self, node: Node, known: Option<HashEntry>) -> Estimate {
        let is_fresh = self.position.state().quiet_plies < FRESH_PLIES;
        let raw = match known.and_then(|entry| entry.static_eval) {
            Some(raw) if is_fresh => raw,
            _ => self.evaluate(node),
        };
        if !self.features.corrects_scores {
            return Estimate { raw, corrected: raw, likeness: Likeness::default() };
        }
        let likeness = Likeness::of(&self.position, &self.features.pawns, &self.context(node.ply));
        let corrected = (raw + self.memory.corrections.of(likeness)).clamp(-MAX_EVAL, MAX_EVAL);
        Estimate { raw, corrected, likeness }
    }

    #[inline]
    fn key(&self) -> u64 {
        self.position.key() ^ self.stance_key
    }

    /// The score of a game that is over for any reason but the lack of a move.
    /// One repetition counts as the last: what can be repeated once can be repeated again.
    #[inline]
    fn ending(&mut self, node: Node) -> Option<i32> {
        let may_repeat = *self.times_seen() > 0;
        let (rules, position) = (self.rules, &mut self.position);
        let verdict = position
            .decided(rules)
            .or_else(|| may_repeat.then(|| position.repetition_verdict(rules, 2))?)
            .or_else(|| {
                // Mate on the very move that reaches the limit still wins.
                position.claim(rules).and_then(|_| position.verdict(rules))
            });
        self.result(verdict, node.ply).map(|score| node.for_mover(score))
    }

    /// What it is worth to the root's side that the game has ended so, or goes on without it.
    #[inline]
    fn result(&self, verdict: Option<Verdict>, ply: usize) -> Option<i32> {
        let (us, win) = (self.stance.side, WIN - ply as i32);
        match verdict.map(|verdict| verdict.winner) {
            _ if verdict.is_some_and(|verdict| verdict.ending == Ending::Loss(us)) => Some(-win),
            Some(Some(winner)) => Some(if self.rules.are_allied(winner, us) { win } else { -win }),
            Some(None) if self.position.sides_in(self.rules).next().is_none() => {
                Some(self.stance.draw)
            }
            _ if !self.position.is_in(self.rules, us) => Some(-win),
            draw => draw.map(|_| self.stance.draw),
        }
    }

    fn score_without_moves(&mut self, node: Node) -> i32 {
        let verdict = self.position.verdict_without_moves(self.rules);
        node.for_mover(self.result(Some(verdict), node.ply).unwrap_or_default())
    }

    #[inline]
    fn is_in_check(&mut self) -> bool {
        self.rules.royalty.check && {
            self.charge_for_attack_test();
            let side = self.position.owner_to_move(self.rules);
            self.position.is_in_check_metered(self.rules, side)
        }
    }

    /// Where there is no rule of check, whether the mover would be in check if there were.
    #[inline]
    fn is_doomed(&mut self) -> bool {
        !self.rules.royalty.check
            && !self.is_bystander()
            && self.judge.terms.is_royal_doomed(&self.position, self.position.side_to_move())
    }

    /// Whether the mover is a third party. To keep the search as deep as one between two sides,
    /// such a side is taken to strike the root's side, save a piece, or pass.
    #[inline]
    fn is_bystander(&self) -> bool {
        let mover = self.position.side_to_move();
        mover != self.stance.side && mover != self.stance.rival && self.features.has_league
    }

    #[inline]
    fn is_legal(&mut self, ranked: &Ranked) -> bool {
        ranked.is_legal || {
            self.charge_for_attack_test();
            self.position.is_safe(self.rules, ranked.mv)
        }
    }

    /// Whether a side has more than so many pieces that are not royal, with those in hand.
    #[inline]
    fn has_commoners(&self, side: Side, more_than: usize) -> bool {
        let (position, on_board) = (&self.position, self.position.commoners(side));
        let held =
            || position.held(side).map(|it| usize::from(position.hand(side, it))).sum::<usize>();
        on_board > more_than || on_board + held() > more_than
    }

    /// Attacks that the bitboards are not certain of go through the capture checks.
    #[inline]
    fn charge_for_attack_test(&mut self) {
        let walks = !self.rules.traits.indirect_takers.is_empty();
        self.budget.charge(MOVE_WORK + if walks { self.judge.terms.work() / 4 } else { 0 });
    }

    #[inline]
    fn charge_for_scripts(&mut self) {
        let work = self.new_script_work();
        self.budget.charge(work);
    }

    /// The work of the scripts that have run since this was last asked. An instruction takes about
    /// twice as long as a step of a ray.
    #[inline]
    fn new_script_work(&mut self) -> u64 {
        let counted = std::mem::replace(&mut self.script_steps, self.position.script_steps());
        2 * (self.script_steps - counted)
    }

    /// Notes that the best play from a ply is a move, and then the best play from the next.
    fn extend_line(&mut self, ply: usize, mv: Move) {
        let [frame, next] = &mut self.frames[ply..ply + 2] else { return };
        frame.line.clear();
        frame.line.push(mv);
        frame.line.extend(&next.line);
    }
}
