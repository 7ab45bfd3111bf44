//! What a scene shows of wounds and auras.

use std::collections::HashMap;

use itertools::Itertools;

use super::Face;
use super::stage::Stage;
use crate::board::Cell;
use crate::session::{self, EffectKind, Ply};
use crate::tables::Piece;
use crate::window::board::health::{self, Tag};
use crate::window::board::marks::Mark;
use crate::window::board::selection::Spot;

impl Stage<'_> {
    /// The reach of the aura in question, the pieces that auras change, and where pieces have just fallen.
    pub fn battle_marks(&self) -> Vec<(Cell, Mark)> {
        let reach = self.aura_reach().into_iter().map(|cell| (cell, Mark::Aura));
        let fallen = self.fallen().into_iter().map(|(cell, _)| (cell, Mark::Fallen));
        reach.chain(self.boosted()).chain(fallen).collect()
    }

    /// Tags each piece with what the move under the pointer would do to it, or else with what the
    /// latest moves did.
    pub fn show_changes(&self, faces: &mut [Face]) {
        let rules = self.state.rules();
        if !session::has_stats(rules) {
            return;
        }
        let previewed = self.state.previewed();
        for effect in previewed.first().into_iter().flat_map(|mv| &mv.effects) {
            let Some((cell, change)) = effect.cell.zip(effect.change(rules)) else { continue };
            let face = &mut faces[cell.index()];
            face.tag = Some(Tag { change, is_past: false });
            // The tag and the cross say it all, and the piece must stay in sight.
            face.marks
                .retain(|mark| !matches!(mark, Mark::Capture | Mark::Blow | Mark::Boosted(_)));
            face.health.iter_mut().for_each(|health| health.change = change);
        }
        if self.held().is_empty() {
            for (cell, change) in changes(&self.state.moment().recent) {
                faces[cell.index()].tag = Some(Tag { change, is_past: true });
            }
        }
    }

    /// Of the piece in hand, from where it would go; failing that, of the piece pointed at.
    fn aura_reach(&self) -> Vec<Cell> {
        let standing = |spot: Spot| Some((spot.cell()?, self.state.piece_at(spot)?));
        let moved = self.state.previewed().first().and_then(|mv| {
            let piece = mv.piece?;
            Some((mv.destination?, Piece { kind: mv.becomes.unwrap_or(piece.kind), ..piece }))
        });
        let in_hand = moved.or_else(|| standing(self.state.selection.held()?));
        let casters = in_hand.into_iter().chain(self.state.pointed.and_then(standing));
        let mut reaches = casters.map(|(cell, piece)| self.reach_of(cell, piece));
        reaches.find(|reach| !reach.is_empty()).unwrap_or_default()
    }

    fn reach_of(&self, cell: Cell, caster: Piece) -> Vec<Cell> {
        let rules = self.state.rules();
        let boosts = rules.boosts.iter().map(|boost| &boost.aura);
        let auras =
            boosts.chain(&rules.freezing).chain(&rules.burning).map(|&aura| rules.aura(aura));
        let cast = auras.filter(|aura| aura.casters.contains(caster.kind) && !aura.after_moving);
        cast.flat_map(|aura| aura.reach[caster.side.index()].cells(cell)).collect()
    }

    fn boosted(&self) -> Vec<(Cell, Mark)> {
        let (rules, moment) = (self.state.rules(), self.state.moment());
        let Some(game) = moment.game.as_ref().filter(|_| !rules.boosts.is_empty()) else {
            return Vec::new();
        };
        let marks = |(cell, piece): (Cell, Piece)| {
            let own = rules.kind(piece.kind).stats;
            let now = game.position().stats(rules, cell).unwrap_or(own);
            // A stat that the piece has no move for changes nothing.
            let changes = [
                (health::can_hit(rules, piece), now.damage - own.damage),
                (health::can_heal(rules, piece), now.healing - own.healing),
                (true, now.armour[0] - own.armour[0]),
            ];
            let felt = changes.into_iter().filter(|&(is_used, change)| is_used && change != 0);
            felt.map(move |(_, change)| (cell, Mark::Boosted(change > 0)))
        };
        moment.setup.pieces().flat_map(marks).collect()
    }

    /// The pieces that have just been taken from cells that are now empty.
    pub fn fallen(&self) -> Vec<(Cell, Piece)> {
        let moment = self.state.moment();
        let effects = moment.recent.iter().flat_map(Ply::effects);
        let captures = effects.filter(|effect| effect.kind == EffectKind::Captured);
        let victims = captures.filter_map(|effect| Some((effect.cell?, effect.piece)));
        victims.filter(|&(cell, _)| moment.setup.piece_at(cell).is_none()).collect_vec()
    }
}

/// How the health of the pieces still standing has changed over some plies, by where they stand now.
fn changes(plies: &[Ply]) -> HashMap<Cell, i32> {
    let mut changes = HashMap::new();
    for ply in plies {
        let mut shifts = Vec::from_iter(ply.played().and_then(|mv| mv.origin.zip(mv.destination)));
        for (cell, kind) in
            ply.effects().iter().filter_map(|effect| Some((effect.cell?, effect.kind)))
        {
            match kind {
                EffectKind::Wounded(lost) => *changes.entry(cell).or_default() -= i32::from(lost),
                EffectKind::Healed(gained) => {
                    *changes.entry(cell).or_default() += i32::from(gained)
                }
                EffectKind::Displaced(to) => shifts.push((cell, to)),
                EffectKind::Changed(_) | EffectKind::Converted(_) | EffectKind::Created => {}
                EffectKind::Captured | EffectKind::Removed | EffectKind::Retired => {
                    changes.remove(&cell);
                }
            }
        }
        let lifted = shifts.into_iter().filter_map(|(from, to)| Some((to, changes.remove(&from)?)));
        let lifted = lifted.collect_vec();
        changes.extend(lifted);
    }
    changes
}
