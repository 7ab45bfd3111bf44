//! A board of squares, which with more than two axes is a set of small boards.

use itertools::Itertools;

use super::{LABEL_ROOM, Labels, Layout, MARGIN, Role, coordinates};
use crate::board::Board;
use crate::window::board::view::View;
use crate::window::geometry::Rect;

impl Layout {
    /// A flat board is a set of one small board.
    pub(super) fn place_squares(
        &mut self,
        board: &Board,
        area: Rect,
        flipped: bool,
        labels: Labels,
    ) {
        let set = BoardSet::best(board, area, labels);
        let (rows, size) = (set.rows(), set.cell_size(area));
        let whole = Rect::around(area.centre(), set.width(size), set.height(size));
        for (across, up) in (0..set.across).cartesian_product(0..set.up) {
            let (column, row) = (across % set.columns, across / set.columns * set.up + up);
            let (column, row) = (turned(column, set.columns, flipped), turned(row, rows, !flipped));
            let frame = Rect::new(
                whole.x + column * (set.files * size + set.margin_x) + set.margin_x / 2,
                whole.y + row * (set.ranks * size + set.margin_y) + set.margin_y / 2,
                set.files * size,
                set.ranks * size,
            );
            let first = (across * set.files, up * set.ranks);
            self.place_small_board(board, first, frame, size, flipped, labels);
        }
    }

    /// A flat board turned a quarter, so that its files run across the screen.
    pub(super) fn place_sideways(&mut self, board: &Board, area: Rect, view: View, labels: Labels) {
        let (files, ranks) = (board.files().len() as i32, board.ranks() as i32);
        let margin = if labels == Labels::None { 4 } else { 2 * MARGIN };
        let size = ((area.w - margin) / ranks).min((area.h - margin) / files).max(1);
        let frame = Rect::around(area.centre(), ranks * size, files * size);
        let is_anticlockwise = view.degrees() == 270;
        let x = |rank: usize| frame.x + turned(rank as i32, ranks, is_anticlockwise) * size;
        let y = |file: usize| frame.y + turned(file as i32, files, is_anticlockwise) * size;
        self.boxes.extend(board.cells().map(|cell| {
            let (file, rank) = board.place(cell);
            (cell, Rect::new(x(rank), y(file), size, size))
        }));
        if labels == Labels::None {
            return;
        }
        for rank in 0..board.ranks() {
            self.label(rank + 1, Rect::new(x(rank), frame.bottom() + 2, size, LABEL_ROOM - 2));
        }
        for (file, name) in board.files().iter().enumerate() {
            self.label(name, Rect::new(frame.x - LABEL_ROOM - 2, y(file), LABEL_ROOM, size));
        }
    }

    /// Places the cells from the file and rank `first` that fill `frame`.
    fn place_small_board(
        &mut self,
        board: &Board,
        first: (i32, i32),
        frame: Rect,
        size: i32,
        flipped: bool,
        labels: Labels,
    ) {
        let (files, ranks) = (frame.w / size, frame.h / size);
        let columns = (0..files)
            .map(|file| ((first.0 + file) as usize, frame.x + turned(file, files, flipped) * size));
        let rows = (0..ranks).map(|rank| {
            ((first.1 + rank) as usize, frame.y + turned(rank, ranks, !flipped) * size)
        });
        for ((file, x), (rank, y)) in columns.clone().cartesian_product(rows.clone()) {
            self.boxes.extend(board.at(file, rank).map(|cell| (cell, Rect::new(x, y, size, size))));
        }
        if labels == Labels::None {
            return;
        }
        let above = Rect::new(frame.x, frame.y - LABEL_ROOM - 1, frame.w, LABEL_ROOM);
        let shogi = labels == Labels::Shogi && board.axes().len() == 2;
        let has_cells = |file: usize| (0..board.ranks()).any(|rank| board.at(file, rank).is_some());
        for (file, x) in columns.filter(|&(file, _)| has_cells(file)) {
            self.label(
                &board.files()[file],
                Rect::new(x, frame.bottom() + 2, size, LABEL_ROOM - 2),
            );
            if shogi {
                self.label_as(
                    Role::Traditional,
                    board.files().len() - file,
                    Rect { x, w: size, ..above },
                );
            }
        }
        for (rank, y) in rows {
            // Two digits would touch the rim.
            let x = frame.x - MARGIN - if rank >= 9 { 2 } else { 0 };
            self.label(rank + 1, Rect::new(x, y, LABEL_ROOM, size));
            if let Some(letter) = ('a'..='z').nth(board.ranks() - 1 - rank).filter(|_| shogi) {
                self.label_as(
                    Role::Traditional,
                    letter,
                    Rect::new(frame.right() + 2, y, LABEL_ROOM, size),
                );
            }
        }
        if let Some(cell) = board.at(first.0 as usize, first.1 as usize)
            && board.axes().len() > 2
        {
            let (text, area) = (coordinates(board, cell, 2), above.inset(-LABEL_ROOM - 2, 0));
            self.label_as(Role::Title, text, area);
        }
    }
}

fn turned(index: i32, count: i32, reverse: bool) -> i32 {
    if reverse { count - 1 - index } else { index }
}

/// The small boards of a board's first two axes. The unfolded grid has `across` by `up` of them;
/// a long row of them is folded into `columns`.
#[derive(Clone, Copy)]
struct BoardSet {
    files: i32,
    ranks: i32,
    across: i32,
    up: i32,
    columns: i32,
    margin_x: i32,
    margin_y: i32,
}

impl BoardSet {
    /// The folding that gives the largest cells. One that leaves a gap must give half as much again.
    fn best(board: &Board, area: Rect, labels: Labels) -> BoardSet {
        let (all_files, all_ranks) = (board.files().len() as i32, board.ranks() as i32);
        let (files, ranks) = match board.axes() {
            [x, y, _, ..] => (x.size as i32, y.size as i32),
            _ => (all_files, all_ranks),
        };
        let (across, up) = (all_files / files, all_ranks / ranks);
        let (margin_x, margin_y) = match labels {
            Labels::None if across * up == 1 => (4, 4),
            Labels::None => (14, 14),
            _ => (2 * MARGIN, 2 * MARGIN),
        };
        let folded =
            |columns: i32| BoardSet { files, ranks, across, up, columns, margin_x, margin_y };
        let merit =
            |set: &BoardSet| set.cell_size(area) * if across % set.columns == 0 { 3 } else { 2 };
        (1..=across).map(folded).max_by_key(merit).unwrap_or(folded(1))
    }

    fn rows(self) -> i32 {
        (self.across + self.columns - 1) / self.columns * self.up
    }

    fn cell_size(self, area: Rect) -> i32 {
        let by_width = (area.w / self.columns - self.margin_x) / self.files;
        let by_height = (area.h / self.rows() - self.margin_y) / self.ranks;
        by_width.min(by_height).max(1)
    }

    fn width(self, cell_size: i32) -> i32 {
        self.columns * (self.files * cell_size + self.margin_x)
    }

    fn height(self, cell_size: i32) -> i32 {
        self.rows() * (self.ranks * cell_size + self.margin_y)
    }
}
