//! The mouse and the keyboard, over the board.

use super::App;
use super::tree::Sequel;
use crate::notation::pgn::{Shape, glyph_symbol};
use crate::rules::Move;
use crate::session::Annotation;
use crate::window::board::selection::{Selection, Spot};
use crate::window::board::state::BoardState;
use crate::window::geometry::Point;
use crate::window::input::tree::{Action, SIGNS};
use crate::window::input::{Browse, Command, Key, Page, Pointer};

/// How far the pointer goes, with the button down, before the piece comes with it.
const DRAG_THRESHOLD: i32 = 5;

/// No move's name is longer.
const LONGEST_TYPED_MOVE: usize = 40;

/// The mouse button is down on the held piece.
#[derive(Clone, Copy)]
pub struct Press {
    at: Point,
    /// The piece was held already, so this is a second click unless it turns into a drag.
    is_second: bool,
}

impl App {
    /// Whether there is anything new to draw.
    pub(super) fn pointer(&mut self, pointer: Pointer) -> bool {
        let (Some(state), Some(scene)) = (&mut self.state, self.frame.board.scene()) else {
            return false;
        };
        let before = (state.pointed, state.option);
        let point = pointer.point();
        // Such a piece is already drawn where its move will put it.
        let is_placed = self.gesture.dragged_to.is_some()
            || matches!(state.selection, Selection::FollowingUp { .. });
        let spot = point.and_then(|point| scene.spot_at(point));
        let option =
            scene.picker.as_ref().map(|picker| point.and_then(|point| picker.option_at(point)));
        let tail =
            if let Pointer::Drawing { from, .. } = pointer { scene.spot_at(from) } else { None };
        drop(scene);
        state.pointed = spot.filter(|_| option.is_none());
        state.option = option.flatten().unwrap_or(state.option);
        let mv = match pointer {
            Pointer::Moved(_) | Pointer::Left => return (state.pointed, state.option) != before,
            Pointer::Drawing { brush, is_done, .. } => {
                let ends = tail.zip(spot).and_then(|(from, to)| from.cell().zip(to.cell()));
                self.sketch(ends.map(|(from, to)| Shape { brush, from, to }), is_done);
                None
            }
            Pointer::Pressed(at) => {
                self.gesture.cursor = None;
                let is_second = spot.is_some() && state.in_hand() == spot;
                let mv = if is_second { None } else { press(state, spot, option) };
                self.press = state.in_hand().map(|_| Press { at, is_second });
                mv
            }
            Pointer::Dragged(to) => {
                let is_far = |press: Press| {
                    (to.x - press.at.x).abs().max((to.y - press.at.y).abs()) > DRAG_THRESHOLD
                };
                if self.gesture.dragged_to.is_some() || self.press.is_some_and(is_far) {
                    self.gesture.dragged_to = Some(to);
                }
                None
            }
            Pointer::Released(_) => {
                self.gesture.dragged_to = None;
                self.press.take().and_then(|press| release(state, spot, press))
            }
        };
        self.motion.is_placed = is_placed && mv.is_some();
        self.play(mv);
        // It stays there until the worker reports, rather than flash back to where it came from.
        !self.motion.is_placed || self.unanswered == 0
    }

    /// The right button puts back whatever is in hand. With nothing in hand, it draws.
    fn sketch(&mut self, shape: Option<Shape>, is_done: bool) {
        let Some(state) = &self.state else { return };
        let is_busy = !matches!(state.selection, Selection::Idle) || state.premove.is_some();
        self.gesture.sketch = shape.filter(|_| !is_done && !is_busy);
        match shape {
            _ if !is_done => {}
            Some(shape) if !is_busy => {
                self.annotate(Annotation::Draw(state.path(), shape), Sequel::Stay)
            }
            _ => self.escape(),
        }
    }

    pub(super) fn key(&mut self, key: Key) {
        match key {
            Key::Escape
                if self.page == Page::Games && !self.frame.games.take_doomed().is_empty() => {}
            Key::Escape if self.page == Page::Training => self.command(Command::LeaveTraining),
            Key::Escape if self.page != Page::Board => self.command(Command::Show(Page::Board)),
            Key::Escape => self.escape(),
            Key::Arrow(dx, 0) if self.steps_by_arrows() => {
                self.command(Command::Browse(if dx < 0 { Browse::Back } else { Browse::Forward }))
            }
            Key::Arrow(dx, dy) => self.arrow(dx, dy),
            Key::Tab => {
                self.gesture.cursor =
                    self.gesture.cursor.or(self.state.as_ref().and_then(first_cursor))
            }
            Key::Enter => self.enter(),
            Key::Backspace => self.backspace(),
            Key::Letter(letter) => self.letter(letter),
        }
    }

