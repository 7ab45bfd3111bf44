//! From a snapshot to the tables.

use itertools::Itertools;

use super::game::{Effect, EffectKind, LegalMove};
use super::replay::Ply;
use super::{Result, Snapshot};
use crate::board::Cell;
use crate::store::{EffectRow, LogRow, MoveRow, PlayerRow, Tables};
use crate::tables::Rules;

/// Makes `snapshot` the current game, at a new revision. `complaint` goes in `position.problem`
/// if the position has no problem of its own.
///
/// The log is written last, so a user's trigger on `move_log` sees the position after the move.
pub(super) fn save(
    tables: &Tables,
    snapshot: &mut Snapshot,
    complaint: Option<&str>,
) -> Result<()> {
    snapshot.list_legal_moves();
    let problem = snapshot.problem().or(complaint);
    snapshot.revision = tables.show_position(
        snapshot.id,
        &snapshot.variant,
        &snapshot.setup,
        problem,
        snapshot.paused,
    )?;

    let (id, rules) = (snapshot.id, snapshot.rules());
    let legal_moves =
        snapshot.legal_moves.iter().map(|legal| (legal.name.as_str(), move_row(rules, legal)));
    tables.show_legal_moves(&rules.side(snapshot.setup.side_to_move()).code, legal_moves)?;
    tables.show_scores(id, &snapshot.scores)?;
    tables.set_players(id, &player_rows(snapshot))?;
    let outcome = snapshot.outcome();
    let (winner, termination) = outcome
        .as_ref()
        .map(|outcome| (snapshot.winner_name(outcome), &*outcome.termination))
        .unzip();
    tables.set_result(id, winner, termination)?;
    save_log(tables, snapshot)?;
    snapshot.saved_plies = snapshot.log.len();
    Ok(())
}

fn save_log(tables: &Tables, snapshot: &Snapshot) -> Result<()> {
    let (id, rules) = (snapshot.id, snapshot.rules());
    tables.set_undone(
        id,
        snapshot.log.len() as u32,
        snapshot.undone.iter().map(|ply| ply.record(rules)),
    )?;
    tables.cut_log(id, snapshot.saved_plies as u32)?;
    for (number, ply) in (1..).zip(&snapshot.log).skip(snapshot.saved_plies) {
        let effects = ply.played().into_iter().flat_map(|played| &played.effects);
        let effects = effects.map(|effect| effect_row(rules, effect)).collect_vec();
        tables.append_to_log(id, &log_row(rules, number, ply), &effects)?;
    }
    Ok(())
}

fn player_rows(snapshot: &Snapshot) -> Vec<PlayerRow> {
    let rows =
        snapshot.rules().sides.iter().zip(&snapshot.players).map(|(side, player)| PlayerRow {
            side: side.code.clone(),
            side_name: side.name.clone(),
            name: player.name.clone(),
            level: player.level.map(|level| level.get()),
        });
    rows.collect()
}

fn log_row(rules: &Rules, number: u32, ply: &Ply) -> LogRow {
    let kind = match ply.played() {
        Some(played) if played.piece.is_some() => "move",
        Some(_) => "pass",
        None => "edit",
    };
    LogRow {
        ply: number,
        turn: ply.turn,
        kind: kind.to_owned(),
        side: rules.side(ply.side).code.clone(),
        record: ply.record(rules),
        details: ply.played().map(|played| move_row(rules, played)).unwrap_or_default(),
    }
}

fn move_row(rules: &Rules, legal: &LegalMove) -> MoveRow {
    let square = |cell: Cell| rules.board.name(cell).to_owned();
    let victims = legal.effects.iter().filter(|effect| matches!(effect.kind, EffectKind::Captured));
    let captured = victims.map(|victim| &rules.kind(victim.piece.kind).name).join(", ");
    MoveRow {
        san: Some(legal.san.clone()),
        piece: legal.piece.map(|piece| rules.kind(piece.kind).name.clone()),
        origin: legal.origin.map(square),
        target: legal.target.map(square),
        becomes: legal.becomes.map(|kind| rules.kind(kind).title()),
        captured: Some(captured).filter(|names| !names.is_empty()),
    }
}

fn effect_row<'a>(rules: &'a Rules, effect: &Effect) -> EffectRow<'a> {
    let (kind, destination, becomes) = match effect.kind {
        EffectKind::Captured => ("capture", None, None),
        EffectKind::Removed => ("remove", None, None),
        EffectKind::Displaced(cell) => ("displace", Some(rules.board.name(cell)), None),
        EffectKind::Changed(kind) => ("change", None, Some(rules.kind(kind).title())),
    };
    let touched = rules.kind(effect.piece.kind);
    EffectRow {
        kind,
        side: &rules.side(effect.piece.side).code,
        piece: &touched.name,
        state: touched.state.as_deref().unwrap_or_default(),
        square: effect.cell.map(|cell| rules.board.name(cell)),
        destination,
        becomes,
    }
}
