//! FLTK's widgets, dressed in the palette.

pub mod chart;
pub mod damage;
pub mod divider;
pub mod file_dialog;
pub mod focus;
pub mod grid;
pub mod linked_page;
pub mod page;
pub mod paint;
pub mod palette;
pub mod raster;
pub mod shown;

use fltk::app;
use fltk::button::Button;
use fltk::enums::{Align, Color, Event, Font, FrameType, Key, Shortcut};
use fltk::frame::Frame;
use fltk::group::{Flex, Wizard};
use fltk::menu::{Choice, MenuFlag};
use fltk::misc::Tooltip;
use fltk::prelude::{ButtonExt, GroupExt, InputExt, MenuExt, WidgetBase, WidgetExt};
use fltk::valuator::Scrollbar;

use self::paint::Pen;
use self::palette::palette;
use crate::window::geometry::{Point, Rect};

/// The height of a button, a field or a choice.
pub const CONTROL_HEIGHT: i32 = 30;

/// The height of the label above one.
pub const LABEL_HEIGHT: i32 = 18;

/// The space between neighbouring widgets.
pub const GAP: i32 = 8;

/// The space round a page.
pub const MARGIN: i32 = 16;

pub const TEXT_SIZE: i32 = 13;

/// Gives every standard widget flat, rounded boxes in the palette's colours.
pub fn dress_all() {
    let colours = palette();
    for frame in [FrameType::UpBox, FrameType::DownBox] {
        app::set_frame_type_cb(frame, rounded_box, 3, 3, 6, 6);
    }
    for frame in [FrameType::ThinUpBox, FrameType::ThinDownBox] {
        app::set_frame_type_cb(frame, square_box, 1, 1, 2, 2);
    }
    app::set_frame_type_cb(FrameType::DownFrame, rounded_frame, 3, 3, 6, 6);
    app::set_frame_type_cb(FrameType::RoundDownBox, round_box, 2, 2, 4, 4);
    app::set_frame_type_cb(THUMB, scrollbar_thumb, 0, 0, 0, 0);
    app::set_font_size(TEXT_SIZE);
    app::set_menu_linespacing(12);
    app::set_scrollbar_size(12);
    Tooltip::set_color(colours.ink);
    Tooltip::set_text_color(colours.card);
    Tooltip::set_font_size(TEXT_SIZE - 1);
}

/// A box type that FLTK has and we do not otherwise use.
const THUMB: FrameType = FrameType::OFlatBox;

fn rounded_box(x: i32, y: i32, w: i32, h: i32, colour: Color) {
    let area = Rect::new(x, y, w, h);
    // FLTK draws a tick box as a very small field, which a hairline would not show.
    if w == h && h < CONTROL_HEIGHT * 2 / 3 {
        paint::rounded(area, 3, palette().muted);
        paint::rounded(area.inset(1, 1), 2, colour);
    } else {
        paint::card(area, colour, palette().line);
    }
}

/// Only the border of a rounded box, since a table draws its frame over its scrollbars.
fn rounded_frame(x: i32, y: i32, w: i32, h: i32, colour: Color) {
    for (left, top, width, height) in
        [(x, y, w, 3), (x, y + h - 3, w, 3), (x, y, 3, h), (x + w - 3, y, 3, h)]
    {
        fltk::draw::push_clip(left, top, width, height);
        paint::fill(Rect::new(x, y, w, h), palette().paper);
        rounded_box(x, y, w, h, colour);
        fltk::draw::pop_clip();
    }
}

fn round_box(x: i32, y: i32, w: i32, h: i32, colour: Color) {
    paint::disc(Rect::new(x, y, w, h), palette().muted);
    paint::disc(Rect::new(x, y, w, h).inset(1, 1), colour);
}

fn square_box(x: i32, y: i32, w: i32, h: i32, colour: Color) {
    paint::fill(Rect::new(x, y, w, h), palette().line);
    paint::fill(Rect::new(x, y, w, h).inset(1, 1), colour);
}

fn scrollbar_thumb(x: i32, y: i32, w: i32, h: i32, _: Color) {
    paint::fill(Rect::new(x, y, w, h), palette().card);
    // FLTK draws the arrow buttons, which are square, with the thumb's box too.
    if w != h {
        paint::rounded(Rect::new(x, y, w, h).inset(3, 3), 3, palette().faint);
    }
}

/// Makes a scrollbar a slim thumb on a card.
pub fn slim(mut scrollbar: Scrollbar) {
    scrollbar.set_frame(FrameType::FlatBox);
    scrollbar.set_color(palette().card);
    scrollbar.set_slider_frame(THUMB);
    scrollbar.set_label_color(palette().line);
}

pub fn area(widget: &impl WidgetExt) -> Rect {
    Rect::new(widget.x(), widget.y(), widget.w(), widget.h())
}

pub fn place(widget: &mut impl WidgetExt, area: Rect) {
    widget.resize(area.x, area.y, area.w, area.h);
}

