//! What a battle adds to the tables: the stats of pieces, auras that change them, and victory.

use super::{AuraId, Occupants};
use crate::board::{Board, Cell};

/// The most health, damage, healing or armour that a game file may give.
pub const MAX_STAT: i32 = 9_999;
/// A multiplier of one. Multipliers are kept in hundredths.
pub const UNIT_MULTIPLIER: i32 = 100;

/// How a kind of piece fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    /// When unhurt.
    pub health: u16,
    pub damage: i32,
    pub healing: i32,
    /// By face, clockwise from the front. Hexagons use the first six.
    pub armour: [i32; 8],
}

impl Stats {
    /// With these, a hit is an ordinary capture.
    pub const CHESSMAN: Stats = Stats { health: 1, damage: 1, healing: 0, armour: [0; 8] };

    /// An aura can take damage and healing down to nothing, and armour below it.
    #[inline]
    pub fn boosted(self, boost: &Boost, casters: i32) -> Stats {
        Stats {
            health: self.health,
            damage: self.damage.saturating_add(boost.damage * casters),
            healing: self.healing.saturating_add(boost.healing * casters),
            armour: self.armour.map(|armour| armour.saturating_add(boost.armour * casters)),
        }
    }
}

/// What an aura adds to the stats of each piece that it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boost {
    pub aura: AuraId,
    pub damage: i32,
    pub healing: i32,
    /// On every face.
    pub armour: i32,
}

/// What puts a side out of a game that the last side left wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victory {
    /// Losing one royal.
    AnyRoyal,
    EveryRoyal,
    /// Losing this share of the pieces that it started with, rounded up.
    Decimation {
        percent: u8,
    },
    Annihilation,
}

/// The most pieces that a move goes past where its steps let it. With 0 the steps alone decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passes {
    pub enemies: u8,
    pub friends: u8,
}

impl Passes {
    /// Counts one more enemy or friend as passed, unless that would be more than `most`.
    #[inline]
    pub fn count(&mut self, seen: Occupants, most: Passes) -> bool {
        let (passed, most) = match seen {
            Occupants::ENEMY => (&mut self.enemies, most.enemies),
            _ => (&mut self.friends, most.friends),
        };
        *passed = passed.saturating_add(1);
        most == 0 || *passed <= most
    }
}

/// The cells that a splash covers, for each radius that some move has.
#[derive(Debug, Default)]
pub struct Splashes(Vec<Vec<Box<[Cell]>>>);

impl Splashes {
    pub fn new(board: &Board, radii: &[u8]) -> Splashes {
        let of_radius = |radius: u8| {
            let centres = board.cells().filter(|_| radius > 0 && radii.contains(&radius));
            centres.map(|centre| board.around(centre, radius.into()).collect()).collect()
        };
        Splashes((0..=radii.iter().copied().max().unwrap_or(0)).map(of_radius).collect())
    }

    #[inline]
    pub fn around(&self, centre: Cell, radius: u8) -> &[Cell] {
        self.0[usize::from(radius)].get(centre.index()).map_or(&[], |cells| cells)
    }
}
