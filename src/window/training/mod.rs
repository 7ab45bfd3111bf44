//! The Training page: the computer learns a game by playing itself, and a chart shows what it gains.

mod chart;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use fltk::button::Button;
use fltk::frame::Frame;
use fltk::group::Flex;
use fltk::input::FloatInput;
use fltk::prelude::{GroupExt, InputExt, WidgetBase, WidgetExt};

use crate::arena::{News, Plan, Round, Training};
use crate::opponent::{Found, Network, Relative};
use crate::prose::counted;
use crate::variant::Variant;
use crate::window::geometry::Rect;
use crate::window::input::{Command, Courier, Page};
use crate::window::widgets::chart::draw_progress;
use crate::window::widgets::paint::Pen;
use crate::window::widgets::{self, CONTROL_HEIGHT, TEXT_SIZE, Text, file_dialog};

const USUAL_MINUTES: &str = "10";
/// The progress is told no more often than this.
const TELL_EVERY: Duration = Duration::from_millis(250);

pub enum Event {
    Start,
    Stop,
    SaveCopy,
    News(News),
    /// The run's last word.
    Over(Result<(), String>),
}

pub struct TrainingPage {
    pub page: Flex,
    /// The page that it was opened from.
    pub origin: Page,
    about: Text,
    minutes: FloatInput,
    /// Train, Stop, Save a copy and Back.
    buttons: [Button; 4],
    bar: Frame,
    note: Text,
    chart: widgets::page::Page,
    post: Courier<Event>,
    pupil: Option<Pupil>,
    run: Option<Run>,
}

/// A game, with what is known of it.
struct Pupil {
    variant: Arc<Variant>,
    network: Option<Arc<Network>>,
    /// Those of its latest run.
    rounds: Vec<Round>,
}

struct Run {
    time: Duration,
    stop: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

impl TrainingPage {
    pub fn new(post: &Courier<Event>) -> TrainingPage {
        let send = |event: fn() -> Event| {
            let post = post.clone();
            move || post.send(event())
        };
        let (start, stop, save) =
            (send(|| Event::Start), send(|| Event::Stop), send(|| Event::SaveCopy));
        let mut page = widgets::page("Train the computer", {
            let start = start.clone();
            move |_| start()
        });
        let about = Text::within(&mut page, 22, "", Pen::plain(TEXT_SIZE + 1));
        let mut row = widgets::row();
        Text::within(&mut row, 58, "Minutes", Pen::plain(TEXT_SIZE));
        let mut minutes = FloatInput::default();
        widgets::dress_field(&mut minutes);
        minutes.set_maximum_size(7);
        minutes.set_value(USUAL_MINUTES);
        let train = widgets::main_button("Train", move |_| start());
        let stop = widgets::button("Stop", move |_| stop());
        let bar = Frame::default();
        row.fixed(&minutes, 70);
        row.fixed(&train, 80);
        row.fixed(&stop, 80);
        row.end();
        page.fixed(&row, CONTROL_HEIGHT);
        let note = Text::within(&mut page, 36, "", Pen::muted(TEXT_SIZE));
        let chart = widgets::page::Page::new();
        let mut row = widgets::row();
        let mut save = widgets::button("Save a copy…", move |_| save());
        save.set_tooltip("Beside a game file and under its name, the network travels with it");
        Frame::default();
        let back = widgets::button("Back", post.callback(Command::LeaveTraining));
        row.fixed(&save, 130);
        row.fixed(&back, 110);
        row.end();
        page.fixed(&row, CONTROL_HEIGHT);
        page.end();
        let (buttons, post) = ([train, stop, save, back], post.clone());
        let (origin, pupil, run) = (Page::Board, None, None);
        TrainingPage { page, origin, about, minutes, buttons, bar, note, chart, post, pupil, run }
    }

    /// Offers to train a game, unless a training is under way, which stays on show.
    pub fn offer(&mut self, variant: Arc<Variant>) {
        if self.run.is_none() {
            let Found { network, refusals, .. } = Network::find(&variant);
            self.pupil = Some(Pupil { variant, network, rounds: Vec::new() });
            self.note.tell(refusals.first().map_or(Ok(""), |refusal| Err(refusal)));
            self.refresh();
        }
    }

    /// Stops the run under way, and gives its thread, which has the games to save.
    pub fn dismiss(&mut self) -> Option<JoinHandle<()>> {
        let run = self.run.take()?;
        run.stop.store(true, Ordering::Relaxed);
        Some(run.thread)
    }

    /// Where a test can click, and what the page says.
    pub fn controls(&self) -> Vec<(String, Rect)> {
        let buttons = self.buttons.iter().filter(|button| button.active());
        let buttons = buttons.map(|it| (format!("training:{}", it.label()), widgets::area(it)));
        let texts = [("about", &self.about), ("note", &self.note)].map(|(name, text)| {
            (format!("training:{name}:{}", text.frame.label()), widgets::area(&text.frame))
        });
        buttons
            .chain(texts)
            .chain([("training:minutes".into(), widgets::area(&self.minutes))])
            .collect()
    }

