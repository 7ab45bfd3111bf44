//! The Playtest panel: the computer plays a design against itself, and charts show how it went.

mod charts;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use fltk::button::Button;
use fltk::frame::Frame;
use fltk::group::Flex;
use fltk::input::IntInput;
use fltk::menu::Choice;
use fltk::prelude::{GroupExt, InputExt, MenuExt, WidgetBase, WidgetExt};

use crate::arena::{self, Plan, Report};
use crate::opponent::Level;
use crate::variant::Variant;
use crate::window::geometry::Rect;
use crate::window::input::Courier;
use crate::window::widgets::chart::draw_progress;
use crate::window::widgets::page::Page;
use crate::window::widgets::paint::Pen;
use crate::window::widgets::{self, CONTROL_HEIGHT, TEXT_SIZE, Text};

/// The charts are drawn again no more often than this.
const REDRAW_EVERY: Duration = Duration::from_millis(250);

pub enum Event {
    Run,
    Cancel,
    /// The games so far of the run under way.
    Progress(Report),
    /// Its last word: the report, or why the game cannot be played.
    Over(Result<Report, String>),
}

pub struct Playtest {
    pub group: Flex,
    games: IntInput,
    level: Choice,
    run_button: Button,
    cancel_button: Button,
    bar: Frame,
    note: Text,
    page: Page,
    post: Courier<Event>,
    /// The design as it stands, unless it has faults.
    design: Option<Arc<Variant>>,
    /// The run under way, or else the last.
    run: Option<Run>,
}

struct Run {
    variant: Arc<Variant>,
    plan: Plan,
    stop: Arc<AtomicBool>,
    played: usize,
    is_over: bool,
}

impl Playtest {
    pub fn new(post: &Courier<Event>) -> Playtest {
        let send = |event: fn() -> Event| {
            let post = post.clone();
            move |_: &mut Button| post.send(event())
        };
        let usual = Plan::default();
        let mut group = widgets::column();
        let mut row = widgets::row();
        Text::within(&mut row, 48, "Games", Pen::plain(TEXT_SIZE));
        let mut games = IntInput::default();
        widgets::dress_field(&mut games);
        games.set_maximum_size(7);
        games.set_value(&usual.games.to_string());
        let mut level = widgets::choice(Level::all().map(|level| format!("Level {level}")));
        level.set_value(i32::from(usual.level.get()) - 1);
        level.set_tooltip("Higher levels play better, and take longer");
        let run_button = widgets::main_button("Run", send(|| Event::Run));
        let cancel_button = widgets::button("Cancel", send(|| Event::Cancel));
        let bar = Frame::default();
        row.fixed(&games, 70);
        row.fixed(&level, 104);
        row.fixed(&run_button, 80);
        row.fixed(&cancel_button, 80);
        row.end();
        group.fixed(&row, CONTROL_HEIGHT);
        let note = Text::within(&mut group, 20, "", Pen::muted(TEXT_SIZE));
        let mut page = Page::new();
        page.show(charts::invitation);
        group.end();
        let (post, design, run) = (post.clone(), None, None);
        let mut playtest = Playtest {
            group,
            games,
            level,
            run_button,
            cancel_button,
            bar,
            note,
            page,
            post,
            design,
            run,
        };
        playtest.refresh();
        playtest
    }

    /// A run under way goes on with the design that it began with.
    pub fn set_variant(&mut self, design: Option<Arc<Variant>>) {
        self.design = design;
        self.refresh();
    }

    /// Stops the run under way, which still reports on the games that it has finished.
    pub fn cancel(&mut self) {
        self.run.iter().for_each(|run| run.stop.store(true, Ordering::Relaxed));
    }

    /// Where a test can click, and what the panel says.
    pub fn controls(&self) -> Vec<(String, Rect)> {
        vec![
            ("playtest:games".into(), widgets::area(&self.games)),
            ("playtest:level".into(), widgets::area(&self.level)),
            ("playtest:Run".into(), widgets::area(&self.run_button)),
            ("playtest:Cancel".into(), widgets::area(&self.cancel_button)),
            (format!("playtest:note:{}", self.note.frame.label()), widgets::area(&self.note.frame)),
        ]
    }

