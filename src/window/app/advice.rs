//! Hint, Move Now, analysis, "Why that move?" and the warning before a move that drops a piece.

use super::App;
use crate::rules::Move;
use crate::window::adviser::{Advice, Aid, Content, Task};
use crate::window::message::{Message, Page, Pane};
use crate::window::status::{Question, Remark};

impl App {
    pub(super) fn aid(&mut self, aid: Aid) {
        match aid {
            Aid::Hint => self.hint(),
            Aid::MoveNow => self.move_now(),
            Aid::Why => self.why(),
        }
    }

    /// Plays a move of the position that the desk shows. If that has passed, the session refuses it.
    pub(super) fn play(&mut self, mv: Option<Move>) {
        let (Some(mv), Some(desk)) = (mv, &self.desk) else { return };
        if self.is_visiting() {
            let tried = desk.legal_moves().iter().find(|legal| legal.mv == mv);
            return self.follow(&Vec::from_iter(tried.map(|legal| legal.name.clone())));
        }
        let (subject, post) = (desk.subject(), self.post.clone());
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
        let Some(desk) = self.desk.as_mut().filter(|desk| desk.subject() == subject) else {
            return;
        };
        match content {
            Content::Hint(hint) => {
                self.adviser.rest();
                desk.remark = hint
                    .as_ref()
                    .map(|hint| Remark::note(format!("Hint: {}. {}", hint.mv.san, hint.reason)));
                (desk.hint, desk.analysis) = (hint.map(|hint| hint.mv), None);
            }
            Content::Analysis(analysis) => desk.analysis = Some(analysis),
            Content::Warning(mv, cost) => {
                let mv = desk.snapshot.legal_moves().iter().find(|legal| legal.mv == mv).cloned();
                mv.into_iter().for_each(|mv| {
                    self.ask(Question::Blunder { subject, mv: Box::new(mv), cost: cost.clone() })
                });
            }
        }
    }

    /// Analyses the position on show for as long as the pane is, and drops what was about another.
    pub(super) fn keep_advice_current(&mut self) {
        let Some(desk) = &mut self.desk else { return };
        let now = desk.subject();
        self.question.take_if(
            |question| matches!(question, Question::Blunder { subject, .. } if *subject != now),
        );
        let is_open = desk.moment().game.as_ref().is_some_and(|game| game.outcome().is_none());
        let is_wanted =
            self.page == Page::Board && self.frame.panel.pane == Pane::Analysis && is_open;
        match (self.adviser.task_on(now), is_wanted) {
            (Some(Task::Hint), _) | (Some(Task::Analysis), true) => {}
            (None, true) => self.adviser.begin(Task::Analysis, desk),
            (_, false) => {
                self.adviser.rest();
                desk.analysis = None;
            }
        }
    }

    fn hint(&mut self) {
        if self.is_visiting() {
            self.show_page(Page::Board)
        } else {
            self.return_to_the_game()
        }
        let Some(desk) = &mut self.desk else { return };
        if desk.may_move() {
            self.adviser.begin(Task::Hint, desk);
        }
        let text = if desk.may_move() {
            "Looking for a good move…"
        } else {
            "A hint is for when it is your move"
        };
        desk.remark = Some(Remark::note(text));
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
        let Some(desk) = &mut self.desk else { return };
        let plies = desk.snapshot.log.iter().chain(&desk.snapshot.undone).take(desk.plies_shown());
        let explained = plies
            .filter_map(|ply| Some((ply, ply.played().and(ply.notes.reason.as_ref())?)))
            .last();
        desk.remark = Some(Remark::note(match explained {
            Some((ply, reason)) => format!("{}: {reason}", ply.numbered(desk.rules())),
            None => {
                "The computer has made no move yet, and other players give no reasons".to_owned()
            }
        }));
    }
}
