//! The engine's side of UCI.

use std::collections::VecDeque;
use std::time::Duration;

use itertools::Itertools;

use super::seat::{MAX_LINES, Seat, game_names};
use super::{BACKLOG, NAME, Server};
use crate::board::Side;
use crate::opponent::{Choice, Clock, Engine, Level, Limits, Progress, moves_to_mate};
use crate::protocol::Protocol;
use crate::protocol::dialect::first_word;
use crate::rules::Move;
use crate::variant::other_names::{SHUFFLED_GAME, USUAL_GAME};

const COMMANDS: [&str; 10] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
];

#[derive(Default)]
pub struct Uci {
    /// The value of `UCI_Variant`, if it has been set.
    variant: Option<String>,
    is_chess960: bool,
    /// The words of the `position` command that the game stands at. The next mostly adds to them.
    position: Vec<String>,
    /// Whether the last variant or position was refused, so that there is nothing to search.
    is_variant_bad: bool,
    is_position_bad: bool,
    /// The `go` that has yet to be answered.
    order: Option<Order>,
    /// Commands that came during a search, and wait for its end. Too many end it.
    waiting: VecDeque<String>,
}

struct Order {
    limits: Limits,
    /// Whether `bestmove` must wait for `stop` or `ponderhit`, even if the search ends.
    is_open_ended: bool,
    /// The only moves that may be chosen, unless there are none.
    among: Vec<Move>,
    found: Option<Choice>,
}

impl Server for Uci {
    /// Words before the first known one are skipped, as the protocol asks.
    fn obey(&mut self, seat: &mut Seat, line: &str) {
        let line = line.split_whitespace().skip_while(|word| !COMMANDS.contains(word)).join(" ");
        match first_word(&line) {
            ("" | "debug" | "register", _) => {}
            ("isready", _) => {
                seat.get_ready();
                seat.say("readyok");
            }
            ("stop", _) => {
                if !self.waiting.is_empty() {
                    self.waiting.push_back(line);
                }
                self.answer(seat);
            }
            ("ponderhit", _) => {
                let is_pondering =
                    |order: &&mut Order| order.is_open_ended && !order.limits.infinite;
                if let Some(order) = self.order.as_mut().filter(is_pondering) {
                    order.is_open_ended = false;
                    seat.think(order.limits, &order.among);
                }
            }
            _ if self.order.is_some() => {
                self.waiting.push_back(line);
                if self.waiting.len() > BACKLOG {
                    self.answer(seat);
                }
                self.wind_up(seat);
            }
            ("uci", _) => introduce(seat),
            ("setoption", rest) => self.set_option(seat, rest),
            ("ucinewgame", _) => seat.forget(),
            ("position", rest) => {
                let placed = self.place(seat, rest);
                self.is_position_bad = complain(seat, placed);
            }
            (_, rest) => self.go(seat, rest),
        }
    }

    fn report(&mut self, seat: &mut Seat, progress: &Progress) {
        let Progress { depth, nodes, elapsed, lines, .. } = progress;
        let (time, speed) =
            (elapsed.as_millis(), (*nodes as f64 / elapsed.as_secs_f64().max(1e-3)) as u64);
        for (number, line) in (1..).zip(lines) {
            let score = match moves_to_mate(line.score) {
                Some(moves) => format!("mate {moves}"),
                None => format!("cp {}", line.score),
            };
            let moves = Protocol::Uci.write_line(&seat.game, &line.moves).join(" ");
            seat.say(format!(
                "info depth {depth} multipv {number} score {score} nodes {nodes} nps {speed} time {time} pv {moves}"
            ));
        }
    }

    fn conclude(&mut self, seat: &mut Seat, choice: Option<Choice>) {
        if let Some(order) = &mut self.order {
            order.found = choice;
            if !order.is_open_ended {
                self.answer(seat);
            }
        }
    }

    fn wind_up(&mut self, seat: &mut Seat) {
        while self.order.as_ref().is_some_and(|order| order.is_open_ended) {
            self.answer(seat);
        }
    }
}

impl Uci {
    fn set_option(&mut self, seat: &mut Seat, text: &str) {
        let text = text.strip_prefix("name ").unwrap_or(text);
        let (name, value) = text.split_once(" value ").unwrap_or((text, ""));
        match name.to_lowercase().as_str() {
            "uci_variant" => self.variant = Some(value.to_owned()),
            "uci_chess960" => self.is_chess960 = value.eq_ignore_ascii_case("true"),
            _ => return seat.settings.set(name, value),
        }
        let chosen = seat.choose_game(match self.variant.as_deref().unwrap_or(USUAL_GAME) {
            USUAL_GAME if self.is_chess960 => SHUFFLED_GAME,
            name => name,
        });
        (self.is_variant_bad, self.is_position_bad) = (complain(seat, chosen), false);
        self.position.clear();
    }

