//! The ways in which a new game begins.

use std::sync::Arc;

use super::App;
use super::message::Reply;
use crate::board::Side;
use crate::opponent::{Clock, Level, Network};
use crate::rules::Setup;
use crate::session::{self, Player, Snapshot};
use crate::tables::Rules;
use crate::window::input::Pane;
use crate::window::picker::new_game::NewGame;

impl App {
    pub(super) fn start_game(&mut self) {
        let page = &self.frame.new_game;
        if let (Some(game), Ok(clock)) = (page.game(self.seed), page.clock.read()) {
            self.start_timed(game, clock);
        }
    }

    pub(super) fn start(&mut self, game: NewGame) {
        self.start_timed(game, None);
    }

    pub(super) fn start_timed(
        &mut self,
        NewGame { variant, start, players }: NewGame,
        clock: Option<Clock>,
    ) {
        self.remember_level(&players);
        // The game that is left may have been started by a command, and so not be among the recent.
        let left = self.snapshot();
        let played = left.iter().map(|left| &left.variant).chain([&variant]);
        self.remember(|liked| played.for_each(|game| liked.recent.note(game)));
        self.return_to_the_game();
        self.order(move |session| {
            session.start_timed(Arc::clone(&variant), &start, players.clone(), clock)?;
            Ok(Network::take_up(&variant).pop().map_or(Reply::Nothing, Reply::Remark))
        });
    }

    /// Each player moves on to the next side.
    pub(super) fn rematch(&mut self) {
        let Some(game) = self.snapshot() else { return };
        let mut players = game.players.clone();
        players[..game.rules().players().count()].rotate_right(1);
        let (variant, start) = (Arc::clone(&game.variant), game.start.clone());
        self.start_timed(NewGame { variant, start, players }, game.clock);
    }

    /// The game on show is left as it is.
    pub(super) fn play_on(&mut self) {
        let Some(state) = &self.state else { return };
        self.go_on_from_here(seats(
            &state.snapshot,
            state.rules(),
            &state.moment().setup,
            self.preferences.level(),
        ));
    }

    pub(super) fn open_analysis_board(&mut self) {
        let Some(game) = self.snapshot() else { return };
        self.go_on_from_here(people(&game, &Player::named("Analysis")));
        self.show_pane(Pane::Analysis);
    }

    fn go_on_from_here(&mut self, players: Vec<Player>) {
        let Some(state) = &self.state else { return };
        let (tree, node) = (Arc::clone(&state.tree), state.node());
        self.on_the_board(move |session| session.play_on(&tree, node, players.clone()).map(drop));
    }

    /// A game of the variant on show, between people whose names are asked for.
    pub(super) fn enter_scoresheet(&mut self) {
        let Some(game) = self.snapshot() else { return };
        let (variant, players) = (Arc::clone(&game.variant), people(&game, &Player::named("?")));
        let start = session::fresh_start(&variant, self.seed);
        self.start(NewGame { variant, start, players });
        self.order(|session| {
            let id = session.snapshot().ok_or(session::Error::NoGame)?.id;
            Ok(Reply::Details(session.details(id)?.into()))
        });
    }
}

/// A side that is nobody's, such as the dice, stays the computer's.
fn people(game: &Snapshot, person: &Player) -> Vec<Player> {
    let mut players = Player::defaults(game.rules(), Level::DEFAULT);
    players[..game.rules().players().count()].fill(person.clone());
    players
}

/// A person takes the side to move, and the computer the rest, at any level that it had in `game`.
pub(super) fn seats(game: &Snapshot, rules: &Rules, setup: &Setup, usual: Level) -> Vec<Player> {
    let level = game.players.iter().find_map(|player| player.level).unwrap_or(usual);
    let person = rules.players().find(|&side| side == setup.side_to_move()).unwrap_or(Side::FIRST);
    let seat = |side| {
        if side == person { Player::person() } else { Player::computer(level) }
    };
    rules.sides().map(seat).collect()
}
