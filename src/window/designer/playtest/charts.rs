//! A playtest's report as four charts, each on a card.

use std::sync::Arc;

use fltk::draw::LineStyle;
use fltk::enums::{Align, Color};
use itertools::Itertools;

use crate::arena::{Deeds, Lengths, Report};
use crate::board::Side;
use crate::describe;
use crate::prose::capitalised;
use crate::tables::{KindId, Piece, Rules};
use crate::variant::Variant;
use crate::window::board::pictures;
use crate::window::geometry::{Point, Rect};
use crate::window::picker::draw_on_plinth;
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::chart::{Bar, bars};
use crate::window::widgets::page::Flow;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{mix, palette};

const PADDING: i32 = 12;
const NARROWEST_CARD: i32 = 300;
const ROW: i32 = 26;
const COLUMNS_HEIGHT: i32 = 110;

/// A seat that wins more than this many times its fair share has too much the best of it.
const MOST_FAIR: f64 = 1.4;
/// With fewer wins than this for each side, a lead may well be luck.
const FEWEST_WINS: usize = 15;

/// A column of the table of pieces.
struct Measure {
    heading: &'static str,
    of: fn(&Deeds) -> u64,
    /// Whether it says anything new only where a hit is more than a capture.
    is_for_blows: bool,
}

const MEASURES: [Measure; 6] = [
    Measure { heading: "Moves", of: |deeds| deeds.moves, is_for_blows: false },
    Measure { heading: "Damage", of: |deeds| deeds.damage, is_for_blows: true },
    Measure { heading: "To friends", of: |deeds| deeds.harm_to_friends, is_for_blows: false },
    Measure { heading: "Healing", of: |deeds| deeds.healing, is_for_blows: true },
    Measure { heading: "Captures", of: |deeds| deeds.captures, is_for_blows: false },
    Measure { heading: "Lost", of: |deeds| deeds.lost, is_for_blows: false },
];

/// Puts a chart into a column of the page, from its top down.
type Chart = fn(&mut Flow, &Arc<Variant>, &Report, Rect);

/// The page before any game has ended.
pub fn invitation(view: Rect) -> Flow {
    let (mut flow, column) = (Flow::default(), Rect::new(28, 24, (view.w - 56).min(560), 0));
    let column = flow.write("Is it fair, and does it end?", Pen::bold(TEXT_SIZE + 3), column);
    let text = "The computer plays every side of your game, as many times as you ask. As the games \
                end, charts here show who wins, how long a game lasts, how it ends and what each \
                kind of piece does.";
    flow.write(text, Pen::muted(TEXT_SIZE + 1), Rect { y: column.y + 6, ..column });
    flow
}

/// The report must have a game in it.
pub fn set_out(variant: &Arc<Variant>, report: &Report, view: Rect) -> Flow {
    let (mut flow, width) = (Flow::default(), view.w - PADDING);
    let small: [Chart; 3] = [wins, lengths, endings];
    let across = (width / NARROWEST_CARD).clamp(1, 3) as usize;
    for row in small.chunks(across).chain([[deeds as Chart].as_slice()]) {
        let first =
            Rect::new(PADDING, flow.height + PADDING, width / row.len() as i32 - PADDING, 0);
        flow.cards(row, first, PADDING, |chart, flow, card| {
            chart(flow, variant, report, card.inset(PADDING, PADDING))
        });
    }
    flow.height += PADDING;
    flow
}

/// A chart's title and what it shows in a sentence. Returns the room below.
fn heading(flow: &mut Flow, title: &str, finding: &str, column: Rect) -> Rect {
    let column = flow.write(title, Pen::bold(TEXT_SIZE + 1), column);
    flow.write(finding, Pen::muted(TEXT_SIZE - 1), column).split_top(6).1
}

