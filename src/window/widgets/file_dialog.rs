//! Asking for a file's name, with a dialog that opens no file.
//!
//! A program that closes any handle to a file loses all its POSIX locks on that file. The desktop's
//! dialog reads the files that it lists, and a preview the one selected, so either would take
//! SQLite's locks off the database and let another program delete its write-ahead log.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use fltk::app;
use fltk::dialog::{self, FileChooser, FileChooserType};
use fltk::enums::{Color, FrameType};
use fltk::prelude::WidgetExt;

use super::palette::palette;
use crate::window::geometry::Rect;
use crate::window::widgets;

/// The dialogs' widths and heights.
const CHOOSER: (i32, i32) = (640, 460);
const QUESTION: (i32, i32) = (420, 100);

/// What FLTK calls the menu of filters.
const SHOW_LABEL: &str = "Show:";

thread_local! {
    /// The folder of the file last chosen, where the next dialog opens.
    static FOLDER: RefCell<PathBuf> = RefCell::new(".".into());
}

/// `filter` is written as "Game files (*.toml)".
pub fn ask_what_to_open(title: &str, filter: &str) -> Option<PathBuf> {
    ask(&mut chooser(filter, FileChooserType::Single, title)).pop()
}

/// As [`ask_what_to_open`], for any number of files.
pub fn ask_which_to_open(title: &str, filter: &str) -> Vec<PathBuf> {
    ask(&mut chooser(filter, FileChooserType::Multi, title))
}

/// Suggests `name`, whose extension a new name gets if it has none, and asks again before giving a
/// file that exists.
pub fn ask_where_to_save(title: &str, filter: &str, name: &str) -> Option<PathBuf> {
    ask_how_to_save(title, &[filter], name).map(|(_, path)| path)
}

/// As [`ask_where_to_save`], with a choice among kinds of file, each written as a filter. Gives the
/// index of the kind too. A name that ends as the first kind does gets the ending of the one chosen.
pub fn ask_how_to_save(title: &str, kinds: &[&str], name: &str) -> Option<(usize, PathBuf)> {
    let (suggested, mut kind) = (Path::new(name).extension().unwrap_or_default(), 0);
    loop {
        FileChooser::set_show_label(if kinds.len() > 1 { "Format:" } else { SHOW_LABEL });
        let mut chooser = chooser(&kinds.join("\t"), FileChooserType::Create, title);
        FileChooser::set_show_label(SHOW_LABEL);
        chooser.set_filter_value(kind as i32);
        chooser.set_ok_label("Save");
        chooser.set_value(&FOLDER.with_borrow(|folder| folder.join(name)).to_string_lossy());
        let mut path = ask(&mut chooser).pop()?;
        // FLTK adds "All files" to the kinds.
        kind = usize::try_from(chooser.filter_value())
            .ok()
            .filter(|&it| it < kinds.len())
            .unwrap_or(0);
        let ending =
            kinds[kind].rsplit_once("*.").filter(|_| kind > 0).map(|it| it.1.trim_end_matches(')'));
        if path.extension().map_or(!path.exists(), |own| own == suggested) {
            path.set_extension(ending.map_or(suggested, OsStr::new));
        }
        if !path.exists() || may_replace(&path)? {
            return Some((kind, path));
        }
    }
}

/// None if the saving is given up. Enter chooses another name, so pressing it twice loses nothing.
fn may_replace(path: &Path) -> Option<bool> {
    let name = widgets::without_symbols(&path.file_name().unwrap_or_default().to_string_lossy());
    let question = format!("{name} exists already. Replace it?");
    let mut icon = dialog::message_icon();
    icon.set_frame(FrameType::NoBox);
    icon.set_label_color(palette().warning);
    dialog::message_title("Replace the file?");
    let Rect { x, y, .. } = in_the_middle(QUESTION);
    match with_plain_icons(|| {
        dialog::choice2(x, y, &question, "Cancel", "Another name", "Replace")
    })? {
        0 => None,
        button => Some(button == 2),
    }
}

/// FLTK would put a dialog under the pointer, wherever that has been left.
fn in_the_middle((w, h): (i32, i32)) -> Rect {
    let window = app::first_window().map(|window| widgets::area(&window));
    Rect::around(window.unwrap_or(Rect::new(0, 0, w, h)).centre(), w, h)
}

/// FLTK engraves the arrow on a dialog's default button in three greys, and fills its folders with a
/// fourth. Most of them would not show.
fn with_plain_icons<T>(wait: impl FnOnce() -> T) -> T {
    let set = |(entry, (red, green, blue))| app::set_color(entry, red, green, blue);
    let greys = [Color::Light3, Color::Gray0, Color::Dark3, Color::Light2];
    let greys = greys.map(|entry| (entry, entry.to_rgb()));
    greys.into_iter().for_each(|(entry, _)| set((entry, palette().muted.to_rgb())));
    let answer = wait();
    greys.into_iter().for_each(set);
    answer
}

fn chooser(filter: &str, kind: FileChooserType, title: &str) -> FileChooser {
    FOLDER.with_borrow(|folder| FileChooser::new(folder, filter, kind, title))
}

fn ask(chooser: &mut FileChooser) -> Vec<PathBuf> {
    let place = in_the_middle(CHOOSER);
    chooser.set_preview(false);
    chooser.preview_button().into_iter().for_each(|mut button| button.hide());
    chooser.set_size(place.w, place.h);
    chooser.show();
    chooser.set_position(place.x, place.y);
    with_plain_icons(|| while chooser.shown() && app::wait() {});
    let files = (1..=chooser.count()).filter_map(|file| chooser.value(file));
    let files: Vec<PathBuf> = files.map(PathBuf::from).collect();
    if let Some(folder) = files.first().and_then(|file| file.parent()).filter(|it| it.is_dir()) {
        FOLDER.set(folder.to_owned());
    }
    files
}
