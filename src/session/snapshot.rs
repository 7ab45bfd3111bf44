//! Everything about the current game at one revision, and the questions a front end asks of it.

use std::sync::Arc;

use itertools::Itertools;

use super::clock::Stopwatch;
use super::openings::Book;
use super::record::winner_name;
use super::replay::{Ply, Replay};
use super::{Error, Game, LegalMove, Player, Result};
use crate::board::Side;
use crate::notation::write_fen;
use crate::opponent::{Clock, WeightRow};
use crate::prose::counted;
use crate::rules::{Outcome, Setup};
use crate::store::{self, Answer, GameId, Remark, Revision, ScoredMove, SetUpLink};
use crate::tables::{Piece, Rules};
use crate::variant::Variant;

#[derive(Clone)]
pub struct Snapshot {
    pub id: GameId,
    pub revision: Revision,
    pub variant: Arc<Variant>,
    pub start: Setup,
    /// What `board`, `hand` and `position` hold, playable or not.
    pub setup: Setup,
    /// One for each side, in order.
    pub players: Vec<Player>,
    /// Names and values, in a game that was played elsewhere.
    pub tags: Vec<(String, String)>,
    /// What is written before the first move.
    pub preface: Vec<Remark>,
    pub log: Vec<Ply>,
    /// The plies that can be redone, the next first.
    pub undone: Vec<Ply>,
    /// The computer's candidates at its last move, best first.
    pub scores: Vec<ScoredMove>,
    /// Those candidates, while that move is undone and can be redone.
    pub(super) undone_scores: Vec<ScoredMove>,
    /// The computer's weights that the user has changed.
    pub weights: Vec<WeightRow>,
    /// The clock that each side starts with, in a game that has clocks.
    pub clock: Option<Clock>,
    pub(super) stopwatch: Stopwatch,
    /// Whether the clocks stand still and the computer waits to be told to go on.
    pub paused: bool,
    /// A result that the players gave, where the rules give none or another: a resignation, an
    /// agreed draw, the result of a record that played on.
    pub(super) verdict: Option<Outcome>,
    /// A verdict that was taken back. It is redone after the last of `undone`.
    pub(super) undone_verdict: Option<Outcome>,
    /// Kept only while this is the current game.
    pub(super) set_up_link: Option<SetUpLink>,
    pub(super) replay: Replay,
    pub(super) legal_moves: Vec<LegalMove>,
    /// How many rows of `log`, from the first, are in `move_log` already.
    pub(super) saved_plies: usize,
    /// What [`Snapshot::outcome`] was when the game was last read or saved.
    pub(super) saved_outcome: Option<Outcome>,
    pub(super) start_key: Option<u64>,
    pub(super) book: Arc<Book>,
    /// Whether `start` has changed since the game was last read or saved.
    pub(super) has_new_start: bool,
}

/// The game as it stood after some number of plies.
pub struct Moment {
    pub setup: Setup,
    pub game: Option<Game>,
    /// What the side to move has yet to take in, in order: its own moves of this turn, or else
    /// everyone else's plies since its last. Where two sides alternate, that is the last move.
    pub recent: Vec<Ply>,
    pub captured: Vec<Piece>,
}

impl Moment {
    pub(super) fn new(replay: &Replay, line: &[&Ply]) -> Moment {
        let setup = replay.setup();
        let is_own = |ply: &Ply| ply.side == setup.side_to_move();
        let in_mid_turn = line.last().is_some_and(|ply| is_own(ply));
        let is_recent = |ply: &&&Ply| {
            !ply.is_edit() && is_own(ply) == in_mid_turn && setup.state.turn <= ply.turn + 1
        };
        let recent = &line[line.len() - line.iter().rev().take_while(is_recent).count()..];
        Moment {
            game: replay.game().ok().cloned(),
            recent: recent.iter().map(|&ply| ply.clone()).collect(),
            captured: line
                .iter()
                .filter_map(|ply| ply.played())
                .flat_map(LegalMove::victims)
                .collect(),
            setup,
        }
    }

    /// `None` at the start, and after an edit or a resignation.
    pub fn last_move(&self) -> Option<&LegalMove> {
        self.recent.last()?.played()
    }
}

impl Snapshot {
    pub fn rules(&self) -> &Rules {
        &self.variant.rules
    }

    /// `None` while there is a [`problem`](Self::problem).
    pub fn game(&self) -> Option<&Game> {
        self.replay.game().ok()
    }

    /// Why the position cannot be played.
    pub fn problem(&self) -> Option<&str> {
        self.replay.game().err()
    }

    /// How the game ended, whether by rule, resignation or agreement.
    pub fn outcome(&self) -> Option<Outcome> {
        self.verdict.clone().or_else(|| self.game()?.outcome())
    }

    /// The game, if a move can be made in it.
    pub fn game_in_play(&self) -> Result<&Game> {
        if self.outcome().is_some() {
            return Err(Error::Over(self.status()));
        }
        self.replay.game().map_err(|problem| Error::Unplayable(problem.to_owned()))
    }

