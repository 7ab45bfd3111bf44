//! The rest of the rules, and the game file that they all make.

use fltk::enums::{Align, Font};

use super::options;
use crate::design::{Draft, Place};
use crate::window::designer::form::Sheet;
use crate::window::geometry::Rect;
use crate::window::paint::{self, Pen};
use crate::window::palette::palette;

/// The keys that have fields here, or on a tab other than Options.
const KEYS: [&str; 14] = [
    "format",
    "pieces",
    "pictures",
    "board.start",
    "board.first",
    "board.hand",
    "hands",
    "pass",
    "look.chequered",
    "endings.stalemate",
    "endings.dead_material",
    "endings.repetition.count",
    "endings.move_limit.plies",
    "endings.move_limit.rounds",
];

/// The most lines of the file that are shown.
const MOST_LINES: usize = 1000;
const LINE_HEIGHT: i32 = 15;

pub fn show(sheet: &mut Sheet<'_>) {
    sheet.columns([(0, &rules), (420, &file)]);
}

fn rules(sheet: &mut Sheet<'_>) {
    let (draft, endings) = (sheet.draft, Place::of("endings"));
    let is_battle = draft.victory().is_some();
    sheet.label_width = 130;
    sheet.heading("Play");
    let hands = [
        ("Leave the game", ""),
        ("Go to their captor", "captor"),
        ("Go back to their owner", "owner"),
    ];
    sheet.word_at("Captured pieces", Place::of("hands"), "", &hands);
    let passes = [("Never", "never"), ("With no move", "forced"), ("At any time", "always")];
    sheet.word_at(
        "Passing",
        Place::of("pass"),
        if is_battle { "forced" } else { "never" },
        &passes,
    );
    sheet.flag_at("The board is chequered", Place::of("look.chequered"), true);
    sheet.space();
    sheet.heading("Draws and other endings");
    let fates = [("Draws", "draw"), ("Loses", "loss"), ("Wins", "win")];
    sheet.word_at("Having no move", endings.key("stalemate"), "draw", &fates);
    let never = |words: &'static str| {
        if is_battle { words.to_owned() } else { format!("{words}; 0 is never") }
    };
    let least = i64::from(is_battle);
    sheet.number(
        ("Repetition", &never("times")),
        (draft.repetitions(), 2 * least..=99),
        Draft::set_repetitions,
    );
    sheet.faults(&endings.key("repetition"));
    sheet.number(
        ("No capture for", &never("rounds")),
        (draft.quiet_rounds(), least..=9999),
        |draft, rounds| {
            draft.set_quiet_rounds(rounds);
            Ok(())
        },
    );
    sheet.faults(&endings.key("move_limit"));
    sheet.flag_at("A draw when nobody can give mate", endings.key("dead_material"), false);
    sheet.other_keys(&Place::default(), &[&KEYS[..], &options::KEYS].concat());
}

fn file(sheet: &mut Sheet<'_>) {
    sheet.heading("The game file, as Save writes it");
    let text = sheet.bench.design.file_text();
    let shortened = |line: &str| line.chars().take(100).collect::<String>();
    let lines: Vec<String> = text.lines().take(MOST_LINES).map(shortened).collect();
    let area = sheet.row(lines.len() as i32 * LINE_HEIGHT + 16);
    sheet.draw(area, move |area| {
        paint::card(area, palette().card, palette().line);
        let first = Rect { h: LINE_HEIGHT, ..area.inset(10, 8) };
        for (line, y) in lines.iter().zip((first.y..).step_by(LINE_HEIGHT as usize)) {
            if fltk::draw::not_clipped(first.x, y, first.w, first.h) {
                let pen = if line.starts_with('[') { Pen::bold(11) } else { Pen::plain(11) };
                let font = if line.starts_with('[') { Font::CourierBold } else { Font::Courier };
                Pen { font, ..pen }.write(line, Rect { y, ..first }, Align::Left);
            }
        }
    });
}
