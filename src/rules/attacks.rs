//! The bitboards' answers to "who attacks this cell?" and "what does this piece attack?".

use super::{Arrival, Position};
use crate::board::{Bits, Cell, Side};
use crate::tables::{
    Action, Bitboards, Fan, KindId, MoveRule, Moves, Occupants, Piece, RuleFan, Rules, Stops,
    with_bitboards,
};

/// What one piece bears on.
#[derive(Clone, Copy, Default)]
pub struct Control<const N: usize> {
    /// Where it could take or defend a piece by going there.
    pub attacks: Bits<N>,
    /// Where it could hit one from elsewhere, with nothing to fear from the victim's defenders.
    pub free_attacks: Bits<N>,
    /// The empty cells that it can go to.
    pub quiets: Bits<N>,
    /// Whether it may also take pieces beside its path, which are not among its attacks.
    pub strikes_beside: bool,
    /// How many steps of rays were walked, for rules that no fan holds.
    pub walked: u64,
}

impl Position {
    /// Whether an enemy could take the piece on a cell.
    #[inline]
    pub fn is_attacked(&self, rules: &Rules, cell: Cell) -> bool {
        let Some(victim) = self.piece_at(cell).filter(|piece| !rules.kind(piece.kind).immune)
        else {
            return false;
        };
        let attacks = |enemy| {
            with_bitboards!(rules, boards => self.is_attacked_by(rules, boards, enemy, (cell, victim)))
                && (!self.would_backfire(rules, enemy, cell)
                    || self.attackers(rules, cell).next().is_some())
        };
        match rules.sides.len() {
            2 => attacks(victim.side.opponent()),
            _ => rules.enemies(victim.side).any(attacks),
        }
    }

    #[inline]
    fn is_attacked_by<const N: usize>(
        &self,
        rules: &Rules,
        boards: &Bitboards<N>,
        enemy: Side,
        prey @ (cell, victim): (Cell, Piece),
    ) -> bool {
        let (enemies, occupied) = (self.cells_of(enemy).into(), self.occupied());
        let takes = |origin: Cell, rule: &MoveRule| {
            let mut rays = self.rays_towards(rules, rule, origin, cell).peekable();
            let taker = self.piece_at(origin).filter(|_| rays.peek().is_some());
            taker.is_some_and(|taker| self.takes_along(rules, rule, rays, (origin, taker), prey))
        };
        let by_line = |(origin, moves): (Cell, &Moves<N>)| match self.is_frozen(rules, origin) {
            false => moves.has_open_line(rules, cell, occupied, |rule| {
                rule.takes.contains(victim.kind) && (rule.is_certain || takes(origin, rule))
            }),
            true => moves.unusual.iter().any(|it| takes(origin, rules.table.rule(it.rule))),
        };
        let by_pipeline = |origin: Cell| {
            let own = self.piece_at(origin).map_or(&[][..], |it| rules.move_rules(enemy, it.kind));
            own.iter().any(|it| {
                !boards.has_lines(it) && it.takes.contains(victim.kind) && takes(origin, it)
            })
        };
        self.aiming(boards, enemy, enemies, cell).any(by_line)
            || (enemies & self.bits_of_kinds(&boards.unlined_takers)).iter().any(by_pipeline)
    }

