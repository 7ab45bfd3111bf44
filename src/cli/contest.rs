//! `match`: plays the games, stores each as it ends, and prints the score.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use itertools::Itertools;

use super::columns::{Columns, one_line};
use super::entrants::{Stored, entrants};
use super::inspect::{load_variant, playable_fen};
use super::{Out, Result, args, counted, fresh_seed, progress, report, warn};
use crate::archive::read_openings;
use crate::arena::{Bout, Match, Openings, Plan, Rulings, Sprt, Standing, elo};
use crate::opponent::{Clock, Found, Level, Network};
use crate::session::{GameId, Played, Player, Session};
use crate::tables::Rules;
use crate::text;
use crate::variant::Variant;

const GAMES_FOR_EACH_SIDE: u32 = 10;
/// The largest file of openings, in bytes.
const MAX_OPENINGS: u64 = 16 << 20;

pub fn play(
    session: impl FnOnce() -> Result<Session>,
    asked: &args::Match,
    seed: Option<u64>,
    out: Out,
) -> Result {
    let variant = Arc::new(load_variant(&asked.variant, asked.title.as_deref())?);
    let rules = &variant.rules;
    if asked.adjudicate.is_some() && !rules.is_duel() {
        return Err("--adjudicate needs a game of two sides, with one move a turn".into());
    }
    if asked.sprt.is_some() && rules.players().count() != 2 {
        return Err("--sprt needs a game of two sides".into());
    }
    let openings = openings(asked, &variant)?;
    let usual_games = GAMES_FOR_EACH_SIDE * rules.players().count() as u32;
    let mut session = session()?;
    let Found { network, refusals, .. } = Network::find(&variant);
    refusals.iter().for_each(warn);
    let stored = Stored { weights: session.weights(&variant)?, network };
    let contest = Match {
        variant: variant.clone(),
        openings,
        entrants: entrants(asked, rules, &stored)?,
        games: asked.games.or(asked.sprt.and(Some(Plan::MAX_GAMES))).unwrap_or(usual_games),
        test: asked.sprt,
        rulings: Rulings { winning_lead: asked.adjudicate, margin: asked.margin },
        seed: seed.unwrap_or_else(fresh_seed),
        threads: asked.threads,
    };
    let mut names = Vec::new();
    let bar = progress::bar(contest.games.into(), "games");
    let standings = contest.play(|bout, standings| -> Result {
        let id = session.record(&played(&contest, asked, bout))?;
        names.clone_from(&bout.names);
        let evidence = contest.test.map(|test| format!(", {}", evidence(test, &standings[0])));
        let (name, score) = (one_line(&names[0]), percent(standings[0].score()));
        bar.set_message(format!("{name}: {score}{}", evidence.unwrap_or_default()));
        bar.inc(1);
        bar.suspend(|| announce(rules, bout, id, out))
    })?;
    bar.finish_and_clear();

    let (title, games) =
        (one_line(&variant.about.title), counted(standings[0].games() as usize, "game"));
    writeln!(out, "\n{title}: {games}, seed {}", contest.seed)?;
    write_standings(&contest, &names, &standings, out)
}

fn openings(asked: &args::Match, variant: &Arc<Variant>) -> Result<Openings> {
    let Some(path) = &asked.openings else {
        let start =
            asked.fen.as_deref().map(|fen| playable_fen(&variant.rules, fen)).transpose()?;
        return Ok(Openings::Random { start: start.map(|it| it.setup()), plies: asked.opening });
    };
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_OPENINGS + 1).read_to_end(&mut bytes));
    let openings = match read {
        Err(cause) => Err(format!("cannot read it: {cause}")),
        Ok(size) if size as u64 > MAX_OPENINGS => {
            Err(format!("it has more than {} MiB", MAX_OPENINGS >> 20))
        }
        Ok(_) => read_openings(&text::decode(&bytes), variant),
    };
    Ok(Openings::Listed(
        openings.map_err(|reason| one_line(&format!("{}: {reason}", path.display())))?,
    ))
}

