//! The window: it shows the tables and forwards clicks, and decides no rule.
//!
//! Widgets only post [`input`]. One loop in [`app`] acts on it, asks a thread to change the database,
//! and redraws from the snapshot that comes back. docs/architecture.md has the order of the modules.

mod app;
mod archive;
mod board;
mod designer;
mod geometry;
mod input;
mod panes;
mod picker;
mod practice;
mod settings;
mod training;
mod tree;
mod widgets;

use std::path::Path;

pub use self::board::sound::speak;
use crate::session;
use crate::window::settings::Preferences;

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
    let settings = settings::file::load::<Preferences>();
    settings.0.theme.apply();
    if let Some(opened) = app::upgrade::open(db_path)? {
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
