//! An example of each way in which a piece captures without landing on its victim, which a diagram
//! of an empty board cannot show.

use std::iter::once;

use itertools::Itertools;

use super::reach::{Reach, shown_rules};
use crate::board::Cell;
use crate::tables::{KindSet, Method, MoveRule, Occupants, Piece, Ray, Rules};

/// One move, and the pieces that make it a capture.
#[derive(Clone, Debug)]
pub struct Example {
    pub title: &'static str,
    pub mover: (Cell, Piece),
    pub target: Cell,
    pub victims: Vec<(Cell, Piece)>,
    /// The friend that it needs.
    pub helper: Option<(Cell, Piece)>,
}

impl Example {
    /// One for each way, from the cell of the piece's diagram.
    pub fn all(rules: &Rules, reach: &Reach) -> Vec<Example> {
        let mut examples = Vec::new();
        for rule in shown_rules(rules, reach.piece, reach.origin) {
            let rays = rules.table.rays(rule.id, reach.origin).iter();
            for course in rays.filter_map(|ray| Course::new(rules, reach, rule, ray)) {
                examples.extend(course.leap());
                let beside = rule.side_captures.iter();
                examples.extend(beside.filter_map(|it| course.beside(it.method, it.victims)));
            }
        }
        // A move up the board is the easiest to read.
        let advance = |example: &Example| {
            let [from, to] = [example.mover.0, example.target].map(|cell| rules.board.place(cell));
            (from.0 != to.0, from.1 > to.1)
        };
        examples.into_iter().sorted_by_key(advance).unique_by(|example| example.title).collect()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let pieces = once(&self.mover).chain(&self.victims).chain(&self.helper);
        pieces.map(|&(cell, _)| cell).chain([self.target])
    }
}

/// A ray on which the piece can go to an empty cell.
struct Course<'a> {
    rules: &'a Rules,
    rule: &'a MoveRule,
    ray: &'a Ray,
    mover: (Cell, Piece),
    cells: Vec<Cell>,
    /// How many of the cells the example's move covers: two if it can, to leave room for an arrow.
    length: usize,
}

impl<'a> Course<'a> {
    fn new(rules: &'a Rules, reach: &Reach, rule: &'a MoveRule, ray: &'a Ray) -> Option<Self> {
        let steps = rules.table.steps(ray);
        let may_stop = |length: &usize| {
            steps.get(length - 1).is_some_and(|step| step.stop.allows(Occupants::EMPTY))
        };
        let length = [2].into_iter().chain(1..=steps.len()).find(may_stop)?;
        let cells = steps.iter().map(|step| step.cell).collect();
        Some(Course { rules, rule, ray, mover: (reach.origin, reach.piece), cells, length })
    }

    fn target(&self) -> Cell {
        self.cells[self.length - 1]
    }

    fn leap(&self) -> Option<Example> {
        let leapt = self.cells[self.length.checked_sub(2)?];
        self.example("By leaping", self.rule.leaps, &[leapt], None)
    }

    fn beside(&self, method: Method, victims: KindSet) -> Option<Example> {
        let (board, ends) = (&self.rules.board, self.rules.table.ends(self.ray));
        let is_clear =
            |cell: Cell| cell != self.mover.0 && !self.cells[..self.length].contains(&cell);
        match method {
            Method::Approach => {
                let ahead = self.cells.get(self.length).copied().or(ends.beyond)?;
                self.example("By approach", victims, &[ahead], None)
            }
            Method::Withdrawal => self.example("By withdrawal", victims, &[ends.behind?], None),
            Method::Pinch => {
                let mut pairs = board.pairs_in_line(self.target()).iter();
                let &(pinched, anvil) = pairs.find(|&&(a, b)| is_clear(a) && is_clear(b))?;
                self.example("By pinching", victims, &[pinched], Some((anvil, self.mover.1)))
            }
            Method::Coordination => {
                let (side, (file, rank)) = (self.mover.1.side, board.place(self.target()));
                let royal = self.rules.kinds().find(|&kind| self.rules.is_royal(kind))?;
                let rectangle = |(across, up): (isize, isize)| {
                    let (far_file, far_rank) =
                        (file.checked_add_signed(across)?, rank.checked_add_signed(up)?);
                    let corners = [(far_file, far_rank), (far_file, rank), (file, far_rank)];
                    let [king, one, other] = corners.map(|(file, rank)| board.at(file, rank));
                    Some([king?, one?, other?]).filter(|cells| cells.iter().copied().all(is_clear))
                };
                let [king, one, other] = [(2, 1), (-2, 1), (2, -1), (-2, -1), (1, 2), (-1, -2)]
                    .into_iter()
                    .find_map(rectangle)?;
                let helper = Some((king, Piece::new(side, royal)));
                self.example("With the king", victims, &[one, other], helper)
            }
            // The diagram shows its aura.
            Method::Burn(_) => None,
        }
    }

