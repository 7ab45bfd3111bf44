//! A sitting of practice: the positions to come, what is asked in each, and how the answer went.

use std::collections::VecDeque;
use std::error::Error;
use std::sync::Arc;

use crate::prose::counted;
use crate::rules::Move;
use crate::session::{Attempt, Exercise, LegalMove, Snapshot, Task};
use crate::window::board::state::{BoardState, Coaching, Standing, Subject};
use crate::window::input::practice::{Action, Course};
use crate::window::input::{Command, archive};

const LONGEST_HELP: usize = 160;

/// From the threads that read the file and judge moves.
pub enum Event {
    Found(Course, Vec<Item>),
    /// The game of the item in hand, and what its pieces are worth.
    Loaded(Arc<Snapshot>, Arc<[i32]>),
    Judged(Subject, Option<Attempt>),
    Failed(String),
}

impl From<Box<dyn Error>> for Event {
    fn from(error: Box<dyn Error>) -> Event {
        Event::Failed(error.to_string())
    }
}

#[derive(Clone)]
pub enum Item {
    Puzzle(Exercise),
    Task(Box<Task>),
}

#[derive(Clone, PartialEq)]
enum Phase {
    Asking,
    Judging,
    /// Each with its words.
    Right(String),
    Wrong(String),
    Shown,
}

pub struct Sitting {
    course: Course,
    /// The first is in hand. One that is failed comes again at the end.
    items: VecDeque<Item>,
    /// How many have been left behind, how many there were at first, and how many of those were
    /// solved at the first try.
    done: usize,
    total: usize,
    solved: usize,
    is_first_try: bool,
    phase: Phase,
    /// The game that the item is of, and what its pieces are worth.
    game: Option<(Arc<Snapshot>, Arc<[i32]>)>,
}

/// What a move that is tried calls for.
pub enum Trial {
    /// It is only looked at.
    Free,
    /// Whether it was right.
    Settled(bool),
    /// The computer must judge it.
    Open(Arc<Snapshot>, Exercise),
}

impl Sitting {
    pub fn new(course: Course, items: Vec<Item>) -> Sitting {
        let (total, items, phase) = (items.len(), items.into(), Phase::Asking);
        Sitting { course, items, done: 0, total, solved: 0, is_first_try: true, phase, game: None }
    }

    pub fn item(&self) -> Option<&Item> {
        self.items.front()
    }

    pub fn take_game(&mut self, game: Arc<Snapshot>, values: Arc<[i32]>) {
        self.game = Some((game, values));
    }

    pub fn go_on(&mut self) {
        self.items.pop_front();
        (self.done, self.is_first_try, self.phase) = (self.done + 1, true, Phase::Judging);
    }

    pub fn conclusion(&self) -> String {
        let (solved, total) = (self.solved, self.total);
        match self.course {
            Course::Lesson => {
                "That is every piece that the game starts with. Rules (F1) tells how to win"
                    .to_owned()
            }
            _ if solved == total => {
                format!("You solved {} at the first try", counted(total, "position"))
            }
            _ => format!(
                "You solved {solved} of {total} at the first try. Those that you failed will come back under Puzzles"
            ),
        }
    }

    /// The item's position, unless its game no longer has it.
    pub fn ask(&mut self) -> Option<BoardState> {
        let (game, values) = self.game.as_ref()?;
        let position = match self.item()? {
            Item::Task(task) => game.at(&task.start),
            Item::Puzzle(Exercise { puzzle, .. }) => {
                Some(game.for_practice(puzzle.ply as usize)).filter(|it| it.fen() == puzzle.fen)?
            }
        };
        let mut state = BoardState::new(Arc::new(position), Arc::clone(values))
            .with_standing(Standing::Practice);
        self.phase = Phase::Asking;
        self.coach(&mut state);
        Some(state)
    }

    pub fn try_move(&mut self, state: &mut BoardState, tried: &LegalMove) -> Trial {
        let is_answer = self.phase == Phase::Asking && !state.is_looking_back();
        let (item, game) = (self.item().cloned(), self.game.as_ref().map(|it| Arc::clone(&it.0)));
        let is_done = |task: &Task, mv: Move| {
            state
                .game()
                .is_some_and(|it| task.is_done_by(it.rules(), &mut it.position().clone(), mv))
        };
        let (trial, phase) = match item.zip(game).filter(|_| is_answer) {
            None => (Trial::Free, self.phase.clone()),
            Some((Item::Task(task), _)) if is_done(&task, tried.mv) => {
                (Trial::Settled(true), Phase::Right("That is how it goes.".to_owned()))
            }
            Some((Item::Task(_), _)) => (
                Trial::Settled(false),
                Phase::Wrong("That is a legal move, but not the one that is asked for.".to_owned()),
            ),
            Some((Item::Puzzle(it), _)) if it.puzzle.solution == tried.name => {
                state.try_line(words(&it.puzzle.line));
                self.phase = Phase::Right(format!("{} is the best move.", tried.san));
                self.coach(state);
                return Trial::Settled(true);
            }
            Some((Item::Puzzle(exercise), game)) => (Trial::Open(game, exercise), Phase::Judging),
        };
        if matches!(trial, Trial::Free) && matches!(self.phase, Phase::Judging | Phase::Asking) {
            return trial;
        }
        state.try_line(vec![tried.name.clone()]);
        self.phase = phase;
        self.coach(state);
        trial
    }

