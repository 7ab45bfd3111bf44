//! Driving an engine that speaks UCI, or its dialect USI.

use std::time::Duration;

use itertools::Itertools;

use super::channel::PATIENCE;
use super::{Channel, Driver, Heard, Known, Pace, check_conveyed, no_such_option};
use crate::board::Side;
use crate::notation::{usi, write_fen};
use crate::opponent::{Clock, score_of_mate};
use crate::protocol::Protocol;
use crate::protocol::dialect::{first_word, score_of_centipawns};
use crate::rules::Outcome;
use crate::session::{Forfeit, Turn};
use crate::variant::Variant;
use crate::variant::other_names::{self, SHUFFLED_GAME, USUAL_GAME};

const VARIANT: [&str; 2] = ["UCI_Variant", "USI_Variant"];
const CHESS960: &str = "UCI_Chess960";
/// The options that every USI engine takes, whether it lists them or not, with UCI's names for them.
const USI_OPTIONS: [[&str; 2]; 2] = [["USI_Hash", "Hash"], ["USI_Ponder", "Ponder"]];
/// How long a USI engine has to start and to get ready. Many then read hundreds of megabytes.
const USI_PATIENCE: Duration = Duration::from_secs(60);
/// What `score mate +` is taken for, which does not say how far off the mate is.
const DISTANT_MATE: i32 = 99;

pub struct Uci {
    protocol: Protocol,
    name: Option<String>,
    options: Vec<String>,
    variants: Vec<String>,
    game: Option<Known>,
}

impl Uci {
    pub fn greet(protocol: Protocol, channel: &mut dyn Channel) -> Result<Uci, Forfeit> {
        let (variants, greeting) = (vec![protocol.usual_game().to_owned()], protocol.greeting());
        let mut uci = Uci { protocol, name: None, options: Vec::new(), variants, game: None };
        let patience = if uci.is_usi() { USI_PATIENCE } else { PATIENCE };
        for line in channel.ask_within(patience, greeting, &format!("{greeting}ok"))? {
            let line = line.split_whitespace().join(" ");
            if let Some(name) = line.strip_prefix("id name ") {
                uci.name = Some(name.to_owned());
            }
            let option =
                line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "));
            if let Some((name, details)) = option {
                uci.options.push(name.to_owned());
                if VARIANT.contains(&name) {
                    uci.variants.extend(details.split(" var ").skip(1).map(String::from));
                } else if name == CHESS960 {
                    uci.variants.push(SHUFFLED_GAME.to_owned());
                }
            }
        }
        if uci.is_usi() {
            uci.set_if_offered(channel, "USI_Ponder", "false");
        }
        Ok(uci)
    }

    fn is_usi(&self) -> bool {
        self.protocol == Protocol::Usi
    }

    /// The engine's own name for an option.
    fn option(&self, name: &str) -> Option<&str> {
        let listed = |name: &str| {
            self.options.iter().map(String::as_str).find(|option| option.eq_ignore_ascii_case(name))
        };
        listed(name).or_else(|| {
            let is_named = |names: &[&str; 2]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
            let names = USI_OPTIONS.into_iter().find(is_named).filter(|_| self.is_usi())?;
            names.into_iter().find_map(listed).or(Some(names[0]))
        })
    }

    fn set_if_offered(&self, channel: &dyn Channel, name: &str, value: &str) {
        let _ = self.set_option(channel, name, value);
    }

    fn position(&self, turn: &Turn) -> Result<String, Forfeit> {
        let rules = turn.game.rules();
        let start = match self.game.as_ref().is_none_or(|game| game.needs_start(turn)) {
            false => "startpos".into(),
            true if self.is_usi() => {
                check_conveyed(turn, 0, "SFEN")?;
                format!("sfen {}", usi::write_sfen(rules, turn.start))
            }
            true => format!("fen {}", write_fen(rules, turn.start)),
        };
        let write = |name: &String| match self.is_usi() {
            true => usi::from_coordinates(rules, name),
            false => name.clone(),
        };
        Ok(match turn.moves {
            [] => format!("position {start}"),
            moves => format!("position {start} moves {}", moves.iter().map(write).join(" ")),
        })
    }

    /// The score in an `info` line, if it is that of the best move. USI counts a mate in plies.
    fn score(&self, info: &str) -> Option<i32> {
        let words = || info.split_whitespace().take_while(|&word| word != "string");
        if words().tuple_windows().any(|(key, value)| key == "multipv" && value != "1") {
            return None;
        }
        let moves = |length: i32| if self.is_usi() { length / 2 + length % 2 } else { length };
        words().tuple_windows().find_map(|words| match words {
            ("score", "cp", number) => number.parse().ok().map(score_of_centipawns),
            ("score", "mate", "+") => Some(score_of_mate(DISTANT_MATE)),
            ("score", "mate", "-") => Some(score_of_mate(-DISTANT_MATE)),
            ("score", "mate", number) => number.parse().ok().map(moves).map(score_of_mate),
            _ => None,
        })
    }
}

