//! Driving an engine that speaks version 2 of the XBoard protocol.
//!
//! The engine is kept in force mode but for its own moves, so that it never thinks unasked.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::process::{PATIENCE, Process};
use super::{Driver, Heard, Known, Pace, no_such_option};
use crate::arena::{Forfeit, Turn};
use crate::board::Side;
use crate::notation::renumbered;
use crate::notation::write_fen;
use crate::opponent::score_of_mate;
use crate::protocol::Protocol;
use crate::protocol::dialect::{
    USUAL_GAME, XBOARD_MATE, first_word, result_code, score_of_centipawns, xboard_name,
};
use crate::rules::{Outcome, Setup};
use crate::session::Game;
use crate::variant::Variant;

/// An engine that has fallen silent for this long has no more features, unless it said `done=0`.
const PAUSE: Duration = Duration::from_secs(2);

/// The features that we honour. An engine goes on without any other.
const ACCEPTED: [&str; 16] = [
    "analyze", "colors", "debug", "done", "draw", "memory", "myname", "option", "ping", "reuse",
    "setboard", "sigint", "smp", "time", "usermove", "variants",
];

/// The options that are commands of their own, under UCI's names for them, with their features.
const STANDARD_OPTIONS: [(&str, &str, &str); 2] =
    [("Hash", "memory", "memory"), ("Threads", "smp", "cores")];

#[derive(Default)]
pub struct Xboard {
    features: HashMap<String, String>,
    options: Vec<String>,
    game: Option<Known>,
    /// The game as the engine has been told it, once it has been.
    told: Option<Told>,
    /// The last command that set its time control.
    control: String,
    pings: u64,
    /// The `pong` before which nothing that it says is about the present move.
    awaited: Option<String>,
}

struct Told {
    start: Setup,
    game: Game,
    moves: Vec<String>,
}

impl Xboard {
    pub fn greet(process: &mut Process) -> Result<Xboard, Forfeit> {
        let (mut xboard, latest) = (Xboard::default(), Instant::now() + PATIENCE);
        let mut deadline = latest;
        process.send("xboard");
        process.send("protover 2");
        while !xboard.has("done")
            && let Some(line) = process.listen(deadline)?
        {
            if let ("feature", features) = first_word(&line) {
                xboard.note(process, features);
                let is_busy = xboard.features.contains_key("done");
                deadline = if is_busy { latest } else { latest.min(Instant::now() + PAUSE) };
            }
        }
        if xboard.features.is_empty() || xboard.lacks("done") {
            return Err(Forfeit::Silence("`protover 2`".into()));
        }
        Ok(xboard)
    }

