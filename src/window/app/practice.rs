//! Between a sitting of practice and the rest of the window.

use std::sync::Arc;
use std::thread;

use super::App;
use super::message::Message;
use crate::opponent;
use crate::rules::Move;
use crate::session::{self, Snapshot};
use crate::window::archive::job::Work;
use crate::window::archive::librarian::Topic;
use crate::window::archive::transfer;
use crate::window::board::state::Standing;
use crate::window::board::status::Remark;
use crate::window::board::view::View;
use crate::window::input::practice::{Action, Course};
use crate::window::input::{Page, Pane};
use crate::window::practice::{Event, Item, Sitting, Trial};

impl App {
    pub(super) fn practise(&mut self, action: Action) {
        match action {
            Action::Begin(course) => self.begin_course(course),
            Action::Again => self.ask_again(),
            Action::ShowSolution => {
                self.count_answer(false);
                self.ask_again();
                if let Some((sitting, state)) = self.sitting.as_mut().zip(self.state.as_mut()) {
                    sitting.show_solution(state);
                }
            }
            Action::Next => {
                self.sitting.iter_mut().for_each(Sitting::go_on);
                self.load_item();
            }
        }
    }

    /// The mistakes of a game that has not been reviewed wait for its review.
    fn begin_course(&mut self, course: Course) {
        self.leave_practice();
        self.show_page(Page::Board);
        let Some(state) = &self.state else { return };
        let game = &state.snapshot;
        let last = game
            .log
            .iter()
            .rposition(|it| it.played().is_some() && !game.rules().is_random(it.side));
        if course == Course::Mistakes
            && last.is_some_and(|last| state.review.of(last + 1).is_none())
        {
            self.course_after_job = Some((course, game.id));
            self.review();
        } else {
            self.may_find_puzzles = true;
            self.look_for(course);
        }
    }

    pub(super) fn look_for(&mut self, course: Course) {
        let Some(game) = self.snapshot() else { return };
        self.tutor.ask(Topic::Game, move |session| {
            let items = match course {
                Course::Mistakes => {
                    session.mistakes(&game)?.into_iter().map(Item::Puzzle).collect()
                }
                Course::Puzzles => {
                    session.due_puzzles(&game.variant.name)?.into_iter().map(Item::Puzzle).collect()
                }
                Course::Lesson => session::lesson(&game.variant)
                    .into_iter()
                    .map(|it| Item::Task(it.into()))
                    .collect(),
            };
            Ok(Event::Found(course, items))
        });
    }

    pub(super) fn take_practice_event(&mut self, event: Event) {
        match event {
            Event::Found(course, items) if items.is_empty() => self.find_nothing(course),
            Event::Found(course, items) => {
                if self.in_play().is_some_and(|state| state.snapshot.clocks_run()) {
                    self.change(|session| session.set_paused(true));
                }
                self.sitting = Some(Sitting::new(course, items));
                self.load_item();
            }
            Event::Loaded(game, values) => {
                self.sitting.iter_mut().for_each(|it| it.take_game(game.clone(), values.clone()));
                self.ask_again();
            }
            Event::Judged(subject, attempt) => {
                let state =
                    self.state.as_mut().filter(|it| it.subject().seating == subject.seating);
                let Some((sitting, state)) = self.sitting.as_mut().zip(state) else { return };
                let Some(attempt) = attempt else { return self.ask_again() };
                let is_good = attempt.is_good;
                state.go_to(subject.node);
                sitting.take_verdict(state, attempt);
                self.count_answer(is_good);
            }
            Event::Failed(error) => self.remark(Remark::error(error)),
        }
    }

    fn find_nothing(&mut self, course: Course) {
        let words = match (course, self.snapshot()) {
            (Course::Puzzles, Some(game)) if std::mem::take(&mut self.may_find_puzzles) => {
                let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
                self.course_after_job = Some((course, game.id));
                self.start_job(Work::Puzzles, move |session, tether| {
                    transfer::find_puzzles(session, &game.variant, seed, tether)
                });
                "No puzzle is due, so the computer plays itself to find some…"
            }
            (Course::Puzzles, _) => "The computer found no puzzle in this game",
            (Course::Mistakes, _) => "The review has no mistake of yours to learn from",
            (Course::Lesson, _) => "This game has no piece that moves, so it has no lesson",
        };
        self.remark(Remark::note(words));
    }

    /// Has the game of the next item read, or else ends the sitting.
    fn load_item(&mut self) {
        let (Some(sitting), Some(known)) = (&self.sitting, self.snapshot()) else { return };
        let Some(item) = sitting.item().cloned() else {
            let conclusion = sitting.conclusion();
            self.leave_practice();
            return self.remark(Remark::note(conclusion));
        };
        self.tutor.ask(Topic::Game, move |session| {
            let game: Arc<Snapshot> = match item {
                Item::Puzzle(exercise) => session.look_up(exercise.game, Some(&known))?.into(),
                Item::Task(_) => known,
            };
            let values = opponent::piece_values(game.rules()).into();
            Ok(Event::Loaded(game, values))
        });
    }

    /// Sets the position in hand, as the side to move sees it.
    fn ask_again(&mut self) {
        let Some(sitting) = &mut self.sitting else { return };
        let Some(state) = sitting.ask() else { return self.practise(Action::Next) };
        let view = View::from_seat(&state.snapshot.variant, state.snapshot.setup.side_to_move());
        self.show_page(Page::Board);
        match self.is_practising() {
            true => drop(self.sit_down_at(state)),
            false => self.put_in_front(state),
        }
        // It would have nothing to show, since the answers are kept back.
        if self.frame.panel.pane() == Some(Pane::Review) {
            self.frame.panel.show_pane(Pane::Table);
        }
        self.style.view = view;
    }

    pub(super) fn try_in_practice(&mut self, mv: Move) {
        let Some((sitting, state)) = self.sitting.as_mut().zip(self.state.as_mut()) else { return };
        let Some(tried) = state.legal_moves().iter().find(|it| it.mv == mv).cloned() else {
            return;
        };
        match sitting.try_move(state, &tried) {
            Trial::Free => {}
            Trial::Settled(is_right) => self.count_answer(is_right),
            Trial::Open(game, exercise) => {
                let (subject, post) = (state.subject(), self.post.clone());
                let brain = self.adviser.second_brain.clone();
                thread::spawn(move || {
                    let attempt = brain.attempt(&game, &exercise.puzzle, &tried);
                    post.send(Message::Practice(Event::Judged(subject, attempt)));
                });
            }
        }
    }

    pub(super) fn count_answer(&mut self, is_right: bool) {
        if let Some(exercise) = self.sitting.as_mut().and_then(|sitting| sitting.count(is_right)) {
            self.change(move |session| session.note_try(&exercise, is_right));
        }
    }

    pub(super) fn is_practising(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.standing == Standing::Practice)
    }

    pub(super) fn leave_practice(&mut self) {
        if self.is_practising() {
            self.leave();
        }
    }
}
