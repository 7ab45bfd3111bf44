//! From the tables to a snapshot.

use std::sync::Arc;

use super::clock::Stopwatch;
use super::replay::{Ply, Replay};
use super::{Error, Player, Result, Snapshot};
use crate::opponent::Level;
use crate::rules::Outcome;
use crate::store::{GameId, GameRow, PlayerRow, Record, Tables};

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

/// Replays any stored game, with the compiled rules of `known` if it has the same.
pub(super) fn game(tables: &Tables, id: GameId, known: Option<&Arc<Snapshot>>) -> Result<Snapshot> {
    let broken = |reason: String| Error::Broken { game: id, reason };
    let row = tables.game(id)?.ok_or(Error::NoSuchGame(id))?;
    let start = Replay::from_start(&row, known.map(|known| &known.variant)).map_err(broken)?;
    let mut snapshot = Snapshot::at_start(id, start);
    snapshot
        .seat(tables.players(id)?.into_iter().map(player).collect())
        .map_err(|error| broken(error.to_string()))?;

    let mut follow = follower(known.filter(|known| {
        Arc::ptr_eq(&known.variant, &snapshot.variant) && known.start == snapshot.start
    }));
    for (ply, logged) in (1..).zip(tables.log(id)?) {
        if logged.ply != ply {
            return Err(broken(format!("ply {ply} is missing")));
        }
        let followed = follow(&mut snapshot.replay, &logged.record);
        snapshot.log.push(followed.map_err(|reason| broken(format!("ply {ply}: {reason}")))?);
    }
    snapshot.saved_plies = snapshot.log.len();
    snapshot.setup = snapshot.replay.setup();
    snapshot.verdict = verdict(&snapshot, row);
    if let Some((clock, used)) = tables.clock(id)? {
        (snapshot.clock, snapshot.stopwatch) = (Some(clock), Stopwatch::stopped_at(used));
    }
    snapshot.scores = tables.scores(id)?;

    let mut ahead = snapshot.replay.clone();
    snapshot.undone =
        tables.undone(id)?.iter().map_while(|record| follow(&mut ahead, record).ok()).collect();
    Ok(snapshot)
}

/// Replays stored plies in order. Checking one means naming every legal move, so those that
/// `known` has been through from the same start are taken from it instead.
fn follower(
    known: Option<&Arc<Snapshot>>,
) -> impl FnMut(&mut Replay, &Record) -> std::result::Result<Ply, String> {
    let mut remembered = known.map(|known| known.log.iter().chain(&known.undone));
    move |replay, record| match remembered.as_mut().and_then(Iterator::next) {
        Some(ply) if ply.record(&replay.variant().rules) == *record => {
            replay.advance(&ply.action);
            Ok(ply.clone())
        }
        _ => {
            remembered = None;
            replay.follow(record)
        }
    }
}

fn player(row: PlayerRow) -> Player {
    Player {
        name: row.name,
        engine: row.engine,
        level: row.level.map(|level| Level::new(level).unwrap_or(Level::DEFAULT)),
    }
}

/// The recorded result, if the position does not account for it.
fn verdict(snapshot: &Snapshot, row: GameRow) -> Option<Outcome> {
    let rules = snapshot.rules();
    let winner = rules.sides().find(|&side| Some(&rules.side(side).name) == row.winner.as_ref());
    let recorded = Outcome { winner, termination: row.termination? };
    snapshot.outcome().is_none().then_some(recorded)
}