    fn note(&mut self, process: &Process, mut features: &str) {
        while let Some((name, rest)) = features.split_once('=') {
            let (value, rest) = match rest.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => first_word(rest),
            };
            let name = name.trim();
            let verdict = if ACCEPTED.contains(&name) { "accepted" } else { "rejected" };
            process.send(format!("{verdict} {name}"));
            if name == "option" {
                self.options.extend(value.split(" -").next().map(str::to_owned));
            }
            self.features.insert(name.to_owned(), value.to_owned());
            features = rest;
        }
    }

    fn has(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }

    /// Whether it has turned off a feature, which is not the same as saying nothing of it.
    fn lacks(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "0")
    }

    fn new_game(&mut self, process: &Process) {
        process.send("new");
        let name = self.game.as_ref().map(|game| game.name.as_str());
        if let Some(name) = name.filter(|&name| name != xboard_name(USUAL_GAME)) {
            process.send(format!("variant {name}"));
        }
        ["force", "easy", "post"].into_iter().for_each(|command| process.send(command));
        (self.told, self.control) = (None, String::new());
    }

    /// A new `ping` and its answer, if the engine has the command.
    fn next_ping(&mut self) -> Option<(String, String)> {
        self.pings += 1;
        self.has("ping").then(|| (format!("ping {}", self.pings), format!("pong {}", self.pings)))
    }

    /// Tells the engine of a move, and plays it.
    fn relay(&self, process: &Process, game: &mut Game, name: &str) -> Result<(), Forfeit> {
        let mv = game.find_playing_on(name).map_err(|error| Forfeit::Unable(error.to_string()))?;
        let prefix = if self.has("usermove") { "usermove " } else { "" };
        process.send(format!("{prefix}{}", Protocol::Xboard.write_move(game, mv)));
        game.play(mv);
        Ok(())
    }

    fn set_up(&self, process: &Process, turn: &Turn) -> Result<Told, Forfeit> {
        let game_at = |setup: &Setup| {
            let game = Game::new(turn.game.variant().clone(), setup);
            game.map_err(|problems| Forfeit::Unable(problems.to_string()))
        };
        match self.game.as_ref().is_none_or(|game| game.needs_start(turn)) {
            false => {}
            true if self.has("setboard") => {
                process.send(format!("setboard {}", write_fen(turn.game.rules(), turn.start)))
            }
            true => self.edit(process, &game_at(&turn.game.variant().start)?, turn.start)?,
        }
        Ok(Told { start: turn.start.clone(), game: game_at(turn.start)?, moves: Vec::new() })
    }

    /// The old way to set up a position, which leaves the turn with whoever has it in `usual`.
    fn edit(&self, process: &Process, usual: &Game, setup: &Setup) -> Result<(), Forfeit> {
        let rules = usual.rules();
        if rules.hands.is_some() {
            return Err(Forfeit::Unable("it cannot be given a position with hands".into()));
        }
        if setup.side_to_move() != usual.position().side_to_move()
            && let Some(any) = usual.legal_moves().first()
        {
            self.relay(process, &mut usual.clone(), &any.name)?;
        }
        process.send("edit");
        process.send("#");
        for (side, after) in [(Side::FIRST, "c"), (Side::SECOND, ".")] {
            for (cell, piece) in setup.pieces().filter(|(_, piece)| piece.side == side) {
                let cell = renumbered(rules.board.name(cell), -Protocol::Xboard.rank_shift(rules));
                process.send(format!("{}{cell}", rules.kind(piece.kind).symbol));
            }
            process.send(after);
        }
        Ok(())
    }

    fn set_clocks(&mut self, process: &Process, pace: Pace) {
        let control = match pace {
            // `st` takes whole seconds. Less is given as the clock of a game with one move to go.
            Pace::Fixed(time) if time.as_secs() == 0 => "level 1 0:01 0".to_owned(),
            Pace::Fixed(time) => format!("st {}", time.as_secs()),
            Pace::Clocks { .. } if self.control.starts_with("level") => self.control.clone(),
            Pace::Clocks { own, .. } => {
                let (moves, seconds) =
                    (own.moves_to_go.unwrap_or(0), own.remaining.as_secs().max(1));
                let increment = own.increment.as_secs_f64();
                format!("level {moves} {}:{:02} {increment}", seconds / 60, seconds % 60)
            }
        };
        if control != self.control {
            process.send(&control);
            self.control = control;
        }
        let (own, other) = match pace {
            Pace::Clocks { own, other } => (own.remaining, other.remaining),
            Pace::Fixed(time) => (time, time),
        };
        if !self.lacks("time") {
            process.send(format!("time {}", (own.as_millis() / 10).max(1)));
            process.send(format!("otim {}", (other.as_millis() / 10).max(1)));
        }
    }
}

impl Driver for Xboard {
    fn name(&self) -> Option<String> {
        self.features.get("myname").cloned()
    }

    fn is_spent(&self) -> bool {
        self.lacks("reuse") && self.game.is_some()
    }

    fn set_option(&self, process: &Process, name: &str, value: &str) -> Result<(), Forfeit> {
        let standard = || STANDARD_OPTIONS.iter().filter(|(_, feature, _)| self.has(feature));
        let own = self.options.iter().find(|option| option.eq_ignore_ascii_case(name));
        let command = standard().find(|(option, ..)| option.eq_ignore_ascii_case(name));
        process.send(match (own, command) {
            (Some(name), _) if value.is_empty() => format!("option {name}"),
            (Some(name), _) => format!("option {name}={value}"),
            (None, Some((.., command))) => format!("{command} {value}"),
            (None, None) => {
                let own = self.options.iter().map(String::as_str);
                return Err(no_such_option(name, standard().map(|&(name, ..)| name).chain(own)));
            }
        });
        Ok(())
    }

