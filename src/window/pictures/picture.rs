//! The grammar of a game file's `picture`: `knight+rook`, `pawn/camel`, `~rook`, `#5`, `promoted-silver`.

use super::figure;

/// More parts or letters than this could not be told apart on a board.
const MOST_PARTS: usize = 3;
const MOST_LETTERS: usize = 3;

/// What a piece is drawn as: one or more parts side by side, and perhaps a small badge.
#[derive(Debug, PartialEq)]
pub struct Picture {
    pub parts: Vec<Part>,
    pub badge: Option<Part>,
}

#[derive(Debug, PartialEq)]
pub struct Part {
    pub subject: Subject,
    pub upside_down: bool,
    pub promoted: bool,
}

#[derive(Debug, PartialEq)]
pub enum Subject {
    Figure(&'static str),
    Letters(String),
}

impl Picture {
    /// Any text is a picture: a name that has no figure is drawn as `letters`.
    pub fn read(text: &str, letters: &str) -> Picture {
        let (main, badge) =
            text.split_once('/').map_or((text, None), |(main, badge)| (main, Some(badge)));
        Picture {
            parts: main.split('+').take(MOST_PARTS).map(|part| Part::read(part, letters)).collect(),
            badge: badge.map(|badge| Part::read(badge, letters)),
        }
    }
}

impl Part {
    fn read(text: &str, letters: &str) -> Part {
        let (upside_down, text) = without_prefix(text.trim(), "~");
        let text = match text {
            "tokin" => "promoted-pawn",
            "dragon-king" => "promoted-rook",
            "dragon-horse" => "promoted-bishop",
            other => other,
        };
        let (promoted, name) = without_prefix(text, "promoted-");
        let subject = match (name.strip_prefix('#'), figure::named(&name.to_lowercase())) {
            (Some(text), _) => Subject::letters(text),
            (None, Some(figure)) => Subject::Figure(figure),
            (None, None) if name.parse::<u16>().is_ok() => Subject::letters(name),
            (None, None) => Subject::letters(letters),
        };
        Part { subject, upside_down, promoted }
    }
}

impl Subject {
    fn letters(text: &str) -> Subject {
        Subject::Letters(if text.is_empty() {
            "?".into()
        } else {
            text.chars().take(MOST_LETTERS).collect()
        })
    }
}

fn without_prefix<'a>(text: &'a str, prefix: &str) -> (bool, &'a str) {
    text.strip_prefix(prefix).map_or((false, text), |rest| (true, rest))
}
