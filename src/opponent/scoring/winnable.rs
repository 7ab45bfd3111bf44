//! How much of a lead is real. It fades as the move limit nears, which spurs the leader to make
//! progress, and is worth little where the pieces left cannot force mate.

use super::Scene;
use super::survey::Post;
use crate::board::Side;
use crate::opponent::knowledge::{Role, WHOLE};

/// What is left of a lead at the move limit.
const AT_THE_LIMIT: i32 = WHOLE * 6 / 10;
/// With no pawns, a lead of less than this seldom wins: a rook for a knight, or a bishop more.
const MATING_LEAD: i32 = 400;

impl<const WORDS: usize> Scene<'_, WORDS> {
    /// As a share. `is_ahead` is whether the stance's side leads.
    #[inline(always)]
    pub(super) fn winnable(&self, is_ahead: bool) -> i32 {
        let fresh = WHOLE - self.staleness() * (WHOLE - AT_THE_LIMIT) / WHOLE;
        let (us, them) = (self.stance.side, self.stance.rival);
        fresh * if is_ahead { self.teeth(us, them) } else { self.teeth(them, us) } / WHOLE
    }

    /// What share of the move limit has gone.
    #[inline(always)]
    pub(super) fn staleness(&self) -> i32 {
        let state = self.position.state();
        let gone = |limit: u32| state.quiet_plies.min(limit) as f32 / limit as f32;
        state.quiet_limit(self.rules).map_or(0, |limit| (gone(limit) * WHOLE as f32) as i32)
    }

    /// The drawn endings of games that only an ordinary mate wins.
    #[inline(always)]
    fn teeth(&self, leader: Side, other: Side) -> i32 {
        let (ahead, behind) = (self.survey.army(leader), self.survey.army(other));
        let dead = self.rules.endings.dead_material.as_ref();
        let Some(dead) =
            dead.filter(|dead| ahead.force < 3 * MATING_LEAD && !dead.alone.is_empty())
        else {
            return WHOLE;
        };
        let officers = |side| {
            let posts = self.survey.posts(side).iter();
            posts.filter(|post| self.knowledge.of(post.piece.kind).role == Role::Officer)
        };
        let is_bound = |post: &Post<WORDS>| dead.colourbound.contains(post.piece.kind);
        if self.survey.own(leader).pawns.is_empty() {
            let is_minor = |post: &Post<WORDS>| dead.alone.contains(post.piece.kind);
            let is_toothless = officers(leader).all(is_minor)
                && (ahead.commoners == 1
                    || ahead.commoners == 2 && !officers(leader).any(is_bound));
            return match ahead.force - behind.force {
                _ if is_toothless => WHOLE / 16,
                ..MATING_LEAD if behind.force > 0 => WHOLE / 4,
                _ => WHOLE,
            };
        }
        let lone_shade = |side| {
            let mut officers = officers(side);
            let lone = officers.next().filter(|post| is_bound(post) && officers.next().is_none());
            lone.map(|post| self.rules.board.shade(post.cell))
        };
        match lone_shade(leader).zip(lone_shade(other)) {
            Some((one, another)) if one != another => WHOLE / 2,
            _ => WHOLE,
        }
    }
}
