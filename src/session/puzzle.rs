//! Positions to practise: finding them, choosing those that are due, and judging an attempt.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;

use super::advice::described;
use super::critic::{Critic, judge};
use super::{
    Brain, Error, Game, GameId, Judgement, LegalMove, Played, Player, Result, Session, Snapshot,
    batch_writer, fresh_start,
};
use crate::opponent::{Engine, Level, Limits};
use crate::store::{MoveReview, Puzzle};
use crate::variant::Variant;

/// The level that plays games for puzzles, the one that looks for what it missed, and the one that
/// makes sure, which judges attempts too.
const LEVELS: [u8; 3] = [2, 4, 8];
/// A game is played for so many plies at most, and left once it has given so many puzzles.
const LONGEST_GAME: usize = 160;
const MOST_OF_A_GAME: usize = 3;
/// The search is given up after so many games in a row that have none.
const MOST_BARREN_GAMES: usize = 25;
/// The `Event` of those games.
const EVENT: &str = "Puzzles";

/// A position of a stored game in which a better move is to be found.
#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub game: GameId,
    pub puzzle: Puzzle,
}

/// What the computer makes of a move that was tried.
pub struct Attempt {
    pub is_good: bool,
    /// The move, and the play that is expected to follow.
    pub line: Vec<LegalMove>,
    /// What is wrong with a move that is not good.
    pub fault: Option<String>,
}

fn levels() -> [Level; 3] {
    LEVELS.map(|level| Level::new(level).unwrap_or_default())
}

impl Critic<'_> {
    /// The position after so many plies as a puzzle, if one move was clearly best and was missed.
    pub fn puzzle(&mut self, ply: u32, game: &Game, played: &LegalMove) -> Option<Puzzle> {
        // It will be set without the moves that led to it.
        let game = Game::new(game.variant().clone(), &game.position().setup()).ok()?;
        let line = described(&game, &self.only_way(&game)?.moves);
        let solution = line.first().filter(|best| best.name != played.name)?.name.clone();
        Some(Puzzle {
            ply,
            fen: game.fen(),
            solution,
            line: line.iter().map(|it| &it.san).join(" "),
        })
    }
}

impl Brain {
    /// A move is as good as the solution unless a review would mark it. The one that the game had is not.
    pub fn attempt(&self, game: &Snapshot, puzzle: &Puzzle, tried: &LegalMove) -> Option<Attempt> {
        let before =
            Game::new(game.variant.clone(), &game.moment(puzzle.ply as usize)?.setup).ok()?;
        let mv = before.find_playing_on(&tried.name).ok()?;
        let had = game.ply(puzzle.ply + 1).and_then(|ply| ply.played());
        self.with(game, |engine| {
            let mut critic = Critic { engine, level: levels()[2], stop: &AtomicBool::new(false) };
            let [best, own] = critic.weigh(&before, mv)?;
            let is_good = tried.name == puzzle.solution
                || judge(best.score, own.score).is_none()
                    && had.is_none_or(|it| it.name != tried.name);
            let line = described(&before, &own.moves);
            let fault = (!is_good).then(|| critic.punishment(&before, &best, &own)).flatten();
            Some(Attempt { is_good, line, fault })
        })
    }
}

impl Session {
    /// The mistakes and blunders that a review found in a game. Where people played the computer, theirs.
    pub fn mistakes(&self, game: &Snapshot) -> Result<Vec<Exercise>> {
        let has_people = game.players.iter().any(Player::is_person);
        let exercise = |review: MoveReview| {
            let side = game.ply(review.ply)?.side;
            let counts = review.judgement >= Some(Judgement::Mistake)
                && (game.player(side).is_person() || !has_people);
            let ply = counts.then_some(review.ply - 1)?;
            let fen = game.moment(ply as usize)?.game?.fen();
            let puzzle = Puzzle { ply, fen, solution: review.best_move, line: review.best_line };
            Some(Exercise { game: game.id, puzzle })
        };
        Ok(self.stored_review(game.id)?.moves.into_iter().filter_map(exercise).collect())
    }

