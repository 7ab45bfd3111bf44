//! The board widget: a button for each cell, with the labels, strips and picker drawn round them.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use fltk::app::{self, MouseButton};
use fltk::button::Button;
use fltk::enums::{self, Event};
use fltk::group::Group;
use fltk::prelude::{GroupExt, WidgetBase, WidgetExt};

use super::drawing::{draw_board, draw_cell};
use super::scene::Scene;
use crate::board::Cell;
use crate::notation::pgn::Brush;
use crate::window::geometry::{Point, Rect};
use crate::window::input::{Browse, Command, Courier, Input, Key, Pointer, Post};
use crate::window::widgets::{self, damage, focus};

/// The scene is shared with FLTK's drawing callbacks, which only read it.
type SharedScene = Rc<RefCell<Option<Scene>>>;

/// The board has been given another area.
pub struct Resized;

pub struct BoardView {
    pub group: Group,
    buttons: Vec<Button>,
    scene: SharedScene,
    post: Post,
}

impl BoardView {
    pub fn new(post: &Courier<Resized>) -> BoardView {
        let scene = SharedScene::default();
        let mut group = Group::default();
        group.end();
        group.super_draw(false);
        group.draw({
            let scene = Rc::clone(&scene);
            move |group| draw_board(group, scene.borrow().as_ref())
        });
        group.super_handle_first(false);
        group.handle({
            let (scene, post) = (Rc::clone(&scene), post.clone());
            move |group, event| handle(group, event, scene.borrow().as_ref(), &post)
        });
        // A flex may put off its layout until it is drawn. Whenever the area comes, the scene follows.
        group.resize_callback({
            let (post, mut last) = (post.clone(), Rect::default());
            move |_, x, y, w, h| {
                if std::mem::replace(&mut last, Rect::new(x, y, w, h)) != last {
                    post.send(Resized);
                }
            }
        });
        BoardView { group, buttons: Vec::new(), scene, post: Post::clone(post) }
    }

    pub fn scene(&self) -> Option<Ref<'_, Scene>> {
        Ref::filter_map(self.scene.borrow(), Option::as_ref).ok()
    }

    pub fn show(&mut self, scene: Scene) {
        let board = &scene.variant.rules.board;
        // Buttons are kept for the next game: a smaller board hides the spare ones.
        for cell in board.cells().skip(self.buttons.len()) {
            let button = self.cell_button(cell);
            self.group.add(&button);
            self.buttons.push(button);
        }
        for (cell, button) in board.cells().zip(&mut self.buttons) {
            // A cell that is hidden beyond the edge of its picture must not take others' clicks.
            widgets::place(button, scene.layout.bounds(cell).within(scene.layout.extent()));
        }
        for (index, button) in self.buttons.iter_mut().enumerate() {
            widgets::set_visible(button, index < board.len());
        }
        let changes = self.scene().and_then(|old| scene.changes_from(&old));
        self.scene.replace(Some(scene));
        self.redraw(changes.unwrap_or(vec![widgets::area(&self.group)]));
    }

    /// Moves the pieces that are gliding.
    pub fn glide_to(&mut self, progress: f32) {
        let swept = self.scene.borrow_mut().as_mut().map(|scene| {
            let before = scene.in_the_air();
            scene.progress = progress;
            [before, scene.in_the_air()].concat()
        });
        self.redraw(swept.unwrap_or_default());
    }

    fn redraw(&self, areas: Vec<Rect>) {
        for area in areas.into_iter().filter(|area| area.w > 0) {
            damage::redraw(&self.group, area.within(widgets::area(&self.group)));
        }
    }

    pub fn take_focus(&self) {
        app::set_focus(&self.group);
    }

    fn cell_button(&self, cell: Cell) -> Button {
        let mut button = Button::default();
        button.clear_visible_focus();
        button.super_draw(false);
        button.draw({
            let scene = Rc::clone(&self.scene);
            move |_| {
                if let Some(scene) = scene.borrow().as_ref().filter(|it| it.layout.canvas.is_none())
                {
                    draw_cell(scene, cell);
                }
            }
        });
        button.super_handle_first(false);
        button.handle({
            let post = self.post.clone();
            move |_, event| forward_click(event, &post)
        });
        button
    }
}

fn pointer() -> Point {
    Point::new(app::event_x(), app::event_y())
}

/// A click is posted as a point, and the layout says whose it is: hexagons' boxes overlap.
fn forward_click(event: Event, post: &Post) -> bool {
    thread_local! {
        /// Where the right button went down, while it is.
        static NIB: std::cell::Cell<Option<Point>> = const { std::cell::Cell::new(None) };
    }
    if event == Event::Push {
        NIB.set((app::event_button() != MouseButton::Left as i32).then(pointer));
    }
    let drawing = |from, is_done| Pointer::Drawing { from, to: pointer(), brush: brush(), is_done };
    post.input(Input::Pointer(match (event, NIB.get()) {
        (Event::Push, None) => Pointer::Pressed(pointer()),
        (Event::Drag, None) => Pointer::Dragged(pointer()),
        (Event::Released, None) => Pointer::Released(pointer()),
        (Event::Push | Event::Drag, Some(from)) => drawing(from, false),
        (Event::Released, Some(from)) => drawing(from, true),
        _ => return false,
    }));
    true
}

/// The keys that are held choose the colour, as they do on Lichess.
fn brush() -> Brush {
    match (app::is_event_shift() || app::is_event_ctrl(), app::is_event_alt()) {
        (false, false) => Brush::Green,
        (true, false) => Brush::Red,
        (false, true) => Brush::Blue,
        (true, true) => Brush::Yellow,
    }
}

fn handle(group: &mut Group, event: Event, scene: Option<&Scene>, post: &Post) -> bool {
    let input = match event {
        Event::Focus if app::event_key() == enums::Key::Tab => Input::Key(Key::Tab),
        Event::Focus | Event::Unfocus => return true,
        Event::Enter | Event::Move => Input::Pointer(Pointer::Moved(pointer())),
        Event::Leave => Input::Pointer(Pointer::Left),
        Event::MouseWheel if widgets::area(group).contains(pointer()) => {
            match app::event_dy_value().signum() {
                0 => return false,
                way => Command::Browse(if way < 0 { Browse::Back } else { Browse::Forward }).into(),
            }
        }
        Event::KeyDown => match key() {
            Some(key) => Input::Key(key),
            None => return false,
        },
        Event::Push => {
            app::set_focus(group);
            let is_on_a_button =
                scene.is_some_and(|scene| scene.layout.cell_at(pointer()).is_some());
            return !is_on_a_button && forward_click(event, post);
        }
        _ => return forward_click(event, post),
    };
    post.input(input);
    true
}

/// The key just pressed, unless it is for a menu.
fn key() -> Option<Key> {
    if app::is_event_command() || app::is_event_alt() {
        return None;
    }
    if let Some((dx, dy)) = focus::arrow() {
        return Some(Key::Arrow(dx, dy));
    }
    Some(match app::event_key() {
        enums::Key::Enter | enums::Key::KPEnter => Key::Enter,
        enums::Key::Escape => Key::Escape,
        enums::Key::BackSpace => Key::Backspace,
        _ => match app::event_text().chars().next().filter(|letter| !letter.is_control())? {
            ' ' => Key::Enter,
            letter => Key::Letter(letter),
        },
    })
}
