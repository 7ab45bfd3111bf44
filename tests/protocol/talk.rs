//! A conversation with `rankfile engine`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

pub const RANKFILE: &str = env!("CARGO_BIN_EXE_rankfile");

pub struct Talk {
    child: Child,
    lines: Receiver<String>,
    _games: TempDir,
}

impl Talk {
    pub fn start() -> Talk {
        let games = tempfile::tempdir().unwrap();
        let mut command = Command::new(RANKFILE);
        command.arg("engine").env("RANKFILE_GAMES", games.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (heard, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|l| heard.send(l.unwrap()))
        });
        Talk { child, lines, _games: games }
    }

    /// Sends some commands, divided by `|`.
    pub fn send(&mut self, commands: impl AsRef<[u8]>) {
        let bytes = commands.as_ref().iter().map(|&byte| if byte == b'|' { b'\n' } else { byte });
        let bytes: Vec<u8> = bytes.chain([b'\n']).collect();
        self.child.stdin.as_mut().unwrap().write_all(&bytes).unwrap();
    }

    /// Sends commands, and returns all that is said up to a line that begins with `answer`.
    #[track_caller]
    pub fn ask(&mut self, commands: impl AsRef<[u8]>, answer: &str) -> String {
        self.send(commands);
        let mut said = String::new();
        while let Ok(line) = self.lines.recv_timeout(Duration::from_secs(120)) {
            said += &line;
            if line.starts_with(answer) {
                return said;
            }
            said += "\n";
        }
        panic!("no `{answer}` in:\n{said}");
    }

    /// Closes its input, and returns all else that it says before it ends.
    pub fn hang_up(mut self) -> String {
        drop(self.child.stdin.take());
        assert!(self.child.wait().unwrap().success());
        self.lines.iter().collect::<Vec<_>>().join("\n")
    }
}

impl Drop for Talk {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}
