//! An engine's process. Nothing that it does can block us, and nothing that it starts outlives it.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::arena::Forfeit;
use crate::protocol::dialect::lines;

/// How long an engine may take over anything but a move.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// How long it has to end of its own accord.
const FAREWELL: Duration = Duration::from_millis(300);
/// An engine that is this many lines ahead of us has to wait.
const BACKLOG: usize = 256;

pub struct Process {
    child: Child,
    commands: Sender<String>,
    answers: Receiver<String>,
    /// The last line on its standard error.
    complaint: Arc<Mutex<String>>,
    _sexton: Sexton,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let sexton = Sexton::attend(&mut command)?;
        let mut child = command.spawn()?;
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped");
        };
        let (commands, to_write) = mpsc::channel::<String>();
        let (read, answers) = mpsc::sync_channel(BACKLOG);
        let complaint = Arc::<Mutex<String>>::default();
        let latest = Arc::clone(&complaint);
        thread::spawn(move || {
            to_write.iter().try_for_each(|line| input.write_all(line.as_bytes()))
        });
        thread::spawn(move || lines(output).try_for_each(|line| read.send(line)));
        thread::spawn(move || {
            for line in lines(errors).filter(|line| !line.is_empty()) {
                latest.lock().iter_mut().for_each(|latest| latest.clone_from(&line));
            }
        });
        Ok(Process { child, commands, answers, complaint, _sexton: sexton })
    }

    /// If the engine has gone, that is found when it is next listened to.
    pub fn send(&self, command: impl Into<String>) {
        let _ = self.commands.send(command.into() + "\n");
    }

    /// Its next line, unless the deadline comes first.
    pub fn listen(&mut self, deadline: Instant) -> Result<Option<String>, Forfeit> {
        let Some(time) = deadline.checked_duration_since(Instant::now()) else { return Ok(None) };
        match self.answers.recv_timeout(time) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) if matches!(self.child.try_wait(), Ok(None)) => Ok(None),
            Err(_) => Err(self.crash()),
        }
    }

    /// Sends a command, and returns the lines that come before its `answer`.
    pub fn ask(&mut self, command: &str, answer: &str) -> Result<Vec<String>, Forfeit> {
        const MOST_KEPT: usize = 1_000;
        let (deadline, mut before) = (Instant::now() + PATIENCE, Vec::new());
        self.send(command);
        while let Some(line) = self.listen(deadline)? {
            if line == answer {
                return Ok(before);
            }
            if before.len() < MOST_KEPT {
                before.push(line);
            }
        }
        Err(Forfeit::Silence(format!("`{command}`")))
    }

    fn crash(&mut self) -> Forfeit {
        let how = self.await_exit().unwrap_or("it closed its output".into());
        // Its last words come by another pipe, and may be a moment behind.
        thread::sleep(Duration::from_millis(20));
        let complaint = self.complaint.lock().map(|line| line.clone()).unwrap_or_default();
        Forfeit::Crash(if complaint.is_empty() { how } else { format!("{how}; {complaint:.200}") })
    }

    /// How it ended, if it does so soon.
    fn await_exit(&mut self) -> Option<String> {
        let deadline = Instant::now() + FAREWELL;
        while Instant::now() < deadline {
            if let Some(status) = self.child.try_wait().ok()? {
                return Some(status.to_string());
            }
            thread::sleep(Duration::from_millis(2));
        }
        None
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.await_exit();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A shell that leads the engine's process group, and ends the whole group when its input closes.
/// That happens however this program ends, and reaches the children of a script too.
struct Sexton(Option<Child>);

impl Sexton {
    #[cfg(unix)]
    fn attend(engine: &mut Command) -> io::Result<Sexton> {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
        let shell =
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        engine.process_group(shell.id() as i32);
        Ok(Sexton(Some(shell)))
    }

    #[cfg(not(unix))]
    fn attend(_: &mut Command) -> io::Result<Sexton> {
        Ok(Sexton(None))
    }
}

impl Drop for Sexton {
    /// Waiting closes its input first.
    fn drop(&mut self) {
        let _ = self.0.as_mut().map(Child::wait);
    }
}