    /// A wrong move is answered on the board.
    pub fn take_verdict(
        &mut self,
        state: &mut BoardState,
        Attempt { is_good, line, fault }: Attempt,
    ) {
        let [tried, replies @ ..] = &line[..] else { return };
        let san = &tried.san;
        self.phase = match (is_good, fault, replies.first()) {
            (true, ..) => Phase::Right(format!("{san} is as good as the computer's move.")),
            (false, Some(fault), _) => Phase::Wrong(format!("{san} fails. {fault}")),
            (false, None, Some(reply)) => Phase::Wrong(format!(
                "{san} lets a better move go by. The answer would be {}.",
                reply.san
            )),
            (false, None, None) => Phase::Wrong(format!("{san} lets a better move go by.")),
        };
        if !is_good {
            state.try_line(replies.iter().map(|it| it.name.clone()).collect());
        }
        self.coach(state);
    }

    /// Plays the solution in the position that is asked.
    pub fn show_solution(&mut self, state: &mut BoardState) {
        let line = match (self.item(), state.game()) {
            (Some(Item::Puzzle(it)), _) => words(&it.puzzle.line),
            (Some(Item::Task(task)), Some(game)) => {
                let does_it = |it: &&LegalMove| {
                    task.is_done_by(game.rules(), &mut game.position().clone(), it.mv)
                };
                Vec::from_iter(state.legal_moves().iter().find(does_it).map(|it| it.name.clone()))
            }
            _ => return,
        };
        state.try_line(line);
        self.phase = Phase::Shown;
        self.coach(state);
    }

    /// Counts an answer. Gives its puzzle if it was the first of the sitting, which is the one to keep.
    pub fn count(&mut self, is_right: bool) -> Option<Exercise> {
        let is_first = std::mem::take(&mut self.is_first_try) && self.done < self.total;
        let Item::Puzzle(exercise) = self.item().filter(|_| is_first)?.clone() else { return None };
        match is_right {
            true => self.solved += 1,
            false => self.items.push_back(Item::Puzzle(exercise.clone())),
        }
        Some(exercise)
    }

    fn coach(&self, state: &mut BoardState) {
        let offer = |label: &str, action: Action| (label.to_owned(), Command::from(action));
        let [next, solution] =
            [offer("Next", Action::Next), offer("Solution", Action::ShowSolution)];
        let (words, mut offers) = match &self.phase {
            Phase::Asking => (self.question(state), vec![solution, offer("Skip", Action::Next)]),
            Phase::Judging => ("Looking at that…".to_owned(), Vec::new()),
            Phase::Right(words) => (format!("Right. {words}"), vec![next]),
            Phase::Wrong(words) => {
                (words.clone(), vec![offer("Try again", Action::Again), solution])
            }
            Phase::Shown => {
                ("This is the move. Step on to see what follows.".to_owned(), vec![next])
            }
        };
        offers.push(("Close".to_owned(), archive::Action::Leave.into()));
        let noun = match self.course {
            Course::Mistakes => "Mistake",
            Course::Puzzles => "Puzzle",
            Course::Lesson => "Piece",
        };
        let rings = match self.item() {
            Some(Item::Task(task)) if self.phase == Phase::Asking => vec![task.target],
            _ => Vec::new(),
        };
        state.coaching = Some(Coaching {
            headline: match self.done < self.total {
                true => format!("{noun} {} of {}", self.done + 1, self.total),
                false => "Once more".to_owned(),
            },
            words,
            is_wrong: matches!(self.phase, Phase::Wrong(_)),
            offers,
            rings,
            is_open: !matches!(self.phase, Phase::Right(_) | Phase::Shown),
        });
    }

    fn question(&self, state: &BoardState) -> String {
        let (rules, setup) = (state.rules(), &state.moment().setup);
        let side = &rules.side(setup.side_to_move()).name;
        let piece = |cell| {
            let name = setup.piece_at(cell).map(|it| rules.kind(it.kind).name.to_lowercase());
            format!("the {} on {}", name.unwrap_or_default(), rules.board.name(cell))
        };
        match (self.item(), &self.game) {
            (Some(Item::Task(task)), _) => {
                let help = setup.piece_at(task.origin).map_or("", |it| &rules.kind(it.kind).help);
                let help = opening_of(help);
                let verb = if rules.traits.has_blows { "Strike" } else { "Take" };
                match task.takes {
                    true => {
                        format!("{verb} {} with {}. {help}", piece(task.target), piece(task.origin))
                    }
                    false => format!(
                        "Move {} to {}. {help}",
                        piece(task.origin),
                        rules.board.name(task.target)
                    ),
                }
            }
            (Some(Item::Puzzle(it)), Some((game, _))) if self.course == Course::Mistakes => {
                let played = game.ply(it.puzzle.ply + 1).map_or("", |ply| ply.text());
                format!("{side} played {played} here. Find a better move.")
            }
            _ => format!("Find the best move for {side}."),
        }
    }
}

/// As many of a text's sentences as there is room for beside a task, and at least one.
fn opening_of(text: &str) -> &str {
    let ends = text.match_indices(". ").map(|(stop, _)| stop + 1).chain([text.len()]);
    &text[..ends.reduce(|end, next| if next <= LONGEST_HELP { next } else { end }).unwrap_or(0)]
}

fn words(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}