    pub fn handle(&mut self, event: Event) {
        let told = match event {
            Event::Start if self.run.is_none() => self.start(),
            Event::Start => return,
            Event::Stop => {
                return self.run.iter().for_each(|run| run.stop.store(true, Ordering::Relaxed));
            }
            Event::News(News::Begun(sentence)) => return self.about.set(&sentence),
            Event::SaveCopy => self.save_copy(),
            Event::News(News::Working(phase, elapsed, games)) => {
                self.show_progress(Some(elapsed));
                let games = counted(games as usize, "game");
                return self.note.tell(Ok(&format!("{phase}… {games} so far.")));
            }
            Event::News(News::Round(round)) => {
                if let Some(pupil) = &mut self.pupil {
                    pupil.rounds.push(round);
                    pupil.network = Network::find(&pupil.variant).network;
                }
                return self.refresh();
            }
            Event::Over(outcome) => {
                self.run = None;
                let rounds = self.pupil.as_ref().map_or(&[][..], |pupil| &pupil.rounds);
                outcome.map(|()| Round::conclusion(rounds.last()))
            }
        };
        self.note.tell(told.as_deref().map_err(String::as_str));
        self.refresh();
    }

    fn start(&mut self) -> Result<String, String> {
        let time = Training::minutes(&self.minutes.value()).filter(|time| !time.is_zero());
        let time =
            time.ok_or(format!("Give minutes, above 0 and at most {}.", Training::MAX_MINUTES))?;
        let Some(pupil) = &mut self.pupil else { return Ok(String::new()) };
        pupil.rounds.clear();
        let (variant, network) = (pupil.variant.clone(), pupil.network.clone());
        let (post, stop) = (self.post.clone(), Arc::<AtomicBool>::default());
        let thread = thread::spawn({
            let stop = stop.clone();
            move || {
                let outcome = train(&variant, network, time, &stop, &post);
                post.send(Event::Over(outcome));
            }
        });
        self.run = Some(Run { time, stop, thread });
        Ok("Getting ready…".to_owned())
    }

    fn save_copy(&self) -> Result<String, String> {
        let Some(Pupil { variant, network: Some(network), .. }) = &self.pupil else {
            return Ok(String::new());
        };
        let name = format!("{}.net", variant.name);
        let Some(path) =
            file_dialog::ask_where_to_save("Save the network", "Networks (*.net)", &name)
        else {
            return Ok(String::new());
        };
        let saved = network.save_copy(&path).map(|()| format!("Saved as {}.", path.display()));
        saved.map_err(|cause| format!("Cannot write {}: {cause}.", path.display()))
    }

    fn refresh(&mut self) {
        let Some(pupil) = &self.pupil else { return };
        let [train, stop, save, _] = &mut self.buttons;
        widgets::set_enabled(train, self.run.is_none());
        widgets::set_enabled(stop, self.run.is_some());
        widgets::set_enabled(save, self.run.is_none() && pupil.network.is_some());
        self.about.set(&Training::introduction(&pupil.variant, pupil.network.as_deref(), None));
        let (rounds, time) = (pupil.rounds.clone(), self.run.as_ref().map(|run| run.time));
        self.chart.show(move |view| chart::set_out(&rounds, time, view));
        if self.run.is_none() {
            self.show_progress(None);
        }
        self.page.redraw();
    }

    fn show_progress(&mut self, elapsed: Option<Duration>) {
        let progress = elapsed.zip(self.run.as_ref()).map(|(elapsed, run)| {
            let left = run.time.saturating_sub(elapsed).as_secs();
            (elapsed.div_duration_f64(run.time), format!("{}:{:02} left", left / 60, left % 60))
        });
        self.bar.draw(move |bar| draw_progress(widgets::area(bar), progress.as_ref()));
        self.bar.redraw();
    }
}

fn train(
    variant: &Variant,
    network: Option<Arc<Network>>,
    time: Duration,
    stop: &AtomicBool,
    post: &Courier<Event>,
) -> Result<(), String> {
    let parent = network.is_none().then(|| Relative::nearest(&variant.rules)).flatten();
    let training = Training {
        variant,
        network,
        parent: parent.as_ref(),
        folder: &Network::users_folder().ok_or("There is no folder for your games.")?,
        time,
        nodes: None,
        threads: Plan::default().threads,
        seed: fastrand::u64(..),
        stop,
    };
    let mut last_told = Instant::now();
    let trained = training.run(&mut |news| {
        if !matches!(news, News::Working(..)) || last_told.elapsed() >= TELL_EVERY {
            post.send(Event::News(news));
            last_told = Instant::now();
        }
    });
    trained.map(drop).map_err(|error| format!("It cannot be trained: {error}."))
}
