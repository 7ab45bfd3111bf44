//! Looking at stored games, and at lines that no game had, while the game in play waits behind.

use std::sync::Arc;

use super::App;
use crate::board::Side;
use crate::opponent::{self, Level};
use crate::rules::Setup;
use crate::session::{self, GameId, Player, Snapshot};
use crate::window::archive::Event;
use crate::window::archive::librarian::Topic;
use crate::window::board::state::{BoardState, Standing};
use crate::window::board::status::Remark;
use crate::window::board::view::View;
use crate::window::input::{Page, Pane};

impl App {
    /// The board state of the game in play, on show or not.
    pub(super) fn in_play(&self) -> Option<&BoardState> {
        self.behind.first().map(|(state, _)| state).or(self.state.as_ref())
    }

    /// The board state of the stored game that is on show, or that the line on show comes from.
    pub(super) fn game_state(&self) -> Option<&BoardState> {
        game_state(self.state.as_ref(), &self.behind)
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
        let keeps_pane = match self.frame.panel.pane {
            Pane::Explorer | Pane::Review | Pane::Analysis => true,
            Pane::Sql => !is_from_the_list,
            Pane::Table | Pane::Candidates | Pane::Notes => false,
        };
        if !keeps_pane {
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
        let was_line = self.state.as_ref().is_some_and(|state| state.standing == Standing::Line);
        if let Some((state, view)) = self.behind.pop() {
            let view = if was_line { self.style.view } else { view };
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
        if self.state.as_ref().is_some_and(|state| state.standing == Standing::Line) {
            self.leave();
        }
        self.state.iter_mut().for_each(|state| state.look_at(plies));
    }

    /// Plays a move where a person may, and otherwise shows where it leads.
    pub(super) fn explore(&mut self, name: &str) {
        let Some(state) = &self.state else { return };
        match state.legal_moves().iter().find(|legal| legal.name == name) {
            Some(legal) if state.may_move() => self.play(Some(legal.mv)),
            _ => self.follow(&[name.to_owned()]),
        }
    }

    /// Shows the first of some moves from the position on show, with the others ready to step through.
    pub(super) fn follow(&mut self, moves: &[String]) {
        let Some(state) = &mut self.state else { return };
        let fork = state.plies_shown();
        let next = state.snapshot.log.get(fork).and_then(|ply| ply.played());
        if matches!((moves, next), ([only], Some(next)) if *only == next.name) {
            return state.look_at(fork + 1);
        }
        let mut line = match state.snapshot.with_line(fork, moves) {
            Ok(line) => state.of_line(line),
            Err(error) => return self.remark(Remark::error(error.to_string())),
        };
        line.look_at(fork + 1);
        if state.standing == Standing::Line {
            *state = line;
        } else {
            let view = self.style.view;
            self.put_in_front(line);
            self.style.view = view;
        }
    }

    /// The game on show is left as it is.
    pub(super) fn play_on(&mut self) {
        let Some(state) = &self.state else { return };
        let (game, plies) = (Arc::clone(&state.snapshot), state.plies_shown());
        let players = seats(&game, &state.moment().setup, self.preferences.level());
        self.on_the_board(move |session| session.play_on(&game, plies, players.clone()).map(drop));
    }

    fn put_in_front(&mut self, state: BoardState) {
        let view = self.style.view;
        let covered = self.sit_down_at(state);
        self.behind.extend(covered.map(|state| (state, view)));
    }
}

pub(super) fn game_state<'a>(
    on_show: Option<&'a BoardState>,
    behind: &'a [(BoardState, View)],
) -> Option<&'a BoardState> {
    on_show
        .filter(|state| state.standing != Standing::Line)
        .or(behind.last().map(|(state, _)| state))
}

/// A person takes the side to move, and the computer the rest, at any level that it had in `game`.
pub(super) fn seats(game: &Snapshot, setup: &Setup, usual: Level) -> Vec<Player> {
    let level = game.players.iter().find_map(|player| player.level).unwrap_or(usual);
    let person =
        game.rules().players().find(|&side| side == setup.side_to_move()).unwrap_or(Side::FIRST);
    let seat = |side| {
        if side == person { Player::person() } else { Player::computer(level) }
    };
    game.rules().sides().map(seat).collect()
}
