//! Whether a game is over, and who has won.

use std::cmp::Ordering;

use itertools::Itertools;

use super::{Position, Runaway};
use crate::board::Side;
use crate::tables::{
    BareKing, Condition, DeadMaterial, EndingRule, Fate, Mate, MoveLimit, Passing, Rules, Victory,
};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Checkmate,
    Stalemate,
    RoyalCaptured,
    /// No more than one side is left in.
    Victory(Victory),
    /// One of the game's ending rules, by index.
    Rule(usize),
    /// The same for its claims, and its kinds of mate.
    Claim(usize),
    Mate(usize),
    /// A side has nothing left.
    Extinction,
    BareKing,
    /// A follow-up was owed and could not be made.
    NoFollowUp,
    AllPassed,
    Repetition,
    PerpetualCheck,
    PerpetualChase,
    MoveLimit,
    /// A count has passed its limit.
    Count,
    DeadMaterial,
    /// A script's goals: a piece was taken, so many are left, or they stand in a pattern.
    Capture,
    PieceCount,
    Pattern,
    /// The pieces were counted.
    MostPieces,
    /// One of three or more players has lost, which leaves no one winner.
    Loss(Side),
    /// A script went past a limit, so the game cannot go on.
    Runaway(Runaway),
}

/// An ending with its winner, cheap enough for a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub winner: Option<Side>,
    pub ending: Ending,
}

/// How a game ended, in words. A draw has no winner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub termination: String,
}

impl Verdict {
    pub(super) fn new(side: Side, fate: Fate, ending: Ending) -> Verdict {
        let winner = match fate {
            Fate::Win => Some(side),
            Fate::Draw => None,
            Fate::Loss => Some(side.opponent()),
        };
        Verdict { winner, ending }
    }

    pub(super) fn draw(ending: Ending) -> Verdict {
        Verdict { winner: None, ending }
    }

    pub fn outcome(self, rules: &Rules) -> Outcome {
        let limit = rules.endings.move_limit.map(|limit| limit.plies);
        let termination = match self.ending {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::RoyalCaptured if rules.royalty.check && !rules.has_teams => "king destroyed",
            Ending::RoyalCaptured => "king captured",
            Ending::Victory(Victory::AnyRoyal) => "capture of a victory piece",
            Ending::Victory(Victory::EveryRoyal) => "capture of every victory piece",
            Ending::Victory(Victory::Decimation { .. }) => "decimation",
            Ending::Victory(Victory::Annihilation) => "annihilation",
            Ending::Rule(index) => &rules.endings.rules[index].name,
            Ending::Claim(index) => &rules.endings.claims[index].name,
            Ending::Mate(index) => &rules.endings.mates[index].name,
            Ending::Extinction => "no pieces left",
            Ending::BareKing => "bare king",
            Ending::NoFollowUp => {
                &format!("no {}", rules.follow_up.as_ref().map_or("", |it| &it.name))
            }
            Ending::AllPassed if rules.players().count() == 2 => "both passed",
            Ending::AllPassed => "all passed",
            Ending::Repetition => "repetition",
            Ending::PerpetualCheck => "perpetual check",
            Ending::PerpetualChase => "perpetual chase",
            Ending::Count => "count",
            Ending::MoveLimit if limit == Some(100) && rules.is_duel() => "fifty moves",
            Ending::MoveLimit => "move limit",
            Ending::DeadMaterial => "dead material",
            Ending::Capture => "capture",
            Ending::PieceCount => "piece count",
            Ending::Pattern => "goal reached",
            Ending::MostPieces => "count of pieces",
            Ending::Loss(side) => &format!("{}'s defeat", rules.side(side).name),
            Ending::Runaway(runaway) => &format!("error in the rules: {}", runaway.message(rules)),
        };
        Outcome { winner: self.winner, termination: termination.to_owned() }
    }
}

