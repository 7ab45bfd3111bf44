//! What one choice of move may cost.

use std::time::Duration;

use super::Level;

/// The search ends at the first limit that it meets. With none given, the level sets its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub level: Level,
    /// Thinks for this long, instead of the level's count of nodes.
    pub time: Option<Duration>,
    /// Takes a fitting share of the mover's time. The level's count of nodes still holds.
    pub clock: Option<Clock>,
    /// Looks so many plies ahead, instead of the level's count of nodes.
    pub depth: Option<u32>,
    /// Visits so many positions, instead of the level's count.
    pub nodes: Option<u64>,
    /// Whether the level's count holds even with a time, a depth or a count of nodes.
    pub within_level: bool,
    /// Thinks until it is stopped or the result is certain, whatever the other limits say.
    pub infinite: bool,
    /// How many of the best moves get an exact score and a line. One always does.
    pub lines: usize,
    /// With a seed, one thread and no limit of time, a search can be repeated.
    pub seed: Option<u64>,
}

impl Limits {
    /// Whether a game's network judges the positions, if it has one.
    pub(super) fn uses_network(&self) -> bool {
        self.infinite || self.level == Level::HIGHEST
    }

    /// The limits that are left when so much of each move's time is lost on the way to the host.
    pub fn less_overhead(self, overhead: Duration) -> Limits {
        Limits {
            time: self.time.map(|time| shortened(time, overhead)),
            clock: self.clock.map(|clock| clock.less_overhead(overhead)),
            ..self
        }
    }
}

/// A little is always left, since a move with no search at all would throw the game away.
fn shortened(time: Duration, by: Duration) -> Duration {
    const LEAST: Duration = Duration::from_millis(5);
    time.saturating_sub(by).max(LEAST.min(time / 2))
}

/// The mover's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// What each move may take once the rest is gone. It cannot be saved up.
    pub byoyomi: Duration,
    /// How many moves must be made before more time is given, if any ever is.
    pub moves_to_go: Option<u32>,
}

/// How long to think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeShare {
    /// No deeper search is begun after about this long: sooner if the choice is clear.
    pub usual: Duration,
    pub most: Duration,
}

impl Clock {
    /// Kept back from the byoyomi, for getting the move to whoever holds the clock.
    const OVERHEAD: Duration = Duration::from_millis(30);
    /// Below this, moves are made quickly until the clock has grown again. A busy machine can hold
    /// a process up for a tenth of a second and more.
    const RESERVE: Duration = Duration::from_millis(500);
    /// Time is shared out as if the game had this many moves left.
    const HORIZON: u32 = 26;

    /// "300+3", as PGN's `TimeControl` has it.
    pub fn time_control(self) -> String {
        format!("{}+{}", self.remaining.as_secs_f64(), self.increment.as_secs_f64())
    }

    fn moves_left(&self) -> u32 {
        self.moves_to_go.map_or(Clock::HORIZON, |moves| moves.clamp(1, Clock::HORIZON))
    }

    /// The overhead comes out of the byoyomi, then the increment. What they do not cover is kept
    /// back for the moves to come, up to half of the time.
    fn less_overhead(self, overhead: Duration) -> Clock {
        let past_byoyomi = overhead.saturating_sub(self.byoyomi);
        let uncovered = past_byoyomi.saturating_sub(self.increment);
        let remaining = shortened(self.remaining, past_byoyomi);
        Clock {
            remaining: remaining - (uncovered * (self.moves_left() - 1)).min(remaining / 2),
            increment: self.increment.saturating_sub(past_byoyomi),
            byoyomi: shortened(self.byoyomi, overhead),
            ..self
        }
    }

    pub fn share(&self) -> TimeShare {
        let moves = self.moves_left();
        let spare = self.remaining.saturating_sub(Clock::RESERVE).max(self.remaining / 16);
        let free = self.byoyomi.saturating_sub(Clock::OVERHEAD).max(self.byoyomi / 2);
        let fair = (spare / moves).saturating_add(self.increment / 4 * 3);
        let most = fair.saturating_mul(3).min(spare / 4 * if moves == 1 { 3 } else { 2 });
        TimeShare {
            usual: (fair / 6 * 5).min(most).saturating_add(free),
            most: most.saturating_add(free),
        }
    }
}
