//! A board and pieces that are drawn as their author drew them.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, ImageReader};

use crate::board::{Cell, Side};
use crate::tables::{KindId, Piece};

/// How a rule file lays out its board, and the pictures that it brings.
#[derive(Clone, Debug)]
pub struct Scenery {
    /// Where each cell is, those drawn first coming first. Empty if ranks and files say it all.
    pub places: Vec<(Cell, Rectangle)>,
    /// Cells that are linked both ways, to be joined by lines where the board has no picture.
    pub lines: Vec<(Cell, Cell)>,
    pub board: Option<Bitmap>,
    pub pieces: HashMap<(Side, KindId), Bitmap>,
    /// Whether the board may be seen from the far side.
    pub may_flip: bool,
}

impl Scenery {
    pub fn bitmap(&self, piece: Piece) -> Option<&Bitmap> {
        self.pieces.get(&(piece.side, piece.kind))
    }
}

/// A part of a board's picture, in its pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Rectangle {
    pub fn centre(self) -> (i32, i32) {
        (self.left + self.width / 2, self.top + self.height / 2)
    }
}

/// A picture that keeps its own size and margins, as a PNG file.
#[derive(Clone)]
pub struct Bitmap {
    pub file: Arc<Vec<u8>>,
    pub width: i32,
    pub height: i32,
    /// A number that tells it from other pictures while the program runs.
    pub hash: u64,
}

impl Bitmap {
    /// The most pixels either way.
    pub const MAX_SIDE: u32 = 4096;

    /// Reads no more than the header.
    pub fn from_png(file: Vec<u8>) -> Option<Bitmap> {
        let reader = ImageReader::with_format(Cursor::new(&file), ImageFormat::Png);
        let (width, height) = reader.into_dimensions().ok()?;
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&file);
        let bitmap = Bitmap { file: file.into(), width: width as i32, height: height as i32, hash };
        (width.max(height) <= Bitmap::MAX_SIDE).then_some(bitmap)
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} by {} pixels", self.width, self.height)
    }
}
