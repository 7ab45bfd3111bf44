//! Hint, Move Now, analysis, "Why that move?" and the warning before a move that drops a piece.

use super::App;
use super::adviser::{Advice, Content, Task};
use super::message::Message;
use crate::rules::Move;
use crate::window::board::status::{Question, Remark};
use crate::window::input::{Aid, Page, Pane};

impl App {
    pub(super) fn aid(&mut self, aid: Aid) {
        match aid {
            Aid::Hint => self.hint(),
            Aid::MoveNow => self.move_now(),
            Aid::Why => self.why(),
        }
    }

    /// Plays a move of the position that the board state shows. If that has passed, the session refuses it.
    pub(super) fn play(&mut self, mv: Option<Move>) {
        let (Some(mv), Some(state)) = (mv, &self.state) else { return };
        if self.is_practising() {
            return self.try_in_practice(mv);
        } else if !state.is_live() {
            let tried = state.legal_moves().iter().find(|legal| legal.mv == mv);
            return self.add_line(Vec::from_iter(tried.map(|legal| legal.name.clone())), true);
        }
        let (subject, post) = (state.subject(), self.post.clone());
        self.question.take_if(|question| matches!(question, Question::Resign(_)));
        let brain = self.preferences.warnings.then(|| self.adviser.second_brain.clone());
        self.change(move |session| {
            let game = session.snapshot().filter(|game| game.revision == subject.revision);
            let Some(cost) =
                brain.as_ref().zip(game).and_then(|(brain, game)| brain.warning(&game, mv))
            else {
                return session.play(subject.revision, mv);
            };
            post.send(Message::Advice(Advice { subject, content: Content::Warning(mv, cost) }));
            Ok(())
        });
    }

    pub(super) fn take_advice(&mut self, Advice { subject, content }: Advice) {
        let Some(state) = self.state.as_mut().filter(|state| state.subject() == subject) else {
            return;
        };
        match content {
            Content::Hint(hint) => {
                self.adviser.rest();
                state.remark = hint
                    .as_ref()
                    .map(|hint| Remark::note(format!("Hint: {}. {}", hint.mv.san, hint.reason)));
                (state.hint, state.analysis) = (hint.map(|hint| hint.mv), None);
            }
            Content::Analysis(analysis) => state.analysis = Some(analysis),
            Content::Warning(mv, cost) => {
                let mv = state.snapshot.legal_moves().iter().find(|legal| legal.mv == mv).cloned();
                mv.into_iter().for_each(|mv| {
                    self.ask(Question::Blunder { subject, mv: Box::new(mv), cost: cost.clone() })
                });
            }
        }
    }

    /// Analyses the position on show for as long as the pane is, and drops what was about another.
    pub(super) fn keep_advice_current(&mut self) {
        let Some(state) = &mut self.state else { return };
        let now = state.subject();
        self.question.take_if(
            |question| matches!(question, Question::Blunder { subject, .. } if *subject != now),
        );
        let is_open = state.moment().game.as_ref().is_some_and(|game| game.outcome().is_none());
        let is_wanted = self.page == Page::Board
            && self.frame.panel.pane() == Some(Pane::Analysis)
            && is_open
            && state.coaching.as_ref().is_none_or(|it| !it.is_open);
        match (self.adviser.task_on(now), is_wanted) {
            (Some(Task::Hint), _) | (Some(Task::Analysis), true) => {}
            (None, true) => self.adviser.begin(Task::Analysis, state),
            (_, false) => {
                self.adviser.rest();
                state.analysis = None;
            }
        }
    }

    fn hint(&mut self) {
        self.show_page(Page::Board);
        self.count_answer(false);
        let Some(state) = &mut self.state else { return };
        if state.may_move() {
            self.adviser.begin(Task::Hint, state);
        }
        let text = if state.may_move() {
            "Looking for a good move…"
        } else {
            "A hint is for when it is your move"
        };
        state.remark = Some(Remark::note(text));
    }

    fn move_now(&mut self) {
        match self.snapshot() {
            Some(game) if game.computer_to_move().is_some() => self.worker.hurry(),
            Some(game) if game.computer_waits() => {
                self.on_the_board(|session| session.set_paused(false))
            }
            _ => self.remark(Remark::note("The computer is not thinking")),
        }
    }

    /// Of the computer's last move up to the position on show.
    fn why(&mut self) {
        self.show_page(Page::Board);
        let Some(state) = &mut self.state else { return };
        let reason = |node| {
            let ply = state.tree[node].ply.as_ref().filter(|ply| ply.played().is_some())?;
            Some(format!("{}: {}", state.numbered(node)?, ply.notes.reason.as_ref()?))
        };
        let explained = state.tree.ancestry(state.node()).find_map(reason);
        state.remark = Some(Remark::note(match explained {
            Some(explained) => explained,
            None => {
                "The computer has made no move yet, and other players give no reasons".to_owned()
            }
        }));
    }
}
