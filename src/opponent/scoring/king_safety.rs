//! The king safety term. A royal hides while the enemy is strong and comes out when it is weak.
//! One whose army is beaten is hunted: driven to the rim, shut in, and closed in on.

use smallvec::{SmallVec, smallvec};

use super::Scene;
use crate::board::{Cell, Side};
use crate::opponent::knowledge::{Role, WHOLE, open_moves};
use crate::tables::{Hands, Piece};

/// How many cells beside a royal the weights are set for.
const USUAL_NEIGHBOURS: i32 = 8;
/// A side this far ahead starts to hunt, and hunts in earnest with twice the lead.
const HUNTING_LEAD: i32 = 200;
/// A royal with this many cells to roam in is not confined.
const ROOMY: usize = 32;
/// Its room is measured only once a royal has no more helpers than this.
const FEW_HELPERS: i32 = 2;

impl Scene<'_> {
    pub(super) fn king_safety(&self, side: Side) -> i32 {
        let royals = self.position.royals(side);
        // While it has a spare, no one royal's fate decides the game.
        if self.rules.royalty.only_last && royals.len() > 1 {
            return 0;
        }
        let royals = royals.iter().filter_map(|cell| Some((cell, self.position.piece_at(cell)?)));
        royals
            .map(|(cell, royal)| {
                self.station(cell, side) + self.cover(cell, royal) - self.pursuit(cell, royal)
            })
            .sum()
    }

    /// How much a royal has to fear: all while the enemy has most of its officers, and nothing once
    /// it is down to a quarter.
    fn peril(&self, side: Side) -> i32 {
        (2 * self.strength(side.opponent()) - WHOLE / 2).clamp(0, WHOLE)
    }

    /// A royal with a goal to run for has no other place to be.
    fn station(&self, cell: Cell, side: Side) -> i32 {
        let (weights, peril) = (self.weights, self.peril(side));
        if self.knowledge.is_royal_race {
            return 0;
        }
        let centre = weights.royal_centre * self.knowledge.geometry.centrality(cell) / WHOLE;
        let advance = weights.royal_advance * self.rules.board.rank_for(side, cell).min(3) as i32;
        (centre * (WHOLE - peril) - (centre + advance) * peril) / WHOLE
    }

    /// The friends beside a royal, less the enemy's attacks and chances to drop there.
    fn cover(&self, cell: Cell, royal: Piece) -> i32 {
        let (weights, side, peril) = (self.weights, royal.side, self.peril(royal.side));
        if peril == 0 {
            return 0;
        }
        let (mut neighbours, mut friends, mut attacks, mut holes) = (0, 0, 0, 0);
        for (_, beside) in open_moves(self.rules, royal, cell) {
            neighbours += 1;
            attacks += i32::from(self.survey.control(beside, side.opponent()).attackers.min(3));
            match self.position.piece_at(beside) {
                Some(piece) => {
                    friends += i32::from(piece.side == side && self.shields(beside, cell, side))
                }
                None => holes += i32::from(self.survey.control(beside, side).attackers <= 1),
            }
        }
        let usual = |count: i32| count * USUAL_NEIGHBOURS / neighbours.max(USUAL_NEIGHBOURS);
        let drops = self.survey.army(side.opponent()).held.min(4);
        let cover = weights.shelter * friends.min(3)
            - weights.pressure * usual(attacks).pow(2)
            - weights.drop_hole * usual(holes) * drops;
        cover * peril / WHOLE
    }

    /// A friend shields a royal from in front, or from any side where pieces can be dropped.
    fn shields(&self, friend: Cell, royal: Cell, side: Side) -> bool {
        let board = &self.rules.board;
        self.rules.hands.is_some() || board.rank_for(side, friend) > board.rank_for(side, royal)
    }

    /// How far the enemy has got in closing in on a royal.
    fn pursuit(&self, cell: Cell, royal: Piece) -> i32 {
        let (weights, hunter) = (self.weights, royal.side.opponent());
        let (hunters, hunted) = (self.survey.army(hunter), self.survey.army(royal.side));
        let lead = hunters.material - hunted.material - hunted.force / 2;
        let zeal = (lead - HUNTING_LEAD).clamp(0, HUNTING_LEAD) * WHOLE / HUNTING_LEAD;
        let swarm = if self.rules.hands == Some(Hands::Captor) { weights.swarm } else { 0 };
        if zeal == 0 && swarm == 0 {
            return 0;
        }
        let (geometry, mut officers, mut royals) = (&self.knowledge.geometry, 0, 0);
        for (other, piece) in self.position.pieces_of(hunter) {
            let nearness = || geometry.nearness(&self.rules.board, cell, other);
            match self.knowledge.of(piece.kind).role {
                Role::Officer => officers += nearness() - WHOLE / 2,
                Role::Royal => royals += nearness() * (WHOLE - self.peril(hunter)) / WHOLE,
                Role::Pawn => {}
            }
        }
        let is_alone = zeal > 0 && hunted.commoners <= FEW_HELPERS;
        let shut_out = if is_alone { ROOMY - self.room(cell, royal) } else { 0 };
        let hunt = weights.hunt_to_rim * (WHOLE - geometry.centrality(cell))
            + weights.hunt_with_royal * royals
            + weights.hunt_with_piece * officers
            + weights.hunt_confinement * shut_out as i32 * WHOLE;
        (hunt / WHOLE * zeal + swarm * officers) / WHOLE
    }

    /// How many cells a royal could walk to if the enemy stood still, up to [`ROOMY`].
    fn room(&self, start: Cell, royal: Piece) -> usize {
        let mut room: SmallVec<[Cell; ROOMY]> = smallvec![start];
        let mut explored = 0;
        while let Some(&origin) = room.get(explored) {
            explored += 1;
            for (_, cell) in open_moves(self.rules, royal, origin) {
                if self.survey.control(cell, royal.side.opponent()).attackers == 0
                    && self.position.piece_at(cell).is_none()
                    && !room.contains(&cell)
                {
                    room.push(cell);
                    if room.len() == ROOMY {
                        return ROOMY;
                    }
                }
            }
        }
        room.len()
    }
}
