//! Driving an engine that speaks the XBoard protocol, in version 1 or 2.
//!
//! The engine is kept in force mode but for its own moves, so that it never thinks unasked.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::channel::{Channel, PATIENCE};
use super::xboard_lines::{self, Said};
use super::{Driver, Heard, Known, Pace, check_conveyed, no_such_option};
use crate::board::Side;
use crate::notation::{piece_symbol, renumbered, write_fen};
use crate::protocol::Protocol;
use crate::protocol::dialect::{first_word, result_code};
use crate::rules::{Outcome, Setup};
use crate::session::{Forfeit, Game, Turn};
use crate::tables::Piece;
use crate::variant::Variant;
use crate::variant::other_names::{self, USUAL_GAME};

/// An engine that has fallen silent for this long has no more features, unless it said `done=0`.
const PAUSE: Duration = Duration::from_secs(2);
/// One without `ping` has said all about its last game once it has been silent for this long.
const LULL: Duration = Duration::from_millis(100);

/// Any further features and options are not heard.
const MOST_FEATURES: usize = 1_000;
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
    /// Whether it has said that it does not know `st`.
    lacks_st: bool,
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
    /// An engine of version 1 has no features. It calls `protover` an error, or passes over it.
    pub fn greet(channel: &mut dyn Channel) -> Result<Xboard, Forfeit> {
        let (mut xboard, latest) = (Xboard::default(), Instant::now() + PATIENCE);
        let (mut deadline, mut is_stranger) = (latest, false);
        channel.send("xboard");
        channel.send("protover 2");
        while !xboard.has("done")
            && let Some(line) = channel.listen(deadline)?
        {
            if let ("feature", features) = first_word(&line) {
                xboard.note(channel, features);
                let is_busy = xboard.features.contains_key("done");
                deadline = if is_busy { latest } else { latest.min(Instant::now() + PAUSE) };
            } else if xboard_lines::read(&line, Side::FIRST) == Said::Lacks("protover") {
                break;
            } else if xboard.features.is_empty() && line.contains("protover") {
                // A program that complains in other words speaks some other protocol.
                is_stranger = true;
                deadline = deadline.min(Instant::now() + PAUSE);
            }
        }
        if xboard.features.is_empty() && is_stranger || xboard.lacks("done") {
            return Err(Forfeit::Silence("`protover 2`".into()));
        }
        Ok(xboard)
    }

    fn note(&mut self, channel: &dyn Channel, mut features: &str) {
        while let Some((name, rest)) = features.split_once('=')
            && self.features.len() + self.options.len() < MOST_FEATURES
        {
            let (value, rest) = match rest.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => first_word(rest),
            };
            let name = name.trim();
            let verdict = if ACCEPTED.contains(&name) { "accepted" } else { "rejected" };
            channel.send(&format!("{verdict} {name}"));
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

    /// Begins a game, and passes over all that the engine still has to say of the last.
    fn new_game(&mut self, channel: &mut dyn Channel) -> Result<(), Forfeit> {
        channel.send("new");
        let name = self.game.as_ref().map(|game| game.name.as_str());
        if let Some(name) = name.filter(|&name| name != other_names::in_xboard(USUAL_GAME)) {
            channel.send(&format!("variant {name}"));
        }
        ["force", "easy", "post"].into_iter().for_each(|command| channel.send(command));
        (self.told, self.control) = (None, String::new());
        if let Some((ping, pong)) = self.next_ping() {
            return channel.ask(&ping, &pong).map(drop);
        }
        let latest = Instant::now() + PAUSE;
        while channel.listen(latest.min(Instant::now() + LULL))?.is_some() {}
        Ok(())
    }

    /// A new `ping` and its answer, if the engine has the command.
    fn next_ping(&mut self) -> Option<(String, String)> {
        self.pings += 1;
        self.has("ping").then(|| (format!("ping {}", self.pings), format!("pong {}", self.pings)))
    }

    /// Tells the engine of a move, and plays it.
    fn relay(&self, channel: &dyn Channel, game: &mut Game, name: &str) -> Result<(), Forfeit> {
        let mv = game.find_playing_on(name).map_err(|error| Forfeit::Unable(error.to_string()))?;
        let prefix = if self.has("usermove") { "usermove " } else { "" };
        channel.send(&format!("{prefix}{}", Protocol::Xboard.write_move(game, mv)));
        game.play(mv);
        Ok(())
    }

    fn set_up(&self, channel: &dyn Channel, turn: &Turn) -> Result<Told, Forfeit> {
        let game_at = |setup: &Setup| {
            let game = Game::new(turn.game.variant().clone(), setup);
            game.map_err(|problems| Forfeit::Unable(problems.to_string()))
        };
        match self.game.as_ref().is_none_or(|game| game.needs_start(turn)) {
            false => {}
            true if self.has("setboard") => {
                channel.send(&format!("setboard {}", write_fen(turn.game.rules(), turn.start)))
            }
            true => {
                let mut usual = turn.game.variant().start.clone();
                usual.set_side_to_move(Side::FIRST);
                self.edit(channel, turn, game_at(&usual)?)?
            }
        }
        Ok(Told { start: turn.start.clone(), game: game_at(turn.start)?, moves: Vec::new() })
    }

    /// The old way to set up a position. It leaves the turn as it is, so to give that to the second
    /// side a move is first made in the `usual` start. Whatever could castle then may.
    fn edit(&self, channel: &dyn Channel, turn: &Turn, mut usual: Game) -> Result<(), Forfeit> {
        const MEANS: &str = "it has no `setboard`, and `edit`";
        let (rules, setup) = (turn.game.rules(), turn.start);
        let is_plain = |piece: Piece| piece_symbol(rules, piece).len() == 1;
        if rules.hands.is_some() {
            return Err(Forfeit::Unable(format!("{MEANS} cannot convey a position with hands")));
        } else if let Some((_, piece)) = setup.pieces().find(|&(_, piece)| !is_plain(piece)) {
            let symbol = piece_symbol(rules, piece);
            return Err(Forfeit::Unable(format!("{MEANS} cannot convey the piece `{symbol}`")));
        }
        check_conveyed(turn, setup.possible_castling(rules), MEANS)?;
        if setup.side_to_move() != Side::FIRST
            && let Some(any) = usual.legal_moves().first()
        {
            self.relay(channel, &mut usual, &any.name)?;
        }
        channel.send("edit");
        channel.send("#");
        for (side, after) in [(Side::FIRST, "c"), (Side::SECOND, ".")] {
            for (cell, piece) in setup.pieces().filter(|(_, piece)| piece.side == side) {
                let cell = renumbered(rules.board.name(cell), -Protocol::Xboard.rank_shift(rules));
                channel.send(&format!("{}{cell}", rules.kind(piece.kind).symbol));
            }
            channel.send(after);
        }
        Ok(())
    }

    fn set_clocks(&mut self, channel: &dyn Channel, pace: Pace) {
        let control = match pace {
            // `st` takes whole seconds. Less is given as the clock of a game with one move to go.
            Pace::Fixed(time) if time.as_secs() == 0 || self.lacks_st => {
                format!("level 1 {} 0", minutes_and_seconds(time))
            }
            Pace::Fixed(time) => format!("st {}", time.as_secs()),
            Pace::Clocks { .. } if self.control.starts_with("level") => self.control.clone(),
            Pace::Clocks { own, .. } => {
                let (moves, time) =
                    (own.moves_to_go.unwrap_or(0), minutes_and_seconds(own.remaining));
                format!("level {moves} {time} {}", own.increment.as_secs_f64())
            }
        };
        if control != self.control {
            channel.send(&control);
            self.control = control;
        }
        let (own, other) = match pace {
            Pace::Clocks { own, other } => (own.remaining, other.remaining),
            Pace::Fixed(time) => (time, time),
        };
        if !self.lacks("time") {
            channel.send(&format!("time {}", (own.as_millis() / 10).max(1)));
            channel.send(&format!("otim {}", (other.as_millis() / 10).max(1)));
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

    fn set_option(&self, channel: &dyn Channel, name: &str, value: &str) -> Result<(), Forfeit> {
        let standard = || STANDARD_OPTIONS.iter().filter(|(_, feature, _)| self.has(feature));
        let own = self.options.iter().find(|option| option.eq_ignore_ascii_case(name));
        let command = standard().find(|(option, ..)| option.eq_ignore_ascii_case(name));
        channel.send(&match (own, command) {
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

    fn begin(&mut self, channel: &mut dyn Channel, variant: &Variant) -> Result<(), Forfeit> {
        let offered = self
            .features
            .get("variants")
            .map_or(other_names::in_xboard(USUAL_GAME), String::as_str);
        let offered: Vec<String> = offered.split(',').map(|name| name.trim().to_owned()).collect();
        self.game = Some(Known::among(&offered, variant)?);
        self.new_game(channel)
    }

    /// After an undo or an edit, the engine is told the game again from its start.
    fn go(&mut self, channel: &mut dyn Channel, turn: &Turn, pace: Pace) -> Result<(), Forfeit> {
        let is_behind =
            |told: &Told| told.start == *turn.start && turn.moves.starts_with(&told.moves);
        if self.told.as_ref().is_some_and(|told| !is_behind(told)) {
            self.new_game(channel)?;
        }
        let mut told = self.told.take().map_or_else(|| self.set_up(channel, turn), Ok)?;
        for name in &turn.moves[told.moves.len()..] {
            self.relay(channel, &mut told.game, name)?;
            told.moves.push(name.clone());
        }
        self.told = Some(told);
        if let Some((ping, pong)) = self.next_ping() {
            channel.send(&ping);
            self.awaited = Some(pong);
        }
        self.set_clocks(channel, pace);
        channel.send("go");
        Ok(())
    }

    fn hurry(&self) -> &'static str {
        "?"
    }

    fn hear(&mut self, channel: &dyn Channel, turn: &Turn, line: &str) -> Heard {
        let own = turn.game.position().side_to_move();
        match xboard_lines::read(line, own) {
            Said::Refusal => Heard::Forfeit(Forfeit::IllegalMove(format!(
                "it refused what the rules allow: {:.80}",
                line.trim_start_matches("tellusererror ")
            ))),
            // It may have resigned just after its last move, and so before the `pong`.
            Said::Resigns => Heard::Forfeit(Forfeit::Resignation),
            Said::Lacks(command) => {
                self.lacks_st |= command == "st";
                Heard::Nothing
            }
            _ if self.awaited.is_some() => {
                self.awaited.take_if(|pong| pong == line);
                Heard::Nothing
            }
            Said::Move(text) => {
                channel.send("force");
                if let (Some(told), Ok(mv)) =
                    (&mut self.told, Protocol::Xboard.read_move(turn.game, text))
                {
                    told.moves.push(told.game.describe(mv).name);
                    told.game.play(mv);
                }
                Heard::Move(text.to_owned())
            }
            Said::Result(winner) if winner == Some(own.opponent()) => {
                Heard::Claim(Forfeit::Resignation)
            }
            Said::Result(_) => Heard::Claim(Forfeit::IllegalMove(format!(
                "it claimed `{line:.80}` in a game that goes on"
            ))),
            Said::Score(score) => Heard::Score(score),
            Said::Other => Heard::Nothing,
        }
    }

    /// The moves follow four numbers, and may have numbers of their own.
    fn variation<'a>(&self, line: &'a str) -> (u32, Vec<&'a str>) {
        let depth = line.trim_start().split(|c: char| !c.is_ascii_digit()).next();
        let moves = line.split_whitespace().skip(4).filter(|it| it.contains(char::is_alphabetic));
        (depth.and_then(|it| it.parse().ok()).unwrap_or(0), moves.collect())
    }

    fn finish(&mut self, channel: &dyn Channel, outcome: &Outcome, _: Side) {
        channel.send(&format!(
            "result {} {{{}}}",
            result_code(outcome.winner),
            outcome.termination
        ));
    }
}

/// As `level` takes a time, which is at least a second.
fn minutes_and_seconds(time: Duration) -> String {
    let seconds = time.as_secs().max(1);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
