//! Beside the menus, on every page: how far the job has got, or how it went.

use fltk::button::Button;
use fltk::enums::{Align, FrameType, Shortcut};
use fltk::frame::Frame;
use fltk::group::Flex;
use fltk::prelude::{ButtonExt, GroupExt, WidgetBase, WidgetExt};

use super::Action;
use super::job::Ending;
use crate::window::geometry::Rect;
use crate::window::input::{Command, Page, Post};
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self};

pub struct JobBar {
    pub row: Flex,
    face: Frame,
    text: String,
    cancel: Button,
    report: Button,
    close: Button,
}

impl JobBar {
    pub fn new(post: &Post) -> JobBar {
        let mut row = widgets::row();
        row.set_frame(FrameType::FlatBox);
        row.set_color(palette().card);
        row.set_pad(4);
        let face = Frame::default();
        let buttons = [
            ("&Cancel", Action::CancelJob.into()),
            ("&Report", Command::Show(Page::Report)),
            ("C&lose", Action::DismissJob.into()),
        ];
        let [cancel, report, close] = buttons.map(|(label, command): (&str, Command)| {
            // The board keeps the keyboard, so each button has its letter, with Alt.
            let mut button = widgets::button("", post.callback(command));
            button.set_label(label);
            let letter = label.split('&').nth(1).and_then(|rest| rest.chars().next());
            button.set_shortcut(Shortcut::Alt | letter.unwrap_or_default().to_ascii_lowercase());
            button.clear_visible_focus();
            row.fixed(&button, 66);
            button
        });
        row.end();
        let mut bar = JobBar { row, face, text: String::new(), cancel, report, close };
        bar.clear();
        bar
    }

    pub fn show_progress(&mut self, share: f32, text: String) {
        self.offer([true, false, false]);
        self.text.clone_from(&text);
        self.paint(move |area| {
            paint::progress_bar(share, &text, area.split_left((area.w - 380).max(0)).1)
        });
    }

    pub fn show_ending(&mut self, ending: &Ending) {
        self.offer([false, ending.has_failed || !ending.sections.is_empty(), true]);
        self.text.clone_from(&ending.summary);
        let colour = if ending.has_failed { palette().danger } else { palette().accent };
        let text = self.text.clone();
        self.paint(move |area| {
            Pen::plain(12).coloured(colour).write(&text, area.inset(4, 0), Align::Right)
        });
    }

    /// Whether it has only a notice, which may go once it has been read.
    pub fn is_mere_notice(&self) -> bool {
        self.close.visible() && !self.report.visible()
    }

    pub fn clear(&mut self) {
        self.offer([false; 3]);
        self.text.clear();
        self.paint(|_| {});
    }

    pub fn controls(&self) -> impl Iterator<Item = (String, Rect)> {
        let buttons = [&self.cancel, &self.report, &self.close].into_iter();
        let offered = buttons.filter(|button| button.visible());
        let text = (format!("job:{}", self.text), widgets::area(&self.face));
        let name = |button: &Button| format!("job-button:{}", button.label().replace('&', ""));
        offered.map(move |it| (name(it), widgets::area(it))).chain([text])
    }

    /// Which of Cancel, Report and Close are there.
    fn offer(&mut self, wanted: [bool; 3]) {
        let buttons = [&mut self.cancel, &mut self.report, &mut self.close];
        for (button, is_wanted) in buttons.into_iter().zip(wanted) {
            widgets::set_visible(button, is_wanted);
        }
        self.row.layout();
    }

    fn paint(&mut self, draw: impl Fn(Rect) + 'static) {
        self.face.draw(move |face| {
            paint::fill(widgets::area(face), palette().card);
            draw(widgets::area(face));
        });
        self.row.redraw();
    }
}