fn wins(flow: &mut Flow, variant: &Arc<Variant>, report: &Report, column: Rect) {
    let rules = &variant.rules;
    let column = heading(flow, "Wins by seat", &balance(rules, report), column);
    let seat = |side: Side| {
        bar(&rules.side(side).name, report.wins(side), pictures::side_colour(variant, side), report)
    };
    let others = [("Drawn", report.draws()), ("Unfinished", report.unfinished())];
    let others = others.into_iter().filter(|&(_, games)| games > 0);
    let others = others.map(|(label, games)| bar(label, games, palette().line, report));
    let all = rules.sides().map(seat).chain(others).collect_vec();
    let most = all.iter().map(|bar| bar.length as usize).fold(1, usize::max);
    let track = bars(flow, all, ROW, column.split_top(14).1);
    if report.decided() > 0 {
        let x = track.x + track.w * report.decided() as i32 / (rules.sides.len() * most) as i32;
        let mark = Rect::new(x - 40, column.y, 80, 14 + ROW * rules.sides.len() as i32);
        flow.put(mark, |area| {
            let (words, line) = area.split_top(14);
            let (top, colour) = (Point::new(line.centre().x, line.y + 1), palette().warning);
            Pen::plain(TEXT_SIZE - 2).coloured(colour).write("fair share", words, Align::Center);
            paint::line(&[top, top.moved(0, line.h - 2)], 2, LineStyle::Dot, colour);
        });
    }
}

fn balance(rules: &Rules, report: &Report) -> String {
    let Some(best) = rules.sides().rev().max_by_key(|&side| report.wins(side)) else {
        return String::new();
    };
    let (name, share) = (&rules.side(best).name, report.share_of_fair(rules, best));
    let verdict = match report.decided() {
        0 => return "Nobody has won a game.".into(),
        wins if wins < FEWEST_WINS * rules.sides.len() => "Too few wins to judge",
        _ if share > MOST_FAIR => "Uneven",
        _ => "Well balanced",
    };
    format!("{verdict}: {name} wins {share:.2} times a fair share.")
}

fn endings(flow: &mut Flow, _: &Arc<Variant>, report: &Report, column: Rect) {
    let finding = format!("{}% ended in a win.", percent(report.decided(), report));
    let column = heading(flow, "How games ended", &finding, column);
    let ending =
        |(how, games): (String, usize)| bar(&capitalised(&how), games, palette().accent, report);
    bars(flow, report.endings().into_iter().map(ending).collect(), ROW, column);
}

fn percent(games: usize, report: &Report) -> usize {
    (200 * games / report.games.len()).div_ceil(2)
}

fn bar(label: &str, games: usize, colour: Color, report: &Report) -> Bar {
    let figures = format!("{games} ({}%)", percent(games, report));
    Bar { label: label.into(), length: games as f64, figures, colour }
}

fn lengths(flow: &mut Flow, _: &Arc<Variant>, report: &Report, column: Rect) {
    let Some(Lengths { shortest, median, longest }) = report.lengths() else { return };
    let finding = format!("From {shortest} to {longest} rounds; the median is {median}.");
    let column = heading(flow, "Game length", &finding, column);
    let histogram = report.histogram((column.w / 30).clamp(4, 16) as usize);
    let most = histogram.iter().map(|&(_, games)| games).fold(1, usize::max) as i32;
    flow.put(Rect { h: COLUMNS_HEIGHT + 18, ..column }, move |area| {
        let (plot, axis) = area.inset(12, 0).split_top(COLUMNS_HEIGHT);
        let (pitch, pen) = ((plot.w / histogram.len() as i32).min(64), Pen::muted(TEXT_SIZE - 2));
        let tick = |x: i32, rounds: u32| {
            pen.write(&rounds.to_string(), Rect::new(x - 20, axis.y + 3, 40, 14), Align::Center);
        };
        let is_by_round = histogram.iter().all(|(span, _)| span.start() == span.end());
        for (index, (span, games)) in (0..).zip(&histogram) {
            let height = (plot.h - 16) * *games as i32 / most;
            let bar = Rect::new(plot.x + index * pitch, plot.bottom() - height, pitch, height);
            if *games > 0 {
                paint::fill(bar.inset(1, 0), palette().accent);
                let above = Rect { y: bar.y - 15, h: 14, ..bar }.inset(-8, 0);
                pen.coloured(palette().ink).write(&games.to_string(), above, Align::Center);
            }
            if index == 0 && !is_by_round {
                tick(bar.x, span.start().saturating_sub(1));
            }
            tick(if is_by_round { bar.centre().x } else { bar.right() }, *span.end());
        }
        paint::fill(Rect { h: 1, ..axis }, palette().muted);
    });
}

