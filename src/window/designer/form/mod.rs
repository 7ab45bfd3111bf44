//! A panel whose controls are described afresh after every change.
//!
//! A page fills a [`Sheet`] from the design as it now is. The [`Form`] keeps the widget of each
//! control whose name it has seen before, so a field keeps its focus and its cursor.

mod canvas;
mod editor;
mod faces;
mod fields;
mod mounted;
mod sheet;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use fltk::enums::{Event, FrameType, Key};
use fltk::group::Group;
use fltk::prelude::{GroupExt, ValuatorExt, WidgetBase, WidgetExt};
use fltk::valuator::Scrollbar;
use fltk::{app, draw};

pub use self::faces::Face;
pub use self::fields::FieldValue;
use self::mounted::Mounted;
pub use self::sheet::Sheet;
use super::state::DesignerState;
use crate::design::Refusal;
use crate::window::geometry::{Point, Rect};
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self, paint};

/// The room at the right of a form that may scroll.
const SCROLLBAR: i32 = 12;
const WHEEL_STEP: f64 = 48.0;

/// What a person has done to a control.
#[derive(Clone, Debug)]
pub enum Touch {
    Click,
    Typed(String),
    Chose(usize),
    /// The mouse on a canvas, from its top left corner.
    Stroke(Stroke),
}

#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub at: Point,
    pub phase: Phase,
    pub is_right_button: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Pressed,
    Dragged,
    Released,
}

pub type Outcome = Result<(), Refusal>;
pub type Handler = Rc<dyn Fn(&mut DesignerState, Touch) -> Outcome>;
pub type Drawing = Rc<dyn Fn(Rect)>;

/// Tells the window's loop that the control of this name was touched, or with none that the form
/// may have to scroll.
pub type Report = Rc<dyn Fn(Option<(String, Touch)>)>;

pub struct Control {
    /// Its kind and its label: `field:Title`.
    pub name: String,
    pub area: Rect,
    pub look: Look,
    /// None while it is disabled.
    pub handler: Option<Handler>,
    pub tip: String,
}

