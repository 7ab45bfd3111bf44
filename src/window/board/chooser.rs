//! The small picker over the board: a list of options, or a dial of facings round the square.

use fltk::enums::{Align, Color};
use itertools::Itertools;

use super::marks::Mark;
use crate::window::geometry::{Point, Rect};
use crate::window::widgets::paint::{self, Pen};
use crate::window::widgets::palette::on_board;

/// The states that are facings, clockwise from the first side's "up".
const COMPASS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

const LABEL_SIZE: i32 = 13;
const PADDING: i32 = 5;

/// One of the moves to choose between.
#[derive(Clone, PartialEq)]
pub struct Offer {
    pub label: String,
    /// The piece as it would be afterwards, as SVG.
    pub picture: String,
    /// The state it would be in.
    pub state: Option<String>,
    /// Whether the piece stays as it is.
    pub unchanged: bool,
    /// Whether it leaves the board.
    pub perishes: bool,
}

#[derive(Clone, PartialEq)]
pub struct Picker {
    pub options: Vec<(Offer, Rect)>,
    card: Rect,
    is_dial: bool,
    /// The piece that turns on the spot, for the middle of a dial.
    hub: Option<String>,
    /// The destination, where a further click takes the first option of a list.
    shortcut: Option<Rect>,
    highlighted: usize,
}

/// Where a picker opens.
pub struct Anchor {
    /// The square of the move's destination.
    pub square: Rect,
    /// The square that the piece comes from.
    pub origin: Rect,
    /// The picker stays inside this.
    pub bounds: Rect,
    pub flipped: bool,
    /// The picture of a piece that acts where it stands. A further click on it must choose nothing.
    pub in_place: Option<String>,
}

impl Picker {
    pub fn new(offers: Vec<Offer>, anchor: Anchor, highlighted: usize) -> Picker {
        let facing =
            |offer: &Offer| COMPASS.iter().position(|&way| offer.state.as_deref() == Some(way));
        let facings: Option<Vec<usize>> = offers.iter().map(facing).collect();
        let facings = facings.filter(|facings| facings.iter().all_unique());
        let is_dial = facings.is_some();
        let (card, places) = match facings {
            Some(facings) => dial(&offers, &facings, &anchor),
            None => list(&offers, &anchor),
        };
        Picker {
            options: offers.into_iter().zip(places).collect(),
            card,
            is_dial,
            shortcut: (!is_dial && anchor.in_place.is_none()).then_some(anchor.square),
            hub: anchor.in_place,
            highlighted,
        }
    }

    pub fn option_at(&self, point: Point) -> Option<usize> {
        let distance =
            |area: Rect| (area.centre().x - point.x).abs() + (area.centre().y - point.y).abs();
        let under = self.options.iter().enumerate().filter(|(_, (_, area))| area.contains(point));
        let nearest = under.min_by_key(|(_, (_, area))| distance(*area)).map(|(option, _)| option);
        nearest.or(self.shortcut.filter(|square| square.contains(point)).map(|_| 0))
    }

    /// The option that an arrow key leads to from the highlighted one.
    pub fn next_option(&self, direction: (i32, i32)) -> usize {
        let places = self.options.iter().map(|&(_, area)| area).enumerate();
        let from = self.options.get(self.highlighted).map(|&(_, area)| area);
        from.map_or(0, |from| from.nearest(direction, places).unwrap_or(self.highlighted))
    }

    /// Whether words in this area would show through a dial.
    pub fn shows_through(&self, words: Rect) -> bool {
        self.is_dial && self.card.overlaps(words)
    }

    pub fn draw(&self) {
        let colours = on_board();
        let fill = |area: Rect, colour: Color| {
            if self.is_dial {
                paint::disc(area, colour)
            } else {
                paint::rounded(area, paint::RADIUS, colour)
            }
        };
        if self.is_dial {
            // The facing is chosen by what stands round the square, so that must stay in sight.
            paint::glass_disc(self.card, colours.card, colours.accent);
        } else {
            fill(self.card.inset(-2, -2), colours.accent);
            fill(self.card, colours.card);
        }
        if let Some(picture) = self.hub.as_ref().filter(|_| self.is_dial) {
            let hub = self.card.inset(self.card.w * 3 / 8, self.card.h * 3 / 8);
            fill(hub, colours.card);
            paint::svg(picture, hub);
        }
        for (option, (offer, area)) in self.options.iter().enumerate() {
            let (picture, words) = area.split_left(area.h);
            if option == self.highlighted {
                fill(*area, colours.accent);
                fill(area.inset(2, 2), colours.chosen);
            } else if self.is_dial {
                fill(*area, colours.muted);
                fill(area.inset(1, 1), colours.card);
            }
            paint::svg(&offer.picture, picture.inset(2, 2));
            if offer.perishes {
                paint::svg(&Mark::Victim.svg(), picture.inset(4, 4));
            }
            if !self.is_dial {
                Pen::plain(LABEL_SIZE).coloured(colours.ink).write(
                    &offer.label,
                    words.inset(4, 0),
                    Align::Left,
                );
            }
        }
    }
}

