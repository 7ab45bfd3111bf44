//! Where a piece can go on an empty board and what it can do there, read from its move table.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::board::Cell;
use crate::tables::{Action, Condition, MoveRule, Occupants, Piece, Rules, Step};
use crate::window::pictures::remoteness;

/// A large board is searched only this far from its middle for the best cell to show a piece on.
const MOST_ORIGINS: usize = 150;

/// What a piece can do on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Power {
    MoveOrCapture,
    Move,
    Capture,
    /// It moves there, and takes pieces that stand elsewhere.
    MoveTakingAside,
    /// It gets there only over another piece.
    Hop,
    /// It swaps with or pushes a piece there.
    Displace,
    /// It can go there only on its first move.
    FirstMove,
}

/// One piece's moves from one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reach {
    pub piece: Piece,
    pub origin: Cell,
    pub targets: BTreeMap<Cell, Power>,
    /// The paths of the moves that can be blocked, each from the origin.
    pub paths: Vec<Vec<Cell>>,
    /// The cells on which it freezes, burns or lends moves.
    pub aura: Vec<Cell>,
}

/// Everything that the rays ending on one cell allow.
#[derive(Default)]
struct Powers {
    moves: bool,
    captures: bool,
    takes_aside: bool,
    hops: bool,
    displaces: bool,
}

impl Reach {
    /// The reach from the cell that shows the most: the middle, or a pawn's start if it has a double step there.
    pub fn best(rules: &Rules, piece: Piece) -> Option<Reach> {
        let board = &rules.board;
        let allowed = board.cells().filter(|&cell| !rules.is_barred(piece.side, piece.kind, cell));
        let central = allowed.sorted_by_key(|&cell| remoteness(board, cell)).take(MOST_ORIGINS);
        central
            .map(|origin| Reach::from(rules, piece, origin))
            .min_by_key(|reach| Reverse(reach.targets.len()))
    }

    pub fn from(rules: &Rules, piece: Piece, origin: Cell) -> Reach {
        let mut powers = BTreeMap::<Cell, Powers>::new();
        let mut paths = Vec::new();
        let is_at_home = rules.set_up(piece, origin).unmoved;
        for rule in rules
            .move_rules(piece.side, piece.kind)
            .iter()
            .filter(|rule| is_shown(rule, is_at_home))
        {
            for ray in rules.table.rays(rule.id, origin) {
                let steps = rules.table.steps(ray);
                let mut hops = false;
                for step in steps {
                    if step.stop.allows(Occupants::ANY) && step.cell != origin {
                        powers.entry(step.cell).or_default().add(rule, step, hops);
                    }
                    hops |= !step.pass.allows(Occupants::EMPTY);
                }
                let walked = steps
                    .iter()
                    .filter(|step| step.pass != Occupants::ANY || step.stop.allows(Occupants::ANY));
                let path =
                    std::iter::once(origin).chain(walked.map(|step| step.cell)).collect_vec();
                if path.len() > 2 && rule.conditions.is_empty() {
                    paths.push(path);
                }
            }
        }
        let cast = rules
            .auras
            .iter()
            .filter(|aura| aura.casters.contains(piece.kind) && !aura.after_moving);
        Reach {
            piece,
            origin,
            targets: powers.into_iter().map(|(cell, powers)| (cell, powers.chief())).collect(),
            paths: paths.into_iter().unique().collect(),
            aura: cast
                .flat_map(|aura| aura.reach[piece.side.index()].cells(origin))
                .unique()
                .collect(),
        }
    }
}

/// A diagram leaves out castling, lent moves and whatever else hangs on other pieces; the rules' text tells of those.
fn is_shown(rule: &MoveRule, is_at_home: bool) -> bool {
    let is_own = rule.conditions.iter().all(|condition| match condition {
        Condition::Unmoved => is_at_home,
        Condition::With(_) | Condition::Without(_) => true,
        _ => false,
    });
    is_own && !rule.while_frozen && !rule.must_fork && !matches!(rule.action, Action::Castle(_))
}

impl Powers {
    fn add(&mut self, rule: &MoveRule, step: &Step, hops: bool) {
        let (moves, meets) =
            (step.stop.allows(Occupants::EMPTY), step.stop.allows(Occupants::PIECE));
        let displaces = matches!(rule.action, Action::Swap | Action::Push | Action::Unload);
        if rule.conditions.contains(&Condition::Unmoved) {
            return;
        }
        self.hops |= hops;
        self.moves |= moves && !hops;
        self.captures |= meets && !hops && !displaces;
        self.displaces |= meets && displaces;
        self.takes_aside |= moves && !(rule.side_captures.is_empty() && rule.leaps.is_empty());
    }

    fn chief(&self) -> Power {
        match self {
            Powers { moves: true, captures: true, .. } => Power::MoveOrCapture,
            Powers { takes_aside: true, .. } => Power::MoveTakingAside,
            Powers { captures: true, .. } => Power::Capture,
            Powers { displaces: true, .. } => Power::Displace,
            Powers { moves: true, .. } => Power::Move,
            Powers { hops: true, .. } => Power::Hop,
            _ => Power::FirstMove,
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::{Power, Reach};
    use crate::variant::Variant;

    fn targets(game: &str, piece: &str, power: Power) -> (String, String) {
        let rules = Variant::load(game).unwrap().rules;
        let reach = Reach::best(&rules, rules.piece_by_text(piece).unwrap()).unwrap();
        let cells = reach.targets.iter().filter(|&(_, &found)| found == power);
        (
            rules.board.name(reach.origin).into(),
            cells.map(|(&cell, _)| rules.board.name(cell)).sorted().join(" "),
        )
    }

    #[test]
    fn a_pawn_is_shown_where_it_has_its_double_step() {
        assert_eq!(targets("chess", "W Pawn", Power::Move), ("d2".into(), "d3 d4".into()));
        assert_eq!(targets("chess", "W Pawn", Power::Capture).1, "c3 e3");
    }

    #[test]
    fn a_king_is_shown_in_the_middle_without_castling() {
        assert_eq!(
            targets("chess", "W King", Power::MoveOrCapture),
            ("d4".into(), "c3 c4 c5 d3 d5 e3 e4 e5".into())
        );
    }

    #[test]
    fn a_cannon_pawn_steps_to_its_neighbours_and_hops_beyond_them() {
        assert_eq!(targets("rococo", "W Cannon Pawn", Power::Move).1, "d4 d5 d6 e4 e6 f4 f5 f6");
        assert_eq!(targets("rococo", "W Cannon Pawn", Power::Hop).1, "c3 c5 c7 e3 e7 g3 g5 g7");
    }

    #[test]
    fn a_slide_has_a_path_and_a_leap_has_none() {
        let rules = Variant::load("chess").unwrap().rules;
        let paths =
            |piece| Reach::best(&rules, rules.piece_by_text(piece).unwrap()).unwrap().paths.len();
        assert_eq!((paths("W Rook"), paths("W Knight")), (4, 0));
    }
}
