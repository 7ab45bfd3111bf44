//! The ten levels: how far each looks, and how the lowest go wrong.

use std::fmt;
use std::time::Duration;

/// How well the computer plays, from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// How a level plays.
#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    /// The most positions that it visits. The level with no such limit goes by the clock.
    pub nodes: Option<u64>,
    /// On how many turns in a hundred it forgets that the other side gets to reply. It then
    /// takes a defended pawn or leaves a threat unmet, as a beginner does.
    pub careless_turns: u32,
    /// How many captures in a hundred it then fails to see. With any, it makes no threats either.
    pub blind_spots: u64,
    /// How much worse than the best, in hundredths of a pawn, a move that it fancies may be.
    pub root_noise: i32,
}

impl Skill {
    /// Games part ways in their first turns. After these, a careful level only breaks near-ties.
    pub fn noise_on_turn(&self, turn: u32) -> i32 {
        const OPENING_TURNS: u32 = 8;
        if turn > OPENING_TURNS && self.careless_turns == 0 {
            self.root_noise / 8
        } else {
            self.root_noise
        }
    }
}

const SKILLS: [Skill; 10] = [
    Skill { nodes: Some(150), careless_turns: 100, blind_spots: 30, root_noise: 60 },
    Skill { nodes: Some(500), careless_turns: 18, blind_spots: 0, root_noise: 45 },
    Skill { nodes: Some(1_400), careless_turns: 6, blind_spots: 0, root_noise: 30 },
    Skill { nodes: Some(3_000), careless_turns: 0, blind_spots: 0, root_noise: 24 },
    Skill { nodes: Some(7_500), careless_turns: 0, blind_spots: 0, root_noise: 20 },
    Skill { nodes: Some(16_000), careless_turns: 0, blind_spots: 0, root_noise: 16 },
    Skill { nodes: Some(36_000), careless_turns: 0, blind_spots: 0, root_noise: 14 },
    Skill { nodes: Some(80_000), careless_turns: 0, blind_spots: 0, root_noise: 12 },
    Skill { nodes: Some(175_000), careless_turns: 0, blind_spots: 0, root_noise: 10 },
    Skill { nodes: None, careless_turns: 0, blind_spots: 0, root_noise: 8 },
];

/// By level, from the second: how strong it is in chess. `docs/performance.md` has the matches.
const RATINGS: [u16; 8] = [1150, 1500, 1850, 1900, 1950, 2050, 2100, 2150];

impl Level {
    pub const LOWEST: Level = Level(1);
    pub const DEFAULT: Level = Level(5);
    pub const HIGHEST: Level = Level(SKILLS.len() as u8);
    /// How long the highest level thinks, unless it is told.
    pub const THINKING_TIME: Duration = Duration::from_secs(5);

    pub fn new(number: u8) -> Option<Level> {
        (Level::LOWEST.0..=Level::HIGHEST.0).contains(&number).then_some(Level(number))
    }

    /// Every level, weakest first.
    pub fn all() -> impl Iterator<Item = Level> {
        (Level::LOWEST.0..=Level::HIGHEST.0).map(Level)
    }

    pub fn get(self) -> u8 {
        self.0
    }

    /// The most positions that it visits, unless it goes by the clock.
    pub fn nodes(self) -> Option<u64> {
        self.skill().nodes
    }

    /// A rough rating in chess. The lowest level is below what can be measured, and the highest
    /// depends on the machine.
    pub fn rating(self) -> Option<u16> {
        RATINGS.get(usize::from(self.0).checked_sub(2)?).copied()
    }

    pub(super) fn skill(self) -> Skill {
        SKILLS[usize::from(self.0) - 1]
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::DEFAULT
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
