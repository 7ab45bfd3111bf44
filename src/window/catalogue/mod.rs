//! The catalogue of games: a picker to choose one from, and a page of rules for each.

pub mod diagram;
mod game_list;
mod game_picker;
mod how_to_win;
mod miniature;
mod page;
mod reach;
mod rules_page;
mod shelf;

pub use diagram::Sign;
pub use game_picker::GamePicker;
pub use miniature::Miniature;
pub use page::{Flow, Page};
pub use reach::Reach;
pub use rules_page::RulesPage;
