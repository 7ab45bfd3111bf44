//! The strip beside the board for each side: who plays it, and their hand or what they have taken.

use fltk::enums::Align;

use super::marks::Mark;
use super::selection::Spot;
use crate::board::Side;
use crate::window::geometry::Rect;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{mix, on_board, palette};

pub const HEIGHT: i32 = 44;

const CLOCK_WIDTH: i32 = 88;

/// The room kept for the player's name.
const NAME_WIDTH: i32 = 204;

/// The size of a piece that has been taken, and the room for one move point.
const TAKEN_SIZE: i32 = 32;
const POINT_SIZE: i32 = 13;

#[derive(Clone, PartialEq)]
pub struct Strip {
    pub side: Side,
    pub area: Rect,
    pub player: String,
    /// "White · to move"
    pub caption: String,
    /// A piece of the side's, as SVG.
    pub emblem: String,
    /// The side is to move, or has won.
    pub is_active: bool,
    pub is_out: bool,
    pub clock: Option<ClockFace>,
    /// The move points left, and how many a turn has.
    pub points: Option<(u8, u8)>,
    /// Whether the slots are a hand to drop from, or only pieces taken.
    pub is_tray: bool,
    pub slots: Vec<Slot>,
}

#[derive(Clone, PartialEq)]
pub struct ClockFace {
    pub text: String,
    pub is_running: bool,
    /// Whether only a few seconds are left.
    pub is_low: bool,
}

/// The pieces of one kind.
#[derive(Clone, PartialEq)]
pub struct Slot {
    pub spot: Spot,
    pub picture: String,
    pub count: usize,
    pub is_held: bool,
    pub mark: Option<Mark>,
}

impl Strip {
    /// Each slot with its square, the last at the right edge.
    pub fn placed_slots(&self) -> impl Iterator<Item = (&Slot, Rect)> {
        let room = self.room().inset(2, 2);
        let count = self.slots.len() as i32;
        let size = (room.w / count.max(1)).min(if self.is_tray { room.h } else { TAKEN_SIZE });
        let first = Rect::new(room.right() - count * size, room.centre().y - size / 2, size, size);
        self.slots
            .iter()
            .zip(0..)
            .map(move |(slot, at)| (slot, Rect { x: first.x + at * size, ..first }))
    }

    /// A spot's slot, or the end of the tray if it has none left.
    pub fn place_of(&self, spot: Spot) -> Rect {
        let slot = self.placed_slots().find(|(slot, _)| slot.spot == spot);
        slot.map_or(self.room().split_left(self.room().w - HEIGHT).1, |(_, area)| area)
    }

    pub fn draw(&self) {
        self.draw_player();
        if let Some(clock) = &self.clock {
            clock.draw(self.area.split_left(self.body().w).1.inset(4, 7));
        }
        if self.is_tray && self.room().w > TAKEN_SIZE {
            paint::card(
                self.room().inset(0, 1),
                mix(palette().plinth, palette().line, 0.3),
                palette().line,
            );
            if self.slots.is_empty() {
                Pen::plain(12).coloured(on_board().ink).write(
                    "Nothing in hand",
                    self.room(),
                    Align::Center,
                );
            }
        }
        let taken = self.placed_slots().map(|(_, area)| area).reduce(Rect::union);
        if let Some(taken) = taken.filter(|_| !self.is_tray) {
            paint::rounded(taken.inset(-1, -1), paint::RADIUS, palette().plinth);
        }
        for (slot, area) in self.placed_slots() {
            slot.draw(area, self.is_tray);
        }
    }

    /// A tray has all the room that a name leaves, if the strip is wide enough for that. Otherwise
    /// the slots have what they need, up to a limit.
    fn name_width(&self) -> i32 {
        let width = self.body().w;
        let least = NAME_WIDTH.min(width / 2);
        match self.is_tray && self.area.w >= 2 * NAME_WIDTH {
            true => least,
            false => (width - 4 - TAKEN_SIZE * self.slots.len() as i32).max(least),
        }
    }