/// Text for a message or a tooltip, in which FLTK would read `@` as a symbol.
pub fn without_symbols(text: &str) -> String {
    shown::lines(text).replace('@', "@@")
}

/// Text for a button, in which `&` would also mark a shortcut.
pub fn literal(text: &str) -> String {
    without_symbols(&shown::line(text)).replace('&', "&&")
}

/// Text for a menu item, in which `/` would also begin a submenu and `_` a divider. It is cut
/// short, as FLTK copies it into 1,024 bytes without looking at its length.
pub fn menu_literal(text: &str) -> String {
    let text: String = text.chars().take(200).collect();
    literal(&text).replace('\\', "\\\\").replace('/', "\\/").replace('_', "\\_")
}

/// Selects a field's text, so that typing replaces it.
pub fn select_all(field: &mut impl InputExt) {
    // Each of these reports a failure if there is nothing to change.
    field.set_position(field.value().len() as i32).ok();
    field.set_mark(0).ok();
}

/// An open row: the widgets made next are its children, until `end`.
pub fn row() -> Flex {
    let mut row = Flex::default().row();
    row.set_pad(GAP);
    row
}

/// An open column.
pub fn column() -> Flex {
    let mut column = Flex::default().column();
    column.set_pad(GAP);
    column
}

/// An open column that fills the window, under a title. Enter anywhere on it calls `on_enter`.
pub fn page(title: &str, mut on_enter: impl FnMut(&mut Flex) + 'static) -> Flex {
    let mut page = column();
    page.super_handle_first(false);
    page.handle(move |page, event| {
        if is_enter(event) {
            on_enter(page);
        }
        is_enter(event)
    });
    page.set_margin(MARGIN);
    Text::within(&mut page, CONTROL_HEIGHT, title, Pen::bold(19));
    page
}

fn is_enter(event: Event) -> bool {
    event == Event::KeyDown && matches!(app::event_key(), Key::Enter | Key::KPEnter)
}

/// Rings a widget that has the keyboard.
pub fn draw_focus(widget: &impl WidgetExt) {
    if focus::is_shown(widget) {
        focus::ring(area(widget));
    }
}

/// An open stack of pages, of which one is seen at a time. Each fills the stack.
pub fn pages() -> Wizard {
    let mut pages = Wizard::default();
    pages.set_frame(FrameType::FlatBox);
    pages.set_color(palette().paper);
    pages.resize_callback(|pages, x, y, w, h| {
        (0..pages.children())
            .filter_map(|page| pages.child(page))
            .for_each(|mut page| page.resize(x, y, w, h));
    });
    pages
}

/// Draws every child of a group that has just painted over them all.
pub fn draw_children(group: &impl GroupExt) {
    for mut child in (0..group.children()).filter_map(|child| group.child(child)) {
        if child.visible() {
            group.draw_child(&mut child);
        }
    }
}

pub fn button(label: &str, callback: impl FnMut(&mut Button) + 'static) -> Button {
    let mut button = Button::default().with_label(&literal(label));
    button.set_color(palette().card);
    button.set_selection_color(palette().chosen);
    button.set_callback(callback);
    button.draw(|button| draw_focus(button));
    // FLTK presses a button only by Space, and would pass Enter on to the page.
    button.handle(|button, event| {
        if is_enter(event) {
            button.do_callback();
        }
        is_enter(event)
    });
    button
}

/// The button that a page leads to. It loses its colour while it is disabled.
pub fn main_button(label: &str, callback: impl FnMut(&mut Button) + 'static) -> Button {
    let mut button = button(label, callback);
    button.set_color(palette().accent);
    button.set_selection_color(palette().muted);
    button.set_label_color(palette().on_accent);
    button.set_label_font(Font::HelveticaBold);
    button.draw(|button| {
        if !button.active_r() {
            paint::card(area(button), palette().paper, palette().line);
            let pen = Pen::plain(TEXT_SIZE).coloured(palette().faint);
            pen.write(&button.label(), area(button), Align::Center);
        } else if focus::is_shown(button) {
            paint::ring(area(button).inset(2, 2), palette().on_accent);
        }
    });
    button
}

/// A title that is underlined while its value is on.
pub fn tab(title: &'static str, callback: impl FnMut(&mut Button) + 'static) -> Button {
    let mut tab = Button::default();
    tab.set_callback(callback);
    tab.clear_visible_focus();
    tab.super_draw(false);
    tab.draw(move |tab| {
        let (colours, area) = (palette(), area(tab));
        let (pen, rule, colour) = match tab.value() {
            true => (Pen::bold(TEXT_SIZE).coloured(colours.accent), 3, colours.accent),
            false => (Pen::muted(TEXT_SIZE), 1, colours.line),
        };
        paint::fill(area, colours.paper);
        paint::fill(area.split_top(area.h - rule).1, colour);
        pen.shrunk_for(title, area.w).write(title, area, Align::Center);
        draw_focus(tab);
    });
    tab
}

