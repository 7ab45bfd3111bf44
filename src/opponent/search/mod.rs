//! Looking ahead: [`root`] deepens step by step, [`alpha_beta`] searches to a depth, and
//! [`quiescence`] plays out the captures beyond it. Here is the state that they share.

mod alpha_beta;
mod budget;
mod gain;
mod hash_table;
mod ordering;
mod quiescence;
mod root;

pub use root::choose;

use super::score;
use super::scoring::Scorer;
use crate::rules::{Move, Position};
use crate::tables::Rules;
use budget::{Budget, Halt};
use hash_table::HashTable;
use ordering::{Class, Ordering, Ranked};

/// No line is followed further than this.
const MAX_PLY: usize = 96;
/// Generating, ranking and sorting a move costs about as much as walking this many steps.
const MOVE_WORK: u64 = 12;

/// A score for the side to move, unless the search was cut short.
type Searched = Result<i32, Halt>;

/// One thread's search of one position.
struct Search<'a> {
    rules: &'a Rules,
    position: Position,
    scorer: Scorer<'a>,
    budget: Budget<'a>,
    table: HashTable,
    ordering: Ordering,
    /// Room for the moves as they are generated.
    generated: Vec<Move>,
    /// By ply: the moves to try there, in order.
    queues: Vec<Vec<Ranked>>,
    /// Whether the moves generated need no further test of royal safety, by ply.
    all_legal: [bool; MAX_PLY],
}

impl<'a> Search<'a> {
    fn new(rules: &'a Rules, position: Position, scorer: Scorer<'a>, budget: Budget<'a>) -> Self {
        Search {
            rules,
            position,
            scorer,
            table: HashTable::new(budget.node_limit()),
            budget,
            ordering: Ordering::new(rules),
            generated: Vec::new(),
            queues: vec![Vec::new(); MAX_PLY],
            all_legal: [false; MAX_PLY],
        }
    }

    /// Looks at the position after a move.
    #[inline]
    fn after<T>(&mut self, mv: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        self.position.make(self.rules, mv);
        let seen = look(self);
        self.position.unmake(self.rules);
        seen
    }

    /// The position's score with no looking ahead.
    fn judge(&mut self) -> i32 {
        let score = self.scorer.terms(&self.position).total();
        self.budget.charge(self.scorer.survey.work);
        score
    }

    /// The score of a game that is over for any reason but the lack of a move.
    /// One repetition counts as the last: what can be repeated once can be repeated again.
    fn ending(&mut self, ply: usize) -> Option<i32> {
        let (rules, position) = (self.rules, &mut self.position);
        let verdict = position
            .decided(rules)
            .or_else(|| position.repetition_verdict(rules, 2))
            .or_else(|| {
                // Mate on the very move that reaches the limit still wins.
                position.drawn_by_rule(rules).and_then(|_| position.verdict(rules))
            })?;
        Some(score::of_verdict(verdict, position.side_to_move(), ply))
    }

    fn score_without_moves(&mut self, ply: usize) -> i32 {
        let verdict = self.position.verdict_without_moves(self.rules);
        score::of_verdict(verdict, self.position.side_to_move(), ply)
    }

    /// Whether the side to move is in check, or would be if the game had that rule.
    fn is_threatened(&mut self) -> bool {
        self.charge_for_attack_test();
        let royals = self.position.royals(self.position.side_to_move());
        (!self.rules.royalty.only_last || royals.len() == 1)
            && royals.iter().any(|royal| self.position.is_attacked(self.rules, royal))
    }

    /// Whether a move in this ply's queue may be played.
    fn is_legal(&mut self, mv: Move, ply: usize) -> bool {
        self.all_legal[ply] || {
            self.charge_for_attack_test();
            self.position.is_safe(self.rules, mv)
        }
    }

    /// Attacks that the reversed move table leaves out are found by walking one army's rays.
    fn charge_for_attack_test(&mut self) {
        let walks = !self.rules.traits.indirect_takers.is_empty();
        self.budget.charge(MOVE_WORK + self.scorer.survey.work / if walks { 4 } else { 16 });
    }

    /// Fills this ply's queue with the moves worth trying. The position must be the last judged.
    fn queue_moves(
        &mut self,
        ply: usize,
        remembered: Option<Move>,
        keep: impl Fn(&Ranked) -> bool,
    ) {
        self.generated.clear();
        self.all_legal[ply] = self.position.search_moves(self.rules, &mut self.generated);
        self.budget.charge(self.scorer.survey.work / 2 + MOVE_WORK * self.generated.len() as u64);
        let ranked = self.generated.iter().map(|&mv| {
            let mut ranked = self.ordering.rank(self.rules, &self.scorer, &self.position, mv, ply);
            if remembered == Some(mv) {
                ranked.class = Class::Remembered;
            }
            ranked
        });
        let queue = &mut self.queues[ply];
        queue.clear();
        queue.extend(ranked.filter(keep));
        if self.position.state().owes_sacrifice(self.rules) {
            ordering::defer_dearer_sacrifices(queue);
        }
        queue.sort_unstable();
    }
}
