//! The words beside the board.

mod offers;
mod pieces;
mod record;
mod scripted;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use self::offers::{easier_set, offers};
pub use self::pieces::option_labels;
use self::pieces::{choice, follow_up, hint, name, reach};
pub use self::scripted::arriving;
use super::selection::{Selection, Spot, Step};
use super::state::{BoardState, Standing, Subject};
use crate::board::Side;
use crate::prose::all_of;
use crate::session::{self, EffectKind, LegalMove, Ply, Snapshot};
use crate::tables::Rules;
use crate::variant::{Variant, VariantError};
use crate::window::input::Command;

/// Something said once, which stays until the next click or move.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub text: String,
    pub is_error: bool,
}

impl Remark {
    pub fn note(text: impl AsRef<str>) -> Remark {
        Remark { text: sentence(text.as_ref()), is_error: false }
    }

    pub fn error(text: impl AsRef<str>) -> Remark {
        Remark { is_error: true, ..Remark::note(text) }
    }

    /// The first fault of a game file, and where to read the rest.
    pub fn faults(VariantError(faults): &VariantError) -> Remark {
        let Some(first) = faults.first() else { return Remark::error("The game file has faults") };
        let file = Path::new(&first.file).file_name().unwrap_or_default().to_string_lossy();
        let line = first.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let all = match faults.len() {
            1 => String::new(),
            count => format!("{count} faults, which New game lists. The first is in "),
        };
        Remark::error(format!("{all}{file}{line}: {}", first.message))
    }
}

/// All that the status bar shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// Whose turn it is, or the result.
    pub headline: String,
    pub is_result: bool,
    pub remark: Option<Remark>,
    /// About what the pointer is on.
    pub hint: String,
    /// Buttons.
    pub offers: Vec<(String, Command)>,
}

/// Something to be answered with yes or no. Play may go on meanwhile.
pub enum Question {
    /// This side offers a draw to the other people.
    Draw(Side),
    /// This side is about to resign.
    Resign(Side),
    /// The game's file has been saved with these rules.
    Restart(Arc<Variant>),
    /// A move has been held back, as it would have this cost.
    Blunder { subject: Subject, mv: Box<LegalMove>, cost: String },
}

impl Question {
    /// The question, why it is asked, and the words for yes and no.
    fn words(&self, snapshot: &Snapshot) -> (String, String, [&'static str; 2]) {
        let rules = snapshot.rules();
        let people =
            |side| snapshot.rivals(side).filter(|&rival| snapshot.player(rival).is_person());
        match self {
            Question::Draw(side) => (
                format!(
                    "{}, will you draw?",
                    all_of(people(*side).map(|side| &rules.side(side).name))
                ),
                format!("{} offers a draw", rules.side(*side).name),
                ["Accept", "Decline"],
            ),
            Question::Resign(side) => (
                format!("Really resign for {}?", rules.side(*side).name),
                "Undo can take that back. Tab leads to the buttons".to_owned(),
                ["Resign", "Play on"],
            ),
            Question::Blunder { mv, cost, .. } => {
                (format!("Really play {}?", mv.san), cost.clone(), ["Play it", "Think again"])
            }
            Question::Restart(variant) => (
                "Restart with the new rules?".to_owned(),
                format!("The file of {} has changed", variant.about.title),
                ["Restart", "Not now"],
            ),
        }
    }
}

impl Status {
    /// Trouble with the database comes before a question, and that before all but a move under way.
    pub fn new(
        state: Option<&BoardState>,
        question: Option<&Question>,
        trouble: Option<&str>,
    ) -> Status {
        let mut status = state.map(Status::of).unwrap_or_default();
        if let Some((state, question)) = state.zip(question)
            && matches!(state.selection, Selection::Idle)
        {
            let (headline, text, answers) = question.words(&state.snapshot);
            (status.headline, status.is_result) = (headline, false);
            status.remark = typing(state).or(state.remark.clone()).or(Some(Remark::note(text)));
            status.offers = answers
                .map(String::from)
                .into_iter()
                .zip([true, false].map(Command::Answer))
                .collect();
        }
        if let Some(state) = state.filter(|state| state.liking.in_english) {
            status.translate(state.rules());
        }
        status.remark = trouble.map(Remark::error).or(status.remark);
        status
    }

