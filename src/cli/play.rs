//! The commands that act on the current game.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use itertools::Itertools;

use super::args::{Go, New, Seats, Show};
use super::columns::{Columns, one_line};
use super::diagram::{write_diagram, write_standing};
use super::inspect::{load_variant, playable_fen};
use super::seats::side_named;
use super::{Out, Result, warn};
use crate::opponent::{Clock, Level, Limits, Network};
use crate::prose::{all_of, counted};
use crate::rules::Setup;
use crate::session::{self, GameId, Player, Ply, Session, Snapshot, fresh_start};
use crate::tables::Rules;
use crate::variant::Variant;

/// The database is opened last, so that a mistake on the command line does not even make one.
pub fn new(
    open: impl FnOnce() -> Result<Session>,
    new: &New,
    seed: Option<u64>,
    out: Out,
) -> Result {
    let variant = load_variant(&new.variant, new.title.as_deref())?;
    let start = match (&new.fen, new.number) {
        (Some(fen), _) => playable_fen(&variant.rules, fen)?.setup(),
        (None, Some(number)) => numbered_start(&variant, number)?,
        (None, None) => fresh_start(&variant, seed),
    };
    let players =
        new.seats.apply(&variant.rules, Player::defaults(&variant.rules, Level::DEFAULT))?;
    let mut session = open()?;
    let clock = (new.clock.is_some() || new.byoyomi.is_some()).then(|| Clock {
        byoyomi: Duration::from_secs(new.byoyomi.unwrap_or(0)),
        ..new.clock.unwrap_or_default()
    });
    Network::take_up(&variant).iter().for_each(super::warn);
    session.start_timed(Arc::new(variant), &start, players, clock)?;
    Ok(writeln!(out, "{}", heading(&*current(&session)?))?)
}

fn numbered_start(variant: &Variant, number: usize) -> Result<Setup> {
    let name = &variant.name;
    let count = variant
        .numbered_starts()
        .ok_or_else(|| format!("{name} has one start, so it takes no --number"))?;
    let start = variant.numbered_start(number);
    Ok(start.ok_or_else(|| {
        format!("{name} has no start {number}: they are numbered 0 to {}", count - 1)
    })?)
}

pub fn open(mut session: Session, id: GameId, out: Out) -> Result {
    session.open_game(id)?;
    let game = current(&session)?;
    Ok(writeln!(out, "{}\n{}", heading(&game), game.status())?)
}

pub fn show(mut session: Session, show: &Show, out: Out) -> Result {
    let mut game = match show.game {
        Some(id) => Arc::new(session.look_up(GameId(id), None)?),
        None => look(&mut session)?,
    };
    let (id, plies) = (game.id, game.log.len());
    match show.ply {
        Some(ply) if ply > plies => {
            return Err(format!(
                "game {id} has {}, so --ply is from 0 to {plies}",
                counted(plies, "ply")
            )
            .into());
        }
        Some(ply) if ply < plies => game = Arc::new(game.cut_to(ply)),
        _ => {}
    }
    if show.fen {
        game.problem().inspect(|_| warn(game.status()));
        return Ok(writeln!(out, "{}", game.fen())?);
    }
    writeln!(out, "{}\n", heading(&game))?;
    write_diagram(game.rules(), &game.setup, out)?;
    writeln!(out)?;
    write_standing(&game, out)?;
    if let Some(ply) = game.log.last() {
        writeln!(out, "After {}", reported(game.rules(), ply))?;
    }
    Ok(writeln!(out, "{}", game.status())?)
}

pub fn moves(mut session: Session, square: Option<&str>, out: Out) -> Result {
    let game = look(&mut session)?;
    let cell = |name: &str| {
        game.rules().board.cell(name).ok_or_else(|| format!("this board has no square {name}"))
    };
    let origin = square.map(cell).transpose()?;
    game.problem().inspect(|_| warn(game.status()));
    let moves =
        game.legal_moves().iter().filter(|legal| origin.is_none() || legal.origin == origin);
    Ok(moves.map(|legal| &legal.name).sorted().try_for_each(|name| writeln!(out, "{name}"))?)
}

pub fn make_moves(mut session: Session, moves: &[String], out: Out) -> Result {
    let moves = moves.iter().flat_map(|moves| moves.split_whitespace()).collect_vec();
    if moves.is_empty() {
        return Err("no move was given".into());
    }
    session.play_named(&moves)?;
    let game = current(&session)?;
    for ply in &game.log[game.log.len() - moves.len()..] {
        writeln!(out, "{}", reported(game.rules(), ply))?;
    }
    write_status(&session, out)
}

