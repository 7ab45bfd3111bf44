//! What each menu item and button does.

use std::slice;
use std::sync::Arc;

use super::App;
use super::message::Reply;
use crate::board::Side;
use crate::session::{self, Player, Session, Snapshot};
use crate::variant::Variant;
use crate::window::board::state::BoardState;
use crate::window::board::status::{Question, Remark};
use crate::window::input::{Aid, Browse, Command, Divider, Page, Pane};
use crate::window::picker::new_game::NewGame;
use crate::window::widgets::file_dialog;

impl App {
    pub(super) fn command(&mut self, command: Command) {
        match command {
            // Their keys are meant for a field there.
            Command::Undo | Command::Redo if self.page != Page::Board => {}
            Command::Undo | Command::Redo if self.step_in_history(command == Command::Undo) => {}
            _ if self.is_visiting() && changes_the_game(&command) => self.remark(Remark::note(
                "This is not the game in play. Close it to go back, or play on from here",
            )),
            Command::Show(Page::Details) => self.ask_for_details(),
            Command::Show(page) => self.show_page(page),
            Command::ShowPane(pane) => self.show_pane(pane),
            Command::FocusPane => {
                self.show_pane(self.frame.panel.pane().unwrap_or(self.preferences.pane));
                self.frame.panel.focus_pane();
            }
            Command::TogglePane => self.toggle_pane(),
            Command::Divide(divider, place) => self.divide(divider, place),
            Command::Tree(action) => self.tree_action(action),
            Command::Practise(action) => self.practise(action),
            Command::Rematch => self.rematch(),
            Command::AnalysisBoard => self.open_analysis_board(),
            Command::EnterScoresheet => self.enter_scoresheet(),
            Command::SaveDetails => self.save_details(),
            Command::Undo => self.on_the_board(Session::undo_turn),
            Command::Redo => self.on_the_board(Session::redo_turn),
            Command::GoOn => self.on_the_board(|session| session.set_paused(false)),
            Command::Pause => self.on_the_board(|session| session.set_paused(true)),
            Command::Pass => {
                self.play(self.state.as_ref().and_then(BoardState::pass).map(|pass| pass.mv))
            }
            Command::ActInPlace => self.act_in_place(),
            Command::Decline => {
                let mv = self.state.as_mut().and_then(BoardState::decline);
                self.play(mv);
            }
            Command::Resign => self.ask_about_resigning(),
            Command::OfferDraw => self.offer_draw(),
            Command::Answer(is_yes) => self.answer(is_yes),
            Command::Seat(side, player) => self.seat(side, player),
            Command::AddEngine(protocol) => self.add_engine(protocol),
            Command::Archive(action) => self.archive_action(action),
            Command::Browse(step) => self.browse(step),
            Command::Flip => self.flip(),
            Command::Change(setting) => self.change_setting(setting),
            Command::Sql(action) => {
                if let Some((game, plies)) = self.frame.panel.sql.act(action) {
                    self.visit(game, Some(plies));
                }
            }
            Command::SaveAnswer => self.save_answer(),
            Command::NewGameEdited => self.frame.new_game.edited(),
            Command::ChooseGameFile => self.choose_game_file(),
            Command::StartGame => self.start_game(),
            Command::TrainChosen => self
                .frame
                .new_game
                .picker
                .chosen()
                .into_iter()
                .for_each(|it| self.offer_training(it)),
            Command::LeaveTraining => self.turn_to(self.frame.training.origin),
            Command::Aid(aid) => self.aid(aid),
            Command::Quit => self.quit(),
        }
    }

    pub(super) fn snapshot(&self) -> Option<Arc<Snapshot>> {
        self.state.as_ref().map(|state| Arc::clone(&state.snapshot))
    }

    pub(super) fn show_page(&mut self, page: Page) {
        match (page, self.snapshot()) {
            (Page::NewGame, Some(snapshot)) => {
                self.frame.new_game.picker.set_colours(self.style.ground.colours);
                self.frame.new_game.usual_level = self.preferences.level();
                let (recent, engines) = (&self.preferences.recent, self.preferences.engines.keys());
                self.frame.new_game.offer_again(&snapshot, recent, engines);
            }
            (Page::Rules, Some(snapshot)) => {
                self.frame.rules.show(&snapshot.variant, &self.style.set, self.style.ground.colours)
            }
            (Page::Games, _) => self.reload_list(),
            _ => {}
        }
        self.turn_to(page);
    }

