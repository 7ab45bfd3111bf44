//! The computer's weights: `usual_weight`, and the user's changes in `changed_weight`.

use super::games::rules_hash;
use super::{Result, Tables};
use crate::opponent::{Term, WeightRow, Weights};
use crate::tables::Rules;
use crate::variant::{Variant, is_built_in};

/// What `changed_weight` knows a game's rules by. A built-in game goes by its name, so that the
/// changes outlast a version that rewords its file.
pub(super) fn weights_key(variant: &Variant) -> String {
    let goes_by_name = variant.path.is_none() && is_built_in(&variant.name);
    if goes_by_name { variant.name.clone() } else { rules_hash(variant) }
}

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
        let (rules, key) = (&variant.rules, weights_key(variant));
        self.execute("DELETE FROM changed_weight WHERE rules = ?", [&key])?;
        let rows = weights.rows(rules).into_iter().zip(Weights::for_rules(rules).rows(rules));
        for (row, _) in rows.filter(|(row, usual)| row != usual) {
            self.execute(
                "INSERT INTO changed_weight (rules, name, piece, square, opening, ending)
                 VALUES (?, ?, coalesce(?, ''), coalesce(?, ''), ?, ?)",
                (&key, row.name, row.piece, row.square, row.opening, row.ending),
            )?;
        }
        self.execute("UPDATE position SET revision = revision + 1", []).map(drop)
    }

    /// What the user has changed for games with these rules.
    pub fn changed_weights(&self, variant: &Variant) -> Result<Vec<WeightRow>> {
        self.select(
            "SELECT name, nullif(piece, ''), nullif(square, ''), opening, ending FROM changed_weight WHERE rules = ?",
            [weights_key(variant)],
            |row| {
                let (name, piece, square, opening, ending) = row.try_into()?;
                Ok(WeightRow { name, piece, square, opening, ending })
            },
        )
    }
}
