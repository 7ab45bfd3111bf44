//! Setting up a position. In a game that goes on, that is an edit in its log. A finished game is left
//! as it is, and a new game starts from the position.
//!
//! Edits may come one square at a time, so each further one changes the new game's start, until a move
//! is made in it. A position that cannot be played cannot be a start: it waits in the log as an edit.

use std::sync::Arc;

use super::games::added;
use super::played::begin;
use super::reader::named_outcome;
use super::replay::Replay;
use super::save::save;
use super::{Error, Player, Ply, Reader, Result, Snapshot, batch_writer, load};
use crate::notation::{read_fen, write_fen};
use crate::rules::{Ending, Setup};
use crate::store::{GameId, NewMoves, SetUpLink, Tables};
use crate::tables::Rules;

/// Takes up an edit. Afterwards `game` is the game that should be current, which may be another.
pub(super) fn edit(tables: &Tables, game: &mut Snapshot, setup: &Setup) -> Result<()> {
    let position = game.storable(setup)?;
    if position.fen() == game.fen() {
        return Ok(());
    }
    if game.is_being_set_up() {
        match finished_game(tables, game)? {
            // Edits that cancel out leave no trace.
            Some(finished) if finished.fen() == position.fen() => go_back(tables, game, finished)?,
            _ => game.restart(position),
        }
    } else if game.is_finished() {
        *game = start_after(tables, game, setup)?;
    } else {
        tables.drop_former_results(game.id, game.log.len() as u32)?;
        game.log_edit(&position);
    }
    Ok(())
}

/// A set-up of our own, which starts a new game. It may have been made before another became current.
pub(super) fn set_up(tables: &Tables, game: &mut Snapshot, setup: &Setup) -> Result<()> {
    if !fits(game.rules(), setup) {
        return Err(Error::NotSetUp("it belongs to another game".to_owned()));
    }
    *game = start_after(tables, game, setup)?;
    Ok(())
}

/// Starts a new game from the position on the board, in which some pieces move in other ways. The
/// game that was being played is kept as it is.
pub(super) fn change_moves(tables: &Tables, game: &mut Snapshot, new: &[NewMoves]) -> Result<()> {
    let new = new.iter().map(|it| (&*it.piece, &*it.state, &*it.xbetza));
    let variant = Arc::new(game.variant.with_moves(new).map_err(Error::NotSetUp)?);
    let start = carried_over(game, &variant.rules)
        .and_then(|start| {
            Replay::new(variant.clone(), &start).game().map(|_| start).map_err(str::to_owned)
        })
        .map_err(|why| {
            Error::NotSetUp(format!("with those moves the position cannot be played: {why}"))
        })?;
    let mut recorder = begin(variant, &start, seats_after(game))?;
    recorder.record.clock = game.clock;
    // An edit of the board that came with the new moves belongs to the old game too.
    save(tables, game, None)?;
    *game = Snapshot { paused: game.paused, ..added(tables, recorder)? };
    Ok(())
}

/// A game's position under other rules, which may know of no en passant capture or castling there.
fn carried_over(game: &Snapshot, rules: &Rules) -> std::result::Result<Setup, String> {
    let mut setup = game.setup.clone();
    let read = |setup: &Setup| read_fen(rules, &write_fen(game.rules(), setup));
    let carried = read(&setup).or_else(|_| {
        setup.state.forget_last_move();
        read(&setup)
    });
    carried.map_err(|error| error.to_string())
}

/// Goes back to the finished game if one is being set up after it, and otherwise runs `in_game`.
pub(super) fn undo(
    tables: &Tables,
    game: &mut Snapshot,
    in_game: fn(&mut Snapshot) -> Result<()>,
) -> Result<()> {
    let Some(finished) = finished_game(tables, game)? else { return step(tables, game, in_game) };
    let undone = SetUpLink::Undone(game.fen());
    go_back(tables, game, finished)?;
    game.set_up_link = Some(undone);
    Ok(())
}

/// Sets up again a position that was undone if there is one, and otherwise runs `in_game`.
pub(super) fn redo(
    tables: &Tables,
    game: &mut Snapshot,
    in_game: fn(&mut Snapshot) -> Result<()>,
) -> Result<()> {
    let Some(SetUpLink::Undone(fen)) = &game.set_up_link else {
        return step(tables, game, in_game);
    };
    let setup = read_fen(game.rules(), fen).map_err(|error| Error::NotSetUp(error.to_string()))?;
    *game = start_after(tables, game, &setup)?;
    Ok(())
}