    /// Left and Right step through the moves, unless there is a cursor on the board or a piece in hand.
    fn steps_by_arrows(&self) -> bool {
        let is_idle = self.state.as_ref().is_some_and(|it| matches!(it.selection, Selection::Idle));
        self.gesture.cursor.is_none() && is_idle
    }

    /// Gives up whatever is under way.
    fn escape(&mut self) {
        if let Some(state) = &mut self.state {
            self.gesture.cursor.take_if(|_| matches!(state.selection, Selection::Idle));
            state.cancel();
        }
        (self.gesture.dragged_to, self.press, self.question) = (None, None, None);
        self.frame.panel.sql.cancel();
        self.frame.panel.sql.put_lights_out();
        if self.trouble.is_some() {
            // Any order replaces one that is waiting for a lock.
            self.change(|_| Ok(()));
        }
    }

    /// Moves through a picker's options, or else moves the cursor.
    fn arrow(&mut self, dx: i32, dy: i32) {
        let (Some(state), Some(scene)) = (&mut self.state, self.frame.board.scene()) else {
            return;
        };
        if let Some(picker) = &scene.picker {
            state.option = picker.next_option((dx, dy));
            return;
        }
        let next = self.gesture.cursor.and_then(|spot| scene.next_spot(spot, (dx, dy)));
        self.gesture.cursor = next.or_else(|| first_cursor(state));
        state.pointed = self.gesture.cursor;
    }

    fn enter(&mut self) {
        let Some(state) = &mut self.state else { return };
        let is_typed = |&(glyph, _): &(u8, _)| glyph_symbol(glyph) == Some(&state.typed);
        let mv = if let Some((glyph, _)) = SIGNS.into_iter().find(is_typed) {
            state.typed.clear();
            return self.tree_action(Action::Glyph(glyph));
        } else if !state.typed.is_empty() {
            state.enter_typed()
        } else if let Selection::Choosing { .. } = state.selection {
            state.choose(state.option)
        } else {
            self.gesture.cursor.and_then(|spot| state.click(spot))
        };
        self.play(mv);
    }

    fn backspace(&mut self) {
        if let Some(state) = &mut self.state {
            state.typed.pop();
        }
    }

    /// At a picker, a piece's letter promotes to it. Otherwise a move is being typed.
    fn letter(&mut self, letter: char) {
        let Some(state) = &mut self.state else { return };
        if let Selection::Choosing { options, .. } = &state.selection {
            let is_named =
                |kind| state.rules().kind(kind).id.eq_ignore_ascii_case(&letter.to_string());
            let option = options.iter().position(|moves| moves[0].becomes.is_some_and(is_named));
            let mv = option.and_then(|option| state.choose(option));
            self.play(mv);
        } else if letter == '{' && state.typed.is_empty() {
            self.tree_action(Action::EditComment);
        } else if state.typed.len() < LONGEST_TYPED_MOVE {
            state.typed.push(letter);
        }
    }
}

/// The cursor appears on the piece in hand, or else on the person's king.
fn first_cursor(state: &BoardState) -> Option<Spot> {
    let leader = state.leader(&state.moment().setup, state.snapshot.acting_side());
    let cell = leader.map(|(cell, _)| cell).or(state.rules().board.cells().next());
    state.selection.held().or(cell.map(Spot::Cell))
}

/// `option` is what the picker, if there is one, has under the pointer.
fn press(
    state: &mut BoardState,
    spot: Option<Spot>,
    option: Option<Option<usize>>,
) -> Option<Move> {
    match (option, spot) {
        (Some(Some(option)), _) => state.choose(option),
        (None, Some(spot)) => state.click(spot),
        _ => {
            state.cancel();
            None
        }
    }
}

fn release(state: &mut BoardState, spot: Option<Spot>, press: Press) -> Option<Move> {
    let held = state.in_hand()?;
    match spot {
        Some(spot) if spot == held => press.is_second.then(|| state.click(held))?,
        Some(spot) if state.premove.is_some() => state.click(spot),
        Some(Spot::Cell(target)) => state.let_go(target),
        _ => {
            state.cancel();
            None
        }
    }
}
