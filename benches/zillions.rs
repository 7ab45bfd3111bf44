//! Loads every Zillions rule file in some folders, and plays random moves in each.
//!
//!     cargo bench --no-default-features --bench zillions -- FOLDER...

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Parser;
use cpu_time::ThreadTime;
use fastrand::Rng;
use rankfile::internal::notation::{read_fen, spell, write_fen};
use rankfile::internal::rules::Position;
use rankfile::internal::variant::zrf::RuleFile;
use rankfile::internal::variant::{GameText, Variant};

/// Plays random moves in Zillions rule files
#[derive(Parser)]
struct Options {
    /// Rule files, and folders to search for them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// A game passes once it has had so many plies, or has ended
    #[arg(long, default_value_t = 100)]
    plies: usize,
    /// Play every game and variant of a file, not only the one that it opens with
    #[arg(long)]
    all: bool,
    /// At each ply also hold the fast path against the plain one, and the FEN against the position
    #[arg(long)]
    verify: bool,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

type Failure = Box<dyn Error>;

fn main() -> Result<(), Failure> {
    let (options, mut files) = (Options::parse(), Vec::new());
    options.paths.iter().try_for_each(|path| find_rule_files(path, &mut files))?;
    files.sort();
    let (mut passed, mut failed, mut left_out) = (0, 0, 0);
    println!("| File | Game | Load ms | Plies | ms a ply | Most steps | Ending |");
    println!("|---|---|--:|--:|--:|--:|---|");
    for path in &files {
        match try_file(path, &options) {
            Ok(true) => passed += 1,
            Ok(false) => left_out += 1,
            Err(failure) => {
                failed += 1;
                println!("| {} | FAILED | | | | | {failure} |", path.display());
            }
        }
    }
    let share = 100.0 * f64::from(passed) / f64::from(passed + failed).max(1.0);
    println!("\n{passed} of {} files pass ({share:.1}%).", passed + failed);
    println!("{left_out} more need a plug-in, or hold no game of their own.");
    Ok(())
}

fn find_rule_files(path: &Path, files: &mut Vec<PathBuf>) -> Result<(), Failure> {
    if path.is_dir() {
        for entry in path.read_dir()? {
            find_rule_files(&entry?.path(), files)?;
        }
    } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zrf")) {
        files.push(path.to_owned());
    }
    Ok(())
}

/// Plays a file's games, and says whether it had any to play.
fn try_file(path: &Path, options: &Options) -> Result<bool, Failure> {
    let mut began = ThreadTime::now();
    let source = GameText {
        name: String::new(),
        path: Some(path.to_owned()),
        // Only prose is spoilt where a file is not UTF-8.
        text: String::from_utf8_lossy(&std::fs::read(path)?).replace('\u{feff}', ""),
    };
    let file = RuleFile::read(source).map_err(|fault| fault.to_string())?;
    let mut games = match file.games() {
        Err(fault) if fault.line.is_none() => return Ok(false),
        games => games.map_err(|fault| fault.to_string())?,
    };
    if !options.all {
        let opening = games.iter().position(|(_, offer)| offer.is_default()).unwrap_or(0);
        games = vec![games.swap_remove(opening)];
    }
    games.retain(|(_, offer)| offer.refuse_plug_in().is_ok());
    for (title, _) in &games {
        let variant = file.variant(Some(title)).map_err(|fault| format!("{title}: {fault}"))?;
        let loading = began.elapsed().as_millis();
        let columns = play(&variant, options).map_err(|failure| format!("{title}: {failure}"))?;
        let name = path.file_name().unwrap_or_default().display();
        println!("| {name} | {title} | {loading} | {columns} |");
        began = ThreadTime::now();
    }
    Ok(!games.is_empty())
}

fn play(variant: &Variant, options: &Options) -> Result<String, Failure> {
    let (rules, mut rng) = (&variant.rules, Rng::with_seed(options.seed));
    let mut position = Position::new(rules, &variant.start)?;
    let (mut spent, mut most_steps) = (Duration::ZERO, 0);
    while position.verdict(rules).is_none() && position.plies() < options.plies {
        let (began, steps, mut moves) = (ThreadTime::now(), position.script_steps(), Vec::new());
        position.legal_moves(rules, &mut moves);
        spent += began.elapsed();
        most_steps = most_steps.max(position.script_steps() - steps);
        if options.verify {
            let (fen, mut fast) = (write_fen(rules, &position.setup()), Vec::new());
            position.fast_legal_moves(rules, &mut fast);
            let names = spell(rules, &position, &moves);
            let is_sound = fast == moves
                && names.windows(2).all(|pair| pair[0].name != pair[1].name)
                && Position::new(rules, &read_fen(rules, &fen)?)? == position;
            is_sound.then_some(()).ok_or(format!("the checks fail at {fen}"))?;
        }
        position.make(rules, rng.choice(moves).ok_or("a game that is not over has no move")?);
    }
    if let Some(runaway) = position.first_runaway() {
        return Err(runaway.message(rules).into());
    }
    let ending = position.verdict(rules).map(|verdict| verdict.outcome(rules).termination);
    let plies = position.plies();
    if plies == 0 {
        return Err("there is no move at the start".into());
    }
    let per_ply = spent.as_secs_f64() * 1000.0 / plies as f64;
    Ok(format!("{plies} | {per_ply:.2} | {most_steps} | {}", ending.unwrap_or_default()))
}