    fn place(&mut self, seat: &mut Seat, text: &str) -> Result<(), String> {
        let words = text.split(' ').map(str::to_owned).collect_vec();
        let start = words.iter().position(|word| word == "moves").unwrap_or(words.len());
        let before = std::mem::take(&mut self.position);
        let goes_on = before.len() > start && words.starts_with(&before);
        if !goes_on {
            match first_word(&words[..start].join(" ")) {
                ("startpos", "") => seat.set_position(None)?,
                ("fen", fen) => seat.set_position(Some(fen))?,
                _ => return Err("`position` takes `startpos`, or `fen` and a FEN".into()),
            }
        }
        for name in words.iter().skip(if goes_on { before.len() } else { start + 1 }) {
            let mv =
                Protocol::Uci.read_move(&seat.game, name).map_err(|error| error.to_string())?;
            seat.game.play(mv);
        }
        self.position = words;
        Ok(())
    }

    fn go(&mut self, seat: &mut Seat, text: &str) {
        let words = text.split(' ').collect_vec();
        let limits = limits(&words, seat.game.position().side_to_move());
        let is_open_ended = limits.infinite || words.contains(&"ponder");
        let named = words.iter().skip_while(|&&word| word != "searchmoves").skip(1);
        let among =
            named.map_while(|name| Protocol::Uci.read_move(&seat.game, name).ok()).collect_vec();
        self.order = Some(Order { limits, is_open_ended, among: among.clone(), found: None });
        if self.is_variant_bad || self.is_position_bad {
            self.conclude(seat, None);
        } else {
            seat.think(Limits { infinite: is_open_ended, ..limits }, &among);
        }
    }

    /// Ends the search with `bestmove`, and goes on to the commands that waited for that.
    fn answer(&mut self, seat: &mut Seat) {
        let Some(Order { found, .. }) = self.order.take() else { return };
        let line = seat
            .halt()
            .or(found)
            .map(|choice| [choice.mv].into_iter().chain(choice.line.get(1).copied()).collect_vec());
        match &Protocol::Uci.write_line(&seat.game, &line.unwrap_or_default())[..] {
            [] => seat.say("bestmove 0000"),
            [best] => seat.say(format!("bestmove {best}")),
            [best, reply, ..] => seat.say(format!("bestmove {best} ponder {reply}")),
        }
        for line in std::mem::take(&mut self.waiting) {
            self.obey(seat, &line);
        }
    }
}

/// A `go` that sets no limit is infinite. Every side after the first has Black's clock.
fn limits(words: &[&str], side: Side) -> Limits {
    let number = |key: &str| {
        let (_, value) = words.iter().tuple_windows().find(|&(word, _)| *word == key)?;
        value.parse::<i64>().ok().map(|number| number.clamp(0, u32::MAX.into()) as u32)
    };
    let time = |key: &str| number(key).map(|count| Duration::from_millis(count.into()));
    let [left, increment] = if side == Side::FIRST { ["wtime", "winc"] } else { ["btime", "binc"] };
    let limits = Limits {
        time: time("movetime"),
        clock: time(left).or(time("byoyomi").and(Some(Duration::ZERO))).map(|remaining| Clock {
            remaining,
            increment: time(increment).unwrap_or_default(),
            byoyomi: time("byoyomi").unwrap_or_default(),
            moves_to_go: number("movestogo").filter(|&moves| moves > 0),
        }),
        depth: number("depth").or(number("mate").map(|moves| moves.saturating_mul(2))),
        nodes: number("nodes").map(u64::from),
        ..Limits::default()
    };
    Limits { infinite: limits == Limits::default() || words.contains(&"infinite"), ..limits }
}

fn introduce(seat: &mut Seat) {
    let spin = |name: &str, default: usize, most: usize| {
        format!("option name {name} type spin default {default} min 1 max {most}")
    };
    let (levels, games) = (Level::HIGHEST.get().into(), game_names().join(" var "));
    for line in [
        format!("id name {NAME}"),
        "id author the rankfile project".into(),
        spin("Hash", Engine::DEFAULT_HASH_MEGABYTES, Engine::MAX_HASH_MEGABYTES),
        spin("Threads", 1, Engine::MAX_THREADS),
        spin("MultiPV", 1, MAX_LINES),
        spin("Level", levels, levels),
        "option name Ponder type check default false".into(),
        "option name UCI_Chess960 type check default false".into(),
        format!("option name UCI_Variant type combo default {USUAL_GAME} var {games}"),
        "uciok".into(),
    ] {
        seat.say(line);
    }
}

/// Says what went wrong, and whether anything did.
fn complain(seat: &mut Seat, outcome: Result<(), String>) -> bool {
    outcome.inspect_err(|error| seat.say(format!("info string {error}"))).is_err()
}
