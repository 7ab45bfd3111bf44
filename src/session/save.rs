//! From a snapshot to the tables.

use itertools::Itertools;

use super::replay::{Action, Ply};
use super::{Effect, EffectKind, LegalMove, Result, Snapshot};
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
    snapshot.weights = tables.changed_weights(&snapshot.variant)?;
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
    let legal_moves = snapshot.legal_moves.iter().map(|legal| {
        (legal.name.as_str(), move_row(rules, legal), effect_rows(rules, &legal.effects))
    });
    tables.show_legal_moves(&rules.side(snapshot.setup.side_to_move()).code, legal_moves)?;
    tables.show_auras(rules, snapshot.game().map(|game| game.position()))?;
    tables.show_scores(id, &snapshot.scores)?;
    save_record(tables, snapshot)
}

/// Writes what is kept of any game, current or not: its players, its result and its log.
pub(super) fn save_record(tables: &Tables, snapshot: &mut Snapshot) -> Result<()> {
    let id = snapshot.id;
    if let Some(clock) = snapshot.clock {
        tables.set_clock(id, clock, snapshot.stopwatch.read())?;
    }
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
        tables.append_to_log(
            id,
            &log_row(rules, number, ply),
            &effect_rows(rules, ply.effects()),
        )?;
    }
    Ok(())
}

fn player_rows(snapshot: &Snapshot) -> Vec<PlayerRow> {
    let rules = snapshot.rules();
    let rows = rules.sides().zip(&snapshot.players).map(|(side, player)| PlayerRow {
        side: rules.side(side).code.clone(),
        side_name: rules.side(side).name.clone(),
        name: player.name.clone(),
        level: player.level.map(|level| level.get()),
        engine: player.engine.clone(),
        out: !snapshot.is_in(side),
        losses_left: snapshot
            .game()
            .and_then(|game| game.position().losses_left(rules, side))
            .map(|left| left as u32),
    });
    rows.collect()
}

fn log_row(rules: &Rules, number: u32, ply: &Ply) -> LogRow {
    let kind = match &ply.action {
        Action::Move(played) if played.piece.is_some() => "move",
        Action::Move(_) => "pass",
        Action::Edit(_) => "edit",
        Action::Resign(..) => "resign",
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
    let captured = legal.victims().map(|victim| &rules.kind(victim.kind).name).join(", ");
    MoveRow {
        san: Some(legal.san.clone()),
        piece: legal.piece.map(|piece| rules.kind(piece.kind).name.clone()),
        origin: legal.origin.map(square),
        target: legal.target.map(square),
        becomes: legal.becomes.map(|kind| rules.kind(kind).title()),
        captured: Some(captured).filter(|names| !names.is_empty()),
        repelled: legal.piece.map(|_| legal.repelled),
        cost: legal.cost,
    }
}

fn effect_rows(rules: &Rules, effects: &[Effect]) -> Vec<EffectRow> {
    let square = |cell: Cell| rules.board.name(cell).to_owned();
    let row = |effect: &Effect| {
        let (destination, becomes) = match effect.kind {
            EffectKind::Displaced(cell) => (Some(square(cell)), None),
            EffectKind::Changed(kind) => (None, Some(rules.kind(kind).title())),
            _ => (None, None),
        };
        let touched = rules.kind(effect.piece.kind);
        EffectRow {
            kind: effect.kind.word().to_owned(),
            side: rules.side(effect.piece.side).code.clone(),
            piece: touched.name.clone(),
            state: touched.state.clone().unwrap_or_default(),
            square: effect.cell.map(square),
            destination,
            becomes,
            amount: effect.change(rules).map(i32::unsigned_abs),
            health: effect.health_left(rules),
        }
    };
    effects.iter().map(row).collect()
}