    /// Game files list their humblest pieces last, so the victims are of the last kind that will do.
    fn example(
        &self,
        title: &'static str,
        kinds: KindSet,
        victims: &[Cell],
        helper: Option<(Cell, Piece)>,
    ) -> Option<Example> {
        let rules = self.rules;
        let enemy = rules.players().find(|&side| side != self.mover.1.side)?;
        let will_do =
            |kind| kinds.contains(kind) && !rules.is_royal(kind) && rules.may_have(enemy, kind);
        let victim = Piece::new(enemy, rules.kinds().rev().find(|&kind| will_do(kind))?);
        let victims = victims.iter().map(|&cell| (cell, victim)).collect();
        Some(Example { title, mover: self.mover, target: self.target(), victims, helper })
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::{Example, Reach};
    use crate::rules::{Position, Setup};
    use crate::tables::Rules;
    use crate::variant::Variant;

    fn examples(rules: &Rules, piece: &str) -> Vec<Example> {
        Example::all(rules, &Reach::best(rules, rules.piece_by_text(piece).unwrap()).unwrap())
    }

    #[test]
    fn a_chameleon_has_an_example_of_each_way_and_a_king_of_none() {
        let rules = Variant::load("ultima").unwrap().rules;
        let titles = |piece| examples(&rules, piece).iter().map(|it| it.title).sorted().join(", ");
        assert_eq!(titles("W Chameleon"), "By leaping, By pinching, By withdrawal, With the king");
        assert_eq!(titles("W King"), "");
    }

    #[test]
    fn every_example_is_a_legal_move_that_takes_its_victims() {
        let ultima = ["Pawn", "Withdrawer", "Coordinator", "Long Leaper", "Chameleon"];
        let pieces = ultima.map(|it| ("ultima", it)).into_iter().chain([("rococo", "Advancer")]);
        for (game, piece) in pieces {
            let rules = Variant::load(game).unwrap().rules;
            let examples = examples(&rules, &format!("W {piece}"));
            assert!(!examples.is_empty(), "{piece}");
            for Example { title, mover, target, victims, helper } in examples {
                let mut setup = Setup::empty(&rules);
                // A game that is won by taking the king is over without them.
                let kings = ["W King", "B King"].into_iter().filter(|_| !rules.royalty.check);
                for (cell, king) in rules.board.cells().zip(kings) {
                    setup.set_cell(&rules, cell, rules.piece_by_text(king));
                }
                for &(cell, piece) in victims.iter().chain(&helper).chain([&mover]) {
                    setup.set_cell(&rules, cell, Some(piece));
                }
                let (mut position, mut moves) = (Position::unchecked(&rules, &setup), Vec::new());
                position.legal_moves(&rules, &mut moves);
                let ends = (Some(mover.0), Some(target));
                let mv = moves.into_iter().find(|mv| (mv.origin(), mv.target()) == ends);
                position.make(&rules, mv.unwrap_or_else(|| panic!("{piece}: {title}")));
                let is_taken = |&(cell, _)| position.piece_at(cell).is_none();
                assert!(victims.iter().all(is_taken), "{piece}: {title}");
            }
        }
    }
}
