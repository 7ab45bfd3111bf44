//! Players, plies and effects as rows of the tables.

use std::borrow::Cow;

use super::record::Standing;
use super::replay::{Action, Ply};
use super::{Effect, EffectKind, LegalMove, Player};
use crate::notation::write_fen;
use crate::store::{EffectRow, GameId, GameRows, LogRow, MoveMark, MoveRow, PlayerRow, Posting};
use crate::tables::Rules;

pub(super) fn player_rows(
    rules: &Rules,
    players: &[Player],
    standings: &[Standing],
) -> Vec<PlayerRow> {
    let seats = itertools::izip!(&rules.sides, players, standings);
    let rows = seats.map(|(side, player, &Standing { out, losses_left })| PlayerRow {
        side: side.code.clone(),
        side_name: side.name.clone(),
        name: player.name.clone(),
        level: player.level.map(|level| level.get()),
        engine: player.engine.clone(),
        out,
        losses_left,
    });
    rows.collect()
}

/// Adds the rows of a game's plies, but for the first `skipped`.
pub(super) fn add_plies<'a>(
    rows: &mut GameRows<'a>,
    game: GameId,
    rules: &'a Rules,
    plies: &'a [Ply],
    skipped: usize,
) {
    for (number, ply) in (1..).zip(plies).skip(skipped) {
        let (kind, setup) = match &ply.action {
            Action::Move(played) if played.piece.is_some() => ("move", None),
            Action::Move(_) => ("pass", None),
            Action::Edit(setup) => ("edit", Some(write_fen(rules, setup))),
            Action::Resign(..) => ("resign", None),
        };
        let details = ply.played().map(|played| move_row(rules, played)).unwrap_or_default();
        let side = &rules.side(ply.side).code;
        let row = LogRow { turn: ply.turn, kind, side, setup, details, notes: &ply.notes };
        rows.add_ply(game, number, row, effect_rows(rules, ply.effects()));
    }
}

/// A posting for each playable position of a game, from the one after `first` plies on.
pub(super) fn postings(
    game: GameId,
    start_key: Option<u64>,
    plies: &[Ply],
    first: usize,
) -> impl Iterator<Item = Posting> {
    (first..=plies.len()).filter_map(move |played| {
        let key = played.checked_sub(1).map_or(start_key, |last| plies[last].key)?;
        let next = plies.get(played).and_then(Ply::played);
        let next = next.map_or(MoveMark::NONE, |next| MoveMark::of(&next.name));
        Some(Posting::new(game, played as u32, key, next))
    })
}

pub(super) fn move_row<'a>(rules: &'a Rules, legal: &'a LegalMove) -> MoveRow<'a> {
    let victims = legal.victims().map(|victim| Cow::from(&rules.kind(victim.kind).name));
    MoveRow {
        name: Some(&legal.name),
        san: Some(&legal.san),
        piece: legal.piece.map(|piece| rules.kind(piece.kind).name.as_str()),
        origin: legal.origin.map(|cell| rules.board.name(cell)),
        target: legal.target.map(|cell| rules.board.name(cell)),
        becomes: legal.becomes.map(|kind| rules.kind(kind).title()),
        captured: victims.reduce(|names, name| names + ", " + name),
        repelled: legal.piece.map(|_| legal.repelled),
        cost: legal.cost,
    }
}

pub(super) fn effect_rows<'a>(
    rules: &'a Rules,
    effects: &'a [Effect],
) -> impl Iterator<Item = EffectRow<'a>> {
    effects.iter().map(|effect| {
        let (destination, becomes) = match effect.kind {
            EffectKind::Displaced(cell) => (Some(rules.board.name(cell)), None),
            EffectKind::Converted(side) => (None, Some(rules.side(side).code.clone())),
            EffectKind::Changed(kind) => (None, Some(rules.kind(kind).title())),
            _ => (None, None),
        };
        let touched = rules.kind(effect.piece.kind);
        EffectRow {
            kind: effect.kind.word(),
            side: &rules.side(effect.piece.side).code,
            piece: &touched.name,
            state: touched.state.as_deref().unwrap_or_default(),
            square: effect.cell.map(|cell| rules.board.name(cell)),
            destination,
            becomes,
            amount: effect.change(rules).map(i32::unsigned_abs),
            health: effect.health_left(rules),
        }
    })
}
