//! The Analysis pane: a bar for the score, and the best lines under it.

use fltk::enums::Align;
use fltk::frame::Frame;
use fltk::group::Flex;
use fltk::prelude::{GroupExt, WidgetBase, WidgetExt};
use itertools::Itertools;

use crate::opponent;
use crate::rules::Setup;
use crate::session::{self, Analysis, Variation};
use crate::tables::Rules;
use crate::window::board::state::BoardState;
use crate::window::geometry::Rect;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{on_board, palette};
use crate::window::widgets::{self};

const SCORE_WIDTH: i32 = 58;

pub struct AnalysisPane {
    pub column: Flex,
    canvas: Frame,
    shown: Sheet,
}

#[derive(Clone, Default, PartialEq)]
struct Sheet {
    /// "+0.35 for White, at depth 12"
    summary: String,
    /// The share of the bar that belongs to the side whose view it is.
    share: Option<f32>,
    /// Each line's score and moves.
    lines: Vec<(String, String)>,
}

impl AnalysisPane {
    pub fn new() -> AnalysisPane {
        let column = widgets::column();
        let canvas = Frame::default();
        column.end();
        AnalysisPane { column, canvas, shown: Sheet::default() }
    }

    /// The summary and the best line.
    pub fn summary(&self) -> String {
        let best = self.shown.lines.first().map(|(_, moves)| moves);
        [&self.shown.summary].into_iter().chain(best).join(": ")
    }

    pub fn show(&mut self, state: &BoardState) {
        let sheet = match (&state.analysis, &state.moment().game) {
            (Some(analysis), _) => Sheet::new(state.rules(), &state.moment().setup, analysis),
            (None, Some(game)) if game.outcome().is_none() => Sheet::saying("Thinking…"),
            (None, _) => Sheet::saying("There is no move to look for here"),
        };
        if sheet != self.shown {
            self.shown = sheet.clone();
            self.canvas.draw(move |canvas| sheet.draw(widgets::area(canvas)));
            self.canvas.redraw();
        }
    }
}

impl Sheet {
    fn saying(summary: &str) -> Sheet {
        Sheet { summary: summary.to_owned(), ..Sheet::default() }
    }

    fn new(rules: &Rules, setup: &Setup, Analysis { depth, view, lines }: &Analysis) -> Sheet {
        let (score, side) = (lines.first().map_or(0, |best| best.score), &rules.side(*view).name);
        let verb = if score > 0 { "wins" } else { "loses" };
        let summary = match opponent::plies_to_end(score) {
            Some(1) => format!("{side} {verb} on this move"),
            Some(plies) => format!("{side} {verb} within {plies} plies"),
            None => format!("{} for {side}, at depth {depth}", pawns(score)),
        };
        let line = |line: &Variation| (pawns(line.score), written(rules, setup, line));
        let share = session::prospects(score);
        Sheet { summary, share: Some(share), lines: lines.iter().map(line).collect() }
    }

    fn draw(&self, area: Rect) {
        let colours = palette();
        paint::fill(area, colours.paper);
        paint::card(area, colours.card, colours.line);
        let (summary, rest) = area.inset(12, 6).split_top(26);
        Pen::bold(14).write(&self.summary, summary, Align::Left);
        let Some(share) = self.share else { return };
        let (bar, mut rest) = rest.split_top(26);
        let bar = bar.inset(0, 4);
        let inside = bar.inset(1, 1);
        paint::fill(bar, colours.muted);
        paint::fill(inside, on_board().ink);
        paint::fill(Rect { w: (inside.w as f32 * share) as i32, ..inside }, on_board().card);
        paint::fill(Rect::around(bar.centre(), 2, bar.h + 6), colours.warning);
        rest = rest.split_top(6).1;
        let height = (rest.h / self.lines.len().max(1) as i32).min(56);
        for (score, moves) in &self.lines {
            let row;
            (row, rest) = rest.split_top(height);
            paint::fill(Rect { h: 1, ..row }, colours.line);
            let (left, right) = row.split_top(6).1.split_left(SCORE_WIDTH);
            Pen::bold(13).coloured(colours.accent).write(score, left, Align::TopLeft);
            Pen::plain(13).write_wrapped(moves, right, Align::TopLeft);
        }
    }
}

/// A line's moves, numbered as on a score sheet where two sides alternate.
fn written(rules: &Rules, setup: &Setup, line: &Variation) -> String {
    let first = 2 * setup.state.turn as usize + setup.side_to_move().index();
    let written = (first..).zip(&line.moves).map(|(half, mv)| match half % 2 {
        0 if rules.is_duel() => format!("{}.\u{a0}{}", half / 2, mv.san),
        _ if rules.is_duel() && half == first => format!("{}...\u{a0}{}", half / 2, mv.san),
        _ => mv.san.clone(),
    });
    written.collect_vec().join("  ")
}

/// With a true minus sign.
fn pawns(score: i32) -> String {
    session::in_pawns(score).replace('-', "−")
}
