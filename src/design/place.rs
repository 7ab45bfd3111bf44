//! Where a value is in a game file: `pieces.Pawn.moves[1].from`.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Step {
    Key(String),
    /// A list's item. A value that stands without brackets is its own first item.
    Item(usize),
}

/// The way to a value from the top of the file. The default is the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(pub(super) Vec<Step>);

impl Place {
    /// The place of keys with dots between them: `board.start`.
    pub fn of(keys: &str) -> Place {
        keys.split('.').fold(Place::default(), |place, key| place.key(key))
    }

    pub fn piece(name: &str) -> Place {
        Place::of("pieces").key(name)
    }

    pub fn key(&self, key: &str) -> Place {
        self.then(Step::Key(key.to_owned()))
    }

    pub fn item(&self, index: usize) -> Place {
        self.then(Step::Item(index))
    }

    fn then(&self, step: Step) -> Place {
        Place(self.0.iter().cloned().chain([step]).collect())
    }

    /// The table or list that holds this.
    pub fn parent(&self) -> Place {
        Place(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    /// The key's place, if this is in its list or in a list within that.
    pub fn list(&self) -> Place {
        let key = self.0.iter().rposition(|step| matches!(step, Step::Key(_)));
        Place(self.0[..key.map_or(0, |key| key + 1)].to_vec())
    }

    /// The keys on the way, without the lists' numbers.
    pub fn keys(&self) -> Vec<&str> {
        let keys = self.0.iter().filter_map(|step| match step {
            Step::Key(key) => Some(key.as_str()),
            Step::Item(_) => None,
        });
        keys.collect()
    }

    pub fn last_key(&self) -> &str {
        self.keys().pop().unwrap_or_default()
    }

    /// Whether this is the other place or a part of it. A first item is one with its list.
    pub fn is_within(&self, other: &Place) -> bool {
        let own = other.0.strip_suffix(&[Step::Item(0)]);
        self.0.starts_with(&other.0) || own.is_some_and(|list| list == self.0)
    }

    /// The rest of the way here from a place that holds it.
    pub fn below(&self, holder: &Place) -> Place {
        Place(self.0.strip_prefix(holder.0.as_slice()).unwrap_or(&self.0).to_vec())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Key(key) if depth == 0 => write!(formatter, "{key}"),
            Step::Key(key) => write!(formatter, ".{key}"),
            Step::Item(index) => write!(formatter, "[{}]", index + 1),
        })
    }
}
