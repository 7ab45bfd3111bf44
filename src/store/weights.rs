//! The computer's weights: `usual_weight`, and the user's changes in `changed_weight`.

use super::games::rules_hash;
use super::{Result, Tables};
use crate::opponent::{Term, WeightRow, Weights};
use crate::tables::Rules;
use crate::variant::Variant;

impl Tables<'_> {
    pub(super) fn write_usual_weights(&self, rules: &Rules) -> Result<()> {
        self.unguarded("usual_weight", || {
            for row in Weights::for_rules(rules).rows(rules) {
                let term = row.term().map(Term::name);
                self.execute(
                    "INSERT INTO usual_weight (name, piece, square, term, opening, ending)
                     VALUES (?, coalesce(?, ''), coalesce(?, ''), ?, ?, ?)",
                    (row.name, row.piece, row.square, term, row.opening, row.ending),
                )?;
            }
            Ok(())
        })
    }

    /// What the user has changed for games with these rules.
    pub fn changed_weights(&self, variant: &Variant) -> Result<Vec<WeightRow>> {
        self.select(
            "SELECT name, nullif(piece, ''), nullif(square, ''), opening, ending FROM changed_weight WHERE hash = ?",
            [rules_hash(variant)],
            |row| {
                let (name, piece, square, opening, ending) = row.try_into()?;
                Ok(WeightRow { name, piece, square, opening, ending })
            },
        )
    }
}
