//! The monkey's mouse and keyboard, and the window that they work on.
//!
//! Before an event it waits for the window to deal with the last, and cancels any file chooser that
//! has opened. So it never names a file to be written, read or run as an engine. Only in a flurry,
//! whose events can open no chooser, does it not wait.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::window::screen::{Screen, wait_for};

/// How long an event waits for threads that may be thinking. For the window's own it waits a minute.
const GRACE: Duration = Duration::from_millis(40);
const PATIENCE: Duration = Duration::from_secs(60);

/// How many of the last events a failure shows.
const REMEMBERED: usize = 60;

pub struct Hands<'a> {
    screen: &'a Screen,
    window: Child,
    window_id: String,
    xdotool: Xdotool,
    pub events: usize,
    latest: VecDeque<String>,
    pub is_in_a_flurry: bool,
}

impl<'a> Hands<'a> {
    pub fn open(screen: &'a Screen) -> Hands<'a> {
        let (window, xdotool) = (start_window(screen), Xdotool::start(screen));
        let (window_id, latest) = Default::default();
        let mut hands =
            Hands { screen, window, window_id, xdotool, events: 0, latest, is_in_a_flurry: false };
        hands.find_window();
        hands
    }

    pub fn click(&mut self, (x, y): (i32, i32), button: u8) {
        self.send(format!("mousemove {x} {y} click --delay 0 {button}"));
    }

    pub fn drag(&mut self, (x, y): (i32, i32), (to_x, to_y): (i32, i32), button: u8) {
        let there = format!("mousemove {to_x} {to_y}");
        self.send(format!("mousemove {x} {y} mousedown {button} {there} mouseup {button}"));
    }

    pub fn key(&mut self, keys: &str) {
        self.send(format!("key --delay 0 {keys}"));
    }

    pub fn type_text(&mut self, text: &str) {
        self.key(&text.chars().map(|letter| format!("U{:04X}", u32::from(letter))).join(" "));
    }

    pub fn resize(&mut self, width: i32, height: i32) {
        self.send(format!("windowsize %window {width} {height}"));
    }

    fn send(&mut self, event: String) {
        let command = event.replace("%window", &self.window_id);
        if self.is_in_a_flurry {
            self.xdotool.tell(&command);
        } else {
            self.get_ready();
            self.ask(&command);
        }
        self.events += 1;
        self.latest.push_back(event);
        self.latest.drain(..self.latest.len().saturating_sub(REMEMBERED));
    }

    /// Waits until the window is at rest with no dialog over it, opening it again if it has quit.
    pub fn get_ready(&mut self) {
        // The answer comes once the events of a flurry have all been sent.
        self.ask("sleep 0");
        let deadline = Instant::now() + PATIENCE;
        loop {
            self.wait_for_rest();
            self.expect_no_panic();
            if let Some(status) = self.window.try_wait().unwrap() {
                assert!(status.success(), "the window ended with {status}");
                self.window = start_window(self.screen);
                self.find_window();
            }
            // Menus and tips have no titles.
            match self.ask("search --onlyvisible --name .").map(|titled| titled.len()) {
                Some(1) => return,
                Some(2..) => {
                    self.ask("key Escape");
                    self.wait_for_rest();
                    self.ask(&format!("windowfocus {}", self.window_id));
                }
                _ => sleep(Duration::from_millis(5)),
            }
            assert!(Instant::now() < deadline, "the window is gone, or a dialog will not close");
        }
    }

    /// The root and the window itself are the only X windows otherwise.
    pub fn sees_a_menu(&mut self) -> bool {
        self.ask("search --onlyvisible --name ^").is_none_or(|windows| windows.len() > 2)
    }

    pub fn expect_no_panic(&self) {
        let errors = fs::read_to_string(self.screen.path("errors")).unwrap();
        assert!(!errors.contains("panicked"), "{errors}");
    }

    fn wait_for_rest(&self) {
        let (began, process) = (Instant::now(), self.window.id());
        let is_busy = |stat: String| stat.contains(") R ") || stat.contains(") D ");
        loop {
            let own = fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(is_busy);
            let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
            let mut stats = threads.flat_map(|it| fs::read_to_string(it?.path().join("stat")));
            if !own && (began.elapsed() > GRACE || !stats.any(is_busy)) {
                return;
            }
            assert!(began.elapsed() < PATIENCE, "the window's thread is stuck");
            sleep(Duration::from_millis(8));
        }
    }

    fn find_window(&mut self) {
        let search = || self.ask("search --onlyvisible --name rankfile$").unwrap_or_default().pop();
        self.window_id = wait_for(search, Option::is_some).unwrap();
        self.ask(&format!("windowfocus {}", self.window_id));
    }

    /// None if `xdotool` has given up, as it does when a search finds nothing.
    fn ask(&mut self, command: &str) -> Option<Vec<String>> {
        let answer = self.xdotool.ask(command);
        if answer.is_none() {
            self.xdotool = Xdotool::start(self.screen);
        }
        answer
    }
}

impl Drop for Hands<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!(
                "After {} events, ending with:\n{}",
                self.events,
                self.latest.iter().join("\n")
            );
        }
        self.window.kill().and_then(|()| self.window.wait()).ok();
    }
}

fn start_window(screen: &Screen) -> Child {
    fs::remove_file(screen.path("controls.csv")).ok();
    let mut command = screen.rankfile();
    command.env("DISPLAY", &screen.display).env("FLTK_SCALING_FACTOR", "1");
    command.env("XDG_DATA_HOME", screen.path("data")).env("RUST_BACKTRACE", "1");
    command.env("RANKFILE_LAYOUT", screen.path("cells.csv"));
    command.env("RANKFILE_CONTROLS", screen.path("controls.csv"));
    let window = command.stderr(File::create(screen.path("errors")).unwrap()).spawn().unwrap();
    screen.find("page:");
    window
}

/// One `xdotool` that reads its commands as they come, since starting one costs more than a click.
struct Xdotool {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Xdotool {
    fn start(screen: &Screen) -> Xdotool {
        let mut command = screen.robot();
        command.arg("-").stderr(Stdio::null());
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Xdotool { output: BufReader::new(process.stdout.take().unwrap()), process }
    }

    fn tell(&mut self, command: &str) -> Option<()> {
        self.process.stdin.as_ref()?.write_all(format!("{command}\n").as_bytes()).ok()
    }

    /// The lines that a command prints. Asking for the screen's size marks their end.
    fn ask(&mut self, command: &str) -> Option<Vec<String>> {
        self.tell(&format!("{command}\ngetdisplaygeometry"))?;
        let mut answer = Vec::new();
        loop {
            match (&mut self.output).lines().next()?.ok()? {
                size if size.contains(' ') => return Some(answer),
                line => answer.push(line),
            }
        }
    }
}

impl Drop for Xdotool {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