pub enum Look {
    Button(Face),
    Field {
        text: String,
        hint: String,
        style: FieldStyle,
        is_faulty: bool,
    },
    /// If it has a line, that is selected.
    Editor {
        text: String,
        line: Option<usize>,
    },
    Choice {
        items: Vec<String>,
        chosen: Option<usize>,
        title: String,
    },
    /// Its cells are placed from its top left corner, and the cursor begins on the first.
    Canvas {
        drawing: Drawing,
        cells: Vec<Rect>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldStyle {
    Line,
    Paragraph,
    /// Its text is chosen whole by a click.
    Number,
    /// Enter counts as a click.
    Search,
}

pub struct Form {
    pub group: Group,
    scrollbar: Scrollbar,
    report: Report,
    mounted: Vec<Mounted>,
    handlers: HashMap<String, Handler>,
    drawings: Rc<RefCell<Vec<(Rect, Drawing)>>>,
    /// What is on show and where, for tests and scripts.
    places: Vec<(String, Rect)>,
    /// The control that had the keyboard when the form was last shown.
    focused: Option<String>,
}

impl Form {
    pub fn new(report: &Report) -> Form {
        let mut group = Group::default();
        let mut scrollbar = Scrollbar::default();
        group.end();
        group.make_resizable(false);
        group.set_frame(FrameType::NoBox);
        widgets::slim(scrollbar.clone());
        scrollbar.set_callback({
            let report = Rc::clone(report);
            move |_| report(None)
        });
        scrollbar.set_step(WHEEL_STEP / 2.0, 1);
        let drawings = Rc::<RefCell<Vec<(Rect, Drawing)>>>::default();
        group.super_draw(false);
        group.draw({
            let drawings = Rc::clone(&drawings);
            move |group| draw_form(group, &drawings.borrow())
        });
        group.super_handle_first(false);
        group.handle({
            let (mut scrollbar, report) = (scrollbar.clone(), Rc::clone(report));
            move |group, event| {
                if event == Event::KeyDown {
                    // The key may take the focus to a control that is out of view.
                    report(None);
                }
                let page = f64::from(group.h()) - WHEEL_STEP;
                let distance = match (event, app::event_key()) {
                    (Event::MouseWheel, _) if app::event_inside_widget(group) => {
                        WHEEL_STEP * f64::from(app::event_dy_value())
                    }
                    (Event::KeyDown, Key::PageUp) if scrollbar.visible() => -page,
                    (Event::KeyDown, Key::PageDown) if scrollbar.visible() => page,
                    _ => return false,
                };
                if scrollbar.visible() {
                    let moved = scrollbar.value() + distance;
                    scrollbar.set_value(scrollbar.clamp(moved));
                    scrollbar.do_callback();
                }
                true
            }
        });
        let (mounted, handlers, places, focused) = Default::default();
        let report = Rc::clone(report);
        Form { group, scrollbar, report, mounted, handlers, drawings, places, focused }
    }

    /// Fills an area with a page. One that is taller than the area scrolls.
    pub fn show(&mut self, area: Rect, state: &DesignerState, page: impl Fn(&mut Sheet<'_>)) {
        let filled = |width: i32| {
            let mut sheet = Sheet::new(state, width, area.h);
            page(&mut sheet);
            sheet.finish()
        };
        let mut content = filled(area.w);
        if content.height > area.h {
            content = filled(area.w - SCROLLBAR - 4);
        }
        widgets::place(&mut self.group, area);
        self.follow_focus(&content.controls, area.h);
        let top = area.y - self.fit_scrollbar(area, content.height);
        let placed = |part: Rect| part.moved(area.x, top);
        let drawings = content.drawings.into_iter().map(|(part, drawing)| (placed(part), drawing));
        self.drawings.replace(drawings.collect());
        let controls = content.controls.iter().map(|control| (control.name.clone(), control.area));
        let places = controls.chain(content.marks).map(|(name, part)| (name, placed(part)));
        self.places = places.filter(|(_, part)| area.contains(part.centre())).collect();
        let controls = content.controls.into_iter();
        self.mount(controls.map(|it| Control { area: placed(it.area), ..it }).collect(), state);
        self.group.redraw();
    }

    /// Scrolls to a control that has just been given the keyboard.
    fn follow_focus(&mut self, controls: &[Control], height: i32) {
        let focused = self.mounted.iter().find(|it| it.holds_focus()).map(|it| it.name.clone());
        let control = controls.iter().find(|it| Some(&it.name) == focused.as_ref());
        if let Some(Control { area, .. }) = control.filter(|_| focused != self.focused) {
            let top = (self.scrollbar.value() as i32).max(area.bottom() - height).min(area.y);
            self.scrollbar.set_value(top.into());
        }
        self.focused = focused;
    }

    /// Gives how far the page is scrolled.
    fn fit_scrollbar(&mut self, area: Rect, height: i32) -> i32 {
        let hidden = (height - area.h).max(0);
        widgets::place(&mut self.scrollbar, area.split_left(area.w - SCROLLBAR).1);
        widgets::set_visible(&mut self.scrollbar, hidden > 0);
        self.scrollbar.set_bounds(0.0, hidden.into());
        self.scrollbar.set_slider_size(area.h as f32 / height.max(1) as f32);
        let scrolled = (self.scrollbar.value() as i32).clamp(0, hidden);
        self.scrollbar.set_value(scrolled.into());
        scrolled
    }

    pub fn scroll_to_top(&mut self) {
        self.scrollbar.set_value(0.0);
    }

    fn mount(&mut self, controls: Vec<Control>, state: &DesignerState) {
        let focused = self.mounted.iter().position(Mounted::holds_focus);
        let mut old: HashMap<String, Mounted> =
            self.mounted.drain(..).map(|mounted| (mounted.name.clone(), mounted)).collect();
        self.handlers.clear();
        for (order, control) in controls.into_iter().enumerate() {
            let kept = old.remove(&control.name);
            let mut mounted = kept.unwrap_or_else(|| Mounted::new(&control, &self.report));
            // The order of the children is that of the Tab key.
            self.group.insert(&mounted.widget(), order as i32);
            self.handlers.extend(control.handler.clone().map(|it| (control.name.clone(), it)));
            let is_typed_in = state.touched.as_ref() == Some(&control.name);
            mounted.show(control, is_typed_in);
            self.mounted.push(mounted);
        }
        // The keyboard stays about where it was when its control goes, or is disabled.
        if let Some(order) = focused.filter(|_| !self.mounted.iter().any(Mounted::holds_focus)) {
            let widgets = self.mounted.iter().map(Mounted::widget).enumerate();
            let usable = widgets.filter(|(_, widget)| widget.active());
            if let Some((_, nearest)) = usable.min_by_key(|(place, _)| place.abs_diff(order)) {
                app::set_focus(&nearest);
            }
        }
        for gone in old.into_values() {
            self.group.remove(&gone.widget());
            app::delete_widget(gone.widget());
        }
    }

    pub fn handler(&self, name: &str) -> Option<Handler> {
        self.handlers.get(name).cloned()
    }

    /// Gives a control the keyboard, or with `@subject` the first that sets that subject. A field
    /// has all its text chosen.
    pub fn focus(&mut self, name: &str) {
        let is_it = |own: &str| match name.starts_with('@') {
            true => own.contains(name) && !own.starts_with("remove:"),
            false => own == name,
        };
        self.mounted.iter_mut().find(|it| is_it(&it.name)).into_iter().for_each(Mounted::focus);
    }

    pub fn places(&self) -> impl Iterator<Item = (String, Rect)> {
        self.places.iter().cloned()
    }
}

fn draw_form(group: &Group, drawings: &[(Rect, Drawing)]) {
    let area = widgets::area(group);
    draw::push_clip(area.x, area.y, area.w, area.h);
    paint::fill(area, palette().paper);
    for (part, drawing) in drawings.iter().filter(|(part, _)| part.overlaps(area)) {
        drawing(*part);
    }
    widgets::draw_children(group);
    draw::pop_clip();
}
