//! The Analysis pane: a bar for the score, and the best lines under it, which a click plays.

use fltk::enums::Align;
use itertools::Itertools;

use crate::opponent;
use crate::session::{self, Analysis, Game, Variation};
use crate::window::board::state::BoardState;
use crate::window::geometry::Rect;
use crate::window::input::Post;
use crate::window::input::tree::Action;
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::linked_page::{Draft, LinkedPage};
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{on_board, palette};

const SCORE_WIDTH: i32 = 52;
const LINE: i32 = 19;

pub struct AnalysisPane {
    pub page: LinkedPage,
    shown: Sheet,
}

#[derive(Clone, Default, PartialEq)]
struct Sheet {
    /// "+0.35 for White, at depth 12"
    summary: String,
    /// The share of the bar that belongs to the side whose view it is.
    share: Option<f32>,
    /// Each line's score and moves.
    lines: Vec<(String, Vec<Step>)>,
}

/// A move as it is shown, and in coordinates.
type Step = (String, String);

impl AnalysisPane {
    pub fn new(post: &Post) -> AnalysisPane {
        AnalysisPane { page: LinkedPage::new(post), shown: Sheet::default() }
    }

    /// The summary and the best line.
    pub fn summary(&self) -> String {
        let best =
            self.shown.lines.first().map(|(_, moves)| moves.iter().map(|it| &it.0).join("  "));
        [self.shown.summary.clone()].into_iter().chain(best).join(": ")
    }

    pub fn show(&mut self, state: &BoardState) {
        let sheet = match (&state.analysis, state.game()) {
            _ if state.coaching.as_ref().is_some_and(|it| it.is_open) => {
                Sheet::saying("Find the move first")
            }
            (Some(Ok(analysis)), Some(game)) => {
                Sheet::new(game, analysis, state.liking.is_traditional)
            }
            (Some(Err(failure)), _) => Sheet::saying(failure),
            (_, Some(game)) if game.outcome().is_none() => Sheet::saying("Thinking…"),
            _ => Sheet::saying("There is no move to look for here"),
        };
        if sheet != self.shown {
            self.shown = sheet.clone();
            self.page.show(move |draft| sheet.set_out(draft));
        }
    }
}

impl Sheet {
    fn saying(summary: &str) -> Sheet {
        Sheet { summary: summary.to_owned(), ..Sheet::default() }
    }

    fn new(game: &Game, Analysis { depth, view, lines }: &Analysis, is_traditional: bool) -> Sheet {
        let score = lines.first().map_or(0, |best| best.score);
        let (side, verb) =
            (&game.rules().side(*view).name, if score > 0 { "wins" } else { "loses" });
        let summary = match opponent::plies_to_end(score) {
            Some(1) => format!("{side} {verb} on this move"),
            Some(plies) => format!("{side} {verb} within {plies} plies"),
            None => format!("{} for {side}, at depth {depth}", pawns(score)),
        };
        let line = |line: &Variation| (pawns(line.score), written(game, line, is_traditional));
        let share = session::prospects(score);
        Sheet { summary, share: Some(share), lines: lines.iter().map(line).collect() }
    }

    fn set_out(&self, draft: &mut Draft) {
        draft.write(&self.summary, Pen::bold(14));
        let Some(share) = self.share else { return };
        let bar = draft.row(22).inset(0, 4);
        draft.flow.put(bar, move |bar| draw_bar(bar, share));
        // Each line has its share of the pane, and no more of its moves than fit there.
        let rows = ((draft.room - draft.column.y) / self.lines.len().max(1) as i32 - 7) / LINE;
        for (score, moves) in &self.lines {
            let rule = draft.row(7).inset(0, 3);
            draft.flow.put(rule, |rule| paint::fill(rule, palette().line));
            let first =
                |count| Action::PlayLine(moves.iter().take(count).map(|it| it.1.clone()).collect());
            let (score, (left, mut line)) =
                (score.clone(), draft.row(LINE).split_left(SCORE_WIDTH));
            draft.link(&score, left, first(1));
            let pen = Pen::bold(TEXT_SIZE).coloured(palette().accent);
            draft.flow.put(left, move |at| pen.write(&score, at, Align::Left));
            let (pen, mut rows_left) = (Pen::plain(TEXT_SIZE), rows - 1);
            for (count, (text, _)) in (1..).zip(moves.iter().cloned()) {
                let width = pen.width(&text) + 8;
                if line.w < width && count > 1 {
                    if rows_left <= 0 {
                        break;
                    }
                    (line, rows_left) = (draft.row(LINE).split_left(SCORE_WIDTH).1, rows_left - 1);
                }
                let place;
                (place, line) = line.split_left(width);
                draft.link(format!("{count} {text}"), place, first(count));
                draft.flow.put(place, move |at| pen.write(&text, at, Align::Left));
            }
        }
    }
}

fn draw_bar(bar: Rect, share: f32) {
    let inside = bar.inset(1, 1);
    paint::fill(bar, palette().muted);
    paint::fill(inside, on_board().ink);
    paint::fill(Rect { w: (inside.w as f32 * share) as i32, ..inside }, on_board().card);
    paint::fill(Rect::around(bar.centre(), 2, bar.h), palette().warning);
}

/// A line's moves, numbered as on a score sheet where two sides alternate.
fn written(game: &Game, line: &Variation, is_traditional: bool) -> Vec<Step> {
    let (state, is_duel) = (game.position().state(), game.rules().is_duel());
    let first = 2 * state.turn as usize + state.side_to_move.index();
    let mut ahead = is_traditional.then(|| game.clone());
    let step = |(half, mv): (usize, &session::LegalMove)| {
        let own = ahead.as_ref().and_then(|game| game.traditional_name(mv.mv));
        ahead.iter_mut().for_each(|game| game.play(mv.mv));
        let name = own.unwrap_or_else(|| mv.san.clone());
        let text = match half % 2 {
            0 if is_duel => format!("{}.\u{a0}{name}", half / 2),
            _ if is_duel && half == first => format!("{}...\u{a0}{name}", half / 2),
            _ => name,
        };
        (text, mv.name.clone())
    };
    (first..).zip(&line.moves).map(step).collect()
}

/// With a true minus sign.
fn pawns(score: i32) -> String {
    session::in_pawns(score).replace('-', "−")
}
