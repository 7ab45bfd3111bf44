//! What a compiled game is: kinds of piece, their paths, auras and endings. Data only.

mod aura;
mod battle;
mod bitboards;
mod endings;
mod fans;
mod herds;
mod keys;
mod kind;
mod move_rule;
mod move_table;
mod reaches;
pub mod script;
mod sight;
mod traits;
mod vocabulary;

pub use aura::{Aura, AuraId, Whose};
pub use battle::{Boost, MAX_STAT, Passes, Splashes, Stats, UNIT_MULTIPLIER, Victory};
pub(crate) use bitboards::with_bitboards;
pub use bitboards::{AnyBitboards, Bitboards, Moves, RuleFan};
pub use endings::{
    BareKing, Chase, Counting, DeadMaterial, EndingRule, Endings, Fate, Goal, Mate, MoveLimit,
    Repetition,
};
pub use fans::{Fan, Gate, Stops};
pub use herds::Herd;
pub use keys::{Keys, key_of, scramble};
pub use kind::{Dropping, Kind, KindId, KindSet, MAX_KINDS, Piece};
pub use move_rule::{
    Action, Castling, Method, MoveRule, Priority, Promotion, Requirement, RuleId, SideCapture,
    Written,
};
pub use move_table::{MAX_RAYS, MoveTable, Occupants, Path, Ray, RayEnds, RayId, Step};
pub use reaches::{Reach, Reaches};
use serde::Deserialize;
pub use sight::{Sight, SightLine};
pub use traits::Traits;
pub use vocabulary::{
    Condition, Effect, FollowUp, Offer, Operation, Pattern, Prohibition, Region, Selector, Site,
    Source, Tally,
};

use self::script::{Role, Script};
use crate::board::{Board, Cell, CellSet, Oblique, Side};

/// A game's rules, compiled. Everything that the move pipeline asks is looked up here.
#[derive(Debug)]
pub struct Rules {
    pub board: Board,
    pub sides: Vec<SideInfo>,
    pub kinds: Vec<Kind>,
    pub table: MoveTable,
    pub reaches: Reaches,
    pub bitboards: AnyBitboards,
    pub auras: Vec<Aura>,
    /// The auras that stop a piece from moving.
    pub freezing: Vec<AuraId>,
    /// The auras that remove a piece that enters them.
    pub burning: Vec<AuraId>,
    /// The auras that change stats.
    pub boosts: Vec<Boost>,
    pub splashes: Splashes,
    /// Which armour meets an oblique blow.
    pub oblique: Oblique,
    pub royalty: Royalty,
    /// What puts a side out, in a game that is won by outlasting the others.
    pub victory: Option<Victory>,
    /// How many a side has to spend in a turn.
    pub move_points: u8,
    /// Where a turn is several moves, all of which must be made.
    pub series: Option<Series>,
    /// Whether every other side is an ally, so that two teams take turns.
    pub has_teams: bool,
    pub castling: CastlingRights,
    /// For each cell, the moves ending there that can be answered en passant.
    pub passages: Vec<Vec<Passage>>,
    pub hands: Option<Hands>,
    /// Every kind, in the order in which a FEN lists a hand.
    pub hand_order: Vec<KindId>,
    pub passing: Passing,
    /// Whether a side that can capture must.
    pub must_capture: bool,
    pub forbidden: Vec<Prohibition>,
    /// Whether a move must be safe for the royal before its effects, as well as after them.
    pub lands_safely: bool,
    /// Whether a captured piece comes back on its starting cell, if that is empty.
    pub has_rebirth: bool,
    /// The cells of which the rules ask whether their first piece has left, a bit each in the state.
    pub gates: Vec<(Side, Cell)>,
    /// What follows each move that takes an enemy.
    pub after_capture: Vec<Effect>,
    /// What follows each move but a pass.
    pub after_move: Vec<Effect>,
    pub follow_up: Option<FollowUp>,
    /// The names of the moves that may be played once in a game, a bit each in the position.
    pub once: Vec<(Side, String)>,
    pub endings: Endings,
    /// Where moves and endings are programs. The move table then has only the plain moves.
    pub script: Option<Box<Script>>,
    pub traits: Traits,
    pub keys: Keys,
}

