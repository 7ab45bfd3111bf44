//! What the record says of the position on show: the review's verdict, and the annotator's words.

use itertools::Itertools;

use super::Remark;
use crate::session::Judgement;
use crate::window::board::state::{BoardState, Standing};

/// About the last move shown, and then about the next.
pub fn commentary(state: &BoardState) -> Option<Remark> {
    let text = [verdict(state), comments(state), warning(state)].into_iter().flatten().join(" ");
    (!text.is_empty()).then_some(Remark { text, is_error: false })
}

/// What the person is looking at, where that is not the game in play as it stands.
pub fn whereabouts(state: &BoardState) -> Option<&'static str> {
    match state.standing {
        _ if state.is_on_side_line() && state.tree.may_replace(state.node()) => Some(
            "A side line. Promote makes it the main line. Replace changes only this one move of the game",
        ),
        _ if state.is_on_side_line() => {
            Some("A side line. The game and its result stay as they were")
        }
        Standing::InPlay if !state.is_looking_back() => None,
        _ => Some("Step through the moves, or move a piece to begin a side line"),
    }
}

fn verdict(state: &BoardState) -> Option<String> {
    let review = state.review.of(state.logged_ply()?)?;
    let judgement = review.judgement?;
    let article = if judgement == Judgement::Inaccuracy { "An" } else { "A" };
    let [played, best] = state.snapshot.scores_in_words(review);
    let verdict = format!("{article} {} ({played}).", judgement.word());
    let better = format!("Better was {} ({best}).", review.best_san);
    Some([&verdict].into_iter().chain(&review.reason).chain([&better]).join(" "))
}

fn warning(state: &BoardState) -> Option<String> {
    let review = state.review.of(state.logged_ply()? + 1)?;
    let (judgement, ply) = review.judgement.zip(state.snapshot.ply(review.ply))?;
    let (side, played) = (&state.rules().side(ply.side).name, ply.text());
    Some(format!(
        "{side} played {played}{} here. Better was {}.",
        judgement.sign(),
        review.best_san
    ))
}

fn comments(state: &BoardState) -> Option<String> {
    Some(state.tree.words(state.node()).split_whitespace().join(" ")).filter(|it| !it.is_empty())
}