    fn translate(&mut self, rules: &Rules) {
        let remark = self.remark.iter_mut().map(|remark| &mut remark.text);
        for text in remark.chain([&mut self.hint]) {
            *text = in_english(text, rules);
        }
    }

    fn of(state: &BoardState) -> Status {
        let is_result = state.snapshot.outcome().is_some() && !state.is_looking_back();
        let coaching = state.coaching.as_ref();
        let coached = coaching.filter(|_| matches!(state.selection, Selection::Idle));
        let coached = coached.map(|it| Remark { text: it.words.clone(), is_error: it.is_wrong });
        Status {
            headline: coaching.map_or_else(|| headline(state), |it| it.headline.clone()),
            is_result,
            remark: typing(state)
                .or_else(|| state.remark.clone())
                .or(coached)
                .or_else(|| prompt(state)),
            hint: hint(state).filter(|_| !is_result).unwrap_or_default(),
            offers: offers(state),
        }
    }
}

/// What there is to say about a click, beyond what the selection asks for next.
pub fn remark_on(step: Step, state: &BoardState) -> Option<Remark> {
    let (rules, game) = (state.rules(), state.game()?);
    let mover = &rules.side(game.position().side_to_move()).name;
    Some(match step {
        Step::Continue | Step::Play(_) => return None,
        Step::Cancelled => Remark::note("Move cancelled"),
        Step::NotYours(spot) => match state.piece_at(spot) {
            Some(piece) if rules.kind(piece.kind).neutral => {
                Remark::note(format!("Move one of {mover}'s pieces first"))
            }
            Some(piece) => {
                let owner = &rules.side(piece.side).name;
                Remark::note(format!(
                    "{} is {owner}'s, and it is {mover}'s move",
                    name(state, spot)
                ))
            }
            None => Remark::note(format!("Click one of {mover}'s pieces first")),
        },
        Step::Stuck(Spot::Cell(cell)) => Remark::error(game.why_stuck(cell)),
        Step::Stuck(spot) => Remark::error(format!("{} cannot be dropped now", name(state, spot))),
        Step::Refused(Spot::Cell(origin), target) => Remark::error(game.refusal(origin, target)),
        Step::Refused(Spot::Hand(_, kind), target) => {
            Remark::error(game.drop_refusal(kind, target))
        }
        Step::NotOffered => Remark::error(format!("Not that one.  {}", follow_up(state))),
    })
}

/// Why the board takes no move just now.
pub fn out_of_turn(state: &BoardState) -> Option<Remark> {
    let snapshot = &state.snapshot;
    if state.standing != Standing::InPlay || state.is_looking_back() {
        Some(Remark::note("No move can be made here"))
    } else if snapshot.outcome().is_some() {
        Some(Remark::note("The game is over. Undo takes back its end"))
    } else {
        snapshot.computer_to_move().map(|_| Remark::note("It is the computer's move"))
    }
}

fn headline(state: &BoardState) -> String {
    let snapshot = &state.snapshot;
    if state.is_looking_back()
        || (state.standing != Standing::InPlay && snapshot.outcome().is_none())
    {
        state.numbered(state.node()).map_or("At the start".to_owned(), |ply| format!("After {ply}"))
    } else if snapshot.problem().is_some() {
        "This position cannot be played".to_owned()
    } else {
        snapshot.status()
    }
}

fn typing(state: &BoardState) -> Option<Remark> {
    let text = format!("Move: {}   (Enter plays it, Esc clears it)", state.typed);
    (!state.typed.is_empty()).then_some(Remark { text, is_error: false })
}

/// What is wanted next.
fn prompt(state: &BoardState) -> Option<Remark> {
    let snapshot = &state.snapshot;
    Some(Remark::note(match &state.selection {
        Selection::Holding { from, moves }
            if state.moment().setup.state.progress.chain.is_some() =>
        {
            let verb = if state.pass().is_some() { "may" } else { "must" };
            format!("The move {verb} go on.  {}", reach(state, *from, moves))
        }
        Selection::Holding { from, moves } => reach(state, *from, moves),
        Selection::Choosing { options, .. } => {
            format!("Choose {}, or press Esc to cancel the move", choice(state.rules(), options))
        }
        Selection::FollowingUp { .. } => follow_up(state),
        Selection::Idle if record::whereabouts(state).is_some() => {
            return record::commentary(state).or(record::whereabouts(state).map(Remark::note));
        }
        Selection::Idle if clocks_wait(snapshot) => {
            "The clocks stand still until you press Go on or a move is made".to_owned()
        }
        Selection::Idle if snapshot.computer_waits() => {
            "The computer waits until you press Go on".to_owned()
        }
        Selection::Idle if state.pass().is_some() && snapshot.legal_moves().len() == 1 => {
            match snapshot.setup.state.points_spent {
                0 => "No piece can move, so you must pass".to_owned(),
                _ => "No move is left that you can afford, so end your turn".to_owned(),
            }
        }
        Selection::Idle if state.may_move() && ending_by_pass(state).is_some() => {
            format!("To pass now ends the game: {}", ending_by_pass(state)?)
        }
        Selection::Idle if state.may_move() && only_drops(state) => {
            "Click where a piece is to be put".to_owned()
        }
        Selection::Idle if easier_set(state).is_some() => {
            format!("New to these pieces? Another set shows {}", easier_set(state)?.1)
        }
        Selection::Idle
            if snapshot.outcome().is_some() && snapshot.is_open_ended(true) && state.may_move() =>
        {
            let side = state.rules().side(snapshot.setup.side_to_move());
            format!("If play went on, make {}'s next move", side.name)
        }
        Selection::Idle if snapshot.log.is_empty() && state.may_move() => {
            "Click a piece to see its moves".to_owned()
        }
        Selection::Idle => {
            let problem = snapshot.problem().map(Remark::error);
            let thinking = snapshot.computer_to_move().map(|it| format!("{it} is thinking…"));
            let told = problem.or_else(|| record::commentary(state)).or_else(|| news(state));
            return told.or(thinking.map(Remark::note));
        }
    }))
}

fn ending_by_pass(state: &BoardState) -> Option<String> {
    let (rules, mv) = (state.rules(), state.pass()?.mv);
    let mut position = state.game()?.position().clone();
    position.make(rules, mv);
    let outcome = position.decided(rules)?.outcome(rules);
    let result = outcome
        .winner
        .map_or("a draw".to_owned(), |it| format!("a win for {}", rules.team_name(it)));
    Some(format!("{}, {result}", outcome.termination))
}

fn only_drops(state: &BoardState) -> bool {
    state.legal_moves().iter().all(|mv| mv.origin.is_none())
}

fn clocks_wait(snapshot: &Snapshot) -> bool {
    snapshot.paused && snapshot.clock.is_some() && snapshot.game_in_play().is_ok()
}

/// What the latest moves did, where the board alone does not tell.
fn news(state: &BoardState) -> Option<Remark> {
    let rules = state.rules();
    let item = |ply: &Ply| {
        let side = &rules.side(ply.side).name;
        let Some(played) = ply.played() else { return Some(format!("{side} {}", ply.text())) };
        let (piece, deeds) =
            (rules.kind(played.piece?.kind), session::narrate(rules, ply.side, &played.effects));
        (!deeds.is_empty()).then(|| format!("{side}'s {} {deeds}", piece.name.to_lowercase()))
    };
    let news = state.moment().recent.iter().filter_map(item).join(". ");
    let mut effects = state.moment().recent.iter().flat_map(Ply::effects);
    let has_lost = state.may_move() && effects.any(|it| it.kind == EffectKind::Captured);
    let is_wanted = session::has_stats(rules) || !rules.is_duel() || has_lost;
    (is_wanted && !news.is_empty()).then(|| Remark::note(news))
}

/// The text with every piece that has an English name called by it.
pub fn in_english(text: &str, rules: &Rules) -> String {
    let translate = |word: &str| {
        let english = rules
            .kinds
            .iter()
            .find(|kind| kind.name.eq_ignore_ascii_case(word))?
            .english
            .clone()?;
        Some(if word.starts_with(char::is_lowercase) { english.to_lowercase() } else { english })
    };
    let runs = text.chars().chunk_by(|letter| letter.is_alphabetic());
    let words = runs.into_iter().map(|(_, letters)| letters.collect::<String>());
    words.map(|word| translate(&word).unwrap_or(word)).collect()
}

/// The text with a full stop, and a capital unless it begins with a move or a file's name.
fn sentence(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or_default();
    let mut sentence = text.to_owned();
    if !first_word.is_empty() && first_word.chars().all(|c| c.is_ascii_lowercase()) {
        sentence[..1].make_ascii_uppercase();
    }
    if !text.ends_with(['.', '?', '…']) {
        sentence.push('.');
    }
    sentence
}
