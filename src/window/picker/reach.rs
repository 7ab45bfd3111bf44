//! Where a piece can go on an empty board and what it can do there, read from its move table.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::iter::once;

use itertools::Itertools;

use crate::board::{Board, Cell};
use crate::describe::is_battle;
use crate::tables::{Action, MoveRule, Occupants, Piece, Requirement, Rules, Step};
use crate::window::board::pictures::remoteness;

/// More paths than this are a tangle.
const MOST_PATHS: usize = 40;

/// What a piece can do on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Power {
    MoveOrCapture,
    Move,
    Capture,
    /// It moves there, and takes pieces that stand elsewhere.
    MoveTakingAside,
    /// It moves there, but captures there only over another piece.
    MoveOrHopCapture,
    /// It gets there only over another piece.
    Hop,
    /// It swaps with or pushes a piece there.
    Displace,
    /// It can go there only on its first move.
    FirstMove,
}

/// One piece's moves from one cell.
#[derive(Clone, Debug)]
pub struct Reach {
    pub piece: Piece,
    pub origin: Cell,
    pub targets: BTreeMap<Cell, Power>,
    /// The cells that it attacks without moving, and those on which it heals.
    pub shots: BTreeSet<Cell>,
    pub heals: BTreeSet<Cell>,
    /// One target of a move that splashes, as an example, and then the cells round it.
    pub splash: Vec<Cell>,
    /// The paths of the moves that can be blocked, each from the origin.
    pub paths: Vec<Vec<Cell>>,
    /// The cells on which it freezes, burns, lends moves or changes stats.
    pub aura: Vec<Cell>,
}

/// Everything that the rays ending on one cell allow. A first move sets none of these.
#[derive(Default)]
struct Powers {
    moves: bool,
    captures: bool,
    takes_aside: bool,
    hops: bool,
    hop_captures: bool,
    displaces: bool,
}

impl Reach {
    /// The reach from the cell that shows the most: a path that bends, then the most moves and ways out (a
    /// pawn's double step), then a seam to cross, unless a battle's signs need the room. Of equal
    /// cells it takes the most central.
    pub fn best(rules: &Rules, piece: Piece) -> Option<Reach> {
        let board = &rules.board;
        let from_seam = |cell: Cell| -> i16 {
            let axes = board.axes().iter().zip(board.coordinates(cell));
            axes.filter(|(axis, _)| axis.wraps && !is_battle(rules))
                .map(|(_, place)| (place - 1).abs())
                .sum()
        };
        let ways = |cell: Cell| {
            let rays = shown_rays(rules, piece, cell);
            let ways = rays.filter_map(|(rule, steps)| Some((rule.id, steps.first()?.cell)));
            let ways = ways.unique().collect_vec();
            (ways.iter().unique_by(|(rule, _)| rule).count(), ways.len())
        };
        let bends = |cell: Cell| {
            let mut paths =
                shown_rays(rules, piece, cell).filter_map(|(_, steps)| path(cell, steps));
            paths.any(|path| is_bent(board, &path))
        };
        let rank = |&cell: &Cell| {
            (Reverse((bends(cell), ways(cell))), from_seam(cell), remoteness(board, cell))
        };
        let allowed = board.cells().filter(|&cell| !rules.is_barred(piece.side, piece.kind, cell));
        allowed.min_by_key(rank).map(|origin| Reach::new(rules, piece, origin))
    }

    pub fn is_idle(&self) -> bool {
        self.targets.is_empty() && self.shots.is_empty() && self.heals.is_empty()
    }