/// Undoes or redoes. A game from format 1 may have an edit after its result, which then stands
/// whenever that edit is the next thing to redo.
fn step(
    tables: &Tables,
    game: &mut Snapshot,
    in_game: fn(&mut Snapshot) -> Result<()>,
) -> Result<()> {
    let former = |game: &Snapshot| -> Result<_> {
        let is_before_edit = game.undone.first().is_some_and(Ply::is_edit);
        let result =
            tables.former_result(game.id, game.log.len() as u32)?.filter(|_| is_before_edit);
        Ok(result.and_then(|(winner, how)| named_outcome(game.rules(), &winner, how).ok()))
    };
    if former(game)?.is_some() {
        game.verdict = None;
    }
    in_game(game)?;
    game.verdict = former(game)?.or(game.verdict.take());
    Ok(())
}

/// The game on whose board this one is being set up, unless that has been deleted or spoilt since.
fn finished_game(tables: &Tables, game: &Snapshot) -> Result<Option<Snapshot>> {
    let Some(SetUpLink::From(id)) = game.set_up_link else { return Ok(None) };
    match stored(tables, id, game) {
        Err(Error::NoSuchGame(_) | Error::Broken { .. }) => Ok(None),
        finished => finished.map(Some),
    }
}

/// A stored game with the same rules as `like`.
fn stored(tables: &Tables, id: GameId, like: &Snapshot) -> Result<Snapshot> {
    load::replay(tables, id, Reader::knowing(Some(&like.variant)))
}

/// Makes the finished game current again, and deletes the new one, which is only a position.
fn go_back(tables: &Tables, game: &mut Snapshot, finished: Snapshot) -> Result<()> {
    let dropped = std::mem::replace(game, finished).id;
    save(tables, game, None)?;
    Ok(tables.delete_games(&[dropped]).map(drop)?)
}

/// A new game from a position, with the rules, the seats and the time control of a finished one.
fn start_after(tables: &Tables, finished: &Snapshot, setup: &Setup) -> Result<Snapshot> {
    let mut setup = setup.clone();
    // The count that drew the finished game would draw this one before it began.
    let drawn = finished.game().and_then(|game| game.position().claim(game.rules()));
    if drawn.is_some_and(|verdict| verdict.ending == Ending::MoveLimit)
        && setup.state.quiet_plies == finished.setup.state.quiet_plies
    {
        setup.state.quiet_plies = 0;
    }
    let position = finished.storable(&setup)?;
    let start = if position.game().is_ok() { &setup } else { &finished.start };
    let mut recorder = begin(finished.variant.clone(), start, seats_after(finished))?;
    recorder.record.clock = finished.clock;
    let mut game = stored(tables, batch_writer::add(tables, recorder.finish(None))?, finished)?;
    (game.set_up_link, game.paused) = (Some(SetUpLink::From(finished.id)), true);
    game.restart(position);
    Ok(game)
}

/// Who plays a game that goes on from another. People who played that elsewhere have no part in it.
fn seats_after(game: &Snapshot) -> Vec<Player> {
    let was_elsewhere =
        !game.tags.is_empty() && game.log.iter().all(|ply| ply.notes.played_at.is_none());
    let seat = |player: &Player| match player.is_person() && was_elsewhere {
        true => Player::person(),
        false => player.clone(),
    };
    game.players.iter().map(seat).collect()
}

impl Snapshot {
    pub(super) fn is_being_set_up(&self) -> bool {
        matches!(self.set_up_link, Some(SetUpLink::From(_)))
    }

    /// A run of edits may pass through a mate or a dead position, and that finishes nothing.
    fn is_finished(&self) -> bool {
        self.verdict.is_some() || self.outcome().is_some() && !self.ends_with_edit()
    }

    /// The position without the rights that nobody could use in it. One that the log could not
    /// give back, such as a hand past its limit, is refused.
    fn storable(&self, setup: &Setup) -> Result<Replay> {
        let position = Replay::new(self.variant.clone(), setup);
        match read_fen(self.rules(), &position.fen()) {
            Ok(_) => Ok(position),
            Err(error) => {
                Err(Error::NotSetUp(format!("the position could not be stored: {error}")))
            }
        }
    }

    /// Makes a position the start of a game in which no move has been made.
    fn restart(&mut self, position: Replay) {
        if position.game().is_err() {
            return self.log_edit(&position);
        }
        (self.start, self.start_key) = (position.setup(), position.key());
        (self.setup, self.replay) = (position.setup(), position);
        (self.log, self.saved_plies, self.has_new_start) = (Vec::new(), 0, true);
    }
}

/// Whether a set-up has this game's cells, sides and kinds.
fn fits(rules: &Rules, setup: &Setup) -> bool {
    setup.cells.len() == rules.board.len()
        && setup.hands.len() == rules.sides.len()
        && setup.hands.iter().all(|hand| hand.len() == rules.kinds.len())
}
