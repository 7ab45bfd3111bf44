//! When a scripted game is over, and who has won. Goals are tested once a turn is complete.

use itertools::Itertools;

use crate::board::Side;
use crate::rules::{Ending, Position, State, Verdict};
use crate::tables::script::{Award, Goal, Objective, Role, Script, Slot};
use crate::tables::{Fate, KindId, Passing, Rules};

/// Something that has befallen a side, which the board alone does not show.
type Plight = Option<(Ending, Side)>;

impl Position {
    pub(in crate::rules) fn scripted_decision(
        &self,
        rules: &Rules,
        script: &Script,
    ) -> Option<Verdict> {
        let is_start = self.key == script.start_key && self.state.turn == 1;
        if is_start || self.state.progress.chain.is_some() {
            return None;
        }
        self.objective_met(rules, script, None).or_else(|| {
            script.round_of_passes.filter(|&round| self.state.passes >= round)?;
            let stalemate = self.plight_verdict(rules, script, Ending::Stalemate);
            // A side that chose to pass is not stalemated, so only a count can decide.
            let stands =
                |it: &Verdict| rules.passing == Passing::Forced || it.ending == Ending::MostPieces;
            Some(stalemate.filter(stands).unwrap_or(Verdict::draw(Ending::AllPassed)))
        })
    }

    pub(in crate::rules) fn scripted_verdict_without_moves(
        &mut self,
        rules: &Rules,
        script: &Script,
    ) -> Verdict {
        if let Some(runaway) = self.first_runaway.and_then(|_| self.runaway(rules)) {
            return Verdict::draw(Ending::Runaway(runaway));
        }
        let is_mate = self.is_in_scripted_check(rules, script, self.owner_to_move(rules));
        let mate = is_mate.then(|| self.plight_verdict(rules, script, Ending::Checkmate)).flatten();
        mate.or_else(|| self.plight_verdict(rules, script, Ending::Stalemate))
            .unwrap_or(Verdict::draw(Ending::Stalemate))
    }

    /// A position comes again when its pieces and its turn do, whichever move led to it. A goal
    /// goes first for the side that brought it about.
    pub(in crate::rules) fn scripted_repetition(
        &self,
        rules: &Rules,
        script: &Script,
        count: usize,
    ) -> Option<Verdict> {
        let turn = |state: &State| (state.side_to_move, state.progress.entry, state.progress.chain);
        let earlier = self.history.iter().rev().filter(|frame| frame.pieces_key == self.pieces_key);
        earlier.filter(|frame| turn(&frame.state) == turn(&self.state)).nth(count - 2)?;
        let repeater = self.last_mover()?;
        let mut sides = [repeater].into_iter().chain(rules.others(repeater));
        let verdict = sides
            .find_map(|side| self.objective_met(rules, script, Some((Ending::Repetition, side))));
        Some(verdict.unwrap_or(Verdict::draw(Ending::Repetition)))
    }

    /// The verdict for whoever is to choose a move and has none, or else for the pieces' owner.
    fn plight_verdict(&self, rules: &Rules, script: &Script, plight: Ending) -> Option<Verdict> {
        let turn = self.scripted_turn(script);
        let mut sides = [turn.player, turn.owner].into_iter();
        sides.find_map(|side| self.objective_met(rules, script, Some((plight, side))))
    }

    /// The first objective that is met: if by several sides, then by the one that has just moved.
    fn objective_met(&self, rules: &Rules, script: &Script, plight: Plight) -> Option<Verdict> {
        script.objectives.iter().find_map(|objective| {
            let met = objective
                .goals
                .iter()
                .filter(|(side, goal)| self.meets(script, *side, goal, plight));
            let (side, goal) = met.min_by_key(|(side, _)| *side != self.last_player(script))?;
            let ending = plight.map_or_else(|| ending_of(goal), |(ending, _)| ending);
            Some(self.award(rules, script, objective, *side, ending))
        })
    }

