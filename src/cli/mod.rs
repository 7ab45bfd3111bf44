//! The command line. Results go to standard output; errors and warnings go to standard error.

mod args;
mod bench;
mod columns;
mod contest;
mod diagram;
mod entrants;
mod find;
mod guides;
mod inspect;
mod interrupt;
mod play;
mod playtest;
mod progress;
mod records;
mod review;
mod seats;
mod sql;
mod terminal;
mod train;
mod transfer;
mod tune;
mod upkeep;
mod watch;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, iter};

use clap::Parser;

use self::args::{Cli, Command};
use self::terminal::Terminal;
use crate::private;
use crate::prose::counted;
use crate::session::{GameId, Session};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Where results go.
type Out<'a> = &'a mut dyn Write;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| refuse_arguments(&error));
    let mut out = output_for(cli.command.as_ref());
    let ran = run(cli, &mut out);
    let flushed = out.flush();
    match ran.and(flushed.map_err(Into::into)) {
        Err(error) if !is_closed_pipe(&*error) => {
            match error.downcast_ref::<io::Error>() {
                Some(cause) => report(format_args!("cannot write the output: {cause}")),
                None => report(error),
            }
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The parser's message quotes the arguments, so it keeps its colours only if they are plain.
fn refuse_arguments(error: &clap::Error) -> ! {
    let is_plain = |word: &str| columns::one_line(word) == word;
    if error.use_stderr() && !env::args_os().all(|word| is_plain(&word.to_string_lossy())) {
        tell(error.to_string().trim_end());
        std::process::exit(error.exit_code());
    }
    error.exit()
}

/// Standard output. Data for a file or a program is left exactly as it is.
fn output_for(command: Option<&Command>) -> Box<dyn Write> {
    let out = BufWriter::new(io::stdout());
    let is_exact = match command {
        Some(Command::Completions { .. }) => true,
        Some(Command::Export(_) | Command::Sql(sql::Sql { csv: true, .. }) | Command::Engine) => {
            !io::stdout().is_terminal()
        }
        _ => false,
    };
    if is_exact { Box::new(out) } else { Box::new(Terminal::new(out)) }
}

fn run(Cli { db, seed, title, command }: Cli, out: Out) -> Result {
    let path = || database_path(db.as_deref());
    // Only a command that has a use for an empty database makes one.
    let session = || -> Result<Session> {
        Ok(Session::open_existing(&path()?, &mut progress::of_upgrade())?)
    };
    let made_if_missing =
        || -> Result<Session> { Ok(Session::open_watched(&path()?, &mut progress::of_upgrade())?) };
    restrict_own_files();
    let Some(command) = command else { return open_window(&path()?, seed) };
    match command {
        Command::New(new) => play::new(made_if_missing, &new, seed, out),
        Command::Show(show) => play::show(session()?, &show, out),
        Command::Moves { square } => play::moves(session()?, square.as_deref(), out),
        Command::Move { moves } => play::make_moves(session()?, &moves, out),
        Command::Go(go) => play::go(session()?, &go, seed, out),
        Command::Watch => watch::watch(made_if_missing()?, seed, out),
        Command::Undo => play::undo(session()?, out),
        Command::Redo => play::redo(session()?, out),
        Command::Resign { side } => play::resign(session()?, side.as_deref(), out),
        Command::Draw => play::draw(session()?, out),
        Command::Players(seats) => play::players(session()?, &seats, out),
        Command::Games => records::games(session()?, out),
        Command::Open { id } => play::open(session()?, GameId(id), out),
        Command::Delete { ids } => records::delete(session()?, &ids, out),
        Command::Sql(asked) => sql::run(session, made_if_missing, &path()?, &asked, out),
        Command::Import(asked) => transfer::import(made_if_missing()?, &asked, out),
        Command::Export(asked) => transfer::export(session()?, &asked, out),
        Command::Find(asked) => find::run(session, asked, out),
        Command::Review(asked) => review::run(session, asked, out),
        Command::Puzzles(asked) => review::puzzles(made_if_missing, &asked, seed, out),
        Command::Upkeep(asked) => upkeep::run(session, asked, out),
        Command::Variants { words } => inspect::variants(&words.join(" "), out),
        Command::Check { variant } => inspect::check(&variant, title.as_deref(), out),
        Command::Perft(perft) => inspect::perft(&perft, out),
        Command::Bench(asked) => bench::run(&asked, out),
        Command::Engine => Ok(crate::protocol::serve(io::stdin(), out, seed, title)?),
        Command::Match(asked) => contest::play(made_if_missing, &asked, seed, out),
        Command::Tune(asked @ args::Tune { minutes: Some(time), .. }) => {
            train::train(&asked, time, seed, out)
        }
        Command::Tune(asked) => tune::tune(made_if_missing, &asked, seed, out),
        Command::Playtest(asked) => playtest::playtest(&asked, seed, out),
        #[cfg(feature = "gui")]
        Command::Speaker => Ok(crate::window::speak(out)?),
        Command::Completions { shell } => guides::completions(shell, out),
        Command::Manual { folder } => guides::manual(&folder),
    }
}

fn database_path(given: Option<&Path>) -> Result<PathBuf> {
    let from_environment =
        || env::var_os("RANKFILE_DB").filter(|path| !path.is_empty()).map(PathBuf::from);
    let in_data_folder = || Some(dirs::data_dir()?.join("rankfile").join("rankfile.db"));
    let path = given.map(Path::to_owned).or_else(from_environment).or_else(in_data_folder);
    Ok(path.ok_or("this system has no data folder: name a database with --db")?)
}

/// The data and settings folders are the user's alone, however they were made.
fn restrict_own_files() {
    const FILES: [&str; 5] =
        ["rankfile.db", "rankfile.db-wal", "rankfile.db-shm", "games", "window.toml"];
    for home in [dirs::data_dir(), dirs::config_dir()].into_iter().flatten() {
        let folder = home.join("rankfile");
        // What is missing, someone else's, or on a read-only disk is not ours to change.
        for path in FILES.map(|name| folder.join(name)).into_iter().chain([folder]) {
            private::restrict(&path).ok();
        }
    }
}

#[cfg(feature = "gui")]
fn open_window(path: &Path, seed: Option<u64>) -> Result {
    crate::window::run(path, seed).map_err(|error| error.to_string().into())
}

#[cfg(not(feature = "gui"))]
fn open_window(_: &Path, _: Option<u64>) -> Result {
    Err("this build has no window, as it lacks the gui feature: `rankfile --help` lists its commands".into())
}

/// A seed for a run that was given none, short enough to type again.
fn fresh_seed() -> u64 {
    fastrand::u64(..1_000_000)
}

/// Writes to standard error. If even that fails there is nobody left to tell.
fn tell(message: impl Display) {
    let _ = writeln!(Terminal::new(io::stderr()), "{message}");
}

fn report(message: impl Display) {
    tell(format_args!("rankfile: {message}"));
}

fn warn(message: impl Display) {
    report(format_args!("warning: {message}"));
}

/// A reader such as `head` that has seen enough is no failure.
fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    let mut causes = iter::successors(Some(error), |&error| error.source())
        .filter_map(<dyn Error>::downcast_ref::<io::Error>);
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
