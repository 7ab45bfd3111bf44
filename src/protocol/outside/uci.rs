//! Driving an engine that speaks UCI.

use itertools::Itertools;

use super::{Channel, Driver, Heard, Known, Pace, no_such_option};
use crate::board::Side;
use crate::notation::write_fen;
use crate::opponent::score_of_mate;
use crate::protocol::dialect::{first_word, score_of_centipawns};
use crate::session::{Forfeit, Turn};
use crate::variant::Variant;
use crate::variant::other_names::{self, SHUFFLED_GAME, USUAL_GAME};

const VARIANT: &str = "UCI_Variant";
const CHESS960: &str = "UCI_Chess960";

pub struct Uci {
    name: Option<String>,
    options: Vec<String>,
    variants: Vec<String>,
    game: Option<Known>,
}

impl Uci {
    pub fn greet(channel: &mut dyn Channel) -> Result<Uci, Forfeit> {
        let variants = vec![USUAL_GAME.to_owned()];
        let mut uci = Uci { name: None, options: Vec::new(), variants, game: None };
        for line in channel.ask("uci", "uciok")? {
            let line = line.split_whitespace().join(" ");
            if let Some(name) = line.strip_prefix("id name ") {
                uci.name = Some(name.to_owned());
            }
            let option =
                line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "));
            if let Some((name, details)) = option {
                uci.options.push(name.to_owned());
                match name {
                    VARIANT => {
                        uci.variants.extend(details.split(" var ").skip(1).map(String::from))
                    }
                    CHESS960 => uci.variants.push(SHUFFLED_GAME.to_owned()),
                    _ => {}
                }
            }
        }
        Ok(uci)
    }

    fn option(&self, name: &str) -> Option<&String> {
        self.options.iter().find(|option| option.eq_ignore_ascii_case(name))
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
        for (option, value) in [(VARIANT, name), (CHESS960, &is_shuffled)] {
            if self.option(option).is_some() {
                self.set_option(channel, option, value)?;
            }
        }
        self.game = Some(game);
        channel.send("ucinewgame");
        channel.ask("isready", "readyok").map(drop)
    }

    fn go(&mut self, channel: &mut dyn Channel, turn: &Turn, pace: Pace) -> Result<(), Forfeit> {
        let start = match self.game.as_ref().is_none_or(|game| game.needs_start(turn)) {
            true => format!("fen {}", write_fen(turn.game.rules(), turn.start)),
            false => "startpos".into(),
        };
        channel.send(&match turn.moves {
            [] => format!("position {start}"),
            moves => format!("position {start} moves {}", moves.join(" ")),
        });
        channel.send(&match pace {
            Pace::Fixed(time) => format!("go movetime {}", time.as_millis().max(1)),
            Pace::Clocks { own, other } => {
                let is_first = turn.game.position().side_to_move() == Side::FIRST;
                let [white, black] = if is_first { [own, other] } else { [other, own] };
                let [wtime, btime] = [white, black].map(|clock| clock.remaining.as_millis().max(1));
                let [winc, binc] = [white, black].map(|clock| clock.increment.as_millis());
                let moves = own.moves_to_go.map(|moves| format!(" movestogo {moves}"));
                let moves = moves.unwrap_or_default();
                format!("go wtime {wtime} btime {btime} winc {winc} binc {binc}{moves}")
            }
        });
        Ok(())
    }

    fn hurry(&self) -> &'static str {
        "stop"
    }

    fn hear(&mut self, _: &dyn Channel, _: &Turn, line: &str) -> Heard {
        match first_word(line) {
            ("bestmove", "resign") => Heard::Forfeit(Forfeit::Resignation),
            ("bestmove", rest) => Heard::Move(first_word(rest).0.to_owned()),
            ("info", rest) => score(rest).map_or(Heard::Nothing, Heard::Score),
            _ => Heard::Nothing,
        }
    }
}

/// The score in an `info` line, if it is that of the best move.
fn score(info: &str) -> Option<i32> {
    let words = || info.split_whitespace().take_while(|&word| word != "string");
    if words().tuple_windows().any(|(key, value)| key == "multipv" && value != "1") {
        return None;
    }
    words().tuple_windows().find_map(|words| match words {
        ("score", "cp", number) => number.parse().ok().map(score_of_centipawns),
        ("score", "mate", number) => number.parse().ok().map(score_of_mate),
        _ => None,
    })
}
