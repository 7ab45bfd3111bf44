//! Changing the preferences, putting them into effect, and keeping them for next time.

use std::iter;
use std::time::{Duration, Instant};

use super::App;
use crate::board::{MAX_SIDES, Side};
use crate::protocol::Protocol;
use crate::session::{Player, Snapshot};
use crate::window::board::sound::Speaker;
use crate::window::board::status::Remark;
use crate::window::board::view::View;
use crate::window::input::{Page, Setting};
use crate::window::settings::{Flip, Preferences, engines, file};
use crate::window::widgets::file_dialog;
use crate::window::widgets::palette::Theme;

/// What changes in passing, such as the window's size, is saved once it has stood for this long.
const SETTLING_TIME: Duration = Duration::from_secs(1);

impl App {
    pub(super) fn change_setting(&mut self, setting: Setting) {
        let liked = &mut self.preferences;
        match setting {
            Setting::Set(set) => liked.choose_set(&set),
            Setting::Colours(title) => liked.colours = title.to_owned(),
            Setting::Chequers => {
                let game = self.state.as_ref().map(|state| state.snapshot.variant.name.clone());
                liked.chequered.extend(game.map(|game| (game, !self.style.ground.chequered)));
            }
            Setting::EnglishNames => liked.english_names ^= true,
            Setting::DarkTheme => {
                liked.theme = if liked.theme == Theme::Dark { Theme::Light } else { Theme::Dark };
                liked.theme.apply();
            }
            Setting::Glide => liked.glide ^= true,
            Setting::Sound => {
                liked.sound ^= true;
                // A device may have been plugged in since the last one gave up.
                self.motion.speaker = Speaker::default();
            }
            Setting::Warnings => liked.warnings ^= true,
            Setting::DangerMarks => {
                self.state.iter().for_each(|state| *liked.danger_marks_in(&state.snapshot) ^= true)
            }
            Setting::TraditionalMoves => liked.traditional_moves ^= true,
            Setting::Analyst(name) => liked.analyst = name,
        }
        self.dress_the_board();
        self.save_choice();
    }

    /// Gives the board state on show the look that is preferred.
    pub(super) fn dress_the_board(&mut self) {
        self.style.ground.colours = self.preferences.board_colours();
        if let Some(state) = &mut self.state {
            self.style.set = self.preferences.set_for(&state.snapshot.variant);
            self.style.ground.chequered = self.preferences.is_chequered(&state.snapshot.variant);
            state.set_liking(self.preferences.liking(&state.snapshot));
        }
        (self.motion.is_still, self.motion.is_silent) =
            (!self.preferences.glide, !self.preferences.sound);
        self.adviser.set_analyst(self.preferences.analyst.as_ref());
    }

    pub(super) fn flip(&mut self) {
        self.show_page(Page::Board);
        let Some(game) = self.snapshot() else { return };
        self.style.view = self.style.view.next(&game.variant);
        if !self.is_visiting() {
            let flip = Flip { game: game.id.0, degrees: self.style.view.degrees() };
            self.remember(|liked| liked.flip = Some(flip));
        }
    }

    /// A game is seen from the side of whoever plays it, unless they have turned the board.
    pub(super) fn view_of(&self, game: &Snapshot) -> View {
        let person = game.rules().sides().find(|&side| game.player(side).is_person());
        let seat = View::from_seat(&game.variant, person.unwrap_or(Side::FIRST));
        let flip = self.preferences.flip.filter(|flip| flip.game == game.id.0);
        let views = iter::successors(Some(seat), |view| Some(view.next(&game.variant)));
        let is_wanted = |view: &View| flip.is_some_and(|flip| flip.degrees == view.degrees());
        views.take(MAX_SIDES).find(is_wanted).unwrap_or(seat)
    }

    pub(super) fn remember_level(&mut self, players: &[Player]) {
        if let Some(level) = players.iter().find_map(|player| player.level) {
            self.remember(|liked| liked.level = level.get());
        }
    }

    pub(super) fn add_engine(&mut self, protocol: Protocol) {
        let Some(file) = file_dialog::ask_what_to_open("Choose the engine's program", "") else {
            return;
        };
        self.show_page(Page::Board);
        let Some((stem, entry)) = engines::entry_for(&file, protocol) else {
            return self
                .remark(Remark::error(format!("{} is no name for a program", file.display())));
        };
        // An entry that is there may have been given arguments and options by hand.
        let engines = &self.preferences.engines;
        let names = iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
        let mut names = names.filter(|name| engines.get(name).is_none_or(|known| *known == entry));
        let name = names.next().unwrap_or_default();
        self.remark(Remark::note(format!(
            "You can now give {name} a side, in the Players menu or a new game"
        )));
        self.preferences.engines.insert(name, entry);
        self.save_choice();
    }

    /// For what changes in passing. It is saved a little later, and a failure is not worth a remark.
    pub(super) fn remember(&mut self, change: impl FnOnce(&mut Preferences)) {
        change(&mut self.preferences);
        self.save_due = Some(Instant::now() + SETTLING_TIME);
    }

    pub(super) fn save_preferences(&mut self) -> Result<(), String> {
        self.save_due = None;
        if self.saved_preferences != self.preferences {
            file::save(&self.saved_preferences, &self.preferences)?;
            self.saved_preferences = self.preferences.clone();
        }
        Ok(())
    }

    fn save_choice(&mut self) {
        if let Err(error) = self.save_preferences() {
            self.remark(Remark::error(format!(
                "This choice cannot be kept for next time. {error}"
            )));
        }
    }
}
