//! The Notes pane: the game's tags, and the buttons that write in it.

use std::sync::Arc;

use fltk::button::Button;
use fltk::enums::Align;
use fltk::group::Flex;
use fltk::prelude::{GroupExt, WidgetExt};

use crate::notation::pgn::glyph_symbol;
use crate::session::Snapshot;
use crate::window::board::state::{BoardState, Edition};
use crate::window::geometry::Rect;
use crate::window::input::tree::{Action, SIGNS};
use crate::window::input::{Command, Input, Page, Post};
use crate::window::widgets::linked_page::{Draft, LinkedPage};
use crate::window::widgets::paint::Pen;
use crate::window::widgets::{self, CONTROL_HEIGHT};

const HELP: &str = "A move made in an earlier position begins a side line. Drag with the right \
                    button to draw an arrow, or click with it for a circle.";

pub struct NotesPane {
    pub column: Flex,
    buttons: Vec<Button>,
    tags: LinkedPage,
    edition: Option<Edition>,
}

impl NotesPane {
    pub fn new(post: &Post) -> NotesPane {
        let (mut column, mut buttons) = (widgets::column(), Vec::new());
        column.set_pad(4);
        let sign = |(glyph, tip)| {
            (glyph_symbol(glyph).unwrap_or_default(), tip, Action::Glyph(glyph).into())
        };
        let others: [(_, _, Input); 4] = [
            ("Comment", "Write a comment on the move on show", Action::EditComment.into()),
            (
                "Promote",
                "Have this line change places with the one above it",
                Action::Promote.into(),
            ),
            ("Delete", "Remove a side line from the move on show", Action::Delete.into()),
            (
                "Details…",
                "The players, the event and the result",
                Command::Show(Page::Details).into(),
            ),
        ];
        for offers in [&others[..], &SIGNS.map(sign)] {
            let mut row = widgets::row();
            row.set_pad(4);
            for (label, tip, input) in offers {
                let mut button = widgets::button(label, post.callback(input.clone()));
                button.set_tooltip(tip);
                buttons.push(button);
            }
            row.end();
            column.fixed(&row, CONTROL_HEIGHT - 4);
        }
        let tags = LinkedPage::new(post);
        column.end();
        NotesPane { column, buttons, tags, edition: None }
    }

    pub fn take_focus(&mut self) {
        self.buttons[0].take_focus().ok();
    }

    pub fn show(&mut self, state: &BoardState) {
        if self.edition.replace(state.edition()) != Some(state.edition()) {
            let game = Arc::clone(&state.snapshot);
            self.tags.show(move |draft| set_out(draft, &game));
        }
    }

    pub fn controls(&self) -> Vec<(String, Rect)> {
        let buttons =
            self.buttons.iter().map(|it| (format!("notes:{};", it.label()), widgets::area(it)));
        buttons.chain(self.tags.controls("tag")).collect()
    }
}

fn set_out(draft: &mut Draft, game: &Snapshot) {
    let rules = game.rules();
    let players = rules.sides().map(|side| (&rules.side(side).name, &game.player(side).name));
    let is_untagged = |(side, _): &(&String, _)| game.tags.iter().all(|tag| tag.0 != **side);
    let tags = game.tags.iter().map(|(name, value)| (name, value));
    let is_known = |(_, value): &(_, &String)| !value.trim_matches(['?', '.', '-']).is_empty();
    let tags: Vec<_> = players.filter(is_untagged).chain(tags).filter(is_known).collect();
    let (pen, top) = (Pen::muted(12), draft.column);
    let widest = tags.iter().map(|(name, _)| pen.width(name)).max().unwrap_or(0);
    for (name, value) in tags {
        let row = Rect { h: 18, ..draft.column };
        draft.link(format!("{name} {value}"), row, Command::Show(Page::Details));
        let ((left, right), name) = (row.split_left(widest.min(top.w / 3) + 10), name.clone());
        draft.flow.put(left, move |at| pen.write(&name, at, Align::Left));
        draft.column.y = draft.flow.write(value, Pen::plain(12), right).y;
    }
    draft.row(6);
    draft.write(HELP, pen);
}
