//! Judging a scripted game. What its pieces attack is known only by running its scripts, so that is
//! left to the search: here count the pieces, their squares, and how near each goal is.

use itertools::Itertools;

use super::tally::{Sum, Tally};
use super::{Account, Army, EvalTables, Evaluator, Prospect, Stance, TermEntry};
use crate::board::{Cell, Side};
use crate::opponent::knowledge::{Knowledge, WHOLE};
use crate::opponent::score::MAX_EVAL;
use crate::opponent::weights::{Aspect, Factor, Tapered};
use crate::rules::Position;
use crate::tables::script::{Award, Goal, Role, Script, Slot};
use crate::tables::{Fate, Piece, Rules};

/// A count that is one piece nearer its goal is at least this share of the way there.
const PER_PIECE: i32 = WHOLE / 8;
/// So is a piece that is one step nearer to a cell that it is wanted on.
const PER_STEP: i32 = WHOLE / 24;
/// Looking at one piece costs about as much as walking this many steps.
const PIECE_WORK: u64 = 4;

/// Nothing is known of a script's armies but that they may always have something to take.
const ARMY: Army = Army {
    material: 0,
    force: 0,
    commoners: 0,
    held: 0,
    royal: None,
    has_tactics: true,
    is_under_attack: false,
};

/// A scripted game needs no masks.
pub struct Scripted;

impl EvalTables for Scripted {
    fn evaluator<'a>(
        &'a self,
        rules: &'a Rules,
        knowledge: &'a Knowledge,
    ) -> Box<dyn Evaluator + 'a> {
        let script = rules.script.as_ref().expect("these tables are made only for a scripted game");
        let goals = script.objectives.iter().flat_map(|objective| &objective.goals);
        let goal_work = goals.map(|(_, goal)| size(goal)).sum();
        Box::new(Scorer { rules, script, knowledge, goal_work, pieces: 0 })
    }
}

fn size(goal: &Goal) -> u64 {
    match goal {
        Goal::Pattern(patterns) => patterns.iter().map(|slots| slots.len() as u64).sum(),
        Goal::All(parts) | Goal::Any(parts) => parts.iter().map(size).sum(),
        _ => 1,
    }
}

struct Scorer<'a> {
    rules: &'a Rules,
    script: &'a Script,
    knowledge: &'a Knowledge,
    goal_work: u64,
    /// How many pieces the last position had.
    pieces: usize,
}

