//! Lists and counts in English.

use std::fmt::Display;

use indicatif::HumanCount;
use itertools::Itertools;

/// "White, Red or Blue".
pub fn either(words: impl IntoIterator<Item = impl Display>) -> String {
    listed(words, "or")
}

/// "White, Red and Blue".
pub fn all_of(words: impl IntoIterator<Item = impl Display>) -> String {
    listed(words, "and")
}

fn listed(words: impl IntoIterator<Item = impl Display>, joint: &str) -> String {
    match &words.into_iter().map(|word| word.to_string()).collect_vec()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {joint} {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// "1 step", "2 steps", "3 enemies", "12,000 games".
pub fn counted(count: impl Into<usize>, noun: &str) -> String {
    match (HumanCount(count.into() as u64), noun.strip_suffix('y')) {
        (HumanCount(1), _) => format!("1 {noun}"),
        (count, Some(stem)) => format!("{count} {stem}ies"),
        (count, None) => format!("{count} {noun}s"),
    }
}
