//! A position's moves, the likeliest first. They are generated in stages, since the first one tried
//! is so often the last: the remembered move, those that gain, the killer, and then the rest.

use super::hash_table::Tag;
use super::ordering::{Class, Ranked, Wanted};
use super::picks::defer_dearer_sacrifices;
use super::{Frame, MOVE_WORK, Search};
use crate::rules::{Move, Position};
use crate::tables::Rules;

/// Most nodes end within so many moves, so these are picked out before the rest are sorted.
const PICKED: usize = 6;

/// Appends moves, and returns whether they are known to be legal.
type Generate = fn(&mut Position, &Rules, &mut Vec<Move>) -> bool;

/// What is to be generated next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    Remembered,
    Gaining,
    Killer,
    Rest,
    #[default]
    Done,
}

#[derive(Clone, Default)]
pub struct Queue {
    pub waiting: Vec<Ranked>,
    stage: Stage,
    wanted: Wanted,
    remembered: Option<Tag>,
    /// The moves of the earlier stages.
    earlier: Vec<Move>,
    /// How many have been taken since one was added.
    taken: usize,
    /// Whether the quiet moves that give no check have been given up.
    is_forcing: bool,
    /// Whether the last stage had any move at all, wanted or not.
    pub has_moves: bool,
}

impl Queue {
    /// Leaves it with no move, and none to come.
    pub fn close(&mut self) {
        self.waiting.clear();
        (self.stage, self.taken, self.is_forcing) = (Stage::Done, 0, false);
    }

    pub fn push(&mut self, ranked: Ranked) {
        self.waiting.push(ranked);
        self.taken = 0;
    }

    pub fn give_up_quiets(&mut self) {
        if !std::mem::replace(&mut self.is_forcing, true) {
            self.waiting.retain(|it| !it.is_quiet() || it.gives_check);
        }
    }

    /// The best move that is waiting, unless a stage to come may have a better.
    #[inline]
    fn take(&mut self) -> Option<Ranked> {
        let last = self.waiting.len().checked_sub(1)?;
        if self.taken < PICKED {
            let (mut best, mut least) = (last, self.waiting[last].place());
            for (index, ranked) in self.waiting[..last].iter().enumerate() {
                if ranked.place() < least {
                    (best, least) = (index, ranked.place());
                }
            }
            self.waiting.swap(best, last);
        } else if self.taken == PICKED {
            self.waiting.sort_unstable_by_key(|it| -it.place());
        }
        self.taken += 1;
        self.waiting.pop_if(|best| self.stage == Stage::Done || best.class <= Class::Killer)
    }
}

