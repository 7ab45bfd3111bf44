//! A game's endings in words, from its compiled rules, so that they are true of any game file.

use itertools::Itertools;

use crate::board::Side;
use crate::tables::{BareKing, Fate, Goal, Kind, KindId, KindSet, Passing, Repetition, Rules};

/// A sentence lists no more cells or pieces than this.
const MOST_NAMED: usize = 3;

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
        let drops = if rules.hands.is_some() { " or drop" } else { "" };
        format!(
            "The game is drawn after {} moves each without a capture{drops}{resets}.",
            limit.plies / 2
        )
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
    let place = if rules.sides().all(|side| cells(side).len() <= MOST_NAMED) {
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

/// "King or Emperor", or "King (lap)" if only that form is meant. Too many to list go by their first
/// words, which makes "Pawn" of a Pawn of Kings and a Pawn of Rooks; if those are too many, none.
fn names(rules: &Rules, kinds: KindSet) -> Option<String> {
    let name = |id: KindId| {
        let kind = rules.kind(id);
        if kinds.contains(kind.base) { kind.name.clone() } else { full_name(kind) }
    };
    let names = kinds.iter().map(name).unique().collect_vec();
    let whole = names.iter().map(String::as_str).collect_vec();
    let first_words = whole.iter().filter_map(|name| name.split(' ').next()).unique().collect_vec();
    [whole, first_words]
        .into_iter()
        .find(|words| (1..=MOST_NAMED).contains(&words.len()))
        .map(|words| either(&words))
}

pub fn full_name(kind: &Kind) -> String {
    match &kind.state {
        Some(state) if kind.facing.is_none() => format!("{} ({state})", kind.name),
        _ => kind.name.clone(),
    }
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
        assert!(
            says("rollerball", "Bringing a King (lap) to") && says("tamerlane", "or a Pawn move")
        );
        assert!(says("shatranj", "A player who has no move loses"));
        assert!(says("shogi", "a fourth time draws, but one who got there by checking"));
    }
}
