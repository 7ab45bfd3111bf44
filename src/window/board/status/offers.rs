//! The buttons that the status bar offers.

use super::clocks_wait;
use super::pieces::in_place_label;
use crate::opponent::Level;
use crate::session::Player;
use crate::window::board::selection::Selection;
use crate::window::board::state::{BoardState, EasierSet, Standing};
use crate::window::input::{Aid, Browse, Command, Page, Setting, archive, tree};

type Offer = (String, Command);

fn offer(label: &str, command: impl Into<Command>) -> Offer {
    (label.to_owned(), command.into())
}

/// The main one first.
pub fn offers(state: &BoardState) -> Vec<Offer> {
    let snapshot = &state.snapshot;
    let others = match state.standing {
        _ if state.coaching.is_some() => {
            state.coaching.iter().flat_map(|it| it.offers.clone()).collect()
        }
        _ if state.is_on_side_line() => side_line(state),
        Standing::Stored | Standing::Practice => {
            let play_on = state.may_move().then(|| offer("Play on", archive::Action::PlayOn));
            play_on.into_iter().chain([offer("Close", archive::Action::Leave)]).collect()
        }
        Standing::InPlay if state.is_looking_back() => {
            vec![offer("Back to the game", Command::Browse(Browse::Present))]
        }
        Standing::InPlay if snapshot.outcome().is_some() => vec![
            offer("New game", Command::Show(Page::NewGame)),
            offer("Rematch", Command::Rematch),
            offer("Review", archive::Action::Review),
        ],
        Standing::InPlay if snapshot.computer_waits() || clocks_wait(snapshot) => {
            vec![offer("Go on", Command::GoOn)]
        }
        Standing::InPlay if snapshot.computer_to_move().is_some_and(thinks_long) => {
            vec![offer("Move now", Command::Aid(Aid::MoveNow))]
        }
        Standing::InPlay => Vec::from_iter(
            easier_set(state)
                .map(|(set, _)| offer("Use that set", Command::Change(Setting::Set(set.into())))),
        ),
    };
    let is_over = snapshot.outcome().is_some() && !state.is_looking_back();
    match (in_hand(state), state.pass()) {
        (Some(offer), _) => vec![offer],
        (None, Some(pass)) if !is_over => {
            [offer(&pass.label, Command::Pass)].into_iter().chain(others).collect()
        }
        _ => others,
    }
}

/// The set that a newcomer is told of, until the game is under way.
pub fn easier_set(state: &BoardState) -> Option<EasierSet> {
    let is_new = state.snapshot.log.len() < 2 && state.is_live() && state.may_move();
    state.liking.easier_set.filter(|_| is_new)
}

fn in_hand(state: &BoardState) -> Option<Offer> {
    match &state.selection {
        Selection::Holding { moves, .. } if moves.iter().any(|mv| mv.origin == mv.target) => {
            Some((in_place_label(state.rules(), moves)?, Command::ActInPlace))
        }
        _ if state.selection.declined().is_some() => {
            Some((format!("No {}", state.rules().follow_up.as_ref()?.name), Command::Decline))
        }
        _ => None,
    }
}

fn side_line(state: &BoardState) -> Vec<Offer> {
    let back = match state.standing {
        Standing::InPlay => Command::Browse(Browse::Present),
        _ => Command::Browse(Browse::To(state.tree.fork(state.node()))),
    };
    let may_replace = state.tree.may_replace(state.node());
    let replace = may_replace.then(|| offer("Replace", tree::Action::Replace));
    let always = [offer("Back to the game", back), offer("Promote", tree::Action::Promote)];
    always.into_iter().chain(replace).collect()
}

fn thinks_long(player: &Player) -> bool {
    player.level.is_none_or(|level| level == Level::HIGHEST)
}
