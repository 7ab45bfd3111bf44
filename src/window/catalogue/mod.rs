//! The catalogue of games: a picker to choose one from, and a page of rules for each.

mod diagram;
mod game_list;
mod game_picker;
mod how_to_win;
mod miniature;
mod page;
mod reach;
mod rules_page;
mod shelf;

pub use game_picker::GamePicker;
pub use rules_page::RulesPage;
