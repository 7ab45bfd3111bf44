//! Points and rectangles, in FLTK's units: pixels before the screen's scale.

/// A place in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// An upright rectangle, given by its top left corner and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    pub const fn moved(self, dx: i32, dy: i32) -> Point {
        Point::new(self.x + dx, self.y + dy)
    }

    /// Finds points from this one by how far they lie along a line's direction, and to its left.
    pub fn axes(self, [from, to]: [Point; 2]) -> impl Fn(f32, f32) -> Point {
        let (dx, dy) = ((to.x - from.x) as f32, (to.y - from.y) as f32);
        let length = dx.hypot(dy).max(1.0);
        move |along, left| {
            let (x, y) = ((along * dx + left * dy) / length, (along * dy - left * dx) / length);
            self.moved(x.round() as i32, y.round() as i32)
        }
    }
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Rect {
        Rect { x, y, w, h }
    }

    pub const fn around(centre: Point, w: i32, h: i32) -> Rect {
        Rect::new(centre.x - w / 2, centre.y - h / 2, w, h)
    }

    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub const fn centre(self) -> Point {
        Point::new(self.x + self.w / 2, self.y + self.h / 2)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> Vec<Point> {
        let Rect { x, y, w, h } = self;
        [(0, 0), (w, 0), (w, h), (0, h)].map(|(dx, dy)| Point::new(x + dx, y + dy)).to_vec()
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Smaller by `dx` at left and right and by `dy` at top and bottom; larger if they are negative.
    pub const fn inset(self, dx: i32, dy: i32) -> Rect {
        Rect::new(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)
    }

    /// The top `height` of the rectangle, and the rest.
    pub const fn split_top(self, height: i32) -> (Rect, Rect) {
        (Rect { h: height, ..self }, Rect { y: self.y + height, h: self.h - height, ..self })
    }

    /// The left `width` of the rectangle, and the rest.
    pub const fn split_left(self, width: i32) -> (Rect, Rect) {
        (Rect { w: width, ..self }, Rect { x: self.x + width, w: self.w - width, ..self })
    }

    /// Moved as little as will bring it inside `bounds`.
    pub fn kept_within(self, bounds: Rect) -> Rect {
        let x = self.x.min(bounds.right() - self.w).max(bounds.x);
        let y = self.y.min(bounds.bottom() - self.h).max(bounds.y);
        Rect { x, y, ..self }
    }

    /// The part of it that is inside `bounds`.
    pub fn within(self, bounds: Rect) -> Rect {
        let (x, y) = (self.x.max(bounds.x), self.y.max(bounds.y));
        let (right, bottom) =
            (self.right().min(bounds.right()), self.bottom().min(bounds.bottom()));
        Rect::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    /// Of some placed things, the nearest in the direction `(dx, dy)`. One in line is preferred.
    pub fn nearest<T>(
        self,
        (dx, dy): (i32, i32),
        things: impl Iterator<Item = (T, Rect)>,
    ) -> Option<T> {
        let distance = |(thing, area): (T, Rect)| {
            let (x, y) = (area.centre().x - self.centre().x, area.centre().y - self.centre().y);
            let (ahead, aside) = (x * dx + y * dy, (x * dy - y * dx).abs());
            (ahead > 0).then_some((ahead + 4 * aside, thing))
        };
        things.filter_map(distance).min_by_key(|&(far, _)| far).map(|(_, thing)| thing)
    }

    pub fn overlaps(self, other: Rect) -> bool {
        let both = self.union(other);
        both.w < self.w + other.w && both.h < self.h + other.h
    }

    pub const fn moved(self, dx: i32, dy: i32) -> Rect {
        Rect::new(self.x + dx, self.y + dy, self.w, self.h)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Rect::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }
}
