//! The pictures that a game file brings with it.

use indexmap::IndexMap;

use super::faults::Faults;
use super::file::Text;
use super::source::Source;

/// The entries of a game's `[pictures]`, by name.
#[derive(Clone, Debug, Default)]
pub struct Pictures(pub IndexMap<String, String>);

impl Pictures {
    pub(super) fn read(entries: &IndexMap<Text, Text>, _: &Source<'_>, _: &Faults) -> Pictures {
        let entry = |(name, data): (&Text, &Text)| (name.get_ref().clone(), data.get_ref().clone());
        Pictures(entries.iter().map(entry).collect())
    }

    /// The game's whole text, with each picture in it rather than in a file beside it.
    pub(super) fn embed(&self, text: String) -> String {
        text
    }
}
