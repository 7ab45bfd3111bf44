//! The list of tables and views, in which each name is a link that puts it into the query.

use fltk::enums::Align;

use super::Action;
use crate::store::OfferedTable;
use crate::window::geometry::Rect;
use crate::window::input::query::Name;
use crate::window::widgets::TEXT_SIZE;
use crate::window::widgets::linked_page::Draft;
use crate::window::widgets::paint::Pen;
use crate::window::widgets::palette::palette;

const LINE: i32 = 19;
const INDENT: i32 = 14;
const SPACE: i32 = 10;

pub fn set_out(draft: &mut Draft, tables: &[OfferedTable]) {
    for table in tables {
        let mut line = draft.row(LINE);
        let title = Pen::bold(TEXT_SIZE).coloured(palette().accent);
        let place = word(draft, &mut line, &table.name, title);
        draft.link(&table.name, place, Action::Insert(Name::Table(table.name.clone())));
        if table.is_view {
            let kind = if table.columns.is_empty() { "a view that cannot be read" } else { "view" };
            word(draft, &mut line, kind, Pen::muted(11));
        }
        line.w = 0;
        for column in &table.columns {
            let place = word(draft, &mut line, column, Pen::plain(12));
            let name = format!("{}.{column}", table.name);
            draft.link(name, place, Action::Insert(Name::Column(column.clone())));
        }
        draft.row(5);
    }
}

/// Writes a word in what is left of a line, or else on the next, and gives its place.
fn word(draft: &mut Draft, line: &mut Rect, text: &str, pen: Pen) -> Rect {
    let width = (pen.width(text) + SPACE).min(draft.column.w - INDENT);
    if line.w < width {
        *line = draft.row(LINE).split_left(INDENT).1;
    }
    let (place, text) = (line.split_left(width).0, text.to_owned());
    *line = line.split_left(width).1;
    draft.flow.put(place, move |place| pen.write(&text, place, Align::Left));
    place
}