/// What no piece ever did has no column.
fn deeds(flow: &mut Flow, variant: &Arc<Variant>, report: &Report, column: Rect) {
    let rules = &variant.rules;
    let finding = "In an average game, over all sides' pieces of that kind.";
    let column = heading(flow, "What each kind of piece did", finding, column);
    let kinds = by_piece(rules, report);
    let most = |measure: &Measure| kinds.iter().map(|(_, deeds)| (measure.of)(deeds)).max();
    let measures = MEASURES.iter().filter(|m| rules.traits.has_blows || !m.is_for_blows);
    let measures = measures.filter_map(|m| Some((m, most(m).filter(|&most| most > 0)?)));
    let measures = measures.collect_vec();
    let names = (column.w / 4).clamp(110, 180);
    let pitch = (column.w - names) / measures.len().max(1) as i32;
    let cell = |index: i32, row: i32| {
        Rect::new(column.x + names + index * pitch, column.y + row * ROW, pitch - 10, ROW)
    };
    for (index, &(measure, most)) in (0..).zip(&measures) {
        let (title, pen) = (measure.heading, Pen::bold(TEXT_SIZE - 1));
        flow.put(cell(index, 0), move |area| pen.write(title, area, Align::Left));
        for (row, (_, deeds)) in (1..).zip(&kinds) {
            let total = (measure.of)(deeds);
            let average = total as f64 / report.games.len() as f64;
            flow.put(cell(index, row), move |area| draw_cell(area, average, total, most));
        }
    }
    for (row, &(kind, _)) in (1..).zip(&kinds) {
        let variant = Arc::clone(variant);
        flow.put(Rect { x: column.x, w: names - 6, ..cell(0, row) }, move |area| {
            let (rules, (picture, words)) = (&variant.rules, area.split_left(ROW + 4));
            let piece = Piece::new(describe::owner(rules, kind), kind);
            let set = pictures::sets(&variant)[0].name;
            draw_on_plinth(&pictures::piece_svg(&variant, piece, set, false), picture.inset(0, 1));
            Pen::plain(TEXT_SIZE - 1).write(&rules.kind(kind).title(), words, Align::Left);
        });
    }
}

/// The facings of a piece that turns count as one kind.
fn by_piece(rules: &Rules, report: &Report) -> Vec<(KindId, Deeds)> {
    let mut totals: Vec<(KindId, Deeds)> = Vec::new();
    for (id, &deeds) in rules.kinds().zip(&report.deeds) {
        let kind = rules.kind(id);
        match totals.iter_mut().find(|(first, _)| kind.facing.is_some() && *first == kind.base) {
            Some((_, total)) => *total += deeds,
            None => totals.push((id, deeds)),
        }
    }
    totals
}

fn draw_cell(area: Rect, average: f64, total: u64, most: u64) {
    let bar = Rect { w: (area.w as u64 * total / most) as i32, ..area.inset(0, 3) };
    if bar.w > 0 {
        paint::fill(bar, mix(palette().chosen, palette().accent, 0.2));
    }
    let figure = if total == 0 { "–".into() } else { format!("{average:.1}") };
    Pen::plain(TEXT_SIZE - 1).write(&figure, area.inset(4, 0), Align::Left);
}