/// Each facing lies its own way from the square. Not turning is in the middle.
fn dial(offers: &[Offer], facings: &[usize], anchor: &Anchor) -> (Rect, Vec<Rect>) {
    let size = (anchor.square.w * 4 / 5).clamp(46, 56);
    let radius = size * 27 / 20;
    let width = 2 * (radius + PADDING) + size;
    let card = Rect::around(anchor.square.centre(), width, width).kept_within(anchor.bounds);
    let place = |(offer, &facing): (&Offer, &usize)| {
        let degrees = 45.0 * facing as f32 + if anchor.flipped { 180.0 } else { 0.0 };
        let (sin, cos) = degrees.to_radians().sin_cos();
        let reach = if offer.unchanged { 0.0 } else { radius as f32 };
        let centre =
            card.centre().moved((reach * sin).round() as i32, -(reach * cos).round() as i32);
        Rect::around(centre, size, size)
    };
    (card, offers.iter().zip(facings).map(place).collect())
}

/// The first option lies beside the square, and the rest run towards the middle of the board.
fn list(offers: &[Offer], anchor: &Anchor) -> (Rect, Vec<Rect>) {
    let Anchor { square, bounds, .. } = *anchor;
    let height = square.h.clamp(40, 56);
    let longest = offers.iter().map(|offer| offer.label.chars().count()).max().unwrap_or(0);
    let rows = ((bounds.h - 2 * PADDING) / height).clamp(1, offers.len().max(1) as i32);
    let columns = (offers.len() as i32 + rows - 1) / rows;
    let width = (height + 16 + longest as i32 * LABEL_SIZE * 3 / 5)
        .min((bounds.w - 2 * PADDING) / columns.max(1));
    let direction = if square.centre().y < bounds.centre().y { 1 } else { -1 };
    let first = Rect { w: width, ..Rect::around(square.centre(), height, height) };
    let place = |option: i32| Rect {
        x: first.x + option / rows * width,
        y: first.y + option % rows * height * direction,
        ..first
    };
    let places = (0..offers.len() as i32).map(place).collect_vec();
    let wanted =
        places.iter().copied().reduce(Rect::union).unwrap_or(first).inset(-PADDING, -PADDING);
    let card = beside(wanted, anchor);
    let shifted = |area: Rect| area.moved(card.x - wanted.x, card.y - wanted.y);
    (card, places.into_iter().map(shifted).collect())
}

/// A card moved aside until both squares of the move are in sight, or failing that its destination.
fn beside(card: Rect, anchor: &Anchor) -> Rect {
    let Anchor { square, origin, bounds, .. } = *anchor;
    let sides =
        [square, square.union(origin)].map(|clear| [clear.right() + 4, clear.x - card.w - 4]);
    let both = square.union(origin);
    let over_or_under = [both.bottom() + 4, both.y - card.h - 4].map(|y| Rect { y, ..card });
    let places = sides.into_iter().flatten().map(|x| Rect { x, ..card }).chain(over_or_under);
    let places = places.map(|place| place.kept_within(bounds));
    places.min_by_key(|place| (place.overlaps(square), place.overlaps(origin))).unwrap_or(card)
}

#[cfg(test)]
mod tests {
    use super::{Anchor, Offer, Picker, Rect};

    const BOUNDS: Rect = Rect::new(0, 0, 560, 560);

    fn picker(states: &[Option<&str>], square: Rect, flipped: bool, in_place: bool) -> Picker {
        let offer = |state: &Option<&str>| Offer {
            label: "Promote to Queen".into(),
            picture: String::new(),
            state: state.map(String::from),
            unchanged: false,
            perishes: false,
        };
        let anchor = Anchor {
            square,
            origin: Rect { x: square.x - 60, ..square },
            bounds: BOUNDS,
            flipped,
            in_place: in_place.then(String::new),
        };
        Picker::new(states.iter().map(offer).collect(), anchor, 0)
    }

    #[test]
    fn a_long_list_in_a_corner_stays_in_view_and_every_option_can_be_clicked() {
        let picker = picker(&[None; 25], Rect::new(500, 500, 60, 60), false, false);
        for (option, (_, area)) in picker.options.iter().enumerate() {
            assert_eq!(area.union(BOUNDS), BOUNDS);
            assert_eq!(picker.option_at(area.centre()), Some(option));
        }
    }

    #[test]
    fn a_further_click_on_the_square_takes_the_first_option_unless_the_piece_acts_in_place() {
        let square = Rect::new(100, 100, 60, 60);
        assert_eq!(picker(&[None; 2], square, false, false).option_at(square.centre()), Some(0));
        assert_eq!(picker(&[None; 2], square, false, true).option_at(square.centre()), None);
    }

    #[test]
    fn a_list_covers_neither_square_of_its_move() {
        for x in (80..=500).step_by(60) {
            let both = Rect::new(x - 60, 20, 120, 60);
            let picker = picker(&[None; 4], Rect::new(x, 20, 60, 60), false, false);
            assert!(!picker.card.overlaps(both), "{x}");
        }
    }

    #[test]
    fn a_list_with_no_room_at_either_side_goes_under_or_over_its_move() {
        let square = Rect::new(240, 200, 120, 120);
        assert!(
            !picker(&[None; 2], square, false, false).card.overlaps(Rect::new(180, 200, 180, 120))
        );
    }

    #[test]
    fn facings_lie_round_the_square_and_turn_with_the_board() {
        let (square, states) = (Rect::new(250, 250, 60, 60), [Some("N"), Some("E"), Some("S")]);
        let above = square.centre().moved(0, -65);
        assert_eq!(picker(&states, square, false, true).option_at(above), Some(0));
        assert_eq!(picker(&states, square, true, true).option_at(above), Some(2));
    }
}
