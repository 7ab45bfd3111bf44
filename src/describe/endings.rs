//! How a game is won, lost and drawn.

use itertools::Itertools;

use super::scripted;
use super::words::{MOST_NAMED, full_name, names};
use crate::board::Side;
use crate::prose::{all_of, either};
use crate::tables::{BareKing, Fate, Goal, Passing, Repetition, Rules, Victory};

/// A sentence for each way in which the game can end.
pub fn endings(rules: &Rules) -> Vec<String> {
    if let Some(script) = &rules.script {
        return scripted::endings(rules, script);
    }
    let endings = &rules.endings;
    let can_move = |kind| rules.sides().any(|side| !rules.move_rules(side, kind).is_empty());
    let extinction = endings.extinction.map(|kinds| match names(rules, kinds) {
        Some(names) => format!("A player with no {names} left loses."),
        None if rules.kinds().all(|kind| kinds.contains(kind) == can_move(kind)) => {
            "A player with no piece left that can move loses.".into()
        }
        None => {
            let names = kinds.iter().map(|kind| full_name(rules.kind(kind))).unique();
            format!("A player with no {} left loses.", either(names))
        }
    });
    let bare_king = endings.bare_king.map(|rule| match rule {
        BareKing::Loses => "Taking the last of the other side's ordinary pieces wins at once.".into(),
        BareKing::MayAnswer => {
            "Taking the last of the other side's ordinary pieces wins, unless the reply takes your last too, which draws.".into()
        }
    });
    let stalemate = (rules.passing == Passing::Never).then(|| match endings.stalemate {
        Fate::Draw if rules.royalty.check => {
            "A player who has no move and is not in check is stalemated, which draws.".into()
        }
        fate => format!("A player who has no move {}.", verb(fate)),
    });
    let move_limit = endings.move_limit.map(|limit| {
        let resets = names(rules, limit.reset_by)
            .map_or_else(String::new, |names| format!(" or a {names} move"));
        let drops = if limit.reset_by_drops { " or drop" } else { "" };
        let rounds = limit.plies as usize / rules.sides.len();
        let noun = if rules.is_duel() { "moves each" } else { "rounds" };
        let loss = if rules.traits.has_blows { "a piece removed" } else { "a capture" };
        format!("The game is drawn after {rounds} {noun} without {loss}{drops}{resets}.")
    });
    let dead_material = endings
        .dead_material
        .map(|_| "The game is drawn when neither side has enough left to mate.".into());
    let passes = (rules.passing == Passing::Forced)
        .then(|| "A player who has no move passes. If all pass in turn, the game is drawn.".into());
    let last_left = (rules.sides.len() > 2).then(|| {
        "The pieces of a player who is out leave the board, and the last player left wins.".into()
    });
    let chief = rules.victory.map(|how| victory(rules, how)).or_else(|| royal_loss(rules));
    let goals = endings.goals.iter().map(|each| goal(rules, each));
    let rest = [
        extinction,
        bare_king,
        stalemate,
        passes,
        endings.repetition.map(repetition),
        move_limit,
        dead_material,
    ];
    chief.into_iter().chain(last_left).chain(goals).chain(rest.into_iter().flatten()).collect()
}

fn victory(rules: &Rules, victory: Victory) -> String {
    let royals = names(rules, rules.royalty.kinds).map(|names| format!(" ({names})"));
    let royals = royals.unwrap_or_default();
    let loss = match victory {
        Victory::AnyRoyal => format!("any victory piece{royals}"),
        Victory::EveryRoyal => format!("every victory piece{royals}"),
        Victory::Decimation { percent } => {
            format!("{percent}% of their starting pieces ({})", fatal_losses(rules, percent))
        }
        Victory::Annihilation => "every piece".into(),
    };
    let fate = if rules.sides.len() > 2 { "is out" } else { "loses the game" };
    format!("A player who loses {loss} {fate}. There is no check.")
}

/// "2 of 16", for each side if their armies differ.
fn fatal_losses(rules: &Rules, percent: u8) -> String {
    let share = |side: Side| {
        let info = rules.side(side);
        format!("{} of {}", info.fatal_losses(percent), info.army())
    };
    rules.sides().map(share).all_equal_value().unwrap_or_else(|_| {
        let whose = |side: Side| format!("{} for {}", share(side), rules.side(side).name);
        all_of(rules.sides().map(whose))
    })
}

fn royal_loss(rules: &Rules) -> Option<String> {
    let royalty = &rules.royalty;
    let royals = (!royalty.kinds.is_empty())
        .then(|| names(rules, royalty.kinds).unwrap_or("royal piece".into()))?;
    let which = if royalty.only_last { "last " } else { "" };
    Some(if royalty.check {
        format!(
            "Checkmate wins: attack the other side's {which}{royals} so that no move can save it."
        )
    } else {
        format!("Capturing the other side's {which}{royals} wins. There is no check.")
    })
}

fn goal(rules: &Rules, goal: &Goal) -> String {
    let piece = names(rules, goal.kinds).unwrap_or("piece".into());
    let cells = |side: Side| {
        goal.zones[side.index()].iter().map(|cell| rules.board.name(cell)).collect_vec()
    };
    let place = if rules.sides().all(|side| cells(side).len() <= MOST_NAMED) {
        rules
            .sides()
            .map(|side| format!("{} for {}", either(cells(side)), rules.side(side).name))
            .join("; ")
    } else {
        goal.name.clone()
    };
    format!("Bringing a {piece} to its goal {} ({place}).", verb(goal.fate))
}

fn repetition(rule: Repetition) -> String {
    let time = match rule.count {
        2 => "a second time".into(),
        3 => "a third time".into(),
        4 => "a fourth time".into(),
        count => format!("{count} times"),
    };
    let exception = match rule {
        Repetition { perpetual_check_loses: true, .. } => {
            ", but one who got there by checking with every move loses"
        }
        Repetition { peaceful_draws: true, .. } => {
            ", unless no move in between attacked anything, which draws"
        }
        _ => "",
    };
    format!("A player who brings about the same position {time} {}{exception}.", verb(rule.fate))
}

pub fn verb(fate: Fate) -> &'static str {
    match fate {
        Fate::Win => "wins",
        Fate::Draw => "draws",
        Fate::Loss => "loses",
    }
}