pub fn set_enabled(widget: &mut impl WidgetExt, enabled: bool) {
    if enabled { widget.activate() } else { widget.deactivate() }
}

pub fn set_visible(widget: &mut impl WidgetExt, visible: bool) {
    if visible { widget.show() } else { widget.hide() }
}

/// A drop-down list. Until an item is chosen it shows its tooltip.
pub fn choice<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> Choice {
    let mut choice = Choice::default();
    dress_menu(&mut choice);
    set_items(&mut choice, items);
    choice.super_draw(false);
    choice.draw(|choice| {
        let item = choice.choice().map(|item| item.replace("&&", "&"));
        let text = item.or_else(|| choice.tooltip()).unwrap_or_default().replace("@@", "@");
        draw_drop_down(area(choice), &text, choice.active_r(), choice.has_focus());
    });
    choice
}

pub fn set_items<T: AsRef<str>>(choice: &mut Choice, items: impl IntoIterator<Item = T>) {
    choice.clear();
    for item in items {
        choice.add(&menu_literal(item.as_ref()), Shortcut::None, MenuFlag::Normal, |menu| {
            menu.do_callback();
        });
    }
    choice.redraw();
}

fn draw_drop_down(area: Rect, text: &str, active: bool, focused: bool) {
    let colours = palette();
    let ink = if active { colours.ink } else { colours.faint };
    paint::fill(area, colours.paper);
    paint::card(area, colours.card, if focused { colours.accent } else { colours.line });
    let (words, arrow) = area.inset(10, 0).split_left(area.w - 32);
    Pen::plain(TEXT_SIZE).coloured(ink).write(text, words, Align::Left);
    let tip: Point = arrow.centre().moved(0, 2);
    paint::line(&[tip.moved(-4, -4), tip, tip.moved(4, -4)], 2, fltk::draw::LineStyle::Solid, ink);
}

pub fn dress_menu(menu: &mut impl MenuExt) {
    menu.set_color(palette().card);
    menu.set_selection_color(palette().chosen);
    menu.set_down_frame(FrameType::FlatBox);
    menu.set_menu_frame(FrameType::ThinUpBox);
}

pub fn dress_field(field: &mut impl InputExt) {
    field.set_color(palette().card);
    field.set_selection_color(palette().chosen);
    field.set_cursor_color(palette().accent);
}

/// A control under its label.
pub fn labelled<T>(label: &str, make: impl FnOnce() -> T) -> T {
    let mut column = column();
    column.set_pad(0);
    Text::within(&mut column, LABEL_HEIGHT, label, Pen::muted(12));
    let made = make();
    column.end();
    made
}

/// Text that may change, shown as it is and wrapped if there is room.
#[derive(Clone)]
pub struct Text {
    pub frame: Frame,
}

impl Text {
    pub fn new(text: &str, pen: Pen) -> Text {
        let mut frame = Frame::default().with_label(text);
        frame.set_label_color(pen.colour);
        frame.super_draw(false);
        frame.draw(move |frame| {
            let (pen, area) = (pen.coloured(frame.label_color()), area(frame));
            paint::fill(area, palette().paper);
            let (text, shrunk) = (frame.label(), pen.shrunk_for(&frame.label(), area.w));
            if area.h >= 2 * pen.size + 6 {
                pen.write_wrapped(&text, area, Align::TopLeft);
            } else if area.h >= CONTROL_HEIGHT && shrunk.width(&text) > area.w {
                Pen { size: TEXT_SIZE - 1, ..pen }.write_wrapped(&text, area, Align::Left);
            } else {
                shrunk.write(&text, area, Align::Left);
            }
        });
        // A label aligned inside is left to the widget's own drawing.
        frame.set_align(Align::Inside | Align::Left);
        Text { frame }
    }

    /// A text of a fixed size in a row or column.
    pub fn within(flex: &mut Flex, size: i32, text: &str, pen: Pen) -> Text {
        let text = Text::new(text, pen);
        flex.fixed(&text.frame, size);
        text
    }

    pub fn set(&mut self, text: &str) {
        if self.frame.label() != text {
            self.frame.set_label(text);
            self.frame.redraw();
        }
    }

    /// Shows how something went: a note in quiet letters, or an error.
    pub fn tell(&mut self, news: Result<&str, &str>) {
        self.frame.set_label_color(if news.is_ok() { palette().muted } else { palette().danger });
        self.set(news.unwrap_or_else(|error| error));
    }
}

#[cfg(test)]
mod tests {
    use super::menu_literal;

    #[test]
    fn a_name_cannot_become_a_symbol_a_shortcut_or_a_submenu() {
        assert_eq!(menu_literal(r"_R&D/@home\"), r"\_R&&D\/@@home\\");
    }

    #[test]
    fn a_long_name_is_cut_to_what_a_menu_can_hold() {
        assert!(menu_literal(&"𝄞".repeat(2000)).len() < 1000);
    }
}
