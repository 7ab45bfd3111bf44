//! The command line's grammar. The doc comments are its `--help`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedI64ValueParser;
use clap::{Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;

use super::bench::Bench;
use super::entrants::{self, Contender, Setting};
use super::find::Find;
use super::review::{Puzzles, Review};
use super::sql::Sql;
use super::transfer::{Export, Import};
use super::upkeep::Upkeep;
use crate::arena::{Plan, Sprt, Training};
use crate::opponent::{Clock, Engine, Level, Tuning};

/// Deeper than any count could finish, and shallow enough for the stack.
const MAX_PERFT_DEPTH: i64 = 64;
const MAX_THINKING_MS: u64 = 24 * 60 * 60 * 1000;
const MAX_OPENING_PLIES: i64 = 100;
const MAX_LEAD: f64 = 1000.0;
const MAX_TUNING_NODES: u64 = 10_000_000;

const FILES: &str = "Every game is kept in one SQLite file: see --db. Your own game files are looked for in \
$RANKFILE_GAMES, or else in rankfile/games in your data folder (~/.local/share on Linux). The window's \
settings are in rankfile/window.toml in your settings folder (~/.config).";

/// A board for chess and its variants in which everything is a table.
///
/// With no command, opens the window on the current game.
#[derive(Parser)]
#[command(name = "rankfile", version, after_long_help = FILES)]
pub struct Cli {
    /// The database [default: $RANKFILE_DB, or else rankfile.db in your data folder]
    #[arg(long, global = true, value_name = "FILE", display_order = 100)]
    pub db: Option<PathBuf>,

    /// Makes the computer's moves and any shuffled start repeatable
    #[arg(long, global = true, value_name = "N", display_order = 101)]
    pub seed: Option<u64>,

    /// Picks among the games of a file that has several
    #[arg(long, global = true, value_name = "TEXT", display_order = 102)]
    pub title: Option<String>,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Starts a game and makes it current
    New(New),
    /// Shows the board, whose turn it is, and any result
    Show(Show),
    /// Lists the legal moves in coordinates, one a line
    Moves {
        /// Only the moves of the piece on this square
        square: Option<String>,
    },
    /// Plays exactly these moves: all of them, or none
    Move {
        /// In coordinates (e2e4) or SAN (Nf3)
        #[arg(required = true, value_name = "MOVE")]
        moves: Vec<String>,
    },
    /// Has the computer make one move for the side to move, and prints it
    Go(Go),
    /// Does the window's work without a window: takes up requests and edits, and answers
    Watch,
    /// Takes back one ply, or a resignation or agreed draw
    Undo,
    /// Plays again the ply that was last undone
    Redo,
    /// Resigns the game
    Resign {
        /// Who resigns [default: the side to move, unless only another side is a person's]
        #[arg(long)]
        side: Option<String>,
    },
    /// Records an agreed draw
    Draw,
    /// Shows who has each side, or changes that in mid-game
    Players(Seats),
    /// Lists the games in the database, one a line
    Games,
    /// Makes a game current
    Open { id: i64 },
    /// Removes games: all of them, or none
    Delete {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<i64>,
    },
    /// Runs SQL on the database
    Sql(Sql),
    /// Adds the games of PGN, CSV or Zillions files, but none that is stored already, or a table of openings
    Import(Import),
    /// Exports all games in order of id, or those that are named
    Export(Export),
    #[command(flatten)]
    Find(Find),
    #[command(flatten)]
    Review(Review),
    /// Has the computer play itself, and stores the positions in which it missed a clearly best move
    Puzzles(Puzzles),
    #[command(flatten)]
    Upkeep(Upkeep),
    /// Lists the built-in games and your own, one a line
    Variants {
        /// Only the games that these find, the likeliest first: "japanese", "drops", "four players"
        words: Vec<String>,
    },
    /// Validates a game file and describes it
    Check {
        /// A game's name, or a game file's path
        variant: String,
    },
    /// Counts the sequences of legal moves of a given length
    Perft(Perft),
    /// Has the computer play itself, and reports how the games went
    Playtest(Playtest),
    /// Plays levels or outside engines against each other, and stores the games
    Match(Match),
    /// Searches some fixed positions, and prints how many it visited and how fast
    Bench(Bench),
    /// Learns a game from self-play: its network with --minutes, or else its named weights
    Tune(Tune),
    /// Plays for another program, in UCI, USI or XBoard, whichever it is greeted in
    Engine,
    /// Plays the window's sounds
    #[cfg(feature = "gui")]
    #[command(hide = true)]
    Speaker,
    /// Prints a script that completes these commands in a shell
    Completions {
        /// The shell to complete them in
        shell: Shell,
    },
    /// Writes manual pages for these commands
    Manual {
        /// Made if it is missing
        folder: PathBuf,
    },
}

#[derive(Args)]
pub struct New {
    /// A game's name, or a game file's path
    pub variant: String,
    #[arg(from_global)]
    pub title: Option<String>,
    /// Start from this position
    #[arg(long)]
    pub fen: Option<String>,
    /// In a shuffled game such as chess960, the start with this number [default: a random one]
    #[arg(long, value_name = "N", conflicts_with = "fen")]
    pub number: Option<usize>,
    /// Gives each side a clock: seconds for the game and for each turn, as in 300+3
    #[arg(long, value_name = "SECONDS+INCREMENT", value_parser = entrants::clock)]
    pub clock: Option<Clock>,
    /// Seconds for each move once a side's clock has run down
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..=MAX_THINKING_MS / 1000))]
    pub byoyomi: Option<u64>,
    #[command(flatten)]
    pub seats: Seats,
}