    /// The strip without its clock.
    fn body(&self) -> Rect {
        let clock = if self.clock.is_some() { CLOCK_WIDTH.min(self.area.w / 3) } else { 0 };
        Rect { w: self.area.w - clock, ..self.area }
    }

    fn room(&self) -> Rect {
        self.body().split_left(self.name_width()).1
    }

    fn draw_player(&self) {
        let colours = palette();
        let (emblem, words) = self.area.split_left(self.name_width() - 6).0.split_left(HEIGHT);
        let disc = Rect { w: 38, ..emblem.inset(0, 3) };
        paint::disc(disc, if self.is_active { colours.accent } else { colours.line });
        let rim = if self.is_active { 3 } else { 1 };
        paint::disc(disc.inset(rim, rim), colours.plinth);
        paint::svg(&self.emblem, disc.inset(6, 6));
        if self.is_out {
            paint::svg(&Mark::Victim.svg(), disc);
        }
        let (name, caption) = words.inset(2, 4).split_top(19);
        // The line under the board counts the points too, so they give way to the name.
        let points = self.points.map_or(0, |(_, all)| 6 + POINT_SIZE * i32::from(all));
        let points = if points <= name.w / 2 { points } else { 0 };
        let name = Rect { w: name.w - points, ..name };
        let pen = Pen::bold(13).coloured(if self.is_out { colours.muted } else { colours.ink });
        let pen = pen.shrunk_for(&self.player, name.w);
        pen.write(&self.player, name, Align::Left);
        if points > 0 {
            self.draw_points(name.split_left(pen.width(&self.player).min(name.w) + 8).1);
        }
        let pen =
            Pen::plain(12).coloured(if self.is_active { colours.accent } else { colours.muted });
        pen.shrunk_for(&self.caption, caption.w).write(&self.caption, caption, Align::Left);
    }

    /// A disc for each move point left, and a ring for each one spent.
    fn draw_points(&self, area: Rect) {
        let Some((left, all)) = self.points else { return };
        for point in 0..all {
            let disc =
                Rect::new(area.x + POINT_SIZE * i32::from(point), area.centre().y - 5, 10, 10);
            paint::disc(disc, palette().accent);
            if point >= left {
                paint::disc(disc.inset(2, 2), palette().paper);
            }
        }
    }
}

impl ClockFace {
    fn draw(&self, area: Rect) {
        let colours = palette();
        let lit = if self.is_low { colours.danger } else { colours.accent };
        let (ground, rim, ink) = match self.is_running {
            true => (lit, lit, colours.on_accent),
            false => {
                (colours.card, colours.line, if self.is_low { colours.danger } else { colours.ink })
            }
        };
        paint::card(area, ground, rim);
        Pen::bold(16).coloured(ink).shrunk_for(&self.text, area.w - 6).write(
            &self.text,
            area,
            Align::Center,
        );
    }
}

impl Slot {
    fn draw(&self, area: Rect, in_tray: bool) {
        let colours = palette();
        if self.is_held {
            paint::rounded(area, paint::RADIUS, colours.accent);
            paint::rounded(area.inset(2, 2), paint::RADIUS - 2, on_board().chosen);
        }
        paint::svg(&self.picture, area.inset(1, 1));
        if let Some(mark) = self.mark {
            paint::svg(&mark.svg(), area);
        }
        if self.count != 1 {
            let (pen, count) = (Pen::bold(12).coloured(colours.card), self.count.to_string());
            let width = (pen.width(&count) + 6).max(16);
            // At the strip's foot, so that it covers less of a smaller piece.
            let badge = Rect::new(area.right() - width, area.centre().y + 5, width, 16);
            paint::rounded(badge, 8, if in_tray { colours.accent } else { colours.muted });
            pen.write(&count, badge, Align::Center);
        }
    }
}
