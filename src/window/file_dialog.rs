//! Asking for a file's name, with a dialog that opens no file.
//!
//! A program that closes any handle to a file loses all its POSIX locks on that file. The desktop's
//! dialog reads the files that it lists, and a preview the one selected, so either would take
//! SQLite's locks off the database and let another program delete its write-ahead log.

use std::path::PathBuf;

use fltk::app;
use fltk::dialog::{self, FileChooser, FileChooserType};
use fltk::prelude::WidgetExt;

use super::widgets;

/// `filter` is written as "Game files (*.toml)".
pub fn ask_what_to_open(title: &str, filter: &str) -> Option<PathBuf> {
    ask(FileChooser::new(".", filter, FileChooserType::Single, title)).pop()
}

/// As [`ask_what_to_open`], for any number of files.
pub fn ask_which_to_open(title: &str, filter: &str) -> Vec<PathBuf> {
    ask(FileChooser::new(".", filter, FileChooserType::Multi, title))
}

/// Suggests `name`, and asks again before giving a file that exists.
pub fn ask_where_to_save(title: &str, filter: &str, name: &str) -> Option<PathBuf> {
    let mut chooser = FileChooser::new(".", filter, FileChooserType::Create, title);
    chooser.set_ok_label("Save");
    chooser.set_value(name);
    ask(chooser).pop().filter(|path| {
        let name = widgets::literal(&path.file_name().unwrap_or_default().to_string_lossy());
        let question = format!("{name} exists already. Replace it?");
        !path.exists() || dialog::choice2_default(&question, "Cancel", "Replace", "") == Some(1)
    })
}

fn ask(mut chooser: FileChooser) -> Vec<PathBuf> {
    chooser.set_preview(false);
    chooser.preview_button().into_iter().for_each(|mut button| button.hide());
    chooser.set_size(640, 460);
    chooser.show();
    while chooser.shown() && app::wait() {}
    (1..=chooser.count()).filter_map(|file| chooser.value(file)).map(PathBuf::from).collect()
}