impl Position {
    /// How the game has ended, if it has. A win on the board comes before any draw by rule.
    pub fn verdict(&mut self, rules: &Rules) -> Option<Verdict> {
        self.verdict_by(rules, Position::has_legal_move, usize::MAX)
    }

    /// The same for any two positions of which one repeats the other.
    pub fn repetition_key(&self) -> (u64, Side) {
        (self.pieces_key, self.side_to_move())
    }

    /// As [`Position::verdict`], with another test of whether the side to move has a move. Knowing
    /// that the position has had at most so many `occurrences` spares looking back through the game.
    pub fn verdict_by(
        &mut self,
        rules: &Rules,
        has_move: fn(&mut Position, &Rules) -> bool,
        occurrences: usize,
    ) -> Option<Verdict> {
        self.decided(rules)
            .or_else(|| (!has_move(self, rules)).then(|| self.verdict_without_moves(rules)))
            .or_else(|| {
                let count = rules.endings.repetition.as_ref()?.count;
                (count <= occurrences).then_some(())?;
                self.repetition_verdict(rules, count)
            })
            .or_else(|| self.claim(rules))
    }

    /// An ending that shows in the position itself, after which no move follows.
    #[inline]
    pub fn decided(&mut self, rules: &Rules) -> Option<Verdict> {
        if rules.traits.ends_only_without_moves {
            return None;
        }
        self.decision(rules).map(|verdict| self.break_tie(rules, verdict))
    }

    /// Gives a draw to the side with the higher score, or to the one that the game names, and any
    /// win to the captain of the winner's team.
    pub(super) fn break_tie(&self, rules: &Rules, verdict: Verdict) -> Verdict {
        let mut scores = [Side::FIRST, Side::SECOND].map(|side| 2 * self.score(rules, side));
        scores[1] += usize::from(rules.endings.komi);
        let leader =
            (scores[0] != scores[1]).then(|| Side::new(usize::from(scores[1] > scores[0])));
        let winner = verdict.winner.or(leader).or(rules.endings.draws_go_to);
        Verdict { winner: winner.map(|side| rules.captain(side)), ..verdict }
    }

    /// A side's points for the tiebreak.
    pub fn score(&self, rules: &Rules, side: Side) -> usize {
        let kinds = rules.endings.tiebreak.iter();
        kinds.map(|&(kind, points)| self.count(side, kind) * usize::from(points)).sum()
    }

    fn decision(&mut self, rules: &Rules) -> Option<Verdict> {
        let endings = &rules.endings;
        if let Some(script) = &rules.script {
            return self.scripted_decision(rules, script);
        } else if let Some(victory) = rules.victory {
            if let Ok(winner) = self.sides_in(rules).at_most_one() {
                return Some(Verdict { winner, ending: Ending::Victory(victory) });
            }
        } else if !rules.royalty.check || rules.traits.effects_remove_royals || rules.has_teams {
            let has_fallen = |team: Side| {
                let mut allies = (team.index() + 2..rules.sides.len()).step_by(2).map(Side::new);
                self.has_lost_royal(rules, team) || allies.any(|it| self.has_lost_royal(rules, it))
            };
            if let verdict @ Some(_) = self.lost_by(has_fallen, Ending::RoyalCaptured) {
                return verdict;
            }
        }
        (endings.rules.iter().enumerate())
            .find_map(|(index, rule)| self.verdict_of(rules, rule, Ending::Rule(index)))
            .or_else(|| self.bared(endings.bare_king?))
            .or_else(|| self.shuttle_verdict(rules))
            .or_else(|| {
                let all_passed = rules.passing != Passing::Never
                    && usize::from(self.state.passes) >= self.sides_in(rules).count();
                all_passed.then_some(Verdict::draw(Ending::AllPassed))
            })
    }

