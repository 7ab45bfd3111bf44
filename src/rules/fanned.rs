//! Generating moves a set at a time, from the fans of the move table.
//!
//! A rule's fan gives its targets. Where there is more to one of those moves than its two cells,
//! such as a promotion or a blow, the rule's rays are walked instead.

use smallvec::SmallVec;

use super::guard::Guard;
use super::{Move, Position};
use crate::board::{Bits, Cell};
use crate::tables::{AuraId, Fan, Fans, MaskTables, MoveRule, Piece, Priority, Rules};

/// Which of a position's moves are wanted, and how.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// All, but those that are known to be legal need only be counted.
    Count,
    /// At least those that take, wound or promote.
    Captures,
}

/// The moves of one position as they are gathered.
pub(super) struct Gatherer<'a, const N: usize> {
    rules: &'a Rules,
    masks: &'a MaskTables<N>,
    fans: &'a Fans<N>,
    guard: &'a Guard<N>,
    wanted: Wanted,
    /// The lowest class of move that is wanted.
    least: Priority,
    /// By aura: the cells that it might reach now.
    lit: SmallVec<[Bits<N>; 8]>,
    /// The cells that a freezing aura might reach now.
    chilled: Bits<N>,
    moves: &'a mut Vec<Move>,
    /// How many legal moves are not in `moves`.
    unlisted: usize,
}

impl Position {
    /// Appends candidate moves, and returns how many legal ones it only counted.
    #[inline]
    pub(super) fn fanned_moves<const N: usize>(
        &mut self,
        rules: &Rules,
        masks: &MaskTables<N>,
        guard: &Guard<N>,
        wanted: Wanted,
        least: Priority,
        moves: &mut Vec<Move>,
    ) -> usize {
        let (fans, lit, chilled) = (masks.fans(self.side_to_move()), SmallVec::new(), Bits::NONE);
        let mut gatherer =
            Gatherer { rules, masks, fans, guard, wanted, least, lit, chilled, moves, unlisted: 0 };
        gatherer.light_auras(self);
        for origin in gatherer.add_simple_pieces(self).iter() {
            gatherer.add_piece(self, origin);
        }
        if rules.hands.is_some() && wanted != Wanted::Captures {
            gatherer.add_drops(self);
        }
        gatherer.unlisted
    }
}

impl<'a, const N: usize> Gatherer<'a, N> {
    #[inline]
    fn light_auras(&mut self, position: &Position) {
        let (auras, masks) = (&self.rules.auras, self.masks);
        if auras.is_empty() {
            return;
        }
        self.lit.resize(auras.len(), Bits::NONE);
        for cell in self.guard.occupied.iter() {
            let caster = position.piece_at(cell).filter(|it| masks.casters.contains(it.kind));
            let Some(Piece { side, kind, .. }) = caster else { continue };
            for (index, _) in auras.iter().enumerate().filter(|(_, it)| it.casters.contains(kind)) {
                self.lit[index] |= masks.halo(AuraId::new(index), side, cell);
            }
        }
        for aura in &self.rules.freezing {
            self.chilled |= self.lit[aura.index()];
        }
    }

