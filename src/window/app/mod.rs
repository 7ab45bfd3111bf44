//! The application: it owns all the window's state, and handles every message in one loop.

mod advice;
mod adviser;
mod archive;
mod clipboard;
mod commands;
mod controls;
mod designer;
mod frame;
mod input;
mod layout_file;
mod menus;
mod message;
mod practice;
mod refresh;
mod settings;
mod starting;
mod tree;
pub mod upgrade;
mod visit;
mod worker;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use fltk::prelude::WidgetExt;

use self::adviser::Adviser;
use self::frame::Frame;
use self::input::Press;
use self::layout_file::LayoutFile;
use self::message::{Message, Reply};
use self::upgrade::Opened;
use self::worker::{Failure, Report, Worker};
use crate::prose::counted;
use crate::session::{self, GameId, NodeId, Session};
use crate::variant::{Variant, VariantError};
use crate::window::archive::job::{Ending, Job};
use crate::window::archive::librarian::Librarian;
use crate::window::archive::wait_briefly;
use crate::window::board::ground::Ground;
use crate::window::board::motion::Motion;
use crate::window::board::scene::{Gesture, Style};
use crate::window::board::state::{BoardState, Edition};
use crate::window::board::status::{Question, Remark};
use crate::window::board::view::View;
use crate::window::input::practice::Course;
use crate::window::input::tree::Action::CloseComment;
use crate::window::input::{Command, Courier, Input, Page, Pointer};
use crate::window::practice::{Event as PracticeEvent, Sitting};
use crate::window::settings::Preferences;

/// How long the loop sleeps between the pictures of a glide.
const FRAME_TIME: Duration = Duration::from_millis(12);

/// How long Quit waits its turn behind an order, which a user's trigger may keep from ever ending.
const QUIT_PATIENCE: Duration = Duration::from_secs(1);
const QUIT: Input = Input::Command(Command::Quit);

pub struct App {
    frame: Frame,
    messages: Receiver<Message>,
    /// Those that came while a menu was open, and had to wait for it to close.
    held_back: VecDeque<Message>,
    worker: Worker,
    adviser: Adviser,
    librarian: Librarian,
    /// The same for practice.
    tutor: Librarian<PracticeEvent>,
    sitting: Option<Sitting>,
    /// The practice that waits for the job to end, and the game that must then still be on show.
    course_after_job: Option<(Course, GameId)>,
    /// Whether the computer is to look for puzzles if none is due.
    may_find_puzzles: bool,
    job: Option<Job>,
    /// How many notices of jobs there have been.
    notices: u32,
    db_path: PathBuf,
    post: Courier<Message>,
    seed: Option<u64>,
    /// What is on show. None until the worker has reported a game.
    state: Option<BoardState>,
    /// The board states that it hides, the game in play first, each with the way up that it was seen.
    behind: Vec<(BoardState, View)>,
    /// The board state whose review was last asked for.
    review_asked_of: Option<Edition>,
    trouble: Option<String>,
    question: Option<Question>,
    page: Page,
    style: Style,
    preferences: Preferences,
    saved_preferences: Preferences,
    save_due: Option<Instant>,
    /// What was found at the start, until there is a board to say it under.
    first_remark: Option<Remark>,
    /// What the game's file held when it was saved during a visit.
    saved_meanwhile: Option<Result<Arc<Variant>, VariantError>>,
    motion: Motion,
    gesture: Gesture,
    press: Option<Press>,
    /// Orders that the worker has yet to answer. Meanwhile input waits, so that a quick click
    /// meets the position it was meant for.
    unanswered: usize,
    waiting_input: VecDeque<Input>,
    /// Whether the user has asked to quit since the worker's last answer. The next may never come,
    /// so input no longer waits for it.
    is_quitting: bool,
    /// The board state and node that the side panel shows.
    in_panel: Option<(Edition, NodeId)>,
    cells_file: Option<LayoutFile>,
    controls_file: Option<LayoutFile>,
    awaits_paste: bool,
    is_open: bool,
}