    /// Every cell that its diagram marks.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let targets = self.targets.keys().chain(&self.shots).chain(&self.heals);
        targets.chain(&self.splash).chain(self.paths.iter().flatten()).chain(&self.aura).copied()
    }

    fn new(rules: &Rules, piece: Piece, origin: Cell) -> Reach {
        let mut powers = BTreeMap::<Cell, Powers>::new();
        let (mut shots, mut heals) = (BTreeSet::new(), BTreeSet::new());
        for (rule, steps) in shown_rays(rules, piece, origin) {
            let mut hops = false;
            for step in steps {
                if step.stop.allows(Occupants::ANY) && step.cell != origin {
                    match rule.action {
                        Action::Shoot => shots.extend([step.cell]),
                        Action::Heal => heals.extend([step.cell]),
                        _ => powers.entry(step.cell).or_default().add(rule, step, hops),
                    }
                }
                hops |= !step.pass.allows(Occupants::EMPTY);
            }
        }
        let paths = shown_rays(rules, piece, origin).filter_map(|(_, steps)| path(origin, steps));
        let cast = rules.auras.iter().filter(|aura| aura.casters.contains(piece.kind));
        let aura = cast.flat_map(|aura| aura.reach[piece.side.index()].cells(origin));
        Reach {
            piece,
            origin,
            targets: powers.into_iter().map(|(cell, powers)| (cell, powers.chief())).collect(),
            shots,
            heals,
            splash: splash(rules, piece, origin),
            paths: untangled(paths.unique().collect()),
            aura: aura.unique().collect(),
        }
    }
}

/// The splash on the target that shows the most of it, and of those the farthest forward.
fn splash(rules: &Rules, piece: Piece, origin: Cell) -> Vec<Cell> {
    let board = &rules.board;
    let splashing = shown_rays(rules, piece, origin).filter(|(rule, _)| rule.splash > 0);
    let splashes = splashing.flat_map(|(rule, steps)| {
        let targets = steps.iter().filter(|step| step.stop.allows(Occupants::PIECE));
        targets.map(|step| (step.cell, rules.splashes.around(step.cell, rule.splash)))
    });
    let best = splashes.max_by_key(|&(target, around)| {
        let [from, to] = [origin, target].map(|cell| board.station(piece.side, cell));
        let aside = from.file.at.abs_diff(to.file.at);
        (around.len(), to.rank.at, Reverse(aside))
    });
    let cells = best.into_iter().flat_map(|(target, around)| once(target).chain(around.to_vec()));
    cells.filter(|&cell| cell != origin).collect()
}

/// A diagram leaves out castling, lent moves and whatever else hangs on other pieces. The rules'
/// text tells of those.
pub fn shown_rules(rules: &Rules, piece: Piece, origin: Cell) -> impl Iterator<Item = &MoveRule> {
    let holds = move |condition: &Requirement| match condition {
        Requirement::Unmoved => rules.set_up(piece, origin).unmoved,
        Requirement::Points(_) => true,
        _ => false,
    };
    let is_shown = move |rule: &&MoveRule| {
        let is_special =
            rule.while_frozen || rule.only_if.is_some() || matches!(rule.action, Action::Castle(_));
        !is_special && rule.conditions.iter().all(holds)
    };
    rules.move_rules(piece.side, piece.kind).iter().filter(is_shown)
}

fn shown_rays(
    rules: &Rules,
    piece: Piece,
    origin: Cell,
) -> impl Iterator<Item = (&MoveRule, &[Step])> {
    shown_rules(rules, piece, origin).flat_map(move |rule| {
        rules.table.rays(rule.id, origin).iter().map(move |ray| (rule, rules.table.steps(ray)))
    })
}

/// The cells of a ray that matter to it, unless it is a single leap.
fn path(origin: Cell, steps: &[Step]) -> Option<Vec<Cell>> {
    let matters = |step: &&Step| step.pass != Occupants::ANY || step.stop.allows(Occupants::ANY);
    let cells =
        once(origin).chain(steps.iter().filter(matters).map(|step| step.cell)).collect_vec();
    (cells.len() > 2).then_some(cells)
}

fn is_bent(board: &Board, path: &[Cell]) -> bool {
    !path.iter().tuple_windows().map(|(&from, &to)| board.offset(from, to)).all_equal()
}

/// Of too many paths to follow, only those to one cell a few steps away are kept, as an example.
fn untangled(mut paths: Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    if paths.len() > MOST_PATHS {
        let example = paths
            .iter()
            .min_by_key(|path| path.len().abs_diff(5))
            .and_then(|path| path.last().copied());
        paths.retain(|path| path.last().copied() == example);
    }
    paths
}

