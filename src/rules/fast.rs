//! The same moves as the plain pipeline, sooner, for search and perft.
//!
//! Each short cut is chosen from a property of the compiled rules. A direct rule needs no capture
//! checks beyond its victim's kind. Where every threat to a royal is direct, a direct move can
//! expose the royal only by unpinning, and the rest need not be made to be judged.

use smallvec::SmallVec;

use super::generate::retain_from;
use super::ray_blocking::Victims;
use super::{Arrival, Move, Position};
use crate::board::Cell;
use crate::tables::{MoveRule, Occupants, Passing, Piece, Rules};

/// What threatens the only royal of the side to move.
struct Guard {
    royal: Cell,
    in_check: bool,
    pinned: SmallVec<[Cell; 16]>,
}

impl Position {
    /// Appends the moves of [`Position::legal_moves`], in some order.
    pub fn fast_legal_moves(&mut self, rules: &Rules, moves: &mut Vec<Move>) {
        if self.decided(rules).is_some() {
            return;
        }
        let start = moves.len();
        if let Some(guard) = self.guard(rules) {
            self.moves_past_guard(rules, &guard, moves);
        } else {
            self.fast_candidates(rules, moves);
            retain_from(moves, start, |mv| !needs_test(rules, mv) || self.is_safe(rules, mv));
        }
        self.settle_turn(rules, moves, start);
    }

    /// Appends moves of which the legal ones are those that pass [`Position::is_safe`]. Where
    /// legality is cheap to know, or one move's depends on another's, all are legal, and this
    /// returns `true`. Whether the game is already decided is for the caller to ask.
    pub fn search_moves(&mut self, rules: &Rules, moves: &mut Vec<Move>) -> bool {
        let traits = &rules.traits;
        let all_legal = traits.pins_apply && !self.state.owes_sacrifice(rules)
            || traits.has_priorities
            || rules.passing != Passing::Never
            || !rules.royalty.check;
        if all_legal {
            self.fast_legal_moves(rules, moves);
        } else {
            self.fast_candidates(rules, moves);
        }
        all_legal
    }

    pub fn has_legal_move(&mut self, rules: &Rules) -> bool {
        let mut moves = std::mem::take(&mut self.scratch);
        moves.clear();
        let all_legal = self.search_moves(rules, &mut moves);
        let found = moves.iter().any(|&mv| all_legal || self.is_safe(rules, mv));
        self.scratch = moves;
        found
    }

    fn fast_candidates(&mut self, rules: &Rules, moves: &mut Vec<Move>) {
        let start = moves.len();
        for (origin, piece) in self.pieces_of(self.side_to_move()) {
            for rule in self.active_rules(rules, origin, piece) {
                if self.moves_directly(rules, rule) {
                    self.direct_moves(rules, rule, origin, moves);
                } else {
                    self.moves_by_rule(rules, rule, origin, moves);
                }
            }
        }
        self.drops(rules, |mv| moves.push(mv));
        self.merge_twin_routes(rules, moves, start);
        self.add_sacrifices(rules, moves, start);
    }

    fn guard(&self, rules: &Rules) -> Option<Guard> {
        let side = self.side_to_move();
        let mut royals = self.royals(side).iter();
        let royal = royals.next().filter(|_| rules.traits.pins_apply)?;
        if royals.next().is_some() || self.state.owes_sacrifice(rules) {
            return None;
        }
        let mut pinned = SmallVec::new();
        let pins = rules.side(side.opponent()).attacks.find_pins(
            royal,
            |cell| self.piece_at(cell),
            |piece| piece.side == side,
            |cell| pinned.push(cell),
        );
        Some(Guard { royal, in_check: pins.is_break(), pinned })
    }