    pub fn handle(&mut self, event: Event) {
        let outcome = match event {
            Event::Run => self.start(),
            Event::Cancel => {
                self.cancel();
                Ok(())
            }
            Event::Progress(report) => {
                self.chart(report);
                Ok(())
            }
            Event::Over(report) => {
                self.run.iter_mut().for_each(|run| run.is_over = true);
                report.map(|report| self.chart(report))
            }
        };
        self.refresh();
        if let Err(error) = outcome {
            self.note.tell(Err(&error));
        }
    }

    fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.is_over)
    }

    fn start(&mut self) -> Result<(), String> {
        let Some(variant) = self.design.clone().filter(|_| !self.is_running()) else {
            return Ok(());
        };
        let games = self.games.value().parse().ok();
        let games = games
            .filter(|games| (1..=Plan::MAX_GAMES).contains(games))
            .ok_or(format!("The number of games is from 1 to {}.", Plan::MAX_GAMES))?;
        let level = Level::all().nth(self.level.value() as usize).unwrap_or(Level::DEFAULT);
        let plan = Plan { games, level, seed: fastrand::u64(..), ..Plan::default() };
        let run = Run { variant, plan, stop: Arc::default(), played: 0, is_over: false };
        run.spawn(self.post.clone());
        self.run = Some(run);
        self.page.show(charts::invitation);
        Ok(())
    }

    fn chart(&mut self, report: Report) {
        if let Some(run) = self.run.as_mut().filter(|_| !report.games.is_empty()) {
            run.played = report.games.len();
            let variant = Arc::clone(&run.variant);
            self.page.show(move |view| charts::set_out(&variant, &report, view));
        }
    }

    fn refresh(&mut self) {
        let is_running = self.is_running();
        widgets::set_enabled(&mut self.run_button, !is_running && self.design.is_some());
        widgets::set_enabled(&mut self.cancel_button, is_running);
        match (&self.design, &self.run) {
            (None, _) if !is_running => self.note.tell(Err("Mend the design's faults to test it.")),
            (design, Some(run)) => self.note.tell(Ok(&run.note(design.as_deref()))),
            (_, None) => self.note.tell(Ok("")),
        }
        let progress = self.run.as_ref().filter(|_| is_running);
        let progress = progress.map(|Run { played, plan: Plan { games, .. }, .. }| {
            (*played as f64 / f64::from(*games), format!("{played} of {games}"))
        });
        self.bar.draw(move |bar| draw_progress(widgets::area(bar), progress.as_ref()));
        self.group.redraw();
    }
}

impl Run {
    fn spawn(&self, post: Courier<Event>) {
        let (variant, plan, stop) = (Arc::clone(&self.variant), self.plan, Arc::clone(&self.stop));
        thread::spawn(move || {
            let mut last_shown: Option<Instant> = None;
            let report = arena::playtest(&variant, &plan, &stop, |report| {
                if last_shown.is_none_or(|shown| shown.elapsed() >= REDRAW_EVERY) {
                    post.send(Event::Progress(report.clone()));
                    last_shown = Some(Instant::now());
                }
            });
            let report = report.map_err(|why| format!("The start cannot be played: {why}"));
            post.send(Event::Over(report));
        });
    }

    fn note(&self, design: Option<&Variant>) -> String {
        let Run { played, plan: Plan { games, level, .. }, .. } = *self;
        let state = match self.is_over {
            false => format!("Playing at level {level}…"),
            true if played < games as usize => {
                format!("Cancelled after {played} of {games} games at level {level}.")
            }
            true => format!("Played {played} of {games} games at level {level}."),
        };
        let is_current = design.is_some_and(|design| design.text == self.variant.text);
        if is_current { state } else { state + " The design has changed since the run began." }
    }
}
