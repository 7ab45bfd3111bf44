//! Counts how many test positions of an EPD file the computer solves, such as Bratko-Kopec.
//!
//!     cargo bench --no-default-features --bench positions -- FILE

use std::error::Error;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::Parser;
use cpu_time::ThreadTime;
use rankfile::internal::notation::{read_fen, read_move, spell};
use rankfile::internal::opponent::{Engine, Level, Limits};
use rankfile::internal::rules::Position;
use rankfile::internal::variant::Variant;

/// Has the computer look for the best move of each position
#[derive(Parser)]
struct Options {
    /// Lines of the form `FEN bm MOVE...;`
    file: PathBuf,
    #[arg(long, default_value = "chess")]
    variant: String,
    /// The time for each position
    #[arg(long, default_value_t = 1000)]
    ms: u64,
    /// Positions to search instead, so that the result repeats
    #[arg(long)]
    nodes: Option<u64>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let rules = &Variant::load(&options.variant)?.rules;
    let (level, nodes) = (Level::HIGHEST, options.nodes);
    let time = nodes.is_none().then_some(Duration::from_millis(options.ms));
    let limits = Limits { level, time, nodes, seed: Some(0), ..Limits::default() };
    let (mut engine, began) = (Engine::new(rules), ThreadTime::now());
    let (mut solved, mut tried, mut searched) = (0, 0, 0);
    for line in std::fs::read_to_string(&options.file)?.lines().filter(|line| !line.is_empty()) {
        let (fen, rest) = line.split_once(" bm ").ok_or_else(|| format!("no `bm` in: {line}"))?;
        let answers = rest.split(';').next().unwrap_or(rest);
        let mut position =
            Position::new(rules, &read_fen(rules, fen)?).map_err(|it| it.to_string())?;
        engine.new_game();
        let choice = engine.choose(rules, &position, &limits, &AtomicBool::new(false));
        let choice = choice.ok_or_else(|| format!("no legal move in: {line}"))?;

        let mut legal = Vec::new();
        position.legal_moves(rules, &mut legal);
        let legal = spell(rules, &position, &legal);
        let right =
            answers.split_whitespace().map(|text| read_move(rules, &mut position, &legal, text));
        let is_solved = right.collect::<Result<Vec<_>, _>>()?.contains(&choice.mv);
        (solved, tried, searched) =
            (solved + u32::from(is_solved), tried + 1, searched + choice.nodes);
        let verdict = if is_solved { "solved" } else { "missed" };
        println!(
            "{tried:3} {verdict} {answers:10} depth {:2} score {}",
            choice.depth, choice.score
        );
    }
    let rate = searched as f64 / began.elapsed().as_secs_f64();
    println!("{solved} of {tried}, at {rate:.0} nodes a second of processor time");
    Ok(())
}
