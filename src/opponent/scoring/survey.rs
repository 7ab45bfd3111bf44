//! One walk over every piece's rays, which finds what all the terms need: who attacks each cell,
//! and what each army amounts to.

use crate::board::{Cell, MAX_SIDES, Side};
use crate::opponent::knowledge::{Knowledge, Profile, Role, WHOLE};
use crate::rules::Position;
use crate::tables::{Action, MoveRule, Occupants, Piece, Rules};

/// A landing that goes through the capture checks costs about as much as this many plain steps.
const LANDING_WORK: u64 = 6;

/// One side's hold on one cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Control {
    pub attackers: u8,
    pub by_pawn: bool,
    /// The least that the side risks by taking there.
    cheapest: u16,
}

/// What one side has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Army {
    /// The value of all its pieces, with those in hand.
    pub material: i32,
    pub in_hand: i32,
    /// The value of its officers, with those in hand.
    pub force: i32,
    /// Its force as a share of what it started with.
    pub strength: i32,
    pub frozen: i32,
    /// How many pieces it has that are not royal, with those in hand.
    pub commoners: i32,
    pub held: i32,
    /// The sum over its officers of how much freer than usual each is, as a share.
    pub activity: i32,
    /// Whether it may be able to capture or promote.
    pub has_tactics: bool,
}

pub struct Survey {
    /// By cell and side.
    control: Vec<[Control; MAX_SIDES]>,
    armies: [Army; MAX_SIDES],
    /// About how many steps were walked, which stands in for the time taken.
    pub work: u64,
}

impl Survey {
    pub fn new(rules: &Rules) -> Survey {
        let control = vec![Default::default(); rules.board.len()];
        Survey { control, armies: Default::default(), work: 0 }
    }

    #[inline]
    pub fn army(&self, side: Side) -> &Army {
        &self.armies[side.index()]
    }

    #[inline]
    pub fn control(&self, cell: Cell, side: Side) -> Control {
        self.control[cell.index()][side.index()]
    }

    /// What a side would lose if its piece on a cell were taken, and it took back if it could.
    #[inline]
    pub fn loss_on(&self, cell: Cell, side: Side, value: i32) -> i32 {
        self.loss_with(self.control(cell, side).attackers > 0, cell, side, value)
    }

    /// As [`Survey::loss_on`], for a piece yet to move there, which is itself one of the attackers.
    #[inline]
    pub fn loss_on_arrival(&self, cell: Cell, side: Side, value: i32) -> i32 {
        self.loss_with(self.control(cell, side).attackers > 1, cell, side, value)
    }

    #[inline]
    fn loss_with(&self, defended: bool, cell: Cell, side: Side, value: i32) -> i32 {
        match self.control(cell, side.opponent()) {
            Control { attackers: 0, .. } => 0,
            Control { cheapest, .. } if defended => (value - i32::from(cheapest)).max(0),
            _ => value,
        }
    }

    pub(super) fn take(&mut self, rules: &Rules, knowledge: &Knowledge, position: &Position) {
        self.control.fill(Default::default());
        (self.armies, self.work) = (Default::default(), rules.board.len() as u64 / 4);
        // Pawns go first, as a cell that an enemy pawn attacks adds nothing to a piece's mobility.
        for pawns in [true, false] {
            for side in rules.sides() {
                for (cell, piece) in position.pieces_of(side) {
                    if (knowledge.of(piece.kind).role == Role::Pawn) == pawns {
                        self.add_piece(rules, knowledge, position, cell, piece);
                    }
                }
            }
        }
        for side in rules.sides() {
            let army = &mut self.armies[side.index()];
            if rules.hands.is_some() {
                for kind in position.held(side) {
                    army.hold(knowledge.of(kind), i32::from(position.hand(side, kind)));
                }
            }
            army.strength = knowledge.strength(side, army.force);
        }
    }

    #[inline]
    fn add_piece(
        &mut self,
        rules: &Rules,
        knowledge: &Knowledge,
        position: &Position,
        origin: Cell,
        piece: Piece,
    ) {
        let profile = knowledge.of(piece.kind);
        let walker = Walker { rules, position, profile, origin };
        let mut moves = 0;
        for rule in position.active_rules(rules, origin, piece) {
            moves += match rule.action {
                Action::Castle(_) | Action::Turn | Action::Vanish => 0,
                _ if rule.is_direct => self.walk_directly(&walker, rule),
                _ => self.walk_by_landings(&walker, rule),
            };
        }
        self.work += 4 * rules.move_rules(piece.side, piece.kind).len() as u64;
        let army = &mut self.armies[piece.side.index()];
        army.enlist(profile, 1);
        if moves == 0 && position.is_frozen(rules, origin) {
            army.frozen += profile.value;
        }
        match profile.role {
            Role::Officer => {
                let usual = profile.usual_moves;
                army.activity += ((moves - usual) * WHOLE / (usual + 4)).min(WHOLE);
            }
            Role::Pawn => {
                let route = knowledge.to_promotion[(piece, origin)];
                army.has_tactics |= route.is_some_and(|route| route.moves == 1);
            }
            Role::Royal => {}
        }
    }

