//! Finding out why a scripted game does not allow a move.

use super::Pace;
use super::generate::Generator;
use super::limits::Meter;
use super::threats::Guard;
use crate::rules::{Move, Position, Refusal};
use crate::tables::Rules;
use crate::tables::script::{Block, Script};

impl Position {
    /// The first move that is `wanted` and that the blocks add, with the reason why it is not legal.
    pub(in crate::rules) fn scripted_refusal(
        &mut self,
        rules: &Rules,
        script: &Script,
        wanted: impl Fn(Move) -> bool,
    ) -> Option<(Move, Refusal)> {
        let (only, meter) = (self.move_type_due(script), &mut Meter::default());
        let mut generator = Generator { rules, script, pace: Pace::Plain, meter };
        let mut added_by = |position: &Position, is_it: &dyn Fn(&Block) -> bool| {
            let mut moves = Vec::new();
            generator.candidates(position, is_it, &mut moves).ok()?;
            moves.into_iter().find(|&mv| wanted(mv))
        };
        let Some((rank, mv)) = (0..=script.priorities).find_map(|rank| {
            Some((rank, added_by(self, &|block| block.rank == rank && block.is_of(only))?))
        }) else {
            return Some((added_by(self, &|_| true)?, Refusal::OnlyType(only?)));
        };
        if let Some(guard) = Guard::new((rules, script), self, self.owner_to_move(rules)) {
            self.apply(rules, script, mv, generator.meter);
            let check = guard.checks(self).first().and_then(|&(royal, by)| {
                Some(Refusal::InCheck { royal: self.piece_at(royal)?, by })
            });
            self.unmake(rules);
            if let Some(check) = check {
                return Some((mv, check));
            }
        }
        let mut ranking = Vec::new();
        generator.ranking_moves(self, &mut ranking).ok()?;
        let is_outranked = rank > 0 && !ranking.contains(&mv);
        Some((mv, if is_outranked { Refusal::Outranked } else { Refusal::FewerCaptures }))
    }
}
