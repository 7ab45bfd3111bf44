//! Between the archive's pages, panes and threads and the rest of the window.

use std::sync::Arc;

use super::App;
use super::message::{Message, Reply};
use crate::archive::{Format, Source};
use crate::session::{Analyst, Details, GameId, Session};
use crate::window::archive::browser::{self, Marking};
use crate::window::archive::job::{Done, Ending, Job, Tether, Work};
use crate::window::archive::librarian::Topic;
use crate::window::archive::{Action, Event, transfer};
use crate::window::board::state::Standing;
use crate::window::board::status::Remark;
use crate::window::input::{Page, Pane};
use crate::window::picker::Miniature;
use crate::window::settings::engines;
use crate::window::widgets::file_dialog;

/// How long the notice of a job stays, unless it has a report.
const NOTICE_SECONDS: f64 = 8.0;

const IMPORTABLE: &str =
    "Games (*.{pgn,epd,fen,csv,tsv,xlsx,kif,kifu,csa,usi,sfen,zsg,txt,zip,gz,zst})";

impl App {
    pub(super) fn archive_action(&mut self, action: Action) {
        match action {
            Action::List(action) => self.list_action(action),
            Action::Visit(id, plies) => self.visit(id, Some(plies)),
            Action::Leave => self.leave(),
            Action::PlayOn => self.play_on(),
            Action::GoTo(plies) => self.go_to(plies),
            Action::TryLine(fork, moves) => {
                self.go_to(fork);
                self.add_line(moves, false);
            }
            Action::Explore(name) => self.play_line(vec![name]),
            Action::Review => self.review(),
            Action::Import => self.import(),
            Action::Export(format) => self.export_game(format),
            Action::CopyFen => self.copy_fen(),
            Action::CopyPgn => self.copy_pgn(),
            Action::Paste => self.paste(),
            Action::Pasted(text) => self.take_pasted(text),
            Action::CancelJob => self.job.iter().for_each(Job::cancel),
            Action::DismissJob => self.frame.job_bar.clear(),
        }
    }

    pub(super) fn take_archive_event(&mut self, event: Event) {
        match event {
            Event::Listed(listing) => self.frame.games.take_list(listing),
            Event::Described(rows) => self.frame.games.take_rows(rows),
            Event::Found(game, values, plies) => self.take_game(game, values, plies),
            Event::Corrected(id, game) => self.take_correction(id, game),
            Event::Board(variant) => {
                let (set, colours) =
                    (self.preferences.set_for(&variant), self.style.ground.colours);
                self.frame.games.take_board(Miniature { variant, set, colours });
            }
            Event::Review(id, review) => {
                let review = Arc::new(review);
                let states =
                    self.state.iter_mut().chain(self.behind.iter_mut().map(|it| &mut it.0));
                states
                    .filter(|state| state.snapshot.id == id && state.standing != Standing::Practice)
                    .for_each(|state| state.set_review(&review));
            }
            Event::Explored(subject, found) => self.frame.panel.explorer.take(subject, found),
            Event::Copied(pgn) => self.copy(&pgn, "The game is on the clipboard, as PGN"),
            Event::Failed(error) => self.complain(error),
            Event::Progress(share, words) => {
                self.frame.job_bar.show_progress(share, words);
                self.review_asked_of.take_if(|_| is_at(&self.job, Work::Review));
            }
            Event::Ended(ending) => self.take_ending(ending),
        }
    }

    /// Has all that is shown of the archive read again. Our own import or deletion does that as it ends.
    pub(super) fn follow_the_file(&mut self) {
        if self.job.as_ref().is_some_and(|job| job.work.changes_the_list()) {
            return;
        }
        self.frame.games.forget();
        self.frame.panel.sql.forget_tables();
        if !is_at(&self.job, Work::Review) {
            self.frame.panel.explorer.forget();
        }
        self.review_asked_of = None;
        self.ask_for_corrections();
    }

    /// Asks for what the archive holds on the game and the position on show, if they are new.
    pub(super) fn keep_archive_current(&mut self) {
        let game = self.game_state().map(|state| (state.snapshot.id, state.subject().seating));
        if let Some((id, seating)) = game
            && self.review_asked_of.replace(seating) != Some(seating)
        {
            let ask = move |session: &Session| Ok(Event::Review(id, session.stored_review(id)?));
            self.librarian.ask(Topic::Review, ask);
        }
        let current = self.in_play().map(|state| state.snapshot.id);
        match (self.page, &self.state) {
            (Page::Games, _) => self.frame.games.show(current, &mut self.librarian),
            (Page::Board, Some(state)) if self.frame.panel.pane() == Some(Pane::Explorer) => {
                self.frame.panel.explorer.show(state, &mut self.librarian)
            }
            _ => self.frame.panel.explorer.forget(),
        }
    }

    pub(super) fn reload_list(&mut self) {
        let shown = self.game_state().map(|state| state.snapshot.id);
        self.frame.games.reload(shown, &mut self.librarian);
    }

    /// Says what went wrong, on whichever page has a place for it.
    pub(super) fn complain(&mut self, error: String) {
        match self.page {
            Page::Games => self.frame.games.complain(Remark::error(error).text),
            Page::Details => self.frame.details.complain(&Remark::error(error).text),
            _ => self.remark(Remark::error(error)),
        }
    }

    pub(super) fn ask_for_details(&mut self) {
        self.leave_practice();
        let Some(id) = self.snapshot().map(|game| game.id) else { return };
        self.order(move |session| Ok(Reply::Details(session.details(id)?.into())));
    }

    pub(super) fn show_details(&mut self, details: &Details) {
        let Some(game) = self.snapshot() else { return };
        self.frame.details.show(game.id, game.rules(), details);
        self.show_page(Page::Details);
    }

