//! What the designer shows: a page for each tab, between a head and a foot.

mod auras;
mod changes;
mod frame;
mod keys;
mod more;
mod moves;
mod options;
pub mod painter;
mod paths;
mod piece;
mod piece_list;
mod portrait;
pub mod rights;
pub mod shelf;
pub mod text;

pub use self::frame::{FOOT_HEIGHT, foot, head, head_height};
pub use self::portrait::Portrait;
use super::form::Sheet;
use super::state::{DesignerState, Stage};
use crate::design::{Draft, Place};
pub use crate::window::input::design::Tab;

pub const TABS: [(Tab, &str); 9] = [
    (Tab::Options, "Options"),
    (Tab::Pieces, "Pieces"),
    (Tab::Moves, "Moves"),
    (Tab::Auras, "Auras"),
    (Tab::Changes, "Promotions"),
    (Tab::Start, "Start position"),
    (Tab::Endings, "Endings"),
    (Tab::More, "More rules"),
    (Tab::Playtest, "Playtest"),
];

impl Tab {
    /// The tab that has the field for a place.
    pub fn of(place: &Place) -> Tab {
        match place.keys()[..] {
            ["pieces", _, "moves" | "also", ..] => Tab::Moves,
            ["pieces", _, "aura" | "freezes" | "burns" | "lends", ..] => Tab::Auras,
            ["pieces", _, "promotion" | "transforms", ..] => Tab::Changes,
            ["pieces" | "pictures", ..] => Tab::Pieces,
            ["board", "start" | "first" | "hand"] => Tab::Start,
            ["endings", ..] => Tab::Endings,
            _ if options::KEYS.iter().any(|key| place.is_within(&Place::of(key))) => Tab::Options,
            _ => Tab::More,
        }
    }

    pub fn title(self) -> &'static str {
        TABS.iter().find(|(tab, _)| *tab == self).map_or("", |(_, title)| title)
    }

    /// The moves, auras or promotions that the tab shows of a piece.
    pub fn entries(self, draft: &Draft, piece: &str) -> Vec<Place> {
        match self {
            Tab::Moves => draft.moves(piece),
            Tab::Auras => draft.auras(piece),
            Tab::Changes => draft.changes(piece),
            _ => Vec::new(),
        }
    }
}

/// The list at the left, if the page has one.
pub fn list(state: &DesignerState) -> Option<fn(&mut Sheet<'_>)> {
    match (&state.stage, state.tab) {
        (Stage::Editing, Tab::Pieces | Tab::Moves | Tab::Auras | Tab::Changes) => {
            Some(piece_list::show)
        }
        (Stage::Editing, Tab::Start) => Some(painter::palette),
        _ => None,
    }
}

pub fn body(sheet: &mut Sheet<'_>) {
    let state = sheet.state;
    match (&state.stage, state.tab, state.chosen_piece()) {
        (Stage::Choosing, ..) => shelf::show(sheet),
        (Stage::Asking(leaving), ..) => frame::question(sheet, leaving),
        (_, Tab::Options, _) => options::show(sheet),
        (_, Tab::Start, _) => painter::show(sheet),
        (_, Tab::Endings, _) => more::endings(sheet),
        (_, Tab::More, _) => more::rules(sheet),
        (_, Tab::Playtest, _) => {}
        (_, _, None) => sheet.note("This game has no pieces yet. Add one at the left."),
        (_, Tab::Pieces, Some((index, piece))) => piece::show(sheet, index, &piece),
        (_, Tab::Moves, Some((_, piece))) => moves::show(sheet, &piece),
        (_, Tab::Auras, Some((_, piece))) => auras::show(sheet, &piece),
        (_, Tab::Changes, Some((_, piece))) => changes::show(sheet, &piece),
    }
    if state.stage == Stage::Editing && list(state).is_none() {
        sheet.faults_where(|fault| Tab::of(&fault.place) == state.tab);
    }
}
