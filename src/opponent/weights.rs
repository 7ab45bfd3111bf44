//! Every number that the scoring terms weigh a position by, in one table.

/// In hundredths of a pawn, unless the name says percent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    // Material
    /// What a piece gains by being in hand, from where it can go anywhere.
    pub in_hand_percent: i32,
    /// How much a lead has grown by the time the other side has no pieces left.
    pub trade_down_percent: i32,
    /// What is left of a lead that cannot give mate.
    pub toothless_lead_percent: i32,

    /// Against a side that has yet to make the sacrifice that the other has made this turn.
    pub owed_sacrifice: i32,

    // Position
    /// For having the move.
    pub tempo: i32,
    /// For a cell from which a piece reaches twice as much as it does on average.
    pub reach: i32,
    /// Between the rim and the centre, for a piece.
    pub centre: i32,
    /// Against a light piece that is still at home.
    pub undeveloped: i32,
    /// For a piece one move from a goal that wins. It falls off with the distance.
    pub near_goal: i32,

    // Mobility
    /// For a piece with about twice its usual number of moves.
    pub mobility: i32,

    // Danger
    /// Of what the side to move stands to lose on a cell. It can still save one piece.
    pub threatened_percent: i32,
    /// Of a frozen piece's value.
    pub frozen_percent: i32,

    // King safety
    /// Against each of the first ranks that a royal has left behind while the enemy is strong.
    pub royal_advance: i32,
    /// Between the rim and the centre, for a royal: bad while the enemy is strong, then good.
    pub royal_centre: i32,
    /// For each of up to three friends beside a royal.
    pub shelter: i32,
    /// Times the square of the number of attacks on the cells beside a royal.
    pub pressure: i32,
    /// For each unguarded empty cell beside a royal and each piece that could be dropped there.
    pub drop_hole: i32,
    /// For a piece next to the enemy royal rather than across the board, where there are drops.
    pub swarm: i32,
    /// Between the centre and a corner, for a hunted royal.
    pub hunt_to_rim: i32,
    /// For the hunter's royal, next to the hunted one rather than across the board.
    pub hunt_with_royal: i32,
    /// The same for each other piece.
    pub hunt_with_piece: i32,
    /// For each cell that a hunted royal is shut out of.
    pub hunt_confinement: i32,

    // Pawns
    /// For each move nearer to promotion.
    pub pawn_step: i32,
    /// Between the rim and the centre, for a pawn.
    pub pawn_centre: i32,
    /// Of what promotion gains, by moves to go from one up, for a pawn that no pawn can stop.
    pub passed_percent: [i32; 6],
    /// Of that, for any other piece that can promote.
    pub unpassed_percent: i32,
    pub doubled: i32,
    pub isolated: i32,
    pub supported: i32,
}

impl Weights {
    /// Chess players' rules of thumb, put in terms that any game has.
    pub const DEFAULT: Weights = Weights {
        in_hand_percent: 10,
        trade_down_percent: 25,
        toothless_lead_percent: 10,
        owed_sacrifice: 80,

        tempo: 10,
        reach: 30,
        centre: 16,
        undeveloped: 14,
        near_goal: 240,

        mobility: 36,

        threatened_percent: 8,
        frozen_percent: 35,

        royal_advance: 25,
        royal_centre: 70,
        shelter: 12,
        pressure: 2,
        drop_hole: 6,
        swarm: 30,
        hunt_to_rim: 160,
        hunt_with_royal: 200,
        hunt_with_piece: 50,
        hunt_confinement: 5,

        pawn_step: 4,
        pawn_centre: 40,
        passed_percent: [12, 7, 4, 2, 1, 1],
        unpassed_percent: 25,
        doubled: 14,
        isolated: 10,
        supported: 6,
    };

    /// What a passed pawn has already earned of its prize, so many moves from promotion.
    pub fn passed(&self, prize: i32, moves: u8) -> i32 {
        self.passed_percent.get(usize::from(moves) - 1).map_or(0, |percent| prize * percent / 100)
    }
}