/// The game as the database takes it.
fn played(contest: &Match, asked: &args::Match, bout: &Bout) -> Played {
    let player = |&entrant: &usize| match asked.players[entrant].level() {
        Some(level) => Player::computer(level),
        None => Player::named(&bout.names[entrant]),
    };
    let rules = &contest.variant.rules;
    let event = format!("{}, seed {}", bout.names.join(" v "), contest.seed);
    let mut tags = vec![("Event".to_owned(), event), ("Round".to_owned(), bout.number.to_string())];
    for (side, &entrant) in rules.sides.iter().zip(&bout.seating) {
        let clock = contest.entrants[entrant].clock.map(Clock::time_control);
        tags.push((format!("Player{}", side.code), bout.names[entrant].clone()));
        tags.extend(clock.map(|clock| (format!("TimeControl{}", side.code), clock)));
    }
    tags.extend(asked.byoyomi.map(|time| ("Byoyomi".to_owned(), time.as_secs_f64().to_string())));
    tags.extend(forfeit(bout).map(|forfeit| ("Forfeit".to_owned(), forfeit)));
    // A script's dice and neutral sides have no entrant.
    let unseated = rules.sides().skip(bout.seating.len()).map(|_| Player::computer(Level::DEFAULT));
    Played {
        variant: contest.variant.clone(),
        start: bout.record.start.clone(),
        players: bout.seating.iter().map(player).chain(unseated).collect(),
        plies: bout.record.plies.clone(),
        ending: bout.record.is_imposed.then(|| bout.record.outcome.clone()),
        tags,
    }
}

fn forfeit(bout: &Bout) -> Option<String> {
    let (side, forfeit) = bout.record.forfeit.as_ref()?;
    Some(format!("{} {forfeit}", bout.name(*side)))
}

/// One line for the game, under its id in the database.
fn announce(rules: &Rules, bout: &Bout, GameId(id): GameId, out: Out) -> Result {
    if let Some(forfeit) = forfeit(bout) {
        report(format_args!("game {id}: {}", one_line(&forfeit)));
    }
    let outcome = &bout.record.outcome;
    let seats = rules.players().map(|side| bout.name(side)).join(" v ");
    let result = match outcome.winner {
        Some(winner) => format!("{} wins", rules.side(winner).name),
        None => "drawn".to_owned(),
    };
    writeln!(out, "{}", one_line(&format!("{id}  {seats}: {result} ({})", outcome.termination)))?;
    Ok(out.flush()?)
}

fn write_standings(contest: &Match, names: &[String], standings: &[Standing], out: Out) -> Result {
    let mut columns = Columns::new(&mut *out);
    columns.push(["Player", "Clock", "Won", "Drawn", "Lost", " Score", "95% interval"])?;
    for ((name, entrant), standing) in names.iter().zip(&contest.entrants).zip(standings) {
        let (low, high) = standing.interval().into_inner();
        columns.push([
            name.clone(),
            entrant.clock.map_or_else(|| "none".to_owned(), clock_in_words),
            format!("{:3}", standing.won),
            format!("{:5}", standing.drawn),
            format!("{:4}", standing.lost),
            format!("{:>6}", percent(standing.score())),
            format!("{} to {}", percent(low), percent(high)),
        ])?;
    }
    columns.finish()?;
    if contest.variant.rules.players().count() == 2 {
        let (low, high) = standings[0].interval().into_inner();
        let [lead, low, high] =
            [standings[0].score(), low, high].map(|s| format!("{:+.0}", elo(s)));
        writeln!(out, "Elo of the first against the second: {lead} ({low} to {high})")?;
    }
    if let Some(test) = contest.test {
        let Sprt { low, high } = test;
        let verdict = match test.verdict(&standings[0]) {
            Some(true) => format!("passed: the lead is {high:+} rather than {low:+}"),
            Some(false) => format!("failed: the lead is {low:+} rather than {high:+}"),
            None => "undecided".to_owned(),
        };
        writeln!(out, "Sequential test {verdict} ({})", evidence(test, &standings[0]))?;
    }
    Ok(())
}

fn evidence(test: Sprt, standing: &Standing) -> String {
    format!("LLR {:+.2} of ±{:.2}", test.evidence(standing), Sprt::BOUND)
}

fn clock_in_words(clock: Clock) -> String {
    match clock.byoyomi.as_secs_f64() {
        0.0 => clock.time_control(),
        seconds => format!("{}, byoyomi {seconds}", clock.time_control()),
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
