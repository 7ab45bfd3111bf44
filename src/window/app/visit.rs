//! Looking at stored games, and at lines that no game had, while the game in play waits behind.

use std::sync::Arc;

use super::App;
use crate::board::Side;
use crate::opponent::{self, Level};
use crate::rules::Setup;
use crate::session::{GameId, Player, Snapshot};
use crate::window::archive::Event;
use crate::window::archive::librarian::Topic;
use crate::window::desk::{Desk, Standing};
use crate::window::message::{Page, Pane};
use crate::window::status::Remark;
use crate::window::view::View;

impl App {
    /// The desk of the game in play, on show or not.
    pub(super) fn in_play(&self) -> Option<&Desk> {
        self.behind.first().map(|(desk, _)| desk).or(self.desk.as_ref())
    }

    /// The desk of the stored game that is on show, or that the line on show comes from.
    pub(super) fn game_desk(&self) -> Option<&Desk> {
        game_desk(self.desk.as_ref(), &self.behind)
    }

    pub(super) fn is_visiting(&self) -> bool {
        !self.behind.is_empty()
    }

    pub(super) fn visit(&mut self, id: GameId, plies: usize) {
        let known = self.snapshot();
        self.librarian.ask(Topic::Game, move |session| {
            let game = session.look_up(id, known.as_ref())?;
            let values = opponent::piece_values(game.rules()).into();
            Ok(Event::Found(Arc::new(game), values, plies))
        });
    }

    pub(super) fn take_game(&mut self, game: Arc<Snapshot>, values: Arc<[i32]>, plies: usize) {
        self.leave_all();
        let is_from_the_list = self.page == Page::Games;
        self.show_page(Page::Board);
        let Some(in_play) = &mut self.desk else { return };
        if in_play.snapshot.id == game.id {
            return if is_from_the_list {
                in_play.look_at_present()
            } else {
                in_play.look_at(plies)
            };
        }
        let is_timed = in_play.snapshot.clocks_run();
        let mut desk = Desk::new(game, values).with_standing(Standing::Stored);
        desk.look_at(plies);
        desk.remark = is_timed.then(|| Remark::error("The clock of the game in play is running"));
        self.put_in_front(desk);
        if ![Pane::Explorer, Pane::Review, Pane::Analysis].contains(&self.frame.panel.pane) {
            self.frame.panel.show_pane(Pane::Notes);
        }
    }

    /// Goes back to what was on show before.
    pub(super) fn leave(&mut self) {
        let was_line = self.desk.as_ref().is_some_and(|desk| desk.standing == Standing::Line);
        if let Some((desk, view)) = self.behind.pop() {
            let view = if was_line { self.style.view } else { view };
            self.sit_down_at(desk);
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
        if self.desk.as_ref().is_some_and(|desk| desk.standing == Standing::Line) {
            self.leave();
        }
        self.desk.iter_mut().for_each(|desk| desk.look_at(plies));
    }

    /// Plays a move where a person may, and otherwise shows where it leads.
    pub(super) fn explore(&mut self, name: &str) {
        let Some(desk) = &self.desk else { return };
        match desk.legal_moves().iter().find(|legal| legal.name == name) {
            Some(legal) if desk.may_move() => self.play(Some(legal.mv)),
            _ => self.follow(&[name.to_owned()]),
        }
    }

    /// Shows the first of some moves from the position on show, with the others ready to step through.
    pub(super) fn follow(&mut self, moves: &[String]) {
        let Some(desk) = &mut self.desk else { return };
        let fork = desk.plies_shown();
        let next = desk.snapshot.log.get(fork).and_then(|ply| ply.played());
        if matches!((moves, next), ([only], Some(next)) if *only == next.name) {
            return desk.look_at(fork + 1);
        }
        let mut line = match desk.snapshot.with_line(fork, moves) {
            Ok(line) => desk.of_line(line),
            Err(error) => return self.remark(Remark::error(error.to_string())),
        };
        line.look_at(fork + 1);
        if desk.standing == Standing::Line {
            *desk = line;
        } else {
            let view = self.style.view;
            self.put_in_front(line);
            self.style.view = view;
        }
    }

    /// The game on show is left as it is.
    pub(super) fn play_on(&mut self) {
        let Some(desk) = &self.desk else { return };
        let (game, plies) = (Arc::clone(&desk.snapshot), desk.plies_shown());
        let players = seats(&game, &desk.moment().setup, self.preferences.level());
        self.on_the_board(move |session| session.play_on(&game, plies, players.clone()).map(drop));
    }

    fn put_in_front(&mut self, desk: Desk) {
        let view = self.style.view;
        let covered = self.sit_down_at(desk);
        self.behind.extend(covered.map(|desk| (desk, view)));
    }
}

pub(super) fn game_desk<'a>(
    on_show: Option<&'a Desk>,
    behind: &'a [(Desk, View)],
) -> Option<&'a Desk> {
    on_show.filter(|desk| desk.standing != Standing::Line).or(behind.last().map(|(desk, _)| desk))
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
