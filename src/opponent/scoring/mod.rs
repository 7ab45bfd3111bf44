//! Judging a position without looking ahead.
//!
//! A [`survey`] finds what every piece attacks. Then the terms, a module each, count what they
//! see for one side at a time, and each count is multiplied by its weight.

mod danger;
mod judge;
mod king_safety;
mod masks;
mod pawns;
mod pieces;
mod scripted;
mod stance;
mod survey;
mod tally;
mod winnable;

pub use judge::Judge;
use masks::Masks;
use multiversion::multiversion;
use pawns::{STRUCTURES_KEPT, Structure};
pub use stance::Stance;
pub use survey::Army;
use survey::Survey;
pub use tally::{Account, TermEntry, Terms};
use tally::{Sum, Tally};

use super::knowledge::{Knowledge, WHOLE};
use super::score::MAX_EVAL;
use super::weights::Factor;
use crate::board::{Bits, Cell, MAX_CELLS, Side};
use crate::rules::Position;
use crate::tables::{Bitboards, Piece, Rules};

/// Scores the positions of one game by the named terms.
pub trait Evaluator {
    /// The score for the stance's side.
    fn score(&mut self, position: &Position, stance: &Stance) -> i32;

    /// What that score is made of.
    fn account(&mut self, position: &Position, stance: &Stance) -> Account;

    /// The offset that would give the position this score.
    fn offset_to(&mut self, score: i32, position: &Position, stance: &Stance) -> i32;

    /// Finds what every piece attacks, unless this is the position that it last looked at.
    fn survey(&mut self, position: &Position);

    /// In the position that was last surveyed.
    fn army(&self, side: Side) -> &Army;

    /// Whether a side could be put out by the loss of a royal on the next move.
    fn is_royal_doomed(&mut self, position: &Position, side: Side) -> bool;

    /// What awaits a piece that goes to a cell, from another or from the hand, in the position that
    /// was last surveyed.
    fn prospect(&self, piece: Piece, origin: Option<Cell>, target: Cell) -> Prospect;

    /// Whether a piece would attack the enemy's royal from a cell.
    fn gives_check(&mut self, position: &Position, piece: Piece, target: Cell) -> bool;

    /// About how many steps were walked, which stands in for the time taken.
    fn work(&self) -> u64;
}

/// A guess at how a move turns out, made without making it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    /// What the piece stands to lose where it goes, and stood to lose where it was.
    pub risk: i32,
    pub relief: i32,
}

/// A game's masks, in the fewest words that hold its board.
pub trait EvalTables: Send + Sync {
    fn evaluator<'a>(
        &'a self,
        rules: &'a Rules,
        knowledge: &'a Knowledge,
    ) -> Box<dyn Evaluator + 'a>;
}

pub fn eval_tables(rules: &Rules, knowledge: &Knowledge) -> Box<dyn EvalTables> {
    match rules.board.len().div_ceil(64) {
        _ if rules.script.is_some() => Box::new(scripted::Scripted),
        1 => Box::new(Masks::<1>::new(rules, knowledge)),
        2 => Box::new(Masks::<2>::new(rules, knowledge)),
        3 | 4 => Box::new(Masks::<4>::new(rules, knowledge)),
        _ => Box::new(Masks::<{ MAX_CELLS.div_ceil(64) }>::new(rules, knowledge)),
    }
}

impl<const WORDS: usize> EvalTables for Masks<WORDS> {
    fn evaluator<'a>(
        &'a self,
        rules: &'a Rules,
        knowledge: &'a Knowledge,
    ) -> Box<dyn Evaluator + 'a> {
        let boards = rules.bitboards.of_width().expect("the masks are as wide as the bitboards");
        let setting = Setting { rules, knowledge, masks: self, boards };
        let checks = vec![(0, Bits::NONE); rules.kinds.len()];
        let structures = vec![Default::default(); STRUCTURES_KEPT];
        Box::new(Scorer {
            survey: Survey::new(&setting),
            setting,
            structures,
            checks,
            surveyed: None,
        })
    }
}

/// How many cells a set has, as a count for a tally.
trait Size {
    fn size(self) -> i32;
}

