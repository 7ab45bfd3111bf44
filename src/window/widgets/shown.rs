//! People's text as the window shows it. Every label, line and title goes through here.

use std::borrow::Cow;

use crate::prose::inert;

/// An invisible letter that is written from left to right.
const LEFT_TO_RIGHT: char = '\u{200e}';
/// What the window puts between two names.
const SEPARATORS: [&str; 2] = ["–", "·"];

/// One line, in which nothing can reorder the words round it.
pub fn line(text: &str) -> Cow<'_, str> {
    in_order(inert(
        text,
        |letter| if letter.is_control() || letter.is_whitespace() { " " } else { "" },
    ))
}

/// As [`line`], keeping the line breaks.
pub fn lines(text: &str) -> String {
    itertools::join(text.split('\n').map(line), "\n")
}

/// A name in Hebrew or Arabic would turn round a line that it begins, and draw in the numbers and
/// names that follow it. Marks pin those in place. A text that is all in such letters needs none.
fn in_order(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_ours = |word: &str| {
        word.contains(|letter: char| letter.is_ascii_alphabetic()) || SEPARATORS.contains(&word)
    };
    if !text.contains(runs_leftward) || !text.split(' ').any(is_ours) {
        return text;
    }
    let mut pinned = String::from(LEFT_TO_RIGHT);
    let mut words = text.split(' ').peekable();
    while let Some(word) = words.next() {
        pinned.push_str(word);
        if word.contains(runs_leftward)
            && !words.peek().is_some_and(|it| it.contains(runs_leftward))
        {
            pinned.push(LEFT_TO_RIGHT);
        }
        pinned.extend(words.peek().map(|_| ' '));
    }
    pinned.into()
}

/// Whether a letter is of the blocks that Unicode keeps for scripts written from right to left.
fn runs_leftward(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        || matches!(letter, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

#[cfg(test)]
mod tests {
    use super::{line, lines};

    #[test]
    fn marks_of_direction_are_dropped_and_control_characters_are_blanks() {
        assert_eq!(line("\u{202e}Ann\u{200f}\u{2067} to\nmove\u{1b}"), "Ann to move ");
        assert_eq!(lines("a\u{202e}\nb\tc"), "a\nb c");
    }

    #[test]
    fn a_name_that_runs_leftward_is_pinned_among_our_words() {
        assert_eq!(line("דן כהן – שרה 1-0"), "\u{200e}דן כהן\u{200e} – שרה\u{200e} 1-0");
        assert_eq!(line("דן 3 כהן"), "דן 3 כהן");
        assert_eq!(line(&line("דן wins")), line("דן wins"));
    }
}