/// How many moves each turn has. A check ends it early.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    /// The side that begins the game.
    pub opener: Side,
    /// In the game's first turn.
    pub first: u8,
    /// In its second.
    pub moves: u8,
    /// How many more each later turn has than the one before.
    pub growth: u8,
}

/// A side's names, and what the rules keep for it.
#[derive(Debug)]
pub struct SideInfo {
    /// As in the `board` table: `W`.
    pub code: String,
    pub name: String,
    /// By kind: the cells where no move or drop may leave such a piece.
    pub barred: Vec<CellSet>,
    /// The kinds that the side may have. Any other is barred from every cell.
    pub kinds: KindSet,
    /// By kind: the cells where such a piece starts.
    pub homes: Vec<CellSet>,
    /// By kind: how many the side owns at the start, forms counted under their base.
    pub stock: Vec<usize>,
    /// How many royal pieces the side starts with.
    pub royals: usize,
}

impl SideInfo {
    /// How many pieces it starts with.
    pub fn army(&self) -> usize {
        self.stock.iter().sum()
    }

    /// Under decimation, the loss of how many puts it out.
    pub fn fatal_losses(&self, percent: u8) -> usize {
        (self.army() * usize::from(percent)).div_ceil(100).max(1)
    }
}

/// Which pieces must not be lost, and how they are protected.
#[derive(Debug)]
pub struct Royalty {
    pub kinds: KindSet,
    /// Whether a move may not leave a royal open to capture. Otherwise its capture ends the game.
    pub check: bool,
    /// Whether only a side's last royal matters, rather than each of them.
    pub only_last: bool,
    /// Whether several royals are in check when all are attacked at once.
    pub together: bool,
}

/// The castlings that a position may still allow: one bit for each partner.
#[derive(Debug, Default)]
pub struct CastlingRights {
    /// By bit: the side, and the cell of the piece that it castles with.
    pub partners: Vec<(Side, Cell)>,
    /// The kinds that castle. Moving one ends all of its side's rights.
    pub castlers: KindSet,
    pub partner_kinds: KindSet,
    /// By cell: the rights that end when the piece there leaves.
    pub by_cell: Vec<u64>,
    /// By side: all of its rights.
    pub by_side: Vec<u64>,
    /// Whether the partners' files vary from game to game, so that FEN names the files.
    pub shuffled: bool,
}

impl CastlingRights {
    /// The rights in which the piece on a cell has a part.
    #[inline(always)]
    pub fn rights_of(&self, cell: Cell, piece: Piece) -> u64 {
        let as_king = self.castlers.contains(piece.kind).then(|| self.by_side[piece.side.index()]);
        self.by_cell[cell.index()] | as_king.unwrap_or(0)
    }
}

/// A move whose maker can be taken on the cells that it passed.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Passage {
    pub side: Side,
    pub passed: Vec<Cell>,
    /// The cells from which some enemy could take on a passed cell.
    pub takers: Vec<Cell>,
}

/// Whose hand a captured piece goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hands {
    Captor,
    Owner,
    /// Hands hold only what they start with.
    Nobody,
}

/// When a side may pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Passing {
    #[default]
    Never,
    /// When it has no other move.
    Forced,
    Always,
}

impl Rules {
    pub fn sides(&self) -> impl DoubleEndedIterator<Item = Side> + Clone + use<> {
        (0..self.sides.len()).map(Side::new)
    }

    /// The other sides, in the order in which they follow this one.
    #[inline]
    pub fn others(&self, side: Side) -> impl Iterator<Item = Side> + Clone + use<> {
        (side.index() + 1..self.sides.len()).chain(0..side.index()).map(Side::new)
    }

    /// The other sides that are not its allies, in the same order.
    #[inline]
    pub fn enemies(&self, side: Side) -> impl Iterator<Item = Side> + Clone {
        self.others(side).filter(move |&other| !self.are_allied(side, other))
    }

    /// The first side of a side's team, under whose name the team's win is recorded.
    #[inline]
    pub fn captain(&self, side: Side) -> Side {
        if self.has_teams { Side::new(side.index() % 2) } else { side }
    }

    #[inline]
    pub fn are_allied(&self, one: Side, other: Side) -> bool {
        self.captain(one) == self.captain(other)
    }

