//! Each move of the file becomes move rules with their rays, for each side and kind that has it.

use std::cell::Cell as Counter;

use itertools::Itertools;

use super::auras::Loan;
use super::paths::{Paths, Stance};
use super::{Context, sides};
use crate::board::{Cell, CellSet, Side};
use crate::tables::{
    Action, Aura, AuraId, CastlingRights, Condition, KindId, KindSet, MAX_RAYS, Method, MoveRule,
    MoveTable, Occupants, Path, Priority, SideCapture,
};
use crate::variant::faults::Span;
use crate::variant::file::{Act, MethodSpec, MoveSpec, Names, PrioritySpec, When};
use crate::variant::route::TooLarge;
use crate::variant::xbetza::{Limits, Pattern, PatternShape};

/// The most steps that tracing a game's moves may take. Each ray costs at least two.
const MAX_STEPS: usize = 2 * MAX_RAYS;
/// A position has this many bits for the moves that are played once in a game.
const MAX_ONCE: usize = 32;

/// The tables that a game's moves compile to.
pub struct Moves {
    pub table: MoveTable,
    pub auras: Vec<Aura>,
    pub freezing: Vec<AuraId>,
    pub burning: Vec<AuraId>,
    pub castling: CastlingRights,
    pub once: Vec<(Side, String)>,
}

pub struct MoveCompiler<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) out: Moves,
    pub(super) loans: Vec<Loan<'a>>,
    /// How many more steps may be traced.
    pub(super) budget: Counter<usize>,
}

/// One move of the file, for one side's pieces of one kind.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub side: Side,
    pub kind: KindId,
    pub spec: &'a MoveSpec,
    pub span: &'a Span,
    /// What must hold for a move that is not the piece's own.
    pub loan: Option<Condition>,
}

