//! `bench`: a search whose count of positions changes only if the computer's play does.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use fastrand::Rng;

use super::columns::Columns;
use super::inspect::load_variant;
use super::{Out, Result};
use crate::opponent::{Engine, Level, Limits};
use crate::rules::Position;
use crate::variant::Variant;

/// After how many plies each position comes, in a game that the rules and the seed alone decide.
const PLIES: [usize; 6] = [0, 8, 16, 24, 32, 40];

#[derive(Args)]
pub struct Bench {
    /// Games' names, or game files' paths
    #[arg(value_name = "VARIANT", default_values = ["chess", "shogi", "xiangqi", "crazyhouse", "atomic", "ultima"])]
    variants: Vec<String>,
    #[arg(from_global)]
    title: Option<String>,
    /// How many plies ahead to look
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = value_parser!(u32).range(1..=30))]
    depth: u32,
}

pub fn run(asked: &Bench, out: Out) -> Result {
    let mut columns = Columns::new(out);
    columns.push(["Game", "Positions", "Seconds", "A second"])?;
    let mut row = |name: &str, (nodes, time): (u64, Duration)| {
        let (seconds, rate) = (time.as_secs_f64(), nodes as f64 / time.as_secs_f64());
        columns.push([
            name,
            &format!("{nodes:9}"),
            &format!("{seconds:7.2}"),
            &format!("{rate:8.0}"),
        ])
    };
    let mut total = (0, Duration::ZERO);
    for name in &asked.variants {
        let variant = load_variant(name, asked.title.as_deref())?;
        let (nodes, time) = search(&variant, asked.depth);
        row(&variant.name, (nodes, time))?;
        total = (total.0 + nodes, total.1 + time);
    }
    row("total", total)?;
    Ok(columns.finish()?)
}

fn search(variant: &Variant, depth: u32) -> (u64, Duration) {
    let limits =
        Limits { level: Level::HIGHEST, depth: Some(depth), seed: Some(0), ..Limits::default() };
    let (mut engine, positions) = (Engine::new(&variant.rules), positions(variant));
    let began = Instant::now();
    let choices = positions
        .iter()
        .filter_map(|it| engine.choose(&variant.rules, it, &limits, &AtomicBool::new(false)));
    (choices.map(|choice| choice.nodes).sum(), began.elapsed())
}

/// The moves are random, so that the positions stay the same when the computer's play changes.
fn positions(variant: &Variant) -> Vec<Position> {
    let (rules, mut random) = (&variant.rules, Rng::with_seed(1));
    let mut position = Position::unchecked(rules, &variant.start);
    let mut positions = Vec::new();
    for ply in 0..=PLIES[PLIES.len() - 1] {
        if position.verdict(rules).is_some() {
            break;
        }
        positions.extend(PLIES.contains(&ply).then(|| position.clone()));
        let mut moves = Vec::new();
        position.fast_legal_moves(rules, &mut moves);
        moves.sort_unstable();
        random.choice(moves).into_iter().for_each(|mv| position.make(rules, mv));
    }
    positions
}