    fn begin(&mut self, process: &mut Process, variant: &Variant) -> Result<(), Forfeit> {
        let offered = self.features.get("variants").map_or(xboard_name(USUAL_GAME), String::as_str);
        let offered: Vec<String> = offered.split(',').map(|name| name.trim().to_owned()).collect();
        self.game = Some(Known::among(&offered, variant)?);
        self.new_game(process);
        self.next_ping().map_or(Ok(()), |(ping, pong)| process.ask(&ping, &pong).map(drop))
    }

    /// After an undo or an edit, the engine is told the game again from its start.
    fn go(&mut self, process: &mut Process, turn: &Turn, pace: Pace) -> Result<(), Forfeit> {
        let is_behind =
            |told: &Told| told.start == *turn.start && turn.moves.starts_with(&told.moves);
        if self.told.as_ref().is_some_and(|told| !is_behind(told)) {
            self.new_game(process);
        }
        let mut told = self.told.take().map_or_else(|| self.set_up(process, turn), Ok)?;
        for name in &turn.moves[told.moves.len()..] {
            self.relay(process, &mut told.game, name)?;
            told.moves.push(name.clone());
        }
        self.told = Some(told);
        if let Some((ping, pong)) = self.next_ping() {
            process.send(ping);
            self.awaited = Some(pong);
        }
        self.set_clocks(process, pace);
        process.send("go");
        Ok(())
    }

    fn hurry(&self) -> &'static str {
        "?"
    }

    fn hear(&mut self, process: &Process, turn: &Turn, line: &str) -> Heard {
        if let Some(forfeit) = refusal(line) {
            return Heard::Forfeit(forfeit);
        }
        if self.awaited.is_some() {
            self.awaited.take_if(|pong| pong == line);
            return Heard::Nothing;
        }
        let defeat = result_code(Some(turn.game.position().side_to_move().opponent()));
        match first_word(line) {
            ("move", text) => {
                process.send("force");
                if let (Some(told), Ok(mv)) =
                    (&mut self.told, Protocol::Xboard.read_move(turn.game, text))
                {
                    told.moves.push(told.game.describe(mv).name);
                    told.game.play(mv);
                }
                Heard::Move(text.to_owned())
            }
            ("resign", _) => Heard::Forfeit(Forfeit::Resignation),
            (result, _) if result == defeat => Heard::Claim(Forfeit::Resignation),
            ("1-0" | "0-1" | "1/2-1/2", _) => Heard::Claim(Forfeit::IllegalMove(format!(
                "it claimed `{line:.80}` in a game that goes on"
            ))),
            _ => score(line).map_or(Heard::Nothing, Heard::Score),
        }
    }

    fn finish(&mut self, process: &Process, outcome: &Outcome) {
        process.send(format!("result {} {{{}}}", result_code(outcome.winner), outcome.termination));
    }
}

fn refusal(line: &str) -> Option<Forfeit> {
    let line = line.trim_start_matches("tellusererror ");
    let is_refusal = line.starts_with("Illegal move") || line.starts_with("Illegal position");
    is_refusal.then(|| Forfeit::IllegalMove(format!("it refused what the rules allow: {line:.80}")))
}

/// The score in a line of thinking, which begins with depth, score, time and nodes.
fn score(line: &str) -> Option<i32> {
    let numbers =
        line.split_whitespace().take(4).map(|word| word.trim_end_matches('.').parse().ok());
    let [_, score, _, _] = numbers.collect::<Option<Vec<i64>>>()?[..] else { return None };
    let score = i32::try_from(score).ok()?;
    Some(match score.saturating_abs() - XBOARD_MATE {
        moves @ 0.. => score_of_mate(moves * score.signum()),
        _ => score_of_centipawns(score),
    })
}