#[derive(Args)]
pub struct Show {
    /// Print only the FEN
    #[arg(long)]
    pub fen: bool,
    /// A stored game, which does not become the current one
    #[arg(long, value_name = "ID")]
    pub game: Option<i64>,
    /// The position after so many plies; 0 is the start [default: the last]
    #[arg(long, value_name = "N")]
    pub ply: Option<usize>,
}

#[derive(Args)]
pub struct Seats {
    /// Who has the first side: a person's name, "computer", or "computer:LEVEL"
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub white: Option<String>,
    /// Who has the second side
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub black: Option<String>,
    /// Who has a side, given by its code or name; may be repeated
    #[arg(long, value_name = "SIDE=NAME")]
    pub player: Vec<String>,
    /// The computer's level, from 1 to 10
    #[arg(long, value_name = "N", value_parser = level)]
    pub level: Option<Level>,
}

#[derive(Args)]
pub struct Go {
    /// From 1 to 10 [default: the level that the computer has in this game]
    #[arg(long, value_name = "N", value_parser = level)]
    pub level: Option<Level>,
    /// Think for this many milliseconds, at level 10 unless --level is given
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_THINKING_MS))]
    pub ms: Option<u64>,
}

#[derive(Args)]
pub struct Perft {
    /// A game's name, or a game file's path
    pub variant: String,
    #[arg(from_global)]
    pub title: Option<String>,
    /// How many plies each sequence has
    #[arg(value_parser = value_parser!(u32).range(..=MAX_PERFT_DEPTH))]
    pub depth: u32,
    /// Count from this position
    #[arg(long)]
    pub fen: Option<String>,
    /// Play these moves first
    #[arg(long, value_name = "M1 M2")]
    pub moves: Option<String>,
    /// Give each first move's count before the total
    #[arg(long)]
    pub divide: bool,
}

#[derive(Args)]
pub struct Playtest {
    /// A game's name, or a game file's path
    pub variant: String,
    #[arg(from_global)]
    pub title: Option<String>,
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = games(), default_value_t = Plan::default().games)]
    pub games: u32,
    /// The computer's level on every side, from 1 to 10
    #[arg(long, value_name = "N", value_parser = level, default_value_t = Plan::default().level)]
    pub level: Level,
    /// How many games go on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,
}

