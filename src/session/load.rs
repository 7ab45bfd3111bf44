//! From the tables to a snapshot.

use std::sync::Arc;

use super::clock::Stopwatch;
use super::openings::Book;
use super::reader::{broken_if_bad, named_outcome};
use super::{Reader, Result, Snapshot};
use crate::store::{GameId, Notes, Revision, Tables};

/// The current game as its log has it. `known` is returned if nothing has changed since it was read.
pub(super) fn current(
    tables: &Tables,
    known: Option<&Arc<Snapshot>>,
) -> Result<Option<Arc<Snapshot>>> {
    let current = tables.current()?;
    let Some(id) = current.game else { return Ok(None) };
    if known.is_some_and(|known| known.id == id && known.revision == current.revision) {
        return Ok(known.cloned());
    }
    let mut snapshot = game(tables, id, known)?;
    snapshot.revision = current.revision;
    snapshot.paused = current.paused;
    snapshot.set_up_link = tables.set_up_link(id)?;
    // Our stopwatch is ahead of the table's, so long as it is timing the same move.
    let is_same_move = |known: &&Arc<Snapshot>| {
        (known.id, known.log.len(), &known.setup) == (id, snapshot.log.len(), &snapshot.setup)
    };
    if let Some(known) = known.filter(is_same_move).filter(|known| known.stopwatch.is_running()) {
        snapshot.stopwatch = known.stopwatch;
    }
    snapshot.weights = tables.changed_weights(&snapshot.variant)?;
    snapshot.list_legal_moves();
    Ok(Some(Arc::new(snapshot)))
}

/// Any stored game, with its clocks stopped and no move on offer.
pub(super) fn visited(
    tables: &Tables,
    id: GameId,
    known: Option<&Arc<Snapshot>>,
) -> Result<Snapshot> {
    let game = game(tables, id, known)?;
    Ok(Snapshot { weights: tables.changed_weights(&game.variant)?, paused: true, ..game })
}

/// Replays any stored game, with the compiled rules of `known` if it has the same.
pub(super) fn game(tables: &Tables, id: GameId, known: Option<&Arc<Snapshot>>) -> Result<Snapshot> {
    let reader = Reader::knowing(known.map(|known| &known.variant));
    replay(tables, id, reader).map_err(|error| broken_if_bad(id, error))
}

pub(super) fn replay(tables: &Tables, id: GameId, mut reader: Reader) -> Result<Snapshot> {
    let (mut recorder, recorded) = reader.replay(tables, id, true)?;
    let (replay, plies, by_rule) =
        (recorder.replay.clone(), recorder.record.plies.len(), recorder.outcome());
    let mut remarks = tables.remarks(id)?;
    for entry in tables.undone(id)? {
        let notes =
            Notes { remarks: remarks.remove(&entry.ply).unwrap_or_default(), ..entry.notes };
        if recorder.follow(entry.deed.as_ref(), notes).is_err() {
            break;
        }
    }
    let mut record = recorder.record;
    let undone_verdict = tables
        .undone_result(id)?
        .and_then(|(winner, how)| named_outcome(record.rules(), &winner, how).ok());
    let (scores, undone_scores) = tables.scores(id)?.into_iter().partition(|it| it.ply <= plies);
    let used = tables.clock(id)?.map(|(_, used)| used);
    Ok(Snapshot {
        id,
        revision: Revision::default(),
        book: Arc::new(Book::read(tables, &record.variant)?),
        variant: record.variant,
        start: record.start,
        setup: replay.setup(),
        players: record.players,
        tags: record.tags,
        preface: record.preface,
        undone: record.plies.split_off(plies),
        log: record.plies,
        scores,
        undone_scores,
        weights: Vec::new(),
        clock: record.clock,
        stopwatch: used.map(Stopwatch::stopped_at).unwrap_or_default(),
        paused: false,
        verdict: recorded.clone().filter(|_| recorded != by_rule),
        undone_verdict,
        set_up_link: None,
        replay,
        legal_moves: Vec::new(),
        saved_plies: plies,
        saved_outcome: recorded.or(by_rule),
        start_key: record.start_key,
        has_new_start: false,
    })
}