impl<const WORDS: usize> Size for Bits<WORDS> {
    #[inline(always)]
    fn size(self) -> i32 {
        self.len() as i32
    }
}

/// What is the same in every position.
#[derive(Clone, Copy)]
struct Setting<'a, const WORDS: usize> {
    rules: &'a Rules,
    knowledge: &'a Knowledge,
    masks: &'a Masks<WORDS>,
    boards: &'a Bitboards<WORDS>,
}

struct Scorer<'a, const WORDS: usize> {
    setting: Setting<'a, WORDS>,
    survey: Survey<WORDS>,
    structures: Vec<std::cell::Cell<Structure<WORDS>>>,
    /// The key of the position that the survey is of.
    surveyed: Option<u64>,
    /// By kind: the key of a position, and the cells from which the mover's would give check in it.
    checks: Vec<(u64, Bits<WORDS>)>,
}

impl<const WORDS: usize> Scorer<'_, WORDS> {
    #[inline(always)]
    fn scene<'a>(&'a mut self, position: &'a Position, stance: &'a Stance) -> Scene<'a, WORDS> {
        self.survey.take(&self.setting, position);
        self.surveyed = Some(position.key());
        let Setting { rules, knowledge, masks, boards } = self.setting;
        Scene {
            rules,
            knowledge,
            masks,
            boards,
            survey: &self.survey,
            structures: &self.structures,
            position,
            stance,
        }
    }
}

/// It is compiled a second time for processors that count and scan bits in one instruction. Only
/// what is inlined gains by that, which is why the terms are.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn score<const WORDS: usize>(
    scorer: &mut Scorer<'_, WORDS>,
    position: &Position,
    stance: &Stance,
) -> i32 {
    scorer.scene(position, stance).score()
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn survey<const WORDS: usize>(scorer: &mut Scorer<'_, WORDS>, position: &Position) {
    scorer.survey.take(&scorer.setting, position);
}

impl<const WORDS: usize> Evaluator for Scorer<'_, WORDS> {
    fn score(&mut self, position: &Position, stance: &Stance) -> i32 {
        score(self, position, stance)
    }

    fn account(&mut self, position: &Position, stance: &Stance) -> Account {
        self.scene(position, stance).account()
    }

    fn offset_to(&mut self, score: i32, position: &Position, stance: &Stance) -> i32 {
        (i64::from(score) - self.scene(position, stance).lead()) as i32
    }

    fn survey(&mut self, position: &Position) {
        if self.surveyed.replace(position.key()) != Some(position.key()) {
            survey(self, position);
        }
    }

    fn army(&self, side: Side) -> &Army {
        self.survey.army(side)
    }

    fn is_royal_doomed(&mut self, position: &Position, side: Side) -> bool {
        if self.setting.rules.traits.has_blows {
            self.survey(position);
        }
        self.survey.is_royal_doomed(&self.setting, position, side)
    }

    fn prospect(&self, piece: Piece, origin: Option<Cell>, target: Cell) -> Prospect {
        let (survey, knowledge) = (&self.survey, self.setting.knowledge);
        let own = survey.own(piece.side);
        // An officer that can go to a cell is itself one of those that defend it.
        let is_own_defender =
            origin.is_some_and(|origin| !own.pawns.has(origin)) || survey.occupied.has(target);
        let (there, here) = match is_own_defender {
            _ if knowledge.takers_perish => (Bits::ALL, Bits::ALL),
            true => (own.twice, own.attacks),
            false => (own.attacks, own.attacks),
        };
        Prospect {
            risk: survey.loss(knowledge, piece, target, there),
            relief: origin.map_or(0, |origin| survey.loss(knowledge, piece, origin, here)),
        }
    }

    fn gives_check(&mut self, position: &Position, piece: Piece, target: Cell) -> bool {
        let (key, checks) = &mut self.checks[piece.kind.index()];
        if *key != position.key() && self.setting.rules.royalty.check {
            let enemy = Piece::new(piece.side.opponent(), piece.kind);
            let royal = Bits::<WORDS>::from(position.royals(enemy.side)).iter().next();
            let from = |royal| self.setting.boards.usual_attacks(enemy, royal, position.occupied());
            (*key, *checks) = (position.key(), royal.map_or(Bits::NONE, from));
        }
        checks.has(target)
    }

    fn work(&self) -> u64 {
        self.survey.work
    }
}

