//! Looking at stored games, or practising, while the game in play waits behind.

use std::sync::Arc;

use super::App;
use crate::opponent;
use crate::session::{self, GameId, Snapshot};
use crate::window::archive::Event;
use crate::window::archive::librarian::Topic;
use crate::window::board::state::{BoardState, Standing};
use crate::window::board::status::Remark;
use crate::window::input::{Page, Pane};

impl App {
    /// The board state of the game in play, on show or not.
    pub(super) fn in_play(&self) -> Option<&BoardState> {
        self.behind.first().map(|(state, _)| state).or(self.state.as_ref())
    }

    /// The board state of the game that is on show, or that practice hides.
    pub(super) fn game_state(&self) -> Option<&BoardState> {
        let on_show = self.state.as_ref().filter(|state| state.standing != Standing::Practice);
        on_show.or(self.behind.last().map(|(state, _)| state))
    }

    pub(super) fn is_visiting(&self) -> bool {
        !self.behind.is_empty()
    }

    /// With no ply, a stored game is shown at its start, and the game in play as it stands.
    pub(super) fn visit(&mut self, id: GameId, plies: Option<usize>) {
        let known = self.snapshot();
        self.librarian.ask(Topic::Game, move |session| {
            let game = session.look_up(id, known.as_ref())?;
            let values = opponent::piece_values(game.rules()).into();
            Ok(Event::Found(Arc::new(game), values, plies))
        });
    }

    pub(super) fn take_game(
        &mut self,
        game: Arc<Snapshot>,
        values: Arc<[i32]>,
        plies: Option<usize>,
    ) {
        self.leave_all();
        let is_from_the_list = self.page == Page::Games;
        self.show_page(Page::Board);
        let Some(in_play) = &mut self.state else { return };
        if in_play.snapshot.id == game.id {
            return in_play.look_at(plies.unwrap_or(in_play.snapshot.log.len()));
        }
        let is_timed = in_play.snapshot.clocks_run();
        let mut state = BoardState::new(game, values).with_standing(Standing::Stored);
        state.look_at(plies.unwrap_or(0));
        state.remark = is_timed.then(|| Remark::error("The clock of the game in play is running"));
        self.put_in_front(state);
        let suits = |pane| match pane {
            Pane::Explorer | Pane::Review | Pane::Analysis | Pane::Notes => true,
            Pane::Sql => !is_from_the_list,
            Pane::Table | Pane::Candidates => false,
        };
        if !self.frame.panel.pane().is_none_or(suits) {
            self.frame.panel.show_pane(Pane::Notes);
        }
    }

    /// Has the stored game that is open read again.
    pub(super) fn ask_for_corrections(&mut self) {
        let Some(state) = self.game_state().filter(|it| it.standing == Standing::Stored) else {
            return;
        };
        let known = Arc::clone(&state.snapshot);
        self.librarian.ask(Topic::Correction, move |session| {
            let game = match session.look_up(known.id, Some(&known)) {
                Err(session::Error::NoSuchGame(_)) => None,
                game => Some(Arc::new(game?)),
            };
            Ok(Event::Corrected(known.id, game))
        });
    }

    pub(super) fn take_correction(&mut self, id: GameId, game: Option<Arc<Snapshot>>) {
        let mut states = self.state.iter_mut().chain(self.behind.iter_mut().map(|it| &mut it.0));
        match (states.find(|it| it.standing == Standing::Stored && it.snapshot.id == id), game) {
            (Some(state), Some(game)) => state.correct(game),
            (Some(_), None) => {
                self.leave_all();
                self.remark(Remark::note(format!("Game {id} has been deleted")));
            }
            (None, _) => {}
        }
    }

    /// Goes back to what was on show before.
    pub(super) fn leave(&mut self) {
        self.sitting = None;
        if let Some((state, view)) = self.behind.pop() {
            self.sit_down_at(state);
            self.style.view = view;
        }
        if let Some(saved) = self.saved_meanwhile.take() {
            self.take_saved_file(saved);
        }
    }

    pub(super) fn leave_all(&mut self) {
        while self.is_visiting() {
            self.leave();
        }
    }

    pub(super) fn go_to(&mut self, plies: usize) {
        self.leave_practice();
        self.state.iter_mut().for_each(|state| state.look_at(plies));
    }

    pub(super) fn put_in_front(&mut self, state: BoardState) {
        let view = self.style.view;
        let covered = self.sit_down_at(state);
        self.behind.extend(covered.map(|state| (state, view)));
    }
}
