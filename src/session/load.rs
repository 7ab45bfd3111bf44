//! From the tables to a snapshot.

use std::sync::Arc;

use super::replay::Replay;
use super::{Error, Player, Result, Snapshot};
use crate::opponent::Level;
use crate::rules::Outcome;
use crate::store::{GameId, GameRow, PlayerRow, Tables};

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

    for (ply, logged) in (1..).zip(tables.log(id)?) {
        let followed = if logged.ply == ply {
            snapshot.replay.follow(&logged.record)
        } else {
            Err("it is missing".into())
        };
        snapshot.log.push(followed.map_err(|reason| broken(format!("ply {ply}: {reason}")))?);
    }
    snapshot.saved_plies = snapshot.log.len();
    snapshot.setup = snapshot.replay.setup();
    snapshot.verdict = verdict(&snapshot, row);
    snapshot.scores = tables.scores(id)?;

    let mut ahead = snapshot.replay.clone();
    snapshot.undone =
        tables.undone(id)?.iter().map_while(|record| ahead.follow(record).ok()).collect();
    Ok(snapshot)
}

fn player(row: PlayerRow) -> Player {
    Player {
        name: row.name,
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