/// One position, with all that the terms read.
struct Scene<'a, const WORDS: usize> {
    rules: &'a Rules,
    knowledge: &'a Knowledge,
    masks: &'a Masks<WORDS>,
    boards: &'a Bitboards<WORDS>,
    survey: &'a Survey<WORDS>,
    structures: &'a [std::cell::Cell<Structure<WORDS>>],
    position: &'a Position,
    stance: &'a Stance,
}

impl<const WORDS: usize> Scene<'_, WORDS> {
    /// Counts all that there is to say for one side, but for the structure of its pawns.
    #[inline(always)]
    fn count(&self, side: Side, passers: Bits<WORDS>, tally: &mut impl Tally) {
        self.material(side, tally);
        if self.knowledge.is_giveaway {
            return;
        }
        tally.count(Factor::Tempo, side == self.position.side_to_move());
        self.pieces(side, tally);
        self.danger(side, tally);
        self.king_safety(side, tally);
        for (cell, pawn) in self.pieces_on(passers) {
            self.passer(cell, pawn, tally);
        }
    }

    #[inline(always)]
    fn lead(&self) -> i64 {
        let (phase, whole) = (i64::from(self.phase()), i64::from(WHOLE));
        let mut lead = 0;
        for side in self.sides() {
            let Structure { total, passers, .. } = self.recall_structure(side);
            let mut sum = Sum { weights: &self.knowledge.weights, total };
            self.count(side, passers, &mut sum);
            let (opening, ending) = (i64::from(sum.total.opening()), i64::from(sum.total.ending()));
            lead += (opening * phase + ending * (whole - phase)) * i64::from(self.share_of(side));
        }
        lead / whole.pow(3)
    }

    #[inline(always)]
    fn score(&self) -> i32 {
        let lead = self.lead() + i64::from(self.stance.offset);
        // As a draw nears, so does the score.
        let (draw, winnable) = (i64::from(self.stance.draw), self.winnable(lead >= 0));
        let score = draw + (lead - draw) * i64::from(winnable) / i64::from(WHOLE);
        score.clamp((-MAX_EVAL).into(), MAX_EVAL.into()) as i32
    }

    fn account(&self) -> Account {
        let fraction = |share: i32| share as f32 / WHOLE as f32;
        let mut account =
            Account { entries: Vec::new(), phase: fraction(self.phase()), winnable: 1.0 };
        for side in self.sides() {
            let mut counts = Vec::new();
            let passers = self.structure(side, &mut counts);
            self.count(side, passers, &mut counts);
            account.entries.extend(counts.into_iter().map(|(weight, share)| TermEntry {
                weight,
                side,
                times: fraction(share) * fraction(self.share_of(side)),
            }));
        }
        let worths = account.entries.iter().map(|it| account.worth(it, &self.knowledge.weights));
        account.winnable = fraction(self.winnable(worths.sum::<f32>() >= 0.0));
        account
    }

    /// The sides that have anything left.
    fn sides(&self) -> impl Iterator<Item = Side> + Clone {
        let has_pieces = |&side: &Side| {
            !self.survey.own(side).cells.is_empty() || self.survey.army(side).held > 0
        };
        self.rules.sides().filter(has_pieces)
    }

    fn share_of(&self, side: Side) -> i32 {
        if self.rules.are_allied(side, self.stance.side) { WHOLE } else { -self.stance.enemies }
    }

    /// From [`WHOLE`] while most officers are in play down to 0 once about an eighth are.
    #[inline(always)]
    fn phase(&self) -> i32 {
        let strength = self.strength(self.stance.side) + self.strength(self.stance.rival);
        ((strength - WHOLE / 4) * 5 / 8).clamp(0, WHOLE)
    }

    /// What share of its starting officers a side has.
    #[inline(always)]
    fn strength(&self, side: Side) -> i32 {
        self.knowledge.strength(side, self.survey.army(side).force)
    }

    #[inline(always)]
    fn distance(&self, one: Cell, other: Cell) -> i32 {
        self.knowledge.geometry.distance(&self.rules.board, one, other)
    }
}
