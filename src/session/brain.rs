//! The engine for the current game, kept from one move to the next.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::Snapshot;
use crate::opponent::{Engine, Network, WeightRow, Weights};
use crate::tables::Rules;
use crate::variant::Variant;

/// Clones share one engine, and take turns with it.
#[derive(Clone, Default)]
pub struct Brain(Arc<Mutex<Option<Kept>>>);

/// An engine, and what it was made from.
struct Kept {
    variant: Arc<Variant>,
    weights: Vec<WeightRow>,
    network_file: Option<PathBuf>,
    network_written: Option<SystemTime>,
    engine: Engine,
}

impl Brain {
    /// Runs `work` with an engine that has the game's rules and network, and the user's weights.
    pub(super) fn with<T>(&self, game: &Snapshot, work: impl FnOnce(&mut Engine) -> T) -> T {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|kept| {
            !Arc::ptr_eq(&kept.variant, &game.variant)
                || kept.weights != game.weights
                || kept.network_written != written(kept.network_file.as_deref())
        });
        work(&mut kept.get_or_insert_with(|| Kept::new(game)).engine)
    }
}

impl Kept {
    fn new(game: &Snapshot) -> Kept {
        let network_file = Network::users_file(game.rules());
        let network_written = written(network_file.as_deref());
        let engine = Engine::for_variant(&game.variant, Some(changed(game.rules(), &game.weights)));
        Kept {
            variant: game.variant.clone(),
            weights: game.weights.clone(),
            network_file,
            network_written,
            engine,
        }
    }
}

fn written(file: Option<&Path>) -> Option<SystemTime> {
    file?.metadata().ok()?.modified().ok()
}

/// The usual weights with a user's changes.
pub(super) fn changed(rules: &Rules, changes: &[WeightRow]) -> Weights {
    let mut weights = Weights::for_rules(rules);
    for row in changes {
        // Another version may have had a weight that this one lacks. `weight` leaves it out too.
        weights.set(rules, row).ok();
    }
    weights
}
