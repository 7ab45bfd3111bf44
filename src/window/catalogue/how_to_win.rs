//! A game's endings in words, from its compiled rules, so that they are true of any game file.

use itertools::Itertools;

use crate::board::Side;
use crate::tables::{BareKing, Fate, Goal, KindSet, Passing, Repetition, Rules};

/// Longer lists of cells are named by their zone instead.
const MOST_CELLS_NAMED: usize = 4;

/// A sentence for each way in which the game can end.
pub fn sentences(rules: &Rules) -> Vec<String> {
    let endings = &rules.endings;
    let extinction = endings.extinction.map(|kinds| match names(rules, kinds) {
        Some(names) => format!("A player with no {names} left loses."),
        None => "A player with no piece left that can move loses.".into(),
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
        format!("The game is drawn after {} moves each without a capture{resets}.", limit.plies / 2)
    });
    let dead_material = endings
        .dead_material
        .map(|_| "The game is drawn when neither side has enough left to mate.".into());
    let goals = endings.goals.iter().map(|each| goal(rules, each));
    let rest = [
        extinction,
        bare_king,
        stalemate,
        endings.repetition.map(repetition),
        move_limit,
        dead_material,
    ];
    royal_loss(rules).into_iter().chain(goals).chain(rest.into_iter().flatten()).collect()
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
    let place = if rules.sides().all(|side| cells(side).len() <= MOST_CELLS_NAMED) {
        rules
            .sides()
            .map(|side| format!("{} for {}", either(&cells(side)), rules.side(side).name))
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

fn verb(fate: Fate) -> &'static str {
    match fate {
        Fate::Win => "wins",
        Fate::Draw => "draws",
        Fate::Loss => "loses",
    }
}

/// "King or Emperor", unless there are no such kinds or too many to list.
fn names(rules: &Rules, kinds: KindSet) -> Option<String> {
    let names = kinds.iter().map(|kind| rules.kind(kind).name.as_str()).unique().collect_vec();
    (1..=3).contains(&names.len()).then(|| either(&names))
}

pub fn either(words: &[&str]) -> String {
    match words {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use crate::variant::Variant;

    fn says(game: &str, words: &str) -> bool {
        super::sentences(&Variant::load(game).unwrap().rules)
            .iter()
            .any(|sentence| sentence.contains(words))
    }

    #[test]
    fn each_game_is_told_its_own_endings() {
        assert!(
            says("chess", "Checkmate wins")
                && says("chess", "50 moves each without a capture or a Pawn move")
        );
        assert!(
            says("rococo", "Capturing the other side's King wins") && !says("rococo", "Checkmate")
        );
        assert!(says("rooksquare", "a8 or h8 for White; a1 or h1 for Black"));
        assert!(says("shatranj", "A player who has no move loses"));
        assert!(says("shogi", "a fourth time draws, but one who got there by checking"));
    }
}
