//! What the record says of the position on show: the review's verdict, and the annotator's words.

use itertools::Itertools;

use super::Remark;
use crate::session::{self, Judgement};
use crate::window::board::state::{BoardState, Standing};

/// About the last move shown, and then about the next.
pub fn commentary(state: &BoardState) -> Option<Remark> {
    let text = [verdict(state), comments(state), warning(state)].into_iter().flatten().join(" ");
    (!text.is_empty()).then_some(Remark { text, is_error: false })
}

/// What the person is looking at, where that is not the game in play as it stands.
pub fn whereabouts(state: &BoardState) -> Option<&'static str> {
    match state.standing {
        Standing::InPlay => state
            .is_looking_back()
            .then_some("You are looking through the moves. The game stays as it was"),
        Standing::Stored => {
            Some("Step through this game, or move a piece to try a line. It stays as it was")
        }
        Standing::Line => Some("This line is not stored. Move on in it, or step back"),
    }
}

fn verdict(state: &BoardState) -> Option<String> {
    let review = state.review.of(state.plies_shown())?;
    let judgement = review.judgement?;
    let article = if judgement == Judgement::Inaccuracy { "An" } else { "A" };
    let [played, best] = state.snapshot.scores_in_words(review);
    let verdict = format!("{article} {} ({played}).", judgement.word());
    let better = format!("Better was {} ({best}).", review.best_san);
    Some([&verdict].into_iter().chain(&review.reason).chain([&better]).join(" "))
}

fn warning(state: &BoardState) -> Option<String> {
    let review = state.review.of(state.plies_shown() + 1)?;
    let (judgement, ply) = review.judgement.zip(state.snapshot.ply(review.ply))?;
    let (side, played) = (&state.rules().side(ply.side).name, ply.text());
    Some(format!(
        "{side} played {played}{} here. Better was {}.",
        judgement.sign(),
        review.best_san
    ))
}

fn comments(state: &BoardState) -> Option<String> {
    let remarks = match state.snapshot.ply(state.plies_shown() as u32) {
        Some(ply) => &ply.notes.remarks,
        None => &state.snapshot.preface,
    };
    let mut comments = remarks.iter().filter_map(|remark| match remark {
        session::Remark::Comment(text) => Some(text.split_whitespace().join(" ")),
        _ => None,
    });
    Some(comments.join(" ")).filter(|text| !text.is_empty())
}