    /// How many teams, or lone players, there are.
    pub fn teams(&self) -> usize {
        self.players().filter(|&side| self.captain(side) == side).count()
    }

    /// "Red and Yellow", or a lone side's name.
    pub fn team_name(&self, side: Side) -> String {
        let team = self.sides().filter(|&it| self.are_allied(it, side));
        crate::prose::all_of(team.map(|it| &self.side(it).name))
    }

    /// Whether two sides take a move each in turn.
    #[inline]
    pub fn is_duel(&self) -> bool {
        self.sides.len() == 2
            && self.move_points == 1
            && self.series.is_none()
            && !self.traits.has_chains
            && self.script.as_ref().is_none_or(|script| script.alternates)
    }

    /// Who chooses a side's moves. Only a scripted game has any sides but players.
    #[inline]
    pub fn role(&self, side: Side) -> Role {
        self.script.as_ref().map_or(Role::Player, |script| script.seat(side).role)
    }

    /// The sides that a person or the computer plays for. They come before all others, and the
    /// first side is always one.
    pub fn players(&self) -> impl Iterator<Item = Side> + Clone {
        self.sides().filter(|&side| side == Side::FIRST || self.role(side) == Role::Player)
    }

    /// Whether a side's pieces ever have a turn.
    pub fn has_moves(&self, side: Side) -> bool {
        self.script.as_ref().is_none_or(|script| script.turns.iter().any(|turn| turn.owner == side))
    }

    /// Whether a side's moves are drawn by lot.
    #[inline]
    pub fn is_random(&self, side: Side) -> bool {
        self.role(side) == Role::Random
    }

    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = KindId> + Clone + use<> {
        (0..self.kinds.len()).map(KindId::new)
    }

    #[inline]
    pub fn side(&self, side: Side) -> &SideInfo {
        &self.sides[side.index()]
    }

    #[inline]
    pub fn kind(&self, kind: KindId) -> &Kind {
        &self.kinds[kind.index()]
    }

    #[inline]
    pub fn aura(&self, aura: AuraId) -> &Aura {
        &self.auras[aura.index()]
    }

    pub fn side_by_code(&self, code: &str) -> Option<Side> {
        self.sides().find(|&side| self.side(side).code == code)
    }

    /// The ways in which a side's pieces of one kind move, lent moves included.
    #[inline]
    pub fn move_rules(&self, side: Side, kind: KindId) -> &[MoveRule] {
        self.table.rules_of(side, kind)
    }

    /// Whether pieces come onto the board from a hand or a supply.
    #[inline]
    pub fn has_drops(&self) -> bool {
        self.hands.is_some() || !self.traits.supplied.is_empty()
    }

