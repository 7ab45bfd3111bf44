//! `watch`: the window's work without a window, with a line for each thing that happens.

use std::{io, thread};

use super::columns::one_line;
use super::play::{heading, reported};
use super::{Out, Result, warn};
use crate::session::{self, Computer, POLL_INTERVAL, Ply, Session, Snapshot};
use crate::store;

/// Runs until it is stopped. It waits out a lock, a full disk or a broken game, saying so once.
pub fn watch(mut session: Session, seed: Option<u64>, out: Out) -> Result {
    let mut computer = Computer::new(seed);
    let (mut told, mut complained) = (None, None);
    session.set_patience(POLL_INTERVAL);
    session.keep_time();
    loop {
        let trouble = match session.poll().and_then(|_| computer.attend(&mut session)) {
            Ok(_) => session.snapshot().is_none().then_some(session::Error::NoGame),
            Err(error) if is_hopeless(&error) => return Err(error.into()),
            Err(error) => Some(error),
        };
        let complaint = trouble.map(|error| error.to_string());
        if complaint != complained {
            complaint.iter().for_each(warn);
        }
        let now = session.snapshot();
        if let Some(now) = &now {
            tell(told.as_deref(), now, out)?;
        }
        (told, complained) = (now, complaint);
        thread::sleep(POLL_INTERVAL);
    }
}

fn is_hopeless(error: &session::Error) -> bool {
    matches!(error, session::Error::Store(store::Error::ReadOnly | store::Error::Damaged(_)))
}

/// Writes what has happened between two snapshots.
fn tell(before: Option<&Snapshot>, now: &Snapshot, out: Out) -> io::Result<()> {
    let before = before.filter(|before| before.id == now.id);
    if before.is_some_and(|before| before.revision == now.revision) {
        return Ok(());
    }
    if before.is_none_or(|before| before.players != now.players) {
        writeln!(out, "{}", heading(now))?;
    }
    if let Some(before) = before {
        let is_same = |(old, new): &(&Ply, &Ply)| old.text() == new.text();
        let kept = before.log.iter().zip(&now.log).take_while(is_same).count();
        before.log[kept..]
            .iter()
            .rev()
            .try_for_each(|ply| writeln!(out, "Took back {}", ply.numbered(now.rules())))?;
        for ply in now.log[kept..].iter().filter(|ply| !ply.is_edit()) {
            writeln!(out, "{}", reported(now.rules(), ply))?;
        }
        if now.log.last().is_none_or(Ply::is_edit) && now.fen() != before.fen() {
            writeln!(out, "The position is {}", now.fen())?;
        }
    }
    if now.computer_waits() {
        writeln!(out, "{}; the computer waits for `rankfile go`", now.status())?;
    } else if let Some(engine) = now.computer_to_move().and_then(|player| player.engine.as_ref()) {
        writeln!(out, "{}; {} plays only in the window", now.status(), one_line(engine))?;
    } else if before.is_none_or(|before| before.problem().is_some()) || now.game_in_play().is_err()
    {
        writeln!(out, "{}", now.status())?;
    }
    out.flush()
}
