//! Making a scripted move: its deed as edits, and then whose turn it is.

use super::deed::{Deed, Journey, Journeys, Segment};
use super::generate::Generator;
use super::limits::{Meter, Runaway};
use super::machine::{Halt, Job, Machine};
use super::{Chain, Pace};
use crate::rules::state::counted_on;
use crate::rules::{Landing, MAX_IN_HAND, Move, Position};
use crate::tables::script::{MoveType, Script};
use crate::tables::{Hands, Piece, Rules};

/// Making and unmaking a piece's journey costs about as much as so many instructions.
const JOURNEY_STEPS: u64 = 16;
const LOOKS_A_STEP: u64 = 16;

impl Generator<'_> {
    /// Makes a move. After a partial one the same piece is to move, if it can.
    pub fn make(&mut self, position: &mut Position, mv: Move) -> Result<(), Runaway> {
        let (rules, script) = (self.rules, self.script);
        position.apply(rules, script, mv, self.meter);
        let (mut sequels, mut outcome) = (Vec::new(), Ok(()));
        if position.state.progress.chain.is_some() {
            outcome = self.ranking_moves(position, &mut sequels);
        }
        if sequels.is_empty() && outcome.is_ok() {
            position.end_scripted_turn(script);
        }
        position.refresh_key(rules);
        outcome
    }
}

impl Position {
    pub(in crate::rules) fn make_scripted(&mut self, rules: &Rules, script: &Script, mv: Move) {
        let meter = &mut Meter::default();
        // A chain that runs away is left open, so the search for the next move meets the same limit.
        _ = Generator { rules, script, pace: Pace::Fast, meter }.make(self, mv);
        self.script_steps += meter.steps;
    }

