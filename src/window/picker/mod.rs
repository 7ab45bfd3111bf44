//! The catalogue of games: a picker to choose one from, and a page of rules for each.

mod card;
mod clock_fields;
pub mod diagram;
mod example;
mod game_list;
mod game_picker;
mod miniature;
pub mod new_game;
mod portrait;
mod reach;
mod rules_page;
mod shelf;
mod source;
mod thumbnails;

pub use diagram::Sign;
pub use game_picker::GamePicker;
pub use miniature::{Miniature, draw_on_plinth};
pub use reach::Reach;
pub use rules_page::RulesPage;
pub use source::Recent;
pub use thumbnails::Compiled;
