//! UCI and XBoard, both ways, with no process and no long search.

use std::collections::VecDeque;
use std::io::Cursor;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rankfile::internal::opponent::Clock;
use rankfile::internal::protocol::{self, Channel, Engine, Protocol};
use rankfile::internal::session::{Contestant, Forfeit, Turn};

use super::games;

/// How many commands are given.
const LINES: usize = 30;

/// Commands to our engine. Whatever they are, it still answers after them. Each search ends at once,
/// as the command that stops it is already waiting.
pub fn commands(text: &str) {
    let is_harmless = |line: &&str| {
        let line = line.to_lowercase();
        let names_a_path = line.contains("variant") && line.contains(['/', '\\', '.']);
        let is_costly = ["hash", "memory", "threads", "cores"].iter().any(|it| line.contains(it));
        !names_a_path && !is_costly && !line.contains("quit")
    };
    let (first, last, answer) = match text.starts_with("uci") {
        true => ("uci\nsetoption name Hash value 1", "stop\n".repeat(LINES) + "uci", "uciok"),
        false => ("xboard\nmemory 1", "force\nprotover 2".into(), "feature done=1"),
    };
    let lines = text.lines().filter(is_harmless).take(LINES).join("\n");
    let (script, mut out) = (format!("{first}\n{lines}\n{last}\nquit\n"), Vec::new());

    protocol::serve(Cursor::new(script), &mut out, Some(1), None).unwrap();
    assert_eq!(String::from_utf8(out).unwrap().lines().last(), Some(answer));
}

/// An engine that says these lines, whatever it is asked, and then crashes.
struct Transcript(VecDeque<String>);

impl Channel for Transcript {
    fn send(&self, command: &str) {
        assert!(!command.contains('\n'), "{command:?} is more than one command");
    }

    fn listen(&mut self, _: Instant) -> Result<Option<String>, Forfeit> {
        self.0.pop_front().map(Some).ok_or(Forfeit::Crash("it has no more to say".into()))
    }
}

/// What another engine says, after a line that names the game. Only legal moves come of it.
pub fn replies(text: &str) {
    let (mut game, text) = games::named_in(text);
    let protocol = if text.contains("uciok") { Protocol::Uci } else { Protocol::Xboard };
    let lines: VecDeque<String> = text.lines().map(|line| line.trim().to_owned()).collect();
    let options = text.contains("Hash").then(|| ("Hash".to_owned(), "1".to_owned()));
    let connect = move || Ok(Box::new(Transcript(lines.clone())) as Box<dyn Channel>);
    let Ok(mut engine) = Engine::over(protocol, "fuzzed", options.as_slice(), connect) else {
        return;
    };
    let (start, stop, mut moves) = (game.position().setup(), AtomicBool::new(false), Vec::new());
    let clocks = [Some(Clock { remaining: Duration::from_secs(600), ..Clock::default() }), None];
    let margin = Duration::ZERO;
    while moves.len() < 8 && game.rules().is_duel() {
        let turn = Turn {
            game: &game,
            start: &start,
            moves: &moves,
            clocks: &clocks,
            margin,
            stop: &stop,
        };
        let Ok(reply) = engine.reply(&turn) else { return };
        moves.push(game.describe_if_legal(reply.mv).expect("only a legal move is taken").name);
        game.play(reply.mv);
    }
}