impl<'a> MoveCompiler<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> MoveCompiler<'a> {
        let table = MoveTable::new(sides().count(), context.kinds.len(), context.board.len());
        let (auras, freezing, burning, castling, once) = Default::default();
        let out = Moves { table, auras, freezing, burning, castling, once };
        MoveCompiler { context, out, loans: Vec::new(), budget: Counter::new(MAX_STEPS) }
    }

    pub(super) fn compile(mut self) -> Option<Moves> {
        let mut place = 0..0;
        let compiled = self.add_auras().and_then(|()| {
            itertools::iproduct!(sides(), self.context.kind_ids()).try_for_each(|(side, kind)| {
                place = self.context.kinds[kind.index()].span.clone();
                self.add_kind(side, kind)
            })
        });
        if compiled.is_err() {
            let message = format!(
                "the move table would pass its limit of {MAX_STEPS} steps; \
                 use fewer legs or a smaller board"
            );
            return self.context.faults.refuse(place, message);
        }
        self.index_castling();
        Some(self.out)
    }

    /// The moves that the file gives a kind: its own, and those that it shares.
    pub(super) fn specs_of(&self, kind: KindId) -> Vec<(&'a MoveSpec, Span)> {
        let context = self.context;
        let own = &context.kinds[kind.index()].spec;
        let shares = context
            .file
            .shared
            .values()
            .filter(|shared| context.kind_set_or_all(shared.pieces.as_ref()).contains(kind));
        let lists =
            [&own.moves, &own.also].into_iter().flatten().chain(shares.map(|shared| &shared.moves));
        lists.flat_map(|moves| moves.placed()).map(|(spec, span)| (&spec.0, span)).collect()
    }

    pub(super) fn stance(&self, side: Side, kind: KindId) -> Stance {
        Stance::new(side, self.context.kinds[kind.index()].kind.facing)
    }

    fn add_kind(&mut self, side: Side, kind: KindId) -> Result<(), TooLarge> {
        for (spec, span) in self.specs_of(kind) {
            self.add_move(
                Mover { side, kind, spec, span: &span, loan: None },
                self.stance(side, kind),
            )?;
        }
        self.add_loans(side, kind)
    }

    pub(super) fn add_move(&mut self, mover: Mover<'_>, stance: Stance) -> Result<(), TooLarge> {
        let only_for =
            mover.spec.side.as_ref().and_then(|code| self.context.side(code, mover.span));
        if only_for.is_some_and(|side| side != mover.side) {
            return Ok(());
        }
        self.patterns(mover.spec, stance, mover.span)
            .iter()
            .try_for_each(|pattern| self.add_pattern(mover, pattern))
    }

    pub(super) fn add_pattern(
        &mut self,
        mover: Mover<'_>,
        pattern: &Pattern,
    ) -> Result<(), TooLarge> {
        match &pattern.shape {
            // What is itself lent does not castle, imitate or lend in its turn.
            PatternShape::Castle { .. } | PatternShape::Imitate | PatternShape::Borrow(_)
                if mover.loan.is_some() =>
            {
                Ok(())
            }
            &PatternShape::Castle { distance, left, right, inset } => {
                self.add_castling(mover, distance, [left, right], inset);
                Ok(())
            }
            PatternShape::Imitate => self.add_imitation(mover),
            PatternShape::Borrow(routes) => self.add_borrowing(mover, routes),
            PatternShape::Induce(_) => Ok(()),
            shape => {
                let paths = self.trace(shape, mover.side)?;
                let rule = self.rule(mover, pattern.limits);
                self.add_rule(mover, pattern.limits, rule, paths);
                Ok(())
            }
        }
    }

    /// Keeps of the paths what the move's zones allow, and enters the rule if anything is left.
    pub(super) fn add_rule(
        &mut self,
        mover: Mover<'_>,
        limits: Limits,
        mut rule: MoveRule,
        mut paths: Paths,
    ) {
        let (context, spec) = (self.context, mover.spec);
        let zone = |text: &Option<String>| {
            text.as_ref().map(|text| context.zone(mover.side, text, mover.span))
        };
        let (from, to) = (zone(&spec.from), zone(&spec.to));
        let homes = limits.from_home.then(|| context.homes(mover.side, mover.kind));
        let reserved = context
            .file
            .board
            .reserved
            .as_ref()
            .map(|zone| context.zone(mover.side, zone.get_ref(), &zone.span()));
        // Only a move that is aimed at reserved cells alone may enter them.
        let closed = reserved.filter(|reserved| {
            to.as_ref().is_none_or(|to| !to.iter().all(|cell| reserved.contains(cell)))
        });
        let barred = context.barred(mover.side, rule.becomes.unwrap_or(mover.kind));
        let fence = Fence { rule: &rule, least: spec.least.into(), to, closed, barred };
        for (origin, paths) in context.board.cells().zip(&mut paths) {
            let may_start = [&from, &homes].into_iter().flatten().all(|zone| zone.contains(origin));
            paths.retain_mut(|path| may_start && fence.trim(origin, path));
        }
        if paths.iter().any(|paths| !paths.is_empty()) {
            super::derive::describe_rule(
                &mut rule,
                &paths,
                context.kinds_where(|spec| !spec.kind.immune),
            );
            self.out.table.add(rule, &paths);
        }
    }

    /// All that a move's keys say of it besides its paths.
    pub(super) fn rule(&mut self, mover: Mover<'_>, limits: Limits) -> MoveRule {
        let (context, Mover { side, kind, spec, span, .. }) = (self.context, mover);
        let when = |wanted: When| spec.when.items().any(|&when| when == wanted);
        let named = |names: &Option<Names>| {
            names.as_ref().map(|names| context.kind_set(names)).unwrap_or_default()
        };
        let action = match spec.act {
            None if limits.unloads => Action::Unload,
            None => Action::Go,
            Some(Act::Swap) => Action::Swap,
            Some(Act::Push) => Action::Push,
            Some(Act::Shoot) => Action::Shoot,
            Some(Act::Mutual) => Action::Mutual,
            Some(Act::Vanish) => Action::Vanish,
            Some(Act::Turn) => Action::Turn,
        };
        // A move that needs check or a fork is no threat, so it must not be able to take a royal.
        let royals = context.royals();
        let spared = if limits.spares_royals || when(When::Check) || when(When::Fork) {
            royals
        } else {
            KindSet::default()
        };
        let prey = context.kinds_where(|spec| !spec.kind.immune).without(spared);
        let mut victims = context.kind_set_or_all(spec.victims.as_ref());
        if limits.only_royals {
            victims = victims.and(royals);
        }
        let (enemies, friends) = match action {
            Action::Swap | Action::Push if limits.spares_royals => {
                (victims.without(royals), victims.without(royals))
            }
            Action::Swap | Action::Push => (victims, victims),
            _ => (victims.and(prey), victims.and(prey).without(royals)),
        };
        let kind_named = |name: &String| context.kind(name, span);
        MoveRule {
            name: spec.name.clone().and_then(|name| self.checked_name(name, span)),
            conditions: self.conditions(mover, limits),
            while_frozen: when(When::Frozen),
            priority: match spec.priority {
                Some(PrioritySpec::Compulsory) => Priority::Compulsory,
                Some(PrioritySpec::LastResort) => Priority::LastResort,
                None => Priority::Ordinary,
            },
            enemies,
            friends,
            through: named(&spec.through),
            leaps: named(&spec.leaps).and(prey),
            action,
            side_captures: self.side_captures(mover, action, prey),
            opens_passant: limits.opens_passant,
            must_fork: when(When::Fork),
            no_swap_back: named(&spec.no_swap_back),
            becomes: spec.becomes.as_ref().and_then(kind_named),
            displaced_become: spec
                .victim_becomes
                .as_ref()
                .map(|state| self.forms_in_state(state, span))
                .unwrap_or_default(),
            others_become: spec
                .others_become
                .iter()
                .filter_map(|(was, now)| kind_named(was).zip(kind_named(now)))
                .collect(),
            promotions: context.promotions(mover, action),
            ..MoveRule::new(side, kind)
        }
    }

    /// A move's name goes into FEN and coordinates, so it keeps to plain words.
    fn checked_name(&self, name: String, span: &Span) -> Option<String> {
        let is_plain = (1..=40).contains(&name.len())
            && name.chars().all(|c| c.is_alphabetic() || " -'".contains(c));
        if is_plain {
            Some(name)
        } else {
            self.context
                .faults
                .refuse(span.clone(), "a move's `name` is up to 40 letters and spaces")
        }
    }

    fn conditions(&mut self, mover: Mover<'_>, limits: Limits) -> Vec<Condition> {
        let (context, spec) = (self.context, mover.spec);
        let when = spec.when.items().filter_map(|when| match when {
            When::Unmoved => Some(Condition::Unmoved),
            When::JustMoved => Some(Condition::JustMoved),
            When::Check | When::Frozen | When::Fork => None,
        });
        // The dearer a condition is to test, the later it comes.
        when.chain(limits.unmoved.then_some(Condition::Unmoved))
            .chain(spec.once.then(|| self.once_bit(mover)).flatten().map(Condition::Unspent))
            .chain(spec.with.as_ref().map(|names| Condition::With(context.kind_set(names))))
            .chain(spec.without.as_ref().map(|names| Condition::Without(context.kind_set(names))))
            .chain(mover.loan)
            .chain(spec.when.items().contains(&When::Check).then_some(Condition::InCheck))
            .collect()
    }

    /// A side's moves of one name share their one use.
    fn once_bit(&mut self, mover: Mover<'_>) -> Option<u8> {
        let Some(name) = &mover.spec.name else {
            return self
                .context
                .faults
                .refuse(mover.span.clone(), "a move played `once` needs a `name`");
        };
        let (once, entry) = (&mut self.out.once, (mover.side, name.replace(' ', "-")));
        let bit = once.iter().position(|known| *known == entry).unwrap_or(once.len());
        if bit == MAX_ONCE {
            let message =
                format!("the sides may have at most {MAX_ONCE} moves that are played `once`");
            return self.context.faults.refuse(mover.span.clone(), message);
        }
        once.extend((bit == once.len()).then_some(entry));
        Some(bit as u8)
    }

    fn side_captures(&self, mover: Mover<'_>, action: Action, prey: KindSet) -> Vec<SideCapture> {
        let written = mover.spec.captures.iter().map(|(method, victims)| {
            let method = match method {
                MethodSpec::Approach => Method::Approach,
                MethodSpec::Withdrawal => Method::Withdrawal,
                MethodSpec::Pinch => Method::Pinch,
                MethodSpec::Coordination => Method::Coordination,
            };
            SideCapture { method, victims: self.context.kind_set(victims).and(prey) }
        });
        let moves_there =
            matches!(action, Action::Go | Action::Swap | Action::Push | Action::Unload);
        let burns = self.out.burning.iter().filter_map(|&id| {
            let aura = &self.out.auras[id.index()];
            let capture = SideCapture { method: Method::Burn(id), victims: aura.touches.and(prey) };
            (moves_there && aura.casters.contains(mover.kind)).then_some(capture)
        });
        written.chain(burns).collect()
    }

    /// Each kind with the form of its piece that is in this state.
    fn forms_in_state(&self, state: &str, span: &Span) -> Vec<(KindId, KindId)> {
        let context = self.context;
        let kind = |id: KindId| &context.kinds[id.index()].kind;
        let pairs = itertools::iproduct!(context.kind_ids(), context.kind_ids());
        let forms = pairs.filter(|&(was, now)| {
            was != now
                && kind(was).base == kind(now).base
                && kind(now).state.as_deref() == Some(state)
        });
        let forms = forms.collect_vec();
        if forms.is_empty() {
            context.faults.add(span.clone(), format!("no piece has a form called `{state}`"));
        }
        forms
    }
}