impl Powers {
    fn add(&mut self, rule: &MoveRule, step: &Step, hops: bool) {
        let (moves, meets) =
            (step.stop.allows(Occupants::EMPTY), step.stop.allows(Occupants::PIECE));
        let displaces = matches!(rule.action, Action::Swap | Action::Push | Action::Unload);
        if rule.conditions.contains(&Requirement::Unmoved) {
            return;
        }
        self.hops |= hops;
        self.moves |= moves && !hops;
        self.captures |= meets && !hops && !displaces;
        self.hop_captures |= meets && hops && !displaces;
        self.displaces |= meets && displaces;
        self.takes_aside |= moves && !(rule.side_captures.is_empty() && rule.leaps.is_empty());
    }

    fn chief(&self) -> Power {
        match self {
            Powers { moves: true, captures: true, .. } => Power::MoveOrCapture,
            Powers { takes_aside: true, .. } => Power::MoveTakingAside,
            Powers { captures: true, .. } => Power::Capture,
            Powers { displaces: true, .. } => Power::Displace,
            Powers { moves: true, hop_captures: true, .. } => Power::MoveOrHopCapture,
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
    fn a_cannon_captures_wherever_there_is_room_for_a_screen() {
        assert_eq!(targets("xiangqi", "W Cannon", Power::Move).1, "d5 e4 e6 f5");
        let far = targets("xiangqi", "W Cannon", Power::MoveOrHopCapture).1;
        assert_eq!(far, "a5 b5 c5 e1 e10 e2 e3 e7 e8 e9 g5 h5 i5");
    }

    #[test]
    fn a_rook_on_a_track_is_shown_rebounding_and_a_sissa_with_the_routes_to_one_cell() {
        let best = |game, piece| {
            let rules = Variant::load(game).unwrap().rules;
            (Reach::best(&rules, rules.piece_by_text(piece).unwrap()).unwrap().paths, rules.board)
        };
        let (paths, board) = best("rollerball", "W Rook");
        assert!(paths.iter().any(|path| super::is_bent(&board, path)));
        let (paths, _) = best("sissa", "W Sissa");
        assert!(paths.len() >= 2 && paths.iter().map(|path| path.last()).all_equal());
    }

    #[test]
    fn shots_heals_and_a_splash_are_shown_the_way_that_the_side_faces() {
        let text =
            "format = 1\nextend = 'chess'\ncheck = false\nmove_points = 2\n[pieces.Rook]\nmoves = [
            { steps = [[0, 2]], act = 'shoot', splash = 1, cost = 2 },
            { steps = [[1, 0]], act = 'heal' }]";
        let rules = Variant::from_text("mine", text).unwrap().rules;
        let reach = Reach::best(&rules, rules.piece_by_text("B Rook").unwrap()).unwrap();
        let name = |&cell| rules.board.name(cell);
        let marked = [&reach.origin].into_iter().chain(&reach.shots).chain(&reach.heals);
        assert_eq!(marked.map(name).join(" "), "d4 d2 c4");
        assert_eq!(reach.splash.iter().map(name).sorted().join(" "), "c1 c2 c3 d1 d2 d3 e1 e2 e3");
        assert!(reach.targets.is_empty() && !reach.is_idle());
    }

    #[test]
    fn a_piece_is_shown_where_it_has_all_its_moves() {
        let text = "format = 1\nextend = 'chess'\n\
                    pieces.Knight.moves = ['N', { xbetza = 'fcW', from = 'file:1' }]";
        let rules = Variant::from_text("mine", text).unwrap().rules;
        let reach = Reach::best(&rules, rules.piece_by_text("W Knight").unwrap()).unwrap();
        assert_eq!(rules.board.name(reach.origin), "a4");
    }

    #[test]
    fn a_slide_has_a_path_and_a_leap_has_none() {
        let rules = Variant::load("chess").unwrap().rules;
        let paths =
            |piece| Reach::best(&rules, rules.piece_by_text(piece).unwrap()).unwrap().paths.len();
        assert_eq!((paths("W Rook"), paths("W Knight")), (4, 0));
    }
}
