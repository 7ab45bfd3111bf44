//! The commands that have the computer find what was missed: `review` and `puzzles`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, Subcommand, value_parser};

use super::columns::{Columns, one_line};
use super::entrants::Contender;
use super::inspect::load_variant;
use super::{Out, Result, args, counted, fresh_seed, interrupt, progress, warn};
use crate::opponent::Level;
use crate::protocol::Engine;
use crate::session::{self, Analyst, Contestant, Exercise, GameId, Session};

#[derive(Subcommand)]
pub enum Review {
    /// Has the computer go through a game, lists its mistakes, and stores every score in move_review
    Review {
        /// The game's number [default: the current game]
        #[arg(long, value_name = "ID")]
        game: Option<i64>,
        /// How hard to look at each move, from 1 to 10
        #[arg(long, value_name = "N", value_parser = args::level, default_value = "7")]
        level: Level,
        /// An outside engine to do it: uci:COMMAND, usi:COMMAND or xboard:COMMAND
        #[arg(long, value_name = "ENGINE")]
        engine: Option<Contender>,
    },
}

#[derive(Args)]
pub struct Puzzles {
    /// A game's name, or a game file's path
    variant: String,
    #[arg(from_global)]
    title: Option<String>,
    /// How many to find
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..))]
    count: u16,
}

pub fn puzzles(
    session: impl FnOnce() -> Result<Session>,
    asked: &Puzzles,
    seed: Option<u64>,
    out: Out,
) -> Result {
    let variant = Arc::new(load_variant(&asked.variant, asked.title.as_deref())?);
    let (plan, bar) = (
        (asked.count.into(), seed.unwrap_or_else(fresh_seed)),
        progress::bar(asked.count.into(), "puzzles"),
    );
    let mut written = Ok(());
    let count = session()?.find_puzzles(
        &variant,
        plan,
        interrupt::flag(),
        |Exercise { game, puzzle }| {
            bar.inc(1);
            if written.is_ok() {
                written = bar.suspend(|| {
                    writeln!(out, "game {game}  ply {:<3}  {}", puzzle.ply, puzzle.fen)
                        .and_then(|()| out.flush())
                });
            }
        },
    )?;
    drop(bar);
    written?;
    if count < asked.count.into() && !interrupt::flag().load(Ordering::Relaxed) {
        warn("many games in a row had no new position with one clearly best move");
    }
    Ok(writeln!(out, "Found {}", counted(count, "puzzle"))?)
}

pub fn run(session: impl FnOnce() -> Result<Session>, command: Review, out: Out) -> Result {
    let (Review::Review { game, level, engine }, mut session) = (command, session()?);
    let id = match game {
        Some(id) => GameId(id),
        None => {
            session.catch_up()?;
            session.snapshot().ok_or(session::Error::NoGame)?.id
        }
    };
    let mut engine = match engine {
        Some(Contender::Outside(protocol, command)) => {
            Some(Engine::start(protocol, &command, &[])?)
        }
        Some(Contender::Computer(_)) => {
            return Err("--engine is for an outside one: give the computer its --level".into());
        }
        None => None,
    };
    let name = engine.as_ref().map(Contestant::name);
    let analyst = name.as_deref().zip(engine.as_mut().map(|it| it as &mut dyn Analyst));
    let bar = progress::bar(0, "plies");
    session.review_with(analyst, id, level, &AtomicBool::new(false), |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })?;
    drop(bar);

    let (game, reviews) = (session.look_up(id, None)?, session.stored_review(id)?);
    let mut columns = Columns::new(&mut *out);
    for review in &reviews.moves {
        let Some((judgement, ply)) = review.judgement.zip(game.ply(review.ply)) else { continue };
        let [played, best] = game.scores_in_words(review);
        columns.push([
            format!("{}{}", ply.numbered(game.rules()), judgement.sign()).as_str(),
            judgement.word(),
            &played,
            &format!("better {}", review.best_san),
            &best,
            review.reason.as_deref().unwrap_or_default(),
        ])?;
    }
    columns.finish()?;
    for side in game.rules().players() {
        let [name, player] =
            [&game.rules().side(side).name, &game.player(side).name].map(|name| one_line(name));
        writeln!(out, "{name} ({player}): {}", reviews.summary(&game, side))?;
    }
    Ok(())
}
