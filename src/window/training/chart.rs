//! The strength that a training has gained, round by round.

use std::time::Duration;

use itertools::Itertools;

use crate::arena::{Round, elo};
use crate::window::geometry::Rect;
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::chart::{Plot, Span, draw_curve, draw_dot};
use crate::window::widgets::page::Flow;
use crate::window::widgets::paint::Pen;
use crate::window::widgets::palette::palette;

const INVITATION: &str = "The computer plays this game against itself on every core, and a small network \
    learns from the games. Each new network must win a match against the best so far, or it is not kept. \
    Ten minutes make a clear difference in most games. You can stop at any time, and go on another day.\n\n\
    Level 10 and analysis use the network. The lower levels stay as they are.";
const KEY: &str = "In Elo, from quick matches, against the minutes. A grey dot is a network that did not win clearly.";

/// `planned` is the time of a training that is still under way.
pub fn set_out(rounds: &[Round], planned: Option<Duration>, view: Rect) -> Flow {
    let (mut flow, column) = (Flow::default(), Rect::new(28, 24, view.w - 56, 0));
    let Some(last) = rounds.last() else {
        let column = Rect { w: column.w.min(560), ..column };
        let column =
            flow.write("A stronger opponent, for any game", Pen::bold(TEXT_SIZE + 3), column);
        flow.write(INVITATION, Pen::muted(TEXT_SIZE + 1), column.split_top(6).1);
        return flow;
    };
    let title = format!("Strength gained: {:+.0}", last.gain);
    let column = flow.write(&title, Pen::bold(TEXT_SIZE + 3), column);
    let column = flow.write(KEY, Pen::muted(TEXT_SIZE), column).split_top(12).1;

    let minutes = |time: Duration| time.as_secs_f64() / 60.0;
    let place = |round: &Round| {
        let shortfall = if round.is_kept { 0.0 } else { elo(round.standing.likely_score()) };
        (minutes(round.elapsed), round.gain + shortfall, round.is_kept)
    };
    let dots = rounds.iter().map(place).collect_vec();
    let across = Span::up_to(minutes(planned.unwrap_or_default().max(last.elapsed)));
    let up = Span::of(dots.iter().map(|dot| dot.1).chain([0.0, 50.0])).unwrap_or(across);
    flow.put(Rect { h: (view.h - column.y - 16).max(120), ..column }, move |area| {
        let plot = Plot::with_axes(area, across, up);
        plot.draw_axes();
        let kept = dots.iter().filter(|dot| dot.2).map(|dot| plot.point(dot.0, dot.1));
        draw_curve(&[plot.point(0.0, 0.0)].into_iter().chain(kept).collect_vec(), palette().accent);
        for &(x, y, is_kept) in &dots {
            draw_dot(plot.point(x, y), 8, if is_kept { palette().accent } else { palette().faint });
        }
    });
    flow
}
