//! Running one block. Every test sees the position as it was before the move.

use smallvec::SmallVec;

use super::Pace;
use super::deed::{Deed, Segment};
use super::limits::{Limit, MAX_CHANGES, MAX_STEPS, Meter, Runaway};
use super::threats::Readers;
use crate::board::{Cell, Side};
use crate::rules::{Position, ray_blocking};
use crate::tables::script::{
    Add, Aim, Block, Drop, MoveType, Op, PlaceId, Role, Rows, Script, Seat, Spot, Test,
};
use crate::tables::{KindId, Piece, Rules};

/// Why a run stops before its block ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    /// Whoever receives the deeds has seen the one that was looked for.
    Found,
    Runaway(Runaway),
}

impl From<Runaway> for Halt {
    fn from(runaway: Runaway) -> Halt {
        Halt::Runaway(runaway)
    }
}

pub(super) type Flow = Result<(), Halt>;

/// Whether a run found what it was looking for.
pub(super) fn found(flow: Flow) -> Result<bool, Runaway> {
    match flow {
        Ok(()) => Ok(false),
        Err(Halt::Found) => Ok(true),
        Err(Halt::Runaway(runaway)) => Err(runaway),
    }
}

/// One block, run for one piece or for one cell of a drop.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub block: &'a Block,
    pub side: Side,
    pub kind: KindId,
    pub start: Cell,
    pub is_drop: bool,
}

impl<'a> Job<'a> {
    #[inline]
    pub fn moving(block: &'a Block, piece: Piece, start: Cell) -> Job<'a> {
        Job { block, side: piece.side, kind: piece.kind, start, is_drop: false }
    }

    #[inline]
    pub fn dropping(drop: &'a Drop, side: Side, start: Cell) -> Job<'a> {
        Job { block: &drop.block, side, kind: drop.kind, start, is_drop: true }
    }
}

/// A piece imagined on a cell, to see whether it could be taken there.
#[derive(Clone, Copy)]
pub(super) struct Decoy {
    pub cell: Cell,
    pub piece: Piece,
    /// The cell that the mover is imagined to have left.
    pub vacated: Option<Cell>,
}

pub(super) struct Machine<'a> {
    pub rules: &'a Rules,
    pub script: &'a Script,
    pub position: &'a Position,
    pub pace: Pace,
    pub meter: &'a mut Meter,
    /// Whether the blocks are run to find threats. Then nothing is attacked or defended.
    pub seeks_threats: bool,
    pub decoy: Option<Decoy>,
    /// Where to note the cells that are looked at.
    pub readers: Option<&'a mut Readers>,
}

/// The state of one run.
struct Registers {
    cursor: Spot,
    mark: Spot,
    from: Spot,
    to: Option<Spot>,
    flags: SmallVec<[u64; 4]>,
    deed: Deed,
    /// Whether a segment ends on a dummy position, so that there is no move.
    is_void: bool,
}

impl Registers {
    #[inline]
    fn check_size(&self, place: PlaceId) -> Result<(), Runaway> {
        let is_too_large = self.deed.changes.len() + self.deed.segments.len() > MAX_CHANGES;
        if is_too_large { Err(Runaway { limit: Limit::Changes, place }) } else { Ok(()) }
    }

