//! A board that is drawn as its author drew it.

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
