//! The sets of cells that scoring looks up: what pieces attack, and the regions that terms read.

use itertools::Itertools;

use crate::board::{Bits, Cell, Side};
use crate::opponent::knowledge::{Knowledge, PieceMap, Role, Route, all_pieces};
use crate::tables::{Action, MoveRule, Occupants, Piece, RuleId, Rules, Step};

/// On a board of more words than this, walking a ray is quicker than masking it.
const MOST_MASKED_WORDS: usize = 4;

/// A ray whose cells come in the order of their numbers, so that its first blocker is one
/// subtraction away.
#[derive(Clone, Copy)]
struct Slide<const WORDS: usize> {
    path: Bits<WORDS>,
    targets: Bits<WORDS>,
}

/// What a piece attacks from one cell.
#[derive(Clone, Copy, Default)]
struct Pattern<const WORDS: usize> {
    leaps: Bits<WORDS>,
    /// Where its rising slides start, where its falling ones do, and where those end.
    slides: [u32; 3],
}

/// A cell's surroundings, as one side sees them.
#[derive(Clone, Copy)]
pub struct Region<const WORDS: usize> {
    pub file: Bits<WORDS>,
    /// The files on either side.
    pub flanks: Bits<WORDS>,
    pub rank: Bits<WORDS>,
    /// The ranks in front.
    pub ahead: Bits<WORDS>,
    /// The cells one step away for the side's royal, and those two steps away.
    pub ring: Bits<WORDS>,
    pub outer_ring: Bits<WORDS>,
}

pub struct Masks<const WORDS: usize> {
    patterns: Option<PieceMap<Pattern<WORDS>>>,
    slides: Vec<Slide<WORDS>>,
    /// By side and kind: the rules that its patterns leave out.
    unmasked: Vec<Vec<Vec<RuleId>>>,
    /// By side and cell.
    regions: Vec<Vec<Region<WORDS>>>,
    /// By side, kind and cell: a pawn's road. Other kinds have none.
    roads: Vec<Vec<Vec<Bits<WORDS>>>>,
    pub shades: [Bits<WORDS>; 3],
}

impl<const WORDS: usize> Masks<WORDS> {
    pub fn new(rules: &Rules, knowledge: &Knowledge) -> Self {
        let board = &rules.board;
        let has_patterns = WORDS <= MOST_MASKED_WORDS && !rules.traits.has_blows;
        let mut masks = Masks {
            patterns: has_patterns.then(|| PieceMap::new(rules)),
            slides: Vec::new(),
            unmasked: rules.sides().map(|_| Vec::new()).collect(),
            regions: rules.sides().map(|side| regions(rules, side)).collect(),
            roads: rules.sides().map(|_| Vec::new()).collect(),
            shades: [0, 1, 2]
                .map(|shade| board.cells().filter(|&it| board.shade(it) == shade).collect()),
        };
        for piece in all_pieces(rules) {
            let is_pawn = knowledge.of(piece.kind).role == Role::Pawn;
            let own = rules.move_rules(piece.side, piece.kind).iter();
            let (masked, unmasked): (Vec<_>, Vec<_>) = own
                .filter(|rule| is_worth_a_look(rule, is_pawn))
                .partition(|rule| has_patterns && can_be_masked(rules, rule, is_pawn));
            masks.unmasked[piece.side.index()].push(unmasked.iter().map(|rule| rule.id).collect());
            let roads = board.cells().filter(|_| is_pawn).map(|cell| road(knowledge, piece, cell));
            masks.roads[piece.side.index()].push(roads.collect());
            board.cells().for_each(|origin| masks.add_pattern(rules, &masked, piece, origin));
        }
        masks
    }

    fn add_pattern(&mut self, rules: &Rules, masked: &[&MoveRule], piece: Piece, origin: Cell) {
        let Some(patterns) = &mut self.patterns else { return };
        let rays = masked.iter().flat_map(|rule| rules.table.rays(rule.id, origin));
        let rays = rays.map(|ray| rules.table.steps(ray));
        let pattern = &mut patterns[(piece, origin)];
        pattern.leaps = rays.clone().filter(|steps| steps.len() == 1).flat_map(targets).collect();
        pattern.slides[0] = self.slides.len() as u32;
        for (rises, end) in [true, false].into_iter().zip(&mut pattern.slides[1..]) {
            let slides = rays.clone().filter(|steps| steps.len() > 1 && is_rising(steps) == rises);
            self.slides.extend(slides.map(|steps| Slide {
                path: steps.iter().map(|step| step.cell).collect(),
                targets: targets(steps).collect(),
            }));
            *end = self.slides.len() as u32;
        }
    }