    /// Every condition of the rules, with all its parts.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let conditions = itertools::chain!(
            self.forbidden.iter().flat_map(|it| it.before.iter().chain([&it.after])),
            self.effects().filter_map(|effect| effect.when.as_ref()),
            self.endings.claims.iter().map(|rule| &rule.when),
            self.endings.mates.iter().map(|mate| &mate.when),
            self.table.rules().iter().filter_map(|rule| rule.only_if.as_ref()),
            self.kinds.iter().filter_map(|kind| kind.dropping.when.as_ref()),
            self.follow_up.iter().filter_map(|follow_up| follow_up.when.as_ref()),
            self.endings.rules.iter().map(|rule| &rule.when),
            self.endings.counts.iter().map(|count| &count.when),
            self.endings.repetition.iter().filter_map(|rule| rule.only_if.as_ref()),
        );
        conditions.flat_map(Condition::parts)
    }

    /// Every effect of the rules.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        let of_moves = self.table.rules().iter().flat_map(MoveRule::effects);
        self.after_capture.iter().chain(&self.after_move).chain(of_moves)
    }

    /// What a capture removes besides its victims.
    #[inline]
    pub fn removals(&self) -> impl Iterator<Item = &Selector> {
        self.after_capture
            .iter()
            .filter(|it| it.removes() && it.when.is_none())
            .map(|it| &it.selector)
    }

    /// The bit of the gate on a cell, if it has one.
    pub fn gate_at(&self, cell: Cell) -> u64 {
        self.gates.iter().position(|gate| gate.1 == cell).map_or(0, |bit| 1 << bit)
    }

    #[inline]
    pub fn is_royal(&self, kind: KindId) -> bool {
        self.royalty.kinds.contains(kind)
    }

    /// Whether a side treats a piece as a friend: its own, an ally's, or anyone's spy.
    #[inline]
    pub fn is_friend(&self, side: Side, piece: Piece) -> bool {
        self.are_allied(piece.side, side) || self.traits.spies.contains(piece.kind)
    }

    /// What a side sees on a cell.
    #[inline]
    pub fn seen_by(&self, side: Side, occupant: Option<Piece>) -> Occupants {
        match occupant {
            None => Occupants::EMPTY,
            Some(piece) if self.is_friend(side, piece) => Occupants::FRIEND,
            Some(_) => Occupants::ENEMY,
        }
    }

    /// Whose pieces one that a side puts down is kept among.
    #[inline]
    pub fn owner_of(&self, side: Side, kind: KindId) -> Side {
        if self.kind(kind).neutral { Side::FIRST } else { side }
    }

    /// "White Knight", or "Duck" for a piece of neither side.
    pub fn title_of(&self, piece: Piece) -> String {
        match self.kind(piece.kind) {
            kind if kind.neutral => kind.title(),
            kind => format!("{} {}", self.side(piece.side).name, kind.title()),
        }
    }

    pub fn may_have(&self, side: Side, kind: KindId) -> bool {
        self.side(side).kinds.contains(kind)
    }

    #[inline]
    pub fn health(&self, piece: Piece) -> u16 {
        self.kind(piece.kind).stats.health - piece.wounds
    }

    /// The piece with this much health, or the nearest that it can have.
    pub fn wounded(&self, piece: Piece, health: u16) -> Piece {
        Piece { wounds: self.kind(piece.kind).stats.health.saturating_sub(health.max(1)), ..piece }
    }

    /// A piece after it has moved or changed. It keeps its wounds, down to 1 health.
    #[inline]
    pub fn as_kind(&self, piece: Piece, kind: KindId) -> Piece {
        let wounds = match piece.wounds {
            0 => 0,
            wounds => wounds.min(self.kind(kind).stats.health - 1),
        };
        Piece { side: piece.side, kind, unmoved: false, wounds, toggled: 0 }
    }

    /// Whether no move or drop may leave such a piece on the cell.
    #[inline]
    pub fn is_barred(&self, side: Side, kind: KindId, cell: Cell) -> bool {
        self.side(side).barred[kind.index()].contains(cell)
    }

    /// What leaves a hand when a kind is dropped.
    #[inline]
    pub fn held_as(&self, kind: KindId) -> KindId {
        self.kind(kind).dropping.held_as.unwrap_or(kind)
    }

    /// Whether a hand can hold a kind: not one that a capture turns into another, nor a royal that
    /// is never dropped.
    pub fn may_be_held(&self, kind: KindId) -> bool {
        if let Some(script) = &self.script {
            return script.stocked.contains(kind);
        }
        self.hands.is_some()
            && (!self.is_royal(kind) || self.kind(kind).dropping.must)
            && self.kinds.iter().any(|any| any.demotes == kind)
    }

    /// Whether such a piece starts on the cell.
    pub fn is_home(&self, piece: Piece, cell: Cell) -> bool {
        self.side(piece.side).homes[piece.kind.index()].contains(cell)
    }

    /// A piece as it is when set up on a cell: unmoved only where its kind starts.
    pub fn set_up(&self, piece: Piece, cell: Cell) -> Piece {
        let unmoved = self.is_home(piece, cell) && self.traits.reads_unmoved.contains(piece.kind);
        Piece { unmoved, ..piece }
    }

    /// A piece as the `board` table holds it: `W Pawn`, `B Rook NE`.
    pub fn piece_text(&self, piece: Piece) -> String {
        format!("{} {}", self.side(piece.side).code, self.kind(piece.kind).title())
    }

    pub fn piece_by_text(&self, text: &str) -> Option<Piece> {
        let (code, title) = text.split_once(' ')?;
        let kind = self.kinds().find(|&kind| self.kind(kind).is_titled(title))?;
        Some(Piece::new(self.side_by_code(code)?, kind))
    }
}