#[derive(Args)]
pub struct Match {
    /// A game's name, or a game file's path
    pub variant: String,
    #[arg(from_global)]
    pub title: Option<String>,
    /// computer:LEVEL, uci:COMMAND, usi:COMMAND or xboard:COMMAND. The last takes any sides left over
    #[arg(required = true, num_args = 2.., value_name = "PLAYER")]
    pub players: Vec<Contender>,
    /// How many games to play [default: 10 for each side; with --sprt, as many as it takes]
    #[arg(long, value_name = "N", value_parser = games())]
    pub games: Option<u32>,
    /// Seconds for a game and for each move, as in 3+0.05. Give one for each player for time odds
    /// [default: none for levels 1 to 9, else 10+0.1]
    #[arg(long, value_name = "SECONDS+INCREMENT", value_parser = entrants::clock)]
    pub clock: Vec<Clock>,
    /// Seconds that each move may take once a player's clock has run out, or with no --clock at all
    #[arg(long, value_name = "SECONDS", value_parser = entrants::duration)]
    pub byoyomi: Option<Duration>,
    /// Take a move that comes up to this many seconds after its player's time is gone
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = entrants::duration)]
    pub margin: Duration,
    /// An option of the first, second... player, as in 2:Hash=64; may be repeated
    #[arg(long, value_name = "N:NAME=VALUE")]
    pub option: Vec<Setting>,
    /// How many random plies open each game
    #[arg(long, value_name = "PLIES", default_value_t = 4)]
    #[arg(value_parser = value_parser!(u32).range(..=MAX_OPENING_PLIES))]
    pub opening: u32,
    /// Take the openings in turn from this file: a FEN or EPD to a line, or games in PGN
    #[arg(long, value_name = "FILE", conflicts_with_all = ["opening", "fen"])]
    pub openings: Option<PathBuf>,
    /// Stop once it is known whether the first player leads by LOW Elo or by HIGH, as in 0,10
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = sprt)]
    pub sprt: Option<Sprt>,
    /// End a game once both players have seen this lead, in hundredths of a pawn, for three moves
    #[arg(long, value_name = "SCORE", value_parser = value_parser!(i32).range(1..))]
    pub adjudicate: Option<i32>,
    /// Start from this position
    #[arg(long)]
    pub fen: Option<String>,
    /// How many games go on at once
    #[arg(long, value_name = "N", value_parser = threads, default_value_t = NonZeroUsize::MIN)]
    pub threads: NonZeroUsize,
}

#[derive(Args)]
pub struct Tune {
    /// A game's name, or a game file's path
    pub variant: String,
    #[arg(from_global)]
    pub title: Option<String>,
    /// Train the game's network for this long, going on from where the last training stopped
    #[arg(long, value_name = "N", value_parser = minutes, conflicts_with = "games")]
    pub minutes: Option<Duration>,
    /// Start a first network from this game's, or from `none` [default: the most alike that has one]
    #[arg(long, value_name = "VARIANT", requires = "minutes")]
    pub from: Option<String>,
    /// How many games to learn the named weights from
    #[arg(long, value_name = "N", value_parser = games(), default_value_t = Tuning::default().games)]
    pub games: u32,
    /// How many positions to look at for each move [default: 2000, or as suits the network]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_TUNING_NODES))]
    pub nodes: Option<u64>,
    /// How many games go on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,
    /// Write the weights to this CSV file rather than to the database, or a copy of the network
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

fn minutes(text: &str) -> Result<Duration, String> {
    let time = Training::minutes(text);
    time.ok_or_else(|| format!("give minutes, at most {}, as in 10 or 0.5", Training::MAX_MINUTES))
}

fn games() -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=i64::from(Plan::MAX_GAMES))
}

fn sprt(text: &str) -> Result<Sprt, String> {
    let lead = |text: &str| text.trim().parse().ok().filter(|lead: &f64| lead.abs() <= MAX_LEAD);
    let test = text
        .split_once(',')
        .and_then(|(low, high)| Some(Sprt { low: lead(low)?, high: lead(high)? }));
    test.filter(|test| test.low < test.high).ok_or_else(|| {
        format!("give two leads in Elo from -{MAX_LEAD} to {MAX_LEAD}, the lower first, as in 0,10")
    })
}

pub fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= Engine::MAX_THREADS);
    count.ok_or_else(|| format!("give a number from 1 to {}", Engine::MAX_THREADS))
}

pub fn level(text: &str) -> Result<Level, String> {
    text.parse()
        .ok()
        .and_then(Level::new)
        .ok_or_else(|| "a level is a number from 1 to 10".to_owned())
}