    /// What a piece attacks by the rules that are masked.
    #[inline]
    pub fn attacks(&self, piece: Piece, origin: Cell, blockers: Bits<WORDS>) -> Bits<WORDS> {
        let Some(patterns) = &self.patterns else { return Bits::NONE };
        let Pattern { mut leaps, slides } = patterns[(piece, origin)];
        let [rising, falling, end] = slides.map(|index| index as usize);
        if rising != end {
            for slide in &self.slides[rising..falling] {
                leaps |= slide.targets & (slide.path & blockers).up_to_lowest();
            }
            for slide in &self.slides[falling..end] {
                leaps |= slide.targets & (slide.path & blockers).down_to_highest();
            }
        }
        leaps
    }

    #[inline]
    pub fn unmasked(&self, piece: Piece) -> &[RuleId] {
        &self.unmasked[piece.side.index()][piece.kind.index()]
    }

    /// The cells that a pawn crosses on its way to promotion.
    #[inline]
    pub fn road(&self, pawn: Piece, cell: Cell) -> Bits<WORDS> {
        self.roads[pawn.side.index()][pawn.kind.index()][cell.index()]
    }

    #[inline]
    pub fn region(&self, side: Side, cell: Cell) -> &Region<WORDS> {
        &self.regions[side.index()][cell.index()]
    }
}

/// No term counts a pawn's moves, or a move that goes nowhere.
fn is_worth_a_look(rule: &MoveRule, is_pawn: bool) -> bool {
    let only_moves = rule.is_direct && rule.takes.is_empty();
    !(is_pawn && only_moves
        || matches!(rule.action, Action::Castle(_) | Action::Turn | Action::Vanish))
}

/// A mask holds only attacks, so it loses the moves that attack nothing. Those of a pawn do not count.
fn can_be_masked(rules: &Rules, rule: &MoveRule, is_pawn: bool) -> bool {
    let is_ordered =
        |steps: &[Step]| is_rising(steps) || steps.is_sorted_by(|a, b| a.cell > b.cell);
    let is_kept =
        |step: &Step| is_pawn || step.stop.is_none() || step.stop.allows(Occupants::ENEMY);
    let mut rays = rules.table.all_rays(rule.id).map(|(_, ray)| rules.table.steps(ray));
    rule.is_reversed && rays.all(|steps| is_ordered(steps) && steps.iter().all(is_kept))
}

fn is_rising(steps: &[Step]) -> bool {
    steps.is_sorted_by(|one, next| one.cell < next.cell)
}

fn targets(steps: &[Step]) -> impl Iterator<Item = Cell> {
    steps.iter().filter(|step| step.stop.allows(Occupants::ENEMY)).map(|step| step.cell)
}

/// A route that goes on as another form of the pawn is followed only while it gets nearer.
fn road<const WORDS: usize>(knowledge: &Knowledge, pawn: Piece, start: Cell) -> Bits<WORDS> {
    let route = |cell| knowledge.to_promotion[(pawn, cell)];
    let onwards = |last: &Route| route(last.next).filter(|next| next.moves < last.moves);
    std::iter::successors(route(start), onwards).map(|route| route.next).collect()
}

fn regions<const WORDS: usize>(rules: &Rules, side: Side) -> Vec<Region<WORDS>> {
    let board = &rules.board;
    let file_of = |cell| board.station(side, cell).file.at;
    let rank_of = |cell| board.rank_for(side, cell);
    let lines = |line_of: &dyn Fn(Cell) -> usize| -> Vec<Bits<WORDS>> {
        let last = board.cells().map(line_of).max().unwrap_or(0);
        let line = |line| board.cells().filter(|&cell| line_of(cell) == line).collect();
        (0..=last + 1).map(line).collect()
    };
    let (files, ranks) = (lines(&file_of), lines(&rank_of));
    let union = |sets: &[Bits<WORDS>]| sets.iter().fold(Bits::NONE, |all, &set| all | set);

    let mut royals = rules.royalty.kinds.iter().map(|kind| rules.move_rules(side, kind));
    let royal_rules = royals.find(|own| !own.is_empty()).unwrap_or_default();
    let ring = |origin| {
        let always = royal_rules.iter().filter(|rule| rule.conditions.is_empty());
        let rays = always.flat_map(|rule| rules.table.rays(rule.id, origin));
        rays.filter_map(|ray| targets(rules.table.steps(ray)).next()).collect::<Bits<WORDS>>()
    };
    let rings = board.cells().map(ring).collect_vec();

    let region = |cell: Cell| {
        let (file, rank, ring) = (file_of(cell), rank_of(cell), rings[cell.index()]);
        let further = ring.iter().fold(Bits::NONE, |all, next| all | rings[next.index()]);
        Region {
            file: files[file],
            flanks: union(&files[file.saturating_sub(1)..=file + 1]) & !files[file],
            rank: ranks[rank],
            ahead: union(&ranks[rank + 1..]),
            ring,
            outer_ring: further & !ring & !Bits::only(cell),
        }
    };
    board.cells().map(region).collect()
}
