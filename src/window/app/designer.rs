//! Between the designer and the rest of the window: its keys and menus, and what it asks for.

use std::iter;
use std::sync::Arc;

use super::message::Reply;
use super::{App, starting};
use crate::design::Design;
use crate::rules::Setup;
use crate::session::{self, Player};
use crate::variant::Variant;
use crate::variant::folder::Folder;
use crate::window::board::status::Remark;
use crate::window::designer::{Action, Designer, Event, Request, Wanted};
use crate::window::geometry::Rect;
use crate::window::input::{Command, Input, Key, Page};
use crate::window::picker::new_game::NewGame;
use crate::window::widgets::file_dialog;

/// Tells of a design that a crash cut short.
pub(super) fn unsaved_work() -> Option<Remark> {
    let (_, title) = Design::spares(&Folder::user()?).pop()?;
    Some(Remark::note(format!("The designer (Ctrl+D) has your unsaved work on {title}")))
}

impl App {
    /// The designer on a page that has one.
    fn designer_on(&mut self, page: Page) -> Option<&mut Designer> {
        match page {
            Page::Designer => Some(&mut self.frame.designer),
            Page::SetUp => Some(&mut self.frame.set_up),
            _ => None,
        }
    }

    /// Deals with input that is the designer's, and gives back any other.
    pub(super) fn offer_to_designer(&mut self, input: Input) -> Option<Input> {
        let is_designing = self.designer_on(self.page).is_some();
        match input {
            Input::Command(Command::Show(Page::Designer)) => self.show_designer(false),
            Input::Command(Command::Show(Page::SetUp)) => self.show_set_up(),
            Input::Design(Action::StartAnother) => self.show_designer(true),
            Input::Design(action) => self.designer_on(self.page)?.act(action),
            Input::Key(Key::Escape) if is_designing => {
                self.designer_on(self.page)?.act(Action::Escape)
            }
            other => return Some(other),
        }
        self.serve_designers();
        None
    }

    fn show_designer(&mut self, afresh: bool) {
        if afresh || !self.frame.designer.is_open() {
            let in_play = self.snapshot();
            self.frame.designer.choose(in_play.as_ref().map(|snapshot| &snapshot.variant));
        }
        self.show_page(Page::Designer);
    }

    fn show_set_up(&mut self) {
        let Some(state) = &self.state else { return };
        let (game, setup) = (Arc::clone(&state.snapshot.variant), state.moment().setup.clone());
        match self.frame.set_up.set_up(game, setup) {
            Ok(()) => self.show_page(Page::SetUp),
            Err(error) => self.remark(Remark::error(error)),
        }
    }

    /// Closes the window, unless there is unsaved work to ask about first.
    pub(super) fn quit(&mut self) {
        self.waiting_input.clear();
        self.is_quitting = self.unanswered > 0;
        let has_work =
            |page: &Page| self.designer_on(*page).is_some_and(|it| it.has_unsaved_work());
        match [Page::SetUp, Page::Designer].into_iter().find(has_work) {
            Some(page) => {
                self.designer_on(page).into_iter().for_each(Designer::ask_before_quitting);
                self.show_page(page);
            }
            None => self.is_open = false,
        }
    }

    pub(super) fn take_designer_event(&mut self, event: Event) {
        match event {
            Event::Touched(page, touch) => {
                if let Some((designer, (name, touch))) = self.designer_on(page).zip(touch) {
                    designer.touch(name, touch);
                }
            }
            Event::Checked { text, checked } => self.frame.designer.take_check(&text, checked),
            Event::Playtest(event) => self.frame.designer.take_playtest_event(event),
        }
        self.serve_designers();
    }

    fn serve_designers(&mut self) {
        match self.frame.designer.take_request().or_else(|| self.frame.set_up.take_request()) {
            Some(Request::Play(variant)) => {
                let start = session::fresh_start(&variant, self.seed);
                // The same seats as last time, if they fit.
                let seated = self.snapshot().map(|snapshot| snapshot.players.clone());
                let seated = seated.filter(|players| {
                    players.len() == variant.rules.sides.len()
                        && players.iter().any(|it| it.level.is_none())
                });
                let players = seated
                    .unwrap_or_else(|| Player::defaults(&variant.rules, self.preferences.level()));
                self.start(NewGame { variant, start, players });
            }
            Some(Request::SetUp(game, setup)) => self.set_up(game, setup),
            Some(Request::Train(variant)) => self.offer_training(variant),
            Some(Request::ChooseFile(wanted)) => self.choose_file(wanted),
            Some(Request::ShowBoard) => self.show_page(Page::Board),
            Some(Request::Quit) => self.quit(),
            None => {}
        }
    }

    /// The game in play gives its seats and clocks, if the position is of that.
    fn set_up(&mut self, variant: Arc<Variant>, start: Setup) {
        let Some(game) = self.snapshot() else { return };
        if self.is_visiting() || game.variant.text != variant.text {
            let players = starting::seats(&game, &variant.rules, &start, self.preferences.level());
            return self.start(NewGame { variant, start, players });
        }
        self.on_the_board(move |session| session.set_up(&start));
    }

    /// The database is never read as such a file: see [`file_dialog`].
    fn choose_file(&mut self, wanted: Wanted) {
        let (title, filter) = match wanted {
            Wanted::Game => ("Open a game file", "Game files (*.{toml,txt,ini})"),
            Wanted::Picture => ("Choose a picture", "Pictures (*.{png,jpg,jpeg,svg})"),
        };
        let Some(path) = file_dialog::ask_what_to_open(title, filter) else { return };
        self.order(move |session| {
            let file = match session.store().occupies(&path) {
                true => Err(format!("{} is the database.", path.display())),
                false => Ok(path.clone()),
            };
            Ok(Reply::DesignersFile(wanted, file))
        });
    }

    /// Brings the page on show into line with the application's state.
    pub(super) fn refresh_page(&mut self) {
        let (page, colours) = (self.page, self.style.ground.colours);
        self.frame.offer_the_design(page);
        let Some(designer) = self.designer_on(page) else { return self.refresh() };
        designer.refresh(colours);
        let controls =
            iter::once((format!("page:{page:?}"), Rect::default())).chain(designer.controls());
        self.frame.menus.show_for_designer(page);
        self.frame.set_title(if page == Page::SetUp {
            "Set up a position - rankfile"
        } else {
            "Designer - rankfile"
        });
        // The game's title comes back with its panel.
        self.in_panel = None;
        if let Some(file) = &mut self.controls_file {
            file.write(&self.frame.window, controls);
        }
    }
}
