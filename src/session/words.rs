//! What a move did, or would do, in words.

use itertools::Itertools;

use super::{Effect, EffectKind};
use crate::tables::Rules;

/// Whether a game's pieces have more to them than their moves, so that front ends show their stats.
pub fn is_battle(rules: &Rules) -> bool {
    rules.traits.has_blows || !rules.boosts.is_empty()
}

/// "takes the pawn on a3, wounds the guard on a4 by 2 (8 left), puts Red out".
pub fn narrate(rules: &Rules, effects: &[Effect]) -> String {
    effects.iter().filter_map(|effect| clause(rules, effect)).dedup().join(", ")
}

fn clause(rules: &Rules, effect: &Effect) -> Option<String> {
    let name = rules.kind(effect.piece.kind).name.to_lowercase();
    let piece = format!("the {name} on {}", rules.board.name(effect.cell?));
    let health = effect.health_left(rules);
    Some(match effect.kind {
        EffectKind::Captured => format!("takes {piece}"),
        EffectKind::Wounded(0) => format!("does {piece} no harm"),
        EffectKind::Wounded(lost) => format!("wounds {piece} by {lost} ({health} left)"),
        EffectKind::Healed(0) => format!("does {piece} no good"),
        EffectKind::Healed(gained) => format!("heals {piece} by {gained} (to {health})"),
        EffectKind::Removed => format!("removes {piece}"),
        EffectKind::Displaced(to) => format!("moves {piece} to {}", rules.board.name(to)),
        EffectKind::Changed(kind) => format!("makes {piece} a {}", rules.kind(kind).title()),
        EffectKind::Retired => format!("puts {} out", rules.side(effect.piece.side).name),
    })
}

/// Under decimation, how many more losses put a side out.
pub fn losses_left(losses: usize) -> String {
    format!("{losses} {} left", if losses == 1 { "loss" } else { "losses" })
}

/// "White, Red and Blue".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