/// Standard output gets the move alone, ready to be given to `move`.
pub fn go(mut session: Session, go: &Go, seed: Option<u64>, out: Out) -> Result {
    session.keep_time();
    session.catch_up()?;
    let game = current(&session)?;
    // Given only a time, the computer does its best in that time.
    let timed_level = go.ms.map(|_| Level::HIGHEST);
    let level = go.level.or(timed_level).unwrap_or_else(|| game.movers_level());
    let (time, clock) = (go.ms.map(Duration::from_millis), game.movers_clock());
    let limits = Limits { level, time, clock, seed, ..Limits::default() };
    session.commit(&game.decide(&limits, &AtomicBool::new(false))?)?;

    let game = current(&session)?;
    game.last_move().map_or(Ok(()), |played| writeln!(out, "{}", played.name))?;
    if game.outcome().is_some() {
        out.flush()?;
        super::tell(game.status());
    }
    Ok(())
}

pub fn undo(mut session: Session, out: Out) -> Result {
    session.catch_up()?;
    let before = current(&session)?;
    session.undo()?;
    let game = current(&session)?;
    match before.log.get(game.log.len()) {
        _ if game.id != before.id => writeln!(out, "Took back the set-up\n{}", heading(&game))?,
        Some(ply) => writeln!(out, "Took back {}", ply.numbered(before.rules()))?,
        None => writeln!(out, "Took back the result")?,
    }
    write_status(&session, out)
}

pub fn redo(mut session: Session, out: Out) -> Result {
    session.catch_up()?;
    let before = current(&session)?;
    session.redo()?;
    let game = current(&session)?;
    // Redoing a result brings back no ply.
    match game.log.get(before.log.len()) {
        _ if game.id != before.id => writeln!(out, "{}", heading(&game))?,
        Some(ply) => writeln!(out, "{}", reported(game.rules(), ply))?,
        None => {}
    }
    write_status(&session, out)
}

pub fn resign(mut session: Session, side: Option<&str>, out: Out) -> Result {
    session.catch_up()?;
    let game = current(&session)?;
    let side = side.map_or(Ok(game.acting_side()), |side| side_named(game.rules(), side))?;
    session.resign(side)?;
    if current(&session)?.outcome().is_none() {
        writeln!(out, "{} is out", game.rules().side(side).name)?;
    }
    write_status(&session, out)
}

pub fn draw(mut session: Session, out: Out) -> Result {
    session.agree_draw()?;
    write_status(&session, out)
}

pub fn players(mut session: Session, seats: &Seats, out: Out) -> Result {
    let game = look(&mut session)?;
    let players = seats.apply(game.rules(), game.players.clone())?;
    if players != game.players {
        session.set_players(players.clone())?;
    }
    let mut columns = Columns::new(out);
    for (side, player) in game.rules().players().zip(players) {
        let (names, standing) =
            (game.rules().side(side), if game.is_in(side) { "" } else { "(out)" });
        columns.push([&names.code, &names.name, &player.to_string(), standing])?;
    }
    Ok(columns.finish()?)
}

fn current(session: &Session) -> session::Result<Arc<Snapshot>> {
    session.snapshot().ok_or(session::Error::NoGame)
}

/// The current game, for a command that only reads. It is shown as logged if what another
/// program wrote cannot be taken up.
fn look(session: &mut Session) -> session::Result<Arc<Snapshot>> {
    match session.catch_up() {
        Err(error) if session.snapshot().is_none() => return Err(error),
        Err(error @ session::Error::Store(_)) => warn(format_args!(
            "the tables are not up to date, and any edit or request is still waiting: {error}"
        )),
        Err(error) => warn(error),
        Ok(()) => {}
    }
    current(session)
}

fn write_status(session: &Session, out: Out) -> Result {
    Ok(writeln!(out, "{}", current(session)?.status())?)
}

/// "Game 3: Chess, Ann against Computer (level 5)".
pub fn heading(game: &Snapshot) -> String {
    let seats = game.rules().sides.iter().zip(&game.players).take(game.rules().players().count());
    let players = match seats.len() {
        1 | 2 => seats.map(|(_, player)| player).join(" against "),
        _ => all_of(seats.map(|(side, player)| format!("{player} as {}", side.name))),
    };
    one_line(&format!("Game {}: {}, {players}", game.id, game.variant.about.title))
}

/// A ply as on a score sheet. In a game with health, what it did follows.
pub fn reported(rules: &Rules, ply: &Ply) -> String {
    match ply
        .played()
        .map(|played| session::narrate(rules, ply.side, &played.effects))
        .unwrap_or_default()
    {
        deeds if deeds.is_empty() || !session::has_stats(rules) => ply.numbered(rules),
        deeds => format!("{}: {deeds}", ply.numbered(rules)),
    }
}
