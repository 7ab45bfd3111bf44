//! The card of one piece in a battle: its health and strength, with its armour drawn round it.

use std::fmt;

use fltk::enums::{Align, Color};
use fltk::frame::Frame;
use fltk::prelude::{WidgetBase, WidgetExt};
use itertools::Itertools;

use crate::window::board::health::{self, Health};
use crate::window::board::pictures;
use crate::window::board::scene::Style;
use crate::window::board::state::{BoardState, Restraint};
use crate::window::geometry::{Point, Rect};
use crate::window::picker::draw_on_plinth;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{mix, palette};
use crate::window::widgets::{self, damage};
use crate::{describe, session};

pub const HEIGHT: i32 = 158;

const LINE: i32 = 20;

pub struct PieceCard {
    pub frame: Frame,
    shown: Option<Card>,
}

#[derive(Clone, PartialEq)]
pub struct Card {
    /// "Black's Guard on d5"
    title: String,
    picture: String,
    health: Health,
    /// Damage and healing if it has moves for them, and armour in a game that has any.
    stats: Vec<Stat>,
    /// Clockwise from the front, with what auras add. Empty in a game without armour.
    armour: Vec<i32>,
    /// Where its front is on the screen, in degrees clockwise from up.
    heading: i16,
    flags: Vec<(&'static str, Color)>,
    help: String,
}

#[derive(Clone, PartialEq)]
struct Stat {
    name: &'static str,
    value: String,
    /// How much of the value comes from auras.
    bonus: i32,
}

impl PieceCard {
    pub fn new() -> PieceCard {
        let mut frame = Frame::default();
        frame.hide();
        PieceCard { frame, shown: None }
    }

    pub fn shown(&self) -> Option<&Card> {
        self.shown.as_ref()
    }

    /// With no card, the widget takes no room.
    pub fn show(&mut self, card: Option<Card>) {
        if card == self.shown {
            return;
        }
        widgets::set_visible(&mut self.frame, card.is_some());
        self.shown.clone_from(&card);
        self.frame.draw(move |frame| card.iter().for_each(|card| card.draw(widgets::area(frame))));
        damage::redraw(&self.frame, widgets::area(&self.frame));
    }
}

impl Card {
    /// `None` in a game whose pieces have nothing but their moves.
    pub fn new(state: &BoardState, style: &Style) -> Option<Card> {
        let rules = state.rules();
        let (spot, piece) = state.studied().filter(|_| session::has_stats(rules))?;
        let (kind, game) = (rules.kind(piece.kind), state.moment().game.as_ref());
        let own = kind.stats;
        let now = spot.cell().and_then(|cell| game?.position().stats(rules, cell)).unwrap_or(own);
        let stat = |name, value: i32, own: i32| Stat {
            name,
            value: value.to_string(),
            bonus: value - own,
        };
        let mut stats = Vec::from_iter(
            health::can_hit(rules, piece).then(|| stat("Damage", now.damage, own.damage)),
        );
        stats.extend(
            health::can_heal(rules, piece).then(|| stat("Healing", now.healing, own.healing)),
        );
        let has_armour = rules.kinds.iter().any(|kind| kind.stats.armour != [0; 8])
            || rules.boosts.iter().any(|boost| boost.armour != 0);
        let armour = now.armour[..if has_armour { rules.board.faces() } else { 0 }].to_vec();
        stats.extend(armour.iter().minmax().into_option().map(|(least, most)| Stat {
            value: [least, most].iter().dedup().join(" to "),
            ..stat("Armour", now.armour[0], own.armour[0])
        }));
        let colours = palette();
        let flags = [
            (kind.royal, "Victory piece", colours.warning),
            (kind.spy, "Spy", colours.steel),
            (
                spot.cell().and_then(|cell| state.restraint(cell)) == Some(Restraint::Frozen),
                "Frozen",
                colours.ice,
            ),
        ];
        let previewed = state.previewed().first().map_or(&[][..], |mv| &mv.effects);
        let change = previewed
            .iter()
            .filter(|effect| effect.cell == spot.cell())
            .find_map(|effect| effect.change(rules));
        let place = spot
            .cell()
            .map_or("in hand".to_owned(), |cell| format!("on {}", rules.board.name(cell)));
        Some(Card {
            title: match kind.neutral {
                true => format!("{} {place}", kind.title()),
                false => format!("{}'s {} {place}", rules.side(piece.side).name, kind.title()),
            },
            picture: pictures::piece_svg(
                &state.snapshot.variant,
                piece,
                &style.set,
                style.view.is_flipped(),
            ),
            health: Health {
                left: rules.health(piece).into(),
                full: own.health.into(),
                change: change.unwrap_or(0),
                is_royal: kind.royal,
            },
            stats,
            armour,
            heading: match kind.facing {
                Some(eighths) => (45 * i16::from(eighths) + style.view.degrees()) % 360,
                None => style.view.heading(&rules.board, piece.side),
            },
            flags: flags
                .into_iter()
                .filter(|flag| flag.0)
                .map(|(_, name, colour)| (name, colour))
                .collect(),
            help: describe::help(rules, piece),
        })
    }

