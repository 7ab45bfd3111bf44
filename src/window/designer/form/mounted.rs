//! The widget that stands for a control.

use std::cell::RefCell;
use std::rc::Rc;

use fltk::app;
use fltk::button::Button;
use fltk::enums::{Align, CallbackTrigger, Event, Key};
use fltk::frame::Frame;
use fltk::input::{Input, InputType};
use fltk::menu::Choice;
use fltk::prelude::{ButtonExt, InputExt, MenuExt, WidgetBase, WidgetExt};
use fltk::widget::Widget;

use super::canvas::canvas;
use super::editor::Editor;
use super::faces::State;
use super::{Control, FieldStyle, Look, Report, Touch};
use crate::window::widgets::paint::Pen;
use crate::window::widgets::palette::palette;
use crate::window::widgets::{self, TEXT_SIZE, focus};

/// The most bytes that a field takes.
const LONGEST_TEXT: i32 = 20_000;

enum Part {
    Button(Button),
    Field(Input),
    Choice(Choice),
    Canvas(Frame),
    Editor(Editor),
}

pub struct Mounted {
    pub name: String,
    part: Part,
    /// What it last showed, which its own drawing reads.
    look: Rc<RefCell<Option<Look>>>,
    /// Whether a field holds what was typed, rather than what the design made of that.
    has_typing: bool,
    tip: String,
}

impl Mounted {
    pub fn new(control: &Control, report: &Report) -> Mounted {
        let look = Rc::<RefCell<Option<Look>>>::default();
        let (name, report) = (control.name.clone(), Rc::clone(report));
        let tell = move |touch: Touch| report(Some((name.clone(), touch)));
        let part = match control.look {
            Look::Button(_) => Part::Button(button(Rc::clone(&look), tell)),
            Look::Field { style, .. } => Part::Field(field(style, Rc::clone(&look), tell)),
            Look::Canvas { .. } => Part::Canvas(canvas(Rc::clone(&look), tell)),
            Look::Editor { .. } => Part::Editor(Editor::new(tell)),
            Look::Choice { .. } => {
                let mut choice = widgets::choice([""; 0]);
                choice.set_callback(move |it| tell(Touch::Chose(it.value().max(0) as usize)));
                Part::Choice(choice)
            }
        };
        Mounted { name: control.name.clone(), part, look, has_typing: false, tip: String::new() }
    }

    pub fn widget(&self) -> Widget {
        match &self.part {
            Part::Button(button) => button.as_base_widget(),
            Part::Field(field) => field.as_base_widget(),
            Part::Choice(choice) => choice.as_base_widget(),
            Part::Canvas(canvas) => canvas.as_base_widget(),
            Part::Editor(editor) => editor.widget.as_base_widget(),
        }
    }

    pub fn show(&mut self, control: Control, is_typed_in: bool) {
        let (mut widget, old) = (self.widget(), self.look.take());
        widgets::place(&mut widget, control.area);
        widgets::set_enabled(&mut widget, control.handler.is_some());
        let mut tip = widgets::without_symbols(&control.tip);
        match (&mut self.part, &control.look) {
            (Part::Field(field), Look::Field { text, is_faulty, .. }) => {
                let is_known = matches!(&old, Some(Look::Field { text: was, .. }) if was == text);
                if !is_typed_in && (self.has_typing || !is_known) && field.value() != *text {
                    field.set_value(text);
                    field.set_position(0).ok();
                }
                self.has_typing = is_typed_in;
                field.set_color(if *is_faulty { palette().fault } else { palette().card });
            }
            (Part::Editor(editor), Look::Editor { text, line }) => {
                let is_known = matches!(&old, Some(Look::Editor { text: was, .. }) if was == text);
                if !is_typed_in && !is_known {
                    editor.set_text(text);
                }
                line.iter().for_each(|&line| editor.select_line(line));
            }
            (Part::Choice(choice), Look::Choice { items, chosen, title }) => {
                if !matches!(&old, Some(Look::Choice { items: were, .. }) if were == items) {
                    widgets::set_items(choice, items);
                }
                choice.set_value(chosen.map_or(-1, |chosen| chosen as i32));
                tip = widgets::without_symbols(title);
            }
            _ => {}
        }
        if tip != self.tip {
            widget.set_tooltip(&tip);
            self.tip = tip;
        }
        self.look.replace(Some(control.look));
    }

    pub fn holds_focus(&self) -> bool {
        self.widget().has_focus()
    }

    pub fn focus(&mut self) {
        app::set_focus(&self.widget());
        if let Part::Field(field) = &mut self.part {
            widgets::select_all(field);
        }
    }
}

fn button(look: Rc<RefCell<Option<Look>>>, tell: impl Fn(Touch) + 'static) -> Button {
    let mut button = Button::default();
    button.set_callback(move |_| tell(Touch::Click));
    button.super_handle_first(false);
    button.handle(|button, event| {
        let is_press = event == Event::KeyDown && focus::is_press();
        if is_press {
            button.do_callback();
        }
        is_press || focus::follow(button, event)
    });
    button.super_draw(false);
    button.draw(move |button| {
        if let Some(Look::Button(face)) = &*look.borrow() {
            let (is_pressed, is_enabled) = (button.value(), button.active_r());
            let state = State { is_pressed, is_enabled, has_focus: focus::is_shown(button) };
            face.draw(widgets::area(button), state);
        }
    });
    button
}

fn field(
    style: FieldStyle,
    look: Rc<RefCell<Option<Look>>>,
    tell: impl Fn(Touch) + 'static,
) -> Input {
    let mut field = Input::default();
    widgets::dress_field(&mut field);
    field.set_maximum_size(LONGEST_TEXT);
    if style == FieldStyle::Paragraph {
        field.set_type(InputType::Multiline);
        field.set_wrap(true);
        field.set_tab_nav(true);
    }
    field.set_trigger(CallbackTrigger::Changed);
    let tell = Rc::new(tell);
    field.set_callback({
        let tell = Rc::clone(&tell);
        move |field| tell(Touch::Typed(field.value()))
    });
    field.draw(move |field| {
        if let Some(Look::Field { hint, .. }) = &*look.borrow()
            && field.value().is_empty()
        {
            let line = widgets::area(field).split_top(field.h().min(widgets::CONTROL_HEIGHT)).0;
            Pen::muted(TEXT_SIZE).write(hint, line.inset(7, 0), Align::Left);
        }
    });
    field.super_handle_first(false);
    field.handle(move |field, event| match event {
        Event::KeyDown if offer_undo_to_menu(field) => true,
        Event::KeyDown if style == FieldStyle::Search && app::event_key() == Key::Enter => {
            tell(Touch::Click);
            true
        }
        Event::Push if style == FieldStyle::Number && !field.has_focus() => {
            app::set_focus(field);
            widgets::select_all(field);
            true
        }
        _ => false,
    });
    field
}

/// Undo and redo are the whole design's, so the menu is asked before a field. Says if it took the key.
pub(super) fn offer_undo_to_menu(field: &impl WidgetExt) -> bool {
    app::is_event_command()
        && ['z', 'y'].map(Key::from_char).contains(&app::event_key())
        && field.window().is_some_and(|mut window| window.handle_event(Event::Shortcut))
}