    fn moves_past_guard(&mut self, rules: &Rules, guard: &Guard, moves: &mut Vec<Move>) {
        let start = moves.len();
        let mut indirect = SmallVec::<[(&MoveRule, Cell); 16]>::new();
        for (origin, piece) in self.pieces_of(self.side_to_move()) {
            let first = moves.len();
            for rule in self.active_rules(rules, origin, piece) {
                if self.moves_directly(rules, rule) {
                    self.direct_moves(rules, rule, origin, moves);
                } else {
                    indirect.push((rule, origin));
                }
            }
            if guard.in_check || origin == guard.royal || guard.pinned.contains(&origin) {
                retain_from(moves, first, |mv| !self.exposes(rules, guard.royal, mv));
            }
        }
        let first = moves.len();
        self.drops(rules, |mv| moves.push(mv));
        if guard.in_check {
            retain_from(moves, first, |mv| !self.exposes(rules, guard.royal, mv));
        }
        retain_from(moves, first, |mv| !is_limited_drop(rules, mv) || self.is_safe(rules, mv));
        let first = moves.len();
        for (rule, origin) in indirect {
            self.moves_by_rule(rules, rule, origin, moves);
        }
        retain_from(moves, first, |mv| self.is_safe(rules, mv));
        self.merge_twin_routes(rules, moves, start);
    }

    /// Whether a direct move or a drop would leave the royal attacked, without making it.
    #[inline]
    fn exposes(&self, rules: &Rules, royal: Cell, mv: Move) -> bool {
        let (side, origin, target) = (self.side_to_move(), mv.origin(), mv.target());
        // Any friend will do on the target: it only has to block.
        let blocker: Option<Piece> = self.piece_at(royal);
        let occupant = |cell| match Some(cell) {
            cell if cell == target => blocker,
            cell if cell == origin => None,
            _ => self.piece_at(cell),
        };
        let royal = target.filter(|_| origin == Some(royal)).unwrap_or(royal);
        rules
            .side(side.opponent())
            .attacks
            .pieces(royal, occupant)
            .any(|(_, piece)| piece.side != side)
    }

    #[inline]
    fn moves_directly(&self, rules: &Rules, rule: &MoveRule) -> bool {
        rule.is_direct
            && !(rule.takes_passant && self.state.passant.is_some())
            && rules.ring.is_none()
            && rules.burning.is_empty()
    }

    #[inline]
    fn direct_moves(&self, rules: &Rules, rule: &MoveRule, origin: Cell, moves: &mut Vec<Move>) {
        for ray in rules.table.rays(rule.id, origin) {
            for (index, &step) in rules.table.steps(ray).iter().enumerate() {
                let occupant = self.piece_at(step.cell);
                if occupant.is_some() && rules.traits.has_blows {
                    let taken = &Victims::new();
                    let arrival = Arrival { rule, ray, origin, index, step, occupant, taken };
                    self.direct_blow(rules, &arrival, moves);
                    break;
                }
                if step.stop.allows(Occupants::seen_by(rule.side, occupant))
                    && occupant.is_none_or(|piece| rule.may_act_on(piece))
                {
                    let plain = Move::plain(origin, step.cell);
                    let mv = if rule.has_sequel { plain.along(ray.id) } else { plain };
                    if rule.promotions.is_empty() {
                        moves.push(mv);
                    } else {
                        let captures = occupant.is_some();
                        self.choices(rules, rule, mv, step.cell, captures, |mv| moves.push(mv));
                    }
                }
                if occupant.is_some() {
                    break;
                }
            }
        }
    }

    /// A blow has to be weighed, so it goes through the capture checks after all.
    fn direct_blow(&self, rules: &Rules, arrival: &Arrival<'_>, moves: &mut Vec<Move>) {
        let &Arrival { rule, ray, origin, step, occupant, .. } = arrival;
        if step.stop.allows(rules.seen_by(rule.side, occupant))
            && let Some(landing) = self.capture_checks(rules, arrival)
        {
            self.moves_to(rules, rule, origin, ray, &landing, moves);
        }
    }
}

/// Whether a candidate can turn out to be illegal.
fn needs_test(rules: &Rules, mv: Move) -> bool {
    rules.royalty.check || is_limited_drop(rules, mv) || mv.rule(rules).is_some_and(|r| r.must_fork)
}

fn is_limited_drop(rules: &Rules, mv: Move) -> bool {
    mv.dropped().is_some_and(|kind| rules.kind(kind).dropping.no_mate)
}