    /// The job that added a move which is not plain, and how many deeds it added before.
    fn job_of<'s>(&self, script: &'s Script, mv: Move) -> Option<(Job<'s>, usize)> {
        let (start, number) = mv.script_number()?;
        if mv.origin().is_none() {
            let (drops, side) = (script.drops.len(), self.scripted_turn(script).owner);
            let drop = &script.drops[number.checked_rem(drops)?];
            return Some((Job::dropping(drop, side, start), number / drops));
        }
        let piece = self.piece_at(start)?;
        let blocks = script.blocks(piece.kind);
        let block = &blocks[number.checked_rem(blocks.len())?];
        Some((Job::moving(block, piece, start), number / blocks.len()))
    }

    /// What a move of this position does. A pass does nothing.
    fn deed(&self, rules: &Rules, script: &Script, mv: Move, meter: &mut Meter) -> Option<Deed> {
        let target = mv.target()?;
        let Some((job, mut earlier)) = self.job_of(script, mv) else {
            let kind = mv.dropped().or_else(|| Some(self.piece_at(mv.origin()?)?.kind))?;
            let mut deed = Deed::new(self.scripted_turn(script).owner, kind);
            deed.segments
                .push(Segment { becomes: mv.becomes(), ..Segment::new(mv.origin(), target) });
            return Some(deed);
        };
        // The block has run this far before, so it does on a meter of its own.
        let (mut wanted, again) = (None, &mut Meter::default());
        _ = Machine::new((rules, script), self, Pace::Plain, again).run(job, &mut |deed| {
            let Some(fewer) = earlier.checked_sub(1) else {
                wanted = Some(deed.clone());
                return Err(Halt::Found);
            };
            earlier = fewer;
            Ok(())
        });
        meter.steps += again.steps;
        wanted
    }

    /// In a scripted game, what becomes of each piece that a move touches. It is not yet made.
    pub fn journeys(&self, rules: &Rules, mv: Move) -> Journeys {
        let journeys = rules.script.as_ref().and_then(|script| {
            Some(self.deed(rules, script, mv, &mut Meter::default())?.journeys(script, self))
        });
        journeys.unwrap_or_default()
    }

    /// The name of the move type of a scripted move that is not plain.
    pub fn move_type<'r>(&self, rules: &'r Rules, mv: Move) -> Option<&'r str> {
        let script = rules.script.as_ref()?;
        Some(script.move_type(self.job_of(script, mv)?.0.block.move_type?))
    }

    pub(in crate::rules) fn scripted_landing(&self, rules: &Rules, mv: Move) -> Option<Landing> {
        let journeys = self.journeys(rules, mv);
        let (mover, others) = journeys.split_first()?;
        let mut landing = Landing { destination: mover.to, ..Landing::at(mv.target()?) };
        landing.victims.extend(others.iter().filter(|it| it.to.is_none()).filter_map(|it| it.from));
        landing.displaced = others.iter().filter_map(|it| it.from.zip(it.to)).find(|(a, b)| a != b);
        Some(landing)
    }

    /// Starts a ply and makes a move's edits, leaving the turn where it is and the key stale.
    pub(super) fn apply(&mut self, rules: &Rules, script: &Script, mv: Move, meter: &mut Meter) {
        let (deed, before) = (self.deed(rules, script, mv, meter), self.state.progress);
        let journeys = deed.as_ref().map(|deed| deed.journeys(script, self)).unwrap_or_default();
        // Each change looks through the journeys before it.
        let looks = journeys.len() * deed.as_ref().map_or(0, |deed| deed.changes.len());
        meter.steps += JOURNEY_STEPS * (journeys.len() as u64 + 1) + looks as u64 / LOOKS_A_STEP;
        self.begin(mv);

        let is_turn_passed = mv == Move::PASS && before.chain.is_none();
        let is_in_round = self.state.entry(script) >= script.repeat;
        self.state.passes = match script.round_of_passes {
            Some(_) if is_turn_passed && is_in_round => self.state.passes.saturating_add(1),
            _ => 0,
        };
        self.state.quiet_plies = counted_on(self.state.quiet_plies, true);
        let progress = &mut self.state.progress;
        progress.last_from = mv.origin().filter(|_| script.reads_last.0);
        progress.last_to = mv.target().filter(|_| script.reads_last.1);
        progress.taken = before.chain.map_or(0, |_| before.taken);
        let sequel: Option<Option<MoveType>> = deed.as_ref().and_then(|deed| deed.sequel);
        progress.chain = sequel.zip(mv.target()).map(|(only, cell)| Chain { cell, only });

        if let (Some(kind), Some(deed)) = (mv.dropped(), &deed) {
            self.set_hand(rules, deed.side, kind, self.hand(deed.side, kind).saturating_sub(1));
            // Files drop a piece and capture it at once, to act from a stock that never runs out.
            if journeys[0].to.is_none() && rules.hands == Some(Hands::Owner) {
                self.restock(rules, script, journeys[0].after);
            }
        }
        journeys.iter().for_each(|journey| self.set_out(rules, script, journey));
        journeys.iter().for_each(|journey| self.arrive(rules, journey));
    }

    fn set_out(&mut self, rules: &Rules, script: &Script, journey: &Journey) {
        let &Journey { from: Some(from), to, before, after } = journey else { return };
        if to.is_none() {
            self.remove(rules, from);
            self.state.quiet_plies = 0;
            for (bit, (side, kinds)) in script.watched.iter().enumerate() {
                let is_watched = *side == before.side && kinds.contains(before.kind);
                self.state.progress.taken |= u32::from(is_watched) << bit;
            }
            if rules.hands == Some(Hands::Owner) {
                self.restock(rules, script, after);
            }
        } else if to != Some(from) || before != after {
            self.lift(rules, from);
            if script.options.recycle_promotions && after.kind != before.kind {
                self.restock(rules, script, before);
            }
        }
    }

    fn arrive(&mut self, rules: &Rules, journey: &Journey) {
        if let Some(to) = journey.to
            && (journey.from != journey.to || journey.before != journey.after)
        {
            self.place(rules, to, journey.after);
        }
    }

    fn restock(&mut self, rules: &Rules, script: &Script, Piece { side, kind, .. }: Piece) {
        if script.stocked.contains(kind) {
            self.set_hand(rules, side, kind, (self.hand(side, kind) + 1).min(MAX_IN_HAND));
        }
    }

    fn end_scripted_turn(&mut self, script: &Script) {
        let entry = self.state.entry(script);
        self.state.progress.chain = None;
        self.state.set_entry(script, script.turn_after(entry));
        self.state.turn = counted_on(self.state.turn, script.turns[entry].ends_round);
    }
}
