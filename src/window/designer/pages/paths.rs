//! The small board on which the targets of a move or an aura are clicked.

use std::collections::BTreeSet;
use std::rc::Rc;

use fltk::draw::LineStyle;
use itertools::Itertools;

use crate::board::{Axis, Board, Cell, Compass, Geometry, Shape};
use crate::design::{Draft, Offset, Place, Symmetry, Targets};
use crate::variant::Ruling;
use crate::window::board::ground::Ground;
use crate::window::board::layout::{Labels, Layout};
use crate::window::board::ruling::RuledBoard;
use crate::window::designer::form::{Face, Outcome, Phase, Sheet};
use crate::window::designer::state::DesignerState;
use crate::window::geometry::Rect;
use crate::window::widgets::paint;
use crate::window::widgets::palette::{mix, on_board};

/// How many steps the board reaches from its middle, unless a target lies further, and at most.
const RADII: (i16, i16) = (4, 9);

/// A board with a piece in its middle.
struct Pad {
    board: Board,
    radius: i16,
}

impl Pad {
    fn new(shape: Shape, steps: &BTreeSet<Offset>) -> Pad {
        let distance = |&(x, y): &Offset| match shape {
            Shape::Squares => x.abs().max(y.abs()),
            Shape::Hexagons => x.abs().max((x.abs() + y.abs()) / 2),
        };
        // There is always a ring beyond the furthest target, so that longer leaps can be reached.
        let radius = steps.iter().map(|step| distance(step) + 1).max().unwrap_or(0);
        let radius = radius.clamp(RADII.0, RADII.1);
        let span = 2 * radius as usize + 1;
        let lift = |file: usize| if shape == Shape::Hexagons { file.abs_diff(span / 2) } else { 0 };
        let (height, geometry) = match shape {
            Shape::Squares => (span, Geometry::Squares),
            Shape::Hexagons => {
                let lifts = (0..span).map(|file| lift(file) as i16).collect();
                (2 * span, Geometry::Hexagons { lifts })
            }
        };
        let axes = [span, height].map(|size| Axis { size, wraps: false }).into();
        let files = (0..span).map(Board::file_label).collect();
        let has_cell = |file: usize, rank: usize| rank < span - lift(file);
        Pad { board: Board::new(files, span, axes, geometry, &[Compass::N], has_cell), radius }
    }

    fn offset(&self, cell: Cell) -> Offset {
        let rise = if self.board.shape() == Shape::Hexagons { 2 } else { 1 };
        let place = self.board.coordinates(cell);
        (place[0] - self.radius, place[1] - rise * self.radius)
    }

    fn layout(&self, area: Rect) -> Layout {
        Layout::new(&self.board, area, false, Labels::None)
    }

    /// A target is a full dot, and a square that it goes on to a small one.
    fn draw(&self, layout: &Layout, targets: &Targets, picture: &str) {
        let range = if targets.range == 0 { self.radius } else { targets.range.min(99) as i16 };
        let is_beyond = |offset: Offset| {
            let mut further = itertools::iproduct!(&targets.steps, 2..=range);
            further.any(|(&(x, y), times)| (x * times, y * times) == offset)
        };
        for cell in self.board.cells() {
            let (offset, stand) = (self.offset(cell), layout.stand(cell));
            let dot = |size: i32| Rect::around(stand.centre(), size, size);
            if offset == (0, 0) {
                paint::svg(picture, stand.inset(-1, -1));
            } else if targets.steps.contains(&offset) {
                paint::polygon(&layout.corners(cell, 2), on_board().accent);
                let tick = [(-4, 0), (-1, 3), (4, -3)].map(|(x, y)| stand.centre().moved(x, y));
                paint::line(&tick, 2, LineStyle::Solid, on_board().on_accent);
            } else if is_beyond(offset) {
                paint::rounded(dot(8), 4, on_board().accent);
            }
        }
    }
}

/// The board and the choice of symmetry. A click hands `act` the targets as they then are.
pub fn targets(
    sheet: &mut Sheet<'_>,
    piece: &str,
    targets: Targets,
    act: impl Fn(&mut DesignerState, &Targets) -> Outcome + 'static,
) {
    let (state, shape) = (sheet.state, sheet.draft.shape());
    let symmetry = state.symmetry.unwrap_or_else(|| Symmetry::of(&targets.steps, shape));
    let pad = Rc::new(Pad::new(shape, &targets.steps));
    let area = sheet.square();
    let layout = pad.layout(area);
    let named = |cell: Cell| {
        let (x, y) = pad.offset(cell);
        (format!("target:{x},{y};"), layout.stand(cell))
    };
    let cells =
        pad.board.cells().sorted_by_key(|&cell| pad.offset(cell) != (0, 0)).map(named).collect();
    let (drawn, shown, picture, colours) =
        (Rc::clone(&pad), targets.clone(), state.picture_of(piece), state.colours);
    let drawing = move |area: Rect| {
        let layout = drawn.layout(area);
        let pale = |cell| mix(colours.cell(drawn.board.shade(cell), true), on_board().card, 0.5);
        let cells = drawn.board.cells().map(|cell| (cell, pale(cell))).collect_vec();
        let board = RuledBoard { ruling: &Ruling::default(), board: &drawn.board, layout: &layout };
        Ground { colours, chequered: true }.draw(board, &cells);
        drawn.draw(&layout, &shown, &picture);
    };
    sheet.canvas("Targets", (area, cells), drawing, move |state, stroke| {
        let clicked = layout.cell_at(stroke.at.moved(area.x, area.y)).map(|cell| pad.offset(cell));
        match clicked.filter(|&offset| offset != (0, 0) && stroke.phase == Phase::Pressed) {
            Some(offset) => {
                let mut targets = targets.clone();
                targets.toggle(offset, symmetry, shape);
                act(state, &targets)?;
                state.view(|state| state.symmetry = Some(symmetry))
            }
            None => Ok(()),
        }
    });
    let choices = [
        ("All ways", Symmetry::AllWays),
        ("Mirror", Symmetry::LeftAndRight),
        ("Single", Symmetry::None),
    ];
    let chips = choices.map(|(title, each)| (Face::plain(title).on(each == symmetry), each));
    sheet
        .chips("#Symmetry", chips.into(), |state, &each| state.view(|it| it.symmetry = Some(each)));
}

/// A move in a few characters.
pub fn brief(draft: &Draft, path: &Place) -> String {
    if let Some(words) = draft.text(&path.key("name")).or(draft.text(&path.key("xbetza"))) {
        return words.chars().take(20).collect();
    }
    match (draft.targets(path), draft.move_type(path)) {
        (Some(targets), _) if targets.steps.is_empty() => "No squares yet",
        (_, Some(move_type)) => move_type.title(),
        (_, None) => draft.text(&path.key("act")).unwrap_or("Special"),
    }
    .to_owned()
}
