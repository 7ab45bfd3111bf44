//! What the search may take for granted in a game. Each short cut is taken where the rules make it safe.

use crate::opponent::knowledge::{Knowledge, Role};
use crate::tables::{KindId, Rules, with_bitboards};

/// How many plies of captures are followed freely, where exchanges can be judged.
const FREE_FOR_ALL: i32 = 5;

#[derive(Clone, Debug)]
pub struct SearchFeatures {
    /// The bitboards know every capture, and each takes one piece for certain.
    pub foresees_exchanges: bool,
    /// No move gains by healing, by reaching a goal or by changing a piece that it displaces.
    pub only_captures_gain: bool,
    /// A move that only goes to an empty cell gains nothing at once.
    pub steps_gain_nothing: bool,
    /// Some of a position's moves can be had for less than all of them cost.
    pub has_stages: bool,
    /// A score means the same whichever side the search is for, so its errors can be learned.
    pub corrects_scores: bool,
    pub pawns: Vec<KindId>,
    /// Having the move is a good thing and a quiet one seldom wins, so some may be left out on a guess.
    pub allows_guesses: bool,
    /// Several enemies gain alike by one side's loss, and any of them can be made to pass.
    pub has_league: bool,
    /// A side may have no move however many pieces it has, which only generating them shows.
    pub may_be_stuck: bool,
    /// After this many plies of quiescence only the piece that moved last may be taken, or a crowded
    /// board would swallow the whole budget.
    pub free_for_all: i32,
}

impl SearchFeatures {
    pub fn new(rules: &Rules, knowledge: &Knowledge) -> SearchFeatures {
        // A script can do anything, and its goals are each side's own.
        let is_tabled = rules.script.is_none();
        let mut move_rules = rules.table.rules().iter();
        let only_captures_gain = !rules.traits.has_blows
            && !rules.endings.has_goals()
            && move_rules.all(|rule| rule.displaced_become.is_empty());
        SearchFeatures {
            foresees_exchanges: is_tabled
                && rules.is_duel()
                && !rules.traits.has_blows
                && with_bitboards!(rules, boards => boards.has_fans())
                && rules.after_capture.is_empty()
                && !rules.has_rebirth
                && rules.traits.indirect_takers.is_empty()
                && rules.freezing.is_empty(),
            only_captures_gain,
            steps_gain_nothing: is_tabled
                && rules.after_move.is_empty()
                && rules.follow_up.is_none()
                && !rules.endings.has_goals()
                && rules.traits.supplied.is_empty(),
            has_stages: is_tabled
                && !rules.traits.has_priorities
                && !rules.traits.has_chains
                && rules.follow_up.is_none(),
            corrects_scores: is_tabled && rules.is_duel() && !knowledge.must_fight,
            pawns: rules.kinds().filter(|&kind| knowledge.of(kind).role == Role::Pawn).collect(),
            allows_guesses: is_tabled && !knowledge.is_giveaway && rules.after_move.is_empty(),
            has_league: is_tabled && !rules.has_teams,
            may_be_stuck: !is_tabled,
            // Every capture of a script looks sound, so fewer are followed.
            free_for_all: if is_tabled { FREE_FOR_ALL } else { FREE_FOR_ALL / 2 },
        }
    }
}