    /// Empty when the game is over or the position cannot be played.
    pub fn legal_moves(&self) -> &[LegalMove] {
        &self.legal_moves
    }

    pub fn fen(&self) -> String {
        write_fen(self.rules(), &self.setup)
    }

    /// The `board` table as text.
    pub fn board_table(&self) -> Answer {
        store::board_table(self.rules(), &self.setup)
    }

    /// Whose turn it is, how the game ended, or what is wrong with the position.
    pub fn status(&self) -> String {
        let rules = self.rules();
        if let Some(outcome) = self.outcome() {
            return match rules.players().exactly_one() {
                // In the tables, one who plays alone loses to whatever else is in the game.
                Ok(alone) if outcome.winner.is_some_and(|winner| winner != alone) => {
                    format!("{} loses: {}", rules.side(alone).name, outcome.termination)
                }
                _ if rules.has_teams && outcome.winner.is_some() => {
                    let team = outcome.winner.map(|it| rules.team_name(it)).unwrap_or_default();
                    format!("{team} win: {}", outcome.termination)
                }
                _ => store::describe_result(winner_name(rules, &outcome), &outcome.termination),
            };
        }
        let position = match self.replay.game() {
            Ok(game) => game.position(),
            Err(problem) => return format!("The position cannot be played: {problem}"),
        };
        let side = &rules.side(position.side_to_move()).name;
        let is_in_check = !position.checkers(rules).is_empty()
            && (!rules.has_teams || position.is_in_check(rules, position.side_to_move()));
        match position.points_left(rules) {
            _ if is_in_check => format!("{side} to move, in check"),
            left if rules.series.is_some() => {
                format!("{side} to move, {} left", counted(left, "move"))
            }
            _ if rules.move_points == 1 => format!("{side} to move"),
            1 => format!("{side} to move, 1 move point left"),
            points => format!("{side} to move, {points} move points left"),
        }
    }

    /// Whether a side is still in the game. One that is out has no pieces.
    pub fn is_in(&self, side: Side) -> bool {
        self.replay.is_in(side)
    }

    /// The other players' sides that are still in the game. A team is its captain.
    pub fn rivals(&self, side: Side) -> impl Iterator<Item = Side> {
        let is_player = |&other: &Side| {
            self.rules().players().contains(&other) && self.rules().captain(other) == other
        };
        self.rules().enemies(side).filter(is_player).filter(|&other| self.is_in(other))
    }

    pub fn player(&self, side: Side) -> &Player {
        &self.players[side.index()]
    }

    /// The side that the user speaks for when resigning or offering a draw: the side to move,
    /// unless the computer has that and a person has another, best one that is still in.
    pub fn acting_side(&self) -> Side {
        let to_move = self.setup.side_to_move();
        let sides = [to_move].into_iter().chain(self.rules().sides());
        let people = sides.filter(|&side| self.player(side).is_person());
        people.min_by_key(|&side| !self.is_in(side)).unwrap_or(to_move)
    }

    /// The computer or outside engine that should be thinking now, if one should.
    pub fn computer_to_move(&self) -> Option<&Player> {
        self.computers_turn().filter(|_| !self.paused)
    }

    /// Whether it is the computer's turn, but it waits to be told to go on.
    pub fn computer_waits(&self) -> bool {
        self.paused && self.computers_turn().is_some()
    }

    pub(super) fn computers_turn(&self) -> Option<&Player> {
        let player = self.player(self.setup.side_to_move());
        (!player.is_person() && self.game_in_play().is_ok()).then_some(player)
    }

    pub fn can_undo(&self) -> bool {
        self.verdict.is_some() || !self.log.is_empty() || self.is_being_set_up()
    }

    pub fn can_redo(&self) -> bool {
        matches!(self.set_up_link, Some(SetUpLink::Undone(_)))
            || self.verdict.is_none() && (!self.undone.is_empty() || self.undone_verdict.is_some())
    }

    /// `None` at the start and after an edit.
    pub fn last_move(&self) -> Option<&LegalMove> {
        self.log.last()?.played()
    }

    /// The game as it stands.
    pub fn present(&self) -> Moment {
        Moment::new(&self.replay, &self.log.iter().collect_vec())
    }

    /// The game after the first `plies` rows of `log` and then `undone`. At 0 it is the start.
    pub fn moment(&self, plies: usize) -> Option<Moment> {
        let line: Vec<&Ply> = self.log.iter().chain(&self.undone).collect();
        let line = line.get(..plies)?;
        Some(Moment::new(&self.replay_of(line.iter().copied()), line))
    }

    pub(super) fn replay_of<'a>(&self, plies: impl IntoIterator<Item = &'a Ply>) -> Replay {
        let mut replay = Replay::new(self.variant.clone(), &self.start);
        plies.into_iter().for_each(|ply| replay.advance(&ply.action));
        replay
    }

    pub(super) fn ends_with_edit(&self) -> bool {
        self.log.last().is_some_and(Ply::is_edit)
    }
}
