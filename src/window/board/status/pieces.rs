//! The words for a piece, for where it can go, and for what a move would do.

use itertools::Itertools;

use super::scripted;
use crate::describe;
use crate::prose::either;
use crate::rules::Pick;
use crate::session::{self, LegalMove};
use crate::tables::{Offer, Piece, Rules, Source};
use crate::window::board::selection::{Selection, Spot};
use crate::window::board::state::{BoardState, Deed, Destination, Restraint};
use crate::window::board::{health, layout};

/// More squares than this are counted, not listed.
const MOST_SQUARES_LISTED: usize = 28;

/// What a picker's options differ in.
pub fn choice(rules: &Rules, options: &[Vec<LegalMove>]) -> String {
    let afterwards =
        |moves: &Vec<LegalMove>| Some(rules.kind(moves[0].becomes.unwrap_or(moves[0].piece?.kind)));
    let turned = |moves| afterwards(moves).filter(|kind| kind.facing.is_some());
    match options.iter().map(|moves| turned(moves).map(|kind| &kind.name)).all_equal_value() {
        Ok(Some(name)) => format!("which way the {} faces", name.to_lowercase()),
        _ => "how the move ends".to_owned(),
    }
}

/// "The knight on f3.  Moves: d4 g5 h4.  Captures: e5.  Would be lost on: g5."
pub fn reach(state: &BoardState, from: Spot, moves: &[LegalMove]) -> String {
    let elsewhere = || state.destinations.iter().filter(|to| Spot::Cell(to.cell) != from);
    let list = |title: &str, wanted: fn(&Destination) -> bool| {
        let cells = elsewhere().filter(|to| wanted(to));
        let names = cells.map(|to| state.rules().board.name(to.cell)).collect_vec();
        match names.len() {
            0 => None,
            1..=MOST_SQUARES_LISTED => Some(format!("{title}: {}", names.join(" "))),
            all => Some(format!("{title}: {all} squares")),
        }
    };
    let in_place =
        in_place_label(state.rules(), moves).map(|label| format!("{label}: click it again"));
    let parts = [
        Some(name(state, from)),
        list(if matches!(from, Spot::Hand(..)) { "Drops" } else { "Moves" }, |to| {
            to.deed == Deed::Move
        }),
        list(
            if moves.iter().any(takes_elsewhere) { "Captures by moving to" } else { "Captures" },
            |to| to.deed == Deed::Capture,
        ),
        list("Hits", |to| to.deed == Deed::Wound),
        list("Heals", |to| to.deed == Deed::Heal),
        list("Lent", |to| to.lent),
        list("Would be lost on", |to| to.loses),
        in_place,
    ];
    parts.into_iter().flatten().join(".  ")
}

/// What to click for the follow-up that is wanted.
pub fn follow_up(state: &BoardState) -> String {
    let rules = state.rules();
    let (Selection::FollowingUp { moves }, Some(rule)) = (&state.selection, &rules.follow_up)
    else {
        return String::new();
    };
    let kinds = moves.iter().filter_map(|mv| match mv.pick {
        Some(Pick::Put(kind, _)) => Some(kind),
        _ => None,
    });
    let is_settled = kinds.clone().all_equal() && kinds.clone().count() > 1;
    let kinds = either(kinds.unique().map(|it| rules.kind(it).name.to_lowercase()));
    let click = match rule.offer {
        Offer::Remove(_) => {
            format!("This move has a {}. Click a marked piece to remove it", rule.name)
        }
        Offer::Put { from: Source::Hand, .. } if !is_settled => {
            format!("Click the {kinds} in your hand to put it on a marked square")
        }
        Offer::Put { .. } => format!("Click a marked square for the {kinds}"),
    };
    let decline =
        state.selection.declined().map(|_| format!(", or the piece again for no {}", rule.name));
    format!("{click}{}. Esc cancels the move", decline.unwrap_or_default())
}

/// Whether a piece captures by going to a cell on which it takes nothing.
fn takes_elsewhere(mv: &LegalMove) -> bool {
    let is_beside = mv.effects.iter().all(|effect| effect.cell != mv.target);
    Deed::of(mv) == Deed::Capture && mv.destination == mv.target && is_beside
}

/// A name for all that a piece can do where it stands.
pub fn in_place_label(rules: &Rules, moves: &[LegalMove]) -> Option<String> {
    let label = |mv: &LegalMove| match mv.becomes {
        Some(kind) if rules.kind(kind).facing.is_some() => "Turn".to_owned(),
        _ => mv.label.clone(),
    };
    let labels = moves.iter().filter(|mv| mv.origin == mv.target).map(label).unique().join(" or ");
    (!labels.is_empty()).then_some(labels)
}

/// What the picker that is open calls each of its options.
pub fn option_labels(state: &BoardState) -> Vec<String> {
    let Selection::Choosing { options, .. } = &state.selection else { return Vec::new() };
    let moves = options.iter().map(|moves| &moves[0]);
    match state.game().filter(|game| game.rules().script.is_some()) {
        Some(game) => scripted::labels(game, &moves.collect_vec()),
        None => moves.map(|mv| option_label(state, mv)).collect(),
    }
}