    fn draw(&self, area: Rect) {
        let colours = palette();
        paint::fill(area, colours.paper);
        paint::card(area, colours.card, colours.line);
        let (figure, words) = area.inset(6, 6).split_left(area.h - 12);
        match self.armour.is_empty() {
            true => draw_on_plinth(&self.picture, figure.inset(18, 18)),
            false => self.draw_armour(figure),
        }
        let (title, rest) = words.inset(8, 2).split_top(LINE + 4);
        Pen::bold(15).shrunk_for(&self.title, title.w).write(&self.title, title, Align::Left);
        let (health, rest) = rest.split_top(LINE + 2);
        self.draw_health(health);
        let (mut line, mut help) = rest.split_top(LINE + 2);
        let mut place = |width: i32| {
            if width > line.w {
                (line, help) = help.split_top(LINE);
            }
            let place = Rect { w: width, ..line };
            line = line.split_left(width + 10).1;
            place
        };
        self.stats.iter().for_each(|stat| stat.draw(&mut place));
        for &(name, colour) in &self.flags {
            let pen = Pen::bold(11).coloured(colour);
            let chip = place(pen.width(name) + 14).inset(0, 2);
            paint::rounded(chip, chip.h / 2, mix(colours.card, colour, 0.15));
            pen.write(name, chip, Align::Center);
        }
        Pen::muted(12).write_sentences(&self.help, Rect { y: help.y + 2, ..help }, Align::TopLeft);
    }

    fn draw_health(&self, line: Rect) {
        let Health { left, full, change, .. } = self.health;
        let after = if change == 0 { String::new() } else { format!(" → {}", left + change) };
        let rest = write_run(Pen::muted(12), "Health ", line);
        let rest = write_run(Pen::bold(13), &format!("{left}/{full}{after}  "), rest);
        self.health.draw(Rect { w: rest.w.min(18 * full).min(170), ..rest.inset(0, 6) });
    }

    /// A plate on each side of the piece, darker for more armour, and a pointer at its front.
    fn draw_armour(&self, area: Rect) {
        let colours = palette();
        let (faces, outer) = (self.armour.len() as f32, area.w as f32 / 2.0 - 4.0);
        let at = |face: f32, radius: f32| {
            let (sin, cos) =
                (f32::from(self.heading) + face * 360.0 / faces).to_radians().sin_cos();
            area.centre().moved((radius * sin).round() as i32, -(radius * cos).round() as i32)
        };
        let (inner, flat) = (outer * 0.62, (std::f32::consts::PI / faces).cos());
        let thickest = self.armour.iter().copied().max().unwrap_or(0).max(3) as f32;
        for (face, &armour) in (0..).map(|face: u8| f32::from(face)).zip(&self.armour) {
            let corners: [Point; 4] = [
                at(face - 0.5, inner),
                at(face - 0.5, outer),
                at(face + 0.5, outer),
                at(face + 0.5, inner),
            ];
            let (ground, pen) = match armour {
                ..0 => {
                    (mix(colours.card, colours.danger, 0.2), Pen::bold(13).coloured(colours.danger))
                }
                0 => (mix(colours.card, colours.line, 0.5), Pen::muted(12)),
                _ => {
                    let ground =
                        mix(colours.card, colours.steel, 0.55 + 0.45 * armour as f32 / thickest);
                    (ground, Pen::bold(14).coloured(colours.on_accent))
                }
            };
            paint::polygon(&corners, ground);
            paint::outline(&corners, 2, fltk::draw::LineStyle::Solid, colours.card);
            let (text, place) = (
                with_true_minus(&armour.to_string()),
                Rect::around(at(face, (inner + outer) / 2.0 * flat), 25, 18),
            );
            pen.shrunk_for(&text, place.w).write(&text, place.inset(-10, 0), Align::Center);
        }
        let base = outer * flat + 1.0;
        let spread = faces / 60.0;
        paint::polygon(&[at(-spread, base), at(0.0, base + 8.0), at(spread, base)], colours.accent);
        let well = (0..self.armour.len()).map(|face| at(face as f32 + 0.5, inner - 1.0));
        paint::polygon(&well.collect_vec(), colours.plinth);
        let size = (inner * 1.5) as i32;
        paint::svg(&self.picture, Rect::around(area.centre(), size, size));
    }
}

impl Stat {
    /// `place` finds room of a given width.
    fn draw(&self, place: impl FnOnce(i32) -> Rect) {
        let bonus = if self.bonus == 0 {
            String::new()
        } else {
            format!(" ({})", health::signed(self.bonus))
        };
        let runs = [
            (Pen::muted(12), format!("{} ", self.name)),
            (Pen::bold(13), with_true_minus(&self.value)),
            (Pen::bold(12).coloured(palette().aura), bonus),
        ];
        let area = place(runs.iter().map(|(pen, text)| pen.width(text)).sum());
        runs.iter().fold(area, |line, (pen, text)| write_run(*pen, text, line));
    }
}

fn with_true_minus(number: &str) -> String {
    number.replace('-', "−")
}

/// Writes a text at the left of a line, and returns the rest of the line.
fn write_run(pen: Pen, text: &str, line: Rect) -> Rect {
    pen.write(text, line, Align::Left);
    line.split_left(pen.width(text).min(line.w)).1
}

/// The card's facts on one line, with the armour clockwise from the front.
impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Card { title, health, heading, .. } = self;
        let stats = self
            .stats
            .iter()
            .map(|stat| format!("{} {} ({:+})", stat.name, stat.value, stat.bonus));
        let facts = stats.chain(self.flags.iter().map(|flag| flag.0.to_owned())).join("; ");
        let armour = self.armour.iter().join(" ");
        write!(
            formatter,
            "{title}; {}/{}; {facts}; armour {armour} from {heading}",
            health.left, health.full
        )
    }
}