    /// Marks what a direct rule attacks or defends, and counts its moves.
    #[inline]
    fn walk_directly(&mut self, walker: &Walker<'_>, rule: &MoveRule) -> i32 {
        let Walker { rules, position, profile, origin } = *walker;
        let (side, is_armed, mut moves) = (rule.side, !rule.enemies.is_empty(), 0);
        for ray in rules.table.rays(rule.id, origin) {
            for step in rules.table.steps(ray) {
                self.work += 1;
                let occupant = position.piece_at(step.cell);
                let enemy = occupant.filter(|piece| piece.side != side);
                if is_armed
                    && step.stop.allows(Occupants::ENEMY)
                    && enemy.is_none_or(|enemy| rule.may_act_on(enemy))
                {
                    self.attack(step.cell, side, profile.role, profile.stake);
                    self.armies[side.index()].has_tactics |= enemy.is_some();
                }
                let may_stop = step.stop.allows(Occupants::seen_by(side, occupant));
                moves += i32::from(may_stop && !self.control(step.cell, side.opponent()).by_pawn);
                // A royal cannot hide behind itself, so a line of attack runs on through it.
                if occupant.is_some() && !enemy.is_some_and(|enemy| rules.is_royal(enemy.kind)) {
                    break;
                }
            }
        }
        moves
    }

    /// The same for any other rule, through the capture checks. What it defends goes unseen.
    fn walk_by_landings(&mut self, walker: &Walker<'_>, rule: &MoveRule) -> i32 {
        let Walker { rules, position, profile, origin } = *walker;
        let replaces = rule.action == Action::Go && !rule.enemies.is_empty();
        let (side, mut moves) = (rule.side, 0);
        self.work += 2 * rules.table.rays(rule.id, origin).len() as u64;
        position.landings(rules, rule, origin, |ray, landing| {
            moves += 1;
            self.work += LANDING_WORK;
            for &victim in &landing.victims {
                if position.piece_at(victim).is_some_and(|victim| victim.side != side) {
                    // A taker that ends elsewhere has nothing to fear from the victim's defenders.
                    let is_exposed = landing.destination.is_none_or(|cell| cell == victim);
                    self.attack(victim, side, profile.role, profile.stake * i32::from(is_exposed));
                    self.armies[side.index()].has_tactics = true;
                }
            }
            if let Some((from, _)) = landing.displaced.filter(|_| !rule.displaced_become.is_empty())
            {
                self.attack(from, side, profile.role, 0);
                self.armies[side.index()].has_tactics = true;
            }
            let could_take = || {
                let mut steps = rules.table.steps(ray).iter();
                steps.any(|step| step.cell == landing.target && step.stop.allows(Occupants::ENEMY))
            };
            if replaces && landing.victims.is_empty() && could_take() {
                self.attack(landing.target, side, profile.role, profile.stake);
            }
        });
        moves
    }

    #[inline]
    fn attack(&mut self, cell: Cell, side: Side, role: Role, stake: i32) {
        let control = &mut self.control[cell.index()][side.index()];
        let stake = stake.max(0) as u16;
        control.cheapest = if control.attackers == 0 { stake } else { control.cheapest.min(stake) };
        control.attackers = control.attackers.saturating_add(1);
        control.by_pawn |= role == Role::Pawn;
    }
}

/// A piece whose rays are being walked.
struct Walker<'a> {
    rules: &'a Rules,
    position: &'a Position,
    profile: &'a Profile,
    origin: Cell,
}

impl Army {
    #[inline]
    fn enlist(&mut self, profile: &Profile, count: i32) {
        self.material += profile.value * count;
        self.force += profile.value * count * i32::from(profile.role == Role::Officer);
        self.commoners += count * i32::from(profile.role != Role::Royal);
    }

    fn hold(&mut self, profile: &Profile, count: i32) {
        self.enlist(profile, count);
        self.in_hand += profile.value * count;
        self.held += count;
    }
}
