//! The guesses by which the search looks at some moves less deeply, or not at all.

use super::history::MAX_RECORD;
use super::ordering::{Class, Ranked};
use super::{Estimate, Halt, Node, Search};
use crate::opponent::knowledge::Role;
use crate::opponent::score;
use crate::rules::Move;
use crate::tables::Fate;

/// What the enemy is taken to win back at most, for each ply left.
const MARGIN_PER_PLY: i32 = 80;
/// What a quiet move is taken to gain at most, and for each ply left.
const QUIET_GAIN: (i32, i32) = (90, 90);
/// What a move may give away for each ply left, and still be worth a look.
const SACRIFICE_PER_PLY: i32 = 90;
/// What a quiet move may, times the square of the plies that it would be searched to.
const QUIET_SACRIFICE: i32 = 30;
/// How bad its record may be, for each ply left.
const BAD_RECORD_PER_PLY: i32 = -2_500;
/// Only this near the horizon is anything left out on the strength of a margin or a count.
const SHALLOW: i32 = 8;
/// From this depth, a side with no more pieces than these must show a move as good as its pass.
const ZUGZWANG: (i32, usize) = (7, 4);
/// A reduction is worked out in so many parts of a ply.
const PLY: i32 = 64;

/// How a position looks before any move is tried.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// There is none while the mover's royal is in danger.
    pub estimate: Option<Estimate>,
    pub static_eval: i32,
    /// The same, bettered by the hash table.
    pub expected: i32,
    /// Whether the mover's royal is in danger.
    pub threatened: bool,
    /// Whether the mover stands better than it did two plies ago.
    pub improving: bool,
    /// Whether moves may be left out on a guess.
    pub may_guess: bool,
    /// Whether the position is, or has been, searched for an exact score.
    pub was_wide: bool,
}

impl Search<'_> {
    /// A score of at least beta, if the side to move keeps one by a wide margin or after passing.
    pub(super) fn stands_above_beta(
        &mut self,
        node: Node,
        outlook: Outlook,
    ) -> Result<Option<i32>, Halt> {
        if !outlook.may_guess
            || outlook.threatened
            || !node.is_narrow()
            || outlook.expected < node.beta
            || self.frames[node.ply].must_move
            || score::is_decisive(node.beta)
        {
            return Ok(None);
        }
        // An enemy with two moves in a row can win back twice as much.
        let margin = MARGIN_PER_PLY * i32::from(self.rules.move_points.min(2));
        let margin = margin * node.depth - i32::from(outlook.improving) * margin * 2 / 3;
        if node.depth <= SHALLOW
            && outlook.expected - margin >= node.beta
            && self.has_commoners(self.position.side_to_move(), 0)
        {
            return Ok(Some(i32::midpoint(outlook.expected, node.beta)));
        }
        if node.depth < 2 || !self.is_better_off_moving() {
            return Ok(None);
        }
        let reduction = 3 + node.depth / 3 + ((outlook.expected - node.beta) / 200).min(3);
        // The enemy must be left the whole of its turn.
        let reduction = reduction.min(node.depth - i32::from(self.rules.move_points));
        self.frames[node.ply].played = None;
        let reply = node.shallower(reduction.max(0));
        let score = self.after(Move::PASS, |search| search.descend(reply, Search::alpha_beta))?;
        let mover = self.position.side_to_move();
        if score >= node.beta && node.depth >= ZUGZWANG.0 && !self.has_commoners(mover, ZUGZWANG.1)
        {
            self.frames[node.ply].must_move = true;
            let verified = self.alpha_beta(reply);
            self.frames[node.ply].must_move = false;
            return Ok(Some(verified?).filter(|&score| score >= node.beta));
        }
        // A win that needs a pass is no proven win.
        let score = if score::is_decisive(score) { score.min(node.beta) } else { score };
        Ok((score >= node.beta).then_some(score))
    }

    /// Whether it is safe to assume that some move is at least as good as none. With only pawns,
    /// having to move is often the whole trouble.
    fn is_better_off_moving(&self) -> bool {
        let (rules, position, state) = (self.rules, &self.position, self.position.state());
        let own = position.pieces_of(state.side_to_move).map(|(_, piece)| piece.kind);
        let mut own = own.chain(position.held(state.side_to_move));
        rules.sides.len() == 2
            && (state.passes, state.points_spent) == (0, 0)
            && position.last_move() != Some(Move::PASS)
            && own.any(|kind| self.knowledge.of(kind).role == Role::Officer)
            && rules
                .endings
                .repetition
                .as_ref()
                .is_none_or(|rule| rule.fate == Fate::Draw || rule.count > 2)
            && !position.owes_sacrifice(rules)
    }
}

