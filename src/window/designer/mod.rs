//! The designer's window, which also sets up a position.
//!
//! [`state`] is its state, [`pages`] say what to show of that, and a [`form`] shows it. Every
//! change to the game goes through [`crate::design`].

mod checker;
mod form;
mod pages;
pub mod playtest;
mod state;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use fltk::app;
use fltk::enums::{self, FrameType};
use fltk::group::Group;
use fltk::prelude::{GroupExt, WidgetBase, WidgetExt};

use self::checker::Checker;
use self::form::{Form, Phase, Report, Touch};
use self::pages::{TABS, Tab};
use self::playtest::Playtest;
use self::state::{DesignerState, Leaving, Stage};
pub use self::state::{Request, Wanted};
use crate::design::{Checked, Design};
use crate::rules::Setup;
use crate::variant::Variant;
use crate::window::geometry::Rect;
pub use crate::window::input::design::Action;
use crate::window::input::{Courier, Input, Page};
use crate::window::widgets::palette::{BoardColours, palette};
use crate::window::widgets::{self, GAP, MARGIN};

const LIST_WIDTH: i32 = 188;
/// The share of the window that the text takes, in percent.
const TEXT_SHARE: i32 = 36;

pub enum Event {
    /// A control on this page was touched. With none, the page was scrolled.
    Touched(Page, Option<(String, Touch)>),
    /// From the checker: what a draft's text compiles to.
    Checked {
        text: String,
        checked: Checked,
    },
    Playtest(playtest::Event),
}

pub struct Designer {
    pub group: Group,
    head: Form,
    list: Form,
    body: Form,
    text: Form,
    foot: Form,
    state: DesignerState,
    /// What only a whole game needs.
    tools: Option<(Checker, Playtest)>,
    /// The stage, tab and piece last shown. Another begins at its top.
    shown: Option<(Stage, Tab, usize)>,
}

impl Designer {
    /// The page is [`Page::Designer`] or [`Page::SetUp`].
    pub fn new(post: &Courier<Event>, page: Page) -> Designer {
        let mut group = Group::default();
        group.set_frame(FrameType::FlatBox);
        group.set_color(palette().paper);
        let report: Report = Rc::new({
            let post = post.clone();
            move |touch| post.send(Event::Touched(page, touch))
        });
        let [head, list, body, text, foot] = std::array::from_fn(|_| Form::new(&report));
        let tools = (page == Page::Designer)
            .then(|| (Checker::start(post), Playtest::new(&post.for_part(Event::Playtest))));
        group.end();
        group.make_resizable(false);
        group.handle({
            let post = post.clone();
            move |_, event| {
                let is_shortcut = event == enums::Event::Shortcut && app::is_event_command();
                let tab = tab_of_key().filter(|_| is_shortcut);
                tab.map(|tab| post.input(Input::Design(Action::ShowTab(tab)))).is_some()
            }
        });
        let state = DesignerState::new();
        Designer { group, head, list, body, text, foot, state, tools, shown: None }
    }

    pub fn is_open(&self) -> bool {
        self.state.is_open
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.state.has_unsaved_work()
    }

    /// Offers the games to start from.
    pub fn choose(&mut self, in_play: Option<&Arc<Variant>>) {
        self.state.choose_afresh(in_play);
    }

    /// Takes up a position, to be changed.
    pub fn set_up(&mut self, game: Arc<Variant>, setup: Setup) -> Result<(), String> {
        self.state = DesignerState {
            design: Design::of_position(&game, &setup)?,
            is_open: true,
            stage: Stage::Editing,
            tab: Tab::Start,
            checked: Checked { sketch: Some(Arc::clone(&game)), ..Checked::default() },
            position: Some((game, setup)),
            ..DesignerState::new()
        };
        self.shown = None;
        Ok(())
    }

    fn forms(&self) -> [&Form; 5] {
        [&self.head, &self.list, &self.body, &self.text, &self.foot]
    }

    pub fn touch(&mut self, name: String, touch: Touch) {
        let Some(handler) = self.forms().into_iter().find_map(|form| form.handler(&name)) else {
            return;
        };
        let goes_on = match touch {
            Touch::Typed(_) => true,
            Touch::Stroke(stroke) => stroke.phase != Phase::Pressed,
            Touch::Click | Touch::Chose(_) => false,
        };
        if !goes_on || self.state.touched.as_ref() != Some(&name) {
            self.begin_step();
        }
        self.state.touched = Some(name);
        self.state.refusal = handler(&mut self.state, touch).err();
        if self.state.refusal.is_some() {
            self.state.design.cancel_step();
        }
    }

    fn begin_step(&mut self) {
        self.state.design.end_step();
        (self.state.touched, self.state.refusal, self.state.news) = (None, None, None);
    }

    pub fn act(&mut self, action: Action) {
        self.begin_step();
        self.state.act(action);
    }

    pub fn ask_before_quitting(&mut self) {
        self.begin_step();
        self.state.leave(Leaving::Quit);
    }