impl Scorer<'_> {
    /// Each side that plays to win, with what its score counts for.
    fn shares(&self, stance: &Stance) -> impl Iterator<Item = (Side, i32)> + Clone {
        let (us, script) = (stance.side, self.script);
        let has_goal =
            |side| script.objectives.iter().any(|it| it.goals.iter().any(|goal| goal.0 == side));
        let rivals = (self.rules.others(us))
            .filter(move |&side| script.seat(side).role == Role::Player || has_goal(side));
        let share = -WHOLE / rivals.clone().count().max(1) as i32;
        rivals.map(move |side| (side, share)).chain([(us, WHOLE)])
    }

    fn count(&self, position: &Position, side: Side, tally: &mut impl Tally) {
        for (cell, piece) in position.pieces_of(side) {
            tally.count((Aspect::Value, piece.kind), 1);
            tally.count(self.knowledge.weights.square(piece, cell), 1);
        }
        for kind in position.held(side) {
            tally.count((Aspect::Value, kind), position.hand(side, kind).min(99));
        }
        for objective in &self.script.objectives {
            let Some((_, goal)) = objective.goals.iter().find(|(named, _)| *named == side) else {
                continue;
            };
            let share = match objective.award {
                Award::Fate(Fate::Win) => self.nearness(position, side, goal),
                Award::Fate(Fate::Loss) => -self.nearness(position, side, goal),
                Award::Fate(Fate::Draw) => 0,
                Award::Count => {
                    PER_PIECE * position.pieces_left(self.script, Some(side), None) as i32
                }
            };
            tally.share(Factor::Goal, share);
        }
    }

    /// About [`WHOLE`] for a goal that is met, and less the more that it lacks.
    fn nearness(&self, position: &Position, side: Side, goal: &Goal) -> i32 {
        let nearness = |part| self.nearness(position, side, part);
        match goal {
            &Goal::Count { side, kind, count } => {
                let gap =
                    position.pieces_left(self.script, side, kind).abs_diff(count).min(999) as i32;
                WHOLE / (1 + gap) - PER_PIECE * gap
            }
            Goal::Pattern(patterns) => match &patterns[..] {
                [only] => self.filling(position, side, only) + self.approach(position, side, only),
                _ => patterns.iter().map(|slots| self.filling(position, side, slots)).sum(),
            },
            Goal::All(parts) | Goal::Any(parts) => parts.iter().map(nearness).sum(),
            Goal::Not(part) => -nearness(part),
            Goal::Stalemated | Goal::Checkmated | Goal::Repetition | Goal::Captured(_) => 0,
        }
    }

    /// A pattern counts a third as much for each slot that it lacks, and one that another side has
    /// spoilt for nothing.
    #[inline]
    fn filling(&self, position: &Position, side: Side, slots: &[Slot]) -> i32 {
        let is_held =
            |&cell: &Cell| position.piece_at(cell).is_some_and(|piece| piece.side != side);
        let (mut share, mut is_begun) = (WHOLE, false);
        for slot in slots {
            if position.fills(self.script, side, slot) {
                is_begun = true;
            } else if slot.cells.iter().all(is_held) {
                return 0;
            } else {
                share /= 3;
            }
        }
        if is_begun { share.max(1) } else { 0 }
    }

    /// Draws the pieces that a fixed pattern wants towards its empty slots.
    fn approach(&self, position: &Position, side: Side, slots: &[Slot]) -> i32 {
        let (board, script) = (&self.rules.board, self.script);
        let lacking = slots.iter().filter(|slot| !position.fills(script, side, slot));
        let Some(first) = lacking.clone().next() else { return 0 };
        let is_placed = |cell| slots.iter().any(|slot| slot.cells.contains(&cell));
        let pieces = self.rules.sides().flat_map(|owner| position.pieces_of(owner));
        let wanted = pieces.filter(|&(_, piece)| first.admits(script, side, Some(piece)));
        let gaps = wanted.filter(|&(cell, _)| !is_placed(cell)).filter_map(|(cell, _)| {
            let cells = lacking.clone().flat_map(|slot| &slot.cells);
            cells.map(|&other| self.knowledge.geometry.distance(board, cell, other)).min()
        });
        // Only as many need travel as there are slots, and one that is missing is as far as can be.
        let span = board.files().len().max(board.ranks()) as i32;
        let nearest = gaps.k_smallest(lacking.clone().count());
        let placed = (slots.len() - lacking.count()) as i32;
        PER_STEP * (nearest.map(|gap| span - gap).sum::<i32>() + placed * (span + 1))
    }

    fn lead(&self, position: &Position, stance: &Stance) -> i64 {
        let leads = self.shares(stance).map(|(side, share)| {
            let mut sum = Sum { weights: &self.knowledge.weights, total: Tapered::ZERO };
            self.count(position, side, &mut sum);
            i64::from(sum.total.mean()) * i64::from(share)
        });
        leads.sum::<i64>() / i64::from(WHOLE * WHOLE)
    }
}

impl Evaluator for Scorer<'_> {
    fn score(&mut self, position: &Position, stance: &Stance) -> i32 {
        self.pieces = self.rules.sides().map(|side| position.cells_of(side).len()).sum();
        self.lead(position, stance).clamp((-MAX_EVAL).into(), MAX_EVAL.into()) as i32
    }

    fn account(&mut self, position: &Position, stance: &Stance) -> Account {
        let fraction = |share: i32| share as f32 / WHOLE as f32;
        let entries = self.shares(stance).flat_map(|(side, of_side)| {
            let mut counts = Vec::new();
            self.count(position, side, &mut counts);
            let times = move |share| fraction(share) * fraction(of_side);
            counts.into_iter().map(move |(weight, share)| TermEntry {
                weight,
                side,
                times: times(share),
            })
        });
        Account { entries: entries.collect(), phase: 0.5, winnable: 1.0 }
    }

    fn offset_to(&mut self, score: i32, position: &Position, stance: &Stance) -> i32 {
        (i64::from(score) - self.lead(position, stance)) as i32
    }

    fn survey(&mut self, _: &Position) {}

    fn army(&self, _: Side) -> &Army {
        &ARMY
    }

    fn is_royal_doomed(&mut self, _: &Position, _: Side) -> bool {
        false
    }

    fn prospect(&self, _: Piece, _: Option<Cell>, _: Cell) -> Prospect {
        Prospect::default()
    }

    fn gives_check(&mut self, _: &Position, _: Piece, _: Cell) -> bool {
        false
    }

    fn work(&self) -> u64 {
        PIECE_WORK * self.pieces as u64 + self.goal_work
    }
}
