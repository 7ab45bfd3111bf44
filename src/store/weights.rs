//! The computer's weights: `usual_weight`, and the user's changes in `changed_weight`.

use super::games::rules_hash;
use super::{Result, Tables};
use crate::opponent::{Term, WeightRow, Weights};
use crate::tables::Rules;
use crate::variant::Variant;

impl Tables<'_> {
    pub(super) fn write_usual_weights(&self, rules: &Rules) -> Result<()> {
        self.unguarded("insert", &["usual_weight"], || {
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

    /// Replaces the changes for games with these rules, so that they are played by `weights`.
    pub fn set_weights(&self, variant: &Variant, weights: &Weights) -> Result<()> {
        let (rules, hash) = (&variant.rules, rules_hash(variant));
        self.execute("DELETE FROM changed_weight WHERE hash = ?", [&hash])?;
        let rows = weights.rows(rules).into_iter().zip(Weights::for_rules(rules).rows(rules));
        for (row, _) in rows.filter(|(row, usual)| row != usual) {
            self.execute(
                "INSERT INTO changed_weight (hash, name, piece, square, opening, ending)
                 VALUES (?, ?, coalesce(?, ''), coalesce(?, ''), ?, ?)",
                (&hash, row.name, row.piece, row.square, row.opening, row.ending),
            )?;
        }
        self.execute("UPDATE position SET revision = revision + 1", []).map(drop)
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