    /// Who moved last. In a position that was set up, the turn order has to say.
    fn last_player(&self, script: &Script) -> Side {
        let entry = self.state.entry(script);
        let before = if entry == script.repeat || entry == 0 { script.turns.len() } else { entry };
        self.last_mover().unwrap_or(script.turns[before - 1].player)
    }

    fn award(
        &self,
        rules: &Rules,
        script: &Script,
        objective: &Objective,
        side: Side,
        ending: Ending,
    ) -> Verdict {
        match objective.award {
            Award::Fate(Fate::Win) => Verdict { winner: Some(side), ending },
            Award::Fate(Fate::Draw) => Verdict::draw(ending),
            // A loss is a win for the only other player, or in a game for one for what it plays against.
            Award::Fate(Fate::Loss) => {
                let others = rules.others(side).min_set_by_key(|&other| script.seat(other).role);
                match others[..] {
                    [first, _, ..] if script.seat(first).role == Role::Player => {
                        Verdict::draw(Ending::Loss(side))
                    }
                    _ => Verdict { winner: others.into_iter().min(), ending },
                }
            }
            Award::Count => {
                let named = objective.goals.iter().map(|&(side, _)| side);
                let sides = rules.players().chain(named).unique();
                let leaders =
                    sides.max_set_by_key(|&side| self.pieces_left(script, Some(side), None));
                Verdict {
                    winner: leaders.into_iter().exactly_one().ok(),
                    ending: Ending::MostPieces,
                }
            }
        }
    }

    fn meets(&self, script: &Script, side: Side, goal: &Goal, plight: Plight) -> bool {
        let meets = |part: &Goal| self.meets(script, side, part, plight);
        match *goal {
            Goal::Stalemated => plight == Some((Ending::Stalemate, side)),
            Goal::Checkmated => plight == Some((Ending::Checkmate, side)),
            Goal::Repetition => plight == Some((Ending::Repetition, side)),
            Goal::Captured(bit) => self.state.progress.taken >> bit & 1 == 1,
            Goal::Count { side, kind, count } => self.pieces_left(script, side, kind) == count,
            Goal::Pattern(ref patterns) => {
                patterns.iter().any(|slots| slots.iter().all(|slot| self.fills(script, side, slot)))
            }
            Goal::All(ref parts) => parts.iter().all(meets),
            Goal::Any(ref parts) => parts.iter().any(meets),
            Goal::Not(ref part) => !meets(part),
        }
    }

    #[inline]
    pub fn fills(&self, script: &Script, side: Side, slot: &Slot) -> bool {
        slot.cells.iter().any(|&cell| slot.admits(script, side, self.piece_at(cell)))
    }

    /// How many pieces a goal counts: one side's or everybody's, of one kind or of all but markers.
    pub fn pieces_left(&self, script: &Script, side: Option<Side>, kind: Option<KindId>) -> usize {
        let counts_stock = script.options.counts_stock && side.is_some();
        let count = |side: Side, kind: KindId| {
            self.count(side, kind) + if counts_stock { self.hand(side, kind).into() } else { 0 }
        };
        let of_side = |side: Side| match kind {
            Some(kind) => count(side, kind),
            None => {
                let real = script.kinds.iter().positions(|kind| !kind.is_dummy);
                real.map(|kind| count(side, KindId::new(kind))).sum()
            }
        };
        side.map_or_else(|| (0..script.seats.len()).map(Side::new).map(of_side).sum(), of_side)
    }
}

/// What to call the ending that a goal on the board brings.
fn ending_of(goal: &Goal) -> Ending {
    if goal.mentions(&|part| matches!(part, Goal::Pattern(_))) {
        Ending::Pattern
    } else if goal.mentions(&|part| matches!(part, Goal::Captured(_))) {
        Ending::Capture
    } else if matches!(goal, Goal::Count { kind: None, count: 0, .. }) {
        Ending::Extinction
    } else {
        Ending::PieceCount
    }
}
