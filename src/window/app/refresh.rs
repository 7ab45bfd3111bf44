//! Bringing every widget into line with the application's state.

use std::rc::Rc;

use super::App;
use super::archive::is_at;
use crate::window::archive::job::Work;
use crate::window::board::scene::Scene;
use crate::window::board::status::Status;
use crate::window::input::Pane;
use crate::window::panes::piece_card::Card;
use crate::window::widgets;

impl App {
    pub(super) fn refresh(&mut self) {
        self.keep_advice_current();
        self.keep_archive_current();
        let (frame, state) = (&mut self.frame, self.state.as_ref());
        if fltk::app::grab().is_none() {
            frame.menus.show(state, &self.style, &self.preferences);
        }
        frame.panel.status_bar.show(Status::new(
            state,
            self.question.as_ref(),
            self.trouble.as_deref(),
        ));
        let Some(state) = state else { return };
        let snapshot = &state.snapshot;
        let area = widgets::area(&frame.board.group);
        self.motion.follow(state);
        let wardrobe = frame.board.scene().map(|scene| Rc::clone(&scene.wardrobe));
        let mut scene = Scene::new(state, &self.style, self.gesture, &self.motion, wardrobe, area);
        if frame.panel.pane() == Some(Pane::Sql) {
            frame.panel.sql.keep_current();
            scene.light(frame.panel.sql.lights(&snapshot.variant));
        }
        frame.board.show(scene);
        frame.panel.show_card(Card::new(state, &self.style));
        frame.panel.analysis.show(state);
        frame.panel.moves.show(state);
        match frame.panel.pane() {
            Some(Pane::Review) => frame.panel.review.show(state, is_at(&self.job, Work::Review)),
            Some(Pane::Notes) => frame.panel.notes.show(state),
            _ => {}
        }
        let shown = Some((state.edition(), state.node()));
        // The tables take longer to draw than a frame of a glide, so they wait for it to end.
        if self.motion.glide().is_none() && std::mem::replace(&mut self.in_panel, shown) != shown {
            frame.panel.show(state);
            frame.set_title(&format!("{} - rankfile", snapshot.variant.about.title));
        }
        self.write_layout_files();
    }
}
