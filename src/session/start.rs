//! Where a new game begins.

use crate::rules::Setup;
use crate::variant::Variant;

/// The game's start position. A shuffled game's is drawn at random.
pub fn fresh_start(variant: &Variant, seed: Option<u64>) -> Setup {
    let mut random = seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let shuffled =
        variant.numbered_starts().and_then(|count| variant.numbered_start(random.usize(..count)));
    shuffled.unwrap_or_else(|| variant.start.clone())
}
