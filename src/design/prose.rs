//! The words that come with a built-in game. They go when what they describe is changed, while the
//! user's own always stay.

use std::collections::HashSet;
use std::sync::Arc;

use toml_edit::DocumentMut;

use super::{Draft, Place, comments};

/// A file's comments, and its words about the rules.
pub fn of(document: &DocumentMut) -> HashSet<String> {
    let draft = Draft { document: document.clone(), borrowed: Arc::default() };
    let leaves = draft.leaves(&Place::default(), false);
    let prose =
        leaves.iter().filter(|leaf| ["help", "rules", "house_rules"].contains(&leaf.last_key()));
    let prose = prose.filter_map(|leaf| draft.text(leaf)).map(str::to_owned);
    prose.chain(comments::in_document(document)).collect()
}

impl Draft {
    pub fn title(&self) -> &str {
        self.text(&Place::of("about.title")).unwrap_or_default()
    }

    /// Turns a built-in game into one that the picker tells apart from it.
    pub(super) fn make_own(&mut self) {
        let (about, title) = (Place::of("about"), self.title().to_owned());
        for key in ["family", "version_of", "version", "history", "tips"] {
            self.remove(&about.key(key));
        }
        self.set(&about.key("title"), format!("My {title}"));
        self.set(&about.key("summary"), format!("A variant of {title}."));
        if let Some(credit) = self.text(&about.key("credit")) {
            self.set(&about.key("credit"), format!("After {title}. {credit}"));
        }
    }

    /// Notes that a place has changed: a part of a piece, or else a rule of the whole game.
    pub fn outdate_description(&mut self, part: &Place) {
        match part.keys()[..] {
            ["pieces", piece, ..] => self.forget_borrowed(&Place::piece(piece).key("help")),
            _ => self.outdate_story(),
        }
    }

    pub(super) fn outdate_story(&mut self) {
        self.forget_borrowed(&Place::of("about.rules"));
        self.forget_borrowed(&Place::of("about.house_rules"));
    }

    fn forget_borrowed(&mut self, place: &Place) {
        if self.text(place).is_some_and(|text| self.borrowed.contains(text)) {
            self.remove(place);
        }
    }
}
