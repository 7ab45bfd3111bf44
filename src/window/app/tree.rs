//! Writing in the game on show: side lines, comments, signs and drawings, and undoing those.

use std::sync::Arc;

use super::App;
use super::message::Reply;
use crate::session::{Annotated, Annotation, GameId, Path};
use crate::window::board::state::{BoardState, Standing};
use crate::window::board::status::Remark;
use crate::window::input::Page;
use crate::window::input::tree::Action;

/// What is to follow an annotation.
#[derive(Clone)]
pub enum Sequel {
    /// The board goes to where it leads, or along this path.
    Follow(Option<Path>),
    Stay,
    /// It undoes another, or redoes one.
    Step {
        is_back: bool,
        to: Path,
    },
}

impl App {
    pub(super) fn tree_action(&mut self, action: Action) {
        let Some(state) = self.state.as_ref().filter(|_| self.page == Page::Board) else { return };
        let (path, follow) = (state.path(), Sequel::Follow(None));
        // The button that was pressed may be another by the time that this is done.
        self.frame.board.take_focus();
        match action {
            Action::PlayLine(moves) => self.play_line(moves),
            Action::CloseComment(_) => {}
            _ if state.standing == Standing::Practice => {
                self.remark(Remark::note("Nothing is written down in practice"))
            }
            Action::EditComment => self.frame.panel.moves.edit(state),
            Action::Promote => self.annotate(Annotation::Promote(path), follow),
            Action::Replace => self.annotate(Annotation::Replace(path), follow),
            Action::Delete => self.annotate(Annotation::Delete(path), follow),
            Action::Glyph(glyph) => self.annotate(Annotation::Glyph(path, glyph), follow),
        }
    }

    /// Where the game in play goes on, a person plays the first move, and no more if another has the next.
    pub(super) fn play_line(&mut self, moves: Vec<String>) {
        let Some(state) = &self.state else { return };
        let first = state.legal_moves().iter().find(|it| Some(&it.name) == moves.first());
        let is_own_game = state.snapshot.is_open_ended(true) && state.snapshot.undone.is_empty();
        let is_a_move = state.is_live() && state.may_move() && (moves.len() == 1 || !is_own_game);
        match first.map(|it| it.mv) {
            Some(mv) if is_a_move || state.standing == Standing::Practice => self.play(Some(mv)),
            _ => self.add_line(moves, true),
        }
    }

    /// Adds moves to the position on show, and shows the first or the last. Those that the tree has
    /// are only stepped through.
    pub(super) fn add_line(&mut self, moves: Vec<String>, shows_last: bool) {
        let Some(state) = &mut self.state else { return };
        let (path, end) = (state.path(), [state.path(), moves.clone()].concat());
        if shows_last && state.tree[state.tree.nearest(&end)].depth == end.len() {
            return state.follow_path(&end);
        }
        self.annotate(Annotation::Line(path, moves), Sequel::Follow(shows_last.then_some(end)));
    }

    /// Stores the comment that is being typed, if one is.
    pub(super) fn keep_comment(&mut self, is_kept: bool) {
        if let Some(comment) = self.frame.panel.moves.close_editor().filter(|_| is_kept) {
            self.annotate_game(
                comment.game,
                Annotation::Comment(comment.path, comment.words),
                Sequel::Stay,
            );
        }
    }

    /// Undoes or redoes what was last written, and says whether there was anything.
    pub(super) fn step_in_history(&mut self, is_back: bool) -> bool {
        let way = self.state.as_ref().and_then(|state| state.history.way(is_back, &state.tree));
        way.map(|(restore, to)| self.annotate(restore, Sequel::Step { is_back, to })).is_some()
    }

    pub(super) fn annotate(&mut self, annotation: Annotation, sequel: Sequel) {
        if let Some(game) = self.snapshot().filter(|_| !self.is_practising()) {
            self.annotate_game(game.id, annotation, sequel);
        }
    }

    fn annotate_game(&mut self, id: GameId, annotation: Annotation, sequel: Sequel) {
        let from = self.state.as_ref().map(|state| state.path()).unwrap_or_default();
        self.order(move |session| {
            let annotated = session.annotate(id, &annotation)?;
            Ok(Reply::Annotated(annotated, from.clone(), sequel.clone()))
        });
    }

    /// `from` is where the board stood. The game in play has been reported already.
    pub(super) fn take_annotated(
        &mut self,
        Annotated { game, trees, path }: Annotated,
        from: Path,
        sequel: Sequel,
    ) {
        self.frame.games.forget();
        let is_its = |state: &&mut BoardState| {
            state.snapshot.id == game.id && state.standing != Standing::Practice
        };
        let Some(state) = self.state.as_mut().filter(is_its) else { return };
        if state.standing == Standing::Stored {
            state.correct(Arc::clone(&game));
        }
        let [before, after] = trees.each_ref().map(|tree| tree[tree.present()].depth);
        match sequel {
            Sequel::Stay => state.history.note(trees, [path.clone(), path]),
            Sequel::Follow(to) => {
                state.follow_path(to.as_ref().unwrap_or(&path));
                state.history.note(trees, [from, state.path()]);
                if after < before {
                    let lost = "The game is shorter now. The moves that it had are a side line";
                    state.remark = Some(Remark::note(lost));
                }
            }
            Sequel::Step { is_back, to } => {
                state.history.step(is_back);
                state.follow_path(&to);
            }
        }
        self.in_panel = None;
    }
}