    pub(super) fn save_details(&mut self) {
        let Some((id, details)) = self.frame.details.read() else { return };
        self.order(move |session| {
            Ok(session.set_details(id, &details).map(|()| Reply::DetailsSaved)?)
        });
    }

    fn list_action(&mut self, action: browser::Action) {
        let games = &mut self.frame.games;
        match (action, games.chosen()) {
            (browser::Action::Open, Some(id)) => {
                let plies = games.ply_found(id);
                self.visit(id, plies);
            }
            (browser::Action::Click(_, Marking::Only), _) if games.is_searched_by_pieces() => {
                games.act(action, &mut self.librarian);
                self.list_action(browser::Action::Open);
            }
            (browser::Action::Resume, Some(id)) => {
                self.on_the_board(move |session| session.open_game(id))
            }
            (browser::Action::Export(format), _) => {
                let ids = games.marked();
                self.export(format, if format == Format::Csv { "moves" } else { "games" }, ids);
            }
            (browser::Action::Delete, _) => {
                let ids = games.take_doomed();
                if self.game_state().is_some_and(|state| ids.contains(&state.snapshot.id)) {
                    self.leave_all();
                }
                self.start_job(Work::Deletion, move |session, tether| {
                    transfer::delete(session, ids, tether)
                });
            }
            (action, _) => games.act(action, &mut self.librarian),
        }
    }

    pub(super) fn review(&mut self) {
        self.leave_practice();
        let Some(id) = self.snapshot().map(|game| game.id) else { return };
        let (level, name) = (self.frame.panel.review.level(), self.preferences.analyst.clone());
        self.show_pane(Pane::Review);
        self.start_job(Work::Review, move |session, tether| {
            let start =
                |name: &String| engines::start(name).map_err(|why| format!("{name}: {why}"));
            let mut engine = name.as_ref().map(start).transpose()?;
            let analyst = name.as_deref().zip(engine.as_mut().map(|it| it as &mut dyn Analyst));
            let done = transfer::review(session, (id, level), analyst, tether);
            done.map_err(|why| if name.is_some() { engines::with_way_out(why).into() } else { why })
        });
    }

    fn import(&mut self) {
        if !self.is_free() {
            return;
        }
        let paths = file_dialog::ask_which_to_open("Import games", IMPORTABLE);
        let sources: Vec<Source> = paths.into_iter().map(Source::File).collect();
        if !sources.is_empty() {
            self.start_job(Work::Import, move |session, tether| {
                Ok(Ending { game: None, ..transfer::import(session, &sources, tether)? })
            });
        }
    }

    fn export_game(&mut self, format: Format) {
        let Some(game) = self.game_state().map(|state| Arc::clone(&state.snapshot)) else { return };
        self.export(format, &format!("{}-{}", game.variant.name, game.id), vec![game.id]);
    }

    fn export(&mut self, format: Format, stem: &str, games: Vec<GameId>) {
        if !self.is_free() {
            return;
        }
        if let Some((export, path)) = transfer::ask_how_to_export(format, stem, games) {
            self.start_job(Work::Export, move |session, tether| {
                transfer::export(session, &export, &path, tether)
            });
        }
    }

    /// One job runs at a time. If one does, this says so.
    fn is_free(&mut self) -> bool {
        if let Some(job) = &self.job {
            self.complain(format!("Wait for the {} to end, or cancel it", job.work.noun()));
        }
        self.job.is_none()
    }

    pub(super) fn start_job(
        &mut self,
        work: Work,
        task: impl FnOnce(&mut Session, &Tether) -> Done + Send + 'static,
    ) {
        if self.is_free() {
            self.job =
                Some(Job::start(work, &self.db_path, &self.post.for_part(Message::Archive), task));
            self.frame.job_bar.show_progress(0.0, format!("{}…", work.doing()));
        }
    }

    fn take_ending(&mut self, ending: Ending) {
        let is_cancelled = self.job.as_ref().is_some_and(Job::is_cancelled);
        let has_changed_the_list = self.job.take().is_some_and(|job| job.work.changes_the_list());
        self.review_asked_of = None;
        self.show_notice(&ending);
        let on_show = self.snapshot().filter(|_| self.page == Page::Board).map(|game| game.id);
        if let Some((course, game)) = self.course_after_job.take()
            && Some(game) == on_show
            && !(ending.has_failed || is_cancelled)
        {
            self.look_for(course);
        }
        if has_changed_the_list {
            self.follow_the_file();
            if self.page == Page::Games {
                self.reload_list();
            }
        }
        match (ending.game, ending.sections.first()) {
            (Some(id), _) => self.visit(id, None),
            _ if !ending.has_failed => {}
            // The bar has little room for a cause.
            (None, Some((_, notices))) => self.remark(Remark::error(&notices[0])),
            (None, None) => self.remark(Remark::error(&ending.summary)),
        }
        self.frame.report.show(ending);
    }

    pub(super) fn show_notice(&mut self, ending: &Ending) {
        self.frame.job_bar.show_ending(ending);
        self.notices += 1;
        let (post, number) = (self.post.clone(), self.notices);
        fltk::app::add_timeout3(NOTICE_SECONDS, move |_| post.send(Message::NoticeDue(number)));
    }

    pub(super) fn drop_notice(&mut self, number: u32) {
        if number == self.notices && self.frame.job_bar.is_mere_notice() {
            self.frame.job_bar.clear();
        }
    }
}

pub(super) fn is_at(job: &Option<Job>, work: Work) -> bool {
    job.as_ref().is_some_and(|job| job.work == work)
}
