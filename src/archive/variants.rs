//! Which rules an imported game is played by.

use std::collections::HashMap;
use std::sync::Arc;

use crate::variant::Variant;
use crate::variant::folder::Folder;
use crate::variant::other_names::{built_in_meant, built_in_titled};

/// For how many games the rules are kept at once.
const REMEMBERED: usize = 32;

type Found = Result<Arc<Variant>, String>;

/// Finds rules, and compiles them once however many games are played by them.
#[derive(Default)]
pub struct Variants(HashMap<(String, Option<String>), Found>);

impl Variants {
    /// A built-in game or one in the user's folder. A name from a record is never taken as a path.
    pub fn named(&mut self, name: &str) -> Found {
        self.remembered((name.to_owned(), None), || {
            let own = || Some(Folder::user()?.find(name.trim())?.display().to_string());
            let found = built_in_meant(name).or_else(own).or_else(|| built_in_titled(name));
            let found = found.ok_or_else(|| format!("rankfile has no game called {name}"))?;
            Variant::load(&found).map_err(|error| format!("its rules cannot be read: {error}"))
        })
    }

    /// A game that has brought its rules. It may not pass for the built-in game of its name.
    pub fn with_rules(&mut self, name: &str, text: &str) -> Found {
        self.remembered((name.to_owned(), Some(text.to_owned())), || {
            Variant::from_foreign_text(name, text)
                .map_err(|error| format!("its rules cannot be read: {error}"))
        })
    }

    fn remembered(
        &mut self,
        key: (String, Option<String>),
        compile: impl FnOnce() -> Result<Variant, String>,
    ) -> Found {
        if self.0.len() == REMEMBERED && !self.0.contains_key(&key) {
            self.0.clear();
        }
        self.0.entry(key).or_insert_with(|| compile().map(Arc::new)).clone()
    }
}