    /// Most pieces have only everyday moves from one cell to another, which need no rule to be read.
    /// Returns the rest.
    #[inline(never)]
    fn add_simple_pieces(&mut self, position: &Position) -> Bits<N> {
        let Guard { own, occupied, suspects, .. } = *self.guard;
        let passant = position.state.passant.iter().flat_map(|it| &it.passage(self.rules).takers);
        let mut rest = own & (self.chilled | passant.copied().collect());
        let (fans, mut unlisted) = (self.fans, 0);
        let wanted = if self.wanted == Wanted::Captures { occupied } else { Bits::ALL };
        let listed = if self.wanted == Wanted::Count { suspects } else { Bits::ALL };
        'pieces: for origin in (own & !rest).iter() {
            let Some(piece) = position.piece_at(origin) else { continue };
            let (mut plain, mut with_sequel) = (Bits::NONE, Bits::NONE);
            for fan in fans.of(piece.kind, origin).iter().filter(|fan| !fan.gates.meets(occupied)) {
                let targets = fans.cast(fan, occupied) & !own;
                if !fan.manner.is_simple || targets.meets(fan.promoting) {
                    rest |= Bits::only(origin);
                    continue 'pieces;
                }
                *if fan.manner.has_sequel { &mut with_sequel } else { &mut plain } |=
                    targets & wanted;
            }
            if !listed.meets(plain | with_sequel | Bits::only(origin)) {
                unlisted += (plain | with_sequel).len();
            } else if with_sequel.is_empty() {
                self.list(origin, plain);
            } else {
                rest |= Bits::only(origin);
            }
        }
        self.unlisted += unlisted;
        rest
    }

    #[inline]
    fn list(&mut self, origin: Cell, targets: Bits<N>) {
        for target in targets.iter() {
            self.moves.push(Move::plain(origin, target));
        }
    }

    /// Any piece, a rule at a time.
    fn add_piece(&mut self, position: &mut Position, origin: Cell) {
        let Some(piece) = position.piece_at(origin) else { return };
        let is_frozen = self.chilled.has(origin) && position.is_frozen(self.rules, origin);
        let (first, mut plain) = (self.moves.len(), Bits::NONE);
        for fan in self.fans.of(piece.kind, origin) {
            if !fan.gates.meets(self.guard.occupied)
                && self.applies(position, fan, (origin, piece), is_frozen)
            {
                match self.plain_targets(position, fan) {
                    Some(targets) => plain |= targets,
                    None => position.walk_rule(self.rules, self.rule(fan), origin, self.moves),
                }
            }
        }
        let may_clash =
            self.moves.len() > first && self.rules.traits.twin_routes.contains(piece.kind);
        // Which of two twins is the move depends on both, so neither may be left out.
        let is_wanted = self.wanted != Wanted::Captures || may_clash;
        let plain = if is_wanted { plain } else { plain & self.guard.occupied };
        let is_suspect = self.guard.suspects.meets(plain | Bits::only(origin));
        if self.wanted == Wanted::Count && !is_suspect && !may_clash {
            self.unlisted += plain.len();
        } else {
            self.list(origin, plain);
        }
        if may_clash {
            position.merge_twin_routes(self.rules, self.moves, first);
        }
    }

    #[inline]
    fn rule(&self, fan: &Fan<N>) -> &'a MoveRule {
        self.rules.table.rule(fan.rule)
    }

    /// Whether a rule applies. The dearest conditions are first ruled out by their bit sets.
    #[inline]
    fn applies(
        &self,
        position: &Position,
        fan: &Fan<N>,
        (origin, piece): (Cell, Piece),
        is_frozen: bool,
    ) -> bool {
        fan.manner.loan.is_none_or(|aura| self.lit[aura.index()].has(origin))
            && (!fan.manner.needs_check || self.guard.suspects == Bits::ALL)
            && {
                let rule = self.rule(fan);
                rule.while_frozen == is_frozen
                    && rule.priority >= self.least
                    && position.unmet_condition(self.rules, rule, origin, piece).is_none()
            }
    }

    /// Where a fan's moves go, unless one needs more than its cells to be told.
    #[inline]
    fn plain_targets(&self, position: &Position, fan: &Fan<N>) -> Option<Bits<N>> {
        let (manner, occupied) = (fan.manner, self.guard.occupied);
        if !manner.is_fanned || position.may_take_passant(self.rule(fan)) {
            return None;
        }
        let targets = self.fans.cast(fan, occupied) & !self.guard.own;
        let is_idle = self.wanted == Wanted::Captures
            && !targets.meets(occupied)
            && !self.rules.traits.twin_routes.contains(self.rule(fan).kind);
        let is_odd = targets.meets(fan.promoting)
            || !manner.takes_any && targets.meets(occupied)
            || manner.has_sequel && !targets.is_empty() && !is_idle;
        (!is_odd).then_some(targets)
    }

    fn add_drops(&mut self, position: &Position) {
        let (rules, side) = (self.rules, position.side_to_move());
        for kind in position.held(side) {
            let (barred, limits) =
                (&rules.side(side).barred[kind.index()], rules.kind(kind).dropping);
            let mut free = self.masks.board & !self.guard.occupied & !Bits::from(barred);
            if limits.one_per_file {
                for (cell, _) in position.pieces_of(side).filter(|(_, it)| it.kind == kind) {
                    free = free & !self.masks.file(side, cell);
                }
            }
            if self.wanted == Wanted::Count && !limits.no_mate && !self.guard.suspects.meets(free) {
                self.unlisted += free.len();
            } else {
                self.moves.extend(free.iter().map(|cell| Move::drop(kind, cell)));
            }
        }
    }
}
