//! A text of many lines, with their numbers.

use std::cell::RefCell;
use std::rc::Rc;

use fltk::enums::{CallbackTrigger, Event, Font};
use fltk::prelude::{DisplayExt, WidgetBase, WidgetExt};
use fltk::text::{TextBuffer, TextEditor, WrapMode};
use fltk::valuator::Scrollbar;
use indexmap::IndexSet;

use super::Touch;
use super::mounted::offer_undo_to_menu;
use crate::window::widgets;
use crate::window::widgets::palette::palette;

/// A picture's data that is longer than this, in bytes, is folded away. FLTK is slow to wrap it.
const LONGEST_DATA: usize = 400;

/// The pictures that have been folded away, by their numbers.
#[derive(Default)]
struct Folds(IndexSet<String>);

impl Folds {
    fn mark(number: usize) -> String {
        format!("data:… picture {} …", number + 1)
    }

    fn fold(&mut self, text: &str) -> String {
        let fold = |part: &str| match part.starts_with("data:") && part.len() > LONGEST_DATA {
            true if !part.contains('\n') => Folds::mark(self.0.insert_full(part.to_owned()).0),
            _ => part.to_owned(),
        };
        text.split('"').map(fold).collect::<Vec<_>>().join("\"")
    }

    fn unfold(&self, text: String) -> String {
        let folds = self.0.iter().enumerate();
        folds.fold(text, |text, (number, data)| text.replace(&Folds::mark(number), data))
    }
}

pub struct Editor {
    pub widget: TextEditor,
    buffer: TextBuffer,
    folds: Rc<RefCell<Folds>>,
}

impl Editor {
    pub fn new(tell: impl Fn(Touch) + 'static) -> Editor {
        let (mut widget, buffer) = (TextEditor::default(), TextBuffer::default());
        let (colours, folds) = (palette(), Rc::<RefCell<Folds>>::default());
        widget.set_buffer(buffer.clone());
        widget.set_text_font(Font::Courier);
        widget.set_text_size(12);
        widget.set_text_color(colours.ink);
        widget.set_color(colours.card);
        widget.set_selection_color(colours.chosen);
        widget.set_cursor_color(colours.accent);
        widget.set_linenumber_width(30);
        widget.set_linenumber_size(10);
        widget.set_linenumber_fgcolor(colours.muted);
        widget.set_linenumber_bgcolor(colours.paper);
        widget.wrap_mode(WrapMode::AtBounds, 0);
        widget.set_tab_nav(true);
        let parts = widget.as_group().into_iter().flatten();
        parts.filter_map(|part| Scrollbar::from_dyn_widget(&part)).for_each(widgets::slim);
        widget.set_trigger(CallbackTrigger::Changed);
        widget.set_callback({
            let (buffer, folds) = (buffer.clone(), Rc::clone(&folds));
            move |_| tell(Touch::Typed(folds.borrow().unfold(buffer.text())))
        });
        widget.super_handle_first(false);
        widget.handle(|widget, event| event == Event::KeyDown && offer_undo_to_menu(widget));
        Editor { widget, buffer, folds }
    }

    /// Replaces only the part that differs, and scrolls to it.
    pub fn set_text(&mut self, text: &str) {
        let (old, new) = (self.buffer.text(), self.folds.borrow_mut().fold(text));
        if old == new {
            return;
        }
        let start = shared_length(old.chars(), new.chars());
        let end = shared_length(old[start..].chars().rev(), new[start..].chars().rev());
        self.buffer.replace(start as i32, (old.len() - end) as i32, &new[start..new.len() - end]);
        self.show_position(if old.is_empty() { 0 } else { start as i32 });
    }

    /// Selects a line, which is counted from 1.
    pub fn select_line(&mut self, line: usize) {
        let text = self.buffer.text();
        let start: usize =
            text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        self.buffer.select(start as i32, self.buffer.line_end(start as i32));
        self.show_position(start as i32);
    }

    fn show_position(&mut self, position: i32) {
        self.widget.set_insert_position(position);
        self.widget.show_insert_position();
    }
}

/// How many bytes two texts begin with alike.
fn shared_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(it, _)| it.len_utf8()).sum()
}

#[cfg(test)]
mod tests {
    use super::Folds;

    #[test]
    fn a_pictures_data_is_folded_away_and_comes_back_after_an_edit() {
        let text = format!("[pictures]\nblob = \"data:image/png;base64,{}\"\n", "A".repeat(500));
        let mut folds = Folds::default();
        let shown = folds.fold(&text);
        assert_eq!(shown, "[pictures]\nblob = \"data:… picture 1 …\"\n");
        assert_eq!(folds.unfold(shown.replace("blob", "blot")), text.replace("blob", "blot"));
    }
}
