//! Which moves to try first. Alpha-beta is only as quick as this guess is good.

use super::gain::{Gain, MoveGain};
use super::history::{Context, Filing};
use super::{Search, exchange};
use crate::board::Cell;
use crate::opponent::knowledge::{PRICELESS, Role};
use crate::rules::{Move, Position};
use crate::tables::{Piece, with_bitboards};

/// Pieces that differ by no more than this are traded evenly, as a bishop for a knight.
const EVEN_TRADE: i32 = 50;
/// What a hundredth of a pawn, or a check, is worth beside a move's record in the history.
const RECORD_PER_CENTIPAWN: i32 = 24;
const RECORD_OF_A_CHECK: i32 = 4_000;

/// The classes of move, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Best when this position was last searched.
    Remembered,
    /// Captures, wounds or promotes, and looks to lose nothing by it.
    Gaining,
    /// The quiet move that last refuted another move at this ply.
    Killer,
    Quiet,
    /// Looks to lose more than it wins, or to pay more than it need.
    Losing,
}

/// A move with all that is guessed about it before it is made.
#[derive(Clone, Copy, Debug)]
pub struct Ranked {
    pub mv: Move,
    pub class: Class,
    /// Within its class, the move with the least doubt comes first.
    doubt: i32,
    /// The material that it wins at once, and what it then stands to lose.
    pub gain: i32,
    pub risk: i32,
    /// Its place in the history, and its record there.
    pub filing: Filing,
    pub record: i32,
    pub only_wounds: bool,
    /// Whether nothing can take the mover where it arrives.
    is_out_of_reach: bool,
    pub gives_check: bool,
    /// Whether it needs no further test of royal safety.
    pub is_legal: bool,
}

impl Ranked {
    pub const PASS: Ranked = Ranked {
        mv: Move::PASS,
        class: Class::Quiet,
        doubt: 0,
        gain: 0,
        risk: 0,
        filing: Filing { slot: 0, detail: 0, is_quiet: true },
        record: 0,
        only_wounds: false,
        is_out_of_reach: true,
        gives_check: false,
        is_legal: true,
    };

    #[inline]
    pub fn is_quiet(&self) -> bool {
        self.gain <= 0
    }

    #[inline]
    pub fn place(&self) -> i64 {
        ((self.class as i64) << 32) + i64::from(self.doubt)
    }

    fn is_sound(&self) -> bool {
        self.risk <= self.gain + EVEN_TRADE || self.gain >= PRICELESS
    }
}

/// Which moves to queue.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Wanted {
    #[default]
    All,
    /// Those that win anything at once, whatever they risk.
    Taking,
    /// Those, and checks.
    Forcing,
    /// Those that look to win at least so much.
    Gaining(i32),
    /// Those that gain, and those that take a piece out of danger.
    Urgent,
}