    /// Those of a side's pieces `among` some that have a line to a cell, open or not.
    #[inline(always)]
    pub(super) fn aiming<'b, const N: usize>(
        &self,
        boards: &'b Bitboards<N>,
        side: Side,
        among: Bits<N>,
        target: Cell,
    ) -> impl Iterator<Item = (Cell, &'b Moves<N>)> {
        (boards.origins(side, target) & among).iter().filter_map(move |origin| {
            let moves = boards.moves(Piece::new(side, self.piece_at(origin)?.kind), origin)?;
            moves.span.has(target).then_some((origin, moves))
        })
    }

    /// The pieces of a side that are certain to be able to take a kind on a cell, were only these occupied.
    #[inline]
    pub fn takers<const N: usize>(
        &self,
        rules: &Rules,
        boards: &Bitboards<N>,
        side: Side,
        (target, victim): (Cell, KindId),
        occupied: Bits<N>,
    ) -> Bits<N> {
        if rules.traits.immune.contains(victim) {
            return Bits::NONE;
        }
        let aiming = self.aiming(boards, side, occupied & self.cells_of(side).into(), target);
        let counts = |rule: &MoveRule| {
            rule.is_certain && rule.action == Action::Go && rule.takes.contains(victim)
        };
        let open = aiming.filter(|(_, moves)| moves.has_open_line(rules, target, occupied, counts));
        open.map(|(origin, _)| origin).collect()
    }

    /// The cells between a piece and the first enemy that has an open line to it.
    pub fn blocking_cells(&self, rules: &Rules, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let mut cells = smallvec::SmallVec::<[Cell; 8]>::new();
        let enemies = self.piece_at(cell).into_iter().flat_map(|piece| rules.enemies(piece.side));
        with_bitboards!(rules, boards => for enemy in enemies {
            for (_, moves) in self.aiming(boards, enemy, self.cells_of(enemy).into(), cell) {
                moves.usual.lines_to(cell, |line| {
                    if cells.is_empty() && line.obstacles(self.occupied()).is_empty() {
                        cells.extend((line.cells & !line.screens).iter());
                    }
                });
            }
        });
        cells.into_iter()
    }

    /// Ray blocking for one rule's fan.
    #[inline(always)]
    pub(super) fn cast<const N: usize>(
        &self,
        fan: &Fan<N>,
        rule: &MoveRule,
        occupied: Bits<N>,
    ) -> Stops<N> {
        match rule.has_lines {
            true => fan.cast(occupied),
            false => fan.cast(occupied & !self.bits_of_kinds(&rule.through)),
        }
    }

    /// What a piece that is not frozen bears on, were only `blockers` in its way. `blow` is shown
    /// each piece that it could hit or heal, in a game where that is more than a capture.
    #[inline(always)]
    pub fn control<const N: usize>(
        &self,
        rules: &Rules,
        boards: &Bitboards<N>,
        (origin, piece): (Cell, Piece),
        blockers: Bits<N>,
        mut blow: impl FnMut(&Arrival<'_>),
    ) -> Control<N> {
        let mut control = Control::default();
        let Some(moves) = boards.moves(piece, origin) else {
            for rule in rules.move_rules(piece.side, piece.kind) {
                self.add_control(
                    rules,
                    (rule, None),
                    (origin, piece),
                    blockers,
                    &mut control,
                    &mut blow,
                );
            }
            return control;
        };
        let Stops { quiet, taking } = moves.usual.cast(blockers);
        (control.attacks, control.quiets) = (taking, quiet & !blockers);
        for RuleFan { rule, fan, .. } in &moves.unusual {
            let rule = (rules.table.rule(*rule), fan.as_ref());
            self.add_control(rules, rule, (origin, piece), blockers, &mut control, &mut blow);
        }
        control
    }

    #[inline(never)]
    fn add_control<const N: usize>(
        &self,
        rules: &Rules,
        (rule, fan): (&MoveRule, Option<&Fan<N>>),
        (origin, piece): (Cell, Piece),
        blockers: Bits<N>,
        control: &mut Control<N>,
        blow: &mut impl FnMut(&Arrival<'_>),
    ) {
        // What a move costs is no bar to it as a threat: it will be made in a new turn.
        if rule.while_frozen
            || matches!(rule.action, Action::Castle(_) | Action::Turn | Action::Vanish)
            || !rule.is_unconditional()
                && self.unmet_condition(rules, rule, origin, piece).is_some()
        {
            return;
        }
        let enemies = self.occupied() & !Bits::from(self.cells_of(piece.side));
        let mut stops = fan.map_or(Stops::default(), |fan| self.cast(fan, rule, blockers));
        if fan.is_none() || rules.traits.has_blows && stops.taking.meets(blockers) {
            for ray in rules.table.rays(rule.id, origin) {
                let blocked = self.ray_blocking(rules, rule, origin, ray, |arrival| {
                    if rules.traits.has_blows {
                        blow(&arrival);
                    } else if rule.leaps.is_empty() {
                        control.free_attacks |= enemies & arrival.taken.iter().copied().collect();
                    }
                });
                let steps = rules.table.steps(ray);
                let steps = blocked.map_or(steps, |last| &steps[..=last]);
                control.walked += steps.len() as u64;
                stops = stops | Stops::of(steps, Occupants::ENEMY);
            }
        }
        let is_spared = |&cell: &Cell| self.piece_at(cell).is_some_and(|it| !rule.may_act_on(it));
        let hit =
            stops.taking & !(stops.taking & enemies).iter().filter(is_spared).collect::<Bits<N>>();
        match rule.action {
            Action::Go | Action::Mutual if !rule.takes.is_empty() => control.attacks |= hit,
            Action::Shoot | Action::Unload => control.free_attacks |= hit,
            _ if !rule.displaced_become.is_empty() => control.free_attacks |= hit & enemies,
            _ => {}
        }
        control.quiets |= stops.quiet & !blockers;
        control.strikes_beside |= !rule.side_captures.is_empty() || !rule.leaps.is_empty();
    }
}
