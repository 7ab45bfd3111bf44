//! What a training tells of itself as it goes, and the words for that.

use std::fmt;
use std::time::Duration;

use super::Training;
use crate::arena::Standing;
use crate::opponent::{Network, Relative};
use crate::prose::counted;
use crate::variant::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    Learning,
    Match,
}

impl fmt::Display for Phase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Phase::Playing => "Playing itself",
            Phase::Learning => "Learning from its games",
            Phase::Match => "Playing a match against its best",
        })
    }
}

#[derive(Clone, Debug)]
pub enum News {
    /// Nothing has stood in its way, and it starts from what this sentence says.
    Begun(String),
    /// What is being done, how much of the time has gone, and how many games have been played.
    Working(Phase, Duration, u32),
    Round(Round),
}

/// How a round ended.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub elapsed: Duration,
    /// How many positions the new network has learned from.
    pub experience: u64,
    /// Its results against the best player until then.
    pub standing: Standing,
    pub is_kept: bool,
    /// The sum of the leads of the networks that were kept, in Elo.
    pub gain: f64,
}

impl Round {
    /// What a training has come to, given its last round.
    pub fn conclusion(last: Option<&Round>) -> String {
        match last.filter(|last| last.gain > 0.0) {
            Some(Round { gain, .. }) => format!(
                "It gained about {gain:.0} Elo in quick games. Level 10 and analysis now use the new network."
            ),
            None => "No new network has won a match, so the computer plays as before. The games are kept for the next time."
                .to_owned(),
        }
    }
}

impl Training<'_> {
    /// A sentence that says what a training starts from.
    pub fn introduction(
        variant: &Variant,
        network: Option<&Network>,
        parent: Option<&Relative>,
    ) -> String {
        let title = &variant.about.title;
        match (network, parent) {
            (Some(network), _) => {
                let positions = counted(network.experience as usize, "position");
                format!("{title} has a network that has learned from {positions}.")
            }
            (None, Some(parent)) => {
                format!(
                    "{title} has no network yet. It starts from that of {}.",
                    parent.variant.about.title
                )
            }
            (None, None) => format!("{title} has no network yet."),
        }
    }
}
