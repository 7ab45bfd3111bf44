//! What a move wins at once, worked out without making it.

use crate::board::{Cell, Side};
use crate::opponent::knowledge::{Knowledge, PRICELESS, perishes_by_taking};
use crate::rules::{Journey, Move, Pick, Position};
use crate::tables::{Fate, Hands, KindId, MoveRule, Piece, Rules};

#[derive(Clone, Copy, Debug, Default)]
pub struct Gain {
    /// The move's victims, wounds, promotion and goal, less what it gives up.
    pub worth: i32,
    /// Whether it changes health and removes nothing.
    pub only_wounds: bool,
    /// Whether the mover ends where it started, or nowhere.
    pub stays: bool,
}

/// A move of the side to move, which puts down the piece `arriving`.
pub struct MoveGain<'a> {
    pub rules: &'a Rules,
    pub knowledge: &'a Knowledge,
    pub position: &'a Position,
    /// The side that the search is for. All the others are one team.
    pub us: Side,
    pub mv: Move,
    pub arriving: Piece,
}

impl MoveGain<'_> {
    #[inline(never)]
    pub fn gain(&self) -> Gain {
        if self.rules.script.is_some() {
            return self.by_script();
        }
        let is_plain = |rule: &MoveRule| {
            rule.is_direct
                && self.position.state().passant.is_none()
                && !self.rules.traits.has_blows
        };
        let mut gain = match self.mv.rule(self.rules).filter(|rule| !is_plain(rule)) {
            Some(rule) => self.by_rule(rule),
            None => Gain { worth: self.on_target(), ..Gain::default() },
        };
        if gain.worth > 0 && !self.rules.after_capture.is_empty() {
            let perishes = perishes_by_taking(self.rules, self.arriving);
            gain.worth += self.blast(perishes);
            gain.stays |= perishes;
        }
        gain.worth += self.promotion() + self.goal() + self.pick() + self.effects();
        gain
    }

    /// The same for a move that has no ray, in a game that has no effects, goals or picks.
    #[inline]
    pub fn plain(&self) -> Gain {
        Gain { worth: self.on_target() + self.promotion(), ..Gain::default() }
    }

    #[inline]
    fn on_target(&self) -> i32 {
        let target = self.mv.target().filter(|&to| Some(to) != self.mv.origin());
        target.map_or(0, |to| self.victim(to))
    }

    /// Only what a move takes counts, or wins over where it lands, and its promotion. Where scripts
    /// make and change pieces at every move, the rest would leave no position quiet.
    fn by_script(&self) -> Gain {
        let worth = |journey: &Journey| {
            let is_won =
                journey.from == self.mv.target() && journey.after.side != journey.before.side;
            let is_taken = journey.from.is_some() && (journey.to.is_none() || is_won);
            let is_own = journey.before.side == self.position.side_to_move();
            let stake = self.knowledge.stake(journey.before).max(1);
            if is_taken { if is_own { -stake } else { stake } } else { 0 }
        };
        let taken: i32 = self
            .position
            .journeys(self.rules, self.mv)
            .iter()
            .map(worth)
            .fold(0, i32::saturating_add);
        Gain { worth: taken.clamp(-PRICELESS, PRICELESS) + self.promotion(), ..Gain::default() }
    }

    fn by_rule(&self, rule: &MoveRule) -> Gain {
        let Some(landing) = self.position.landing(self.rules, self.mv) else {
            return Gain::default();
        };
        let victims: i32 = landing.victims.iter().map(|&cell| self.victim(cell)).sum();
        let wounds: i32 =
            landing.wounds.iter().map(|&(cell, change)| self.wound(cell, -change)).sum();
        let injury = landing.displaced.and_then(|(from, _)| self.injury(rule, from));
        let lost = if landing.destination.is_none() { self.value(self.arriving.kind) } else { 0 };
        Gain {
            worth: victims + wounds + injury.unwrap_or(0) - lost,
            only_wounds: landing.victims.is_empty() && !landing.wounds.is_empty(),
            stays: landing.destination == self.mv.origin(),
        }
    }

    /// What the effects of a capture remove, the mover too.
    fn blast(&self, perishes: bool) -> i32 {
        let (side, Some(target)) = (self.arriving.side, self.mv.target()) else { return 0 };
        let mut others = self.position.blast(self.rules, side, target);
        others.retain(|&mut cell| cell != target && Some(cell) != self.mv.origin());
        let lost = if perishes { self.knowledge.stake(self.arriving) } else { 0 };
        (others.iter().map(|&cell| self.victim(cell)).sum::<i32>() - lost)
            .clamp(-PRICELESS, PRICELESS)
    }

    #[inline]
    fn is_enemy(&self, piece: Piece) -> bool {
        (piece.side == self.us) != (self.arriving.side == self.us)
    }

    #[inline]
    fn victim(&self, cell: Cell) -> i32 {
        let Some(victim) = self.position.piece_at(cell) else { return 0 };
        let stake = self.knowledge.stake(victim);
        match self.rules.hands {
            _ if self.is_enemy(victim) => stake.max(1),
            // A friend is not lost if it goes to the hand.
            Some(Hands::Captor | Hands::Owner) => {
                self.value(self.rules.kind(victim.kind).demotes) - stake
            }
            _ => -stake,
        }
    }

    fn wound(&self, cell: Cell, blow: i32) -> i32 {
        self.position.piece_at(cell).map_or(0, |piece| {
            self.knowledge.cost_of_blow(piece, blow) * if self.is_enemy(piece) { 1 } else { -1 }
        })
    }

    /// What an enemy loses by being displaced, where that changes it.
    fn injury(&self, rule: &MoveRule, cell: Cell) -> Option<i32> {
        let enemy = self.position.piece_at(cell).filter(|&piece| self.is_enemy(piece))?;
        let &(was, becomes) = rule.displaced_become.iter().find(|(was, _)| *was == enemy.kind)?;
        Some(self.value(was) - self.value(becomes))
    }

    #[inline]
    fn promotion(&self) -> i32 {
        let promoted = self.mv.becomes().zip(self.mv.origin());
        promoted.map_or(0, |(kind, origin)| self.value(kind) - self.value_on(origin))
    }

    #[inline]
    fn goal(&self) -> i32 {
        let Piece { side, kind, .. } = self.arriving;
        let wins = self.rules.endings.goals().any(|goal| {
            goal.fate == Fate::Win
                && goal.kinds.contains(kind)
                && self.mv.target().is_some_and(|target| goal.zones[side.index()].contains(target))
        });
        PRICELESS * i32::from(wins)
    }

    /// What the effects of every move take from the pieces as they stand, and a piece from the supply.
    #[inline]
    fn effects(&self) -> i32 {
        let MoveGain { rules, position, mv, arriving, .. } = *self;
        let effects = rules.after_move.iter().map(|effect| {
            let cells = position.selected(rules, arriving.side, &effect.selector, mv.target());
            let others =
                cells.into_iter().filter(|&it| Some(it) != mv.origin() && Some(it) != mv.target());
            others.map(|cell| self.victim(cell).clamp(-PRICELESS, PRICELESS)).sum::<i32>()
                * effect.swing()
        });
        let supplied = mv.dropped().filter(|&kind| rules.traits.supplied.contains(kind));
        (effects.sum::<i32>() + supplied.map_or(0, |kind| self.value(kind)))
            .clamp(-PRICELESS, PRICELESS)
    }

    #[inline]
    fn pick(&self) -> i32 {
        match self.mv.pick(self.rules) {
            None | Some(Pick::Put(..)) => 0,
            Some(Pick::Discard(kind)) => -self.value(kind),
            Some(Pick::Remove(cell)) if Some(cell) == self.mv.target() => {
                -self.value(self.arriving.kind)
            }
            Some(Pick::Remove(cell)) => match self.position.piece_at(cell) {
                Some(piece) if self.is_enemy(piece) => self.value(piece.kind),
                _ => -self.value_on(cell),
            },
        }
    }

    #[inline]
    fn value(&self, kind: KindId) -> i32 {
        self.knowledge.of(kind).value
    }

    fn value_on(&self, cell: Cell) -> i32 {
        self.position.piece_at(cell).map_or(0, |piece| self.value(piece.kind))
    }
}
