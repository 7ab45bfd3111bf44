//! Where a game is loaded from, and the list of those that were played last.

use std::path::{self, Path};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::variant::{self, Variant};

/// How many games are remembered as recent.
const MOST_RECENT: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Source {
    /// A built-in game's name, or a file's absolute path.
    pub game: String,
    /// Which game of a file that may have several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

impl Source {
    pub fn named(name: &str) -> Source {
        Source { game: name.to_owned(), title: None }
    }

    pub fn file(path: &Path) -> Source {
        Source::named(&path::absolute(path).as_deref().unwrap_or(path).to_string_lossy())
    }

    /// None for rules that only the database has.
    pub fn of(variant: &Variant) -> Option<Source> {
        let title = variant.title_in_file().map(str::to_owned);
        match &variant.path {
            Some(path) => path.is_file().then(|| Source { title, ..Source::file(path) }),
            None => variant::is_built_in(&variant.name).then(|| Source::named(&variant.name)),
        }
    }

    /// Its file, unless it is built in.
    pub fn path(&self) -> Option<&Path> {
        (!variant::is_built_in(&self.game)).then(|| Path::new(&self.game))
    }

    pub fn load(&self) -> Result<Arc<Variant>, String> {
        let variant = Variant::load_titled(&self.game, self.title.as_deref());
        variant.map(Arc::new).map_err(|error| error.to_string())
    }
}

/// The games that were played last, the latest first.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Recent(Vec<Source>);

impl Recent {
    pub fn note(&mut self, variant: &Variant) {
        if let Some(source) = Source::of(variant) {
            self.0.retain(|other| *other != source);
            self.0.insert(0, source);
            self.0.truncate(MOST_RECENT);
        }
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.0.iter().take(MOST_RECENT)
    }
}