    /// The loss of whichever side `has_lost`; a draw if both have.
    pub(super) fn lost_by(
        &self,
        has_lost: impl Fn(Side) -> bool,
        ending: Ending,
    ) -> Option<Verdict> {
        match (has_lost(Side::FIRST), has_lost(Side::SECOND)) {
            (true, true) => Some(Verdict::draw(ending)),
            (true, false) => Some(Verdict::new(Side::FIRST, Fate::Loss, ending)),
            (false, true) => Some(Verdict::new(Side::SECOND, Fate::Loss, ending)),
            (false, false) => None,
        }
    }

    /// Whether a side has fewer royals than it must keep.
    #[inline(always)]
    pub(super) fn has_lost_royal(&self, rules: &Rules, side: Side) -> bool {
        let (needed, royals) = (rules.side(side).royals, self.royals(side));
        let is_short = match needed {
            2.. if !rules.royalty.only_last => royals.len() < needed,
            _ => needed > 0 && royals.is_empty(),
        };
        is_short && !self.holds_royal(rules, side)
    }

    #[cold]
    fn holds_royal(&self, rules: &Rules, side: Side) -> bool {
        self.held(side).any(|kind| rules.is_royal(kind))
    }

    fn verdict_of(&mut self, rules: &Rules, rule: &EndingRule, ending: Ending) -> Option<Verdict> {
        let mover = self.side_to_move();
        let (side, is_shared) = {
            let sides = rules.others(mover).chain([mover]);
            let mut meeting = sides.filter(|&side| self.holds(rules, side, &rule.when, None));
            (meeting.next()?, meeting.next().is_some())
        };
        if is_shared && rule.draws_if_shared {
            return Some(Verdict::draw(ending));
        }
        let is_owed_a_turn = rule.replier == Some(mover) && side != mover;
        let goes_on = is_owed_a_turn && self.can_meet(rules, &rule.when);
        (!goes_on).then(|| Verdict::new(side, rule.fate, ending))
    }

    /// Whether some legal move would make a condition hold for the side to move.
    fn can_meet(&mut self, rules: &Rules, condition: &Condition) -> bool {
        let (side, mut moves) = (self.side_to_move(), Vec::new());
        let are_legal = self.search_moves(rules, &mut moves);
        moves.into_iter().any(|mv| {
            (are_legal || self.is_safe(rules, mv)) && {
                self.make(rules, mv);
                let holds = self.holds(rules, side, condition, None);
                self.unmake(rules);
                holds
            }
        })
    }

    fn bared(&self, rule: BareKing) -> Option<Verdict> {
        let mover = self.side_to_move();
        let may_answer = self.commoners(mover) == 0 && self.commoners(mover.opponent()) == 1;
        if rule == BareKing::MayAnswer && may_answer {
            return None;
        }
        self.lost_by(|side| self.commoners(side) == 0, Ending::BareKing)
    }

    /// How many pieces that are not royal a side has on the board.
    #[inline]
    pub fn commoners(&self, side: Side) -> usize {
        self.cells_of(side).len() - self.royals(side).len()
    }

    /// How the game ends, given that the side to move has no legal move.
    pub fn verdict_without_moves(&mut self, rules: &Rules) -> Verdict {
        if let Some(script) = &rules.script {
            return self.scripted_verdict_without_moves(rules, script);
        }
        let side = self.side_to_move();
        if self.is_in_check(rules, side) {
            let mut mates = rules.endings.mates.iter().enumerate();
            let verdict = match mates.find(|(_, mate)| self.is_such_a_mate(rules, mate)) {
                Some((index, mate)) => {
                    Verdict::new(side.opponent(), mate.fate, Ending::Mate(index))
                }
                None => Verdict::new(side, rules.endings.checkmate, Ending::Checkmate),
            };
            self.break_tie(rules, verdict)
        } else if rules.endings.stalemate == Fate::Draw && self.is_wiped_out(rules, side) {
            // With no royal to mate, taking everything is the way to win.
            Verdict::new(side, Fate::Loss, Ending::Extinction)
        } else if self.cannot_follow_up(rules) {
            Verdict::new(side, Fate::Loss, Ending::NoFollowUp)
        } else {
            self.break_tie(rules, self.stalemate(rules))
        }
    }

