//! Rule files and saved games in a folder of their own.

use std::fs;
use std::path::Path;

use image::{Rgb, RgbImage};

use crate::harness::Desk;

pub const NOUGHTS: &str = include_str!("files/noughts.zrf");
pub const HOPPERS: &str = include_str!("files/hoppers.zrf");

pub fn desk_with(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::empty();
    files.iter().for_each(|(name, text)| write(&desk.path(name), text));
    desk
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// A square bitmap whose left half is pure green.
pub fn write_bitmap(path: &Path, side: u32) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let colour = |x, _| if x < side / 2 { Rgb([0, 255, 0]) } else { Rgb([200, 0, 0]) };
    RgbImage::from_fn(side, side, colour).save(path).unwrap();
}

/// A game with one piece, on the board that these instructions make.
pub fn on_board(board: &str) -> String {
    format!(
        "(game (title \"Test\") (players A B) (turn-order A B) (board {board})
           (piece (name Stone) (drops (add))) (board-setup (A (Stone off 1))))"
    )
}
