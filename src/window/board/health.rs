//! Health on the board: the bar under a piece, and the tag that says what it loses or gains.

use fltk::enums::{Align, Color};

use crate::tables::{Action, Piece, Rules};
use crate::window::geometry::Rect;
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::{mix, on_board};

/// A bar is notched for each point of health if that leaves each this many pixels.
const NARROWEST_NOTCH: i32 = 4;

/// On a smaller square a bar has no room for its number.
const LEAST_SIZE_FOR_NUMBER: i32 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Health {
    pub left: i32,
    pub full: i32,
    /// What the move under the pointer would add to it.
    pub change: i32,
    /// Whether it is a victory piece, whose number is on gold.
    pub is_royal: bool,
}

/// A change in health, written over a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tag {
    pub change: i32,
    /// Whether it has happened, rather than being what a move would do.
    pub is_past: bool,
}

/// Whether a piece has a move that its damage counts in.
pub fn can_hit(rules: &Rules, piece: Piece) -> bool {
    let mut moves = rules.move_rules(piece.side, piece.kind).iter();
    moves.any(|rule| rule.action != Action::Heal && (rule.hits_friends || !rule.takes.is_empty()))
}

pub fn can_heal(rules: &Rules, piece: Piece) -> bool {
    rules.move_rules(piece.side, piece.kind).iter().any(|rule| rule.action == Action::Heal)
}

/// "−3", "+4" or "0".
pub fn signed(change: i32) -> String {
    match change {
        ..0 => format!("−{}", -change),
        0 => "0".to_owned(),
        _ => format!("+{change}"),
    }
}

impl Health {
    /// `None` in a game where no piece survives a wound.
    pub fn of(rules: &Rules, piece: Piece) -> Option<Health> {
        let (left, full) = (rules.health(piece), rules.kind(piece.kind).stats.health);
        let has_health = rules.kinds.iter().any(|kind| kind.stats.health > 1);
        has_health.then_some(Health {
            left: left.into(),
            full: full.into(),
            change: 0,
            is_royal: rules.is_royal(piece.kind),
        })
    }

    /// The part of a square that is left for a piece with a bar under it.
    pub fn room_above(stand: Rect) -> Rect {
        let size = stand.w * 9 / 10;
        Rect::new(stand.centre().x - size / 2, stand.y - stand.h / 50, size, size)
    }

    pub fn draw_in(self, stand: Rect) {
        let (colours, margin) = (on_board(), (stand.w / 14).max(1));
        let height = (stand.h / 8).clamp(4, 9);
        let mut bar =
            Rect::new(stand.x + margin, stand.bottom() - height - 2, stand.w - 2 * margin, height);
        if stand.w >= LEAST_SIZE_FOR_NUMBER {
            let ink = if self.is_royal { colours.ink } else { colours.on_accent };
            let pen = Pen::bold((stand.w / 5).clamp(9, 12)).coloured(ink);
            let number = self.left.to_string();
            let (width, height) = (pen.width(&number) + 6, pen.size + 3);
            let plate = Rect::new(bar.x, bar.bottom() - height, width, height);
            paint::rounded(plate, 2, colours.ink);
            if self.is_royal {
                paint::rounded(plate.inset(1, 1), 1, colours.recent);
            }
            pen.write(&number, plate, Align::Center);
            bar = bar.split_left(width - 1).1;
        }
        self.draw(bar);
    }

    /// Draws the bar alone. What would be lost is red, and what would be gained is pale.
    pub fn draw(self, area: Rect) {
        let (colours, inside) = (on_board(), area.inset(1, 1));
        let up_to =
            |health: i32| Rect { w: (inside.w * health + self.full - 1) / self.full, ..inside };
        let after = self.left + self.change;
        let changing =
            if self.change < 0 { colours.blood } else { mix(colours.life, colours.card, 0.7) };
        paint::fill(area, colours.ink);
        paint::fill(inside, mix(colours.ink, colours.card, 0.25));
        paint::fill(up_to(self.left.max(after)), changing);
        paint::fill(up_to(self.left.min(after)), self.colour());
        if inside.w >= self.full * NARROWEST_NOTCH {
            for notch in 1..self.full {
                paint::fill(Rect { x: up_to(notch).right() - 1, w: 1, ..inside }, colours.ink);
            }
        }
    }

    fn colour(self) -> Color {
        let colours = on_board();
        match self.left * 3 {
            thirds if thirds > self.full * 2 => colours.life,
            thirds if thirds > self.full => colours.recent,
            _ => mix(colours.recent, colours.warning, 0.6),
        }
    }
}

impl Tag {
    /// What would happen is bold and at the top left. What has happened is small and at the right.
    pub fn draw_in(self, stand: Rect) {
        let colours = on_board();
        let colour = match self.change {
            ..0 => colours.danger,
            0 => colours.muted,
            _ => colours.healing,
        };
        let (size, ground, ink) = match self.is_past {
            true => ((stand.w / 4).clamp(10, 13), colours.card, colour),
            false => ((stand.w / 4).clamp(11, 17), colour, colours.on_accent),
        };
        let (pen, text) = (Pen::bold(size).coloured(ink), signed(self.change));
        let (width, height) = (pen.width(&text) + size / 2 + 3, size + 5);
        let x = if self.is_past { stand.right() - width } else { stand.x };
        let area = Rect::new(x, stand.y - height / 3, width, height);
        paint::rounded(area, height / 2, ink);
        paint::rounded(area.inset(1, 1), height / 2 - 1, ground);
        pen.write(&text, area, Align::Center);
    }
}