impl App {
    pub fn new(
        Opened { session, upgraded }: Opened,
        (preferences, settings_fault): (Preferences, Option<String>),
        db_path: &Path,
        seed: Option<u64>,
    ) -> App {
        let (post, messages) = message::channel();
        let frame = Frame::new(db_path, &preferences, &post);
        let mut app = App {
            worker: Worker::start(session, seed, post.clone()),
            adviser: Adviser::new(&post.for_part(Message::Advice)),
            frame,
            librarian: Librarian::new(db_path, &post.for_part(Message::Archive)),
            tutor: Librarian::new(db_path, &post.for_part(Message::Practice)),
            sitting: None,
            course_after_job: None,
            may_find_puzzles: false,
            job: None,
            notices: 0,
            held_back: VecDeque::new(),
            db_path: db_path.to_owned(),
            post,
            messages,
            seed,
            state: None,
            behind: Vec::new(),
            review_asked_of: None,
            trouble: None,
            question: None,
            page: Page::Board,
            style: Style {
                view: View::UPRIGHT,
                set: String::new(),
                ground: Ground { colours: preferences.board_colours(), chequered: true },
            },
            saved_preferences: preferences.clone(),
            preferences,
            save_due: None,
            first_remark: settings_fault
                .map(|fault| Remark::error(format!("A setting cannot be read. {fault}")))
                .or_else(designer::unsaved_work),
            saved_meanwhile: None,
            motion: Motion::default(),
            gesture: Gesture::default(),
            press: None,
            unanswered: 1,
            waiting_input: VecDeque::new(),
            is_quitting: false,
            in_panel: None,
            cells_file: LayoutFile::named_by("RANKFILE_LAYOUT"),
            controls_file: LayoutFile::named_by("RANKFILE_CONTROLS"),
            awaits_paste: false,
            is_open: true,
        };
        if let Some(games) = upgraded {
            let news = format!("Upgraded {} from an earlier version", counted(games, "game"));
            app.show_notice(&Ending::saying(news));
        }
        app
    }

    pub fn run(mut self) {
        self.frame.open(&self.preferences);
        // An open menu has a loop of its own, from which the clocks are kept going.
        let shared = Rc::new(RefCell::new(self));
        fltk::app::add_check({
            let shared = Rc::downgrade(&shared);
            move |_| {
                let app = shared.upgrade().filter(|_| fltk::app::grab().is_some());
                app.iter()
                    .flat_map(|app| app.try_borrow_mut())
                    .for_each(|mut app| app.follow_the_game());
            }
        });
        while shared.borrow().is_open {
            let nap = shared.borrow_mut().take_messages();
            match nap {
                Some(time) => drop(fltk::app::wait_for(time.as_secs_f64())),
                None if fltk::app::wait() => {}
                None => break,
            }
        }
        Rc::into_inner(shared).into_iter().for_each(|app| app.into_inner().close());
    }

    fn close(mut self) {
        self.keep_comment(true);
        self.frame.window.hide();
        self.save_preferences().ok();
        self.frame.panel.sql.cancel();
        let threads = self.job.map(Job::dismiss).into_iter().chain(self.frame.training.dismiss());
        wait_briefly(threads.chain(self.librarian.dismiss()).chain(self.tutor.dismiss()).collect());
        self.worker.finish();
    }

    /// Deals with all that has come. Returns how long the loop may sleep, unless until the next event.
    fn take_messages(&mut self) -> Option<Duration> {
        if self.motion.glide().is_some() {
            self.glide_on();
        }
        while self.is_open
            && let Some(message) =
                self.held_back.pop_front().or_else(|| self.messages.try_recv().ok())
        {
            self.handle(message);
        }
        if self.save_due.is_some_and(|due| due <= Instant::now()) {
            self.save_preferences().ok();
        }
        match self.motion.glide() {
            _ if !self.is_open => Some(Duration::ZERO),
            Some(_) => Some(FRAME_TIME),
            None => self.save_due.map(|due| due.saturating_duration_since(Instant::now())),
        }
    }