    /// A variant's puzzles that are due: those that were failed, and then the new ones.
    pub fn due_puzzles(&self, variant: &str) -> Result<Vec<Exercise>> {
        let due = self.store().read()?.due_puzzles(variant)?;
        Ok(due.into_iter().map(|(game, puzzle)| Exercise { game, puzzle }).collect())
    }

    /// Notes the first try of a sitting. A mistake that is not put right becomes a puzzle.
    pub fn note_try(&self, Exercise { game, puzzle }: &Exercise, is_solved: bool) -> Result<()> {
        let tables = self.store().write()?;
        tables.note_try(*game, puzzle, is_solved)?;
        Ok(tables.commit()?)
    }

    /// Has a weak level play itself until it has missed `count` moves that were clearly best, and stores
    /// those games. `found` is shown each puzzle. Returns how many there were.
    pub fn find_puzzles(
        &self,
        variant: &Arc<Variant>,
        (count, seed): (usize, u64),
        stop: &AtomicBool,
        mut found: impl FnMut(&Exercise),
    ) -> Result<usize> {
        let mut engine = Engine::for_variant(variant, Some(self.weights(variant)?));
        let (mut random, mut total, mut barren) = (fastrand::Rng::with_seed(seed), 0, 0);
        while total < count && barren < MOST_BARREN_GAMES && !stop.load(Ordering::Relaxed) {
            let wanted = MOST_OF_A_GAME.min(count - total);
            let (played, mut puzzles) = play(variant, &mut engine, (wanted, random.u64(..)), stop)?;
            let tables = self.store().write()?;
            let known = tables.puzzle_fens(&variant.name)?;
            puzzles.retain(|puzzle| !known.contains(&puzzle.fen));
            barren = if puzzles.is_empty() { barren + 1 } else { 0 };
            if barren == 0 {
                let game = batch_writer::add(&tables, played.record()?)?;
                puzzles.iter().try_for_each(|it| tables.set_puzzle(game, it.ply, Some(it)))?;
                tables.commit()?;
                total += puzzles.len();
                puzzles.into_iter().for_each(|puzzle| found(&Exercise { game, puzzle }));
            }
        }
        Ok(total)
    }
}

/// One game, as far as its last puzzle.
fn play(
    variant: &Arc<Variant>,
    engine: &mut Engine,
    (wanted, seed): (usize, u64),
    stop: &AtomicBool,
) -> Result<(Played, Vec<Puzzle>)> {
    let ([weak, quick, careful], start) = (levels(), fresh_start(variant, Some(seed)));
    let game = Game::new(variant.clone(), &start);
    let mut game = game.map_err(|problems| Error::Unplayable(problems.to_string()))?;
    let limits = Limits { level: weak, seed: Some(seed), ..Limits::default() };
    let (rules, mut plies, mut puzzles) = (&variant.rules, Vec::new(), Vec::<Puzzle>::new());
    engine.new_game();
    while game.outcome().is_none() && plies.len() < LONGEST_GAME && puzzles.len() < wanted {
        let choice = engine.choose(rules, game.position(), &limits, stop);
        let Some(played) = choice.and_then(|choice| game.describe_if_legal(choice.mv)) else {
            break;
        };
        let mut look =
            |level| Critic { engine, level, stop }.puzzle(plies.len() as u32, &game, &played);
        let is_chosen = !rules.is_random(game.position().side_to_move());
        let puzzle = is_chosen.then(|| look(quick).and_then(|_| look(careful))).flatten();
        if stop.load(Ordering::Relaxed) {
            break;
        }
        // A chance that is missed often stays for some moves.
        let is_new = |puzzle: &Puzzle| puzzles.iter().all(|it| it.solution != puzzle.solution);
        puzzles.extend(puzzle.filter(is_new));
        plies.push((played.mv, None));
        game.play(played.mv);
    }
    let players = rules.sides().map(|_| Player::computer(weak)).collect();
    let tags = vec![("Event".to_owned(), EVENT.to_owned())];
    Ok((Played { variant: variant.clone(), start, players, plies, ending: None, tags }, puzzles))
}