impl Driver for Uci {
    fn name(&self) -> Option<String> {
        self.name.clone()
    }

    fn set_option(&self, channel: &dyn Channel, name: &str, value: &str) -> Result<(), Forfeit> {
        let unknown = || no_such_option(name, self.options.iter().map(String::as_str));
        let name = self.option(name).ok_or_else(unknown)?;
        channel.send(&match value {
            "" => format!("setoption name {name}"),
            _ => format!("setoption name {name} value {value}"),
        });
        Ok(())
    }

    /// Chess960 is no variant in UCI, but chess with a switch.
    fn begin(&mut self, channel: &mut dyn Channel, variant: &Variant) -> Result<(), Forfeit> {
        let game = Known::among(&self.variants, variant)?;
        let is_chess = other_names::in_protocols(&game.name)[0] == SHUFFLED_GAME;
        let name = if is_chess { USUAL_GAME } else { other_names::in_protocols(&game.name)[0] };
        let is_shuffled = variant.rules.castling.shuffled.to_string();
        VARIANT.iter().for_each(|option| self.set_if_offered(channel, option, name));
        self.set_if_offered(channel, CHESS960, &is_shuffled);
        self.game = Some(game);
        // A USI engine sets itself up at `isready`, and must have done so before a game begins.
        if self.is_usi() {
            let has_impasse = !variant.rules.endings.claims.is_empty();
            let rule = if has_impasse { "CSARule27" } else { "NoEnteringKing" };
            self.set_if_offered(channel, "EnteringKingRule", rule);
            channel.ask_within(USI_PATIENCE, "isready", "readyok")?;
            channel.send("usinewgame");
            return Ok(());
        }
        channel.send("ucinewgame");
        channel.ask("isready", "readyok").map(drop)
    }

    fn go(&mut self, channel: &mut dyn Channel, turn: &Turn, pace: Pace) -> Result<(), Forfeit> {
        channel.send(&self.position(turn)?);
        channel.send(&match pace {
            Pace::Fixed(time) if self.is_usi() => {
                format!("go btime 0 wtime 0 byoyomi {}", time.as_millis())
            }
            Pace::Fixed(time) => format!("go movetime {}", time.as_millis().max(1)),
            Pace::Clocks { own, other } => {
                let is_first = turn.game.position().side_to_move() == Side::FIRST;
                let clocks = if is_first { [own, other] } else { [other, own] };
                if self.is_usi() {
                    usi_clocks(clocks, own.byoyomi)
                } else {
                    uci_clocks(clocks, own)
                }
            }
        });
        Ok(())
    }

    fn hurry(&self) -> &'static str {
        "stop"
    }

    fn hear(&mut self, _: &dyn Channel, _: &Turn, line: &str) -> Heard {
        match first_word(line) {
            ("bestmove", rest) => match first_word(rest).0 {
                "resign" => Heard::Forfeit(Forfeit::Resignation),
                "win" => Heard::Forfeit(Forfeit::IllegalMove(
                    "it declared a win that this game's rules do not give it".into(),
                )),
                text => Heard::Move(text.to_owned()),
            },
            ("info", rest) => self.score(rest).map_or(Heard::Nothing, Heard::Score),
            _ => Heard::Nothing,
        }
    }

    fn variation<'a>(&self, line: &'a str) -> (u32, Vec<&'a str>) {
        let after = |key| line.split_whitespace().skip_while(move |&word| word != key).skip(1);
        (after("depth").next().and_then(|it| it.parse().ok()).unwrap_or(0), after("pv").collect())
    }

    fn finish(&mut self, channel: &dyn Channel, outcome: &Outcome, own: Side) {
        if self.is_usi() {
            channel.send(match outcome.winner {
                Some(winner) if winner == own => "gameover win",
                Some(_) => "gameover lose",
                None => "gameover draw",
            });
        }
    }
}

fn uci_clocks(clocks: [Clock; 2], own: Clock) -> String {
    let [wtime, btime] = clocks.map(|clock| clock.remaining.as_millis().max(1));
    let [winc, binc] = clocks.map(|clock| clock.increment.as_millis());
    let moves = own.moves_to_go.map(|moves| format!(" movestogo {moves}")).unwrap_or_default();
    format!("go wtime {wtime} btime {btime} winc {winc} binc {binc}{moves}")
}

/// USI gives byoyomi or increments, never both. An engine may spend its increment on this very move,
/// so that much is taken off its time.
fn usi_clocks(clocks: [Clock; 2], byoyomi: Duration) -> String {
    let times = clocks.map(|clock| clock.remaining.as_millis());
    let [binc, winc] = clocks.map(|clock| clock.increment.min(clock.remaining).as_millis());
    match byoyomi.as_millis() {
        0 if binc + winc > 0 => {
            format!(
                "go btime {} wtime {} binc {binc} winc {winc}",
                times[0] - binc,
                times[1] - winc
            )
        }
        byoyomi => format!("go btime {} wtime {} byoyomi {byoyomi}", times[0], times[1]),
    }
}