/// Where one rule's paths may go and end.
struct Fence<'a> {
    rule: &'a MoveRule,
    least: usize,
    to: Option<CellSet>,
    closed: Option<CellSet>,
    /// Where the mover may not be left.
    barred: CellSet,
}

impl Fence<'_> {
    /// Cuts a path to what is allowed. Returns whether the move can still end anywhere on it.
    fn trim(&self, origin: Cell, path: &mut Path) -> bool {
        let is_closed = |cell: Cell| {
            cell != origin && self.closed.as_ref().is_some_and(|closed| closed.contains(cell))
        };
        let open = path.steps.iter().take_while(|step| !is_closed(step.cell)).count();
        let mut kept = 0;
        for (index, step) in path.steps[..open].iter_mut().enumerate() {
            let may_end =
                index + 1 >= self.least && self.to.as_ref().is_none_or(|to| to.contains(step.cell));
            step.stop = step.stop
                & if may_end { self.may_stop(origin, step.cell) } else { Occupants::NONE };
            if !step.stop.is_none() {
                kept = index + 1;
            }
        }
        if let Some(next) = path.steps.get(kept) {
            path.ends.beyond = Some(next.cell);
        }
        path.ends.beyond = path.ends.beyond.filter(|&cell| !is_closed(cell));
        path.steps.truncate(kept);
        kept > 0
    }

    fn may_stop(&self, origin: Cell, target: Cell) -> Occupants {
        let promotes =
            |captures| self.rule.promotions.iter().any(|p| p.applies(origin, target, captures));
        match self.rule.action {
            Action::Shoot | Action::Mutual => Occupants::PIECE,
            _ if !self.barred.contains(target) || promotes(false) => {
                Occupants::ANY | Occupants::PASSANT
            }
            Action::Go if promotes(true) => Occupants::PIECE | Occupants::PASSANT,
            _ => Occupants::NONE,
        }
    }
}
