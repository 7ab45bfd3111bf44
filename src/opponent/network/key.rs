//! The hash by which a network knows the rules that it was trained for.
//!
//! Users' networks are filed under it, so it must stay the same from version to version.

use crate::opponent::weights::fingerprint;
use crate::tables::{KindSet, Region, Rules, Selector, key_of, scramble};

/// The weights' fingerprint, and the other rules that bear most on what a position is worth. Like
/// that, it leaves out the start position and castling.
pub fn rules_key(rules: &Rules) -> u64 {
    let (script, endings) = (rules.script.as_ref(), &rules.endings);
    let counts = [
        rules.traits.counted_checks.into(),
        rules.has_rebirth.into(),
        rules.has_teams.into(),
        rules.series.map_or(0, |series| 1 + usize::from(series.growth)),
        rules.passing as usize,
        endings.checkmate as usize,
        endings.counts.len(),
        endings.draws_go_to.map_or(0, |side| 1 + side.index()),
        script.map_or(0, |script| script.adds.len()),
        script.map_or(0, |script| script.objectives.len()),
    ];
    let auras = rules.auras.iter().map(|aura| {
        let reached =
            aura.reach.iter().flat_map(|it| rules.board.cells().flat_map(|cell| it.cells(cell)));
        let reach = reached.map(|cell| rules.keys.cell(cell)).fold(0, u64::wrapping_add);
        mixed([kinds(rules, &aura.casters), kinds(rules, &aura.touches), aura.whose as u64, reach])
    });
    let effects = rules.after_capture.iter().chain(&rules.after_move);
    let effects = effects.map(|it| mixed([selector(rules, &it.selector), it.removes().into()]));
    let aims = endings.rules.iter().map(|rule| {
        let selectors = rule.when.parts().into_iter().filter_map(|part| part.selector());
        mixed(selectors.map(|it| selector(rules, it)).chain([rule.fate as u64]))
    });
    let whole = [key_of(&fingerprint(rules)), script.map_or(0, |script| script.start_key)];
    let facts = whole.into_iter().chain(counts.map(|count| count as u64));
    mixed(facts.chain(auras).chain(effects).chain(aims))
}

fn selector(rules: &Rules, selector: &Selector) -> u64 {
    let region = match &selector.region {
        Region::Zone(zones) => {
            mixed(zones.iter().flat_map(|it| it.iter()).map(|it| rules.keys.cell(it)))
        }
        _ => selector.radius().map_or(0, |radius| 1 + u64::from(radius)),
    };
    mixed([selector.whose as u64, kinds(rules, &selector.kinds), region])
}

fn kinds(rules: &Rules, kinds: &KindSet) -> u64 {
    rules.kinds().filter(|&it| kinds.contains(it)).fold(0, |sum, kind| sum ^ rules.keys.kind(kind))
}

fn mixed(facts: impl IntoIterator<Item = u64>) -> u64 {
    facts.into_iter().fold(0, |sum, fact| scramble(sum.wrapping_add(1) ^ fact))
}
