//! What is where on the screen, for the files that tests and scripts click by.

use fltk::prelude::WidgetExt;

use super::App;
use crate::window::board::scene::Scene;
use crate::window::board::selection::Spot;
use crate::window::geometry::Rect;
use crate::window::input::{Page, Pane};
use crate::window::widgets;

impl App {
    pub(super) fn write_layout_files(&mut self) {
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
        let (bar, panel) = (&self.frame.panel.status_bar, &self.frame.panel);
        let mut controls = vec![(format!("page:{:?}", self.page), Rect::default())];
        let back = &self.frame.back_to_design;
        controls.extend(
            back.visible().then(|| ("button:Back to the design".to_owned(), widgets::area(back))),
        );
        if self.page == Page::NewGame {
            controls.extend(self.frame.new_game.picker.list.controls());
            controls.push(("button:Train…".into(), widgets::area(&self.frame.new_game.train)));
            controls.push(("tick:lots".into(), widgets::area(&self.frame.new_game.lots)));
            controls
                .push(("choice:Clocks".into(), widgets::area(&self.frame.new_game.clock.presets)));
            let version = self.frame.new_game.picker.version();
            controls.extend(version.map(|(title, area)| (format!("versions:{title}"), area)));
            let inputs = (1..).zip(&self.frame.new_game.clock.inputs);
            controls.extend(
                inputs.map(|(number, input)| (format!("clock:{number}"), widgets::area(input))),
            );
        }
        controls.extend(self.frame.job_bar.controls());
        match self.page {
            Page::Games => controls.extend(self.frame.games.controls()),
            Page::Details => controls.extend(self.frame.details.controls()),
            Page::Training => controls.extend(self.frame.training.controls()),
            Page::Report => {
                controls.push((format!("report:{}", self.frame.report.text), Rect::default()))
            }
            _ => {}
        }
        if self.page != Page::Board {
            return controls;
        }
        let (status, area) = (bar.status(), widgets::area(&bar.group));
        controls.push((format!("headline:{}", status.headline), area));
        controls
            .extend(status.remark.iter().map(|remark| (format!("remark:{}", remark.text), area)));
        controls.push((format!("hint:{}", status.hint), area));
        let opening = &panel.opening.frame;
        controls.push((format!("opening:{};", opening.label()), widgets::area(opening)));
        controls.extend(panel.controls());
        controls.push(("divider:panel".into(), widgets::area(&self.frame.divider)));
        controls.extend(match panel.pane() {
            Some(Pane::Table) => panel.table.controls(),
            Some(Pane::Sql) => panel.sql.controls(),
            Some(Pane::Analysis) => panel.analysis.page.controls("line"),
            Some(Pane::Explorer) => panel.explorer.page.controls("explorer"),
            Some(Pane::Review) => panel.review.controls(),
            Some(Pane::Notes) => panel.notes.controls(),
            Some(Pane::Candidates) | None => Vec::new(),
        });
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
        let clocks =
            scene.strips.iter().filter_map(|it| Some((&it.caption, &it.clock.as_ref()?.text)));
        controls.extend(clocks.map(|(seat, time)| (format!("time:{time} {seat}"), area)));
        let analysis = &self.frame.panel.analysis;
        controls.push((
            format!("analysis:{}", analysis.summary()),
            widgets::area(&analysis.page.page.scroll),
        ));
        let rules = &scene.variant.rules;
        for (cell, face) in rules.board.cells().zip(&scene.faces) {
            let tag = face
                .tag
                .map(|tag| format!("{}{:+}", if tag.is_past { "was " } else { "" }, tag.change));
            let marks = face.marks.iter().map(|mark| format!("{mark:?}")).chain(tag);
            let (square, area) = (rules.board.name(cell), scene.layout.bounds(cell));
            controls.extend(marks.map(|mark| (format!("mark:{square} {mark}"), area)));
            controls.extend(face.light.iter().map(|light| {
                let chosen = if light.is_chosen { " chosen" } else { "" };
                (format!("light:{square} {:.1} [{}]{chosen}", light.strength, light.figure), area)
            }));
        }
        for shape in &scene.shapes {
            let [from, to] = [shape.from, shape.to].map(|cell| rules.board.name(cell));
            controls.push((format!("shape:{:?} {from} {to}", shape.brush), Rect::default()));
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