/// How many moves are looked at near the horizon before the quiet ones that remain are given up.
/// This is what keeps a turn with hundreds of choices within the budget.
fn move_quota(depth: i32, improving: bool) -> i32 {
    (4 + depth * depth) / if improving { 1 } else { 2 }
}

/// The most that a quiet move is taken to bring, with so many plies left.
#[inline]
fn at_best(outlook: Outlook, depth: i32) -> i32 {
    outlook.static_eval + QUIET_GAIN.0 + QUIET_GAIN.1 * depth
}

/// The most that any quiet move is taken to bring, if that is too little to be worth looking at one.
#[inline]
pub fn futility(node: Node, outlook: Outlook) -> Option<i32> {
    let may_guess = outlook.may_guess && !outlook.threatened && node.is_narrow();
    let at_best = at_best(outlook, node.depth);
    (may_guess && node.depth <= SHALLOW && at_best <= node.alpha && !score::is_decisive(node.alpha))
        .then_some(at_best)
}

/// Whether the quiet moves that are left come too late, or gain too little, to matter.
#[inline]
pub fn has_tried_enough(node: Node, outlook: Outlook, tried: i32) -> bool {
    !outlook.threatened
        && node.depth <= SHALLOW
        && (tried >= move_quota(node.depth, outlook.improving)
            || at_best(outlook, node.depth) <= node.alpha)
}

/// Whether a move near the horizon costs too much, or has done too badly, to matter.
#[inline]
pub fn is_hopeless(node: Node, outlook: Outlook, ranked: &Ranked, tried: i32) -> bool {
    if ranked.class <= Class::Gaining {
        return false;
    }
    let depth = (node.depth - late_move_reduction(node.depth, tried) / PLY).max(1);
    let loss = ranked.risk - ranked.gain;
    let is_too_dear = node.depth <= SHALLOW && loss > SACRIFICE_PER_PLY * node.depth;
    if ranked.gives_check {
        // A check may be mate, whatever it costs.
        let quota = move_quota(node.depth, outlook.improving);
        return is_too_dear && node.is_narrow() && tried >= 2 * quota;
    }
    if !ranked.is_quiet() || depth > SHALLOW {
        return is_too_dear;
    }
    let hope = at_best(outlook, depth) + ranked.gain + ranked.record / 128;
    loss > QUIET_SACRIFICE * depth * depth
        || ranked.record < BAD_RECORD_PER_PLY * node.depth
        || !outlook.threatened && hope <= node.alpha
}

/// How many plies less deeply a move is searched at first: more, the later it comes, and for each
/// of some further `doubts`.
#[inline]
pub fn reduction(
    node: Node,
    outlook: Outlook,
    ranked: &Ranked,
    tried: i32,
    doubts: [bool; 2],
) -> i32 {
    if node.depth < 3
        || tried < 1 + i32::from(!node.is_narrow())
        || !outlook.may_guess && outlook.threatened
    {
        return 0;
    }
    let signs = [
        (node.expects_cut, 96),
        (!outlook.improving && !outlook.threatened, 40),
        (ranked.risk > ranked.gain.max(0), 56),
        (doubts[0], 48),
        (doubts[1], 48),
        (outlook.was_wide, -56),
        (!node.is_narrow(), -24),
        (ranked.class == Class::Killer, -48),
        (ranked.gives_check, -56),
        (outlook.threatened, -40),
        (!ranked.is_quiet(), -90),
    ];
    let parts: i32 = signs.iter().map(|&(holds, parts)| i32::from(holds) * parts).sum();
    let record = ranked.record * 80 / MAX_RECORD;
    ((late_move_reduction(node.depth, tried) + parts - record) / PLY).clamp(0, node.depth - 2)
}

/// In parts of a ply. It grows with the logarithms of the depth and of the move's place in the queue.
#[inline]
fn late_move_reduction(depth: i32, tried: i32) -> i32 {
    let quarters = |number: i32| (number.clamp(1, 128) as u32).pow(4).ilog2() as i32;
    40 + quarters(depth) * quarters(tried + 1) * 54 / PLY
}

/// The same in whole plies, for a quiet move at the root.
pub fn root_reduction(depth: i32, tried: i32) -> i32 {
    (late_move_reduction(depth, tried) / PLY - 1).clamp(0, depth - 2)
}
