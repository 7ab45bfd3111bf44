//! The application: it owns all the window's state, and handles every message in one loop.

mod advice;
mod commands;
mod designer;
mod hands;
mod refresh;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use fltk::prelude::WidgetExt;

use self::hands::Press;
use super::adviser::Adviser;
use super::desk::Desk;
use super::frame::Frame;
use super::layout_file::LayoutFile;
use super::message::{Input, Message, Page, Post, Reply};
use super::preferences::Preferences;
use super::scene::{Gesture, Style};
use super::status::{Question, Remark};
use super::view::View;
use super::worker::{Failure, Report, Worker};
use crate::board::Side;
use crate::session::{self, Session, Snapshot};
use crate::variant::{Variant, VariantError};

pub struct App {
    frame: Frame,
    messages: Receiver<Message>,
    worker: Worker,
    adviser: Adviser,
    seed: Option<u64>,
    /// None until the worker has reported a game.
    desk: Option<Desk>,
    trouble: Option<String>,
    question: Option<Question>,
    page: Page,
    style: Style,
    preferences: Preferences,
    gesture: Gesture,
    press: Option<Press>,
    /// Orders that the worker has yet to answer. Meanwhile input waits, so that a quick click
    /// meets the position it was meant for.
    unanswered: usize,
    waiting_input: VecDeque<Input>,
    /// The snapshot and ply that the side panel shows.
    in_panel: Option<(Arc<Snapshot>, usize)>,
    cells_file: Option<LayoutFile>,
    controls_file: Option<LayoutFile>,
    is_open: bool,
}

impl App {
    pub fn new(session: Session, db_path: &Path, seed: Option<u64>) -> App {
        let (post, messages) = Post::new();
        let preferences = Preferences::load();
        App {
            worker: Worker::start(session, seed, post.clone()),
            adviser: Adviser::new(&post),
            frame: Frame::new(db_path, &post),
            messages,
            seed,
            desk: None,
            trouble: None,
            question: None,
            page: Page::Board,
            style: Style {
                view: View::UPRIGHT,
                set: String::new(),
                colours: preferences.board_colours(),
                chequered: true,
            },
            preferences,
            gesture: Gesture::default(),
            press: None,
            unanswered: 1,
            waiting_input: VecDeque::new(),
            in_panel: None,
            cells_file: LayoutFile::named_by("RANKFILE_LAYOUT"),
            controls_file: LayoutFile::named_by("RANKFILE_CONTROLS"),
            is_open: true,
        }
    }

    pub fn run(mut self) {
        self.frame.open();
        while self.is_open {
            match self.messages.try_recv() {
                Ok(message) => self.handle(message),
                Err(_) => self.is_open = fltk::app::wait(),
            }
        }
        self.frame.window.hide();
        self.frame.panel.sql.cancel();
        self.worker.finish();
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Input(input) => return self.queue(input),
            Message::Resized => self.frame.arrange(),
            Message::Close => self.quit(),
            Message::Report(report) => self.take_report(report),
            Message::Done(result) => self.take_reply(result),
            Message::Failed(error) => self.remark(Remark::error(error)),
            Message::FileSaved(saved) => self.take_saved_file(saved),
            Message::Advice(advice) => self.take_advice(advice),
            Message::Answered(answer) => self.frame.panel.sql.show(answer),
            Message::Designer(event) => self.take_designer_event(event),
            Message::Playtest(event) => self.frame.designer.take_playtest_event(event),
        }
        self.refresh_page();
        self.take_waiting_input();
    }

    fn queue(&mut self, input: Input) {
        self.waiting_input.push_back(input);
        self.take_waiting_input();
    }

    fn take_waiting_input(&mut self) {
        while self.unanswered == 0
            && let Some(input) = self.waiting_input.pop_front()
        {
            match self.offer_to_designer(input) {
                Some(Input::Pointer(pointer)) if !self.pointer(pointer) => continue,
                Some(Input::Key(key)) => self.key(key),
                Some(Input::Command(command)) => self.command(command),
                Some(Input::Pointer(_) | Input::Design(_)) | None => {}
            }
            self.refresh_page();
        }
    }

    fn take_report(&mut self, report: Report) {
        self.trouble = report.trouble;
        let Some(snapshot) = report.snapshot else { return };
        match &mut self.desk {
            Some(desk)
                if desk.snapshot.id == snapshot.id
                    && Arc::ptr_eq(&desk.snapshot.variant, &snapshot.variant) =>
            {
                let has_changed = desk.snapshot.revision != snapshot.revision;
                // An offer of a draw is about one position.
                self.question
                    .take_if(|question| has_changed && matches!(question, Question::Draw(_)));
                desk.update(snapshot);
            }
            _ => {
                self.sit_down_at(Desk::new(snapshot, report.values));
            }
        }
    }

    /// Another game is seen from the side of whoever plays it. A rematch keeps the look chosen.
    fn sit_down_at(&mut self, mut desk: Desk) {
        let variant = &desk.snapshot.variant;
        let person = variant.rules.sides().find(|&side| desk.snapshot.player(side).is_person());
        self.style.view = View::from_seat(variant, person.unwrap_or(Side::FIRST));
        if self.desk.as_ref().is_none_or(|old| old.snapshot.variant.text != variant.text) {
            self.style.chequered = variant.look.chequered;
        }
        self.style.set = self.preferences.set_for(variant);
        desk.in_english = self.preferences.english_names;
        (self.gesture, self.press, self.question) = (Gesture::default(), None, None);
        self.desk = Some(desk);
    }

    /// Other rules are offered, and the rules in play need no offer but may have warnings.
    fn take_saved_file(&mut self, saved: Result<Arc<Variant>, VariantError>) {
        let Some(desk) = &mut self.desk else { return };
        self.question.take_if(|question| matches!(question, Question::Restart(_)));
        match saved {
            Ok(variant) if variant.text != desk.snapshot.variant.text => {
                self.ask(Question::Restart(variant))
            }
            Ok(variant) => {
                desk.remark = (!variant.warnings.is_empty())
                    .then(|| Remark::error(variant.warnings.join("; ")))
            }
            Err(faults) => desk.remark = Some(Remark::faults(&faults)),
        }
    }

    fn take_reply(&mut self, result: Result<Reply, String>) {
        self.unanswered -= 1;
        match result {
            Ok(Reply::Nothing) => {}
            Ok(Reply::Remark(text)) => self.remark(Remark::note(text)),
            Ok(Reply::Games(games)) => self.frame.games.show(games),
            Ok(Reply::GameFile(path)) => {
                self.frame.new_game.picker.open_file(path);
                self.frame.new_game.edited();
            }
            Ok(Reply::DesignersFile(wanted, path)) => self.frame.designer.take_file(wanted, path),
            Err(error) => self.remark(Remark::error(error)),
        }
    }

    fn order(&mut self, order: impl Fn(&mut Session) -> Result<Reply, Failure> + Send + 'static) {
        self.unanswered += 1;
        self.worker.order(order);
    }

    /// An order that has nothing to say if it works.
    fn change(
        &mut self,
        change: impl Fn(&mut Session) -> Result<(), session::Error> + Send + 'static,
    ) {
        self.order(move |session| Ok(change(session).map(|()| Reply::Nothing)?));
    }

    fn remark(&mut self, remark: Remark) {
        match &mut self.desk {
            Some(desk) => desk.remark = Some(remark),
            None => self.trouble = Some(remark.text),
        }
    }

    fn ask(&mut self, question: Question) {
        self.question = Some(question);
        if let Some(desk) = &mut self.desk {
            desk.remark = None;
        }
    }
}
