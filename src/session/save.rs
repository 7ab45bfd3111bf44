//! From a snapshot to the tables.

use super::record::winner_name;
use super::rows::{add_plies, effect_rows, move_row, player_rows, postings};
use super::{Result, Snapshot, stays};
use crate::notation::write_fen;
use crate::store::{GameRows, Tables};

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
    let legal_moves = snapshot.legal_moves.iter();
    let legal_moves =
        legal_moves.map(|legal| (move_row(rules, legal), effect_rows(rules, &legal.effects)));
    tables.show_legal_moves(&rules.side(snapshot.setup.side_to_move()).code, legal_moves)?;
    tables.show_auras(rules, snapshot.game().map(|game| game.position()))?;
    tables.show_scores(id, &[&snapshot.scores[..], &snapshot.undone_scores].concat())?;
    tables.keep_set_up_link(id, snapshot.set_up_link.as_ref())?;
    save_record(tables, snapshot)?;
    snapshot.has_new_start = false;
    (snapshot.saved_plies, snapshot.saved_outcome) = (snapshot.log.len(), snapshot.outcome());
    Ok(())
}

/// Writes what is kept of a game when it is no longer current: its players, its result and its log.
pub(super) fn save_record(tables: &Tables, snapshot: &Snapshot) -> Result<()> {
    let Snapshot { id, ref log, saved_plies, has_new_start, .. } = *snapshot;
    let (rules, outcome, plies) = (snapshot.rules(), snapshot.outcome(), log.len() as u32);
    if let Some(clock) = snapshot.clock {
        tables.set_clock(id, clock, snapshot.stopwatch.read())?;
    }
    let players = player_rows(rules, &snapshot.players, &snapshot.replay.standings());
    let has_new_players = tables.set_players(id, &players)?;
    if has_new_start {
        tables.set_start(id, &write_fen(rules, &snapshot.start))?;
    }
    let has_new_log =
        tables.cut_log(id, saved_plies as u32)? || saved_plies < log.len() || has_new_start;
    // A record may leave open a game that the rules have ended, and merely opening it must keep that.
    let has_moved_on = has_new_log || outcome != snapshot.saved_outcome;
    if has_moved_on {
        let result = outcome.as_ref().map(|it| (winner_name(rules, it), &*it.termination));
        let (winner, termination) = result.unzip();
        tables.set_result(id, plies, winner, termination)?;
    }
    if has_new_log {
        tables.drop_postings(&[id], saved_plies as u32)?;
        tables.add_postings(&Vec::from_iter(postings(id, snapshot.start_key, log, saved_plies)))?;
        stays::rewrite(tables, id, rules, &snapshot.start, log)?;
        tables.set_opening(id, snapshot.book.last_named(snapshot.start_key, log))?;
    }
    let mut rows = GameRows::default();
    add_plies(&mut rows, id, rules, log, saved_plies);
    for (number, ply) in (plies + 1..).zip(&snapshot.undone) {
        tables.add_undone(id, number, &ply.deed(rules), &ply.notes)?;
        rows.add_remarks(id, number, &ply.notes.remarks);
    }
    tables.add_rows(&mut rows)?;
    let undone = snapshot.undone_verdict.as_ref();
    tables.set_undone_result(id, undone.map(|it| (winner_name(rules, it), &*it.termination)))?;
    if has_moved_on || has_new_players {
        tables.renew_digest(id)?;
    }
    Ok(())
}
