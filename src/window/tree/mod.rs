//! The move list: the game's tree, with its comments, in which a move is shown by a click.

mod typesetter;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use fltk::app::{self, MouseButton};
use fltk::enums::{Event, Key};
use fltk::input::MultilineInput;
use fltk::menu::MenuItem;
use fltk::prelude::{GroupExt, InputExt, WidgetBase, WidgetExt};

use self::typesetter::{EDITOR, Score};
use crate::notation::pgn::glyph_symbol;
use crate::session::{GameId, NodeId, Path, Tree};
use crate::window::board::state::{BoardState, Edition};
use crate::window::geometry::Rect;
use crate::window::input::tree::{Action, SIGNS};
use crate::window::input::{Browse, Command, Input, Post};
use crate::window::widgets::linked_page::LinkedPage;
use crate::window::widgets::{self, TEXT_SIZE};

/// As many bytes as SQL takes characters.
const LONGEST_COMMENT: i32 = 100_000;
/// The seconds in which the board goes to a move, before the menu of that move opens.
const MENU_DELAY: f64 = 0.05;

pub struct MoveList {
    pub page: LinkedPage,
    editor: MultilineInput,
    /// The comment that is being typed.
    editing: Option<Comment>,
    /// What the page was set out for: the game, and the node with the editor.
    set_out: Option<(Edition, Option<NodeId>)>,
    /// Stepping only draws the page again.
    cursor: Rc<Cell<NodeId>>,
}

pub struct Comment {
    pub game: GameId,
    pub path: Path,
    pub words: String,
}

impl MoveList {
    pub fn new(post: &Post) -> MoveList {
        let mut page = LinkedPage::new(post);
        page.on_click({
            let post = post.clone();
            move || match app::event_mouse_button() {
                MouseButton::Right => {
                    let (post, place) = (post.clone(), app::event_coords());
                    app::add_timeout3(MENU_DELAY, move |_| offer_menu(&post, place));
                }
                _ if app::event_clicks() => post.input(Action::EditComment.into()),
                _ => {}
            }
        });
        let editor = editor(post);
        page.page.scroll.add(&editor);
        let cursor = Rc::new(Cell::new(Tree::START));
        MoveList { page, editor, editing: None, set_out: None, cursor }
    }

    pub fn show(&mut self, state: &BoardState) {
        let own = self.editing.as_ref().filter(|comment| comment.game == state.snapshot.id);
        let edited = own.map(|comment| state.tree.nearest(&comment.path));
        let has_moved = self.cursor.replace(state.node()) != state.node();
        let wanted = Some((state.edition(), edited));
        let is_new = std::mem::replace(&mut self.set_out, wanted) != wanted;
        if is_new {
            let score = Score {
                tree: Arc::clone(&state.tree),
                review: Arc::clone(&state.review),
                names: Arc::clone(state.names()),
                result: state.snapshot.outcome().map(|_| state.snapshot.status()),
                cursor: Rc::clone(&self.cursor),
                edited,
            };
            self.page.show(move |draft| score.set_out(draft));
        }
        if is_new || has_moved {
            self.page.reveal(Command::Browse(Browse::To(edited.unwrap_or(state.node()))));
        }
        self.place_editor();
    }

    /// Opens the comment on the move on show, where it stands in the list.
    pub fn edit(&mut self, state: &BoardState) {
        let words = state.tree.words(state.node());
        self.editor.set_value(&words);
        self.editing = Some(Comment { game: state.snapshot.id, path: state.path(), words });
        self.show(state);
        self.editor.take_focus().ok();
        self.editor.set_position(self.editor.value().len() as i32).ok();
    }

    /// Closes the editor, and gives its comment if that has been changed.
    pub fn close_editor(&mut self) -> Option<Comment> {
        let (old, words) = (self.editing.take()?, self.editor.value());
        (old.words != words).then_some(Comment { words, ..old })
    }

    pub fn controls(&self) -> Vec<(String, Rect)> {
        self.page.controls("move")
    }

    fn place_editor(&mut self) {
        let place = self.editing.as_ref().and_then(|_| self.page.place_of(EDITOR));
        place.into_iter().for_each(|place| widgets::place(&mut self.editor, place));
        widgets::set_visible(&mut self.editor, place.is_some());
    }
}

fn editor(post: &Post) -> MultilineInput {
    let (mut editor, post) = (MultilineInput::default(), post.clone());
    widgets::dress_field(&mut editor);
    editor.set_text_size(TEXT_SIZE);
    editor.set_wrap(true);
    editor.set_tab_nav(true);
    editor.set_maximum_size(LONGEST_COMMENT);
    editor.hide();
    editor.super_handle_first(false);
    editor.handle(move |_, event| {
        let is_kept = match (event, app::event_key()) {
            (Event::KeyDown, Key::Enter | Key::KPEnter) if !app::is_event_shift() => true,
            (Event::KeyDown, Key::Escape) => false,
            _ => return false,
        };
        post.input(Action::CloseComment(is_kept).into());
        true
    });
    editor
}

/// What can be done to a move, by the labels of a menu.
pub fn actions() -> Vec<(String, Action)> {
    let sign = |(glyph, meaning)| {
        (format!("{}  {meaning}", glyph_symbol(glyph).unwrap_or_default()), Action::Glyph(glyph))
    };
    let others = [
        ("Comment", Action::EditComment),
        ("Promote this line", Action::Promote),
        ("Replace the game's move", Action::Replace),
        ("Delete from here", Action::Delete),
    ];
    others
        .map(|(label, action)| (label.to_owned(), action))
        .into_iter()
        .chain(SIGNS.map(sign))
        .collect()
}

fn offer_menu(post: &Post, (x, y): (i32, i32)) {
    thread_local! {
        static MENU: MenuItem = {
            let labels: Vec<&'static str> = actions().into_iter().map(|it| &*it.0.leak()).collect();
            MenuItem::new(&labels)
        };
    }
    // FLTK crashes if a menu opens under another, as it would after two quick clicks.
    if app::grab().is_some() {
        return;
    }
    let label = MENU.with(|menu| menu.popup(x, y)?.label());
    let chosen = actions().into_iter().find(|(own, _)| Some(own) == label.as_ref());
    chosen.into_iter().for_each(|(_, action)| post.input(Input::from(action)));
}