/// What a picker calls a move. Among moves that change the piece, the one that does not is named
/// for that. Where the options differ in what they do to health, each says what it does.
fn option_label(state: &BoardState, mv: &LegalMove) -> String {
    let Selection::Choosing { options, .. } = &state.selection else { return mv.label.clone() };
    let (rules, options) = (state.rules(), options.iter().map(|moves| &moves[0]));
    let (changes, others): (Vec<_>, Vec<_>) = options.clone().partition(|mv| mv.becomes.is_some());
    let declines = mv.becomes.is_none() && !changes.is_empty() && others.len() == 1;
    if let Some(kind) = mv.mv.dropped() {
        return rules.kind(kind).title();
    }
    let label = match mv.piece.filter(|_| declines).map(|piece| rules.kind(piece.kind)) {
        Some(kind) if kind.facing.is_some() => "Keep its facing".to_owned(),
        Some(kind) if changes[0].transforms => format!("Stay {}", kind.title()),
        Some(_) if mv.origin != mv.target => "Do not promote".to_owned(),
        _ => mv.label.clone(),
    };
    let toll = |mv: &LegalMove| {
        mv.effects.iter().filter_map(|effect| effect.change(rules)).map(health::signed).join(" ")
    };
    match toll(mv) {
        own if own.is_empty() || !session::has_stats(rules) || options.map(toll).all_equal() => {
            label
        }
        own => format!("{label} ({own})"),
    }
}

/// What the move under the pointer would do, or else what the piece there is and does.
pub fn hint(state: &BoardState) -> Option<String> {
    let rules = state.rules();
    if let [mv, ..] = state.previewed()[..] {
        let mut effects = session::narrate(
            rules,
            state.moment().setup.side_to_move(),
            mv.effects_before_follow_up(),
        );
        if let Some(origin) = mv.origin.filter(|_| mv.repelled) {
            effects += &format!(", and stays on {}", rules.board.name(origin));
        }
        let cost = mv.cost.filter(|&cost| cost > 1).map(|cost| format!("costs {cost} move points"));
        let form =
            mv.piece.zip(mv.becomes).filter(|_| session::has_stats(rules)).map(|(piece, kind)| {
                let (piece, stats) = (rules.as_kind(piece, kind), rules.kind(kind).stats);
                format!("health {}/{}, damage {}", rules.health(piece), stats.health, stats.damage)
            });
        // What the board does not show comes first, in case the line is cut short.
        let effects = cost
            .into_iter()
            .chain(form)
            .chain([effects])
            .filter(|part| !part.is_empty())
            .join("; ");
        let is_option = matches!(state.selection, Selection::Choosing { .. });
        if is_option || !effects.is_empty() {
            let labels = option_labels(state);
            let san =
                if mv.pick.is_some() { mv.san.split([',', '/']).next() } else { Some(&*mv.san) };
            let title = labels.get(state.option).map(String::as_str).or(san).unwrap_or_default();
            let parts = [title, &effects].into_iter().filter(|part| !part.is_empty());
            return Some(parts.unique_by(|part| part.to_lowercase()).join(": "));
        }
    }
    let spot = state.pointed?;
    let place = match spot {
        Spot::Cell(cell) if rules.board.axes().len() > 2 => Some(format!(
            "{} is at {}",
            rules.board.name(cell),
            layout::coordinates(&rules.board, cell, 0)
        )),
        Spot::Cell(cell) if state.snapshot.variant.is_from_rule_file() => {
            let own = rules.board.own_name(cell).map(|own| format!(" ({own})"));
            Some(format!("{}{}", rules.board.name(cell), own.unwrap_or_default()))
        }
        _ => None,
    };
    // In a battle the piece has a card.
    let piece = state.piece_at(spot).filter(|_| !session::has_stats(rules));
    let piece = piece.map(|piece| describe_piece(state, spot, piece));
    Some(place.into_iter().chain(piece).join(". "))
}

fn describe_piece(state: &BoardState, spot: Spot, piece: Piece) -> String {
    let rules = state.rules();
    let kind = rules.kind(piece.kind);
    let english = kind
        .english
        .as_ref()
        .filter(|_| !state.liking.in_english)
        .map(|name| format!(" ({name})"))
        .unwrap_or_default();
    let restraint = match spot.cell().and_then(|cell| state.restraint(cell)) {
        Some(Restraint::Frozen) => ", frozen",
        Some(Restraint::Held) => ", held",
        None => "",
    };
    let does = describe::help(rules, piece);
    let colon = if does.is_empty() { "" } else { ": " };
    format!("{}{english}{restraint}{colon}{does}", rules.title_of(piece))
}

/// "The knight on f3", "The pawn in hand".
pub fn name(state: &BoardState, spot: Spot) -> String {
    let rules = state.rules();
    let kind = state.piece_at(spot).map(|piece| rules.kind(piece.kind).name.to_lowercase());
    let kind = kind.unwrap_or_default();
    match spot {
        Spot::Cell(cell) => format!("The {kind} on {}", rules.board.name(cell)),
        Spot::Hand(..) => format!("The {kind} in hand"),
    }
}
