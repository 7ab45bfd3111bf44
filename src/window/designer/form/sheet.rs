//! Laying out a page from the top down, with each fault under the row that it is about.

use std::rc::Rc;

use fltk::draw;
use fltk::enums::Align;

use super::{Control, Drawing, Face, Handler, Look, Outcome, Stroke, Touch};
use crate::design::{Draft, Place, PlacedFault};
use crate::window::designer::state::DesignerState;
use crate::window::geometry::Rect;
use crate::window::widgets::paint::Pen;
use crate::window::widgets::palette::palette;
use crate::window::widgets::{GAP, TEXT_SIZE};

/// The height of a row of controls.
pub const ROW: i32 = 28;
const ROW_GAP: i32 = 5;
const COLUMN_GAP: i32 = 24;
/// The least width of a column that shares the room, unless its page asks for more.
const LEAST_COLUMN: i32 = 200;
const LARGEST_DIAGRAM: i32 = 300;
const USUAL_LABEL_WIDTH: i32 = 104;

/// A width, and what fills it.
type Column<'f, 'a> = (i32, &'f dyn Fn(&mut Sheet<'a>));

/// A page that has been laid out, from its own top left corner.
#[derive(Default)]
pub struct Content {
    pub controls: Vec<Control>,
    pub drawings: Vec<(Rect, Drawing)>,
    /// Named places that are no controls: squares and faults.
    pub marks: Vec<(String, Rect)>,
    pub height: i32,
}

pub struct Sheet<'a> {
    pub state: &'a DesignerState,
    pub draft: &'a Draft,
    pub label_width: i32,
    content: Content,
    /// What is left of the column, down to the foot of the form.
    free: Rect,
    /// Faults that will be written under the row in hand.
    pending: Vec<String>,
    /// Each fault is written once, under the first row that asks for it.
    claimed: Vec<&'a PlacedFault>,
    /// What follows the names of the controls in hand, and their tooltip.
    subject: (String, String),
}

impl<'a> Sheet<'a> {
    pub const ROW: i32 = ROW;

