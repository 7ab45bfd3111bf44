//! A window on an X server of its own, with no window manager, and the means to drive it.

use std::fmt::Debug;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tempfile::TempDir;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Arguments of `rankfile new` that give both sides to people.
pub const TWO_PEOPLE: [&str; 4] = ["--white", "Player", "--black", "Player"];

/// A name, and x, y, width and height in screen pixels.
pub type Place = (String, i32, i32, i32, i32);

/// A child process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub struct Screen {
    window: Option<Process>,
    server: Process,
    pub display: String,
    scale: i32,
    folder: TempDir,
    db: PathBuf,
}

impl Screen {
    /// A screen of 1024 by 768 units, each `scale` pixels wide, with nothing on it yet.
    pub fn blank(scale: i32) -> Screen {
        let size = format!("{}x{}x24", 1024 * scale, 768 * scale);
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nocursor",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                &size,
            ])
            .arg("-fbdir")
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("these tests need Xvfb");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        Screen {
            db: folder.path().join("games.db"),
            window: None,
            server: Process(server),
            display,
            scale,
            folder,
        }
    }

    /// The window as a new user first sees it.
    pub fn first_run() -> Screen {
        let mut screen = Screen::blank(1);
        screen.open();
        screen
    }

    /// The window on a game started with these arguments of `rankfile new`.
    pub fn with_game(arguments: &[&str]) -> Screen {
        let mut screen = Screen::blank(1);
        screen.command(&[&["new"], arguments].concat());
        screen.open();
        screen
    }

    /// The window on a game between two people, from a FEN unless that is empty.
    pub fn two_people(game: &str, fen: &str) -> Screen {
        let start: &[&str] = if fen.is_empty() { &[] } else { &["--fen", fen] };
        Screen::with_game(&[&[game], &TWO_PEOPLE[..], start].concat())
    }

    /// Another window on the same file, on a screen of its own.
    pub fn second_window(&self) -> Screen {
        let mut screen = Screen { db: self.db.clone(), ..Screen::blank(1) };
        screen.open();
        screen
    }

    /// Has the window's writes fail beyond so many bytes of a file, as they do on a full disk.
    pub fn limit_file_size(&self, bytes: &str) {
        let window = self.window.as_ref().unwrap().0.id().to_string();
        let mut limit = Command::new("prlimit");
        assert!(
            limit
                .args(["--pid", &window, &format!("--fsize={bytes}:")])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn rankfile(&self) -> Command {
        // A write past a limit on the size of files is to fail, not to end the program.
        let mut command = Command::new("env");
        let program = std::env::var_os("RANKFILE").unwrap_or(env!("CARGO_BIN_EXE_rankfile").into());
        command.arg("--ignore-signal=XFSZ").arg(program);
        // The only sound device is one that a test sets up.
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command.env("PULSE_SERVER", self.path("no-server"));
        command.current_dir(self.folder.path()).env("HOME", self.folder.path());
        command.env("RANKFILE_GAMES", self.path("games"));
        command.env_remove("XDG_CONFIG_HOME").arg("--db").arg(&self.db);
        command
    }

    pub fn command(&self, arguments: &[&str]) {
        let output = self.rankfile().args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    /// Opens the window and points at it, which without a window manager gives it the keyboard.
    pub fn open(&mut self) {
        self.launch();
        self.point_at("headline:");
    }

    pub fn launch(&mut self) {
        for stale in ["cells.csv", "controls.csv"] {
            fs::remove_file(self.path(stale)).ok();
        }
        let mut command = self.rankfile();
        command.env("DISPLAY", &self.display).env("FLTK_SCALING_FACTOR", self.scale.to_string());
        command.env("RANKFILE_LAYOUT", self.path("cells.csv"));
        command.env("RANKFILE_CONTROLS", self.path("controls.csv"));
        command.stderr(fs::File::create(self.path("stderr")).unwrap());
        self.window = Some(Process(command.spawn().unwrap()));
    }

    /// Closes the window, which must end well and have printed nothing.
    pub fn quit(&mut self) {
        self.keys("ctrl+q");
        self.wait_until_closed();
    }

    pub fn wait_until_closed(&mut self) {
        let mut window = self.window.take().unwrap();
        let status = wait_for(|| window.0.try_wait().unwrap(), Option::is_some);
        let complaints = fs::read_to_string(self.path("stderr")).unwrap();
        assert!(status.unwrap().success() && complaints.is_empty(), "{complaints}");
    }

    /// xdotool on this screen. It types accents only in a UTF-8 locale.
    pub fn robot(&self) -> Command {
        let mut command = Command::new("xdotool");
        command.env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8");
        command
    }

    pub fn xdotool(&self, arguments: &[&str]) {
        let status = self.robot().args(arguments).status();
        assert!(status.expect("these tests need xdotool").success());
    }

    /// Presses a key and waits until so many menus are open. Keys that arrive sooner go astray.
    pub fn open_menu(&self, key: &str, depth: usize) {
        self.keys(key);
        // The root, the window and the title of the open menu are X windows too.
        self.wait_for_windows(depth + 3);
    }

    /// Picks an item of a menu by their letters.
    pub fn menu(&self, menu: char, item: char) {
        self.open_menu(&format!("alt+{menu}"), 1);
        self.keys(&item.to_string());
        self.wait_for_windows(2);
    }

    pub fn wait_for_windows(&self, count: usize) {
        let mut search = self.robot();
        search.args(["search", "--onlyvisible", "--name", ""]);
        wait_for(|| search.output().unwrap().stdout.lines().count(), |&seen| seen == count);
    }

    /// Waits for the dialog with this title and gives it the keyboard.
    pub fn focus_dialog(&self, title: &str) {
        let mut search = self.robot();
        search.args(["search", "--onlyvisible", "--name", title, "windowfocus"]);
        wait_for(|| search.status().unwrap(), ExitStatus::success);
    }

    /// With no window manager, the keyboard goes nowhere once a dialog has closed.
    pub fn take_focus_back(&self) {
        self.focus_dialog("rankfile$");
    }

    /// Picks an item of a drop-down list, by the keys that lead to it from the one chosen.
    pub fn choose(&self, list: &str, keys: &str) {
        self.click(list);
        self.wait_for_windows(3);
        self.keys(&format!("{keys} Return"));
        self.wait_for_windows(2);
    }

    pub fn cells(&self) -> Vec<Place> {
        self.places("cells.csv")
    }

    pub fn controls(&self) -> Vec<Place> {
        self.places("controls.csv")
    }

    /// What is on the screen, once the window and the X server have both gone to sleep on it.
    pub fn pixels(&self) -> Vec<u8> {
        let is_asleep = |process: &Process| {
            fs::read_to_string(format!("/proc/{}/stat", process.0.id())).unwrap().contains(") S ")
        };
        let look = || {
            sleep(Duration::from_millis(50));
            self.window.iter().chain([&self.server]).all(is_asleep)
        };
        wait_for(|| [look(), look(), look()], |looks| *looks == [true; 3]);
        fs::read(self.path("Xvfb_screen0")).unwrap()
    }

    fn places(&self, file: &str) -> Vec<Place> {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_path(self.path(file));
        reader.into_iter().flat_map(csv::Reader::into_deserialize).map(Result::unwrap).collect()
    }

    /// Waits for a cell, or for a control whose name begins so: "button:Go on".
    pub fn find(&self, name: &str) -> Place {
        let is_control = name.contains(':');
        let is_it =
            |place: &Place| if is_control { place.0.starts_with(name) } else { place.0 == name };
        let look = || (name, if is_control { self.controls() } else { self.cells() });
        let (_, places) = wait_for(look, |(_, places)| places.iter().any(is_it));
        places.into_iter().find(is_it).unwrap()
    }

    pub fn point_at(&self, name: &str) {
        let (_, x, y, w, h) = self.find(name);
        self.xdotool(&["mousemove", &(x + w / 2).to_string(), &(y + h / 2).to_string()]);
    }

    pub fn click_at(&self, x: i32, y: i32) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "--delay", "0", "1"]);
    }

    pub fn click(&self, name: &str) {
        let (_, x, y, w, h) = self.find(name);
        self.click_at(x + w / 2, y + h / 2);
    }

    /// Clicks squares one after another, without waiting for the window.
    pub fn click_all(&self, squares: &str) {
        squares.split(' ').for_each(|square| self.click(square));
    }

    pub fn drag(&self, from: &str, to: &str) {
        self.drag_with("1", from, to);
    }

    pub fn drag_with(&self, button: &str, from: &str, to: &str) {
        self.point_at(from);
        self.xdotool(&["mousedown", button]);
        self.point_at(to);
        self.xdotool(&["mouseup", button]);
    }

    /// Types a move, or a sign, and Enter.
    pub fn enter(&self, text: &str) {
        self.type_text(text);
        self.keys("Return");
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&["key"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
    }

    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", "--delay", "2", text]);
    }

    /// Another program's connection to the file.
    pub fn connect(&self) -> Connection {
        let connection = Connection::open(&self.db).unwrap();
        connection.busy_timeout(PATIENCE).unwrap();
        connection
    }

    /// The first column of a query's rows, as text with spaces between.
    pub fn query(&self, sql: &str) -> String {
        let joined = format!(
            "WITH answer(value) AS ({sql}) SELECT coalesce(group_concat(value, ' '), '') FROM answer"
        );
        self.connect().query_row(&joined, [], |row| row.get(0)).unwrap()
    }

    #[track_caller]
    pub fn expect(&self, sql: &str, wanted: &str) {
        wait_for(|| self.query(sql), |answer| answer == wanted);
    }

    /// Waits until the current game's log is exactly these moves.
    #[track_caller]
    pub fn expect_log(&self, moves: &str) {
        self.expect("SELECT move FROM move_log JOIN position USING (game_id) ORDER BY ply", moves);
    }

    /// Waits until the line under the board has these words in it.
    #[track_caller]
    pub fn expect_remark(&self, words: &str) {
        let says_it = |place: &Place| place.0.starts_with("remark:") && place.0.contains(words);
        wait_for(|| self.controls(), |controls| controls.iter().any(says_it));
    }
}

/// Looks until what it sees is good, and fails with the last thing seen.
#[track_caller]
pub fn wait_for<T: Debug>(mut look: impl FnMut() -> T, is_good: impl Fn(&T) -> bool) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let seen = look();
        if is_good(&seen) {
            return seen;
        }
        assert!(Instant::now() < deadline, "gave up waiting at {seen:?}");
        sleep(Duration::from_millis(15));
    }
}
