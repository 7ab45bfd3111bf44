//! A reader who tries a page's code blocks in order, with the window open.
//!
//! | A block of | Is |
//! |---|---|
//! | `sql` | given to the stock shell |
//! | `toml` | checked as a game file; a part of one is added to the page's last whole one, or to chess |
//! | an Interactive Diagram or a Zillions game | checked |
//! | anything else | run, line by line, where the lines are commands of ours |
//!
//! What follows `$ command` or `sqlite> statement` must be its output. A line `…` stands for any lines.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use itertools::Itertools;

use super::page::{Block, Page};
use crate::harness::Desk;

const PROGRAM: &str = env!("CARGO_BIN_EXE_rankfile");
const OURS: [&str; 3] = ["rankfile", "scripts/play", "sqlite3"];
/// What may be run with them. Nothing else is: a page may tell how to install things.
const TOOLS: [&str; 6] = ["cat", "echo", "grep", "head", "mkdir", "tail"];

pub struct Reader<'a> {
    desk: &'a Desk,
    /// Some words of each example that cannot be run.
    exceptions: &'a [&'static str],
    /// The last whole game file.
    game: String,
    /// The last command that opened the SQL shell.
    shell: String,
    pub tried: usize,
    pub excepted: Vec<&'static str>,
    pub faults: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn through(page: &Page, desk: &'a Desk, exceptions: &'a [&'static str]) -> Reader<'a> {
        fs::create_dir(desk.path("scripts")).unwrap();
        symlink(PROGRAM, desk.path("scripts/play")).unwrap();
        let mut reader = Reader {
            desk,
            exceptions,
            game: "format = 1\nextend = 'chess'\n".to_owned(),
            shell: "sqlite3 \"$RANKFILE_DB\"".to_owned(),
            tried: 0,
            excepted: Vec::new(),
            faults: Vec::new(),
        };
        page.blocks().iter().for_each(|block| reader.try_block(block));
        reader.faults.iter_mut().for_each(|fault| *fault = format!("{}: {fault}", page.name()));
        reader
    }

    fn try_block(&mut self, Block { language, text, file }: &Block) {
        let is_other_game = text.starts_with("files=") || text.lines().any(|line| line == "(game");
        match language.as_str() {
            "sql" | "toml" if self.is_excepted(text) => {}
            "sql" => self.run("sqlite3 -bail \"$RANKFILE_DB\"", text, &[]),
            "toml" if text.contains("format =") => {
                self.game.clone_from(text);
                self.check(file.as_deref().unwrap_or("example.toml"), text);
            }
            "toml" => self.check("part.toml", &(self.game.clone() + text)),
            _ if is_other_game => self.check("example", text),
            _ => self.try_commands(&text.replace("\\\n", "")),
        }
    }

    fn try_commands(&mut self, text: &str) {
        let is_typed = |line: &&str| line.starts_with("$ ") || line.starts_with("sqlite> ");
        let mut lines = text.lines().peekable();
        while let Some(line) = lines.next() {
            let shown = lines.peeking_take_while(|next| is_typed(&line) && !is_typed(next));
            let shown = shown.collect_vec();
            match line.strip_prefix("sqlite> ") {
                Some(statement) => self.run(&self.shell.clone(), statement, &shown),
                None => self.try_command(line.trim_start_matches("$ ").trim(), &shown),
            }
        }
    }

    fn try_command(&mut self, line: &str, shown: &[&str]) {
        let words = shlex::split(line).unwrap_or_default();
        let commands = words.split(|word| ["|", "&&", "||", ";"].contains(&word.as_str()));
        let programs = commands.filter_map(|words| words.iter().find(|word| !word.contains('=')));
        let others = programs.clone().filter(|name| !OURS.contains(&name.as_str())).collect_vec();
        let is_harmless = others.iter().all(|name| TOOLS.contains(&name.as_str()))
            && !words.iter().any(|word| word.starts_with('/'));
        let has_ours = others.len() < programs.count();
        // One word alone opens the window, and brackets mark a synopsis.
        if words.len() < 2 || words[1].starts_with('[') || !has_ours && !is_harmless {
            return;
        }
        if self.is_excepted(line) {
            // Its flags and their values must still be accepted.
            if others.is_empty() && is_harmless {
                self.run(&format!("{} --help", words.join(" ")), "", &[]);
            }
        } else if is_harmless {
            if words[0] == "sqlite3" {
                line.clone_into(&mut self.shell);
            }
            self.run(line, "", shown);
        } else {
            self.faults
                .push(format!("`{line}` needs another program, or a path outside its folder"));
        }
    }

    fn is_excepted(&mut self, text: &str) -> bool {
        let exception = self.exceptions.iter().copied().find(|words| text.contains(words));
        self.excepted.extend(exception);
        exception.is_some()
    }

    fn check(&mut self, name: &str, text: &str) {
        fs::write(self.desk.path(name), text).unwrap();
        self.run(&format!("rankfile check {name}"), "", &[]);
    }

    /// Failing and warning are faults, unless the page shows that.
    fn run(&mut self, command: &str, input: &str, shown: &[&str]) {
        self.tried += 1;
        let (has_succeeded, output) = self.output(command, input);
        let lines = output.lines().map(str::trim_end).collect_vec();
        let complains = |lines: &[&str]| lines.iter().any(|line| line.starts_with("rankfile: "));
        let is_as_shown = shown.is_empty() || is_shown_by(&lines, shown);
        if !is_as_shown || !complains(shown) && (!has_succeeded || complains(&lines)) {
            self.faults.push(format!("`{command}` {input}gave:\n{output}"));
        }
        if !input.is_empty() {
            self.run("rankfile show", "", &[]);
        }
    }

    fn output(&self, command: &str, input: &str) -> (bool, String) {
        let (home, programs) = (self.desk.folder.path(), Path::new(PROGRAM).parent().unwrap());
        fs::write(home.join(".input"), input).unwrap();
        let mut shell = Command::new("timeout");
        shell.args(["300", "sh", "-c", &format!("exec <.input 2>&1; {command}")]);
        shell.current_dir(home).env_clear().env("HOME", home).env("RANKFILE_DB", &self.desk.db);
        shell.env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()));
        let output = shell.output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

fn is_shown_by(lines: &[&str], shown: &[&str]) -> bool {
    match shown {
        [] | [""] => lines.is_empty(),
        ["…", rest @ ..] => (0..=lines.len()).any(|skip| is_shown_by(&lines[skip..], rest)),
        [first, rest @ ..] => lines.first() == Some(first) && is_shown_by(&lines[1..], rest),
    }
}
