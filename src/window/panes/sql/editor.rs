//! The box in which a query is written.

use fltk::app;
use fltk::enums::{Event, Font, Key};
use fltk::input::MultilineInput;
use fltk::prelude::{InputExt, WidgetBase};

use super::Action;
use crate::window::input::Post;
use crate::window::input::query::Name;
use crate::window::widgets;

pub struct Editor {
    pub field: MultilineInput,
    /// What stood before the cursor once a column's name had been put in.
    up_to_column: Option<String>,
}

impl Editor {
    pub fn new(post: &Post) -> Editor {
        let mut field = MultilineInput::default();
        widgets::dress_field(&mut field);
        field.set_text_font(Font::Courier);
        field.set_text_size(12);
        field.set_wrap(true);
        field.set_tab_nav(true);
        field.set_value("SELECT * FROM legal_move;");
        field.super_handle_first(false);
        let post = post.clone();
        field.handle(move |_, event| {
            let runs = event == Event::KeyDown
                && app::event_key() == Key::Enter
                && app::is_event_command();
            if runs {
                post.input(Action::RunOrCancel.into());
            }
            runs
        });
        Editor { field, up_to_column: None }
    }

    /// Puts a name at the cursor, or in place of the selection. Columns in a row get commas, and a
    /// table with nothing round it becomes a query.
    pub fn insert(&mut self, name: &Name) {
        let (text, ends) = (self.field.value(), [self.field.position(), self.field.mark()]);
        let (from, to) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let before = text.get(..from as usize).unwrap_or_default();
        let after = text.get(to as usize..).unwrap_or_default();
        let touches = |letter: char| letter.is_alphanumeric() || "_\"*,".contains(letter);
        let words = match name {
            Name::Table(table) if before.trim().is_empty() && after.trim().is_empty() => {
                format!("SELECT * FROM {table}")
            }
            Name::Column(column) if self.up_to_column.as_deref() == Some(before) => {
                format!(", {column}")
            }
            Name::Table(name) | Name::Column(name) if before.ends_with(touches) => {
                format!(" {name}")
            }
            Name::Table(name) | Name::Column(name) => name.clone(),
        };
        let gap = if after.starts_with(char::is_alphanumeric) { " " } else { "" };
        // Each of these reports a failure if there is nothing to change.
        self.field.replace(from, to, &format!("{words}{gap}")).ok();
        self.field.set_position(from + words.len() as i32).ok();
        self.up_to_column = matches!(name, Name::Column(_)).then(|| format!("{before}{words}"));
        app::set_focus(&self.field);
    }
}