    fn is_such_a_mate(&mut self, rules: &Rules, mate: &Mate) -> bool {
        let (mated, mut undone) = (self.side_to_move(), Vec::new());
        let mut holds = self.holds(rules, mated.opponent(), &mate.when, None);
        while holds && mate.throughout && self.plies() >= 2 {
            undone.extend([self.unmake(rules), self.unmake(rules)]);
            if !self.is_in_check(rules, mated) {
                break;
            }
            holds = self.holds(rules, mated.opponent(), &mate.when, None);
        }
        undone.into_iter().rev().flatten().for_each(|mv| self.make(rules, mv));
        holds
    }

    fn stalemate(&self, rules: &Rules) -> Verdict {
        let (endings, side) = (&rules.endings, self.side_to_move());
        let pieces =
            |side| self.pieces_of(side).filter(|it| !rules.kind(it.1.kind).neutral).count();
        match endings.stalemate_by_pieces.then(|| pieces(side).cmp(&pieces(side.opponent()))) {
            None | Some(Ordering::Less) => Verdict::new(side, endings.stalemate, Ending::Stalemate),
            Some(Ordering::Equal) => Verdict::draw(Ending::Stalemate),
            Some(_) => Verdict::new(side.opponent(), endings.stalemate, Ending::Stalemate),
        }
    }

    /// A claim of the side to move, or a draw by dead material, a count or the move limit. Mate on
    /// the same move comes first.
    #[inline]
    pub fn claim(&self, rules: &Rules) -> Option<Verdict> {
        let (endings, state) = (&rules.endings, &self.state);
        for (index, rule) in endings.claims.iter().enumerate() {
            if self.holds(rules, state.side_to_move, &rule.when, None) {
                let verdict = Verdict::new(state.side_to_move, rule.fate, Ending::Claim(index));
                return Some(self.break_tie(rules, verdict));
            }
        }
        let is_spent = |limit: &MoveLimit| {
            let turns = limit.plies as usize * self.sides_in(rules).count() / rules.sides.len();
            state.quiet_plies as usize >= turns && !state.is_mid_turn()
        };
        let ending = match state.count_limit {
            _ if endings.dead_material.as_ref().is_some_and(|dead| self.is_dead(rules, dead)) => {
                Ending::DeadMaterial
            }
            Some(limit) if state.quiet_plies > limit.get().into() => Ending::Count,
            None if endings.move_limit.as_ref().is_some_and(is_spent) => Ending::MoveLimit,
            _ => return None,
        };
        Some(self.break_tie(rules, Verdict::draw(ending)))
    }

    fn is_dead(&self, rules: &Rules, dead: &DeadMaterial) -> bool {
        let is_live = |kind| {
            !(dead.alone.contains(kind) || dead.colourbound.contains(kind) || rules.is_royal(kind))
        };
        // Nearly every position is told by its first piece or two.
        if self.pieces_of(Side::FIRST).any(|(_, piece)| is_live(piece.kind)) {
            return false;
        }
        let pieces = rules.sides().flat_map(|side| self.pieces_of(side));
        let mut commoners = pieces.filter(|(_, piece)| !rules.is_royal(piece.kind)).peekable();
        let dead = commoners.next().is_none_or(|(cell, first)| {
            let shade = rules.board.shade(cell);
            if commoners.peek().is_none() {
                return dead.alone.contains(first.kind);
            }
            dead.colourbound.contains(first.kind)
                && commoners.all(|(cell, piece)| {
                    dead.colourbound.contains(piece.kind) && rules.board.shade(cell) == shade
                })
        });
        dead && rules.sides().all(|it| self.royals(it).len() == 1 && self.held(it).next().is_none())
    }
}