    /// Takes the worker's reports while a menu is open. All else waits, as it might change the menu.
    fn follow_the_game(&mut self) {
        let mut has_news = false;
        while let Ok(message) = self.messages.try_recv() {
            match message {
                Message::Report(report) => {
                    self.take_report(report);
                    has_news = true;
                }
                other => self.held_back.push_back(other),
            }
        }
        if has_news && self.page == Page::Board {
            self.refresh();
            if self.motion.glide().is_some() {
                self.motion.land_all();
                self.refresh();
            }
        }
    }

    fn glide_on(&mut self) {
        match self.motion.progress() {
            progress @ ..1.0 => self.frame.board.glide_to(progress),
            _ => {
                self.motion.land();
                self.refresh_page();
            }
        }
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Input(input) => return self.queue(input),
            Message::Resized => self.take_new_size(),
            Message::Close => self.quit(),
            Message::QuitDue if self.waiting_input.contains(&QUIT) => self.quit(),
            Message::QuitDue => {}
            Message::Report(report) => self.take_report(report),
            Message::FileChanged => self.follow_the_file(),
            Message::Done(result) => self.take_reply(result),
            Message::Failed(error) => self.remark(Remark::error(error)),
            Message::FileSaved(saved) => self.take_saved_file(saved),
            Message::Advice(advice) => self.take_advice(advice),
            Message::Sql(event) => self.frame.panel.sql.take(event),
            Message::Thumbnail(game) => self.frame.new_game.picker.list.take_thumbnail(game),
            Message::Archive(event) => self.take_archive_event(event),
            Message::Designer(event) => self.take_designer_event(event),
            Message::Training(event) => self.frame.training.handle(event),
            Message::Practice(event) => self.take_practice_event(event),
            Message::NoticeDue(number) => self.drop_notice(number),
        }
        self.refresh_page();
        self.take_waiting_input();
    }

    fn take_new_size(&mut self) {
        if let Some(size) = self.frame.new_size() {
            self.remember(|liked| liked.size = Some(size));
        }
        self.arrange();
    }

    fn arrange(&mut self) {
        let board = self.state.as_ref().map(|state| (&*state.snapshot.variant, self.style.view));
        self.frame.arrange(board, &self.preferences);
    }

    fn queue(&mut self, input: Input) {
        if input == QUIT && self.unanswered > 0 {
            let post = self.post.clone();
            fltk::app::add_timeout3(QUIT_PATIENCE.as_secs_f64(), move |_| {
                post.send(Message::QuitDue)
            });
        }
        self.waiting_input.push_back(input);
        self.take_waiting_input();
    }

    fn take_waiting_input(&mut self) {
        while (self.unanswered == 0 || self.is_quitting)
            && let Some(input) = self.waiting_input.pop_front()
        {
            // Whoever acts is to see the position that they act on.
            if matches!(
                input,
                Input::Pointer(Pointer::Pressed(_)) | Input::Key(_) | Input::Command(_)
            ) {
                self.motion.land_all();
            }
            if !matches!(input, Input::Pointer(Pointer::Moved(_) | Pointer::Left)) {
                self.keep_comment(input != Input::from(CloseComment(false)));
            }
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
        // The other program that has the lock is most likely our own job.
        let waiting =
            |job: &Job| format!("Waiting for the {} to let go of the database", job.work.noun());
        let writer = self.job.as_ref().filter(|job| job.work.changes_the_list());
        self.trouble = report.trouble.map(|trouble| writer.map_or(trouble, waiting));
        let Some(snapshot) = report.snapshot else { return };
        match self.in_play().map(|state| (state.snapshot.id, state.snapshot.revision)) {
            // Whoever makes another game current wants to see it.
            Some((id, _)) if id != snapshot.id => {
                self.saved_meanwhile = None;
                self.leave_all();
                self.frame.games.forget();
                self.frame.panel.sql.forget_tables();
            }
            // The worker's own writes, as when it matches games with a new opening.
            Some((_, revision)) if revision != snapshot.revision => {
                self.frame.games.forget();
                self.ask_for_corrections();
            }
            _ => {}
        }
        let is_visiting = self.is_visiting();
        match self.behind.first_mut().map(|(state, _)| state).or(self.state.as_mut()) {
            Some(state)
                if state.snapshot.id == snapshot.id
                    && Arc::ptr_eq(&state.snapshot.variant, &snapshot.variant) =>
            {
                let has_changed = state.snapshot.revision != snapshot.revision;
                // An offer of a draw is about one position.
                self.question.take_if(|question| match question {
                    Question::Draw(_) => has_changed,
                    Question::Resign(_) => snapshot.outcome().is_some(),
                    _ => false,
                });
                let premove = state.update(snapshot);
                if has_changed {
                    self.dress_the_board();
                }
                self.play(premove.filter(|_| !is_visiting));
            }
            Some(_) if is_visiting => {
                let view = self.view_of(&snapshot);
                self.saved_meanwhile = None;
                self.behind[0] = (BoardState::new(snapshot, report.values), view);
            }
            _ => drop(self.sit_down_at(BoardState::new(snapshot, report.values))),
        }
    }

    /// Gives the board state that was on show.
    fn sit_down_at(&mut self, state: BoardState) -> Option<BoardState> {
        self.style.view = self.view_of(&state.snapshot);
        (self.gesture, self.press, self.question) = (Gesture::default(), None, None);
        let old = self.state.replace(state);
        self.dress_the_board();
        self.arrange();
        if let Some(remark) = self.first_remark.take() {
            self.remark(remark);
        }
        old
    }

    /// Other rules are offered, and the rules in play need no offer but may have warnings.
    fn take_saved_file(&mut self, saved: Result<Arc<Variant>, VariantError>) {
        if self.is_visiting() {
            self.saved_meanwhile = Some(saved);
            return;
        }
        let Some(state) = &mut self.state else { return };
        self.question.take_if(|question| matches!(question, Question::Restart(_)));
        match saved {
            Ok(variant) if variant.text != state.snapshot.variant.text => {
                self.ask(Question::Restart(variant))
            }
            Ok(variant) => {
                state.remark = (!variant.warnings.is_empty())
                    .then(|| Remark::error(variant.warnings.join("; ")))
            }
            Err(faults) => state.remark = Some(Remark::faults(&faults)),
        }
    }

    fn take_reply(&mut self, result: Result<Reply, String>) {
        self.unanswered -= 1;
        self.is_quitting = false;
        self.motion.is_placed = false;
        match result {
            Ok(Reply::Nothing) => {}
            Ok(Reply::Remark(text)) => self.remark(Remark::note(text)),
            Ok(Reply::Annotated(annotated, from, sequel)) => {
                self.take_annotated(annotated, from, sequel)
            }
            Ok(Reply::Details(details)) => self.show_details(&details),
            Ok(Reply::DetailsSaved) => {
                self.follow_the_file();
                self.show_page(Page::Board);
            }
            Ok(Reply::GameFile(path)) => {
                if self.page != Page::NewGame {
                    self.show_page(Page::NewGame);
                }
                self.frame.new_game.picker.open_file(path);
                self.frame.new_game.edited();
            }
            Ok(Reply::DesignersFile(wanted, path)) => self.frame.designer.take_file(wanted, path),
            Err(error) => self.complain(error),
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
        match &mut self.state {
            Some(state) => state.remark = Some(remark),
            None => self.trouble = Some(remark.text),
        }
    }

    fn ask(&mut self, question: Question) {
        self.question = Some(question);
        if let Some(state) = &mut self.state {
            state.remark = None;
        }
    }
}