    pub(super) fn new(state: &'a DesignerState, width: i32, height: i32) -> Sheet<'a> {
        Sheet {
            state,
            draft: state.design.draft(),
            label_width: USUAL_LABEL_WIDTH,
            content: Content::default(),
            free: Rect::new(0, 0, width, height),
            pending: Vec::new(),
            claimed: Vec::new(),
            subject: Default::default(),
        }
    }

    pub(super) fn finish(mut self) -> Content {
        self.write_faults();
        Content { height: self.free.y - ROW_GAP, ..self.content }
    }

    /// The rest of the column that is in view without scrolling.
    pub fn room(&mut self) -> Rect {
        self.write_faults();
        self.free
    }

    pub fn row(&mut self, height: i32) -> Rect {
        let row = self.room().split_top(height).0;
        self.free = self.free.split_top(height + ROW_GAP).1;
        row
    }

    /// The place of a diagram, which is as wide as its column unless that is very wide.
    pub fn square(&mut self) -> Rect {
        let size = self.free.w.min(LARGEST_DIAGRAM);
        Rect { w: size, ..self.row(size) }
    }

    pub fn space(&mut self) {
        self.row(GAP - 2);
    }

    /// Fills columns side by side. Those of width 0 share what the others leave.
    pub fn columns<const N: usize>(&mut self, columns: [Column<'_, 'a>; N]) {
        self.columns_of(LEAST_COLUMN, columns);
    }

    /// The columns that would leave a sharing one less than `least` go below the others.
    pub fn columns_of<const N: usize>(&mut self, least: i32, columns: [Column<'_, 'a>; N]) {
        let (mut rest, room) = (&columns[..], self.room().w + COLUMN_GAP);
        let needed = |&(width, _): &Column| COLUMN_GAP + if width == 0 { least } else { width };
        while !rest.is_empty() {
            let fits = |&count: &usize| rest[..count].iter().map(needed).sum::<i32>() <= room;
            let abreast;
            (abreast, rest) = rest.split_at((1..=rest.len()).rfind(fits).unwrap_or(1));
            self.side_by_side(abreast);
        }
    }

    fn side_by_side(&mut self, columns: &[Column<'_, 'a>]) {
        let (whole, label_width) = (self.room(), self.label_width);
        let fixed: i32 = columns.iter().map(|(width, _)| width + COLUMN_GAP).sum();
        let sharing = columns.iter().filter(|(width, _)| *width == 0).count().max(1) as i32;
        let (mut x, mut bottom) = (whole.x, whole.y);
        for &(width, fill) in columns {
            let w = if width == 0 { (whole.w + COLUMN_GAP - fixed) / sharing } else { width };
            (self.free, self.label_width) = (Rect { x, w, ..whole }, label_width);
            fill(self);
            (x, bottom) = (x + w + COLUMN_GAP, bottom.max(self.room().y));
        }
        (self.free, self.label_width) = (whole.split_top(bottom - whole.y).1, label_width);
    }

    /// Fills some rows between margins.
    pub fn between(&mut self, left: i32, right: i32, fill: impl FnOnce(&mut Sheet<'a>)) {
        let Rect { x, w, .. } = self.room();
        self.free = Rect { x: x + left, w: w - left - right, ..self.free };
        fill(self);
        self.free = Rect { x, w, ..self.room() };
    }

    /// Adds controls whose names end in `@subject`, which tells them from others of the same label.
    /// With no tooltip of their own they have that of the subject round them.
    pub fn about(&mut self, subject: &str, tip: &str, fill: impl FnOnce(&mut Sheet<'a>)) {
        let tip = if tip.is_empty() { self.subject.1.clone() } else { tip.to_owned() };
        let outer = std::mem::replace(&mut self.subject, (format!(" @{subject}"), tip));
        fill(self);
        self.subject = outer;
    }

    /// Whether the control that is about to be added under this name was the last to be touched.
    pub fn is_touched(&self, name: &str) -> bool {
        self.state.touched == Some(format!("{name}{}", self.subject.0))
    }

    pub fn draw(&mut self, area: Rect, drawing: impl Fn(Rect) + 'static) {
        self.content.drawings.push((area, Rc::new(drawing)));
    }

    pub fn mark(&mut self, name: String, area: Rect) {
        self.content.marks.push((name, area));
    }

    /// One line of text.
    pub fn write(&mut self, text: &str, pen: Pen, area: Rect) {
        let text = text.to_owned();
        self.draw(area, move |area| pen.shrunk_for(&text, area.w).write(&text, area, Align::Left));
    }

    pub fn heading(&mut self, text: &str) {
        let row = self.row(22);
        self.write(text, Pen::bold(TEXT_SIZE), row);
    }

    /// A few quiet words of help.
    pub fn note(&mut self, text: &str) {
        self.paragraph(text, Pen::muted(TEXT_SIZE - 1));
    }

    fn paragraph(&mut self, text: &str, pen: Pen) -> Rect {
        let text: String = text.chars().take(600).collect();
        draw::set_font(pen.font, pen.size);
        let row = self.row(draw::wrap_measure(&text, self.free.w, false).1 + 2);
        self.draw(row, move |area| pen.write_wrapped(&text, area, Align::TopLeft));
        row
    }

    /// Begins a row with a label, and gives the rest of it.
    pub fn labelled(&mut self, label: &str) -> Rect {
        let width = if label.is_empty() { 0 } else { self.label_width };
        let (words, rest) = self.row(ROW).split_left(width);
        self.write(label, Pen::plain(TEXT_SIZE), Rect { w: words.w - 4, ..words });
        rest
    }

    /// Has the faults of a place, and of all that it holds, written under the row in hand.
    pub fn faults(&mut self, place: &Place) -> bool {
        self.faults_where(|fault| fault.place.is_within(place))
    }

    pub fn faults_where(&mut self, is_here: impl Fn(&PlacedFault) -> bool) -> bool {
        let here: Vec<_> = self.state.faults().filter(|fault| is_here(fault)).collect();
        for fault in &here {
            if !self.claimed.contains(fault) {
                self.claimed.push(fault);
                self.pending.push(fault.message.clone());
            }
        }
        !here.is_empty()
    }

    fn write_faults(&mut self) {
        for message in std::mem::take(&mut self.pending) {
            let row =
                self.paragraph(&message, Pen::plain(TEXT_SIZE - 1).coloured(palette().danger));
            self.mark(format!("fault:{message}"), row);
        }
    }

    /// Adds a control. If what was last done to it was refused, the reason is written under it.
    pub(super) fn add(
        &mut self,
        name: String,
        area: Rect,
        mut look: Look,
        handler: Handler,
    ) -> &mut Control {
        let name = name + &self.subject.0;
        let is_taken = |name: &String| self.content.controls.iter().any(|it| it.name == *name);
        let numbered = (2..).map(|number: usize| format!("{name} {number}"));
        let name = [name.clone()].into_iter().chain(numbered).find(|name| !is_taken(name));
        let name = name.unwrap_or_default();
        if let Some(refusal) = self.state.refusal_of(&name) {
            self.pending.push(refusal.to_owned());
            if let Look::Field { is_faulty, .. } = &mut look {
                *is_faulty = true;
            }
        }
        let control =
            Control { name, area, look, handler: Some(handler), tip: self.subject.1.clone() };
        let place = self.content.controls.len();
        self.content.controls.push(control);
        &mut self.content.controls[place]
    }

    /// A button that is named by its label.
    pub fn button(
        &mut self,
        area: Rect,
        face: Face,
        act: impl Fn(&mut DesignerState) -> Outcome + 'static,
    ) -> &mut Control {
        self.named_button(format!("button:{}", face.label), area, face, act)
    }

    pub fn named_button(
        &mut self,
        name: String,
        area: Rect,
        face: Face,
        act: impl Fn(&mut DesignerState) -> Outcome + 'static,
    ) -> &mut Control {
        self.add(name, area, Look::Button(face), Rc::new(move |state, _| act(state)))
    }

    /// A drop-down list. While nothing is chosen it shows its label.
    pub fn choice(
        &mut self,
        label: &str,
        area: Rect,
        (items, chosen): (Vec<String>, Option<usize>),
        act: impl Fn(&mut DesignerState, usize) -> Outcome + 'static,
    ) -> &mut Control {
        let count = items.len();
        let handler = move |state: &mut DesignerState, touch: Touch| match touch {
            Touch::Chose(index) if index < count => act(state, index),
            _ => Ok(()),
        };
        let look = Look::Choice { items, chosen, title: label.to_owned() };
        self.add(format!("choice:{label}"), area, look, Rc::new(handler))
    }

    /// A board whose cells have these names and places. The keyboard begins on the first.
    pub fn canvas(
        &mut self,
        name: &str,
        (area, cells): (Rect, Vec<(String, Rect)>),
        drawing: impl Fn(Rect) + 'static,
        act: impl Fn(&mut DesignerState, Stroke) -> Outcome + 'static,
    ) {
        let handler = move |state: &mut DesignerState, touch: Touch| match touch {
            Touch::Stroke(stroke) => act(state, stroke),
            _ => Ok(()),
        };
        let within = |&(_, cell): &(String, Rect)| cell.moved(-area.x, -area.y);
        let look =
            Look::Canvas { drawing: Rc::new(drawing), cells: cells.iter().map(within).collect() };
        self.content.marks.extend(cells);
        self.add(format!("canvas:{name}"), area, look, Rc::new(handler));
    }

    /// The places of things of these widths, side by side after a label, on as many rows as they need.
    pub fn flow(
        &mut self,
        label: &str,
        height: i32,
        widths: impl Iterator<Item = i32>,
    ) -> Vec<Rect> {
        let first = Rect { h: height, ..self.labelled(label) };
        self.free = self.free.split_top(height - ROW).1;
        let mut rest = first;
        let mut place = |width: i32| {
            if width > rest.w && rest.w < first.w {
                rest = Rect { y: self.row(height).y, ..first };
            }
            let area = Rect { w: width.min(rest.w), ..rest };
            rest = rest.split_left(area.w + ROW_GAP).1;
            area
        };
        widths.map(&mut place).collect()
    }
}

impl Control {
    pub fn enabled(&mut self, is_enabled: bool) -> &mut Control {
        self.handler.take_if(|_| !is_enabled);
        self
    }

    /// What Enter does in a field for searching.
    pub fn on_enter(&mut self, act: impl Fn(&mut DesignerState) -> Outcome + 'static) {
        let Some(typed) = self.handler.take() else { return };
        self.handler = Some(Rc::new(move |state, touch| match touch {
            Touch::Click => act(state),
            touch => typed(state, touch),
        }));
    }

    pub fn tip(&mut self, tip: &str) -> &mut Control {
        tip.clone_into(&mut self.tip);
        self
    }
}
