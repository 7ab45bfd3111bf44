//! The same moves as the plain pipeline, sooner: for search, perft and reading a game's record.
//! The [bitboards](super::bitboard_moves) give the pieces' moves, and the rest of the turn is shared.

use super::bitboard_moves::{Generated, Request, Testing, Wanted, generate};
use super::generate::retain_from;
use super::script::Pace;
use super::{Move, Position};
use crate::board::Cell;
use crate::tables::{Passing, Priority, Rules, with_bitboards};

impl Position {
    /// Appends the moves of [`Position::legal_moves`], in some order.
    pub fn fast_legal_moves(&mut self, rules: &Rules, moves: &mut Vec<Move>) {
        if self.decided(rules).is_none() {
            self.generate(rules, Wanted::All, Testing::Now, moves);
        }
    }

    /// How many legal moves there are. `room` is left as it was.
    #[inline]
    pub(super) fn count_legal_moves(&mut self, rules: &Rules, room: &mut Vec<Move>) -> usize {
        if self.decided(rules).is_some() {
            return 0;
        }
        let start = room.len();
        let count = self.generate(rules, Wanted::Count, Testing::Now, room).unlisted + room.len();
        room.truncate(start);
        count - start
    }

    /// Appends the legal moves to a cell, and those that stay in place, as they may strike it.
    /// That is all that reading or naming a move needs.
    pub fn moves_towards(&mut self, rules: &Rules, target: Cell, moves: &mut Vec<Move>) {
        self.moves_between(rules, None, target, moves)
    }

    /// Those of [`Position::moves_towards`] that are from a cell, if one is given.
    #[inline]
    pub fn moves_between(
        &mut self,
        rules: &Rules,
        origin: Option<Cell>,
        target: Cell,
        moves: &mut Vec<Move>,
    ) {
        if self.decided(rules).is_some() {
            return;
        }
        let start = moves.len();
        let wanted = origin.map_or(Wanted::Towards(target), |it| Wanted::Between(it, target));
        let generated = self.generate(rules, wanted, Testing::IfCheap, moves);
        retain_from(moves, start, |mv| {
            mv.target().is_some_and(|cell| cell == target || mv.origin() == Some(cell))
                && (origin.is_none() || mv.origin() == origin)
                && (generated.are_legal || self.is_safe(rules, mv))
        });
    }

    /// Appends moves of which the legal ones are those that pass [`Position::is_safe`]. Where
    /// legality is cheap to know, or one move's depends on another's, all are legal, and this
    /// returns `true`. Whether the game is already decided is for the caller to ask.
    pub fn search_moves(&mut self, rules: &Rules, moves: &mut Vec<Move>) -> bool {
        self.generate(rules, Wanted::All, Testing::IfCheap, moves).are_legal
    }

    /// As [`Position::search_moves`], but it may leave out any move that does not take, wound or
    /// promote.
    pub fn search_captures(&mut self, rules: &Rules, moves: &mut Vec<Move>) -> bool {
        self.generate(rules, Wanted::Captures, Testing::IfCheap, moves).are_legal
    }

    /// As [`Position::search_moves`], but it may leave out any move that is not between two cells.
    /// A drop is from its own target.
    pub fn search_moves_between(
        &mut self,
        rules: &Rules,
        (origin, target): (Cell, Cell),
        moves: &mut Vec<Move>,
    ) -> bool {
        self.generate(rules, Wanted::Between(origin, target), Testing::IfCheap, moves).are_legal
    }

    pub fn has_legal_move(&mut self, rules: &Rules) -> bool {
        let mut moves = std::mem::take(&mut self.scratch);
        moves.clear();
        let Generated { unlisted, are_legal } =
            self.generate(rules, Wanted::Count, Testing::IfCheap, &mut moves);
        let found = unlisted > 0 || moves.iter().any(|&mv| are_legal || self.is_safe(rules, mv));
        self.scratch = moves;
        found
    }

    #[inline]
    fn generate(
        &mut self,
        rules: &Rules,
        wanted: Wanted,
        testing: Testing,
        moves: &mut Vec<Move>,
    ) -> Generated {
        if let Some(script) = &rules.script {
            self.scripted_moves(rules, script, Pace::Fast, moves);
            return Generated { unlisted: 0, are_legal: true };
        }
        if self.state.progress.chain.is_some() {
            self.legal_moves(rules, moves);
            return Generated { unlisted: 0, are_legal: true };
        }
        let request = Request { wanted, least: Priority::Ordinary, testing };
        // A compulsory move and a pass depend on what else is legal, so the turn is settled last.
        let needs_settling = rules.traits.has_priorities
            || rules.passing != Passing::Never
            || self.state.points_spent > 0;
        if needs_settling {
            return self.generate_and_settle(rules, wanted, moves);
        }
        self.generate_plies(rules, request, moves)
    }

    fn generate_and_settle(
        &mut self,
        rules: &Rules,
        wanted: Wanted,
        moves: &mut Vec<Move>,
    ) -> Generated {
        let (start, has_priorities) = (moves.len(), rules.traits.has_priorities);
        let wanted = match wanted {
            Wanted::Count if !has_priorities && rules.passing != Passing::Forced => Wanted::Count,
            Wanted::Captures | Wanted::Towards(_) | Wanted::Between(..) if !has_priorities => {
                wanted
            }
            _ => Wanted::All,
        };
        let request = Request { wanted, least: Priority::Ordinary, testing: Testing::Now };
        let generated = self.generate_plies(rules, request, moves);
        if has_priorities && moves.len() == start {
            self.generate_plies(rules, Request { least: Priority::LastResort, ..request }, moves);
        }
        if matches!(wanted, Wanted::All | Wanted::Count) {
            self.settle_turn(rules, moves, start);
        }
        generated
    }

    /// Appends the moves of the pieces, each with its follow-ups.
    #[inline]
    fn generate_plies(
        &mut self,
        rules: &Rules,
        request: Request,
        moves: &mut Vec<Move>,
    ) -> Generated {
        let Some(follow_up) = self.follow_up_due(rules) else {
            return with_bitboards!(rules, boards => generate(self, rules, boards, request, moves));
        };
        let testing = if follow_up.may_answer_check() { Testing::Later } else { Testing::Now };
        let wanted = if request.wanted == Wanted::Count { Wanted::All } else { request.wanted };
        let start = moves.len();
        with_bitboards!(rules, boards => {
            generate(self, rules, boards, Request { wanted, testing, ..request }, moves)
        });
        self.add_follow_ups(rules, moves, start);
        let are_legal = request.testing == Testing::Now || !rules.traits.tests_moves;
        let is_tested = |mv: Move| testing == Testing::Now && !mv.has_follow_up();
        if are_legal {
            retain_from(moves, start, |mv| is_tested(mv) || self.is_safe(rules, mv));
        }
        Generated { unlisted: 0, are_legal }
    }
}
