//! The reach that a piece has by its scripts, which no table shows. They are run on random boards.

use fastrand::Rng;
use itertools::Itertools;

use super::reach::{FRIEND, Reach};
use crate::board::{Cell, Side};
use crate::rules::{Position, Setup};
use crate::tables::{KindId, Piece, Rules};

/// How often each kind is tried, unless that takes more than its share of so many instructions.
const TRIALS: usize = 120;
const ALL_STEPS: u64 = 20_000_000;

/// By kind: what it reaches besides its rows of the move table, from an ordinary cell.
pub fn scripted_reach(rules: &Rules) -> Vec<Reach> {
    let Some(script) = &rules.script else { return vec![Reach::default(); rules.kinds.len()] };
    let armies = rules.players().flat_map(|side| {
        let stock = rules.kinds().zip(&rules.side(side).stock);
        stock.flat_map(move |(kind, &count)| {
            vec![Piece::new(side, kind); count.min(rules.board.len())]
        })
    });
    let (armies, mut rng) = (armies.collect_vec(), Rng::with_seed(0));
    let sample = |kind: KindId| {
        let is_listed =
            |side: Side| script.blocks(kind).iter().all(|it| it.rows[side.index()].is_some());
        let sides = rules.players().filter(|&side| !is_listed(side)).collect_vec();
        let (mut reaches, mut steps) = (Vec::new(), 0);
        while let Some(&side) = rng.choice(&sides)
            && reaches.len() < TRIALS
            && steps < ALL_STEPS / rules.kinds.len() as u64
        {
            let (reach, taken) = trial(rules, &armies, Piece::new(side, kind), &mut rng);
            reaches.push(reach);
            steps += taken + 20 * rules.board.len() as u64;
        }
        ordinary(reaches)
    };
    rules.kinds().map(sample).collect()
}

/// A piece's reach on one board, filled from the armies, and the instructions that it took to find.
fn trial(rules: &Rules, armies: &[Piece], piece: Piece, rng: &mut Rng) -> (Reach, u64) {
    let (mut setup, mut moves) = (Setup::empty(rules), Vec::new());
    for cell in &mut setup.cells {
        *cell = rng.choice(armies).copied().filter(|_| rng.f32() < 2.0 * FRIEND);
    }
    let origin = Cell::new(rng.usize(..rules.board.len()));
    (setup.cells[origin.index()], setup.state.side_to_move) = (Some(piece), piece.side);
    let position = Position::unchecked(rules, &setup);
    let steps = position.unlisted_moves(rules, origin, &mut moves);
    let moves = moves.into_iter().unique_by(|mv| mv.target()).collect_vec();
    let others = moves.iter().flat_map(|&mv| position.journeys(rules, mv).into_iter().skip(1));
    let taken = others.filter(|it| {
        it.before.side != piece.side && (it.to.is_none() || it.after.side == piece.side)
    });
    // An enemy stands on only a share of the cells that are attacked.
    let attacks = taken.filter_map(|journey| journey.from).unique().count() as f32 / FRIEND;
    (Reach { moves: moves.len() as f32, attacks }, steps * (1 + moves.len() as u64 / 4))
}

/// The mean, less any trial with many times the moves of the lowest quarter: that was from some
/// special cell, such as one of a hand.
fn ordinary(mut reaches: Vec<Reach>) -> Reach {
    reaches.sort_by(|one, other| one.moves.total_cmp(&other.moves));
    let low = reaches.get(reaches.len() / 4).map_or(0.0, |reach| reach.moves);
    reaches.retain(|reach| reach.moves <= 3.0 * low + 6.0);
    let mean = |part: fn(&Reach) -> f32| {
        reaches.iter().map(part).sum::<f32>() / reaches.len().max(1) as f32
    };
    Reach { moves: mean(|reach| reach.moves), attacks: mean(|reach| reach.attacks) }
}
