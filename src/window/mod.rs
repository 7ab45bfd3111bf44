//! The window: it shows the tables and forwards clicks, and decides no rule.
//!
//! Widgets only post a [`message::Message`]. One loop in [`app`] handles them, asks the
//! [`worker`] thread to change the database, and redraws from the snapshot that comes back.

mod adviser;
mod analysis_pane;
mod app;
mod archive;
mod backdrop;
mod board_drawing;
mod board_state;
mod board_view;
mod catalogue;
mod chart;
mod clock_fields;
mod damage;
mod designer;
mod engines;
mod file_dialog;
mod focus;
mod frame;
mod geometry;
mod grid;
mod ground;
mod health;
mod layout;
mod layout_file;
mod light;
mod linked_page;
mod marks;
mod menus;
mod message;
mod motion;
mod move_list;
mod new_game;
mod paint;
mod palette;
mod picker;
mod pictures;
mod piece_card;
mod preferences;
mod ruling;
mod scene;
mod seam;
mod selection;
mod settings_file;
mod shown;
mod side_panel;
mod sound;
mod sql_pane;
mod status;
mod status_bar;
mod strip;
mod table_pane;
mod training;
mod upgrade;
mod view;
mod widgets;
mod worker;

use std::path::Path;

use self::preferences::Preferences;
use crate::session;

/// Why the window could not open.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "there is no display to open a window on (DISPLAY is not set); \
         `rankfile --help` lists the commands that need none"
    )]
    NoDisplay,
    #[error(transparent)]
    Session(#[from] session::Error),
}

/// Opens the window on the current game of a database, and returns when it is closed.
/// A `seed` makes the computer's play repeatable.
pub fn run(db_path: &Path, seed: Option<u64>) -> Result<(), Error> {
    // The display comes first, so that no database is created for a window that cannot open.
    open_display()?;
    let settings = settings_file::load::<Preferences>();
    settings.0.theme.apply();
    if let Some(opened) = upgrade::open(db_path)? {
        app::App::new(opened, settings, db_path, seed).run();
    }
    Ok(())
}

/// If the display is named but does not answer, FLTK says so itself and ends the program.
fn open_display() -> Result<(), Error> {
    let uses_x11 = cfg!(all(unix, not(target_os = "macos")));
    if uses_x11 && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err(Error::NoDisplay);
    }
    fltk::app::App::default();
    // Asking about the screens connects to them.
    fltk::app::screen_count();
    Ok(())
}