    pub fn take_check(&mut self, text: &str, checked: Checked) {
        if self.tools.as_ref().is_some_and(|(checker, _)| checker.is_latest(text)) {
            self.state.take_check(checked);
        }
    }

    pub fn take_file(&mut self, wanted: Wanted, path: Result<PathBuf, String>) {
        self.state.take_file(wanted, path);
    }

    pub fn take_request(&mut self) -> Option<Request> {
        if let Some((_, playtest)) = self.tools.as_mut().filter(|_| !self.state.is_open) {
            playtest.cancel();
        }
        self.state.request.take()
    }

    pub fn take_playtest_event(&mut self, event: playtest::Event) {
        if let Some((_, playtest)) = &mut self.tools {
            playtest.handle(event);
        }
    }

    /// Brings every control into line with the design.
    pub fn refresh(&mut self, colours: &'static BoardColours) {
        self.state.colours = colours;
        self.state.keep_spare();
        let now = (self.state.stage.clone(), self.state.tab, self.state.piece);
        let before = self.shown.replace(now.clone());
        if before.as_ref() != Some(&now) {
            self.body.scroll_to_top();
        }
        let is_new_stage = before.is_none_or(|(stage, ..)| stage != now.0);
        let focus =
            self.state.focus.take().or_else(|| is_new_stage.then(|| self.state.first_control()));
        let state = &self.state;
        let whole = widgets::area(&self.group).inset(MARGIN, GAP + 2);
        let (head, rest) = whole.split_top(pages::head_height(state));
        let (middle, foot) = rest.split_top(rest.h - pages::FOOT_HEIGHT);
        let middle = middle.inset(0, GAP + 2);
        let text_width = if state.shows_text() { middle.w * TEXT_SHARE / 100 } else { 0 };
        let (middle, text) = middle.split_left(middle.w - text_width);
        let text = text.split_left(text_width.min(MARGIN)).1;
        let list = pages::list(state);
        let (left, body) = middle.split_left(list.map_or(0, |_| LIST_WIDTH + MARGIN));
        self.head.show(head, state, pages::head);
        self.list.show(Rect { w: left.w.min(LIST_WIDTH), ..left }, state, list.unwrap_or(|_| {}));
        self.body.show(body, state, pages::body);
        self.text.show(text, state, pages::text::show);
        self.foot.show(foot, state, pages::foot);
        if let Some((checker, playtest)) = &mut self.tools {
            let is_shown = state.stage == Stage::Editing && state.tab == Tab::Playtest;
            checker.watch(state.design.version());
            if state.stage == Stage::Choosing {
                playtest.cancel();
            }
            playtest.set_variant(state.checked.game().cloned());
            widgets::place(&mut playtest.group, body);
            widgets::set_visible(&mut playtest.group, is_shown);
            widgets::set_visible(&mut self.body.group, !is_shown);
        }
        if let Some(control) = focus {
            let forms = [&mut self.head, &mut self.body, &mut self.text];
            forms.into_iter().for_each(|form| form.focus(&control));
        }
        self.state.line = None;
        self.group.redraw();
    }

    /// Every control on show, by its kind and its label.
    pub fn controls(&self) -> Vec<(String, Rect)> {
        let playtest = self.tools.iter().filter(|(_, playtest)| playtest.group.visible());
        let playtest = playtest.flat_map(|(_, playtest)| playtest.controls());
        self.forms().into_iter().flat_map(Form::places).chain(playtest).collect()
    }
}

/// The tabs are numbered from 1.
fn tab_of_key() -> Option<Tab> {
    let mut numbered = TABS.into_iter().zip('1'..);
    numbered
        .find(|&(_, digit)| app::event_key() == enums::Key::from_char(digit))
        .map(|((tab, _), _)| tab)
}

impl DesignerState {
    fn act(&mut self, action: Action) {
        let is_design = self.is_design();
        match (&self.stage, action) {
            (Stage::Editing, Action::Undo) => self.design.undo(),
            (Stage::Editing, Action::Redo) => self.design.redo(),
            (Stage::Editing, Action::Save) if is_design => drop(self.save(false)),
            (Stage::Editing, Action::SaveCopy) if is_design => drop(self.save(true)),
            (Stage::Editing, Action::TryIt) if is_design => self.hand_over(Request::Play),
            (Stage::Editing, Action::Train) if is_design => self.hand_over(Request::Train),
            (Stage::Editing, Action::ShowTab(tab)) if is_design => {
                self.show_tab(tab);
                self.focus = Some(self.first_control());
            }
            (Stage::Editing, Action::ToggleText) if is_design => self.show_text(!self.wants_text),
            (Stage::Editing, Action::Escape) if is_design => {}
            (Stage::Choosing | Stage::Asking(_), Action::Escape) if self.is_open => {
                self.stage = Stage::Editing;
            }
            (_, Action::Close | Action::Escape) => self.leave(Leaving::Close),
            _ => {}
        }
    }
}
