//! Bringing every widget into line with the application's state.

use std::sync::Arc;

use fltk::prelude::WidgetExt;

use super::App;
use crate::window::geometry::Rect;
use crate::window::message::Page;
use crate::window::piece_card::Card;
use crate::window::scene::Scene;
use crate::window::selection::Spot;
use crate::window::status::Status;
use crate::window::widgets;

impl App {
    pub(super) fn refresh(&mut self) {
        self.keep_advice_current();
        if let Some(desk) = &mut self.desk {
            desk.warns = self.preferences.warnings;
            desk.engines = self.preferences.engines.keys().cloned().collect();
        }
        let (frame, desk) = (&mut self.frame, self.desk.as_ref());
        frame.menus.show(desk, &self.style);
        frame.status_bar.show(Status::new(desk, self.question.as_ref(), self.trouble.as_deref()));
        let Some(desk) = desk else { return };
        let snapshot = &desk.snapshot;
        let area = widgets::area(&frame.board.group);
        frame.board.show(Scene::new(desk, &self.style, self.gesture, area));
        frame.panel.show_card(Card::new(desk, &self.style));
        frame.panel.analysis.show(desk);
        let is_shown = |(shown, plies): &(Arc<_>, usize)| {
            Arc::ptr_eq(shown, snapshot) && *plies == desk.plies_shown()
        };
        if !self.in_panel.as_ref().is_some_and(is_shown) {
            frame.panel.show(desk);
            frame.set_title(&format!("{} - rankfile", snapshot.variant.about.title));
            self.in_panel = Some((Arc::clone(snapshot), desk.plies_shown()));
        }
        self.write_layout_files();
    }

    fn write_layout_files(&mut self) {
        let Some(scene) = self.frame.board.scene() else { return };
        if let Some(file) = &mut self.cells_file {
            let board = &scene.variant.rules.board;
            let cells =
                board.cells().map(|cell| (board.name(cell).to_owned(), scene.layout.bounds(cell)));
            file.write(&self.frame.window, cells);
        }
        if let Some(mut file) = self.controls_file.take() {
            file.write(&self.frame.window, self.controls(&scene).into_iter());
            self.controls_file = Some(file);
        }
    }

    /// What comes and goes round the board, each named by its kind and its text.
    fn controls(&self, scene: &Scene) -> Vec<(String, Rect)> {
        let (bar, sql_note) = (&self.frame.status_bar, &self.frame.panel.sql.note().frame);
        let mut controls = vec![(format!("page:{:?}", self.page), Rect::default())];
        let back = &self.frame.back_to_design;
        controls.extend(
            back.visible().then(|| ("button:Back to the design".to_owned(), widgets::area(back))),
        );
        if self.page == Page::NewGame {
            let inputs = (1..).zip(&self.frame.new_game.clock.inputs);
            controls.extend(
                inputs.map(|(number, input)| (format!("clock:{number}"), widgets::area(input))),
            );
        }
        if self.page != Page::Board {
            return controls;
        }
        let (status, area) = (bar.status(), widgets::area(&bar.group));
        controls.push((format!("headline:{}", status.headline), area));
        controls
            .extend(status.remark.iter().map(|remark| (format!("remark:{}", remark.text), area)));
        controls.push((format!("hint:{}", status.hint), area));
        controls.push((format!("pane:{:?}", self.frame.panel.pane), Rect::default()));
        controls.push((format!("sql:{}", sql_note.label()), widgets::area(sql_note)));
        controls.extend(bar.offers().map(|(label, area)| (format!("button:{label}"), area)));
        let options = scene.picker.iter().flat_map(|picker| &picker.options);
        controls.extend(options.map(|(offer, area)| (format!("option:{}", offer.label), *area)));
        let card = &self.frame.panel.card;
        controls.extend(
            card.shown().map(|shown| (format!("card:{shown}"), widgets::area(&card.frame))),
        );
        controls.extend(
            scene.strips.iter().map(|strip| (format!("seat:{}", strip.caption), strip.area)),
        );
        let analysis = &self.frame.panel.analysis;
        controls
            .push((format!("analysis:{}", analysis.summary()), widgets::area(&analysis.column)));
        let rules = &scene.variant.rules;
        for (cell, face) in rules.board.cells().zip(&scene.faces) {
            let tag = face
                .tag
                .map(|tag| format!("{}{:+}", if tag.is_past { "was " } else { "" }, tag.change));
            let marks = face.marks.iter().map(|mark| format!("{mark:?}")).chain(tag);
            let (square, area) = (rules.board.name(cell), scene.layout.bounds(cell));
            controls.extend(marks.map(|mark| (format!("mark:{square} {mark}"), area)));
        }
        for (spot, area) in scene.tray_slots() {
            if let Spot::Hand(side, kind) = spot {
                controls.push((
                    format!("hand:{} {}", rules.side(side).code, rules.kind(kind).name),
                    area,
                ));
            }
        }
        controls
    }
}