    #[inline]
    fn flag(&self, bit: usize) -> bool {
        self.flags[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    fn set_flag(&mut self, bit: usize, value: bool) {
        let word = &mut self.flags[bit / 64];
        *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
    }
}

impl<'a> Machine<'a> {
    #[inline]
    pub fn new(
        (rules, script): (&'a Rules, &'a Script),
        position: &'a Position,
        pace: Pace,
        meter: &'a mut Meter,
    ) -> Machine<'a> {
        let (seeks_threats, decoy, readers) = Default::default();
        Machine { rules, script, position, pace, meter, seeks_threats, decoy, readers }
    }

    #[inline]
    pub fn piece_at(&mut self, cell: Cell) -> Option<Piece> {
        if let Some(readers) = &mut self.readers {
            readers.note(cell);
        }
        match self.decoy {
            Some(decoy) if decoy.cell == cell => Some(decoy.piece),
            Some(decoy) if decoy.vacated == Some(cell) => None,
            _ => self.position.piece_at(cell),
        }
    }

    /// Hands each deed that a block adds to `receive`, in order.
    #[inline]
    pub fn run(&mut self, job: Job<'_>, receive: &mut dyn FnMut(&Deed) -> Flow) -> Flow {
        self.meter.check(job.block.place)?;
        match job.block.rows.get(job.side.index()) {
            Some(&Some(rows)) if self.pace == Pace::Fast => self.walk(job, rows, receive),
            _ => self.interpret(job, receive),
        }
    }

    /// Follows a block's ray of the move table.
    #[inline]
    fn walk(&mut self, job: Job<'_>, rows: Rows, receive: &mut dyn FnMut(&Deed) -> Flow) -> Flow {
        let table = &self.rules.table;
        self.meter.steps += 1;
        let Some(ray) = table.rays(rows.rule, job.start).first() else { return Ok(()) };
        let (rules, rule, mut flow) = (self.rules, table.rule(rows.rule), Ok(()));
        let piece_at = |cell| {
            self.meter.steps += 2;
            self.piece_at(cell)
        };
        ray_blocking::walk(rules, rule, (job.start, ray), piece_at, |arrival| {
            let target = arrival.step.cell;
            if flow.is_ok() && arrival.occupant.is_none_or(|piece| rule.may_act_on(piece)) {
                let mut deed = Deed::new(job.side, job.kind);
                deed.is_sketch = rows.sets_attributes;
                deed.segments.push(Segment::new(Some(job.start), target));
                let promotion = rule.promotions.iter().find(|it| it.zone.contains(target));
                flow = offer(&mut deed, promotion.map_or(&[], |it| &it.kinds), receive);
            }
        });
        flow
    }

    fn interpret(&mut self, job: Job<'_>, receive: &mut dyn FnMut(&Deed) -> Flow) -> Flow {
        let (script, start) = (self.script, Spot::from(job.start));
        let seat = script.seat(job.side);
        let mut run = Registers {
            cursor: start,
            mark: start,
            from: start,
            to: None,
            flags: SmallVec::from_elem(0, job.block.flags.div_ceil(64) as usize),
            deed: Deed::new(job.side, job.kind),
            is_void: false,
        };
        let (mut next, mut outermost) = (job.block.entry, None);
        loop {
            let op = script.code[next as usize];
            next += 1;
            self.meter.steps += 1;
            match op {
                Op::Branch { test, aim, when, to } => {
                    let holds = match self.find(seat, &run, aim) {
                        Some(spot) => self.holds(job, seat, &run, test, spot)?,
                        None => false,
                    };
                    if holds == when {
                        next = to;
                    }
                }
                Op::Go(aim) => match self.find(seat, &run, aim) {
                    Some(spot) => run.cursor = spot,
                    None => return Ok(()),
                },
                Op::End => return Ok(()),
                Op::Jump(to) => next = to,
                Op::Loop { to, place } => {
                    self.watch(&run, (to, place), &mut outermost)?;
                    next = to;
                }
                Op::Mark => run.mark = run.cursor,
                Op::From => run.from = run.cursor,
                Op::To => run.to = Some(run.cursor),
                Op::Cascade => self.close_segment(job, &mut run),
                Op::Add(add) => self.add(job, &mut run, &script.adds[add as usize], receive)?,
                Op::Change(change, aim) => {
                    let cell = self.find(seat, &run, aim).and_then(|spot| script.ways.cell(spot));
                    run.deed.changes.extend(cell.map(|cell| (cell, change)));
                }
                Op::SetFlag { bit, value } => run.set_flag(bit as usize, value),
                Op::SetPositionFlag { first, value, aim } => {
                    if let Some(spot) = self.find(seat, &run, aim) {
                        run.set_flag(first as usize + spot.index(), value);
                    }
                }
            }
        }
    }

    /// Stops a loop at the limits. An endless loop may hold others that do end, so the one blamed
    /// is the outermost that is still turning as the limit nears.
    #[inline]
    fn watch(
        &self,
        run: &Registers,
        (head, place): (u32, PlaceId),
        outermost: &mut Option<(u32, PlaceId)>,
    ) -> Result<(), Runaway> {
        run.check_size(place)?;
        if self.meter.steps > MAX_STEPS / 2 {
            let suspect = outermost.filter(|&(outer, _)| outer <= head).unwrap_or((head, place));
            *outermost = Some(suspect);
            if self.meter.steps > MAX_STEPS {
                return Err(Runaway { limit: Limit::Loop, place: suspect.1 });
            }
        }
        Ok(())
    }

    #[inline]
    fn find(&mut self, seat: &Seat, run: &Registers, aim: Aim) -> Option<Spot> {
        match aim {
            Aim::Cursor => Some(run.cursor),
            Aim::Step(way) => self.script.ways.step(run.cursor, seat.directions[way.index()]),
            Aim::At(spot) => Some(spot),
            Aim::Nowhere => None,
            Aim::Mark => Some(run.mark),
            Aim::From => Some(run.from),
            Aim::To => Some(run.to.unwrap_or(run.cursor)),
            Aim::LastFrom | Aim::LastTo => {
                if let Some(readers) = &mut self.readers {
                    readers.note_last_move();
                }
                let last = &self.position.state.progress;
                if aim == Aim::LastFrom { last.last_from } else { last.last_to }.map(Spot::from)
            }
        }
    }

    #[inline]
    fn holds(
        &mut self,
        job: Job<'_>,
        seat: &Seat,
        run: &Registers,
        test: Test,
        spot: Spot,
    ) -> Result<bool, Runaway> {
        let script = self.script;
        let cell = script.ways.cell(spot);
        let is_decoy = self.decoy.is_some_and(|decoy| Some(decoy.cell) == cell);
        let mut piece = || self.piece_at(cell?);
        Ok(match test {
            Test::Empty => script.ways.is_on_board(spot) && piece().is_none(),
            Test::Friend => piece().is_some_and(|piece| piece.side == job.side),
            Test::Enemy => piece().is_some_and(|piece| {
                script.is_enemy(job.side, piece.side) || is_decoy && piece.side != job.side
            }),
            Test::Neutral => piece().is_some_and(|it| script.seat(it.side).role == Role::Neutral),
            Test::Piece(kind) => piece().is_some_and(|piece| piece.kind == kind),
            Test::Attribute(bit) => {
                piece().is_some_and(|it| script.attributes_of(it) >> bit & 1 == 1)
            }
            Test::OnBoard => script.ways.is_on_board(spot),
            Test::InZone(zone) => seat.zones[usize::from(zone)][spot.index()],
            Test::Is(aim) => self.find(seat, run, aim) == Some(spot),
            Test::Flag(bit) => run.flag(bit as usize),
            Test::PositionFlag(first) => run.flag(first as usize + spot.index()),
            Test::Attacked(only) => self.is_covered(job, cell, only, false)?,
            Test::Defended(only) => self.is_covered(job, cell, only, true)?,
            Test::AdjacentToEnemy => {
                self.meter.steps += script.ways.declared as u64;
                let mut beside = script.ways.neighbours(spot).filter_map(|it| self.piece_at(it));
                beside.any(|piece| script.is_enemy(job.side, piece.side))
            }
            Test::GoalPosition => cell.is_some_and(|cell| seat.goal_cells.contains(cell)),
        })
    }

    /// Whether an enemy could take the mover on a cell or, `by_friends`, a friend an enemy there.
    #[inline(never)]
    fn is_covered(
        &mut self,
        job: Job<'_>,
        cell: Option<Cell>,
        only: Option<MoveType>,
        by_friends: bool,
    ) -> Result<bool, Runaway> {
        let Some(cell) = cell.filter(|_| !self.seeks_threats) else { return Ok(false) };
        let (rules, script) = (self.rules, self.script);
        let vacated = (!job.is_drop).then_some(job.start);
        let mover = vacated.and_then(|start| self.position.piece_at(start));
        let mover = mover.unwrap_or(Piece::new(job.side, job.kind));
        let mut enemies = rules.others(job.side).filter(|&other| script.is_enemy(job.side, other));
        let standing = self.position.piece_at(cell).unwrap_or(mover);
        let mut inner = Machine::new((rules, script), self.position, self.pace, self.meter);
        inner.seeks_threats = true;
        if by_friends {
            // A lone player has no enemy, so any other side's decoy passes for one.
            let side = enemies.chain(rules.others(job.side)).next().unwrap_or(job.side);
            inner.decoy = Some(Decoy { cell, piece: Piece { side, ..standing }, vacated });
            return found(inner.seek_defender(job.side, only, cell));
        }
        inner.decoy = Some(Decoy { cell, piece: mover, vacated });
        found(enemies.try_for_each(|enemy| inner.seek_strike(enemy, only, &[cell])))
    }

    /// Ends the current segment, and starts another from its destination. One that starts where
    /// there is no piece moves nothing.
    #[inline]
    fn close_segment(&mut self, job: Job<'_>, run: &mut Registers) {
        let (ways, to) = (&self.script.ways, run.to.take().unwrap_or(run.cursor));
        let from = ways.cell(std::mem::replace(&mut run.from, to));
        let is_drop = job.is_drop && run.deed.segments.is_empty();
        if is_drop || from.is_some_and(|from| self.piece_at(from).is_some()) {
            match ways.cell(to) {
                Some(to) => run.deed.segments.push(Segment::new(from.filter(|_| !is_drop), to)),
                None => run.is_void = true,
            }
        }
    }

    #[inline]
    fn add(
        &mut self,
        job: Job<'_>,
        run: &mut Registers,
        add: &Add,
        receive: &mut dyn FnMut(&Deed) -> Flow,
    ) -> Flow {
        run.check_size(job.block.place)?;
        let closed = run.deed.segments.len();
        self.close_segment(job, run);
        let deed = &mut run.deed;
        if !std::mem::take(&mut run.is_void) {
            let has_piece = deed.segments.len() > closed;
            match deed.segments.last_mut() {
                Some(last) => last.copies = add.copies && has_piece,
                None => deed.segments.push(Segment::new(Some(job.start), job.start)),
            }
            deed.sequel = add.is_partial.then_some(add.sequel);
            self.meter.steps += (add.kinds.len() + deed.changes.len()) as u64;
            offer(deed, &add.kinds, receive)?;
        }
        deed.segments.clear();
        deed.changes.clear();
        run.from = job.start.into();
        Ok(())
    }
}

/// Hands over a deed once for each kind that its last piece may become, or else as it is.
#[inline]
fn offer(deed: &mut Deed, kinds: &[KindId], receive: &mut dyn FnMut(&Deed) -> Flow) -> Flow {
    if kinds.is_empty() {
        return receive(deed);
    }
    let last = deed.segments.len() - 1;
    kinds.iter().try_for_each(|&kind| {
        deed.segments[last].becomes = Some(kind);
        receive(deed)
    })
}