impl Search<'_> {
    /// Opens a ply's queue.
    #[inline]
    pub(super) fn queue_moves(&mut self, ply: usize, wanted: Wanted, remembered: Option<Tag>) {
        let queue = &mut self.frames[ply].queue;
        queue.close();
        queue.earlier.clear();
        (queue.wanted, queue.remembered) = (wanted, remembered);
        queue.stage = match wanted {
            Wanted::All if self.features.has_stages && remembered.is_some() => Stage::Remembered,
            Wanted::All if self.features.has_stages => Stage::Gaining,
            Wanted::Gaining(_) if self.features.only_captures_gain => Stage::Gaining,
            _ => Stage::Rest,
        };
    }

    /// Generates every stage now.
    pub(super) fn fill_queue(&mut self, ply: usize) {
        while self.frames[ply].queue.stage != Stage::Done {
            self.generate_stage(ply);
        }
    }

    /// The next move to try. What a capture risks is worked out only when its turn has come.
    #[inline]
    pub(super) fn next_move(&mut self, ply: usize) -> Option<Ranked> {
        loop {
            let Some(mut ranked) = self.frames[ply].queue.take() else {
                if self.frames[ply].queue.stage == Stage::Done {
                    return None;
                }
                self.generate_stage(ply);
                continue;
            };
            if ranked.class != Class::Gaining || self.weigh_exchange(&mut ranked) {
                return Some(ranked);
            } else if self.frames[ply].queue.wanted == Wanted::All {
                self.frames[ply].queue.push(ranked);
            }
        }
    }

    fn generate_stage(&mut self, ply: usize) {
        let Frame { queue: Queue { stage, wanted, remembered, is_forcing, .. }, killer, .. } =
            self.frames[ply];
        let next = match stage {
            Stage::Remembered => {
                self.queue_one(ply, remembered, Class::Remembered);
                Stage::Gaining
            }
            Stage::Gaining if wanted == Wanted::All => {
                self.queue_many(ply, Position::search_captures, Wanted::Taking);
                Stage::Killer
            }
            Stage::Gaining => {
                self.queue_many(ply, Position::search_captures, wanted);
                Stage::Done
            }
            Stage::Killer => {
                self.queue_one(ply, killer.filter(|_| !is_forcing).map(Tag::of), Class::Killer);
                Stage::Rest
            }
            Stage::Rest | Stage::Done => {
                let wanted = if is_forcing { Wanted::Forcing } else { wanted };
                self.queue_many(ply, Position::search_moves, wanted);
                if self.position.owes_sacrifice(self.rules) {
                    defer_dearer_sacrifices(&mut self.frames[ply].queue.waiting);
                }
                Stage::Done
            }
        };
        let queue = &mut self.frames[ply].queue;
        (queue.stage, queue.taken) = (next, 0);
    }

    /// Queues a move that did well elsewhere, if it can be played here.
    #[inline]
    fn queue_one(&mut self, ply: usize, tag: Option<Tag>, class: Class) {
        let Some(cells) = tag.and_then(Tag::cells) else { return };
        self.generated.clear();
        let is_legal = self.position.search_moves_between(self.rules, cells, &mut self.generated);
        self.budget.charge(MOVE_WORK);
        let found = self.generated.iter().copied().find(|&mv| Some(Tag::of(mv)) == tag);
        if let Some(mv) = found.filter(|mv| !self.frames[ply].queue.earlier.contains(mv))
            && let Some(mut ranked) = self.size_up(mv, Wanted::All)
        {
            ranked.record = self.memory.history.record(&self.context(ply), ranked.filing);
            (ranked.class, ranked.is_legal) = (class, is_legal);
            self.frames[ply].queue.waiting.push(ranked);
            self.frames[ply].queue.earlier.push(mv);
        }
    }

    fn queue_many(&mut self, ply: usize, generate: Generate, wanted: Wanted) {
        let mut moves = std::mem::take(&mut self.generated);
        moves.clear();
        let are_legal = generate(&mut self.position, self.rules, &mut moves);
        self.budget.charge(self.judge.terms.work() / 2 + MOVE_WORK * moves.len() as u64);
        self.charge_for_scripts();
        self.keep_likely_picks(&mut moves, if wanted == Wanted::All { 2 } else { 1 });

        let (context, Frame { queue, killer, .. }) = (self.context(ply), &mut self.frames[ply]);
        queue.has_moves = !moves.is_empty();
        for earlier in &queue.earlier {
            moves.iter().position(|mv| mv == earlier).map(|index| moves.swap_remove(index));
        }
        // Without stages of their own, these two are looked for among all the others.
        let is_whole = queue.earlier.is_empty() && wanted != Wanted::Taking;
        let (remembered, killer) =
            if is_whole { (queue.remembered, *killer) } else { (None, None) };
        let (mut waiting, mut is_surveyed) = (std::mem::take(&mut queue.waiting), false);
        let first = waiting.len();
        for &mv in &moves {
            if let Some(mut ranked) = self.size_up(mv, wanted)
                && self.rank(&mut ranked, wanted, &context, &mut is_surveyed)
            {
                if remembered.is_some_and(|tag| tag == Tag::of(mv)) {
                    ranked.class = Class::Remembered;
                } else if killer == Some(mv) && ranked.class == Class::Quiet {
                    ranked.class = Class::Killer;
                }
                ranked.is_legal = are_legal;
                waiting.push(ranked);
            }
        }
        let queue = &mut self.frames[ply].queue;
        if wanted == Wanted::Taking {
            queue.earlier.extend(waiting[first..].iter().map(|ranked| ranked.mv));
        }
        (queue.waiting, self.generated) = (waiting, moves);
    }
}