impl Search<'_> {
    #[inline]
    pub(super) fn context(&self, ply: usize) -> Context {
        let slot = |back| Some(self.frames[ply.checked_sub(back)?].played?.slot as usize);
        [slot(1), slot(2), slot(4)]
    }

    /// All that is guessed about a move at the root.
    pub(super) fn ranked(&mut self, mv: Move) -> Option<Ranked> {
        let mut ranked = self.size_up(mv, Wanted::All)?;
        self.rank(&mut ranked, Wanted::All, &[None; 3], &mut false);
        if ranked.class == Class::Gaining {
            self.weigh_exchange(&mut ranked);
        }
        Some(ranked)
    }

    /// What a move does at once, unless that shows it not to be wanted.
    #[inline(always)]
    pub(super) fn size_up(&mut self, mv: Move, wanted: Wanted) -> Option<Ranked> {
        let (rules, knowledge, position) = (self.rules, self.knowledge, &self.position);
        let Some((piece, target)) = arrival(position, mv) else {
            return (wanted == Wanted::All).then_some(Ranked::PASS);
        };
        let gain_of =
            MoveGain { rules, knowledge, position, us: self.stance.side, mv, arriving: piece };
        let is_step =
            mv.ray().is_none() && position.piece_at(target).is_none() && mv.becomes().is_none();
        let Gain { worth: gain, only_wounds, stays } = match mv.ray() {
            _ if is_step && self.features.steps_gain_nothing => Gain::default(),
            None if self.features.steps_gain_nothing && rules.after_capture.is_empty() => {
                gain_of.plain()
            }
            _ => gain_of.gain(),
        };
        match wanted {
            Wanted::Gaining(least) if gain < least => return None,
            Wanted::Taking if gain <= 0 => return None,
            _ => {}
        }
        let gives_check = !matches!(wanted, Wanted::Gaining(_))
            && self.judge.terms.gives_check(position, piece, target);
        if wanted == Wanted::Forcing && gain <= 0 && !gives_check {
            return None;
        }
        let is_royal = knowledge.of(piece.kind).role == Role::Royal && rules.royalty.check;
        let detail = match mv.origin() {
            _ if gain > 0 => (gain.min(PRICELESS) / 64) as u16,
            origin => origin.map_or(0, |origin| 1 + origin.index() as u16),
        };
        let slot = knowledge.to_promotion.slot(piece, target) as u32;
        Some(Ranked {
            mv,
            gain,
            filing: Filing { slot, detail, is_quiet: gain <= 0 },
            only_wounds,
            is_out_of_reach: stays || is_royal || rules.traits.immune.contains(piece.kind),
            gives_check,
            ..Ranked::PASS
        })
    }

    /// Gives a move its class and its place there, and returns whether it is still wanted.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        ranked: &mut Ranked,
        wanted: Wanted,
        context: &Context,
        is_surveyed: &mut bool,
    ) -> bool {
        let (rules, knowledge, origin) = (self.rules, self.knowledge, ranked.mv.origin());
        let Some((piece, target)) = arrival(&self.position, ranked.mv) else { return true };
        let value = knowledge.of(piece.kind).value;
        ranked.record = self.memory.history.record(context, ranked.filing);
        let (mut relief, mut is_escape) = (0, false);
        if ranked.is_quiet() || !(self.features.foresees_exchanges || ranked.is_out_of_reach) {
            if !std::mem::replace(is_surveyed, true) {
                self.judge.terms.survey(&self.position);
            }
            let prospect = self.judge.terms.prospect(piece, origin, target);
            ranked.risk = match prospect.risk {
                _ if ranked.is_out_of_reach => 0,
                // The first blow seldom kills.
                risk if rules.traits.has_blows => risk.min(value) / 2,
                risk => risk,
            };
            relief = prospect.relief;
            is_escape = relief > 0 && prospect.risk == 0 && origin != Some(target);
        }
        if ranked.is_quiet() {
            let square =
                |piece, cell| knowledge.weights[knowledge.weights.square(piece, cell)].mean();
            let step = square(piece, target) - origin.map_or(0, |origin| square(piece, origin));
            let change = step + 4 * ranked.gain + (relief.min(600) - ranked.risk.min(600)) / 2;
            let check = RECORD_OF_A_CHECK * i32::from(ranked.gives_check && ranked.risk == 0);
            ranked.doubt = -(ranked.record + RECORD_PER_CENTIPAWN * change + check);
        } else {
            ranked.class = if ranked.is_sound() { Class::Gaining } else { Class::Losing };
            // Most valuable victim first, and of its takers the one that has done best.
            ranked.doubt = value - 16 * ranked.gain - ranked.record / 2;
        }
        match wanted {
            Wanted::Gaining(_) => ranked.class == Class::Gaining,
            Wanted::Urgent => ranked.class == Class::Gaining || is_escape,
            _ => true,
        }
    }

    /// Plays out the exchange that a gaining move begins, and returns whether it is still sound.
    #[inline]
    pub(super) fn weigh_exchange(&self, ranked: &mut Ranked) -> bool {
        let (rules, knowledge, position) = (self.rules, self.knowledge, &self.position);
        if self.features.foresees_exchanges
            && !ranked.is_out_of_reach
            && let Some((origin, (piece, target))) =
                ranked.mv.origin().zip(arrival(position, ranked.mv))
            && knowledge.stake(piece) > ranked.gain + EVEN_TRADE
        {
            let taker = (piece, origin, target);
            ranked.risk = with_bitboards!(rules, boards => exchange::loss(rules, boards, knowledge, position, taker));
            ranked.class = if ranked.is_sound() { Class::Gaining } else { Class::Losing };
        }
        ranked.class == Class::Gaining
    }
}

/// The piece that a move puts down, and where.
#[inline(always)]
fn arrival(position: &Position, mv: Move) -> Option<(Piece, Cell)> {
    let piece = match mv.origin() {
        Some(origin) => position.piece_at(origin)?,
        None => Piece::new(position.side_to_move(), mv.dropped()?),
    };
    Some((mv.becomes().map_or(piece, |kind| Piece::new(piece.side, kind)), mv.target()?))
}