    /// Shows a page as it was left.
    fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.frame.show_page(page);
        self.keep_advice_current();
    }

    pub(super) fn offer_training(&mut self, variant: Arc<Variant>) {
        if self.page != Page::Training {
            self.frame.training.origin = self.page;
        }
        self.frame.training.offer(variant);
        self.turn_to(Page::Training);
    }

    pub(super) fn show_pane(&mut self, pane: Pane) {
        self.show_page(Page::Board);
        self.frame.panel.show_pane(pane);
        self.remember(|liked| (liked.pane, liked.pane_hidden) = (pane, false));
        if pane == Pane::Sql {
            self.frame.panel.sql.take_focus();
        }
    }

    fn toggle_pane(&mut self) {
        if self.frame.panel.pane().is_none() {
            return self.show_pane(self.preferences.pane);
        }
        self.show_page(Page::Board);
        self.frame.panel.hide_pane();
        self.remember(|liked| liked.pane_hidden = true);
    }

    fn divide(&mut self, divider: Divider, place: i32) {
        let (width, share) = (self.frame.panel_width_at(place), self.frame.panel.share_at(place));
        self.remember(|liked| match divider {
            Divider::Panel => liked.panel_width = Some(width),
            Divider::Pane => liked.pane_share = Some(share),
        });
        self.arrange();
    }

    /// Makes a change, having brought the game as it stands into view.
    pub(super) fn on_the_board(
        &mut self,
        change: impl Fn(&mut Session) -> Result<(), session::Error> + Send + 'static,
    ) {
        self.return_to_the_game();
        self.change(change);
    }

    pub(super) fn return_to_the_game(&mut self) {
        self.leave_all();
        self.show_page(Page::Board);
        self.browse(Browse::Present);
    }

    fn browse(&mut self, step: Browse) {
        let Some(state) = self.state.as_mut().filter(|_| self.page == Page::Board) else { return };
        self.frame.board.take_focus();
        state.browse(step);
    }

    fn act_in_place(&mut self) {
        self.frame.board.take_focus();
        if let Some(state) = &mut self.state
            && let Some(held) = state.selection.held()
        {
            state.click(held);
        }
    }

    fn ask_about_resigning(&mut self) {
        if let Some(side) = self.snapshot().map(|snapshot| snapshot.acting_side()) {
            self.return_to_the_game();
            // Enter is not to click the square that the cursor was left on.
            self.gesture.cursor = None;
            self.ask(Question::Resign(side));
        }
    }

    /// A person is asked in the status bar, and the computer by the session.
    fn offer_draw(&mut self) {
        let Some(snapshot) = self.snapshot() else { return };
        let side = snapshot.acting_side();
        self.return_to_the_game();
        match snapshot.rivals(side).any(|rival| snapshot.player(rival).is_person()) {
            true => self.ask(Question::Draw(side)),
            false => self.ask_the_computer_to_draw(side),
        }
    }

    /// Ends the game in a draw, unless the computer has a side that would rather play on.
    fn ask_the_computer_to_draw(&mut self, offerer: Side) {
        let Some(snapshot) = self.snapshot() else { return };
        if snapshot.rivals(offerer).all(|rival| snapshot.player(rival).is_person()) {
            return self.on_the_board(Session::agree_draw);
        }
        self.order(move |session| {
            let answer = if session.offer_draw(offerer)? { "accepts" } else { "declines" };
            Ok(Reply::Remark(format!("The computer {answer} the draw")))
        });
    }

    fn answer(&mut self, is_yes: bool) {
        self.frame.board.take_focus();
        match (self.question.take().filter(|_| is_yes), self.snapshot()) {
            (Some(Question::Draw(side)), _) => self.ask_the_computer_to_draw(side),
            (Some(Question::Resign(side)), _) => {
                self.on_the_board(move |session| session.resign(side))
            }
            (Some(Question::Blunder { subject, mv, .. }), _) => {
                self.change(move |session| session.play(subject.revision, mv.mv))
            }
            (Some(Question::Restart(variant)), Some(snapshot)) => {
                let start = session::fresh_start(&variant, self.seed);
                // The new rules may have more sides, or fewer.
                let mut players = snapshot.players.clone();
                players
                    .resize(variant.rules.sides.len(), Player::computer(self.preferences.level()));
                self.start_timed(NewGame { variant, start, players }, snapshot.clock);
            }
            _ => {}
        }
    }

    fn seat(&mut self, side: Side, mut player: Player) {
        let Some(mut players) = self.snapshot().map(|snapshot| snapshot.players.clone()) else {
            return;
        };
        // A menu that was open may be about an earlier game.
        let Some(old) = players.get_mut(side.index()) else { return };
        self.remember_level(slice::from_ref(&player));
        // A change of level alone keeps the name.
        if (old.level.is_some(), &old.engine) == (player.level.is_some(), &player.engine) {
            player.name.clone_from(&old.name);
        }
        *old = player;
        self.change(move |session| session.set_players(players.clone()));
    }

    fn save_answer(&mut self) {
        let path = file_dialog::ask_where_to_save("Save as CSV", "CSV files (*.csv)", "answer.csv");
        path.into_iter().for_each(|path| self.frame.panel.sql.save(path));
    }

    /// The database is never read as a game file: see [`file_dialog`].
    fn choose_game_file(&mut self) {
        let filter = "Game files (*.{toml,ini,zrf,ZRF,txt})";
        let Some(path) = file_dialog::ask_what_to_open("Open a game file", filter) else { return };
        self.order(move |session| {
            Ok(Reply::GameFile(match session.store().occupies(&path) {
                true => Err(format!("{} is the database, not a game file.", path.display())),
                false => Ok(path.clone()),
            }))
        });
    }
}

fn changes_the_game(command: &Command) -> bool {
    use Command::{GoOn, OfferDraw, Pause, Redo, Resign, Seat, Undo};
    matches!(
        command,
        Undo | Redo | GoOn | Pause | Resign | OfferDraw | Seat(..) | Command::Aid(Aid::MoveNow)
    )
}
