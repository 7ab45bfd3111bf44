//! Opening the database. If that takes a while, as an upgrade does, a small window shows how far it is.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use fltk::app;
use fltk::enums::Align;
use fltk::prelude::{GroupExt, WidgetBase, WidgetExt, WindowExt};
use fltk::window::Window;
use indicatif::HumanCount;

use super::frame;
use super::layout_file::LayoutFile;
use crate::prose::counted;
use crate::session::{self, Session};
use crate::window::geometry::Rect;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;
use crate::window::widgets::{CONTROL_HEIGHT, GAP, MARGIN, TEXT_SIZE};

/// A file that opens within this time needs no window to wait in.
const GRACE: Duration = Duration::from_millis(400);

/// How often the bar is brought up to date.
const INTERVAL: Duration = Duration::from_millis(50);

const SIZE: [i32; 2] = [460, 136];

const ADVICE: &str = "A file from an earlier version is upgraded once. Closing this window does it \
                      no harm: the upgrade starts again next time.";

pub struct Opened {
    pub session: Session,
    /// How many games were upgraded, if any were.
    pub upgraded: Option<usize>,
}

/// Gives nothing if the person closes the window first.
pub fn open(db_path: &Path) -> session::Result<Option<Opened>> {
    let ((tell, progress), (give, result)) = (mpsc::channel(), mpsc::channel());
    let path = db_path.to_owned();
    let opener = thread::spawn(move || {
        let mut upgraded = None;
        let session = Session::open_watched(&path, &mut |done, total| {
            upgraded = Some(total).filter(|&games| games > 0);
            tell.send((done, total)).ok();
        });
        give.send(session.map(|session| Opened { session, upgraded })).ok();
    });
    let mut waiting: Option<Waiting> = None;
    loop {
        match result.recv_timeout(if waiting.is_some() { INTERVAL } else { GRACE }) {
            Ok(opened) => return opened.map(Some),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(opener.join().expect_err("it gives a result or panics"))
            }
        }
        let waiting = waiting.get_or_insert_with(Waiting::new);
        if let Some((done, total)) = progress.try_iter().last() {
            let words =
                format!("Upgrading: {} of {}", HumanCount(done as u64), counted(total, "game"));
            waiting.show(done as f32 / total.max(1) as f32, words);
        }
        app::check();
        if !waiting.window.shown() {
            return Ok(None);
        }
    }
}

struct Waiting {
    window: Window,
    controls_file: Option<LayoutFile>,
}

impl Waiting {
    fn new() -> Waiting {
        let (x, y, w, h) = app::screen_work_area(0);
        let mut window =
            frame::plain_window(Rect::around(Rect::new(x, y, w, h).centre(), SIZE[0], SIZE[1]));
        window.end();
        window.show();
        window.wait_for_expose();
        let mut waiting =
            Waiting { window, controls_file: LayoutFile::named_by("RANKFILE_CONTROLS") };
        waiting.show(0.0, "Opening the file…".to_owned());
        waiting
    }

    fn show(&mut self, share: f32, words: String) {
        let (title, rest) =
            Rect::new(0, 0, SIZE[0], SIZE[1]).inset(MARGIN, MARGIN).split_top(CONTROL_HEIGHT);
        let (bar, advice) = rest.split_top(CONTROL_HEIGHT);
        if let Some(file) = &mut self.controls_file {
            file.write(&self.window, [(format!("progress:{words}"), bar)].into_iter());
        }
        self.window.draw(move |_| {
            paint::fill(Rect::new(0, 0, SIZE[0], SIZE[1]), palette().paper);
            Pen::bold(TEXT_SIZE + 3).write("Getting your games ready", title, Align::TopLeft);
            paint::progress_bar(share, &words, bar);
            Pen::muted(12).write_wrapped(ADVICE, advice.split_top(GAP).1, Align::TopLeft);
        });
        self.window.redraw();
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.window.hide();
    }
}
